"""The journal on disk: the save, the undo and the recorded log in one file."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from sw_console.engine.errors import LoadError
from sw_console.engine.event import Event
from sw_console.engine.journal import Entry, NotSaved, UnreadableEntry
from sw_console.engine.patch import apply_patch, diff, plain
from sw_console.engine.state import Campaign
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.store.campaigns.snapshot import (
    keep_later_snapshot,
    read_snapshot,
    snapshot_entry,
    snapshot_text,
    write_snapshot,
)
from sw_console.store.files.disk import lock, make_folder, replace_file, unused_path
from sw_console.store.journal.appending import Displaced, JournalAppender
from sw_console.store.journal.entries import Stamp, entry_of, record_of, stamp_for, stamp_of
from sw_console.store.journal.journal_file import (
    JOURNAL,
    LONGEST_LINE,
    JournalReader,
    Record,
    decode,
    encode,
    strip_line,
)
from sw_console.store.journal.lost_entries import other_journals, short_journal_message
from sw_console.store.journal.migration import PlainPosition
from sw_console.store.journal.patching import patched
from sw_console.store.journal.position import is_outdated, read_position
from sw_console.store.journal.scene_cache import SceneCache, unabridged_scenes
from sw_console.store.journal.sessions import PlaySession, session_of
from sw_console.store.journal.stepping import Position, next_position, old_data

T = TypeVar("T")
CHECKPOINT_EVERY = 250
_RECENT_ENTRIES = 1024
_RECENT_POSITIONS = 128
"""More than a page of a seat's log asks for. They share all that did not change between them."""


class Damaged(UnreadableEntry):
    """An entry is missing, fails its checksum, or has a patch that does not fit."""

    def __init__(self, number: int) -> None:
        message = _("Entry {number} of the journal (line {line}) is damaged.")
        super().__init__(message.format(number=number, line=number + 1))
        self.number = number


def apply_record(data: dict[str, Any], record: Record) -> None:
    """Apply an entry's patch in place. Raises Damaged if it does not fit."""
    try:
        apply_patch(data, record["patch"])
    except (LookupError, TypeError, ValueError):
        raise Damaged(record["entry"]) from None


def _remember(recent: dict[int, T], number: int, value: T, most: int) -> T:
    """Keep a value as the latest used, drop the one unused for longest if there are too many, and return the value."""
    recent.pop(number, None)
    recent[number] = value
    if len(recent) > most:
        del recent[next(iter(recent))]
    return value


@contextlib.contextmanager
def _refusing_what_is_unreadable() -> Iterator[None]:
    """Turn a failure to encode a position, or to read it back, into NotSaved."""
    try:
        yield
    except Exception as error:  # a plugin's classes and validators may raise anything
        message = _("The game made a position that could not be opened again. Tell its author: {cause}")
        raise NotSaved(message.format(cause=str(error).partition("\n")[0])) from error


def _first_line(folder: Path, entry: Entry, campaign: Campaign) -> bytes:
    try:
        with _refusing_what_is_unreadable():
            line = encode(record_of(entry, stamp_for(entry, campaign, None), 0, state=plain(campaign)))
            read_position(_read_back(line)["state"], "")
    except NotSaved as error:
        raise LoadError(folder, str(error)) from None
    return line


def _read_back(line: bytes) -> Record:
    if (record := decode(line)) is None:
        raise ValueError(_("It is no entry of a journal."))
    return record


def cut_journal(lines: JournalReader, end: int, last: int) -> Path:
    """Cut a locked journal at an offset, which follows entry `last`. Return the file that keeps the original."""
    folder = lines.path.parent
    kept = unused_path(folder, "journal.original-{}.jsonl")
    replace_file(kept, lines.blocks(0, lines.size()))
    keep_later_snapshot(folder, last)
    os.truncate(lines.path, end)
    lines.forget()
    return kept


