"""What a round's end has in store for those who have not moved (D8) and those in a tractor beam (§19)."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from attrs import evolve, frozen

from sw_console.engine.command import Plan
from sw_console.engine.dice import Dice
from sw_console.engine.grid import Square
from sw_console.engine.referee import Referee
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.craft.tractor_beams import may_be_pulled
from sw_console.games.d6.rules.movement.move_resolve import owes_drift, plan_drift
from sw_console.games.d6.rules.movement.obstacles import Obstruction
from sw_console.games.d6.rules.rounds import turns
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.enums import Setting, translate_term
from sw_console.games.d6.translation import _


class Hazard(NamedTuple):
    """Something that will happen to a figure at the round's end, unless it acts."""

    figure: Figure
    kind: str
    """`wall` (which a planet is), `vehicle`, `edge` or `tractor`."""
    what: str = ""
    """The ground's name in English, or the other vehicle's."""
    at: Square | None = None

    def words(self) -> str:
        """Return the warning in the reader's language."""
        if self.kind == "tractor":
            line = _("{name} is in a tractor beam, which may draw it in at the round's end (§19).")
        elif self.kind == "edge":
            line = _("{name} has not moved, and will go straight on to the edge of the map (D8).")
        elif self.kind == "wall":
            line = _("{name} has not moved, and will go straight on into the {what} at {square} (D8).")
        else:
            line = _("{name} has not moved, and will go straight on into {what} at {square} (D8).")
        what = translate_term(self.what) if self.kind == "wall" else self.what
        return line.format(name=self.figure.name, what=what, square=self.at)


@frozen(slots=False)
class Forecast(Plan):
    """The warnings for a round's end. They are worked out only if somebody reads them."""

    battle: Battle
    passing: Sequence[Figure] | None = None
    """If given, the warnings are only for those of these figures whose pass gives up their last chance to move."""

    @cached_property
    def hazards(self) -> tuple[Hazard, ...]:
        return _at_the_end(self.battle) if self.passing is None else _after_passing(self.battle, self.passing)

    def data(self) -> dict[str, Any]:
        rows = [{"id": each.figure.id, "kind": each.kind, "at": each.at and list(each.at)} for each in self.hazards]
        return {"warnings": rows}

    def explain(self) -> list[str]:
        return [each.words() for each in self.hazards]


def _hazard(figure: Figure, stop: Obstruction) -> Hazard:
    if stop.figure:
        return Hazard(figure, "vehicle", stop.figure.name, stop.at)
    return Hazard(figure, "wall", stop.wall.name, stop.at) if stop.wall else Hazard(figure, "edge", at=stop.at)


def _crashes(battle: Battle, only: Collection[str] | None) -> Iterator[Hazard]:
    """Yield what each drifting figure would run into. Each meets the earlier ones where those end up."""
    if battle.board.setting is Setting.SPACE and not battle.board.rows:
        return
    for id in battle.roster if only is None else only:
        figure = battle.figures[id]
        if not (move := plan_drift(battle, figure) if owes_drift(battle, figure) else None):
            continue
        flight, stop = (figure, *move.wingmen), next(iter(move.seen), None)
        if stop and (stop.is_collision or not stop.figure):
            yield from (_hazard(each, stop) for each in flight)
        at = (figure.at, *(point.at for point in move.course.points))[stop.step if stop else -1]
        moved = {each.id: evolve(each, at=at, doings=evolve(each.doings, moved=move.effort)) for each in flight}
        battle = evolve(battle, figures=battle.figures | moved)


def _at_the_end(battle: Battle, only: Collection[str] | None = None) -> tuple[Hazard, ...]:
    """Return the warnings for the round's end, for everybody or `only` for these ids."""
    held = (each for each in battle.everyone if (only is None or each.id in only) and may_be_pulled(battle, each))
    return (*_crashes(battle, only), *(Hazard(each, "tractor") for each in held))


def _after_passing(battle: Battle, passing: Sequence[Figure]) -> tuple[Hazard, ...]:
    """Return the warnings for each of these figures whose pass gives up its last chance to move."""
    tx, stranded = D6Transaction(battle, Referee(Dice())), []
    for figure in passing:
        turns.pass_turn(tx, figure.id)
        craft, after = battle.carrier(figure), tx[figure.id]
        if craft.doings.moved or crew.operator_at(battle, craft).id != figure.id:
            continue
        lead_is_done = turns.due_at(battle, figure, LEAD) and not turns.due_at(tx.state, after, LEAD)
        if lead_is_done or not turns.due(tx.state, after):
            stranded.append(craft.id)
    return _at_the_end(tx.state, stranded)
