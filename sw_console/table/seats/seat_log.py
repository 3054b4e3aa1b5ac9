"""The journal as one seat heard it, each entry as the seat was at the time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sw_console.engine.event import GM, Event
from sw_console.engine.journal import Entry, Journal, UnreadableEntry, live_entries
from sw_console.engine.seats.roles import Role, role_in
from sw_console.table.seats.allegiance import VISIBILITY_CHANGED, with_allegiances_of
from sw_console.table.table import withdrawn_by


class LogItem(NamedTuple):
    """A journal entry as one seat knows it, with no number."""

    command: str
    events: Sequence[Event]


def log_item(role: Role, entry: Entry) -> LogItem | None:
    """Return what a seat heard of an entry, in live play, replay and export alike. `role` is as of just after it.

    A player's seat that watches is not told the commands of the bot that has its id.
    """
    events = list(filter(role.hears, entry.events))
    gave_it = entry.seat == role.seat and bool(role.parts)
    command = entry.command if gave_it and entry.restores is None and not withdrawn_by(entry) else ""
    return LogItem(command, events) if events or command else None


def history(journal: Journal, seat: str) -> Iterator[LogItem]:
    """Yield what a seat has heard, backwards from the present, leaving out what was undone."""
    return (item for _number, item in numbered_history(journal, seat))


def numbered_history(journal: Journal, seat: str) -> Iterator[tuple[int, LogItem]]:
    """Yield what `history` does, each after its entry's number, which no player may be sent."""
    position, taken_back = journal.campaign, set[int]()
    role, expected, role_may_differ = role_in(position, seat), journal.head.number, False
    for entry in live_entries(journal, expected):
        # Undo keeps some of the seating, so the role can differ across undone entries too.
        seating = position.seating
        role_may_differ |= entry.number != expected and bool(
            seating.given or seating.allegiances or seating.table_sides
        )
        if role_may_differ and seat != GM:
            try:
                position = with_allegiances_of(position, journal.position(entry.number))
                role = role_in(position, seat)
            except UnreadableEntry:
                role = Role(seat)
        if numbers := withdrawn_by(entry):
            taken_back.update(numbers)
        elif entry.number not in taken_back and (item := log_item(role, entry)):
            yield entry.number, item
        expected, role_may_differ = entry.number - 1, any(each.type == VISIBILITY_CHANGED.type for each in entry.events)
