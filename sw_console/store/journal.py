"""The journal on disk: the save, the undo and the recorded log in one file."""

import contextlib
import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sw_console.core.errors import Unusable
from sw_console.core.event import Event
from sw_console.core.journal import Entry, Lost
from sw_console.core.plain import apply_patch, diff, plain
from sw_console.core.state import Campaign
from sw_console.core.words import _
from sw_console.store.disk import lock, replace_file, unused, write_all
from sw_console.store.lines import Lines, Record, decode, encode
from sw_console.store.position import is_outdated, read_position
from sw_console.store.snapshot import SNAPSHOT, read_snapshot, snapshot_entry, write_snapshot

JOURNAL = "journal.jsonl"
CHECKPOINT_EVERY = 250
_REMEMBERED = 256


def _record(entry: Entry, checkpoint: int, **content: Any) -> Record:
    links = {"undo": entry.undo, "redo": entry.redo, "restores": entry.restores, "cause": entry.cause}
    return {
        "entry": entry.number,
        "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
        "seat": entry.seat,
        "command": entry.command,
        "checkpoint": checkpoint,
        **{key: number for key, number in links.items() if number is not None},
        "dice": entry.dice,
        "events": plain(entry.events),
        **content,
    }


def _entry(record: Record) -> Entry:
    events = tuple(
        Event(
            each["type"],
            each["values"],
            tuple(each["audience"]) if "audience" in each else None,
            each.get("second_hand"),
            each.get("game"),
        )
        for each in record["events"]
    )
    links = (record.get(key) for key in ("undo", "redo", "restores", "cause"))
    dice = tuple((roller, value) for roller, value in record["dice"])
    return Entry(record["entry"], record["seat"], record["command"], events, dice, *links)


class StoredJournal:
    """Reads a campaign, even one that is open elsewhere, and never writes to it."""

    head: Entry
    campaign: Campaign

    def __init__(self, folder: Path, known: Campaign | None = None) -> None:
        """`known` is the last position, if the caller has only just written it."""
        self.folder = folder
        self.path = folder / JOURNAL
        self.warnings: list[str] = []
        self._positions: dict[int, Campaign] = {}
        self._lines = Lines(self.path)
        try:
            self._load(known)
        except BaseException:
            self._lines.close()
            raise

    def _load(self, known: Campaign | None) -> None:
        """Find the last position that can be trusted, reading only the tail unless it is damaged."""
        self._end = self._lines.size()
        self._mended = False
        damage = None
        for start, line in self._lines.backward():
            self._lines.refuse_newer(line)
            if record := decode(line):
                try:
                    data = self._plain_position(record)
                    break
                except Lost as lost:
                    damage = str(lost)
            self._end = start
        else:
            message = _("No entry of this journal can be read. If campaign.toml is whole, play it as a scenario.")
            raise Unusable(self.path, message)
        self.head, self._checkpoint = _entry(record), record["checkpoint"]
        self.saved_at = datetime.fromisoformat(record["time"])
        self.campaign = known or read_position(data, self.path)
        self._outdated = is_outdated(data)
        if damage:
            message = _("The game goes back to entry {number}.").format(number=self.head.number)
            self.warnings.append(f"{damage} {message}")
        elif self._mended:
            self.warnings.append(_("The journal has a damaged entry; campaign.toml made up for it. No move is lost."))
        elif self._end < self._lines.size():
            self.warnings.append(_("The end of the journal was unfinished or damaged, and is left out."))

    def _lost(self, number: int) -> Lost:
        return Lost(_("Entry {number} of the journal (line {line}) is damaged.").format(number=number, line=number + 1))

    def _plain_position(self, record: Record) -> dict[str, Any]:
        """A checkpoint and the patches after it. The rules are never run again."""
        try:
            return self._patched(None, record["checkpoint"], record["entry"])
        except Lost:
            snapshot = read_snapshot(self.folder)
            if snapshot is None or not record["checkpoint"] <= snapshot[0] <= record["entry"]:
                raise
            data = self._patched(snapshot[1], snapshot[0] + 1, record["entry"])
            self._mended = True
            return data

    def _patched(self, data: dict[str, Any] | None, first: int, last: int) -> dict[str, Any]:
        records = self._lines.records(first)
        for number in range(first, last + 1):
            record = next(records, None)
            if record is None or record["entry"] != number:
                raise self._lost(number)
            if "state" in record:
                data = record["state"]
            elif data is not None:
                apply_patch(data, record["patch"])
        if data is None:
            raise self._lost(first)
        return data

    def _find(self, number: int) -> Record:
        record = next(self._lines.records(number), None)
        if record is None or record["entry"] != number:
            raise self._lost(number)
        return record

    def entry(self, number: int) -> Entry:
        return self.head if number == self.head.number else _entry(self._find(number))

    def position(self, number: int) -> Campaign:
        if number == self.head.number:
            return self.campaign
        return self._positions.get(number) or read_position(self._plain_position(self._find(number)), self.path)

    def close(self) -> None:
        self._lines.close()


