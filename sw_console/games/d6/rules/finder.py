"""Every square that a move can end on, and the easiest path to each.

A set of squares is one integer, with a bit for each square of a window centred on the mover. So one shift takes a
step from all of them at once. The search runs cost by cost. Its steps are one ahead (F) and one diagonal (L, R): a run
of diagonals after an F is the slip `(n+1)>n`, and costs 2, 1, 2, 1 … as D5 has it.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from sw_console.games.d6.rules.path import TURNS, Path, Step, half, quarter

WIDEST = 100
"""No search goes further than this many squares."""
_EXACT_UP_TO = 48
"""Beyond it, only turns that would be legal at the level's full distance are tried."""
_DIFFICULTY = 1000
"""A point of difficulty outweighs any number of needless turns."""
_AT_START = 3
_VECTORS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Limits(NamedTuple):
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


_Key = tuple[int, int, int, int]
"""Weight, facing, progress towards the next turn (or the cost before the half-loop), and the state of a slip."""


class _Layers(NamedTuple):
    squares: list[dict[_Key, int]]
    sources: list[dict[_Key, list[tuple[str, int, _Key]]]]


class _End(NamedTuple):
    weight: int
    cost: int
    facing: int
    last_turn: str
    key: _Key
    squares: int
    layers: _Layers


def _shifted(squares: int, by: int) -> int:
    return squares << by if by >= 0 else squares >> -by


def bit(most: int, east: int, south: int) -> int:
    return (south + most) * (2 * most + 1) + east + most


