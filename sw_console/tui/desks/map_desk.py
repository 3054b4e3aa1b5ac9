"""The desk of a game that is played on a map: the map and the tracker, with the keys that move about them."""

from collections.abc import Sequence
from functools import partial

from sw_console.engine.grid import Square
from sw_console.i18n.translate import _
from sw_console.present.intents import NOTHING, Action, do
from sw_console.present.keys import ARROWS, Key
from sw_console.present.map_presenter import MapPresenter
from sw_console.tui.desks.grid_map import GridMap
from sw_console.tui.desks.presenter_desk import PresenterDesk, PresenterShell
from sw_console.tui.desks.tracker import TrackerPane
from sw_console.tui.widgets.canvas import Canvas

_LEAP = 5


class MapDesk(PresenterDesk):
    presenter: MapPresenter

    def __init__(self, console: PresenterShell, presenter: type[MapPresenter]) -> None:
        super().__init__(console, presenter)
        self.tracker = TrackerPane(self.presenter)
        self.side = [(_(self.presenter.tracker_title), self.tracker), *self.side]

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
