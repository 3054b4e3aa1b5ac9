"""Whom a figure could attack."""

from collections.abc import Iterable, Iterator
from math import dist

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.combat.weapons import HARMLESS, reaches
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.sight.knowledge import knows
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import EffectKind
from sw_console.games.d6.state.sheet import Weapon


def nearest_first(battle: Battle, at: Square) -> list[Figure]:
    """Return every figure in order of straight-line distance from a square, which is quick to work out for a fleet."""
    return sorted(battle.everyone, key=lambda figure: dist(figure.at, at))


def enemies(battle: Battle, figure: Figure, among: Iterable[Figure] | None = None) -> Iterator[Figure]:
    """Yield the enemies on the map that a figure's side knows of, and that still fight."""
    for other in battle.everyone if among is None else among:
        hostile = other.side != figure.side and other.aboard is None and battle.in_fight(other)
        if hostile and knows(battle, figure.side, other) and crew.is_manned(battle, other):
            yield other


def has_target(battle: Battle, craft: Figure, weapon: Weapon) -> bool:
    """Return whether a craft's weapon can reach any enemy, so that its gunner has something to decide."""
    if weapon.kind in HARMLESS or craft.has(EffectKind.FROZEN) or craft.harm.controls_dead:
        return False
    return any(reaches(battle, craft, weapon, other) for other in enemies(battle, craft))
