"""An index of a journal, from one quick pass: the entries not undone, and where sessions, scenes and rounds begin."""

import contextlib
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from sw_console.engine.parsing.names import as_stored, named
from sw_console.i18n.translate import _
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.store.journal.entries import Stamp, stamp_of, withdrawn_in
from sw_console.store.journal.journal_file import Record, decode, has_checksum

_HEAD = re.compile(
    rb'[^,]*,"entry":(\d{1,18}),"time":"([^"]*)",("session":(\d{1,18}),"scene":"([^"\\]*)","round":(\d{1,18})),"seat":'
)
"""Of a line that is neither an undo nor notable. It says all that the index needs."""


class Boundary(NamedTuple):
    """An entry that leaves the game in another session, scene or round than the one before it."""

    number: int
    stamp: Stamp


def _changes(journal: StoredJournal) -> Iterator[tuple[int, Stamp, Record | None]]:
    """Yield each entry that may be a boundary. Only an undo or a notable one is parsed, and has its record."""
    last = None
    for at, line in journal.lines.forward():
        found = _HEAD.match(line)
        if at >= journal.end or (found and found[3] == last):
            continue
        if not found and (record := decode(line)):
            last = None
            yield record["entry"], stamp_of(record), record
        elif found and has_checksum(line):
            with contextlib.suppress(ValueError):
                stamp = Stamp(
                    datetime.fromisoformat(found[2].decode()), int(found[4]), found[5].decode(), int(found[6])
                )
                last = found[3]
                yield int(found[1]), stamp, None


class JournalIndex:
    def __init__(self, journal: StoredJournal, *, undone: bool = False) -> None:
        """Index a journal. With `undone`, keep every entry, the undos among them."""
        boundaries: list[Boundary] = []
        restores: dict[int, int] = {}
        bookmarks: dict[int, str] = {}
        withdrawals: dict[int, Sequence[int]] = {}
        head = journal.head.number
        for number, stamp, record in _changes(journal):
            if (boundaries[-1].number if boundaries else -1) < number <= head:
                boundaries.append(Boundary(number, stamp))
                if record:
                    restores |= {number: record["restores"]} if "restores" in record else {}
                    withdrawals[number] = withdrawn_in(record)
                    if mark := next((each for each in record["events"] if each["type"] == "bookmark"), None):
                        bookmarks[number] = str(mark["values"].get("name"))
        runs = [range(head + 1)] if undone else _live_runs(head, restores)
        self.numbers = [number for run in runs for number in run]
        """The entries to show, in order."""
        if gone := {each for by, taken in withdrawals.items() for each in taken if self.nearest(by) == by}:
            self.numbers = [number for number in self.numbers if undone or number not in gone or not number]
        self.boundaries = _boundaries(runs, boundaries or [Boundary(0, journal.stamp)])
        self.bookmarks = {number: name for number, name in bookmarks.items() if self.nearest(number) == number}

    def nearest(self, number: int) -> int:
        """Return the last entry to show that is no later than this one."""
        return self.numbers[max(0, bisect_right(self.numbers, number) - 1)]

    def bookmark(self, name: str) -> int:
        """Return the entry of the last bookmark of that name. Raises Refusal."""
        by_name: dict[str, int] = {}
        for number, each in self.bookmarks.items():
            by_name[as_stored(each, by_name)] = number
        return by_name[named(name, by_name, _("There is no bookmark {name}."))]


def _live_runs(head: int, restores: dict[int, int]) -> list[range]:
    """Return the entries that have not been undone, in runs, oldest first."""
    runs, last = [], head
    for number in reversed(restores):
        if number <= last:
            runs.append(range(number + 1, last + 1))
            last = restores[number]
    return [run for run in (range(last + 1), *reversed(runs)) if run]


def _place(stamp: Stamp) -> tuple[int, str, int]:
    return stamp.session, stamp.scene, stamp.round


def _boundaries(runs: list[range], every: list[Boundary]) -> list[Boundary]:
    numbers = [each.number for each in every]
    kept: list[Boundary] = []
    for run in runs:
        for each in every[max(0, bisect_right(numbers, run.start) - 1) : bisect_right(numbers, run[-1])]:
            if not kept or _place(each.stamp) != _place(kept[-1].stamp):
                kept.append(Boundary(max(each.number, run.start), each.stamp))
    return kept
