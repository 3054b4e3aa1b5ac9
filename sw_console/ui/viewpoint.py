"""Whose view is on the screen, and which seat a command goes from."""

from collections.abc import Callable
from typing import Any

from sw_console.core.errors import Kind
from sw_console.core.event import GM, TABLE
from sw_console.core.game import Game
from sw_console.core.host import Seat
from sw_console.core.plugins import load_game
from sw_console.core.seat import is_among, player_of
from sw_console.core.session import Reply
from sw_console.core.words import _
from sw_console.ui.feed import Feed


class Viewpoint:
    """The screen's own seat's. For the GM's seat in a game with no GM, it is the only human's, or else the table's."""

    def __init__(self, own: str, seat: Callable[[str], Seat], on_update: Callable[[Feed, bool], None]) -> None:
        self._seat, self._on_update = seat, on_update
        self.own = self.shown = Feed(seat(own), self._heard)
        self._feeds = {own: self.own}
        self._moment: object = None
        self._ready = False

    async def join(self) -> None:
        await self.own.join()
        await self.settle()

    async def settle(self) -> None:
        """Take the seats that the present scene needs, and show it."""
        self._ready = False
        for name in (TABLE, *self._game.players(self.own.campaign.scene.state)) if self._serves_all else ():
            await self._feed(name)
        self._scene, self._ready = self.own.campaign.current, True
        self.shown = self._feeds[self._home]
        self._heard(self.own, True)

    @property
    def unsettled(self) -> bool:
        """The scene has changed. Nothing is passed on until `settle`."""
        return self._ready and self.own.campaign.current != self._scene

    async def _feed(self, name: str) -> Feed:
        if name not in self._feeds:
            self._feeds[name] = feed = Feed(self._seat(name), self._heard)
            await feed.join()
        return self._feeds[name]

    @property
    def _game(self) -> Game[Any]:
        return load_game(self.own.campaign.scene.game)

    @property
    def is_host(self) -> bool:
        return self.own.seat.name == GM

    @property
    def _serves_all(self) -> bool:
        return self.is_host and not self._game.has_gm

    @property
    def humans(self) -> list[str]:
        game, scene = self._game, self.own.campaign.scene
        return [each for each in game.players(scene.state) if not is_among(game, scene.state, each, scene.not_players)]

    @property
    def _decider(self) -> str | None:
        """The human who must decide."""
        campaign = self.own.campaign
        who = campaign.pause.question.seat if campaign.pause else self._game.status(campaign.scene.state).turn
        player = player_of(self._game, campaign.scene.state, who or GM)
        return player if player in self.humans else None

    @property
    def shares_keyboard(self) -> bool:
        return self._serves_all and len(self.humans) > 1

    @property
    def _home(self) -> str:
        return self.own.seat.name if not self._serves_all else self.humans[0] if len(self.humans) == 1 else TABLE

    def _heard(self, feed: Feed, fresh: bool) -> None:
        if not self._ready:
            return
        if feed is self.own and self._serves_all and not self.unsettled:
            moment = self._home, self.shares_keyboard and self._decider
            if moment != self._moment:  # the keyboard changes hands
                self._moment, self.shown = moment, self._feeds[self._home]
                self._on_update(self.shown, True)
        self._on_update(feed, fresh)

    async def show(self, name: str | None) -> None:
        """None is the usual view."""
        self.shown = await self._feed(name or self._home)
        self._on_update(self.shown, True)

    async def show_next(self) -> None:
        if self._game.has_gm:
            seats = [GM, TABLE, *(self.humans if len(self.humans) > 1 else ())]
        else:
            seats = [self._home, (self._decider or TABLE) if self.shares_keyboard else GM]
        now = self.shown.seat.name
        if self.is_host:
            await self.show(seats[(seats.index(now) + 1) % len(seats)] if now in seats else None)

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
        """With no GM, as the player who is shown or must decide; and what needs a GM, anybody may do."""
        if self._serves_all:
            shown = self.shown.seat.name
            if player := shown if shown in self.humans else self._decider or next(iter(self.humans), None):
                reply = await self._feeds[player].seat.send(*lines)
                if not (reply.refusal and reply.refusal.kind is Kind.FORBIDDEN):
                    return reply
        return await self.own.seat.send(*lines)
