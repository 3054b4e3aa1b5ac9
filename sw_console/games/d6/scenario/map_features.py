"""Reading and checking what a scenario prepares besides ground and figures: doors, pins, areas and reserves."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve

from sw_console.engine.errors import Fault
from sw_console.engine.grid import Square
from sw_console.engine.scenarios.ranges import range_faults
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.d6.rules.map.walls_and_cover import inside, painted
from sw_console.games.d6.scenario import checks
from sw_console.games.d6.state.battle import Battle, Reserve
from sw_console.games.d6.state.map import DOOR, WALL, BattleMap
from sw_console.games.d6.state.map_features import LONGEST_PIN, MOST_FEATURES, Area, Door, MapFeatures, Pin
from sw_console.games.d6.state.sheet_checks import too_many
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _
from sw_console.i18n.text import clean

KEYS = ("doors", "pins", "dark", "concealed")
LAST_ROUND = 9999
_DOOR_KEYS = ("lock", "key", "secret")


def wall_symbol(board: BattleMap, at: Square) -> str:
    """Return the symbol that hides a secret door best: that of the wall on its square or beside it."""
    for step in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)):
        ground = board.ground(*at.moved(*step))
        if ground and ground.wall and not (ground.becomes or ground.clear):
            return board.symbol(*at.moved(*step))
    return WALL


def without_door_symbols(table: dict[str, Any], reader: Reader) -> list[Door]:
    """Turn the symbols of locked and secret doors in a `[map]` table into plain doors, and return what they were.

    The table is changed in place. It gains the window's symbol if its rows use that.
    """
    rows, legend = table.get("rows"), table.get("legend")
    if not (isinstance(legend, dict) and isinstance(rows, list) and all(isinstance(row, str) for row in rows)):
        return []
    text = "".join(rows)
    legend |= {key: each for key, each in data_file("doors").items() if key in text and key not in legend}
    doors = []
    for symbol, entry in list(legend.items()):
        if len(symbol) == 1 and isinstance(entry, dict) and ("lock" in entry or "secret" in entry):
            given = {key: value for key, value in legend.pop(symbol).items() if key in _DOOR_KEYS}
            if model := reader.read(given | {"at": [0, 0]}, Door, f"map.legend.{symbol}"):
                squares = (Square(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each == symbol)
                doors += [evolve(model, at=at) for at in squares]
            rows[:] = [row.replace(symbol, DOOR) for row in rows]
    return doors


def off_the_map(board: BattleMap, place: str, at: Square | None) -> Iterator[Fault]:
    """Yield a fault if a square is given and is not on the map."""
    if at and not inside(board, at):
        message = _("{square} is off the map, which runs from 0,0 to {x},{y} (D1).")
        words = message.format(square=at, x=board.width - 1, y=board.height - 1)
        yield Fault(place, words if board.mapped else _("This scene has no map."))


def feature_faults(board: BattleMap, features: MapFeatures) -> Iterator[Fault]:
    """Yield what is wrong with a map's features, each at its place in a scenario."""
    for key in KEYS:
        listed: Sequence[Area | Door] = getattr(features, key)
        yield from too_many(key, listed, MOST_FEATURES)
        for index, each in enumerate(listed[:MOST_FEATURES]):
            place = f"{key}[{index}]"
            yield from off_the_map(board, f"{place}.at", each.at)
            if isinstance(each, Area):
                yield from off_the_map(board, f"{place}.to", each.to)
            if isinstance(each, Pin) and not 0 < len(each.text.strip()) <= LONGEST_PIN:
                yield Fault(f"{place}.text", _("A pin has from 1 to {most} characters.").format(most=LONGEST_PIN))
            if isinstance(each, Door) and not (each.lock or each.secret):
                yield Fault(place, _('Give it a "lock" or a "secret", with a difficulty.'))


def _with_doors_painted(board: BattleMap, doors: Sequence[Door]) -> BattleMap:
    """Return the map with a wall on each secret door's square, and a shut door on each other lock's."""
    squares: dict[str, list[Square]] = {}
    for door in doors:
        ground = board.ground(*door.at)
        if door.secret:
            squares.setdefault(wall_symbol(board, door.at), []).append(door.at)
        elif not (ground and ground.wall and ground.becomes):
            squares.setdefault(DOOR, []).append(door.at)
    for symbol, own in squares.items():
        board = painted(board, own, symbol)
    return board


def with_features(battle: Battle, data: Mapping[str, Any], drawn: Sequence[Door], reader: Reader) -> Battle:
    """Return the battle with a scenario's features. `drawn` are the doors that its rows have as symbols."""
    features = reader.read({key: data[key] for key in KEYS if key in data}, MapFeatures, "") or MapFeatures()
    doors = {each.at: evolve(each, key=clean(each.key).strip()) for each in (*features.doors, *drawn, *features.doors)}
    pins = tuple(evolve(pin, text=" ".join(clean(pin.text).split())) for pin in features.pins)
    features = evolve(features, doors=tuple(doors.values()), pins=pins)
    faults = list(feature_faults(battle.board, features))
    board = battle.board if faults else _with_doors_painted(battle.board, features.doors)
    if not faults and (features.dark or features.concealed) and not board.fog:
        board, features = evolve(board, fog=True), evolve(features, all_in_sight=True)
        faults += [Fault("dark", each.message) for each in checks.board_faults(board) if each.place == "fog"]
    reader.faults += faults
    return evolve(battle, board=board, features=features)


def arrival_round(entry: Mapping[str, Any], reader: Reader, place: str) -> int | bool:
    """Return a figure's `reserve` key: the round in which it arrives, true if the GM decides, or false."""
    given = entry.get("reserve", False)
    if isinstance(given, bool):
        return given
    round = reader.read(given, int, f"{place}.reserve")
    if round is not None:
        reader.faults += range_faults(f"{place}.reserve", round, 1, LAST_ROUND)
    return round or False


def with_reserves(battle: Battle, rounds: Mapping[str, int | bool]) -> Battle:
    """Return the battle with the figures that have an `arrival_round`, and those aboard them, off the map."""
    waiting = {each.id: when for each in battle.everyone if (when := rounds.get(each.aboard or each.id))}
    if not waiting:
        return battle
    reserves = tuple(Reserve(battle.figures[id], None if when is True else when) for id, when in waiting.items())
    figures = {id: each for id, each in battle.figures.items() if id not in waiting}
    unopposed = len({each.side for each in figures.values()}) < 2 <= len(battle.sides)
    return evolve(battle, figures=figures, roster=tuple(figures), reserves=reserves, unopposed=unopposed)
