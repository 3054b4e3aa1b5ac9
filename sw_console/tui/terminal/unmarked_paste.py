"""Telling pasted text from keys that were typed ahead, in a terminal that does not mark its pastes."""

import re
from collections.abc import Callable
from enum import Enum, auto

_OPENS_A_LINE = re.compile(r"\S*[:/#]\S")
_CHAT_KEY = "C"
_SHORTEST_COMMAND, _SHORTEST_SENTENCE = 3, 4
"""In letters, and in words."""


class Focus(Enum):
    """What a letter does at the moment."""

    ACTIONS = auto()
    MENU = auto()
    """It starts a search of the menu."""
    TEXT = auto()


def is_pasted(text: str, focus: Focus, is_command: Callable[[str], bool]) -> bool:
    """Return whether characters that came together read as lines of text, and not as keys."""

    def starts_with_command(line: str) -> bool:
        return any(len(word) >= _SHORTEST_COMMAND and is_command(word) for word in line.split()[:1])

    def reads_as_text(line: str) -> bool:
        if _OPENS_A_LINE.match(line):
            return False
        return bool(re.search(r"[^\W\d_]{2}\S*\s+\S", line)) or starts_with_command(line)

    first, *later = text.split("\r")
    if "\n" in text:  # the enter key sends a carriage return
        return True
    if any(map(reads_as_text, later)):
        return focus is Focus.TEXT or reads_as_text(first)
    if focus is not Focus.ACTIONS or not reads_as_text(first) or first.startswith(_CHAT_KEY):
        return False
    return len(first.split()) >= _SHORTEST_SENTENCE or starts_with_command(first)
