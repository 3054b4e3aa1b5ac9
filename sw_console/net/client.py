"""A seat in another process than its host's. It comes back by itself when its line drops or the host restarts."""

import asyncio
import contextlib
import socket
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

from sw_console.engine.errors import Kind, LoadError, Refusal
from sw_console.i18n.language import current_language
from sw_console.i18n.translate import _
from sw_console.net import protocol
from sw_console.net.script_client import cut_off_reply, is_readable, ping
from sw_console.net.socket_address import connect_to_host
from sw_console.net.view_mirror import ViewMirror
from sw_console.table.dispatcher import Reply
from sw_console.table.host import Update
from sw_console.table.seats.seat_log import LogItem

RETRY_SECONDS = 0.25


class RemoteSeat:
    def __init__(self, campaign: Path, hello: protocol.Hello) -> None:
        self.name = hello.seat
        self._linked = self._silent = False
        self.on_link: Callable[[], None] = lambda: None
        """Called when `connected` has changed with no update to show it."""
        self.on_end: Callable[[BaseException], None] = lambda error: None
        """Called when the seat will not reconnect. With LoadError, the host has turned it away."""
        self._campaign, self._hello = campaign, hello
        self._writer: asyncio.StreamWriter | None = None
        self._asked: deque[asyncio.Future[protocol.Message | None]] = deque()
        self._seen = 0
        self._logs = self._logs_when_answered = 0
        """How often the log has been replaced: so far, and when the last page of it came."""
        self._task: asyncio.Task[None] | None = None

    @property
    def connected(self) -> bool:
        """Return whether the host is there and running. A suspended one keeps its connections, but is silent."""
        return self._linked and not self._silent

    async def join(self, listener: Callable[[Update], None]) -> None:
        """Wait for a host, and take the seat. Raises LoadError if the host turns it away."""
        first = asyncio.get_running_loop().create_future()

        def hear(update: Update) -> None:
            listener(update)
            if not first.done():
                first.set_result(None)

        def ended(task: asyncio.Task[None]) -> None:
            if not task.cancelled() and (error := task.exception()):
                if first.done():
                    self.on_end(error)
                else:
                    first.set_exception(error)

        self._task = asyncio.create_task(self._stay_connected(hear))
        self._task.add_done_callback(ended)
        await first

    async def leave(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _stay_connected(self, listener: Callable[[Update], None]) -> None:
        while True:
            if connection := connect_to_host(self._campaign):
                reader, self._writer = await asyncio.open_unix_connection(
                    sock=connection, limit=protocol.LONGEST_HOST_MESSAGE
                )
                watching = asyncio.create_task(self._watch_host())
                try:
                    self._writer.write(protocol.encode({"hello": self._hello._asdict()}))
                    await self._listen(reader, listener)
                finally:
                    watching.cancel()
                    self._writer.close()
                    self._linked = self._silent = False
                    while self._asked:
                        self._answer_oldest(None)
                self.on_link()
            await asyncio.sleep(RETRY_SECONDS)

    async def _watch_host(self) -> None:
        """Ping the host for as long as the connection lasts, and tell the screen when it falls silent or wakes."""
        loop = asyncio.get_running_loop()
        while True:
            await asyncio.sleep(protocol.PING_SECONDS)
            with contextlib.suppress(OSError, LoadError):
                if probe := ping(self._campaign):
                    late = loop.call_later(protocol.PING_SECONDS, self._note_no_answer, probe)
                    with probe:
                        probe.setblocking(False)
                        try:
                            await loop.sock_recv(probe, 1)
                        finally:
                            late.cancel()
            self._set_silent(False)

    def _note_no_answer(self, probe: socket.socket) -> None:
        """Take the host for silent, unless it has answered and this screen was too busy to notice."""
        self._set_silent(not is_readable(0, probe))

    def _set_silent(self, silent: bool) -> None:
        if silent != self._silent:
            self._silent = silent
            self.on_link()

    async def _read_message(self, reader: asyncio.StreamReader) -> protocol.Message | None:
        with contextlib.suppress(OSError, protocol.Malformed):
            return protocol.decode(await reader.readline())
        return None

    async def _listen(self, reader: asyncio.StreamReader, listener: Callable[[Update], None]) -> None:
        while message := await self._read_message(reader):
            if "closed" in message:
                raise LoadError("", message["closed"])
            if "view" in message:
                mirror = ViewMirror(message["view"])
            if "update" in message:
                mirror.patch(message.get("patch", []))
                self._linked, self._seen = True, message["update"]
                self._logs += message.get("fresh", False)
                log, joined = protocol.read_log(message["log"]), tuple(message.get("joined", ()))
                listener(Update(mirror.view, log, message.get("fresh", False), joined, serial=self._seen))
            elif "welcome" not in message:
                if "page" in message:
                    self._logs_when_answered = self._logs
                self._answer_oldest(message)

    def _answer_oldest(self, message: protocol.Message | None) -> None:
        if not (asked := self._asked.popleft()).done():
            asked.set_result(message)

    async def _ask(self, message: protocol.Message) -> protocol.Message | None:
        assert self._writer
        answer: asyncio.Future[protocol.Message | None] = asyncio.get_running_loop().create_future()
        self._asked.append(answer)
        self._writer.write(protocol.encode(message))
        return await answer

    async def send(self, *lines: str) -> Reply:
        """Send commands. None is sent twice, or kept for later, when it might mean something else."""
        if not self.connected:
            return Reply(refusal=Refusal(Kind.UNSAVED, _("The host is not answering, so that was not sent.")))
        for start in range(0, len(lines), protocol.MOST_LINES):
            answer = await self._ask(
                protocol.send_message(lines[start : start + protocol.MOST_LINES], self._seen, current_language())
            )
            if (reply := protocol.read_reply(answer["reply"]) if answer else cut_off_reply()).refusal:
                break
        return reply

    async def earlier(self) -> Sequence[LogItem]:
        """Wait for the host if it is away, since an empty page would mean the start of the campaign."""
        while True:
            answer = await self._ask({"earlier": True}) if self._linked else None
            if answer and self._logs_when_answered == self._logs:
                return protocol.read_log(answer["page"])
            await asyncio.sleep(RETRY_SECONDS)
