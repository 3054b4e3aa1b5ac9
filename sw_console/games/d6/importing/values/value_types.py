"""A reader for each type of value. It takes its value out of a phrase and returns it, or None if there is none."""

import re

from sw_console.games.d6.importing.notation import (
    AMOUNT,
    CODE,
    KMH,
    LARGEST,
    NO_DIE,
    NUMBER,
    PIPS_ALONE,
    SENSOR,
    UNIT,
    amount_of,
    code_of,
    has_digit,
    hide_brackets,
    metres_in,
    number_called,
    number_of,
)
from sw_console.games.d6.importing.phrase import Phrase
from sw_console.games.d6.importing.vocabulary import any_of, first_in, mentions, starts_with, verbose, words
from sw_console.games.d6.state.codes import NO_DICE, Code, Sensor, format_number

_FEW_WORDS = r"(?:~\s?|[a-z][a-z.]{0,11}:?\s){0,3}"
"""What may come before a value, such as `about` or `up to`. It is never taken, and so is reported."""
_WHOLE = rf"{NUMBER}(?![.,]\d){NO_DIE}"

_DICE = verbose(rf"{_FEW_WORDS} [+(]? (?P<code>{CODE}) | (?P<pips>{PIPS_ALONE}|0(?![\d.,]))")
_ZERO = verbose(rf"{words('zero')} \b")
_COUNT = verbose(rf"{_FEW_WORDS} (?P<number>{_WHOLE})")
_WORD = verbose(r"[a-z-]+")
_SUM = verbose(rf"{_FEW_WORDS} (?P<amount>{AMOUNT}) (?![.,]\d) {NO_DIE}")
SPEED_IN_KMH = verbose(rf"(?P<speed>{NUMBER}) \s? {KMH} \w*")
_MOVE_AND_KMH = verbose(rf"(?P<move>[2-9]\d|\d{{3}}) [,\s] \d{{3,4}} \s? {KMH} \w*")
"""`330,950 kmh`, which is no single number."""
_AFTER_MOVE = verbose(rf"\s? ; \s? {NUMBER} \.? $ | \s? {UNIT}? \s per \s round")
"""The end of `330; 950` and of `10 m per round`."""
_DISTANCE = rf"(?P<number>{NUMBER}) \s? (?P<unit>{UNIT})?"
_ANY_DISTANCE = verbose(_DISTANCE)
_LONG = verbose(rf"{_DISTANCE} \.? \s {words('long')}")
_TALL_OR_WIDE = verbose(rf"{_DISTANCE} \s {words('tall_or_wide')} \w*")
_LEADING_DISTANCE = verbose(rf"{_FEW_WORDS} (?P<distance>{_DISTANCE})")
_HEIGHT_THEN_DISTANCE = verbose(
    rf"{NUMBER} \s? {UNIT}? \s {words('tall_or_wide')} \w* [,;]\s (?={NUMBER}\s?{UNIT}\.?$)"
)
_UP_TO = verbose(rf"\s? (?:-|{words('to')}|x) \s? {_DISTANCE}")
"""The end of `20-25 meters` and `20 x 8 meters`, whose unit serves both numbers."""
_FROM = verbose(rf"(?:{NUMBER}\s?{UNIT}?) \s? (?:-|{words('to')}) \s? (?=\d)")
"""The start of `2-250 meters`."""
_MULTIPLIER = verbose(
    r"""
    (?:clas[se]\s)? x? \s?
    (?: (?P<whole>\d{1,2}\s)? (?P<above>[1-3])/(?P<below>[2-4])  # x1/2 or x1 1/2
      | (?P<decimal>\d{0,3}[.,]\d{1,3}|\d{1,3})                 # x2 or x.75
    ) (?!\s?d\b|\d) x?
    """
)
_SENSOR = verbose(SENSOR)
_NOTHING = verbose(rf"{words('nothing')} (?!\w)")
_NO = verbose(rf"(?:{words('nothing')}|{words('false')}) (?!\w)")
_YES = verbose(rf"{words('yes')} (?!\w)")


def take_nothing(phrase: Phrase) -> bool:
    """Take a word such as `None` that starts a phrase, and return whether there was one."""
    return phrase.take_at(_NOTHING) is not None


def take_dice(phrase: Phrase) -> Code | None:
    """Take `3D+1`, `+2` or `Zero`."""
    if phrase.take_at(_ZERO):
        return NO_DICE
    if not (found := _DICE.match(phrase.low)):
        return None
    group = "code" if found["code"] else "pips"
    phrase.take(found, group)
    return code_of(found[group])


