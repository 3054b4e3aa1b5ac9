"""Where the panes go. On a small screen the side panes become tabs, which on a phone go under the main pane."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from sw_console.i18n.translate import _
from sw_console.present.text import Line, Span, wrapped
from sw_console.tui.console.screen_protocol import ConsoleScreen
from sw_console.tui.widgets.menu import Menu

WIDE, TALL = 100, 32
_STACKED_BELOW, _STACKED_FROM = 70, 26
"""On a screen of fewer columns, and at least so many rows, the main pane has the whole width."""
_SIDE_UNDER_MAP, _SIDE_UNDER_PAGE, _STACKED_LOG = 9, 13, 6
_LEAST_MAP, _LOG_UNDER_QUESTION = 8, 4
_MOST_STATUS = 3
_LEAST_SHARED, _LEAST_LOG = 9, 6
"""Rows, beside side panes of a fixed height: for each pane that shares the rest, and for the log."""
CSS = """
Screen { layers: base top; overflow: hidden hidden; }
#header, #tabs, #bottom { height: 1; }
#status { display: none; }
#panes { height: 1fr; }
#panes > Canvas, #side > Canvas, #footer { width: 1fr; }
#panes > Canvas, #side > Canvas { height: 1fr; }
#side > #tabs { height: 1; }
#box { layer: top; position: absolute; display: none; }
#line, #line:focus { width: 1fr; height: 1; border: none; padding: 0; }
#line, #line:focus { background: #121212; color: #ffffff; background-tint: transparent; }
#line > .input--cursor { background: transparent; color: #ffffff; text-style: reverse; }
"""


def _height_of(menu: Menu, width: int) -> int:
    return max(3, len(menu.body(width - 4)[0]) + 2, len(menu.picture) + 2)


class Layout:
    def __init__(self, console: ConsoleScreen) -> None:
        self._console = console
        self.tab: int | None = None
        """None gives the whole width to the main pane."""
        self.big_log = False
        self._status_rows = 0
        self.arranged: tuple[object, ...] = ()
        """What the widgets were last placed by. They take their new sizes a moment after it changes."""

    def reset(self) -> None:
        """Forget the arrangement and show the first tab, as a new desk needs."""
        self.tab, self.arranged = len(self._console.desk.side) - 1, ()

    @property
    def _spare(self) -> int:
        """Return the rows that are left for the log when the side panes are stacked."""
        stacked = sum(pane.rows or _LEAST_SHARED for _title, pane in self._console.desk.side)
        return self._console.size.height - 2 - stacked

    @property
    def narrow(self) -> bool:
        """Return whether the screen is too small to stack the side panes, which are then tabs."""
        width, height = self._console.size
        return width < WIDE or height < TALL or self._spare < _LEAST_LOG

    @property
    def _stacked(self) -> bool:
        width, height = self._console.size
        return width < _STACKED_BELOW and height >= _STACKED_FROM

    def status_lines(self) -> Sequence[Line]:
        """Return the desk's line about the player's own figure, wrapped."""
        line = self._console.desk.status_line()
        return wrapped([Span(" "), *line], self._console.size.width, 1)[:_MOST_STATUS] if line else ()

    @property
    def _room(self) -> int:
        """Return the rows between the bars at the top and the footer."""
        return self._console.size.height - 2 - self._status_rows

    def next_tab(self) -> None:
        """Go through the side panes from the last to the first, and then to the main pane alone."""
        if self.tab is None:
            self.tab = len(self._console.desk.side) - 1
        else:
            self.tab = self.tab - 1 if self.tab else None

    def _show_tab(self, tab: int | None) -> None:
        self.tab = tab

    def toggle_log(self) -> None:
        self.big_log = not self.big_log
        self._console.log_pane.changed()

    def shrink_log(self) -> None:
        self.big_log = False
        self._console.log_pane.follow()

    def tabs(self, width: int) -> Line:
        titles = [
            *reversed(list(enumerate(title for title, _pane in self._console.desk.side))),
            (None, _(self._console.desk.main_title)),
        ]
        spans = [
            Span(f" {title} ", "chosen" if tab == self.tab else "dim", partial(self._show_tab, tab))
            for tab, title in titles
        ]
        return [Span("t ", "key", self.next_tab), *spans]

    def _side_width(self) -> int:
        if not self._console.desk.side or (self.narrow and self.tab is None):
            return 0
        if self._stacked:
            return self._console.size.width
        return min(52, max(34, self._console.size.width * 2 // 5))

    def _stacked_side_height(self) -> int:
        return _SIDE_UNDER_MAP if self._console.desk.has_map else _SIDE_UNDER_PAGE

    def _log_height(self, *, asking: bool) -> int:
        height = self._console.size.height
        if self.big_log:
            return max(2, self._room)
        if asking and self.narrow and self._console.desk.has_map:
            return _LOG_UNDER_QUESTION
        usual = _STACKED_LOG if self._stacked else max(3, min(14, height // 4))
        return usual if self.narrow else min(usual, self._spare - self._status_rows)

    def _question_region(self, menu: Menu) -> Region:
        """Return a place that keeps clear of the log: over the side panes if it fits there, or else under the map."""
        width, side = self._console.size.width, self._side_width()
        room = self._room - (0 if self.big_log else self._log_height(asking=True))
        if self._stacked:
            across, least = width, self._stacked_side_height() if side else 0
        elif not self.narrow:
            across, least = side, (room + 1) // 2
        elif side and self._console.desk.has_map and _height_of(menu, side) <= room:
            across, least = side, room
        else:
            across, least = width, 0
        down = min(room, max(least, _height_of(menu, across)))
        return Region(width - across, 1 + self._status_rows + room - down, across, down)

    def _menu_region(self, menu: Menu, *, typing: bool) -> Region:
        """Return a place near the middle. A menu keeps its height while a search narrows it."""
        width = self._console.size.width
        room = self._room - (3 if typing else 0)
        across = min(width, 100 if len(menu.all) > 60 else 84)
        wanted = (self._console.box.size.height or room) if menu.filter else _height_of(menu, across)
        down = min(room, wanted)
        return Region((width - across) // 2, 1 + self._status_rows + (room - down) // 3, across, down)

    def arrange(self, *, asking: bool, typing: bool) -> None:
        """Size and place the widgets. The box holds a question if `asking`, and the prompt is open if `typing`."""
        console, self._status_rows = self._console, len(self.status_lines())
        side, log, box = self._side_width(), self._log_height(asking=asking and bool(console.box.menu)), None
        if menu := console.box.menu:
            box = self._question_region(menu) if asking else self._menu_region(menu, typing=typing)
        room = self._room - log
        heights = [None] * len(console.desk.side) if self.narrow else console.desk.side_heights(side, room)
        under_main = self._stacked_side_height() if self._stacked and side else 0
        if box and asking and box.x == 0 and console.desk.has_map:
            under_main = max(under_main, min(box.height, room - _LEAST_MAP))
        wanted = (side, log, box, self.narrow, self.tab, typing, console.size, room, under_main, *heights)
        if wanted == self.arranged:
            return
        self.arranged = wanted
        status, panes, beside = map(console.screen.query_one, ("#status", "#panes", "#side"))
        status.display, status.styles.height = self._status_rows > 0, self._status_rows
        panes.display, beside.display = not self.big_log, side > 0
        panes.styles.layout = "vertical" if self._stacked else "horizontal"
        beside.styles.width, beside.styles.height = side, under_main if self._stacked else "1fr"
        console.desk.main.styles.height = max(1, room - under_main) if under_main else "1fr"
        console.screen.query_one("#tabs").display = self.narrow
        for index, ((_title, pane), rows) in enumerate(zip(console.desk.side, heights, strict=True)):
            pane.display = index == self.tab if self.narrow else rows != 0
            pane.styles.height = rows or "1fr"
        console.screen.query_one("#footer").styles.width = 2 if typing else "1fr"
        console.log_pane.styles.height = log
        console.box.display = box is not None
        if box is not None:
            console.box.styles.offset = box[:2]
            console.box.styles.width, console.box.styles.height = box[2:]
