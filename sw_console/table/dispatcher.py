"""The Dispatcher: it takes a person's line, routes it, lets the bots answer, and returns the reply."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, cast

from sw_console.engine.command import Command, Context, Shortcut, Statement
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM, Event
from sw_console.engine.game import controls
from sw_console.engine.journal import Entry, MemoryJournal
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.seats.captains import SharesSides
from sw_console.engine.seats.roles import Role, player_of
from sw_console.engine.step import who_decides
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.table.bots import (
    bot_advice,
    bot_decides,
    bot_interjection,
    bot_submission,
    next_bot_submission,
)
from sw_console.table.commands.basic import Auto, read_line, status_report
from sw_console.table.commands.questions import question_data, question_lines
from sw_console.table.guest_reader import guest_reader
from sw_console.table.notebook.heard import HeardLogs, LogQuery
from sw_console.table.routing import Route, route_of
from sw_console.table.table import Result, Submission, Table

MOST_BOT_DECISIONS = 100_000
"""The limit in answer to one command, so that a table of bots alone cannot run for ever."""


class Reply(NamedTuple):
    """What a seat gets back for a line: the events that it heard and the data, or else a refusal."""

    events: Sequence[Event] = ()
    data: dict[str, Any] = {}  # noqa: RUF012
    lines: Sequence[str] = ()
    """Words for what is not an event: a query's answer, or the open question."""
    refusal: Refusal | None = None


