"""Turning a record, which is a row of a spreadsheet or a mapping of YAML, into a block."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.fields.field import ATTRIBUTES, BEING_CORE, CRAFT_CORE, OF_WEAPON, SENSORS, Field
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.lines.plain_lines import plain_lines
from sw_console.games.d6.importing.matching import is_skill
from sw_console.games.d6.importing.notation import CODE
from sw_console.games.d6.importing.values.dispatch import read_block
from sw_console.games.d6.importing.vocabulary import fold, is_all, label_key
from sw_console.games.d6.translation import _

_DICE_KEYS = ATTRIBUTES | {"hull", "body", "shields", "maneuverability"}
_LISTS = ("skills", "crew_skill", "weapons", "equipment", "special", "armor")
_OF_A_CRAFT_TOO = (*SENSORS, "sensors", "shields")
"""Labels of a craft that are skills in a being's record."""
_SHORTEST_ABBREVIATION = 3


class Cell(NamedTuple):
    heading: str
    text: str
    line: int


def heading_key(heading: str) -> str | None:
    """Return the key of the label that a heading is, or is short for."""
    heading = re.sub(r"\s*\(.*\)$", "", heading.replace("_", " ")).strip()
    low = fold(heading).rstrip(".")
    if is_all("name_heading", low):
        return "name"
    if low == "con":  # Spanish is told from the other headings
        return None
    shortened = [key for key in sorted(ATTRIBUTES) if len(low) >= _SHORTEST_ABBREVIATION and key.startswith(low)]
    return label_key(heading) or next(iter(shortened), None)


def _lines(cell: Cell, is_list: bool) -> list[Line]:
    """Return a cell's lines, without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    text = re.sub(r"^'(?=[=+@-])", "", cell.text.strip())
    lines = [line._replace(number=cell.line, opens=True) for line in plain_lines(text)] if text != "-" else []
    return lines if is_list or not lines else [lines[0]._replace(text=" ".join(line.text for line in lines))]


def _with_weapon_values(keyed: list[tuple[str | None, Cell]]) -> list[tuple[str | None, Cell]]:
    """Put the cells of Damage, Range and the like in brackets after the name in their weapon's cell."""
    weapons = [index for index, (key, _cell) in enumerate(keyed) if key == "weapons"]
    values: dict[int, list[str]] = {index: [] for index in weapons}
    for index, (key, cell) in enumerate(keyed):
        if weapons and key in OF_WEAPON:
            owner = max((each for each in weapons if each < index), default=weapons[0])
            values[owner].append(f"{cell.heading}: {cell.text}")
    return [
        (key, cell._replace(text=f"{cell.text} ({'; '.join(values[index])})") if values.get(index) else cell)
        for index, (key, cell) in enumerate(keyed)
        if not (weapons and key in OF_WEAPON)
    ]


def _field(block: Block, key: str | None, cell: Cell, is_craft: bool) -> Field | None:
    """Return a cell as a field. One under a skill's name is a list of that one skill, and an unknown one is a note."""
    heading = " ".join(cell.heading.replace("_", " ").split())
    if not (lines := _lines(cell, key in _LISTS)):
        return None
    first = lines[0]
    is_skills = is_skill(heading.partition(":")[0]) and (key is None or (key in _OF_A_CRAFT_TOO and not is_craft))
    if (is_skills or key in _DICE_KEYS) and re.fullmatch(r"\d{1,2}(?:\+[12])?", first.text):
        dice = re.sub(r"^\d+", r"\g<0>D", first.text)
        block.assume(first._replace(text=f"{heading}: {first.text}"), _("Read as {text}.").format(text=dice))
        first = first._replace(text=dice)
    if is_skills or (key is None and heading and re.fullmatch(CODE, fold(first.text))):
        return Field("skills", heading, [first._replace(text=f"{heading} {first.text}")])
    if key == "skill" and not is_craft and re.search(CODE, fold(first.text)):
        key = "skills"
    return Field(key or "note", heading, [first, *lines[1:]])


def block_of(cells: Iterable[Cell]) -> Block | None:
    """Read a record. Return None if it has no attribute, no value of a craft and no damage."""
    cells = [cell for cell in cells if cell.text.strip()]
    is_spanish = any(fold(cell.heading).strip(" .") in ("des", "destreza") for cell in cells)
    keyed = [
        ("knowledge" if is_spanish and fold(cell.heading).strip(" .") == "con" else heading_key(cell.heading), cell)
        for cell in cells
    ]
    keys = {key for key, _cell in keyed}
    if not keys & (BEING_CORE | CRAFT_CORE | {"damage"}):
        return None
    if not keys & (BEING_CORE | CRAFT_CORE):
        keyed = [("name" if key == "weapons" else key, cell) for key, cell in keyed]
    block = Block([])
    fields = (_field(block, key, cell, bool(keys & CRAFT_CORE)) for key, cell in _with_weapon_values(keyed))
    block.fields = sorted(filter(None, fields), key=lambda each: each.key not in ATTRIBUTES)  # increments need them
    if not block.fields:
        return None
    read_block(block)
    return block
