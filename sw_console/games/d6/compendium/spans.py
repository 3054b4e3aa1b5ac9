"""Lengths of game time, as the compendium's files write them."""

import re
from enum import StrEnum
from typing import Self

from attrs import frozen

from sw_console.engine.patch import StoredAsText
from sw_console.games.d6.translation import _, ngettext
from sw_console.i18n.text import quoted

_SPAN = re.compile(r"([1-9][0-9]{0,3}) *(round|minute|hour|day|week)s?")


class Unit(StrEnum):
    """What a span is counted in."""

    ROUND = "round"
    MINUTE = "minute"
    HOUR = "hour"
    DAY = "day"
    WEEK = "week"


_MINUTES = {Unit.MINUTE: 1, Unit.HOUR: 60, Unit.DAY: 24 * 60, Unit.WEEK: 7 * 24 * 60}


@frozen
class Span(StoredAsText):
    """A time such as `3 rounds` or `1 minute`."""

    count: int
    unit: Unit

    @classmethod
    def parse(cls, text: str) -> Self:
        found = _SPAN.fullmatch(text.strip().lower())
        if not found:
            message = _("{text} is not a length of time. Write one as 3 rounds, 1 minute, 2 hours, 1 day or 6 weeks.")
            raise ValueError(message.format(text=quoted(text)))
        return cls(int(found[1]), Unit(found[2]))

    def __str__(self) -> str:
        return f"{self.count} {self.unit}{'' if self.count == 1 else 's'}"

    def rounds(self, rounds_a_minute: int) -> int:
        """Return its length in rounds."""
        return self.count if self.unit is Unit.ROUND else self.count * _MINUTES[self.unit] * rounds_a_minute

    def shown(self) -> str:
        """Return it in the reader's language."""
        words = {
            Unit.ROUND: ngettext("{count} round", "{count} rounds", self.count),
            Unit.MINUTE: ngettext("{count} minute", "{count} minutes", self.count),
            Unit.HOUR: ngettext("{count} hour", "{count} hours", self.count),
            Unit.DAY: ngettext("{count} day", "{count} days", self.count),
            Unit.WEEK: ngettext("{count} week", "{count} weeks", self.count),
        }
        return words[self.unit].format(count=self.count)


ONE_ROUND = Span(1, Unit.ROUND)
