"""Weapons: their attacks, their special rules, and the `Weapon` that a sheet holds."""

from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from typing import Any, ClassVar

from attrs import frozen

from sw_console.games.d6.compendium.entry import (
    Book,
    Faults,
    Named,
    below_zero,
    missing_entries,
    row,
    shown_name_of,
    text_or_none,
)
from sw_console.games.d6.compendium.equipment import Goods, item_bonuses
from sw_console.games.d6.compendium.skills import Modifier, modified_rolls, modifier_row, roll_faults, shown_rolls
from sw_console.games.d6.state.codes import NO_DICE, Code, Ranges, Rating, format_number
from sw_console.games.d6.state.enums import Arms, Scale, translate_term
from sw_console.games.d6.state.sheet import Ring, Sheet, Snare, Weapon
from sw_console.games.d6.state.sheet_checks import sheet_faults
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


class WeaponCategory(StrEnum):
    """The sections of pp348-358."""

    MELEE = N_("melee")
    ARCHAIC = N_("archaic")
    BLASTER = N_("blaster")
    SPECIAL = N_("special")
    ARTILLERY = N_("artillery")
    EXPLOSIVE = N_("explosive")


@frozen(kw_only=True)
class Attack(Named):
    """Another way to use a weapon, such as throwing a spear. Its fields mean what those of `WeaponEntry` do."""

    skill: str
    arms: Arms = Arms.ENERGY
    damage: Code | None = None
    strength: bool = False
    most: Code | None = None
    difficulty: Rating | None = None
    ranges: Ranges | None = None
    ammo: int | None = None
    thrown: bool = False


@frozen(kw_only=True)
class Refill:
    """Ammunition as it is sold."""

    shots: int
    cost: int


