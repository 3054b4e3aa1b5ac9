"""Dice codes, numbers, distances and ranges, as stat blocks print them. Patterns are for folded text."""

import re
from typing import NamedTuple

from sw_console.games.d6.importing.vocabulary import fold, patterns
from sw_console.games.d6.state.codes import PIPS, Code, Ranges

CODE = r"(?<!\d)[0-3]?\d ?d(?:6(?!\d))?(?![a-z\d])(?: ?\+ ?\d(?!\d| ?d(?![a-z]))|-[12](?![\d/d-]))?"
PIPS_ALONE = r"\+ ?[0-3](?![\d.,]\d|\d| ?d(?![a-z]))"
NUMBER = r"(?:\d{1,3}(?:[., ]\d{3}(?!\d)){1,3}(?:[.,]\d{1,2}(?!\d))?|\d{1,9}(?:[.,]\d{1,4})?|\.\d{1,3})"
UNIT = r"(?:kilomet(?:er|re|ro)s?|kms?|centimet(?:er|re|ro)s?|cm|met(?:er|re|ro)s?|mts?|m|feet|foot|ft|pies)(?![a-z])"
KMH = r"(?:km ?/? ?p?h|kph|k/h|kilomet\w+ (?:per|por) ho)"
_STEP = rf"{NUMBER} ?(?:{UNIT}\.?)?"
RANGES = rf"(?<![\d/])(?:{_STEP} ?- ?)?{_STEP}(?: ?/ ?(?:{_STEP} ?- ?)?{_STEP}){{2,3}}(?!\d| ?d(?![a-z]))"
SENSOR = rf"({NUMBER}) ?({UNIT})?(?: ?units?)? ?[/,(-] ?\+?({CODE}|{PIPS_ALONE}|0)"
_METRES = {"k": 1000.0, "c": 0.01, "m": 1.0, "f": 0.3048, "p": 0.3048}
_LARGEST = 9_999_999


def code_of(text: str) -> Code:
    """Return the code that a match of CODE or PIPS_ALONE stands for."""
    squeezed = text.replace(" ", "")
    dice, die, pips = squeezed.partition("d")
    return Code(int(dice) * PIPS + int(pips.removeprefix("6") or 0)) if die else Code(int(squeezed))


def number_of(text: str) -> float:
    """Return a match of NUMBER as a number. A mark before exactly three digits separates thousands."""
    whole = re.sub(r"[., ](?=\d{3}(?!\d))", "", text) if text[0] not in "0." else text.replace(" ", "")
    first, *rest = re.split("[.,]", whole)
    return float(f"{first or 0}.{''.join(rest) or 0}")


def with_sums_in_full(low: str) -> str:
    """Return a folded text with sums such as `12k` and `1.5 million` written in digits."""
    for zeros, word in patterns("magnitudes").items():
        factor = 10 ** int(zeros)
        for found in reversed(list(re.finditer(rf"({NUMBER}) ?(?:{word.pattern})\b", low))):
            low = f"{low[: found.start()]}{round(number_of(found[1]) * factor)}{low[found.end() :]}"
    return low


def is_doubtful(text: str, spanish: bool) -> bool:
    """Return whether a number has the decimal mark of the block's language where thousands would be separated."""
    return re.search(rf"(?<![\d.,])[1-9]\d{{0,2}}[{',' if spanish else '.'}]\d{{3}}(?![\d.,])", text) is not None


def metres_in(unit: str | None) -> float:
    return _METRES[unit[0]] if unit else 1.0


class StatedRanges(NamedTuple):
    ranges: Ranges
    metric: bool
    """It names a unit of length, and so is not in units of space."""
    guessed: bool = False
    """It makes sense only in kilometres, which it does not name."""


def ranges_in(text: str) -> StatedRanges | None:
    """Return the ranges in a text. A unit serves the numbers before it while they stay in order: 50-500/1.5/3 km."""
    found = re.search(RANGES, fold(text))
    if not found:
        return None
    bands = [re.findall(rf"({NUMBER}) ?({UNIT})?", band) for band in found[0].split("/")]
    steps = [*bands[0][:-1], *(band[-1] for band in bands)]
    metric = any(unit for _number, unit in steps)
    for last in (1.0,) if metric else (1.0, _METRES["k"]):
        factor, values = last, []  # type: float, list[float]
        for number, unit in reversed(steps):
            factor = metres_in(unit) if unit else factor
            if not unit and values and number_of(number) * factor > values[0]:
                factor = 1.0
            values.insert(0, round(number_of(number) * factor, 3))
        plausible = last == 1 or number_of(steps[-1][0]) < min(number_of(bands[0][-1][0]), 10)
        if values == sorted(values) and 0 < values[-1] <= _LARGEST and plausible:
            least = values.pop(0) if len(bands[0]) > 1 else 0.0
            return StatedRanges(Ranges(least, tuple(values)), metric or last > 1, last > 1)
    return None


def longest_range_in(text: str) -> float | None:
    """Return the metres of a range that has no bands, as in `range 10 meters` or `10-meter range`. None under 1 m."""
    distance = rf"({NUMBER})[ -]?({UNIT})"
    found = re.search(rf"(?:range|alcance):? (?:of |de |up to )?{distance}|{distance} range", fold(text))
    metres = number_of(found[1] or found[3]) * metres_in(found[2] or found[4]) if found else 0
    return metres if 1 <= metres <= _LARGEST else None


def number_called(word: str) -> int | None:
    """Return the number that a word such as `two` or `twenty-four` stands for, or None."""
    parts = [
        next((int(key) for key, each in patterns("counts").items() if each.fullmatch(part)), 0)
        for part in fold(word).split("-", 1)
    ]
    return sum(parts) if all(parts) and (len(parts) == 1 or parts[0] >= 20) else None


def split_count(name: str) -> tuple[int | None, str]:
    """Return the count that a name starts with, in digits or as a word, and the rest of the name."""
    if found := re.match(r"(\d{1,2},\d{3}|\d{1,4}) ?x? (?!mm\b|cm\b)(?=\S)", name, re.IGNORECASE):
        return int(found[1].replace(",", "")), name[found.end() :]
    word, _space, rest = name.partition(" ")
    count = number_called(word)
    return (count, rest) if count and rest else (None, name)


def hide_brackets(text: str) -> str:
    """Return the text folded, with what is inside round brackets hidden. An unclosed bracket hides nothing."""
    letters, opened, spans = list(fold(text)), [], []  # type: list[str], list[int], list[tuple[int, int]]
    for found in re.finditer(r"[()]", text):
        if found[0] == "(":
            opened.append(found.end())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, found.start()))
    for start, stop in spans:
        letters[start:stop] = "~" * (stop - start)
    return "".join(letters)


def split_outside(text: str, separator: str) -> list[str]:
    """Split a text at each match of a pattern that is outside brackets."""
    edges = [0, *(edge for found in re.finditer(separator, hide_brackets(text)) for edge in found.span()), len(text)]
    return [piece for start, stop in zip(edges[::2], edges[1::2], strict=True) if (piece := text[start:stop].strip())]


def split_brackets(text: str) -> tuple[str, str]:
    """Return what is outside a text's brackets, and what is inside."""
    spans = [found.span() for found in re.finditer(r"\(~*\)", hide_brackets(text))]
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    outside = " ".join(text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True))
    return " ".join(outside.split()), "; ".join(text[start + 1 : stop - 1] for start, stop in spans)
