"""The lines of `journal.jsonl`: how one is written, and how one is found without reading the rest."""

import codecs
import io
import json
import os
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO

from sw_console.engine.errors import LoadError
from sw_console.i18n.translate import _
from sw_console.store.journal.migration import TooNew, current_format

Record = dict[str, Any]
JOURNAL = "journal.jsonl"
LONGEST_LINE = 256 << 20
LINKS = ("undo", "redo", "restores", "cause")
"""The keys that name an earlier entry."""
_START = re.compile(rb'\W{0,8}format":\d+,"entry":(\d{1,18}),')
_END = re.compile(rb',"crc":"([0-9a-f]{8})"\}$')
_FORMAT = re.compile(rb'\W{0,8}format":\s*(\d{1,9})\b')
_KINDS = {
    **dict.fromkeys(("format", "entry", "session", "round", "checkpoint"), int),
    **dict.fromkeys(("time", "scene", "seat", "command"), str),
    **dict.fromkeys(("dice", "events"), list),
}
_HEAD, _PAGE, _BLOCK = 128, 1 << 12, 1 << 18
_REMEMBERED = 4096


def as_json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def encode(record: Record, state: Sequence[bytes] = ()) -> bytes:
    """Return one line of JSON, whose last key is the CRC-32 of the bytes before that key.

    `state` is JSON already, in pieces, so that a long one is copied only once.
    """
    pieces, checksum = [as_json({"format": current_format(), **record})[:-1], b',"state":' if state else b"", *state], 0
    for piece in pieces:
        checksum = zlib.crc32(piece, checksum)
    return b"".join([*pieces, b',"crc":"%08x"}\n' % checksum])


def is_current_format(line: bytes) -> bool:
    found = _FORMAT.match(line)
    return found is not None and int(found[1]) == current_format()


def strip_line(line: bytes) -> bytes:
    """Return a line without the byte-order mark and spaces that git or an editor may add."""
    return line.removeprefix(codecs.BOM_UTF8).strip()


def _is_event(event: Any) -> bool:
    audience = event.get("audience", [])
    return (
        (type(event["type"]), type(event["values"]), type(event.get("game", ""))) == (str, dict, str)
        and type(audience) is list
        and all(type(seat) is str for seat in audience)
    )


def _is_well_formed(record: Record) -> bool:
    """Return whether a record has the right types, and links only backwards, so that no walk along them loops."""
    number = record["entry"]
    return (
        all(type(record[key]) is kind for key, kind in _KINDS.items())
        and record["format"] >= 1
        and 0 <= record["checkpoint"] <= number
        and all(type(record[key]) is int and 0 <= record[key] < number for key in LINKS if key in record)
        and (type(record["state"]) is dict if "state" in record else type(record["patch"]) is list)
        and datetime.fromisoformat(record["time"]).tzinfo is not None
        and all(type(die) is list and len(die) == 2 for die in record["dice"])
        and all(map(_is_event, record["events"]))
    )


def has_checksum(line: bytes) -> bool:
    """Return whether a line ends with its correct checksum."""
    line = strip_line(line)
    end = _END.search(line, max(0, len(line) - 20))
    return end is not None and zlib.crc32(memoryview(line)[: end.start()]) == int(end[1], 16)


def decode(line: bytes, abridge: Callable[[bytes], bytes] = bytes) -> Record | None:
    """Return a line's record, or None if it is damaged. `abridge` may take out what need not be parsed."""
    if not has_checksum(line):
        return None
    try:
        record: Record = json.loads(strip_line(abridge(line)).decode())
        return record if _is_well_formed(record) else None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None


