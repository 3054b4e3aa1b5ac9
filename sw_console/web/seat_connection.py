"""The connection of a page that has a seat."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

from aiohttp import web

from sw_console.engine.event import Event
from sw_console.i18n.translate import _
from sw_console.present.map.map_presenter import MapPresenter
from sw_console.store.picture_cutting import Tile, cut_tile
from sw_console.store.pictures import find_picture
from sw_console.table.host import LocalSeat, Update
from sw_console.table.seats.seat_log import LogItem
from sw_console.web.connection import Closed, Connection
from sw_console.web.log_models import log_rows
from sw_console.web.messages import Act, Hello, Look, Malformed, Message, merge_patch
from sw_console.web.picture_tiles import tiles_in
from sw_console.web.screen import SeatScreen

MOST_UNSENT = 200
"""A page that is more log items behind than this is sent the log afresh, once it reads again."""
_ACT_SECONDS = 0.5
"""An act that takes longer, as when bots play on after it, is shown before its end."""
_COURTESY_SECONDS = 0.03
"""A page waits this long to show another screen's command, so that that screen is drawn first."""

_MOST_HEARD = 2000


class SeatConnection(Connection):
    def __init__(
        self,
        socket: web.WebSocketResponse,
        hello: Hello,
        seat: LocalSeat,
        folder: Path,
        screen_for: Callable[[Update], SeatScreen],
    ) -> None:
        """Take `screen_for`, which returns the page's earlier screen, or else a new one of the seat's first update."""
        super().__init__(socket, seat.name, hello)
        self._seat, self._folder, self._screen_for = seat, folder, screen_for
        self._screen: SeatScreen | None = None
        self._update: Update | None = None
        self._unsent: list[LogItem] = []
        self._heard: list[Event] = []
        """The latest events, for the presenter."""
        self._earlier: list[LogItem] | None = None
        self._fresh = self._behind = False
        self._idle = asyncio.Event()
        """It is clear while an act of the page's is being carried out."""
        self._idle.set()
        self._sent: dict[str, Any] = {}
        self._may_have_changed = True
        """Whether anything but a request for a sign of life has come since the models were last made."""
        self._tiles: dict[str, Tile] = {}
        self._tiles_for: tuple[object, object] = None, None

    async def serve(self) -> None:
        try:
            await self._seat.join(self._on_update)
            await super().serve()
        finally:
            if self._screen:
                self._screen.frontend.settle_confirmation(confirmed=False)
            await self._seat.leave()

    def _on_update(self, update: Update) -> None:
        """Note an update. Only for the page's own command is the presenter run at once, as it goes on from there."""
        if update.removed:
            self.end(Closed(_("The GM has removed this seat from the table.")))
        if update.fresh:
            self._unsent, self._fresh, self._behind, self._earlier = [], True, False, None
        news = (event for item in update.log for event in item.events)
        self._heard = [*(() if update.fresh else self._heard), *news][-_MOST_HEARD:]
        self._update, self._unsent = update, [*self._unsent, *update.log]
        if not update.fresh and (self._behind or len(self._unsent) > MOST_UNSENT):
            self._unsent, self._behind = [], True
        if not self._idle.is_set():
            frontend = self._current_screen().frontend
            frontend.tap = frontend.tap._replace(seen=update.serial)
        self._may_have_changed = True
        self.changed.set()

    def _current_screen(self) -> SeatScreen:
        """Return the screen, with the latest view on it."""
        assert self._update
        if self._screen is None:
            self._screen = self._screen_for(self._update)
        self._screen.frontend.seat = self._seat
        self._screen.presenter.log = self._heard
        self._screen.show(self._update.view)
        return self._screen

    async def take(self, message: Message) -> None:
        assert self._update
        screen = self._current_screen()
        if isinstance(message, Look):
            screen.look = message
        elif not isinstance(message, Act):
            raise Malformed
        elif message.kind == "earlier":
            self._earlier = self._earlier or list(await self._seat.earlier())
        else:
            self._idle.clear()
            try:
                await screen.act(message, message.seen if message.seen <= self._update.serial else 0)
            finally:
                self._idle.set()
        self._may_have_changed = True

    async def news(self) -> AsyncIterator[dict[str, Any]]:
        if self._may_have_changed and (message := await self._changes()):
            yield message
        assert self._screen
        async for tiles in self._new_tiles(self._screen):
            yield {"tiles": tiles}

    async def _changes(self) -> dict[str, Any]:
        """Return the message that brings the page's models and log up to date. It is empty if they are."""
        assert self._update
        if self._sent and self._screen and self._screen.frontend.context.campaign != self._update.view:
            await asyncio.sleep(_COURTESY_SECONDS)
        if not self._idle.is_set():
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_ACT_SECONDS):  # `wait_for` can swallow the task's cancellation
                    await self._idle.wait()
        if self._behind:
            await self._seat.start_afresh()
        screen, self._may_have_changed = self._current_screen(), False
        models = screen.models() | {"seen": self._update.serial}
        message: dict[str, Any] = {"patch": patch} if (patch := merge_patch(self._sent, models)) else {}
        if self._unsent or self._fresh:
            message["freshLog" if self._fresh else "log"] = [*log_rows(screen, self._unsent, is_news=not self._fresh)]
        if self._earlier is not None:
            message["earlierLog"] = [*log_rows(screen, self._earlier, is_news=False)]
        if screen.frontend.download:
            message["download"], screen.frontend.download = screen.frontend.download, None
        self._sent, self._unsent, self._fresh, self._earlier = models, [], False, None
        return message

    async def _new_tiles(self, screen: SeatScreen) -> AsyncIterator[dict[str, str | None]]:
        """Yield the picture's tiles that have changed, one at a time. None takes a tile away."""
        presenter, view = screen.presenter, screen.frontend.context.view
        if self._tiles_for[0] is view and self._tiles_for[1] is screen.look:
            return
        wanted = tiles_in(screen.look, presenter) if isinstance(presenter, MapPresenter) else {}
        if gone := [key for key in self._tiles if key not in wanted]:
            self._tiles = {key: tile for key, tile in self._tiles.items() if key in wanted}
            yield dict.fromkeys(gone)
        for key, tile in wanted.items():
            if tile != self._tiles.get(key):
                path, self._tiles[key] = find_picture(self._folder, tile.picture), tile
                yield {key: (await asyncio.to_thread(cut_tile, path, tile) if path else "") or None}
                if self.changed.is_set():  # the models go first, and the rest of the tiles after them
                    return
        self._tiles_for = view, screen.look
