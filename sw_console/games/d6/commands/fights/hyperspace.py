"""Commands for plotting and making jumps, ramming in hyperspace, and calls."""

from typing import TYPE_CHECKING

from attrs import evolve, frozen

from sw_console.engine.command import Plan
from sw_console.engine.event import GM
from sw_console.engine.grid import Square
from sw_console.engine.parsing.grammar import TEXT, argument, choice, number
from sw_console.games.d6.commands.base import (
    DIFFICULTY,
    SQUARE,
    TARGET,
    YES_OR_NO,
    FigureCommand,
    plan_with_objections,
    require_map,
)
from sw_console.games.d6.commands.galaxy.galaxy_arguments import SYSTEM
from sw_console.games.d6.rules.craft import hyperspace
from sw_console.games.d6.rules.rounds.actions import Task
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.enums import EffectKind
from sw_console.games.d6.state.tables import data_file
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.compendium.systems import System


@frozen
class Plot(FigureCommand):
    word = "plot"
    summary = N_("Start calculating a jump, for an action. The tracker counts the rounds down.")
    example = "plot falcon precomputed"

    route: str = argument(choice("ROUTE", data_file("tables")["calculation"]), "precomputed")

    def plan(self, view: Battle) -> Task:
        return hyperspace.plan_plot(view, view.figures[self.id], self.route)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        hyperspace.plot(tx, plan, self.route)


@frozen
class Jump(FigureCommand):
    word = "jump"
    summary = N_(
        "Roll astrogation and jump, for an action. With no course set, the base difficulty is doubled. hours= is time "
        "saved (or added, if negative), to= the destination or trip= the route's standard hours, and atmosphere=yes "
        "arrives in one."
    )
    example = "jump falcon trip=16 hours=2"

    base: Rating | None = argument(DIFFICULTY, None, named=True)
    obstacles: int = argument(number("N", 0, 999), 0, named=True)
    hours: int = argument(number("N", -999, 999), 0, named=True)
    trip: int | None = argument(number("HOURS", 1, 99_999), None, named=True)
    atmosphere: bool = argument(YES_OR_NO, False, named=True)
    to: "System | None" = argument(SYSTEM, None, named=True)

    def actor(self, view: Battle) -> str:
        return GM if self.base else self.id  # §21: the GM sets the base difficulty

    @property
    def _trip(self) -> hyperspace.Trip:
        return hyperspace.Trip(self.base, self.hours, self.obstacles, self.trip, self.atmosphere)

    def plan(self, view: Battle) -> Task:
        figure = view.figures[self.id]
        craft = view.carrier(figure)
        if not (craft.is_craft and (self.to or craft.vessel)):
            return hyperspace.plan_jump(view, figure, self._trip)
        from sw_console.games.d6.rules.galaxy import journeys
        from sw_console.games.d6.rules.galaxy.routes import ship_hours

        plan = hyperspace.plan_jump(
            view, figure, self._trip._replace(overdue=journeys.overdue_part(view, craft).points)
        )
        if self.to is None:
            return plan
        leg = journeys.legs_for(view, craft, self.to)[0]
        hours = ship_hours(self.trip or leg.hours, hyperspace.multiplier(craft) or 1, self.hours)
        return evolve(plan, notes=(journeys.leg_text(leg, hours), *plan.notes))

    def act(self, tx: D6Transaction, plan: Task) -> None:
        if self.to is None:
            hyperspace.jump(tx, plan, self._trip)
            if (craft := tx[plan.operator.craft.id]).vessel and craft.voyage:
                tx.change(craft.id, vessel=evolve(craft.vessel, jumps=craft.vessel.jumps + 1))
            return
        from sw_console.games.d6.rules.galaxy import journeys
        from sw_console.games.d6.rules.galaxy.routes import ship_hours

        craft = tx[plan.operator.craft.id]
        leg = journeys.legs_for(tx.state, craft, self.to)[0]
        if jumped := hyperspace.jump(tx, plan, self._trip._replace(standard=None)):
            hours = ship_hours(self.trip or leg.hours, jumped.multiplier, self.hours)
            tx.referee.report(hours=hours)
            journeys.go_on_from_fight(tx, craft.id, leg, hours, jumped.mishap)


@frozen
class Cutout(FigureCommand):
    word = "cutout"
    summary = N_("Disable the hyperdrive's cut-out, which a jump in an atmosphere and hyperspace ramming both need.")

    def plan(self, view: Battle) -> Task:
        return hyperspace.plan_cutout(view, view.figures[self.id])

    def act(self, tx: D6Transaction, plan: Task) -> None:
        hyperspace.prepare_ramming(tx, plan, N_("disabling the cut-out"), EffectKind.CUTOUT)


@frozen
class Rally(FigureCommand):
    word = "rally"
    summary = N_("Persuade a capital ship's crew to ram in hyperspace. A strong motive makes it easier.")

    motive: bool = argument(YES_OR_NO, False, named=True)

    def actor(self, view: Battle) -> str:
        return GM if self.motive else self.id

    def plan(self, view: Battle) -> Task:
        return hyperspace.plan_rally(view, view.figures[self.id], self.motive)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        hyperspace.prepare_ramming(tx, plan, N_("rallying the crew"), EffectKind.RALLIED)


@frozen
class Hyperram(FigureCommand):
    word = "hyperram"
    summary = N_("Ram an area in hyperspace, after rally, cutout and plot. The GM gives the MODIFIER for its size.")
    example = "hyperram raddus 50,20 12 15"

    centre: Square = argument(SQUARE)
    radius: int = argument(number("RADIUS", 0, 10_000))
    area: int = argument(number("MODIFIER", 0, 999))

    def actor(self, view: Battle) -> str:
        return GM

    def plan(self, view: Battle) -> Task:
        require_map(view)
        return hyperspace.plan_hyperram(view, view.figures[self.id], self.centre, self.radius, self.area)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        hyperspace.hyperram(tx, plan, self.centre, self.radius, self.area)


@frozen
class Call(FigureCommand):
    word = "call"
    summary = N_(
        "Send a message that only the two figures' sides hear. It fails in hyperspace, unless an option allows it."
    )

    to: str = argument(TARGET)
    text: str = argument(TEXT)

    def plan(self, view: Battle) -> Plan:
        return plan_with_objections(*hyperspace.call_faults(view, view.figures[self.id], view.figures[self.to]))

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        caller, called = tx[self.id], tx[self.to]
        tx.tell_sides(
            list(dict.fromkeys((caller.side, called.side))), "called", who=caller, other=called, text=self.text
        )


COMMANDS = (Plot, Jump, Cutout, Rally, Hyperram, Call)