def take_count(phrase: Phrase) -> int | None:
    """Take `8` or `Eight`."""
    word = _WORD.match(phrase.low)
    if word and (number := number_called(word[0])):
        phrase.take(word)
        return number
    found = _COUNT.match(phrase.low)
    if not found or number_of(found["number"]) % 1:
        return None
    phrase.take(found, "number")
    return int(number_of(found["number"]))


def take_sum(phrase: Phrase) -> int | None:
    """Take `1,500` or `12k`."""
    found = phrase.take(_SUM.match(phrase.low), "amount")
    return amount_of(found) if found else take_count(phrase)


def take_move(phrase: Phrase) -> int | None:
    """Take the Move of `350; 1,000 kmh`, and the first speed in km/h, which says the same."""
    if both := phrase.take_at(_MOVE_AND_KMH):
        return int(both["move"])
    speed = phrase.take_first(SPEED_IN_KMH)
    start = speed.end() if speed else 0
    if speed and not has_digit(phrase.low[: speed.start()]):  # the Move comes second, if it comes
        start += len(phrase.low[start:]) - len(phrase.low[start:].lstrip(" ;,()/"))
    else:
        start = 0
    found = _COUNT.match(phrase.low, start)
    if not found or number_of(found["number"]) % 1 or SPEED_IN_KMH.match(phrase.low, found.start("number")):
        return None if has_digit(phrase.low) else take_count(phrase)
    phrase.take(found, "number")
    phrase.take_at(_AFTER_MOVE, found.end())
    return int(number_of(found["number"]))


def _metres(number: str, unit: str | None, has_decimal_mark: bool) -> float:
    if has_decimal_mark and re.fullmatch(r"\d+[.,]\d{3}", number):
        return format_number(float(number.replace(",", ".")) * metres_in(unit))
    return format_number(number_of(number) * metres_in(unit))


def take_length(phrase: Phrase, has_decimal_mark: bool = False) -> float | None:
    """Take the metres of `20.6 meters long, 15.5 meters tall`. With `has_decimal_mark`, `12.125` is under 13."""
    found = _LONG.search(hide_brackets(phrase.text))
    if found and not mentions("part", phrase.low[: found.start()]):
        phrase.take(found)
    else:
        height = _HEIGHT_THEN_DISTANCE.match(phrase.low)
        found = phrase.take(_LEADING_DISTANCE.match(phrase.low, height.end() if height else 0), "distance")
    if not found:
        return None
    if not _TALL_OR_WIDE.match(phrase.low, found.start("number")):  # a height that stands in for it is reported
        phrase.set_aside(_TALL_OR_WIDE)
    upper = _UP_TO.match(phrase.low, found.end())
    return _metres(found["number"], found["unit"] or (upper["unit"] if upper else None), has_decimal_mark)


def take_altitude(phrase: Phrase, has_decimal_mark: bool = False) -> float | None:
    """Take the highest altitude of `Ground level-250 meters`, in metres."""
    outside = hide_brackets(phrase.text)
    lowest = phrase.take(_FROM.match(outside))
    found = phrase.take(_ANY_DISTANCE.search(outside, lowest.end() if lowest else 0))
    if not found:
        return 0 if starts_with("ground", phrase.low) else None
    return _metres(found["number"], found["unit"], has_decimal_mark)


def take_multiplier(phrase: Phrase) -> float | None:
    """Take `x2`, `x1/2` or `Class 2`."""
    if not (found := phrase.take_at(_MULTIPLIER)):
        return None
    if found["decimal"]:
        return format_number(float(found["decimal"].replace(",", ".")))
    return format_number(int(found["whole"] or 0) + int(found["above"]) / int(found["below"]))


def take_sensor(phrase: Phrase) -> Sensor | None:
    """Take `25/1D`."""
    found = phrase.take_at(_SENSOR)
    if not found or (reach := number_of(found["reach"]) * metres_in(found["unit"])) > LARGEST:
        return None
    return Sensor(round(reach), code_of(found["dice"]))


def take_yes_or_no(phrase: Phrase) -> bool | None:
    """Take `Yes` or `No`. A label with nothing after it means yes."""
    if phrase.take_at(_NO):
        return False
    return True if phrase.take_at(_YES) or not phrase.low.strip(" .") else None


def take_term(table: str, phrase: Phrase) -> str | None:
    """Take a word of one of the vocabulary's tables, such as `Starfighter` of `scales`, and return its key."""
    found = phrase.take(re.search(rf"{any_of(table)}[a-z]*", hide_brackets(phrase.text)))
    return first_in(table, found[0]) if found else None
