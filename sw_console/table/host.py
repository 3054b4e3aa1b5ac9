"""One process owns a campaign. Its Table runs on a thread of its own, behind an asynchronous seat interface."""

import asyncio
import contextvars
import queue
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from itertools import islice
from typing import NamedTuple, Protocol, TypeVar

from sw_console.engine.command import StaleAfter
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.journal import Entry
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.state import Campaign
from sw_console.engine.step import turn_key
from sw_console.i18n.translate import _
from sw_console.table.commands.basic import read_line
from sw_console.table.dispatcher import Dispatcher, Reply
from sw_console.table.seats.seat_log import LogItem, history, log_item
from sw_console.table.table import withdrawn_by

T = TypeVar("T")
IDLE_SECONDS = 1.0
OPENING_SECONDS = 10.0
"""Before the first command the snapshot can wait, and a large one would slow the first look around."""
PROGRESS_SECONDS = 0.25
LOG_PAGE_SIZE = 100


class Update(NamedTuple):
    """What a seat is sent when its view or its log changes."""

    view: Campaign
    log: Sequence[LogItem]
    fresh: bool = False
    """The log replaces what the seat had, as after an undo, rather than adding to it."""
    joined: tuple[str, ...] = ()
    """For the GM alone, the seats that are taken from other processes."""
    removed: bool = False
    serial: int = 0
    """It counts this seat's own updates, so it tells nothing of the journal's numbering."""


class Visitor(NamedTuple):
    """What the Host knows of a seat that is taken from another process."""

    origin: object
    """The same for all the seats of one screen."""
    reader: Callable[[], Reader]
    counted: bool = True
    """False for the GM's look through another's eyes."""


class Seat(Protocol):
    """All that a screen knows of a campaign."""

    name: str

    async def join(self, listener: Callable[[Update], None]) -> None:
        """Take the seat. The listener hears the present position before this returns, and then every change."""

    async def send(self, *lines: str) -> Reply:
        """Send commands that undo as one, up to the first that is refused. The listener hears of them first."""

    async def earlier(self) -> Sequence[LogItem]:
        """Return the page of the log before those already given, oldest first. It is empty at the start."""


class Host:
    """The thread that runs a Table, and the seats that listen to it."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher
        self.seats: list[LocalSeat] = []
        self._work: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._flushed_at = time.monotonic()
        self._origin: object = None
        self._visitors: list[LocalSeat] = []
        dispatcher.table.listeners.append(self._on_entry)
        self._thread = threading.Thread(target=self._serve, name="table", daemon=True)
        self._thread.start()

    def seat(self, name: str, visitor: Visitor | None = None) -> "LocalSeat":
        return LocalSeat(self, name, visitor)

    def set_present(self, seat: "LocalSeat", *, present: bool) -> None:
        """Note that a visitor has come or gone. Call it on the Table's thread."""
        self._visitors = [each for each in self._visitors if each is not seat]
        if present:
            self._visitors.append(seat)
        self.dispatcher.joined = tuple(each.name for each in self._visitors)
        for each in self.seats:
            each.mark_changed()  # captains see who has joined; a seat whose view is the same is sent nothing

    def close(self) -> None:
        """Stop the bots and the thread, and close the journal."""
        self.dispatcher.interrupted = True
        self._work.put(None)
        self._thread.join()
        self.dispatcher.table.journal.close()

    async def call(self, work: Callable[[], T], origin: object = None) -> T:
        """Run on the Table's thread, in the caller's language."""
        future: Future[T] = Future()

        def run() -> None:
            if not future.set_running_or_notify_cancel():
                return
            try:
                self._origin = origin
                result = work()
                self._flush_seats()
                future.set_result(result)
            except Exception as error:
                future.set_exception(error)

        self._work.put(partial(contextvars.copy_context().run, run))
        result = await asyncio.wrap_future(future)
        await asyncio.sleep(0)  # a newer Python does not yield for work that is done already, and listeners come first
        return result

    def _serve(self) -> None:
        timeout: float | None = None
        while True:
            try:
                work = self._work.get(timeout=timeout)
            except queue.Empty:
                self.dispatcher.table.journal.on_idle()
                timeout = None
                continue
            if work is None:
                return
            self._flushed_at = time.monotonic()
            work()
            timeout = IDLE_SECONDS if self.dispatcher.table.journal.head.number else OPENING_SECONDS

    def _on_entry(self, entry: Entry) -> None:
        for seat in self.seats:
            seat.hear(entry)
        if time.monotonic() - self._flushed_at > PROGRESS_SECONDS:
            self._flush_seats()

    def _flush_seats(self) -> None:
        self._flushed_at = time.monotonic()
        self.seats = [seat for seat in self.seats if seat.flush(self._origin)]


