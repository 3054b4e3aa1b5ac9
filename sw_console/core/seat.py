"""Seats: who controls what, and what each may know."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from sw_console.core.dice import Dice
from sw_console.core.event import ANYONE, GM, TABLE, Event
from sw_console.core.game import Game
from sw_console.core.grammar import named
from sw_console.core.plugins import load_game
from sw_console.core.seating import ALL, Seating
from sw_console.core.state import Campaign, Pause, Question
from sw_console.core.words import _, titled

_NO_DICE = Dice()
_NO_SEATING = Seating()
WAITING = Event("waiting")


def find_seat(game: Game[Any], state: Any, name: str) -> str:
    return named(name, [GM, TABLE, *game.sides(state), *game.members(state)], _("There is no seat {name}."))


def all_seats(campaign: Campaign) -> list[str]:
    """The sides and members of every scene, those of the present one first."""
    scenes = [(load_game(each.game), each.state) for each in (campaign.scene, *campaign.scenes.values())]
    return list(dict.fromkeys(id for game, state in scenes for id in (*game.sides(state), *game.members(state))))


def find_campaign_seat(campaign: Campaign, name: str) -> str:
    return named(name, [GM, TABLE, *all_seats(campaign)], _("There is no seat {name}."))


def seat_name(game: Game[Any], state: Any, seat: str) -> str:
    if seat == GM:
        return GM.upper()
    return game.name_of(state, seat) if side_of(game, state, seat) else titled(seat)


def side_of(game: Game[Any], state: Any, seat: str) -> str | None:
    return seat if seat in game.sides(state) else game.side_of(state, seat)


def player_of(game: Game[Any], state: Any, seat: str) -> str | None:
    """The id whose secrets a seat shares: its own if it is one of the game's `players`, or else its side's."""
    return seat if seat in game.players(state) else side_of(game, state, seat)


def playable(game: Game[Any], state: Any) -> list[str]:
    """What can be given to the bot."""
    return list(dict.fromkeys((*game.sides(state), *game.players(state))))


def is_among(game: Game[Any], state: Any, id: str, chosen: Sequence[str]) -> bool:
    """By their own id or by their side's."""
    return id in chosen or game.side_of(state, id) in chosen


def humans(game: Game[Any], campaign: Campaign) -> list[str]:
    """The game's `players` that neither a bot nor the GM runs."""
    scene = campaign.scene
    return [each for each in game.players(scene.state) if not is_among(game, scene.state, each, scene.not_players)]


def controls(game: Game[Any], state: Any, seat: str, actor: str) -> bool:
    """A side controls its members, and a member speaks for their side."""
    if actor == ANYONE or seat in (GM, actor, game.side_of(state, actor)):
        return True
    return game.side_of(state, seat) == actor


def only(seat: str) -> str:
    """In an audience: that very seat, and neither its side's members nor the table."""
    return f"@{seat}"


def within(side: str) -> str:
    """In an audience: every seat of that side, but not the table."""
    return f"@{side}+"


class Role(NamedTuple):
    """What a seat is in one scene."""

    seat: str
    parts: tuple[str, ...] = ()
    """The sides or members that it plays, its own first. With none, it watches as the table does."""
    sides: tuple[str, ...] = ()
    """It knows what all of these know."""

    def hears(self, event: Event) -> bool:
        if self.seat == GM:
            return not event.second_hand
        audience = event.audience
        if audience is None or only(self.seat) in audience or (self.parts or (TABLE,))[0] in audience:
            return True
        if self.parts and within(self.sides[0]) in audience:
            return True
        return bool(self.sides) and all(side in audience for side in self.sides)

    def commands(self, game: Game[Any], state: Any, actor: str) -> bool:
        return any(controls(game, state, part, actor) for part in self.parts)

    def has(self, setting: Mapping[str, bool]) -> bool:
        """Its own setting, else its side's, else that for all."""
        keys = (self.seat, *self.sides, ALL) if self.parts and self.seat != GM else ()
        return next((setting[key] for key in keys if key in setting), False)


