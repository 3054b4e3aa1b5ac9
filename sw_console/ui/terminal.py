"""The base of both apps: input in the order that it was typed, and the traps of a real terminal."""

import codecs
import inspect
import os
import sys
from collections.abc import Callable
from functools import partial
from typing import ClassVar, TypeVar

from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.errors import NoWidget

from sw_console.core.errors import Unusable
from sw_console.core.settings import Active
from sw_console.core.words import _, clean, current_language, use_language
from sw_console.ui.canvas import Canvas
from sw_console.ui.text import Action

R = TypeVar("R")
_WHEEL = 3


def prepare_terminal() -> None:
    """Raises Unusable if there is no terminal to draw on."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        raise Unusable("", _('The console needs a terminal. Over SSH, connect with "ssh -t". For a script, use "run".'))
    Active.on_screen = True
    for name in ("COLUMNS", "LINES"):  # they would freeze the size
        os.environ.pop(name, None)
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)  # an empty one does not count
    from textual.drivers import linux_driver

    # Textual decodes its input strictly, so one byte from a Latin-1 terminal would end the app.
    codecs.register_error("sw-console", _as_latin_1)
    lenient = partial(codecs.getincrementaldecoder("utf-8"), "sw-console")
    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: lenient


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


class TerminalApp(App[R], inherit_bindings=False):
    """Each key or click is finished before the next is read, so typing ahead on a slow line is safe."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = []

    def __init__(self, on_crash: Callable[[BaseException], str]) -> None:
        super().__init__(ansi_color=True)
        self._on_crash = on_crash
        self.crash_report = ""
        self.next_key: Callable[[str], None] | None = None
        """It is given the next key, in place of `pressed`."""
        use_language(current_language())  # its own, which its tasks share and the settings may change

    async def pressed(self, key: str) -> None:
        """`key` is the character, if it is a printable one, and otherwise Textual's name for it."""
        raise NotImplementedError

    def pasted(self, text: str) -> None:
        """Pasted text is never taken as keys."""

    def accepts_click(self, canvas: Canvas) -> bool:
        return True

    def repaint(self) -> None:
        raise NotImplementedError

    def restyle(self) -> None:
        """The theme or the borders have changed, so every cell is sent again."""
        for canvas in self.query(Canvas):
            canvas.refresh()

    async def perform(self, action: Action) -> None:
        if inspect.isawaitable(result := action()):
            await result

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            if event.key == "ctrl+q":
                self.exit()
                return
            key = event.character if event.is_printable and event.character else event.key
            if taker := self.next_key:
                self.next_key = None
                taker(key)
            elif event.key.startswith("alt+") and len(event.key) == len("alt+x"):  # Escape and a letter, sent together
                await self.pressed("escape")
                await self.pressed(event.key[-1])
            else:
                await self.pressed(key)
        elif isinstance(event, events.Paste):
            self.pasted(clean(event.text.replace("\r\n", "\n").replace("\r", "\n"), lines=True).strip())
        elif isinstance(event, events.MouseEvent):
            if not await self._point(event):
                return
        else:
            await super().on_event(event)
            return
        self.repaint()

    async def _point(self, event: events.MouseEvent) -> bool:
        wheel = _WHEEL * (isinstance(event, events.MouseScrollDown) - isinstance(event, events.MouseScrollUp))
        if not (wheel or isinstance(event, events.MouseDown)):
            return False
        try:
            canvas, region = self.screen.get_widget_at(event.screen_x, event.screen_y)
        except NoWidget:
            return False
        if isinstance(canvas, Canvas) and wheel:
            canvas.scroll_by(wheel)
        elif isinstance(canvas, Canvas) and self.accepts_click(canvas):
            action = canvas.clicked(event.screen_x - region.x, event.screen_y - region.y)
            await self.perform(action or (lambda: None))
        return True

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print every local variable, and they hold the GM's secrets."""
        self.crash_report = self.crash_report or self._on_crash(error)
        super()._handle_exception(error)
        self._exit_renderables.clear()

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()
