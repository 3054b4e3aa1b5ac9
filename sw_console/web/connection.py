"""What every page's WebSocket has: a rate limit, and one writer that sends the present state when there is room."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Any

from aiohttp import WSMsgType, web

from sw_console.i18n.translate import _
from sw_console.net.links import Links
from sw_console.net.server import RateLimiter
from sw_console.web import limits
from sw_console.web.messages import Alive, Hello, Malformed, Message, read_message


class Closed(Exception):
    """The page is turned away, for a reason that its user should read."""


class Revoked(Exception):
    """The page's token opens no seat. The words for it are chosen in the page's own language."""


async def send_json(socket: web.WebSocketResponse, message: dict[str, Any]) -> None:
    await socket.send_str(json.dumps(message, separators=(",", ":"), ensure_ascii=False))


class Connection:
    """A page that has given a valid token. Nothing is queued for it: a stalled one only has `changed` set."""

    def __init__(self, socket: web.WebSocketResponse, seat: str, hello: Hello) -> None:
        self.socket, self.seat, self.token, self.page = socket, seat, hello.token, hello.page
        self.changed = asyncio.Event()
        self._ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._owes_reply = False

    def end(self, error: Exception | None = None) -> None:
        """Make `serve` return, or raise the error."""
        if self._ended.done():
            return
        if error:
            self._ended.set_exception(error)
        else:
            self._ended.set_result(None)

    def links_changed(self, links: Links) -> None:
        if links.seat_for(self.token) != self.seat:
            self.end(Revoked())

    async def serve(self) -> None:
        """Read and write until the page leaves. Raises Closed, Malformed or OSError."""
        tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._write())]
        try:
            done, _pending = await asyncio.wait([self._ended, *tasks], return_when=asyncio.FIRST_COMPLETED)
            for each in done:
                each.result()
        finally:
            self._ended.cancel()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _read(self) -> None:
        rate = RateLimiter(limits.MESSAGE_BURST, limits.MESSAGE_RATE)
        async for frame in self.socket:
            if frame.type is WSMsgType.ERROR:
                return
            if rate.wait(1):
                raise Closed(_("Too fast: a page may send {rate} messages a second.").format(rate=limits.MESSAGE_RATE))
            if isinstance(message := read_message(frame.data), Alive):
                self._owes_reply = True
            else:
                await self.take(message)
            self.changed.set()
            await asyncio.sleep(0)  # messages that came together must not keep other pages waiting

    async def _write(self) -> None:
        while True:
            self.changed.clear()
            async for message in self.news():
                await send_json(self.socket, message)
            if self._owes_reply:
                self._owes_reply = False
                await send_json(self.socket, {})
            await self.changed.wait()

    async def take(self, message: Message) -> None:
        """Act on a message. Raises Malformed for one that this kind of page never sends."""
        raise Malformed

    def news(self) -> AsyncIterator[dict[str, Any]]:
        """Yield the messages that bring the page up to date."""
        raise NotImplementedError
