"""The lines of `journal.jsonl`: how one is written, and how one is found without reading the rest."""

import json
import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from sw_console.store.position import FORMAT, TooNew

Record = dict[str, Any]
_START = re.compile(rb'\{"format": ?(\d+), ?"entry": ?(\d+),')
_END = re.compile(rb',"crc":"([0-9a-f]{8})"\}\r?\n')
_FORMAT = re.compile(rb'\{\s*"format":\s*(\d{1,9})\b')
_BLOCK = 1 << 16


def encode(record: Record) -> bytes:
    """One line of JSON. Its last key is the CRC-32 of the bytes before that key."""
    body = json.dumps({"format": FORMAT, **record}, ensure_ascii=False, separators=(",", ":")).encode()[:-1]
    return b'%s,"crc":"%08x"}\n' % (body, zlib.crc32(body))


def decode(line: bytes) -> Record | None:
    """None if the line is damaged or unfinished."""
    end = _END.search(line, max(0, len(line) - 24))
    if end is None or zlib.crc32(line[: end.start()]) != int(end[1], 16):
        return None
    record: Record = json.loads(line)
    return record


class Lines:
    """Reads a journal. Entries are in order, so any is found by bisection."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file: BinaryIO = path.open("rb", buffering=0)

    def close(self) -> None:
        self._file.close()

    def size(self) -> int:
        return os.fstat(self._file.fileno()).st_size

    def read(self, start: int, end: int) -> bytes:
        return os.pread(self._file.fileno(), end - start, start)

    def forward(self, start: int) -> Iterator[tuple[int, bytes]]:
        """Each line from an offset, with where it starts."""
        rest, block = b"", 4096
        while chunk := self.read(start + len(rest), start + len(rest) + block):
            *whole, rest = (rest + chunk).split(b"\n")
            for line in whole:
                yield start, line + b"\n"
                start += len(line) + 1
            block = min(block * 4, 1 << 22)
        if rest:
            yield start, rest

    def backward(self) -> Iterator[tuple[int, bytes]]:
        """Each line from the last to the first, with where it starts."""
        start, held = self.size(), b""
        while held or start:
            cut = held.rfind(b"\n", 0, len(held) - 1) + 1
            if cut or not start:
                yield start + cut, held[cut:]
                held = held[:cut]
            else:
                earlier = max(0, start - max(_BLOCK, len(held)))
                start, held = earlier, self.read(earlier, start) + held

    def refuse_newer(self, line: bytes) -> None:
        if (found := _FORMAT.match(line)) and int(found[1]) > FORMAT:
            raise TooNew(self.path, int(found[1]), FORMAT)

    def records(self, number: int) -> Iterator[Record]:
        """The undamaged entries from this number on."""
        low, high = 0, self.size()
        while high - low > 4096:
            middle = (low + high) // 2
            lines = self.forward(middle)
            next(lines, None)  # the rest of a line that starts before the middle
            found = next(((at, record) for at, line in lines if (record := decode(line))), None)
            if found and found[1]["entry"] <= number:
                low = found[0]
            else:
                high = middle
        for _at, line in self.forward(low):
            start = _START.match(line)
            if start and int(start[2]) >= number and (record := decode(line)):
                yield record
