"""A language's phrases, read straight from its PO files: there is nothing to compile, and nothing to go stale."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

_ENTRY = re.compile(
    r'^(?:msgctxt "(.*)"\n)?msgid "(.+)"\n'
    r'(?:msgstr "(.*)"|msgid_plural "(.*)"\nmsgstr\[0\] "(.*)"\nmsgstr\[1\] "(.*)")',
    re.MULTILINE,
)
_ESCAPES = {"n": "\n", "t": "\t"}

Forms = tuple[str, str]
"""For a count of one, and for any other."""


class Entry(NamedTuple):
    context: str
    phrase: str
    plural: str
    forms: Forms


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text) if "\\" in text else text


def entries(path: Path) -> Iterator[Entry]:
    """Those that are translated."""
    text = path.read_text(encoding="utf-8-sig").replace('"\n"', "")
    for context, phrase, only, plural, one, many in _ENTRY.findall(text):
        if only := _unescaped(only):
            yield Entry(context, _unescaped(phrase), "", (only, only))
        elif one and many:
            yield Entry(context, _unescaped(phrase), _unescaped(plural), (_unescaped(one), _unescaped(many)))


def read(folders: Iterable[Path]) -> dict[str, dict[str, Forms]]:
    """By phrase, and then by context. Of two entries for the same, the first stands.

    A phrase that takes a count is found by both its forms, since its singular may be a phrase on its own too.
    """
    found: dict[str, dict[str, Forms]] = {}
    for folder in folders:
        for path in sorted(folder.glob("*.po")):
            for context, phrase, plural, forms in entries(path):
                found.setdefault(f"{phrase}\0{plural}" if plural else phrase, {}).setdefault(context, forms)
    return found
