"""Searching entries as the user types, by name, kind, property or description."""

import operator
import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from sw_console.engine.parsing.names import name_key
from sw_console.games.d6.compendium.entry import Entry
from sw_console.games.d6.state.codes import Code
from sw_console.i18n.keywords import key_of, wordings
from sw_console.i18n.translate import N_

_COMPARISON = re.compile(r"(?<!\w)(\w+) *(<=|>=|<|>|=) *(\S*)")
_OPERATORS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
COMPARED_KEYS = (N_("cost"), N_("ammo"), N_("page"))
"""For the catalogue: keys of an entry's JSON that a search compares, and that nothing else shows."""


class Searchable(NamedTuple):
    """An entry with its words prepared. Each text has the one before it, and every word follows a hyphen."""

    entry: Entry
    names: str
    tags: str
    description: str
    amounts: dict[str, float]
    """The numbers of its JSON, and its dice as pips, by each key's name in every language."""


def _words(texts: Iterable[str]) -> str:
    """Return the texts as one, in which each is closed by a bar, so that a whole name can be matched."""
    return "|" + "".join(f"-{name_key(text)}|" for text in texts if text)


@cache
def _in_every_language(phrase: str) -> tuple[str, ...]:
    return tuple(wordings(phrase))


def _amount(value: object) -> float | None:
    """Return a number as it is and a dice code as pips, without any Strength before it. Anything else gives None."""
    if isinstance(value, int | float):
        return value
    if not isinstance(value, str):
        return None
    if re.fullmatch(r"[0-9]{1,12}", value):
        return int(value)
    try:
        return Code.parse(value.upper().removeprefix("STR")).pips
    except ValueError:
        return None


def searchable(entry: Entry) -> Searchable:
    """Return the entry prepared for searching."""
    names = _words(entry.names())
    kind = (*_in_every_language(entry.kind), f"{entry.kind}s")
    tags = names + _words((*kind, *(word for tag in entry.tags() for word in _in_every_language(str(tag)))))
    amounts = {
        key_of(word): amount
        for key, value in entry.as_json().items()
        if (amount := _amount(value)) is not None
        for word in _in_every_language(key)
    }
    return Searchable(entry, names, tags, tags + _words((entry.text, entry.es.text)), amounts)


def matching(query: str, candidates: Iterable[Searchable], descriptions: bool) -> list[Entry]:
    """Return the entries that fit the query: by a whole name, the start of one, names, tags, then descriptions.

    A comparison whose value is still being typed is left out.
    """
    found = list(candidates)
    for key, sign, value in _COMPARISON.findall(query):
        if (limit := _amount(value)) is not None:
            name, holds = key_of(key), _OPERATORS[sign]
            found = [each for each in found if name in each.amounts and holds(each.amounts[name], limit)]
    phrase = name_key(_COMPARISON.sub(" ", query))
    words = [f"-{word}" for word in dict.fromkeys(phrase.split("-")) if word]
    for word in words:
        found = [each for each in found if word in (each.description if descriptions else each.tags)]

    def misses(each: Searchable) -> tuple[bool, ...]:
        return (
            f"|-{phrase}|" not in each.names,
            f"|-{phrase}" not in each.names,
            any(word not in each.names for word in words),
            any(word not in each.tags for word in words),
        )

    return [each.entry for each in sorted(found, key=misses)]
