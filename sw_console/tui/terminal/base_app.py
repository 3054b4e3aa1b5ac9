"""The base of every app: input in the order that it was typed, and the ways in which an app ends."""

import inspect
import os
import signal
import sys
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from textual import constants, events
from textual.app import App
from textual.binding import BindingType
from textual.errors import NoWidget

from sw_console.engine.errors import LoadError
from sw_console.engine.user_settings import Active
from sw_console.i18n.language import current_language, use_language
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.present.intents import Action
from sw_console.tui.terminal.capabilities import has_256_colours
from sw_console.tui.terminal.driver import TerminalDriver
from sw_console.tui.terminal.keyboard import Burst, EscapeOrAlt, EscapeWithdrawn, keys_in, name_of
from sw_console.tui.terminal.unmarked_paste import Focus, is_pasted
from sw_console.tui.widgets.canvas import Canvas

R = TypeVar("R")
_WHEEL = 3
_WORD_KEYS = {
    **dict.fromkeys(("alt+b", "alt+left"), "ctrl+left"),
    **dict.fromkeys(("alt+f", "alt+right"), "ctrl+right"),
    **dict.fromkeys(("alt+backspace", "ctrl+backspace"), "ctrl+w"),
    "alt+d": "ctrl+delete",
}
"""What Alt does in text, as in a shell. It does nothing else anywhere."""
_SAFE_AFTER_ESCAPE = (":", "ctrl+q")
"""Keys that are kept when they come together with an Escape. Any other might act, though Alt was meant."""


def prepare_terminal() -> None:
    """Set the environment up for Textual. Raises LoadError if there is no terminal to draw on."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        raise LoadError(
            "", _('The console needs a terminal. Over SSH, connect with "ssh -t". For a script, use "run".')
        )
    Active.on_screen = True
    for name in ("COLUMNS", "LINES"):  # they would freeze the size
        os.environ.pop(name, None)
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)  # an empty one does not count
    if "TEXTUAL_COLOR_SYSTEM" not in os.environ and has_256_colours():
        vars(constants)["COLOR_SYSTEM"] = "256"


class TerminalApp(App[R], inherit_bindings=False):
    """An app that finishes each key or click before it reads the next, so typing ahead on a slow line is safe."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = []

    def __init__(self, on_crash: Callable[[BaseException], str]) -> None:
        super().__init__(driver_class=TerminalDriver, ansi_color=True)
        self._on_crash = on_crash
        self.crash_report = ""
        self.next_key: Callable[[str], None] | None = None
        """It is given the next key, in place of `pressed`."""
        self.instead_of_leaving: Callable[[], object] | None = None
        """For a screen in tmux, which outlasts those who look at it."""
        self.suspension_notice = ""
        """Printed on the restored terminal when the process is suspended."""
        self.stopped_by: signal.Signals | None = None
        """SIGTERM, or SIGHUP if the terminal was closed."""
        self.pressed_at: float | None = None
        """When the key or click that is being acted on arrived."""
        self.undo_escape: Action | None = None
        """Opens again what the last key closed, if that was an Escape."""
        self._pasted_a_whole_line = False
        use_language(current_language())  # its own, which its tasks share and the settings may change

    async def pressed(self, key: str) -> None:
        """Act on a key, which is its character if that is printable, and otherwise Textual's name for it."""
        raise NotImplementedError

    def pasted(self, text: str) -> None:
        """Take pasted text, which is never taken as keys."""

    @property
    def key_focus(self) -> Focus:
        """Return what a letter would do now."""
        return Focus.TEXT

    def is_command(self, word: str) -> bool:
        """Return whether a line that starts with this word is likely to be a pasted command."""
        return False

    async def catch_up(self) -> None:
        """Finish any change of the screen that must come before the next key."""

    def leave(self) -> None:
        """End this screen, as ctrl+q, Quit and `quit` do."""
        (self.instead_of_leaving or self.exit)()

    def run(self, **settings: Any) -> R | None:
        """Run the app. If it was stopped from outside, raise SystemExit, so that nothing is begun in its place."""
        result = super().run(**settings)
        if self.stopped_by == signal.SIGHUP:  # or Python would fail to flush them, and complain
            for stream in filter(None, (sys.stdout, sys.stderr)):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if self.stopped_by:
            raise SystemExit(128 + self.stopped_by)
        return result

    def accepts_click(self, canvas: Canvas) -> bool:
        return True

    def repaint(self) -> None:
        raise NotImplementedError

    def restyle(self) -> None:
        """Send every cell again, after a change of theme or borders."""
        for canvas in self.query(Canvas):
            canvas.refresh()

    async def perform(self, action: Action) -> None:
        assert callable(action), "only a game with a presenter may give an intent"
        if inspect.isawaitable(result := action()):
            await result

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
        elif not self._exit:  # what was typed after quitting is not for this app
            await self.catch_up()
            self.pressed_at = event.time
            if await self._handle_input(event):
                self.repaint()
            self.pressed_at = None

    async def _handle_input(self, event: events.Event) -> bool:
        """Act on one piece of input, and return whether the screen may have changed."""
        if isinstance(event, events.MouseEvent):
            return await self._handle_mouse(event)
        if isinstance(event, events.Key):
            await self._key(name_of(event))
        elif isinstance(event, events.Paste):
            self._paste(event.text)
        elif isinstance(event, Burst):
            await self._burst(event.text)
        elif isinstance(event, EscapeOrAlt):
            await self._escape_or_alt(event.key)
        elif isinstance(event, EscapeWithdrawn) and self.undo_escape:
            await self.perform(self.undo_escape)
        return True

    async def _key(self, key: str) -> None:
        if self.key_focus is Focus.TEXT:
            key = _WORD_KEYS.get(key, key)
        if not key or key.startswith("alt+") or self._exit:
            return
        self.undo_escape, self._pasted_a_whole_line = None, False
        if key == "ctrl+q":
            self.leave()
        elif taker := self.next_key:
            self.next_key = None
            taker(key)
        else:
            await self.pressed(key)

    async def _escape_or_alt(self, key: str) -> None:
        """Take it as Alt in the middle of text, where a mistaken Escape would turn the next letters into actions."""
        edits = len(key) == 1 or f"alt+{key}" in _WORD_KEYS
        if key == "tab" and os.environ.get("TERM") == "linux":
            await self._key("shift+tab")
        elif self.key_focus is Focus.TEXT and edits and key not in _SAFE_AFTER_ESCAPE:
            await self._key(f"alt+{key}")
        else:
            await self._key("escape")
            if key in _SAFE_AFTER_ESCAPE or key in ("/", "?", "left", "right"):
                await self._key(key)

    async def _burst(self, text: str) -> None:
        """Take it as keys, a line at a time, until what is left reads as pasted text."""
        while text:
            if is_pasted(text, self.key_focus, self.is_command):
                self._paste(text)
                return
            line, enter, text = text.partition("\r")
            for key in keys_in(line + enter):
                await self._key(key)
                self.repaint()
                await self.catch_up()

    def _paste(self, text: str) -> None:
        """Pass a paste on. It starts with a line break only if it comes straight after one that ended a line."""
        if lines := "\n".join(map(clean, text.splitlines())).strip():
            self.pasted(f"\n{lines}" if self._pasted_a_whole_line else lines)
            self._pasted_a_whole_line = text.endswith(("\r", "\n"))

    async def _handle_mouse(self, event: events.MouseEvent) -> bool:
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
        """File a crash report. Textual would print every local variable, and they hold the GM's secrets."""
        self.crash_report = self.crash_report or self._on_crash(error)
        super()._handle_exception(error)
        self._exit_renderables.clear()

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()
