"""What a seat may do only with consent: held commands, real dice and takebacks."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve

from sw_console.engine.command import Command, Context, Statement
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM, Event
from sw_console.engine.journal import UnreadableEntry
from sw_console.engine.seats import roles as seats
from sw_console.engine.seats.seat_settings import ALL, Request
from sw_console.i18n.translate import _
from sw_console.table.commands.basic import QueueDice
from sw_console.table.commands.seats import Accept, Refuse, name_in
from sw_console.table.event_values import in_every_language, seat_names
from sw_console.table.routing import Route
from sw_console.table.seats import takeback
from sw_console.table.seats.request_words import line_in_words
from sw_console.table.table import Result, Submission, Table, main_command

MOST_HELD = 16
"""Lines in one request, which are accepted as one."""


class Approvals:
    """The handling of one line from a person that asks for consent, gives it, or rests on the GM's settings."""

    def __init__(self, table: Table, submission: Submission, context: Context, joined: Sequence[str]) -> None:
        self._table, self._order, self._context, self._joined = table, submission, context, joined
        self._seating = table.campaign.seating
        self._role = table.role(submission.seat, context)

    def serve(self, route: Route, statement: Statement) -> Result | list[Submission] | None:
        """Return the outcome, or the lines of a request that was accepted, or None if the route needs no approval."""
        handlers: dict[Route, Callable[[Any], Result | list[Submission]]] = {
            Route.HOLD: self._hold,
            Route.OWN_DICE: self._queue_dice,
            Route.OWN_UNDO: lambda undo: self._take_back(asking=False),
            Route.TAKEBACK: lambda takeback: self._take_back(asking=True),
            Route.ACCEPT: self._accept,
            Route.REFUSE: self._refuse,
            Route.SEATS: lambda seats: self._list_seats(),
        }
        try:
            return handlers[route](statement) if route in handlers else None
        except UnreadableEntry as error:
            raise Refusal(Kind.ILLEGAL, str(error)) from None

    def _names(self, **named: str) -> dict[str, Any]:
        return seat_names(self._context, **named)

    def _record_request(self, seat: str, request: Request | None, event: Event) -> Result:
        """Store a seat's request, or drop it if that is None, in an entry that undo skips."""
        campaign = evolve(self._table.campaign, seating=self._seating.with_request(seat, request))
        entry = self._table.record(self._order._replace(skipped_by_undo=True), campaign, [event])
        return Result({"waiting": list(request.waiting)} if request else {}, entry)

    # Held commands and dice

    def _hold(self, statement: Statement) -> Result:
        seat, earlier = self._order.seat, self._seating.requests.get(self._order.seat)
        lines = earlier.lines if earlier and self._order.follows and not earlier.takeback else ()
        if len(lines) >= MOST_HELD:
            raise Refusal(Kind.ILLEGAL, _("A request holds {most} commands at most.").format(most=MOST_HELD))
        # `auto`, and a line that rests on the outcome of earlier ones, are checked when they are accepted.
        if not lines and isinstance(statement, Command):
            self._table.check(statement, self._context, self._role)
        words = in_every_language("request", lambda: line_in_words(self._order.line, self._context))
        values = self._names(name=seat) | {"command": self._order.line} | (words if words["request"] else {})
        event = Event("proposed", values, (seats.only(seat),))
        return self._record_request(seat, Request((*lines, self._order.line)), event)

    def _queue_dice(self, statement: QueueDice) -> Result:
        seat = self._order.seat
        campaign, *_events = statement.enact(self._table.campaign, self._context)
        values = self._names(name=seat) | {"dice": " ".join(map(str, statement.dice))}
        event = Event("own-dice" if statement.dice else "own-dice-cleared", values, (seats.only(seat),))
        return Result({}, self._table.record(self._order, campaign, [event]))

    # Requests

    def _answered_for(self, request: Request) -> list[str]:
        """Return those whom the request waits for and this seat answers for. The GM's answers for all."""
        game, state = self._table.game, self._table.campaign.scene.state
        return [each for each in request.waiting if self._role.commands(game, state, each)]

    def _request(self, seat: str | None) -> tuple[str, Request]:
        requests = self._context.campaign.seating.requests
        for asker in [seat] if seat else requests:
            if self._answered_for(requests[asker]) and (asker != self._order.seat or asker not in self._joined):
                return asker, self._seating.requests[asker]
        if requests:
            raise Refusal(Kind.FORBIDDEN, _("This request is not for this seat to answer."))
        raise Refusal(Kind.ILLEGAL, _("No request is waiting."))

    def _audience(self, asker: str, request: Request) -> tuple[str, ...] | None:
        return (seats.only(asker),) if GM in request.waiting else None

    def _refuse(self, statement: Refuse) -> Result:
        asker, request = self._request(statement.seat)
        values = self._names(by=self._order.seat, name=asker) | {"reason": statement.reason or ""}
        kind = "request-refused-for" if statement.reason else "request-refused"
        return self._record_request(asker, None, Event(kind, values, self._audience(asker, request)))

    def _accept(self, statement: Accept) -> Result | list[Submission]:
        asker, request = self._request(statement.seat)
        if request.takeback:
            if statement.instead:
                raise Refusal(Kind.SYNTAX, _("A takeback is accepted or refused as it is."))
            if waiting := tuple(each for each in request.waiting if each not in self._answered_for(request)):
                event = Event("takeback-agreed", self._names(name=self._order.seat))
                return self._record_request(asker, evolve(request, waiting=waiting), event)
            return self._undo(takeback.last_step(self._table, None if asker == GM else asker), asker)
        submissions = [Submission(asker, line, follows=index > 0) for index, line in enumerate(request.lines)]
        if statement.instead:
            submissions[-1] = submissions[-1]._replace(seat=GM, line=statement.instead)
        kind = "proposal-modified" if statement.instead else "proposal-accepted"
        event = Event(kind, self._names(name=asker), (seats.only(asker),))
        return [submissions[0]._replace(grants=(asker, event)), *submissions[1:]]

    # Takebacks

    def _take_back(self, *, asking: bool) -> Result:
        """Undo the seat's last command or, if that needs consent and `asking`, ask for it.

        From the GM's seat at a table with no GM, it is asked for whoever gave the last command.
        """
        table, seat = self._table, self._order.seat
        if seat == GM and table.game.has_gm:
            return table.undo_or_redo(self._order, back=True)
        if (earlier := self._seating.requests.get(seat)) and (asking or not earlier.takeback):
            event = Event("request-dropped", self._names(name=seat), self._audience(seat, earlier))
            return self._record_request(seat, None, event)
        step = takeback.last_step(table, None if seat == GM else seat)
        author = step.entries[0].seat
        if not self._role.parts and step.before.scene != step.after.scene:  # a bot with this seat's id gave it
            raise Refusal(Kind.FORBIDDEN, _("This seat only watches this scene."))
        if not (waiting := self._consent_for(step)):
            return self._undo(step, seat)
        if not asking:
            if GM in waiting:
                raise Refusal(Kind.FORBIDDEN, _('This undo needs the GM\'s consent. "takeback" asks for it.'))
            raise Refusal(Kind.FORBIDDEN, _('This undo needs everybody\'s consent. "takeback" asks for it.'))
        request = Request((main_command(step.entries),), waiting, takeback=True)
        asker = seat if author in self._joined else author
        event = Event("takeback-asked", self._names(name=asker), self._audience(asker, request))
        return self._record_request(asker, request, event)

    def _consent_for(self, step: takeback.TakebackStep) -> tuple[str, ...]:
        """Return those who must agree before the step is taken back."""
        table, author = self._table, step.entries[0].seat
        game, state = table.game, table.campaign.scene.state
        for_another = self._order.seat != author and author in self._joined
        if author == GM:
            needed = any(entry.dice for entry in step.entries)
        else:
            held = table.role(author).has(self._seating.held) and step.before.scene != step.after.scene
            needed = for_another or held or takeback.needs_consent(table, step) or self._has_conflict(step)
        if not needed or game.has_gm:
            return (GM,) if needed else ()
        people = self._people()
        if author == GM or for_another:
            return tuple(people) if len(people) > 1 or self._joined else ()
        own = table.role(author)
        others = tuple(
            each
            for each in people
            if each not in own.parts and (each in self._joined or not own.commands(game, state, each))
        )
        return others or ((GM,) if author in self._joined else ())  # a guest against the bots asks the host

    def _people(self) -> list[str]:
        """Return the human players of a game with no GM. A side's joined captains each stand in its place."""
        table = self._table
        game, state = table.game, table.campaign.scene.state
        joined = [role.parts[0] for role in map(table.role, dict.fromkeys(self._joined)) if role.parts]
        return [
            each
            for player in seats.humans(game, table.campaign)
            for each in [seat for seat in joined if seats.player_of(game, state, seat) == player] or [player]
        ]

    def _has_conflict(self, step: takeback.TakebackStep) -> bool:
        try:
            takeback.without(step, self._table.campaign)
        except takeback.TakebackConflict:
            return True
        return False

    def _undo(self, step: takeback.TakebackStep, asker: str) -> Result:
        submission = self._order._replace(grants=(asker, None))
        if step.on_top:
            return self._table.undo_or_redo(submission, back=True)
        try:
            campaign = takeback.without(step, self._table.campaign)
        except takeback.TakebackConflict:
            message = _('Later commands rest on this one. Only the GM\'s "undo" can take them all back.')
            raise Refusal(Kind.ILLEGAL, message) from None
        return self._table.withdraw(submission, step.entries, campaign)

    # The `seats` command

    def _list_seats(self) -> Result:
        seating, rows, lines = self._seating, [], []
        arranged = (*seating.held, *seating.dice, *seating.given.values(), *seating.removed, *seating.requests)
        parted = [seat for seat in seating.allegiances if seats.is_parted(self._table.game, self._table.campaign, seat)]
        for seat in dict.fromkeys((*self._joined, *arranged, *parted)):
            role, request = self._table.role(seat), seating.requests.get(seat)
            row = {
                "seat": seat,
                "joined": self._joined.count(seat),
                "held": seating.held.get(seat, role.has(seating.held)),
                "dice": seating.dice.get(seat, role.has(seating.dice)),
                "given": [id for id, holder in seating.given.items() if holder == seat],
                "removed": seat in seating.removed,
                "watching": seat != ALL and not role.parts,
                "request": {"commands": list(request.lines), "takeback": request.takeback} if request else None,
            }
            rows.append(row)
            lines.append(f"{seat}: {', '.join(seat_notes(self._context, seat, self._joined)) or '-'}")
        return Result({"seats": rows}, lines=lines or [_("Nobody has joined.")])


def seat_notes(context: Context, seat: str, joined: Sequence[str]) -> list[str]:
    """Return phrases that tell the GM how things stand with a seat."""
    seating, role = context.campaign.seating, seats.role(context.game, context.campaign, seat)
    given = [name_in(context, id) for id, holder in seating.given.items() if holder == seat]
    notes = {
        _("joined"): seat in joined,
        _("watching"): (seat in joined or seat in seating.allegiances) and not role.parts,
        _("removed"): seat in seating.removed,
        _("commands held"): seating.held.get(seat, role.has(seating.held)),
        _("real dice"): seating.dice.get(seat, role.has(seating.dice)),
        _("also commands {names}").format(names=", ".join(given)): bool(given),
        _("has a request waiting"): seat in seating.requests,
    }
    return [note for note, holds in notes.items() if holds]
