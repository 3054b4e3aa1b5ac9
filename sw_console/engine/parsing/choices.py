"""Matches a typed word to one of some fixed choices."""

from collections.abc import Iterable
from typing import TypeVar

from sw_console.i18n.keywords import (
    localise_keyword,
    match_keyword,
)
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import _

T = TypeVar("T")
_COMPASS = {
    "north": "n",
    "east": "e",
    "south": "s",
    "west": "w",
    "northeast": "ne",
    "southeast": "se",
    "southwest": "sw",
    "northwest": "nw",
}


def one_of(text: str, choices: Iterable[T]) -> T:
    """Return the choice that a word spells, in any letter case and language. Raise ValueError if it spells none."""
    known = {str(choice).lower(): choice for choice in choices}
    if (word := text.strip().lower()) in known:
        return known[word]
    found = match_keyword(text, known.values())
    if found is None and (point := match_keyword(text.replace("-", "").replace(" ", ""), _COMPASS)):
        found = known.get(_COMPASS[point])
    if found is not None:
        return found
    nearest = suggestion(text, (localise_keyword(each).lower() for each in known.values()))
    raise ValueError(f"{_('{text} is not allowed here.').format(text=quoted(text))} {nearest}")
