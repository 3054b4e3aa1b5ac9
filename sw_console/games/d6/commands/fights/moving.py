"""Moving, evading, and leaving the fight."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import frozen

from sw_console.engine.command import Context, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.grid import Square
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.parsing.grammar import Argument, argument, choice, number, square
from sw_console.games.d6.commands.base import (
    FIGURE,
    SPEED,
    SQUARE,
    TARGET,
    UNIT,
    FigureCommand,
    plan_with_objections,
    read_facing,
    require_map,
)
from sw_console.games.d6.rules.combat import squads
from sw_console.games.d6.rules.combat.reactions import evade, plan_evasion
from sw_console.games.d6.rules.map import doors
from sw_console.games.d6.rules.movement.escape import plan_escape
from sw_console.games.d6.rules.movement.move_plan import Extras, Movement, distances, plan_move
from sw_console.games.d6.rules.movement.move_resolve import make_move
from sw_console.games.d6.rules.movement.path import Path, PathStep, read_path
from sw_console.games.d6.rules.movement.routes import find_move
from sw_console.games.d6.rules.rounds.actions import Task, out_of_fight, spend
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.enums import Facing, Fate, Speed
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


class Route(NamedTuple):
    """A move as it was typed: a speed, and either a path or a destination."""

    level: Speed | None
    path: Path | None = None
    to: Square | None = None
    facing: Facing | None = None


def read_route(text: str, context: Context) -> Route:
    """Parse `LEVEL PATH` or `[LEVEL] to X,Y [FACING]`. Raise ValueError if it is neither."""
    words = text.lower().replace(", ", ",").split()
    level = None if words[0] == "to" else one_of(words.pop(0), Speed)
    if words[:1] != ["to"]:
        return Route(level, read_path(" ".join(words)) if words else None)
    if len(words) not in (2, 3):
        raise ValueError(_('After "to", give a square and perhaps a facing, as in: to 12,7 E'))
    return Route(level, to=square(words[1]), facing=read_facing(words[2]) if words[2:] else None)


def _complete_route(context: Context, earlier: list[str]) -> Iterable[str]:
    if len(earlier) == 1:
        return [*Speed, "to"]
    if earlier[-2:-1] == ["to"]:
        return Facing
    return ["to"] if len(earlier) == 2 and earlier[1] != "to" else []


@frozen
class Move(FigureCommand):
    word = "move"
    summary = N_(
        'Move along a path, or "to" a square by the easiest one. A path is squares ahead, l and r to turn, '
        "u a half-loop, "
        "o a loop, 4>2 and 4<2 to slip, 4^2 and 4v2 to climb and dive (^4 and v4 vertically), j a jump and s a spin."
    )
    example = "move red1 cruise 2r6, or move red1 to 12,7 E"

    id: str = argument(UNIT)
    route: Route = argument(Argument("LEVEL PATH|[LEVEL] to X,Y [FACING]", read_route, _complete_route, rest=True))
    climb: int = argument(number("SQUARES", -100, 100), 0, named=True)
    ram: str | None = argument(TARGET, None, named=True)
    risk: str | None = argument(FIGURE, None, named=True)
    spiral: int = argument(number("DEGREES", 0, 3600), 0, named=True)
    stunt: str | None = argument(choice("KIND", data_file("tables")["stunt"]), None, named=True)

    def actor(self, view: Battle) -> str:
        return GM if self.risk else super().actor(view)  # D4: the GM declares a risk of collision

    def plan(self, view: Battle) -> Movement | squads.March:
        require_map(view)
        figure = squads.members(view, self.id)[0] if self.id in view.squads else view.figures[self.id]
        level, path, to, facing = self.route
        extras = Extras(self.ram, self.risk, self.spiral, self.stunt)
        if to is not None or level is None:
            move = find_move(view, figure, level, to or figure.at, facing, self.climb, extras)
        elif self.climb:
            raise Refusal(Kind.SYNTAX, _('"climb=" goes with "to". In a path, write a climb as 4^2.'))
        else:
            least = distances(view, view.carrier(figure), level).least
            if path is None:
                path = (PathStep(ahead=least),) if least else ()
            move = plan_move(view, figure, level, path, extras)
        return squads.plan_march(view, self.id, move, path, facing) if self.id in view.squads else move

    def act(self, tx: D6Transaction, plan: Movement | squads.March) -> None:
        if isinstance(plan, Movement):
            make_move(tx, plan)
        else:
            squads.march(tx, plan)


@frozen
class Evade(FigureCommand):
    word = "evade"
    summary = N_("Full evasion: its roll is added to every shot at the figure this round. A move at LEVEL is to come.")
    example = "evade red1 cruise"

    level: Speed = argument(SPEED)

    def plan(self, view: Battle) -> Task:
        return plan_evasion(view, view.figures[self.id], self.level)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        tx.referee.report(total=evade(tx, plan, self.level))


@frozen
class Escape(FigureCommand):
    word = "escape"
    summary = N_("Leave the fight, once no enemy has the figure in range.")

    def plan(self, view: Battle) -> Task:
        return plan_escape(view, view.figures[self.id])

    def act(self, tx: D6Transaction, plan: Task) -> None:
        spend(tx, plan.operator, plan.action_cost)
        tx.tell("left", who=plan.operator.craft, fate=Fate.ESCAPED)
        tx.change(plan.operator.craft.id, fate=Fate.ESCAPED, trail=())


@frozen
class Surrender(FigureCommand):
    word = "surrender"
    summary = N_("Give up. The figure stays where it is, out of the fight.")

    def plan(self, view: Battle) -> Plan:
        figure = view.figures[self.id]
        why = out_of_fight(view, figure)
        return plan_with_objections(why and _("{name} is out of the fight: {why}.").format(name=figure.name, why=why))

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        tx.reveal(self.id)
        tx.tell("left", who=tx[self.id], fate=Fate.SURRENDERED)
        tx.change(self.id, fate=Fate.SURRENDERED, speed=Speed.STOPPED)


@frozen
class UseDoor(FigureCommand):
    word = "door"
    summary = N_('Open or close the door on a square beside the figure, for an action. The GM can also "paint" it.')
    example = "door han 12,7"

    at: Square = argument(SQUARE)

    def plan(self, view: Battle) -> Task:
        return doors.plan_door(view, view.figures[self.id], self.at)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        doors.use_door(tx, plan, self.at)


COMMANDS = (Move, Evade, Escape, Surrender, UseDoor)
