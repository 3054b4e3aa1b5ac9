"""A ship's dealings in cargo and in freight jobs, at the prices that `trade` works out."""

from math import ceil

from attrs import evolve

from sw_console.engine.errors import Kind, Refusal
from sw_console.games.d6.compendium.atlas_words import shown
from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.rules.craft.crew import on_foot
from sw_console.games.d6.rules.dice.abilities import skill_check
from sw_console.games.d6.rules.dice.pool import Part, Pool
from sw_console.games.d6.rules.dice.rolls import roll_for, roll_pool
from sw_console.games.d6.rules.galaxy import trade, vessels
from sw_console.games.d6.rules.galaxy.clock import SECONDS_A_DAY, change_galaxy, stored_date
from sw_console.games.d6.rules.galaxy.journeys import routes_between
from sw_console.games.d6.rules.galaxy.routes import estimated_hours, total_hours
from sw_console.games.d6.rules.galaxy.shipyard import room_fault
from sw_console.games.d6.rules.galaxy.upgrades import atlas_word
from sw_console.games.d6.rules.galaxy.vessels import Charge, change_vessel, figures_text, plan_charge, vessel_of
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import DIE
from sw_console.games.d6.state.enums import Use
from sw_console.games.d6.state.galaxy import Dealings, Job
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

BARGAIN = N_("bargain")
_NEAREST_PORTS = 20


def quote_at(battle: Battle, world: System, cargo: str, tons: float, *, buying: bool, margin: int = 0) -> trade.Quote:
    """Return a price in a world's market as it is today."""
    galaxy, tables, market = battle.campaign.galaxy, battle.galaxy_tables, trade.UNTOUCHED
    if past := galaxy.markets.get(world.key):
        days = galaxy.now // SECONDS_A_DAY - past.day
        market = trade.recovered(tables, world, trade.Market(past.bought, past.sold), days)
    return trade.quote(tables, world, cargo, tons, buying=buying, margin=margin, market=market)


def _ships_quote(battle: Battle, craft: Figure, cargo: str, tons: float, buying: bool) -> trade.Quote:
    margin = vessel_of(battle, craft).haggled or 0
    return quote_at(battle, vessels.port_of_call(battle, craft), cargo, tons, buying=buying, margin=margin)


def plan_deal(
    battle: Battle, craft: Figure, cargo: str, tons: float, payer: str, cost: int | None, *, buying: bool
) -> Charge:
    """Return a purchase or a sale of cargo. At the GM's own price it needs no market, as for salvage."""
    vessel, notes = vessel_of(battle, craft), []
    has = vessel.cargo.get(cargo, 0.0)
    if not buying and not 0 < tons <= has:
        message = _("{name} carries {tons} t of that: {cargo}.")
        raise Refusal(
            Kind.ILLEGAL, message.format(name=craft.name, tons=figures_text(has), cargo=shown("cargo", cargo))
        )
    if cost is None:
        quote = _ships_quote(battle, craft, cargo, tons, buying)
        working = _(
            "{tons} t × {price} (p336) × world {world}% × dealer {dealer}% × bargain {bargain}% × demand {demand}%."
        )
        numbers = (tons, quote.list_price, quote.world_percent, quote.dealer_percent, quote.bargain_percent)
        figures = dict(zip(("tons", "price", "world", "dealer", "bargain"), map(figures_text, numbers), strict=True))
        notes, cost = [working.format(demand=figures_text(quote.demand_percent), **figures)], quote.total
    faults = [room_fault(tons, vessels.free_tons(vessel))] if buying else []
    return plan_charge(battle, payer, cost if buying else -cost, notes, faults)


