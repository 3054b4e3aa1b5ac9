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
_USUAL_PADDING = 0.25
_GRIDLESS, _SQUARE_GRID = 0, 1
_METRES = {"m": 1, "meters": 1, "metres": 1, "metros": 1, "ft": 0.3, "feet": 0.3, "pies": 0.3}
"""In each unit of a grid. Games round five feet to a metre and a half."""


def _code(wall: dict[str, Any], key: str) -> float | None:
    """Return one of the numbers that say what kind a wall is, or None if it has none."""
    return None if wall.get(key) is None else json_number(wall[key], f"walls.{key}")


def _portal_symbol(wall: dict[str, Any]) -> str | None:
    """Return the symbol of a wall that is a door or a window, or None for a plain one."""
    door, state = _code(wall, "door"), _code(wall, "ds")
    if door == _SECRET_DOOR:
        return "X" if state == _LOCKED else "S"
    if door == _DOOR:
        return "L" if state == _LOCKED else "/" if state == _OPEN else "+"
    return "W" if _code(wall, "sight" if "sight" in wall else "sense") == _NO_HINDRANCE else None


def _setting(data: dict[str, Any], table: str, key: str, old_key: str) -> Any:
    """Return a value that Foundry has kept in a table since version 10, and under a key of its own before that."""
    return data[table].get(key) if isinstance(data.get(table), dict) else data.get(old_key)


def _ends(wall: dict[str, Any], place: str, cell: float) -> tuple[complex, complex]:
    """Return a wall's ends, in cells."""
    numbers = [json_number(each, f"{place}.c") / cell for each in json_list(wall.get("c"), f"{place}.c")]
    if len(numbers) != 4:
        raise fault_at(f"{place}.c", _("A wall has four numbers: the x and y of each end."))
    return complex(*numbers[:2]), complex(*numbers[2:])


def _is_within(point: complex, size: complex) -> bool:
    return -0.5 <= point.real <= size.real + 0.5 and -0.5 <= point.imag <= size.imag + 0.5


def _origin(data: dict[str, Any], cell: float, size: complex, ends: list[complex]) -> complex:
    """Return the scene's corner on Foundry's canvas, in cells. The canvas has a padding, which walls count from."""
    if data.get("padding") is not None:
        padding = json_number(data["padding"], "padding")
    else:
        padding = 0 if all(_is_within(each, size) for each in ends) else _USUAL_PADDING
    left, top = (
        json_number(_setting(data, "background", f"offset{axis}", f"shift{axis.lower()}") or 0, f"offset{axis}")
        for axis in "XY"
    )
    shift = complex(round(left / cell * SQUARES_A_CELL), round(top / cell * SQUARES_A_CELL)) / SQUARES_A_CELL
    return complex(math.ceil(size.real * padding), math.ceil(size.imag * padding)) - shift


def _pins(data: dict[str, Any], cell: float, origin: complex, rows: list[str]) -> Iterator[dict[str, Any]]:
    for index, each in enumerate(json_list(data.get("notes"), "notes")):
        note = json_object(each, f"notes[{index}]")
        at = (json_point(note, f"notes[{index}]") / cell - origin) * SQUARES_A_CELL
        square = min(max(0, int(at.real)), len(rows[0]) - 1), min(max(0, int(at.imag)), len(rows) - 1)
        yield pin(square, square, str(note.get("text") or _("A note in Foundry's journal")))


def _remarks(data: dict[str, Any], square: float | None) -> Iterator[str]:
    """Yield a sentence for each thing of the scene's that the map has otherwise, or lacks."""
    if json_number(_setting(data, "grid", "type", "gridtype") or _GRIDLESS, "grid.type") > _SQUARE_GRID:
        yield _("Its grid is of hexagons, and the map's is of squares.")
    unit = _METRES.get(str(_setting(data, "grid", "units", "gridunits")).lower().strip(" ."), 0)
    metres = json_number(_setting(data, "grid", "distance", "griddistance") or 0, "grid.distance") * unit
    if square is None and metres not in (0, SQUARES_A_CELL):
        message = _("Its cells are {metres} m wide, and become {usual} m. To keep their size, add --square {square}.")
        yield message.format(metres=f"{metres:g}", usual=SQUARES_A_CELL, square=f"{metres / SQUARES_A_CELL:g}")
    if data.get("tokens"):
        yield _("Its tokens are left out. Import their actors, and add those in the editor.")


def read_foundry_scene(data: dict[str, Any], title: str, square: float | None) -> Scenario:
    """Return the scenario of a scene that Foundry exported. Raise ValueError."""
    pixels = _setting(data, "grid", "size", "grid")
    if (cell := json_number(_USUAL_GRID if pixels is None else pixels, "grid")) < 1:
        raise fault_at("grid", _("A cell is at least one pixel wide."))
    size = complex(json_number(data.get("width"), "width"), json_number(data.get("height"), "height")) / cell
    walls = [json_object(each, f"walls[{index}]") for index, each in enumerate(json_list(data.get("walls"), "walls"))]
    spans = [_ends(wall, f"walls[{index}]", cell) for index, wall in enumerate(walls)]
    origin = _origin(data, cell, size, [end for span in spans for end in span])
    lines, portals, notes = [], [], list(_remarks(data, square))
    for wall, span in zip(walls, spans, strict=True):
        ends = [[end.real, end.imag] for end in span]
        if not _is_within(sum(span) / 2 - origin, size):
            notes.append(_("What lies in the padding round the scene is left out."))
        if _code(wall, "move") == _NO_HINDRANCE and not _code(wall, "door"):
            notes.append(_("Walls that do not stop a move are left out."))
        elif symbol := _portal_symbol(wall):
            portals.append({"bounds": ends, "closed": symbol != "/", "symbol": symbol})
        else:
            lines.append(ends)
    resolution = {"map_origin": [origin.real, origin.imag], "map_size": [size.real, size.imag]}
    rows, more = drawn_rows({"resolution": resolution, "line_of_sight": lines, "portals": portals})
    name = str(data.get("name") or title)[:200]
    return scenario_of(rows, name, square, [*notes, *more], list(_pins(data, cell, origin, rows)))
