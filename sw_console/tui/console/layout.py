"""Where the panes go. On a small screen the side panes become tabs."""

from functools import partial

from textual.geometry import Region

from sw_console.i18n.translate import _
from sw_console.present.text import Line, Span
from sw_console.tui.console.screen_protocol import ConsoleScreen
from sw_console.tui.widgets.menu import Menu

WIDE, TALL = 100, 32
_BARS = 2
_LEAST_SHARED, _LEAST_LOG = 9, 6
"""Rows, beside side panes of a fixed height: for each pane that shares the rest, and for the log."""
CSS = """
Screen { layers: base top; overflow: hidden hidden; }
#header, #tabs, #bottom { height: 1; }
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
    return max(3, len(menu.body(width - 4)[0]) + 2)


class Layout:
    def __init__(self, console: ConsoleScreen) -> None:
        self._console = console
        self.tab: int | None = None
        """None gives the whole width to the main pane."""
        self.big_log = False
        self._arranged: tuple[object, ...] = ()

    def reset(self) -> None:
        """Forget the arrangement and show the first tab, as a new desk needs."""
        self.tab, self._arranged = len(self._console.desk.side) - 1, ()

    @property
    def _spare(self) -> int:
        """Return the rows that are left for the log when the side panes are stacked."""
        stacked = sum(pane.rows or _LEAST_SHARED for _title, pane in self._console.desk.side)
        return self._console.size.height - _BARS - stacked

    @property
    def narrow(self) -> bool:
        """Return whether the screen is too small to stack the side panes, which are then tabs."""
        width, height = self._console.size
        return width < WIDE or height < TALL or self._spare < _LEAST_LOG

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
        return min(52, max(34, self._console.size.width * 2 // 5))

    def _log_height(self) -> int:
        height = self._console.size.height
        if self.big_log:
            return max(2, height - _BARS)
        usual = max(3, min(14, height // 4))
        return usual if self.narrow else min(usual, self._spare)

    def _question_region(self, menu: Menu) -> Region:
        """Return a place that keeps clear of the log, and on a wide screen of the map too."""
        width, height = self._console.size
        room = height - _BARS - (0 if self.big_log else self._log_height())
        across = width if self.narrow else self._side_width()
        least = 0 if self.narrow else (room + 1) // 2
        down = min(room, max(least, _height_of(menu, across)))
        return Region(width - across, 1 + room - down, across, down)

    def _menu_region(self, menu: Menu, *, typing: bool) -> Region:
        """Return a place near the middle. A menu keeps its height while a search narrows it."""
        width, height = self._console.size
        room = height - _BARS - (3 if typing else 0)
        across = min(width, 100 if len(menu.all) > 60 else 84)
        wanted = (self._console.box.size.height or room) if menu.filter else _height_of(menu, across)
        down = min(room, wanted)
        return Region((width - across) // 2, 1 + (room - down) // 3, across, down)

    def arrange(self, *, asking: bool, typing: bool) -> None:
        """Size and place the widgets. The box holds a question if `asking`, and the prompt is open if `typing`."""
        console, side, log = self._console, self._side_width(), self._log_height()
        box = None
        if menu := console.box.menu:
            box = self._question_region(menu) if asking else self._menu_region(menu, typing=typing)
        wanted = (side, log, box, self.narrow, self.tab, typing, console.size.height)
        if wanted == self._arranged:
            return
        self._arranged = wanted
        console.screen.query_one("#panes").display = not self.big_log
        console.screen.query_one("#side").styles.width = side
        console.screen.query_one("#side").display = side > 0
        console.screen.query_one("#tabs").display = self.narrow
        for index, (_title, pane) in enumerate(console.desk.side):
            pane.display = not self.narrow or index == self.tab
            pane.styles.height = pane.rows if pane.rows and not self.narrow else "1fr"
        console.screen.query_one("#footer").styles.width = 2 if typing else "1fr"
        console.log_pane.styles.height = log
        console.box.display = box is not None
        if box is not None:
            console.box.styles.offset = box[:2]
            console.box.styles.width, console.box.styles.height = box[2:]
