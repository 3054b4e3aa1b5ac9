"""Maps that are text: donjon's table of cells, and rows of our own symbols."""

import csv
import re
import textwrap
from collections import Counter

from sw_console.engine.scenarios.importer_api import Scenario
from sw_console.games.d6.importing.maps.scenario import SQUARES_A_CELL, enlarged, require_size, scenario_of
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

_DONJON = {"": "#", "F": ".", "SU": "<", "SUU": "<", "SD": ">", "SDD": ">"} | {
    f"D{kind}{side}": symbol for kind, symbol in (("", "+"), ("S", "S"), ("P", "H")) for side in "LRTB"
}
_LEAST_SHARE = 0.9
"""A text is a map if so much of it is a map's. The rest is then reported, and not taken for another kind of file."""
_MOST_TITLE_CELLS = 3
_SAMPLE = 200_000


def _place(line: int, column: int) -> str:
    return _("line {line}, column {column}").format(line=line, column=column)


def donjon_separator(text: str) -> str | None:
    """Return what parts a donjon map's cells, which a spreadsheet may have changed, or None for any other text."""
    sample = text[:_SAMPLE].upper()
    separator = max("\t,;", key=sample.count)
    cells = Counter(each.strip(' "\r') for each in re.split(f"[{separator}\n]", sample))
    filled = cells.total() - cells[""]
    known = sum(cells[code] for code in _DONJON if code)
    return (
        separator
        if cells["F"] > 2 and separator in sample and known >= min(_LEAST_SHARE * filled, filled - _MOST_TITLE_CELLS)
        else None
    )


def read_donjon(text: str, separator: str, title: str, square: float | None) -> Scenario:
    """Return the scenario of a donjon map, in which an empty cell is rock. Raise ValueError."""
    lines = text.rstrip("\r\n").splitlines()
    width = max(line.count(separator) for line in lines) + 1
    require_size(width * SQUARES_A_CELL, len(lines) * SQUARES_A_CELL, "TSV")
    try:
        table = [[cell.strip().upper() for cell in row] for row in csv.reader(lines, delimiter=separator)]
    except csv.Error as error:
        raise ValueError(str(error)) from None
    drawn = [index for index, row in enumerate(table) if any(cell and cell in _DONJON for cell in row)]
    if not drawn:
        raise ValueError(_("It has no rooms."))
    rows = []
    for number, row in list(enumerate(table, 1))[drawn[0] : drawn[-1] + 1]:  # a title or a note may be around them
        for column, cell in enumerate(row, 1):
            if cell not in _DONJON:
                message = _("{text} is not one of donjon's cells.").format(text=quoted(cell))
                raise ValueError(f"{_place(number, column)}: {message}")
        rows.append("".join(_DONJON[cell] for cell in row).ljust(width, "#"))
    return scenario_of(enlarged(_with_one_cell_of_rock(rows)), title, square)


def _with_one_cell_of_rock(rows: list[str]) -> list[str]:
    """Return the rows with one cell of rock round the dungeon, whatever empty rows and columns it had."""
    used = [index for index, row in enumerate(rows) if row.strip("#")]
    rows = rows[used[0] : used[-1] + 1]
    west, east = min(len(row) - len(row.lstrip("#")) for row in rows), max(len(row.rstrip("#")) for row in rows)
    rock = "#" * (east - west + 2)
    return [rock, *(f"#{row[west:east]}#" for row in rows), rock]


def _own_symbols() -> set[str]:
    return {".", " ", *data_file("ground"), *data_file("doors"), *data_file("imported_ground")}


def _is_map_row(line: str, symbols: set[str]) -> bool:
    signs = sum(each in symbols and not each.isalpha() for each in line.strip())
    return bool(line.strip()) and signs > len(line.strip()) / 2


def is_own_map(text: str) -> bool:
    """Return whether a text is rows of our own symbols, perhaps under a title or in a code fence."""
    symbols = _own_symbols()
    lines = [line for line in text[:_SAMPLE].splitlines() if line.strip() and not line.startswith("```")]
    rows = sum(_is_map_row(line, symbols) for line in lines)
    return rows > 1 and rows >= len(lines) - 1 and bool({"#", "."} & set(text[:_SAMPLE]))


def read_own_map(text: str, title: str, square: float | None) -> Scenario:
    """Return the scenario of rows of our own symbols, a square to each. Raise ValueError."""
    symbols = _own_symbols()
    numbered = [(number, line.rstrip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    numbered = [(number, line) for number, line in numbered if not line.startswith("```")]
    if not _is_map_row(numbered[0][1], symbols):
        title = numbered.pop(0)[1].strip("# \t")
    rows = textwrap.dedent("\n".join(line for _number, line in numbered)).split("\n")
    width = max(map(len, rows))
    require_size(width, len(rows), "rows")
    for (number, line), row in zip(numbered, rows, strict=True):
        if strange := set(row) - symbols:
            symbol = min(strange, key=row.index)
            message = _("The legend has no {symbol}.").format(symbol=quoted(symbol))
            raise ValueError(f"{_place(number, line.rindex(row) + row.index(symbol) + 1)}: {message}")
    notes = []
    if all(row[1::2].isspace() or len(row) < 2 for row in rows) and width > 2:
        rows, width = [row[::2] for row in rows], (width + 1) // 2
        notes.append(_("Every second column is blank, so those are taken for spacing."))
    return scenario_of([row.replace(" ", ".").ljust(width, ".") for row in rows], title, square, notes)
