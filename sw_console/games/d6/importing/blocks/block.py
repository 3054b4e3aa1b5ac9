"""What one stat block states, and splitting a text into blocks."""

import re
from functools import cached_property
from typing import Any

from attrs import define, field

from sw_console.engine.scenarios.importer_api import Remark
from sw_console.games.d6.importing.fields.field import BEING_CORE, CRAFT_CORE, HEADS, OF_WEAPON, SENSORS, Field
from sw_console.games.d6.importing.fields.scanner import nearest_label
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import CODE, UNIT, StatedRanges, hide_brackets
from sw_console.games.d6.importing.vocabulary import fold, labels
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.sheet import Armor, Item
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

_CORE = BEING_CORE | CRAFT_CORE
_LISTS = {"weapons", "equipment", "special", "skills", "prose"}
_LONGEST_TITLE = 90
_FEWEST_LIMITS = 3
_WORDS_OF_PROSE = 9
_NEEDED = _CORE | {"move", "atmosphere", "shields", "hyperdrive", "backup", "scale", "range", "damage", *SENSORS}
"""The labels whose misspelling would lose a value."""
_BEFORE_CORE = {"scale", "length", "width", "skill", "crew", "crew_skill", "hyperdrive", "backup", "nav_computer"}
"""A craft's labels that come before those which show that it is one."""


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
    most: Code | None = None
    natural: bool = False
    fire_control: Code | None = None
    arcs: list[tuple[int | None, list[str]]] = field(factory=list)
    """For each group of its guns, how many there are and where they bear."""
    ranges: dict[str, StatedRanges] = field(factory=dict)
    """By the key of the label."""
    scale: str | None = None
    skill: str | None = None
    ammo: int | None = None
    difficulty: str | None = None
    kind: str | None = None
    """Its kind, where the block says so and its name need not."""


@define(slots=False)
class Block:
    fields: list[Field]
    intro: list[Line] = field(factory=list)
    """What comes before its first label."""
    spanish: bool = False
    title: str = ""
    values: dict[str, Any] = field(factory=dict)
    """By the key of the label. None is a value that the block says it has not."""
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
    owners: list[tuple[Field, StatedWeapon | None]] = field(factory=list)
    """Each field that was read, with the weapon that it belongs to."""
    matched: list[str] = field(factory=list)
    """The texts that became something of the compendium's, perhaps under another name."""
    gear: list[str] = field(factory=list)
    notes: list[str] = field(factory=list)
    remarks: list[Remark] = field(factory=list)

    @cached_property
    def keys(self) -> frozenset[str]:
        """Return the keys of its labels, or of its values if it did not come from a text."""
        return frozenset(each.key for each in self.fields) or frozenset(self.values)

    @property
    def is_being(self) -> bool:
        """Return whether it is a character, creature or droid. A craft with a droid's brain has attributes too."""
        return bool(self.keys & BEING_CORE) and not self.keys & {"hull", "body"}

    @property
    def is_species(self) -> bool:
        return self.is_being and len(self.limits) >= _FEWEST_LIMITS

    @property
    def is_weapon(self) -> bool:
        return "damage" in self.keys and not self.keys & _CORE

    def unread(self, line: Line, message: str = "") -> None:
        """Report a line as not understood. It stays in the notes."""
        if text := line.text.strip(" .,;:-"):
            self.remarks.append(Remark(line.number, text, message))
            self.notes.append(text)

    def _missing_label_like(self, label: str) -> str | None:
        """Return the label of a needed value that the block lacks, if an unknown label may have been meant as it."""
        candidates = (nearest_label(label, 0.75), *label.split())
        missing = _NEEDED - self.keys - (CRAFT_CORE if self.is_being else BEING_CORE)
        missing -= {"hull", "body"} if self.keys & {"hull", "body"} else set()
        missing -= {"move"} if "space" in self.keys else set()
        return next((each for each in candidates if each and len(each) > 3 and labels().get(each) in missing), None)

    def extra(self, line: Line) -> None:
        """Keep a line that gives no known value as a note. Report it if it looks like a value that was missed."""
        text, low = line.text.strip(" ,;"), fold(line.text)
        label = re.match(r"([^\W\d][\w '()./-]{1,40}):", text)
        has_dice = re.search(CODE, low) is not None
        is_value = label and re.match(r" ?[x+]?\d", low[label.end() :])
        if label and is_value and labels().get(fold(label[1])) in _NEEDED | OF_WEAPON - {"difficulty", "ammo"}:
            self.unread(line)
        elif label and is_value and (near := self._missing_label_like(fold(label[1]))):
            message = _("There is no label {name}.").format(name=quoted(label[1]))
            self.unread(line, message + " " + _("Did you mean {name}?").format(name=quoted(near)))
        elif (
            re.search(CODE, hide_brackets(text))
            and not label
            and text.count(" ") < _WORDS_OF_PROSE
            and not self._follows_prose(line)
        ):
            self.unread(line)
        elif text.strip(".:-"):
            self.notes.append(text)
            if has_dice:
                self.assume(line, _("It is kept as a note, and its dice are not applied."))

    def _follows_prose(self, line: Line) -> bool:
        """Return whether a line goes on with the last note's sentence."""
        return bool(self.notes) and line.text[0].islower() and self.notes[-1].count(" ") >= _WORDS_OF_PROSE

    def assume(self, line: Line | None, message: str) -> None:
        """Report a guess, and the line that it is about if there is one."""
        self.remarks.append(Remark(line.number if line else 0, line.text if line else "", message, unread=False))


