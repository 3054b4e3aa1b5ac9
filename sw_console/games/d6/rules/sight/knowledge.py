"""What each side knows: hidden figures, and fog of war that remembers (D24)."""

from collections.abc import Iterable
from functools import lru_cache

from attrs import evolve

from sw_console.engine.copying import fast_evolve
from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map.geometry import box, distance, size
from sw_console.games.d6.rules.map.walls_and_cover import in_sight, inside, sightline
from sw_console.games.d6.rules.sight.darkness import unseeable
from sw_console.games.d6.state.battle import UNSEEN, Battle, Figure
from sw_console.games.d6.state.enums import EffectKind
from sw_console.games.d6.state.knowledge import Knowledge
from sw_console.games.d6.state.map import BattleMap

NOTHING = Knowledge()
PRIVATE_EFFECTS = (
    EffectKind.PLOTTING,
    EffectKind.PLOTTED,
    EffectKind.CUTOUT,
    EffectKind.RALLIED,
    EffectKind.MODIFIER,
    EffectKind.DIFFICULTY,
)
"""The effects that only a figure's own side knows of."""


def knowledge(battle: Battle, side: str) -> Knowledge:
    """Return what a side has found out."""
    return battle.knowledge.get(side, NOTHING)


def with_knowledge(battle: Battle, side: str, **changes: object) -> Battle:
    """Return the battle with these fields of a side's `Knowledge` replaced."""
    old = knowledge(battle, side)
    new = fast_evolve(old, **changes)
    return battle if new == old else fast_evolve(battle, knowledge={**battle.knowledge, side: new})


def knows(battle: Battle, side: str, figure: Figure) -> bool:
    """Return whether a side knows where a figure is. Whatever is in a view is known to its owner."""
    if battle.eyes is not None or figure.side == side:
        return True
    known = knowledge(battle, side)
    if figure.aboard:
        found = not figure.hidden or figure.id in known.identified
        return found and knows(battle, side, battle.figures[figure.aboard])
    if figure.id in known.beacons or any(each.side == side for each in battle.crews.get(figure.id, ())):
        return True
    if figure.hidden and figure.id not in known.identified:
        return False
    return not battle.board.fog or figure.id in known.in_sight or (figure.id in known.identified and figure.is_craft)


def is_public(battle: Battle, figure: Figure) -> bool:
    """Return whether everybody sees a figure, even a seat with no side."""
    return not (battle.board.fog or figure.hidden or (figure.aboard and battle.carrier(figure).hidden))


def audience(battle: Battle, about: Iterable[Figure]) -> tuple[str, ...] | None:
    """Return the sides that know all of these figures, or None if anybody may."""
    secret = [figure for figure in about if not is_public(battle, figure)]
    if not secret:
        return None
    return tuple(side for side in battle.sides if all(knows(battle, side, figure) for figure in secret))


def observers(battle: Battle, side: str) -> list[Figure]:
    """Return the figures on the map from which a side sees. A character aboard sees what the craft sees."""
    carriers = {each.aboard or each.id for each in battle.everyone if each.side == side and battle.in_fight(each)}
    return [battle.figures[id] for id in sorted(carriers)]


def squares_in_sight(battle: Battle, side: str) -> int:
    """Return the squares that a side sees now, as `in_sight` gives them."""
    return _squares_seen_by(battle, observers(battle, side))


def _squares_seen_by(battle: Battle, eyes: list[Figure]) -> int:
    board = battle.board
    if battle.features.all_in_sight:
        return ((1 << board.width * board.height) - 1) & ~unseeable(battle, eyes)
    return _in_sight_of_any(board, tuple([(each.at, each.altitude) for each in eyes])) & ~unseeable(battle, eyes)


@lru_cache(maxsize=256)
def _in_sight_of_any(board: BattleMap, viewpoints: tuple[tuple[Square, float], ...]) -> int:
    squares = 0
    for at, altitude in viewpoints:
        squares |= in_sight(board, at, altitude)
    return squares


