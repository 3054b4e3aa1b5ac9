"""Whom a figure could attack."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from math import dist
from operator import attrgetter

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.combat.weapons import HARMLESS, reaches
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.sight.knowledge import knows
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import EffectKind
from sw_console.games.d6.state.sheet import Weapon

_AT = attrgetter("at")


def nearest_first(battle: Battle, at: Square) -> list[Figure]:
    """As the crow flies, which is quick to work out for a fleet."""
    if (key := ("nearest first", at)) not in battle.memo:
        away = list(map(dist, map(_AT, battle.everyone), repeat(at)))
        battle.memo[key] = list(map(battle.everyone.__getitem__, sorted(range(len(away)), key=away.__getitem__)))
    found: list[Figure] = battle.memo[key]
    return found


def enemies(battle: Battle, figure: Figure, among: Iterable[Figure] | None = None) -> Iterator[Figure]:
    """Those on the map that its side knows of, and that still fight."""
    for other in battle.everyone if among is None else among:
        hostile = other.side != figure.side and other.aboard is None and battle.in_fight(other)
        if hostile and knows(battle, figure.side, other) and crew.is_manned(battle, other):
            yield other


def has_target(battle: Battle, craft: Figure, weapon: Weapon) -> bool:
    """Whether a template's gunner has anything to decide."""
    if weapon.kind in HARMLESS or craft.has(EffectKind.FROZEN) or craft.harm.controls_dead:
        return False
    return any(reaches(battle, craft, weapon, other) for other in enemies(battle, craft))
