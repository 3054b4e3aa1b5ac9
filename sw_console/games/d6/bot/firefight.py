"""The normal and hard bots on foot: when to move, crouch, declare, shoot or close in."""

from collections.abc import Callable

from sw_console.engine.grid import Square
from sw_console.games.d6.bot import on_foot
from sw_console.games.d6.bot.attacks import (
    MOST_ACTIONS,
    attacks_on,
    best_count,
    possible_actions,
    series_value,
    shoot,
)
from sw_console.games.d6.bot.blows import may_strike, squares_in_reach
from sw_console.games.d6.bot.choice import Choice
from sw_console.games.d6.bot.goals import destination, move_choice, nearest_enemies, own_goals
from sw_console.games.d6.bot.places import (
    FAIR_SHOT,
    Place,
    PlaceChooser,
    Tactic,
    Thoroughness,
    fights_hand_to_hand,
    has_the_range,
    runs_under_fire,
    standing,
)
from sw_console.games.d6.bot.walking import STEPS, plan_walk, walks
from sw_console.games.d6.rules.combat import melee, stances
from sw_console.games.d6.rules.combat.fire_plan import line_of_fire
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import action_penalty
from sw_console.games.d6.rules.dice.pool import Part
from sw_console.games.d6.rules.map.doors import plan_door
from sw_console.games.d6.rules.map.walls_and_cover import sightline
from sw_console.games.d6.rules.rounds.actions import action_cost
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import EffectKind, Speed
from sw_console.games.d6.state.force import Gift
from sw_console.i18n.translate import N_

_SURE_BLOW = 0.6
_RETHINKS_EVERY = 3
_TO_STRIKE = N_("It can reach the enemy and strike in this round.")
_MOVE_AND_SHOOT = N_("It needs one action to move and more to attack.")
_CROUCH = N_("It is under fire, and crouching makes it harder to hit for no action.")
_STAND = N_("It needs its full Move.")
_HOLD = N_("Its side has only to hold out, and no enemy is in sight.")
_MORE_BLOWS = N_("It is skilled enough to land more blows than the extra actions cost.")


def next_step(battle: Battle, figure: Figure, plan: Tactic, why: str) -> Choice | None:
    """Return the next step of a plan that has a move: standing up, declaring, or the move itself."""
    if not plan.place.level:
        return None
    move = plan_walk(battle, figure, plan.place.level, plan.place.walk)
    if move.objections and figure.has(EffectKind.CROUCHING):
        upright = standing(figure)
        can_move = not plan_walk(battle.with_figure(upright), upright, plan.place.level, plan.place.walk).objections
        return Choice(f"stance {figure.id} standing", _STAND) if can_move else None
    if move.objections:
        return None
    if move.action_cost.cost and plan.actions > 1 and figure.actions().declared is None:
        return Choice(f"declare {figure.id} {plan.actions}", _MOVE_AND_SHOOT)
    return move_choice(figure, move, why)


def _open_door(battle: Battle, figure: Figure, remaining: Callable[[Square], int]) -> Choice | None:
    """Return the opening of a shut door beside the figure, if its way leads through it."""
    for at in (figure.at.moved(*step) for step in STEPS):
        ground = battle.board.ground(*at)
        is_ahead = ground and ground.wall and ground.becomes and remaining(at) < remaining(figure.at)
        if is_ahead and not plan_door(battle, figure, at).objections:
            return Choice(f"door {figure.id} {at}")
    return None


def _fire(
    battle: Battle, figure: Figure, foes: list[Figure], count: int | None, fight: PlaceChooser | None = None
) -> Choice | None:
    """Return the next step of shooting from where the figure is. With no `count`, it chooses its number of actions."""
    if line := battle.board.mapped and on_foot.grenade_line(battle, figure, foes):
        return Choice(line)
    targets = [foe for foe in foes if not (battle.board.mapped and line_of_fire(battle, figure, foe).walls)]
    if fight:
        attacks = [each for foe in targets for each in fight.attacks(figure, foe)]
    else:
        attacks = attacks_on(battle, figure, targets)
    if not attacks:
        return None
    count = count or (1 if runs_under_fire(battle, figure, foes) else best_count(figure, attacks))
    return shoot(battle, figure, attacks, count)


def _may_crouch(battle: Battle, figure: Figure, foes: list[Figure]) -> bool:
    is_shot_at = not all(map(fights_hand_to_hand, foes))
    is_free = not (figure.has(EffectKind.PINNED) or action_cost(battle, crew.on_foot(figure)).objections)
    return is_shot_at and is_free and stances.stance_of(figure) == stances.STANDING


def _prefers_blows(battle: Battle, figure: Figure, foes: list[Figure]) -> bool:
    """Return whether a character has no gun, parries with a lightsaber, or has a blade and an enemy within reach."""
    if fights_hand_to_hand(figure) or figure.force.with_gift(Gift.PARRY_BOLTS):
        return True
    has_blade = bool(foes) and not foes[0].is_craft and len(melee.melee_weapons(figure)) > 1
    may_reach = has_blade and (figure.force.holding or melee.within_reach(battle, figure, foes[0]))
    return bool(may_reach) and not melee.plan_strike(battle, figure, foes[0]).objections


