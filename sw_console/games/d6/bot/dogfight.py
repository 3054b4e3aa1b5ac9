"""The normal and hard bots as fighter pilots.

The hard one weighs each manoeuvre and number of actions against the best reply that each enemy could fly.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sw_console.engine.grid import Square
from sw_console.games.d6.bot.attacks import (
    HOPELESS,
    LATER_SHOT,
    MORE_ACTIONS,
    Attack,
    attacks_on,
    best_count,
    possible_actions,
    series_value,
    share_of_fire,
    shoot,
    shots_to_come,
)
from sw_console.games.d6.bot.choice import Choice
from sw_console.games.d6.bot.goals import (
    best_shot,
    destination,
    fire_choice,
    is_armed,
    move_choice,
    must_escape,
    nearest_enemies,
)
from sw_console.games.d6.bot.manoeuvres import RatedMove, Style, good_moves, is_cornered, manoeuvre_choices, rated_moves
from sw_console.games.d6.bot.shot_quality import firepower_of
from sw_console.games.d6.rules.combat.reactions import plan_evasion
from sw_console.games.d6.rules.combat.weapons import arcs_of
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.map.geometry import distance, range_towards, size, spot
from sw_console.games.d6.rules.movement.path import trace
from sw_console.games.d6.rules.movement.speed import free_levels, is_locked, levels_in_reach, span, top_speed
from sw_console.games.d6.rules.rounds.actions import must_keep_move
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.codes import Ranges
from sw_console.games.d6.state.enums import FACINGS, Arc, Band, EffectKind, Facing, Speed
from sw_console.i18n.translate import N_

_ENEMIES = 4
_USUAL_ACTIONS = 2
_CAUTION = 1.0
"""What a shot taken costs, beside the same shot fired."""
_POSITION = 0.01
"""The weight of a manoeuvre's own rating, which stands for the rounds to come."""
_FAILED_MOVE = 0.5
_MISJUDGED = 0.05
"""A move is dropped if the ground makes it this much less likely to succeed than it was rated."""
_TACTICS_TRIED = 40
_WORTH_EVADING = 0.03
_STAYS_IN_ARC = 0.6
"""The chance that an enemy who has yet to move is still a target afterwards."""
_FINDS_IT_AGAIN = 0.4
"""The chance that an enemy's later shots bear on a craft that moves after it."""
_ATTACKS_EVERY = 3
"""It never evades in so many rounds running, or two careful pilots would circle for ever."""
_EVADE = N_("The enemy's shots this round are worth more than its own, and full evasion spoils them.")
_MANOEUVRE = N_("Against the enemy's best replies, this move gives the most fire for the least in return.")
_FIRE_FIRST = N_("It fires now and keeps its move, to answer the enemy's.")


class Position(NamedTuple):
    at: Square
    facing: Facing


class Tactic(NamedTuple):
    """A way to spend the rest of the round."""

    score: float
    actions: int
    move: RatedMove | None
    fires_first: bool


@lru_cache(maxsize=32_768)
def _band(ranges: Ranges, arcs: tuple[Arc, ...] | None, square: float, facing: Facing, to: Square) -> Band | None:
    """Return the range band of a square, given relative to the shooter, or None if it is out of arc or of range."""
    origin = Square(0, 0)
    if arcs is None:
        return ranges.band(distance(origin, to) * square) if to != origin else None
    found = (range_towards(spot(origin), facing.turned(arc.quarters), spot(to)) for arc in arcs)
    return next((ranges.band(squares * square) for squares in found if squares), None)


