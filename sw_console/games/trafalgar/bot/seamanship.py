"""What every bot knows of sailing: the cost of going upwind, making sail, and getting away."""

from functools import lru_cache
from math import hypot

from sw_console.engine.grid import Square
from sw_console.games.trafalgar.bot.crew_orders import damage_control
from sw_console.games.trafalgar.rules import crews, sailing
from sw_console.games.trafalgar.rules.geometry import distance
from sw_console.games.trafalgar.rules.helm import format_helm
from sw_console.games.trafalgar.rules.transaction import can_tire
from sw_console.games.trafalgar.state.battle import Placement, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import HEADINGS, SAILS, Fate, Heading, Post, Sail, Stage

EDGE_MARGIN = 3
UPWIND_COST = 1.5
_CLOSE_RANGE = 3


def sailing_distance(at: Square, goal: Square, wind: Heading) -> float:
    """Return the distance, with more for what must be sailed upwind beyond close range."""
    east, south = wind.step
    upwind = ((goal.x - at.x) * east + (goal.y - at.y) * south) / hypot(east, south)
    return distance(at, goal) + UPWIND_COST * max(0, upwind - _CLOSE_RANGE)


@lru_cache(maxsize=4096)
def turns_to_close(heading: Heading, wind: Heading, east: int, south: int) -> int:
    """Return the fewest 45° turns that point a ship towards an offset, turning with or through the wind."""
    towards = [
        (each.points - wind.points) % 8
        for each in HEADINGS
        if each is not wind
        and each.step[0] * east + each.step[1] * south > 0.3 * hypot(*each.step) * hypot(east, south)
    ]
    off = (heading.points - wind.points) % 8
    tacking = heading.off(wind) + 1 + min((abs(abeam - each) for abeam in (2, 6) for each in towards), default=0)
    return min([tacking, *(abs(off - each) for each in towards if off)])


def is_engaged(battle: SeaBattle, ship: Ship, within: int) -> bool:
    return any(each.side != ship.side and each.fate is Fate.FIGHTING for each in battle.around(ship.at, within))


def more_sail(own: list[Ship], waiting: list[Ship]) -> str | None:
    """Return the next order to make sail for the ships that are waiting to move, or None."""
    for ship in waiting:
        if not ship.sail_set and ship.sail is not Sail.FULL:
            # "all" is safe unless it would shorten the sail of a ship that has it full.
            whole = ship.sail is Sail.HALF or all(each.sail is not Sail.FULL or each.sail_set for each in own)
            return f"sail {'all' if whole else ship.id} {SAILS[SAILS.index(ship.sail) + 1]}"
    return None


def escape(battle: SeaBattle, ship: Ship) -> str | None:
    """Return the move that leaves a ship furthest from the nearest enemy, clear of the edge and able to sail on."""
    enemies, found = battle.enemies_of(ship.side), sailing.choices(battle, ship)

    def safety(place: Placement) -> float:
        onward = place.at.moved(*(EDGE_MARGIN * each for each in place.heading.step))
        gap = sum(min((distance(at, each.at) for each in enemies), default=0) for at in (place.at, onward))
        return gap - 2 * EDGE_MARGIN * (not battle.on_map(onward) or place.heading is battle.wind.origin)

    return f"move {ship.id} {format_helm(found[max(found, key=safety)])}" if found else None


def retreat(battle: SeaBattle, ships: list[Ship]) -> str | None:
    """Return the next move or crew order that gets these ships out of the fight, or None."""
    if battle.phase is Stage.MOVE:
        for ship in (each for each in ships if sailing.can_move(battle, each)):
            if not ship.sail_set and ship.sail is not Sail.FULL:
                return f"sail {ship.id} {SAILS[SAILS.index(ship.sail) + 1]}"
            if order := escape(battle, ship):
                return order
        return None
    for ship in ships:
        orders, holding = ship.orders, [id for id in battle.joined(ship.id) if battle.ships[id].side != ship.side]
        if battle.is_boarding(ship.id) and not orders.withdraw:
            return f"recall {ship.id}"
        if can_tire(battle, ship) and ship.anchored and orders.anchor is None:
            return f"weigh {ship.id}"
        is_free = can_tire(battle, ship) and not (orders.cut or ship.fires or ship.at_post(Post.PUMPS))
        if is_free and holding and not crews.boarders_between(battle, ship.id, holding[0]):
            return f"cut {ship.id} {holding[0]}"
    return damage_control(battle, ships)
