"""Where a campaign's sockets are. `run` and the first screen import this, so it is kept light."""

import contextlib
import os
import stat
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING

from sw_console.engine.errors import LoadError
from sw_console.i18n.translate import _

if TYPE_CHECKING:
    import socket

VARIABLE = "SW_CONSOLE_SOCKETS"
LONGEST_PATH = 100
"""A Unix socket's path holds little more, so it cannot live in the campaign's folder."""
_BACKLOG = 128


def sockets_folder() -> Path:
    """Return the folder of this user's sockets.

    It depends on no variable that SSH drops or sets, such as TMPDIR, or a guest would look in another place.
    """
    return Path(os.environ.get(VARIABLE) or f"/tmp/sw-console-{os.getuid()}").absolute()


def _name_on_disk(path: Path) -> str:
    """Return the name under which its parent lists the path, or the name as it is if that cannot be told."""
    with contextlib.suppress(OSError):
        wanted, names = os.lstat(path), os.listdir(path.parent)  # noqa: PTH208
        if path.name not in names:
            return next((each for each in names if os.path.samestat(os.lstat(path.parent / each), wanted)), path.name)
    return path.name


def canonical(folder: Path) -> Path:
    """Return the one spelling of a folder: absolute, with no links, and with the disk's own case and accents."""
    root, *names = folder.resolve().parts
    path = Path(root)
    for name in names:
        path /= _name_on_disk(path / name)
    return path


def socket_path(campaign: Path, kind: str = "host") -> Path:
    digest = blake2b(os.fsencode(canonical(campaign)), digest_size=8).hexdigest()
    return sockets_folder() / f"{digest}.{kind}"


def require_private(path: Path) -> None:
    """Raise LoadError unless the socket's folder is this user's alone. Whoever reaches it can take any seat."""
    folder = path.parent
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        message = _(
            "The folder for sockets must be yours alone, with mode 700. Mend it, or name another in {variable}."
        )
        raise LoadError(folder, message.format(variable=VARIABLE))


def prepare_socket_path(campaign: Path, kind: str = "host") -> Path:
    """Make the folder for a new socket, and return the socket's path. Raises LoadError or OSError."""
    path = socket_path(campaign, kind)
    if len(os.fsencode(path)) > LONGEST_PATH:
        message = _("This path is too long for a socket. Name a shorter folder in {variable}.")
        raise LoadError(path.parent, message.format(variable=VARIABLE))
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    require_private(path)
    return path


class ListeningSocket:
    """A campaign's listening socket. Only the holder of its lock makes one, so any that it finds is stale."""

    def __init__(self, campaign: Path) -> None:
        """Bind and listen. Clients wait until a Server takes it over. Raises LoadError or OSError."""
        import socket

        self.path = prepare_socket_path(campaign)
        self.path.unlink(missing_ok=True)
        self.socket = socket.socket(socket.AF_UNIX)
        try:
            self.socket.bind(str(self.path))
            self.path.chmod(0o600)
            self.socket.listen(_BACKLOG)
        except OSError:
            self.socket.close()
            raise

    def close(self) -> None:
        self.path.unlink(missing_ok=True)
        self.socket.close()


def connect_to_host(campaign: Path) -> "socket.socket | None":
    """Return a connection to the campaign's host, if one is running. Raises LoadError."""
    path = socket_path(campaign)
    if not os.path.lexists(path):
        return None
    import socket

    require_private(path)
    connection = socket.socket(socket.AF_UNIX)
    connection.setblocking(False)  # a host that has stopped accepting must not hold up the caller
    try:
        connection.connect(str(path))
    except OSError:
        connection.close()
        return None
    connection.setblocking(True)
    return connection


def is_hosted(campaign: Path) -> bool:
    if connection := connect_to_host(campaign):
        connection.close()
    return connection is not None
