"""Writing that survives a crash, and the lock that keeps a second writer out."""

import errno
import fcntl
import os
from collections.abc import Iterable
from pathlib import Path

from sw_console.engine.errors import LoadError
from sw_console.i18n.translate import _

PRIVATE = 0o600
"""A campaign's files hold the GM's secrets and the seed."""


def sync_file(descriptor: int) -> None:
    """Return once a file is on the disk. On macOS, `fsync` alone leaves it in the drive's cache."""
    os.fsync(descriptor)
    if (full_sync := getattr(fcntl, "F_FULLFSYNC", None)) is not None:
        try:
            fcntl.fcntl(descriptor, full_sync)
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):  # as on a network drive
                raise


def write_all(descriptor: int, data: bytes | Iterable[bytes]) -> None:
    """Write all the data, and return once it is on the disk."""
    for block in [data] if isinstance(data, bytes) else data:
        rest = memoryview(block)
        while rest:
            rest = rest[os.write(descriptor, rest) :]
    sync_file(descriptor)


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        sync_file(descriptor)
    finally:
        os.close(descriptor)


def make_folder(folder: Path) -> None:
    """Make a folder and any that it is in, so that they outlast a crash."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for each in missing:
        sync_folder(each.parent)


def replace_file(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Replace a file atomically: after a crash it is the old one or the new one, whole."""
    draft = path.with_name(f".{path.name}.new")
    try:
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, PRIVATE)
        try:
            write_all(descriptor, data)
        finally:
            os.close(descriptor)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def unused_path(folder: Path, pattern: str) -> Path:
    """Return the first free path that `pattern` gives with 1, 2, 3 … in its braces."""
    number = 1
    while (path := folder / pattern.replace("{}", str(number))).exists():
        number += 1
    return path


def lock(folder: Path) -> int:
    """Lock a campaign, and return a descriptor. Closing it, or any end of the process, frees the campaign.

    The lock is on the folder itself, so there is no file for a zip or a commit to pick up.
    """
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        message = _('This campaign is open in another console. Leave that one first; "show" can read it meanwhile.')
        raise LoadError(folder, message) from None
    return descriptor
