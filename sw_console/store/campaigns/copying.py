"""A new campaign from another, up to any entry, to try another ending."""

import contextlib
import os
import shlex
import tempfile
from pathlib import Path

from sw_console.engine.errors import LoadError, Refusal
from sw_console.engine.journal import UnreadableEntry
from sw_console.i18n.text import clean, folded
from sw_console.i18n.translate import _
from sw_console.store.campaigns.saves_folder import numbered, require_fit_for_campaign, saves_folder
from sw_console.store.campaigns.snapshot import snapshot_text, write_snapshot
from sw_console.store.files.disk import replace_file, sync_folder
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.store.journal.journal_file import JOURNAL
from sw_console.store.journal.journal_index import JournalIndex
from sw_console.store.pictures import copy_pictures


def copy_folder(folder: Path) -> Path:
    """Return a free name for a copy, in the saves folder."""
    return numbered(saves_folder(), f"{folder.resolve().name}-copy")


def _is_number(text: str) -> bool:
    return text.removeprefix("-").isdecimal() and len(text) < 19


def entry_named(journal: StoredJournal, at: int | str | None, index: JournalIndex | None = None) -> int:
    """Return the entry that a number or a bookmark names, or the last for None. Raises LoadError.

    A bookmark called "12" wins over entry 12, which "#12" names.
    """
    last = journal.head.number
    if at is None:
        return last
    if isinstance(at, str):
        index = index or JournalIndex(journal)
        is_bookmark = folded(at) in map(folded, index.bookmarks.values())
        if is_bookmark or not _is_number(at.removeprefix("#")):
            try:
                return index.bookmark(at)
            except Refusal as refusal:
                raise LoadError(journal.folder, refusal.message) from None
        at = at.removeprefix("#")
    if not 0 <= int(at) <= last:
        raise LoadError(journal.folder, _("The journal's entries run from 0 to {last}.").format(last=last))
    return int(at)


def copy_campaign(folder: Path, target: Path, at: int | str | None = None) -> int:
    """Copy a campaign up to an entry, and return that entry's number. Raises LoadError or OSError.

    The original is only read, so it may be open.
    """
    require_fit_for_campaign(target)
    if os.path.lexists(target) and (not target.is_dir() or any(target.iterdir())):
        raise LoadError(target, _("There is something here already. Choose another name for the copy."))
    with contextlib.closing(StoredJournal(folder)) as journal:
        number = entry_named(journal, at)
        try:
            campaign = journal.position(number)
            end = journal.end if number == journal.head.number else journal.lines.end_of(journal.record(number))
        except UnreadableEntry as lost:
            raise LoadError(journal.path, str(lost)) from None
        target.parent.mkdir(parents=True, exist_ok=True)
        # It is made out of sight, so that a copy that is cut short is never taken for a campaign.
        with tempfile.TemporaryDirectory(prefix=".copy-", dir=target.parent) as hidden:
            (draft := Path(hidden, "campaign")).mkdir()
            replace_file(draft / JOURNAL, journal.lines.blocks(0, end))
            write_snapshot(draft, snapshot_text(campaign, number))
            copy_pictures(folder, draft)
            draft.rename(target)
    sync_folder(target.parent)
    return number


def copied_message(target: Path, last: int) -> str:
    """Return the message that says how to play a copy."""
    name = target.name if target.parent == saves_folder() else str(target)
    message = _("Copied up to entry {number}. To play the copy: sw-console play {name}")
    return clean(message.format(number=last, name=shlex.quote(name)))