def deal(tx: D6Transaction, id: str, cargo: str, tons: float, plan: Charge, *, buying: bool, in_market: bool) -> None:
    """Move cargo and credits. A deal in the market moves its prices."""
    vessel, galaxy = vessel_of(tx.state, tx[id]), tx.state.campaign.galaxy
    if in_market and vessel.place and tx[id].side not in tx.referee.not_players:
        after = _ships_quote(tx.state, tx[id], cargo, tons, buying).market
        dealings = Dealings(after.bought, after.sold, galaxy.now // SECONDS_A_DAY)
        change_galaxy(tx, markets=galaxy.markets | {vessel.place.key: dealings})
    held = vessel.cargo | {cargo: round(vessel.cargo.get(cargo, 0.0) + (tons if buying else -tons), 6)}
    change_vessel(tx, id, cargo={key: value for key, value in held.items() if value > 0})
    kind, reason = ("cargo-loaded", N_("cargo bought")) if buying else ("cargo-unloaded", N_("cargo sold"))
    tx.tell_sides([tx[id].side], kind, who=tx[id], cargo=atlas_word("cargo", cargo), tons=figures_stored(tons))
    vessels.settle(tx, plan, reason, vessel.place.name if vessel.place else "", (cargo, tons), tx[id])


def figures_stored(tons: float) -> str:
    """Return tons as an event keeps them, with no rounding of a small load."""
    return f"{tons:.6f}".rstrip("0").rstrip(".")


def bargain_pool(battle: Battle, trader: Figure) -> Pool:
    """Return a character's dice for bargaining."""
    return skill_check(battle, on_foot(trader), BARGAIN, 1).pool


def haggle(tx: D6Transaction, trader: Figure, craft: Figure) -> None:
    """Roll bargain against a port's dealers. The result holds until the ship leaves (p52)."""
    own = roll_for(tx, trader.id, bargain_pool(tx.state, trader), Use.SKILL)
    theirs = roll_pool(tx, "dealer", Pool.of(Part(BARGAIN, DIE * tx.state.galaxy_tables["market"]["dealer_dice"])))
    margin = own.total - theirs.total
    change_vessel(tx, craft.id, haggled=margin)
    percent = trade.cargo_bargain_percent(tx.state.galaxy_tables, margin)
    buying = trade.cargo_bargain_percent(tx.state.galaxy_tables, -margin)
    tx.tell_sides([trader.side], "haggled", who=trader, roll=own, total=theirs.total, buying=buying, selling=percent)
    tx.referee.report(margin=margin)


def nearby_port(tx: D6Transaction, origin: System) -> System:
    """Return one of the nearest worlds that has a market, at random."""
    tables, systems = tx.state.galaxy_tables, compendium_of(tx.state).atlas.public.systems.values()
    worlds = [each for each in systems if each.port and tables["port"][each.port]["depth"] and each.key != origin.key]
    nearest = sorted(worlds, key=lambda each: estimated_hours(tables, origin, each))[:_NEAREST_PORTS] or [origin]
    return nearest[tx.referee.pick(trade.ROLLER, len(nearest))]


def offer_job(
    tx: D6Transaction,
    origin: System,
    destination: System,
    cargo: str | None,
    tons: float | None,
    days: int | None,
    fee: int | None,
) -> None:
    """Offer the party a job. Whatever the GM leaves out is rolled, or follows from the route."""
    tables = tx.state.galaxy_tables
    hours = total_hours(routes_between(tx.state, origin, destination).route(origin, destination).quickest)
    rolled = trade.roll_job(tables, tx.referee, origin, hours)
    tons, place, galaxy = tons or float(rolled.tons), vessels.chart(tx, destination), tx.state.campaign.galaxy
    fee = trade.freight_fee(tables, tons, hours) if fee is None else fee
    deadline, number = galaxy.now + (days or rolled.days) * SECONDS_A_DAY, galaxy.jobs_offered + 1
    job = Job(cargo or rolled.cargo, tons, vessels.place_of(origin), place, deadline, fee)
    change_galaxy(tx, jobs=galaxy.jobs | {str(number): job}, jobs_offered=number)
    load = {"cargo": atlas_word("cargo", job.cargo), "tons": figures_stored(tons)}
    tx.tell_party("job-offered", number=number, place=place.name, fee=fee, date=stored_date(tx.state, deadline), **load)
    tx.referee.report(job=number, tons=tons, fee=fee)


def _elsewhere_fault(battle: Battle, craft: Figure, key: str, name: str) -> str:
    if vessels.port_of_call(battle, craft).key == key:
        return ""
    return _("{name} is not at {place}.").format(name=craft.name, place=name)


def loading_faults(battle: Battle, craft: Figure, job: Job) -> list[str]:
    """Return why a ship cannot take a job."""
    if job.ship:
        raise Refusal(Kind.ILLEGAL, _("{name} has taken that job already.").format(name=job.ship))
    room = room_fault(job.tons, vessels.free_tons(vessel_of(battle, craft)))
    return [_elsewhere_fault(battle, craft, job.origin.key, job.origin.name), room]


def take_job(tx: D6Transaction, id: str, number: str) -> None:
    """Put a job's load aboard."""
    jobs = tx.state.campaign.galaxy.jobs
    job = jobs[number]
    change_galaxy(tx, jobs=jobs | {number: evolve(job, ship=tx[id].name)})
    change_vessel(tx, id, freight=vessel_of(tx.state, tx[id]).freight | {number: job.tons})
    load = {"cargo": atlas_word("cargo", job.cargo), "tons": figures_stored(job.tons)}
    tx.tell_sides([tx[id].side], "job-taken", who=tx[id], number=number, place=job.destination.name, **load)


def plan_delivery(battle: Battle, craft: Figure, number: str, payee: str, fee: int | None) -> Charge:
    """Return the fee for a job's load, less a share for each day that it is late."""
    galaxy = battle.campaign.galaxy
    job = galaxy.jobs[number]
    if number not in vessel_of(battle, craft).freight:
        raise Refusal(Kind.ILLEGAL, _("{name} does not carry that load.").format(name=craft.name))
    late = max(0, ceil((galaxy.now - job.deadline) / SECONDS_A_DAY))
    earned = trade.fee_on_delivery(battle.galaxy_tables, job.fee, late) if fee is None else fee
    note = _("The fee was {fee}. Days late: {days}.").format(fee=figures_text(job.fee), days=late) if late else ""
    fault = _elsewhere_fault(battle, craft, job.destination.key, job.destination.name)
    return plan_charge(battle, payee, -earned, [note], [fault])


def end_job(tx: D6Transaction, number: str) -> Job:
    """Take a job off the books, and its load out of any hold in the scene. Return it."""
    jobs = dict(tx.state.campaign.galaxy.jobs)
    job = jobs.pop(number)
    change_galaxy(tx, jobs=jobs)
    for craft in tx.state.everyone:
        if craft.vessel and number in craft.vessel.freight:
            change_vessel(tx, craft.id, freight={key: t for key, t in craft.vessel.freight.items() if key != number})
    return job


def deliver(tx: D6Transaction, id: str, number: str, plan: Charge) -> None:
    """Hand a load over, and take the fee."""
    job = end_job(tx, number)
    load = {"cargo": atlas_word("cargo", job.cargo), "tons": figures_stored(job.tons)}
    tx.tell_sides([tx[id].side], "job-delivered", who=tx[id], place=job.destination.name, **load)
    vessels.settle(tx, plan, N_("freight"), job.destination.name, (job.cargo, job.tons), tx[id])
