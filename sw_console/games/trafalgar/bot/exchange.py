"""What two ships would do to each other from any pair of places, worked out quickly enough to try thousands."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from sw_console.engine.grid import Square
from sw_console.games.trafalgar.rules import gunnery
from sw_console.games.trafalgar.rules.geometry import distance, flank_bearing, rake
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import HEADINGS, Fate, Flank, Shot

Spot = tuple[int, int, int]
"""A square's x and y, and a heading in points."""
_RAKES = (None, "bow", "stern")
_FLANKS = (None, *Flank)
_CRITICAL = 0.08
"""What a critical hit is worth, as a part of the target's hull above its grey zone."""


class Aspect(NamedTuple):
    """How a ship stands to a square, by each heading that it might have."""

    away: int
    flanks: tuple[int, ...]
    """The side that bears on the square, as an index of `_FLANKS`."""
    rakes: tuple[int, ...]
    """How it would be raked from the square, as an index of `_RAKES`."""


@lru_cache(maxsize=8192)
def aspects(east: int, south: int) -> tuple[Aspect, Aspect]:
    """Return how a ship stands to another at this offset, and how that one stands to it."""
    here, there = Square(0, 0), Square(east, south)

    def aspect(at: Square, other: Square) -> Aspect:
        flanks = tuple(_FLANKS.index(flank_bearing(at, heading, other)) for heading in HEADINGS)
        return Aspect(distance(at, other), flanks, tuple(_RAKES.index(rake(at, each, other)) for each in HEADINGS))

    return aspect(here, there), aspect(there, here)


def toughness(battle: SeaBattle, ship: Ship) -> int:
    """Return the hull that a sound ship of this class can lose before it is sinking."""
    return max(1, battle.of_class(ship, "hull") - battle.grey_zone(ship))


def _priority(battle: SeaBattle, ship: Ship) -> float:
    """Return what a hit on a ship counts for: more as it nears its grey zone, so that ships double up on it."""
    if battle.is_sinking(ship):
        return 0.6
    return 1.5 - 0.5 * (ship.hull - battle.grey_zone(ship)) / toughness(battle, ship)


def _next_shot(ship: Ship, flank: Flank) -> Shot | None:
    """Return what a side will fire next turn, or None. The enemy's guns are taken to hold round shot."""
    battery = ship.batteries[flank]
    shot = battery.wanted if battery.loaded is Shot.EMPTY else battery.loaded
    return None if battery.wreckage or shot is Shot.EMPTY or ship.fate is not Fate.FIGHTING else shot or Shot.ROUND


def _harm(battle: SeaBattle, ship: Ship, target: Ship, weight: float) -> list[list[list[float]]]:
    """Return what a ship's broadside at a target is worth, by range, flank and rake."""
    shots, nothing = [None, *(_next_shot(ship, flank) for flank in Flank)], [0.0] * len(_RAKES)
    critical, weight = _CRITICAL * toughness(battle, target), weight * _priority(battle, target)
    table = [[nothing] * len(shots)]
    for away in range(1, gunnery.farthest(battle) + 1):
        if away > 1 and battle.options["range_costs"] == "band" and _same_band(battle, away):
            table.append(table[-1])
            continue
        worth = {
            shot: [
                weight * min(target.hull, hull + critical * criticals)
                for hull, criticals in (gunnery.mean_hits(battle, ship, shot, away, raking) for raking in _RAKES)
            ]
            for shot in set(shots)
            if shot
        }
        table.append([worth[shot] if shot else nothing for shot in shots])
    return table


def _same_band(battle: SeaBattle, away: int) -> bool:
    return gunnery.band_at(battle, away) == gunnery.band_at(battle, away - 1)


class Exchange:
    """The broadsides between a ship and one foe. `caution` is how much harm taken counts against harm done."""

    def __init__(self, battle: SeaBattle, ship: Ship, foe: Ship, caution: float) -> None:
        self.foe = foe
        self._dealt, self._taken = _harm(battle, ship, foe, 1), _harm(battle, foe, ship, caution)

    def at(self, own: Spot, other: Spot) -> tuple[int, float, float]:
        """Return the flank that bears (0 for neither), the harm that the ship does, and the harm that it takes."""
        mine, theirs = aspects(other[0] - own[0], other[1] - own[1])
        if mine.away >= len(self._dealt):
            return 0, 0, 0
        flank = mine.flanks[own[2]]
        dealt = self._dealt[mine.away][flank][theirs.rakes[other[2]]]
        return flank, dealt, self._taken[mine.away][theirs.flanks[other[2]]][mine.rakes[own[2]]]

    def balances(self, own: Spot, others: Iterable[Spot]) -> list[float]:
        """Return the harm done less the harm taken, for each place that the foe might be in."""
        (x, y, heading), dealt, taken, found = own, self._dealt, self._taken, []
        for other_x, other_y, other_heading in others:
            (away, flanks, rakes), (_away, other_flanks, other_rakes) = aspects(other_x - x, other_y - y)
            found.append(
                dealt[away][flanks[heading]][other_rakes[other_heading]]
                - taken[away][other_flanks[other_heading]][rakes[heading]]
                if away < len(dealt)
                else 0.0
            )
        return found
