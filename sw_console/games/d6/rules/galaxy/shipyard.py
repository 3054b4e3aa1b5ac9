"""The price of repairs, modifications and replacement parts (pp58-61, pp450-454)."""

from typing import Any

from attrs import frozen

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.house_rules import threshold_lookup
from sw_console.games.d6.compendium.atlas_words import shown, word_named
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.rules.galaxy.ports import yard_of
from sw_console.games.d6.state.codes import of_pips
from sw_console.games.d6.state.enums import Level
from sw_console.games.d6.state.galaxy_tables import HOURS_A_DAY, GalaxyTables, check_amount, percent_of, rounded
from sw_console.games.d6.translation import _

_MINUTES_AN_HOUR = 60


@frozen
class Bill:
    """What some work costs, in credits, and how long it takes."""

    parts: int
    labor: int = 0
    permit: int = 0
    minutes: int = 0

    @property
    def total(self) -> int:
        """Return all that is to be paid."""
        return self.parts + self.labor + self.permit


@frozen
class Modification:
    """One step of improvement to one system."""

    system: str
    gain: float
    """The whole gain over the original, in pips, metres, units or percent. For a hyperdrive, the new multiplier."""
    difficulty: Level
    percent: int
    """Its cost, as a share of the original price: the weapon's or armor's for those, and otherwise the craft's."""
    mishap_modifier: int


def repair_bill(tables: GalaxyTables, price: int, percent: int, minutes: int, yard: System | None = None) -> Bill:
    """Return the bill for a repair whose parts are a percentage of the original price (p58).

    The crew's own work costs only the parts. A yard needs no roll, and charges and takes time by its class (p131).
    """
    parts = percent_of(price, percent)
    if yard is None:
        return Bill(parts, minutes=minutes)
    port, labor = yard_of(tables, yard), tables["labor"]
    hours = max(minutes / _MINUTES_AN_HOUR, labor["least_repair_hours"])
    return Bill(
        percent_of(parts, port["yard_cost"]),
        percent_of(hours * labor["repair_an_hour"], port["yard_cost"]),
        minutes=percent_of(hours * _MINUTES_AN_HOUR, port["yard_time"]),
    )


def next_modification(tables: GalaxyTables, system: str, steps: int = 0, multiplier: float = 0) -> Modification:
    """Return the step that follows `steps` earlier ones, or for a hyperdrive the step from its present multiplier.

    Raise an `illegal` Refusal at the book's limit (p59).
    """
    system = word_named("modification", system)
    rows = tables["modification"].get(system, tables["modification"]["pips"])
    rows = [row for row in rows if row["from"] == multiplier] if system == "hyperdrive" else rows[max(0, steps) :]
    if not rows:
        message = _("The book has no further step for this: {system} (pp59-61). A replacement part may do better.")
        raise Refusal(Kind.ILLEGAL, message.format(system=shown("modification", system)))
    row = rows[0]
    return Modification(system, row["gain"], Level(row["roll"]), row["cost"], row["mishap"])


def gain_text(system: str, gain: float) -> str:
    """Return a modification's whole gain as the book's tables write it, such as `+1D+1`, `+10%` or `×1`."""
    if system == "hyperdrive":
        return f"×{gain:g}"
    if system in ("move", "space", "range"):
        return f"+{gain:g}" + ("%" if system == "range" else "")
    return of_pips(int(gain)).signed()


def gain_after(tables: GalaxyTables, system: str, steps: int) -> str:
    """Return the gain of so many steps. A hyperdrive's depends on where it began, so it is given in steps."""
    if system == "hyperdrive":
        return f"+{steps}"
    rows = tables["modification"].get(system, tables["modification"]["pips"])
    return gain_text(system, rows[min(steps, len(rows)) - 1]["gain"])


def modification_bill(tables: GalaxyTables, step: Modification, price: int, yard: System | None = None) -> Bill:
    """Return the bill for a step. Somebody else's work doubles it (p59), before the yard's own rate (p131)."""
    parts = percent_of(price, step.percent)
    if yard is None:
        return Bill(parts)
    port, labor = yard_of(tables, yard), tables["labor"]
    total = percent_of(percent_of(parts, labor["modification"]), port["yard_cost"])
    return Bill(parts, total - parts, minutes=_yard_minutes(tables, port))


def _yard_minutes(tables: GalaxyTables, port: dict[str, Any]) -> int:
    return percent_of(tables["labor"]["modification_days"] * HOURS_A_DAY * _MINUTES_AN_HOUR, port["yard_time"])


def days_until_next_try(tables: GalaxyTables, days_since_last: int | None) -> int:
    """Return how long until another roll to modify may be made: there is one a month (p59). None is never before."""
    return 0 if days_since_last is None else int(max(0, tables["calendar"]["month_days"] - days_since_last))


def modification_mishap(tables: GalaxyTables, kind: str, die: int, modifier: int) -> str:
    """Return the word, of the topic `mishap`, for 1D on the table of a `weapon`, a `vehicle` or an `other` (p60)."""
    return threshold_lookup(tables["modification_mishap"][kind], die + modifier) or "fine"


def part_named(tables: GalaxyTables, name: str) -> dict[str, Any]:
    """Return the row of a replacement part (pp450-454). Raise an `unknown` Refusal if there is none."""
    row: dict[str, Any] = tables["part"][word_named("part", name)]
    return row


def part_bill(tables: GalaxyTables, name: str, count: int = 1, yard: System | None = None) -> Bill:
    """Return the bill for replacement parts with their permits, and for installing them if a yard does that."""
    check_amount(count)
    part = part_named(tables, name)
    parts, permit = part["cost"] * count, part.get("permit", 0) * count
    if yard is None or part.get("loose"):
        return Bill(parts, permit=permit)
    port = yard_of(tables, yard)
    labor = rounded(percent_of(parts, tables["labor"]["installation"]) * port["yard_cost"] / 100)
    return Bill(parts, labor, permit, _yard_minutes(tables, port))


def room_fault(tons: float, free: float) -> str:
    """Return an objection, with the figures, if a load does not fit in the free tons of a hold. Otherwise return ""."""
    if round(tons - free, 6) <= 0:
        return ""
    return _("That weighs {tons} t, and the hold has room for {free} t.").format(
        tons=f"{tons:.10g}", free=f"{free:.10g}"
    )
