"""A declared escape (D1)."""

from sw_console.games.d6.rules.combat.targets import enemies
from sw_console.games.d6.rules.combat.weapons import HARMLESS, is_usable, ranges_here
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.map.geometry import range_between
from sw_console.games.d6.rules.map.walls_and_cover import sightline
from sw_console.games.d6.rules.movement.speed import is_locked
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, not_at_controls, task
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.translation import _


def threatens(battle: Battle, enemy: Figure, figure: Figure) -> bool:
    """Return whether an enemy has the figure in range and in sight, whichever way it faces now."""
    armed = (each for each in enemy.sheet.weapons if each.kind not in HARMLESS and is_usable(enemy, each))
    reach = max((ranges.limits[-1] for each in armed if (ranges := ranges_here(battle, enemy, each))), default=-1)
    if range_between(battle.board, enemy, figure) > reach:
        return False
    return not sightline(battle.board, enemy.at, figure.at, max(enemy.altitude, figure.altitude)).walls


def plan_escape(battle: Battle, figure: Figure) -> Task:
    """Return the action of leaving the fight, which needs the figure to be out of every enemy's reach."""
    operator, faults = crew.operator_at(battle, figure), []
    near = next((each for each in enemies(battle, operator.figure) if threatens(battle, each, operator.craft)), None)
    if near and battle.board.mapped:
        faults.append(
            _("{enemy} still has {name} in range. Get further away first (D1).").format(
                enemy=near.name, name=operator.craft.name
            )
        )
    if operator.craft.held:
        faults.append(_("{name} is held fast, and must break free first.").format(name=operator.craft.name))
    if is_locked(operator.craft):
        faults.append(_("{name} has no control, so cannot get away.").format(name=operator.craft.name))
    faults += [each.message for each in not_at_controls(battle, operator)]
    return task(battle, operator, action_cost(battle, operator, moving=True), None, *faults)
