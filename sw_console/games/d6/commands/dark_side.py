"""Calling on the dark side, and the way back from it (p88, pp179-180)."""

from attrs import frozen

from sw_console.engine.command import Objection, Plan
from sw_console.engine.parsing.grammar import argument
from sw_console.games.d6.commands.base import (
    FIGURE,
    YES_OR_NO,
    D6Command,
    FigureCommand,
    plan_with_objections,
    require_character,
)
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.force import dark_side
from sw_console.games.d6.rules.force.boosts import is_fallen
from sw_console.games.d6.rules.force.upkeep import change_conscience
from sw_console.games.d6.rules.rounds.actions import ActionCost, Task, task, why_helpless
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.force import Atonement
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


@frozen
class CallOnDarkSide(FigureCommand):
    word = "darkside"
    summary = N_(
        "Call on the dark side for a Force Point, spent at once. It always earns a Dark Side Point, and failure has a "
        "price. It is harder with harm=no, for a deed that is to hurt nobody."
    )

    harm: bool = argument(YES_OR_NO, True, named=True)

    def plan(self, view: Battle) -> Task:
        figure = view.figures[self.id]
        require_character(figure)
        why, objections = why_helpless(view, figure), []
        if why:
            objections.append(Objection(_("{name} is out of the fight: {why}.").format(name=figure.name, why=why)))
        if figure.sheet.is_droid:
            objections.append(Objection(_("A droid cannot call on the dark side.")))
        warning = _("Warning: this gives {name} a Dark Side Point, and failure costs points or dice (p88).")
        check = dark_side.calling_check(view, figure, harmless=not self.harm)
        cost = ActionCost(0, 0, 0, tuple(objections))
        return task(view, crew.on_foot(figure), cost, check, notes=(warning.format(name=figure.name),))

    def act(self, tx: D6Transaction, plan: Task) -> None:
        assert plan.check
        dark_side.call_on_dark_side(tx, self.id, plan.check)


def _cannot_atone(battle: Battle, figure: Figure) -> str:
    require_character(figure)
    if is_fallen(battle, figure):
        return _('{name} has turned to the dark side, and must first come back with "redeem" (p180).').format(
            name=figure.name
        )
    return "" if figure.sheet.dark_side_points else _("{name} has no Dark Side Point.").format(name=figure.name)


@frozen
class Atone(FigureCommand):
    word = "atone"
    summary = N_('Begin to atone for Dark Side Points, or with "no" give it up. A new point starts the time again.')

    begins: bool = argument(YES_OR_NO, True)

    def plan(self, view: Battle) -> Plan:
        figure = view.figures[self.id]
        if self.begins == (figure.force.conscience.atonement is not None):
            message = _("{name} is atoning already.") if self.begins else _("{name} is not atoning.")
            return plan_with_objections(message.format(name=figure.name))
        return plan_with_objections(_cannot_atone(view, figure) if self.begins else "")

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        figure = tx[self.id]
        change_conscience(tx, self.id, atonement=Atonement() if self.begins else None)
        if self.begins:
            days, adventures = dark_side.days_to_atone(tx.state, figure), tx.tables["atonement"]["adventures_a_point"]
            tx.tell_sides([figure.side], "atoning", who=figure, days=days, count=adventures)
        else:
            tx.tell_sides([figure.side], "stopped-atoning", who=figure)


@frozen
class Absolve(D6Command):
    word = "absolve"
    summary = N_("Lift one Dark Side Point from a character who has atoned long enough, and well.")

    id: str = argument(FIGURE)

    def plan(self, view: Battle) -> Plan:
        figure = view.figures[self.id]
        early = _('{name} has not atoned for {days} days, or for enough adventures (p180). "atone" begins it.')
        early = early.format(name=figure.name, days=dark_side.days_to_atone(view, figure))
        return plan_with_objections(
            _cannot_atone(view, figure) or ("" if dark_side.has_atoned(view, figure) else early)
        )

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        dark_side.absolve(tx, self.id)


@frozen
class Redeem(D6Command):
    word = "redeem"
    summary = N_("Bring a fallen character back to the light. They lose every Force Point and Character Point.")

    id: str = argument(FIGURE)

    def plan(self, view: Battle) -> Plan:
        figure = view.figures[self.id]
        fault = _("{name} has not turned to the dark side.").format(name=figure.name)
        return plan_with_objections("" if is_fallen(view, figure) else fault)

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        dark_side.redeem(tx, self.id)


COMMANDS = (CallOnDarkSide, Atone, Absolve, Redeem)
