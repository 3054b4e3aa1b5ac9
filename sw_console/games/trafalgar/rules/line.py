"""Sailing a fleet with few orders: a line follows its leader, and the rest stand on."""

from itertools import pairwise

from sw_console.games.trafalgar.rules import sailing
from sw_console.games.trafalgar.rules.geometry import distance
from sw_console.games.trafalgar.rules.helm import why_stuck
from sw_console.games.trafalgar.rules.transaction import SeaTransaction
from sw_console.games.trafalgar.state.battle import Placement, SeaBattle, Ship
from sw_console.games.trafalgar.state.divisions import commanded, is_anothers, steers_itself
from sw_console.games.trafalgar.state.enums import SAILS, StandingOrder

LEAVES_THE_LINE = (StandingOrder.ENGAGE, StandingOrder.BREAK_OFF)
_STATION = 2
"""Squares between ships in line."""
_TRACK = 12
"""So many squares of the leader's wake are steered for."""
_HEAD_TO_WIND_PENALTY = 9


def _track(leader: Ship) -> list[Placement]:
    """Return the leader's wake from the follower's station back, carried on straight astern where it gives out."""
    wake = [*reversed(leader.wake or (Placement(leader.at, leader.heading),))]
    oldest, (east, south) = wake[-1], wake[-1].heading.step
    wake += [Placement(oldest.at.moved(-east * back, -south * back), oldest.heading) for back in range(1, _TRACK)]
    return wake[_STATION : _STATION + _TRACK]


def station_keeping(battle: SeaBattle, ship: Ship, leader: Ship) -> str | None:
    """Return the helm that best keeps a ship in its leader's wake."""
    found, track = sailing.choices(battle, ship), _track(leader)
    if sailing.may_lie_still(battle) and not why_stuck(battle, ship):
        found.setdefault(Placement(ship.at, ship.heading), "")
    nearest = {
        at: min((2 * distance(at, each.at) + 0.9 * behind, behind) for behind, each in enumerate(track))
        for at in {place.at for place in found}
    }

    def astray(place: Placement) -> float:
        off_station, behind = nearest[place.at]
        return (
            off_station
            + place.heading.off(track[behind].heading)
            + _HEAD_TO_WIND_PENALTY * (place.heading is battle.wind.origin)
        )

    return found[min(found, key=astray)] if found else None


def lead(tx: SeaTransaction, id: str) -> None:
    """Move each ship in line behind this one into its wake, matching its sail. The line passes one that cannot move.

    It stops at another captain's ship, which leads those behind it when that captain moves it.
    """
    guide = {id: id}
    for ship in sailing.line_behind(tx.state, id) if tx[id].afloat else ():
        if ship.follows not in guide or is_anothers(tx.captains, ship):
            continue
        leader = tx[guide[ship.follows or id]]
        guide[ship.id] = ship.id if tx[ship.id].moved and tx[ship.id].afloat else leader.id
        if not sailing.can_move(tx.state, tx[ship.id]):
            continue
        step = SAILS.index(leader.sail) - SAILS.index(ship.sail)
        if step and not ship.sail_set:
            sail = SAILS[SAILS.index(ship.sail) + (1 if step > 0 else -1)]
            tx.change(ship.id, sail=sail, sail_set=True)
            tx.tell("sail-set", who=ship, sail=sail)
        if (helm := station_keeping(tx.state, tx[ship.id], leader)) is not None:
            sailing.sail(tx, sailing.plan_move(tx.state, tx[ship.id], helm))
            guide[ship.id] = ship.id


def helm_in_line(battle: SeaBattle, ship: Ship) -> str | None:
    """Return the helm into the wake of a leader that has moved already, or else the one that stands straight on."""
    leader = battle.ships[ship.follows] if ship.follows else None
    return station_keeping(battle, ship, leader) if leader and leader.moved else sailing.stand_on(battle, ship)


def form_line(tx: SeaTransaction, ids: list[str], only: str | None = None) -> None:
    """Join the pieces of a line into one, each behind the last ship of the piece before. `only` alone may be moved."""
    heads = [id for id in ids if tx[id].follows not in ids]
    for ahead, head in pairwise(heads):
        last = [ahead, *(each.id for each in sailing.line_behind(tx.state, ahead) if each.id in ids)][-1]
        if only in (None, head) and last not in (head, *(each.id for each in sailing.line_behind(tx.state, head))):
            tx.change(head, follows=last)


def all_stand_on(tx: SeaTransaction, side: str) -> None:
    """Sail a seat's ships straight on: leaders first, the furthest ahead first, so that no friend is in the way."""

    def precedence(ship: Ship) -> tuple[bool, int]:
        return ship.follows is not None, -ship.at.x * ship.heading.step[0] - ship.at.y * ship.heading.step[1]

    own = {ship.id: ship for ship in commanded(tx.state, tx.captains, side)}
    for id in [ship.id for ship in sorted(own.values(), key=precedence) if not steers_itself(ship)]:
        choose_helm = sailing.stand_on if tx[id].follows in own else helm_in_line
        if sailing.can_move(tx.state, tx[id]) and (helm := choose_helm(tx.state, tx[id])):
            sailing.sail(tx, sailing.plan_move(tx.state, tx[id], helm))
            lead(tx, id)
