"""How near a power's target is, and how well its user knows it (p155)."""

from sw_console.engine.grid import Square
from sw_console.engine.house_rules import threshold_lookup
from sw_console.games.d6.rules.map.geometry import Box, box, gap, measure, spot
from sw_console.games.d6.rules.map.walls_and_cover import adjoining, sightline
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Setting

TOUCHING, IN_SIGHT = "touching", "in-sight"
Place = Figure | Square


def _box_and_height(battle: Battle, place: Place) -> tuple[Box, float]:
    if isinstance(place, Figure):
        body = battle.carrier(place)
        return box(battle.board, body), body.altitude
    return spot(place), 0.0


def metres_between(battle: Battle, a: Place, b: Place) -> float:
    """Return the distance between two figures or squares. With no map it is 0."""
    board = battle.board
    if not board.mapped:
        return 0
    (first, low), (second, high) = _box_and_height(battle, a), _box_and_height(battle, b)
    if board.setting is Setting.SPACE:
        return gap(first, second) * board.square_metres
    return measure(board, gap(first, second), high - low)


def can_see(battle: Battle, a: Place, b: Place) -> bool:
    """Return whether no wall stands between two figures or squares."""
    if not battle.board.mapped:
        return True
    (first, low), (second, high) = _box_and_height(battle, a), _box_and_height(battle, b)
    to = second.nearest(Square(first.west, first.north))
    return not sightline(battle.board, first.nearest(to), to, max(low, high)).walls


def can_touch(battle: Battle, a: Figure, b: Place) -> bool:
    """Return whether a figure is beside a square or another figure, or aboard the same craft (D4)."""
    if not battle.board.mapped:
        return True
    if isinstance(b, Figure) and (a.aboard or b.aboard):
        return a.aboard in (b.aboard, b.id)
    (first, low), (second, high) = _box_and_height(battle, a), _box_and_height(battle, b)
    return abs(high - low) <= battle.board.square and adjoining(battle.board, first, second, max(low, high))


def proximity_row(battle: Battle, user: Figure, place: Place) -> str:
    """Return the row of the table `proximity` that the map gives."""
    if can_touch(battle, user, place):
        return TOUCHING
    if can_see(battle, user, place):
        return IN_SIGHT
    return threshold_lookup(battle.tables["proximity_metres"], metres_between(battle, user, place)) or IN_SIGHT


def pair_key(a: str, b: str) -> str:
    """Return the key of two characters in `CampaignState.relationships`. Either may be a name and not an id."""
    return " ".join(sorted("-".join(each.lower().split()) for each in (a, b)))
