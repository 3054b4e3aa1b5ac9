"""Draws a presenter's pane: one page that scrolls, or several in one frame."""

from collections.abc import Sequence
from functools import partial

from sw_console.present.pages import Page, Pane
from sw_console.present.text import Line, Span, framed
from sw_console.tui.widgets.canvas import Canvas


def _stacked(pages: Sequence[Page], width: int, height: int) -> list[Line]:
    """Return the pages with a rule between each two. The last gets the rows that are left."""
    lines: list[Line] = []
    for number, page in enumerate(pages, 1):
        is_last = number == len(pages)
        rows = max(2, height - len(lines)) if is_last else len(page.lines) + 2
        top, *rest = framed(page.top_line(width - 4, "─"), page.lines, width, rows, page.foot)
        lines.append([Span("├", "frame"), *top[1:-1], Span("┤", "frame")] if lines else top)
        lines += rest if is_last else rest[:-1]
    return lines


class PagePane(Canvas):
    def __init__(self, pane: Pane) -> None:
        super().__init__(pane.id)
        self._pane, self.rows = pane, pane.rows
        self._top = 0
        self._version = object()

    def depends_on(self) -> tuple[object, ...] | None:
        return (self._version, *self._pane.sources()) if self._pane.sources else None

    def scroll_by(self, lines: int) -> None:
        self._top, self._version = max(0, self._top + lines), object()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        pages = self._pane.describe(width - 4, height - 2)
        if len(pages) != 1:
            return _stacked(pages, width, height)
        page, foot = pages[0], pages[0].foot
        self._top = max(0, min(self._top, len(page.lines) - height + 2))
        if len(page.lines) - self._top > height - 2:
            foot = [Span("↓ ", "key", partial(self.scroll_by, 3)), *foot]
        return framed(page.top_line(width - 4, "─"), page.lines[self._top :], width, height, foot)
