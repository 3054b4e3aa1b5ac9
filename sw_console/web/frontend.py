"""A page as a presenter's front end: it holds the open forms, the command line and the command to be confirmed."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from sw_console.engine.command import Context, Query
from sw_console.engine.errors import Refusal
from sw_console.engine.grid import Square
from sw_console.engine.parsing.echo import echo
from sw_console.engine.parsing.grammar import find_command
from sw_console.export.passive_frontend import PassiveFrontend
from sw_console.i18n.language import current_language
from sw_console.i18n.translate import _
from sw_console.present import staleness
from sw_console.present.forms import Form, Item
from sw_console.present.presenter import Presenter
from sw_console.store.files.toml_writing import readable_toml
from sw_console.table.commands.basic import Undo, commands_of, read_line
from sw_console.table.dispatcher import Reply
from sw_console.table.event_text import event_text
from sw_console.table.host import LocalSeat
from sw_console.table.preview import preview

_MOST_FORMS = 12
_MOST_FRAMED = 12


class OpenForm(NamedTuple):
    number: int
    describe: Callable[[], Form]


class Confirmation(NamedTuple):
    """Commands that wait for a second tap."""

    number: int
    title: str
    line: str
    answer: asyncio.Future[bool]


class Tap(NamedTuple):
    """What the user did, as far as sending commands depends on it."""

    seen: int = 0
    """The serial of the seat's update that the page showed."""
    label: str = ""
    confirmed: bool = False
    """It was itself a confirming tap, a key or a typed line."""


class PageFrontend(PassiveFrontend):
    in_browser = True
    seat: LocalSeat
    presenter: Presenter

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.waits = asyncio.Event()
        """It is set when the present act stops to wait for its confirming tap."""
        self.tap = Tap()
        self.forms: list[OpenForm] = []
        self.confirmation: Confirmation | None = None
        self.line: tuple[int, str] | None = None
        """The open command line: a number, and the text that it opened with."""
        self.message: tuple[int, str, str] | None = None
        """A number, a text and its style."""
        self.pane: tuple[int, str] | None = None
        self.framed: tuple[int, Sequence[Square], bool] = 0, (), False
        self.download: tuple[str, str] | None = None
        """The name and the text of a file that the page has yet to be sent."""
        self._count = 0

    def _next_number(self) -> int:
        """Return a new number, by which the page tells a new request from one that it has followed already."""
        self._count += 1
        return self._count

    # Commands

    async def send(self, *lines: str) -> bool:
        if not await self._is_confirmed(lines):
            return False
        if find_command(lines[0].strip(), commands_of(self.context.game)) is Undo:
            lines = ("takeback",)  # a player's undo asks for consent if it needs it
        reply = await self.seat.send_after(self.tap.seen, lines)
        self._show_reply(lines[-1], reply)
        return reply.refusal is None

    def _only_reads(self, line: str) -> bool:
        try:
            return isinstance(read_line(line, self.context), Query)
        except Refusal:
            return False

    async def _is_confirmed(self, lines: Sequence[str]) -> bool:
        """Ask for a confirming tap, unless this act has had one, and return whether it came."""
        tap, line = self.tap, lines[-1]
        if tap.confirmed or self._only_reads(line) or not self.presenter.needs_confirming(self.presenter.preview(line)):
            return True
        answer = asyncio.get_running_loop().create_future()
        self.confirmation = Confirmation(self._next_number(), tap.label.strip() or self.echo(line), line, answer)
        self.waits.set()
        if not await answer:
            return False
        self.tap = self.tap._replace(confirmed=True)
        return True

    def settle_confirmation(self, *, confirmed: bool) -> None:
        if self.confirmation and not self.confirmation.answer.done():
            self.confirmation.answer.set_result(confirmed)
        self.confirmation = None

    def _show_reply(self, line: str, reply: Reply) -> None:
        if reply.refusal:
            self.notify_user(reply.refusal.message, "bad")
        elif stopped := next((each for each in reply.events if each.type == "bots-stopped"), None):
            self.notify_user(event_text(self.context.game, stopped), "bad")
        elif len(reply.lines) > 2 and "question" not in reply.data:
            form = Form(self.echo(line), [Item("", each) for each in reply.lines])
            self.open_form(lambda: form)
        elif reply.lines and "question" not in reply.data:
            self.notify_user(" ".join(reply.lines), "good")

    def echo(self, line: str) -> str:
        return line if current_language() == "en" else echo(line, commands_of(self.context.game))

    # What is open

    def notify_user(self, text: str, style: str = "warn") -> None:
        self.message = self._next_number(), text, style

    def open_line(self, text: str) -> None:
        self.line = self._next_number(), self.echo(text.rstrip()) + (" " if text.endswith(" ") else "") if text else ""

    def open_form(self, describe: Callable[[], Form]) -> None:
        self.forms = [*self.forms[-_MOST_FORMS:], OpenForm(self._next_number(), describe)]

    def drop_outdated(self, now: Context) -> None:
        """Close whatever would no longer do what it says. Call it before the context becomes `now`."""
        for index, form in enumerate(each.describe() for each in self.forms):
            dialog = staleness.dialog_of(form.items, confirms=form.confirms, stays=form.stays)
            if staleness.is_outdated(dialog, self.context, now, preview):
                self.forms = self.forms[:index]
                self.notify_user(staleness.closed_words())
                break
        asked = self.confirmation
        if asked and staleness.is_outdated(staleness.confirming(asked.line), self.context, now, preview):
            self.notify_user(staleness.closed_words())
            self.settle_confirmation(confirmed=False)

    def save_file(self, name: str, content: str | Mapping[str, Any]) -> str:
        """Have the browser download it. Nothing is written on the host."""
        self.download = name, content if isinstance(content, str) else readable_toml(content)
        return _("Saved as {path}").format(path=name)

    def show_pane(self, id: str) -> None:
        self.pane = self._next_number(), id

    def frame(self, squares: Sequence[Square], *, always: bool = False) -> None:
        self.framed = self._next_number(), squares[:_MOST_FRAMED], always
