"""Values that are written as one word: dice codes, difficulties, ranges and sensors."""

import re
from bisect import bisect_left
from functools import lru_cache, total_ordering
from typing import Self

from attrs import frozen

from sw_console.engine.parsing.amounts import plain_signs
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.patch import StoredAsText
from sw_console.games.d6.state.enums import Band, Level
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

PIPS = 3
MOST_DICE = 100
MOST_NUMBER = 9999
_LONGEST_CODE = 200
_TERM = r"(?:[0-9]+ *d6?|d6|[0-9]+)"
SUM = rf"(?:[+-] *)?{_TERM}(?: *[+-] *{_TERM})*"
"""A pattern for dice and numbers that are added and subtracted. It needs `re.IGNORECASE`."""
WHOLE_SUM = re.compile(rf"{SUM}(?![^\s,])", re.IGNORECASE)
"""It matches a sum that ends where a word does."""
_BANDS = tuple(Band)
_NUMBER = r"([0-9]{1,7}(?:\.[0-9]{1,3})?)"


def _squeezed(text: str) -> str:
    """Return the text without spaces, and with the dashes of word processors made plain."""
    return plain_signs("".join(text.split())).lower()


def read_sum(text: str) -> tuple[int | None, int]:
    """Return the dice and the plain numbers that a sum such as `4D + 2 - 1d6` comes to. The dice may be None.

    Raise ValueError if the text is no such sum.
    """
    typed = plain_signs(" ".join(text.split())).lower()
    if len(typed) > _LONGEST_CODE or not WHOLE_SUM.fullmatch(typed):
        raise not_a_code(text)
    terms = re.findall(r"([+-]?)([0-9]*)(d6?)?", typed.replace(" ", ""))
    dice = [int(sign + (count or "1")) for sign, count, die in terms if die]
    return sum(dice) if dice else None, sum(int(sign + count) for sign, count, die in terms if count and not die)


def not_a_code(text: str) -> ValueError:
    """Return the error for a text that should have been a dice code."""
    return ValueError(_("{text} is not a dice code. Write one as 4D, 3D+2, -1D or +2.").format(text=quoted(text)))


def without_spaces_in_codes(text: str) -> str:
    """Return the text with each sum in it closed up into one word."""
    return WHOLE_SUM.sub(lambda found: found[0].replace(" ", ""), plain_signs(text))


def format_number(number: float) -> int | float:
    """Return a whole number as an int, and any other rounded to three places."""
    return int(number) if number == int(number) else round(number, 3)


@total_ordering
@frozen
class Code(StoredAsText):
    """A dice code. Pips always carry: three make a die (§1)."""

    pips: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        """Return the code that a sum comes to. Pips with no dice need a sign, so that `4` is never taken for `4D`."""
        dice, pips = read_sum(text)
        if dice is None and _squeezed(text)[0] not in "+-" and text.strip() != "0":
            raise not_a_code(text)
        total = (dice or 0) * PIPS + pips
        if abs(total) > MOST_DICE * PIPS + PIPS - 1:
            raise ValueError(_("A dice code can have {most} dice at most.").format(most=MOST_DICE))
        return cls(total)

    @property
    def dice(self) -> int:
        """Return the number of whole dice, which is never negative."""
        return self.pips // PIPS if self.pips > 0 else 0

    def __str__(self) -> str:
        dice, pips = divmod(abs(self.pips), PIPS)
        sign = "-" if self.pips < 0 else "+"
        if pips and not dice:
            return f"{sign}{pips}"
        return f"{sign.strip('+')}{dice}D" + (f"{sign}{pips}" if pips else "")

    def signed(self) -> str:
        """Return the code as a modifier, such as `+1D`."""
        text = str(self)
        return text if text[0] in "+-" else f"+{text}"

    def in_full(self) -> str:
        """Return the code as a value and not a modifier: pips alone are `0D+1`."""
        return f"0D{self}" if 0 < self.pips < PIPS else str(self)

    def __add__(self, other: "Code") -> "Code":
        return of_pips(self.pips + other.pips)

    def __sub__(self, other: "Code") -> "Code":
        return of_pips(self.pips - other.pips)

    def __mul__(self, times: int) -> "Code":
        return of_pips(self.pips * times)

    def __lt__(self, other: "Code") -> bool:
        return self.pips < other.pips

    def __gt__(self, other: "Code") -> bool:
        return self.pips > other.pips

    def __bool__(self) -> bool:
        return self.pips != 0


of_pips = lru_cache(maxsize=2048)(Code)
"""The same few codes are made over and over, and finding one is quicker."""
NO_DICE = of_pips(0)
DIE = Code(PIPS)


@lru_cache(maxsize=512)
def code(text: str) -> Code:
    """Return the dice code for a text from the tables. It is `Code.parse` with a cache."""
    return Code.parse(text)


@frozen
class Rating(StoredAsText):
    """A difficulty or a terrain: a level, or the GM's own number."""

    value: Level | int

    @classmethod
    def parse(cls, text: str) -> Self:
        if re.fullmatch("[0-9]{1,4}", text.strip()):
            return cls(int(text))
        try:
            return cls(one_of("-".join(text.split()), Level))
        except ValueError as error:
            raise ValueError(
                f"{error} {_('A number from 0 to {most} will do too.').format(most=MOST_NUMBER)}"
            ) from None

    def __str__(self) -> str:
        return str(self.value)


@frozen(cache_hash=True)
class Ranges(StoredAsText):
    """`3-10/30/120`, or with a fourth number if the first band is point-blank (§7)."""

    least: float
    limits: tuple[float, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        found = re.fullmatch(f"(?:{_NUMBER}-)?{_NUMBER}/{_NUMBER}/{_NUMBER}(?:/{_NUMBER})?", _squeezed(text))
        numbers = [float(each or 0) for each in found.groups()[:4]] if found else []
        if found and found[5]:
            numbers.append(float(found[5]))
        if not numbers or numbers != sorted(numbers):
            message = _("{text} is not a set of ranges. Write them from near to far, as 3-10/30/120.")
            raise ValueError(message.format(text=quoted(text)))
        return cls(numbers[0], tuple(numbers[1:]))

    def __str__(self) -> str:
        limits = "/".join(str(format_number(limit)) for limit in self.limits)
        return f"{format_number(self.least)}-{limits}" if self.least else limits

    def times(self, factor: float) -> "Ranges":
        """Return the ranges multiplied by a factor."""
        return Ranges(self.least * factor, tuple(limit * factor for limit in self.limits))

    def band(self, distance: float) -> Band | None:
        """Return the band that a distance falls in, or None if it is out of range."""
        bands = _BANDS[-len(self.limits) - 1 :]
        if distance < self.least:
            return bands[0]
        index = bisect_left(self.limits, distance) + 1
        return bands[index] if index < len(bands) else None


@frozen
class Sensor(StoredAsText):
    """`50/1D`: a range, or for focus a radius, and the dice that it adds (§18)."""

    reach: int
    bonus: Code

    @classmethod
    def parse(cls, text: str) -> Self:
        found = re.fullmatch("([0-9]{1,7})/(.+)", _squeezed(text))
        if not found:
            raise ValueError(_("{text} is not a sensor. Write its range and dice, as 50/1D.").format(text=quoted(text)))
        return cls(int(found[1]), Code.parse(found[2]))

    def __str__(self) -> str:
        return f"{self.reach}/{self.bonus}"