def _close_combat(battle: Battle, figure: Figure, foes: list[Figure]) -> Choice | None:
    """Return a declaration of several blows, or a way to reach the enemy and strike in one round."""
    if figure.has(EffectKind.CROUCHING):
        return Choice(f"stance {figure.id} standing", _STAND)
    if not foes or foes[0].is_craft or len(possible_actions(figure)) == 1:
        return None
    blow = melee.plan_strike(battle, figure, foes[0])
    if not (check := blow.check):
        return None

    def odds(count: int) -> float:
        harder = check._replace(pool=check.pool.plus(Part("", action_penalty(battle, count))))
        return harder.odds(blow.drop) if harder.odds(blow.drop) > _SURE_BLOW or count == 1 else 0.0

    if not blow.objections:
        count = max(range(1, MOST_ACTIONS), key=lambda each: series_value(odds(each), each))
        return Choice(f"declare {figure.id} {count}", _MORE_BLOWS) if count > 1 else None
    for level in () if figure.doings.moved or not battle.board.mapped else (Speed.CAUTIOUS, Speed.CRUISE):
        found = walks(battle, figure, level)
        beside = [found[at] for step in STEPS if (at := foes[0].at.moved(*step)) in found]
        if beside and (level is Speed.CAUTIOUS or odds(2)):
            return next_step(battle, figure, Tactic(Place(min(beside, key=len), level), 2, 0.0), _TO_STRIKE)
    return None


def _holds_its_ground(battle: Battle, figure: Figure) -> bool:
    has_contact = any(each.blur is not None for each in battle.everyone)
    lasts = any(goal.survive is not None for goal in own_goals(battle, figure))
    return lasts and not has_contact and not destination(battle, figure)


def decide(battle: Battle, figure: Figure, thoroughness: Thoroughness) -> Choice | None:
    """Return a character's next command, or None where the easy bot's will do."""
    foes = nearest_enemies(battle, figure)
    if figure.held or figure.hidden:
        return None
    if not foes and _holds_its_ground(battle, figure):
        return Choice(f"next {figure.squad or ''}".strip(), _HOLD)
    if _prefers_blows(battle, figure, foes):
        return _close_combat(battle, figure, foes)
    if not battle.board.mapped:
        return _fire(battle, figure, foes, None)
    in_sight = [foe for foe in foes if not sightline(battle.board, foe.at, figure.at).walls]
    foes = [*in_sight, *(foe for foe in foes if all(foe is not each for each in in_sight))][: thoroughness.enemies]
    if thoroughness.looks_ahead and in_sight and figure.doings.moved and _may_crouch(battle, figure, foes):
        return Choice(f"stance {figure.id} crouching", _CROUCH)
    count = figure.actions().declared
    is_settled = figure.doings.moved or figure.actions().spent or _is_dug_in(battle, figure, in_sight)
    if is_settled and figure.doings.moved and not in_sight and count:
        return None
    if is_settled and (count or not thoroughness.looks_ahead) and (choice := _fire(battle, figure, foes, count)):
        return choice
    return manoeuvre(battle, figure, foes, thoroughness)


def _is_dug_in(battle: Battle, figure: Figure, foes: list[Figure]) -> bool:
    """Return whether a character has crouched where it is, and has no pressing reason to think again."""
    if not (foes and figure.has(EffectKind.CROUCHING)) or destination(battle, figure):
        return False
    if figure.actions().declared is not None:
        return False
    if any(each.mark is EffectKind.CROUCHING and each.since == battle.round for each in figure.effects):
        return True  # it has only just chosen this place
    if may_strike(battle, foes[0]) and melee.within_reach(battle, foes[0], figure):
        return False
    return bool(battle.round % _RETHINKS_EVERY) and not has_the_range(battle, figure, foes[:1])


def manoeuvre(battle: Battle, figure: Figure, foes: list[Figure], thoroughness: Thoroughness) -> Choice | None:
    """Return the first command of the best tactic: a door, a move, a crouch or a shot."""
    fight = PlaceChooser(battle, figure, foes, thoroughness)
    plan, why = fight.best_plan()
    is_travelling = fight.goal or (plan.fired < FAIR_SHOT and not fight.keeps_a_blade_off)
    if is_travelling and fight.remaining and (choice := _open_door(battle, figure, fight.remaining)):
        return choice
    if choice := next_step(battle, figure, plan, why):
        return choice
    if is_travelling and not (fight.remaining or figure.doings.moved):
        return None  # the way needs a roll, which the easy bot weighs
    choice = _fire(battle, figure, foes, plan.actions, fight)
    if choice and (thoroughness.looks_ahead or not fight.goal) and _may_crouch(battle, figure, foes):
        return Choice(f"stance {figure.id} crouching", _CROUCH)
    stays = fight.keeps_a_blade_off or not (is_travelling or plan.place.level)
    return choice or (Choice("next") if stays else None)


def routine_line(battle: Battle, figure: Figure, luck: int) -> str:
    """Return the easy bot's line, except that a shooter with no goal stops short of an enemy who may strike."""
    foes = nearest_enemies(battle, figure)
    closes_in = destination(battle, figure) or _prefers_blows(battle, figure, foes)
    return on_foot.decide(battle, figure, luck, () if closes_in else squares_in_reach(battle, foes)) or "next"
