"""A dungeon from Watabou's One Page Dungeon generator, as its JSON export has it."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from sw_console.engine.scenarios.importer_api import Scenario
from sw_console.games.d6.importing.maps.json_values import fault_at, json_list, json_number, json_object, json_point
from sw_console.games.d6.importing.maps.scenario import MOST_SQUARES, SQUARES_A_CELL, pin, require_size, scenario_of
from sw_console.games.d6.translation import _
from sw_console.i18n.text import clean

_DOORS = {0: ".", 1: "+", 2: ".", 3: "<", 4: "H", 5: "L", 6: "S", 7: "D", 8: ">", 9: "."}
"""The symbol for each type of door: openings, a door, stairs, a portcullis, and double, secret and steel doors."""
_DOUBLE_DOORS = 5


class _Room(NamedTuple):
    """A rectangle of floor, in squares. `east` and `south` are just past it."""

    west: int
    north: int
    east: int
    south: int
    is_round: bool = False

    def squares(self) -> Iterator[tuple[int, int]]:
        """Yield its squares. A round room has those of the ellipse inside the rectangle."""
        across, down = (self.east - self.west) / 2, (self.south - self.north) / 2
        for y in range(self.north, self.south):
            for x in range(self.west, self.east):
                offset = (x + 0.5 - self.west - across) / across, (y + 0.5 - self.north - down) / down
                if not self.is_round or math.hypot(*offset) <= 1:
                    yield x, y


def _objects(data: dict[str, Any], key: str) -> Iterator[tuple[dict[str, Any], str]]:
    for index, each in enumerate(json_list(data.get(key), key)):
        yield json_object(each, f"{key}[{index}]"), f"{key}[{index}]"


def _room(rect: dict[str, Any], place: str) -> _Room:
    x, y, width, height = (round(json_number(rect.get(key), f"{place}.{key}")) * SQUARES_A_CELL for key in "xywh")
    if min(width, height) <= 0:
        raise fault_at(place, _("A room is at least one cell wide and high."))
    return _Room(x, y, x + width, y + height, rect.get("rotunda") is True)


def _beside(square: tuple[int, int]) -> list[tuple[int, int]]:
    x, y = square
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


class _Dungeon:
    """The squares of a dungeon, with a cell of rock all round it."""

    def __init__(self, rooms: list[_Room]) -> None:
        self.rooms = rooms
        self.west = min(each.west for each in rooms) - SQUARES_A_CELL
        self.north = min(each.north for each in rooms) - SQUARES_A_CELL
        width = max(each.east for each in rooms) + SQUARES_A_CELL - self.west
        height = max(each.south for each in rooms) + SQUARES_A_CELL - self.north
        require_size(width, height, "rects")
        if sum((each.east - each.west) * (each.south - each.north) for each in rooms) > MOST_SQUARES:
            raise fault_at("rects", _("Its rooms cover more than {most} squares in all.").format(most=MOST_SQUARES))
        self.squares = [["#"] * width for _row in range(height)]
        self._room_at: dict[tuple[int, int], _Room] = {}
        for room in rooms:
            for x, y in room.squares():
                self.squares[y - self.north][x - self.west] = "."
                self._room_at[x, y] = room

    def paint(self, x: int, y: int, symbol: str) -> None:
        """Paint a square, if it is floor."""
        if (x, y) in self._room_at:
            self.squares[y - self.north][x - self.west] = symbol

    def paint_cell(self, cell: complex, symbol: str) -> None:
        """Paint the floor of one of the generator's cells."""
        x, y = round(cell.real) * SQUARES_A_CELL, round(cell.imag) * SQUARES_A_CELL
        for at in _Room(x, y, x + SQUARES_A_CELL, y + SQUARES_A_CELL).squares():
            self.paint(*at, symbol)

    def place_columns(self, columns: set[tuple[int, int]]) -> bool:
        """Paint the columns, but for those that would cut off some floor. Return whether all were painted."""
        columns, unreached = columns & self._room_at.keys(), self._room_at.keys() - columns
        wanted = len(columns)
        walk = [min(unreached)] if columns and unreached else []
        met: list[tuple[int, int]] = []
        while walk or met:
            if not walk:  # all that can be reached has been, so a column with more floor beside it is in the way
                column = met.pop()
                if column in columns and any(each in unreached for each in _beside(column)):
                    columns.remove(column)
                    walk.append(column)
                continue
            unreached.discard(square := walk.pop())
            walk += [each for each in _beside(square) if each in unreached]
            met += [each for each in _beside(square) if each in columns]
        for x, y in columns:
            self.paint(x, y, "I")
        return len(columns) == wanted

    def pin(self, position: complex, text: str) -> dict[str, Any] | None:
        """Return a pin that covers the room at a position, or None if there is none."""
        room = self._room_at.get(
            (math.floor(position.real * SQUARES_A_CELL), math.floor(position.imag * SQUARES_A_CELL))
        )
        if room is None:
            return None
        corner, other = (
            (room.west - self.west, room.north - self.north),
            (room.east - self.west - 1, room.south - self.north - 1),
        )
        return pin(corner, other, text)


def read_watabou(data: dict[str, Any], title: str, square: float | None) -> Scenario:
    """Return the dungeon's scenario, with its notes as pins and its story as the briefing. Raise ValueError."""
    rooms = [_room(rect, place) for rect, place in _objects(data, "rects")]
    if not rooms:
        raise fault_at("rects", _("It has no rooms."))
    dungeon, notes, pins = _Dungeon(rooms), [], []
    for cell, place in _objects(data, "water"):
        dungeon.paint_cell(json_point(cell, place), "~")
    columns = (json_point(column, place) * SQUARES_A_CELL for column, place in _objects(data, "columns"))
    if not dungeon.place_columns({(math.floor(at.real), math.floor(at.imag)) for at in columns}):
        notes.append(_("A column that would close a way is left out."))
    for door, place in _objects(data, "doors"):
        kind = round(json_number(door.get("type", 1), f"{place}.type"))
        dungeon.paint_cell(json_point(door, place), _DOORS.get(kind, "+"))
        if kind == _DOUBLE_DOORS:
            notes.append(_("Its double doors are taken to be locked."))
        elif kind not in _DOORS:
            notes.append(_("A door of the unknown type {number} is a plain door.").format(number=kind))
    for note, place in _objects(data, "notes"):
        text = str(note.get("text", ""))
        found = dungeon.pin(json_point(note.get("pos"), f"{place}.pos"), text)
        pins.append(found or pin((0, 0), (0, 0), text))
        notes += [] if found else [_("A note that is in no room is pinned at 0,0.")]
    title = str(data.get("title") or title)[:200]
    scenario = scenario_of(["".join(row) for row in dungeon.squares], title, square, notes, pins)
    story = clean(str(data.get("story") or "")).strip()
    return scenario._replace(data={"game": "", "title": ""} | ({"briefing": story} if story else {}) | scenario.data)
