"""A seat's line in, a reply out. The bots are driven from here, as seats like any other."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sw_console.engine.command import Command, Context, Statement
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM, Event
from sw_console.engine.game import controls
from sw_console.engine.journal import Entry, MemoryJournal
from sw_console.engine.reader import Reader
from sw_console.engine.roles import player_of
from sw_console.engine.step import who_decides
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.table.bots import bot_decides, bot_interjection, bot_submission, next_bot_submission
from sw_console.table.commands.basic import Auto, Force, read_line, status_report
from sw_console.table.event_text import question_data, question_lines
from sw_console.table.table import Result, Submission, Table

MOST_BOT_DECISIONS = 100_000
"""In answer to one command, so that a table of bots alone cannot run for ever."""


class Reply(NamedTuple):
    events: Sequence[Event] = ()
    data: dict[str, Any] = {}  # noqa: RUF012
    lines: Sequence[str] = ()
    """Words for what is not an event: a query's answer, or the open question."""
    refusal: Refusal | None = None


class Dispatcher:
    """A Table with its bots."""

    def __init__(self, table: Table, on_crash: Callable[[Exception], str] | None = None) -> None:
        """`on_crash` files a report and gives the words for it. Without one, a fault of ours is raised."""
        self.table = table
        self.interrupted = False
        """Set from another thread, it stops the bots after their present decision."""
        self.joined = ()
        self._on_crash = on_crash

    @property
    def joined(self) -> tuple[str, ...]:
        """The seats that are taken from other processes, once for each. The Host keeps it."""
        return self.table.joined

    @joined.setter
    def joined(self, seats: tuple[str, ...]) -> None:
        self.table.joined = seats

    def send(
        self,
        seat: str,
        line: str,
        *,
        follows: bool = False,
        reader: Callable[[], Reader] | None = None,
        at_hosts_keyboard: bool = False,
    ) -> Reply:
        """A person's line. `reader` stands in for the Table's, for a GM who is in another process."""
        if seat in self.table.campaign.seating.removed and not at_hosts_keyboard:
            return Reply(refusal=Refusal(Kind.FORBIDDEN, _("The GM has removed this seat from the table.")))
        order = Submission(seat, clean(line).strip(), follows)
        return self._reply(seat, lambda: self._serve(order, reader))

    def wake_bots(self, seat: str) -> Reply:
        """Let the bots go on, if a game opens on their turn."""
        return self._reply(seat, lambda: self._then_bots({}))

    def _reply(self, seat: str, work: Callable[[], Reply]) -> Reply:
        table = self.table
        heard: list[list[Event]] = []
        table.listeners.append(lambda entry: heard.append(table.heard(seat, entry.events)))
        try:
            reply = work()
        except Refusal as refusal:
            reply = Reply(refusal=refusal)
        except Exception as error:
            if self._on_crash is None:
                raise
            reply = Reply(refusal=Refusal(Kind.INTERNAL, self._on_crash(error)))
        finally:
            table.listeners.pop()
        if not heard:
            return reply
        events = [event for each in heard for event in each]
        if reply.refusal:  # the seat's own command stands, so this is no refusal of it
            events.append(Event("bots-stopped", {"cause": reply.refusal.message}))
        if pause := table.campaign.pause and table.context(seat, bot=False).campaign.pause:
            data = reply.data | {"question": question_data(table.game, pause.question)}
            return Reply(events, data, question_lines(table.game, pause.question))
        return Reply(events, reply.data)

    def _serve(self, order: Submission, reader: Callable[[], Reader] | None) -> Reply:
        from sw_console.table.seats.approvals import Approvals  # the first screen does not need it

        table = self.table
        verb, context = self._read(order, reader)
        served = Approvals(table, order, context, self.joined).serve(verb)
        if served is None:
            return self._carry_out(verb, order, context)
        if isinstance(served, Result):
            return Reply(data=served.data, lines=served.lines)
        if len(served) > 1:  # all or none: the same lines on the same position give the same dice
            trial = MemoryJournal(Entry(0), table.campaign)
            Dispatcher(Table(trial, table.reader))._grant(served, reader)
        return self._grant(served, reader)

    def _read(self, order: Submission, reader: Callable[[], Reader] | None) -> tuple[Statement, Context]:
        context = self.table.context(order.seat, bot=False)
        context = context._replace(reader=reader) if reader and order.seat == GM else context
        return read_line(order.line, context), context

    def _grant(self, orders: Sequence[Submission], reader: Callable[[], Reader] | None) -> Reply:
        """The lines of a request that the GM has accepted."""
        reply = Reply()
        for order in orders:
            verb, context = self._read(order, reader)
            if not isinstance(verb, Command | Force | Auto):
                raise Refusal(Kind.SYNTAX, _("Give a command of the game here."))
            reply = self._carry_out(verb, order, context)
        return reply

    def _carry_out(self, verb: Statement, order: Submission, context: Context) -> Reply:
        if isinstance(verb, Auto):
            return self._auto(order, verb.decisions)
        result = self.table.carry_out(verb, order, context, self.table.role(order.seat))
        if result.entry is None or result.entry.restores is not None or verb.skipped_by_undo:
            return Reply(data=result.data, lines=result.lines)
        return self._then_bots(result.data)

    def _auto(self, asked: Submission, decisions: int) -> Reply:
        table, seat = self.table, asked.seat
        for taken in range(decisions):
            if (who := who_decides(table.campaign)) is None or self.interrupted:
                break
            try:
                if not (taken and bot_decides(table)):
                    table.require_control(table.context(seat, bot=False), table.role(seat), who)
            except Refusal:
                if taken:
                    break
                raise Refusal(Kind.FORBIDDEN, _("The next decision is not this seat's.")) from None
            interjection = bot_interjection(table, table.campaign.scene.bots) if taken else None
            order = interjection or bot_submission(table, follows=taken > 0)
            table.submit(order if taken else self._as_own(order, asked))
        stopped = self._then_bots({}).refusal
        report = status_report(table.context(seat, bot=False))
        return Reply(data=report.data, lines=report.lines, refusal=stopped)

    def _as_own(self, order: Submission, asked: Submission) -> Submission:
        """The bot decides for a side. A member who asked for that can take it back, if it was theirs to give."""
        table, order = self.table, order._replace(grants=asked.grants)
        if (
            asked.seat in (GM, order.seat)
            or player_of(table.game, table.campaign.scene.state, asked.seat) != order.seat
        ):
            return order
        context = table.context(order.seat)
        verb = read_line(order.line, context)
        theirs = isinstance(verb, Command) and controls(table.game, context.view, asked.seat, verb.actor(context.view))
        return order._replace(seat=asked.seat) if theirs else order

    def _then_bots(self, data: dict[str, Any]) -> Reply:
        try:
            for _decision in range(MOST_BOT_DECISIONS):
                if self.interrupted or (order := next_bot_submission(self.table)) is None:
                    break
                self.table.submit(order)
        except Refusal as refusal:
            return Reply(data=data, refusal=refusal)
        return Reply(data=data)