@lru_cache(maxsize=2048)
def _remembered_row(seen: str, true: str, old: str) -> str:
    """Return a remembered row with the true symbol wherever `seen` has a "1"."""
    return "".join([now if bit == "1" else then for bit, now, then in zip(seen, true, old, strict=False)])


@lru_cache(maxsize=512)
def _remembered(board: BattleMap, rows: tuple[str, ...], squares: int) -> tuple[str, ...]:
    width = board.width
    known = list(rows) if len(rows) == board.height else [UNSEEN * width] * board.height
    bits = f"{squares:0{width * board.height}b}"[::-1]
    for y, old in enumerate(known):
        seen = bits[y * width : (y + 1) * width]
        true = (board.rows[y] if y < len(board.rows) else "")[:width].ljust(width, ".")
        if "1" in seen and old != true:
            new = _remembered_row(seen, true, old)
            known[y] = old if new == old else new
    return tuple(known)


def with_explored(battle: Battle, side: str, squares: int) -> Battle:
    """Return the battle with these squares on a side's map, as they are now."""
    return with_knowledge(battle, side, rows=_remembered(battle.board, knowledge(battle, side).rows, squares))


def with_unexplored(battle: Battle, side: str, squares: int) -> Battle:
    """Return the battle with these squares gone from a side's map."""
    blank = evolve(battle.board, rows=(UNSEEN * battle.board.width,) * battle.board.height)
    return with_knowledge(battle, side, rows=_remembered(blank, knowledge(battle, side).rows, squares))


def _is_seen(battle: Battle, figure: Figure, squares: int, eyes: list[Figure]) -> bool:
    board = battle.board
    x, y = figure.at
    if 0 <= x < board.width and 0 <= y < board.height and not figure.altitude:
        if squares >> (y * board.width + x) & 1:
            return True
        return size(board, figure.sheet) != (1, 1) and any(
            inside(board, at) and squares >> (at.y * board.width + at.x) & 1 for at in box(board, figure).squares()
        )
    return battle.features.all_in_sight or any(
        distance(eye.at, figure.at) <= board.sight
        and not sightline(board, eye.at, figure.at, max(eye.altitude, figure.altitude)).walls
        for eye in eyes
    )


def _with_what_is_in_sight(battle: Battle, side: str) -> Battle:
    known, eyes = knowledge(battle, side), observers(battle, side)
    squares = _squares_seen_by(battle, eyes)
    others = [each for each in battle.everyone if each.side != side and battle.on_map(each)]
    seen = tuple([each.id for each in others if _is_seen(battle, each, squares, eyes)])
    rows = _remembered(battle.board, known.rows, squares)
    is_same = seen == known.in_sight and rows == known.rows
    return battle if is_same else with_knowledge(battle, side, in_sight=seen, rows=rows)


def update_sight(battle: Battle) -> Battle:
    """Bring each side's sight and memory up to date, and drop the contacts that it can now place."""
    for side in battle.sides if battle.board.fog or battle.knowledge else ():
        if battle.board.fog and battle.board.mapped:
            battle = _with_what_is_in_sight(battle, side)
        if contacts := knowledge(battle, side).contacts:
            placed = {id for id in contacts if id in battle.figures and knows(battle, side, battle.figures[id])}
            battle = with_knowledge(battle, side, contacts={id: c for id, c in contacts.items() if id not in placed})
    return battle


def forget(battle: Battle, id: str) -> Battle:
    """Return the battle with every side's finds, beacons and contacts of this figure removed."""
    for side, known in battle.knowledge.items():
        battle = with_knowledge(
            battle,
            side,
            identified=tuple(each for each in known.identified if each != id),
            beacons=tuple(each for each in known.beacons if each != id),
            in_sight=tuple(each for each in known.in_sight if each != id),
            contacts={key: contact for key, contact in known.contacts.items() if key != id},
            sensed={key: users for key, users in known.sensed.items() if key != id},
        )
    return battle