@frozen(kw_only=True)
class WeaponEntry(Goods):
    """A weapon (pp348-358). A field that `sheet.Weapon` has too means the same here, and `arms` is its `kind`."""

    kind: ClassVar[str] = N_("weapon")
    category: WeaponCategory = WeaponCategory.SPECIAL
    skill: str = "blaster"
    arms: Arms = Arms.ENERGY
    harm: Arms | None = None
    """Stun or ion, for a melee weapon or a grenade that does such damage."""
    damage: Code | None = None
    """The least, where models differ. None if it does no damage of its own."""
    best_damage: Code | None = None
    strength: bool = False
    most: Code | None = None
    difficulty: Rating | None = None
    ranges: Ranges | None = None
    blast: tuple[Ring, ...] = ()
    scale: Scale | None = None
    modes: tuple[Attack, ...] = ()
    # Ammunition
    ammo: int | None = None
    fire_rate: float | None = None
    """Shots a round: 0.5 is one every other round."""
    power_pack: bool = False
    refill: Refill | None = None
    reload_rounds: int | None = None
    reload_roll: Rating | None = None
    """The Strength roll to reload it."""
    repeat_roll: Rating | None = None
    """The Strength roll, a free action, to fire it again in a round."""
    used_up: bool = False
    thrown: bool = False
    """It leaves the hand, and can be picked up again."""
    placed: bool = False
    """It is set in place, and cannot be aimed at anybody."""
    launches: tuple[str, ...] = ()
    """The weapons that are its ammunition, and give its damage and blast."""
    # Special rules
    stuns: bool = True
    at_long: int | None = None
    scope: Code = NO_DICE
    against_armor: Code = NO_DICE
    """Added to its damage if the target wears armor."""
    burns: Code | None = None
    """Its damage in each round after the first."""
    entangles: Snare | None = None
    parry: int = 0
    """Added to the parries of a wielder who has its specialization."""
    unspecialized: Rating | None = None
    """Its difficulty for a wielder who lacks its specialization."""
    parries_lightsabers: bool = False
    cuts_wielder: bool = False
    """A bad miss wounds the wielder (p350)."""
    bonuses: tuple[Modifier, ...] = ()
    sold_to: str | None = None
    """The only species that can buy it."""
    # Emplaced guns
    crew: int = 1
    body: Code | None = None
    fire_control: Code = NO_DICE

    @classmethod
    def completed(cls, key: str, table: dict[str, Any]) -> dict[str, Any]:
        """Return the table over the figures of `weapons.toml`, less the number of grenades that a sheet carries."""
        released = data_file("weapons").get(key, {})
        shipped = {"arms" if name == "kind" else name: value for name, value in released.items()}
        if table.get("used_up"):
            shipped.pop("ammo", None)
        return shipped | table

    def as_weapon(self, mode: Attack | None = None) -> Weapon | None:
        """Return one of it as a sheet holds it, or one of its `modes`. None if that cannot be aimed to do damage."""
        attack = mode or self
        damage = NO_DICE if attack.damage is None and self.entangles and not mode else attack.damage
        if damage is None or self.placed or (attack.ranges is None and attack.arms is not Arms.MELEE):
            return None
        return Weapon(
            name=(f"{self.name} ({mode.name})" if mode else self.name).lower(),
            damage=damage,
            ranges=attack.ranges,
            kind=attack.arms,
            fire_control=self.fire_control,
            ammo=1 if self.used_up or attack.thrown else attack.ammo,
            scale=self.scale,
            skill=attack.skill,
            at_long=self.at_long,
            stuns=self.stuns and attack.arms not in (Arms.PHYSICAL, Arms.ION),
            difficulty=attack.difficulty,
            strength=attack.strength,
            most=attack.most,
            blast=self.blast or None,
            scope=self.scope,
            item=self.name.lower(),
            harm=self.harm,
            used_up=self.used_up or None,
            thrown=attack.thrown or None,
            fire_rate=self.fire_rate,
            repeat_roll=self.repeat_roll,
            reload_roll=self.reload_roll,
            against_armor=self.against_armor or None,
            burns=self.burns,
            entangles=self.entangles,
            parry=self.parry or None,
            unspecialized=self.unspecialized,
            bonuses=item_bonuses(self.bonuses) or None,
        )

    def facts(self) -> dict[str, Any]:
        attacks: list[WeaponEntry | Attack] = [self, *self.modes]
        damage = f"STR{self.damage.signed()}" if self.strength and self.damage else self.damage
        return {
            "damage": text_or_none(damage),
            "ranges": next((str(each.ranges) for each in attacks if each.ranges), None),
            "ammo": next((each.ammo for each in attacks if each.ammo), None),
            "cost": self.cost,
        }

    def tags(self) -> Iterator[str]:
        yield from (*super().tags(), self.category, self.arms, self.harm or "", self.skill.partition(":")[0])
        yield from (word for mode in self.modes for word in (mode.name, mode.es.name) if mode.ranges)
        if self.scope:
            yield N_("scope")

    def details(self, book: Book) -> Iterator[str]:
        yield row(_("Skill"), shown_rolls(book, [self.skill]), self.difficulty and translate_term(str(self.difficulty)))
        yield row(_("Damage"), _shown_damage(self), self.harm and _(self.harm))
        if self.best_damage and self.best_damage != self.damage:
            yield row(_("Damage of the best model"), _with_strength(self.best_damage, self.strength))
        yield row(_("Ranges in metres"), self.ranges)
        yield row(_("Blast"), *(f"{format_number(ring.to)} m {ring.damage}" for ring in self.blast))
        yield row(_("Scale"), self.scale and translate_term(self.scale))
        for mode in self.modes:
            difficulty = mode.difficulty and translate_term(str(mode.difficulty))
            yield row(mode.shown_name, shown_rolls(book, [mode.skill]), difficulty, _shown_damage(mode), mode.ranges)
        yield from self._ammunition_rows(book)
        yield from self._special_rows(book)
        yield from self.price_rows()

    def _ammunition_rows(self, book: Book) -> Iterator[str]:
        yield row(_("Shots"), self.ammo, self.power_pack and _("from a power pack"))
        yield row(_("Shots a round"), Fraction(self.fire_rate or 0).limit_denominator(100))
        yield row(_("Fires"), *(shown_name_of(book, self.kind, key) for key in self.launches))
        yield row(_("Rounds to reload"), self.reload_rounds)
        yield row(_("Strength roll to reload"), self.reload_roll and translate_term(str(self.reload_roll)))
        yield row(
            _("Strength roll to fire again in a round"), self.repeat_roll and translate_term(str(self.repeat_roll))
        )
        if self.refill:
            yield row(_("Price of {count} shots").format(count=self.refill.shots), self.refill.cost)
        if self.used_up:
            yield _("One use spends it.")

    def _special_rows(self, book: Book) -> Iterator[str]:
        yield row(_("Added difficulty at long range"), self.at_long)
        yield row(_("Scope, after a round of aiming"), self.scope and self.scope.signed())
        yield row(_("Damage against armor"), self.against_armor)
        yield row(_("Damage in each later round"), self.burns)
        if net := self.entangles:
            yield row(_("Strength to hold"), net.strength)
            yield row(_("Rolls of whoever is caught"), net.penalty)
        yield row(_("Added to a specialist's parry"), self.parry)
        yield row(
            _("Difficulty without the specialization"), self.unspecialized and translate_term(str(self.unspecialized))
        )
        if self.cuts_wielder:
            yield _("A bad miss wounds its wielder.")
        yield modifier_row(book, self.bonuses)
        yield row(_("Crew"), self.crew > 1 and self.crew)
        yield row(_("Body Strength"), self.body)
        yield row(_("Fire control"), self.fire_control)
        yield self._buyers_row(book)

    def sale_rows(self, book: Book) -> Iterator[str]:
        yield from (*super().sale_rows(book), self._buyers_row(book))

    def _buyers_row(self, book: Book) -> str:
        return row(_("Sold only to"), self.sold_to and shown_name_of(book, "species", self.sold_to))

    def faults(self, book: Book) -> Faults:
        yield from super().faults(book)
        yield from below_zero(ammo=self.ammo, fire_rate=self.fire_rate, reload_rounds=self.reload_rounds)
        yield from roll_faults(book, "skill", [self.skill])
        yield from roll_faults(book, "modes", (mode.skill for mode in self.modes))
        yield from roll_faults(book, "bonuses", modified_rolls(self.bonuses))
        yield from missing_entries(book, "launches", self.kind, self.launches)
        yield from missing_entries(book, "sold_to", "species", filter(None, [self.sold_to]))
        if self.damage is None and not (self.placed or self.launches or self.entangles):
            yield "damage", _("This key is missing.")
        if self.arms is Arms.MELEE and self.difficulty is None:
            yield "difficulty", _("This key is missing.")
        if self.arms is not Arms.MELEE and self.ranges is None and not (self.placed or self.body):
            yield "ranges", _("This key is missing.")
        weapons = tuple(filter(None, map(self.as_weapon, (None, *self.modes))))
        for place, cause in sheet_faults(Sheet(weapons=weapons)):  # whoever bought it could not be saved
            yield place.rpartition(".")[2], cause
        if (edges := [ring.to for ring in self.blast]) != sorted(set(edges)):
            yield "blast", _("List the rings from the nearest to the farthest.")


def _with_strength(damage: Code, strength: bool) -> str:
    return _("STR{dice}").format(dice=damage.signed()) if strength else str(damage)


def _shown_damage(attack: WeaponEntry | Attack) -> str:
    if attack.damage is None:
        return ""
    text = _with_strength(attack.damage, attack.strength)
    if attack.most:
        text = _("{damage} (at most {most})").format(damage=text, most=attack.most)
    return f"{text} ({_(attack.arms)})" if attack.arms in (Arms.STUN, Arms.ION) else text
