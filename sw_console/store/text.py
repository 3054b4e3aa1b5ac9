"""Reading text and TOML as editors really save them."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from sw_console.core.errors import Fault, Unusable
from sw_console.core.words import _

LARGEST_FILE = 32 * 1024 * 1024
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32, if the first bytes of a text show it."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return None if encoding == "utf-8-sig" else encoding
    if len(start) >= 2 and (start[0] == 0) != (start[1] == 0):
        return "utf-16-le" if start[0] else "utf-16-be"
    return None


def decode(raw: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark. Raises UnicodeError for broken UTF-16."""
    if encoding := wide_encoding(raw):
        return raw.decode(encoding)
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Unusable(path, _("It cannot be read: {cause}.").format(cause=error.strerror)) from None
    if len(raw) > LARGEST_FILE:
        raise Unusable(path, _("It is larger than the limit of {size} MB.").format(size=LARGEST_FILE >> 20))
    try:
        text = re.sub(r"\r+\n?", "\n", decode(raw)).removesuffix("\x1a")
        return tomllib.loads(text)
    except UnicodeError:
        raise Unusable(path, _("It is not text in UTF-8, UTF-16 or Windows-1252.")) from None
    except RecursionError:
        raise Unusable(path, _("Its tables or lists are nested too deeply.")) from None
    except ValueError as error:
        raise Unusable(path, _syntax_fault(str(error), text)) from None


def _syntax_fault(complaint: str, text: str) -> Fault:
    cause, _at, where = complaint.partition(" (at ")
    message = _("This is not valid TOML: {cause}.").format(cause=cause)
    if not (found := re.match(r"line (\d+), column (\d+)", where)):
        return Fault(_("end of the file") if where else "", message)
    if re.search("[\u201c\u201d\u2018\u2019\u00a0]", text.split("\n")[int(found[1]) - 1]):
        message += " " + _("The line has curly quotes or a no-break space; type plain ones.")
    return Fault(_("line {line}, column {column}").format(line=found[1], column=found[2]), message)
