"""The GM's entries in their library of files, and in a scenario."""

import json
from collections.abc import Mapping
from typing import Any

from sw_console.engine.scenarios.reader import Reader
from sw_console.games.d6.compendium.catalog import Compendium
from sw_console.games.d6.compendium.own import with_own_entries
from sw_console.games.d6.state.templates import GAME
from sw_console.i18n.language import current_language

_latest: dict[tuple[Compendium, str, str], tuple[Compendium, tuple[str, ...]]] = {}
"""The last result of `with_library`, by its arguments' values. Completion asks for it at every key."""


def read_entries(files: Mapping[str, Any], reader: Reader, base: Compendium) -> tuple[Compendium, tuple[str, ...]]:
    """Return the compendium with the entries of these files, and the fault of each that is left out.

    The faults are taken out of the reader, since a broken entry stops nothing else from loading.
    """
    before = len(reader.faults)
    book = with_own_entries(files, reader, base)
    faults = tuple(": ".join(fault) for fault in reader.faults[before:])
    del reader.faults[before:]
    return book, faults


def read_library(book: Compendium, reader: Reader) -> tuple[Compendium, tuple[str, ...]]:
    """Return the compendium with the library's entries over its own, and the faults of the library's files."""
    files, broken = reader.library_entries(GAME)
    merged, faults = read_entries(files, reader, book) if files else (book, ())
    return merged, (*broken, *faults)


def with_library(book: Compendium, reader: Reader) -> tuple[Compendium, tuple[str, ...]]:
    """Return a campaign's compendium with the library's entries that it lacks, and the library's faults."""
    files, broken = reader.library_entries(GAME)
    if not files:
        return book, tuple(broken)
    key = (book, json.dumps([files, broken], default=str), current_language())
    if (found := _latest.get(key)) is None:
        merged, faults = read_library(book, reader)
        _latest.clear()
        found = _latest[key] = Compendium((*merged.own, *book.own)), faults
    return found
