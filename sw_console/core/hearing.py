"""The journal as one seat heard it, each entry as the seat was at the time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sw_console.core.event import Event
from sw_console.core.journal import Entry, Journal, Lost, standing
from sw_console.core.plugins import load_game
from sw_console.core.seat import Role, role
from sw_console.core.state import Campaign
from sw_console.core.table import RECAST, withdrawn_by


class Happening(NamedTuple):
    """A journal entry as one seat knows it, with no number."""

    command: str
    events: Sequence[Event]


def known(own: Role, entry: Entry) -> Happening | None:
    """A player's seat that watches is not told the orders of the bot that has its id."""
    events = list(filter(own.hears, entry.events))
    gave_it = entry.seat == own.seat and bool(own.parts)
    command = entry.command if gave_it and entry.restores is None and not withdrawn_by(entry) else ""
    return Happening(command, events) if events or command else None


def _role_in(campaign: Campaign, seat: str) -> Role:
    return role(load_game(campaign.scene.game), campaign, seat)


def history(journal: Journal, seat: str) -> Iterator[Happening]:
    """Backwards from the present, leaving out what was undone."""
    own, gone = _role_in(journal.campaign, seat), set[int]()
    for entry in standing(journal, journal.head.number):
        if numbers := withdrawn_by(entry):
            gone.update(numbers)
        elif entry.number not in gone and (happening := known(own, entry)):
            yield happening
        if RECAST in entry.events:
            try:
                own = _role_in(journal.position(entry.number - 1), seat)
            except Lost:
                own = Role(seat)
