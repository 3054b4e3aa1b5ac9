"""Whose view is on the screen, and which seat a command goes from."""

import asyncio
from collections.abc import Callable
from typing import Any, cast

from sw_console.engine.command import Command, Context, GivenBy, Statement
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM, TABLE
from sw_console.engine.game import Game
from sw_console.engine.parsing.grammar import find_command
from sw_console.engine.plugins import load_game
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.seats.roles import humans, is_among, player_of, role, seat_name
from sw_console.engine.step import who_decides
from sw_console.i18n.translate import _
from sw_console.table.commands.basic import Undo, commands_of, read_line
from sw_console.table.dispatcher import Reply
from sw_console.table.host import Seat
from sw_console.tui.console.feed import Feed

_POLL_SECONDS = 0.005


class Viewpoint:
    """Chooses the view to show, which is usually that of the screen's own seat.

    For the GM's seat in a game with no GM, it is the only human's, or else the table's.
    """

    def __init__(self, own: str, seat: Callable[[str], Seat], on_update: Callable[[Feed, bool], None]) -> None:
        self._seat, self._on_update = seat, on_update
        self.own = self.shown = Feed(seat(own), self._on_feed_update)
        self._feeds = {own: self.own}
        self._keyboard_state: object = None
        self._ready = False
        self._owner: str | None = None
        self._joined_seats: set[str] = set()
        """The seats that have joined from elsewhere. A dropped line does not bring their secrets to this keyboard."""

    async def join(self) -> None:
        await self.own.join()
        await self.settle()

    async def settle(self) -> None:
        """Take the seats that the present scene needs, and show it."""
        self._ready, self._keyboard_state = False, None
        for name in (TABLE, *self._game.players(self.own.campaign.scene.state)) if self._hosts_all_players else ():
            await self._feed(name)
        while self._usual_feed.campaign.current != self.own.campaign.current:
            await asyncio.sleep(_POLL_SECONDS)  # each seat is told in its turn
        self._scene, self._ready = self.own.campaign.current, True
        self.shown = self._usual_feed
        self._on_feed_update(self.own, True)

    @property
    def unsettled(self) -> bool:
        """Return whether the scene or its players have changed. No update is passed on until `settle`."""
        if not self._ready:
            return False
        players = self._game.players(self.own.campaign.scene.state) if self._hosts_all_players else ()
        return self.own.campaign.current != self._scene or not set(players) <= set(self._feeds)

    async def _feed(self, name: str) -> Feed:
        if name not in self._feeds:
            self._feeds[name] = feed = Feed(self._seat(name), self._on_feed_update)
            await feed.join()
        return self._feeds[name]

    @property
    def _game(self) -> Game[Any]:
        return load_game(self.own.campaign.scene.game)

    @property
    def is_host(self) -> bool:
        return self.own.seat.name == GM

    @property
    def _hosts_all_players(self) -> bool:
        return self.is_host and not self._game.has_gm

    @property
    def humans(self) -> list[str]:
        """Return the human players. With no GM, only those at this keyboard count."""
        away = self._remote_players if self._hosts_all_players else ()
        return [each for each in humans(self._game, self.own.campaign) if each not in away]

    @property
    def _remote_players(self) -> list[str]:
        """Return the players whose own seats have joined, until those are removed."""
        game, campaign = self._game, self.own.campaign
        parts = [part for seat in self._joined_seats for part in role(game, campaign, seat).parts]
        minds = [self._player(part) or part for part in parts]
        return [each for each in humans(game, campaign) if is_among(game, campaign.scene.state, each, minds)]

    def _player(self, id: str | None) -> str | None:
        return player_of(self._game, self.own.campaign.scene.state, id or GM)

    @property
    def _decider(self) -> str | None:
        """Return the human at this keyboard who must decide now, if there is one."""
        player = self._player(who_decides(self.own.campaign))
        return player if player in self.humans else None

    @property
    def shares_keyboard(self) -> bool:
        """Return whether several players may be looking at this screen.

        The last player left at it may be about to join too, so it is not theirs until they ask.
        """
        here = self.humans if self._hosts_all_players else []
        return len(here) > 1 or (bool(here) and bool(self._remote_players) and here != [self._owner])

    @property
    def _usual_seat(self) -> str:
        if not self._hosts_all_players:
            return self.own.seat.name
        return TABLE if self.shares_keyboard else next(iter(self.humans), TABLE)

    @property
    def _usual_feed(self) -> Feed:
        """Return the usual view's feed. A replay's own seat changes its name, so it is not looked up by name."""
        return self._feeds[self._usual_seat] if self._hosts_all_players else self.own

    def _on_feed_update(self, feed: Feed, fresh: bool) -> None:
        if feed is self.own:
            self._joined_seats = {*self._joined_seats, *feed.joined} - {GM, *feed.campaign.seating.removed}
        if not self._ready:
            return
        if feed is self.own and self._hosts_all_players and not self.unsettled:
            keyboard_state = self._usual_seat, self.shares_keyboard and (self._decider, self.humans)
            if keyboard_state != self._keyboard_state:  # the keyboard changes hands
                self._keyboard_state, self.shown = keyboard_state, self._usual_feed
                self._on_update(self.shown, True)
        self._on_update(feed, fresh)

    async def show(self, name: str | None) -> None:
        """Show a seat's view, or with None the usual one."""
        if self._hosts_all_players and self.humans == [name]:
            self._owner = name
        self.shown = await self._feed(name) if name else self._usual_feed
        self._on_update(self.shown, True)

    @property
    def _other_view(self) -> str:
        """Return the seat that `show_next` switches to from the usual view, in a game with no GM."""
        if self.shares_keyboard:
            return self.humans[0] if len(self.humans) == 1 else self._decider or TABLE
        return TABLE if self._remote_players else GM

    async def show_next(self) -> None:
        if self._game.has_gm:
            seats = [GM, TABLE, *(self.humans if len(self.humans) > 1 else ())]
        else:
            seats = [self._usual_seat, self._other_view]
        now = self.shown.seat.name
        if self.is_host:
            await self.show(seats[(seats.index(now) + 1) % len(seats)] if now in seats else None)

    @property
    def switch_label(self) -> str:
        """Return the label of the key for `show_next`."""
        if self._game.has_gm:
            return _("Players' view")
        if self._remote_players and not self.shares_keyboard:
            return _("Hide secrets") if self.shown.seat.name != TABLE else _("My secrets")
        if self.shown.seat.name != self._usual_seat:
            return _("Hide secrets")
        return _("My secrets") if self.shares_keyboard else _("All secrets")

    def label(self) -> tuple[str, bool]:
        """Return the shown view's name for the header, and whether it is other than the usual view."""
        name, state = self.shown.seat.name, self.own.campaign.scene.state
        names = (
            {GM: _("GM"), TABLE: _("Players' view")}
            if self._game.has_gm
            else {GM: _("All secrets"), TABLE: _("No secrets")}
        )
        return names.get(name) or seat_name(self._game, state, name), name != self._usual_seat

    async def send(self, *lines: str) -> Reply:
        """Send commands from the seat that they belong to.

        A player's undo asks for consent if it needs it, and so does any at a table with no GM.
        """
        impartial = self._hosts_all_players and self.shown is not self.own
        if (impartial or not self.is_host) and find_command(lines[0].strip(), commands_of(self._game)) is Undo:
            return await self.own.seat.send("takeback")
        if not impartial:
            return await self.own.seat.send(*lines)
        sender, or_anybody = self._sender(self._read(lines[0]))
        reply = await self._feeds[sender].seat.send(*lines)
        if or_anybody and sender != GM and reply.refusal and reply.refusal.kind is Kind.FORBIDDEN:
            return await self.own.seat.send(*lines)
        return reply

    def _read(self, line: str) -> Statement | None:
        """Parse a line, only to tell whose it is. The Table says what is wrong with it, on the sender's view."""
        try:
            return read_line(line, Context(self._game, self.own.campaign, self.own.seat.name, _no_files))
        except Refusal:
            return None

    def _sender(self, statement: Statement | None) -> tuple[str, bool]:
        """Return whose line it is with no GM, and whether it may go on to the GM's seat, which anybody here may use."""
        shown, here, campaign = self.shown.seat.name, self.humans, self.own.campaign
        usual = shown if shown in here else self._decider or next(iter(here), TABLE)
        if statement is None:
            return usual, False
        match statement.given_by:
            case GivenBy.VIEWER:
                return shown, True
            case GivenBy.HOST:
                return GM, False
            case GivenBy.CONSENTER:
                return self.consenter or usual, False
            case GivenBy.DECIDER:
                return self._decider or usual, self._player(who_decides(campaign)) not in self._remote_players
            case GivenBy.ACTOR if player := self._player(cast(Command[Any], statement).actor(campaign.scene.state)):
                return player if player in here else usual, False
        return usual, True

    @property
    def consenter(self) -> str | None:
        """Return who at this screen is the next to be asked about a request."""
        campaign, own = self.own.campaign, self.own.seat.name
        waiting = [each for request in campaign.seating.requests.values() for each in request.waiting]
        if self.is_host:
            return next((each for each in waiting if each == GM or each in self.humans), None)
        mine = role(self._game, campaign, own)
        return next((own for each in waiting if mine.commands(self._game, campaign.scene.state, each)), None)


def _no_files() -> Reader:
    raise Refusal(Kind.FORBIDDEN, "")
