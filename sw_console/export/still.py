"""A view as a still picture for a recap, made from the models of the game's presenter."""

import textwrap
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from sw_console.engine.command import Context
from sw_console.engine.event import Event
from sw_console.engine.grid import Square
from sw_console.export.passive_frontend import PassiveFrontend
from sw_console.export.timeline import TimelineStep
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.present.board.board_text import BoardDrawing
from sw_console.present.board.boards import NO_CURSOR, Board, BoardPresenter, Choosing
from sw_console.present.map.map_presenter import MapPresenter
from sw_console.present.map.map_text import column_numbers, legend_line
from sw_console.present.map.maps import Area, Ground, LegendEntry, Map
from sw_console.present.pages import Page, entry_lines, first_entry_shown
from sw_console.present.presenter import Frontend, Presenter
from sw_console.present.text import Line, Span, fitted, width_of
from sw_console.store.pictures import find_picture
from sw_console.store.scenarios.loading import FileReader

WidgetAdapter = Callable[[Frontend], Presenter | None]
"""Makes a presenter of a game that has only widgets of its own. The terminal's side supplies it."""

_MOST = (36, 28)
"""Squares across and down. More is zoomed out, since neither a phone nor a chat has the room."""
_LEAST = (22, 12)
_MARGIN = 3
TILE = 8
"""The side of a tile of a map's picture, in squares. Small ones seldom change, and a page stores each only once."""
_PIXELS_A_SQUARE = 16
_FARTHEST_PICTURED = 2
"""Zoomed further out, a map is drawn without its picture."""
_BOARD = (60, 18)
"""For a main pane that is not a map."""
_SIDE_WIDTH, _SIDE_HEIGHT = 56, 118
_MOST_IN_KEY = 30
_NO_BREAK = "\N{NO-BREAK SPACE}"


class MapView(NamedTuple):
    """The part of a map that a picture shows."""

    map: Map
    area: Area
    ground: Sequence[Sequence[Ground]]
    legend: Sequence[LegendEntry]
    tiles: Sequence[tuple[Square, str]] = ()
    """The parts of the map's own picture that the seat has seen: each one's north-west square and `data:` address."""


