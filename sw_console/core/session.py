"""A seat's line in, a reply out. The bots are driven from here, as seats like any other."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sw_console.core.bots import bot_decides, bot_order, decider, interjected, next_bot_order
from sw_console.core.errors import Kind, Refusal
from sw_console.core.event import Event
from sw_console.core.general import Auto, read_line, require_control, status_report
from sw_console.core.journal import Entry
from sw_console.core.narration import question_data, question_lines
from sw_console.core.table import Order, Table
from sw_console.core.words import _, clean

MOST_BOT_DECISIONS = 100_000
"""In answer to one command, so that a table of bots alone cannot run for ever."""


class Reply(NamedTuple):
    events: Sequence[Event] = ()
    data: dict[str, Any] = {}  # noqa: RUF012
    lines: Sequence[str] = ()
    """Words for what is not an event: a query's answer, or the open question."""
    refusal: Refusal | None = None


class Session:
    """A Table with its bots."""

    def __init__(self, table: Table, on_crash: Callable[[Exception], str] | None = None) -> None:
        """`on_crash` files a report and gives the words for it. Without one, a fault of ours is raised."""
        self.table = table
        self.interrupted = False
        """Set from another thread, it stops the bots after their present decision."""
        self._on_crash = on_crash

    def send(self, seat: str, line: str, *, follows: bool = False) -> Reply:
        order = Order(seat, clean(line).strip(), follows)
        return self._reply(seat, lambda: self._carry_out(order))

    def wake_bots(self, seat: str) -> Reply:
        """Let the bots go on, if a game opens on their turn."""
        return self._reply(seat, lambda: self._then_bots({}))

    def _reply(self, seat: str, work: Callable[[], Reply]) -> Reply:
        table = self.table
        entries: list[Entry] = []
        table.listeners.append(entries.append)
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
        if not entries:
            return reply
        events = table.heard(seat, [event for entry in entries for event in entry.events])
        if reply.refusal:  # the seat's own command stands, so this is no refusal of it
            events.append(Event("bots-stopped", {"cause": reply.refusal.message}))
        if pause := table.context(seat).campaign.pause:
            data = reply.data | {"question": question_data(table.game, pause.question)}
            return Reply(events, data, question_lines(table.game, pause.question))
        return Reply(events, reply.data)

    def _carry_out(self, order: Order) -> Reply:
        table = self.table
        context = table.context(order.seat)
        verb = read_line(order.line, context)
        if isinstance(verb, Auto):
            return self._auto(order.seat, verb.decisions)
        result = table.carry_out(verb, order, context)
        if result.entry is None or result.entry.restores is not None:
            return Reply(data=result.data, lines=result.lines)
        return self._then_bots(result.data)

    def _auto(self, seat: str, decisions: int) -> Reply:
        table = self.table
        for taken in range(decisions):
            if (who := decider(table)) is None or self.interrupted:
                break
            try:
                if not (taken and bot_decides(table)):
                    require_control(table.context(seat), who)
            except Refusal:
                if taken:
                    break
                raise Refusal(Kind.FORBIDDEN, _("The next decision is not this seat's.")) from None
            interjection = interjected(table, table.campaign.scene.bots) if taken else None
            table.submit(interjection or bot_order(table, follows=taken > 0))
        stopped = self._then_bots({}).refusal
        report = status_report(table.context(seat))
        return Reply(data=report.data, lines=report.lines, refusal=stopped)

    def _then_bots(self, data: dict[str, Any]) -> Reply:
        try:
            for _decision in range(MOST_BOT_DECISIONS):
                if self.interrupted or (order := next_bot_order(self.table)) is None:
                    break
                self.table.submit(order)
        except Refusal as refusal:
            return Reply(data=data, refusal=refusal)
        return Reply(data=data)
