"""Dates in words."""

from collections.abc import Mapping
from typing import Any

from sw_console.games.d6.translation import _


def date_text(date: Mapping[str, Any]) -> str:
    """Return a stored date as `Day 12, 14:00`, or by its year, month and day as `3:2:12 ABY, 14:00`."""
    parts, (hour, minute) = date["date"], divmod(date["minute"], 60)
    day = _("Day {number}").format(number=parts[0]) if len(parts) == 1 else ":".join(map(str, parts))
    return f"{day} {date.get('era', '')}".rstrip() + f", {hour:02}:{minute:02}"
