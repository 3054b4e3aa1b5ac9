"""Reads PO files with Babel. Parsing is slow, so the result is kept in `__pycache__`, as Python keeps bytecode."""

import contextlib
import io
import json
import os
import zlib
from pathlib import Path
from typing import NamedTuple

Forms = tuple[str, str]
"""A translation for a count of one, and for any other count."""


class Entry(NamedTuple):
    """One translated phrase. `context` and `plural` are empty where the file gives none."""

    context: str
    phrase: str
    plural: str
    forms: Forms


def _parse(source: bytes) -> list[Entry]:
    from babel.messages.pofile import read_po

    found = []
    for message in read_po(io.StringIO(source.decode("utf-8-sig"), newline=None), ignore_obsolete=True):
        phrase, plural = (message.id, "") if isinstance(message.id, str) else message.id
        texts = [message.string] if isinstance(message.string, str) else list(message.string or [""])
        if phrase and all(texts):
            found.append(Entry(message.context or "", phrase, plural, (texts[0], texts[-1])))
    return found


def entries(path: Path) -> list[Entry]:
    """Return a file's translated entries in order, fuzzy ones included."""
    source = path.read_bytes()
    checksum, cached = zlib.crc32(source), path.parent / "__pycache__" / f"{path.name}.json"
    with contextlib.suppress(OSError, ValueError):
        stored_checksum, rows = json.loads(cached.read_bytes())
        if stored_checksum == checksum:
            return [Entry(context, phrase, plural, (one, many)) for context, phrase, plural, (one, many) in rows]
    found = _parse(source)
    with contextlib.suppress(OSError):  # a read-only installation parses each time
        cached.parent.mkdir(exist_ok=True)
        partial = cached.with_suffix(f".{os.getpid()}")
        partial.write_text(json.dumps([checksum, found]), encoding="ascii")
        partial.replace(cached)
    return found
