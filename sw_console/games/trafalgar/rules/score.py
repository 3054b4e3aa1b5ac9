"""T1: each side scores the power of the enemy's losses."""

from sw_console.games.trafalgar.state.battle import SeaBattle
from sw_console.games.trafalgar.state.enums import Fate


def scores(action: SeaBattle) -> dict[str, float]:
    points = dict.fromkeys(action.sides, 0.0)
    for ship in action.fleet:
        fate = ship.left_as if ship.left_as in (Fate.STRUCK, Fate.PRIZE) else ship.fate
        for side in points:
            if side != ship.flag and not ship.absent:
                points[side] += action.tables["score"].get(fate, 0) * action.of_class(ship, "power")
    return points


def leading(action: SeaBattle) -> str | None:
    points = scores(action)
    best = [side for side in points if points[side] == max(points.values())]
    return best[0] if len(best) == 1 else None