class JournalReader:
    """Reads a journal. Entries are in order, so any is found by bisection."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file: BinaryIO = path.open("rb", buffering=0)
        self._starts: dict[int, int] = {}
        """Of the entries read lately, so that their neighbours need no search."""

    def close(self) -> None:
        self._file.close()

    @property
    def closed(self) -> bool:
        return self._file.closed

    def take_over(self, copy: "JournalReader") -> None:
        """Read an identical copy from here on, in place of the file that was opened."""
        self._file.close()
        self._file = copy._file

    def size(self) -> int:
        return os.fstat(self._file.fileno()).st_size

    def read(self, start: int, end: int) -> bytes:
        return os.pread(self._file.fileno(), end - start, start)

    def blocks(self, start: int, end: int) -> Iterator[bytes]:
        return (self.read(at, min(end, at + _BLOCK)) for at in range(start, end, _BLOCK))

    def unreadable(self) -> LoadError:
        """Return the error for a journal in which no entry can be read, with the likely cause."""
        if b"\0" in self.read(0, 8) and b"{" in self.read(0, 8):
            return LoadError(self.path, _("This journal has been saved as UTF-16. Save it as UTF-8 again."))
        message = _("No entry of this journal can be read. If campaign.toml is whole, play it as a scenario.")
        if any(b'"crc"' in block for block in self.blocks(0, min(self.size(), 64 * _BLOCK))):
            cause = _("Its lines do not match their checksums: an editor or a formatter may have changed them.")
            message = f"{cause} {message}"
        return LoadError(self.path, message)

    def _too_long(self) -> LoadError:
        message = _("A line is longer than {most} MB, so this is no journal.")
        return LoadError(self.path, message.format(most=LONGEST_LINE >> 20))

    def _end_of_line(self, start: int) -> int:
        """Return where a line ends. Nothing is kept, so a file with no line breaks takes little memory."""
        at = start
        while at - start < LONGEST_LINE:
            chunk = self.read(at, at + min(_BLOCK, at - start + _PAGE))
            if (cut := chunk.find(b"\n") + 1) or not chunk:
                return at + cut
            at += len(chunk)
        raise self._too_long()

    def _start_of_line(self, end: int) -> int:
        at = end - 1
        while end - at < LONGEST_LINE:
            earlier = max(0, at - min(_BLOCK, end - at + _PAGE))
            if (cut := self.read(earlier, at).rfind(b"\n") + 1) or not earlier:
                return earlier + cut
            at = earlier
        raise self._too_long()

    def forward(self, start: int = 0) -> Iterator[tuple[int, bytes]]:
        """Yield each line from an offset, with where it starts."""
        block = _PAGE
        while chunk := self.read(start, start + block):
            for line in io.BytesIO(chunk[: chunk.rfind(b"\n") + 1] or self.read(start, self._end_of_line(start))):
                yield start, line
                start += len(line)
            block = min(block * 4, _BLOCK)

    def backward(self, end: int | None = None) -> Iterator[tuple[int, bytes]]:
        """Yield each line before an offset, from the last to the first, with where it starts."""
        end, block = self.size() if end is None else end, _PAGE
        while end:
            start = max(0, end - block)
            whole = list(io.BytesIO(self.read(start, end)))[bool(start) :]
            for line in reversed(whole or [self.read(self._start_of_line(end), end)]):
                end = end - len(line) if line else 0  # with none, the file has shrunk meanwhile
                yield end, line
            block = min(block * 4, _BLOCK)

    def refuse_newer(self, line: bytes) -> None:
        """Raise TooNew if a later release wrote this line."""
        if (found := _FORMAT.match(line)) and int(found[1]) > current_format():
            raise TooNew(self.path, int(found[1]), current_format())

    def _first_between(self, key: str, start: int, end: int) -> tuple[int, int | None]:
        """Return where a whole line starts, and its number under a key, without parsing a long checkpoint."""
        lines, number = self.forward(start), re.compile(rb'"%s":(\d{1,18}),' % key.encode())
        next(lines, None)  # the rest of a line that starts earlier
        for at, line in lines:
            if at >= end:
                break
            if (found := number.search(line, 0, _HEAD)) and has_checksum(line):
                return at, int(found[1])
        return end, None

    def search(self, key: str, value: int) -> int:
        """Return an offset shortly before the first entry whose `key`, which never falls, is at least `value`."""
        low, high = 0, self.size()
        while high - low > _PAGE:
            middle = (low + high) // 2
            at, found = self._first_between(key, middle, high)
            low, high = (at, high) if found is not None and found < value else (low, middle)
        return low

    def _start_near(self, number: int) -> int:
        if (known := self._starts.get(number, self._starts.get(number - 1))) is not None:
            return known
        if later := self._starts.get(number + 1):
            start, line = next(self.backward(later))
            if (found := _START.match(line)) and int(found[1]) == number:
                return start
        return self.search("entry", number)

    def records(self, number: int, abridge: Callable[[bytes], bytes] = bytes) -> Iterator[Record]:
        """Yield the undamaged entries from this number on."""
        for at, line in self.forward(self._start_near(number)):
            start = _START.match(line)
            if start and int(start[1]) >= number and (record := decode(line, abridge)):
                self.remember(record["entry"], at)
                yield record

    def remember(self, number: int, start: int) -> None:
        """Note where an entry starts, to save a search."""
        if len(self._starts) >= _REMEMBERED:
            self._starts.clear()
        self._starts[number] = start

    def end_of(self, record: Record) -> int:
        """Return where the entry that `records` gave last ends."""
        return self._end_of_line(self._starts[record["entry"]])

    def forget(self) -> None:
        """Forget where entries start, after the file has been cut."""
        self._starts.clear()
