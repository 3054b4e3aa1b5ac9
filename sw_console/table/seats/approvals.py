"""What a seat may do only with consent: held commands, real dice and takebacks."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from sw_console.engine import roles as seats
from sw_console.engine.command import Command, Context, Statement
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM, TABLE, Event
from sw_console.engine.journal import UnreadableEntry
from sw_console.engine.seat_settings import ALL, Request
from sw_console.i18n.translate import _
from sw_console.table.commands.basic import Auto, QueueDice, Undo, require_gm
from sw_console.table.commands.seats import Accept, Refuse, Seats, Takeback, name_in
from sw_console.table.event_values import seat_names
from sw_console.table.seats import takeback
from sw_console.table.table import Result, Submission, Table

MOST_HELD = 16
"""Lines in one request, which are accepted as one."""


class Approvals:
    """Serves one line from a person."""

    def __init__(self, table: Table, order: Submission, context: Context, joined: Sequence[str]) -> None:
        self._table, self._order, self._context, self._joined = table, order, context, joined
        self._seating = table.campaign.seating
        self._role = table.role(order.seat)

    def serve(self, verb: Statement) -> Result | list[Submission] | None:
        """The outcome; or the lines of a request that is accepted; or None if the line is for the Table as it is."""
        seat = self._order.seat
        if isinstance(verb, Seats):
            return self._report()
        if seat == TABLE:
            return None
        try:
            if isinstance(verb, Takeback) or (isinstance(verb, Undo) and seat != GM):
                return self._take_back(asking=isinstance(verb, Takeback))
            if isinstance(verb, Accept):
                return self._accept(verb)
        except UnreadableEntry as lost:
            raise Refusal(Kind.ILLEGAL, str(lost)) from None
        if isinstance(verb, Refuse):
            return self._refuse(verb)
        if isinstance(verb, QueueDice) and self._role.has(self._seating.dice):
            return self._queue(verb)
        if isinstance(verb, Command | Auto) and self._role.has(self._seating.held):
            return self._hold(verb)
        return None

    def _names(self, **named: str) -> dict[str, Any]:
        return seat_names(self._context, **named)

    def _file(self, seat: str, request: Request | None, event: Event) -> Result:
        campaign = evolve(self._table.campaign, seating=self._seating.with_request(seat, request))
        entry = self._table.record(self._order._replace(passing=True), campaign, [event])
        return Result({"waiting": list(request.waiting)} if request else {}, entry)

    # Held commands and dice

    def _hold(self, verb: Statement) -> Result:
        seat, earlier = self._order.seat, self._seating.requests.get(self._order.seat)
        lines = earlier.lines if earlier and self._order.follows and not earlier.takeback else ()
        if len(lines) >= MOST_HELD:
            raise Refusal(Kind.ILLEGAL, _("A request holds {most} commands at most.").format(most=MOST_HELD))
        if not lines:  # a later line rests on the outcome of these, so it is checked when they are accepted
            self._table.check(verb, self._context, self._role)
        event = Event("proposed", self._names(name=seat) | {"command": self._order.line}, (seats.only(seat),))
        return self._file(seat, Request((*lines, self._order.line)), event)

    def _queue(self, verb: QueueDice) -> Result:
        seat = self._order.seat
        campaign, *_the_whole_queue = verb.enact(self._table.campaign, self._context)
        values = self._names(name=seat) | {"dice": " ".join(map(str, verb.dice))}
        event = Event("own-dice" if verb.dice else "own-dice-cleared", values, (seats.only(seat),))
        return Result({}, self._table.record(self._order, campaign, [event]))

    # Requests

    def _voices(self, request: Request) -> list[str]:
        """Those of the waiting whom this seat answers for. The GM's seat answers for all."""
        game, state = self._table.game, self._table.campaign.scene.state
        return [each for each in request.waiting if self._role.commands(game, state, each)]

    def _request(self, seat: str | None) -> tuple[str, Request]:
        requests = self._context.campaign.seating.requests
        for asker in [seat] if seat else requests:
            if self._voices(requests[asker]):
                return asker, self._seating.requests[asker]
        if requests:
            raise Refusal(Kind.FORBIDDEN, _("This request is not for this seat to answer."))
        raise Refusal(Kind.ILLEGAL, _("No request is waiting."))

    def _audience(self, asker: str, request: Request) -> tuple[str, ...] | None:
        return (seats.only(asker),) if GM in request.waiting else None

    def _refuse(self, verb: Refuse) -> Result:
        asker, request = self._request(verb.seat)
        values = self._names(by=self._order.seat, name=asker) | {"reason": verb.reason or ""}
        kind = "request-refused-for" if verb.reason else "request-refused"
        return self._file(asker, None, Event(kind, values, self._audience(asker, request)))

    def _accept(self, verb: Accept) -> Result | list[Submission]:
        asker, request = self._request(verb.seat)
        if request.takeback:
            if verb.instead:
                raise Refusal(Kind.SYNTAX, _("A takeback is accepted or refused as it is."))
            if waiting := tuple(each for each in request.waiting if each not in self._voices(request)):
                event = Event("takeback-agreed", self._names(name=self._order.seat))
                return self._file(asker, evolve(request, waiting=waiting), event)
            return self._undo(takeback.last_step(self._table, None if asker == GM else asker), asker)
        orders = [Submission(asker, line, follows=index > 0) for index, line in enumerate(request.lines)]
        if verb.instead:
            orders[-1] = orders[-1]._replace(seat=GM, line=verb.instead)
        kind = "proposal-modified" if verb.instead else "proposal-accepted"
        event = Event(kind, self._names(name=asker), (seats.only(asker),))
        return [orders[0]._replace(grants=(asker, event)), *orders[1:]]

    # Takebacks

    def _take_back(self, *, asking: bool) -> Result:
        """From the GM's seat at a table with no GM, it is asked for whoever gave the last command."""
        table, seat = self._table, self._order.seat
        if seat == GM and table.game.has_gm:
            return table.undo_or_redo(self._order, back=True)
        if (earlier := self._seating.requests.get(seat)) and (asking or not earlier.takeback):
            event = Event("request-dropped", self._names(name=seat), self._audience(seat, earlier))
            return self._file(seat, None, event)
        step = takeback.last_step(table, None if seat == GM else seat)
        author = step.entries[0].seat
        if not self._role.parts and step.before.scene != step.after.scene:  # the bot's, under the same id
            raise Refusal(Kind.FORBIDDEN, _("This seat only watches this scene."))
        if not (waiting := self._consent_for(step)):
            return self._undo(step, seat)
        if not asking:
            if GM in waiting:
                raise Refusal(Kind.FORBIDDEN, _('This undo needs the GM\'s consent. "takeback" asks for it.'))
            raise Refusal(Kind.FORBIDDEN, _('This undo needs everybody\'s consent. "takeback" asks for it.'))
        request = Request((step.entries[0].command,), waiting, takeback=True)
        asker = seat if author in self._joined else author
        event = Event("takeback-asked", self._names(name=asker), self._audience(asker, request))
        return self._file(asker, request, event)

    def _consent_for(self, step: takeback.TakebackStep) -> tuple[str, ...]:
        table, author = self._table, step.entries[0].seat
        game, state = table.game, table.campaign.scene.state
        for_another = self._order.seat != author and author in self._joined
        if author == GM:
            needed = any(entry.dice for entry in step.entries)
        else:
            held = table.role(author).has(self._seating.held) and step.before.scene != step.after.scene
            needed = for_another or held or takeback.needs_consent(table, step) or self._is_tangled(step)
        if not needed or game.has_gm:
            return (GM,) * needed
        people = seats.humans(game, table.campaign)
        if author == GM or for_another:
            return tuple(people) if len(people) > 1 or self._joined else ()
        return tuple(each for each in people if not table.role(author).commands(game, state, each))

    def _is_tangled(self, step: takeback.TakebackStep) -> bool:
        try:
            takeback.without(step, self._table.campaign)
        except takeback.TakebackConflict:
            return True
        return False

    def _undo(self, step: takeback.TakebackStep, asker: str) -> Result:
        order = self._order._replace(grants=(asker, None))
        if step.on_top:
            return self._table.undo_or_redo(order, back=True)
        try:
            campaign = takeback.without(step, self._table.campaign)
        except takeback.TakebackConflict:
            message = _('Later commands rest on this one. Only the GM\'s "undo" can take them all back.')
            raise Refusal(Kind.ILLEGAL, message) from None
        return self._table.withdraw(order, step.entries, campaign)

    # Who is here

    def _report(self) -> Result:
        require_gm(self._context)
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
    """How things stand with a seat, in words, from the GM's view."""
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
