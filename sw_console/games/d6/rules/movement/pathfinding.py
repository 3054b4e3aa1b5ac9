"""Every square that a move can end on, and the easiest path to each.

A set of squares is one integer, with a bit for each square of a window centred on the mover. So one shift takes a
step from all of them at once. Its steps are one ahead (F) and one diagonal (L, R): a run
of diagonals after an F is the slip `(n+1)>n`, and costs 2, 1, 2, 1 … as D5 has it. A shallower slip costs the
same as such a dog-leg, so it is tried only where its straight line is clear and the dog-leg is not.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush, merge
from itertools import count, groupby
from threading import Lock
from typing import NamedTuple

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map.geometry import across
from sw_console.games.d6.rules.movement.path import RUN, TURNS, Path, PathStep, half, quarter, trace
from sw_console.games.d6.state.enums import FACINGS

WIDEST = 100
"""No search goes further than this many squares."""
_EXACT_UP_TO = 48
"""Beyond it, only turns that would be legal at the level's full distance are tried."""
_LONGEST_SHALLOW = 10
"""The cost of the longest shallow slip that is threaded between obstacles."""
_THREADED_UP_TO = 24
"""In a longer move, none is."""
_DIFFICULTY = 1000
"""A point of difficulty outweighs any number of needless turns."""
_NO_DIAGONAL = 3
"""The state of a slip where a step ahead must come first."""
_ENDED = 4
"""That of a path that has ended on a turn."""
_AHEAD = PathStep(ahead=1)
_TURNS = {name: tuple(map(PathStep, name)) for name in ("l", "r", "rr", "u")}
_SHALLOW = sorted(
    (
        PathStep(ahead=ahead, right=side * aside)
        for ahead in range(_LONGEST_SHALLOW)
        for aside in range(2, ahead - 1)
        for side in (1, -1)
        if across(ahead, aside) <= _LONGEST_SHALLOW
    ),
    key=lambda step: step.cost,
)


class Limits(NamedTuple):
    """What a search may do: its least and most squares, its first facing, and what each manoeuvre adds."""

    least: int
    most: int
    facing: int
    at_will: bool
    turn: int
    slip: int
    half_loop: int | None
    """Each is what the manoeuvre adds to the difficulty."""


class Field(NamedTuple):
    """Bits that are set where the mover may go. -1 is everywhere."""

    passable: tuple[int, int, int, int] = (-1, -1, -1, -1)
    """By facing, since a large figure covers other squares."""
    gaps: int = -1
    """A diagonal step needs one of these beside it."""
    stops: int = -1
    pivots: tuple[bool, ...] = (True,) * len(FACINGS)
    """The facings that it can turn to where it stands, which may be ground that it could not enter."""


_Key = tuple[int, int, int, int, int]
"""Weight, cost, facing, the squares owed before a turn (or the cost before the half-loop), and a slip's state."""


class _Stride(NamedTuple):
    steps: Path
    cost: int
    shift: int
    starts: int
    """The squares from which its way is clear."""


_STAY = _Stride((), 0, 0, -1)


def _shifted(squares: int, by: int) -> int:
    return squares << by if by >= 0 else squares >> -by


def bit(most: int, east: int, south: int) -> int:
    """Return the index of the bit for a square at this offset from the mover, in a search of `most` squares."""
    return (south + most) * (2 * most + 1) + east + most


class _Strides:
    """Each stride that a field allows, by facing."""

    def __init__(self, most: int, field: Field) -> None:
        self._most, self._field, self._row = most, field, 2 * most + 1
        facings = range(len(FACINGS))
        self.ahead = [self._way(facing, _AHEAD) for facing in facings]
        self.diagonal = [
            {side: self._way(facing, _AHEAD._replace(right=side)) for side in (1, -1)} for facing in facings
        ]
        self.shallow = [list(self._shallow_slips(facing)) for facing in facings]

    def _way(self, facing: int, *steps: PathStep) -> _Stride:
        gaps, starts, x, y = self._field.gaps, -1, 0, 0
        for point in trace(Square(0, 0), FACINGS[facing], steps).points:
            east, south = point.at
            starts &= _shifted(self._field.passable[facing], -east - south * self._row)
            if east != x and south != y:
                starts &= _shifted(gaps, -east - y * self._row) | _shifted(gaps, -x - south * self._row)
            x, y = east, south
        return _Stride(steps, sum(step.cost for step in steps), x + y * self._row, starts)

    def _shallow_slips(self, facing: int) -> Iterator[_Stride]:
        for step in _SHALLOW if self._field.passable[facing] != -1 and self._most <= _THREADED_UP_TO else ():
            if step.cost <= self._most:
                aside = abs(step.right)
                line, bent = self._way(facing, step), (PathStep(ahead=step.ahead - aside), step._replace(ahead=aside))
                if starts := line.starts & ~self._way(facing, *bent).starts:
                    yield line._replace(starts=starts)


