"""How good a shot a figure would have at each square around it, from 0 to 1. Figures that are armed alike share it."""

from functools import lru_cache

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.combat.weapons import HARMLESS, arcs_of, is_usable, ranges_here
from sw_console.games.d6.rules.map.geometry import gap, hull, range_towards, size, spot
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Ranges
from sw_console.games.d6.state.enums import FACINGS, Arc, Band, Facing

BAND_QUALITY = {Band.TOO_CLOSE: 0.3, Band.POINT_BLANK: 1.0, Band.SHORT: 1.0, Band.MEDIUM: 0.8, Band.LONG: 0.4}
WEAPONS_CONSIDERED = 4
"""Only so many of a figure's weapons count."""
_MOST_KEPT = 20_000
_Arms = tuple[tuple[Ranges, tuple[Arc, ...] | None], ...]


class Firepower(dict[tuple[int, int], float]):
    """The quality of a shot, by the squares east and south of the shooter. Each is worked out on first use."""

    def __init__(self, arms: _Arms, shape: tuple[int, int], square: float, facing: Facing) -> None:
        self._arms, self._square, self._facing = arms, square, facing
        self._hull = hull(Square(0, 0), facing, *shape)
        self.reach = max((ranges.limits[-1] for ranges, _arcs in arms), default=0) / square + max(shape)

    def __missing__(self, at: tuple[int, int]) -> float:
        if max(map(abs, at)) > self.reach:
            return 0.0
        if len(self) > _MOST_KEPT:
            self.clear()
        target, best = spot(Square(*at)), 0.0
        for ranges, arcs in self._arms:
            found = [range_towards(self._hull, self._facing.turned(arc.quarters), target) for arc in arcs or ()]
            for squares in filter(None, [gap(self._hull, target)] if arcs is None else found):
                band = ranges.band(squares * self._square)
                best = max(best, BAND_QUALITY[band] if band else 0.0)
        self[at] = best
        return best


@lru_cache(maxsize=32)
def _shared(arms: _Arms, shape: tuple[int, int], square: float) -> list[Firepower]:
    return [Firepower(arms, shape, square, facing) for facing in FACINGS]


def firepower_of(battle: Battle, figure: Figure) -> list[Firepower]:
    """Return a figure's table of firepower for each facing."""
    arms = [
        (ranges, arcs_of(figure, weapon))
        for weapon in figure.sheet.weapons[:WEAPONS_CONSIDERED]
        if weapon.kind not in HARMLESS and is_usable(figure, weapon) and (ranges := ranges_here(battle, figure, weapon))
    ]
    return _shared(tuple(arms), size(battle.board, figure.sheet), battle.board.square)
