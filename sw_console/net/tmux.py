"""A campaign's host and screens in tmux. Each has a server of its own, so no viewer can switch to another."""

import contextlib
import os
import re
import shlex
import shutil
import subprocess
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from sw_console.engine.errors import LoadError
from sw_console.engine.event import GM
from sw_console.i18n.language import current_language
from sw_console.i18n.translate import _
from sw_console.net.programs import own_command, ssh_command
from sw_console.net.socket_address import is_hosted, prepare_socket_path, require_private, socket_path
from sw_console.store.files.disk import lock

HOST, CONSOLE, SCREEN = "server", "gm", "table"
"""The tmux servers: the host's, the GM's console's, and the shared screen's."""
TIMEOUT_SECONDS = 60.0
OLDEST_VERSION = (3, 2)
_OPTIONS = {
    "prefix": "None",
    "prefix2": "None",
    "status": "off",
    "escape-time": "10",
    "default-terminal": "tmux-256color",  # under a name that starts with "screen", tmux draws italics in reverse video
    "window-size": "smallest",  # otherwise a viewer with a smaller terminal gets a cropped window
    "set-clipboard": "off",
}
_KEY_TABLES = ("prefix", "root", "copy-mode", "copy-mode-vi")


def _wait(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return met


@cache
def _version(program: str) -> str:
    """Return the version that a tmux reports, such as "3.3a", "next-3.6" or "openbsd-7.4"."""
    done = subprocess.run(
        [program, "-V"], stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", check=False
    )
    return done.stdout.strip().removeprefix("tmux ")


def require_tmux() -> str:
    """Return tmux's absolute path, which a command over SSH needs. Raises LoadError if it is missing or too old."""
    needed = ".".join(map(str, OLDEST_VERSION))
    if (found := shutil.which("tmux")) is None:
        message = _('tmux is not installed. Install {needed} or later, or use "sw-console join" in another terminal.')
        raise LoadError("", message.format(needed=needed))
    program = str(Path(found).absolute())
    numbers = re.match(r"(?:next-)?(\d+)\.(\d+)", _version(program))
    if numbers and (int(numbers[1]), int(numbers[2])) < OLDEST_VERSION:
        message = _('This tmux is {version}. Install {needed} or later, or use "sw-console join" in another terminal.')
        raise LoadError(program, message.format(version=_version(program), needed=needed))
    return program


class Tmux:
    """One server, with one pane."""

    def __init__(self, campaign: Path, kind: str) -> None:
        self._campaign, self._kind = campaign, kind
        self.socket = socket_path(campaign, kind)

    def _command(self, *arguments: str) -> list[str]:
        """Return a command for this server. -u and -2 give UTF-8 and 256 colours, whatever SSH has passed on."""
        return [require_tmux(), "-u", "-2", "-f", os.devnull, "-S", str(self.socket), *arguments]

    def _run(self, *arguments: str) -> "subprocess.CompletedProcess[str]":
        outside = {key: value for key, value in os.environ.items() if key not in ("TMUX", "TMUX_PANE")}
        words = self._command(*arguments)
        return subprocess.run(
            words, env=outside, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", check=False
        )

    @property
    def seat(self) -> str | None:
        """Return the seat that it shows, or None if it is not running."""
        if not os.path.lexists(self.socket):
            return None
        require_private(self.socket)
        found = self._run("show-options", "-gqv", "@seat")
        return found.stdout.strip() if found.returncode == 0 else None

    def start(self, seat: str, command: Sequence[str]) -> None:
        """Start the server on a command. tmux runs several words with no shell, so there is none to fall back into."""
        prepare_socket_path(self._campaign, self._kind)
        steps = [
            *(["set-option", "-g", *pair] for pair in (_OPTIONS | {"@seat": seat}).items()),
            *(["unbind-key", "-a", "-q", "-T", table] for table in _KEY_TABLES),
            ["new-session", "-d", "-s", self._kind, "-x", "120", "-y", "40", *command],
        ]
        done = self._run("start-server", *(word for step in steps for word in (";", *step)))
        if done.returncode or done.stderr:
            raise LoadError("tmux", done.stderr.strip())

    def stop(self) -> bool:
        """Stop the server, and return whether it was running."""
        running = self.seat is not None
        if running:
            self._run("kill-server")
            _wait(lambda: self.seat is None)
        self.socket.unlink(missing_ok=True)
        return running

    def ways_in(self) -> list[str]:
        """Return the commands that attach, here and over SSH. `exec` leaves no shell behind the shared screen."""
        attach, shared = shlex.join(self._command("attach")), self._kind == SCREEN
        ssh = ssh_command("-t", *(("-e", "none") if shared else ()))
        return [f"exec {attach}" if shared else attach, f"{ssh} {shlex.quote(attach)}"]


def start_host(campaign: Path, *flags: str) -> None:
    """Start the campaign's host in tmux, unless one is running already. Raises LoadError."""
    if is_hosted(campaign):
        return
    server = Tmux(campaign, HOST)
    server.stop()
    server.start(HOST, own_command("host", campaign, "--lang", current_language(), *flags))
    _wait(lambda: is_hosted(campaign) or server.seat is None)
    if not is_hosted(campaign):
        raise LoadError(campaign, _('The host did not start. "sw-console host" shows why.'))


def open_screen(campaign: Path, seat: str) -> Tmux:
    """Open the GM's console, or the shared screen. One that shows this seat already is left as it is."""
    server = Tmux(campaign, CONSOLE if seat == GM else SCREEN)
    if server.seat != seat:
        server.stop()
        flags = ["--seat", seat, "--lang", current_language(), "--in-tmux", *([] if seat == GM else ["--guest"])]
        server.start(seat, own_command("join", campaign, *flags))
    return server


def _is_free(campaign: Path) -> bool:
    with contextlib.suppress(LoadError):
        os.close(lock(campaign))
        return True
    return False


def stop_all(campaign: Path) -> bool:
    """Stop the campaign's tmux servers, and return whether any ran. A host started elsewhere is left alone."""
    stopped = [Tmux(campaign, kind).stop() for kind in (SCREEN, CONSOLE, HOST)]
    if stopped[-1]:
        _wait(lambda: _is_free(campaign))
    return any(stopped)


def detach() -> None:
    """Detach the client that was last used, from inside a pane, and leave the screen running."""
    with contextlib.suppress(OSError, LoadError):
        subprocess.run([require_tmux(), "detach-client"], stdin=subprocess.DEVNULL, capture_output=True, check=False)
