"""Adds lines to the journal that is at a campaign's path, while other programs may move or replace it."""

import contextlib
import os
import shlex
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from sw_console.engine.errors import LoadError
from sw_console.engine.journal import NotSaved
from sw_console.i18n.translate import _
from sw_console.store.campaigns.saves_folder import numbered, saves_folder
from sw_console.store.files.disk import lock, make_folder, replace_file, sync_file, sync_folder, unused_path, write_all
from sw_console.store.journal.journal_file import JOURNAL, JournalReader

_KEPT_LINES = 300
"""So many of the latest lines stay in memory, in case the file is cut short or written over."""
_ATTEMPTS = 3


class Displaced(NotSaved):
    """The journal at the campaign's path is not the one that this process was writing."""


def _is_at(descriptor: int, path: Path) -> bool:
    """Return whether a path leads to this open file or folder."""
    try:
        return os.path.samestat(os.fstat(descriptor), path.stat())
    except (FileNotFoundError, NotADirectoryError):
        return False


class JournalAppender:
    """The lock on a campaign's folder, and the journal's end. It switches to an identical copy of either."""

    def __init__(self, held: int, lines: JournalReader) -> None:
        """Take over `held`, the folder's lock. `lines` is kept reading the file that is written."""
        self._lines, self._path, self._folder = lines, lines.path, lines.path.parent
        self._writer = os.open(self._path, os.O_WRONLY | os.O_APPEND)
        self._lock = held
        self.end = 0
        self._latest: deque[bytes] = deque(maxlen=_KEPT_LINES)
        self._unwanted = b""
        """A line that was not acknowledged, some or all of which may still be in the file."""
        self._written_at = os.fstat(self._writer).st_mtime_ns
        self._rescued: tuple[int, Path] | None = None
        """Where this process's journal was put for safety, and where that journal ended."""

    def start_at(self, end: int) -> None:
        """Note where the last entry ends, and give it a line break if an editor dropped that."""
        if self._lines.read(end - 1, end) != b"\n":
            write_all(self._writer, b"\n")
            end += 1
        self.end, self._written_at = end, os.fstat(self._writer).st_mtime_ns
        self._latest.append(next(self._lines.backward(end))[1])

    def append(self, line: bytes) -> None:
        """Return once the line is on disk, in the file at the campaign's path. Raises Displaced or OSError."""
        for _attempt in range(_ATTEMPTS):
            self.check()
            self._unwanted = line
            try:
                write_all(self._writer, line)
                arrived = self._has_arrived(line)
            except OSError:
                with contextlib.suppress(OSError):
                    self._remove_unwanted()
                raise
            if arrived:
                self._unwanted, self._written_at = b"", os.fstat(self._writer).st_mtime_ns
                self._latest.append(line)
                self.end += len(line)
                return
        self.check()
        raise Displaced(_("Another program keeps replacing {file}. Pause it, then try again.").format(file=self._path))

    def _has_arrived(self, line: bytes) -> bool:
        """Return whether the file at the path has the line just written, even if it was replaced meanwhile."""
        if self._is_in_place():
            return self._lines.read(self.end, self.end + len(line)) == line
        with contextlib.suppress(Displaced):
            self._switch_to_copy(line)
            return True
        return False

    def _remove_unwanted(self) -> None:
        """Cut off what a refused command left in the file, and nothing that another program wrote."""
        size, line = self._lines.size(), self._unwanted
        if line and size >= len(line) and self._lines.read(size - len(line), size) == line:
            os.ftruncate(self._writer, size - len(line))
        elif self.end < size < self.end + len(line) and line.startswith(self._lines.read(self.end, size)):
            os.ftruncate(self._writer, self.end)
        self._unwanted = b""
        if line:
            sync_file(self._writer)

    def check(self) -> None:
        """Make sure that the next line will follow ours, at the campaign's path. Raises Displaced or OSError."""
        self._remove_unwanted()
        if not self._is_in_place():
            self._switch_to_copy()
        elif self._may_have_changed():
            self._require_same(self._lines)
        if self._rescued and self._rescued[1].parent == self._folder:  # the journal holds all of it again
            self._rescued[1].unlink(missing_ok=True)
        self._rescued = None

    def _may_have_changed(self) -> bool:
        """Return whether the open file's time, size or last checksum is not as we left it."""
        file, ending = os.fstat(self._writer), self._latest[-1][-32:]
        found = file.st_mtime_ns, file.st_size, self._lines.read(self.end - len(ending), self.end)
        return found != (self._written_at, self.end, ending)

    def _is_in_place(self) -> bool:
        return _is_at(self._writer, self._path) and _is_at(self._lock, self._folder)

    def _has_latest(self, lines: JournalReader) -> bool:
        """Return whether a file has our latest lines where we wrote them. Each has its time and its checksum."""
        latest = b"".join(self._latest)
        return lines.read(self.end - len(latest), self.end) == latest

    def _require_same(self, lines: JournalReader, extra: bytes = b"") -> None:
        """Raise Displaced, with the cause, unless a file is our journal and then `extra`."""
        if not self._has_latest(lines):
            if lines.size() < self.end:
                message = _("Another program has cut {file} short, or put an older copy in its place.")
            else:
                message = _("Another program has changed {file}, or put a different copy in its place.")
        elif lines.size() != self.end + len(extra) or lines.read(self.end, lines.size()) != extra:
            message = _("Another program has added to {file}, or put a newer copy in its place.")
        else:
            return
        way_out = _("To go on from that file, leave and open the campaign again.")
        raise Displaced(f"{message.format(file=self._path)} {way_out}")

    def _switch_to_copy(self, extra: bytes = b"") -> None:
        """Lock and write what is at the path, if it is our journal and then `extra`. Raises Displaced or OSError."""
        if not self._folder.is_dir():
            message = _("The folder {folder} has been moved or deleted. Put it back, or leave and open it where it is.")
            raise Displaced(message.format(folder=self._folder))
        if not self._path.is_file():
            raise Displaced(
                _("{file} has been renamed or deleted. Put it back, then try again.").format(file=self._path)
            )
        with contextlib.ExitStack() as unless_taken:
            try:
                held = os.dup(self._lock) if _is_at(self._lock, self._folder) else lock(self._folder)
            except LoadError:
                message = _("The folder {folder} has been replaced, and another console has opened it. Play there.")
                raise Displaced(message.format(folder=self._folder)) from None
            unless_taken.callback(os.close, held)
            writer = os.open(self._path, os.O_WRONLY | os.O_APPEND)
            unless_taken.callback(os.close, writer)
            copy = unless_taken.enter_context(contextlib.closing(JournalReader(self._path)))
            self._require_same(copy, extra)
            if not self._begins_as_ours(copy):
                message = _("Another program has changed {file}, or put a different copy in its place.")
                raise Displaced(message.format(file=self._path))
            sync_file(writer)  # the program that made the copy may not have
            sync_folder(self._folder)
            unless_taken.pop_all()
        self.close()
        self._lock, self._writer, self._written_at = held, writer, os.fstat(writer).st_mtime_ns
        self._lines.take_over(copy)

    def _begins_as_ours(self, copy: JournalReader) -> bool:
        """Return whether a copy has every byte of the file that we have open, unless that one has been changed."""
        pairs = zip(self._lines.blocks(0, self.end), copy.blocks(0, self.end), strict=True)
        return not self._has_latest(self._lines) or all(ours == theirs for ours, theirs in pairs)

    def rescue(self, checkpoint: bytes) -> str:
        """Keep our journal where its owner can find it, unless it is safe. Return words that say where.

        `checkpoint` is a further line with the whole position, for when the journal's beginning has been lost.
        """
        try:
            if not (self._rescued and self._rescued[0] == self.end and self._rescued[1].is_file()):
                if self._is_safe():
                    return ""
                self._rescued = self.end, self._rescue_path()
                replace_file(self._rescued[1], self._our_blocks(checkpoint))
        except OSError as error:
            return _("The game as this console has it could not be kept: {cause}.").format(cause=error.strerror)
        kept = self._rescued[1]
        if kept.name == JOURNAL:
            message = _("The game as this console has it is kept: sw-console play {folder}")
            return message.format(folder=shlex.quote(str(kept.parent)))
        message = _("The game as this console has it is kept as {file}. To go on from it, swap it for journal.jsonl.")
        return message.format(file=kept.name)

    def _is_safe(self) -> bool:
        """Return whether all our entries are in the file at the path, or in our own folder, wherever that is."""
        with contextlib.suppress(OSError), contextlib.closing(JournalReader(self._path)) as lines:
            if self._has_latest(lines) and self._begins_as_ours(lines):
                return True
        with contextlib.suppress(OSError):
            is_in_folder = os.path.samestat(os.fstat(self._writer), os.stat(JOURNAL, dir_fd=self._lock))
            return is_in_folder and self._has_latest(self._lines)
        return False

    def _rescue_path(self) -> Path:
        """Return a free name in our folder, or else in a new folder: one that took our folder's place is not ours."""
        if _is_at(self._lock, self._folder):
            return unused_path(self._folder, "journal.rescued-{}.jsonl")
        folder = numbered(saves_folder(), f"{self._folder.name or 'campaign'}-rescued")
        make_folder(folder)
        return folder / JOURNAL

    def _our_blocks(self, checkpoint: bytes) -> Iterator[bytes]:
        start = self.end - sum(map(len, self._latest))
        has_beginning = not start or self._lines.read(start, start + len(self._latest[0])) == self._latest[0]
        yield from self._lines.blocks(0, start if has_beginning else 0)
        yield from self._latest
        if not has_beginning:
            yield checkpoint

    def close(self) -> None:
        os.close(self._writer)
        os.close(self._lock)
