"""Species: their ranges of attributes, their Move and their abilities."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, ClassVar

from attrs import field, frozen

from sw_console.games.d6.compendium.entry import Book, Entry, Faults, Named, row, text_or_none
from sw_console.games.d6.compendium.equipment import BodyPart, item_bonuses, shown_protection
from sw_console.games.d6.compendium.skills import Modifier, modified_rolls, roll_faults, shown_rolls
from sw_console.games.d6.state.codes import NO_DICE, Code, code, format_number
from sw_console.games.d6.state.enums import Attribute, translate_term
from sw_console.games.d6.state.sheet import Rage, Trait
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

PLAYERS_EXTRA_DICE = code("6D")
"""What a player's character has over an average member of the species (p280)."""


class Vision(StrEnum):
    """How much better than a human's."""

    LOW_LIGHT = "low-light"
    DARK = "dark"


@frozen(kw_only=True)
class Grant:
    """Skill dice that are free at creation."""

    dice: Code
    skills: tuple[str, ...] = ()
    """Where they may go. Empty for any skill that the GM agrees to."""
    one_skill: bool = False


@frozen(kw_only=True)
class Ability(Named):
    """A special ability or a story factor. One with no figures is for the GM to apply."""

    story: bool = False
    bonuses: tuple[Modifier, ...] = ()
    physical: Code = NO_DICE
    """Natural armor, with `energy`."""
    energy: Code = NO_DICE
    covers: tuple[BodyPart, ...] = ()
    """Empty for the whole body."""
    natural_weapon: Code = NO_DICE
    """Added to Strength for damage in a brawl."""
    rage: Rage | None = None
    rerolls: tuple[str, ...] = ()
    """Skills whose failed roll is tried once more."""
    helps_by: Code = NO_DICE
    """What they add to a combined action, in place of a pip."""
    vision: Vision | None = None
    sight: int | None = None
    """The farthest that they can see, in metres."""
    breathes_water: bool = False
    # At creation
    doubled: tuple[str, ...] = ()
    """Skills or groups that gain 2D for each 1D spent."""
    doubled_most: Code | None = None
    """The most spent on one skill that is doubled."""
    barred: tuple[str, ...] = ()
    """Skills or groups that take no starting dice. If `force` is among them, it cannot be learnt later either."""
    grants: tuple[Grant, ...] = ()
    # The Force
    force_sensitive: bool | None = None
    """True or False where the species leaves no choice."""
    force_skills: tuple[str, ...] = ()
    """Those that every member has."""
    resists_mind: int = 1
    """Multiplies Perception against powers that sway the mind."""
    immune_to: tuple[str, ...] = ()
    """Force skills whose powers have no effect on them."""

    def shown(self, book: Book) -> str:
        """Return its name, description and figures as one line."""
        effects = "; ".join(filter(None, self._effects(book)))
        return " ".join(filter(None, (f"{self.shown_name}:", self.shown_text, effects and f"[{effects}]")))

    def _effects(self, book: Book) -> Iterator[str]:
        yield from (each.shown(book) for each in self.bonuses)
        yield shown_protection(self.physical, self.energy, self.covers)
        if self.natural_weapon:
            yield _("STR{dice} in a brawl").format(dice=self.natural_weapon.signed())
        if rage := self.rage:
            yield _("{damage} to brawling damage, {penalty} to all but Strength").format(
                damage=rage.damage.signed(), penalty=rage.penalty
            )
            yield _("to calm down, {level} Perception at {penalty}, or {safe} with no enemies left").format(
                level=translate_term(str(rage.calm)),
                penalty=rage.calm_penalty,
                safe=translate_term(str(rage.calm_when_safe)),
            )
        yield row(_("A second try at"), shown_rolls(book, self.rerolls))
        yield row(_("2D for 1D"), shown_rolls(book, self.doubled))
        yield row(_("Most doubled in one skill"), self.doubled_most)
        yield row(_("No starting dice in"), shown_rolls(book, self.barred))
        for grant in self.grants:
            yield row(_("Free dice"), f"{grant.dice} {shown_rolls(book, grant.skills)}".strip())
        yield row(_("Immune to"), shown_rolls(book, self.immune_to))

    def as_trait(self) -> Trait:
        """Return the numbers that the rules apply in play. Armor on only a part of the body is left to the GM."""
        physical, energy = (NO_DICE, NO_DICE) if self.covers else (self.physical, self.energy)
        return Trait(
            self.name,
            item_bonuses(self.bonuses),
            physical,
            energy,
            self.natural_weapon,
            self.rage,
            self.rerolls,
            self.helps_by,
            self.vision and str(self.vision),
        )

    def named_rolls(self) -> list[str]:
        """Return every skill, attribute and group that it names."""
        granted = [skill for grant in self.grants for skill in grant.skills]
        lists = (self.rerolls, self.doubled, self.barred, self.force_skills, self.immune_to)
        return [*modified_rolls(self.bonuses), *granted, *(roll for rolls in lists for roll in rolls)]


