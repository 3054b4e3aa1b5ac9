"""A craft's books: its price, hold, consumables and place, and who pays its bills."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from attrs import evolve, frozen

from sw_console.engine.command import Objection, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.games.d6.compendium.campaign import as_stored, compendium_of
from sw_console.games.d6.compendium.craft import Craft, Period, Starship
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.rules.galaxy.clock import MINUTES_A_DAY, change_galaxy, has_upkeep
from sw_console.games.d6.rules.gear.money import balance_of, move_credits
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Build, Condition, Fate
from sw_console.games.d6.state.galaxy import PURSE, Place, Vessel
from sw_console.games.d6.translation import _
from sw_console.i18n.language import current_language
from sw_console.i18n.translate import N_


def figures_text(number: float) -> str:
    """Return credits or tons with their thousands apart, as the reader's language writes them."""
    text = f"{number:,.6f}".rstrip("0").rstrip(".") if isinstance(number, float) else f"{number:,}"
    return text if current_language() == "en" else text.translate(str.maketrans(",.", ".,"))


def _entry_for(battle: Battle, craft: Figure) -> Craft | None:
    book = compendium_of(battle)
    names = filter(None, (craft.template, craft.sheet.model, craft.sheet.title))
    found = (book.find(kind, name) for name in names for kind in ("starship", "vehicle"))
    return next((entry for entry in found if isinstance(entry, Craft)), None)


def vessel_of(battle: Battle, craft: Figure) -> Vessel:
    """Return a craft's books. Until it has some, they are its compendium entry's, in the party's present system."""
    if craft.vessel:
        return craft.vessel
    tables, place = battle.galaxy_tables, battle.campaign.galaxy.place
    usual = tables["unlisted_ship"]
    if (entry := _entry_for(battle, craft)) is None:
        return Vessel(usual["price"], float(usual["hold"]), usual["crew"], usual["berths"], usual["days"], place=place)
    days = usual["days"]
    if isinstance(entry, Starship) and entry.consumables:
        unit = entry.consumables.unit
        days = ceil(entry.consumables.count * (1 if unit is Period.DAY else tables["calendar"][f"{unit}_days"]))
    price = entry.cost or entry.value or usual["price"]
    return Vessel(price, float(entry.cargo_tons), entry.crew + entry.gunners, entry.passengers, days, place=place)


def change_vessel(tx: D6Transaction, id: str, /, **changes: Any) -> None:
    """Replace fields of a craft's `Vessel`."""
    tx.change(id, vessel=evolve(vessel_of(tx.state, tx[id]), **changes))


def starships_of(battle: Battle, side: str) -> list[Figure]:
    """Return a side's starships that are not destroyed."""
    ships = (each for each in battle.everyone if each.sheet.kind is Build.STARSHIP and each.side == side)
    return [each for each in ships if each.harm.condition is not Condition.DESTROYED]


def ship_of(battle: Battle, id: str) -> Figure:
    """Return the craft that has this id, or that the character is aboard, or else their side's only starship."""
    figure = battle.carrier(battle.figures[id])
    if figure.is_craft:
        return figure
    if len(ships := starships_of(battle, figure.side)) == 1:
        return ships[0]
    raise Refusal(Kind.ILLEGAL, _("{name} is not a craft, nor aboard one.").format(name=figure.name))


def people_aboard(battle: Battle, craft: Figure) -> list[Figure]:
    """Return the living characters aboard. With no map, that includes any on foot who have no other ship."""
    people = list(battle.crews.get(craft.id, ()))
    if not battle.board.mapped and starships_of(battle, craft.side)[:1] == [craft]:
        people += [each for each in battle.everyone if each.side == craft.side and not (each.is_craft or each.aboard)]
    return [each for each in people if each.harm.condition is not Condition.DEAD]


def free_tons(vessel: Vessel) -> float:
    """Return the room that is left in the hold."""
    return round(vessel.hold - sum(vessel.cargo.values()) - sum(vessel.freight.values()), 6)


def days_of_stores(vessel: Vessel) -> float:
    """Return for how many more days the consumables last."""
    return max(0.0, round(vessel.endurance - vessel.consumed / MINUTES_A_DAY, 1))


def place_of(system: System) -> Place:
    """Return a system as the state keeps it."""
    return Place(system.key, system.name)


def system_at(battle: Battle, place: Place) -> System:
    """Return a place's system. If the GM has removed it from the atlas, nothing is known of it but its name."""
    return compendium_of(battle).atlas.systems.get(place.key) or System(key=place.key, name=place.name)


def port_of_call(battle: Battle, craft: Figure) -> System:
    """Return the system that a craft is in. Raise an `illegal` Refusal if it is in none."""
    vessel = vessel_of(battle, craft)
    if craft.voyage or vessel.deep_space:
        raise Refusal(Kind.ILLEGAL, _("{name} is between the stars, and this needs a port.").format(name=craft.name))
    if vessel.place is None:
        message = _('Nobody has said where {name} is. The GM says so with "locate".')
        raise Refusal(Kind.ILLEGAL, message.format(name=craft.name))
    return system_at(battle, vessel.place)


