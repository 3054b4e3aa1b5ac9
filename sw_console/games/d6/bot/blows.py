"""The danger from an enemy's blows, on the squares that it is beside or can close with in one round."""

from functools import cached_property

from sw_console.engine.grid import Square
from sw_console.games.d6.bot.attacks import harm_of, shots_to_come
from sw_console.games.d6.bot.walking import Walk, squares_beside, walks
from sw_console.games.d6.rules.combat import melee
from sw_console.games.d6.rules.combat.weapons import HAND_HELD
from sw_console.games.d6.rules.dice.abilities import action_penalty, attribute
from sw_console.games.d6.rules.dice.pool import Part
from sw_console.games.d6.rules.map.geometry import across, box, gaps, spot
from sw_console.games.d6.rules.map.walls_and_cover import adjoining, sightline
from sw_console.games.d6.rules.movement.speed import span
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Arms, Attribute, Speed


def may_strike(battle: Battle, figure: Figure) -> bool:
    """Return whether a figure is a character with a melee weapon, or with no gun that hits harder than its fists."""
    if figure.is_craft:
        return False
    weapons, strength = figure.sheet.weapons, attribute(battle, figure, Attribute.STRENGTH)
    has_blade = any(each.kind is Arms.MELEE for each in weapons)
    return has_blade or all(each.kind in HAND_HELD or each.damage <= strength for each in weapons)


def squares_in_reach(battle: Battle, foes: list[Figure]) -> set[Square]:
    """Return the squares beside those of these enemies who may strike."""
    return {at for foe in foes if may_strike(battle, foe) for at in squares_beside(battle.board, foe.at)}


class Blows:
    """One enemy's blows at one character, which can be valued on any square."""

    def __init__(self, battle: Battle, foe: Figure, target: Figure) -> None:
        self._battle, self._foe, self._target = battle, foe, target
        self._box = box(battle.board, foe)
        self._free_move, self._cruise = (span(battle, foe, each).most for each in (Speed.CAUTIOUS, Speed.CRUISE))

    def is_beside(self, at: Square) -> bool:
        """Return whether the enemy can strike a square without moving (D4)."""
        return adjoining(self._battle.board, self._box, spot(at))

    def danger(self, at: Square) -> float:
        """Return the worth of the enemy's blow in the rest of this round, and half that of its first in the next."""
        steps = self._steps_to_reach(at)
        if steps is None:
            return 0.0
        worth = self._worth_after_free_move if steps <= self._free_move else self._worth_after_cruise
        strikes_now = shots_to_come(self._foe, 1) > 0 and not (steps and self._foe.doings.moved)
        return (worth if strikes_now else 0.0) + worth / 2

    def _steps_to_reach(self, at: Square) -> int | None:
        """Return how far the enemy must move to stand beside a square, or None if that is more than a cruise."""
        board, (east, south) = self._battle.board, gaps(self._box, spot(at))
        steps = across(max(0, east - 1), max(0, south - 1))
        if steps > self._cruise:
            return None
        if self.is_beside(at) or not sightline(board, self._foe.at, at).walls:
            return steps
        ways_round = [self._walks[each] for each in squares_beside(board, at) if each in self._walks]
        return min((len(walk) - 1 for walk in ways_round), default=None)

    @cached_property
    def _walks(self) -> dict[Square, Walk]:
        return walks(self._battle, self._foe, Speed.CAUTIOUS) | walks(self._battle, self._foe, Speed.CRUISE)

    @cached_property
    def _strike(self) -> melee.Strike:
        return melee.plan_strike(self._battle, self._foe, self._target)

    @cached_property
    def _harm(self) -> float:
        hit = melee.hit_of_blow(self._foe, self._strike.weapon, self._strike.damage)
        return harm_of(self._battle, hit, self._foe, self._target)

    @cached_property
    def _worth_after_free_move(self) -> float:
        return self._worth(actions=1)

    @cached_property
    def _worth_after_cruise(self) -> float:
        return self._worth(actions=2)

    def _worth(self, actions: int) -> float:
        """Return the worth of one blow with so many actions declared, if the target makes no new parry."""
        battle, strike = self._battle, self._strike
        if not (check := strike.check):
            return 0.0
        change = action_penalty(battle, actions) - action_penalty(battle, strike.action_cost.total)
        check = check._replace(pool=check.pool.plus(Part("", change)))
        return check.odds(strike.drop) * self._harm if check.pool.code.dice > 0 else 0.0
