"""A year's trading in a stock YT-1300, to check our rulings on demand, freight and interest. Nothing here is timed.

The crew starts as the book's smuggler does, with 2,000 credits and the usual debt. It pays for docking, restocking,
overhauls and the debt. At each port it takes the trip that pays best by the day, with any job that is on offer and
the best cargo that it can afford. A loop is the same crew shuttling between two ports, with all the capital that it
wants and the best result of every bargain. Mishaps, repairs and adventures are left out.
"""

import statistics
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import ceil
from typing import NamedTuple

from benchmarks import Ratio
from sw_console.engine.dice import Dice
from sw_console.engine.referee import Referee
from sw_console.games.d6.compendium.atlas import Atlas
from sw_console.games.d6.rules.galaxy import debts, ports, trade
from sw_console.games.d6.rules.galaxy.routes import Routes, ship_hours
from sw_console.games.d6.state.galaxy_tables import HOURS_A_DAY, galaxy_tables

HOLD, PLACES, HYPERDRIVE, NEW_PRICE, STARTING_CREDITS = 100, 8, 2, 100_000, 2000
NEIGHBOURS = 10
"""How many of the nearest ports the crew considers."""
CREWS = 20
BEST_BARGAIN = 21


class Deal(NamedTuple):
    profit: int
    bought: trade.Quote | None = None
    sold: trade.Quote | None = None


