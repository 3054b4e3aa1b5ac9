"""Calming down from a berserker rage (p308)."""

from attrs import evolve

from sw_console.games.d6.rules.combat.targets import enemies
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import against, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Part
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, attempt, task
from sw_console.games.d6.rules.species.traits import RAGE
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import DIE, NO_DICE
from sw_console.games.d6.state.enums import Attribute, EffectKind
from sw_console.games.d6.state.sheet import Rage
from sw_console.i18n.translate import N_


def plan_calming(battle: Battle, figure: Figure, rage: Rage) -> Task:
    """Return the Perception roll that ends a rage. It is harder while enemies remain, but always has a die."""
    operator, threatened = crew.on_foot(figure), any(enemies(battle, figure))
    spent = action_cost(battle, operator, anywhere=True)
    calm = evolve(figure, effects=tuple(each for each in figure.effects if each.mark is not EffectKind.ENRAGED))
    penalty = Part(RAGE, rage.calm_penalty if threatened else NO_DICE)
    check = skill_check(battle, crew.on_foot(calm), Attribute.PERCEPTION, spent.total, penalty)
    check = check._replace(pool=check.pool.plus(Part(N_("at least one die"), max(NO_DICE, DIE - check.pool.code))))
    difficulty = rated(battle, rage.calm if threatened else rage.calm_when_safe)
    return task(battle, operator, spent, against(operator, check, difficulty))


def calm_down(tx: D6Transaction, plan: Task) -> None:
    """Roll to end a rage."""
    if attempt(tx, plan, N_("calming down")).success:
        tx.remove_effects(plan.operator.id, EffectKind.ENRAGED)
        tx.tell("calmed", who=plan.operator.figure)
