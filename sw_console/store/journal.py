"""The journal on disk: the save, the undo and the recorded log in one file."""

import contextlib
import errno
import os
from pathlib import Path
from typing import Any

from attrs import evolve

from sw_console.core.errors import Unusable
from sw_console.core.event import Event
from sw_console.core.journal import Entry, Lost
from sw_console.core.plain import apply_patch, diff, plain
from sw_console.core.state import Campaign, Scene
from sw_console.core.words import _
from sw_console.store.disk import lock, replace_file, sync_folder, unused, write_all
from sw_console.store.entries import entry_of, record_of, stamp_for, stamp_of
from sw_console.store.lines import JOURNAL as JOURNAL
from sw_console.store.lines import LONGEST_LINE, Lines, Record, as_json, bare, decode, encode
from sw_console.store.position import is_outdated, read_position
from sw_console.store.sessions import Sitting, sitting_of
from sw_console.store.snapshot import SNAPSHOT, read_snapshot, snapshot_entry, write_snapshot

CHECKPOINT_EVERY = 250
_REMEMBERED = 256


class Damaged(Lost):
    def __init__(self, number: int) -> None:
        message = _("Entry {number} of the journal (line {line}) is damaged.")
        super().__init__(message.format(number=number, line=number + 1))
        self.number = number


def patch(data: dict[str, Any], record: Record) -> None:
    """Apply an entry's patch in place. Raises Damaged if it does not fit."""
    try:
        apply_patch(data, record["patch"])
    except (LookupError, TypeError, ValueError):
        raise Damaged(record["entry"]) from None


def short_journal_words(last: int) -> str:
    message = _("campaign.toml is of a later entry than the journal's last, which is {number}. Lines may be missing.")
    return message.format(number=last)


def cut_journal(lines: Lines, end: int, last: int) -> Path:
    """End a locked campaign at an offset, which follows entry `last`. Gives the file that keeps the original."""
    folder = lines.path.parent
    kept = unused(folder, "journal.original-{}.jsonl")
    replace_file(kept, lines.blocks(0, lines.size()))
    _cut(lines, end, last)
    return kept


def _cut(lines: Lines, end: int, last: int) -> None:
    folder = lines.path.parent
    if (snapshot_entry(folder) or 0) > last:
        # It is ahead of the journal now, and its entry number is about to be used again.
        (folder / SNAPSHOT).rename(unused(folder, "campaign.later-{}.toml"))
        sync_folder(folder)
    os.truncate(lines.path, end)
    lines.forget()


