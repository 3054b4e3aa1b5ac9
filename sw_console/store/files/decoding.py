"""Bytes into text. charset-normalizer chooses the encoding, among those that editors on Windows and elsewhere save."""

import codecs
import io
import itertools
import re
from collections.abc import Iterator

from charset_normalizer import CharsetMatch, from_bytes

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
"""UTF-16 and UTF-32 need their mark. Latin-1 reads the five bytes that Windows-1252 lacks."""
_UNMARKED = ["utf_16_le", "utf_16_be"]
_BYTE_ORDER_MARK = re.compile("^(?:\ufeff|ï»¿)+")
"""The second form is UTF-8's mark on a file that was then saved as Windows-1252."""


def _best_match(raw: bytes) -> CharsetMatch:
    """Return the library's reading of some bytes.

    Its scores for how text looks are kept out of the choice by a sample of one byte, so the first encoding that is
    valid wins. By those scores a map's rows are noise, UTF-8 with a PDF's bullet is Windows-1252, and "say Peña" is
    Chinese. Only UTF-16 with no mark, which has nulls from its start, needs them for its byte order.
    """
    encodings, sample = (_ENCODINGS + _UNMARKED, 512) if b"\0" in raw[:8] else (_ENCODINGS, 1)
    return from_bytes(
        raw, steps=1, chunk_size=sample, threshold=float("inf"), cp_isolation=encodings, preemptive_behaviour=False
    )[0]


def decode(raw: bytes) -> str:
    """Return bytes as text, with no byte-order mark."""
    return _BYTE_ORDER_MARK.sub("", str(_best_match(raw)))


def narrowed(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Yield a stream so that it can be cut at ASCII bytes: UTF-16 and UTF-32 become UTF-8, and all else stays."""
    start = b""
    for chunk in chunks:
        start += chunk
        if len(start) >= 512 or b"\n" in chunk or b"\r" in chunk:  # a script may now be waiting for its reply
            break
    encoding, stream = _best_match(start[: len(start) // 4 * 4]).encoding, itertools.chain([start], chunks)
    if encoding.startswith(("utf_16", "utf_32")):
        stream = itertools.chain(text.encode() for text in codecs.iterdecode(stream, encoding, "replace"))
    yield from filter(None, stream)


def read_lines(stream: io.BufferedIOBase, longest: int) -> Iterator[str]:
    """Yield each line as soon as it is whole. One over `longest` is cut, but stays over."""
    most, begun, after_return = longest * 4 + 4, b"", False

    def text(raw: bytes) -> str:
        # PowerShell's >> appends UTF-16, with its nulls and its mark, to a script in any encoding.
        kept = raw[:most].replace(b"\0", b"").lstrip(b"\xff\xfe")
        line = decode(kept).rstrip("\x1a")
        return line if len(raw) <= most else f"{line.strip()[:1]}{'…' * longest}…"

    for chunk in narrowed(iter(stream.read1, b"")):
        *whole, rest = re.split(rb"\r{0,2}\n|\r", chunk.removeprefix(b"\n") if after_return else chunk)
        for line in whole:
            yield text(begun + line)
            begun = b""
        begun, after_return = (begun + rest)[: most + 1], chunk.endswith(b"\r")
    if begun:
        yield text(begun)