class Reach:
    def __init__(self, limits: Limits, field: Field) -> None:
        self._limits, self._field = limits, field
        self._stride = 2 * limits.most + 1
        self._steps = [x + y * self._stride for x, y in _VECTORS]
        found = [end for family in self._families() for end in family]
        self.by_facing = [0, 0, 0, 0]
        self._ends = []
        for end in sorted(found, key=lambda end: end[:2]):
            if new := end.squares & field.stops & ~self.by_facing[end.facing]:
                self.by_facing[end.facing] |= new
                self._ends.append(end._replace(squares=new))

    def _families(self) -> Iterator[Iterator[_End]]:
        """The quarter depends on the whole cost, so each quarter gets a search of its own."""
        least, most = self._limits[:2]
        if self._limits.at_will:
            yield self._turning(0, least, most)
            return
        for needed in range(quarter(least if most <= _EXACT_UP_TO else most), quarter(most) + 1):
            first = least if most > _EXACT_UP_TO else max(least, 4 * needed - 3)
            yield self._turning(needed, first, min(most, 4 * needed))
        if self._limits.half_loop is not None:
            yield self._half_looping(self._limits.half_loop)

    def _turns(self, progress: int, needed: int) -> tuple[str, ...]:
        return ("l", "r", "rr") if self._limits.at_will else ("l", "r") if progress >= needed else ()

    def _turning(self, needed: int, least: int, most: int) -> Iterator[_End]:
        price = self._limits.turn * _DIFFICULTY + 2
        layers = self._start()
        for cost in range(most + 1):
            for key, squares in self._settled(layers, cost):
                weight, facing, progress, _slip = key
                if cost >= least:
                    yield _End(weight, cost, facing, "", key, squares, layers)
                self._advance(layers, cost, key, squares, most, needed)
                for turn in self._turns(progress, needed):
                    turned = (facing + TURNS[turn[0]] * len(turn)) % 4
                    there = squares & self._field.passable[turned]
                    if cost >= least:
                        yield _End(weight + price, cost, turned, turn, key, there, layers)
                    if cost < most:
                        self._ahead(layers, cost, key, there, turn, (weight + price, turned, min(needed, 1), 0))

    def _half_looping(self, modifier: int) -> Iterator[_End]:
        least, most = self._limits[:2]
        layers = self._start()
        for cost in range(most + 1):
            declared = max(cost, least)
            for key, squares in self._settled(layers, cost):
                weight, facing, before, _slip = key
                if before >= half(declared) and cost - before >= quarter(declared):
                    yield _End(weight, cost, facing, "", key, squares, layers)
                if not before or half(declared) <= before:
                    self._advance(layers, cost, key, squares, most, before)
                if not before and half(least) <= cost < most:
                    about = (weight + modifier * _DIFFICULTY + 3, (facing + 2) % 4, cost, 0)
                    self._ahead(layers, cost, key, squares & self._field.passable[about[1]], "u", about)

    def _start(self) -> _Layers:
        count = self._limits.most + 1
        layers = _Layers([defaultdict(int) for _ in range(count)], [defaultdict(list) for _ in range(count)])
        layers.squares[0][0, self._limits.facing, 0, _AT_START] = 1 << bit(self._limits.most, 0, 0)
        return layers

    @staticmethod
    def _settled(layers: _Layers, cost: int) -> list[tuple[_Key, int]]:
        """A layer without the squares that a lighter way reaches in the same state."""
        seen: dict[tuple[int, ...], int] = defaultdict(int)
        kept = {}
        for key in sorted(layers.squares[cost]):
            if new := layers.squares[cost][key] & ~seen[key[1:]]:
                seen[key[1:]] |= new
                kept[key] = new
        layers.squares[cost] = kept
        return list(kept.items())

    def _ahead(self, layers: _Layers, cost: int, key: _Key, squares: int, turn: str, to: _Key) -> None:
        if moved := _shifted(squares, self._steps[to[1]]) & self._field.passable[to[1]]:
            layers.squares[cost + 1][to] |= moved
            layers.sources[cost + 1][to].append((turn + "F", cost, key))

    def _advance(self, layers: _Layers, cost: int, key: _Key, squares: int, most: int, enough: int) -> None:
        """Go on without turning. Progress stops counting at `enough`."""
        weight, facing, progress, slip = key
        if cost < most:
            self._ahead(layers, cost, key, squares, "", (weight, facing, min(enough, progress + 1), 0))
        more = 1 if abs(slip) == 1 else 2
        if slip == _AT_START or cost + more > most:
            return
        weight += 0 if slip else self._limits.slip * _DIFFICULTY + 1
        gaps, ahead = self._field.gaps, self._steps[facing]
        for side in (1, -1) if not slip else (1 if slip > 0 else -1,):
            aside = self._steps[(facing + side) % 4]
            moved = _shifted(squares, ahead + aside) & self._field.passable[facing]
            if gaps != -1:
                moved &= _shifted(gaps, ahead) | _shifted(gaps, aside)
            if moved:
                to = (weight, facing, min(enough, progress + more), side * (3 - more))
                layers.squares[cost + more][to] |= moved
                layers.sources[cost + more][to].append(("LR"[side > 0], cost, key))

    def facings(self, east: int, south: int) -> list[int]:
        most = self._limits.most
        if max(abs(east), abs(south)) > most:
            return []
        return [facing for facing, squares in enumerate(self.by_facing) if squares >> bit(most, east, south) & 1]

    def path_to(self, east: int, south: int, facing: int | None) -> Path | None:
        if not self.facings(east, south):
            return None
        at = bit(self._limits.most, east, south)
        end = next((end for end in self._ends if facing in (None, end.facing) and end.squares >> at & 1), None)
        if end is None:
            return None
        letters, cost, key = end.last_turn, end.cost, end.key
        while cost:
            for step, earlier, source in sorted(end.layers.sources[cost][key], key=lambda each: each[0] != "F"):
                aside = self._steps[(key[1] + (1 if step == "R" else -1)) % 4] if step in "LR" else 0
                before = at - self._steps[key[1]] - aside
                if before >= 0 and end.layers.squares[earlier].get(source, 0) >> before & 1:
                    letters, cost, key, at = step + letters, earlier, source, before
                    break
        return _spelt(letters)


def _spelt(letters: str) -> Path:
    steps: list[Step] = []
    for letter, run in groupby(letters):
        count = len(list(run))
        if letter == "F":
            steps.append(Step(ahead=count))
        elif letter in "LR":
            steps[-1:] = [
                Step(ahead=steps[-1].ahead - 1),
                Step(ahead=count + 1, right=count if letter == "R" else -count),
            ]
        else:
            steps += [Step(letter)] * count
    return tuple(step for step in steps if step != Step())


def smoothed(path: Path) -> Path:
    """Each leg as one slip, where that costs the same. It may enter other squares."""
    steps: list[Step] = []
    for step in path:
        last = steps[-1] if steps else None
        if last and last.kind == step.kind == Step().kind:
            joined = Step(ahead=last.ahead + step.ahead, right=last.right + step.right)
            if joined.cost == last.cost + step.cost:
                steps[-1] = joined
                continue
        steps.append(step)
    return tuple(steps)


@lru_cache(maxsize=24)
def reach(limits: Limits, field: Field) -> Reach:
    return Reach(limits, field)
