"""A side pane with a title, lines of text that can be clicked, and a foot."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from sw_console.ui.canvas import Canvas
from sw_console.ui.text import Action, Line, Span, framed, wrapped


class Page(NamedTuple):
    title: Line
    lines: Sequence[Line]
    foot: Line = ()


def entry(key: str, text: str, action: Action, width: int, style: str = "") -> list[list[Span]]:
    return wrapped([Span(f"{key} ", "key", action), Span(text, style, action)], width, 2)


class PagePane(Canvas):
    """`sources` are what the page is made from: see `Canvas.depends_on`."""

    def __init__(self, id: str, page: Callable[[int, int], Page], sources: Callable[[], tuple[object, ...]]) -> None:
        super().__init__(id)
        self._page, self._sources = page, sources
        self._top = 0
        self._version = object()

    def depends_on(self) -> tuple[object, ...]:
        return self._version, *self._sources()

    def scroll_by(self, lines: int) -> None:
        self._top, self._version = max(0, self._top + lines), object()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        title, lines, foot = self._page(width - 4, height - 2)
        self._top = max(0, min(self._top, len(lines) - height + 2))
        if len(lines) - self._top > height - 2:
            foot = [Span("↓ ", "key", partial(self.scroll_by, 3)), *foot]
        return framed(title, lines[self._top :], width, height, foot)
