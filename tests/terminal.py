"""A program in a real pty, read through a terminal emulator."""

import contextlib
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

PROGRAM = [sys.executable, "-m", "sw_console"]
KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "enter": "\r",
    "tab": "\t",
    "ctrl+q": "\x11",
}
KEYS["escape"] = "\x1b"
PATIENCE = 30
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[(?:[<=>][0-9;]*u|\?[0-9;]*\$p)")


class Terminal:
    def __init__(self, *command, size=(120, 40), **environment):
        self.master, slave = pty.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        inherited = {key: value for key, value in os.environ.items() if key not in ("COLORTERM", "COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [str(each) for each in command],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=inherited | {"TERM": "xterm-256color"} | environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self, timeout):
        data = b""
        if select.select([self.master], [], [], timeout)[0]:
            with contextlib.suppress(OSError):  # the program has ended
                data = os.read(self.master, 1 << 16)
        self.output += data
        self.show(data)
        return data

    def show(self, data):
        self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", data))

    def until(self, condition):
        """`condition` is a function, or text that must be on the screen."""
        deadline = time.monotonic() + PATIENCE
        while not (condition() if callable(condition) else condition in self.text):
            assert time.monotonic() < deadline, f"{condition!r} never came:\n{self.text}"
            self.read(0.05)

    def settle(self, quiet=0.3):
        while self.read(quiet):
            pass

    def press(self, *keys):
        """All at once, as a slow line delivers what was typed ahead."""
        os.write(self.master, b"".join(key if isinstance(key, bytes) else KEYS.get(key, key).encode() for key in keys))

    def click(self, x, y):
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))

    def finish(self):
        self.until(lambda: self.process.poll() is not None)
        self.settle(0.05)
        return self.process.returncode
