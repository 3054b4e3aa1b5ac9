"""The journal as one seat heard it, each entry as the seat was at the time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sw_console.engine.event import GM, Event
from sw_console.engine.journal import Entry, Journal, UnreadableEntry, live_entries
from sw_console.engine.roles import Role, role_in
from sw_console.table.seats.allegiance import VISIBILITY_CHANGED, with_allegiances_of
from sw_console.table.table import withdrawn_by


class LogItem(NamedTuple):
    """A journal entry as one seat knows it, with no number."""

    command: str
    events: Sequence[Event]


def log_item(own: Role, entry: Entry) -> LogItem | None:
    """Return what a seat heard of an entry, for live play, replay and export alike. `own` is its role just after it.

    A player's seat that watches is not told the orders of the bot that has its id.
    """
    events = list(filter(own.hears, entry.events))
    gave_it = entry.seat == own.seat and bool(own.parts)
    command = entry.command if gave_it and entry.restores is None and not withdrawn_by(entry) else ""
    return LogItem(command, events) if events or command else None


def history(journal: Journal, seat: str) -> Iterator[LogItem]:
    """Yield what a seat has heard, backwards from the present, leaving out what was undone."""
    position, gone = journal.campaign, set[int]()
    own, expected, recast = role_in(position, seat), journal.head.number, False
    for entry in live_entries(journal, expected):
        # Undo keeps some of the seating, so the role can differ across undone entries too.
        seating = position.seating
        recast |= entry.number != expected and bool(seating.given or seating.allegiances or seating.table_sides)
        if recast and seat != GM:
            try:
                position = with_allegiances_of(position, journal.position(entry.number))
                own = role_in(position, seat)
            except UnreadableEntry:
                own = Role(seat)
        if numbers := withdrawn_by(entry):
            gone.update(numbers)
        elif entry.number not in gone and (happening := log_item(own, entry)):
            yield happening
        expected, recast = entry.number - 1, any(each.type == VISIBILITY_CHANGED.type for each in entry.events)
