"""Finding every word of a text that is spelt like a label, with what stands around it."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sw_console.games.d6.importing.fields.field import CORE
from sw_console.games.d6.importing.fields.shapes import fits
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import CODE, hide_brackets
from sw_console.games.d6.importing.vocabulary import fold, labels, spellings, verbose, words

_ALL_STATS = rf"{words('all_stats')}(?=:?\s?\d{{1,2}}\s?d(?![a-z]))"
_SEPARATOR = verbose(
    r"""
    \?? \.? (?:\s?\([^()\d]{1,20}\)(?=:))?      # "Force Sensitive?", "Dex.", "Length (total):"
    (?P<mark> : | [ ]?= | [ ]-(?=[ ]) | [.;,](?=[ ]?\d) | [ ]of(?=[ ]\d) | ) \s?
    """
)
_BRACKETED_BLOCK = re.compile(rf"\((?:{_ALL_STATS}|{spellings('dexterity')}:? {CODE}[,;] )")
_CORE_CODE = re.compile(rf"{spellings(*CORE - {'strength'})}:? {CODE}")
"""A Strength alone may be a rope's or a tractor beam's."""
_CORE_VALUE = re.compile(rf"{spellings(*CORE, 'damage')}\W{{1,3}}\d|{_ALL_STATS}")
_NEARBY = 200
"""In characters."""
_BEFORE, _AFTER = 40, 80


@cache
def _any_label() -> re.Pattern[str]:
    """Return the pattern of every spelling. They are grouped by their first letter, which makes it much faster."""
    by_letter: dict[str, list[str]] = {}
    for spelling in sorted(labels(), key=len, reverse=True):
        by_letter.setdefault(spelling[0], []).append(re.escape(spelling[1:]).replace("\\ ", r"\s"))
    spelt = "|".join(f"{letter}(?:{'|'.join(rests)})" for letter, rests in by_letter.items())
    return verbose(
        rf"""
        (?<![^\W\d]) (?<![^\W\d]{{2}}[/'])      # it starts a word, and is no part of "hide/search"
        (?! (?<=:[ ]) (?:ion|ionization|stun) \n )      # in "Type: Ion" above "Damage:", the label is only "Damage"
        (?: (?P<all_stats>{_ALL_STATS}) | {spelt} ) (?![a-z])
        """
    )


def _without_outer_brackets(text: str) -> str:
    """Replace the brackets around a whole block, as in `Guard (Dex 2D, Str 3D)`, which would hide its labels."""
    letters, low, hidden = list(text), fold(text), hide_brackets(text)
    has_block = _CORE_VALUE.search(hidden) is not None
    for found in re.finditer(r"\(~{12,}\)", hidden):
        is_only_block = _CORE_CODE.search(low, *found.span()) and not has_block
        if is_only_block or _BRACKETED_BLOCK.match(low, *found.span()):
            start, end = found.start(), found.end() - 1
            letters[start], letters[end] = ":", " " if text.startswith(".", end + 1) else "."
            if text[start - 1 : start] == " ":
                letters[start - 1 : start + 1] = ": "
    return "".join(letters)


class Candidate(NamedTuple):
    """A word that may be a label."""

    key: str
    spelling: str
    """As the vocabulary has it."""
    written: str
    start: int
    value_start: int
    line: Line
    line_start: int
    colon: bool
    before: str
    """The end of what comes before it in its line, folded."""
    after: str
    """The start of what follows it and its colon, folded."""
    fits: bool
    """What follows it has the shape of its value."""

    @property
    def starts_line(self) -> bool:
        return self.start == self.line_start

    @property
    def is_capitalized(self) -> bool:
        return self.written[0].isupper()


class Page:
    """Some lines as one text, since a label or its value may be broken over two."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines, self._starts = lines, [0]
        for line in lines:
            self._starts.append(self._starts[-1] + len(line.text) + 1)
        self.text = _without_outer_brackets("\n".join(line.text for line in lines))
        self.low, self.outside_brackets = fold(self.text), hide_brackets(self.text)
        self.is_all_lower = self.text.islower()
        self._found = list(_any_label().finditer(self.outside_brackets))
        self.times_spelt = Counter(each[0] for each in self._found)
        self._mid_line = [each.start() for each in self._found if self._is_labelled_mid_line(each)]

    def _is_labelled_mid_line(self, found: re.Match[str]) -> bool:
        before = self.low[max(0, found.start() - 2) : found.start()]
        return self.low.startswith(":", found.end()) and re.fullmatch(r"[\w)] ", before) is not None

    def is_paragraph_at(self, at: int) -> bool:
        """Return whether the text near a place is a paragraph, whose lines break anywhere."""
        return bisect_right(self._mid_line, at + _NEARBY) - bisect_right(self._mid_line, at - _NEARBY) > 2

    def candidates(self) -> Iterator[Candidate]:
        for found in self._found:
            separator = _SEPARATOR.match(self.low, found.end())
            assert separator
            spelling = " ".join(found[0].split())
            key = "all_stats" if found["all_stats"] else labels()[spelling]
            index = bisect_right(self._starts, found.start()) - 1
            line_start, after = self._starts[index], self.low[separator.end() : separator.end() + _AFTER]
            before = self.low[max(line_start, found.start() - _BEFORE) : found.start()].rstrip()
            is_sentence = before[-1:] in ("", ".") and self.low.startswith(".", found.end())
            yield Candidate(
                key=key,
                spelling=spelling,
                written=self.text[found.start() : found.end()],
                start=found.start(),
                value_start=separator.end() - separator[0].endswith("\n"),
                line=self._lines[index],
                line_start=line_start,
                colon=separator["mark"] == ":"
                or (found.start() == line_start and separator["mark"].endswith(("=", "-"))),
                before=before,
                after=after,
                fits=fits(key, after) or (key == "force_sensitive" and is_sentence),
            )

    def lines_between(self, start: int, stop: int) -> list[Line]:
        """Return the parts of lines between two places. The first is there even if it is empty."""
        index = min(bisect_right(self._starts, start), len(self._lines)) - 1
        parts: list[Line] = []
        while index < len(self._lines) and (self._starts[index] < stop or not parts):
            line_end = self._starts[index + 1] - 1
            text = self.text[max(start, self._starts[index]) : min(stop, line_end)].strip(" |•")
            if stop < line_end:
                text = text.removesuffix(" /")  # `Move 10 / FP 1`
            if text or not parts:
                parts.append(self._lines[index].with_text(text))
            index += 1
        return parts
