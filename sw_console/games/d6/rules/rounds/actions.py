"""Declared actions, their penalty, and who may take one now (D19, §5)."""

from typing import Any, NamedTuple

from attrs import frozen

from sw_console.engine.command import Objection, Plan
from sw_console.engine.copying import fast_evolve
from sw_console.games.d6.rules.craft.crew import Operator, operator_at
from sw_console.games.d6.rules.dice.pool import Check
from sw_console.games.d6.rules.dice.rolls import Outcome, roll_check, wild_one_drops
from sw_console.games.d6.rules.dice.wording import check_lines, working
from sw_console.games.d6.rules.movement.speed import free_levels
from sw_console.games.d6.rules.sight.knowledge import knows
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.enums import EffectKind, Speed, Stage, translate_term
from sw_console.games.d6.translation import _, ngettext


class ActionCost(NamedTuple):
    """What something takes of an operator's actions."""

    cost: int
    declared: int
    total: int
    """Declared actions and extra reactions: every one after the first is a penalty."""
    objections: tuple[Objection, ...]


def out_of_fight(battle: Battle, figure: Figure) -> str:
    """Return in a word why a figure is out of the fight, or "" if it is still in it."""
    if battle.in_fight(figure):
        return ""
    if figure.is_down or figure.fate or figure.has(EffectKind.UNCONSCIOUS):
        return translate_term(figure.harm.condition if figure.is_down else figure.fate or EffectKind.UNCONSCIOUS)
    return out_of_fight(battle, battle.carrier(figure)) if figure.aboard else _("only a contact")


def is_bystander(battle: Battle, figure: Figure) -> bool:
    """Return whether a figure is out of the fight but able to act: it has got away, given up, or is in a wreck."""
    helpless = figure.is_down or figure.has(EffectKind.UNCONSCIOUS) or figure.blur is not None
    return not (helpless or battle.in_fight(figure))


def why_helpless(battle: Battle, figure: Figure) -> str:
    """Return in a word why a figure can do nothing, even away from the fight. Return "" if it can act."""
    return "" if is_bystander(battle, figure) else out_of_fight(battle, figure)


def unable(battle: Battle, operator: Operator, *, anywhere: bool = False) -> list[Objection]:
    """Return why an operator can do nothing at all. `anywhere` is for an action that a bystander may take too."""
    figure, name = operator.figure, operator.figure.name
    if why := why_helpless(battle, figure) if anywhere else out_of_fight(battle, figure):
        return [Objection(_("{name} is out of the fight: {why}.").format(name=name, why=why))]
    if figure.is_craft and not figure.crew:
        return [Objection(_('Nobody is at that station of {name}. A character can "board" it.').format(name=name))]
    if operator.misplaced:
        message = _('{name} is at the {station} station, which does not do that. "station" takes another.')
        return [Objection(message.format(name=name, station=translate_term(figure.station or "")))]
    if anywhere and is_bystander(battle, figure):
        return []
    if figure.force.is_helpless:
        return [Objection(_("{name} is in a trance or in agony, and can do nothing.").format(name=name))]
    if figure.has(EffectKind.DOWN):
        return [Objection(_("{name} has fallen, and cannot act yet (§14).").format(name=name), timing=True)]
    if figure.doings.finished and battle.in_rounds:
        return [Objection(_("{name} can do nothing more this round.").format(name=name), timing=True)]
    return []


def is_flying(battle: Battle, operator: Operator) -> bool:
    """Return whether this operator is the one who makes the figure's move."""
    return operator.post == LEAD and operator_at(battle, operator.craft).id == operator.id


def not_at_controls(battle: Battle, operator: Operator) -> list[Objection]:
    """Return an objection if the operator is a copilot, who flies only in place of a pilot who cannot."""
    if not operator.figure.aboard or operator.misplaced or is_flying(battle, operator):
        return []
    message = _('The pilot has the controls of {name}. "station" takes them over.')
    return [Objection(message.format(name=operator.craft.name))]


def must_keep_move(battle: Battle, operator: Operator) -> bool:
    """Return whether a figure cannot slow to a free move, and so must keep an action for its move (D19)."""
    craft = operator.craft
    if craft.speed is Speed.STOPPED or craft.doings.moved or not battle.in_rounds or not battle.board.mapped:
        return False
    if craft.harm.adrift or craft.has(EffectKind.SPINNING) or not is_flying(battle, operator):
        return False
    return not free_levels(battle, craft)


def out_of_turn(battle: Battle, operator: Operator, cost: int = 1) -> list[Objection]:
    """Return an objection if it is not the operator's turn, or it has acted in this pass."""
    if battle.phase is not Stage.ACTIONS:
        return []  # the phase has an objection of its own
    if battle.turn != operator.id:
        whose = battle.figures.get(battle.turn or "")
        message = _("It is {whose}'s turn, not {name}'s.") if whose else _("It is not {name}'s turn.")
        return [Objection(message.format(whose=whose and whose.name, name=operator.figure.name), timing=True)]
    if cost and operator.figure.actions(operator.post).turns > operator.figure.doings.passes:
        message = _('That crew member has acted in this pass (D19). Fire another weapon, or say "next".')
        return [Objection(message, timing=True)]
    return []


