"""Generating a map's rows from a seed, with all the open ground joined up."""

import math
from collections.abc import Callable
from enum import StrEnum
from itertools import pairwise
from random import Random

from sw_console.engine.grid import Square
from sw_console.engine.scenarios import shapes
from sw_console.games.d6.state.enums import Setting
from sw_console.i18n.translate import N_

SMALLEST, LARGEST = 8, 250_000
"""The least squares on a side, and the most in all."""
_BAY = (10, 8)
"""Each room has a bay of about this size to itself. Corridors run between the bays."""
Grid = list[list[str]]


class Landscape(StrEnum):
    ASTEROIDS = N_("asteroids")
    FOREST = N_("forest")
    ROOMS = N_("rooms")

    @property
    def setting(self) -> Setting:
        return Setting.SPACE if self is Landscape.ASTEROIDS else Setting.SURFACE


class _StableRandom:
    """Random numbers from `Random.random` alone, the one method that gives the same in every release of Python."""

    def __init__(self, seed: int) -> None:
        self.fraction: Callable[[], float] = Random(seed).random

    def between(self, least: int, most: int) -> int:
        return least + int(self.fraction() * (most - least + 1))


def _add_clumps(
    grid: Grid, rng: _StableRandom, every: int, radius: int, core: str, fringe: str, density: float
) -> None:
    """Paint one clump for `every` so many squares, each with a ragged edge."""
    width, height = len(grid[0]), len(grid)
    for _clump in range(max(1, width * height // every)):
        east, south, reach = rng.between(0, width - 1), rng.between(0, height - 1), rng.between(2, radius)
        for y in range(max(0, south - reach), min(height, south + reach + 1)):
            for x in range(max(0, east - reach), min(width, east + reach + 1)):
                out = math.sqrt((x - east) ** 2 + (y - south) ** 2) / reach + rng.fraction() * 0.4
                if out < 0.75 and rng.fraction() < density:
                    grid[y][x] = core
                elif out < 1.15 and grid[y][x] == ".":
                    grid[y][x] = fringe


def _with_trail(grid: Grid, rng: _StableRandom, way: str, fringe: str) -> list[str]:
    """Return the rows with a winding trail from west to east. Open ground that is cut off from it becomes `fringe`."""
    width, height = len(grid[0]), len(grid)
    points = [Square(0, rng.between(height // 3, 2 * height // 3 - 1))]
    while (last := points[-1]).x < width - 1:
        points.append(Square(min(width - 1, last.x + 6), max(1, min(height - 3, last.y + rng.between(-3, 3)))))
    lane = shapes.clipped(shapes.line(points, 2), Square(0, 0), Square(width - 1, height - 1))
    rows = shapes.stamped(["".join(row) for row in grid], lane, ".")
    joined = shapes.stamped([row.replace(".", fringe) for row in rows], shapes.flood(rows, points[0]), ".")
    return list(shapes.stamped(joined, lane, way))


def _asteroids(width: int, height: int, rng: _StableRandom) -> list[str]:
    grid = [[":" if rng.fraction() < 0.015 else "." for _x in range(width)] for _y in range(height)]
    _add_clumps(grid, rng, 85, 3, "%", ":", 1.0)
    return _with_trail(grid, rng, ".", ":")


def _forest(width: int, height: int, rng: _StableRandom) -> list[str]:
    grid = [["&" if rng.fraction() < 0.05 else "." for _x in range(width)] for _y in range(height)]
    _add_clumps(grid, rng, 700, 3, "~", ",", 1.0)
    _add_clumps(grid, rng, 70, 4, "&", ",", 0.8)
    return _with_trail(grid, rng, "_", ",")


def _spans(size: int, bay: int, rng: _StableRandom) -> Callable[[int], tuple[int, int]]:
    """Return a function that picks a room's first and last squares in the bay of an index, clear of the corridors."""
    lanes = _lanes(size, bay)

    def span(index: int) -> tuple[int, int]:
        low, high = lanes[index] + 2, lanes[index + 1] - 2
        room = rng.between(max(3, (high - low + 1) * 2 // 3), high - low + 1)
        return (first := rng.between(low, high - room + 1)), first + room - 1

    return span


def _lanes(size: int, bay: int) -> list[int]:
    """Return the lines between the bays. The first and the last lie just off the map."""
    count = max(1, (size + 1) // bay)
    return [index * (size + 1) // count - 1 for index in range(count + 1)]


def _links(bays: list[Square], rng: _StableRandom) -> list[tuple[Square, Square]]:
    """Return the neighbours to join: a random spanning tree, and a few more so that there are loops."""
    group = {bay: bay for bay in bays}

    def root(bay: Square) -> Square:
        while group[bay] != bay:
            group[bay] = group[group[bay]]
            bay = group[bay]
        return bay

    pairs = [(bay, other) for bay in bays for other in (bay.moved(1, 0), bay.moved(0, 1)) if other in group]
    links = []
    for bay, other in sorted(pairs, key=lambda pair: rng.fraction()):
        if root(bay) != root(other) or rng.fraction() < 0.3:
            group[root(bay)] = root(other)
            links.append((bay, other))
    return links


def _rooms(width: int, height: int, rng: _StableRandom) -> list[str]:
    grid = [["#"] * width for _y in range(height)]
    lanes = _lanes(width, _BAY[0]), _lanes(height, _BAY[1])
    across, down = _spans(width, _BAY[0], rng), _spans(height, _BAY[1], rng)
    rooms = {Square(x, y): (across(x), down(y)) for y in range(len(lanes[1]) - 1) for x in range(len(lanes[0]) - 1)}
    for (west, east), (north, south) in rooms.values():
        for y in range(north, south + 1):
            for x in range(west, east + 1):
                crate = west < x < east and north < y < south and rng.fraction() < 0.3
                grid[y][x] = "=" if crate and x % 2 else "."  # every other column is clear, so crates shut nothing in
    for bay, other in _links(list(rooms), rng):
        axis = int(bay.x == other.x)
        lane, here, there = lanes[axis][other[axis]], rooms[bay], rooms[other]
        leaves, enters = rng.between(*here[1 - axis]), rng.between(*there[1 - axis])
        way = [(here[axis][1] + 1, leaves), (lane, leaves), (lane, enters), (there[axis][0] - 1, enters)]
        points = [Square(b, a) if axis else Square(a, b) for a, b in way]
        for x, y in (at for pair in pairwise(points) for at in shapes.steps(*pair)):
            grid[y][x] = "."
        for x, y in (points[0], points[-1]):
            grid[y][x] = "+" if rng.fraction() < 0.7 else "/"
    return ["".join(row) for row in grid]


def generate_rows(landscape: Landscape, width: int, height: int, seed: int) -> tuple[str, ...]:
    """Return the rows of a new map. The same arguments always give the same rows."""
    make = {Landscape.ASTEROIDS: _asteroids, Landscape.FOREST: _forest, Landscape.ROOMS: _rooms}[landscape]
    return tuple(make(width, height, _StableRandom(seed)))
