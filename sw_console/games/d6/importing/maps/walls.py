"""Thin walls and doors as whole squares, so that no sight leaks through and no way is closed up.

Each open square stands for a point: its centre, unless it was dug out of a wall. Open squares that touch, even at a
corner, are kept to points that see each other. So whatever passes from square to square could pass on the real map.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sw_console.games.d6.importing.maps.lines import Cell, Lines, Segment, cell_of, centre

OPEN, WALL, DOOR, OPEN_DOOR = b".#+/"
CRACK = 0.6
"""In squares: a gap at a wall's end that is no wider is a slip of the hand, and is closed."""
NARROWEST, WIDEST = 1.3, 3.0
"""A gap between these is a way through that the squares of its two sides could fill."""
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_RING = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_DEEPEST_DOOR = 3
_DETOUR = 3
_NUDGE = 1e-5 + 1e-5j
"""Half way between two grid lines is the square after, whatever the rounding."""


class Door(NamedTuple):
    span: Segment
    closed: bool = True
    symbol: str = "+"
    """What it is drawn as in the end, if it is locked, secret or a window."""


class Plan:
    def __init__(self, width: int, height: int, walls: Sequence[Segment], doors: Sequence[Door]) -> None:
        """Everything lies inside the map, and no door is a point. Raises Crowded."""
        self.width, self.height = width, height
        self._squares = [bytearray([OPEN]) * width for _row in range(height)]
        self._dug: dict[Cell, complex] = {}
        self._landings: set[Cell] = set()
        spans = [*walls, *(door.span for door in doors)]
        self._lines = Lines(spans)
        for weld in (welds := list(self._welds(spans))):
            self._lines.add(weld)
        self._draw([*spans, *welds])
        placed = [(door, cell_of(door.span.middle)) for door in doors]
        for door, at in placed:
            self._put(at, DOOR if door.closed else OPEN_DOOR)
        self.closed_ways = self._open_narrows(walls)
        """Where a gap was too narrow for squares."""
        self.blind_doors = [at for door, at in placed if not self._hang(door, at)]
        """Doors with no room on one side."""

    def rows(self) -> list[str]:
        return [row.decode() for row in self._squares]

    def _at(self, cell: Cell) -> int | None:
        x, y = cell
        return self._squares[y][x] if 0 <= x < self.width and 0 <= y < self.height else None

    def _put(self, cell: Cell, symbol: int) -> None:
        self._squares[cell[1]][cell[0]] = symbol

    def _point(self, cell: Cell) -> complex:
        return self._dug.get(cell, centre(cell))

    def _around(self, cell: Cell, steps: Sequence[Cell], symbol: int) -> list[Cell]:
        return [each for east, south in steps if self._at(each := (cell[0] + east, cell[1] + south)) == symbol]

    # Walls

    def _welds(self, spans: Sequence[Segment]) -> Iterator[Segment]:
        ends: dict[complex, Segment | None] = {}
        for span in spans:
            ends |= {point: None if point in ends else span for point in span}
        for point, own in ((point, own) for point, own in ends.items() if own):
            others = (each.nearest(point) for each in self._lines.near(point, CRACK) if each != own)
            yield from (Segment(point, near) for near in dict.fromkeys(others) if 0 < abs(near - point) <= CRACK)

    def _draw(self, spans: Sequence[Segment]) -> None:
        """A wall on the east or south edge is moved into the map, and gives way where it would fill a passage."""
        edging: list[tuple[Cell, Cell]] = []
        for span in spans:
            east = min(span.start.real, span.end.real) > self.width - 0.01
            south = min(span.start.imag, span.end.imag) > self.height - 0.01
            for x, y in span.cells():
                if east or south:
                    edging.append(((x, y), (x - east, y - south)))
                else:
                    self._squares[y][x] = WALL
        for cell in [cell for cell, inner in edging if not self._is_lane(cell, inner)]:
            self._put(cell, WALL)

    def _is_lane(self, cell: Cell, inner: Cell) -> bool:
        return self._at(cell) == OPEN and self._at(inner) == WALL

    def _can_wall_up(self, cell: Cell) -> bool:
        """Whether the squares beside it would still reach one another round it."""
        ring = [self._at((cell[0] + east, cell[1] + south)) not in (WALL, None) for east, south in _RING]
        arcs = sum(ring[side] and not (ring[side - 1] and ring[side - 2]) for side in range(0, 8, 2))
        return arcs <= 1 and cell not in self._landings and cell not in self._dug

    # Narrow ways

    def _throats(self, walls: Sequence[Segment]) -> Iterator[Segment]:
        """Lines from a wall to one that faces it, with nothing nearer to their middle."""
        met: set[Cell] = set()
        starts = {wall.start for wall in walls}
        for wall in walls:
            steps = math.ceil(wall.length) or 1
            for step in range(steps + (wall.end not in starts)):
                point = wall.start + (wall.end - wall.start) * step / steps
                for other in self._lines.near(point, WIDEST):
                    far = other.nearest(point)
                    if not NARROWEST <= abs(far - point) <= WIDEST:
                        continue
                    middle, half = (point + far) / 2, abs(far - point) * 0.48
                    if abs(wall.nearest(middle) - middle) < half or (key := cell_of(middle * 2)) in met:
                        continue
                    if self._lines.is_clear(middle, half):
                        met.add(key)
                        yield Segment(point + _NUDGE, far + _NUDGE)

    def _way_through(self, throat: Segment) -> Segment | None:
        """Along the middle of the gap, for as far as that is clear. None inside a pillar, which leads nowhere."""
        ends = []
        for ahead in (throat.across, -throat.across):
            points = (throat.middle + ahead * reach for reach in (2.0, 1.5, 1.0, 0.5))
            clear = (
                each
                for each in points
                if self._at(cell_of(each)) is not None
                and self._lines.is_clear(each, NARROWEST * 0.45)
                and self._lines.sees(throat.middle, each)
            )
            ends.append(next(clear, throat.middle))
        return Segment(*ends) if max(abs(end - throat.middle) for end in ends) > 1.1 else None

    def _are_joined(self, a: Cell, b: Cell) -> bool:
        """By a short way."""
        found, between = [a], (centre(a) + centre(b)) / 2
        for cell in found:
            steps = self._around(cell, _SIDES, OPEN)
            found += [each for each in steps if each not in found and abs(centre(each) - between) <= _DETOUR]
        return b in found

    def _dig(self, cell: Cell, point: complex) -> bool:
        """Open a square of wall, and wall up the squares beside it that lie beyond the real wall."""
        beyond = [each for each in self._around(cell, _RING, OPEN) if not self._lines.sees(point, self._point(each))]
        walled: list[Cell] = []
        for _attempt in beyond:
            if ready := next((each for each in beyond if each not in walled and self._can_wall_up(each)), None):
                self._put(ready, WALL)
                walled.append(ready)
        if len(walled) < len(beyond):
            for each in walled:
                self._put(each, OPEN)
            return False
        self._put(cell, OPEN)
        self._dug[cell] = point
        return True

    def _open_beside(self, point: complex, seen_from: complex) -> Cell | None:
        """The nearest open square, of the four that meet closest to the point."""
        cells = (cell_of(point + complex(east, south)) for east in (-0.5, 0.5) for south in (-0.5, 0.5))
        seen = (each for each in cells if self._at(each) == OPEN and self._lines.sees(seen_from, self._point(each)))
        return min(seen, key=lambda each: abs(centre(each) - point), default=None)

    def _open_way(self, way: Segment) -> bool | None:
        """Whether it is open now. None while neither end has open ground to start from."""
        cells = [each for each in way.cells() if self._at(each) is not None]
        is_open = [self._at(each) == OPEN and self._lines.sees(way.middle, self._point(each)) for each in cells]
        if all(is_open):
            return True
        start, end = (self._open_beside(each, way.middle) for each in way)
        if start and end and self._are_joined(start, end):
            return True
        if not any(is_open):
            beside = (each for cell in cells for each in self._around(cell, _SIDES, OPEN))
            if not any(self._lines.sees(way.middle, self._point(each)) for each in beside):
                return None
        walls = [each for each in cells if self._at(each) == WALL]
        return all([self._dig(each, way.nearest(centre(each))) for each in walls])  # noqa: C419 (each is tried)

    def _open_narrows(self, walls: Sequence[Segment]) -> list[Cell]:
        waiting: dict[Cell, list[Segment]] = {}
        work = deque(way for throat in self._throats(walls) if (way := self._way_through(throat)))
        failed = []
        while work:
            way, dug = work.popleft(), len(self._dug)
            opened = self._open_way(way)
            x, y = cell_of(way.middle / 4)
            if opened is None:
                waiting.setdefault((x, y), []).append(way)
            elif not opened:
                failed.append(way)
            if len(self._dug) > dug:
                work += (each for east, south in (*_RING, (0, 0)) for each in waiting.pop((x + east, y + south), ()))
        still = (way for way in failed if not self._are_joined(cell_of(way.start), cell_of(way.end)))
        return list({cell_of(way.middle / 6): cell_of(way.middle) for way in still if self._is_cut(way)}.values())

    def _is_cut(self, way: Segment) -> bool:
        """Whether the open ground that can be seen from its middle is in two parts."""
        x, y = cell_of(way.middle)
        near = ((x + east, y + south) for east in range(-2, 3) for south in range(-2, 3))
        seen = [each for each in near if self._at(each) == OPEN and self._lines.sees(way.middle, self._point(each))]
        return not all(self._are_joined(seen[0], each) for each in seen[1:])

    # Doors

    def _way_out(self, at: Cell, step: complex) -> list[Cell] | None:
        """The squares from a door to open ground that is seen from its step, or to the map's edge."""
        if self._at(cell_of(step)) is None:
            return [at]
        ways = deque([[at]])
        seen = {at}
        while ways:
            way = ways.popleft()
            for landing in self._around(way[-1], _SIDES, OPEN):
                if self._lines.sees(step, self._point(landing)):
                    self._landings.add(landing)
                    return way
            onward = (each for symbol in (DOOR, OPEN_DOOR, WALL) for each in self._around(way[-1], _SIDES, symbol))
            for cell in sorted(onward, key=lambda each: abs(centre(each) - step)) if len(way) < _DEEPEST_DOOR else ():
                if cell not in seen:
                    seen.add(cell)
                    ways.append([*way, cell])
        return None

    def _hang(self, door: Door, at: Cell) -> bool:
        """Make the door as deep as the wall, and keep it from opening on a third room."""
        span = door.span
        steps = []
        for side in (span.across, -span.across):
            points = (span.middle + side * reach for reach in (0.6, 0.3))
            near = span.middle + side * 0.1
            steps.append(next((each for each in points if self._lines.sees(near, each)), near))
        ways = [self._way_out(at, step) for step in steps]
        cells = [cell for way in ways for cell in way or ()]
        for cell in cells:
            if self._at(cell) == WALL:
                self._put(cell, DOOR if door.closed else OPEN_DOOR)
        for beside in (each for cell in cells for each in self._around(cell, _RING, OPEN)):
            if not any(self._lines.sees(step, self._point(beside)) for step in steps) and self._can_wall_up(beside):
                self._put(beside, WALL)
        return None not in ways
