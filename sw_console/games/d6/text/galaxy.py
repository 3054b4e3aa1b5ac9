"""The calendar, routes, a ship's books and a market, in words."""

from collections.abc import Iterator
from math import prod

from sw_console.engine.command import Report
from sw_console.engine.patch import plain
from sw_console.games.d6.compendium.atlas_words import shown
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.rules.craft import hyperspace
from sw_console.games.d6.rules.galaxy import cargo, ports, services, shipyard, trade, vessels
from sw_console.games.d6.rules.galaxy.clock import MINUTES_AN_HOUR, has_upkeep, stored_date
from sw_console.games.d6.rules.galaxy.journeys import hours_text, leg_text, routes_between
from sw_console.games.d6.rules.galaxy.routes import ship_hours, total_hours
from sw_console.games.d6.rules.galaxy.vessels import figures_text
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.state.galaxy import PURSE, Debt, Job
from sw_console.games.d6.text.dates import date_text
from sw_console.games.d6.translation import _

_DEAR = 100_000
"""A cargo that costs more for one unit is quoted by the next smaller."""
_UNITS = {"t": 1.0, "kg": 0.001, "g": 0.000001}


def date_of(battle: Battle, moment: int) -> str:
    """Return a moment in words."""
    return date_text(stored_date(battle, moment))


def debt_text(battle: Battle, debt: Debt) -> str:
    """Return what is owed on a debt, and when."""
    figures = {"owed": figures_text(debt.balance), "payment": figures_text(min(debt.payment, debt.balance))}
    line = _("{owed} at {rate}% a month. Next: {payment} on {date}.")
    parts = [line.format(rate=figures_text(debt.rate), date=date_of(battle, debt.next_due), **figures)]
    if debt.due:
        parts.insert(
            0, (_("Due now: {due}.") if debt.late_at else _("Overdue: {due}.")).format(due=figures_text(debt.due))
        )
    if debt.missed:
        parts.append(_("Payments missed: {count}.").format(count=debt.missed))
    return " ".join(parts)


def job_text(battle: Battle, job: Job) -> str:
    """Return a job's terms."""
    line = _("{tons} t of {cargo}, {origin} to {place}, for {fee}, by {date}")
    places = {"origin": job.origin.name, "place": job.destination.name, "date": date_of(battle, job.deadline)}
    text = line.format(
        tons=figures_text(job.tons), cargo=shown("cargo", job.cargo), fee=figures_text(job.fee), **places
    )
    return f"{text} ({job.ship})" if job.ship else text


def party_whereabouts(battle: Battle) -> str:
    """Return where the party is, or "" if nobody has said."""
    galaxy = battle.campaign.galaxy
    if passage := galaxy.passage:
        return _("on passage to {place}, until {date}").format(place=passage.who, date=date_of(battle, passage.at))
    return galaxy.place.name if galaxy.place else ""


def calendar_report(battle: Battle, now: int) -> Report:
    """Return the answer to `calendar`."""
    galaxy = battle.campaign.galaxy
    lines = [" · ".join(filter(None, (date_of(battle, now), party_whereabouts(battle))))]
    for number, each in enumerate(galaxy.reminders, 1):
        secret = f" ({_('secret')})" if each.secret else ""
        lines.append(f"{number}. {date_of(battle, each.at)}{secret}: {each.text}")
    lines += (f"{date_of(battle, each.at)}: {each.who}, {translate_term(each.what)}" for each in galaxy.work)
    for key, debt in galaxy.debts.items():
        lines.append(f"{_('Debt {number}').format(number=key)}, {debt.creditor}: {debt_text(battle, debt)}")
    lines += (f"{_('Job {number}').format(number=key)}: {job_text(battle, job)}" for key, job in galaxy.jobs.items())
    for craft in (each for each in battle.everyone if each.vessel):
        if owed := services.plan_docking(battle, craft, PURSE, None).amount:
            lines.append(f"{craft.name} · {_('Owed to the port')}: {figures_text(owed)}")
    data = {name: plain(getattr(galaxy, name)) for name in ("reminders", "work", "debts", "jobs")}
    return Report({"seconds": now, "place": galaxy.place and galaxy.place.key, **data}, lines)


def route_report(battle: Battle, origin: System, destination: System, multiplier: float) -> Report:
    """Return the answer to `route`."""
    route = routes_between(battle, origin, destination).route(origin, destination)
    hours, quickest = ship_hours(route.direct.hours, multiplier), ship_hours(total_hours(route.quickest), multiplier)
    lines = [f"{leg_text(route.direct, hours)} (×{figures_text(float(multiplier))})"]
    if route.direct.estimate:
        lines.append(
            _('The gazetteer lacks this trip, and distance is a poor guide. The GM can set it with "reroute".')
        )
    if route.by_stops:
        lines.append(_("Quicker by stops: {time}.").format(time=hours_text(quickest)))
        lines += (f"  {leg_text(leg, ship_hours(leg.hours, multiplier))}" for leg in route.by_stops)
    stops = [leg.destination.key for leg in route.by_stops[:-1]]
    return Report({"hours": hours, "estimate": route.direct.estimate, "stops": stops, "quickest": quickest}, lines)


def whereabouts(battle: Battle, craft: Figure) -> str:
    """Return where a ship is."""
    vessel = vessels.vessel_of(battle, craft)
    if craft.voyage:
        place = vessel.bound_for.name if vessel.bound_for else shown("region", None)
        time = hours_text(craft.voyage.minutes_left / MINUTES_AN_HOUR)
        return _("in hyperspace for {place}, with {time} to go").format(place=place, time=time)
    if lost := vessel.deep_space:
        text = _("in deep space, {percent}% of the way from {origin} to {place}")
        return text.format(percent=lost.percent, origin=lost.origin.name, place=lost.destination.name)
    if vessel.place is None:
        return shown("region", None)
    world = vessels.system_at(battle, vessel.place)
    port = shown("port", ports.port_class(battle.galaxy_tables, world))
    return f"{world.label}, {port}" + ("" if world.port else f" ({_('assumed')})")


