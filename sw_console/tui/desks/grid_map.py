"""Draws a presenter's map: two-character squares that scroll and zoom, with a cursor."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from heapq import nsmallest

from sw_console.engine.grid import Square
from sw_console.i18n.translate import _
from sw_console.present.intents import Action
from sw_console.present.map.map_presenter import MapPresenter
from sw_console.present.map.map_text import column_numbers, legend_line, letter_in
from sw_console.present.map.maps import Area, Cell
from sw_console.present.text import Line, Span, fitted, framed, width_of
from sw_console.tui.widgets.canvas import Canvas

ZOOMS = (1, 2, 4, 8, 16, 64)
_POINTERS = 8
"""Only the nearest get one, or a fleet would wall the map in."""
_EDGE = Span("│", "frame")


def _whole_parts(line: Line, width: int) -> Line:
    """Drop a long line's last parts, which dots separate, until it fits. The first three are kept."""
    dots = [index for index, span in enumerate(line) if span.text == " · "][2:]
    return next((line[:end] for end in (len(line), *reversed(dots)) if width_of(line[:end]) <= width), line)


class GridMap(Canvas):
    def __init__(self, presenter: MapPresenter, on_click: Callable[[Square], Action]) -> None:
        super().__init__("map")
        self._presenter = presenter
        self._overlay: Mapping[Square, Cell] = {}
        self._overlay_for: object = None
        self.zoom = 1
        self._action_at = on_click
        self._origin: Square | None = None
        self._wanted: Sequence[Square] = ()
        self._to_fit: Sequence[Square] = ()
        self._last_asked: tuple[Square, Sequence[Square], Sequence[Square]] | None = None
        """The cursor, and the squares that were framed and fitted with it. They are shown again after a resize."""
        self._base_for: tuple[object, ...] = ()
        self._base: list[list[Cell]] = []
        self._rows: dict[int, tuple[object, Line]] = {}
        self._trim: tuple[Line, Line, Line] = ((), (), ())
        self._pointers: dict[tuple[int, int], Square] = {}
        self._gutter = 3

    @property
    def cursor(self) -> Square:
        return self._presenter.cursor

    def put_cursor(self, at: Square) -> None:
        self._presenter.put_cursor(at)

    @property
    def overlay(self) -> Mapping[Square, Cell]:
        """Return what is drawn over the map. One that the editor or a ping sets lasts until the presenter's changes."""
        if self._overlay_for is not self._presenter.overlay:
            self.overlay = dict(self._presenter.overlay)
        return self._overlay

    @overlay.setter
    def overlay(self, cells: Mapping[Square, Cell]) -> None:
        self._overlay, self._overlay_for = cells, self._presenter.overlay

    def frame(self, squares: Sequence[Square], *, always: bool = False) -> None:
        """Bring as many of these into view as fit, from the first, unless they are in view already."""
        self._wanted = squares
        self._origin = None if always else self._origin

    def fit(self, squares: Sequence[Square]) -> None:
        """Zoom in, at the next drawing, as far as still shows all of these squares."""
        self._to_fit = squares

    def _fitting_zoom(self, columns: int, rows: int) -> int:
        across, down = (max(axis) - min(axis) + 1 for axis in zip(*self._to_fit, strict=True))
        self._to_fit = ()
        return next((zoom for zoom in ZOOMS if across < (columns - 2) * zoom and down < (rows - 2) * zoom), ZOOMS[-1])

    def zoom_by(self, steps: int) -> None:
        self.zoom = ZOOMS[max(0, min(len(ZOOMS) - 1, ZOOMS.index(self.zoom) + steps))]
        self.frame([at for at, _cell in self._presenter.pieces.landmarks[:200]], always=True)

    def scroll_by(self, lines: int) -> None:
        if self._origin:
            self._origin = self._origin.moved(0, lines * self.zoom)
            self.put_cursor(self.cursor.moved(0, lines * self.zoom))

    def _area_to_show(self, columns: int, rows: int) -> tuple[int, int, int, int]:
        """Return the west, north, east and south edges of the cursor and as many wanted squares as fit with it."""
        across, down = (max(1, each - 2) * self.zoom for each in (columns, rows))
        west, north = east, south = self.cursor
        for x, y in self._wanted:
            if max(east, x) - min(west, x) >= across or max(south, y) - min(north, y) >= down:
                if self._origin is not None:
                    continue
                # The view is being placed afresh, so it can lean towards a square that does not fit.
                x = max(min(west, east - across + 4), min(max(east, west + across - 4), x))
                y = max(min(north, south - down + 2), min(max(south, north + down - 2), y))
            west, north, east, south = min(west, x), min(north, y), max(east, x), max(south, y)
        return west, north, east, south

    def _place(self, columns: int, rows: int) -> Square:
        """Return the square at the top left. The map scrolls in jumps, since a scroll redraws every square."""
        zoom, origin = self.zoom, self._origin
        west, north, east, south = self._area_to_show(columns, rows)
        self._wanted = ()
        bounds = self._presenter.map.bounds
        placed = []
        for axis, (low, high, cells) in enumerate(((west, east, columns), (north, south, rows))):
            span = cells * zoom
            inside = origin and origin[axis] + zoom <= low and high < origin[axis] + span - zoom
            start = origin[axis] if origin and inside else (low + high + 1 - span) // 2
            if bounds:
                start = max(0, min(start, bounds[axis] - span + zoom - 1))
            placed.append(start // zoom * zoom)
        return Square(*placed)

    def _add_pointers(self, area: Area) -> list[Cell]:
        """Mark the edge of the screen towards the nearest figures beyond it, and return those marks."""
        pieces, (west, north, columns, rows, zoom) = self._presenter.pieces, area
        east, south = west + columns * zoom, north + rows * zoom
        beyond = [
            (abs(2 * x - west - east) + abs(2 * y - north - south), index)
            for index, ((x, y), _cell) in enumerate(pieces.landmarks)
            if not (west <= x < east and north <= y < south)
        ]
        self._pointers = {}
        for at, cell in (pieces.landmarks[index] for _away, index in nsmallest(8 * _POINTERS, beyond)):
            x, y = (at.x - west) // zoom, (at.y - north) // zoom
            column, row = max(0, min(columns - 1, x)), max(0, min(rows - 1, y))
            is_taken = (west + column * zoom + zoom // 2, north + row * zoom + zoom // 2) in pieces.cells
            if len(self._pointers) < _POINTERS and (column, row) not in self._pointers and not is_taken:
                arrow = "<>"[x > 0] if abs(x - column) >= abs(y - row) else "^v"[y > 0]
                pointer = Cell(arrow + (letter_in(cell) or cell.text[0]), f"{cell.style} raised")
                if pointer not in self._base[row][max(0, column - 5) : column + 6]:  # a rank needs only one
                    self._base[row][column], self._pointers[column, row] = pointer, at
        return [self._base[row][column] for column, row in self._pointers]

    def _lay_out(self, area: Area, width: int) -> None:
        presenter, zoom = self._presenter, area.zoom
        self._base, self._rows = presenter.pieces.over(presenter.ground(area), area), {}
        pointers = self._add_pointers(area)
        legend = legend_line(presenter.legend({cell for row in self._base for cell in row}))
        if pointers:
            legend = [Span(pointers[0].text, "raised"), Span(f" {_('off screen')}  ", "dim"), *legend]
        axis = " " * (self._gutter + 1) + column_numbers(area)
        scale = [Span(" · " + _("zoomed out ×{zoom}").format(zoom=zoom), "key")] if zoom > 1 else []
        top = fitted([Span(" "), Span(presenter.map.title, "title"), *scale, Span(" ")], width - 2, "─", "frame")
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
        bounds = self._presenter.map.bounds
        beyond = bounds and label >= bounds[1]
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
        map, rows = self._presenter.map, max(1, height - 4)
        if resized := self._base_for[3:5] != (width, height):
            self._origin = None  # so that the view does not depend on the sizes that it passed through
        if self._wanted or self._to_fit:
            self._last_asked = self.cursor, self._wanted, self._to_fit
        elif self._last_asked and self._last_asked[0] == self.cursor and resized:
            _cursor, self._wanted, self._to_fit = self._last_asked
        if self._to_fit and (zoom := self._fitting_zoom((width - 6) // 2, rows)) != self.zoom:
            self.zoom, self._origin = zoom, None
        zoom = self.zoom
        if map.is_absent:
            page = self._presenter.main_page(width - 4, height - 2)
            return framed(page.title, page.lines, width, height, page.foot)
        self._gutter = max(3, *(len(str(self.cursor.y + each * rows * zoom)) for each in (-1, 1)))
        columns = max(1, (width - self._gutter - 3) // 2)
        self._origin = origin = self._place(columns, rows)
        view = origin, zoom, width, height, self._gutter
        if self._base_for[1:] != view or self._base_for[0] is not map:
            self._lay_out(Area(*origin, columns, rows, zoom), width)
            self._base_for = (map, *view)
        over: dict[int, dict[int, Cell]] = {}
        under_cursor = self.overlay.get(self.cursor, Cell(""))
        if zoom > 1 and not under_cursor.text and (piece := self._presenter.pieces.cells.get(self.cursor)):
            under_cursor = Cell(piece.text, f"{piece.style} {under_cursor.style}")  # its neighbours share the cell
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
            [_EDGE, Span(" "), *fitted(_whole_parts(self._presenter.readout, width - 3), width - 3), _EDGE],
            bottom,
        ]

    def square_at(self, x: int, y: int) -> Square | None:
        """Return the square that is drawn, or pointed to, at this cell of the widget."""
        column, row = (x - self._gutter - 2) // 2, y - 2
        if self._origin is None or not (0 <= row < len(self._base) and 0 <= column < len(self._base[row])):
            return None
        return self._pointers.get((column, row)) or self._origin.moved(column * self.zoom, row * self.zoom)

    def position_of(self, at: Square) -> tuple[int, int]:
        """Return the cell of the widget at which a square is drawn."""
        origin = self._origin or at
        return (at.x - origin.x) // self.zoom * 2 + self._gutter + 2, (at.y - origin.y) // self.zoom + 2

    def clicked(self, x: int, y: int) -> Action | None:
        if self._presenter.map.is_absent:
            return super().clicked(x, y)
        at = self.square_at(x, y)
        if at is not None:
            return self._action_at(at)
        return partial(self.zoom_by, 0) if y == 0 else None