class _Search:
    """The paths whose turns each need one same distance before them, or with no such distance, those with a half-loop.

    Unless it is `weighed`, every path is as light as any other, which is much quicker but cannot be traced back.
    """

    def __init__(
        self, limits: Limits, field: Field, strides: _Strides, centre: int, needed: int | None, weighed: bool
    ) -> None:
        self._limits, self._field, self._strides, self._needed, self._weighed = limits, field, strides, needed, weighed
        self._slip = (limits.slip * _DIFFICULTY + 1) * weighed
        self._turn = (limits.turn * _DIFFICULTY + 2) * weighed
        self._half_loop = ((limits.half_loop or 0) * _DIFFICULTY + 3) * weighed
        self._waiting = [(0, 0, limits.facing, needed or 0, _NO_DIAGONAL)]
        self._squares: dict[_Key, int] = {self._waiting[0]: 1 << centre}
        self._sources: dict[_Key, list[tuple[_Key, Path, int, _Stride]]] = defaultdict(list)
        """The state before, a turn, the squares on which there is room for it, and the stride after it."""

    def ends(self) -> Iterator[tuple[_Key, int, "_Search"]]:
        """Yield the states that a move can end in, with their squares, from the lightest."""
        seen: dict[tuple[int, ...], int] = defaultdict(int)
        while self._waiting:
            key = heappop(self._waiting)
            _weight, cost, facing, _owed, slip = key
            squares = self._squares.pop(key) & ~seen[key[1:]]
            if self._needed:
                squares &= ~seen[cost, facing, 0, slip]
            if not squares:
                continue
            seen[key[1:]] |= squares
            if self._weighed:
                self._squares[key] = squares
            if self._looping(key, squares) if self._needed is None else self._turning(key, squares):
                yield key, squares, self

    def _turning(self, key: _Key, squares: int) -> bool:
        """Go on from a state, and return whether a move may end in it."""
        weight, cost, facing, owed, slip = key
        if slip == _ENDED:
            return True
        self._advance(key, squares)
        turns = ("l", "r", "rr") if self._limits.at_will else ("l", "r")
        for turn in () if owed else turns:
            turned = (facing + TURNS[turn[0]] * len(turn)) % 4
            room = self._field.passable[turned] if cost else -self._field.pivots[turned]
            if cost >= self._limits.least:
                self._add(key, squares, _TURNS[turn], room, _STAY, (weight + self._turn, cost, turned, 0, _ENDED))
            self._set_off(key, squares, _TURNS[turn], room, (weight + self._turn, cost, turned, self._needed or 0, 0))
        return cost >= self._limits.least

    def _looping(self, key: _Key, squares: int) -> bool:
        weight, cost, facing, before, _slip = key
        declared = max(cost, self._limits.least)
        if not before or half(declared) <= before:
            self._advance(key, squares)
        if not before and cost and half(self._limits.least) <= cost:
            about = (facing + 2) % 4
            start = (weight + self._half_loop, cost, about, cost, 0)
            self._set_off(key, squares, _TURNS["u"], self._field.passable[about], start)
        return before >= half(declared) and cost - before >= quarter(declared) > 0

    def _after(self, start: _Key, weight: int, cost: int, slip: int) -> _Key:
        owed = start[3] if self._needed is None else max(0, start[3] - cost)
        return start[0] + weight, start[1] + cost, start[2], owed, slip

    def _add(self, key: _Key, squares: int, turn: Path, room: int, stride: _Stride, to: _Key) -> None:
        if to[1] > self._limits.most or not (able := (squares & room if turn else squares) & stride.starts):
            return
        if to not in self._squares:
            heappush(self._waiting, to)
        self._squares[to] = self._squares.get(to, 0) | _shifted(able, stride.shift)
        if self._weighed:
            self._sources[to].append((key, turn, room, stride))

    def _set_off(self, key: _Key, squares: int, turn: Path, room: int, start: _Key) -> None:
        """Make the turn, which gives the state `start`, and then a step ahead or a shallow slip."""
        self._add(key, squares, turn, room, self._strides.ahead[start[2]], self._after(start, 0, 1, 0))
        for slip in self._strides.shallow[start[2]]:
            if squares & slip.starts:
                self._add(key, squares, turn, room, slip, self._after(start, self._slip, slip.cost, _NO_DIAGONAL))

    def _advance(self, key: _Key, squares: int) -> None:
        """Go on without turning."""
        self._set_off(key, squares, (), -1, key)
        slip = key[4]
        if slip == _NO_DIAGONAL:
            return
        more = 1 if abs(slip) == 1 else 2
        for side in (slip // abs(slip),) if slip else (1, -1):  # a slip that has begun keeps to its side
            to = self._after(key, 0 if slip else self._slip, more, side * (3 - more))
            self._add(key, squares, (), -1, self._strides.diagonal[key[2]][side], to)

    def traced(self, key: _Key, at: int) -> Path:
        """Return the path that ends in a state on the square with this bit."""
        steps: Path = ()
        while self._sources.get(key):
            for source, turn, room, stride in sorted(self._sources[key], key=lambda each: (len(each[1]), each[3].cost)):
                before = at - stride.shift
                if before >= 0 and (self._squares[source] & room & stride.starts) >> before & 1:
                    steps, key, at = (*turn, *stride.steps, *steps), source, before
                    break
        return _spelt(steps)


class Reach:
    """The squares that a move can end on. The search for easy paths goes only as far as those asked for need."""

    def __init__(self, limits: Limits, field: Field) -> None:
        self._limits, self._field, self._strides = limits, field, _Strides(limits.most, field)
        self.by_facing = [0, 0, 0, 0]
        for search in self._searches(weighed=False):
            for key, squares, _search in search.ends():
                self.by_facing[key[2]] |= squares & field.stops
        self._coming = merge(*(search.ends() for search in self._searches(weighed=True)), key=lambda end: end[0][:2])
        self._found: list[tuple[_Key, int, _Search]] = []
        self._lock = Lock()
        """The screen and the table share what `reach` keeps."""

    def _searches(self, *, weighed: bool) -> Iterator[_Search]:
        """Return a search for each distance needed before a turn, which is a quarter of the whole cost (D12)."""
        limits = self._limits
        least, most = limits[:2]
        families: list[tuple[Limits, int | None]] = [(limits, 0 if limits.at_will else quarter(most))]
        if not limits.at_will and most <= _EXACT_UP_TO:
            quarters = range(quarter(least), quarter(most) + 1)
            families = [(limits._replace(least=max(least, 4 * n - 3), most=min(most, 4 * n)), n) for n in quarters]
        if not limits.at_will and limits.half_loop is not None:
            families.append((limits, None))
        return (_Search(own, self._field, self._strides, bit(most, 0, 0), needed, weighed) for own, needed in families)

    def facings(self, east: int, south: int) -> list[int]:
        """Return the facings, in quarter turns, with which a move can end at this offset."""
        most = self._limits.most
        if max(abs(east), abs(south)) > most:
            return []
        return [facing for facing, squares in enumerate(self.by_facing) if squares >> bit(most, east, south) & 1]

    def path_to(self, east: int, south: int, facing: int | None) -> Path | None:
        """Return the easiest path to an offset, with this facing or any, or None if there is none."""
        if not any(facing in (None, each) for each in self.facings(east, south)):
            return None
        at = bit(self._limits.most, east, south)
        with self._lock:
            for index in count():
                if index == len(self._found):
                    self._found.append(next(self._coming))
                key, squares, search = self._found[index]
                if facing in (None, key[2]) and squares >> at & 1:
                    break
            return search.traced(key, at)


def _spelt(strides: Path) -> Path:
    """Return the path with its steps ahead joined into runs, and its diagonals into slips."""
    steps: list[PathStep] = []
    for step, run in groupby(strides):
        length = len(list(run))
        if step == _AHEAD:
            steps.append(PathStep(ahead=length))
        elif step.kind == RUN and step.ahead == 1:
            steps[-1:] = [PathStep(ahead=steps[-1].ahead - 1), PathStep(ahead=length + 1, right=length * step.right)]
        else:
            steps += [step] * length
    return tuple(step for step in steps if step != PathStep())


def smoothed(path: Path) -> Path:
    """Return the path with each leg as one slip, where that costs the same. It may enter other squares."""
    steps: list[PathStep] = []
    for step in path:
        last = steps[-1] if steps else None
        if last and last.kind == step.kind == RUN:
            joined = PathStep(ahead=last.ahead + step.ahead, right=last.right + step.right)
            if joined.cost == last.cost + step.cost:
                steps[-1] = joined
                continue
        steps.append(step)
    return tuple(steps)


@lru_cache(maxsize=24)
def reach(limits: Limits, field: Field) -> Reach:
    """Return the search for these limits and this ground. Recent ones are cached."""
    return Reach(limits, field)
