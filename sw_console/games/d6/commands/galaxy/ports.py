"""A ship's sheet and its upkeep (pp130-132).

The rules are imported inside each method, since they load the compendium.
"""

from typing import TYPE_CHECKING

from attrs import evolve, frozen

from sw_console.engine.command import Context, Plan, Query, Report
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.parsing.grammar import argument, number
from sw_console.engine.party.lookup import whole_party
from sw_console.games.d6.commands.base import plan_with_objections
from sw_console.games.d6.commands.galaxy.galaxy_arguments import (
    MOST_TONS,
    PAYER,
    SHIP,
    SYSTEM,
    ShipCommand,
    decimal,
)
from sw_console.games.d6.commands.gear.item_arguments import CREDITS
from sw_console.games.d6.rules.galaxy.clock import MINUTES_A_DAY
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.enums import Build
from sw_console.games.d6.state.galaxy import Vessel
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.compendium.systems import System
    from sw_console.games.d6.rules.galaxy.vessels import Charge


_COUNT = number("N", 0, 10**6)


@frozen
class ShowShip(Query):
    word = "ship"
    summary = N_("The sheet that a crew shares: a ship's place, owner, hold, consumables, jumps and modifications.")

    id: str | None = argument(SHIP, None)

    def resolved(self, context: Context) -> "ShowShip":
        """Take the party's first ship if none is named."""
        if self.id:
            return self
        for id in whole_party(context):
            if context.view.figures[id].sheet.kind is Build.STARSHIP:
                return ShowShip(id)
        raise Refusal(Kind.ILLEGAL, _("The party has no starship. Name a craft."))

    def report(self, context: Context) -> Report:
        from sw_console.games.d6.rules.galaxy.vessels import ship_of
        from sw_console.games.d6.text.galaxy import ship_report

        battle: Battle = context.view
        craft = ship_of(battle, self.id or "")
        if context.seat != GM and battle.eyes != (craft.side,):
            raise Refusal(Kind.FORBIDDEN, _("Only its own side knows that."))
        return ship_report(battle, craft)


@frozen
class Register(ShipCommand):
    word = "register"
    summary = N_(
        "Change a ship's books: its owner, price when new, tons of hold, berths, passengers, the days of consumables "
        "when full (endurance=) and now (stores=), jumps since an overhaul, and where it is (at=)."
    )
    example = "register falcon owner=han price=100000 passengers=2"

    owner: str | None = argument(PAYER, None, named=True)
    price: int | None = argument(CREDITS, None, named=True)
    hold: float | None = argument(decimal("TONS", 0, MOST_TONS), None, named=True)
    berths: int | None = argument(_COUNT, None, named=True)
    passengers: int | None = argument(_COUNT, None, named=True)
    endurance: int | None = argument(number("DAYS", 1, 99_999), None, named=True)
    stores: int | None = argument(number("DAYS", 0, 99_999), None, named=True)
    jumps: int | None = argument(_COUNT, None, named=True)
    at: "System | None" = argument(SYSTEM, None, named=True)

    def actor(self, view: Battle) -> str:
        return GM

    def _vessel(self, battle: Battle) -> Vessel:
        from sw_console.games.d6.rules.galaxy.vessels import vessel_of

        names = ("owner", "price", "hold", "berths", "passengers", "endurance", "jumps")
        changes = {name: value for name in names if (value := getattr(self, name)) is not None}
        vessel = evolve(vessel_of(battle, self.ship(battle)), **changes)
        used = vessel.consumed if self.stores is None else max(0, vessel.endurance - self.stores) * MINUTES_A_DAY
        return evolve(vessel, consumed=min(used, vessel.endurance * MINUTES_A_DAY))

    def plan(self, view: Battle) -> Plan:
        from sw_console.games.d6.rules.galaxy.shipyard import room_fault
        from sw_console.games.d6.rules.galaxy.vessels import free_tons

        vessel, faults = self._vessel(view), []
        if self.hold is not None:
            faults.append(room_fault(vessel.hold - free_tons(vessel), vessel.hold))
        if vessel.passengers > vessel.berths:
            message = _("Passengers: {count}. There are berths for {berths}.")
            faults.append(message.format(count=vessel.passengers, berths=vessel.berths))
        return plan_with_objections(*faults)

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.rules.galaxy import vessels

        craft = self.ship(tx.state)
        tx.change(craft.id, vessel=self._vessel(tx.state))
        if self.at:
            is_players = craft.side not in tx.referee.not_players
            vessels.put_in_port(tx, craft.id, vessels.chart(tx, self.at) if is_players else vessels.place_of(self.at))
        tx.tell_sides([craft.side], "registered", who=craft)


@frozen
class Dock(ShipCommand):
    word = "dock"
    summary = N_("Pay a ship's docking fees up to today. Otherwise they are paid when it leaves.")

    cost: int | None = argument(CREDITS, None, named=True)
    payer: str | None = argument(PAYER, None, named=True)

    def plan(self, view: Battle) -> "Charge":
        from sw_console.games.d6.rules.galaxy import services, vessels

        craft = self.ship(view)
        vessels.port_of_call(view, craft)
        plan = services.plan_docking(view, craft, self.payer_in(view, self.payer), self.cost)
        if not plan.notes:
            raise Refusal(Kind.ILLEGAL, _("{name} owes the port nothing.").format(name=craft.name))
        return plan

    def act(self, tx: D6Transaction, plan: "Charge") -> None:
        from sw_console.games.d6.rules.galaxy.services import pay_docking

        craft = self.ship(tx.state)
        tx.tell_sides([craft.side], "docked", who=craft)
        pay_docking(tx, craft.id, plan)


@frozen
class Restock(ShipCommand):
    word = "restock"
    summary = N_("Renew a ship's consumables in port: all of them, or so many days (p131).")
    example = "restock falcon 10"

    days: int | None = argument(number("DAYS", 1, 99_999), None)
    cost: int | None = argument(CREDITS, None, named=True)
    payer: str | None = argument(PAYER, None, named=True)

    def plan(self, view: Battle) -> "Charge":
        from sw_console.games.d6.rules.galaxy.services import plan_restock

        return plan_restock(view, self.ship(view), self.days, self.payer_in(view, self.payer), self.cost)

    def act(self, tx: D6Transaction, plan: "Charge") -> None:
        from sw_console.games.d6.rules.galaxy.services import restock

        restock(tx, self.ship(tx.state).id, plan)


@frozen
class Overhaul(ShipCommand):
    word = "overhaul"
    summary = N_("Have a shipyard overhaul a ship, which it needs every 20 jumps (p132).")

    cost: int | None = argument(CREDITS, None, named=True)
    payer: str | None = argument(PAYER, None, named=True)

    def plan(self, view: Battle) -> "Charge":
        from sw_console.games.d6.rules.galaxy.services import plan_overhaul

        return plan_overhaul(view, self.ship(view), self.payer_in(view, self.payer), self.cost)

    def act(self, tx: D6Transaction, plan: "Charge") -> None:
        from sw_console.games.d6.rules.galaxy.services import overhaul

        overhaul(tx, self.ship(tx.state).id, plan)


COMMANDS = (ShowShip, Register, Dock, Restock, Overhaul)
