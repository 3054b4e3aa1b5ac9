"""The log and its search. Only the lines on the screen are ever worded and wrapped, however long it grows."""

import asyncio
import re
import time
from collections import deque
from collections.abc import Callable, Coroutine, Iterator, Sequence
from itertools import islice
from typing import Any, Protocol, TypeVar, cast

from sw_console.engine.user_settings import Active
from sw_console.i18n.text import clean, folded
from sw_console.i18n.translate import _
from sw_console.present.text import Line, Span, fitted, wrapped
from sw_console.table.seats.seat_log import LogItem
from sw_console.tui.console.log_text import LogText, Record, Told, Wording
from sw_console.tui.widgets.canvas import Canvas

T = TypeVar("T")
EARLIER, LATER = -1, 1
_WORK_SECONDS, _REST_SECONDS = 0.004, 0.001
"""A search works and rests in turns. Keys are handled while it rests."""
_QUICK_SECONDS = 0.01
"""A key waits this long for its match, so that a quick search never shows that it is searching."""
_LONGEST_ECHO = 160
_TITLE_ROOM = 25
_ASIDE = re.compile(r"(\([^()]*\))")


def records(items: Sequence[LogItem]) -> list[Record]:
    """Return each item's command, if it has one, followed by its events."""
    found: list[Record] = []
    for each in items:
        found += [each.command, *each.events] if each.command else each.events
    return found


def _shortened(line: str) -> str:
    """Cut a very long command. The JSON that a pasted stat block becomes is left out altogether."""
    if found := re.fullmatch(r'(\S+ \S+ \+?)\{".{40,}\}', line):
        line = found[1] + "{…}"
    return line if len(line) <= _LONGEST_ECHO else f"{line[: _LONGEST_ECHO - 1]}…"


def _split(text: str, search_text: str) -> list[str]:
    """Split the text so that every second part is a match, whatever its case and accents."""
    plain, parts, start = "".join(folded(char)[:1] or " " for char in text), [], 0
    for match in re.finditer(re.escape(folded(search_text)) or "(?!)", plain):
        parts += [text[start : match.start()], text[match.start() : match.end()]]
        start = match.end()
    return [*parts, text[start:]]


class LogSource(Protocol):
    """What the pane needs of the app that it is in."""

    async def load_earlier_page(self) -> bool:
        """Put the previous page before the pane's records, and return whether there was one."""

    def repaint(self) -> None: ...


