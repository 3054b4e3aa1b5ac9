"""Choosing where a character fights from, by the shots given and taken there, and by the scenario's aim."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import islice
from math import inf
from typing import NamedTuple

from sw_console.engine.copying import fast_evolve
from sw_console.engine.grid import Square
from sw_console.games.d6.bot.attacks import (
    Attack,
    attacks_on,
    possible_actions,
    series_value,
    share_of_fire,
    shots_to_come,
)
from sw_console.games.d6.bot.blows import Blows, may_strike, squares_in_reach
from sw_console.games.d6.bot.goals import destination, patrol_point
from sw_console.games.d6.bot.shot_quality import firepower_of
from sw_console.games.d6.bot.walking import STEPS, Walk, distance_to, walks
from sw_console.games.d6.rules.combat.fire_plan import cover_dice
from sw_console.games.d6.rules.combat.weapons import HAND_HELD
from sw_console.games.d6.rules.map.geometry import Box, distance
from sw_console.games.d6.rules.map.walls_and_cover import sightline
from sw_console.games.d6.rules.movement.speed import span
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Band, EffectKind, Speed
from sw_console.games.d6.state.map import BattleMap
from sw_console.i18n.translate import N_

FAIR_SHOT = 0.02
"""With no place that offers a shot worth this much, a figure advances."""
_GOAL_PULL = 0.6
"""The worth of a round's walk towards the goal, or towards an enemy that cannot be shot yet."""
_RANGE_PULL = 0.04
"""The worth of a round's walk away from an enemy that it outranges."""
_BOLDNESS = 8
"""On such a walk, the enemy's fire counts for so many times less."""
_BLOW = 0.4
"""What it costs to be near an enemy who has no gun, apart from the blows that it can strike at once."""
_RESTLESS = 0.01
"""A bot that does not look ahead moves only to gain this much."""
_TO_COVER = N_("It has better cover there, and keeps a shot.")
_TO_RANGE = N_("It keeps its distance, since it can shoot from farther than the enemy can hurt it.")
_TO_SHOOT = N_("That place gives it the best shots for the least fire in return.")
_TO_GOAL = N_("Its side wins by reaching the goal, and this brings it nearer.")
_TO_ENEMY = N_("It has no fair shot, so it goes looking for one.")

_Line = tuple[Attack, Band, int]
"""An attack between two squares, with its range band and the pips of cover."""


class Thoroughness(NamedTuple):
    """How much a bot weighs before it moves."""

    enemies: int
    covered_places: int
    other_places: int
    looks_ahead: bool
    """It considers where each enemy could step to before firing back, and leaves even a fair place for a better."""


class Place(NamedTuple):
    """A square to fight from. A cruise to it takes an action, and a cautious move is free."""

    walk: Walk
    level: Speed | None = None

    @property
    def at(self) -> Square:
        return self.walk[-1]


class Tactic(NamedTuple):
    """A place and a number of actions, with the worth of the shots fired there."""

    place: Place
    actions: int
    fired: float


def standing(figure: Figure) -> Figure:
    """Return the figure as it would be if it were not crouching."""
    return fast_evolve(figure, effects=tuple(each for each in figure.effects if each.mark is not EffectKind.CROUCHING))


def fights_hand_to_hand(figure: Figure) -> bool:
    """Return whether a figure is a character with no gun."""
    return not figure.is_craft and all(each.kind in HAND_HELD for each in figure.sheet.weapons)


def _best_shot(lines: list[_Line], actions: int) -> float:
    return max([attack.value(band, actions, cover) for attack, band, cover in lines], default=0.0)


def _with_a_fair_shot(plans: list[Tactic]) -> list[Tactic]:
    return [plan for plan in plans if plan.fired >= FAIR_SHOT]


def _covered_from(board: BattleMap, foe: Square, squares: Iterable[Square]) -> Iterator[Square]:
    """Yield those of the squares that have cover on them, or on the next square towards an enemy."""
    covers, near = board.cover_symbols, _near_cover(board)
    for at in filter(near.__contains__, squares):
        steps = max(1, abs(foe.x - at.x), abs(foe.y - at.y))
        ahead = at.x + round((foe.x - at.x) / steps), at.y + round((foe.y - at.y) / steps)
        if board.symbol(*at) in covers or board.symbol(*ahead) in covers:
            yield at


