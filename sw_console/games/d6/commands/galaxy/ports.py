"""A ship's sheet and its upkeep (pp130-132), modifications (pp59-61) and parts (pp450-454).

The rules are imported inside each method, since they load the compendium.
"""

from typing import TYPE_CHECKING

from attrs import evolve, frozen

from sw_console.engine.command import Context, Plan, Query, Report
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.parsing.grammar import argument, number
from sw_console.engine.party.lookup import whole_party
from sw_console.games.d6.commands.base import FIGURE, WEAPON, FigureCommand, plan_with_objections, require_character
from sw_console.games.d6.commands.galaxy.galaxy_arguments import (
    MOST_TONS,
    PAYER,
    SHIP,
    SYSTEM,
    ShipCommand,
    atlas_word,
    decimal,
)
from sw_console.games.d6.commands.gear.item_arguments import CREDITS
from sw_console.games.d6.rules.combat.weapons import match_weapons
from sw_console.games.d6.rules.galaxy.clock import MINUTES_A_DAY
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.enums import Build
from sw_console.games.d6.state.galaxy import Vessel
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.compendium.systems import System
    from sw_console.games.d6.rules.galaxy.upgrades import Upgrade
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


@frozen
class UpgradeSystem(ShipCommand):
    word = "upgrade"
    summary = N_("Improve one system of a craft by a step (pp59-61): in a shipyard, or by= a character who rolls.")
    example = "upgrade falcon hyperdrive by=chewie"

    system: str = argument(atlas_word("SYSTEM", "modification"))
    weapon: str | None = argument(WEAPON, None)
    by: str | None = argument(FIGURE, None, named=True)
    cost: int | None = argument(CREDITS, None, named=True)
    payer: str | None = argument(PAYER, None, named=True)

    def needs_approval(self, view: Battle) -> bool:
        return True

    def plan(self, view: Battle) -> "Upgrade":
        from sw_console.games.d6.rules.galaxy.upgrades import OF_WEAPONS, plan_upgrade

        craft, by, weapon = self.ship(view), view.figures[self.by] if self.by else None, None
        if by:
            require_character(by)
        if self.system in OF_WEAPONS and craft.sheet.weapons:
            weapon = match_weapons(craft.sheet.weapons, self.weapon, craft)[0]
        return plan_upgrade(view, craft, self.system, weapon, by, self.payer_in(view, self.payer), self.cost)

    def act(self, tx: D6Transaction, plan: "Upgrade") -> None:
        from sw_console.games.d6.rules.galaxy.upgrades import upgrade

        upgrade(tx, plan)


@frozen
class Tinker(FigureCommand):
    word = "tinker"
    summary = N_(
        "Improve a character's weapon or worn armor by a step (pp59-61): by= a character who rolls, or else for hire."
    )
    example = "tinker han damage blaster by=chewie"

    system: str = argument(atlas_word("SYSTEM", "modification"))
    weapon: str | None = argument(WEAPON, None)
    by: str | None = argument(FIGURE, None, named=True)
    cost: int | None = argument(CREDITS, None, named=True)
    payer: str | None = argument(PAYER, None, named=True)

    def needs_approval(self, view: Battle) -> bool:
        return True

    def plan(self, view: Battle) -> "Upgrade":
        from sw_console.games.d6.rules.gear.tinkering import improvable, plan_tinkering

        owner, by = view.figures[self.id], view.figures[self.by] if self.by else None
        require_character(owner)
        if by:
            require_character(by)
        weapons = [weapon for system, weapon, _item in improvable(view, owner) if weapon and system == self.system]
        weapon = match_weapons(weapons, self.weapon, owner)[0] if weapons else None
        return plan_tinkering(view, owner, self.system, weapon, by, self.payer or self.id, self.cost)

    def act(self, tx: D6Transaction, plan: "Upgrade") -> None:
        from sw_console.games.d6.rules.gear.tinkering import tinker

        tinker(tx, plan)


@frozen
class Install(ShipCommand):
    word = "install"
    summary = N_("Have a shipyard fit a replacement part, whose weight comes out of the hold (pp450-454).")
    example = "install falcon shields-2d"

    part: str = argument(atlas_word("PART", "part"))
    count: int = argument(number("N", 1, 99), 1)
    cost: int | None = argument(CREDITS, None, named=True)
    payer: str | None = argument(PAYER, None, named=True)

    def needs_approval(self, view: Battle) -> bool:
        return True

    def plan(self, view: Battle) -> "Charge":
        from sw_console.games.d6.rules.galaxy.upgrades import plan_part

        return plan_part(view, self.ship(view), self.part, self.count, self.payer_in(view, self.payer), self.cost)

    def act(self, tx: D6Transaction, plan: "Charge") -> None:
        from sw_console.games.d6.rules.galaxy.upgrades import install

        install(tx, self.ship(tx.state).id, self.part, self.count, plan)


COMMANDS = (ShowShip, Register, Dock, Restock, Overhaul, UpgradeSystem, Tinker, Install)
