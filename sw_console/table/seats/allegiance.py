"""Allegiances, which keep each player's seat on its own side while figures, bots and scenes change around it.

`roles.role` only reads what is noted here. Nothing is noted for a player whose figure is where it belongs.
"""

from collections.abc import Collection, Iterable
from typing import Any

from attrs import evolve

from sw_console.engine.event import Event
from sw_console.engine.game import Game
from sw_console.engine.journal import Journal, UnreadableEntry
from sw_console.engine.plugins import load_game
from sw_console.engine.seats.roles import is_among, is_parted, player_of, players_sides
from sw_console.engine.seats.seat_settings import Allegiance, Seating
from sw_console.engine.state import Campaign, Scene

VISIBILITY_CHANGED = Event("recast", {"guarded": True}, audience=(), second_hand=True)
"""Marks an entry that may change what some seat hears. No seat hears it. Older journals have it with no values."""


def _seats(game: Game[Any], scene: Scene) -> list[str]:
    return [*game.sides(scene.state), *game.members(scene.state)]


def _players_seats(scene: Scene) -> dict[str, str]:
    """Return the side of each seat that neither a bot nor the GM runs."""
    game, state = load_game(scene.game), scene.state
    found = (seat for seat in _seats(game, scene) if not is_among(game, state, seat, scene.not_players))
    return {seat: side for seat in found if (side := player_of(game, state, seat))}


def _side_now(campaign: Campaign, seat: str) -> str | None:
    return player_of(load_game(campaign.scene.game), campaign.scene.state, seat)


def _with_seating(campaign: Campaign, **changes: Any) -> Campaign:
    seating = evolve(campaign.seating, **changes)
    return campaign if seating == campaign.seating else evolve(campaign, seating=seating)


def _on_entering(known: dict[str, Allegiance], after: Campaign) -> dict[str, Allegiance]:
    """Return the allegiances in a scene that has just been entered.

    Scenes name their sides freely, so a seat joins the players' side that has its figure, unless its own plays too.
    """
    here, game = _players_seats(after.scene), load_game(after.scene.game)
    present, found = set(_seats(game, after.scene)), dict(known)
    for id, scene in sorted(after.scenes.items(), key=lambda each: -each[1].visit):
        if scene.visit and id != after.current:
            returning = {seat: side for seat, side in _players_seats(scene).items() if seat in present}
            found = {seat: Allegiance(side) for seat, side in returning.items()} | found
    independent = {*game.sides(after.scene.state), *game.players(after.scene.state)}
    return {
        seat: own for seat, own in found.items() if seat not in here or (own.side in here and seat not in independent)
    }


def with_allegiances(before: Campaign, after: Campaign) -> Campaign:
    """Return `after`, noting the side of every player's seat that the change from `before` would otherwise move."""
    known = {seat: Allegiance(side) for seat, side in _players_seats(before.scene).items()} | after.seating.allegiances
    limits = after.seating.table_sides
    if before.current != after.current:
        known = _on_entering(known, after)
    elif (sides := players_sides(before.scene)) and sides != players_sides(after.scene):
        limits = {after.current: sides} | limits
    playing = _players_seats(after.scene)
    for seat in playing.keys() & known.keys():
        if _side_now(before, seat) is None and _side_now(after, known[seat].side) is None:
            del known[seat]  # its figure arrives late, in a scene that has other names for its sides
    noted = {seat: own for seat, own in known.items() if own.chosen or playing.get(seat) != own.side}
    return _with_seating(after, allegiances=noted, table_sides=limits)


def notices(before: Campaign, after: Campaign, joined: Collection[str]) -> list[Event]:
    """Return a line for the GM about each seat that somebody has joined, and that has just lost its figure's side."""
    old, new = load_game(before.scene.game), load_game(after.scene.game)
    return [
        Event("seat-watches", {"name": seat, "command": f"seat {seat} follow"}, audience=())
        for seat in dict.fromkeys(joined)
        if is_parted(new, after, seat) and not is_parted(old, before, seat)
    ]


def seating_after_follow(campaign: Campaign, seat: str) -> Seating:
    """Return the seating in which a seat belongs to the side that its figure is on. Whoever was given it loses it."""
    side, seating = _side_now(campaign, seat), campaign.seating
    assert side
    given = {id: holder for id, holder in seating.given.items() if id != seat}
    return evolve(seating, allegiances=seating.allegiances | {seat: Allegiance(side, chosen=True)}, given=given)


def _same_players(one: Campaign, other: Campaign) -> bool:
    return (one.current, players_sides(one.scene)) == (other.current, players_sides(other.scene))


def with_allegiances_of(model: Campaign, position: Campaign) -> Campaign:
    """Return a position with those allegiances of a neighbouring one that hold for it too.

    This protects the positions of older journals, which have none of their own.
    """
    same = {
        seat: own
        for seat, own in model.seating.allegiances.items()
        if own.inferred
        and (side := _side_now(position, seat)) != own.side
        and side is not None
        and side == _side_now(model, seat)
    }
    limits = position.seating.table_sides
    if model.current in model.seating.table_sides and _same_players(model, position):
        limits = {model.current: model.seating.table_sides[model.current]} | limits
    return _with_seating(position, allegiances=same | position.seating.allegiances, table_sides=limits)


def _authors(journal: Journal, numbers: Iterable[int]) -> set[str]:
    found = set()
    for number in numbers:
        try:
            found.add(journal.entry(number).seat)
        except UnreadableEntry:
            continue
    return found


def seating_after_undo(journal: Journal, number: int, position: Campaign, joined: Collection[str]) -> Seating:
    """Return the seating after an undo or a redo to the position of entry `number`.

    The allegiances are that position's. A seat that somebody has taken since then does not go back with its figure
    to another side, and what the GM chose by `seat ... follow` holds for as long as it fits.
    """
    now = journal.campaign
    old = with_allegiances_of(now, position).seating
    chosen = {
        seat: own
        for seat, own in now.seating.allegiances.items()
        if own.chosen and _side_now(position, seat) == own.side
    }
    moved = {
        seat: Allegiance(side)
        for seat, side in _players_seats(now.scene).items()
        if now.current == position.current
        and seat not in now.seating.allegiances
        and _side_now(position, seat) not in (side, None)
    }
    taken = {*joined, *_authors(journal, range(number + 1, journal.head.number + 1))} if moved else set()
    kept = {seat: own for seat, own in moved.items() if seat in taken}
    limits = now.seating.table_sides if _same_players(now, position) else old.table_sides
    return evolve(now.seating, allegiances=kept | old.allegiances | chosen, table_sides=limits)
