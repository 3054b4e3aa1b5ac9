"""Dice codes, numbers, distances and ranges, as stat blocks print them.

The patterns are for folded text (see `vocabulary.fold`), and can be part of any other pattern, verbose or not.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from sw_console.games.d6.importing.vocabulary import any_of, fold, key_of, spellings, words
from sw_console.games.d6.state.codes import PIPS, Code, Ranges

NO_DIE = r"(?!\d|[ ]?d(?![a-z]))"
"""After a digit: the number ends here, and is no count of dice."""
CODE = rf"""(?x:
    (?<!\d) [0-3]?\d [ ]? d (?:6(?!\d))? (?![a-z\d])    # 4D, 4 d or 4D6
    (?: [ ]? \+ [ ]? \d {NO_DIE}                        # +2, but not the +1D of 4D+1D
      | -[12] (?![\d/d-])                               # -1, but not the -10 of a range
    )?
)"""
PIPS_ALONE = rf"(?:\+[ ]?[0-3](?![.,]\d){NO_DIE})"
"""The `+2` of `+1D physical, +2 energy`."""
NUMBER = r"""(?x:
    \d{1,3} (?:[., ]\d{3}(?!\d)){1,3} (?:[.,]\d{1,2}(?!\d))?    # 1,600 or 1.600 or 1 600
  | \d{1,9} (?:[.,]\d{1,4})?                                    # 1600 or 12.5 or 12,5
  | \.\d{1,3}                                                   # .75
)"""
UNIT = rf"(?:{any_of('units')}(?![a-z]))"
KMH = words("kmh")
_DISTANCE = rf"{NUMBER}[ ]?(?:{UNIT}\.?)?"
_BAND = rf"(?:{_DISTANCE}[ ]?-[ ]?)?{_DISTANCE}"
RANGES = rf"(?:(?<![\d/]){_BAND}(?:[ ]?/[ ]?{_BAND}){{2,3}}{NO_DIE})"
"""Three or four bands: `3-10/30/120`, `50-500/1.5/3 km`."""
SENSOR = rf"""(?x:                                      # 25/1D, or 2 km (+2)
    (?P<reach>{NUMBER}) [ ]? (?P<unit>{UNIT})? (?:[ ]?units?)?
    (?: [ ]? [/,(-] [ ]? | [ ] ) \+? (?P<dice>{CODE}|{PIPS_ALONE}|0)
)"""
STRENGTH = rf"(?:(?<![a-z]){words('strength')}\.?)"
STRENGTH_DAMAGE = rf"""(?x:
    {STRENGTH} [ ]? \+ [ ]? (?P<dice>{CODE})            # STR+1D
  | {STRENGTH} [ ]? (?P<pips>{PIPS_ALONE})              # STR+2
  | {STRENGTH} [ ]? - [ ]? (?P<less>{CODE}|[12]\b)      # STR-1D
  | {STRENGTH} (?=[ ]{words("damage")}) | ^{STRENGTH}$  # STR damage, or STR alone
  | (?P<first>{CODE}) [ ]? \+ [ ]? {STRENGTH}           # 1D+STR
)"""
AMOUNT = rf"(?P<number>{NUMBER})(?:[ ]?(?P<magnitude>{any_of('magnitudes')})\b)?"
"""A sum of money: `1,500`, `12k`, `1.5 million`."""
NAMED_SCALE = rf"(?:{any_of('scales')}[ -]scale|{spellings('scale')}\.?:?[ ]?{any_of('scales')})"
LARGEST = 9_999_999

_CODE = re.compile(CODE)
_FULL_STOP = re.compile(r"(?:(?<=[a-z]{4})|(?<= [a-z]{3})|(?<=[\d)])|(?<=\d[Ddm])| )\. (?=[A-Z])")
_KILOMETRE = 1000.0
_LARGEST_LEAP = 20
"""How many times as far one band may reach as the last, before a unit is in doubt: `6-30/72/15 km`."""
_LEADING_COUNT = re.compile(r"(?P<count>\d{1,2},\d{3}|\d{1,4}) ?x? (?!mm\b|cm\b)(?=\S)", re.IGNORECASE)
"""The `2` of `2 lasers` and `2x lasers`, but not the `30` of `30 mm cannon`."""


# Dice


def code_of(text: str) -> Code:
    """Return the code that a match of CODE or PIPS_ALONE stands for."""
    squeezed = text.replace(" ", "")
    dice, die, pips = squeezed.partition("d")
    return Code(int(dice) * PIPS + int(pips.removeprefix("6") or 0)) if die else Code(int(squeezed))


def codes_in(text: str) -> list[Code]:
    return [code_of(each) for each in _CODE.findall(fold(text))]


def has_code(text: str) -> bool:
    return _CODE.search(fold(text)) is not None


def is_code(text: str) -> bool:
    return _CODE.fullmatch(fold(text)) is not None


def starts_with_code(text: str) -> bool:
    return _CODE.match(fold(text)) is not None


# Numbers


def has_digit(text: str) -> bool:
    return re.search(r"\d", text) is not None


def number_of(text: str) -> float:
    """Return a match of NUMBER as a number. A mark before exactly three digits separates thousands."""
    whole = re.sub(r"[., ](?=\d{3}(?!\d))", "", text) if text[0] not in "0." else text.replace(" ", "")
    first, *rest = re.split("[.,]", whole)
    return float(f"{first or 0}.{''.join(rest) or 0}")


def amount_of(found: re.Match[str]) -> int:
    """Return the sum that a match of AMOUNT stands for."""
    zeros = int(key_of("magnitudes", found["magnitude"] or "") or 0)
    return round(number_of(found["number"]) * 10.0**zeros)


def is_doubtful(text: str, spanish: bool) -> bool:
    """Return whether a number has the decimal mark of the block's language where thousands would be separated."""
    mark = "," if spanish else r"\."
    return re.search(rf"(?<![\d.,])[1-9]\d{{0,2}}{mark}\d{{3}}(?![\d.,])", text) is not None


def number_called(word: str) -> int | None:
    """Return the number that a word such as `two` or `twenty-four` stands for, or None."""
    parts = [int(key_of("counts", part) or 0) for part in word.split("-", 1)]
    return sum(parts) if all(parts) and (len(parts) == 1 or parts[0] >= 20) else None


def split_count(name: str) -> tuple[int | None, str]:
    """Return the count of `2 lasers`, `two lasers` or `lasers x2`, and the rest of the name."""
    if found := re.search(r"(?:^| )x ?(?P<count>\d{1,3})$", name):
        return int(found["count"]), name[: found.start()]
    if found := _LEADING_COUNT.match(name):
        return int(found["count"].replace(",", "")), name[found.end() :]
    word, _space, rest = name.partition(" ")
    count = number_called(word)
    return (count, rest) if count and rest else (None, name)


# Distances


def metres_in(unit: str | None) -> float:
    """Return how many metres a match of UNIT stands for. No unit means metres."""
    return float(key_of("units", unit or "") or 1)


class StatedRanges(NamedTuple):
    ranges: Ranges
    metric: bool
    """It names a unit of length, and so is not in units of space."""
    guessed: bool = False
    """Its units are in doubt, as when it makes sense only in kilometres, which it does not name."""


def _in_metres(steps: list[tuple[str, str]], last_factor: float) -> list[float]:
    """Return the metres of each number and unit. A unit serves the numbers before it while they stay in order."""
    factor = last_factor
    metres: list[float] = []
    for number, unit in reversed(steps):
        if unit:
            factor = metres_in(unit)
        elif metres and number_of(number) * factor > metres[0]:
            factor = 1.0
        metres.insert(0, round(number_of(number) * factor, 3))
    return metres


def ranges_in(text: str) -> StatedRanges | None:
    """Return the first ranges in a text, or None if it has none that are in order."""
    found = re.search(RANGES, fold(text))
    if not found:
        return None
    bands = [re.findall(rf"({NUMBER}) ?({UNIT})?", band) for band in found[0].split("/")]
    least = bands[0][:-1]
    steps = [*least, *(band[-1] for band in bands)]
    has_unit = any(unit for _number, unit in steps)
    short, long = number_of(bands[0][-1][0]), number_of(steps[-1][0])
    lacks_its_km = not has_unit and long < min(short, 10)  # 100-300/1.2/2.5
    metres = _in_metres(steps, _KILOMETRE if lacks_its_km else 1.0)
    if metres != sorted(metres) or not 0 < metres[-1] <= LARGEST:
        return None
    ranges = Ranges(metres[0], tuple(metres[1:])) if least else Ranges(0.0, tuple(metres))
    has_leap = has_unit and any(far > near * _LARGEST_LEAP for near, far in pairwise(ranges.limits))
    return StatedRanges(ranges, has_unit or lacks_its_km, lacks_its_km or has_leap)


# Brackets


def hide_brackets(text: str) -> str:
    """Return the text folded, with `~` for what is inside round brackets. An unclosed bracket hides nothing."""
    opened: list[int] = []
    outermost: list[tuple[int, int]] = []
    for found in re.finditer(r"[()]", text):
        if found[0] == "(":
            opened.append(found.end())
        elif opened:
            start = opened.pop()
            while outermost and outermost[-1][0] > start:
                outermost.pop()
            outermost.append((start, found.start()))
    letters = list(fold(text))
    for start, stop in outermost:
        letters[start:stop] = "~" * (stop - start)
    return "".join(letters)


def between(text: str, spans: list[tuple[int, int]]) -> list[str]:
    """Return the pieces of a text that lie before, between and after some spans."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return [text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True)]


def split_outside(text: str, separator: str | re.Pattern[str]) -> list[str]:
    """Split a text at each match of a pattern that is outside brackets."""
    spans = [found.span() for found in re.finditer(separator, hide_brackets(text))]
    return [piece.strip() for piece in between(text, spans) if piece.strip()]


def sentences_in(text: str) -> list[str]:
    """Split a text at the full stops that end its sentences, which that of `Capt. Oda` does not."""
    hidden = hide_brackets(text)
    return between(text, [each.span() for each in _FULL_STOP.finditer(text) if hidden[each.start()] != "~"])


def split_brackets(text: str) -> tuple[str, str]:
    """Return what is outside a text's brackets, and what is inside."""
    spans = [found.span() for found in re.finditer(r"\(~*\)", hide_brackets(text))]
    outside = " ".join(" ".join(between(text, spans)).split())
    return outside, "; ".join(text[start + 1 : stop - 1] for start, stop in spans)
