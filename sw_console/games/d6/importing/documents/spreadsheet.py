"""Reading a spreadsheet that was saved as CSV or TSV, with a row or a column for each figure."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, zip_longest

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.documents.cells import Cell, heading_key, plain_heading
from sw_console.games.d6.importing.documents.records import blocks_of
from sw_console.games.d6.importing.fields.field import ATTRIBUTES, CRAFT_CORE
from sw_console.games.d6.importing.notation import CODE
from sw_console.games.d6.importing.reading import MOST_BLOCKS, too_many_blocks
from sw_console.games.d6.importing.vocabulary import fold
from sw_console.games.d6.translation import _

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30
"""Rows from the top."""
_END = "end"
Row = tuple[int, list[str]]
"""The number of its first line, and its cells."""


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Yield the rows that are not empty."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=separator != "\t")
    line = 1
    for cells in reader:
        if any(cell.strip() for cell in cells):
            yield line, [cell.strip() for cell in cells]
        line = reader.line_num + 1


def _require_closed_quotes(text: str, separator: str) -> None:
    """Raise ValueError if a cell opens a quote and never closes it, which would swallow all the rows below."""
    *_earlier, (line, cells) = _rows(f"{text}\n{_END}", separator)
    if cells != [_END]:
        raise ValueError(_("Line {number} has a quote that is never closed.").format(number=line))


def _is_header(cells: list[str]) -> bool:
    """Return whether cells are headings: a name's, and those of a being's, a craft's or a weapon's values."""
    if len(cells) < 3 or any(re.search(CODE, fold(cell)) for cell in cells):
        return False
    keys = [heading_key(plain_heading(cell)) for cell in cells]
    has_values = len(set(keys) & (ATTRIBUTES | CRAFT_CORE)) > 1 or {"damage", "name"} <= set(keys)
    return has_values and ("name" in keys or "craft" in keys or "type" in keys or keys[0] is None)


def _turned(rows: list[Row]) -> list[Row] | None:
    """Return the columns of a sheet that has its headings down the side, or None if it is no such sheet."""
    start = next((index for index, (_line, cells) in enumerate(rows) if len(list(filter(None, cells))) > 1), 0)
    table = [cells for _line, cells in rows[start:]]
    values = [cells[1:] for cells in table if heading_key(cells[0]) in ATTRIBUTES]
    are_codes = all(re.fullmatch(rf"{CODE}|", fold(cell)) for cells in values for cell in cells)
    if len(values) < 2 or not are_codes or heading_key(table[0][0] or "name") != "name" or len(table[0]) < 3:
        return None
    return [(rows[start][0], list(column)) for column in zip_longest(*table, fillvalue="")]


def _blocks(rows: list[Row]) -> list[Block]:
    """Read the rows under each header. Rows above the first are a title."""
    records: list[list[Cell]] = []
    headings: list[str] = []
    for line, cells in rows:
        if _is_header(cells):
            is_named = "name" in map(heading_key, cells)
            headings = cells if is_named or heading_key(cells[0]) else ["Name", *cells[1:]]
        elif headings and any(cells[len(headings) :]):
            message = _("Line {number} has more cells than there are headings. Put quotes round a cell with a comma.")
            raise ValueError(message.format(number=line))
        elif headings:
            records.append([Cell(heading, text, line) for heading, text in zip(headings, cells, strict=False)])
    return blocks_of(records)


def read_spreadsheet(text: str) -> list[Block] | None:
    """Return a block for each figure of a spreadsheet, or None if the text is none. Raise ValueError for a bad one."""
    for separator in _SEPARATORS:
        if separator not in text or (separator == "|" and re.search(r"(?m)^\s*[|!]", text)):
            continue  # a table of Markdown or of a wiki is part of a text
        try:
            top = list(islice(_rows(text, separator), _HEADER_WITHIN))
        except csv.Error:
            continue
        header = next((index for index, (_line, cells) in enumerate(top) if _is_header(cells)), None)
        is_in_text = any(re.search(CODE, fold(cell)) for _line, cells in top[: header or 0] for cell in cells)
        if is_in_text or (header is None and not (top and _turned(top))):
            continue
        try:
            _require_closed_quotes(text, separator)
            rows = list(islice(_rows(text, separator), 2 * MOST_BLOCKS))
        except csv.Error as error:
            raise ValueError(_("It cannot be read: {cause}.").format(cause=error)) from None
        rows = rows if header is not None else _turned(rows) or []
        if len(rows) > MOST_BLOCKS + _HEADER_WITHIN:
            raise too_many_blocks()
        if blocks := _blocks(rows):
            return blocks
        raise ValueError(_("It is a spreadsheet with headings, but no row under them has dice."))
    return None
