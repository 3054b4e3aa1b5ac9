"""The connection of a newcomer at the whole table's link, who asks for a seat and waits for the GM's answer."""

import time
from collections.abc import AsyncIterator
from typing import Any

from aiohttp import web

from sw_console.engine.event import TABLE
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.net.links import NEW_CHARACTER, WHOLE_TABLE, Links, LinksFile, SeatRequest
from sw_console.net.server import RateLimiter
from sw_console.present.seats import players_seats, seat_title
from sw_console.table.host import Host
from sw_console.web import limits
from sw_console.web.connection import Closed, Connection
from sw_console.web.messages import Ask, Hello, Malformed, Message


class LobbyConnection(Connection):
    """It is told the campaign's title and the names of the players' seats, and nothing of the game."""

    def __init__(self, socket: web.WebSocketResponse, hello: Hello, host: Host, links: LinksFile) -> None:
        super().__init__(socket, WHOLE_TABLE, hello)
        self._host, self._links = host, links
        self._rate = RateLimiter(limits.REQUEST_BURST, limits.REQUEST_RATE)
        self._sent: object = None

    def links_changed(self, links: Links) -> None:
        super().links_changed(links)
        self.changed.set()

    def _describe_table(self) -> dict[str, Any]:
        """Return the title and the seats as the table's own view has them. It runs on the Table's thread."""
        context, joined = self._host.dispatcher.table.context(TABLE, bot=False), self._host.dispatcher.joined
        removed = self._host.dispatcher.table.campaign.seating.removed
        sides = context.game.sides(context.view)
        seats = [
            [seat, seat_title(context, seat), _("joined") if seat in joined else _("A whole side") * (seat in sides)]
            for seat in sorted(players_seats(context), key=lambda each: each in sides)
            if seat not in removed
        ]
        if context.game.newcomer_command("a", "A"):
            seats.append([NEW_CHARACTER, _("A new character"), ""])
        return {"title": _(context.campaign.title), "seats": [*seats, [TABLE, _("Only watching"), ""]]}

    async def take(self, message: Message) -> None:
        if not isinstance(message, Ask):
            raise Malformed
        name = " ".join(clean(message.name).split())[: limits.LONGEST_NAME]
        if self._rate.wait(1) or len(self._links.read().waiting().keys() - {self.page}) >= limits.MOST_WAITING:
            raise Closed(_("Too many have asked for a seat. Try again in a minute."))
        seats = (await self._host.call(self._describe_table))["seats"]
        if name and any(seat == message.seat for seat, *_words in seats):
            with self._links.changing() as links:
                links.requests[self.page] = SeatRequest(name, message.seat, time.time())

    async def news(self) -> AsyncIterator[dict[str, Any]]:
        links = self._links.read()
        request = links.requests.get(self.page)
        if request and request.answer and links.seat_for(request.answer):
            message: dict[str, Any] = {"admitted": request.answer}
        else:
            lobby = await self._host.call(self._describe_table)
            notice = _("The GM has turned the request down.") if request and request.answer == "" else ""
            message = {"lobby": lobby | {"waiting": self.page in links.waiting(), "notice": notice}}
        if message != self._sent:
            self._sent = message
            yield message
