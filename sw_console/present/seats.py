"""The seats at a table, as any front end lists and names them."""

import re
from collections.abc import Collection, Sequence
from itertools import chain, count

from sw_console.engine.command import Context
from sw_console.engine.event import GM, TABLE
from sw_console.engine.seats.roles import all_seats, humans, seat_name
from sw_console.engine.seats.seat_settings import ALL
from sw_console.i18n.text import folded
from sw_console.i18n.translate import _

_LONGEST_STEM = 16


def seat_title(context: Context, seat: str) -> str:
    """Return a seat's name in the reader's language, as the context's view has it."""
    return _("GM") if seat == GM else seat_name(context.game, context.view, seat)


def players_seats(context: Context) -> list[str]:
    """Return the sides and members of this scene that people play."""
    game, state, people = context.game, context.view, humans(context.game, context.campaign)
    members = (id for id in game.members(state) if id not in people and game.side_of(state, id) in people)
    return [*people, *(id for id in members if game.is_offered_seat(state, id)), *game.newcomers(state)]


def whisper_listeners(context: Context, joined: Sequence[str] = ()) -> list[str]:
    """Return the seats that the context's own can whisper to."""
    listeners = dict.fromkeys((*([GM] if context.game.has_gm else []), *joined, *players_seats(context)))
    return [seat for seat in listeners if seat not in (context.seat, TABLE)]


def newcomer_seat(context: Context, name: str, taken: Collection[str]) -> tuple[str, str]:
    """Return an unused seat for a newcomer's character, and the GM's command that makes it."""
    name = re.sub(r"[^\w .-]", "", name).strip()
    word = next(iter(re.findall(r"[a-z][a-z0-9]+", folded(name))), "player")[:_LONGEST_STEM]
    used = {*taken, *all_seats(context.campaign), GM, TABLE, ALL}
    seat = next(each for each in chain([word], (f"{word}{number}" for number in count(2))) if each not in used)
    return seat, context.game.newcomer_command(seat, name or seat.title())
