"""Buying and selling cargo by the ton (p336, p52), and carrying it for a fee. Demand and freight rates are ours."""

from math import ceil, floor

from attrs import evolve, frozen

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.referee import Referee
from sw_console.games.d6.compendium.atlas_words import word_named
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.rules.galaxy.planets import roll_total
from sw_console.games.d6.rules.galaxy.ports import port_of
from sw_console.games.d6.state.galaxy_tables import HOURS_A_DAY, GalaxyTables, check_amount, percent_of, rounded
from sw_console.games.d6.translation import _

ROLLER = "freight"


@frozen
class Market:
    """What the party has lately bought and sold at one world, in credits at list prices. Both move its prices."""

    bought: int = 0
    sold: int = 0


UNTOUCHED = Market()


@frozen
class Quote:
    """A price with its working: the list price of all the tons, times each percentage in turn."""

    cargo: str
    tons: float
    list_price: int
    """For a ton."""
    world_percent: int
    dealer_percent: int
    bargain_percent: float
    demand_percent: float
    total: int
    market: Market
    """The market as it will be after the deal."""


@frozen
class FreightJob:
    """Somebody's load, to be carried for a fee within some days."""

    cargo: str
    tons: int
    fee: int
    days: int


def list_price(tables: GalaxyTables, cargo: str) -> int:
    """Return the price of a ton (p336). Raise an `unknown` Refusal for a cargo that there is not."""
    row = tables["cargo"][word_named("cargo", cargo)]
    return int(row["price"] * row["units"])


def cargoes_of(tables: GalaxyTables, goods: tuple[str, ...] | None) -> list[str]:
    """Return the cargoes that come under a world's exports or imports."""
    return [cargo for cargo, row in tables["cargo"].items() if row["goods"] in (goods or ())]


def world_percent(tables: GalaxyTables, world: System, cargo: str) -> int:
    """Return a cargo's local value: low where it is exported, high where imported, and usual if both or neither."""
    goods = tables["cargo"][word_named("cargo", cargo)]["goods"]
    exported, imported = goods in (world.exports or ()), goods in (world.imports or ())
    return 100 if exported == imported else int(tables["market"]["export" if exported else "import"])


def bargained_percent(tables: GalaxyTables, seller_margin: int) -> int:
    """Return the price of an item, as a percentage, given the seller's bargain roll less the buyer's (p52)."""
    rows = tables["bargain"]["seller" if seller_margin > 0 else "buyer"]
    reached = [row for row in rows if abs(seller_margin) >= row["by"]]
    return int(max(reached, key=lambda row: row["by"])["price"]) if reached else 100


def cargo_bargain_percent(tables: GalaxyTables, seller_margin: int) -> float:
    """Return p52's result as it counts for cargo, where dealers know the going price."""
    table = tables["market"]
    change = (bargained_percent(tables, seller_margin) - 100) * table["bargain_share"] / 100
    return float(100 + max(-table["most_bargain"], min(change, table["most_bargain"])))


def _glut(sold: float, value: float, depth: int, least: float) -> float:
    """Return the mean share of the price that a sale gets, as it falls with each credit sold, down to `least`."""
    falling = max(0.0, min(value, depth * (1 - least) - sold))
    return (falling * (1 - (sold + falling / 2) / depth) + (value - falling) * least) / value


def quote(
    tables: GalaxyTables,
    world: System,
    cargo: str,
    tons: float,
    *,
    buying: bool,
    margin: int = 0,
    market: Market = UNTOUCHED,
) -> Quote:
    """Return what the party pays or gets for a cargo. `margin` is its bargain roll less the dealer's.

    Each ton moves the price of the next, and a part of a credit goes to the dealer, so splitting a deal gains
    nothing. Raise a Refusal for an unknown cargo, a bad amount or a world with no market.
    """
    cargo, table, depth = word_named("cargo", cargo), tables["market"], port_of(tables, world)["depth"]
    check_amount(tons)
    if not depth:
        raise Refusal(Kind.ILLEGAL, _("Nobody deals in cargo at {world}.").format(world=world.shown_name))
    price = list_price(tables, cargo)
    value = price * tons
    if buying:
        dealer, demand = 100 + table["spread"], 1 + (market.bought + value / 2) / depth
        after = evolve(market, bought=market.bought + ceil(value))
    else:
        least = table["floor"] / 100
        dealer, demand = 100 - table["spread"], _glut(market.sold, value, depth, least)
        after = evolve(market, sold=min(market.sold + ceil(value), ceil(depth * (1 - least))))
    local, bargain = world_percent(tables, world, cargo), cargo_bargain_percent(tables, -margin if buying else margin)
    exact = round(value * local / 100 * dealer / 100 * bargain / 100 * demand, 6)
    total = max(1, ceil(exact)) if buying else floor(exact)
    return Quote(cargo, tons, price, local, dealer, bargain, round(demand * 100, 1), total, after)


def recovered(tables: GalaxyTables, world: System, market: Market, days: int) -> Market:
    """Return a market after some whole days. It is the same however the days are split."""
    forgotten = port_of(tables, world)["recovery"] * max(0, days)
    return Market(max(0, market.bought - forgotten), max(0, market.sold - forgotten))


def freight_fee(tables: GalaxyTables, tons: float, standard_hours: int) -> int:
    """Return the going fee for carrying a load on a route of these hours at ×1."""
    table = tables["freight"]
    check_amount(tons)
    return rounded(tons * (table["a_ton"] + table["a_ton_and_day"] * standard_hours / HOURS_A_DAY))


def roll_job(tables: GalaxyTables, referee: Referee, origin: System, standard_hours: int) -> FreightJob:
    """Return a job for the GM to offer: a load of the cheapest kind of one of the origin's exports, or of ore."""
    table = tables["freight"]
    kinds = [cargoes for goods in origin.exports or () if (cargoes := cargoes_of(tables, (goods,)))] or [["ore"]]
    cargo = min(kinds[referee.pick(ROLLER, len(kinds))], key=lambda each: list_price(tables, each))
    tons = max(1, roll_total(referee, ROLLER, table["load_dice"]) * table["tons_a_pip"])
    days = ceil(percent_of(standard_hours, table["deadline"]) / HOURS_A_DAY) + table["spare_days"]
    return FreightJob(cargo, tons, freight_fee(tables, tons, standard_hours), days)


def fee_on_delivery(tables: GalaxyTables, fee: int, days_late: float) -> int:
    """Return what is paid for a load, less a share for each day or part of one that it is late."""
    return percent_of(fee, max(0, 100 - tables["freight"]["late_a_day"] * ceil(max(0, days_late))))