class StoredJournal:
    """Reads a campaign, even one that is open elsewhere, and never writes to it."""

    head: Entry
    campaign: Campaign

    def __init__(self, folder: Path, known: Campaign | None = None) -> None:
        """`known` is the last position, if the caller has only just written it."""
        self.folder = folder
        self.path = folder / JOURNAL
        self.warnings: list[str] = []
        self._recent: dict[int, tuple[Entry, Campaign]] = {}
        """What this process wrote last, so that an undo reads nothing."""
        self.lines = Lines(self.path)
        try:
            self._load(known)
        except BaseException:
            self.lines.close()
            raise

    def _load(self, known: Campaign | None) -> None:
        """Find the last position that can be trusted, reading only the tail unless it is damaged."""
        size = self.lines.size()
        self._mended = False
        damage: Damaged | None = None
        self._left_out = 0
        for start, line in self.lines.backward(size):
            self.lines.refuse_newer(line)
            record = decode(line)
            if record and record["entry"] < (damage.number if damage else size):
                try:
                    data = self.plain_position(record)
                    self.end = start + len(line)
                    break
                except Damaged as found:
                    damage = found
            self._left_out += bool(bare(line))
        else:
            raise self.lines.unreadable()
        self.head, self.stamp, self._checkpoint = entry_of(record), stamp_of(record), record["checkpoint"]
        self.saved_at = self.stamp.time
        self.campaign = known or read_position(data, self.path)
        self._outdated = is_outdated(data)
        self.as_stored: dict[str, Any] | None = None if known else data
        """The last position as the journal has it, until an entry is added."""
        if damage or self._left_out > 1:
            message = _("The game goes back to entry {number}.").format(number=self.head.number)
            self.warnings.append(f"{damage or Damaged(self.head.number + 1)} {message}")
        elif self._left_out:
            self.warnings.append(_("The end of the journal was unfinished or damaged, and is left out."))
        if self._mended and not damage:
            message = _("The journal has a damaged entry; campaign.toml made up for it. No move is lost.")
            self.warnings.insert(0, message)

    def plain_position(self, record: Record) -> dict[str, Any]:
        """A checkpoint and the patches after it. The rules are never run again. Raises Damaged."""
        try:
            return self._patched(None, record["checkpoint"], record)
        except Damaged as damage:
            snapshot = read_snapshot(self.folder)
            if snapshot is None or not damage.number <= snapshot[0] <= record["entry"]:
                raise
            data = self._patched(snapshot[1], snapshot[0] + 1, record)
            self._mended = True
            return data

    def _patched(self, data: dict[str, Any] | None, first: int, last: Record) -> dict[str, Any]:
        records = self.lines.records(first)
        for number in range(first, last["entry"] + 1):
            record = next(records, None)
            # Two entries have one number where two copies of a campaign were merged.
            if not record or record["entry"] != number or (number == last["entry"] and record["crc"] != last["crc"]):
                raise Damaged(number)
            if "state" in record:
                data = record["state"]
            elif data is None:
                raise Damaged(number)
            else:
                patch(data, record)
        assert data is not None
        return data

    def record(self, number: int) -> Record:
        """Raises Damaged."""
        record = next(self.lines.records(number), None)
        if record is None or record["entry"] != number:
            raise Damaged(number)
        return record

    def entry(self, number: int) -> Entry:
        if number == self.head.number:
            return self.head
        return self._recent[number][0] if number in self._recent else entry_of(self.record(number))

    def position(self, number: int) -> Campaign:
        if number == self.head.number:
            return self.campaign
        if number in self._recent:
            return self._recent[number][1]
        return read_position(self.plain_position(self.record(number)), self.path)

    def sitting(self) -> Sitting:
        """The last session."""
        return sitting_of(self.lines, self.record(self.head.number))

    def close(self) -> None:
        self.lines.close()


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
                first = record_of(start[0], stamp_for(*start, None), 0, state=plain(start[1]))
                replace_file(folder / JOURNAL, encode(first))
            super().__init__(folder, start[1] if start else None)
            undo.callback(super().close)
            self._writer = os.open(self.path, os.O_WRONLY | os.O_APPEND)
            undo.callback(os.close, self._writer)
            self._torn = False
            """A write failed, and what it left may not have been cleared up."""
            self._scenes: dict[str, tuple[Scene, bytes]] = {}
            self._tidy_the_end()
            self._snapshot = snapshot_entry(folder)
            if self._mended or self._outdated:
                events = (Event("recovered", audience=()),) if self._mended else ()
                head = self.head
                entry = Entry(head.number + 1, events=events, undo=head.undo, redo=head.redo, cause=head.number)
                self._write(entry, self.campaign, whole=True)
            self._resources = undo.pop_all()

    def _tidy_the_end(self) -> None:
        size, ahead = self.lines.size(), (snapshot_entry(self.folder) or 0) > self.head.number
        if self._left_out > 1:
            kept = cut_journal(self.lines, self.end, self.head.number)
            self.warnings[-1] += " " + _("The original is kept as {file}.").format(file=kept.name)
        elif self._left_out:
            kept = unused(self.folder, "journal.damaged-{}.jsonl")
            replace_file(kept, self.lines.blocks(self.end, size))
            self.warnings[-1] += " " + _("What was left out is kept in {file}.").format(file=kept.name)
        elif ahead:
            self.warnings.append(short_journal_words(self.head.number))
        if self.end < self.lines.size() or ahead:
            _cut(self.lines, self.end, self.head.number)
        if self.lines.read(self.end - 1, self.end) != b"\n":  # some editors drop the last one
            write_all(self._writer, b"\n")
            self.end += 1

    def append(self, entry: Entry, campaign: Campaign) -> None:
        # A field that a later release added is in no stored position, so no patch may lead through it.
        if self.as_stored is None or self.as_stored == plain(self.campaign):
            due = entry.number - self._checkpoint >= CHECKPOINT_EVERY
            self._write(entry, campaign, whole=due, patch=diff(self.campaign, campaign))
        else:
            self._write(entry, campaign, whole=True)

    def _state(self, campaign: Campaign) -> bytes:
        """A scene that was left is encoded only once, however many checkpoints hold it."""
        known = self._scenes
        self._scenes = {
            id: known[id] if id in known and known[id][0] is scene else (scene, as_json({id: plain(scene)})[1:-1])
            for id, scene in campaign.scenes.items()
        }
        rest = {key: value for key, value in plain(evolve(campaign, scenes={})).items() if key != "scenes"}
        return b'%s,"scenes":{%s}}' % (as_json(rest)[:-1], b",".join(text for _scene, text in self._scenes.values()))

    def _write(self, entry: Entry, campaign: Campaign, *, whole: bool, **content: Any) -> None:
        stamp, checkpoint = stamp_for(entry, campaign, self.stamp), entry.number if whole else self._checkpoint
        line = encode(record_of(entry, stamp, checkpoint, **content), self._state(campaign) if whole else b"")
        if len(line) >= LONGEST_LINE:
            raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
        if self._torn:
            os.ftruncate(self._writer, self.end)
        file = os.fstat(self._writer)
        if file.st_size != self.end or not file.st_nlink:  # as by a checkout: the line would go where nobody reads it
            raise OSError(errno.ESTALE, _("another program has changed the journal; open the campaign again"))
        self._torn = True
        try:
            write_all(self._writer, line)
        except OSError:
            with contextlib.suppress(OSError):
                os.ftruncate(self._writer, self.end)
            raise
        self._torn, self.as_stored = False, None
        self.lines.remember(entry.number, self.end)
        self.end += len(line)
        self._recent[self.head.number] = self.head, self.campaign
        self._recent.pop(self.head.number - _REMEMBERED, None)
        self.head, self.stamp, self.campaign, self._checkpoint = entry, stamp, campaign, checkpoint

    def rest(self) -> None:
        if self._snapshot != self.head.number and os.fstat(self._writer).st_nlink:
            # The journal holds everything, so a snapshot that will not fit can wait for the next rest.
            with contextlib.suppress(OSError):
                write_snapshot(self.folder, self.campaign, self.head.number)
                self._snapshot = self.head.number

    def close(self) -> None:
        self.rest()
        self._resources.close()
