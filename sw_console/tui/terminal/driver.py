"""The link to a real terminal: reading it, and ending when it is closed or the program is told to stop."""

import codecs
import contextlib
import os
import select
import signal
import time
from typing import IO, Any, Protocol, cast

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from sw_console.tui.terminal.keyboard import Keyboard

_POLL_SECONDS = 0.1
_SECONDS_TO_STOP = 10
"""After this long a program that was told to stop is killed, since a terminal that reads nothing would block it."""
_KITTY_ALL_KEYS, _KITTY_AMBIGUOUS_KEYS = "\x1b[>25u", "\x1b[>1u"


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


codecs.register_error("latin-1-instead", _as_latin_1)


class _Output:
    """Drops what a closed terminal cannot take. Textual's writer would die, and the app would block on its queue."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream

    def write(self, text: str) -> None:
        with contextlib.suppress(OSError):
            self._stream.write(text)

    def flush(self) -> None:
        with contextlib.suppress(OSError):
            self._stream.flush()


class _Owner(Protocol):
    """What the driver needs of `TerminalApp`, besides what every app has."""

    suspension_notice: str
    stopped_by: signal.Signals | None


class TerminalDriver(LinuxDriver):
    def __init__(self, app: App[Any], **settings: Any) -> None:
        super().__init__(app, **settings)
        assert self._file
        self._owner, self._output = cast(_Owner, app), _Output(self._file)
        self._file = cast(Any, self._output)
        # Python runs a handler only when the main thread wakes, and another thread may get the signal, so the screen
        # could stay blank after "fg". Once the loop has had a handler of its own, every signal wakes it.
        resume = signal.getsignal(signal.SIGCONT)
        self._loop.add_signal_handler(signal.SIGCONT, lambda: None)
        signal.signal(signal.SIGCONT, resume)

    def start_application_mode(self) -> None:
        signal.signal(signal.SIGTERM, self._terminated)
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def stop_application_mode(self) -> None:
        super().stop_application_mode()
        signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def suspend_application_mode(self) -> None:
        super().suspend_application_mode()
        if notice := self._owner.suspension_notice:
            self._output.write(f"{notice}\n")
            self._output.flush()

    def write(self, data: str) -> None:
        """Send text, asking kitty's protocol only to tell Escape from Alt: all else then comes as plain text."""
        super().write(_KITTY_AMBIGUOUS_KEYS if data == _KITTY_ALL_KEYS else data)

    def _query_in_band_window_resize(self) -> None:
        """Ask nothing: SIGWINCH tells of a new size, and Textual would go on to count the mouse in pixels."""

    def _terminated(self, number: int, frame: object) -> None:
        self._stop(signal.SIGTERM)

    def _stop(self, cause: signal.Signals) -> None:
        signal.alarm(_SECONDS_TO_STOP)
        self._owner.stopped_by = cause
        self._loop.call_soon_threadsafe(self._app.exit)

    def _run_input_thread(self) -> None:
        """Read input, and hand any fault to the app's crash guard. Textual would print it and exit with 0."""
        try:
            self.run_input_thread()
        except Exception as error:
            self._app.call_later(self._app._handle_exception, error)

    def _read(self) -> bytes:
        """Return the bytes that are waiting, or none if the terminal has been closed."""
        try:
            return os.read(self.fileno, 1 << 16)
        except OSError:
            return b""

    def run_input_thread(self) -> None:
        """Pass the terminal's input to the app until one of them ends."""
        keyboard, decoder = Keyboard(), codecs.getincrementaldecoder("utf-8")("latin-1-instead")
        while not self.exit_event.is_set():
            deadline = keyboard.deadline
            wait = _POLL_SECONDS if deadline is None else min(_POLL_SECONDS, max(0, deadline - time.monotonic()))
            if select.select([self.fileno], [], [], wait)[0]:
                if not (data := self._read()):
                    self._stop(signal.SIGHUP)
                    return
                messages = keyboard.feed(text, time.monotonic()) if (text := decoder.decode(data)) else []
            else:
                now = time.monotonic()
                messages = keyboard.flush(now) if deadline is not None and now >= deadline else []
            for message in messages:
                self.process_message(message)