class LogPane(Canvas):
    """The log. A record is known by its position, which stays the same when earlier pages are put before it."""

    def __init__(self, wording: Wording, controls: Callable[[int], Line], echo: Callable[[str], str] = str) -> None:
        """Take what words events, the `controls` that fit in a width, and `echo`, which translates a command."""
        super().__init__("log")
        self.records: list[Record] = []
        self.edition = object()
        """It changes when the records are replaced, and their positions with them."""
        self.notice: tuple[Line, ...] = ()
        """Shown under the log: a refusal, a hint, or the preview of the command line."""
        self.search_text = ""
        self.found: int | None = None
        self.shows_working = Active.settings.working
        self._words, self._controls, self._echo = LogText(wording), controls, echo
        self._worded = 0
        """The position at which the log ended when it was last worded."""
        self._first = 0
        self._anchor: tuple[int, int] | None = None
        """The record and the line of it that is at the bottom. None follows the end."""
        self._lines_owed = 0
        """How much further to scroll back once earlier pages have come."""
        self._tasks: set[asyncio.Task[Any]] = set()
        self._fetching: asyncio.Task[bool] | None = None
        self._scrolling: asyncio.Task[None] | None = None
        self._version = object()
        self._width = 80
        self.page = 5

    @property
    def positions(self) -> range:
        return range(self._first, self._first + len(self.records))

    def changed(self) -> None:
        """Have the pane drawn again at the next repaint."""
        self._version = object()

    def show(self, records: list[Record]) -> None:
        """Replace the records, and scroll to their end."""
        self.records, self.edition = records, object()
        self._first, self._anchor, self._lines_owed, self.found = 0, None, 0, None
        self._words.forget()
        self.changed()

    def show_working(self, shown: bool) -> None:
        """Show every die and sum under each line, with no digests, or put them away."""
        self.shows_working, self.edition = shown, object()
        self._anchor = self._anchor and (self._anchor[0], 0)
        self._words.forget()
        self.changed()

    def note_earlier_records(self, count: int) -> None:
        """Note that this many records were put before the first."""
        self._first -= count
        self.changed()

    def in_background(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Run the work while keys are read. If it raises, the app's crash guard gets the error."""

        def finished(task: asyncio.Task[T]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and task.exception():
                self.call_next(task.result)

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finished)
        return task

    def on_unmount(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def fetch_earlier(self) -> bool:
        """Wait for one more page, and return whether there was one. It still arrives if the caller is cancelled."""
        if self._fetching is None or self._fetching.done():
            self._fetching = self.in_background(cast(LogSource, self.app).load_earlier_page())
        return await asyncio.shield(self._fetching)

    def set_notice(self, notice: tuple[Line, ...]) -> None:
        if notice != self.notice:  # an equal one must stay the same object, or the pane is drawn again
            self.notice = notice

    def depends_on(self) -> tuple[object, ...]:
        return self._version, self.notice

    def _told(self, position: int) -> Told | None:
        if isinstance(record := self.records[position - self._first], str):
            return Told(f"> {_shortened(self._echo(record))}", "echo")
        if self._worded != self.positions.stop:
            self._worded = self.positions.stop
            self._words.forget_end()
        return self._words.at(self.records, self._first, position, digests=not self.shows_working)

    def text_at(self, position: int) -> str:
        """Return the text that a search looks through: the line at a position, and its working even if put away."""
        told = self._told(position)
        return clean("\n".join([told.text, *told.working]), lines=True) if told else ""

    def _lines(self, position: int) -> list[list[Span]]:
        if (told := self._told(position)) is None:
            return []
        lines = self._wrapped(position, told.text, told.style)
        if self.shows_working or position == self.found:
            for text in told.working:
                lines += [[Span("  "), *line] for line in self._wrapped(position, text, "dim", margin=2)]
        return lines

    def _wrapped(self, position: int, text: str, style: str, margin: int = 0) -> list[list[Span]]:
        text = clean(text, lines=True)
        spans = [
            Span(part, "dim" if odd % 2 and style != "echo" else style) for odd, part in enumerate(_ASIDE.split(text))
        ]
        if self.search_text and len(parts := _split(text, self.search_text)) > 1:
            mark = "key chosen" if position == self.found else "key underline"
            spans = [Span(part, mark if odd % 2 else style) for odd, part in enumerate(parts)]
        return wrapped(spans, self._width - margin, 2)

    def _upwards(self) -> Iterator[tuple[tuple[int, int], Line]]:
        """Yield each line with its record's position and its row in that record, from the bottom of the pane."""
        bottom, last_row = self._anchor or (self.positions.stop - 1, 1 << 30)
        for position in range(min(bottom, self.positions.stop - 1), self._first - 1, -1):
            lines = list(enumerate(self._lines(position)))[: last_row + 1 if position == bottom else None]
            yield from (((position, row), line) for row, line in reversed(lines))

    def scroll_by(self, lines: int) -> None:
        if lines >= 0:
            self._lines_owed = 0
            self._scroll_down(lines)
            return
        self._lines_owed = self._scroll_up(self._lines_owed - lines)
        if self._lines_owed and (self._scrolling is None or self._scrolling.done()):
            self._scrolling = self.in_background(self._scroll_into_earlier_pages())

    def _scroll_up(self, lines: int) -> int:
        """Scroll as far as the records reach, and return the number of lines that are left to go."""
        above = [place for place, _line in islice(self._upwards(), self.page + lines)]
        moved = max(0, len(above) - self.page)
        if moved and self.page:
            self._anchor = above[moved]
            self.changed()
        return lines - moved

    async def _scroll_into_earlier_pages(self) -> None:
        while self._lines_owed and await self.fetch_earlier():
            self._lines_owed = self._scroll_up(self._lines_owed)
            cast(LogSource, self.app).repaint()
        self._lines_owed = 0

    def _scroll_down(self, lines: int) -> None:
        self.changed()
        for _line in range(lines):
            if self._anchor:
                position, row = self._anchor
                height = len(self._lines(position))
                if position + 1 >= self.positions.stop and row + 2 >= height:
                    self._anchor = None
                elif row + 1 < height:
                    self._anchor = (position, row + 1)
                else:
                    later = (each for each in range(position + 1, self.positions.stop) if self._told(each))
                    self._anchor = next(((each, 0) for each in later), None)

    def follow(self) -> None:
        """Scroll to the end and stay there, with no search marked."""
        self._anchor, self._lines_owed = None, 0
        self.highlight("")

    def highlight(self, text: str) -> None:
        """Mark the text wherever it shows, with no match chosen."""
        self.search_text, self.found = text, None
        self.changed()

    def show_match(self, position: int) -> None:
        self.found = position
        self._anchor = position, len(self._lines(position)) - 1
        self.changed()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        self._width = max(10, width - 2)
        notice = [row for line in self.notice for row in wrapped(line, self._width, 0)][: max(1, height - 1)]
        self.page = max(0, height - 1 - len(notice))
        rows = [line for _place, line in islice(self._upwards(), self.page)]
        title = [Span("─ ", "frame"), Span(_("Log"), "title"), Span(" ")]
        if self._anchor:
            title += [Span("· " + _("scrolled back") + " ", "key", self.follow)]
        controls = self._controls(width - _TITLE_ROOM)
        room = width - sum(len(span.text) for span in controls)
        head = [*fitted(title, room, "─", "frame"), *controls]
        body: list[Line] = [*rows[::-1], *[()] * (self.page - len(rows)), *notice]
        return [head, *([Span(" "), *line] for line in body)]


class LogSearch:
    """Searches a pane's log in the background, so that keys are read while it goes on."""

    def __init__(self, pane: LogPane, repaint: Callable[[], None]) -> None:
        self._pane, self._repaint = pane, repaint
        self.missed = False
        """The last step found no match."""
        self._steps: deque[int] = deque()
        """The directions of the matches that were asked for and are not found yet."""
        self._task: asyncio.Task[None] | None = None
        self._text = ""
        self._edition = pane.edition
        self._ruled_out: set[int] = set()
        """The positions of the records that lack the text, and so lack any text that contains it."""

    @property
    def running(self) -> bool:
        return bool(self._steps)

    async def start(self, text: str) -> None:
        """Look for the latest record that has the text, whatever its case and accents."""
        self.stop()
        if self._text not in folded(text):
            self._ruled_out.clear()
        self._text = folded(text)
        self._pane.highlight(text)
        await self.step(EARLIER)

    async def step(self, direction: int) -> None:
        """Go to the next match. Steps that are typed ahead are taken in order."""
        if not self._text:
            return
        self._steps.append(direction)
        if self._task is None or self._task.done():
            self._task = self._pane.in_background(self._take_steps())
            await asyncio.wait([self._task], timeout=_QUICK_SECONDS)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task, self.missed = None, False
        self._steps.clear()

    def close(self) -> None:
        """Stop, and forget the text."""
        self.stop()
        self._text = ""
        self._ruled_out.clear()

    async def _take_steps(self) -> None:
        while self._steps:
            if self._edition is not self._pane.edition:
                self._edition = self._pane.edition
                self._ruled_out.clear()
            found = await self._find(self._steps[0])
            if self._edition is self._pane.edition:  # or else the log was replaced, and the step begins again
                self._steps.popleft()
                self.missed = not found
                self._repaint()

    async def _find(self, direction: int) -> bool:
        """Show the next match, and return whether there is one."""
        pane = self._pane
        position = (pane.positions.stop if pane.found is None else pane.found) + direction
        rest_at = time.monotonic() + _WORK_SECONDS
        while self._edition is pane.edition and position < pane.positions.stop:
            if position < pane.positions.start:
                if not await pane.fetch_earlier():
                    return False
                rest_at = time.monotonic() + _WORK_SECONDS
            elif time.monotonic() > rest_at:
                await asyncio.sleep(_REST_SECONDS)
                rest_at = time.monotonic() + _WORK_SECONDS
            elif position not in self._ruled_out and self._text in folded(pane.text_at(position)):
                pane.show_match(position)
                return True
            else:
                self._ruled_out.add(position)
                position += direction
        return False