def move_only_objections(battle: Battle, operator: Operator) -> list[Objection]:
    """Return an objection if all-out (D9) or full evasion (D20) leaves the operator only the move."""
    craft, name = operator.craft, operator.figure.name
    all_out = craft.doings.moved and craft.speed is Speed.ALL_OUT
    if not ((all_out or craft.doings.evading or craft.doings.full_parry) and is_flying(battle, operator)):
        return []
    if all_out:
        message = _("{name} has gone all-out, which allows nothing else this round (D9).")
    else:
        message = _("{name} is in full defence, which allows only the move beside it (D20).")
    return [Objection(message.format(name=name), timing=True)]


def action_cost(
    battle: Battle, operator: Operator, cost: int = 1, *, moving: bool = False, anywhere: bool = False
) -> ActionCost:
    """Return what an action takes. Acting without a declaration declares the fewest actions that the rules allow.

    `anywhere` is for an action that needs no fight, such as first aid. A bystander has no turn, and takes it freely.
    """
    if anywhere and is_bystander(battle, operator.figure):
        return ActionCost(0, 1, 1, tuple(unable(battle, operator, anywhere=True)))
    actions, name = operator.figure.actions(operator.post), operator.figure.name
    keep = int(not moving and must_keep_move(battle, operator))
    declared = cost + keep if actions.declared is None else actions.declared
    objections = unable(battle, operator)
    if battle.in_rounds:
        objections += out_of_turn(battle, operator, cost) + ([] if moving else move_only_objections(battle, operator))
        left = declared - actions.spent
        if cost > left:
            message = ngettext(
                "That takes an action, and {name} has {left} left of the {declared} declared (D19).",
                "That takes {cost} actions, and {name} has {left} left of the {declared} declared (D19).",
                cost,
            )
            objections.append(Objection(message.format(cost=cost, name=name, left=left, declared=declared), True))
        elif cost + keep > left:
            message = _("{name} cannot slow to a free move, so must keep an action for the move (D19).").format(
                name=name
            )
            hint = "" if actions.spent else " " + _("Declare one more.")
            objections.append(Objection(message + hint, timing=True))
    return ActionCost(cost, declared, declared + actions.reactions, tuple(objections))


def close_free_moves(tx: D6Transaction, actor: Figure) -> None:
    """End the chance of a free move for those who acted before this figure (D9).

    A squad acts as one, and an actor whom they cannot see does not count.
    """
    battle = tx.state
    for other in battle.everyone:
        if other.doings.acted_last and other.id != actor.id:
            is_squad_mate = other.squad and other.squad == actor.squad
            if not is_squad_mate and knows(battle, other.side, tx[actor.id]):
                tx.change_round_state(other.id, acted_last=False)


def note_action(tx: D6Transaction, operator: Operator) -> None:
    """Record that an operator was the last to act, so that only it may still make a free move (D9)."""
    close_free_moves(tx, operator.figure)
    if not tx[operator.id].doings.acted_last:
        tx.change_round_state(operator.id, acted_last=True)


def spend(tx: D6Transaction, operator: Operator, cost: ActionCost) -> None:
    """Use up an operator's actions, which ends any aim and makes it the last to have acted (D9, D19)."""
    if not cost.cost:
        return
    close_free_moves(tx, operator.figure)
    tx.remove_effects(operator.id, EffectKind.AIMING)
    figure = tx[operator.id]
    actions = figure.actions(operator.post)
    spent, turns = actions.spent + cost.cost, max(actions.turns, figure.doings.passes) + 1
    actions = fast_evolve(actions, declared=max(cost.declared, spent), spent=spent, turns=turns, guns=0)
    tx.change_round_state(operator.id, crew={**figure.doings.crew, operator.post: actions}, acted_last=True)


def no_dice(check: Check) -> list[Objection]:
    """Return an objection if a check has no whole die, since such a code cannot be used (§1)."""
    if check.pool.code.dice:
        return []
    return [Objection(_("That leaves no die to roll: {working} (§1).").format(working=working(check.pool.stored())))]


@frozen
class Task(Plan):
    """A plan that takes an operator's action, and perhaps a roll."""

    operator: Operator
    action_cost: ActionCost
    check: Check | None = None
    drop: bool = False
    notes: tuple[str, ...] = ()

    def data(self) -> dict[str, Any]:
        if self.check is None:
            return {}
        if self.check.against is None:
            return {"pool": str(self.check.pool)}
        return {"pool": str(self.check.pool), "difficulty": self.check.difficulty, "odds": self.check.odds(self.drop)}

    def explain(self) -> list[str]:
        return [*(check_lines(self.check, self.drop) if self.check else ()), *self.notes]


def task(
    battle: Battle,
    operator: Operator,
    cost: ActionCost,
    check: Check | None,
    *against: str,
    notes: tuple[str, ...] = (),
) -> Task:
    """Return a task with its objections. `against` are the rules that it breaks; empty ones are skipped."""
    objections = (
        *cost.objections,
        *(Objection(each) for each in against if each),
        *(no_dice(check) if check else ()),
    )
    return Task(operator, cost, check, wild_one_drops(battle), notes, objections=objections)


def attempt(tx: D6Transaction, task: Task, what: str) -> Outcome:
    """Spend the action, roll, and tell how it went. `what` names it, in English."""
    assert task.check
    spend(tx, task.operator, task.action_cost)
    outcome = roll_check(tx, task.operator.id, task.check)
    kind = "succeeded" if outcome.success else "failed"
    tx.tell(kind, who=task.operator.figure, what=term(what), roll=outcome.roll, against=outcome.against)
    tx.referee.report(total=outcome.roll.total, success=outcome.success)
    return outcome
