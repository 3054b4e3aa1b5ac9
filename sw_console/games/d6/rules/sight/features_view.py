"""What a seat may know of a map's features: the locks and the darkness that it has seen, and nothing else."""

from attrs import evolve

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map import areas
from sw_console.games.d6.rules.sight.darkness import lit_squares
from sw_console.games.d6.rules.sight.knowledge import squares_in_sight
from sw_console.games.d6.state.battle import UNSEEN, Battle, Reserve
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.enums import Level
from sw_console.games.d6.state.map import BattleMap
from sw_console.games.d6.state.map_features import NO_FEATURES, Area, Door, MapFeatures, Pin


def _explored(board: BattleMap) -> int:
    """Return the squares that a view's map has."""
    symbols = "".join(row.ljust(board.width) for row in board.rows)
    return int("".join("0" if symbol == UNSEEN else "1" for symbol in reversed(symbols)) or "0", 2)


def _known_darkness(battle: Battle, seen: BattleMap, sides: tuple[str, ...]) -> tuple[Area, ...]:
    """Return the dark that has been explored. A light counts only where the sides see it shine."""
    if not battle.features.dark:
        return ()
    lit = lit_squares(battle)
    for side in sides:
        lit &= squares_in_sight(battle, side)
    dark = areas.squares_of_all(battle.board, battle.features.dark) & ~lit
    return areas.rectangles(battle.board, dark & _explored(seen) if seen.fog else dark)


def features_view(battle: Battle, seen: BattleMap, sides: tuple[str, ...]) -> MapFeatures:
    """Return the features that these sides know of, given the map as they see it."""
    features = battle.features
    if features == NO_FEATURES:
        return NO_FEATURES
    doors = (each for each in features.doors if not each.secret and seen.symbol(*each.at) != UNSEEN)
    return MapFeatures(
        doors=tuple(each for each in doors if (ground := seen.ground(*each.at)) and ground.becomes),
        dark=_known_darkness(battle, seen, sides),
        all_in_sight=features.all_in_sight,
    )


def with_other_features(battle: Battle) -> Battle:
    """Return the battle with another pin, secret door and reserve, which no side may notice."""
    at, features = Square(0, 0), battle.features
    doors = (*features.doors, Door(at, secret=Rating(Level.HEROIC)))
    reserves = tuple(Reserve(evolve(each, id=f"{each.id}-later")) for each in battle.everyone[:1])
    features = evolve(features, doors=doors, pins=(*features.pins, Pin(at, text="a secret")))
    return evolve(battle, features=features, reserves=battle.reserves + reserves)
