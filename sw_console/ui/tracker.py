"""The order of play: a list that keeps whoever acts in view, and words only the rows that it shows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from sw_console.ui.canvas import Canvas
from sw_console.ui.text import Line, Span, framed, width_of, wrapped


class Roll(NamedTuple):
    title: Line
    entries: Sequence[Any]
    focus: int
    rows: Callable[[Any, int], Sequence[Line]]
    """An entry's lines, at a width."""
    pinned: Sequence[Line] = ()
    """Above the list, and never scrolled."""


def with_notes(line: Line, notes: Sequence[Span], width: int, indent: int) -> list[Line]:
    """Each note stays on the line if it fits. The rest go under it."""
    kept, rest = list(line), [note for note in notes if note.text]
    while rest and width_of([*kept, rest[0]]) < width:
        kept += [Span(" "), rest.pop(0)]
    below = wrapped([span for note in rest for span in (note, Span(" "))][:-1], width - indent) if rest else []
    return [kept, *([Span(" " * indent), *row] for row in below)]


class Tracker(Canvas):
    def __init__(self) -> None:
        super().__init__("tracker")
        self._roll: Roll | None = None
        self._top = 0
        self._following = True
        self._version = object()

    def show(self, roll: Roll) -> None:
        self._roll, self._following, self._version = roll, True, object()

    def depends_on(self) -> tuple[object, ...]:
        return (self._version,)

    def scroll_by(self, lines: int) -> None:
        self._top = max(0, min(len(self._roll.entries) - 1 if self._roll else 0, self._top + lines))
        self._following, self._version = False, object()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if not self._roll:
            return ()
        title, entries, focus, rows, pinned = self._roll
        room, inner = height - 2 - len(pinned), width - 4
        if self._following:
            self._top, used = focus, sum(len(rows(each, inner)) for each in entries[focus : focus + 3])
            while self._top and (used := used + len(rows(entries[self._top - 1], inner))) <= room:
                self._top -= 1
        lines: list[Line] = []
        shown = self._top
        while shown < len(entries) and len(lines) < room:
            lines += rows(entries[shown], inner)
            shown += 1
        foot = [Span(f"[ ↑{self._top} ", "key", partial(self.scroll_by, -room // 2))] if self._top else []
        if below := len(entries) - shown + (len(lines) > room):
            foot.append(Span(f"] ↓{below}", "key", partial(self.scroll_by, max(1, room // 2))))
        return framed(title, [*pinned, *lines], width, height, foot)