def value_and_rest(each: Field) -> tuple[Line, list[Line]]:
    """Return a one-line value joined with the lines that it wraps onto, and the lines after those."""
    value, used = each.lines[0], 1
    for line in each.lines[1:12]:
        dangles = re.search(r"(?:[,;&]|\b(?:and|or|of|the|with|to|for|y|o|de|con))$", value.text[-8:])
        wrapped = line.text[0].islower() and not each.label.islower() and ":" not in line.text
        unit = re.match(rf"(?:{UNIT}|kmh)\W*$", fold(line.text))
        long = len(each.lines[used - 1].text) > (20 if each.key in HEADS else 45) and each.key in (
            *HEADS,
            "note",
            "skill",
        )
        runs_over = long and is_title(line) and not (line.gap or line.heading) and used < 3
        if value.text and (line.opens or not (dangles or wrapped or unit or runs_over)):
            break
        if not value.text and (line.heading or re.match(r"[^\W\d][\w ]{1,30}:", line.text)):
            break
        value, used = value._replace(text=f"{value.text} {line.text}".strip()), used + 1
    return value._replace(text=value.text.rstrip(" ,;")), each.lines[used:]


def is_title(line: Line) -> bool:
    """Return whether a line could be a block's title: short, with no value, and no sentence."""
    prose = line.text.endswith((".", ",")) and line.text.count(" ") > 5
    valued = re.search(rf"(?<!^){CODE}(?!\. )|^{CODE}(?![ -][a-z\d].*droid)|: \S", fold(line.text)) and not line.heading
    return len(line.text) <= _LONGEST_TITLE and not prose and not valued and any(map(str.isalpha, line.text))


def _is_headline(line: Line) -> bool:
    return (line.heading or (line.gap and not line.opens)) and is_title(line)


def _intro_from(last: Field, following: Field) -> list[Line]:
    """Remove and return the lines at the end of one block that lead into the next."""
    spare = range(1, len(last.lines))
    marked = [index for index in spare if last.lines[index].heading]
    parted = [index for index in spare if last.lines[index].gap]
    titled = [index for index in parted if is_title(last.lines[index]) and not last.lines[index].opens]
    if not following.starts_line:
        start = parted[-1] if parted and len(last.lines) - parted[-1] < 4 else spare[-1] if spare else None
    elif marked or titled:
        start = (marked or titled)[-1]
    else:
        start = spare[-1] if spare and is_title(last.lines[-1]) and following.key != "name" else None
    if start is None:
        return []
    intro, last.lines = last.lines[start:], last.lines[:start]
    return intro


def _core(fields: list[Field]) -> set[str]:
    return {"hull" if each.key == "body" else each.key for each in fields} & _CORE


def _split_at_block_starts(fields: list[Field]) -> list[list[Field]]:
    """Split fields wherever a new block could begin."""
    runs: list[list[Field]] = [[]]
    core: set[str] = set()
    ended = False
    for each in fields:
        other_kind = each.key in _CORE and core and (each.key in BEING_CORE) != bool(core & BEING_CORE)
        headed = bool(core) and each.key in _CORE and any(_is_headline(line) for line in runs[-1][-1].lines[1:])
        again = headed or (ended and each.key in ("dexterity", "all_stats"))
        if (core and each.key in HEADS) or _core([each]) & core or other_kind or again:
            runs.append([])
            core, ended = set(), False
        ended |= bool(core) and each.key in ("move", "equipment")
        runs[-1].append(each)
        core |= _core([each])
    return runs