class _Dogfight:
    """One pilot's exchange of fire with the nearest enemies, for the rest of the round."""

    def __init__(self, battle: Battle, figure: Figure, foes: list[Figure], attacks: list[Attack]) -> None:
        self._battle, self._figure, self._attacks = battle, figure, attacks
        self._craft = craft = battle.carrier(figure)
        self._here = Position(craft.at, craft.facing)
        self._foes = [foe for foe in foes if shots_to_come(foe, _USUAL_ACTIONS) and not foe.has(EffectKind.SPINNING)]
        self._theirs = {foe.id: attacks_on(battle, foe, [craft], gunners=True) for foe in self._foes}
        self._replies = {foe.id: list(self._replies_of(foe)) for foe in self._foes}
        self._share = _CAUTION * share_of_fire(battle, figure)
        self._keeps_move = must_keep_move(battle, crew.operator_at(battle, figure))
        self._bearings: dict[tuple[str, Square], set[tuple[Attack, Band, int]]] = {}

    def _replies_of(self, foe: Figure) -> Iterator[tuple[Position, int]]:
        """Yield where an enemy could fire from, and the actions that getting there takes."""
        yield Position(foe.at, foe.facing), 0
        if foe.doings.moved or is_locked(foe) or not foe.is_craft:
            return
        free = free_levels(self._battle, foe)
        for level in [each for each in levels_in_reach(self._battle, foe) if each is not Speed.ALL_OUT][:2]:
            for each in manoeuvre_choices(span(self._battle, foe, level), foe.sheet.is_flyer, foe.facing):
                yield Position(foe.at.moved(each.east, each.south), FACINGS[each.facing]), int(level not in free)

    def _band_from(self, attack: Attack, origin: Position, to: Square) -> Band | None:
        arcs, offset = arcs_of(attack.shot.owner, attack.shot.weapon), to.moved(-origin.at.x, -origin.at.y)
        return _band(attack.ranges, arcs, self._battle.board.square, origin.facing, offset) if attack.ranges else None

    def _danger(self, foe: Figure, at: Square, count: int) -> tuple[float, float]:
        """Return the worth of an enemy's first shot at a square, and of its later ones, after its best reply."""
        if (foe.id, at) not in self._bearings:
            self._bearings[foe.id, at] = {
                (attack, band, cost)
                for attack in self._theirs[foe.id]
                for origin, cost in self._replies[foe.id]
                if (band := self._band_from(attack, origin, at))
            }
        extra = count - self._keeps_move if self._figure.actions().declared is None else 0
        declared, left = foe.actions().declared or _USUAL_ACTIONS, shots_to_come(foe, _USUAL_ACTIONS)
        options = [(0.0, 0.0)]
        for attack, band, cost in self._bearings[foe.id, at]:
            value = attack.value(band, declared, None, extra)
            first = 0.0 if cost else value
            options.append((first, series_value(value, left - cost) - first))
        return max(options, key=lambda each: (sum(each), each))

    def _fire_taken(self, first_at: Square, later_at: Square, count: int, *, moves_later: bool) -> float:
        total = 0.0
        for foe in self._foes:
            later = self._danger(foe, later_at, count)[1]
            total += self._danger(foe, first_at, count)[0]
            total += later * _FINDS_IT_AGAIN if moves_later and not foe.doings.moved else later
        return self._share * total

    def _fire_given(self, origin: Position, count: int, shots: int, *, at_once: bool, kept: float) -> float:
        """Return the worth of so many shots from a position. `kept` is the chance that an unmoved target stays."""
        best = 0.0
        for attack in self._attacks if shots > 0 else ():
            target = attack.shot.target
            value = attack.value(self._band_from(attack, origin, target.at), count)
            first = value if at_once else 0.0
            best = max(best, first + (series_value(value, shots) - first) * (1.0 if target.doings.moved else kept))
        return best

    def tactics(self, moves: list[RatedMove]) -> Iterator[Tactic]:
        """Yield each way to spend the round: with no move, with a move now, and with a shot and then a move."""
        here, counts = self._here, possible_actions(self._figure)
        now = {count: max(each.value_now(count) for each in self._attacks) for count, _left in counts}
        for count, left in counts if not moves else ():
            score = series_value(now[count], left) - self._fire_taken(here.at, here.at, count, moves_later=False)
            yield Tactic(score, count, None, True)
        for move in moves:
            end = trace(here.at, here.facing, move.path).end
            there, cost = Position(end.at, end.facing), int(not move.free)
            base = -_POSITION * move.penalty - _FAILED_MOVE * (1 - move.odds)
            for count, left in counts if move.odds == 1 else counts[:2]:
                given = self._fire_given(there, count, left - cost, at_once=move.free, kept=_STAYS_IN_ARC)
                taken = self._fire_taken(there.at, there.at, count, moves_later=False)
                yield Tactic(base + given - taken, count, move, False)
                if left > 1 and now[count] >= HOPELESS:
                    given = now[count] + LATER_SHOT * self._fire_given(
                        there, count, left - 1 - cost, at_once=False, kept=1
                    )
                    taken = self._fire_taken(here.at, there.at, count, moves_later=True)
                    yield Tactic(base + given - taken, count, move, True)


def _evade(battle: Battle, figure: Figure) -> Choice | None:
    """Return a full evasion at the slowest level that allows one."""
    if battle.round % _ATTACKS_EVERY == 0 or figure.actions().declared is not None:
        return None
    for level in levels_in_reach(battle, battle.carrier(figure)):
        if level.rank < Speed.HIGH.rank and not plan_evasion(battle, figure, level).objections:
            return Choice(f"evade {figure.id} {level}", _EVADE)
    return None


