"""Turning the rows of a wiki's, Markdown's or a tabbed table into lines."""

import re

from sw_console.games.d6.importing.lines.markup import plain_text
from sw_console.games.d6.importing.notation import has_digit
from sw_console.games.d6.importing.vocabulary import is_all, label_key

_CELL_STYLE = re.compile(r"""^(?:\s?[a-z-]{1,20}=(?:"[^"]*"|\S+))+\s?\|""")
"""The start of a wiki's `colspan="2" | Hull`."""


def cells_in(text: str, columns: int) -> list[str] | None:
    """Return the cells of a line, or None if it is no row of a table. `columns` counts the headings above it."""
    row = text.strip()
    is_wiki_heading = row.startswith("!") and ("!!" in row or label_key(row[1:]))
    if len(row) > 1 and (row.startswith("|") or is_wiki_heading):
        cells = [_CELL_STYLE.sub("", cell) for cell in re.split(r"\|\||!!", row[1:])]
        return cells[0].removesuffix("|").split("|") if len(cells) == 1 else cells
    if len(cells := row.split(" | ")) > 2 and (len(cells) == columns or all(map(label_key, cells))):
        return cells
    return [cell for cell in row.split("\t") if cell.strip()] if "\t" in row else None


class Table:
    """Remembers a row of labels, so that each cell below it can take the label of its column."""

    def __init__(self) -> None:
        self.columns: list[str] = []

    def _take_headings(self, cells: list[str]) -> bool:
        """Return whether a row is one of headings, and remember them if they are labels."""
        if any(map(has_digit, cells)):
            return False
        label_count = sum(label_key(cell) is not None for cell in cells)
        if label_count > max(1, len(cells) // 2) and not is_all("attribute_heading", cells[0]):
            self.columns = cells
        elif is_all("label_heading", cells[0]):  # `Stat | Value`: each row has its own label
            self.columns = []
        else:
            return False
        return True

    def lines(self, row: list[str]) -> list[str]:
        """Return the lines that one row becomes. A row of headings becomes none."""
        cells = [plain_text(cell).rstrip(":") for cell in row]
        if [cell.rstrip().endswith(":") for cell in row] == [True, False] and label_key(cells[0]):
            return [": ".join(cells)]
        if self._take_headings(cells):
            return []
        if len(self.columns) != len(cells):
            return [" ".join(f"{cell}:" if label_key(cell) else cell for cell in cells if cell)]
        labelled = [f"{label}: {cell}" for label, cell in zip(self.columns, cells, strict=True) if cell.strip("-")]
        starts_with_name = label_key(self.columns[0]) in (None, "weapons") or "damage" in map(label_key, self.columns)
        return [cells[0], *labelled[1:]] if starts_with_name else labelled
