"""A Foundry scene's walls, doors, windows and notes. Its walls are lines, as a Universal VTT map's are."""

import math
from collections.abc import Iterator
from typing import Any

from sw_console.engine.scenarios.importer_api import Scenario
from sw_console.games.d6.importing.maps.json_values import fault_at, json_list, json_number, json_object, json_point
from sw_console.games.d6.importing.maps.scenario import SQUARES_A_CELL, pin, scenario_of
from sw_console.games.d6.importing.maps.uvtt import drawn_rows
from sw_console.games.d6.translation import _

_DOOR, _SECRET_DOOR = 1, 2
_OPEN, _LOCKED = 1, 2
_NO_HINDRANCE = 0
_USUAL_GRID = 100


def _portal_symbol(wall: dict[str, Any]) -> str | None:
    """Return the symbol of a wall that is a door or a window, or None for a plain one."""
    is_locked = wall.get("ds") == _LOCKED
    if wall.get("door") == _SECRET_DOOR:
        return "X" if is_locked else "S"
    if wall.get("door") == _DOOR:
        return "L" if is_locked else "/" if wall.get("ds") == _OPEN else "+"
    return "W" if wall.get("sight", wall.get("sense")) == _NO_HINDRANCE else None


def _ends(wall: dict[str, Any], place: str, cell: float) -> list[list[float]]:
    numbers = [json_number(each, f"{place}.c") / cell for each in json_list(wall.get("c"), f"{place}.c")]
    if len(numbers) != 4:
        raise fault_at(f"{place}.c", _("A wall has four numbers: the x and y of each end."))
    return [numbers[:2], numbers[2:]]


def _pins(data: dict[str, Any], cell: float, origin: complex, rows: list[str]) -> Iterator[dict[str, Any]]:
    for index, each in enumerate(json_list(data.get("notes"), "notes")):
        note = json_object(each, f"notes[{index}]")
        at = (json_point(note, f"notes[{index}]") / cell - origin) * SQUARES_A_CELL
        square = min(max(0, int(at.real)), len(rows[0]) - 1), min(max(0, int(at.imag)), len(rows) - 1)
        yield pin(square, square, str(note.get("text") or ""))


def read_foundry_scene(data: dict[str, Any], title: str, square: float | None) -> Scenario:
    """Return the scenario of a scene that Foundry exported. Raise ValueError."""
    grid = data.get("grid", _USUAL_GRID)
    cell = json_number(grid.get("size", _USUAL_GRID) if isinstance(grid, dict) else grid, "grid")
    if cell < 1:
        raise fault_at("grid", _("A cell is at least one pixel wide."))
    size = complex(json_number(data.get("width"), "width"), json_number(data.get("height"), "height")) / cell
    padding = json_number(data.get("padding") or 0, "padding")
    origin = complex(math.ceil(size.real * padding), math.ceil(size.imag * padding))  # walls count the padding
    lines, portals, notes = [], [], []
    for index, each in enumerate(json_list(data.get("walls"), "walls")):
        wall = json_object(each, f"walls[{index}]")
        ends = _ends(wall, f"walls[{index}]", cell)
        if wall.get("move") == _NO_HINDRANCE and not wall.get("door"):
            notes.append(_("Walls that do not stop a move are left out."))
        elif symbol := _portal_symbol(wall):
            portals.append({"bounds": ends, "closed": symbol != "/", "symbol": symbol})
        else:
            lines.append(ends)
    resolution = {"map_origin": [origin.real, origin.imag], "map_size": [size.real, size.imag]}
    rows, more = drawn_rows({"resolution": resolution, "line_of_sight": lines, "portals": portals})
    name = str(data.get("name") or title)[:200]
    return scenario_of(rows, name, square, [*notes, *more], list(_pins(data, cell, origin, rows)))
