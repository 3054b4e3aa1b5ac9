"""The log. Only the lines on the screen are ever worded and wrapped, however long it grows."""

import re
from collections.abc import Callable, Iterator, Sequence

from sw_console.core.event import Event
from sw_console.core.host import Happening
from sw_console.core.words import _, clean, folded
from sw_console.ui.canvas import Canvas
from sw_console.ui.text import Line, Span, fitted, wrapped

Record = Event | str
"""An event, or the echo of a command."""
_LONGEST_ECHO = 160
_ASIDE = re.compile(r"(\([^()]*\))")


def records(happenings: Sequence[Happening]) -> list[Record]:
    found: list[Record] = []
    for each in happenings:
        found += [each.command, *each.events] if each.command else each.events
    return found


def _shortened(line: str) -> str:
    """A pasted stat block is sent as one very long command."""
    return line if len(line) <= _LONGEST_ECHO else f"{line[: _LONGEST_ECHO - 1]}…"


def _split(text: str, sought: str) -> list[str]:
    """Every other part is a match, whatever its case and accents."""
    plain, parts, start = "".join(folded(char)[:1] or " " for char in text), [], 0
    for match in re.finditer(re.escape(folded(sought)) or "(?!)", plain):
        parts += [text[start : match.start()], text[match.start() : match.end()]]
        start = match.end()
    return [*parts, text[start:]]


class LogPane(Canvas):
    def __init__(
        self, word: Callable[[Event], tuple[str, str]], controls: Callable[[], Line], echo: Callable[[str], str] = str
    ) -> None:
        """`word` gives an event's text and style, and `echo` a command in the reader's language."""
        super().__init__("log")
        self.records: list[Record] = []
        self.notice: tuple[Line, ...] = ()
        """Shown under the log: a refusal, a hint, or the preview of the command line."""
        self.sought = ""
        self.found: int | None = None
        self._word, self._controls, self._echo = word, controls, echo
        self._anchor: tuple[int, int] | None = None
        """The record and the line of it that is at the bottom. None follows the end."""
        self._version = object()
        self._width = 80
        self.page = 5
        self.at_top = False

    def changed(self) -> None:
        self._version = object()

    def show(self, records: list[Record]) -> None:
        self.records, self._anchor, self.found = records, None, None
        self.changed()

    def grew_backwards(self, count: int) -> None:
        self._anchor = self._anchor and (self._anchor[0] + count, self._anchor[1])
        self.found = None if self.found is None else self.found + count
        self.changed()

    def set_notice(self, notice: tuple[Line, ...]) -> None:
        if notice != self.notice:
            self.notice = notice

    def depends_on(self) -> tuple[object, ...]:
        return self._version, self.notice

    def _text(self, record: Record) -> tuple[str, str]:
        text, style = (f"> {_shortened(self._echo(record))}", "echo") if isinstance(record, str) else self._word(record)
        return clean(text, lines=True), style

    def _lines(self, index: int) -> list[list[Span]]:
        text, style = self._text(self.records[index])
        spans = [
            Span(part, "dim" if odd % 2 and style != "echo" else style) for odd, part in enumerate(_ASIDE.split(text))
        ]
        if self.sought and len(parts := _split(text, self.sought)) > 1:
            mark = "key chosen" if index == self.found else "key underline"
            spans = [Span(part, mark if odd % 2 else style) for odd, part in enumerate(parts)]
        return wrapped(spans, self._width, 2)

    def _upwards(self) -> Iterator[tuple[tuple[int, int], Line]]:
        index, last = self._anchor or (len(self.records) - 1, 1 << 30)
        for number in range(min(index, len(self.records) - 1), -1, -1):
            lines = list(enumerate(self._lines(number)))[: last + 1 if number == index else None]
            yield from (((number, row), line) for row, line in reversed(lines))

    def scroll_by(self, lines: int) -> None:
        self.changed()
        if lines < 0:
            above = [place for (place, _line), _count in zip(self._upwards(), range(self.page - lines), strict=False)]
            if len(above) > self.page > 0:
                self._anchor = above[len(above) - self.page]
            return
        for _line in range(lines):
            if self._anchor:
                index, row = self._anchor
                self._anchor = (index, row + 1) if row + 1 < len(self._lines(index)) else (index + 1, 0)
                at_end = index + 1 >= len(self.records) and row + 2 >= len(self._lines(index))
                self._anchor = None if at_end else self._anchor

    def follow(self) -> None:
        self._anchor, self.sought, self.found = None, "", None
        self.changed()

    def find(self, text: str, step: int) -> bool:
        """Go to the next record that has the text, towards the start for -1 or the end for 1."""
        start = len(self.records) if self.found is None or text != self.sought else self.found
        self.found = self.found if text == self.sought else None
        self.sought = text
        self.changed()
        for index in range(start + step, -1 if step < 0 else len(self.records), step) if text else ():
            if folded(text) in folded(self._text(self.records[index])[0]):
                self.found, self._anchor = index, (index, len(self._lines(index)) - 1)
                return True
        return False

    def draw(self, width: int, height: int) -> Sequence[Line]:
        self._width = max(10, width - 2)
        notice = [row for line in self.notice for row in wrapped(line, self._width, 0)][: max(1, height - 1)]
        self.page = max(0, height - 1 - len(notice))
        rows = [line for (_place, line), _count in zip(self._upwards(), range(self.page + 1), strict=False)]
        self.at_top = len(rows) <= self.page
        title = [Span("─ ", "frame"), Span(_("Log"), "title"), Span(" ")]
        if self._anchor:
            title += [Span("· " + _("scrolled back") + " ", "key", self.follow)]
        controls = self._controls()
        room = width - sum(len(span.text) for span in controls)
        head = [*fitted(title, room, "─", "frame"), *controls] if room > 24 else fitted(title, width, "─", "frame")
        body: list[Line] = [*rows[: self.page][::-1], *[()] * (self.page - len(rows)), *notice]
        return [head, *([Span(" "), *line] for line in body)]
