"""Reading a typed value by the type of the field that it is for, and adjusting an amount by a sign."""

import re
from typing import Any, get_args, get_origin

import attrs

from sw_console.engine.grid import Square
from sw_console.engine.parsing.amounts import read_sign, whole_number
from sw_console.engine.parsing.grammar import square, truth
from sw_console.engine.parsing.splitting import unquoted
from sw_console.games.d6.state.codes import Code, format_number
from sw_console.games.d6.state.enums import (
    Facing,
)
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

Amount = int | float | Code
_COMPASS = dict(zip(("north", "east", "south", "west"), Facing, strict=True))


def without_none(kind: Any) -> tuple[Any, bool]:
    """Return a type without its `| None`, and whether it had one."""
    if type(None) in get_args(kind):
        return next(each for each in get_args(kind) if each is not type(None)), True
    return kind, False


def parse_value(text: str, kind: Any) -> Any:
    """Return typed text as the plain value that a file would hold for this type. None clears an optional one."""
    kind, optional = without_none(kind)
    empty = text.lower() in ("none", "-")
    if empty and optional:
        return None
    if kind is bool:
        return truth(text)
    text = read_sign(text)[1] if kind in (int, float, Code) else text
    if kind is int:
        return whole_number(text.replace(",", ""), -(10**12), 10**12)
    if kind is float:
        if not re.fullmatch(r"[0-9]{1,9}([.][0-9]{1,6})?", text):
            raise ValueError(_("{text} is not a number, such as 12.5.").format(text=quoted(text)))
        return float(text)
    if kind is Square:
        return list(square(text.strip("[]()")))
    if kind is Facing:
        return str(_COMPASS.get(text.lower(), text))
    if kind == tuple[str, ...]:
        return [] if empty else [each.strip() for each in text.split(",") if each.strip()]
    if get_origin(kind) in (dict, tuple) or (attrs.has(kind) and not hasattr(kind, "parse")):
        raise ValueError(_("This has parts. Set one of them, with a dot after the key, as in armor.energy."))
    return "" if empty and kind is str else unquoted(text)


def amount_text(amount: Amount) -> str:
    """Return an amount as it is shown. Pips alone are `0D+1`, which no one takes for an adjustment."""
    return amount.in_full() if isinstance(amount, Code) else str(format_number(amount))


def adjusted(old: Amount, change: str) -> Amount:
    """Return the amount after a typed change such as `+1D` or `-2.5`. Raise ValueError if it is no such change."""
    if isinstance(old, Code):
        return old + Code.parse(change)
    if isinstance(old, float):
        return round(old + float(parse_value(change[1:], float)) * (-1 if change[0] == "-" else 1), 6)
    return old + int(parse_value(change, int))
