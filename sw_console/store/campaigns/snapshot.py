"""`campaign.toml`: the position for people to read, and to play as a scenario."""

import re
import tomllib
import zlib
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from sw_console.engine.notebook.state import EMPTY_NOTEBOOK, MOST_PAGES, Notebook, Page
from sw_console.engine.patch import plain
from sw_console.engine.state import Campaign, Scene
from sw_console.i18n.translate import _
from sw_console.store.files.disk import replace_file, sync_folder, unused_path
from sw_console.store.files.text import TOML_NONE, swapped
from sw_console.store.journal.migration import PlainPosition, current_format

SNAPSHOT = "campaign.toml"
_STAMP = re.compile(rb"# entry (\d+), checksum ([0-9a-f]{8})\n")
_SPREAD_PAIR = re.compile(r"= \[\n\s+(-?\d+),\n\s+(-?\d+),\n\s*\]")
_texts: dict[str, tuple[Scene, str]] = {}
"""Each scene as it was last written, so that a long campaign writes out only the one that changed."""


class Snapshot(NamedTuple):
    """A snapshot as it was written. It is not migrated, so the journal's later patches fit it."""

    entry: int
    format: int
    data: PlainPosition


def _stamped(folder: Path) -> tuple[int, bytes] | None:
    """Return the snapshot's entry and text, or None if it has been edited."""
    raw = (folder / SNAPSHOT).read_bytes().replace(b"\r\n", b"\n")
    stamp = _STAMP.match(raw)
    if stamp and zlib.crc32(raw[stamp.end() :]) == int(stamp[2], 16):
        return int(stamp[1]), raw[stamp.end() :]
    return None


def _dumped(data: dict[str, Any]) -> str:
    import tomli_w

    return _SPREAD_PAIR.sub(r"= [\1, \2]", tomli_w.dumps(swapped(data, None, TOML_NONE)))


def _scene_text(id: str, scene: Scene) -> str:
    if (known := _texts.get(id)) is None or known[0] is not scene:
        known = _texts[id] = scene, _dumped({"scenes": {id: plain(scene)}})
    return known[1]


@lru_cache(2 * MOST_PAGES)
def _page_text(owner: str, key: str, page: Page) -> str:
    return _dumped({"notebook": {"pages": {owner: {key: plain(page)}}}})


def _notebook_texts(notebook: Notebook) -> list[str]:
    """Return the notebook as TOML in parts, so that only a page that has changed is written out again."""
    rest = {key: value for key, value in plain(evolve(notebook, pages={})).items() if value}
    return [*([_dumped({"notebook": rest})] if rest else []), *(_page_text(*each) for each in notebook.all_pages())]


def snapshot_text(campaign: Campaign, entry: int) -> bytes:
    """Return a position as TOML, under a comment with its entry's number and a checksum."""
    advice = _("The journal is the save. To edit the game by hand, edit a copy of this file and play that.")
    bare = evolve(campaign, scenes={}, notebook=EMPTY_NOTEBOOK)
    rest = {key: value for key, value in plain(bare).items() if key not in ("scenes", "notebook")}
    scenes = (_scene_text(*each) for each in campaign.scenes.items())
    parts = _dumped({"format": current_format(), **rest}), *scenes, *_notebook_texts(campaign.notebook)
    body = "\n".join((f"# {advice}", *parts)).encode()
    return f"# entry {entry}, checksum {zlib.crc32(body):08x}\n".encode() + body


def write_snapshot(folder: Path, text: bytes) -> None:
    """Replace the snapshot. One that has been edited is kept under another name."""
    path = folder / SNAPSHOT
    if path.exists() and _stamped(folder) is None:
        path.rename(unused_path(folder, "campaign.edited-{}.toml"))
    replace_file(path, text)


def keep_later_snapshot(folder: Path, last: int) -> None:
    """Rename a snapshot that is ahead of the journal's last entry, as its entry's number is about to be used again."""
    if (snapshot_entry(folder) or 0) > last:
        (folder / SNAPSHOT).rename(unused_path(folder, "campaign.later-{}.toml"))
        sync_folder(folder)


def snapshot_entry(folder: Path) -> int | None:
    """Return the entry that the snapshot's first line names, if there is one."""
    try:
        with (folder / SNAPSHOT).open("rb") as file:
            stamp = _STAMP.match(file.readline(100).replace(b"\r\n", b"\n"))
    except OSError:
        return None
    return int(stamp[1]) if stamp else None


def read_snapshot(folder: Path) -> Snapshot | None:
    """Return the snapshot, if it is whole, unedited and not of a newer format."""
    try:
        stamped = _stamped(folder)
    except OSError:
        return None
    if stamped is None:
        return None
    data = swapped(tomllib.loads(stamped[1].decode()), TOML_NONE, None)
    format = data.pop("format")
    return Snapshot(stamped[0], format, data) if format <= current_format() else None
