"""What one stat block states, and the remarks on it."""

from functools import cached_property
from typing import Any

from attrs import define, field

from sw_console.engine.scenarios.importer_api import Remark
from sw_console.games.d6.importing.blocks.values_in_text import dice_in_text, may_change_a_value, value_in_text
from sw_console.games.d6.importing.fields.field import BEING_CORE, CORE, Field
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import StatedRanges
from sw_console.games.d6.importing.phrase import Phrase
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.sheet import Armor, Item
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

_FEWEST_LIMITS = 3
_ONLY_OF_CRAFT = {"craft", "maneuverability", "space", "sublight", "atmosphere", "hyperdrive", "shields", "cover"}


@define
class StatedWeapon:
    """A weapon as its block gives it."""

    line: Line
    name: str
    aside: str = ""
    """What stood in brackets after its name."""
    count: int | None = None
    damage: Code | None = None
    further: list[Code] = field(factory=list)
    """The codes after the first, in 5D/4D/3D."""
    effect: str = ""
    """The whole of its Damage."""
    strength: bool = False
    only_stuns: bool = False
    most: Code | None = None
    natural: bool = False
    fire_control: Code | None = None
    arcs: list[tuple[int | None, list[str]]] = field(factory=list)
    """For each group of its guns, how many there are and where they bear."""
    ranges: dict[str, StatedRanges] = field(factory=dict)
    """By the key of the label."""
    reach: float | None = None
    """Its range in metres, where it gives one distance and no bands."""
    scale: str | None = None
    skill: str | None = None
    ammo: int | None = None
    difficulty: str | None = None
    kind: str | None = None
    """Its kind, where the block says so and its name need not."""

    @property
    def written_damage(self) -> str:
        """Return its damage as a block prints it: `5D`, `STR+1D`."""
        assert self.damage is not None
        if not self.strength:
            return self.damage.in_full()
        return f"STR{self.damage.signed()}" if self.damage else "STR"


