"""What a ship buys in port: docking, consumables, overhauls (pp130-132), and the bills for repairs (pp58-67)."""

from math import ceil

from attrs import evolve

from sw_console.engine.errors import Kind, Refusal
from sw_console.games.d6.compendium.atlas_words import shown
from sw_console.games.d6.rules.damage import repairs
from sw_console.games.d6.rules.galaxy import ports, shipyard, vessels
from sw_console.games.d6.rules.galaxy.clock import MINUTES_A_DAY, MINUTES_AN_HOUR, has_upkeep, spend_time
from sw_console.games.d6.rules.galaxy.vessels import Charge, change_vessel, figures_text, plan_charge, vessel_of
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


def duration_note(minutes: int) -> str:
    """Return the line that says how long some work takes."""
    return _("It takes {hours} h.").format(hours=figures_text(round(minutes / MINUTES_AN_HOUR, 2))) if minutes else ""


def _days_to_pay(craft: Figure) -> int:
    return max(0, ceil(craft.vessel.docked / MINUTES_A_DAY)) if craft.vessel else 0


def plan_docking(battle: Battle, craft: Figure, payer: str, cost: int | None) -> Charge:
    """Return the fees for the days in port that are not yet paid for (p131)."""
    place, days, fee, note = vessel_of(battle, craft).place, _days_to_pay(craft), 0, ""
    if place and days and has_upkeep(battle):
        tables, world = battle.galaxy_tables, vessels.system_at(battle, place)
        fee = ports.docking_fee(tables, world, days)
        figures = {"days": days, "fee": fee // days, "port": shown("port", ports.port_class(tables, world))}
        note = _("Docking ({port}): {fee} a day × {days} (p131).").format(**figures) if fee else ""
    charge = plan_charge(battle, payer, vessels.upkeep_cost(battle, fee, cost), [note])
    # Leaving port is refused for this debt, which nobody has asked about, so the objection says what it is.
    explained = (each._replace(message=f"{note} {each.message}".strip()) for each in charge.objections)
    return evolve(charge, objections=tuple(explained))


def pay_docking(tx: D6Transaction, id: str, plan: Charge) -> None:
    """Pay for every day in port that has begun."""
    vessel = vessel_of(tx.state, tx[id])
    vessels.settle(tx, plan, N_("docking fees"), vessel.place.name if vessel.place else "", craft=tx[id])
    change_vessel(tx, id, docked=vessel.docked - _days_to_pay(tx[id]) * MINUTES_A_DAY)


def plan_restock(battle: Battle, craft: Figure, days: int | None, payer: str, cost: int | None) -> Charge:
    """Return the fee to renew some days of consumables, or all (p131). Its `minutes` are those that it renews."""
    vessel, world, tables = vessel_of(battle, craft), vessels.port_of_call(battle, craft), battle.galaxy_tables
    minutes = vessel.consumed if days is None else min(vessel.consumed, days * MINUTES_A_DAY)
    if not minutes:
        raise Refusal(Kind.ILLEGAL, _("{name}'s consumables are full.").format(name=craft.name))
    if cost is not None:
        return plan_charge(battle, payer, cost, minutes=minutes)
    places, days = vessel.crew + vessel.berths, ceil(minutes / MINUTES_A_DAY)
    fee = ports.restock_fee(tables, world, places, days, converter="solid-fuel-converter" in vessel.parts)
    note = _("Base fee {fee} × places {places} × days {days} (p131).")
    note = note.format(fee=ports.restock_base_fee(tables, world), places=places, days=days)
    return plan_charge(battle, payer, vessels.upkeep_cost(battle, fee, None), [note], minutes=minutes)


def restock(tx: D6Transaction, id: str, plan: Charge) -> None:
    """Renew a ship's consumables."""
    change_vessel(tx, id, consumed=vessel_of(tx.state, tx[id]).consumed - plan.minutes, hungry=0)
    days = int(vessels.days_of_stores(vessel_of(tx.state, tx[id])))
    tx.tell_sides([tx[id].side], "restocked", who=tx[id], days=days)
    vessels.settle(tx, plan, N_("consumables"), tx[id].name, craft=tx[id])


def plan_overhaul(battle: Battle, craft: Figure, payer: str, cost: int | None) -> Charge:
    """Return the cost and the time of an overhaul (p132)."""
    vessel, tables = vessel_of(battle, craft), battle.galaxy_tables
    minutes = ports.overhaul_hours(tables, vessels.port_of_call(battle, craft)) * MINUTES_AN_HOUR
    usual = ports.overhaul_cost(tables, vessel.jumps, sum(vessel.modifications.values()))
    fault = "" if vessel.jumps else _("{name} has made no jump since its last overhaul.").format(name=craft.name)
    return plan_charge(
        battle, payer, vessels.upkeep_cost(battle, usual, cost), [duration_note(minutes)], [fault], minutes
    )


def overhaul(tx: D6Transaction, id: str, plan: Charge) -> None:
    """Overhaul a ship, which starts its count of jumps again."""
    change_vessel(tx, id, jumps=0)
    tx.tell_sides([tx[id].side], "overhauled", who=tx[id])
    vessels.settle(tx, plan, N_("overhaul"), tx[id].name, craft=tx[id])
    spend_time(tx, id, N_("overhaul"), plan.minutes)


def _price_for(battle: Battle, craft: Figure, job: repairs.Job) -> int:
    """Return the price of which a job's parts are a share: the weapon's, which is ours, or the craft's."""
    return int(battle.galaxy_tables["unlisted_ship"]["weapon_price"]) if job.weapon else vessel_of(battle, craft).price


def plan_parts(battle: Battle, craft: Figure, job: repairs.Job, payer: str | None, cost: int | None) -> Charge:
    """Return the cost of the parts for a repair by the crew, which is paid if it succeeds (p58)."""
    price = _price_for(battle, craft, job)
    parts = shipyard.repair_bill(battle.galaxy_tables, price, job.row["cost"], 0).total
    note = _("Parts, if it succeeds: {percent}% of {price} (p58).")
    note = note.format(percent=job.row["cost"], price=figures_text(price)) if parts else ""
    return plan_charge(
        battle, vessels.payer_for(battle, craft, payer), vessels.upkeep_cost(battle, parts, cost), [note]
    )


def plan_refit(battle: Battle, craft: Figure, payer: str | None, cost: int | None) -> Charge:
    """Return a yard's bill for every repair that a craft needs. With the GM's own cost, any place will do."""
    yard = vessels.port_of_call(battle, craft) if cost is None else None
    mended, bills = evolve(craft, sheet=evolve(craft.sheet, reserve_shields=NO_DICE)), []
    while job := next(iter(repairs.jobs(battle, mended).values()), None):
        price = _price_for(battle, craft, job)
        bills.append(shipyard.repair_bill(battle.galaxy_tables, price, job.row["cost"], job.minutes, yard))
        mended = evolve(mended, harm=job.mended(mended.harm))
    parts, labor = sum(bill.parts for bill in bills), sum(bill.labor for bill in bills)
    minutes = sum(bill.minutes for bill in bills)
    notes = [_("Parts {parts}, labor {labor}.").format(parts=figures_text(parts), labor=figures_text(labor))]
    amount = parts + labor if cost is None else cost
    payer = vessels.payer_for(battle, craft, payer)
    return plan_charge(battle, payer, amount, [*notes, duration_note(minutes)], minutes=minutes)
