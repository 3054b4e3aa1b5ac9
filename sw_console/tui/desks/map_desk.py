"""The desk of a game that is played on a map: the map and the tracker, with the keys that move about them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from sw_console.engine.grid import Square
from sw_console.i18n.translate import _
from sw_console.present.intents import NOTHING, Action, do
from sw_console.present.keys import ARROWS, Key
from sw_console.present.map.map_presenter import MapPresenter
from sw_console.present.pages import Tracker, entry_lines
from sw_console.tui.desks.grid_map import GridMap
from sw_console.tui.desks.presenter_desk import PresenterDesk, PresenterShell
from sw_console.tui.desks.tracker import TrackerPane
from sw_console.tui.widgets.canvas import Canvas

_LEAP = 5
_FRAME = 2
_LEAST_PAGE = 6


class MapDesk(PresenterDesk):
    presenter: MapPresenter

    def __init__(self, console: PresenterShell, presenter: type[MapPresenter]) -> None:
        super().__init__(console, presenter)
        self.tracker = TrackerPane(self.presenter)
        self.side = [(_(self.presenter.tracker_title), self.tracker), *self.side]
        self._heights: tuple[Tracker, tuple[int, int], Sequence[int | None]] | None = None

    def update(self, view: Any) -> None:
        super().update(view)
        self.side = [
            (_(self.presenter.tracker_title) if pane is self.tracker else title, pane) for title, pane in self.side
        ]

    @property
    def has_map(self) -> bool:
        return not self.presenter.map.is_absent

    def side_heights(self, width: int, height: int) -> Sequence[int | None]:
        """Give the tracker the rows that the pages do not need. A cursor step changes neither."""
        tracker, heights = self.presenter.tracker, super().side_heights(width, height)
        if not self.side or self.side[0][1] is not self.tracker:  # the editor or the notebook has the side
            return heights
        if tracker.needless:
            return [0, *heights[1:]]
        if None not in heights[1:]:
            return heights
        if not self._heights or self._heights[0] is not tracker or self._heights[1] != (width, height):
            self._heights = tracker, (width, height), [self._tracker_height(width, height), *heights[1:]]
        return self._heights[2]

    def _tracker_height(self, width: int, height: int) -> int:
        tracker = self.presenter.tracker
        lines, _end = entry_lines(tracker.entries, partial(self.tracker.lines_of, width), 0, height)
        wanted = len(tracker.pinned) + len(lines) + _FRAME
        if wanted <= height // 2 or self.busy:
            return min(wanted, height // 2)
        needed = sum(
            pane.rows or sum(len(page.lines) + _FRAME for page in pane.describe(width - 4, height // 2 - _FRAME))
            for pane in self.presenter.panes
        )
        return min(wanted, max(height // 2, height - max(_LEAST_PAGE, needed)))

    def make_main_pane(self) -> Canvas:
        self.map = GridMap(self.presenter, self._clicked)
        return self.map

    @property
    def cursor(self) -> Square:
        return self.presenter.cursor

    def _clicked(self, at: Square) -> Action:
        return self.shell.claimed_click(at) or do("click_square", *at)

    def frame(self, squares: Sequence[Square], *, always: bool = False) -> None:
        self.map.frame(squares, always=always)

    def fit(self, squares: Sequence[Square]) -> None:
        self.map.fit(squares)

    def live_keys(self) -> list[Key]:
        return [*self.presenter.keys(), *self.looking_keys()]

    def looking_keys(self) -> list[Key]:
        keys = [Key("arrows", _("Move the cursor, which measures. With shift, by five."), NOTHING, False)]
        for name, (east, south) in ARROWS.items():
            for names, squares in ((name, self.map.zoom), (f"shift+{name} ctrl+{name}", self.map.zoom * _LEAP)):
                keys.append(Key(names, "", do("move_cursor", east * squares, south * squares), False))
        return [
            *keys,
            *self.presenter.looking_keys(),
            Key("z", _("Zoom out"), partial(self.map.zoom_by, 1), False),
            Key("Z", _("Zoom in"), partial(self.map.zoom_by, -1), self.map.zoom > 1),
            Key("[", _("Scroll the tracker up"), partial(self.tracker.scroll_by, -4), False),
            Key("]", _("Scroll the tracker down"), partial(self.tracker.scroll_by, 4), False),
        ]
