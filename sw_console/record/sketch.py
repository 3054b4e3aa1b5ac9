"""A view as a still picture for a recap, drawn by the game's own desk with no screen."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sw_console.core.command import Context
from sw_console.core.event import Event
from sw_console.core.game import Game
from sw_console.core.grid import Square
from sw_console.core.words import clean
from sw_console.record.reel import Step
from sw_console.store.reader import FileReader
from sw_console.ui.canvas import Canvas
from sw_console.ui.desk import Desk
from sw_console.ui.grid import Picture
from sw_console.ui.mapdesk import MapDesk
from sw_console.ui.menu import Menu
from sw_console.ui.text import Line, Span, width_of

_MOST = (36, 28)
"""Squares across and down. More is zoomed out, since neither a phone nor a chat has the room."""
_LEAST = (22, 12)
_MARGIN = 3
_BOARD = (60, 18)
"""For a main pane that is not a map."""
_SIDE = (60, 120)


class Window(NamedTuple):
    west: int
    north: int
    columns: int
    rows: int
    zoom: int

    def place(self, at: Square) -> tuple[int, int] | None:
        x, y = (at.x - self.west) // self.zoom, (at.y - self.north) // self.zoom
        return (x, y) if 0 <= x < self.columns and 0 <= y < self.rows else None


def _window(picture: Picture) -> Window:
    """The least that shows everybody, with some room round them."""
    marks = [at for at, _cell in picture.landmarks] or list(picture.pieces) or [Square(0, 0)]
    spans = [(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True)]
    zoom = max(-((low - high) // most) for (low, high), most in zip(spans, _MOST, strict=True))
    placed = []
    for axis, (low, high) in enumerate(spans):
        cells = max(_LEAST[axis], min(_MOST[axis], -((low - high) // zoom) + 2 * _MARGIN))
        start = (low + high - cells * zoom) // 2
        if picture.bounds:
            cells = min(cells, -(-picture.bounds[axis] // zoom))
            start = max(0, min(start, picture.bounds[axis] - cells * zoom))
        placed.append((start, cells))
    (west, columns), (north, rows) = placed
    return Window(west, north, columns, rows, zoom)


def _map(picture: Picture, window: Window) -> tuple[list[Line], Line]:
    west, north, columns, rows, zoom = window
    squares = [[Square(west + x * zoom, north + y * zoom) for x in range(columns)] for y in range(rows)]
    cells = [[picture.cell(at.moved(zoom // 2, zoom // 2)) for at in row] for row in squares]
    pieces = [(at, cell) for at, cell in picture.pieces.items() if zoom == 1 or any(map(str.isalpha, cell.text))]
    for at, cell in (*pieces, *(picture.landmarks if zoom > 1 else ())):
        if place := window.place(at):
            cells[place[1]][place[0]] = cell
    gutter = max(len(str(row[0].y)) for row in squares)
    axis = ""
    for x, at in enumerate(squares[0]):
        if at.x // zoom % 5 == 0 and len(axis) <= 2 * x <= 2 * columns - len(str(at.x)):
            axis = axis.ljust(2 * x) + f"{at.x} "
    lines: list[Line] = [[Span(" " * (gutter + 1) + axis.rstrip(), "dim")]]
    for row, shown in zip(squares, cells, strict=True):
        lines.append([Span(f"{row[0].y:>{gutter}} ", "dim"), *(Span(*cell) for cell in shown)])
    return lines, picture.legend({cell for row in cells for cell in row})


def text_of(line: Line) -> str:
    return clean("".join(span.text for span in line)).rstrip()


def _trimmed(lines: Sequence[Line]) -> Sequence[Line]:
    used = [y for y, line in enumerate(lines) if text_of(line)]
    return lines[used[0] : used[-1] + 1] if used else ()


def _first_box(lines: Sequence[Line], *, titled: bool) -> Sequence[Line]:
    """What is inside it. A pane with no box is taken whole."""
    end = next((y for y, line in enumerate(lines) if text_of(line).startswith(("└", "├"))), None)
    if end is None:
        return _trimmed(lines)
    title = [Span(" " * len(span.text)) if "frame" in span.style else span for span in lines[0][2:-1]]
    return _trimmed([*[title] * titled, *(line[2:-2] for line in lines[1:end])])


class Sketch(NamedTuple):
    map: Sequence[Line]
    """Empty in a scene that has none."""
    legend: Line
    side: Sequence[Line]
    """The first side pane: who is there, and how they fare."""

    @property
    def legend_lines(self) -> Sequence[Line]:
        """It is broken only between entries, each of which is a sign and its name."""
        lines: list[list[Span]] = []
        for entry in (self.legend[at : at + 2] for at in range(0, len(self.legend), 2)):
            if not lines or width_of([*lines[-1], *entry]) > max(map(width_of, self.map)):
                lines.append([])
            lines[-1] += entry
        return lines


class _NoScreen:
    """A Shell with no screen. A desk may offer any of its actions, and none of them does anything."""

    keyboard: Sequence[str] = ()
    is_host = False

    def __init__(self, context: Context) -> None:
        self.context = context

    async def send(self, *lines: str) -> bool:
        return False

    def notify_user(self, text: str, style: str = "warn") -> None:
        """Do nothing: there is no user."""

    def open_line(self, text: str = "") -> None:
        """Do nothing: there is no command line."""

    def open_menu(self, menu: Menu) -> None:
        """Do nothing: a picture has no menus."""

    async def show_as(self, player: str | None) -> None:
        """Do nothing: an export keeps to its seat."""

    def claimed_click(self, at: Square) -> None:
        return None

    def show_side_pane(self, pane: Canvas) -> None:
        """Do nothing: every pane is at hand."""


class _NoDesk(Desk):
    """For a game whose panes cannot be loaded here: its recap has words, and no pictures."""

    side = ()


def _desk_of(game: Game[Any]) -> type[Desk]:
    try:
        return game.desk()
    except ImportError:
        return _NoDesk


class Sketcher:
    def __init__(self) -> None:
        self._scene: object = None
        self._window: Window | None = None

    def _desk_for(self, step: Step) -> Desk:
        if self._scene != (scene := (step.stamp.scene, step.game.name)):
            self._shell = _NoScreen(Context(step.game, step.view, step.seat, FileReader))
            self._desk: Desk = _desk_of(step.game)(self._shell)
            self._scene, self._window = scene, None
        return self._desk

    def tone(self, step: Step, event: Event) -> str:
        return self._desk_for(step).tone(event) if event.game == step.game.name else ""

    def sketch(self, step: Step, *, steady: bool = False) -> Sketch:
        """With `steady`, the map keeps its window for as long as that serves."""
        desk = self._desk_for(step)
        self._shell.context = Context(step.game, step.view, step.seat, FileReader)
        desk.update(step.view.scene.state)
        side = _first_box(desk.side[0][1].draw(*_SIDE), titled=not isinstance(desk, MapDesk)) if desk.side else []
        if isinstance(desk, _NoDesk):
            return Sketch((), (), [[Span(line)] for line in step.game.overview(step.view.scene.state)])
        if not isinstance(desk, MapDesk):
            return Sketch(_trimmed(desk.main.draw(*_BOARD)), (), side)
        picture = desk.map.picture
        if picture is None or picture.bounds == (0, 0):
            return Sketch((), (), side)
        window, old = _window(picture), self._window if steady else None
        snug = old and old.zoom == window.zoom and old.columns <= window.columns + 2 * _MARGIN
        self._window = old if old and snug and all(old.place(at) for at, _cell in picture.landmarks) else window
        return Sketch(*_map(picture, self._window), side)
