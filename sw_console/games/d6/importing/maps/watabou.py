"""A dungeon from Watabou's One Page Dungeon generator, as its JSON export has it."""

import math
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from sw_console.engine.scenarios.importer_api import Scenario
from sw_console.games.d6.importing.maps.json_values import fault_at, json_list, json_number, json_object, json_point
from sw_console.games.d6.importing.maps.scenario import MOST_SQUARES, SQUARES_A_CELL, pin, require_size, scenario_of
from sw_console.games.d6.translation import _
from sw_console.i18n.text import clean

_DOORS = {0: ".", 1: "+", 2: ".", 3: "<", 4: "H", 5: "L", 6: "S", 7: "D", 8: ">", 9: "."}
"""The symbol for each type of door: openings, a door, stairs, a portcullis, and double, secret and steel doors."""
_DOUBLE_DOORS = 5
_Square = tuple[int, int]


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


def _beside(square: _Square) -> list[_Square]:
    x, y = square
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


class _Dungeon:
    """The squares of a dungeon, with a cell of rock all round it."""

    def __init__(self, rooms: list[_Room]) -> None:
        self.west = min(each.west for each in rooms) - SQUARES_A_CELL
        self.north = min(each.north for each in rooms) - SQUARES_A_CELL
        width = max(each.east for each in rooms) + SQUARES_A_CELL - self.west
        height = max(each.south for each in rooms) + SQUARES_A_CELL - self.north
        require_size(width, height, "rects")
        if sum((each.east - each.west) * (each.south - each.north) for each in rooms) > MOST_SQUARES:
            raise fault_at("rects", _("Its rooms cover more than {most} squares in all.").format(most=MOST_SQUARES))
        self.squares = [["#"] * width for _row in range(height)]
        self._room_at: list[list[_Room | None]] = [[None] * width for _row in range(height)]
        for room in rooms:
            for x, y in room.squares():
                self.squares[y - self.north][x - self.west] = "."
                self._room_at[y - self.north][x - self.west] = room

    def _square_at(self, position: complex) -> _Square:
        """Return the map's square at one of the generator's points."""
        at = position * SQUARES_A_CELL
        return math.floor(at.real) - self.west, math.floor(at.imag) - self.north

    def _room(self, x: int, y: int) -> _Room | None:
        return self._room_at[y][x] if 0 <= y < len(self.squares) and 0 <= x < len(self.squares[0]) else None

    def paint_cell(self, cell: complex, symbol: str) -> None:
        """Paint the floor of one of the generator's cells."""
        west, north = self._square_at(complex(round(cell.real), round(cell.imag)))
        for x, y in _Room(west, north, west + SQUARES_A_CELL, north + SQUARES_A_CELL).squares():
            if self._room(x, y):
                self.squares[y][x] = symbol

    def _columns_in_the_way(self, columns: set[_Square]) -> set[_Square]:
        """Walk the whole floor, and return the columns that had to be walked through to reach all of it."""
        unreached = [bytearray(room is not None for room in row) for row in self._room_at]
        for x, y in columns:
            unreached[y][x] = False
        walk = deque(islice(((row.index(True), y) for y, row in enumerate(unreached) if True in row), 1))
        met, in_the_way = list[_Square](), set[_Square]()
        while walk or met:
            is_stuck = not walk
            square = met.pop() if is_stuck else walk.popleft()
            onward = [(x, y) for x, y in _beside(square) if unreached[y][x]]
            if is_stuck and not onward:
                continue
            if is_stuck:
                in_the_way.add(square)
            for x, y in onward:
                unreached[y][x] = False
            walk += onward
            met += columns.intersection(_beside(square))
        return in_the_way

    def place_columns(self, positions: list[complex]) -> bool:
        """Paint the columns, but for those that would cut off some floor. Return whether all were painted."""
        columns = {square for square in map(self._square_at, positions) if self._room(*square)}
        left_out = self._columns_in_the_way(columns) if columns else set()
        for x, y in columns - left_out:
            self.squares[y][x] = "I"
        return not left_out

    def pin(self, position: complex, text: str) -> dict[str, Any] | None:
        """Return a pin that covers the room at a position, or None if there is none."""
        if (room := self._room(*self._square_at(position))) is None:
            return None
        corner = room.west - self.west, room.north - self.north
        return pin(corner, (room.east - self.west - 1, room.south - self.north - 1), text)


def read_watabou(data: dict[str, Any], title: str, square: float | None) -> Scenario:
    """Return the dungeon's scenario, with its notes as pins and its story as the briefing. Raise ValueError."""
    rooms = [_room(rect, place) for rect, place in _objects(data, "rects")]
    if not rooms:
        raise fault_at("rects", _("It has no rooms."))
    dungeon, notes, pins = _Dungeon(rooms), [], []
    for cell, place in _objects(data, "water"):
        dungeon.paint_cell(json_point(cell, place), "~")
    if not dungeon.place_columns([json_point(column, place) for column, place in _objects(data, "columns")]):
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