class StoredJournal:
    """Reads a campaign, even one that is open elsewhere, and never writes to it."""

    head: Entry
    campaign: Campaign

    def __init__(self, folder: Path, known: Campaign | None = None) -> None:
        """Open a campaign. `known` is its last position, if the caller has only just written it."""
        self.folder = folder
        self.path = folder / JOURNAL
        self.warnings: list[str] = []
        self._scenes = SceneCache()
        self._entries: dict[int, Entry] = {}
        self._dates: dict[int, str] = {}
        self._positions: dict[int, Campaign] = {}
        self._run: dict[int, Position] = {}
        """The positions from one checkpoint on, each sharing most of the one before, so that undos read it once."""
        self.lines = JournalReader(self.path)
        try:
            self._load(known)
        except BaseException:
            self.lines.close()
            raise

    def _load(self, known: Campaign | None) -> None:
        """Find the last position that can be trusted, reading only the tail unless it is damaged."""
        saved = snapshot_entry(self.folder) or 0  # first, as a writer may add an entry and a snapshot meanwhile
        size = self.lines.size()
        self._recovered = False
        damage: Damaged | None = None
        self._left_out = 0
        for start, line in self.lines.backward(size):
            self.lines.refuse_newer(line)
            record = decode(line)
            if record and record["entry"] < (damage.number if damage else size):
                try:
                    is_opening = record["entry"] == start == 0 and "state" in record
                    data, format = (record["state"], record["format"]) if is_opening else self.plain_position(record)
                    self.end = start + len(line)
                    break
                except Damaged as found:
                    damage = found
            self._left_out += bool(strip_line(line))
        else:
            raise self.lines.unreadable()
        self.head, self.stamp, self._checkpoint = entry_of(record), stamp_of(record), record["checkpoint"]
        self.saved_at = self.stamp.time
        self.campaign = known or self._scenes.read(data, format, self.path, is_last=True)
        self._outdated = is_outdated(data, format)
        self._add_warnings(record, damage, saved)

    def _add_warnings(self, record: Record, damage: Damaged | None, saved: int) -> None:
        """Say what was wrong with a journal whose last sound entry is `record`. `saved` is the snapshot's entry."""
        self.warnings += [other.words() for other in other_journals(self.lines, record)]
        if saved > self.head.number and not damage:
            self.warnings.append(short_journal_message(self.head.number))
        if damage or self._left_out > 1:
            message = _("The game goes back to entry {number}.").format(number=self.head.number)
            self.warnings.insert(0, f"{damage or Damaged(self.head.number + 1)} {message}")
        elif self._left_out:
            self.warnings.insert(0, _("The end of the journal was unfinished or damaged, and is left out."))
        if self._recovered and not damage:
            message = _("The journal has a damaged entry; campaign.toml made up for it. No move is lost.")
            self.warnings.insert(bool(self._left_out), message)

    def plain_position(self, record: Record) -> tuple[PlainPosition, int]:
        """Return an entry's whole position as stored, and its format. Raises Damaged.

        It is a checkpoint, or the snapshot, with the later patches. The rules are never run again.
        """
        try:
            return self._patched(None, 0, record["checkpoint"], record)
        except Damaged as damage:
            snapshot = read_snapshot(self.folder)
            if snapshot is None or not damage.number <= snapshot.entry <= record["entry"]:
                raise
            found = self._patched(snapshot.data, snapshot.format, snapshot.entry + 1, record)
            self._recovered = True
            return found

    def _patched(self, data: PlainPosition | None, format: int, first: int, last: Record) -> tuple[PlainPosition, int]:
        records = self.lines.records(first)
        for number in range(first, last["entry"] + 1):
            record = next(records, None)
            # Two entries have one number where two copies of a campaign were merged.
            if not record or record["entry"] != number or (number == last["entry"] and record["crc"] != last["crc"]):
                raise Damaged(number)
            if "state" in record:
                data, format = record["state"], record["format"]
            elif data is None or record["format"] != format:
                raise Damaged(number)
            else:
                apply_record(data, record)
        assert data is not None
        return data, format

    def record(self, number: int) -> Record:
        """Return an entry as stored. Its `state` is abridged, so read that with `read_whole`. Raises Damaged."""
        record = next(self.lines.records(number, self._scenes.abridge), None)
        if record is None or record["entry"] != number:
            raise Damaged(number)
        return record

    def entry(self, number: int) -> Entry:
        """Return an entry. Raises Damaged."""
        if number == self.head.number:
            return self.head
        entry = self._entries.get(number) or entry_of(self.record(number))
        return _remember(self._entries, number, entry, _RECENT_ENTRIES)

    def position(self, number: int) -> Campaign:
        """Return the position after an entry. Raises Damaged or LoadError."""
        if number == self.head.number:
            return self.campaign
        campaign = self._positions.get(number) or (self._run.get(number) or self._run_up_to(number)).campaign
        return _remember(self._positions, number, campaign, _RECENT_POSITIONS)

    def _run_up_to(self, number: int) -> Position:
        """Return an entry's position, and keep those between its checkpoint and it."""
        record = self.record(number)
        if (first := record["checkpoint"]) not in self._run:
            self._run = {}
            with contextlib.suppress(Damaged):
                self._run = {first: self.read_whole(self.record(first))}
        if self._run and number not in self._run:
            for step, position in self.positions_after(*max(self._run.items(), key=lambda each: each[0])):
                self._run[step["entry"]] = position
                if step["entry"] >= number:
                    break
        return self._run.get(number) or self.read_whole(record)

    def read_whole(self, record: Record) -> Position:
        """Return an entry's position without building on another. Raises Damaged or LoadError."""
        data, format = (record["state"], record["format"]) if record.get("state") else self.plain_position(record)
        campaign, scenes = self._scenes.read(data, format, self.path), unabridged_scenes(data)
        if not is_outdated(data | {"scenes": scenes}, format):
            return Position(campaign)
        if len(scenes) < len(data.get("scenes", ())):
            data, format = self.plain_position(record)
        return Position(campaign, old_data(data, format))

    def positions_after(self, number: int, position: Position) -> Iterator[tuple[Record, Position]]:
        """Yield the entries after one whose position is given, each with its own, as long as their patches fit."""
        for expected, record in enumerate(self.lines.records(number + 1), number + 1):
            if record["entry"] != expected:
                return
            try:
                position = next_position(position, record)
            except LoadError:
                return
            yield record, position

    def date_of(self, number: int) -> str:
        if number not in self._dates:
            with contextlib.suppress(Damaged):
                self._dates[number] = stamp_of(self.record(number)).time.date().isoformat()
        return self._dates.get(number, "")

    def last_session(self) -> PlaySession:
        return session_of(self.lines, self.record(self.head.number))

    def close(self) -> None:
        self.lines.close()


