"""A read-only seat that shows a campaign's past. The console uses it as it does any other seat."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from sw_console.engine.command import Context, Query
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.journal import Entry, UnreadableEntry
from sw_console.export.timeline import Timeline, TimelineStep
from sw_console.i18n.text import folded
from sw_console.i18n.translate import _
from sw_console.store.scenarios.loading import FileReader
from sw_console.table.commands.basic import read_line
from sw_console.table.dispatcher import Reply
from sw_console.table.event_text import event_text
from sw_console.table.host import Update
from sw_console.table.seats.seat_log import LogItem

_LOG_PAGE = 48


def _log_items(step: TimelineStep) -> list[LogItem]:
    return [LogItem(step.command, step.events)] if step.events or step.command else []


class ReplaySeat:
    def __init__(self, timeline: Timeline, seat: str, index: int = 0) -> None:
        self.timeline, self.name, self.index = timeline, seat, index
        self.step = timeline.step(index, seat)
        self._listener: Callable[[Update], None] = lambda update: None
        self._history: Iterator[LogItem] = iter(())

    # The seat

    async def join(self, listener: Callable[[Update], None]) -> None:
        self._listener = listener
        self.go(self.index)

    async def send(self, *lines: str) -> Reply:
        context = Context(self.step.game, self.step.view, self.name, FileReader)
        try:
            if not isinstance(verb := read_line(lines[0], context), Query):
                raise Refusal(
                    Kind.FORBIDDEN, _("A replay changes nothing. C copies the campaign, to play on from here.")
                )
            report = verb.report(context)
        except Refusal as refusal:
            return Reply(refusal=refusal)
        return Reply(data=report.data, lines=report.lines)

    async def earlier(self) -> Sequence[LogItem]:
        return self._page()

    def _page(self) -> list[LogItem]:
        return list(islice(self._history, _LOG_PAGE))[::-1]

    # Moving

    def go(self, index: int, seat: str | None = None) -> None:
        """Jump to a step, as this seat or another, and replace the log."""
        timeline, name = self.timeline, seat or self.name
        self.name, self.index, self.step = name, index, timeline.step(index, name)
        self._history = (each for earlier in range(index, -1, -1) for each in _log_items(timeline.step(earlier, name)))
        self._listener(Update(self.step.view, self._page(), fresh=True))

    def forward(self, steps: int = 1) -> bool:
        """Go forward by this many steps, and return False if it was at the end."""
        start, log = self.index, []
        while steps and (index := self.timeline.beside(self.index, self.name, 1)) is not None:
            self.index, self.step, steps = index, self.timeline.step(index, self.name), steps - 1
            log += _log_items(self.step)
        if self.index != start:
            self._listener(Update(self.step.view, log))
        return self.index != start

    def back(self) -> bool:
        """Go back a step, and return False at the start. An entry that the seat could not notice is no step."""
        shown = self.timeline.beside(self.index + 1, self.name, -1)
        if (index := self.timeline.beside(shown or 0, self.name, -1)) is not None:
            self.go(index)
        return index is not None

    def next_boundary(self, by: int) -> int:
        """Return the index at which the next round, scene or session begins; or with -1, the last before now."""
        starts = [self.timeline.index(each.number) for each in self.timeline.outline.boundaries]
        if by > 0:
            return next((each for each in starts if each > self.index), len(self.timeline.numbers) - 1)
        return next((each for each in reversed(starts) if each < self.index), 0)

    def show_undone(self, undone: bool) -> None:
        self.timeline.show_undone(undone)
        self.go(self.timeline.index(self.step.number))

    def search(self, text: str, by: int) -> Iterator[int | None]:
        """Go once round the steps from here, and yield the index of each that has the text, or else None."""
        timeline, game, start, count = self.timeline, self.step.game, self.index, len(self.timeline.numbers)
        wanted = folded(text)

        def has(told: Entry | TimelineStep) -> bool:
            return any(wanted in folded(each) for each in (told.command, *(event_text(game, e) for e in told.events)))

        for index in ((start + by * distance) % count for distance in range(1, count + 1)):
            with contextlib.suppress(UnreadableEntry):
                # The position, which says what the seat heard, is built only for an entry that has the text.
                yield (
                    index
                    if has(timeline.journal.entry(timeline.numbers[index])) and has(timeline.step(index, self.name))
                    else None
                )
