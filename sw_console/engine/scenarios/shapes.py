"""What a stroke covers, as runs along the rows of a map, so that its cost follows its outline and not its area."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sw_console.engine.grid import Square

_ALIKE = re.compile(r"(.)\1*")


class Run(NamedTuple):
    """The squares of one row from `west` to `east`, both included."""

    y: int
    west: int
    east: int

    def squares(self) -> Iterator[Square]:
        return (Square(x, self.y) for x in range(self.west, self.east + 1))


def steps(start: Square, end: Square) -> Iterator[Square]:
    """Yield squares that each share a side with the last, so nothing can see or slip through a slanted wall."""
    (x, y), across, down = start, abs(end.x - start.x), abs(end.y - start.y)
    yield start
    for _step in range(across + down):
        if (1 + 2 * abs(x - start.x)) * down < (1 + 2 * abs(y - start.y)) * across:
            x += 1 if end.x > start.x else -1
        else:
            y += 1 if end.y > start.y else -1
        yield Square(x, y)


def length(points: Sequence[Square]) -> int:
    """Return the number of steps along a path, with none of them diagonal."""
    return sum(abs(a.x - b.x) + abs(a.y - b.y) for a, b in pairwise(points))


def turning_points(path: Iterable[Square]) -> list[Square]:
    """Return the path without the squares in the middle of its straight stretches."""
    kept: list[Square] = []
    for at in path:
        if len(kept) > 1 and length([*kept[-2:], at]) == length([kept[-2], at]) and 0 in _apart(kept[-2], at):
            kept.pop()
        if kept[-1:] != [at]:
            kept.append(at)
    return kept


def _apart(a: Square, b: Square) -> tuple[int, int]:
    return a.x - b.x, a.y - b.y


def merged(runs: Iterable[Run]) -> list[Run]:
    """Return the runs in order, with those that touch or overlap joined."""
    whole: list[Run] = []
    for run in sorted(runs):
        if whole and whole[-1].y == run.y and run.west <= whole[-1].east + 1:
            whole[-1] = Run(run.y, whole[-1].west, max(whole[-1].east, run.east))
        else:
            whole.append(run)
    return whole


def line(points: Sequence[Square], width: int = 1) -> list[Run]:
    """Return a line through every point in turn. With an even width, the odd square out lies to the east and south."""
    thin = merged(Run(y, x, x) for pair in pairwise([points[0], *points]) for x, y in steps(*pair))
    before, after = (width - 1) // 2, width // 2
    return merged(
        Run(y + off, west - before, east + after) for y, west, east in thin for off in range(-before, after + 1)
    )


def block(corner: Square, other: Square) -> list[Run]:
    """Return the filled rectangle between two corners."""
    (west, east), (north, south) = (sorted(pair) for pair in zip(corner, other, strict=True))
    return [Run(y, west, east) for y in range(north, south + 1)]


def rectangle(corner: Square, other: Square, width: int = 1) -> list[Run]:
    """Return the outline of the rectangle between two corners. It thickens inwards."""
    rows = block(corner, other)
    sides = (
        part
        for y, west, east in rows[width:-width]
        for part in (Run(y, west, min(east, west + width - 1)), Run(y, max(west, east - width + 1), east))
    )
    return merged([*rows[:width], *rows[-width:], *sides])


def flood(rows: Sequence[str], start: Square) -> list[Run]:
    """Return all that is joined to a square, side to side, by squares of its own character."""
    symbol, edges = rows[start.y][start.x], dict[int, list[int]]()

    def runs_over(y: int, west: int, east: int) -> Iterator[Run]:
        if y not in edges:
            edges[y] = [0, *(each.end() for each in _ALIKE.finditer(rows[y]))]
        starts = edges[y]
        for index in range(bisect_right(starts, west) - 1, bisect_right(starts, east)):
            if rows[y][starts[index]] == symbol:
                yield Run(y, starts[index], starts[index + 1] - 1)

    waiting = list(runs_over(start.y, start.x, start.x))
    found = set(waiting)
    while waiting:
        y, west, east = waiting.pop()
        for beside in (y - 1, y + 1):
            fresh = (
                [each for each in runs_over(beside, west, east) if each not in found] if 0 <= beside < len(rows) else []
            )
            found.update(fresh)
            waiting += fresh
    return sorted(found)


def clipped(runs: Iterable[Run], first: Square, last: Square) -> list[Run]:
    """Return the parts that lie between a north-west corner and a south-east one."""
    return [
        Run(y, max(west, first.x), min(east, last.x))
        for y, west, east in runs
        if first.y <= y <= last.y and east >= first.x and west <= last.x
    ]


def stamped(rows: Sequence[str], runs: Iterable[Run], symbol: str) -> tuple[str, ...]:
    """Return the rows with the symbol written over the runs. Other rows are the same objects, so the patch is small."""
    changed: dict[int, list[str]] = {}
    for y, west, east in runs:
        if y not in changed:
            changed[y] = list(rows[y])
        changed[y][west : east + 1] = symbol * (east - west + 1)
    return tuple("".join(changed[y]) if y in changed else row for y, row in enumerate(rows))
