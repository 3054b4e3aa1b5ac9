"""The GM keeps figures in reserve, and brings them on."""

from attrs import evolve, frozen

from sw_console.engine.command import Context, Plan, Query, Report
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.engine.parsing.grammar import Argument, argument, number
from sw_console.engine.parsing.names import named
from sw_console.games.d6.commands.base import SQUARE, YES_OR_NO, D6Command, everyone_in, titles_of
from sw_console.games.d6.commands.gm.gm_map import require_inside
from sw_console.games.d6.commands.gm.gm_roster import Placement, require_valid, take_out
from sw_console.games.d6.rules.rounds.reserves import bring_on, placed_for_arrival, reserves_named
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.scenario.map_features import LAST_ROUND
from sw_console.games.d6.state.battle import Battle, Reserve
from sw_console.games.d6.state.labels import typed_labels
from sw_console.games.d6.state.round_state import FRESH
from sw_console.games.d6.text.map_features import reserve_groups
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


def _reserve_titles(battle: Battle) -> dict[str, str]:
    figures = [each.figure for each in battle.reserves]
    groups = {name: name for each in figures for name in (each.squad, each.side) if name}
    return groups | {each.id: each.name for each in figures}


def _name_argument(*, present_too: bool) -> Argument:
    def titles(context: Context) -> dict[str, str]:
        return _reserve_titles(context.view) | (titles_of(context.view, squads=True) if present_too else {})

    def read(text: str, context: Context) -> str:
        missing = _("There is nobody called {name}.") if present_too else _("No reserve is called {name}.")
        return named(text, titles(context), missing, titles(context), typed_labels(context.view) if present_too else {})

    return Argument("ID", read, lambda context, earlier: titles(context), titles=titles)


@frozen
class KeepInReserve(D6Command):
    word = "reserve"
    summary = N_(
        "Keep a figure or a squad off the map, with no turn, until a given round or until it is told to arrive."
        " For one that waits already, change its round."
    )
    example = "reserve patrol 3"

    id: str = argument(_name_argument(present_too=True))
    round: int | None = argument(number("ROUND", 1, LAST_ROUND), None)
    hidden: bool = argument(YES_OR_NO, False, named=True)

    def _is_present(self, battle: Battle) -> bool:
        return self.id in battle.figures or self.id in battle.squads

    def plan(self, view: Battle) -> Plan:
        for figure in everyone_in(view, self.id) if self._is_present(view) else ():
            if figure.aboard:
                message = _("{name} is aboard a craft. Keep the craft in reserve, with its crew.")
                raise Refusal(Kind.ILLEGAL, message.format(name=figure.name))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        battle = tx.state
        changed = reserves_named(battle, [self.id])
        figures = [each.figure for each in changed]
        if self._is_present(battle):
            leaving = everyone_in(battle, self.id)
            going = [each for figure in leaving for each in (figure, *battle.crews.get(figure.id, ()))]
            figures += [evolve(each, hidden=self.hidden, doings=FRESH, held=None, trail=()) for each in going]
            take_out(tx, going)
        kept = (each for each in battle.reserves if each not in changed)
        tx.set(reserves=(*kept, *(Reserve(each, self.round) for each in figures)))
        tx.referee.tell("reserved", (), who=figures[0].name if len(figures) == 1 else self.id, number=self.round)


@frozen
class Arrive(D6Command):
    word = "arrive"
    summary = N_("Bring on a reserve, a squad of them or all of a side's: where they waited, or around a square.")
    example = "arrive patrol 12,7"

    id: str = argument(_name_argument(present_too=False))
    at: Square | None = argument(SQUARE, None)

    def plan(self, view: Battle) -> Placement:
        if self.at:
            require_inside(view, [self.at])
        figures = placed_for_arrival(view, reserves_named(view, [self.id]), self.at)
        require_valid(view, figures)
        return Placement(tuple(figures))

    def act(self, tx: D6Transaction, plan: Placement) -> None:
        bring_on(tx, reserves_named(tx.state, [self.id]), list(plan.figures))


class Reserves(Query):
    word = "reserves"
    summary = N_("List the figures that wait off the map. Only the GM knows of them.")

    def report(self, context: Context) -> Report:
        battle: Battle = context.view
        rows = [{"id": each.figure.id, "side": each.figure.side, "round": each.round} for each in battle.reserves]
        lines = [f"{id}: {words}" for id, words in reserve_groups(battle).items()]
        return Report({"reserves": rows}, lines or [_("There are no reserves.")])


COMMANDS = (KeepInReserve, Arrive, Reserves)
