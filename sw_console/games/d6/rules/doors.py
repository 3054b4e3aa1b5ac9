"""Opening and shutting doors (D4)."""

from collections.abc import Iterator
from itertools import islice

from sw_console.core.errors import Kind, Refusal
from sw_console.core.grid import Square
from sw_console.core.words import _
from sw_console.games.d6.rules import crew
from sw_console.games.d6.rules.actions import Task, outlay, spend, task
from sw_console.games.d6.rules.fight import Fight
from sw_console.games.d6.rules.geometry import box, gap, spot
from sw_console.games.d6.rules.ground import adjoining, is_wall, leaves_of, painted
from sw_console.games.d6.state import Battle, Figure


def _in_doorway(battle: Battle, door: Square, becomes: str) -> Iterator[tuple[Figure, Square]]:
    """Yield each figure that the door would shut on, with the square where they meet."""
    board, leaves = battle.board, leaves_of(battle.board, door)
    after = painted(board, leaves, becomes)
    for figure in battle.everyone:
        if battle.on_map(figure) and figure.blur is None and is_wall(after, door, figure.altitude):
            yield from ((figure, at) for at in leaves if not gap(box(board, figure), spot(at)))


def plan_door(battle: Battle, figure: Figure, at: Square) -> Task:
    """Return the action of opening or shutting the door on a square. Raises Refusal if there is none."""
    ground = battle.board.ground(*at)
    if not (ground and ground.becomes):
        raise Refusal(Kind.ILLEGAL, _("There is no door at {square}.").format(square=at))
    hand, faults = crew.hand(battle, figure, crew.ANY_STATION), []
    if not adjoining(battle.board, box(battle.board, hand.craft), spot(at)):
        faults.append(_("{name} must be beside the door at {square}.").format(name=figure.name, square=at))
    for other, square in islice(_in_doorway(battle, at, ground.becomes), 1):
        faults.append(_("{name} is in the way at {square} (D4).").format(name=other.name, square=square))
    return task(battle, hand, outlay(battle, hand), None, *faults)


def work_door(fight: Fight, plan: Task, at: Square) -> None:
    """Spend the action and open or shut the door. Somebody unseen in the doorway keeps it open, and is found."""
    board, figure = fight.battle.board, plan.hand.figure
    spend(fight, plan.hand, plan.outlay)
    ground = board.ground(*at)
    if not (ground and ground.becomes):
        return
    standing = _in_doorway(fight.battle, at, ground.becomes)
    if unseen := [other for other, _square in standing if not fight.seat_knows(other)]:
        fight.tell("door-blocked", who=figure, at=str(at))
        for other in unseen:
            fight.reveal(other.id)
        return
    fight.set(board=painted(board, leaves_of(board, at), ground.becomes))
    fight.look()
    fight.tell("door-opened" if ground.wall else "door-closed", who=figure, at=str(at))
