"""Seats in a browser, from the GM's console: the server, links as QR codes, and newcomers who ask for a seat."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from sw_console.engine.errors import LoadError
from sw_console.engine.event import TABLE
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.net.links import NEW_CHARACTER, WHOLE_TABLE, Links, LinksFile, SeatRequest, served_address
from sw_console.net.qr_code import qr_rows
from sw_console.net.ssh import warning_about
from sw_console.net.web_address import THIS_MACHINE, USUAL_PORT, WebAddress, home_addresses, read_address, read_tunnel
from sw_console.present.forms import Item
from sw_console.present.keys import Key
from sw_console.present.seats import newcomer_seat, players_seats, seat_title
from sw_console.present.text import Line, Span, wrapped
from sw_console.tui.console.console import Console
from sw_console.tui.console.feature import Feature
from sw_console.tui.remote.seat_menus import own_context
from sw_console.tui.widgets import status_bars
from sw_console.tui.widgets.menu import Menu
from sw_console.tui.widgets.text_prompt import TextPrompt

_WATCH_SECONDS = 0.5
_GAP = 2


class WebControl(Protocol):
    """The web server of the console's own process."""

    def start(self, address: WebAddress, tunnel: str = "") -> str:
        """Begin to serve, and return "" or why it failed."""

    def close(self) -> None: ...


class LinkMenu(Menu):
    """A link's QR code, with the menu's text and items beside it, and the link in full under both."""

    def __init__(self, title: str, link: str, intro: str, items: Callable[[], Sequence[Item]]) -> None:
        super().__init__(title, items, intro=intro, foot=" ", searchable=False, stays=True)
        self._link, self._rows = link, qr_rows(link)

    def body(self, width: int, choose: Callable[[Item], object] = lambda item: None) -> tuple[list[Line], range]:
        across = len(self._rows[0])
        beside, _focus = super().body(max(20, width - across - _GAP), choose)
        code = [Span(row, "qr-code") for row in self._rows]
        code += [Span(" " * across)] * (len(beside) - len(code))
        lines: list[Line] = [
            [row, Span(" " * _GAP), *(beside[y] if y < len(beside) else ())] for y, row in enumerate(code)
        ]
        return [*lines, *wrapped([Span(self._link, "hint")], width)], range(0)


