"""A map's models as characters, two a square. The terminal, the Markdown recap and `show` all draw with these."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sw_console.engine.grid import Square
from sw_console.present.map.maps import HIDDEN, HURT, YOU, Area, Cell, Ground, LegendEntry, Map, MapFigure
from sw_console.present.text import Line, Span

STEPS = {
    "N": (0, -1),
    "NE": (1, -1),
    "E": (1, 0),
    "SE": (1, 1),
    "S": (0, 1),
    "SW": (-1, 1),
    "W": (-1, 0),
    "NW": (-1, -1),
}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_FACING = {"N": "{}^", "NE": "{}/", "E": "{}>", "SE": "{}\\", "S": "{}v", "SW": "/{}", "W": "{}<", "NW": "\\{}"}
"""A diagonal's stroke is on the side of the bow."""
_MARK_STYLES = {HURT: " underline", HIDDEN: " italic raised", YOU: " raised"}
_FILLED_UP_TO = 4000
"""A figure that covers more squares is drawn as an outline."""


def facing_text(letter: str, facing: str) -> str:
    """Return a letter with the stroke that shows the way it faces."""
    return _FACING[facing].format(letter)


def figure_cell(figure: MapFigure) -> Cell:
    letter = figure.label[0]
    if figure.spread is not None:
        text = letter + "?"
    else:
        text = letter + "_" if figure.out else facing_text(letter, figure.facing)
    marks = "".join([_MARK_STYLES.get(mark, "") for mark in figure.marks]) if figure.marks else ""
    return Cell(text, figure.style + marks)


