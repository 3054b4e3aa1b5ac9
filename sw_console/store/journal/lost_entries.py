"""Finds signs, among the other files of a campaign's folder, that its journal has lost entries."""

import contextlib
import re
from pathlib import Path
from typing import NamedTuple

from sw_console.engine.errors import LoadError
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.store.journal.journal_file import JOURNAL, JournalReader, Record, decode

_SET_ASIDE = re.compile(r"journal\.(original|damaged)-\d+\.jsonl")
"""The console has told its user of these already."""


class OtherJournal(NamedTuple):
    """A file beside the journal, such as a sync client's conflicted copy, with entries that the journal lacks."""

    path: Path
    last: int
    continues: bool
    """It has the journal's last entry and more. Otherwise the two have gone different ways."""

    def words(self) -> str:
        message = _(
            "{file} has entries that the journal lacks, up to entry {number}. "
            "To go on from it, swap it for journal.jsonl; otherwise move it out of the folder."
        )
        return message.format(file=clean(self.path.name), number=self.last)


def short_journal_message(last: int) -> str:
    message = _("campaign.toml is of a later entry than the journal's last, which is {number}. Lines may be missing.")
    return message.format(number=last)


def _checksum(lines: JournalReader, number: int) -> str | None:
    """Return the checksum of an entry, if the journal has it."""
    found = next(lines.records(number), None)
    return found["crc"] if found and found["entry"] == number else None


def other_journals(lines: JournalReader, last: Record) -> list[OtherJournal]:
    """Return the other journals in a journal's folder that have entries which it lacks. `last` is its last entry."""
    found = []
    for path in sorted(lines.path.parent.iterdir()):
        is_like_journal = "journal" in path.name.lower() or ".jsonl" in path.name
        if not is_like_journal or path.name == JOURNAL or _SET_ASIDE.fullmatch(path.name) or not path.is_file():
            continue
        with contextlib.suppress(OSError, LoadError), contextlib.closing(JournalReader(path)) as other:
            theirs = next(filter(None, (decode(line) for _start, line in other.backward())), None)
            if theirs and _checksum(lines, theirs["entry"]) != theirs["crc"]:
                # A rescued journal may have lost its beginning, and then it says nothing against `last`.
                continues = theirs["entry"] > last["entry"] and _checksum(other, last["entry"]) in (last["crc"], None)
                found.append(OtherJournal(path, theirs["entry"], continues))
    return found