def _continues_block(known: set[str], run: list[Field]) -> bool:
    """Return whether a run belongs to the last block, being too little for one or having only what that lacks."""
    core = _core(run)
    if not core or (len(core) == 1 and run[0].key not in HEADS and core != {"all_stats"}):
        return True
    alike = bool(core & BEING_CORE) == bool(known & BEING_CORE)
    return alike and not core & known and run[0].key not in ("name", "craft") and "all_stats" not in core | known


def _weapon_blocks(fields: list[Field]) -> list[Block]:
    """Return a block for each weapon of a text that has no being and no craft."""
    blocks = [Block([], [line for line in fields[0].lines if line.text])]
    seen: set[str] = set()
    for each in fields[1:]:
        if "damage" in seen and (each.key in seen - {"note", "prose"} or each.key in HEADS):
            blocks.append(Block([], _intro_from(blocks[-1].fields[-1], each)))
            seen = set()
        blocks[-1].fields.append(each)
        seen.add(each.key)
    return blocks if all(each.is_weapon for each in blocks) else []


def _take_leading_fields(earlier: list[Field], is_other_kind: bool) -> list[Field]:
    """Remove and return those last fields of a block that belong to the next one."""
    back = len(earlier) - 1
    while back and earlier[back].key not in OF_WEAPON | _LISTS - {"skills"} and len(earlier[back].lines) == 1:
        back -= 1
    title = earlier[back].lines[1:][-1:]
    if not (title and _is_headline(title[0]) and _core(earlier[: back + 1])):
        back = len(earlier) - 1
        if is_other_kind:  # a being's craft
            last_own = max(index for index, each in enumerate(earlier) if each.key not in _BEFORE_CORE | {"note"})
            starts = (index for index in range(last_own + 1, len(earlier)) if earlier[index].key in _BEFORE_CORE)
            back = next(starts, len(earlier)) - 1
    taken, earlier[back + 1 :] = earlier[back + 1 :], []
    return taken


def _take_last_sentence(last: Field) -> list[Line]:
    """Remove and return the words that end a field and name a craft, in a paragraph that goes on to that craft."""
    line = last.lines[-1]
    before, stop, name = line.text.rstrip(" .").rpartition(". ")
    if not (stop and is_title(line._replace(text=name))):
        return []
    last.lines[-1] = line._replace(text=before)
    return [line._replace(text=name)]


def _is_own_brain(earlier: list[Field], run: list[Field], intro: list[Line]) -> bool:
    """Return whether attributes and a craft's values, with no title between them, describe one droid craft."""
    keys = {each.key for each in earlier}
    if intro or run[0].key in HEADS or (keys & BEING_CORE and keys & CRAFT_CORE):
        return False
    if keys & BEING_CORE:
        return "craft" in keys or not keys & {"move", "equipment", "strength"}
    return not any(each.key in ("move", "equipment", "all_stats") for each in run)


def blocks_in(fields: list[Field]) -> list[Block]:
    """Split the fields of a text into its stat blocks."""
    if not _core(fields):
        return _weapon_blocks(fields) if fields else []
    first, *others = _split_at_block_starts(fields[1:])
    blocks, known = [Block(first, [line for line in fields[0].lines if line.text])], _core(first)
    for run in others:
        earlier = blocks[-1].fields
        if _continues_block(known, run):
            earlier += run
            known |= _core(run)
            continue
        is_other_kind = bool(known & BEING_CORE) != bool(_core(run) & BEING_CORE)
        is_owned_craft = is_other_kind and bool(known & BEING_CORE) and run[0].key not in HEADS
        whole = _take_leading_fields(earlier, is_owned_craft) + run
        intro = _intro_from(earlier[-1], whole[0])
        if is_owned_craft and not intro and not whole[0].starts_line:
            intro = _take_last_sentence(earlier[-1])
        if is_other_kind and _is_own_brain(earlier, whole, intro):
            earlier += whole
            known |= _core(whole)
        else:
            blocks.append(Block(whole, intro))
            known = _core(whole)
    return blocks
