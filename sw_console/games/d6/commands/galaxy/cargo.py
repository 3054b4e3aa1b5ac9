"""Cargo by the ton (p336), and freight jobs. The rules are imported inside each method: they load the compendium."""

from typing import TYPE_CHECKING

from attrs import frozen

from sw_console.engine.command import Context, Plan, Query, Report
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.grammar import argument, number
from sw_console.games.d6.commands.base import FIGURE, D6Command, plan_with_objections, require_character
from sw_console.games.d6.commands.galaxy.galaxy_arguments import CARGO, LAST_SYSTEM, PAYER, TONS, ShipCommand, numbered
from sw_console.games.d6.commands.gear.item_arguments import CREDITS
from sw_console.games.d6.rules.rounds.actions import why_helpless
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.compendium.systems import System
    from sw_console.games.d6.rules.galaxy.vessels import Charge

MOST_JOBS = 100
_JOB = numbered("JOB", "jobs")


@frozen
class ShowMarket(Query):
    word = "market"
    summary = N_("What a ton of each cargo costs and fetches, where the party is or in another system.")

    system: "System | None" = argument(LAST_SYSTEM, None)

    def report(self, context: Context) -> Report:
        from sw_console.games.d6.rules.galaxy.journeys import party_system
        from sw_console.games.d6.text.galaxy import market_report

        return market_report(context.view, self.system or party_system(context.view))


@frozen
class Load(ShipCommand):
    word = "load"
    summary = N_("Buy cargo by the ton. With cost=, it is loaded at that price, even where there is no market.")
    example = "load falcon ore 10"

    cargo: str = argument(CARGO)
    tons: float = argument(TONS)
    cost: int | None = argument(CREDITS, None, named=True)
    payer: str | None = argument(PAYER, None, named=True)

    def plan(self, view: Battle) -> "Charge":
        from sw_console.games.d6.rules.galaxy.cargo import plan_deal

        payer = self.payer_in(view, self.payer)
        return plan_deal(view, self.ship(view), self.cargo, self.tons, payer, self.cost, buying=True)

    def act(self, tx: D6Transaction, plan: "Charge") -> None:
        from sw_console.games.d6.rules.galaxy.cargo import deal

        deal(tx, self.ship(tx.state).id, self.cargo, self.tons, plan, buying=True, in_market=self.cost is None)


@frozen
class Unload(ShipCommand):
    word = "unload"
    summary = N_("Sell some tons of a cargo, or all of it. cost= sets the price, and cost=0 gives it up.")
    example = "unload falcon ore"

    cargo: str = argument(CARGO)
    tons: float | None = argument(TONS, None)
    cost: int | None = argument(CREDITS, None, named=True)
    payer: str | None = argument(PAYER, None, named=True)

    def _tons(self, battle: Battle) -> float:
        vessel = self.ship(battle).vessel
        return self.tons or (vessel.cargo.get(self.cargo, 0.0) if vessel else 0.0)

    def plan(self, view: Battle) -> "Charge":
        from sw_console.games.d6.rules.galaxy.cargo import plan_deal

        payee = self.payer_in(view, self.payer)
        return plan_deal(view, self.ship(view), self.cargo, self._tons(view), payee, self.cost, buying=False)

    def act(self, tx: D6Transaction, plan: "Charge") -> None:
        from sw_console.games.d6.rules.galaxy.cargo import deal

        tons = self._tons(tx.state)
        deal(tx, self.ship(tx.state).id, self.cargo, tons, plan, buying=False, in_market=self.cost is None)


@frozen
class Haggle(ShipCommand):
    word = "haggle"
    summary = N_("A character rolls bargain against a port's dealers, once a visit. It moves the price of all cargo.")
    example = "haggle han"

    id: str = argument(FIGURE)

    def needs_approval(self, view: Battle) -> bool:
        return False

    def plan(self, view: Battle) -> Plan:
        from sw_console.games.d6.rules.galaxy.vessels import port_of_call, vessel_of

        trader, craft = view.figures[self.id], self.ship(view)
        require_character(trader)
        port_of_call(view, craft)
        again = "" if vessel_of(view, craft).haggled is None else _("The crew has haggled here already.")
        why = why_helpless(view, trader)
        return plan_with_objections(
            again, why and _("{name} is out of the fight: {why}.").format(name=trader.name, why=why)
        )

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.rules.galaxy.cargo import haggle

        haggle(tx, tx[self.id], self.ship(tx.state))


@frozen
class OfferJob(D6Command):
    word = "job"
    summary = N_("Offer a load to carry from where the party is. Whatever you leave out is rolled or worked out.")
    example = "job bespin cargo=ore tons=40 days=6 fee=3000"

    destination: "System | None" = argument(LAST_SYSTEM, None)
    cargo: str | None = argument(CARGO, None, named=True)
    tons: float | None = argument(TONS, None, named=True)
    days: int | None = argument(number("DAYS", 1, 9999), None, named=True)
    fee: int | None = argument(CREDITS, None, named=True)

    def plan(self, view: Battle) -> Plan:
        from sw_console.games.d6.rules.galaxy.journeys import party_system

        origin = party_system(view)
        if self.destination and self.destination.key == origin.key:
            raise Refusal(Kind.ILLEGAL, _("The party is at {place} already.").format(place=origin.name))
        if len(view.campaign.galaxy.jobs) >= MOST_JOBS:
            raise Refusal(Kind.ILLEGAL, _("There can be {most} of these at most.").format(most=MOST_JOBS))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.rules.galaxy.cargo import nearby_port, offer_job
        from sw_console.games.d6.rules.galaxy.journeys import party_system

        origin = party_system(tx.state)
        offer_job(tx, origin, self.destination or nearby_port(tx, origin), self.cargo, self.tons, self.days, self.fee)


@frozen
class WithdrawJob(D6Command):
    word = "unjob"
    summary = N_("Call a job off. Its load leaves the hold, and nobody is paid.")
    example = "unjob 1"

    job: str = argument(_JOB)

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.rules.galaxy.cargo import end_job

        tx.tell_party("job-withdrawn", number=self.job, place=end_job(tx, self.job).destination.name)


@frozen
class Haul(ShipCommand):
    word = "haul"
    summary = N_("Take a job, and put its load in a ship's hold.")
    example = "haul falcon 1"

    job: str = argument(_JOB)

    def needs_approval(self, view: Battle) -> bool:
        return False

    def plan(self, view: Battle) -> Plan:
        from sw_console.games.d6.rules.galaxy.cargo import loading_faults

        return plan_with_objections(*loading_faults(view, self.ship(view), view.campaign.galaxy.jobs[self.job]))

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.rules.galaxy.cargo import take_job

        take_job(tx, self.ship(tx.state).id, self.job)


@frozen
class Deliver(ShipCommand):
    word = "deliver"
    summary = N_("Hand a job's load over, and take the fee, less a share for each day that it is late.")
    example = "deliver falcon 1"

    job: str = argument(_JOB)
    cost: int | None = argument(CREDITS, None, named=True)
    payer: str | None = argument(PAYER, None, named=True)

    def plan(self, view: Battle) -> "Charge":
        from sw_console.games.d6.rules.galaxy.cargo import plan_delivery

        return plan_delivery(view, self.ship(view), self.job, self.payer_in(view, self.payer), self.cost)

    def act(self, tx: D6Transaction, plan: "Charge") -> None:
        from sw_console.games.d6.rules.galaxy.cargo import deliver

        deliver(tx, self.ship(tx.state).id, self.job, plan)


COMMANDS = (ShowMarket, Load, Unload, Haggle, OfferJob, WithdrawJob, Haul, Deliver)
