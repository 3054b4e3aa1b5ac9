"""Exact odds, with the wild die (§2)."""

from functools import lru_cache
from itertools import accumulate

from sw_console.engine.dice import SIDES
from sw_console.games.d6.state.codes import PIPS, Code

Spread = tuple[float, ...]
"""The chance of each total, from 0."""
_SIXES = 24
"""Longer runs of sixes are rarer than a float can tell from never."""


def _sum(a: Spread, b: Spread) -> Spread:
    both = [0.0] * (len(a) + len(b) - 1)
    for first, chance in enumerate(a):
        if chance:
            for second, other in enumerate(b, first):
                both[second] += chance * other
    return tuple(both)


@lru_cache(maxsize=256)
def _ordinary(dice: int, highest: int = SIDES) -> Spread:
    """Return the chance of each total with no die above `highest`."""
    spread: Spread = (1.0,)
    for _die in range(dice):
        spread = _sum((0.0, *[1 / SIDES] * highest), spread)
    return spread


def _less_the_highest(dice: int) -> Spread:
    if not dice:
        return (1.0,)
    spread = [0.0] * (SIDES * dice + 1)
    for highest in range(1, SIDES + 1):
        below = _ordinary(dice, highest - 1)
        for total, chance in enumerate(_ordinary(dice, highest)):
            if total >= highest:
                spread[total - highest] += chance - (below[total] if total < len(below) else 0.0)
    return tuple(spread)


@lru_cache(maxsize=256)
def spread(code: Code, drop: bool = False) -> Spread:
    """Return the chance of each total. With `drop`, a wild 1 takes itself and the highest other die away."""
    if not code.dice:
        return (1.0,)
    wild = [SIDES ** -(total // SIDES + 1.0) if total % SIDES else 0.0 for total in range(SIDES * _SIXES)]
    if drop:
        wild[1] = 0.0
    totals = list(_sum(tuple(wild), _ordinary(code.dice - 1)))
    if drop:
        for total, chance in enumerate(_less_the_highest(code.dice - 1)):
            totals[total] += chance / SIDES
    return (0.0,) * (code.pips % PIPS) + tuple(totals)


@lru_cache(maxsize=256)
def _at_least(code: Code, drop: bool) -> Spread:
    return tuple(accumulate(reversed(spread(code, drop))))[::-1]


@lru_cache(maxsize=256)
def _total_of(codes: tuple[Code, ...], drop: bool) -> Spread:
    """Return the chance of each total of several rolls."""
    return _sum(_total_of(codes[:-1], drop), spread(codes[-1], drop)) if codes else (1.0,)


@lru_cache(maxsize=4096)
def chance(code: Code, number: int, against: tuple[Code, ...] = (), drop: bool = False) -> float:
    """Return the chance that a code rolls at least the number plus the rolls of the codes against it."""
    tail, opposed = _at_least(code, drop), _total_of(against, drop)
    needs = enumerate(opposed, number)
    lowest = next(total for total, each in enumerate(spread(code, drop)) if each)
    if len(opposed) == 1 and number <= lowest:
        return 1.0
    return min(1.0, sum(each * tail[max(0, needed)] for needed, each in needs if needed < len(tail)))


@lru_cache(maxsize=1024)
def chance_of_buying(points: int, short: int) -> float:
    """Return the chance that so many Character Points add at least `short`. Each die explodes (§3)."""
    if short <= points:
        return 1.0
    totals: Spread = (1.0,)
    for _point in range(points):
        totals = _sum(totals, spread(Code(PIPS))[:short])[:short]
    return max(0.0, 1.0 - sum(totals))
