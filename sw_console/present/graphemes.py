"""Text as a reader counts it: an emoji made of several code points, or a letter with its marks, is one unit."""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate

from rich.cells import cell_len, split_graphemes

JOINER = "\u200d"
_HALF_A_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]")


@lru_cache(maxsize=1024)
def graphemes(text: str) -> tuple[str, ...]:
    """Return the text's graphemes, in order."""
    if text.isascii():
        return tuple(text)
    found: list[str] = []
    for start, stop, _cells in split_graphemes(text)[0]:
        if found and _HALF_A_FLAG.fullmatch(found[-1]) and _HALF_A_FLAG.match(text, start):
            found[-1] += text[start:stop]
        else:
            found.append(text[start:stop])
    return tuple(found)


def beside(text: str, index: int, step: int) -> int:
    """Return the index one grapheme after this one, or before it if `step` is negative, within the text."""
    edges = [0, *accumulate(map(len, graphemes(text)))]
    place = bisect_right(edges, index) if step > 0 else bisect_left(edges, index) - 1
    return edges[max(0, min(place, len(edges) - 1))]


def without_last(text: str) -> str:
    """Return the text as Backspace leaves it."""
    return "".join(graphemes(text)[:-1])


def cut(text: str, cells: int) -> str:
    """Return as many whole graphemes from the start as fit in this many cells."""
    if text.isascii():
        return text[: max(0, cells)]
    units = graphemes(text)
    return "".join(units[: bisect_right(list(accumulate(map(cell_len, units))), cells)])


def chopped(text: str, cells: int) -> list[str]:
    """Return the text in pieces of at most this many cells, cut between graphemes."""
    pieces, used = [""], 0
    for each in graphemes(text):
        if used + cell_len(each) > cells and pieces[-1]:
            pieces.append("")
            used = 0
        pieces[-1] += each
        used += cell_len(each)
    return pieces


def tail(text: str, cells: int) -> str:
    """Return as many whole graphemes from the end as fit in this many cells."""
    units = graphemes(text)
    count = bisect_right(list(accumulate(map(cell_len, reversed(units)))), cells)
    return "".join(units[len(units) - count :])


def erased(text: str, key: str) -> str:
    """Return what a key that erases leaves of text whose cursor is at its end. Any other key leaves it all."""
    return {"backspace": without_last(text), "ctrl+w": re.sub(r"\S*\s*\Z", "", text), "ctrl+u": ""}.get(key, text)
