"""Whose view is on the screen, and which seat a command goes from."""

from collections.abc import Callable
from typing import Any

from sw_console.core.errors import Kind
from sw_console.core.event import GM, TABLE
from sw_console.core.game import Game
from sw_console.core.host import Seat
from sw_console.core.seat import side_of
from sw_console.core.session import Reply
from sw_console.core.words import _
from sw_console.ui.feed import Feed


class Viewpoint:
    """The GM's. With no GM it is the only human's, or else the table's until somebody asks."""

    def __init__(self, game: Game[Any], seat: Callable[[str], Seat], on_update: Callable[[Feed, bool], None]) -> None:
        self._game, self._seat, self._on_update = game, seat, on_update
        self.own = self.shown = Feed(seat(GM), self._heard)
        self._feeds = {GM: self.own}
        self._moment: object = None
        self._ready = False

    async def join(self) -> None:
        await self.own.join()
        for name in () if self._game.has_gm else (TABLE, *self._game.sides(self.own.campaign.scene.state)):
            await self._feed(name)
        self._ready = True
        self._heard(self.own, True)

    async def _feed(self, name: str) -> Feed:
        if name not in self._feeds:
            self._feeds[name] = feed = Feed(self._seat(name), self._heard)
            await feed.join()
        return self._feeds[name]

    @property
    def _players(self) -> list[str]:
        scene = self.own.campaign.scene
        return [side for side in self._game.sides(scene.state) if side not in scene.not_players]

    @property
    def _decider(self) -> str | None:
        """The players' side that must decide."""
        campaign = self.own.campaign
        who = campaign.pause.question.seat if campaign.pause else self._game.status(campaign.scene.state).turn
        side = side_of(self._game, campaign.scene.state, who or GM)
        return side if side in self._players else None

    @property
    def shares_keyboard(self) -> bool:
        return not self._game.has_gm and len(self._players) > 1

    @property
    def _home(self) -> str:
        return GM if self._game.has_gm else self._players[0] if len(self._players) == 1 else TABLE

    def _heard(self, feed: Feed, fresh: bool) -> None:
        if not self._ready:
            return
        if feed is self.own and not self._game.has_gm:
            moment = self._home, self.shares_keyboard and self._decider
            if moment != self._moment:  # the keyboard changes hands
                self._moment, self.shown = moment, self._feeds[self._home]
                self._on_update(self.shown, True)
        self._on_update(feed, fresh)

    async def show_next(self) -> None:
        if self._game.has_gm:
            seats = [GM, TABLE, *(self._players if len(self._players) > 1 else ())]
        else:
            seats = [self._home, (self._decider or TABLE) if self.shares_keyboard else GM]
        now = self.shown.seat.name
        self.shown = await self._feed(seats[(seats.index(now) + 1) % len(seats)] if now in seats else self._home)
        self._on_update(self.shown, True)

    @property
    def switch_label(self) -> str:
        if self._game.has_gm:
            return _("Players' view")
        if self.shown.seat.name != self._home:
            return _("Hide secrets")
        return _("My secrets") if self.shares_keyboard else _("All secrets")

    def label(self) -> tuple[str, bool]:
        """For the header, and whether it is other than the usual view."""
        name, state = self.shown.seat.name, self.own.campaign.scene.state
        names = (
            {GM: _("GM"), TABLE: _("Players' view")}
            if self._game.has_gm
            else {GM: _("All secrets"), TABLE: _("No secrets")}
        )
        return names.get(name) or self._game.name_of(state, name), name != self._home

    async def send(self, *lines: str) -> Reply:
        """With no GM, as the side that must decide; and what needs a GM, such as undo, anybody may do."""
        side = None if self._game.has_gm else self._decider or next(iter(self._players), None)
        if side:
            reply = await self._feeds[side].seat.send(*lines)
            if not (reply.refusal and reply.refusal.kind is Kind.FORBIDDEN):
                return reply
        return await self.own.seat.send(*lines)