@define(slots=False)
class Block:
    """The fields of one character, craft or item, which the readers of `values` turn into all the rest."""

    fields: list[Field]
    intro: list[Line] = field(factory=list)
    """What comes before its first label."""
    spanish: bool = False
    title: str = ""
    description: str = ""
    """What follows the name in its title, or stands under it: `Rodian scout`."""
    values: dict[str, Any] = field(factory=dict)
    """By the key of the label. None is a value that the block says it has not."""
    sources: dict[str, Line] = field(factory=dict)
    """Where each value was stated."""
    skills: dict[str, Code] = field(factory=dict)
    """By their names as written."""
    parents: dict[str, str] = field(factory=dict)
    """The skill that each specialization stood under."""
    weapons: list[StatedWeapon] = field(factory=list)
    armor: Armor | None = None
    natural_armor: str = ""
    """The ability that gives its armor, if one does."""
    items: list[Item] = field(factory=list)
    powers: list[str] = field(factory=list)
    abilities: list[str] = field(factory=list)
    limits: dict[str, tuple[Any, Any]] = field(factory=dict)
    """The least and the most of each attribute and of Move, where it gives both, as a species' block does."""
    item_kind: str | None = None
    """`armor` or `gear`, if it describes only one such item."""
    gear: list[str] = field(factory=list)
    notes: list[str] = field(factory=list)
    remarks: list[Remark] = field(factory=list)
    in_story: bool = False
    """A paragraph of prose has been read, after which a second value is likelier a variant's than a mistake."""
    original: list[Line] = field(factory=list)
    """Its lines, as they were before any reader took them apart."""
    understood: list[str] = field(factory=list)
    """The texts that readers have accounted for."""

    @cached_property
    def keys(self) -> frozenset[str]:
        """Return the keys of its labels, or of its values if it did not come from a text."""
        return frozenset(each.key for each in self.fields) or frozenset(self.values)

    @property
    def is_being(self) -> bool:
        """Return whether it is a character, creature or droid. A craft with a droid's brain has attributes too."""
        is_craft = self.keys & {"hull", "body"} and self.keys & _ONLY_OF_CRAFT  # a Hull alone may be a stray line
        return bool(self.keys & BEING_CORE) and not is_craft

    @property
    def is_species(self) -> bool:
        return self.is_being and len(self.limits) >= _FEWEST_LIMITS

    @property
    def is_weapon(self) -> bool:
        return "damage" in self.keys and not self.keys & CORE

    def first_value(self, *keys: str) -> Any:
        """Return the first of some values that the block has, or None."""
        return next((self.values[key] for key in keys if self.values.get(key) is not None), None)

    def state(self, key: str, value: Any, line: Line) -> bool:
        """Record a value and return True, unless the block has given another already, which is reported."""
        self.sources.setdefault(key, line)
        if self.values.setdefault(key, value) != value:
            self.given_twice(line)
        return bool(self.values[key] == value)

    # Notes

    def keep(self, line: Line) -> bool:
        """Keep a line as a note. Report any dice or other value of the game in it, and return whether there was one."""
        self.notes.append(line.text)
        return self.report_unapplied(line)

    def report_unapplied(self, line: Line) -> bool:
        """Report any dice or other value of the game in a line that is only text, and return whether there was one."""
        if found := dice_in_text(line):
            self.assume(found, _("It is kept as a note, and its dice are not applied."))
        elif found := value_in_text(line, self.is_being):
            self.assume(found, _("It is kept as text, and changes no value."))
        return found is not None

    def report_rest(
        self, line: Line, phrase: Phrase, value_type: str, value: object = None, owner: StatedWeapon | None = None
    ) -> None:
        """Keep what was not taken out of the phrase that gave a value, and report it if it may change a value.

        `line` holds the phrase, and becomes a note unless the value says all that it does. `value_type` is a key of
        the table `plain` in `labels.toml`. `owner` is the weapon that the value belongs to.
        """
        self.understood.append(phrase.text)
        rest = phrase.rest(value_type, owner.name if owner else "")
        line = line.with_text(f"{owner.name}, {line.text}") if owner and owner.name not in line.text else line
        if may_change_a_value(rest) and value is not None:
            self.note(line, _("{value} is used, and {text} is only a note.").format(value=value, text=quoted(rest)))
        elif may_change_a_value(rest):
            self.only_a_note(line, rest)
        elif (rest or phrase.has_aside) and line.text not in self.gear[-1:]:
            self.notes.append(line.text)

    # Remarks

    def unread(self, line: Line, message: str = "") -> None:
        """Report a line as not understood. It stays in the notes."""
        if text := line.text.strip(" .,;:-"):
            self.remarks.append(Remark(line.number, text, message))
            self.notes.append(text)

    def not_understood(self, line: Line, example: str) -> None:
        self.unread(line, _("This value is not understood. Write one such as {example}.").format(example=example))

    def given_twice(self, line: Line) -> None:
        """Report a value that the block has given already. Under a heading such as Variants it is only a note."""
        report = self.note if self.in_story else self.unread
        report(line, _("It is given twice, and the first is used."))

    def assume(self, line: Line | None, message: str) -> None:
        """Report a guess, and the line that it is about if there is one."""
        self.remarks.append(Remark(line.number if line else 0, line.text if line else "", message, unread=False))

    def read_as(self, line: Line, reading: object) -> None:
        self.assume(line, _("Read as {text}.").format(text=reading))

    def several_values(self, line: Line, used: object) -> None:
        self.note(line, _("It gives several values, and {value} is used.").format(value=used))

    def note(self, line: Line, message: str = "") -> None:
        """Keep a line as a note, unless it is gear, and say why. By default that is that it changes no value."""
        self.notes += [] if line.text in self.gear[-1:] else [line.text]
        self.assume(line, message or _("It is kept as text, and changes no value."))

    def only_a_note(self, line: Line, part: str) -> None:
        self.note(line, _("{text} is only a note, and changes no value.").format(text=quoted(part)))
