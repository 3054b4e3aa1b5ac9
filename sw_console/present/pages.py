"""Side panes: pages of styled text, and the tracker that lists the order of play."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sw_console.present.intents import Action
from sw_console.present.text import Line, Span, fitted, width_of, wrapped


class Page(NamedTuple):
    title: Line
    lines: Sequence[Line]
    foot: Line = ()
    headings: Line = ()
    """Those of the columns at the right of its lines."""

    def top_line(self, width: int, fill: str = " ") -> Line:
        """Return the title, with any headings at the right."""
        if not self.headings:
            return self.title
        return [*fitted([*self.title, Span(" ")], width - width_of(self.headings), fill, "frame"), *self.headings]


class Pane(NamedTuple):
    """How a presenter declares a side pane. Front ends are given what `describe` returns."""

    id: str
    title: str
    pages: Callable[[int, int], Page | Sequence[Page]]
    """Takes the width and height in characters. One page scrolls. Several are stacked, and the last gets the rest."""
    sources: Callable[[], tuple[object, ...]] | None = None
    """Returns the objects that the pages are made from. While those are the very same, they are not asked for again."""
    rows: int | None = None
    """Its height where there is room for every pane. Panes without one share the rest."""

    def describe(self, width: int, height: int) -> Sequence[Page]:
        """Return its pages, whether it has one or several."""
        pages = self.pages(width, height)
        return [pages] if isinstance(pages, Page) else pages


class Tracker(NamedTuple):
    """The order of play. It names its entries, and a front end asks `tracker_lines` only for those that it shows."""

    title: Line = ()
    entries: Sequence[str] = ()
    """Ids: of figures, and of headings such as a side's."""
    focus: int = 0
    """The index of the entry to keep in view."""
    pinned: Sequence[Line] = ()
    """Lines above the list, which never scroll."""
    kept: Sequence[str] = ()
    """The entries that stay in view however the list scrolls, such as the heroes. The first matter most."""
    needless: bool = False
    """The main pane lists everybody already, so a front end may leave it out."""


def entry(key: str, text: str, action: Action, width: int, style: str = "") -> list[list[Span]]:
    """Return the lines that offer an action: its key, and then what it does. A click on either takes it."""
    return wrapped([Span(f"{key} ", "key", action), Span(text, style, action)], width, 2)


def with_notes(line: Line, notes: Sequence[Span], width: int, indent: int) -> list[Line]:
    """Return the line with as many of the notes as fit on it, and the rest wrapped under it."""
    kept, rest = list(line), [note for note in notes if note.text]
    while rest and width_of([*kept, rest[0]]) < width:
        kept += [Span(" "), rest.pop(0)]
    below = wrapped([span for note in rest for span in (note, Span(" "))][:-1], width - indent) if rest else []
    return [kept, *([Span(" " * indent), *row] for row in below)]


def first_entry_shown(tracker: Tracker, lines_of: Callable[[str], Sequence[Line]], room: int) -> int:
    """Return the index to start from so that the focus and the two entries after it fit in so many lines."""
    first = tracker.focus
    used = sum(len(lines_of(each)) for each in tracker.entries[first : first + 3])
    while first:
        used += len(lines_of(tracker.entries[first - 1]))
        if used > room:
            break
        first -= 1
    return first


def entry_lines(
    entries: Sequence[str], lines_of: Callable[[str], Sequence[Line]], first: int, room: int
) -> tuple[list[Line], int]:
    """Return the lines of the entries from `first` until the room is used, and the index after the last of them."""
    lines: list[Line] = []
    end = first
    while end < len(entries) and len(lines) < room:
        lines += lines_of(entries[end])
        end += 1
    return lines, end
