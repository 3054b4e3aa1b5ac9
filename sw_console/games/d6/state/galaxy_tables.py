"""The numbers of travel, upkeep and trade, from `data/galaxy/tables.toml` and a campaign's house rules.

They are apart from the game's other tables so that nothing reads them at start-up.
"""

from collections.abc import Mapping
from functools import partial
from math import floor
from pathlib import Path
from typing import Any

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.house_rules import TableFile, read_data, shaped_like
from sw_console.engine.parsing.choices import one_of
from sw_console.games.d6.state.enums import Level
from sw_console.games.d6.translation import _
from sw_console.i18n.text import suggestion

FOLDER = Path(__file__).parents[1] / "data" / "galaxy"
PREFIX = "galaxy."
"""What the path of a house rule for these tables starts with."""
HOURS_A_DAY = 24
_MOST = 10**9
_MOST_BY_KEY = {"load_dice": 30, "months": 1200, "spread": 99, "most_bargain": 99, "floor": 100, "dealer_dice": 30}
_MOST_INTEREST = 100
_DIVISORS = ("calendar.", "gazetteer.", "passage.days", "overhaul.jumps", "overhaul.late_jumps_a_point", "debt.months")
_PRICES = (".price", ".units", "market.export", "market.import")


class GalaxyTables(dict[str, Any]):
    """The tables by name, as plain data."""


_FILE = TableFile(FOLDER / "tables.toml", GalaxyTables)


def galaxy_tables(house_rules: Mapping[str, Any] | None = None) -> GalaxyTables:
    """Return the tables under a campaign's house rules. Rules for other tables are ignored."""
    rules = house_rules or {}
    return _FILE.under({path.removeprefix(PREFIX): rules[path] for path in rules if path.startswith(PREFIX)})


def shipped_entries() -> dict[str, Any]:
    """Return each shipped value by the path that a house rule gives it."""
    return {PREFIX + path: value for path, value in _FILE.entries().items()}


def house_rule(path: str, value: Any) -> Any:
    """Return the value, tidied, if it has the shape of the one that it replaces. Raise ValueError if not."""
    known = shipped_entries()
    if path not in known:
        raise ValueError(f"{_('The tables have no such entry.')} {suggestion(path, known)}")
    return shaped_like(value, known[path], partial(_checked, path.removeprefix(PREFIX)))


def _checked(path: str, value: Any, model: Any) -> Any:
    """Return one word or number of a house rule, if it is of the model's kind and in range."""
    key = path.rpartition(".")[2]
    if isinstance(model, bool):
        return one_of(str(value).lower(), ("true", "false")) == "true"
    if isinstance(model, str):
        topic = {"class": "port", "goods": "goods"}.get(key)
        return str(one_of(str(value), tuple(read_data(FOLDER / "words.toml")[topic] if topic else Level)))
    least = 1 if path.startswith(_DIVISORS) or path.endswith(_PRICES) else 0
    most = _MOST_INTEREST if path.startswith("debt.interest") else _MOST_BY_KEY.get(key, _MOST)
    if type(value) not in {int, type(model)} or not least <= value <= most:
        raise ValueError(_("This must be a number from {least} to {most}.").format(least=least, most=most))
    return value


def rounded(amount: float) -> int:
    """Return the nearest whole number, with a half going up."""
    return floor(amount + 0.5)


def percent_of(amount: float, percent: float) -> int:
    """Return a percentage of an amount, to the nearest whole number."""
    return rounded(amount * percent / 100)


def check_amount(amount: float) -> None:
    """Raise an `illegal` Refusal unless a quantity that a user gave is above 0 and of a sane size."""
    if not 0 < amount <= _MOST:
        raise Refusal(Kind.ILLEGAL, _("The amount must be above 0, and at most {most}.").format(most=_MOST))
