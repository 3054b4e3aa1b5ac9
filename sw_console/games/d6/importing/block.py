"""What one stat block states, and the parting of a text into blocks."""

import re
from typing import Any

from attrs import define, field

from sw_console.engine.importer_api import Remark
from sw_console.games.d6.importing.fields import BEING_CORE, CRAFT_CORE, HEADS, OF_WEAPON, Field, nearest_label
from sw_console.games.d6.importing.markup import Line
from sw_console.games.d6.importing.values import CODE, UNIT, Reach
from sw_console.games.d6.importing.vocabulary import fold, labels
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.sheet import Armor
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

_CORE = BEING_CORE | CRAFT_CORE
_LISTS = {"weapons", "equipment", "special", "skills", "prose"}
_LONGEST_TITLE = 90


@define
class Arm:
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
    reaches: dict[str, Reach] = field(factory=dict)
    """By the key of the label."""
    scale: str | None = None
    skill: str | None = None
    ammo: int | None = None
    difficulty: str | None = None
    crewed: bool = False


@define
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
    arms: list[Arm] = field(factory=list)
    armor: Armor | None = None
    gear: list[str] = field(factory=list)
    notes: list[str] = field(factory=list)
    remarks: list[Remark] = field(factory=list)

    @property
    def is_being(self) -> bool:
        return any(each.key in BEING_CORE for each in self.fields)

    def unread(self, line: Line, message: str = "") -> None:
        if not (text := line.text.strip(" .,;:-")):
            return
        label = re.match(r"([^\W\d][\w ./-]{1,30}):", line.text)
        if not message and label and fold(label[1]) not in labels():
            near = nearest_label(fold(label[1]))
            message = _("There is no label {name}.").format(name=quoted(label[1]))
            message += " " + _("Did you mean {name}?").format(name=quoted(near)) if near else ""
        self.remarks.append(Remark(line.number, text, message))
        self.notes.append(text)

    def assume(self, line: Line | None, message: str) -> None:
        self.remarks.append(Remark(line.number if line else 0, line.text if line else "", message, unread=False))


def value_and_rest(each: Field) -> tuple[Line, list[Line]]:
    """A one-line value, with the lines that it was wrapped onto, and the lines after those."""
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
    prose = line.text.endswith((".", ",")) and line.text.count(" ") > 5
    valued = re.search(rf"{CODE}(?!\. )|: \S", fold(line.text)) and not line.heading
    return len(line.text) <= _LONGEST_TITLE and not prose and not valued and any(map(str.isalpha, line.text))


def _is_headline(line: Line) -> bool:
    return (line.heading or (line.gap and not line.opens)) and is_title(line)


def _intro_from(last: Field, following: Field) -> list[Line]:
    """Take, from the end of the block before, the lines that lead into the next."""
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


def _runs(fields: list[Field]) -> list[list[Field]]:
    """Parted wherever a block could begin."""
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


def _goes_on(known: set[str], run: list[Field]) -> bool:
    """Whether a run is too little to be a block, or only has what the last one lacks."""
    core = _core(run)
    if not core or (len(core) == 1 and run[0].key not in HEADS and core != {"all_stats"}):
        return True
    alike = bool(core & BEING_CORE) == bool(known & BEING_CORE)
    return alike and not core & known and run[0].key not in ("name", "craft") and "all_stats" not in core | known


def blocks_in(fields: list[Field]) -> list[Block]:
    if not _core(fields):
        return []
    first, *others = _runs(fields[1:])
    blocks, known = [Block(first, [line for line in fields[0].lines if line.text])], _core(first)
    for run in others:
        earlier = blocks[-1].fields
        if _goes_on(known, run):
            earlier += run
            known |= _core(run)
            continue
        back = len(earlier) - 1
        while back and earlier[back].key not in OF_WEAPON | _LISTS and len(earlier[back].lines) == 1:
            back -= 1
        title = earlier[back].lines[1:][-1:]
        if title and _is_headline(title[0]) and _core(earlier[: back + 1]):  # it comes before these labels
            run, earlier[back + 1 :] = earlier[back + 1 :] + run, []
        blocks.append(Block(run, _intro_from(earlier[-1], run[0])))
        known = _core(run)
    return blocks