def _modification_text(battle: Battle, key: str, steps: int) -> str:
    system, _colon, weapon = key.partition(":")
    gain = shipyard.gain_after(battle.galaxy_tables, system, steps)
    return " ".join(filter(None, (translate_term(weapon) if weapon else "", shown("modification", system), gain)))


def ship_rows(battle: Battle, craft: Figure) -> Iterator[tuple[str, str]]:
    """Yield the label and the text of each line of a ship's books."""
    vessel, multiplier = vessels.vessel_of(battle, craft), hyperspace.multiplier(craft)
    owner = battle.figures[vessel.owner].name if vessel.owner in battle.figures else vessel.owner
    yield _("Where"), whereabouts(battle, craft)
    yield _("Owner"), _("the party") if vessel.owner == PURSE else owner
    yield _("Price when new"), figures_text(vessel.price)
    yield _("Condition"), translate_term(craft.condition)
    yield _("Hyperdrive"), f"×{figures_text(multiplier)}" if multiplier else _("none")
    loads = [f"{figures_text(tons)} t {shown('cargo', key)}" for key, tons in vessel.cargo.items()]
    loads += (
        f"{figures_text(tons)} t ({_('Job {number}').format(number=key)})" for key, tons in vessel.freight.items()
    )
    room = _("{free} t free of {hold}").format(
        free=figures_text(vessels.free_tons(vessel)), hold=figures_text(vessel.hold)
    )
    yield _("Hold"), "; ".join([room, *loads])
    if names := ", ".join(each.name for each in vessels.people_aboard(battle, craft)):
        yield _("Aboard"), names
    yield _("Passengers"), _("{count}, with berths for {berths}").format(count=vessel.passengers, berths=vessel.berths)
    if has_upkeep(battle):
        days = figures_text(vessels.days_of_stores(vessel))
        yield _("Consumables"), _("{days} of {full} days").format(days=days, full=vessel.endurance)
    if owed := services.plan_docking(battle, craft, PURSE, None).amount:
        yield _("Owed to the port"), figures_text(owed)
    every = battle.galaxy_tables["overhaul"]["jumps"]
    yield _("Jumps"), _("{count} since its overhaul, which is due at {every}").format(count=vessel.jumps, every=every)
    if vessel.modifications:
        yield _("Modifications"), ", ".join(_modification_text(battle, *each) for each in vessel.modifications.items())
    if vessel.parts:
        yield _("Parts"), ", ".join(f"{count} × {shown('part', key)}" for key, count in vessel.parts.items())


def ship_report(battle: Battle, craft: Figure) -> Report:
    """Return the answer to `ship`."""
    vessel = vessels.vessel_of(battle, craft)
    data = {name: plain(getattr(vessel, name)) for name in ("owner", "price", "hold", "cargo", "passengers", "jumps")}
    data |= {"free": vessels.free_tons(vessel), "stores": vessels.days_of_stores(vessel)}
    data["place"] = vessel.place and vessel.place.key
    return Report(data, [craft.name, *(f"{label}: {text}" for label, text in ship_rows(battle, craft))])


def _opening_price(battle: Battle, world: System, key: str, margin: int, *, buying: bool) -> float:
    """Return the price of a ton at the rate of the first credit's worth, before the deal itself moves the market."""
    tons = 1 / max(1, trade.list_price(battle.galaxy_tables, key))
    quote = cargo.quote_at(battle, world, key, tons, buying=buying, margin=margin)
    percentages = (quote.world_percent, quote.dealer_percent, quote.bargain_percent, quote.demand_percent)
    return quote.list_price * prod(each / 100 for each in percentages)


def prices_note() -> str:
    """Return the warning that goes above a list of prices."""
    return _("These are the opening prices. The more you buy or sell, the worse they get.")


def price_text(battle: Battle, world: System, key: str, margin: int = 0) -> str:
    """Return what a cargo costs and fetches, by the ton, or by the kilogram or the gram if it is dear."""
    tables = battle.galaxy_tables
    price = trade.list_price(tables, key)
    unit = next((unit for unit, tons in _UNITS.items() if price * tons <= _DEAR), "g")
    cost, fetches = (
        round(_opening_price(battle, world, key, margin, buying=way) * _UNITS[unit]) for way in (True, False)
    )
    text = _("buy {cost}, sell {fetches} a {unit}").format(
        cost=figures_text(cost), fetches=figures_text(fetches), unit=unit
    )
    if (local := trade.world_percent(tables, world, key)) == 100:
        return text
    return f"{text} ({_('exported') if local == tables['market']['export'] else _('imported')})"


def cargoes_at(battle: Battle, world: System) -> list[str]:
    """Return every cargo: those that a world exports, those that it imports, and the rest."""
    tables = battle.galaxy_tables
    return sorted(tables["cargo"], key=lambda key: ((local := trade.world_percent(tables, world, key)) == 100, local))


def market_report(battle: Battle, world: System) -> Report:
    """Return the answer to `market`."""
    keys = cargoes_at(battle, world)
    lines = [f"{shown('cargo', key)}: {price_text(battle, world, key)}" for key in keys]
    ways = (("buy", True), ("sell", False))
    data = {key: {name: cargo.quote_at(battle, world, key, 1, buying=way).total for name, way in ways} for key in keys}
    return Report({"prices": data}, [world.label, prices_note(), *lines])
