"""Where the panes go. On a small screen the side panes become tabs."""

from functools import partial
from typing import TYPE_CHECKING

from sw_console.i18n.translate import _
from sw_console.present.text import Line, Span

if TYPE_CHECKING:
    from sw_console.tui.console.console import Console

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


class Layout:
    def __init__(self, console: "Console") -> None:
        self._console = console
        self.tab: int | None = None
        """None gives the whole width to the main pane."""
        self.big_log = False
        self._arranged: tuple[object, ...] = ()

    def reset(self) -> None:
        """For another desk."""
        self.tab, self._arranged = len(self._console.desk.side) - 1, ()

    @property
    def _spare(self) -> int:
        """The rows that are left for the log when the side panes are stacked."""
        stacked = sum(pane.rows or _LEAST_SHARED for _title, pane in self._console.desk.side)
        return self._console.size.height - _BARS - stacked

    @property
    def narrow(self) -> bool:
        width, height = self._console.size
        return width < WIDE or height < TALL or self._spare < _LEAST_LOG

    def next_tab(self) -> None:
        self.tab = len(self._console.desk.side) - 1 if self.tab is None else self.tab - 1 if self.tab else None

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

    def _box(self, width: int, height: int, side: int, log: int, asking: bool) -> tuple[int, int, int, int] | None:
        """A question keeps clear of the log, and on a wide screen of the map too."""
        menu = self._console.box.menu
        if menu is None:
            return None
        room = height - _BARS - (log if not self.big_log else 0)
        across = (width if self.narrow else side) if asking else min(width, 100 if len(menu.all) > 60 else 84)
        if not asking:
            room = height - _BARS - (3 if self._console.prompt.kind else 0)
        down = (
            max(3, min(room, len(menu.body(across - 4)[0]) + 2))
            if asking or not menu.filter
            else self._console.box.size.height or room
        )
        down = min(max(down, (room + 1) // 2 if asking and not self.narrow else 0), room)
        return (
            (width - across, 1 + room - down, across, down)
            if asking
            else ((width - across) // 2, 1 + (room - down) // 3, across, down)
        )

    def arrange(self, asking: bool) -> None:
        console = self._console
        width, height = console.size
        side = (
            min(52, max(34, width * 2 // 5)) if console.desk.side and (self.tab is not None or not self.narrow) else 0
        )
        usual = max(3, min(14, height // 4))
        log = max(2, height - _BARS) if self.big_log else usual if self.narrow else min(usual, self._spare)
        box = self._box(width, height, side, log, asking)
        wanted = (side, log, box, self.narrow, self.tab, bool(console.prompt.kind), height)
        if wanted == self._arranged:
            return
        self._arranged = wanted
        console.query_one("#panes").display = not self.big_log
        console.query_one("#side").styles.width = side
        console.query_one("#side").display = side > 0
        console.query_one("#tabs").display = self.narrow
        for index, (_title, pane) in enumerate(console.desk.side):
            pane.display = not self.narrow or index == self.tab
            pane.styles.height = pane.rows if pane.rows and not self.narrow else "1fr"
        console.query_one("#footer").styles.width = 2 if console.prompt.kind else "1fr"
        console.log_pane.styles.height = log
        console.box.display = box is not None
        if box:
            console.box.styles.offset = box[:2]
            console.box.styles.width, console.box.styles.height = box[2:]
