"""A scrolling map of two-character squares, with a cursor. A game supplies what is on each square."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from heapq import nsmallest
from itertools import pairwise
from typing import NamedTuple, Protocol

from sw_console.core.grid import FARTHEST, Square
from sw_console.core.words import _
from sw_console.ui.canvas import Canvas
from sw_console.ui.text import Action, Line, Span, fitted, framed, width_of

ZOOMS = (1, 2, 4, 8, 16, 64)
_POINTERS = 8
"""Only the nearest get one, or a fleet would wall the map in."""
_EDGE = Span("│", "frame")
_NONE: Mapping[Square, "Cell"] = {}


class Cell(NamedTuple):
    text: str
    style: str = ""


def trail_marks(squares: Sequence[Square]) -> dict[Square, str]:
    """Each square but the last, with the way that the path leaves it."""
    ways = {(1, 0): "--", (0, 1): "| ", (1, 1): "\\ ", (1, -1): "/ "}
    steps = ((a, (b.x - a.x, b.y - a.y)) for a, b in pairwise(squares))
    return {at: ways.get(step) or ways.get((-step[0], -step[1]), "o ") for at, step in steps}


def _letter(cell: Cell) -> str:
    return next((each for each in cell.text if each.isalpha()), "")


def _whole_parts(line: Line, width: int) -> Line:
    """A line that is too long loses its last parts, from a dot on, but keeps the first three."""
    dots = [index for index, span in enumerate(line) if span.text == " · "][2:]
    return next((line[:end] for end in (len(line), *reversed(dots)) if width_of(line[:end]) <= width), line)


class Picture(Protocol):
    """It is drawn again only when it is replaced."""

    title: str
    bounds: tuple[int, int] | None
    """The width and height of a map that has edges. With no map, they are 0."""
    pieces: dict[Square, Cell]
    """What stands on the ground. It is still shown when the map is zoomed out."""
    landmarks: list[tuple[Square, Cell]]
    """Those that get a pointer when they are off the screen."""

    def cell(self, at: Square) -> Cell:
        """The ground."""

    def legend(self, shown: set[Cell]) -> Line:
        """`shown` has each square on the screen."""


class GridMap(Canvas):
    def __init__(self, on_click: Callable[[Square], Action]) -> None:
        super().__init__("map")
        self.picture: Picture | None = None
        self.overlay: Mapping[Square, Cell] = _NONE
        """Drawn over the picture, and cheap to change. A cell with no text keeps what is under it."""
        self.unmapped: Callable[[int, int], Sequence[Line]] = lambda width, height: ()
        """What a picture with no squares shows instead."""
        self.readout: Line = ()
        self.cursor = Square(0, 0)
        self.zoom = 1
        self._action_at = on_click
        self._origin: Square | None = None
        self._wanted: Sequence[Square] = ()
        self._to_fit: Sequence[Square] = ()
        self._base_for: tuple[object, ...] = ()
        self._base: list[list[Cell]] = []
        self._rows: dict[int, tuple[object, Line]] = {}
        self._trim: tuple[Line, Line, Line] = ((), (), ())
        self._pointers: dict[tuple[int, int], Square] = {}
        self._gutter = 3

    def step(self, east: int, south: int) -> None:
        self.put_cursor(self.cursor.moved(east * self.zoom, south * self.zoom))

    def put_cursor(self, at: Square) -> None:
        bounds = self.picture.bounds if self.picture else None
        limits = [(0, each - 1) for each in bounds] if bounds else [(-FARTHEST, FARTHEST)] * 2
        self.cursor = Square(*(max(least, min(most, value)) for value, (least, most) in zip(at, limits, strict=True)))

    def frame(self, squares: Sequence[Square], *, always: bool = False) -> None:
        """Bring as many of these into view as fit, from the first, unless they are in view already."""
        self._wanted = squares
        self._origin = None if always else self._origin

    def fit(self, squares: Sequence[Square]) -> None:
        """At the next drawing, zoom in as far as still shows all of these."""
        self._to_fit = squares

    def _fitting_zoom(self, columns: int, rows: int) -> int:
        across, down = (max(axis) - min(axis) + 1 for axis in zip(*self._to_fit, strict=True))
        self._to_fit = ()
        return next((zoom for zoom in ZOOMS if across < (columns - 2) * zoom and down < (rows - 2) * zoom), ZOOMS[-1])

    def zoom_by(self, steps: int) -> None:
        self.zoom = ZOOMS[max(0, min(len(ZOOMS) - 1, ZOOMS.index(self.zoom) + steps))]
        landmarks = [at for at, _cell in self.picture.landmarks] if self.picture else []
        self.frame(landmarks[:200], always=True)

    def scroll_by(self, lines: int) -> None:
        if self._origin:
            self._origin = self._origin.moved(0, lines * self.zoom)
            self.step(0, lines)

    def _place(self, columns: int, rows: int) -> Square:
        """It scrolls in jumps, since a scroll redraws every square."""
        zoom, origin = self.zoom, self._origin
        across, down = (max(1, each - 2) * zoom for each in (columns, rows))
        west, north = east, south = self.cursor
        for x, y in self._wanted:
            fits = max(east, x) - min(west, x) < across and max(south, y) - min(north, y) < down
            if fits or origin is None:  # with a free hand, lean towards what does not fit
                x = max(min(west, east - across + 4), min(max(east, west + across - 4), x)) if not fits else x
                y = max(min(north, south - down + 2), min(max(south, north + down - 2), y)) if not fits else y
                west, north, east, south = min(west, x), min(north, y), max(east, x), max(south, y)
        self._wanted = ()
        bounds = self.picture.bounds if self.picture else None
        placed = []
        for axis, (low, high, cells) in enumerate(((west, east, columns), (north, south, rows))):
            span = cells * zoom
            inside = origin and origin[axis] + zoom <= low and high < origin[axis] + span - zoom
            start = origin[axis] if origin and inside else (low + high + 1 - span) // 2
            if bounds:
                start = max(0, min(start, bounds[axis] - span + zoom - 1))
            placed.append(start // zoom * zoom)
        return Square(*placed)

    def _lay_out(self, picture: Picture, origin: Square, columns: int, rows: int, width: int) -> None:
        zoom, pieces = self.zoom, picture.pieces
        middle = zoom // 2
        across = range(origin.x + middle, origin.x + columns * zoom, zoom)
        squares = [[Square(x, y) for x in across] for y in range(origin.y + middle, origin.y + rows * zoom, zoom)]
        self._base = [[(zoom == 1 and pieces.get(at)) or picture.cell(at) for at in row] for row in squares]
        self._rows, self._pointers = {}, {}
        marks: dict[tuple[int, int], Cell] = {}
        for at, cell in (*pieces.items(), *picture.landmarks) if zoom > 1 else ():
            x, y = (at.x - origin.x) // zoom, (at.y - origin.y) // zoom
            if 0 <= x < columns and 0 <= y < rows and _letter(cell):
                self._base[y][x] = cell
        (west, north), east, south = origin, origin.x + columns * zoom, origin.y + rows * zoom
        beyond = [
            (abs(2 * x - west - east) + abs(2 * y - north - south), index)
            for index, ((x, y), _cell) in enumerate(picture.landmarks)
            if not (west <= x < east and north <= y < south)
        ]
        for at, cell in (picture.landmarks[index] for _away, index in nsmallest(8 * _POINTERS, beyond)):
            x, y = (at.x - origin.x) // zoom, (at.y - origin.y) // zoom
            edge = max(0, min(columns - 1, x)), max(0, min(rows - 1, y))
            if (
                edge != (x, y)
                and len(marks) < _POINTERS
                and edge not in marks
                and squares[edge[1]][edge[0]] not in pieces
            ):
                arrow = "<>"[x > 0] if abs(x - edge[0]) >= abs(y - edge[1]) else "^v"[y > 0]
                marks[edge], self._pointers[edge] = (
                    Cell(arrow + (_letter(cell) or cell.text[0]), f"{cell.style} raised"),
                    at,
                )
        for (x, y), cell in marks.items():
            self._base[y][x] = cell
        legend = list(picture.legend({cell for row in self._base for cell in row}))
        if marks:
            legend = [Span(next(iter(marks.values())).text, "raised"), Span(f" {_('off screen')}  ", "dim"), *legend]
        axis = " " * (self._gutter + 1)
        for x in range(columns):
            label = origin.x + x * zoom
            if (
                label % (5 * zoom) == 0
                and len(axis) <= self._gutter + 1 + 2 * x
                and 2 * x + len(str(label)) <= 2 * columns
            ):
                axis = axis.ljust(self._gutter + 1 + 2 * x) + f"{label} "
        scale = [Span(" · " + _("zoomed out ×{zoom}").format(zoom=zoom), "key")] if zoom > 1 else []
        top = fitted([Span(" "), Span(picture.title, "title"), *scale, Span(" ")], width - 2, "─", "frame")
        while legend and width_of(legend) > width - 4:  # whole entries only: the help has the rest
            legend = legend[:-2]
        bottom = fitted([Span(" "), *legend] if legend else [], width - 2, "─", "frame")
        self._trim = (
            [Span("┌", "frame"), *top, Span("┐", "frame")],
            [_EDGE, *fitted([Span(axis.rstrip(), "dim")], width - 2), _EDGE],
            [Span("└", "frame"), *bottom, Span("┘", "frame")],
        )

    def _row(self, y: int, label: int, over: dict[int, Cell], width: int) -> Line:
        if y in self._rows and self._rows[y][0] == over:
            return self._rows[y][1]
        beyond = self.picture and self.picture.bounds and label >= self.picture.bounds[1]
        spans = [
            _EDGE,
            Span(f"{'' if beyond else label:>{self._gutter}} ", "dim"),
            *(Span(*cell) for cell in self._base[y]),
        ]
        for x, (text, style) in over.items():
            under = self._base[y][x]
            spans[x + 2] = Span(text or under.text, f"{under.style} {style}")
        line = [*spans, Span(" " * (width - self._gutter - 3 - 2 * len(self._base[y]))), _EDGE]
        self._rows[y] = over, line
        return line

    def draw(self, width: int, height: int) -> Sequence[Line]:
        picture, rows = self.picture, max(1, height - 4)
        if self._to_fit and (zoom := self._fitting_zoom((width - 6) // 2, rows)) != self.zoom:
            self.zoom, self._origin = zoom, None
        zoom = self.zoom
        if picture is None:
            return ()
        if picture.bounds == (0, 0):
            return framed(
                [Span(picture.title, "title")], self.unmapped(width - 4, height - 2), width, height, self.readout
            )
        self._gutter = max(len(str(self.cursor.y + each * rows * zoom)) for each in (-1, 1))
        self._gutter = 3 if self._gutter <= 3 else self._gutter
        columns = max(1, (width - self._gutter - 3) // 2)
        self._origin = origin = self._place(columns, rows)
        if (
            self._base_for[1:] != (key := (origin, zoom, width, height, self._gutter))
            or self._base_for[0] is not picture
        ):
            self._lay_out(picture, origin, columns, rows, width)
            self._base_for = (picture, *key)
        over: dict[int, dict[int, Cell]] = {}
        under_cursor = self.overlay.get(self.cursor, Cell(""))
        cursor = self.cursor, Cell(under_cursor.text, f"{under_cursor.style} cursor")
        for at, cell in (*self.overlay.items(), cursor):
            x, y = (at.x - origin.x) // zoom, (at.y - origin.y) // zoom
            if 0 <= x < columns and 0 <= y < rows:
                over.setdefault(y, {})[x] = cell
        top, axis, bottom = self._trim
        grid = (self._row(y, origin.y + y * zoom, over.get(y, {}), width) for y in range(rows))
        return [
            top,
            axis,
            *grid,
            [_EDGE, Span(" "), *fitted(_whole_parts(self.readout, width - 3), width - 3), _EDGE],
            bottom,
        ]

    def square_at(self, x: int, y: int) -> Square | None:
        column, row = (x - self._gutter - 2) // 2, y - 2
        if self._origin is None or not (0 <= row < len(self._base) and 0 <= column < len(self._base[row])):
            return None
        return self._pointers.get((column, row)) or self._origin.moved(column * self.zoom, row * self.zoom)

    def position_of(self, at: Square) -> tuple[int, int]:
        """Where a square is drawn, within the widget."""
        origin = self._origin or at
        return (at.x - origin.x) // self.zoom * 2 + self._gutter + 2, (at.y - origin.y) // self.zoom + 2

    def clicked(self, x: int, y: int) -> Action | None:
        if self.picture and self.picture.bounds == (0, 0):
            return super().clicked(x, y)
        at = self.square_at(x, y)
        return self._action_at(at) if at is not None else partial(self.zoom_by, 0) if y == 0 else None
