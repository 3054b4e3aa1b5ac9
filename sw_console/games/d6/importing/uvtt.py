"""A Universal VTT map as a scenario. Each of its cells is 2×2 squares, so that a wall leaves room beside it."""

import json
import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from sw_console.engine.importer_api import Remark, Scenario
from sw_console.games.d6.importing.lines import Crowded, Segment
from sw_console.games.d6.importing.walls import Door, Plan
from sw_console.games.d6.scenario import checks
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.codes import format_number
from sw_console.games.d6.state.enums import Setting
from sw_console.games.d6.translation import _
from sw_console.i18n.text import clean, quoted

SQUARES_A_CELL = 2
MOST_SQUARES = 4_000_000
MOST_WALL = 200_000
"""In squares, of all the walls on the map laid end to end."""
_FENCE = re.compile(r"^```\w*", re.MULTILINE)
_MOST_FAULTS = 100
_FARTHEST = 1e9
_SNAP = 0.08
"""In squares: a point this near to a grid line was meant to be on it."""
_MARGIN = 0.5
"""In squares: a wall this far beyond the edge is the edge's own."""
_FINEST = 0.4
"""In squares: a curve's points that are closer together than this add nothing."""


def _wrong(place: str, message: str) -> ValueError:
    return ValueError(f"{place}: {message}")


def _table(value: object, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _wrong(place, _("This key is missing.") if value is None else _("This must be a JSON object."))
    return {key.strip().lower(): item for key, item in value.items()}


def _list(value: object, place: str) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise _wrong(place, _("This must be a JSON list."))
    return value or []


def _number(value: object, place: str) -> float:
    try:
        number = float(value.replace(",", ".") if isinstance(value, str) else value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if isinstance(value, bool) or not abs(number) <= _FARTHEST:
        found = _("This key is missing.") if value is None else _("{text} is not a number of cells.")
        raise _wrong(place, found.format(text=quoted(value)))
    return number


def _pair(value: object, place: str) -> complex:
    table = dict(zip("xy", value, strict=True)) if isinstance(value, list) and len(value) == 2 else _table(value, place)
    return complex(_number(table.get("x"), f"{place}.x"), _number(table.get("y"), f"{place}.y"))


class _Frame:
    """The part of the drawing that is the map."""

    def __init__(self, resolution: dict[str, Any]) -> None:
        origin = resolution.get("map_origin")
        self._origin = 0j if origin is None else _pair(origin, "resolution.map_origin")
        size = _pair(resolution.get("map_size"), "resolution.map_size") * SQUARES_A_CELL
        self.width, self.height = math.ceil(size.real - _SNAP), math.ceil(size.imag - _SNAP)
        if not (0 < self.width <= checks.LARGEST_MAP and 0 < self.height <= checks.LARGEST_MAP) or (
            self.width * self.height > MOST_SQUARES
        ):
            message = _("A map can be from 1 to {side} cells a side, and have {most} cells in all.")
            side, most = checks.LARGEST_MAP // SQUARES_A_CELL, MOST_SQUARES // SQUARES_A_CELL**2
            raise _wrong("resolution.map_size", message.format(side=side, most=most))

    def point(self, value: object, place: str) -> complex:
        at = (_pair(value, place) - self._origin) * SQUARES_A_CELL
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
    points = [frame.point(each, f"{place}[{number}]") for number, each in enumerate(_list(line, place))]
    parts = (frame.part_of(start, end) for start, end in pairwise(_thinned(points)) if start != end)
    yield from (part for part in parts if part and part.length)


def _door(value: object, place: str, frame: _Frame) -> Iterator[Door]:
    portal = _table(value, place)
    bounds = _list(portal.get("bounds"), f"{place}.bounds")
    ends = [frame.point(end, f"{place}.bounds[{number}]") for number, end in enumerate(bounds)]
    if len(ends) < 2 or abs(ends[0] - ends[-1]) < _SNAP:  # it is one cell wide, at its position
        middle = ends[0] if ends else frame.point(portal.get("position"), f"{place}.position")
        angle = _number(portal.get("rotation", 0), f"{place}.rotation")
        ends = [middle + complex(math.cos(angle), math.sin(angle)) * side for side in (-1, 1)]
    span = frame.part_of(ends[0], ends[-1])
    if span and span.length > _SNAP:
        yield Door(span, str(portal.get("closed", True)).strip().lower() not in ("false", "0"))


def _drawn(data: dict[str, Any], frame: _Frame) -> tuple[list[Segment], list[Door]]:
    """Raises ValueError, with a line for each that is faulty."""
    found: dict[Segment | Door, None] = {}
    faults: list[str] = []
    for key, read in (("line_of_sight", _wall), ("objects_line_of_sight", _wall), ("portals", _door)):
        for index, each in enumerate(_list(data.get(key), key)):
            try:
                found |= dict.fromkeys(read(each, f"{key}[{index}]", frame))
            except ValueError as error:
                faults.append(str(error))
    if faults:
        raise ValueError("\n".join(faults[:_MOST_FAULTS]))
    return [each for each in found if isinstance(each, Segment)], [each for each in found if isinstance(each, Door)]


def _parsed(text: str) -> dict[str, Any]:
    try:
        return _table(json.loads(_FENCE.sub("", text), strict=False), "JSON")
    except json.JSONDecodeError as error:
        place = _("line {line}, column {column}").format(line=error.lineno, column=error.colno)
        raise _wrong(place, _("This is not valid JSON: {cause}.").format(cause=error.msg)) from None
    except RecursionError:
        raise ValueError(_("Its tables or lists are nested too deeply.")) from None
    except ValueError:
        raise ValueError(_("This number is too large.")) from None


def read_map(text: str, title: str, square: float | None) -> Scenario:
    """Raises ValueError."""
    data = _parsed(text)
    if "resolution" not in data:
        raise ValueError(_('This is JSON, but no Universal VTT map: it has no "resolution".'))
    frame = _Frame(_table(data["resolution"], "resolution"))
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
    fog = bool(walls) and frame.width * frame.height <= checks.LARGEST_FOGGED
    board = {
        "setting": Setting.SURFACE.value,
        "width": frame.width,
        "height": frame.height,
        "square": format_number(square or 1),
    }
    board |= ({"fog": True} if fog else {}) | {"rows": "\n".join(plan.rows()) + "\n"}
    scenario = {"game": templates.GAME, "title": clean(title), "map": board}
    return Scenario(scenario, [Remark(0, "", note, unread=False) for note in notes])
