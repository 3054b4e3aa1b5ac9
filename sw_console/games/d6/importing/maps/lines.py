"""Straight lines on a map, measured in squares: which squares they touch, and which lie near a point."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

Cell = tuple[int, int]
"""A square, as a plain pair, since a map has millions."""
_BUCKET = 3
_REMEMBERED = 200
_TINY = 1e-9


class Segment(NamedTuple):
    """Points are complex numbers: x + yj."""

    start: complex
    end: complex

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    @property
    def middle(self) -> complex:
        return (self.start + self.end) / 2

    @property
    def across(self) -> complex:
        """One square long, at right angles to it."""
        return (self.end - self.start) / self.length * 1j

    def nearest(self, point: complex) -> complex:
        start, end = self
        along = end - start
        share = ((point - start) / along).real if along else 0.0
        return start if share <= 0 else end if share >= 1 else start + along * share

    def meets(self, other: "Segment") -> bool:
        """Touching counts. Lying along one another does not."""
        own, its, apart = self.end - self.start, other.end - other.start, other.start - self.start
        if abs(turn := _cross(own, its)) < _TINY:
            return False
        return -_TINY <= _cross(apart, its) / turn <= 1 + _TINY and -_TINY <= _cross(apart, own) / turn <= 1 + _TINY

    def cells(self) -> Iterator[Cell]:
        """Every square that it passes through, each sharing a side with the last: sight slips between corners."""
        (x, y), (last_x, last_y) = cell_of(self.start), cell_of(self.end)
        along = self.end - self.start
        east, south = (1 if last_x > x else -1), (1 if last_y > y else -1)
        yield x, y
        while x != last_x or y != last_y:
            to_side = abs(x + (east > 0) - self.start.real) * abs(along.imag)
            to_edge = abs(y + (south > 0) - self.start.imag) * abs(along.real)
            # Through a corner, the square that holds the corner itself is the one to take.
            sideways = to_side < to_edge or (to_side == to_edge and east > 0)
            if y == last_y or (x != last_x and sideways):
                x += east
            else:
                y += south
            yield x, y

    def clipped(self, low: complex, high: complex) -> "Segment | None":
        """Its part inside a rectangle."""
        along, first, last = self.end - self.start, 0.0, 1.0
        for at, step, least, most in (
            (self.start.real, along.real, low.real, high.real),
            (self.start.imag, along.imag, low.imag, high.imag),
        ):
            if step:
                enters, leaves = sorted(((least - at) / step, (most - at) / step))
                first, last = max(first, enters), min(last, leaves)
            elif not least <= at <= most:
                return None
        if first > last:
            return None
        return Segment(self.start + along * first, self.end if last == 1 else self.start + along * last)


def _cross(a: complex, b: complex) -> float:
    return a.real * b.imag - a.imag * b.real


def cell_of(point: complex) -> Cell:
    return math.floor(point.real), math.floor(point.imag)


def centre(cell: Cell) -> complex:
    return complex(cell[0] + 0.5, cell[1] + 0.5)


class Crowded(Exception):
    """More lines meet at one place than any real map has."""

    def __init__(self, at: Cell) -> None:
        self.at = at


class Lines:
    """Segments, filed by place."""

    MOST_AT_ONE_PLACE = 150

    def __init__(self, segments: Iterable[Segment]) -> None:
        self._buckets: dict[Cell, list[Segment]] = {}
        self._recent: dict[tuple[float, ...], tuple[Segment, ...]] = {}
        for segment in segments:
            self.add(segment)

    def add(self, segment: Segment) -> None:
        """Raises Crowded."""
        self._recent.clear()
        for key in Segment(segment.start / _BUCKET, segment.end / _BUCKET).cells():
            bucket = self._buckets.setdefault(key, [])
            bucket.append(segment)
            if len(bucket) > self.MOST_AT_ONE_PLACE:
                raise Crowded((key[0] * _BUCKET, key[1] * _BUCKET))

    def near(self, point: complex, reach: float) -> Iterable[Segment]:
        """All that come within `reach`, and perhaps others, in a fixed order."""
        x, y, reach = point.real, point.imag, reach + _TINY
        area = (x - reach) // _BUCKET, (x + reach) // _BUCKET, (y - reach) // _BUCKET, (y + reach) // _BUCKET
        if area not in self._recent:
            if len(self._recent) > _REMEMBERED:
                self._recent.clear()
            left, right, top, bottom = map(int, area)
            keys = ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))
            self._recent[area] = tuple({each: None for key in keys for each in self._buckets.get(key, ())})
        return self._recent[area]

    def is_clear(self, point: complex, reach: float) -> bool:
        return all(abs(each.nearest(point) - point) >= reach for each in self.near(point, reach))

    def sees(self, a: complex, b: complex) -> bool:
        sight = Segment(a, b)
        return not any(each.meets(sight) for each in self.near(sight.middle, sight.length / 2))
