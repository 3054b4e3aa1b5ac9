"""Whose turn it is (§5, D19). It follows from what each figure has done, so adding or removing one skips nobody."""

from sw_console.games.d6.rules.combat.targets import has_target
from sw_console.games.d6.rules.combat.weapons import is_usable
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.rounds.action_order import sequence
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.enums import EffectKind, Speed, Stage


def _lead_is_idle(battle: Battle, figure: Figure) -> bool:
    """Return whether spinning or an all-out move leaves the pilot or character nothing to do."""
    craft = battle.carrier(figure)
    spinning = craft.has(EffectKind.SPINNING) and not craft.has(EffectKind.EXPLODING)
    if not (spinning or (craft.doings.moved is not None and craft.speed is Speed.ALL_OUT)):
        return False
    return figure.is_craft or crew.operator_at(battle, craft).id == figure.id


def _is_evading(battle: Battle, figure: Figure) -> bool:
    craft = battle.carrier(figure)
    return craft.doings.evading is not None and crew.operator_at(battle, craft).id == figure.id


def _owes_move(battle: Battle, figure: Figure) -> bool:
    """Return whether a figure in full evasion has yet to make its move, which is all that it may do (D20)."""
    doings = battle.carrier(figure).doings
    return (
        _is_evading(battle, figure) and not doings.moved and doings.evading is not Speed.STOPPED and battle.board.mapped
    )


def due_at(battle: Battle, figure: Figure, post: str) -> int | None:
    """Return the pass in which a post acts next, or None if it is done for the round."""
    actions, passes = figure.actions(post), figure.doings.passes
    coming = max(actions.turns, passes) + 1
    if post == LEAD:
        if _lead_is_idle(battle, figure):
            return None
        if _is_evading(battle, figure):
            return coming if _owes_move(battle, figure) else None
    if actions.declared is not None:
        usable = post == LEAD or is_usable(figure, figure.sheet.weapon(post))
        if actions.spent >= actions.declared or not usable:
            return None
        return coming if not actions.guns or has_target(battle, figure, figure.sheet.weapon(post)) else None
    return 1 if coming == 1 and (post == LEAD or has_target(battle, figure, figure.sheet.weapon(post))) else None


def due(battle: Battle, figure: Figure) -> int | None:
    """Return the pass in which a figure acts next, or None if it is done for the round."""
    if figure.doings.finished or not battle.in_fight(figure) or figure.has(EffectKind.DOWN) or figure.force.is_helpless:
        return None
    soonest = None
    for post in crew.posts(battle, figure):
        if (when := due_at(battle, figure, post)) and when == figure.doings.passes + 1:
            return when
        if when and (soonest is None or when < soonest):
            soonest = when
    return soonest


def pass_action(tx: D6Transaction, id: str) -> None:
    """Give up the action of each post that is due now. There is no delaying: it is gone."""
    figure = tx[id]
    now = figure.doings.passes + 1
    due_now = [post for post in crew.posts(tx.state, figure) if due_at(tx.state, figure, post) == now]
    for post in due_now:
        actions = figure.actions(post)
        tx.change_actions(id, post, turns=now, spent=min(actions.spent + 1, actions.declared or actions.spent), guns=0)
    battle, figure = tx.state, tx[id]
    gunners = any(due_at(battle, figure, post) for post in crew.posts(battle, figure) if post != LEAD)
    if LEAD in due_now and _owes_move(battle, figure) and not gunners:
        tx.change_round_state(id, finished=True)  # drifting will make the move


def pass_turn(tx: D6Transaction, id: str) -> None:
    """Pass the action that it has coming, whether or not the marker is on it yet."""
    if (passes := (due(tx.state, tx[id]) or 1) - 1) != tx[id].doings.passes:
        tx.change_round_state(id, passes=passes)
    pass_action(tx, id)


def advance(tx: D6Transaction) -> None:
    """Move the turn to the next figure that is due, unless the present one still is. With none, end the actions."""
    battle = tx.state
    if battle.phase not in (Stage.ACTIONS, Stage.END):
        return
    if current := battle.figures.get(battle.turn or ""):
        if due(battle, current) == current.doings.passes + 1:
            return
        tx.change_round_state(current.id, passes=current.doings.passes + 1)
        battle = tx.state
    best: tuple[int, Figure] | None = None
    for figure in sequence(battle):
        if best and figure.doings.passes + 1 >= best[0]:
            continue  # it cannot be due any sooner
        if (when := due(battle, figure)) and (best is None or when < best[0]):
            best = when, figure
            if when == 1:
                break
    if best is None:
        tx.set(phase=Stage.END, turn=None)
        return
    if best[1].doings.passes != best[0] - 1:
        tx.change_round_state(best[1].id, passes=best[0] - 1)
    tx.set(phase=Stage.ACTIONS, turn=best[1].id)
