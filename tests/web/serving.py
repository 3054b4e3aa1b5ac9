"""A web server on loopback, for a game in memory, and a client that speaks the page's protocol with no browser."""

import asyncio
import contextlib
import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import aiohttp

from sw_console.cli.widget_adapter import adapt_widgets
from sw_console.net.links import LinksFile
from sw_console.net.web_address import WebAddress
from sw_console.table.host import Host
from sw_console.web.server import WebServer
from tests.terminal import PATIENCE


class Served:
    def __init__(self, game, folder, host, server):
        self.game, self.folder, self.host, self.server = game, folder, host, server
        self.links = LinksFile(folder)

    def link(self, seat):
        """Return a link on loopback, whatever tunnel the server has been told of."""
        with self.links.changing() as links:
            return f"{self.server.url}/#{links.token_for(seat)}"

    def do(self, *lines):
        """Give the GM's commands, each of which must be accepted. The caller may have an event loop running."""
        with ThreadPoolExecutor(1) as thread:
            for line in lines:
                reply = thread.submit(
                    asyncio.run, self.host.call(partial(self.game.dispatcher.send, "gm", line))
                ).result()
                assert not reply.refusal, f"{line}: {reply.refusal.message}"

    @property
    def commands(self):
        journal = self.game.table.journal
        return [journal.entry(number).command for number in range(1, journal.head.number + 1)]


@contextlib.contextmanager
def served(game, folder, tunnel=""):
    crashes = []
    with contextlib.closing(Host(game.dispatcher)) as host:
        server = WebServer(host, folder, WebAddress(port=0), adapt_widgets, crashes.append, tunnel)
        try:
            yield Served(game, folder, host, server)
        finally:
            server.close()
            for crash in crashes:
                raise crash


def patched(old, patch):
    if not isinstance(patch, dict):
        return patch
    old = old if isinstance(old, dict) else {}
    return {
        key: patched(old.get(key), patch[key]) if key in patch else old[key]
        for key in old | patch
        if patch.get(key, 0) is not None
    }


class Client:
    """It keeps every byte that it received."""

    def __init__(self, socket):
        self.socket, self.received, self.models, self.log, self.tiles = socket, [], {}, [], {}
        self.last, self.closed, self.acts = {}, None, 0

    async def read(self):
        """Return the next message, or None once the host has closed the connection."""
        frame = await self.socket.receive(PATIENCE)
        if frame.type is not aiohttp.WSMsgType.TEXT:
            return None
        self.received.append(frame.data)
        message = json.loads(frame.data)
        self.last |= message
        self.models = patched(self.models, message.get("patch", {}))
        self.log = message.get("freshLog", self.log) + message.get("log", [])
        self.tiles = patched(self.tiles, message.get("tiles", {}))
        self.closed = message.get("closed", self.closed)
        return message

    async def send(self, do, **fields):
        await self.socket.send_json({"do": do, **fields})

    async def catch_up(self):
        """The answer to `alive` comes after all that was due."""
        await self.send("alive")
        while await self.read():
            pass

    async def act(self, kind, **fields):
        self.acts += 1
        await self.send("act", **{"number": self.acts, "seen": self.models["seen"], "kind": kind} | fields)
        await self.catch_up()

    async def look(self, columns=64, rows=64):
        await self.send("look", west=0, north=0, columns=columns, rows=rows, pane=44, main=80)
        await self.catch_up()

    def button(self, label):
        return next(action for words, action, _key in self.models["buttons"] if words.startswith(label))

    async def confirm(self):
        await self.act("confirm", x=self.models["confirmation"]["number"])


@contextlib.asynccontextmanager
async def client(link, *, page=None, language="en", **options):
    address, _hash, token = link.partition("#")
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{address}socket", **options) as socket:
        made = Client(socket)
        await made.send("hello", token=token, page=page or secrets.token_hex(16), language=language)
        await made.read()
        await made.read()
        yield made
