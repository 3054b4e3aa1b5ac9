"""Skills, and the bonuses that species and items give to them."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any, ClassVar

from attrs import frozen

from sw_console.engine.parsing.names import same_name
from sw_console.games.d6.compendium.entry import Book, Entry, Faults, missing_entries, row, shown_name_of, text_or_none
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.enums import Attribute
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


class Group(StrEnum):
    """A family of skills, which a bonus or a limit can name in place of listing them."""

    RANGED = "ranged"
    MELEE = "melee"
    REACTION = "reaction"
    VEHICLE = "vehicle"
    STARSHIP = "starship"
    REPAIR = "repair"
    FORCE = "force"


_WORDS_FOR = {
    Group.RANGED: N_("ranged attacks"),
    Group.MELEE: N_("close combat"),
    Group.REACTION: N_("reaction skills"),
    Group.VEHICLE: N_("vehicle skills"),
    Group.STARSHIP: N_("starship skills"),
    Group.REPAIR: N_("repair skills"),
    Group.FORCE: N_("Force skills"),
    "initiative": N_("initiative"),
    "melee damage": N_("damage in close combat"),
}
"""The groups, and the rolls that take a bonus without being a skill or an attribute."""


@frozen(kw_only=True)
class Requirement:
    """What an advanced skill needs first: `count` of these skills, or of a group, each at this code."""

    skills: tuple[str, ...]
    at: Code
    count: int = 1
    optional: bool = False
    """It can be learnt without these, but then adds nothing to them (p65)."""

    def shown(self, book: Book) -> str:
        """Return the requirement in the reader's language."""
        text = f"{shown_rolls(book, self.skills)} {self.at}"
        if len(self.skills) > 1 or self.count > 1:
            text = _("any {count} of {skills}").format(count=self.count, skills=text)
        return _("{skills} (optional)").format(skills=text) if self.optional else text


@frozen(kw_only=True)
class Skill(Entry):
    """A skill (pp35-67). One of the Force has no attribute."""

    kind: ClassVar[str] = N_("skill")
    attribute: Attribute | None = None
    groups: tuple[Group, ...] = ()
    specializations: tuple[str, ...] = ()
    """The usual subjects. Any other will do too."""
    advanced: bool = False
    requires: tuple[Requirement, ...] = ()
    learnable: bool = True
    """False for a heading such as engineering, whose kinds are the skills that are learnt."""

    @property
    def sheet_name(self) -> str:
        """Return the name under which a sheet holds it, such as `climbing/jumping`."""
        return self.name.lower()

    def is_among(self, rolls: Iterable[str], specialization: str = "") -> bool:
        """Return whether a list of skills, attributes, groups and specializations takes in this skill."""
        own = [self.name, self.attribute or "", *self.groups, f"{self.name}: {specialization}"]
        return any(same_name(roll, name) for roll in rolls for name in own if name)

    def facts(self) -> dict[str, Any]:
        return {"attribute": text_or_none(self.attribute), "advanced": self.advanced}

    def tags(self) -> Iterator[str]:
        yield from (self.attribute or "", *(_WORDS_FOR[group] for group in self.groups), *self.specializations)
        if self.advanced:
            yield N_("advanced")

    def details(self, book: Book) -> Iterator[str]:
        yield row(_("Attribute"), self.attribute and _(self.attribute))
        if self.advanced:
            yield _("Advanced: it starts at 1D, and adds to the skills that it requires.")
        yield row(_("Requires"), "; ".join(each.shown(book) for each in self.requires))
        yield row(_("Usual specializations"), *map(_, self.specializations))

    def faults(self, book: Book) -> Faults:
        if self.attribute is None and Group.FORCE not in self.groups:
            yield "attribute", _("This key is missing.")
        for each in self.requires:
            yield from roll_faults(book, "requires", each.skills)


class When(StrEnum):
    """When a bonus counts."""

    ALWAYS = "always"
    ASKED = "asked"
    """The console cannot tell, so it is offered at the roll. Its owner's description says when it is due."""
    LOW_VISIBILITY = "low-visibility"
    FAST_TARGET = "fast-target"
    """The target moves over 10 metres a round."""
    FOCUS = "focus"
    """The user's sensor mode is focus."""


_WORDS_WHEN = {
    When.ASKED: N_("when it applies"),
    When.LOW_VISIBILITY: N_("in poor visibility"),
    When.FAST_TARGET: N_("against fast targets"),
    When.FOCUS: N_("with sensors in focus"),
}


@frozen(kw_only=True)
class Modifier:
    """Dice that are added to some rolls, or taken from them if negative."""

    to: tuple[str, ...]
    """Skills, specializations, groups, attributes (with all their skills), `initiative` or `melee damage`."""
    dice: Code
    when: When = When.ALWAYS

    def shown(self, book: Book) -> str:
        """Return the modifier in the reader's language."""
        text = _("{dice} to {rolls}").format(dice=self.dice.signed(), rolls=shown_rolls(book, self.to))
        return text if self.when is When.ALWAYS else f"{text} ({_(_WORDS_WHEN[self.when])})"


def shown_rolls(book: Book, rolls: Iterable[str]) -> str:
    """Return a list of skills, specializations, attributes and groups in the reader's language."""
    return ", ".join(_shown_roll(book, roll) for roll in rolls)


def _shown_roll(book: Book, roll: str) -> str:
    if roll in _WORDS_FOR or roll in tuple(Attribute):
        return _(_WORDS_FOR.get(roll, roll))
    skill, colon, subject = roll.partition(":")
    name = shown_name_of(book, Skill.kind, skill).lower()
    return f"{name}: {_(subject.strip())}" if colon else name


def roll_faults(book: Book, place: str, rolls: Iterable[str]) -> Faults:
    """Yield a fault for each name that is no skill, attribute, group or other roll."""
    skills = (roll.partition(":")[0] for roll in rolls if roll not in _WORDS_FOR and roll not in tuple(Attribute))
    return missing_entries(book, place, Skill.kind, skills)


def modifier_row(book: Book, modifiers: Iterable[Modifier]) -> str:
    """Return one line that lists the modifiers, or "" if there are none."""
    return row(_("Rolls"), "; ".join(each.shown(book) for each in modifiers))


def modified_rolls(modifiers: Iterable[Modifier]) -> list[str]:
    """Return every roll that these modifiers name."""
    return [roll for each in modifiers for roll in each.to]
