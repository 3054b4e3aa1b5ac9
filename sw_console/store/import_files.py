"""Reading another program's file, and finding the game that knows what it is."""

import contextlib
import math
import re
import sys
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from sw_console.engine.errors import Fault, LoadError
from sw_console.engine.plugins import all_games
from sw_console.engine.scenarios.importer_api import Importer, Remark, Scenario, Template
from sw_console.i18n.text import clean, quoted
from sw_console.i18n.translate import _
from sw_console.store.files.decoding import decode, narrowed
from sw_console.store.files.text import LARGEST_FILE, read_toml
from sw_console.store.pictures import EmbeddedPicture
from sw_console.store.scenarios.loading import FileReader
from sw_console.store.unknown_files import PICTURE_SIGNATURE, advice_on_bytes, advice_on_text, what_works

if TYPE_CHECKING:
    from sw_console.store.picture_import import Grid

LARGEST_WITH_IMAGES = 1024 * 1024 * 1024
STANDARD_INPUT = Path("-")
_CHUNK = 256 * 1024
_BASE64 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=\\"
_SHORTEST_IMAGE = 1000
_IMAGE = re.compile(b"(?<![%s])[%s]{%d,}" % (re.escape(_BASE64), re.escape(_BASE64), _SHORTEST_IMAGE))
_TILED_MAP = re.compile(rb'<map\s[^>]*(?:tilewidth|orientation)=|"(?:tilewidth|compressionlevel|infinite)"')
"""Its base64 is its layers, and is kept."""


class Imported(NamedTuple):
    """What a game's importer found in a file: a scenario, or templates."""

    game: str
    importer: Importer
    templates: list[Template]
    scenario: Scenario | None


def _without_images(file: BinaryIO, path: Path, picture: EmbeddedPicture | None) -> bytes:
    """Return a file's bytes without its base64 images, which can be a hundred times the rest and are never held."""
    kept, run, size, has_tiles = bytearray(), b"", 0, False
    start = file.read(_CHUNK)
    if advice := advice_on_bytes(start):
        raise LoadError(path, advice)
    for chunk in narrowed(chain([start], iter(lambda: file.read(_CHUNK), b""))):
        has_tiles = has_tiles or (not size and bool(_TILED_MAP.search(chunk)))
        size += len(chunk)
        if picture:
            picture.feed(chunk)
        text = run + chunk
        done = text if has_tiles else text.rstrip(_BASE64)
        kept += done if has_tiles else _IMAGE.sub(b"", done)
        run = text[len(done) :][:_SHORTEST_IMAGE]
        if size > LARGEST_WITH_IMAGES or len(kept) > LARGEST_FILE:
            limit = LARGEST_WITH_IMAGES if size > LARGEST_WITH_IMAGES else LARGEST_FILE
            raise LoadError(path, _("It is larger than the limit of {size} MB.").format(size=limit >> 20))
    return bytes(kept + _IMAGE.sub(b"", run))


def read_source(path: Path, picture: EmbeddedPicture | None = None) -> str:
    """Return a file's text, without any embedded image, which goes to `picture`. Raises LoadError."""
    try:
        if path == STANDARD_INPUT:
            raw = _without_images(sys.stdin.buffer, path, picture) if sys.stdin else b""
        else:
            with path.open("rb") as file:
                raw = _without_images(file, path, picture)
        return decode(raw).removesuffix("\x1a")
    except OSError as error:
        raise LoadError(path, _("It cannot be read: {cause}.").format(cause=_(error.strerror or ""))) from None


def import_file(path: Path, square: float | None = None, *, keep_picture: bool = False) -> Imported:
    """Import a file with the first game that finds a map or a stat block in it. Raises LoadError.

    With `keep_picture`, the picture in a map's file is stored, and the scenario names it.
    """
    with contextlib.closing(EmbeddedPicture()) as picture:
        found = _import_text(read_source(path, picture if keep_picture else None), path, square)
        return found._replace(scenario=_with_picture(found.scenario, picture)) if found.scenario else found


def _with_picture(scenario: Scenario, picture: EmbeddedPicture) -> Scenario:
    try:
        name = picture.store()
    except (ValueError, OSError) as error:
        remark = Remark(0, "", _("Its picture is left out. {cause}").format(cause=error), unread=False)
        return scenario._replace(remarks=[*scenario.remarks, remark])
    if not name:
        return scenario
    return scenario._replace(data=scenario.data | {"map": {"picture": name} | scenario.data["map"]})


def is_picture(path: Path) -> bool:
    """Return whether a file begins as a PNG, JPEG or WebP does."""
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return re.match(PICTURE_SIGNATURE, file.read(12), re.DOTALL) is not None
    return False


def import_picture(path: Path, grid: "Grid | None", square: float | None, *, keep_picture: bool) -> Imported:
    """Return an open map with a picture under it. Raises LoadError."""
    from sw_console.store.picture_import import read_ground

    if (cells := read_ground(path, grid, keep=False).cells) is None:
        raise LoadError(path, _("It is a picture. Say how many pixels wide a cell of its grid is, as in --grid 70."))
    for game in all_games()[0]:
        try:
            if (importer := game.importer()) and (
                scenario := importer.blank_map(*cells, title_from_name(path), square)
            ):
                return Imported(game.name, importer, [], over_picture(scenario, path, grid, keep_picture=keep_picture))
        except ValueError as error:
            raise LoadError(path, str(error)) from None
    raise LoadError(path, what_works())


def over_picture(scenario: Scenario, path: Path, grid: "Grid | None", *, keep_picture: bool) -> Scenario:
    """Return a map with a picture under it, and with a remark if their shapes differ. Raises LoadError."""
    from sw_console.store.picture_import import read_ground

    ground, board, remarks = read_ground(path, grid, keep=keep_picture), scenario.data["map"], list(scenario.remarks)
    if not math.isclose(ground.pixels[0] / ground.pixels[1], board["width"] / board["height"], rel_tol=0.03):
        remarks.append(Remark(0, "", _("The picture is not of the map's shape, so it is stretched."), unread=False))
    named = {"picture": ground.name} if ground.name else {}
    return Scenario(scenario.data | {"map": named | board | named}, remarks)


def title_from_name(path: Path) -> str:
    """Return a title made of the words of a file's name."""
    title = " ".join(re.split(r"[-_\s]+", clean(path.stem))).strip() or _("Imported")
    return title[0].upper() + title[1:]


def _import_text(text: str, path: Path, square: float | None) -> Imported:
    title = title_from_name(path)
    try:
        for game in all_games()[0]:
            if importer := game.importer():
                scenario = importer.scenario(text, title, square)
                templates = [] if scenario else importer.templates(text, title, FileReader())
                if scenario or templates:
                    return Imported(game.name, importer, templates, scenario)
    except ValueError as error:
        raise LoadError(path, *str(error).split("\n")) from None
    raise LoadError(path, advice_on_text(text))


def check_source(path: Path) -> bool:
    """Return whether a file is a map or stat blocks, and not TOML. Raises LoadError for what is not understood."""
    if path.suffix.lower() == ".toml" or not path.is_file():
        return False
    with contextlib.suppress(LoadError):
        if read_toml(path) is not None:
            return False
    if re.search(r"(?mi)^\s*game\s*=", read_source(path)):
        return False
    remarks = (remark for each in import_file(path).templates for remark in each.remarks if remark.unread)
    faults = [
        Fault(
            _("line {number}").format(number=each.line) if each.line else "",
            ": ".join(filter(None, (_("not understood"), quoted(each.text), each.message))),
        )
        for each in remarks
    ]
    if faults:
        raise LoadError(path, *faults)
    return True
