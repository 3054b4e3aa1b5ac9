"""The whole of a seat's log in words, kept so that searching it again costs little."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sw_console.engine.command import Context, Query, Report
from sw_console.engine.event import Event
from sw_console.engine.journal import Journal
from sw_console.engine.plugins import load_game
from sw_console.i18n.language import current_language
from sw_console.i18n.text import folded
from sw_console.i18n.translate import _
from sw_console.table.event_text import event_text
from sw_console.table.seats.seat_log import numbered_history
from sw_console.table.table import withdrawn_by

_SCENE_EVENTS = ("opened", "scene", "retitled")


class Heard(NamedTuple):
    """One event that a seat heard."""

    entry: int
    event: Event
    text: str
    searchable: str
    scene: str
    """The title of the last scene that this seat had heard of."""


class HeardLog(NamedTuple):
    events: Sequence[Heard] = ()
    """The oldest first."""
    date_of: Callable[[int], str] = lambda entry: ""


class LogQuery(Query):
    """A query that reads the seat's log as well as its view."""

    def report(self, context: Context) -> Report:
        return self.report_from(HeardLog(), context)

    def report_from(self, log: HeardLog, context: Context) -> Report:
        raise NotImplementedError


class HeardLogs:
    """Each seat's log, brought up to date by reading only the entries that are new."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._kept: dict[tuple[str, str], tuple[int, object, list[Heard]]] = {}

    def _still_valid(self, key: tuple[str, str]) -> tuple[int, list[Heard]]:
        """Return the last entry up to which what was kept still holds, and the events up to it."""
        journal = self._journal
        last, seating, events = self._kept.get(key, (-1, None, []))
        if seating != journal.campaign.seating:
            return -1, []
        for number in range(last + 1, journal.head.number + 1):
            entry = journal.entry(number)
            if entry.restores is not None or withdrawn_by(entry):
                return -1, []
        return last, list(events)

    def of(self, seat: str) -> HeardLog:
        journal, key = self._journal, (seat, current_language())
        last, events = self._still_valid(key)
        game, news = load_game(journal.campaign.scene.game), []
        for number, item in numbered_history(journal, seat):
            if number <= last:
                break
            news.append((number, item))
        scene = events[-1].scene if events else ""
        for number, item in reversed(news):
            for event in item.events:
                if event.game is None and event.type in _SCENE_EVENTS:
                    scene = _(event.values["title"])
                if text := event_text(game, event):
                    events.append(Heard(number, event, text, folded(text), scene))
        self._kept[key] = journal.head.number, journal.campaign.seating, events
        return HeardLog(events, journal.date_of)
