"""The score: each side has the power of the enemy's losses (T1)."""

from sw_console.games.trafalgar.state.battle import SeaBattle
from sw_console.games.trafalgar.state.enums import Fate


def scores(battle: SeaBattle) -> dict[str, float]:
    points = dict.fromkeys(battle.sides, 0.0)
    for ship in battle.fleet:
        fate = ship.left_as if ship.left_as in (Fate.STRUCK, Fate.PRIZE) else ship.fate
        for side in points:
            if side != ship.flag and not ship.absent:
                points[side] += battle.tables["score"].get(fate, 0) * battle.of_class(ship, "power")
    return points


def leading(battle: SeaBattle) -> str | None:
    """Return the side with the highest score, or None for a tie."""
    points = scores(battle)
    best = [side for side in points if points[side] == max(points.values())]
    return best[0] if len(best) == 1 else None
