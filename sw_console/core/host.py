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

from sw_console.core.event import Event
from sw_console.core.journal import Entry, standing
from sw_console.core.session import Reply, Session
from sw_console.core.state import Campaign

T = TypeVar("T")
IDLE_SECONDS = 1.0
PROGRESS_SECONDS = 0.25
PAGE = 100


class Happening(NamedTuple):
    """A journal entry as one seat knows it, with no number."""

    command: str
    events: Sequence[Event]


class Update(NamedTuple):
    view: Campaign
    log: Sequence[Happening]
    fresh: bool = False
    """The log replaces what the seat had, as after an undo, rather than adding to it."""


class Seat(Protocol):
    """All that a screen knows of a campaign."""

    name: str

    async def join(self, listener: Callable[[Update], None]) -> None:
        """The listener hears the present position before this returns, and then every change."""

    async def send(self, *lines: str) -> Reply:
        """Commands that undo as one, up to the first that is refused. The listener hears of them first."""

    async def earlier(self) -> Sequence[Happening]:
        """The page of the log before those already given, oldest first. Empty at the start of the campaign."""


class Host:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.seats: list[LocalSeat] = []
        self._work: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._told = time.monotonic()
        session.table.listeners.append(self._recorded)
        self._thread = threading.Thread(target=self._serve, name="table", daemon=True)
        self._thread.start()

    def seat(self, name: str) -> "LocalSeat":
        return LocalSeat(self, name)

    def close(self) -> None:
        self.session.interrupted = True
        self._work.put(None)
        self._thread.join()
        self.session.table.journal.close()

    async def call(self, work: Callable[[], T]) -> T:
        """Run on the Table's thread, in the caller's language."""
        future: Future[T] = Future()

        def run() -> None:
            if not future.set_running_or_notify_cancel():
                return
            try:
                result = work()
                self._tell()
                future.set_result(result)
            except Exception as error:
                future.set_exception(error)

        self._work.put(partial(contextvars.copy_context().run, run))
        return await asyncio.wrap_future(future)

    def _serve(self) -> None:
        patience: float | None = None
        while True:
            try:
                work = self._work.get(timeout=patience)
            except queue.Empty:
                self.session.table.journal.rest()
                patience = None
                continue
            if work is None:
                return
            self._told = time.monotonic()
            work()
            patience = IDLE_SECONDS

    def _recorded(self, entry: Entry) -> None:
        for seat in self.seats:
            seat.hear(entry)
        if time.monotonic() - self._told > PROGRESS_SECONDS:
            self._tell()

    def _tell(self) -> None:
        self._told = time.monotonic()
        self.seats = [seat for seat in self.seats if seat.flush()]


class LocalSeat:
    """A seat in the host's own process. Only `join`, `send` and `earlier` are for the screen's thread."""

    def __init__(self, host: Host, name: str) -> None:
        self.name = name
        self._host = host
        self._table = host.session.table
        self._history: Iterator[Happening] = iter(())
        self._unsent: list[Happening] = []
        self._changed = self._fresh = False
        self._last: Campaign | None = None

    async def join(self, listener: Callable[[Update], None]) -> None:
        loop = asyncio.get_running_loop()
        self._deliver: Callable[[Update], object] = lambda update: loop.call_soon_threadsafe(listener, update)

        def sit() -> None:
            self._host.seats.append(self)
            self._start_log()
            self._host.session.wake_bots(self.name)

        await self._host.call(sit)

    async def send(self, *lines: str) -> Reply:
        def work() -> Reply:
            reply = Reply()
            for index, line in enumerate(lines):
                reply = self._host.session.send(self.name, line, follows=index > 0)
                if reply.refusal:
                    break
            return reply

        return await self._host.call(work)

    async def earlier(self) -> Sequence[Happening]:
        return await self._host.call(self._page)

    def hear(self, entry: Entry) -> None:
        if entry.restores is not None:
            self._start_log()
        if happening := self._known(entry):
            self._unsent.append(happening)
        self._changed = True

    def flush(self) -> bool:
        """Send what is new. False if the screen has gone."""
        if self._changed:
            update = Update(self._table.context(self.name).campaign, self._unsent, self._fresh)
            self._unsent, self._changed, self._fresh = [], False, False
            if not (update.log or update.fresh) and update.view == self._last:
                return True  # even an empty update would tell of a secret command
            self._last = update.view
            try:
                self._deliver(update)
            except RuntimeError:  # its event loop is closed
                return False
        return True

    def _start_log(self) -> None:
        journal = self._table.journal
        self._history = filter(None, map(self._known, standing(journal, journal.head.number)))
        self._unsent = self._page()
        self._changed = self._fresh = True

    def _page(self) -> list[Happening]:
        return list(islice(self._history, PAGE))[::-1]

    def _known(self, entry: Entry) -> Happening | None:
        events = self._table.heard(self.name, entry.events)
        command = entry.command if self.name == entry.seat and entry.restores is None else ""
        return Happening(command, events) if events or command else None