def corners(figure: MapFigure) -> tuple[Square, Square]:
    """Return the north-west and south-east squares of what a figure covers, or of where it may be."""
    if figure.spread:
        return figure.at.moved(-figure.spread, -figure.spread), figure.at.moved(figure.spread, figure.spread)
    length, width = figure.size
    bow, stern = _offset(figure, (length - 1) // 2, -((width - 1) // 2)), _offset(figure, -(length // 2), width // 2)
    return Square(min(bow.x, stern.x), min(bow.y, stern.y)), Square(max(bow.x, stern.x), max(bow.y, stern.y))


def _offset(figure: MapFigure, ahead: int, right: int = 0) -> Square:
    east, south = STEPS[figure.facing]
    return figure.at.moved(east * ahead - south * right, south * ahead + east * right)


def _covered(first: Square, last: Square, *, filled: bool) -> Iterator[Square]:
    for y in range(first.y, last.y + 1):
        whole_row = filled or y in (first.y, last.y)
        for x in range(first.x, last.x + 1) if whole_row else (first.x, last.x):
            yield Square(x, y)


def extent_cells(figure: MapFigure) -> dict[Square, Cell]:
    """Return the squares where a contact may be, or the hull of a large figure."""
    if figure.spread:
        return dict.fromkeys(_covered(*corners(figure), filled=True), Cell("? ", "warn"))
    length, width = figure.size
    letter, style = figure.label[0], f"{figure.style} raised"
    hull = _covered(*corners(figure), filled=length * width <= _FILLED_UP_TO)
    bow = _offset(figure, (length - 1) // 2)
    return dict.fromkeys(hull, Cell(letter + "=", style)) | {bow: Cell(facing_text(letter, figure.facing), style)}


def top_first(stack: Iterable[MapFigure]) -> list[MapFigure]:
    """Sort the figures on one square: whoever acts, then those who take part, then the rest."""
    return sorted(stack, key=lambda each: (not each.acting, each.out or each.spread is not None))


def _stack_cell(stack: Sequence[MapFigure], top: Cell) -> Cell:
    """Return a count in place of the top figure, unless only one of them takes part."""
    sides = [each.side for each in stack if not each.out]
    if len(stack) == 1 or len(sides) == 1:
        return top
    return Cell(f"*{min(len(stack), 9)}", "path" if len(set(sides)) > 1 else top.style)


class _Drawn(NamedTuple):
    """A figure's cells."""

    figure: MapFigure
    close: Cell
    far: Cell
    """For a map that is zoomed out, and for a pointer."""
    badge: dict[Square, Cell]


def _label_cell(figure: MapFigure, cell: Cell) -> Cell:
    """Return the end of a figure's label. Two digits are raised and lowered by turns, so that 10 11 12 stay apart.

    The lowered ones are lighter too, for a screen that shows only ASCII.
    """
    text = figure.label[-2:]
    is_light = text.isdecimal() and figure.at.x % 2
    if text.isdecimal():
        text = text.translate(_LOWERED if is_light else _RAISED)
    return Cell(text, cell.style.replace(figure.style, f"{figure.style} plain") if is_light else cell.style)


def _draw(figure: MapFigure) -> _Drawn:
    cell = figure_cell(figure)
    text, style = figure.badge or Cell("")
    badge = {
        figure.at.moved(east, 0): Cell(text[start : start + 2].ljust(2), style)
        for east, start in enumerate(range(0, len(text), 2), 1)
    }
    return _Drawn(figure, _label_cell(figure, cell) if figure.packed else cell, cell, badge)


class Pieces:
    """All that stands on a map, as cells."""

    def __init__(self, map: Map, before: "Pieces | None" = None) -> None:
        """`before` is the last position's. A figure whose model is the very same there is not drawn again."""
        known = before._drawn if before else {}
        self._drawn: dict[str, _Drawn] = {}
        tops: dict[Square, _Drawn] = {}
        stacks: dict[Square, list[MapFigure]] = {}
        badges: dict[Square, Cell] = {}
        large = []
        for figure in map.figures:
            drawn = known.get(figure.id)
            if drawn is None or drawn.figure is not figure:
                drawn = _draw(figure)
            self._drawn[figure.id] = drawn
            if (first := tops.setdefault(figure.at, drawn)) is not drawn:
                stacks.setdefault(figure.at, [first.figure]).append(figure)
            if drawn.badge:
                badges |= drawn.badge
            if figure.spread or figure.size != (1, 1):
                large.append(figure)
        self.cells = badges
        for figure in sorted(large, key=lambda each: each.id):
            self.cells |= extent_cells(figure)
        self.cells.update(map.tokens)
        self.cells.update({at: drawn.close for at, drawn in tops.items()})
        for at, stack in stacks.items():
            tops[at] = self._drawn[top_first(stack)[0].id]
            self.cells[at] = _stack_cell(stack, tops[at].close)
        self.landmarks = [
            (at, drawn.far)
            for at, drawn in tops.items()
            if drawn.figure.landmark or any(each.landmark for each in stacks.get(at, ()))
        ]
        """Those that get a pointer when they are off the screen, in the order of the map's figures."""

    def _foremost(self) -> list[tuple[Square, Cell]]:
        """Return the player's own figures and then whoever acts, which no other may cover when zoomed out."""
        chosen = [each for each in self._drawn.values() if each.figure.acting or YOU in each.figure.marks]
        return [(each.figure.at, each.far) for each in sorted(chosen, key=lambda each: each.figure.acting)]

    def over(self, ground: Sequence[Sequence[Ground]], area: Area) -> list[list[Cell]]:
        """Return the area's rows with the pieces drawn on its ground. Zoomed out, only those with a letter are."""
        if area.zoom == 1:
            rows = zip(area.squares(), ground, strict=True)
            return [[self.cells.get(at) or under.cell for at, under in zip(*row, strict=True)] for row in rows]
        cells = [[under.cell for under in row] for row in ground]
        for at, cell in (*self.cells.items(), *self.landmarks, *self._foremost()):
            if (place := area.place(at)) and letter_in(cell):
                cells[place[1]][place[0]] = cell
        return cells


def letter_in(cell: Cell) -> str:
    return next((each for each in cell.text if each.isalpha()), "")


def legend_line(entries: Iterable[LegendEntry]) -> Line:
    """Return two spans for each entry: its sign and its name."""
    return [span for cell, name in entries for span in (Span(cell.text.strip(), cell.style), Span(f" {name}  ", "dim"))]


def column_numbers(area: Area) -> str:
    """Return the line that goes above a map: every fifth column's number, where it fits."""
    line = ""
    for column in range(area.columns):
        x = area.west + column * area.zoom
        if x // area.zoom % 5 == 0 and len(line) <= 2 * column <= 2 * area.columns - len(str(x)):
            line = line.ljust(2 * column) + f"{x} "
    return line.rstrip()