class FileJournal(StoredJournal):
    """The one writer of a campaign."""

    def __init__(self, folder: Path, start: tuple[Entry, Campaign] | None = None) -> None:
        """With `start`, it makes a new campaign. Raises Unusable or OSError."""
        with contextlib.ExitStack() as undo:
            if start:
                folder.mkdir(parents=True, exist_ok=True)
            undo.callback(os.close, lock(folder))
            if start and (folder / JOURNAL).exists():
                raise Unusable(folder, _("There is a campaign here already."))
            if start:
                replace_file(folder / JOURNAL, encode(_record(start[0], 0, state=plain(start[1]))))
            super().__init__(folder, start[1] if start else None)
            undo.callback(super().close)
            self._writer = os.open(self.path, os.O_WRONLY | os.O_APPEND)
            undo.callback(os.close, self._writer)
            self._snapshot = snapshot_entry(folder)
            self._set_damage_aside()
            if self._mended or self._outdated:
                events = (Event("recovered", audience=()),) if self._mended else ()
                entry = Entry(self.head.number + 1, events=events, undo=self.head.undo, redo=self.head.redo)
                self._write(entry._replace(cause=self.head.number), self.campaign, checkpoint=True)
            self._resources = undo.pop_all()

    def _set_damage_aside(self) -> None:
        if rest := self._lines.read(self._end, self._lines.size()):
            aside = unused(self.folder, "journal.damaged-{}.jsonl")
            replace_file(aside, rest)
            os.ftruncate(self._writer, self._end)
            self.warnings[-1] += " " + _("What was left out is kept in {file}.").format(file=aside.name)
            if self._snapshot is not None and self._snapshot > self.head.number:
                # It is ahead of the journal now, and its entry number is about to be used again.
                (self.folder / SNAPSHOT).rename(unused(self.folder, "campaign.later-{}.toml"))
                self._snapshot = None

    def append(self, entry: Entry, campaign: Campaign) -> None:
        self._write(entry, campaign, checkpoint=entry.number - self._checkpoint >= CHECKPOINT_EVERY)

    def _write(self, entry: Entry, campaign: Campaign, *, checkpoint: bool) -> None:
        content = {"patch": diff(self.campaign, campaign)} | ({"state": plain(campaign)} if checkpoint else {})
        base = entry.number if checkpoint else self._checkpoint
        line = encode(_record(entry, base, **content))
        try:
            if self._lines.size() != self._end:  # an earlier failure could not be cleared up at the time
                os.ftruncate(self._writer, self._end)
            write_all(self._writer, line)
        except OSError:
            with contextlib.suppress(OSError):
                os.ftruncate(self._writer, self._end)
            raise
        self._end += len(line)
        self._positions[self.head.number] = self.campaign
        self._positions.pop(self.head.number - _REMEMBERED, None)
        self.head, self.campaign, self._checkpoint = entry, campaign, base

    def rest(self) -> None:
        if self._snapshot != self.head.number:
            # The journal holds everything, so a snapshot that will not fit can wait for the next rest.
            with contextlib.suppress(OSError):
                write_snapshot(self.folder, self.campaign, self.head.number)
                self._snapshot = self.head.number

    def close(self) -> None:
        self.rest()
        self._resources.close()
