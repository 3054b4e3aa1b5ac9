"""The server of a Host's seats on its Unix socket. It has its own thread, so no client or terminal holds it up."""

import asyncio
import contextlib
import os
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.patch import Change, diff, plain
from sw_console.engine.seats.roles import find_campaign_seat
from sw_console.engine.state import Campaign, Scene
from sw_console.i18n.language import use_language
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.net import protocol
from sw_console.net.programs import built_in_scenarios
from sw_console.net.socket_address import ListeningSocket
from sw_console.store.scenarios.loading import FileReader
from sw_console.table.dispatcher import Reply
from sw_console.table.guest_reader import guest_reader
from sw_console.table.host import Host, LocalSeat, Update, Visitor

MOST_CONNECTIONS = 128
MOST_A_SEAT = 16
GREETING_SECONDS = 30.0
BURST, RATE = 200, 50
"""A player's seat may send this many commands at once, and this many a second from then on."""
BACKLOG = 1 << 16
"""With more bytes than this unsent, a client gets no more until it has read them, and then the present position."""
_CLOSING_SECONDS = 2.0
_SHARED_PATCHES = 8
_LONGEST_ID = 64


class Closed(Exception):
    """The connection is turned away, for a reason that its user should read."""


class _FolderReader(FileReader):
    """The Reader of a GM whose process is in another folder than the host's."""

    def scene(self, name: str, campaign: Campaign, party: Sequence[str] | None) -> Scene:
        there = os.path.join(self._folder, name)  # noqa: PTH118
        return super().scene(there if os.path.isfile(there) else name, campaign, party)  # noqa: PTH113


class RateLimiter:
    """A token bucket, which holds `burst` and gains `rate` a second."""

    def __init__(self, burst: int, rate: float) -> None:
        self._burst, self._rate = burst, rate
        self._left, self._at = float(burst), time.monotonic()

    def wait(self, count: int) -> float:
        """Spend this many and return 0 if they may go now. Otherwise return the seconds until they may."""
        now = time.monotonic()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._rate), now
        if self._left < count:
            return (count - self._left) / self._rate
        self._left -= count
        return 0


