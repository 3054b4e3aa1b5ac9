"""What the layout and the prompt need of the console, which imports them and so cannot be imported by them."""

from collections.abc import Callable
from typing import Any, Protocol

from textual.geometry import Size
from textual.screen import Screen

from sw_console.tui.console.log import LogPane
from sw_console.tui.desks.desk import Desk, Shell
from sw_console.tui.widgets.menu import MenuBox


class ConsoleScreen(Shell, Protocol):
    """The console's widgets, and the parts of Textual's `App` that reach them."""

    desk: Desk
    log_pane: LogPane
    box: MenuBox

    @property
    def size(self) -> Size: ...

    @property
    def screen(self) -> Screen[object]: ...

    def call_next(self, callback: Callable[..., Any], *args: Any) -> None: ...

    def repaint(self) -> None: ...
