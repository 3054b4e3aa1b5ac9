"""The web server: the page's files, and a WebSocket for each page. It has its own thread, as the Unix socket's has."""

import asyncio
import contextlib
import errno
import gzip
import logging
import os
import socket
import threading
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

from sw_console.engine.errors import LoadError
from sw_console.export.still import WidgetAdapter
from sw_console.i18n.language import LANGUAGE_NAMES, current_language, use_language
from sw_console.i18n.translate import _
from sw_console.net.links import WHOLE_TABLE, Links, LinksFile, announced
from sw_console.net.web_address import WebAddress
from sw_console.store.scenarios.loading import FileReader
from sw_console.table.guest_reader import guest_reader
from sw_console.table.host import Host, Update, Visitor
from sw_console.web import limits
from sw_console.web.connection import Closed, Connection, Revoked, send_json
from sw_console.web.guards import SECURITY_HEADERS, is_own_host, is_own_origin
from sw_console.web.lobby_connection import LobbyConnection
from sw_console.web.messages import Hello, Malformed, read_message
from sw_console.web.screen import SeatScreen
from sw_console.web.seat_connection import SeatConnection
from sw_console.web.words import page_words

PAGE_FOLDER = Path(__file__).with_name("page")
_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_LINKS_SECONDS = 0.2
"""How often the links are read while a page is open, to find one that another process has revoked."""
_CLOSING_SECONDS = 0.5
_SHORTEST_PAGE_ID, _LONGEST_PAGE_ID = 16, 64