class LocalSeat:
    """A seat in the host's own process. Its coroutines are for any event loop, and the rest for the Table's thread."""

    def __init__(self, host: Host, name: str, visitor: Visitor | None = None) -> None:
        self.name = name
        self._host, self._visitor = host, visitor
        self._origin = visitor.origin if visitor else None
        self._table = host.dispatcher.table
        self._history: Iterator[LogItem] = iter(())
        self._unsent: list[LogItem] = []
        self._changed = self._fresh = False
        self._last: Update | None = None
        self._replaced_at = self._replaced_seen = 0
        """The serial of the last update that replaced the log: of those sent, and of those heard."""
        self._serial = self._seen = 0
        """The serial of the last update that was sent, and of the last that the listener heard."""
        self._logged_at = self._turned_at = 0
        """The serial of the last update in which another screen added to the log, and in which it ended a turn."""

    async def join(self, listener: Callable[[Update], None] | None) -> None:
        """Take the seat. With no listener it is told nothing, and only gives commands."""
        loop = asyncio.get_running_loop()
        # The listener must run in its own language and its own app, whoever gave the command.
        context = contextvars.copy_context()

        def hear(update: Update) -> None:
            self._seen = update.serial
            if update.fresh:
                self._replaced_seen = update.serial
            if listener:
                listener(update)

        def deliver(update: Update) -> None:
            loop.call_soon_threadsafe(hear, update, context=context)

        self._deliver = deliver

        def take_seat() -> None:
            if listener:
                self._host.seats.append(self)
                self._start_log()
            if self._visitor and self._visitor.counted:
                self._host.set_present(self, present=True)
            self._host.dispatcher.wake_bots(self.name)

        await self._host.call(take_seat, self._origin)

    async def leave(self) -> None:
        def leave_seat() -> None:
            self._host.seats = [seat for seat in self._host.seats if seat is not self]
            self._host.set_present(self, present=False)

        await self._host.call(leave_seat)

    async def send(self, *lines: str) -> Reply:
        return await self.send_after(self._seen, lines)

    async def send_after(self, seen: int | None, lines: Sequence[str]) -> Reply:
        """Send commands. `seen` is the serial of the last update that the sender had, if it has a screen."""

        def work() -> Reply:
            if seen is not None and self._is_stale(lines[0], seen):
                message = _("Somebody else's command came just before this one. Look again, then repeat it.")
                return Reply(refusal=Refusal(Kind.ILLEGAL, message))
            reply, reader = Reply(), self._visitor.reader if self._visitor else None
            send, here = self._host.dispatcher.send, not (self._visitor and self._visitor.counted)
            for index, line in enumerate(lines):
                reply = send(self.name, line, follows=index > 0, reader=reader, at_hosts_keyboard=here)
                if reply.refusal:
                    break
            return reply

        return await self._host.call(work, self._origin)

    def _is_stale(self, line: str, seen: int) -> bool:
        """Return whether the line means something else now than it did in the update that its sender saw."""
        if seen >= max(self._logged_at, self._turned_at):
            return False
        try:
            statement = read_line(line, self._table.context(self.name, bot=False))
        except Refusal:
            return False
        stale_after, is_bare = statement.stale_after, len(line.split()) == 1
        if stale_after is StaleAfter.ANY_COMMAND:
            return seen < self._logged_at
        follows_turn = stale_after is StaleAfter.NEW_TURN or (stale_after is StaleAfter.NEW_TURN_IF_BARE and is_bare)
        return follows_turn and seen < self._turned_at

    async def earlier(self) -> Sequence[LogItem]:
        while True:
            page, replaced_at = await self._host.call(lambda: (self._page(), self._replaced_at))
            if replaced_at >= self._replaced_seen:  # or else the page is of a log that the listener has dropped
                return page

    async def start_afresh(self) -> None:
        """Send the whole view and a new log, to a listener that has missed updates."""
        await self._host.call(self._start_log)

    def hear(self, entry: Entry) -> None:
        """Queue what this seat may know of a new entry, for the next `flush`."""
        item = log_item(self._table.role(self.name), entry)
        if item and (entry.restores is not None or withdrawn_by(entry)):
            self._start_log()
        if item:
            self._unsent.append(item)
        self._changed = True

    def mark_changed(self) -> None:
        self._changed = True

    def flush(self, origin: object) -> bool:
        """Send what is new, which came from `origin`. Return False if the screen has gone."""
        if not self._changed:
            return True
        view, last = self._table.context(self.name, bot=False).campaign, self._last
        joined = self._host.dispatcher.joined if self.name == GM else ()
        removed = self.name in self._table.campaign.seating.removed
        update = Update(view, self._unsent, self._fresh, joined, removed, self._serial + 1)
        self._unsent, self._changed, self._fresh = [], False, False
        if (
            last
            and not (update.log or update.fresh)
            and (joined, removed, view) == (last.joined, last.removed, last.view)
        ):
            return True  # even an empty update would tell of a secret command
        self._last, self._serial = update, update.serial
        if update.fresh:
            self._replaced_at = update.serial
        if last and origin != self._origin:
            self._logged_at = self._serial if update.log else self._logged_at
            self._turned_at = self._serial if turn_key(view) != turn_key(last.view) else self._turned_at
        try:
            self._deliver(update)
        except RuntimeError:  # its event loop is closed
            return False
        return True

    def _start_log(self) -> None:
        self._history = history(self._table.journal, self.name)
        self._unsent = self._page()
        self._changed = self._fresh = True

    def _page(self) -> list[LogItem]:
        return list(islice(self._history, LOG_PAGE_SIZE))[::-1]
