"""The single lines around the panes: the header, the tabs and the footer."""

import re
from collections.abc import Callable, Sequence

from sw_console.engine.user_settings import displayed_key
from sw_console.i18n.translate import N_, _
from sw_console.present.keys import Key
from sw_console.present.text import Line, Span, fitted, width_of
from sw_console.tui.widgets.canvas import Canvas

_NAMES = {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn"}
_WORDED = (N_("space"), N_("arrows"))


class Bar(Canvas):
    def __init__(self, line: Callable[[int], Line], id: str) -> None:
        super().__init__(id)
        self._line = line

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return [self._line(width)]


class Lines(Canvas):
    """A bar that wraps onto further rows."""

    def __init__(self, lines: Callable[[], Sequence[Line]], id: str) -> None:
        super().__init__(id)
        self._lines = lines

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return self._lines()


def key_name(key: Key) -> str:
    """Return the name to show for a key, after the user's remapping."""
    first = displayed_key(key.keys) or "-"
    return _(first) if first in _WORDED else _NAMES.get(first, first)


def key_spans(key: Key, style: str = "") -> list[Span]:
    return [
        Span(key_name(key), f"{style} key", key.action),
        Span(f" {key.label}", style, key.action),
        Span("  ", style),
    ]


def footer(keys: Sequence[Key], width: int) -> Line:
    """Return as many keys as fit. The last, which is the help, is always among them."""
    shown = [key_spans(key) for key in keys if key.shown]
    while len(shown) > 1 and sum(map(width_of, shown)) > width + 1:
        del shown[-2]
    return [Span(" "), *(span for spans in shown for span in spans)][:-1]


def header(title: str, status: str, seat: Line, width: int, date: str = "") -> Line:
    """Return the header, with the date if there is room to spare.

    A title that is too long loses what follows its comma or colon, and then goes whole.
    """
    right = [*(span._replace(style=f"bar {span.style}") for span in seat), Span(" ", "bar")]
    room = width - width_of(right) - 3
    if date and date not in status and width_of([Span(f" {title} · {status} · {date}")]) <= room:
        status = f"{status} · {date}"
    lines = (
        [Span(f" {name}", "bar bold"), Span(f" · {status}", "bar")] for name in (title, re.split("[,:] ", title)[0])
    )
    line = next((each for each in lines if width_of(each) <= room), [Span(f" {status}", "bar")])
    return [*fitted(line, room, style="bar"), Span("   ", "bar"), *right]
