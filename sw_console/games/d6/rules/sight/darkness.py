"""Dark rooms, the lights that figures carry, and areas that the GM has concealed."""

from collections.abc import Sequence

from attrs import evolve

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.gear.carried import carries
from sw_console.games.d6.rules.map import areas
from sw_console.games.d6.rules.map.walls_and_cover import in_sight, inside
from sw_console.games.d6.rules.species.traits import sees_in
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, Code
from sw_console.games.d6.state.enums import Light


def light_reach(battle: Battle, figure: Figure) -> int:
    """Return how many squares a figure's best light reaches, or 0. Whoever hides or is down keeps theirs off."""
    if figure.hidden or figure.is_down or not battle.on_map(figure):
        return 0
    metres = max((reach for name, reach in battle.tables["lamp"].items() if carries(figure, name)), default=0)
    return int(min(metres / battle.board.square, battle.board.sight))


def lit_squares(battle: Battle) -> int:
    """Return the squares that the figures' lights shine on."""
    squares = 0
    for figure in battle.everyone:
        if (reach := light_reach(battle, figure)) and inside(battle.board, figure.at):
            squares |= in_sight(evolve(battle.board, sight=reach), figure.at, figure.altitude)
    return squares


def dark_squares(battle: Battle) -> int:
    """Return the squares of dark areas that no light reaches."""
    dark = battle.features.dark
    return areas.squares_of_all(battle.board, dark) & ~lit_squares(battle) if dark else 0


def light_penalty(battle: Battle, attacker: Figure, at: Square) -> Code:
    """Return what poor light adds to the difficulty of hitting something on a square (§8), for this attacker's eyes."""
    is_dark = battle.features.dark and areas.contains(battle.board, dark_squares(battle), at)
    light = Light.DARKNESS if is_dark else battle.board.light
    return NO_DICE if sees_in(battle, attacker, light) else battle.tables.dice("light", light)


def unseeable(battle: Battle, observers: Sequence[Figure]) -> int:
    """Return the squares that these figures cannot see even along a clear line.

    They are the concealed areas that none of them is in, and the dark, apart from the squares next to them and
    what a species that sees in the dark has in sight.
    """
    board, squares = battle.board, dark_squares(battle)
    for figure in observers if squares else ():
        squares &= ~areas.rectangle(board, figure.at.moved(-1, -1), figure.at.moved(1, 1))
        if sees_in(battle, figure, Light.DARKNESS):
            squares &= ~in_sight(board, figure.at, figure.altitude)
    for area in battle.features.concealed:
        if not any(areas.covers(board, area, figure.at) for figure in observers):
            squares |= areas.squares_of(board, area)
    return squares
