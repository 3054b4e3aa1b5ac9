"""What every command that handles an item checks: the action that it takes, the reach, and which item is meant."""

from sw_console.engine.command import Objection
from sw_console.games.d6.commands.gear.item_arguments import (
    Wanted,
    find_wanted,
)
from sw_console.games.d6.rules.combat.melee import within_reach
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.rounds.actions import ActionCost, Task, action_cost, task, why_helpless
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Stage
from sw_console.games.d6.translation import _


def plan_handling(view: Battle, figure: Figure, *faults: str, is_free: bool = False) -> Task:
    """Return the plan to handle an item, which takes an action only while a round's actions are under way."""
    operator = crew.on_foot(figure)
    if view.phase is Stage.ACTIONS and not (is_free or figure.is_craft):
        return task(view, operator, action_cost(view, operator, anywhere=True), None, *faults)
    why = "" if figure.is_craft else why_helpless(view, figure)
    helpless = [Objection(_("{name} is out of the fight: {why}.").format(name=figure.name, why=why))] if why else []
    return task(view, operator, ActionCost(0, 1, 1, tuple(helpless)), None, *faults)


def reach_fault(view: Battle, figure: Figure, other: Figure) -> str:
    """Return why the figure cannot reach the other, or "" if it can."""
    if view.carrier(figure).id == view.carrier(other).id or within_reach(view, figure, other):
        return ""
    return _("{target} is not beside {name} (D4).").format(target=other.name, name=figure.name)


def carried_item(view: Battle, id: str, wanted: Wanted) -> tuple[str, int]:
    """Return the name and count of the item that a figure is to handle."""
    from sw_console.games.d6.rules.gear.trade import carried

    return find_wanted(view, carried(view, view.figures[id]), wanted, view.figures[id].name)
