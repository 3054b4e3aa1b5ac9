"""Sends the console's commands, and holds the line that tells the user what came of the last one."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from sw_console.engine.command import Context
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM, TABLE
from sw_console.engine.scenarios.reader import Reader
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.keys import Key
from sw_console.present.text import Line, Span
from sw_console.table.dispatcher import Reply
from sw_console.table.event_text import event_text
from sw_console.table.preview import preview
from sw_console.tui.console.parts_protocol import ConsoleParts
from sw_console.tui.widgets import status_bars
from sw_console.tui.widgets.menu import Menu

REPLY_WAIT_SECONDS = 1.0
"""Seconds that keys wait for a command's reply. After that the screen comes back, and the reply follows."""


class Replies:
    def __init__(self, console: ConsoleParts, reader: Callable[[], Reader], warning: str) -> None:
        self._console, self._reader = console, reader
        self.message: Line = [Span(warning, "warn")] if warning else ()
        self._answer: Line | None = None
        """The last message that answered a query, and so is true of one position only."""
        self._overruling: str | None = None
        """The line that would force the command that was just refused."""
        self._sending: set[asyncio.Task[Reply]] = set()

    @property
    def is_waiting(self) -> bool:
        return bool(self._sending)

    def show(self, text: str, style: str) -> None:
        self.message = [Span(text, style)]

    def clear(self) -> None:
        self.message, self._overruling = (), None

    def forget_refusal(self) -> None:
        self._overruling = None

    def drop_answer(self) -> None:
        """Take down the answer to a query, now that the position has changed."""
        if self.message is self._answer:
            self.message = ()

    def keys(self) -> list[Key]:
        """Return the key that overrules a refusal, while it can be used."""
        line = self._overruling
        return [Key("!", _("Overrule"), partial(self._console.send, line))] if line else []

    async def send(self, lines: tuple[str, ...]) -> bool:
        """Send commands and show their reply. Return False if they are refused within `REPLY_WAIT_SECONDS`."""
        task = asyncio.create_task(self._submit(lines))
        self._sending.add(task)
        await asyncio.wait([task], timeout=REPLY_WAIT_SECONDS)
        if task.done():
            return self._show_reply(lines[-1], task)
        task.add_done_callback(partial(self._show_reply, lines[-1]))
        task.add_done_callback(lambda done: self._console.repaint())
        return True

    async def _submit(self, lines: Sequence[str]) -> Reply:
        reply = await self._console.viewpoint.send(*lines)
        if reply.events and not reply.refusal and self._console.can_draw:
            await self._console.desk.acted()
        return reply

    def _show_reply(self, line: str, task: asyncio.Task[Reply]) -> bool:
        """Show a command's reply, and return whether the command was accepted."""
        self._sending.discard(task)
        if task.cancelled():
            return False
        reply = task.result()
        if reply.refusal:
            self._show_refusal(reply.refusal, line)
        elif stopped := next((each for each in reply.events if each.type == "bots-stopped"), None):
            self.show(event_text(self._console.game, stopped), "bad")
        elif len(reply.lines) > 2 and "question" not in reply.data:
            self._console.open_menu(Menu(line, lambda: [Item("", each) for each in reply.lines]))
        elif reply.lines and "question" not in reply.data:
            self.show((" " if reply.lines[0].endswith(".") else " · ").join(reply.lines), "good")
            self._answer = None if reply.events else self.message
        elif self._is_secret_order(reply):
            self.show(_("The order is given in secret. v shows it."), "good")
        return reply.refusal is None

    def _show_refusal(self, refusal: Refusal, line: str) -> None:
        """Show why a command was refused, and how to overrule that if the GM may."""
        message, overrule = refusal.message, []
        self._overruling = None
        if refusal.kind is Kind.ILLEGAL and self._can_force(line):
            self._overruling = f"force {line}"
            if self._console.prompt.kind:
                message += " " + _('Put "force" first to overrule it.')
            else:
                overrule = status_bars.key_spans(self.keys()[0])
        self.message = [Span(f"{message}  ", "bad"), *overrule]

    def _is_secret_order(self, reply: Reply) -> bool:
        """Return whether a command's only result is hidden at this shared keyboard, and so needs a message."""
        console = self._console
        hidden = console.can_draw and console.viewpoint.shares_keyboard and console.context.seat == TABLE
        return hidden and bool(reply.events) and all(each.audience is not None for each in reply.events)

    def _can_force(self, line: str) -> bool:
        console = self._console
        campaign = console.viewpoint.own.campaign
        if not console.viewpoint.is_host or campaign.pause or not console.can_draw:
            return False
        tried = preview(line, Context(console.game, campaign, GM, self._reader))
        return bool(tried.plan and tried.objections)
