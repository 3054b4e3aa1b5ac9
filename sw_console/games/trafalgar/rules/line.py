"""Sailing a fleet with few orders: a line follows its leader, and the rest stand on."""

from sw_console.games.trafalgar.rules import sailing
from sw_console.games.trafalgar.rules.geometry import distance
from sw_console.games.trafalgar.rules.helm import stuck
from sw_console.games.trafalgar.rules.sea import Sea
from sw_console.games.trafalgar.state import Action, Ship, Wake
from sw_console.games.trafalgar.terms import SAILS

_STATION = 2
"""Squares between ships in line."""
_TRACK = 12
"""So many squares of the leader's wake are steered for."""
_IN_IRONS = 9


def _track(leader: Ship) -> list[Wake]:
    """From the follower's station back. Where the wake gives out, it goes on straight astern."""
    wake = [*reversed(leader.wake or (Wake(leader.at, leader.heading),))]
    oldest, (east, south) = wake[-1], wake[-1].heading.step
    wake += [Wake(oldest.at.moved(-east * back, -south * back), oldest.heading) for back in range(1, _TRACK)]
    return wake[_STATION : _STATION + _TRACK]


def station_keeping(action: Action, ship: Ship, leader: Ship) -> str | None:
    """The helm that best keeps a ship in its leader's wake."""
    found, track = sailing.choices(action, ship), _track(leader)
    if sailing.may_lie_still(action) and not stuck(action, ship):
        found.setdefault(Wake(ship.at, ship.heading), "")
    nearest = {
        at: min((2 * distance(at, each.at) + 0.9 * behind, behind) for behind, each in enumerate(track))
        for at in {place.at for place in found}
    }

    def astray(place: Wake) -> float:
        off_station, behind = nearest[place.at]
        return (
            off_station + place.heading.off(track[behind].heading) + _IN_IRONS * (place.heading is action.wind.origin)
        )

    return found[min(found, key=astray)] if found else None


def lead(sea: Sea, id: str) -> None:
    """Each ship in line behind this one makes sail with it and sails in its wake. The line passes one that cannot."""
    guide = {id: id}
    for ship in sailing.line_behind(sea.action, id) if sea[id].afloat else ():
        leader = sea[guide[ship.follows or id]]
        guide[ship.id] = ship.id if sea[ship.id].moved and sea[ship.id].afloat else leader.id
        if not sailing.can_move(sea.action, sea[ship.id]):
            continue
        step = SAILS.index(leader.sail) - SAILS.index(ship.sail)
        if step and not ship.sail_set:
            sail = SAILS[SAILS.index(ship.sail) + (1 if step > 0 else -1)]
            sea.change(ship.id, sail=sail, sail_set=True)
            sea.tell("sail-set", who=ship, sail=sail)
        if (helm := station_keeping(sea.action, sea[ship.id], leader)) is not None:
            sailing.sail(sea, sailing.plan_passage(sea.action, sea[ship.id], helm))
            guide[ship.id] = ship.id


def all_stand_on(sea: Sea, side: str) -> None:
    """Leaders first, and of those the furthest ahead, so that nobody is held up by a friend who has yet to move."""

    def precedence(ship: Ship) -> tuple[bool, int]:
        return ship.follows is not None, -ship.at.x * ship.heading.step[0] - ship.at.y * ship.heading.step[1]

    for id in [ship.id for ship in sorted(sea.action.fleet, key=precedence) if ship.side == side]:
        if sailing.can_move(sea.action, sea[id]) and (helm := sailing.stand_on(sea.action, sea[id])):
            sailing.sail(sea, sailing.plan_passage(sea.action, sea[id], helm))
            lead(sea, id)