def _listen(address: WebAddress) -> socket.socket:
    """Return a listening socket. Raises LoadError."""
    try:
        family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
        return socket.create_server(address, family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _("The port {port} is in use, so no browser can join. Choose another.").format(port=address.port)
        else:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            message = _("Browsers cannot be served at {address}: {cause}.").format(
                address=address, cause=_(cause or "")
            )
        raise LoadError("", message) from None


class WebServer:
    """Serves a Host's seats to browsers until it is closed. Making one raises LoadError or OSError."""

    def __init__(
        self,
        host: Host,
        folder: Path,
        address: WebAddress,
        adapter: WidgetAdapter,
        on_crash: Callable[[BaseException], object],
        tunnel: str = "",
    ) -> None:
        self.connections: list[Connection] = []
        self._host, self._folder, self._adapter, self._on_crash = host, folder, adapter, on_crash
        self._links, self._language = LinksFile(folder), current_language()
        self._files = {each.name: each.read_bytes() for each in PAGE_FOLDER.iterdir() if each.suffix in _CONTENT_TYPES}
        self._screens: dict[tuple[str, str, str], SeatScreen] = {}
        """By token, page and language, the most recently used last."""
        self._ungreeted = 0
        with contextlib.ExitStack() as stack:
            self._socket = stack.enter_context(_listen(address))
            self.address = address._replace(port=self._socket.getsockname()[1])
            self.url = self.address.url
            with self._links.changing() as links:
                links.tunnel = tunnel
            stack.enter_context(announced(folder, self.url))
            self._resources = stack.pop_all()
        self._loop, self._stop = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Drop every page and stop. Call it before the Host is closed."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stop.set)
            self._thread.join()
        self._resources.close()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(client_max_size=limits.LONGEST_MESSAGE)
        app.add_routes([web.get("/socket", self._open_socket), web.get("/{name:[^/]*}", self._file)])
        app.on_response_prepare.append(_add_security_headers)
        runner = web.AppRunner(app, access_log=None, logger=_silent_logger(), shutdown_timeout=_CLOSING_SECONDS)
        await runner.setup()
        await web.SockSite(runner, self._socket).start()
        watching = asyncio.create_task(self._watch_links())
        await self._stop.wait()
        watching.cancel()
        for connection in self.connections:
            connection.end()
        await runner.cleanup()

    def _read_links(self) -> Links:
        """Return the links. A file that cannot be read opens no seat."""
        try:
            return self._links.read()
        except LoadError:
            return Links()

    async def _watch_links(self) -> None:
        known = None
        while True:
            await asyncio.sleep(_LINKS_SECONDS)
            if self.connections and (links := self._read_links()) is not known:
                known = links
                for connection in self.connections:
                    connection.links_changed(links)

    def _require_own_host(self, request: web.Request) -> None:
        if not is_own_host(request.headers.get("Host", ""), self.address.host, self._read_links().tunnel):
            use_language(self._language)
            raise web.HTTPForbidden(text=_("This address is not the table's. The GM names a tunnel with --tunnel."))

    async def _file(self, request: web.Request) -> web.Response:
        self._require_own_host(request)
        name = request.match_info["name"] or "index.html"
        if (body := self._files.get(name)) is None:
            raise web.HTTPNotFound
        headers = {"Vary": "Accept-Encoding"}
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers = gzip.compress(body), headers | {"Content-Encoding": "gzip"}
        return web.Response(body=body, headers=headers, content_type=_CONTENT_TYPES[Path(name).suffix], charset="utf-8")

    async def _open_socket(self, request: web.Request) -> web.WebSocketResponse:
        self._require_own_host(request)
        if not is_own_origin(request.headers.get("Origin"), request.host, self._read_links().tunnel):
            raise web.HTTPForbidden
        if self._ungreeted >= limits.MOST_UNGREETED:
            raise web.HTTPServiceUnavailable
        page = web.WebSocketResponse(
            heartbeat=limits.HEARTBEAT_SECONDS, max_msg_size=limits.LONGEST_MESSAGE, timeout=_CLOSING_SECONDS
        )
        await page.prepare(request)
        reason = await self._serve_page(page)
        with contextlib.suppress(OSError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                if reason:
                    await send_json(page, {"closed": reason})
                await page.close()
        if request.transport and request.transport.get_write_buffer_size():
            request.transport.abort()  # it has stalled, and would never read the rest
        return page

    async def _serve_page(self, page: web.WebSocketResponse) -> str:
        """Serve a page until it leaves. Return the reason, if it is turned away and should not come back by itself."""
        try:
            hello = await self._read_hello(page)
            use_language(hello.language)
            welcome = {"words": page_words(), "language": current_language(), "languages": LANGUAGE_NAMES}
            await send_json(page, welcome)
            self.connections.append(connection := self._connect(page, hello))
            try:
                await connection.serve()
            finally:
                self.connections.remove(connection)
        except Revoked:
            return _("This link opens no seat. Ask the GM for a new one.")
        except Closed as closed:
            return str(closed)
        except (Malformed, OSError):
            pass
        except Exception as error:  # a bug costs this page alone
            self._on_crash(error)
            self._screens = {key: screen for key, screen in self._screens.items() if key[1] != hello.page}
            return _("Something went wrong on this page. Nothing is lost.")
        return ""

    async def _read_hello(self, page: web.WebSocketResponse) -> Hello:
        self._ungreeted += 1
        try:
            async with asyncio.timeout(limits.GREETING_SECONDS):
                hello = read_message((await page.receive()).data)
        finally:
            self._ungreeted -= 1
        if not (isinstance(hello, Hello) and _SHORTEST_PAGE_ID <= len(hello.page) <= _LONGEST_PAGE_ID):
            raise Malformed
        return hello

    def _connect(self, page: web.WebSocketResponse, hello: Hello) -> Connection:
        """Return the connection that a token is good for. Raises Revoked or Closed."""
        if (seat := self._read_links().seat_for(hello.token)) is None:
            raise Revoked
        for each in self.connections:
            if (each.token, each.page) == (hello.token, hello.page):  # a phone that slept leaves a dead socket
                each.end()
        others = [each for each in self.connections if each.page != hello.page]
        if len(others) >= limits.MOST_PAGES or sum(each.seat == seat for each in others) >= limits.MOST_PAGES_A_SEAT:
            raise Closed(_("Too many screens have joined. Close one, and try again."))
        if seat == WHOLE_TABLE:
            return LobbyConnection(page, hello, self._host, self._links)
        reader = guest_reader(FileReader)

        def screen_for(update: Update) -> SeatScreen:
            key = hello.token, hello.page, current_language()
            screen = self._screens.pop(key, None) or SeatScreen(seat, update.view, reader, self._adapter)
            self._screens = dict([*self._screens.items(), (key, screen)][-limits.MOST_PAGES :])
            return screen

        return SeatConnection(page, hello, self._host.seat(seat, Visitor(object(), reader)), self._folder, screen_for)


async def _add_security_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(SECURITY_HEADERS)


def _silent_logger() -> logging.Logger:
    """Return a logger that writes nothing. aiohttp would print each bad request over the GM's console."""
    logger = logging.getLogger(__name__)
    logger.propagate = False
    logger.handlers = [logging.NullHandler()]
    return logger