class FileJournal(StoredJournal):
    """The one writer of a campaign."""

    def __init__(self, folder: Path, start: tuple[Entry, Campaign] | None = None) -> None:
        """Lock and open a campaign, or with `start` make a new one. Raises LoadError or OSError."""
        first = _first_line(folder, *start) if start else b""
        if start:
            make_folder(folder)
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(os.close, held := lock(folder))
            if start and (folder / JOURNAL).exists():
                raise LoadError(folder, _("There is a campaign here already."))
            if start:
                replace_file(folder / JOURNAL, first)
            super().__init__(folder, start[1] if start else None)
            on_failure.callback(super().close)
            self._file = JournalAppender(held, self.lines)
            on_failure.pop_all()
        self.trouble = ""
        """Why the campaign's path no longer holds this journal, and where that is kept, as of the last rest."""
        try:
            self._begin()
        except BaseException:
            self._release()
            raise

    def _begin(self) -> None:
        """Set aside a damaged end, and add a checkpoint if the position was recovered or migrated."""
        if self._left_out > 1:
            kept = cut_journal(self.lines, self.end, self.head.number)
            self.warnings[0] += " " + _("The original is kept as {file}.").format(file=kept.name)
        elif self._left_out:
            kept = unused_path(self.folder, "journal.damaged-{}.jsonl")
            replace_file(kept, self.lines.blocks(self.end, self.lines.size()))
            self.warnings[0] += " " + _("What was left out is kept in {file}.").format(file=kept.name)
        if self.end < self.lines.size():
            os.truncate(self.path, self.end)
            self.lines.forget()
        self._file.start_at(self.end)
        self.end = self._file.end
        self._snapshot = snapshot_entry(self.folder)
        if self._recovered or self._outdated:
            try:
                self._write(self._checkpoint_entry(recovered=self._recovered), self.campaign, whole=True)
            except NotSaved as error:
                raise LoadError(self.folder, str(error)) from None

    def _checkpoint_entry(self, *, recovered: bool) -> Entry:
        """Return a next entry that changes nothing, and that undo passes over."""
        head, events = self.head, (Event("recovered", audience=()),) if recovered else ()
        return Entry(head.number + 1, events=events, undo=head.undo, redo=head.redo, cause=head.number)

    def append(self, entry: Entry, campaign: Campaign) -> None:
        """Add an entry and return once it is on disk, with a checkpoint if one is due. Raises NotSaved or OSError."""
        fits = self._scenes.can_patch(self.campaign, campaign)
        due = entry.number - self._checkpoint >= CHECKPOINT_EVERY
        self._write(entry, campaign, whole=due or not fits, with_patch=fits)

    def _line(self, entry: Entry, campaign: Campaign, stamp: Stamp, *, whole: bool, with_patch: bool) -> bytes:
        """Return an entry's line, once what it changes has been read back. Raises NotSaved."""
        with _refusing_what_is_unreadable():
            record = record_of(entry, stamp, entry.number if whole else self._checkpoint)
            changes = {"patch": diff(self.campaign, campaign)}
            line = encode(record | changes)
            patched(self.campaign, _read_back(line)["patch"])
            if whole:
                line = encode(record | changes if with_patch else record, self._scenes.encode(campaign))
        if len(line) >= LONGEST_LINE:
            raise NotSaved(_("A position may take up to {most} MB.").format(most=LONGEST_LINE >> 20))
        return line

    def _write(self, entry: Entry, campaign: Campaign, *, whole: bool, with_patch: bool = False) -> None:
        stamp = stamp_for(entry, campaign, self.stamp)
        line = self._line(entry, campaign, stamp, whole=whole, with_patch=with_patch)
        try:
            if self._is_behind_snapshot():
                self._file.check()
                keep_later_snapshot(self.folder, self.head.number)
                self._snapshot = None
            self._file.append(line)
        except Displaced as error:
            raise NotSaved(self._rescue(error)) from None
        self.lines.remember(entry.number, self.end)
        self.end = self._file.end
        self._scenes.written(campaign)
        _remember(self._entries, self.head.number, self.head, _RECENT_ENTRIES)
        _remember(self._positions, self.head.number, self.campaign, _RECENT_POSITIONS)
        self.head, self.stamp, self.campaign = entry, stamp, campaign
        self._checkpoint = entry.number if whole else self._checkpoint

    def _is_behind_snapshot(self) -> bool:
        """Return whether the journal was found shortened. The snapshot stays to show that, until play goes on."""
        return (self._snapshot or 0) > self.head.number

    def _rescue(self, error: Displaced) -> str:
        """Keep this journal safe, and return words for what has happened to it."""
        entry = self._checkpoint_entry(recovered=True)
        checkpoint = encode(record_of(entry, self.stamp, entry.number), self._scenes.encode(self.campaign))
        self._run, self._positions, self._entries = {}, {}, {}  # they may have been read from another's lines
        return clean(f"{error} {self._file.rescue(checkpoint)}".strip())

    def on_idle(self) -> None:
        """Bring the snapshot up to date, or rescue the journal if another program has displaced it."""
        is_due = self._snapshot != self.head.number and not self._is_behind_snapshot()
        text = snapshot_text(self.campaign, self.head.number) if is_due else None
        self.trouble = ""
        try:
            self._file.check()
            if text:
                keep_later_snapshot(self.folder, self.head.number)
                write_snapshot(self.folder, text)
                self._snapshot = self.head.number
        except Displaced as error:
            self.trouble = self._rescue(error)
        except OSError:
            pass  # the journal holds everything, so a snapshot that will not fit can wait for the next rest

    def close(self) -> None:
        if self.lines.closed:
            return
        try:
            self.on_idle()
        finally:
            self._release()

    def _release(self) -> None:
        self._file.close()
        self.lines.close()
