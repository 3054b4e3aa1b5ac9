"""Checks every line of a journal, and recovers a campaign up to its first fault."""

import contextlib
import os
from pathlib import Path
from typing import Any

from attrs import define, field

from sw_console.engine.errors import Fault, LoadError
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.store.campaigns.snapshot import SNAPSHOT, snapshot_entry
from sw_console.store.files.disk import lock, unused_path
from sw_console.store.journal.disk_journal import Damaged, apply_record, cut_journal
from sw_console.store.journal.journal_file import JOURNAL, JournalReader, Record, decode, has_checksum, strip_line
from sw_console.store.journal.lost_entries import OtherJournal, other_journals, short_journal_message
from sw_console.store.journal.migration import TooNew, migrate_campaign
from sw_console.store.journal.position import read_position

MOST_FAULTS = 100
"""After so many, it stops looking."""


@define
class VerifyReport:
    """What `verify` found in a journal."""

    entries: int = 0
    sessions: int = 0
    checkpoints: int = 0
    faults: list[tuple[int, str]] = field(factory=list)
    """Each with its line, from 1."""
    warnings: list[str] = field(factory=list)
    sound_to: int | None = None
    """The last entry before any fault. None if the very first is faulty."""
    sound_bytes: int = 0
    longer: list[OtherJournal] = field(factory=list)
    """The other journals in the folder that go on from where this one ends."""


def _difference(a: Any, b: Any) -> str:
    """Return the path to the first value in which two plain positions differ."""
    path = []
    while isinstance(a, dict) and isinstance(b, dict):
        path.append(key := next(key for key in (*a, *b) if key not in a or key not in b or a[key] != b[key]))
        a, b = a.get(key), b.get(key)
    return ".".join(map(str, path))


class _Walk:
    """Follows a journal's entries. After a fault, the position is unknown until the next checkpoint."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.data: dict[str, Any] | None = None
        self.last: Record | None = None
        self._format = 1
        self._skipped = False

    def skip(self) -> None:
        self.data, self._skipped = None, True

    def follow(self, record: Record) -> str:
        """Apply the next entry, and return what is wrong with it, if anything."""
        fault = self._out_of_order(record)
        if fault:
            self.data = None
        if self.data is not None and "patch" in record:
            try:
                apply_record(self.data, record)
            except Damaged:
                self.data, fault = None, _("Its patch does not fit the position.")
        if "state" in record:
            if self.data is not None and "patch" in record and self.data != record["state"]:
                fault = _("This checkpoint differs from the patches before it, at {path}.")
                fault = fault.format(path=_difference(self.data, record["state"]))
            self.data, self._format = record["state"], record["format"]
            fault = fault or self.unreadable()
        self.last, self._skipped = record, False
        return fault

    def _out_of_order(self, record: Record) -> str:
        last, number = self.last, record["entry"]
        due = last["entry"] + 1 if last else 0
        if number < due or (number > due and not self._skipped):
            return _("Entry {found} is here, where entry {due} should be.").format(found=number, due=due)
        if number == due and record["checkpoint"] != (number if "state" in record else last and last["checkpoint"]):
            return _("It names the wrong checkpoint.")
        if last and record["session"] < last["session"]:
            return _("Its session is earlier than that of the line before.")
        return ""

    def unreadable(self) -> str:
        """Return why the present position cannot be read, if it cannot."""
        try:
            if self.data is not None:
                read_position(migrate_campaign(self.data, self._format), "")
        except TooNew as error:
            raise LoadError(self._path, *error.faults) from None
        except LoadError as error:
            self.data = None
            return _("Its position cannot be read: {cause}").format(cause=str(error).partition("\n")[0])
        return ""


def verify(folder: Path) -> VerifyReport:
    """Check a campaign, which may be open, and change nothing. Raises OSError, or LoadError for a newer format."""
    report, walk, checked = VerifyReport(), _Walk(folder / JOURNAL), (None, 0)
    saved, row, last = snapshot_entry(folder), 0, -1
    with contextlib.closing(JournalReader(folder / JOURNAL)) as lines:
        for row, (at, line) in enumerate(lines.forward(), 1):
            if not strip_line(line):
                continue
            lines.refuse_newer(line)
            if record := decode(line):
                fault, last = walk.follow(record), record["entry"]
                report.entries += 1
                report.checkpoints += "state" in record
                report.sessions = max(report.sessions, record["session"])
                if not (fault or report.faults):
                    report.sound_to, report.sound_bytes = last, at + len(line)
                    checked = (last, at + len(line)) if "state" in record else checked
            elif report.entries and not line.endswith(b"\n"):
                message = _("Line {line} was never finished. It is set aside when the campaign is next opened.")
                report.warnings.append(message.format(line=row))
                break
            else:
                walk.skip()
                fault = (
                    _("It is no entry of a journal.") if has_checksum(line) else _("Its checksum is wrong or missing.")
                )
            report.faults += [(row, fault)] if fault else []
            if len(report.faults) >= MOST_FAULTS:
                report.warnings.append(_("The lines after these were not checked."))
                return report
        if not report.entries:
            report.faults[:] = [(1, lines.unreadable().faults[0].message)]
    if fault := walk.unreadable():
        if not report.faults:
            report.sound_to, report.sound_bytes = checked
        report.faults.append((row, fault))
    if not report.faults and walk.last:
        _check_length(folder, report, walk.last, saved or 0, row)
    return report


def _check_length(folder: Path, report: VerifyReport, last: Record, saved: int, row: int) -> None:
    """Add a fault if another file in the folder shows that the journal was longer. `saved` is the snapshot's entry."""
    with contextlib.closing(JournalReader(folder / JOURNAL)) as lines:
        others = other_journals(lines, last)
    report.warnings += [other.words() for other in others]
    report.longer = [other for other in others if other.continues]
    reached = {clean(other.path.name): other.last for other in report.longer}
    if saved > last["entry"]:
        report.warnings.append(short_journal_message(last["entry"]))
        reached[SNAPSHOT] = saved
    if reached:
        message = _("The journal has been shortened: it ends at entry {last}, but {file} reaches entry {number}.")
        file = max(reached, key=reached.__getitem__)
        report.faults.append((row, message.format(last=last["entry"], file=file, number=reached[file])))


def recover(folder: Path) -> tuple[VerifyReport, Path | None]:
    """Cut a campaign back to before its first fault. Return the report, and the file that keeps the original."""
    descriptor = lock(folder)
    try:
        report = verify(folder)
        if not report.faults:
            return report, None
        with contextlib.closing(JournalReader(folder / JOURNAL)) as lines:
            if report.sound_to is None:
                message = _("Nothing comes before the damage, so nothing was changed.")
                raise LoadError(lines.path, Fault(_("line {number}").format(number=report.faults[0][0]), message))
            for other in report.longer:
                other.path.rename(unused_path(folder, "journal.original-{}.jsonl"))
            return report, cut_journal(lines, report.sound_bytes, report.sound_to)
    finally:
        os.close(descriptor)