def _area_for(presenter: MapPresenter) -> Area:
    """Return the least area that shows everybody, with some room round them."""
    pieces, bounds = presenter.pieces, presenter.map.bounds
    marks = [at for at, _cell in pieces.landmarks] or list(pieces.cells) or [Square(0, 0)]
    spans = [(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True)]
    zoom = max(-((low - high) // most) for (low, high), most in zip(spans, _MOST, strict=True))
    placed = []
    for axis, (low, high) in enumerate(spans):
        cells = max(_LEAST[axis], min(_MOST[axis], -((low - high) // zoom) + 2 * _MARGIN))
        start = (low + high - cells * zoom) // 2
        if bounds:
            cells = min(cells, -(-bounds[axis] // zoom))
            start = max(0, min(start, bounds[axis] - cells * zoom))
        placed.append((start, cells))
    (west, columns), (north, rows) = placed
    return Area(west, north, columns, rows, zoom)


def _map_in(presenter: MapPresenter, area: Area) -> tuple[list[Line], MapView]:
    """Return an area of the map as lines of text, and as models."""
    ground = presenter.ground(area)
    cells = presenter.pieces.over(ground, area)
    numbers = [str(area.north + row * area.zoom) for row in range(area.rows)]
    gutter = max(map(len, numbers))
    lines: list[Line] = [[Span(" " * (gutter + 1) + column_numbers(area), "dim")]]
    for number, row in zip(numbers, cells, strict=True):
        lines.append([Span(f"{number:>{gutter}} ", "dim"), *(Span(*cell) for cell in row)])
    return lines, MapView(presenter.map, area, ground, presenter.legend({cell for row in cells for cell in row}))


def _tiles_in(presenter: MapPresenter, area: Area, campaign: Path) -> list[tuple[Square, str]]:
    """Return the tiles of the map's picture that lie in an area, cut down to the squares that the seat has seen."""
    name, bounds = presenter.map.picture, presenter.map.bounds
    if not (name and bounds and area.zoom <= _FARTHEST_PICTURED and (path := find_picture(campaign, name))):
        return []
    from sw_console.store.picture_cutting import Tile, cut_tile  # Pillow is slow to import

    tiles = []
    for north in range(area.north // TILE * TILE, area.north + area.rows * area.zoom, TILE):
        for west in range(area.west // TILE * TILE, area.west + area.columns * area.zoom, TILE):
            corner = Square(west, north)
            seen = bytes(255 if presenter.has_seen(corner.moved(x, y)) else 0 for y in range(TILE) for x in range(TILE))
            if any(seen) and (address := cut_tile(path, Tile(name, bounds, corner, seen), _PIXELS_A_SQUARE)):
                tiles.append((corner, address))
    return tiles


def text_of(line: Line) -> str:
    return clean("".join(span.text for span in line)).rstrip()


def _trimmed(lines: Sequence[Line]) -> Sequence[Line]:
    used = [y for y, line in enumerate(lines) if text_of(line)]
    return lines[used[0] : used[-1] + 1] if used else ()


def _page_lines(page: Page, width: int) -> Sequence[Line]:
    return _trimmed([page.top_line(width), *page.lines])


def _tracker_page(presenter: MapPresenter) -> Page:
    tracker = presenter.tracker
    room = _SIDE_HEIGHT - len(tracker.pinned)

    def lines_of(id: str) -> Sequence[Line]:
        return presenter.tracker_lines(id, _SIDE_WIDTH)

    lines, _end = entry_lines(tracker.entries, lines_of, first_entry_shown(tracker, lines_of, room), room)
    return Page((), [*tracker.pinned, *lines[:room]])


def _side_lines(presenter: Presenter) -> Sequence[Line]:
    """Return the tracker, or else the first page of the first side pane."""
    if isinstance(presenter, MapPresenter):
        page = _tracker_page(presenter)
    elif presenter.panes and (pages := presenter.panes[0].describe(_SIDE_WIDTH, _SIDE_HEIGHT)):
        page = pages[0]
    else:
        return ()
    lines = _page_lines(page, _SIDE_WIDTH)
    return [line if len(text_of(line)) <= _SIDE_WIDTH else fitted(line, _SIDE_WIDTH) for line in lines]


def _without_cursor(line: Line) -> Line:
    """Return a line of a tracker without the mark that leads it when it is the chosen one."""
    return [Span(" " * len(line[0].text)), *line[1:]] if line and line[0].text.strip() == ">" else line


class Still(NamedTuple):
    """A picture of one position: its map or main pane, and its first side pane."""

    map: Sequence[Line]
    """Empty in a scene that has none."""
    side: Sequence[Line]
    """The first side pane: who is there, and how they fare."""
    model: MapView | Board | None = None
    """What `map` is drawn from, for a recap that draws shapes."""

    def legend_lines(self, *, with_figures: bool = True) -> Sequence[Line]:
        """Return the legend, wrapped to the map's width between entries, each of which is a sign and its name."""
        if not isinstance(self.model, MapView):
            return ()
        lines: list[list[Span]] = []
        left_out = set() if with_figures else {each.label for each in self.model.map.figures}
        kept = (LegendEntry(cell, name) for cell, name in self.model.legend if cell.text not in left_out)
        for entry in (legend_line([each]) for each in kept):
            if not lines or width_of([*lines[-1], *entry]) > max(map(width_of, self.map)):
                lines.append([])
            lines[-1] += entry
        return lines

    @property
    def trail_lines(self) -> Sequence[Line]:
        """Return a line that explains the strokes behind figures that have moved, if the map has any."""
        view = self.model
        if isinstance(view, MapView) and any(
            view.area.place(at) for each in view.map.figures for at in each.trail[1:-1]
        ):
            return [[Span("-- | / \\ " + _("the path of a last move"))]]
        return ()

    @property
    def key_lines(self) -> Sequence[Line]:
        """Return who is who on a map that has few enough figures to list. Any other picture has its side pane."""
        if not isinstance(self.model, MapView):
            return self.side if self.map else ()
        shown = [each for each in self.model.map.figures if self.model.area.place(each.at)]
        shown = shown if len(shown) <= _MOST_IN_KEY else [each for each in shown if not each.out]
        entries = [f"{each.label} {each.name}".replace(" ", _NO_BREAK) for each in shown]
        lines = textwrap.wrap(", ".join(entries), max(_SIDE_WIDTH, *map(width_of, self.map)), break_on_hyphens=False)
        return [[Span(line.replace(_NO_BREAK, " "))] for line in lines] if len(shown) <= _MOST_IN_KEY else ()


def _context_of(step: TimelineStep) -> Context:
    return Context(step.game, step.view, step.seat, FileReader)


class StillRenderer:
    """Draws the steps of one story in order. It keeps a presenter for as long as the scene lasts."""

    def __init__(
        self, adapter: WidgetAdapter | None = None, *, is_story: bool = False, campaign: Path | None = None
    ) -> None:
        """With `is_story`, pictures have no cursor. With a `campaign`'s folder, a map has its own picture under it."""
        self._campaign = campaign
        self._adapter, self._is_story = adapter, is_story
        self._scene: object = None
        self._area: Area | None = None
        self._board = BoardDrawing()

    def _presenter_for(self, context: Context) -> Presenter | None:
        """Return the scene's presenter. A game that has none gets words in its recap, and no pictures."""
        if self._scene != (scene := (context.campaign.current, context.game.name)):
            self._frontend = PassiveFrontend(context)
            make = context.game.presenter() or self._adapter
            self._presenter: Presenter | None = make(self._frontend) if make else None
            self._scene, self._area = scene, None
        return self._presenter

    def tone(self, step: TimelineStep, event: Event) -> str:
        """Return the style that the game gives an event."""
        if event.game != step.game.name:
            return ""
        is_known = self._scene == (step.stamp.scene, step.game.name)  # if so, the step's view need not be made
        presenter = self._presenter if is_known else self._presenter_for(_context_of(step))
        return presenter.tone(event) if presenter else ""

    def render(self, step: TimelineStep, *, steady: bool = False) -> Still:
        """Draw the position after a step. With `steady`, the map keeps its area for as long as that serves."""
        return self.render_view(_context_of(step), steady=steady)

    def render_view(self, context: Context, *, steady: bool = False) -> Still:
        """Draw a seat's view."""
        presenter = self._presenter_for(context)
        if presenter is None:
            return Still((), [[Span(line)] for line in context.game.overview(context.view)])
        self._frontend.context = context
        presenter.update(context.view)
        side = _side_lines(presenter)
        side = list(map(_without_cursor, side)) if self._is_story else side
        if isinstance(presenter, BoardPresenter):
            lines = self._board.lines(
                presenter.board, Choosing(NO_CURSOR, "", ()) if self._is_story else presenter.choosing(), *_BOARD
            )
            return Still(_trimmed(lines), side, presenter.board)
        if not isinstance(presenter, MapPresenter):
            return Still(_page_lines(presenter.main_page(*_BOARD), _BOARD[0]), side)
        if presenter.map.is_absent:
            return Still((), side)
        lines, model = _map_in(presenter, self._choose_area(presenter, steady=steady))
        if self._campaign:
            model = model._replace(tiles=_tiles_in(presenter, model.area, self._campaign))
        return Still(lines, side, model)

    def _choose_area(self, presenter: MapPresenter, *, steady: bool) -> Area:
        area, old = _area_for(presenter), self._area if steady else None
        snug = old and old.zoom == area.zoom and old.columns <= area.columns + 2 * _MARGIN
        self._area = old if old and snug and all(old.place(at) for at, _cell in presenter.pieces.landmarks) else area
        return self._area