class Dispatcher:
    """A Table with its bots."""

    def __init__(self, table: Table, on_crash: Callable[[Exception], str] | None = None) -> None:
        """Wrap a Table. `on_crash` files a report of a bug and returns the message. Without it, bugs are raised."""
        self.table = table
        self.interrupted = False
        """Set from another thread, it stops the bots after their present decision."""
        self.joined = ()
        self._on_crash = on_crash
        self._heard = HeardLogs(table.journal)

    @property
    def joined(self) -> tuple[str, ...]:
        """Return the seats that are taken from other processes, once for each. The Host sets them."""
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
        """Carry out a person's line. `reader` stands in for the Table's, for a GM who is in another process."""
        if seat in self.table.campaign.seating.removed and not at_hosts_keyboard:
            return Reply(refusal=Refusal(Kind.FORBIDDEN, _("The GM has removed this seat from the table.")))
        submission = Submission(seat, clean(line).strip(), follows)
        return self._reply(seat, lambda: self._serve(submission, reader))

    def wake_bots(self, seat: str) -> Reply:
        """Let the bots go on, if a game opens on their turn."""
        return self._reply(seat, lambda: self._then_bots({}))

    def _reply(self, seat: str, work: Callable[[], Reply]) -> Reply:
        """Run the work, and return its reply with the events that the seat heard and any open question."""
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

    def _serve(self, submission: Submission, reader: Callable[[], Reader] | None) -> Reply:
        """Read a person's line, and hand it to Approvals or carry it out."""
        from sw_console.table.seats.approvals import Approvals  # the first screen does not need it

        table = self.table
        statement, context = self._read(submission, reader)
        route = route_of(statement, context, table.role(submission.seat, context), table.campaign.seating)
        if isinstance(statement, Shortcut):
            return self._serve_all(statement.lines(context), submission)
        if isinstance(statement, LogQuery):
            report = statement.report_from(self._heard.of(submission.seat), context)
            return Reply(data=report.data, lines=report.lines)
        outcome = Approvals(table, submission, context, self.joined).serve(route, statement)
        if outcome is None:
            return self._carry_out(statement, submission, context)
        if isinstance(outcome, Result):
            return Reply(data=outcome.data, lines=outcome.lines)
        if len(outcome) > 1:  # all or none: the same lines on the same position give the same dice
            trial = MemoryJournal(Entry(0), table.campaign)
            Dispatcher(Table(trial, table.reader))._grant(outcome, reader)
        return self._grant(outcome, reader)

    def _serve_all(self, lines: Sequence[str], shortcut: Submission) -> Reply:
        """Carry out a shortcut's lines, and return the first one's reply."""
        reader = guest_reader(self.table.reader)
        submissions = (
            shortcut._replace(line=line, follows=shortcut.follows or index > 0) for index, line in enumerate(lines)
        )
        first, *_others = (self._serve(submission, reader) for submission in submissions)
        return first

    def _read(self, submission: Submission, reader: Callable[[], Reader] | None) -> tuple[Statement, Context]:
        context = self.table.context(submission.seat, bot=False)
        context = context._replace(reader=reader) if reader and submission.seat == GM else context
        return self.table.read(submission.line, context)

    def _grant(self, submissions: Sequence[Submission], reader: Callable[[], Reader] | None) -> Reply:
        """Carry out the lines of a request that the GM has accepted."""
        reply = Reply()
        for submission in submissions:
            statement, context = self._read(submission, reader)
            route = route_of(statement, context, self.table.role(submission.seat, context))
            if route not in (Route.GAME, Route.FORCE, Route.AUTO):
                raise Refusal(Kind.SYNTAX, _("Give a command of the game here."))
            reply = self._carry_out(statement, submission, context)
        return reply

    def _carry_out(self, statement: Statement, submission: Submission, context: Context) -> Reply:
        """Carry out a statement that needs no approval, and let the bots answer it."""
        role = self.table.role(submission.seat, context)
        route = route_of(statement, context, role)
        if route is Route.ADVICE:
            return self._advise(context, role)
        if route is Route.AUTO:
            return self._auto(submission, cast(Auto, statement).decisions)
        result = self.table.carry_out(route, statement, submission, context, role)
        if result.entry is None or result.entry.restores is not None or statement.skipped_by_undo:
            return Reply(data=result.data, lines=result.lines)
        return self._then_bots(result.data)

    def _advise(self, context: Context, role: Role) -> Reply:
        if (who := who_decides(self.table.campaign)) is None:
            raise Refusal(Kind.ILLEGAL, _("The bot has nothing to decide here."))
        try:
            self.table.require_control(context, role, who)
        except Refusal:
            raise Refusal(Kind.FORBIDDEN, _("The next decision is not this seat's.")) from None
        report = bot_advice(self.table, role.seat if self._is_captain(role.seat) else None)
        return Reply(data=report.data, lines=report.lines)

    def _auto(self, asked: Submission, decisions: int) -> Reply:
        """Have the bot take up to this many decisions, stopping at one that is another person's."""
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
            if self._is_captain(seat):
                if not self._auto_for_captain(asked, is_first=not taken):
                    break
                continue
            interjection = bot_interjection(table, table.campaign.scene.bots) if taken else None
            submission = interjection or bot_submission(table, follows=taken > 0)
            table.submit(submission if taken else self._as_own(submission, asked))
        stopped = self._then_bots({}).refusal
        report = status_report(table.context(seat, bot=False))
        return Reply(data=report.data, lines=report.lines, refusal=stopped)

    def _is_captain(self, seat: str) -> bool:
        """Return whether the next decision may be only partly this seat's, as others can share its side."""
        return isinstance(self.table.game, SharesSides) and seat != GM and not bot_decides(self.table)

    def _auto_for_captain(self, asked: Submission, *, is_first: bool) -> bool:
        """Have the bot take one decision for a captain's own ships. Return False if only the others have any left."""
        submission = bot_submission(self.table, follows=not is_first, captain=asked.seat)
        try:
            self.table.submit(submission._replace(grants=asked.grants) if is_first else submission, bot=False)
        except Refusal as refusal:
            if is_first or refusal.kind is Kind.UNSAVED:
                raise
            return False
        return True

    def _as_own(self, submission: Submission, asked: Submission) -> Submission:
        """Credit a side's decision to the member who asked for it, if it was theirs, so that they can undo it."""
        table, submission = self.table, submission._replace(grants=asked.grants)
        if (
            asked.seat in (GM, submission.seat)
            or player_of(table.game, table.campaign.scene.state, asked.seat) != submission.seat
        ):
            return submission
        context = table.context(submission.seat)
        statement = read_line(submission.line, context)
        theirs = isinstance(statement, Command) and controls(
            table.game, context.view, asked.seat, statement.actor(context.view)
        )
        return submission._replace(seat=asked.seat) if theirs else submission

    def _then_bots(self, data: dict[str, Any]) -> Reply:
        """Let the bots play until a person must decide, and return a reply with this data."""
        try:
            for _decision in range(MOST_BOT_DECISIONS):
                if self.interrupted or (submission := next_bot_submission(self.table)) is None:
                    break
                self.table.submit(submission)
        except Refusal as refusal:
            return Reply(data=data, refusal=refusal)
        return Reply(data=data)
