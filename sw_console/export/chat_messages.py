"""Splits the blocks of a Markdown recap into messages that a chat accepts, each of which reads right by itself."""

import re
from collections.abc import Iterable, Iterator

LONGEST_MESSAGE = 2000
"""Discord's limit, in UTF-16 units."""
BREAK = "\0"
"""In a block, a space at which a line can be broken with no markup left open. Users' text never has one."""
_FENCE = "```"
_MARKER = re.compile(r"(?:[->] )?")
_HEADING = re.compile(r"#+ |\*\*[^\n*]*\*\*$")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le", errors="replace")) // 2


def _packed(pieces: Iterable[str], between: str, room: int) -> Iterator[str]:
    """Yield the pieces joined into as few runs as fit the room."""
    run: str | None = None
    for piece in pieces:
        if run is not None and _length(run + between + piece) > room:
            yield run
            run = None
        run = piece if run is None else run + between + piece
    if run is not None:
        yield run


def _lines(block: str, room: int) -> Iterator[str]:
    """Yield a block's lines. One that is too long becomes several items of its list or its quote."""
    for line in block.split("\n"):
        marker = found[0] if (found := _MARKER.match(line)) else ""
        yield from (marker + run for run in _packed(line.removeprefix(marker).split(BREAK), " ", room - len(marker)))


def _code_parts(block: str, room: int) -> Iterator[str]:
    """Yield a code block as several, parted between the map and the figures if that is enough."""
    opening, _newline, code = block.removesuffix(f"\n{_FENCE}").partition("\n")
    room -= len(f"{opening}\n\n{_FENCE}")
    width = room // 2
    for part in code.split("\n\n"):
        lines = (line[at : at + width] for line in part.split("\n") for at in range(0, len(line) or 1, width))
        yield from (f"{opening}\n{run}\n{_FENCE}" for run in _packed(lines, "\n", room))


def _parts(block: str, room: int) -> Iterator[str]:
    if _length(block) <= room:
        yield block.replace(BREAK, " ")
    elif block.startswith(_FENCE):
        yield from _code_parts(block, room)
    else:
        yield from _packed(_lines(block, room), "\n", room)


def _sections(blocks: Iterable[str]) -> Iterator[str]:
    """Yield pieces that each fit a message. A heading stays with what follows it."""
    headings = ""
    for block in blocks:
        if _HEADING.match(block) and _length(headings + block) < LONGEST_MESSAGE // 8:
            headings += block.replace(BREAK, " ") + "\n\n"
            continue
        for part in _parts(block, LONGEST_MESSAGE - _length(headings)):
            yield headings + part
            headings = ""
    if headings:
        yield headings.rstrip()


def messages(blocks: Iterable[str]) -> Iterator[str]:
    """Yield the blocks as messages. They part between blocks if they can, else between lines, else between words."""
    return _packed(_sections(blocks), "\n\n", LONGEST_MESSAGE)
