"""Seats: who controls what, and what each may know."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from sw_console.core.dice import Dice
from sw_console.core.event import ANYONE, GM, TABLE, Event
from sw_console.core.game import Game
from sw_console.core.grammar import named
from sw_console.core.state import Campaign, Pause, Question
from sw_console.core.words import _

_NO_DICE = Dice()
WAITING = Event("waiting")


def find_seat(game: Game[Any], state: Any, name: str) -> str:
    return named(name, [GM, TABLE, *game.sides(state), *game.members(state)], _("There is no seat {name}."))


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


def controls(game: Game[Any], state: Any, seat: str, actor: str) -> bool:
    """A side controls its members, and a member speaks for their side."""
    if actor == ANYONE or seat in (GM, actor, game.side_of(state, actor)):
        return True
    return game.side_of(state, seat) == actor


def _sides_behind(game: Game[Any], campaign: Campaign, seat: str) -> list[str]:
    scene = campaign.scene
    if seat == TABLE:
        return [side for side in game.sides(scene.state) if side not in scene.not_players]
    return [side] if (side := side_of(game, scene.state, seat)) else []


def hears(game: Game[Any], campaign: Campaign, seat: str, event: Event) -> bool:
    if seat == GM:
        return not event.second_hand
    if event.audience is None or seat in event.audience:
        return True
    sides = _sides_behind(game, campaign, seat)
    return bool(sides) and all(side in event.audience for side in sides)


def view(game: Game[Any], campaign: Campaign, seat: str) -> Campaign:
    """What the seat may know of a campaign."""
    pause, scene = campaign.pause, campaign.scene
    if seat == GM:
        return evolve(campaign, dice=Dice(queue=campaign.dice.queue) if campaign.dice.queue else _NO_DICE)
    own = seat != TABLE and seat in game.players(scene.state)
    state = game.view(scene.state, [seat] if own else _sides_behind(game, campaign, seat))
    if pause:
        asked = pause.question.seat
        if controls(game, scene.state, seat, asked):
            pause = Pause(pause.question)
        else:
            pause = Pause(Question(asked if side_of(game, state, asked) else GM, WAITING, ()))
    if state is not scene.state:
        known = playable(game, state)
        bots, gm_sides = (tuple(side for side in each if side in known) for each in (scene.bots, scene.gm_sides))
        scene = evolve(scene, state=state, bots=bots, gm_sides=gm_sides)
    scenes = {campaign.current: scene}
    return Campaign(
        campaign.title, campaign.current, scenes, _NO_DICE, pause, handouts=campaign.handouts, hours=campaign.hours
    )
