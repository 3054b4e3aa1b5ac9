"""Held commands and takebacks that wait for consent, as any front end words them."""

from collections.abc import Callable
from typing import NamedTuple

from sw_console.engine.command import Context
from sw_console.engine.event import GM
from sw_console.engine.seats.roles import role
from sw_console.engine.seats.seat_settings import Request
from sw_console.i18n.translate import _
from sw_console.present.seats import seat_title


class AskedRequest(NamedTuple):
    """A request that somebody at this screen is asked about."""

    seat: str
    """Whose it is."""
    request: Request
    asked: str


def request_for_player(context: Context) -> AskedRequest | None:
    """Return the first request that waits for the consent of a player's seat."""
    requests, own = context.campaign.seating.requests, role(context.game, context.campaign, context.seat)
    for seat, request in requests.items():
        if seat != context.seat and any(own.commands(context.game, context.view, each) for each in request.waiting):
            return AskedRequest(seat, request, context.seat)
    return None


def request_words(
    context: Context, found: AskedRequest | None, echo: Callable[[str], str], in_words: Callable[[str, Context], str]
) -> str:
    """Return the question about a request or, with none, what the seat's own request waits for.

    `in_words` gives a held line in words. Where it gives none, or several lines are held, `echo` shows the commands.
    """

    def worded(request: Request) -> str:
        return in_words(request.lines[0], context) if len(request.lines) == 1 else ""

    if found:
        seat, request, asked = found
        command = "; ".join(map(echo, request.lines))
        names = {"name": seat_title(context, seat), "asked": seat_title(context, asked), "command": command}
        if not request.takeback and (words := worded(request)):
            return _("{name} asks to {request}.").format(request=words, **names)
        if not request.takeback:
            return _("{name} asks for: {command}").format(**names)
        if asked == GM:
            return _("{name} asks to take back: {command}").format(**names)
        if seat == GM:
            return _("{asked}, do you agree to take back the last command?").format(**names)
        return _("{asked}, do you agree that {name} takes back their last command?").format(**names)
    mine = next((each for seat, each in context.campaign.seating.requests.items() if context.seat in (seat, GM)), None)
    if mine is None:
        return ""
    if not mine.takeback and (words := worded(mine)):
        return _("Waiting for the GM's approval to {request}.").format(request=words)
    if not mine.takeback:
        return _("Waiting for the GM: {command}").format(command="; ".join(map(echo, mine.lines)))
    waiting = ", ".join(seat_title(context, each) for each in mine.waiting)
    return _("The takeback waits for: {names}.").format(names=waiting)