class Freighter:
    """One crew's year."""

    def __init__(self, tables, routes, seed, credits=STARTING_CREDITS, bargain=0):
        self.tables, self.routes, self.referee = tables, routes, Referee(Dice(seed))
        self.credits, self.bargain = credits, bargain
        self.day = self.jumps = self.earned = self.spent = 0
        self.markets = defaultdict(lambda: (0, trade.Market()))
        self.next_job = defaultdict(int)

    def market(self, world, day):
        since, market = self.markets[world.key]
        return trade.recovered(self.tables, world, market, day - since)

    def days_to(self, here, there):
        """Return the days of a trip, with those in port at its end."""
        hours = ship_hours(self.routes.direct(here, there).hours, HYPERDRIVE)
        return ceil(hours / HOURS_A_DAY) + self.tables["market"]["days_in_port"]

    def best_deal(self, here, there, room):
        """Return the most profitable load of one cargo, trying several sizes of each."""
        best, tables = Deal(0), self.tables
        source, outlet = self.market(here, self.day), self.market(there, self.day + self.days_to(here, there))
        cargoes = trade.cargoes_of(tables, (*(here.exports or ()), *(there.imports or ())))
        for cargo in {tables["cargo"][each]["goods"]: each for each in cargoes}.values():
            for value in (500, 1000, 2000, 3000, 5000, 7500, 10_000, 15_000, 22_000):
                tons = min(room, value / trade.list_price(tables, cargo))
                bought = trade.quote(tables, here, cargo, tons, buying=True, margin=self.bargain, market=source)
                sold = trade.quote(tables, there, cargo, tons, buying=False, margin=self.bargain, market=outlet)
                if bought.total > self.credits or sold.total <= bought.total:
                    break
                best = max(best, Deal(sold.total - bought.total, bought, sold), key=lambda deal: deal.profit)
        return best

    def hop(self, here, choices):
        """Fly to whichever of the choices pays best by the day, pay the bills there, and return it."""
        tables = self.tables
        wanted = choices[self.referee.pick("job", len(choices))] if self.day >= self.next_job[here.key] else None
        job = wanted and trade.roll_job(tables, self.referee, here, self.routes.direct(here, wanted).hours)
        offers = []
        for there in choices:
            fee, load = (job.fee, job.tons) if there is wanted else (0, 0)
            deal, days = self.best_deal(here, there, HOLD - load), self.days_to(here, there)
            upkeep = ports.docking_fee(tables, there, tables["market"]["days_in_port"])
            upkeep += ports.restock_fee(tables, there, PLACES, days)
            offers.append(((deal.profit + fee - upkeep) / days, there, deal, fee, days, upkeep))
        _rate, there, deal, fee, days, upkeep = max(offers, key=lambda offer: offer[0])
        if wanted:
            self.next_job[here.key] = self.day + tables["freight"]["days_between_jobs"]
        if deal.bought:
            self.markets[here.key] = (self.day, deal.bought.market)
            self.markets[there.key] = (self.day + days, deal.sold.market)
        self.jumps += 1
        if ports.jumps_left(tables, self.jumps) <= 0:
            upkeep += ports.overhaul_cost(tables, self.jumps)
            days += ceil(ports.overhaul_hours(tables, there) / HOURS_A_DAY)
            self.jumps = 0
        self.settle(deal.profit + fee, upkeep, days)
        return there

    def settle(self, income, upkeep, days):
        """Pass the days, and pay the debt for each month that ends in them."""
        debt, month = self.tables["debt"], self.tables["calendar"]["month_days"]
        payment = debts.monthly_payment(debt["usual"], debt["interest"]["usual"], debt["months"])
        upkeep += payment * ((self.day + days) // month - self.day // month)
        self.day += days
        self.earned += income
        self.spent += upkeep
        self.credits += income - upkeep

    def year(self, here, choices_from):
        while self.day < self.tables["calendar"]["year_days"]:
            here = self.hop(here, choices_from(here))
        return self


def trading_ports(tables, atlas):
    """Return the worlds that have a square, a yard and some known trade."""
    known = [each for each in atlas.systems.values() if each.grid and (each.exports or each.imports)]
    return [each for each in known if ports.port_of(tables, each)["yard_cost"]]


def sensible_years(tables, atlas, crews=CREWS):
    """Return crews that have each traded for a year, from ports all over the galaxy."""
    routes, worlds, nearest = Routes(tables, atlas), trading_ports(tables, atlas), {}

    def neighbours(here):
        if here.key not in nearest:
            others = sorted(worlds, key=lambda there: routes.direct(here, there).hours)
            nearest[here.key] = others[1 : NEIGHBOURS + 1]
        return nearest[here.key]

    starts = [worlds[index * len(worlds) // crews] for index in range(crews)]
    return [Freighter(tables, routes, seed).year(start, neighbours) for seed, start in enumerate(starts)]


def loop_year(tables, routes, one, other):
    """Return what the best of crews clears in a year between two ports."""
    crew = Freighter(tables, routes, 0, credits=10**7, bargain=BEST_BARGAIN)
    crew.year(one, lambda here: [other if here is one else one])
    return crew.earned - crew.spent


def best_loop(tables, atlas):
    """Return the best year's profit between any two ports.

    Pairs with the same classes, fees, days of travel and directions of trade are much alike, so one of each sort is
    played: that with the most hours, since freight pays by the hour.
    """
    routes, worlds = Routes(tables, atlas), trading_ports(tables, atlas)

    def goods_at(world, percent):
        return {cargo for cargo in tables["cargo"] if trade.world_percent(tables, world, cargo) == percent}

    cheap = {world.key: goods_at(world, tables["market"]["export"]) for world in worlds}
    dear = {world.key: goods_at(world, tables["market"]["import"]) for world in worlds}

    def end(here, there):
        return here.port, ports.restock_base_fee(tables, here), bool(cheap[here.key] & dear[there.key])

    sorts = {}
    for one, other in sorted(combinations(worlds, 2), key=lambda pair: routes.direct(*pair).hours):
        days = ceil(ship_hours(routes.direct(one, other).hours, HYPERDRIVE) / HOURS_A_DAY)
        sorts[days, *sorted((end(one, other), end(other, one)))] = (one, other)
    return max(loop_year(tables, routes, *pair) for pair in sorts.values())


def measure() -> Iterator[Ratio]:
    tables, atlas = galaxy_tables(), Atlas()
    crews = sorted(sensible_years(tables, atlas), key=lambda crew: crew.earned / crew.spent)
    earned, spent = (statistics.median(getattr(crew, key) for crew in crews) for key in ("earned", "spent"))
    yield Ratio("A year's earnings, the median crew's", earned, "Its upkeep and debt", spent, 1.3, "credits")
    yield Ratio("The luckiest crew's earnings", crews[-1].earned, "Its costs", crews[-1].spent, 2, "credits")
    yield Ratio("The unluckiest crew's costs", crews[0].spent, "Its earnings", crews[0].earned, 2, "credits")
    yield Ratio("A year's profit on the best loop", best_loop(tables, atlas), "A new ship", NEW_PRICE, 1, "credits")
