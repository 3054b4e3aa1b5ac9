"""What the GM reads out when a session opens: the last one in a few lines, from the end of the journal alone."""

import contextlib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from sw_console.engine.event import TABLE
from sw_console.engine.journal import UnreadableEntry
from sw_console.export.recap import ChapterBuilder, RecapLine, Visit
from sw_console.export.still import WidgetAdapter
from sw_console.export.timeline import TimelineStep, moments
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.store.journal.cursor import Cursor
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.store.journal.entries import withdrawn_in
from sw_console.store.journal.journal_file import Record
from sw_console.store.journal.sessions import session_of, session_words

_MOST_ENTRIES, _LAST_OF_A_SCENE = 20_000, 300
_HIGHLIGHTS, _NOTES = 5, 5
_WEIGHTS = {"title": 0, "bad": 1, "warn": 2, "good": 3}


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


def _highlights(visits: list[Visit]) -> list[str]:
    """Return the most important lines, preferring the latest, in the order in which they happened."""
    told = [each for visit in visits for round in visit.rounds for beat in round.beats for each in beat.told]

    def weight(each: RecapLine) -> int:
        return 1 if each.voice == "passage" and each.lead else _WEIGHTS.get(each.tone, len(_WEIGHTS))

    worthy = [index for index, each in enumerate(told) if each.text and (each.voice != "passage" or each.lead)]
    chosen = sorted(worthy, key=lambda index: (weight(told[index]), -index))[:_HIGHLIGHTS]
    return [told[index].working if told[index].lead else told[index].text for index in sorted(chosen)]


def _session(
    journal: StoredJournal, records: Iterator[Record], adapter: WidgetAdapter | None, *, notes: bool
) -> list[Item]:
    """Return the summary of one session's records. It is empty if the table was told nothing."""
    scenes: dict[str, list[int]] = {}
    noted: list[str] = []
    for record in records:
        scenes.setdefault(record["scene"], []).append(record["entry"])
        noted += [str(each["values"].get("text")) for each in record["events"] if notes and each["type"] == "noted"]
    builder, cursor, items = ChapterBuilder(journal.campaign, adapter), Cursor(journal), []
    for numbers in reversed(scenes.values()):
        steps = [TimelineStep(each, TABLE) for each in moments(journal, cursor, numbers[:_LAST_OF_A_SCENE][::-1])]
        if visits := builder.chapter(steps).visits:
            items += [Item(visits[0].title), *(Item("", line) for line in visits[0].summary.splitlines() if line)]
            items += [Item("·", text) for text in _highlights(visits)]
    if items and noted:
        items += [Item(_("Your notes")), *(Item("·", text) for text in noted[:_NOTES][::-1])]
    return items and [Item(session_words(record["session"], session_of(journal.lines, record).began)), *items]


def previously(folder: Path, session: int, adapter: WidgetAdapter | None = None, *, notes: bool) -> list[Item]:
    """Summarise the last session played up to `session`, as the table knew it. Raises LoadError or OSError.

    With `notes`, the GM's own notes come last.
    """
    with contextlib.closing(StoredJournal(folder)) as journal:
        for number, records in groupby(_records(journal), lambda each: each["session"]):
            if number <= session and (items := _session(journal, records, adapter, notes=notes)):
                return items
    return [Item("", _("Nothing was played."))]
