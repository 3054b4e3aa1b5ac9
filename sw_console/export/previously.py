"""What the GM reads out when a session opens: the last one in a few lines, from the end of the journal alone."""

import contextlib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from sw_console.engine.event import TABLE
from sw_console.engine.journal import UnreadableEntry
from sw_console.export.recap import ChapterBuilder, Visit
from sw_console.export.timeline import TimelineStep, moments
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.store.journal.cursor import Cursor
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.store.journal.entries import withdrawn_in
from sw_console.store.journal.journal_file import Record
from sw_console.store.journal.sessions import session_of, session_words

_MOST_ENTRIES, _LAST_OF_A_SCENE = 20_000, 1000
_LINES, _FEWEST_HIGHLIGHTS, _NOTES = 6, 2, 5


def _records(journal: StoredJournal) -> Iterator[Record]:
    """Yield the entries that have not been undone, from the last backwards."""
    number, gone = journal.head.number, set[int]()
    for _count in range(_MOST_ENTRIES):
        try:
            record = journal.record(number)
        except UnreadableEntry:
            record = {}
        if record and "restores" not in record and number not in gone:
            gone.update(withdrawn_in(record))
            yield record
        if (number := record.get("restores", number - 1)) < 0:
            return


def _highlights(visit: Visit) -> list[Item]:
    """Return how a visit left things, and then its weightiest lines that this has not told, in their order."""
    points = visit.standing
    said = " ".join(each.text for each in points)
    lines = [line for passage in visit.passages for line in passage.lines if line.voice in ("action", "speech")]
    lines = [line for line in lines if line.text not in said]
    ranked = sorted(range(len(lines)), key=lambda index: (lines[index].outcome.weight, index), reverse=True)
    chosen = [lines[index] for index in sorted(ranked[: max(_FEWEST_HIGHLIGHTS, _LINES - len(points))])]
    return [
        *(Item("·", f"{label}: {' '.join(text.splitlines())}") for label, text in points),
        *(Item("·", f"{each.lead}: {each.text}" if each.lead else each.text) for each in chosen),
    ]


def _session(journal: StoredJournal, records: Iterator[Record], *, notes: bool) -> list[Item]:
    """Return the summary of one session's records. It is empty if the table was told nothing."""
    scenes: dict[str, list[int]] = {}
    noted: list[str] = []
    for record in records:
        scenes.setdefault(record["scene"], []).append(record["entry"])
        noted += [str(each["values"].get("text")) for each in record["events"] if notes and each["type"] == "noted"]
    builder, cursor, items = ChapterBuilder(journal.campaign), Cursor(journal), []
    for numbers in reversed(scenes.values()):
        steps = [TimelineStep(each, TABLE) for each in moments(journal, cursor, numbers[:_LAST_OF_A_SCENE][::-1])]
        if visits := builder.chapter(steps).visits:
            items += [Item(visits[0].title), *(Item("", line) for line in visits[0].summary.splitlines() if line)]
            items += _highlights(visits[0])
    if items and noted:
        items += [Item(_("Your notes")), *(Item("·", text) for text in noted[:_NOTES][::-1])]
    return items and [Item(session_words(record["session"], session_of(journal.lines, record).began)), *items]


def previously(folder: Path, session: int, *, notes: bool) -> list[Item]:
    """Summarise the last session played up to `session`, as the table knew it. Raises LoadError or OSError.

    With `notes`, the GM's own notes come last.
    """
    with contextlib.closing(StoredJournal(folder)) as journal:
        for number, records in groupby(_records(journal), lambda each: each["session"]):
            if number <= session and (items := _session(journal, records, notes=notes)):
                return items
    return [Item("", _("Nothing was played."))]
