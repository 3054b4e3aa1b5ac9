"""Words the log's records when they are first shown, a stretch at a time, since an action spans several."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sw_console.engine.event import Event
from sw_console.present.outcomes import Cast, log_lines

Record = Event | str
"""An event, or the echo of a command."""
_LONGEST_STRETCH = 400
"""Records on either side of the one that is wanted. It bounds the work of showing one line."""


class Wording(NamedTuple):
    """What the log needs to put events into words."""

    text: Callable[[Event], str]
    style: Callable[[Event], str]
    cast: Callable[[], Cast]


class Told(NamedTuple):
    text: str
    style: str
    working: Sequence[str] = ()


class LogText:
    """The words at each position of a log. An action's line is at its last event, and its other events have none."""

    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self._told: dict[int, Told | None] = {}
        self._last_stretch = range(0)
        """The one that reached the end of the log, and so may go on."""

    def forget(self) -> None:
        self._told, self._last_stretch = {}, range(0)

    def forget_end(self) -> None:
        for position in self._last_stretch:
            self._told.pop(position, None)
        self._last_stretch = range(0)

    def _is_boundary(self, record: Record) -> bool:
        """Return whether no action goes on past a record. The answer to a question is in the middle of one."""
        if isinstance(record, str):
            return record.partition(" ")[0] != "answer"
        return record.game is None or "title" in self.wording.style(record)

    def _stretch(self, records: Sequence[Record], first: int, position: int) -> range:
        def reach(step: int) -> int:
            at = position
            while abs(at - position) < _LONGEST_STRETCH and 0 <= at + step - first < len(records):
                if at + step in self._told or self._is_boundary(records[at + step - first]):
                    break
                at += step
            return at

        if self._is_boundary(records[position - first]):
            return range(position, position + 1)
        return range(reach(-1), reach(1) + 1)

    def at(self, records: Sequence[Record], first: int, position: int, *, digests: bool) -> Told | None:
        """Return the line at an event's position, if one is there. `first` is the position of the first record."""
        if position not in self._told:
            stretch = self._stretch(records, first, position)
            events = {at: each for at in stretch if isinstance(each := records[at - first], Event)}
            cast = self.wording.cast() if len(events) > 1 else Cast()
            lines = log_lines(events.values(), self.wording.text, cast, digests=digests)
            self._told |= dict.fromkeys(events)
            for at, line in zip(_places(events, [each.events for each in lines]), lines, strict=True):
                self._told[at] = Told(line.text, self.wording.style(line.lead), line.working)
            if stretch.stop == first + len(records):
                self._last_stretch = stretch
        return self._told[position]


def _places(events: dict[int, Event], lines: Sequence[Sequence[Event]]) -> list[int]:
    """Return a position of its own for each line, in order, so that the echoes among the events keep their places."""
    free: dict[int, list[int]] = {}
    for at, event in events.items():
        free.setdefault(id(event), []).append(at)
    return sorted(max(free[id(event)].pop(0) for event in line) for line in lines)
