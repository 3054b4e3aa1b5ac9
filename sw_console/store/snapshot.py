"""`campaign.toml`: the position for people to read, and to play as a scenario."""

import re
import tomllib
import zlib
from pathlib import Path
from typing import Any

from sw_console.core.plain import plain
from sw_console.core.state import Campaign
from sw_console.core.words import _
from sw_console.store.disk import replace_file, unused
from sw_console.store.position import FORMAT

SNAPSHOT = "campaign.toml"
_STAMP = re.compile(rb"# entry (\d+), checksum ([0-9a-f]{8})\n")
_SPREAD_PAIR = re.compile(r"= \[\n\s+(-?\d+),\n\s+(-?\d+),\n\s*\]")


def _stamped(folder: Path) -> tuple[int, bytes] | None:
    """The entry and the text of a snapshot that is still as it was written."""
    raw = (folder / SNAPSHOT).read_bytes().replace(b"\r\n", b"\n")
    stamp = _STAMP.match(raw)
    if stamp and zlib.crc32(raw[stamp.end() :]) == int(stamp[2], 16):
        return int(stamp[1]), raw[stamp.end() :]
    return None


def write_snapshot(folder: Path, campaign: Campaign, entry: int) -> None:
    import tomli_w

    advice = _("The journal is the save. To edit the game by hand, edit a copy of this file and play that.")
    text = tomli_w.dumps({"format": FORMAT, **plain(campaign)})
    body = f"# {advice}\n".encode() + _SPREAD_PAIR.sub(r"= [\1, \2]", text).encode()
    path = folder / SNAPSHOT
    if path.exists() and _stamped(folder) is None:
        path.rename(unused(folder, "campaign.edited-{}.toml"))  # somebody's work
    replace_file(path, f"# entry {entry}, checksum {zlib.crc32(body):08x}\n".encode() + body)


def snapshot_entry(folder: Path) -> int | None:
    try:
        with (folder / SNAPSHOT).open("rb") as file:
            stamp = _STAMP.match(file.readline(100))
    except OSError:
        return None
    return int(stamp[1]) if stamp else None


def read_snapshot(folder: Path) -> tuple[int, dict[str, Any]] | None:
    """Its entry and plain position, if it is whole, unedited and of this format."""
    try:
        stamped = _stamped(folder)
    except OSError:
        return None
    if stamped is None:
        return None
    data = tomllib.loads(stamped[1].decode())
    return (stamped[0], data) if data.pop("format") == FORMAT else None
