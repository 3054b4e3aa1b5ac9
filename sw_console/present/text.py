"""Styled lines. Text is never parsed as markup, so whatever a user typed stays text."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from sw_console.present.graphemes import JOINER, chopped, cut
from sw_console.present.intents import Action


class Span(NamedTuple):
    text: str
    style: str = ""
    """Names from the palette, with spaces between."""
    click: Action | None = None


class SoftBreak(Span):
    """The indent of a line that `wrapped` began. A front end that wraps text itself joins it to the line before."""


Line = Sequence[Span]


def width_of(line: Line) -> int:
    return sum(cell_len(span.text) for span in line)


def fitted(line: Line, width: int, fill: str = " ", style: str = "") -> list[Span]:
    """Pad or cut a line to exactly this width. What is cut off leaves an ellipsis."""
    spare = width - width_of(line)
    if spare >= 0:
        return [*line, Span(fill * spare, style)] if spare else list(line)
    kept: list[Span] = []
    room = width - 1
    for span in line:
        if cell_len(span.text) > room:
            text = cut(span.text, room).rstrip(JOINER)
            return [*kept, span._replace(text=text + " " * (room - cell_len(text)) + "…")] if width > 0 else []
        kept.append(span)
        room -= cell_len(span.text)
    return kept


def wrapped(line: Line, width: int, indent: int = 0) -> list[list[Span]]:
    """Break a line between words, and indent the lines after the first. A word may run over several spans."""
    indent = min(indent, width // 2)
    lines: list[list[Span]] = [[]]
    used = 0
    for span in line:
        for word in re.findall(r"\n|[^ \n]+| +", span.text):
            for piece in chopped(word, max(2, width - indent)) if cell_len(word) > width - indent else [word]:
                if piece == "\n" or used + cell_len(piece) > width:
                    begun = [] if piece.isspace() else _take_last_word(lines[-1], width - indent - cell_len(piece))
                    lines.append([(Span if piece == "\n" else SoftBreak)(" " * indent), *begun])
                    used = indent + width_of(begun)
                    if piece.isspace():
                        continue
                lines[-1].append(span._replace(text=piece))
                used += cell_len(piece)
    return lines


def _take_last_word(line: list[Span], room: int) -> list[Span]:
    """Remove and return the spans after a line's last space, if they fit in `room` and do not begin the line."""
    start = next((index + 1 for index in range(len(line) - 1, 0, -1) if line[index].text.isspace()), len(line))
    word = line[start:]
    if width_of(word) > room:
        return []
    del line[start:]
    return word


def paragraphs(texts: Iterable[str], width: int, style: str = "", margin: int = 0, indent: int = 0) -> list[list[Span]]:
    lines = (line for text in texts for line in wrapped([Span(text, style)], width - margin, indent))
    return [[Span(" " * margin), *line] for line in lines]


def framed(
    title: Line, body: Sequence[Line], width: int, height: int, foot: Line = (), style: str = "frame"
) -> list[Line]:
    """Draw a box with a space inside each side. `title` and `foot` sit in its top and bottom edges."""

    def edge(left: str, label: Line, right: str) -> Line:
        inner = [Span(" "), *label, Span(" ")] if label else []
        return [Span(left, style), *fitted(inner, width - 2, "─", style), Span(right, style)]

    rows = [*body[: height - 2], *[()] * (height - 2 - len(body))]
    sides = [[Span("│", style), Span(" "), *fitted(row, width - 4), Span(" "), Span("│", style)] for row in rows]
    return [edge("┌", title, "┐"), *sides, edge("└", foot, "┘")]
