"""A whole journal's shape, from one quick pass: what stands, and where each session, scene and round begins."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from sw_console.core.grammar import named
from sw_console.core.words import _, folded
from sw_console.store.entries import Stamp, stamp_of, withdrawn_in
from sw_console.store.journal import StoredJournal
from sw_console.store.lines import decode

_PLACE = re.compile(rb'[^,]*,[^,]*,[^,]*,("session":.*?),"seat":')
_NOTABLE = re.compile(rb'\{"type":"(?:bookmark|withdrawn)"')


class Turning(NamedTuple):
    """An entry that leaves the game in another session, scene or round than the one before it."""

    number: int
    stamp: Stamp


class Outline:
    def __init__(self, journal: StoredJournal, *, undone: bool = False) -> None:
        """With `undone`, every entry is kept, the undos among them."""
        turnings: list[Turning] = []
        restores: dict[int, int] = {}
        bookmarks: dict[int, str] = {}
        withdrawals: dict[int, Sequence[int]] = {}
        last, head = None, journal.head.number
        for at, line in journal.lines.forward():
            if at >= journal.end:
                break
            found = _PLACE.match(line)
            place = found and found[1]
            if place == last and place and b'"restores"' not in place and not _NOTABLE.search(line):
                continue  # nearly every line, so it is not even parsed
            record = decode(line)
            if record is None or not (turnings[-1].number if turnings else -1) < record["entry"] <= head:
                continue
            last, number = place, record["entry"]
            turnings.append(Turning(number, stamp_of(record)))
            if "restores" in record:
                restores[number] = record["restores"]
            withdrawals[number] = withdrawn_in(record)
            for event in record["events"]:
                if event["type"] == "bookmark":
                    bookmarks[number] = str(event["values"].get("name"))
        runs = [range(head + 1)] if undone else _standing(head, restores)
        self.numbers = [number for run in runs for number in run]
        """The entries to show, in order."""
        if gone := {each for by, taken in withdrawals.items() for each in taken if self.nearest(by) == by}:
            self.numbers = [number for number in self.numbers if undone or number not in gone or not number]
        self.turnings = _turnings(runs, turnings or [Turning(0, journal.stamp)])
        self.bookmarks = {number: name for number, name in bookmarks.items() if self.nearest(number) == number}

    def nearest(self, number: int) -> int:
        """The last entry to show that is no later."""
        return self.numbers[max(0, bisect_right(self.numbers, number) - 1)]

    def bookmark(self, name: str) -> int:
        """The last one of that name. Raises Refusal."""
        by_name = {folded(each): number for number, each in self.bookmarks.items()}
        return by_name[named(folded(name), by_name, _("There is no bookmark {name}."))]


def _standing(head: int, restores: dict[int, int]) -> list[range]:
    """As `core.journal.standing`, in runs, and oldest first."""
    runs, last = [], head
    for number in reversed(restores):
        if number <= last:
            runs.append(range(number + 1, last + 1))
            last = restores[number]
    return [run for run in (range(last + 1), *reversed(runs)) if run]


def _turnings(runs: list[range], every: list[Turning]) -> list[Turning]:
    numbers = [each.number for each in every]
    kept: list[Turning] = []
    for run in runs:
        for each in every[max(0, bisect_right(numbers, run.start) - 1) : bisect_right(numbers, run[-1])]:
            if not kept or each.stamp[1:4] != kept[-1].stamp[1:4]:
                kept.append(Turning(max(each.number, run.start), each.stamp))
    return kept
