"""The map of the galaxy: two characters for each square of the atlas's grid."""

from collections.abc import Iterator
from typing import NamedTuple

from sw_console.engine.command import Report
from sw_console.games.d6.compendium.atlas import Atlas
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.translation import _

HERE, VISITED, SOUGHT, BOUND = "@", "o", "X", ">"
_DENSITY = ((40, "#"), (15, "+"), (4, ":"), (1, "."))
"""The symbol for a square with at least so many systems."""


class MapSquare(NamedTuple):
    symbol: str
    region: str | None = None


def _marks(battle: Battle, atlas: Atlas, sought: System | None) -> dict[str | None, str]:
    """Return the mark of each square that has one, by its name."""
    galaxy = battle.campaign.galaxy
    bound = [each.vessel.bound_for.key for each in battle.everyone if each.vessel and each.vessel.bound_for]
    bound += [galaxy.passage.what] if galaxy.passage else []
    kinds = ((VISITED, list(galaxy.visited)), (BOUND, bound), (HERE, [galaxy.place.key] if galaxy.place else []))
    marks = {atlas.systems[key].grid: mark for mark, keys in kinds for key in keys if key in atlas.systems}
    return marks | ({sought.grid: SOUGHT} if sought else {})


def map_rows(battle: Battle, atlas: Atlas, sought: System | None) -> Iterator[tuple[str, list[MapSquare]]]:
    """Yield each row's number and squares, after a row of the columns' letters."""
    squares, marks = atlas.squares, _marks(battle, atlas, sought)
    columns, rows = zip(*(each[0].square or (1, 1) for each in squares.values()), strict=True)
    letters = [chr(ord("A") + column - 1) for column in range(min(columns), max(columns) + 1)]
    yield "", [MapSquare(letter) for letter in letters]
    for row in sorted(set(rows)):
        cells = []
        for name in (f"{letter}-{row}" for letter in letters):
            systems = squares.get(name, [])
            symbol = next((symbol for least, symbol in _DENSITY if len(systems) >= least), " ")
            cells.append(MapSquare(marks.get(name, symbol), systems[len(systems) // 2].region if systems else None))
        yield str(row), cells


def legend() -> str:
    """Return what the marks mean."""
    return _("@ the party  o visited  > bound for  X found")


def galaxy_report(battle: Battle, atlas: Atlas, sought: System | None) -> Report:
    """Return the answer to `galaxy`."""
    galaxy = battle.campaign.galaxy
    lines = [
        f"{number:>2} {' '.join(each.symbol for each in cells)}" for number, cells in map_rows(battle, atlas, sought)
    ]
    lines += [legend(), *([f"{SOUGHT} {sought.label}"] if sought else [])]
    data = {"place": galaxy.place and galaxy.place.key, "visited": list(galaxy.visited), "grid": sought and sought.grid}
    return Report(data, lines)
