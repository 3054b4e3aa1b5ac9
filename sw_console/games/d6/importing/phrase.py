"""The text of one value, and a record of which parts of it have been read."""

import re

from sw_console.games.d6.importing.vocabulary import fold, plain_words

_TOKEN = re.compile(r"\d+d\b|[^\W\d_]+|\d+|[?~<>%]|\+$")
"""What has a meaning of its own. Other punctuation only separates."""
_LEFT, _TAKEN = b"\x00", b"\x01"


def tokens_in(text: str) -> list[str]:
    """Return the words and numbers of a text, folded."""
    return _TOKEN.findall(fold(text))


class Phrase:
    """Lets a reader take what it understands out of a text, so that the `rest` can be reported.

    Patterns are always matched against the whole folded text, whatever has been taken.
    """

    def __init__(self, text: str) -> None:
        self.text, self.low = text, fold(text)
        self.has_aside = False
        """A part was understood that is no value of the game's, such as a height. It belongs in the notes."""
        self._taken = bytearray(len(text))

    def take_span(self, start: int, stop: int) -> None:
        self._taken[start:stop] = _TAKEN * (stop - start)

    def take(self, found: re.Match[str] | None, group: int | str = 0) -> re.Match[str] | None:
        """Take a match in this phrase, or one group of it, and return the match."""
        if found:
            self.take_span(*found.span(group))
        return found

    def take_first(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Take and return the first match of a pattern, if there is one."""
        return self.take(pattern.search(self.low))

    def take_at(self, pattern: re.Pattern[str], start: int = 0) -> re.Match[str] | None:
        """Take and return a match of a pattern that begins at `start`, if there is one."""
        return self.take(pattern.match(self.low, start))

    def set_aside(self, pattern: re.Pattern[str]) -> None:
        """Take each match of a pattern as a note that needs no remark."""
        for found in pattern.finditer(self.low):
            self.take(found)
            self.has_aside = True

    def rest(self, value_type: str, known: str = "") -> str:
        """Return the parts that were not taken, unless they have only the type's plain words or those of `known`."""
        harmless = plain_words(value_type).union(tokens_in(known))
        parts = (self._without(harmless, *left.span()) for left in re.finditer(_LEFT + b"+", self._taken))
        return ", ".join(filter(None, parts))

    def _without(self, harmless: frozenset[str], start: int, stop: int) -> str:
        """Return a part of the text from its first telling word on, without brackets."""
        tokens = list(_TOKEN.finditer(self.low, start, stop))
        first = next((each.start() for each in tokens if each[0] not in harmless), None)
        if first is None:
            return ""
        has_sign = self.text[start:first].endswith(("+", " -", "(-"))
        return " ".join(re.sub("[()]", " ", self.text[first - has_sign : tokens[-1].end()]).split()).replace(" ,", ",")