def is_uncharted(battle: Battle, system: System) -> bool:
    """Return whether the players' atlas lacks a system: it is secret, or only in the GM's library."""
    return system.key not in compendium_of(battle).atlas.public.systems


def chart(tx: D6Transaction, system: System) -> Place:
    """Put a system in the players' atlas if it is not there, and return its place."""
    if is_uncharted(tx.state, system):
        campaign = tx.state.campaign
        tx.set(campaign=evolve(campaign, entries=campaign.entries | as_stored([evolve(system, secret=False)])))
    return place_of(system)


def keep_system(tx: D6Transaction, system: System) -> None:
    """Copy a system from the GM's library into the campaign, if it is not there, as secret as it was."""
    if system.key not in compendium_of(tx.state).atlas.systems:
        campaign = tx.state.campaign
        tx.set(campaign=evolve(campaign, entries=campaign.entries | as_stored([system])))


def put_in_port(tx: D6Transaction, id: str, place: Place) -> None:
    """Put a ship in a system at once, which ends any journey."""
    if vessel_of(tx.state, tx[id]).place != place:
        change_vessel(tx, id, docked=0, haggled=None)
    change_vessel(tx, id, place=place, deep_space=None, bound_for=None, hungry=0)
    if tx[id].voyage:
        tx.change(id, voyage=None, fate=Fate.ESCAPED if tx[id].fate is Fate.JUMPED else tx[id].fate)


def move_party(tx: D6Transaction, place: Place) -> None:
    """Record that the party is in a system, and has been there."""
    change_galaxy(tx, place=place, visited=tx.state.campaign.galaxy.visited | {place.key: place.name})


def payer_for(battle: Battle, craft: Figure, chosen: str | None) -> str:
    """Return who pays a craft's bill and takes its earnings: whoever was chosen, its owner if here, or the purse."""
    owner = battle.figures.get(craft.vessel.owner) if craft.vessel else None
    return chosen or (owner.id if owner and owner.side == craft.side else PURSE)


def payer_name(battle: Battle, payer: str) -> str:
    """Return a figure's name, or the purse's."""
    return _("the party's purse") if payer == PURSE else battle.figures[payer].name


@frozen
class Charge(Plan):
    """The plan of something that is paid for, or that pays if `amount` is negative."""

    payer: str
    amount: int
    left: int
    notes: tuple[str, ...] = ()
    """The working. The last is the sum, if there is anything to pay."""
    minutes: int = 0

    def data(self) -> dict[str, Any]:
        return {"cost": abs(self.amount), "credits": self.left}

    def explain(self) -> list[str]:
        return list(self.notes)


def plan_charge(
    battle: Battle,
    payer: str,
    amount: int,
    notes: Sequence[str] = (),
    faults: Sequence[str] = (),
    minutes: int = 0,
    *,
    adjustable: bool = True,
) -> Charge:
    """Return the plan to pay or be paid, with an objection for each fault and one if the payer is short.

    It is `adjustable` if its command takes `payer=` and `cost=`.
    """
    has = balance_of(battle, payer)
    figures = {"cost": figures_text(abs(amount)), "name": payer_name(battle, payer)}
    if amount > max(0, has):
        message = _("That takes {cost} credits, and {name} has {credits}.")
        message += " " + _("payer= or cost= changes the bill.") if adjustable else ""
        faults = [*faults, message.format(credits=figures_text(has), **figures)]
    if amount:
        line = _("{cost} credits from {name}, leaving {credits}.")
        line = line if amount > 0 else _("{cost} credits to {name}, making {credits}.")
        notes = [*notes, line.format(credits=figures_text(has - amount), **figures)]
    objections = tuple(Objection(fault) for fault in faults if fault)
    return Charge(payer, amount, has - amount, tuple(filter(None, notes)), minutes, objections=objections)


def upkeep_cost(battle: Battle, usual: int, chosen: int | None) -> int:
    """Return the GM's own figure for a fee, or else the usual one, which is nothing while upkeep is off."""
    if chosen is not None:
        return chosen
    return usual if has_upkeep(battle) else 0


def tell_of_money(tx: D6Transaction, payer: str, type: str, /, **values: Any) -> None:
    """Log an event for a figure's side, or for the party if the money is the purse's."""
    if payer == PURSE:
        tx.tell_party(type, payer=term(N_("the party's purse")), **values)
    else:
        tx.tell_sides([tx[payer].side], type, payer=tx[payer], **values)


def settle(
    tx: D6Transaction,
    charge: Charge,
    reason: str,
    about: str = "",
    load: tuple[str, float] | None = None,
    craft: Figure | None = None,
) -> None:
    """Pay a charge, or take what it earns, and log that as news of the craft if there is one."""
    if not charge.amount:
        return
    move_credits(tx, charge.payer, None, charge.amount, reason, about, load)
    values = {"amount": abs(charge.amount), "credits": balance_of(tx.state, charge.payer), "reason": term(reason)}
    tell_of_money(tx, charge.payer, "charged" if charge.amount > 0 else "credited", who=craft, **values)