class BrowserFeature(Feature):
    def __init__(self, console: Console, campaign: Path, server: WebControl | None) -> None:
        """Take the server, unless the host is another process."""
        self.console = console
        self._campaign, self._server, self._file = campaign, server, LinksFile(campaign)
        self._waiting: dict[str, SeatRequest] = {}
        self._reminds = bool(server and self._links().tokens) and not served_address(campaign)
        """Whether to say that links were given out, and that nothing serves them yet."""
        self._timer = console.set_interval(_WATCH_SECONDS, self._watch, pause=not served_address(campaign))

    def _links(self) -> Links:
        try:
            return self._file.read()
        except LoadError:
            return Links()

    def _guarded(self, work: Callable[..., object], *arguments: object) -> None:
        try:
            work(*arguments)
        except (LoadError, OSError, ValueError) as error:
            self.console.menus.clear()
            self.console.notify_user(clean(str(error)), "bad")

    def _title_of(self, seat: str) -> str:
        own = {WHOLE_TABLE: _("The whole table"), TABLE: _("Television"), NEW_CHARACTER: _("A new character")}
        return own.get(seat) or seat_title(own_context(self.console), seat)

    # Keys

    def live_keys(self) -> Sequence[Key]:
        keys = [Key("I", _("Phones and television"), partial(self._guarded, self._open), False)]
        for ticket, request in list(self._waiting.items())[:1]:
            keys.insert(0, Key("S", _("Let them in"), partial(self._answer, ticket, request.wanted), False))
        return keys

    def menu_items(self) -> Sequence[Item]:
        detail = _("Seat a player in a browser, by a QR code.")
        return [Item(_("Phones and television"), detail, partial(self._guarded, self._open))]

    def notice(self) -> Line:
        if self._reminds:
            opening = partial(self._guarded, self._open)
            return [Span(" I ", "key", opening), Span(_("lets the players' phones in again."), "hint", opening)]
        if not self._waiting:
            return ()
        admit, others = self.live_keys()
        keys = (admit, others._replace(label=_("Other answers")))
        words = self._request_words(next(iter(self._waiting.values())))
        return [Span(f"{words}  ", "warn"), *(span for key in keys for span in status_bars.key_spans(key))]

    def view_changed(self, fresh: bool) -> None:
        self._reminds = False

    # The server

    def _open(self) -> None:
        self._reminds = False
        if served_address(self._campaign):
            self._timer.resume()
            self.console.open_menu(Menu(_("Phones and television"), self._overview, foot=" ", stays=True))
            if not self._waiting:
                self._show_link(WHOLE_TABLE)
        elif self._server:
            self._ask_where()
        else:
            self.console.notify_user(_("The host is another process. Start it again with --web PORT."))

    def _ask_where(self) -> None:
        def item(label: str, host: str, detail: str) -> Item:
            address = WebAddress(host, USUAL_PORT)
            return Item(label, detail.format(address=address.url), partial(self._guarded, self._start, address))

        def start_at(text: str) -> None:
            self._guarded(lambda: self._start(read_address(text)))

        prompt = TextPrompt(_("Another address"), _("Type PORT, or HOST:PORT."), "", start_at)
        last = self._links().last_address
        items = [
            *([Item(_("As last time"), clean(last), partial(start_at, last))] if last else []),
            *(item(_("The home network"), each, _("{address}, for phones on your Wi-Fi")) for each in home_addresses()),
            item(_("This machine only"), THIS_MACHINE, _("{address}, for a second screen or a tunnel")),
            Item(_("Another address"), "", partial(self.console.open_menu, prompt)),
        ]
        intro = _("This opens a port. Plain HTTP is not encrypted, so use it only on a network that you trust.")
        self.console.open_menu(Menu(_("Phones and television"), lambda: items, intro=intro, foot=" "))

    def _start(self, address: WebAddress) -> None:
        assert self._server
        if problem := self._server.start(address):
            self.console.notify_user(problem, "bad")
        else:
            self._open()

    def _stop(self) -> None:
        assert self._server
        self._server.close()
        self._timer.pause()
        self._waiting = {}
        self.console.menus.clear()
        self.console.notify_user(_("The port is closed. The links work again when you open it."), "good")

    def _ask_for_tunnel(self) -> None:
        def use(text: str) -> None:
            with self._file.changing() as links:
                links.tunnel = text and read_tunnel(text)
            self._open()

        intro = _("Type the address that your tunnel printed, or nothing to stop using it.")
        self.console.open_menu(TextPrompt(_("Tunnel"), intro, self._links().tunnel, partial(self._guarded, use)))

    # Links

    def _overview(self) -> list[Item]:
        links, joined = self._links(), self.console.viewpoint.own.joined
        seats = dict.fromkeys((WHOLE_TABLE, TABLE, *players_seats(own_context(self.console)), *links.tokens))
        items = [*self._request_items(self._open_answers), Item(_("Links"))]
        for seat in seats:
            state = _("joined") if seat in joined else _("has a link") if seat in links.tokens else ""
            items.append(Item(self._title_of(seat), state, partial(self._guarded, self._show_link, seat)))
        items += [Item(served_address(self._campaign) or ""), Item(_("Tunnel"), links.tunnel, self._ask_for_tunnel)]
        return [*items, Item(_("Close the port"), "", self._stop)] if self._server else items

    def _show_link(self, seat: str) -> None:
        link = self._file.link_for(seat, served_address(self._campaign) or "")
        if seat == WHOLE_TABLE:
            intro = _("Each player scans this, gives a name and asks for a seat. You then let them in.")
        else:
            intro = _("Whoever has this link has the seat, so show it to nobody else.")
            intro = f"{intro} {warning_about(self.console.viewpoint.own.campaign, seat)}".strip()

        def items() -> list[Item]:
            return [
                Item(""),
                *(self._request_items(self._admit) if seat == WHOLE_TABLE else ()),
                Item(_("Other links, and who has joined"), "", self.console.menus.pop),
                Item(_("Revoke this link"), "", partial(self._guarded, self._revoke, seat)),
            ]

        self.console.open_menu(LinkMenu(self._title_of(seat), link, intro, items))

    def _revoke(self, seat: str) -> None:
        with self._file.changing() as links:
            links.revoke(seat)
        self.console.menus.clear()
        self.console.notify_user(_("The link is revoked, and its pages are closed."), "good")

    # Newcomers

    def _watch(self) -> None:
        if (waiting := self._links().waiting()) == self._waiting:
            return
        if waiting.keys() - self._waiting.keys():
            self.console.bell()
        self._waiting = waiting
        for menu in self.console.menus:
            menu.reload()
        self.console.repaint()

    def _request_words(self, request: SeatRequest) -> str:
        wanted = _("Only watching") if request.wanted == TABLE else self._title_of(request.wanted)
        return _("{name} asks for a seat: {seat}").format(name=clean(request.name), seat=wanted)

    def _request_items(self, choose: Callable[[str, SeatRequest], object]) -> list[Item]:
        return [Item(self._request_words(each), "", partial(choose, id, each)) for id, each in self._waiting.items()]

    async def _admit(self, ticket: str, request: SeatRequest) -> None:
        await self._answer(ticket, request.wanted)

    def _open_answers(self, ticket: str, request: SeatRequest) -> None:
        others = (*players_seats(own_context(self.console)), TABLE)
        items = [
            Item(_("Let them in"), self._title_of(request.wanted), partial(self._answer, ticket, request.wanted)),
            Item(_("Refuse"), "", partial(self._answer, ticket, None)),
            Item(_("Give another seat")),
            *(Item(self._title_of(seat), "", partial(self._answer, ticket, seat)) for seat in others),
        ]
        self.console.open_menu(Menu(self._request_words(request), lambda: items, foot=" "))

    async def _answer(self, ticket: str, seat: str | None) -> None:
        """Give a newcomer a seat, or refuse them. For a new character, the game first makes the seat."""
        if (request := self._waiting.get(ticket)) is None:
            return
        if seat == NEW_CHARACTER:
            seat, line = newcomer_seat(own_context(self.console), request.name, self._links().tokens)
            if not await self.console.send(line):
                return

        def answer() -> None:
            with self._file.changing() as links:
                links.answer(ticket, seat)

        self._guarded(answer)
        self._watch()
