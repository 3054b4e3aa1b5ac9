"""Range, broadsides, rakes and the line of fire (T4, T12, T20)."""

import math
from functools import lru_cache

from sw_console.engine.grid import Square
from sw_console.games.trafalgar.state.enums import Flank, Heading

_RAKE = math.tan(math.pi / 8)


def distance(a: Square, b: Square) -> int:
    """Return the longer axis plus half the shorter, rounded down, so all eight neighbours are at 1."""
    east, south = abs(a[0] - b[0]), abs(a[1] - b[1])
    return east + south // 2 if east > south else south + east // 2


def _bearing(at: Square, heading: Heading, other: Square) -> tuple[int, int]:
    """Return how far `other` is ahead and to starboard, in the same measure."""
    (x, y), east, south = heading.step, other.x - at.x, other.y - at.y
    return east * x + south * y, south * x - east * y


def flank_bearing(at: Square, heading: Heading, other: Square) -> Flank | None:
    """Return the side whose broadside bears on a square: within 45° of its beam, edges included."""
    ahead, starboard = _bearing(at, heading, other)
    if not starboard or abs(ahead) > abs(starboard):
        return None
    return Flank.STARBOARD if starboard > 0 else Flank.PORT


def rake(target: Square, heading: Heading, firer: Square) -> str | None:
    """Return "bow" or "stern" if the firer is within 22.5° of the target's keel line, or else None."""
    ahead, starboard = _bearing(target, heading, firer)
    if not ahead or abs(starboard) > abs(ahead) * _RAKE:
        return None
    return "bow" if ahead > 0 else "stern"


@lru_cache(maxsize=1024)
def _crossed(across: int, down: int) -> list[tuple[int, int]]:
    found, x, y = [], 0, 0
    while (x, y) != (across, down):
        sooner = (2 * x + 1) * down - (2 * y + 1) * across  # 0 is through a corner, which crosses neither neighbour
        x, y = x + (sooner <= 0), y + (sooner >= 0)
        found.append((x, y))
    return found[:-1]


def line_of_fire(a: Square, b: Square) -> list[Square]:
    """Return each square whose inside the line between the centres crosses, nearest first, without the ends."""
    east, south = (1 if b.x > a.x else -1), (1 if b.y > a.y else -1)
    return [Square(a.x + x * east, a.y + y * south) for x, y in _crossed(abs(b.x - a.x), abs(b.y - a.y))]