def _was_a_player(campaign: Campaign, seat: str) -> bool:
    others = [(load_game(each.game), each) for id, each in campaign.scenes.items() if id != campaign.current]
    return any(
        side_of(game, scene.state, seat) and not is_among(game, scene.state, seat, scene.not_players)
        for game, scene in others
    )


def role(game: Game[Any], campaign: Campaign, seat: str, *, bot: bool = False) -> Role:
    """A player's seat does not follow its id into a scene where that id is the GM's or a bot's."""
    if seat == GM:
        return Role(GM, (GM,))
    scene, state = campaign.scene, campaign.scene.state
    present = seat != TABLE and side_of(game, state, seat) is not None
    if present and not bot and is_among(game, state, seat, scene.not_players) and _was_a_player(campaign, seat):
        present = False
    parts = [seat] if present else []
    for id, holder in campaign.seating.given.items():
        if holder == seat and may_be_given(game, campaign, id, parts):
            parts.append(id)
    if parts and (side := side_of(game, state, parts[0])):
        return Role(seat, tuple(parts), (side,))
    return Role(seat, (), tuple(side for side in game.sides(state) if side not in scene.not_players))


def may_be_given(game: Game[Any], campaign: Campaign, id: str, parts: Sequence[str]) -> bool:
    """A seat has one view, so all that it commands must share their secrets."""
    state = campaign.scene.state
    if (player := player_of(game, state, id)) is None:
        return False
    if parts:
        return player == player_of(game, state, parts[0])
    return not is_among(game, state, id, campaign.scene.not_players)


def hears(game: Game[Any], campaign: Campaign, seat: str, event: Event) -> bool:
    """`campaign` is the position at the time of the event."""
    return role(game, campaign, seat).hears(event)


def recast(game: Game[Any], before: Campaign, after: Campaign) -> bool:
    """Whether some seat may hear other things after than before. `game` is that of `before`."""
    old, new = before.scene, after.scene
    if (before.current, old.not_players, before.seating.given) != (after.current, new.not_players, after.seating.given):
        return True
    was, now, side = old.state, new.state, game.side_of
    if was is now:
        return False
    return game.sides(was) != game.sides(now) or any(side(was, id) != side(now, id) for id in game.members(was))


def _own_seating(seating: Seating, own: Role) -> Seating:
    if seating == _NO_SEATING:
        return _NO_SEATING
    requests = {
        seat: asked if seat == own.seat else evolve(asked, lines=())
        for seat, asked in seating.requests.items()
        if seat == own.seat or (asked.takeback and GM not in asked.waiting)
    }
    held, dice = ({own.seat: True} if own.has(each) else {} for each in (seating.held, seating.dice))
    return Seating(held, dice, {id: own.seat for id in own.parts if id != own.seat}, (), requests)


def view(game: Game[Any], campaign: Campaign, seat: str) -> Campaign:
    """What the seat may know of a campaign."""
    return view_for(game, campaign, role(game, campaign, seat), {})


def view_for(game: Game[Any], campaign: Campaign, own: Role, made: dict[tuple[str, ...], Any]) -> Campaign:
    """`made` keeps the game's views of this state, so that the seats of one side share theirs."""
    pause, scene = campaign.pause, campaign.scene
    if own.seat == GM:
        return evolve(campaign, dice=Dice(queue=campaign.dice.queue) if campaign.dice.queue else _NO_DICE)
    eyes = own.parts[:1] if own.parts and own.parts[0] in game.players(scene.state) else own.sides
    if eyes not in made:
        made[eyes] = game.view(scene.state, list(eyes))
    state = made[eyes]
    if pause:
        asked = pause.question.seat
        if own.commands(game, scene.state, asked):
            pause = Pause(pause.question)
        else:
            pause = Pause(Question(asked if side_of(game, state, asked) else GM, WAITING, ()))
    if state is not scene.state:
        known = playable(game, state)
        bots, gm_sides = (tuple(side for side in each if side in known) for each in (scene.bots, scene.gm_sides))
        scene = evolve(scene, state=state, bots=bots, gm_sides=gm_sides)
    return Campaign(
        campaign.title,
        campaign.current,
        {campaign.current: scene},
        _NO_DICE,
        pause,
        _own_seating(campaign.seating, own),
        handouts=campaign.handouts,
        hours=campaign.hours,
    )