class Server:
    def __init__(
        self, host: Host, listening_socket: ListeningSocket, on_crash: Callable[[BaseException], object]
    ) -> None:
        self.host = host
        self.connections: dict[Connection, asyncio.Task[None] | None] = {}
        self._listening_socket, self._on_crash = listening_socket, on_crash
        self._rate_limiters: dict[str, RateLimiter] = {}
        self._patches: list[tuple[object, object, list[Change]]] = []
        """The latest pairs of views that were compared, each with its patch."""
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="sockets", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Drop every connection and stop. Call it before the Host is closed."""
        self.host.dispatcher.interrupted = True
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        listening = await asyncio.start_unix_server(
            self._accept, sock=self._listening_socket.socket.dup(), limit=protocol.LONGEST_MESSAGE
        )
        await self._stop.wait()
        listening.close()
        tasks = [task for task in self.connections.values() if task]
        for connection in self.connections:
            connection.drop()
        await asyncio.gather(*tasks)

    async def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connection = Connection(self, reader, writer)
        self.connections[connection] = asyncio.current_task()
        try:
            await connection.serve()
        except Exception as error:  # a bug costs this connection alone
            self._on_crash(error)
        finally:
            connection.drop()
            del self.connections[connection]

    def rate_limiter(self, seat: str) -> RateLimiter:
        return self._rate_limiters.setdefault(seat, RateLimiter(BURST, RATE))

    def patch(self, old: Campaign, new: Campaign) -> list[Change]:
        """Return the changes between two views. The seats of one side share a view, and so the work of comparing."""
        if old.current != new.current or old.scene.game != new.scene.game:
            return diff(old, new)
        was, now = old.scene.state, new.scene.state
        found = next((patch for before, after, patch in self._patches if before is was and after is now), None)
        if found is None:
            found = diff(was, now, ("scenes", new.current, "state"))
            self._patches = [(was, now, found), *self._patches[: _SHARED_PATCHES - 1]]
        return found + diff(old.with_scene(state=now), new)


class Connection:
    """The host's end of one client's connection."""

    def __init__(self, server: Server, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.hello = protocol.Hello("")
        self._server, self._reader, self._writer = server, reader, writer
        self._seat: LocalSeat | None = None
        self._view: Campaign | None = None
        """The last that was sent."""
        self._behind = False
        self._catching_up: asyncio.Task[None] | None = None
        writer.transport.set_write_buffer_limits(BACKLOG, 0)

    @property
    def unsent(self) -> int:
        """Return how many bytes are waiting for the client to read them."""
        return self._writer.transport.get_write_buffer_size()

    def drop(self) -> None:
        self._writer.transport.abort()

    async def serve(self) -> None:
        """Greet the client, and answer its messages until it leaves or is turned away."""
        try:
            first = await asyncio.wait_for(self._read(), GREETING_SECONDS)
            if first == protocol.PING:
                return
            await self._greet(protocol.read_hello(first))
            while True:
                await self._answer(await self._read())
                await self._writer.drain()  # one that does not read its replies gets to send no more
        except Closed as closed:
            self._close_with(str(closed))
            with contextlib.suppress(OSError):
                await asyncio.wait_for(self._writer.wait_closed(), _CLOSING_SECONDS)
        except (protocol.Malformed, OSError):
            pass
        finally:
            if self._seat:
                await self._seat.leave()

    def _close_with(self, reason: str) -> None:
        self._write({"closed": reason})
        self._writer.close()

    async def _read(self) -> protocol.Message:
        try:
            return protocol.decode(await self._reader.readline())
        except ValueError:  # past the limit
            raise protocol.Malformed from None

    def _write(self, message: protocol.Message) -> None:
        if not self._writer.is_closing():
            self._writer.write(protocol.encode(message))

    async def _greet(self, hello: protocol.Hello) -> None:
        server, host = self._server, self._server.host
        use_language(hello.language)
        if hello.version != protocol.VERSION:
            raise Closed(_("The host runs another version of sw-console. Restart the host, or this program."))
        hello = hello._replace(seat=await host.call(partial(self._admit, hello)))
        alike = sum(each.hello.seat == hello.seat for each in server.connections)
        if alike >= MOST_A_SEAT or len(server.connections) > MOST_CONNECTIONS:
            raise Closed(_("Too many screens have joined. Close one, and try again."))
        self.hello = hello
        shipped = built_in_scenarios() if hello.seat == GM else {}
        reader = partial(_FolderReader, Path(hello.folder)) if hello.folder else guest_reader(FileReader, shipped)
        self._seat = host.seat(hello.seat, Visitor(hello.origin or self, reader, hello.counted))
        self._write({"welcome": hello.seat, "game": host.dispatcher.table.campaign.scene.game})
        await self._seat.join(self._on_update if hello.screen else None)

    def _admit(self, hello: protocol.Hello) -> str:
        """Return the id of the seat that the client asks for, on the Table's thread. Raises Closed."""
        campaign = self._server.host.dispatcher.table.campaign
        try:
            seat = find_campaign_seat(campaign, hello.seat) if hello.check else clean(hello.seat).lower()[:_LONGEST_ID]
        except Refusal as refusal:
            raise Closed(f"--seat: {refusal.message}") from None
        if (hello.counted or not hello.screen) and seat in campaign.seating.removed:
            raise Closed(_("The GM has removed this seat from the table."))
        return seat

    async def _answer(self, message: protocol.Message) -> None:
        assert self._seat
        hello, gm = self.hello, self.hello.seat == GM
        if "earlier" in message:
            self._write({"page": protocol.plain_log(await self._seat.earlier(), gm=gm)})
            return
        if "send" not in message:
            raise protocol.Malformed
        lines, seen, language = protocol.read_send_message(message)
        use_language(language or hello.language)
        reply = await self._too_fast(len(lines)) or await self._seat.send_after(seen, lines)
        game = self._server.host.dispatcher.table.campaign.scene.game
        self._write({"reply": protocol.plain_reply(reply, screen=hello.screen, gm=gm), "game": game})

    async def _too_fast(self, count: int) -> Reply | None:
        """Return a refusal if a screen is over its rate. A script is slowed, as a lost line would spoil it."""
        while self.hello.seat != GM and (seconds := self._server.rate_limiter(self.hello.seat).wait(count)):
            if self.hello.screen:
                message = _("Too fast: a seat may send {rate} commands a second.").format(rate=RATE)
                return Reply(refusal=Refusal(Kind.FORBIDDEN, message))
            await asyncio.sleep(seconds)
        return None

    def _on_update(self, update: Update) -> None:
        """Send an update, unless the client is behind: it then gets the present position once it has read."""
        if self._writer.is_closing():
            return
        if update.removed and self.hello.counted:
            use_language(self.hello.language)
            self._close_with(_("The GM has removed this seat from the table."))
            asyncio.get_running_loop().call_later(_CLOSING_SECONDS, self.drop)
        elif self.unsent > BACKLOG:
            self._behind = True
            if not self._catching_up:
                self._catching_up = asyncio.create_task(self._catch_up())
        elif update.fresh or not self._behind:
            self._behind = False
            self._send_update(update)

    async def _catch_up(self) -> None:
        assert self._seat
        with contextlib.suppress(OSError):
            await self._writer.drain()
            self._catching_up = None
            await self._seat.start_afresh()

    def _send_update(self, update: Update) -> None:
        old, self._view = self._view, update.view
        message: protocol.Message = (
            {"patch": self._server.patch(old, update.view)} if old else {"view": plain(update.view)}
        )
        message["log"] = protocol.plain_log(update.log, gm=self.hello.seat == GM)
        message |= {key: value for key, value in (("fresh", update.fresh), ("joined", update.joined)) if value}
        self._write({"update": update.serial, **message})
