"""Turning a record, which is a row of a spreadsheet or a mapping of YAML, into a block."""

import re
from collections.abc import Iterable

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.documents.cells import Cell, filled_cells, heading_key, is_spoiled
from sw_console.games.d6.importing.fields.field import ATTRIBUTES, BEING_CORE, CRAFT_CORE, OF_WEAPON, SENSORS, Field
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.lines.plain_lines import plain_lines
from sw_console.games.d6.importing.matching import is_skill
from sw_console.games.d6.importing.notation import CODE, has_code
from sw_console.games.d6.importing.values.dispatch import read_block
from sw_console.games.d6.importing.vocabulary import fold
from sw_console.games.d6.translation import _

_DICE_KEYS = ATTRIBUTES | {"hull", "body", "shields", "maneuverability"}
_LISTS = ("skills", "crew_skill", "weapons", "equipment", "special", "armor")
_OF_A_CRAFT_TOO = (*SENSORS, "sensors", "shields")
"""Labels of a craft that are skills in a being's record."""
_SUM = re.compile(r"(?:sub|grand )?total(?:s|es)?:?|suma?")
_OTHER_GAMES = {"int", "intelligence", "wis", "wisdom", "cha", "charisma", "hp", "ac", "brawn", "cunning", "soak"}
"""Headings of other games' sheets, which have DEX and STR too."""


def _lines(cell: Cell, is_list: bool) -> list[Line]:
    """Return a cell's lines, without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    text = re.sub(r"^'(?=[=+@-])", "", cell.text.strip())
    lines = [line._replace(number=cell.line, opens=True) for line in plain_lines(text)]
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
    heading = cell.heading
    if not (lines := _lines(cell, key in _LISTS)):
        return None
    first = lines[0]
    is_skills = is_skill(heading.partition(":")[0]) and (key is None or (key in _OF_A_CRAFT_TOO and not is_craft))
    if is_skills and fold(first.text) in ("0", "0d"):  # it is not trained
        return None
    if (is_skills or key in _DICE_KEYS) and re.fullmatch(r"\d{1,2}(?:\+[12])?", first.text):
        dice = re.sub(r"^\d+", r"\g<0>D", first.text)
        block.assume(first._replace(text=f"{heading}: {first.text}"), _("Read as {text}.").format(text=dice))
        first = first._replace(text=dice)
    if is_skills or (key is None and heading and re.fullmatch(CODE, fold(first.text))):
        return Field("skills", heading, [first._replace(text=f"{heading} {first.text}")])
    if key == "skill" and not is_craft and re.search(CODE, fold(first.text)):
        key = "skills"
    return Field(key or "note", heading, [first, *lines[1:]])


def _block_of(cells: Iterable[Cell]) -> Block | None:
    """Read a record. Return None if it is a total, or has no attribute, no value of a craft and no damage.

    Raise ValueError if it is another game's.
    """
    cells = filled_cells(cells)
    is_spanish = any(fold(cell.heading).strip(" .") in ("des", "destreza") for cell in cells)
    keyed = [
        ("knowledge" if is_spanish and fold(cell.heading).strip(" .") == "con" else heading_key(cell.heading), cell)
        for cell in cells
    ]
    keys = {key for key, _cell in keyed}
    is_sum = any(key == "name" and _SUM.fullmatch(fold(cell.text)) for key, cell in keyed)
    if is_sum or not keys & (BEING_CORE | CRAFT_CORE | {"damage"}):
        return None
    if not keys & (BEING_CORE | CRAFT_CORE):
        keyed = [("name" if key == "weapons" else key, cell) for key, cell in keyed]
    if len(_OTHER_GAMES & {fold(cell.heading) for cell in cells}) > 1 and not any(
        has_code(cell.text) for key, cell in keyed if key in ATTRIBUTES
    ):
        raise ValueError(_("It seems to be for another game's rules. Here an attribute is dice, such as 3D+1."))
    block = Block([])
    for cell in filter(is_spoiled, cells):
        message = _("The spreadsheet took this for a date or a formula. Format the cell as text, and type it again.")
        block.unread(Line(cell.line, f"{cell.heading}: {cell.text}"), message)
    keyed = [(key, cell) for key, cell in keyed if not is_spoiled(cell)]
    fields = (_field(block, key, cell, bool(keys & CRAFT_CORE)) for key, cell in _with_weapon_values(keyed))
    block.fields = sorted(filter(None, fields), key=lambda each: each.key not in ATTRIBUTES)  # increments need them
    if not block.fields:
        return None
    read_block(block)
    if not block.title:
        block.assume(Line(cells[0].line, ""), _("It has no name, so it is named after the file."))
    return block


def blocks_of(records: Iterable[list[Cell]]) -> list[Block]:
    """Read records. One that is no figure is reported with the figure before it, or else with the first."""
    blocks: list[Block] = []
    left_out: list[Line] = []
    for cells in records:
        if block := _block_of(cells):
            blocks.append(block)
        else:
            left_out.append(Line(cells[0].line, ", ".join(filter(None, (cell.text for cell in cells)))))
        while blocks and left_out:
            blocks[-1].assume(left_out.pop(), _("This row has no dice, so it is left out."))
    return blocks
