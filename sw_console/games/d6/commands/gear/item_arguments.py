"""The arguments of the commands for items: what is named, how many, and the compendium that a seat can read."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from sw_console.engine.command import Context
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.parsing.amounts import plain_signs, whole_number
from sw_console.engine.parsing.grammar import Argument, number
from sw_console.engine.parsing.names import name_key
from sw_console.engine.parsing.splitting import unquoted
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.state.sheet import Item
from sw_console.games.d6.translation import _

if TYPE_CHECKING:
    from sw_console.games.d6.compendium.catalog import Compendium
    from sw_console.games.d6.compendium.equipment import Goods

MOST_AT_ONCE = 9999
CREDITS = number("N", 0, 10**12)


class Wanted(NamedTuple):
    """An item as it was typed, and how many. The count is None if none was typed."""

    text: str
    number: int | None = None


def seats_compendium(context: Context) -> "Compendium":
    """Return the campaign's compendium, and for the GM whatever their library has besides."""
    from sw_console.games.d6.compendium.campaign import compendium_of
    from sw_console.games.d6.compendium.library import with_library

    book = compendium_of(context.view)
    return with_library(book, context.reader())[0] if context.seat == GM else book


def _read_wanted(text: str, context: Context) -> Wanted:
    """Read `medpac`, `medpac 2` or `2 medpacs`. A name that starts or ends with a number needs hyphens or quotes."""
    text = plain_signs(text).strip()
    found = re.fullmatch(r"(?P<name>.+?)\s+[x×]?(?P<count>[-+]?\d[\d,.]*)", text) or re.fullmatch(
        r"(?P<count>[-+]?\d[\d,.]*)\s+(?P<name>.+)", text
    )
    if found is None:
        return Wanted(unquoted(text))
    return Wanted(unquoted(found["name"]), whole_number(found["count"], 1, MOST_AT_ONCE))


def goods_wanted(context: Context, text: str) -> "Goods":
    """Return the weapon, armor or gear that a text names, even in the plural. Raise Refusal if it names none."""
    from sw_console.games.d6.compendium.items import entry_for, goods_named

    book = seats_compendium(context)
    singular = None if entry_for(book, text) else entry_for(book, re.sub("(?i)s$", "", text))
    return singular or goods_named(book, text)


def _offer_goods(context: Context, earlier: list[str]) -> Iterable[str]:
    from sw_console.games.d6.compendium.items import ITEM_KINDS

    book = seats_compendium(context)
    return [key for kind in ITEM_KINDS for key in book.entries(kind)] if len(earlier) < 2 else []


def _offer_carried(context: Context, earlier: list[str]) -> Iterable[str]:
    """Return the items of the figure or container that was named last."""
    from sw_console.games.d6.rules.gear.trade import carried

    battle: Battle = context.view
    id = earlier[-1].lower() if earlier else ""
    items: Sequence[Item] = battle.containers[id].items if id in battle.containers else ()
    items = carried(battle, battle.figures[id]) if id in battle.figures else items
    return dict.fromkeys(name_key(item.name) for item in items)


GOODS = Argument("ITEM [N]", _read_wanted, _offer_goods, rest=True)
CARRIED = Argument("ITEM [N]", _read_wanted, _offer_carried, rest=True)
ONE_CARRIED = Argument("ITEM", lambda text, context: Wanted(unquoted(text)), _offer_carried, rest=True)


def find_wanted(battle: Battle, items: Sequence[Item], wanted: Wanted, owner: str) -> tuple[str, int]:
    """Return the name of the wanted item, and how many. Raise Refusal if there are not so many among these."""
    from sw_console.games.d6.compendium.campaign import compendium_of
    from sw_console.games.d6.rules.gear.trade import name_among

    name, count = name_among(compendium_of(battle), items, wanted.text, owner), wanted.number or 1
    if count > (there := sum(item.count for item in items if item.name == name)):
        message = _("{name} has only {count} of that: {item}.")
        raise Refusal(Kind.ILLEGAL, message.format(name=owner, count=there, item=translate_term(name)))
    return name, count