def _carry_out(battle: Battle, figure: Figure, tactic: Tactic, attacks: list[Attack]) -> Choice | None:
    """Return the first command of a tactic, or None if the rules do not allow it."""
    must_declare = tactic.actions > 1 and figure.actions().declared is None
    if tactic.fires_first and not (tactic.move and must_declare):
        choice = shoot(battle, figure, attacks, tactic.actions)
        return choice._replace(why=_FIRE_FIRST) if choice and tactic.move else choice
    move = next(good_moves(battle, figure, [tactic.move]), None) if tactic.move else None
    if not (move and tactic.move) or move.objections or move.odds < tactic.move.odds - _MISJUDGED:
        return None
    if is_cornered(battle, move):
        return None
    if must_declare and (tactic.fires_first or move.action_cost.cost):
        return Choice(f"declare {figure.id} {tactic.actions}", MORE_ACTIONS)
    return move_choice(figure, move, _MANOEUVRE)


def _is_free_to_fight(battle: Battle, figure: Figure) -> bool:
    """Return whether a pilot has a small, sound craft, and nothing to do with it but fight."""
    craft = battle.carrier(figure)
    if craft.hidden or craft.held or craft.is_down or craft.doings.evading or craft.has(EffectKind.EXPLODING):
        return False
    is_nimble = battle.board.mapped and size(battle.board, craft.sheet) == (1, 1) and not is_locked(craft)
    can_fight = top_speed(battle, craft) is not Speed.STOPPED and is_armed(battle, craft)
    return is_nimble and can_fight and not (destination(battle, figure) or must_escape(battle, figure))


def _fire_from_here(battle: Battle, figure: Figure) -> Choice | None:
    """Return the best shot from where the craft is, or first the number of actions that makes the most of it."""
    if not (shot := best_shot(battle, figure, gunners=False)):
        return None
    if figure.actions().declared is not None:
        return fire_choice(figure, shot)
    attacks = [Attack(battle, shot)]
    return shoot(battle, figure, attacks, best_count(figure, attacks, moves=must_keep_move(battle, shot.operator)))


def decide_simply(battle: Battle, figure: Figure, luck: int) -> Choice | None:
    """Return the normal bot's next command for a lone pilot, or None where the easy bot's will do.

    It makes a free move before it declares, so that it knows how good its shots are.
    """
    craft, actions = battle.carrier(figure), figure.actions()
    is_alone = list(crew.posts(battle, figure)) == [LEAD]
    if not (is_alone and _is_free_to_fight(battle, figure) and nearest_enemies(battle, figure)):
        return None
    if craft.doings.moved:
        return _fire_from_here(battle, figure) or Choice("next")
    must_move = must_keep_move(battle, crew.operator_at(battle, figure))
    has_spare_action = actions.declared is None or actions.declared - actions.spent > 1
    if must_move and has_spare_action and (choice := _fire_from_here(battle, figure)):
        return choice
    rated = rated_moves(battle, figure, luck, Style.KEEP_RANGE)
    best, may_declare = rated[0], len(possible_actions(figure)) > 1
    if not (must_move or (best.free and best.shot)) and (choice := _fire_from_here(battle, figure)):
        return choice
    if may_declare and best.shot and not best.free and best.level is not Speed.ALL_OUT:
        return Choice(f"declare {figure.id} 2")
    move = next((each for each in good_moves(battle, figure, rated) if not each.objections), None)
    return move_choice(figure, move) if move else None


def decide_by_replies(battle: Battle, figure: Figure, luck: int) -> Choice | None:
    """Return the hard bot's next command for a pilot, or None where the normal bot's will do."""
    foes = nearest_enemies(battle, figure)[:_ENEMIES]
    if not _is_free_to_fight(battle, figure) or not (attacks := attacks_on(battle, figure, foes)):
        return None
    craft = battle.carrier(figure)
    reach = max(firepower_of(battle, each)[0].reach + span(battle, each, Speed.CRUISE).most for each in (craft, *foes))
    if distance(craft.at, foes[0].at) > reach:
        return None
    rated = [] if craft.doings.moved else rated_moves(battle, figure, luck, Style.KEEP_RANGE)
    moves = [each for each in rated if each.level is not Speed.ALL_OUT]
    if rated and (not moves or rated[0].level is Speed.ALL_OUT):
        return None  # it is a chase
    tactics = sorted(_Dogfight(battle, figure, foes, attacks).tactics(moves), key=lambda each: -each.score)
    if tactics[0].score < -_WORTH_EVADING and (choice := _evade(battle, figure)):
        return choice
    return next(filter(None, (_carry_out(battle, figure, each, attacks) for each in tactics[:_TACTICS_TRIED])), None)
