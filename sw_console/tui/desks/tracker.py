"""The order of play: a list that keeps whoever acts in view, and asks only for the rows that it shows."""

from collections.abc import Sequence
from functools import cache, partial

from sw_console.present.map.map_presenter import MapPresenter
from sw_console.present.pages import Tracker, entry_lines, first_entry_shown
from sw_console.present.text import Line, Span, framed
from sw_console.tui.widgets.canvas import Canvas


class TrackerPane(Canvas):
    def __init__(self, presenter: MapPresenter) -> None:
        super().__init__("tracker")
        self._presenter = presenter
        self._top = 0
        self._scrolled: Tracker | None = None
        """The tracker that the user has scrolled. The next one follows its focus again."""
        self._version = object()

    def depends_on(self) -> tuple[object, ...]:
        return self._version, self._presenter.tracker

    def scroll_by(self, lines: int) -> None:
        self._scrolled, self._version = self._presenter.tracker, object()
        self._top = max(0, min(len(self._scrolled.entries) - 1, self._top + lines))

    def lines_of(self, width: int, id: str) -> Sequence[Line]:
        """Return an entry's lines, for a pane of this width."""
        return self._presenter.tracker_lines(id, width - 4)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        tracker, lines_of = self._presenter.tracker, cache(partial(self.lines_of, width))
        whole_room = height - 2 - len(tracker.pinned)
        places = {id: tracker.entries.index(id) for id in tracker.kept[: whole_room * 2 // 3]}
        for held in range(len(places) + 1):  # the rows that are held back for kept entries outside the list
            room = whole_room - held
            if tracker is not self._scrolled:
                self._top = first_entry_shown(tracker, lines_of, room)
            lines, end = entry_lines(tracker.entries, lines_of, self._top, room)
            outside = sorted((place, id) for id, place in places.items() if not self._top <= place < end)
            if len(outside) <= held:
                break
        above = [lines_of(id)[0] for place, id in outside if place < self._top]
        under = [lines_of(id)[0] for place, id in outside if place >= end]
        foot = [Span(f"[ ↑{self._top} ", "key", partial(self.scroll_by, -room // 2))] if self._top else []
        if below := len(tracker.entries) - end - len(under) + (len(lines) > room):
            foot.append(Span(f"] ↓{below}", "key", partial(self.scroll_by, max(1, room // 2))))
        return framed(tracker.title, [*tracker.pinned, *above, *lines[:room], *under], width, height, foot)
