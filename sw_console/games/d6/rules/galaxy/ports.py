"""What a port charges a ship or a traveller (pp130-132, p361), and what comes of putting upkeep off."""

from math import ceil
from typing import Any

from sw_console.engine.errors import Kind, Refusal
from sw_console.games.d6.compendium.atlas_words import shown, word_named
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.state.galaxy_tables import HOURS_A_DAY, GalaxyTables, check_amount, percent_of
from sw_console.games.d6.translation import _


def port_class(tables: GalaxyTables, world: System) -> str:
    """Return the class of a world's port, or the one that is assumed where the atlas has none."""
    return str(world.port or tables["unknown_port"]["class"])


def port_of(tables: GalaxyTables, world: System) -> dict[str, Any]:
    """Return the row of the `port` table for a world."""
    row: dict[str, Any] = tables["port"][port_class(tables, world)]
    return row


def _lacking(tables: GalaxyTables, world: System, message: str) -> Refusal:
    return Refusal(Kind.ILLEGAL, message.format(world=world.shown_name, port=shown("port", port_class(tables, world))))


def yard_of(tables: GalaxyTables, world: System) -> dict[str, Any]:
    """Return the row of a port that has a shipyard. Raise an `illegal` Refusal for any other."""
    port = port_of(tables, world)
    if not port["yard_cost"]:
        raise _lacking(tables, world, _("{world} ({port}) has no shipyard (p131)."))
    return port


def docking_fee(tables: GalaxyTables, world: System, days: float) -> int:
    """Return the fee for a stay, in which each day that is begun counts (p131)."""
    return int(port_of(tables, world)["docking"] * ceil(max(0, days)))


def restock_base_fee(tables: GalaxyTables, world: System) -> int:
    """Return the price of a day's consumables for one person (p131). Raise an `illegal` Refusal if none are sold."""
    percent = port_of(tables, world)["restock"]
    if not percent:
        raise _lacking(tables, world, _("{world} ({port}) sells no consumables (p131)."))
    fee = percent_of(tables["region"][world.region or "unknown"]["restock"], percent)
    return int(min(fee, tables["restock"]["most_fee"]))


def restock_fee(tables: GalaxyTables, world: System, capacity: int, days: float, converter: bool = False) -> int:
    """Return the base fee × the places for crew and passengers, filled or not, × the days to renew (p131).

    `converter` is whether the ship has a solid fuel converter (p454).
    """
    fee = restock_base_fee(tables, world) * capacity * max(0, days)
    return percent_of(fee, tables["restock"]["with_converter"] if converter else 100)


def starvation_difficulty(tables: GalaxyTables, days_without: int) -> int | None:
    """Return the stamina roll that avoids a wound on this day without consumables, or None if none is due (ours)."""
    table = tables["no_consumables"]
    days = days_without - table["grace_days"]
    return int(table["difficulty"] + table["added_each_day"] * (days - 1)) if days > 0 else None


def jumps_left(tables: GalaxyTables, jumps: int) -> int:
    """Return how many jumps remain before an overhaul (p132), given those since the last. At 0 or less it is due."""
    return int(tables["overhaul"]["jumps"] - jumps)


def overhaul_cost(tables: GalaxyTables, jumps: int, modifications: int = 0) -> int:
    """Return an overhaul's cost, which grows with each step of modification and each late jump (p132)."""
    table, late = tables["overhaul"], max(0, -jumps_left(tables, jumps))
    extra = table["cost_a_modification"] * modifications + table["cost_a_late_jump"] * late
    return int(min(table["cost"] + extra, max(table["cost"], table["most_cost"])))


def overhaul_hours(tables: GalaxyTables, world: System) -> int:
    """Return how long an overhaul takes here (ours). Raise an `illegal` Refusal where there is no yard."""
    return percent_of(tables["overhaul"]["days"] * HOURS_A_DAY, yard_of(tables, world)["yard_time"])


def overdue_penalty(tables: GalaxyTables, jumps: int) -> int:
    """Return what is added to the next jump's difficulty, after this many since the last overhaul (ours)."""
    table, late = tables["overhaul"], max(0, 1 - jumps_left(tables, jumps))
    return int(min(ceil(late / table["late_jumps_a_point"]), table["most_points"]))


def passage_fare(tables: GalaxyTables, style: str, hours: float, people: int = 1) -> int:
    """Return the fare for a trip on another's ship (p361). A charter costs the same for any number of people."""
    style, table = word_named("passage", style), tables["passage"]
    check_amount(people)
    periods = max(1, ceil(hours / (table["days"] * HOURS_A_DAY)))
    return int(table["fare"][style] * periods * (1 if style == "charter" else people))
