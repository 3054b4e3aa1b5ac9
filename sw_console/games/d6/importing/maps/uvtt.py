"""A Universal VTT map as a scenario. Each of its cells is 2×2 squares, so that a wall leaves room beside it."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from sw_console.engine.scenarios.importer_api import Scenario
from sw_console.games.d6.importing.maps.json_values import (
    json_list,
    json_number,
    json_object,
    json_point,
)
from sw_console.games.d6.importing.maps.lines import Crowded, Segment, cell_of
from sw_console.games.d6.importing.maps.scenario import SQUARES_A_CELL, require_size, scenario_of
from sw_console.games.d6.importing.maps.walls import Door, Plan
from sw_console.games.d6.translation import _

MOST_WALL = 200_000
"""In squares, of all the walls on the map laid end to end."""
_MOST_FAULTS = 100
_SNAP = 0.08
"""In squares: a point this near to a grid line was meant to be on it."""
_MARGIN = 0.5
"""In squares: a wall this far beyond the edge is the edge's own."""
_FINEST = 0.4
"""In squares: a curve's points that are closer together than this add nothing."""


class _Frame:
    """The part of the drawing that is the map."""

    def __init__(self, resolution: dict[str, Any]) -> None:
        origin = resolution.get("map_origin")
        self._origin = 0j if origin is None else json_point(origin, "resolution.map_origin")
        size = json_point(resolution.get("map_size"), "resolution.map_size") * SQUARES_A_CELL
        self.width, self.height = math.ceil(size.real - _SNAP), math.ceil(size.imag - _SNAP)
        require_size(self.width, self.height, "resolution.map_size")

    def point(self, value: object, place: str) -> complex:
        at = (json_point(value, place) - self._origin) * SQUARES_A_CELL
        x, y = (round(each) if abs(each - round(each)) <= _SNAP else each for each in (at.real, at.imag))
        return complex(x, y)

    def part_of(self, start: complex, end: complex) -> Segment | None:
        margin, corner = complex(_MARGIN, _MARGIN), complex(self.width, self.height)
        part = Segment(start, end).clipped(-margin, corner + margin)
        if part is None or part.length < min(_MARGIN * 1.5, abs(end - start)) - 1e-9:
            inner = Segment(start, end).clipped(0j, corner)
            part = part if inner and inner.length else None
        if part is None:
            return None
        ends = (
            complex(min(max(at.real, 0), self.width - 1e-6), min(max(at.imag, 0), self.height - 1e-6)) for at in part
        )
        return Segment(*ends)


def _thinned(points: list[complex]) -> list[complex]:
    kept = points[:1]
    for point in points[1:-1]:
        if abs(point - kept[-1]) >= _FINEST:
            kept.append(point)
    return [*kept, points[-1]] if points else []


def _wall(line: object, place: str, frame: _Frame) -> Iterator[Segment]:
    points = [frame.point(each, f"{place}[{number}]") for number, each in enumerate(json_list(line, place))]
    parts = (frame.part_of(start, end) for start, end in pairwise(_thinned(points)) if start != end)
    yield from (part for part in parts if part and part.length)


def _door(value: object, place: str, frame: _Frame) -> Iterator[Door]:
    portal = json_object(value, place)
    bounds = json_list(portal.get("bounds"), f"{place}.bounds")
    ends = [frame.point(end, f"{place}.bounds[{number}]") for number, end in enumerate(bounds)]
    if len(ends) < 2 or abs(ends[0] - ends[-1]) < _SNAP:  # it is one cell wide, at its position
        middle = ends[0] if ends else frame.point(portal.get("position"), f"{place}.position")
        angle = json_number(portal.get("rotation", 0), f"{place}.rotation")
        ends = [middle + complex(math.cos(angle), math.sin(angle)) * side for side in (-1, 1)]
    span = frame.part_of(ends[0], ends[-1])
    symbol = portal["symbol"] if portal.get("symbol") in ("L", "S", "X", "W") else "+"  # only a Foundry scene has one
    if span and span.length > _SNAP:
        yield Door(span, str(portal.get("closed", True)).strip().lower() not in ("false", "0"), symbol)


def _drawn(data: dict[str, Any], frame: _Frame) -> tuple[list[Segment], list[Door]]:
    """Return the walls and the doors. Raise ValueError, with a line for each that is faulty."""
    found: dict[Segment | Door, None] = {}
    faults: list[str] = []
    for key, read in (("line_of_sight", _wall), ("objects_line_of_sight", _wall), ("portals", _door)):
        for index, each in enumerate(json_list(data.get(key), key)):
            try:
                found |= dict.fromkeys(read(each, f"{key}[{index}]", frame))
            except ValueError as error:
                faults.append(str(error))
    if faults:
        raise ValueError("\n".join(faults[:_MOST_FAULTS]))
    return [each for each in found if isinstance(each, Segment)], [each for each in found if isinstance(each, Door)]


def _with_symbols(rows: list[str], doors: list[Door]) -> list[str]:
    """Return the rows with each locked or secret door, and each window, drawn in its own symbol."""
    if all(each.symbol == "+" for each in doors):
        return rows
    squares = [list(row) for row in rows]

    def symbol_at(x: int, y: int) -> str:
        return squares[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[y]) else ""

    # All the doors spread at once, so that none takes the squares of its neighbour.
    leaves, reached = [(cell_of(each.span.middle), each.symbol) for each in doors], set()
    for (x, y), symbol in leaves:
        if (x, y) not in reached and symbol_at(x, y) == "+":
            reached.add((x, y))
            squares[y][x] = symbol
            leaves += [(beside, symbol) for beside in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))]
    for window in (each.span for each in doors if each.symbol == "W"):
        for x, y in set(window.cells()) - {cell_of(window.start), cell_of(window.end)}:
            if symbol_at(x, y) == "#":
                squares[y][x] = "W"
    return ["".join(row) for row in squares]


def drawn_rows(data: dict[str, Any]) -> tuple[list[str], list[str]]:
    """Return the rows of a map's data, and notes on what could not be drawn as it was. Raise ValueError."""
    frame = _Frame(json_object(data["resolution"], "resolution"))
    walls, doors = _drawn(data, frame)
    if sum(max(1, each.length) for each in (*walls, *(door.span for door in doors))) > MOST_WALL:
        raise ValueError(_("Its walls are longer in all than the limit of {most} squares.").format(most=MOST_WALL))
    try:
        plan = Plan(frame.width, frame.height, walls, doors)
    except Crowded as crowded:
        message = _("Too many walls meet near {x},{y} for squares to show them.")
        raise ValueError(message.format(x=crowded.at[0], y=crowded.at[1])) from None
    notes = [_("The door at {x},{y} has no room on one side.").format(x=x, y=y) for x, y in plan.blind_doors]
    notes += [_("The gap at {x},{y} is too narrow for a square.").format(x=x, y=y) for x, y in plan.closed_ways]
    notes += [] if walls or doors else [_("It has no walls or doors, so the map is open ground.")]
    return _with_symbols(plan.rows(), doors), notes


def read_uvtt(data: dict[str, Any], title: str, square: float | None) -> Scenario:
    """Return the scenario of a Universal VTT file. Raise ValueError."""
    if "resolution" not in data:
        raise ValueError(_('This is JSON, but no Universal VTT map: it has no "resolution".'))
    rows, notes = drawn_rows(data)
    return scenario_of(rows, title, square, notes)
