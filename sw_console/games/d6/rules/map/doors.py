"""Opening and shutting doors (D4)."""

from collections.abc import Iterator
from itertools import islice

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.map.geometry import box, gap, spot
from sw_console.games.d6.rules.map.locks import has_key, lock_at, lock_fault, replace_doors
from sw_console.games.d6.rules.map.walls_and_cover import adjoining, door_squares, is_wall, painted
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, spend, task
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.translation import _


def _in_doorway(battle: Battle, door: Square, becomes: str) -> Iterator[tuple[Figure, Square]]:
    """Yield each figure that the door would shut on, with the square where they meet."""
    board, leaves = battle.board, door_squares(battle.board, door)
    after = painted(board, leaves, becomes)
    for figure in battle.everyone:
        if battle.on_map(figure) and figure.blur is None and is_wall(after, door, figure.altitude):
            yield from ((figure, at) for at in leaves if not gap(box(board, figure), spot(at)))


def plan_door(battle: Battle, figure: Figure, at: Square) -> Task:
    """Return the action of opening or shutting the door on a square. Raises Refusal if there is none."""
    ground = battle.board.ground(*at)
    if not (ground and ground.becomes):
        raise Refusal(Kind.ILLEGAL, _("There is no door at {square}.").format(square=at))
    operator, faults = crew.operator_at(battle, figure, crew.ANY_STATION), [lock_fault(battle, figure, at)]
    if not adjoining(battle.board, box(battle.board, operator.craft), spot(at)):
        faults.append(_("{name} must be beside the door at {square}.").format(name=figure.name, square=at))
    for other, square in islice(_in_doorway(battle, at, ground.becomes), 1):
        faults.append(_("{name} is in the way at {square} (D4).").format(name=other.name, square=square))
    return task(battle, operator, action_cost(battle, operator), None, *faults)


def use_door(tx: D6Transaction, plan: Task, at: Square) -> None:
    """Spend the action and open or shut the door. Somebody unseen in the doorway keeps it open, and is found."""
    board, figure = tx.state.board, plan.operator.figure
    spend(tx, plan.operator, plan.action_cost)
    ground = board.ground(*at)
    if not (ground and ground.becomes):
        return
    standing = _in_doorway(tx.state, at, ground.becomes)
    if unseen := [other for other, _square in standing if not tx.seat_knows(other)]:
        tx.tell("door-blocked", who=figure, at=str(at))
        for other in unseen:
            tx.reveal(other.id)
        return
    if lock := lock_at(tx.state, at):
        replace_doors(tx, door_squares(board, at))
        if has_key(figure, lock.key):
            tx.tell("door-unlocked", who=figure, item=lock.key)
    tx.set(board=painted(board, door_squares(board, at), ground.becomes))
    tx.update_sight()
    tx.tell("door-opened" if ground.wall else "door-closed", who=figure, at=str(at))
