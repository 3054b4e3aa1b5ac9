"""Maps' pictures. Each is named for its contents, in the user's data folder and in each campaign that uses it."""

import binascii
import contextlib
import hashlib
import re
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from sw_console.i18n.translate import _
from sw_console.store.files.disk import make_folder, replace_file
from sw_console.store.scenarios.scenario_paths import data_folder

PICTURES = "pictures"
LARGEST_PICTURE = 256 * 1024 * 1024
_STORED_NAME = re.compile(r"[0-9a-f]{32}\.(png|jpg|webp)")
_SIGNATURES = {"png": rb"\x89PNG", "jpg": rb"\xff\xd8\xff", "webp": rb"RIFF....WEBP"}
_IMAGE_KEY = re.compile(rb'"image"\s*:\s*"(?:data:[^,"]{0,60},)?(?=[A-Za-z0-9+/\\]{64})', re.IGNORECASE)
_KEY_OVERLAP = 256
_JSON_ESCAPE = re.compile(rb"\\(?:[nr]|u[0-9a-fA-F]{4})")
_BLOCK = 256 * 1024


def is_stored_name(name: str) -> bool:
    return _STORED_NAME.fullmatch(name) is not None


def _blocks(file: IO[bytes]) -> Iterable[bytes]:
    file.seek(0)
    return iter(lambda: file.read(_BLOCK), b"")


def store_picture(file: IO[bytes]) -> str:
    """Keep a picture in the user's data folder, and return its name there. Raises ValueError or OSError."""
    if file.seek(0, 2) > LARGEST_PICTURE:
        raise ValueError(_("It is larger than the limit of {size} MB.").format(size=LARGEST_PICTURE >> 20))
    start = next(iter(_blocks(file)), b"")
    suffix = next((each for each, signature in _SIGNATURES.items() if re.match(signature, start, re.DOTALL)), None)
    if suffix is None:
        raise ValueError(_("A map's picture must be a PNG, JPEG or WebP file."))
    digest = hashlib.sha256()
    for block in _blocks(file):
        digest.update(block)
    path = data_folder() / PICTURES / f"{digest.hexdigest()[:32]}.{suffix}"
    if not path.is_file():
        make_folder(path.parent)
        replace_file(path, _blocks(file))
    return path.name


def find_picture(campaign: Path, name: str) -> Path | None:
    """Return the file of a stored picture: the campaign's own, or else the user's."""
    places = (folder / PICTURES / name for folder in (campaign, data_folder()) if is_stored_name(name))
    return next((each for each in places if each.is_file()), None)


def keep_in_campaign(campaign: Path, names: Iterable[str]) -> None:
    """Copy into a campaign's folder those of the pictures that it lacks. After a failure the user's copy serves."""
    for name in names:
        own = campaign / PICTURES / name
        if (source := find_picture(campaign, name)) and source != own:
            with contextlib.suppress(OSError), source.open("rb") as file:
                make_folder(own.parent)
                replace_file(own, _blocks(file))


def copy_pictures(campaign: Path, copy: Path) -> None:
    """Give a copy of a campaign the original's pictures. Raises OSError."""
    if (campaign / PICTURES).is_dir():
        shutil.copytree(campaign / PICTURES, copy / PICTURES)


class EmbeddedPicture:
    """Takes the base64 `image` out of a JSON file as it is read, so that the picture is never held in memory."""

    def __init__(self) -> None:
        self._file: IO[bytes] | None = None
        self._pending = b""
        self._ended = False

    def feed(self, chunk: bytes) -> None:
        """Take the next part of the file."""
        if self._ended:
            return
        text = self._pending + chunk
        if self._file is None:
            if (key := _IMAGE_KEY.search(text)) is None:
                self._pending = text[-_KEY_OVERLAP:]
                return
            self._file, text = tempfile.TemporaryFile(), text[key.end() :]  # noqa: SIM115 (`close` closes it)
        text, quote, _rest = text.partition(b'"')
        self._ended = bool(quote)
        split_escape = -1 if quote else text.find(b"\\", max(0, len(text) - 5))
        text, later = (text, b"") if split_escape < 0 else (text[:split_escape], text[split_escape:])
        text = _JSON_ESCAPE.sub(lambda found: found[0].decode("unicode_escape").encode(), text)
        text = text.translate(None, b"\\\r\n =")
        whole = len(text) if quote else len(text) // 4 * 4
        self._pending = text[whole:] + later
        with contextlib.suppress(binascii.Error):  # a damaged picture is not shown, and the map does without it
            self._file.write(binascii.a2b_base64(text[:whole] + b"=="))

    def store(self) -> str:
        """Keep the picture, and return its name, or "" if the file had none. Raises ValueError or OSError."""
        return store_picture(self._file) if self._file else ""

    def close(self) -> None:
        if self._file:
            self._file.close()
