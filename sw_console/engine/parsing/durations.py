"""Typed lengths of time, such as `8h` or `3 days`."""

import re

from sw_console.i18n.keywords import wordings
from sw_console.i18n.text import folded, quoted
from sw_console.i18n.translate import N_, _

MOST_HOURS = 24 * 366 * 100
_HOURS_IN_UNIT = {N_("h, hour, hours"): 1, N_("d, day, days"): 24, N_("w, week, weeks"): 24 * 7}
"""A unit's spellings are accepted in every language of the catalogue."""


def hours_by_spelling() -> dict[str, int]:
    """Return the hours in each unit, by each way to write it."""
    return {
        spelling: hours
        for phrase, hours in _HOURS_IN_UNIT.items()
        for spellings in wordings(phrase)
        for spelling in spellings.split(", ")
    }


def whole_hours(text: str) -> int:
    """Return the hours that a text spells. Raise ValueError if it spells none."""
    hours_in = hours_by_spelling()
    parts = re.findall(r"([0-9]{1,7}) *([a-z]+)|([^\s,])", folded(text))
    if not parts or any(stray or unit not in hours_in for _count, unit, stray in parts):
        raise ValueError(_("{text} is not a length of time, such as 8h, 3 days or 2w.").format(text=quoted(text)))
    if not 0 < (hours := sum(int(count) * hours_in[unit] for count, unit, _stray in parts)) <= MOST_HOURS:
        raise ValueError(_("Give from one hour to a hundred years."))
    return hours