@frozen(kw_only=True)
class Species(Entry):
    """A species (pp280-309). Each pair of values is the least and the most."""

    kind: ClassVar[str] = N_("species")
    attributes: dict[Attribute, tuple[Code, ...]] = field(factory=dict)
    attribute_dice: Code | None = None
    """Those of an average member."""
    player_dice: Code | None = None
    """A player's attribute dice, where they are not the usual 6D more."""
    build_dice: Code | None = None
    """A droid's dice, which attributes, skills and attachments share (p370)."""
    droid: bool = False
    move: tuple[int, ...] = ()
    """Empty for a droid, whose Move is agreed with the GM."""
    swim: tuple[int, ...] = ()
    fly: int | None = None
    size: tuple[float, ...] = ()
    """In metres."""
    skills: tuple[str, ...] = ()
    """Skills that are peculiar to it."""
    abilities: tuple[Ability, ...] = ()

    @property
    def starting_dice(self) -> Code | None:
        """Return the attribute dice of a player's character, or None if it is built from `build_dice`."""
        if self.player_dice or self.attribute_dice is None:
            return self.player_dice
        return self.attribute_dice + PLAYERS_EXTRA_DICE

    @property
    def bonuses(self) -> tuple[Modifier, ...]:
        """Return the modifiers of all its abilities."""
        return tuple(bonus for ability in self.abilities for bonus in ability.bonuses)

    def facts(self) -> dict[str, Any]:
        return {
            "attribute_dice": text_or_none(self.attribute_dice),
            "attributes": {str(name): [each.in_full() for each in pair] for name, pair in self.attributes.items()},
            "move": list(self.move) or None,
        }

    def tags(self) -> Iterator[str]:
        for ability in self.abilities:
            yield from (ability.name, ability.es.name, *modified_rolls(ability.bonuses), *ability.doubled)
            if ability.physical or ability.energy:
                yield N_("armor")

    def details(self, book: Book) -> Iterator[str]:
        yield row(_("Attribute dice"), self.attribute_dice)
        yield row(_("Dice for a player"), self.starting_dice or self.build_dice)
        for name, pair in self.attributes.items():
            yield row(_(name).capitalize(), "/".join(each.in_full() for each in pair))
        yield row(_("Move on foot"), "/".join(map(str, self.move)))
        yield row(_("Move in water"), "/".join(map(str, self.swim)))
        yield row(_("Move in flight"), self.fly)
        yield row(_("Size in metres"), "-".join(str(format_number(each)) for each in self.size))
        yield row(_("Special skills"), shown_rolls(book, self.skills))
        yield from (ability.shown(book) for ability in self.abilities)

    def faults(self, book: Book) -> Faults:
        pairs = {f"attributes.{name}": [each.pips for each in self.attributes.get(name, ())] for name in Attribute}
        if self.move or not self.droid:
            pairs["move"] = list(self.move)
        if self.swim:
            pairs["swim"] = list(self.swim)
        wrong = [key for key, pair in pairs.items() if len(pair) != 2 or not 0 <= pair[0] <= pair[1]]
        yield from ((key, _("Give two values: the least, then the most.")) for key in wrong)
        if not (self.starting_dice or self.build_dice):
            yield "attribute_dice", _("This key is missing.")
        elif self.starting_dice and not wrong:
            least, most = (sum((pair[end] for pair in self.attributes.values()), NO_DICE) for end in (0, 1))
            if not least <= self.starting_dice <= most:
                message = _("A player's {dice} cannot be spent on attributes that come to between {least} and {most}.")
                yield "attribute_dice", message.format(dice=self.starting_dice, least=least, most=most)
        yield from roll_faults(book, "skills", self.skills)
        for index, ability in enumerate(self.abilities):
            yield from roll_faults(book, f"abilities[{index}]", ability.named_rolls())
