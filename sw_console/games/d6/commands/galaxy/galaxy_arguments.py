"""The arguments that the commands for journeys, ports and money share.

The atlas and its rules are imported inside each function, so that reading any other command does not load them.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from attrs import frozen

from sw_console.engine.command import Context
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.durations import whole_hours
from sw_console.engine.parsing.grammar import Argument, argument
from sw_console.engine.parsing.splitting import unquoted
from sw_console.games.d6.commands.base import FIGURE, FigureCommand, figure_id
from sw_console.games.d6.commands.gear.item_arguments import seats_compendium
from sw_console.games.d6.rules.galaxy.clock import MINUTES_AN_HOUR, has_upkeep
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.galaxy import PURSE
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.text import clean, quoted

if TYPE_CHECKING:
    from sw_console.games.d6.compendium.atlas import Atlas
    from sw_console.games.d6.compendium.systems import System

LONGEST_NAME = 80
MOST_TONS = 10**9


def _read_system(text: str, context: Context) -> "System":
    return seats_compendium(context).atlas.look_up(unquoted(text))


@lru_cache(maxsize=4)
def _long_names(atlas: "Atlas") -> dict[str, str]:
    """Return the names of several words, with the labels that tell namesakes apart."""
    names: dict[str, str] = {}
    for key, system in atlas.systems.items():
        is_namesake = bool(system.grid) and key.endswith(f"-{system.grid}".lower())
        names |= {
            each: each for each in (system.name, *system.aliases, system.label if is_namesake else "") if " " in each
        }
    return names


def _offer_systems(context: Context, earlier: list[str]) -> Iterable[str]:
    """Return the systems that have a known port, and the GM's own. The rest are too many to offer."""
    atlas = seats_compendium(context).atlas
    return [each.key for each in (*atlas.own, *(each for each in atlas.systems.values() if each.port))]


SYSTEM = Argument(
    "SYSTEM", _read_system, _offer_systems, titles=lambda context: _long_names(seats_compendium(context).atlas)
)
LAST_SYSTEM = SYSTEM._replace(rest=True, titles=None)
SHIP = FIGURE._replace(name="SHIP")
NAME = Argument("NAME", lambda text, context: clean(unquoted(text)).strip()[:LONGEST_NAME])


def _read_payer(text: str, context: Context) -> str:
    return PURSE if match_keyword(text, [PURSE]) else figure_id(text, context.view)


PAYER = FIGURE._replace(read=_read_payer, offer=lambda context, earlier: [PURSE, *FIGURE.offer(context, [])])


def atlas_word(name: str, topic: str) -> Argument:
    """Return an argument for one of the atlas's words, in any language."""

    def read(text: str, context: Context) -> str:
        from sw_console.games.d6.compendium.atlas_words import word_named

        return word_named(topic, unquoted(text))

    def titles(context: Context) -> Mapping[str, str]:
        from sw_console.games.d6.compendium.atlas_words import shown, words_of

        return {key: shown(topic, key) for key in words_of(topic)}

    return Argument(name, read, lambda context, earlier: titles(context), titles=titles)


def decimal(name: str, least: float, most: float) -> Argument:
    """Return an argument for a number that may have a fraction, after a point or a comma, and a `t` or `%`."""

    def read(text: str, context: Context) -> float:
        digits = text.lower().rstrip("t%")
        digits = digits.replace(",", "" if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+", digits) else ".")
        if re.fullmatch(r"[0-9]{0,12}\.?[0-9]{1,6}", digits) and least <= float(digits) <= most:
            return float(digits)
        message = _("{text} is not a number from {least} to {most}.")
        raise ValueError(message.format(text=quoted(text), least=f"{least:f}".rstrip("0").rstrip("."), most=most))

    return Argument(name, read)


TONS = decimal("TONS", 0.000001, MOST_TONS)
CARGO = atlas_word("CARGO", "cargo")


def _read_length(text: str, context: Context) -> int:
    """Return a length of time in minutes. A bare number is of hours."""
    return 0 if text == "0" else whole_hours(f"{text}h" if text.isdecimal() else text) * MINUTES_AN_HOUR


LENGTH = Argument("LENGTH", _read_length)


def numbered(name: str, field: str) -> Argument:
    """Return an argument for the number of one of the campaign's `debts` or `jobs`."""

    def numbers(context: Context) -> Mapping[str, object]:
        found: Mapping[str, object] = getattr(context.view.campaign.galaxy, field)
        return found

    def read(text: str, context: Context) -> str:
        if (number := text.lstrip("#0")) in numbers(context):
            return number
        message = _('There is none with the number {text}. "calendar" lists the debts and the jobs.')
        raise Refusal(Kind.UNKNOWN, message.format(text=quoted(text)))

    return Argument(name, read, lambda context, earlier: numbers(context))


def is_billed(battle: Battle, craft: Figure) -> bool:
    """Return whether a craft's repairs cost credits: upkeep is on, and the campaign keeps its books."""
    return has_upkeep(battle) and craft.vessel is not None


@frozen
class ShipCommand(FigureCommand):
    """A command for a ship, which is named by its own id or by that of one of its crew."""

    id: str = argument(SHIP)

    def ship(self, battle: Battle) -> Figure:
        """Return the ship that is meant."""
        from sw_console.games.d6.rules.galaxy.vessels import ship_of

        return ship_of(battle, self.id)

    def payer_in(self, battle: Battle, chosen: str | None) -> str:
        """Return who pays: whoever was chosen, or else the ship's owner."""
        from sw_console.games.d6.rules.galaxy.vessels import payer_for

        return payer_for(battle, self.ship(battle), chosen)

    def needs_approval(self, view: Battle) -> bool:
        """Hold a player's own price, the use of another's credits, and anything while trades are held."""
        cost, payer = getattr(self, "cost", None), getattr(self, "payer", None)
        pays = self.payer_in(view, payer)
        return view.options.get("trades") == "held" or cost is not None or pays not in (PURSE, self.id)
