"""Splitting a text into lines with no markup, each of which remembers its bullet, indent and emphasis."""

import re
from collections.abc import Iterator

from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.lines.markup import BOLD, BREAK, plain_text, simplified, without_unshown
from sw_console.games.d6.importing.lines.tables import Table, cells_in
from sw_console.games.d6.importing.vocabulary import label_key, starts_with, verbose

_LONGEST_HEADING = 300
_LONGEST_JOINED = 500
_LEAD = verbose(
    r"""
    (?P<indent>[ \t>]*)
    (?P<bullets> (?:
        [*:;]{1,6} (?: (?![*\w]) | (?=[^*]*$) )     # a wiki's, but not the start of **bold**
      | [+>"-] (?=\s) | • | - (?=[^\W\d])            # but not the sign of -1D. A » has become a quote.
      | o (?=\t)                                    # a word processor's
      | [ \t]
    )* )
    """
)
_HEADING = re.compile(r"#{1,6} (?P<markdown>.*?)#*|={1,6}(?P<wiki>[^=]+)={1,6}")
_RULE = re.compile(r"[-=_*~|:+. #]*|\{\|.*|\|\}|\|-.*")
"""A line with only punctuation, or a wiki's start, end or row of a table."""


def _pieces(number: int, source: str, table: Table) -> Iterator[Line]:
    """Yield the plain lines that one line of markup becomes, blank ones included."""
    pieces = simplified(source).split(BREAK)
    for index, piece in enumerate(pieces):
        lead = _LEAD.match(piece)
        assert lead
        text, bullet = piece[lead.end() :].strip(), lead["bullets"].strip()
        if _RULE.fullmatch(text):
            is_beside_break = len(pieces) > 1 and index in (0, len(pieces) - 1)
            if "|" not in text and not is_beside_break:
                table.columns = []
                yield Line(number, "")
            continue
        heading = _HEADING.fullmatch(text) if len(text) < _LONGEST_HEADING else None
        text = (heading["markdown"] or heading["wiki"] or "") if heading else text
        is_heading = bool(heading or (BOLD.fullmatch(text) and not bullet))
        cells = cells_in(text, len(table.columns))
        opens = bool(bullet or index or is_heading or cells)
        for each in filter(None, table.lines(cells) if cells else [plain_text(text)]):
            yield Line(number, each, len(lead[0].expandtabs(4)) + bullet.count("*"), opens, is_heading)


def _breaks_a_word(last: str, following: str) -> bool:
    """Return whether a line ends in a hyphen that breaks a word."""
    if not (last.endswith("-") and last[-3:-1].isalpha() and len(last) < _LONGEST_JOINED):
        return False
    word = last[:-1].rpartition(" ")[2] + re.split(r"\W", following)[0]
    return (last[-2].islower() and following[0].islower()) or label_key(word) is not None


def _with_plain_breaks(text: str) -> str:
    """Return a text with one kind of line end, and with no soft hyphens or marks of a file's start and end."""
    text = re.sub(r"\r+\n?", "\n", text).replace("\u00ad\n", "-\n")
    return re.sub("[\u00ad\x1a\ufeff]", "", text)


def plain_lines(text: str) -> list[Line]:
    """Return a text's lines without markup or blank lines, and with hyphenated words made whole."""
    lines: list[Line] = []
    table, after_gap = Table(), False
    for number, source in enumerate(without_unshown(_with_plain_breaks(text)).split("\n"), 1):
        for line in _pieces(number, source, table) if source.strip() else [Line(number, "")]:
            if line.text and lines and _breaks_a_word(lines[-1].text, line.text):
                start = lines[-1].text if starts_with("after_hyphen", line.text) else lines[-1].text[:-1]
                lines[-1] = lines[-1].with_text(start + line.text)
            elif line.text:
                lines.append(line._replace(gap=after_gap))
            after_gap = not line.text
    return lines