@lru_cache(maxsize=64)
def _near_cover(board: BattleMap) -> frozenset[tuple[int, int]]:
    """Return the squares that have cover on them or beside them."""
    covers = board.cover_symbols
    found = [(x, y) for y, row in enumerate(board.rows) for x, symbol in enumerate(row) if symbol in covers]
    return frozenset((x + east, y + south) for x, y in found for east in (-1, 0, 1) for south in (-1, 0, 1))


def has_the_range(battle: Battle, figure: Figure, foes: list[Figure]) -> bool:
    """Return whether a character's gun reaches farther than that of one of these enemies."""
    reach = firepower_of(battle, figure)[0].reach
    return any(fights_hand_to_hand(foe) or firepower_of(battle, foe)[0].reach < reach for foe in foes)


def runs_under_fire(battle: Battle, figure: Figure, foes: list[Figure]) -> bool:
    """Return whether a character is making for its goal past several enemies who have yet to shoot.

    It then takes one action, since each further one would take a die from its dodge.
    """
    goal = destination(battle, figure)
    if not goal or goal.covers(figure.at) or figure.doings.dodge is not None:
        return False
    return sum(shots_to_come(foe, 1) > 0 for foe in foes) > 1


class PlaceChooser:
    """Weighs the places from which one character could exchange fire with the nearest enemies.

    The character is taken to be standing, so that changing its stance never changes its plan.
    """

    def __init__(self, battle: Battle, figure: Figure, foes: list[Figure], thoroughness: Thoroughness) -> None:
        self._battle_as_it_is = battle
        if figure.has(EffectKind.CROUCHING):
            figure = standing(figure)
            battle = battle.with_figure(figure)
        self._battle, self._figure, self._foes, self._thoroughness = battle, figure, foes, thoroughness
        self._attacks: dict[tuple[str, str], list[Attack]] = {}
        self._lines_of_fire: dict[Square, dict[str, list[_Line]]] = {}
        self._series: dict[Hashable, list[tuple[int, float]]] = {}
        """The worth of each number of actions, which is the same at places that offer the same shots."""
        self._blades = [foe for foe in foes if fights_hand_to_hand(foe)]
        self._share = share_of_fire(battle, figure)
        self._stride = max(1, span(battle, figure, Speed.CRUISE).most)
        self.goal = destination(battle, figure)
        counts = possible_actions(figure)
        self._counts = counts[:1] if runs_under_fire(battle, figure, foes) else counts

    def attacks(self, shooter: Figure, target: Figure) -> list[Attack]:
        """Return the character's attacks on an enemy, or an enemy's on it. They are planned on first use."""
        if (key := (shooter.id, target.id)) not in self._attacks:
            is_own = shooter.id == self._figure.id
            battle = self._battle_as_it_is if is_own else self._battle
            self._attacks[key] = attacks_on(battle, battle.figures[shooter.id], [target], gunners=not is_own)
        return self._attacks[key]

    @cached_property
    def _blows(self) -> dict[str, Blows]:
        """Return the blows of each enemy that may strike, by its id."""
        return {foe.id: Blows(self._battle, foe, self._figure) for foe in self._foes if may_strike(self._battle, foe)}

    @cached_property
    def _avoided(self) -> set[Square]:
        """Return the squares within reach of a blow, where only a goal is worth stopping."""
        return set() if self.goal else squares_in_reach(self._battle, self._foes)

    @cached_property
    def _steps(self) -> dict[str, list[Square]]:
        return {foe.id: self._likely_steps(foe) for foe in self._foes}

    @cached_property
    def remaining(self) -> Callable[[Square], int] | None:
        """Return the walking distance from a square to the goal or the enemy, or None if no way is known."""
        if self.goal:
            xs, ys = zip(*self.goal.reach, strict=True)
            aims = tuple(Box(min(xs), min(ys), max(xs), max(ys)).squares())
        else:
            aims = (self._foes[0].at if self._foes else patrol_point(self._battle, self._figure),)
        return distance_to(self._battle, self._figure.at, aims)

    def _likely_steps(self, foe: Figure) -> list[Square]:
        """Return the squares that an enemy may fire from: its own, and the farthest of a free move each way."""
        if not self._thoroughness.looks_ahead or foe.is_craft:
            return [foe.at]
        ends = [foe.at, *walks(self._battle, foe, Speed.CAUTIOUS)]
        farthest = [max(ends, key=lambda at: at.x * east + at.y * south) for east, south in STEPS]
        return list(dict.fromkeys([foe.at, *farthest]))

    def _places(self, level: Speed, *, advancing: bool) -> list[Place]:
        """Return a sample of the moves at a level: to cover, away from the enemy, towards the aim, and others."""
        board, found = self._battle.board, walks(self._battle, self._figure, level)
        for at in self._avoided:
            found.pop(at, None)
        if not found:
            return []
        chosen = [min(found, key=self.remaining)] if advancing and self.remaining else []
        if self._foes and (self._thoroughness.looks_ahead or level is Speed.CAUTIOUS):
            foe, thoroughness = self._foes[0].at, self._thoroughness
            chosen += islice(_covered_from(board, foe, found), thoroughness.covered_places)
            is_in_reach = any(each.is_beside(self._figure.at) for each in self._blows.values())
            if thoroughness.looks_ahead or is_in_reach or self._safe_distance:
                chosen.append(max(found, key=lambda at: distance(at, foe)))
            if thoroughness.other_places:
                chosen += islice(found, len(STEPS))
                chosen += list(found)[:: -max(1, len(found) // thoroughness.other_places)]
        return [Place(found[at], level) for at in dict.fromkeys(chosen)]

    def _lines(self, shooter: Figure, target: Figure, origin: Square, to: Square) -> list[_Line]:
        """Return each attack that can be made between two squares."""
        board = self._battle.board
        if (line := sightline(board, origin, to)).walls:
            return []
        cover, metres = cover_dice(self._battle, target, line).pips, distance(origin, to) * board.square
        attacks = self.attacks(shooter, target)
        return [(each, band, cover) for each in attacks if (band := each.ranges and each.ranges.band(metres))]

    def _lines_to(self, at: Square) -> dict[str, list[_Line]]:
        """Return the attacks that each enemy could make on a square, by the enemy's id."""
        if at not in self._lines_of_fire:
            self._lines_of_fire[at] = {
                foe.id: [line for step in self._steps[foe.id] for line in self._lines(foe, self._figure, step, at)]
                for foe in (self._foes if self._thoroughness.looks_ahead or not self.goal else ())
            }
        return self._lines_of_fire[at]

    def _blows_taken(self, foe: Figure, at: Square) -> float:
        """Return the danger from an enemy's blows. One that is beside the character strikes it and not its friends.

        An enemy with no gun will come on in any case, so some danger fades only over the distance that it can run.
        """
        blows = self._blows[foe.id]
        danger = blows.danger(at)
        if danger and not blows.is_beside(at):
            danger *= self._share
        if not fights_hand_to_hand(foe):
            return danger
        run = max(1, span(self._battle, foe, Speed.HIGH).most)
        return danger + _BLOW * max(0.0, 1 - distance(at, foe.at) / (run + self._stride))

    def _plans_at(self, place: Place) -> list[Tactic]:
        moves = int(place.level is Speed.CRUISE)
        targets = self._foes if self._counts[-1].left > moves else ()
        own = [line for foe in targets for line in self._lines(self._figure, foe, place.at, foe.at)]
        if (key := (moves, *own)) not in self._series:
            self._series[key] = [
                (count, series_value(_best_shot(own, count), left - moves))
                for count, left in (self._counts if own else self._counts[:1])
            ]
        return [Tactic(place, count, fired) for count, fired in self._series[key]]

    def danger(self, place: Place, actions: int, *, crouches: bool = True) -> float:
        """Return the worth of what the character would take at a place: each enemy's shots or blows, the worse."""
        crouch, theirs, total = self._crouch_pips(place) if crouches else 0, self._lines_to(place.at), 0.0
        for foe in self._foes:
            fire = self._share * self._fire_taken(foe, lines, actions, crouch) if (lines := theirs.get(foe.id)) else 0.0
            total += max(fire, self._blows_taken(foe, place.at)) if foe.id in self._blows else fire
        return total

    def _crouch_pips(self, place: Place) -> int:
        """Return what crouching will add to the enemy's difficulty. It adds more to one who keeps moving (p98)."""
        if not self._thoroughness.looks_ahead or place.level is Speed.CRUISE:
            return 0
        is_moving = place.level or self._figure.doings.moved
        return self._battle.tables.dice("stance", "moving_crouched" if is_moving else "crouching").pips

    def _fire_taken(self, foe: Figure, lines: list[_Line], count: int, crouch: int) -> float:
        """Return the worth of an enemy's shots in the rest of this round, and half that of its first in the next."""

        def best(dodge_actions: int) -> float:
            return max(attack.value(band, 1, cover + crouch, dodge_actions) for attack, band, cover in lines)

        now = best(count if self._figure.actions().declared is None else 0) if shots_to_come(foe, 1) else 0.0
        return now + best(0) / 2

    def _gain(self, plan: Tactic, pull: float) -> float:
        """Return the worth of a tactic, leaving its danger aside."""
        away = self.remaining(plan.place.at) / self._stride if pull and self.remaining else 0.0
        bother = _RESTLESS if plan.place.level and not self._thoroughness.looks_ahead else 0.0
        return plan.fired - pull * away - bother

    def _best(self, plans: list[Tactic], gain: Callable[[Tactic], float], *, bold: bool = False) -> Tactic:
        """Return the tactic whose gain most exceeds its danger, or the first of several that are as good.

        Danger is slow to work out, so that is done only for a tactic that gains enough to be the best.
        """
        if len(plans) == 1:
            return plans[0]
        gains = [gain(plan) for plan in plans]
        best, most = 0, -inf
        for index in sorted(range(len(plans)), key=lambda each: -gains[each]):
            if gains[index] < most:
                break
            danger = self.danger(plans[index].place, plans[index].actions)
            score = gains[index] - (min(danger, _GOAL_PULL) / _BOLDNESS if bold else danger)
            if score > most or (score == most and index < best):
                best, most = index, score
        return plans[best]

    def _plans(self, level: Speed, *, advancing: bool) -> list[Tactic]:
        return [plan for place in self._places(level, advancing=advancing) for plan in self._plans_at(place)]

    def best_plan(self) -> tuple[Tactic, str]:
        """Return the best place and number of actions, and the reason for moving there."""
        plans = self._plans_at(Place((self._figure.at,)))
        if self._figure.doings.moved or (self.goal and self.goal.covers(self._figure.at)):
            return self._best(plans, lambda plan: plan.fired), ""
        advancing = bool(self.goal) or self._thoroughness.looks_ahead or not _with_a_fair_shot(plans)
        plans += self._plans(Speed.CAUTIOUS, advancing=advancing)
        if self.goal or self._thoroughness.looks_ahead or not _with_a_fair_shot(plans):
            plans += self._plans(Speed.CRUISE, advancing=True)
        firing = _with_a_fair_shot(plans) or (plans if self.keeps_a_blade_off else [])
        if self.goal or not firing:
            best = self._best(plans, lambda plan: self._gain(plan, _GOAL_PULL), bold=True)
            return best, _TO_GOAL if self.goal else _TO_ENEMY
        wary = [plan for plan in firing if not self._closes_with_a_blade(plan.place.at)]
        best = self._best(wary or firing, lambda plan: self._gain(plan, 0.0) + self._range_kept(plan.place.at))
        return best, self._why(best.place.at)

    @cached_property
    def keeps_a_blade_off(self) -> bool:
        """Return whether the nearest enemy fights hand to hand, and is in range already: no better shot is nearer."""
        if self.goal or not (self._foes and fights_hand_to_hand(self._foes[0])):
            return False
        return bool(self._lines(self._figure, self._foes[0], self._figure.at, self._foes[0].at))

    def _closes_with_a_blade(self, at: Square) -> bool:
        """Return whether a square is nearer than the present one to an enemy who fights hand to hand."""
        here = self._figure.at
        return any(distance(at, foe.at) < distance(here, foe.at) for foe in self._blades)

    @cached_property
    def _safe_distance(self) -> float:
        """Return the squares to a walk beyond the nearest enemy's reach, or 0 if that enemy is not outranged."""
        if not has_the_range(self._battle, self._figure, self._foes[:1]):
            return 0.0
        return firepower_of(self._battle, self._foes[0])[0].reach + self._stride

    def _range_kept(self, at: Square) -> float:
        """Return the worth of a square's distance from an outranged enemy."""
        return _RANGE_PULL * min(self._safe_distance, distance(at, self._foes[0].at)) / self._stride

    def _why(self, at: Square) -> str:
        board, here, foe = self._battle.board, self._figure.at, self._foes[0].at
        if sightline(board, foe, at).cover and not sightline(board, foe, here).cover:
            return _TO_COVER
        return _TO_RANGE if distance(at, foe) > distance(here, foe) + 1 else _TO_SHOOT
