"""Reading a label that has one value: which type it is of, and what is done when the value is odd or missing."""

import math
import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import partial
from typing import Any

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.fields.field import SENSORS
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import KMH, has_digit, is_doubtful, number_of, starts_with_code
from sw_console.games.d6.importing.phrase import Phrase
from sw_console.games.d6.importing.values.attributes import gives_limits
from sw_console.games.d6.importing.values.value_types import (
    SPEED_IN_KMH,
    take_altitude,
    take_count,
    take_dice,
    take_length,
    take_move,
    take_multiplier,
    take_nothing,
    take_sensor,
    take_sum,
    take_term,
    take_yes_or_no,
)
from sw_console.games.d6.importing.vocabulary import fold, mentions, starts_with, verbose, words
from sw_console.games.d6.state.enums import Scale, translate_term
from sw_console.games.d6.text.sheet import key_words
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

_Reader = Callable[[Phrase], Any]
_TYPES: tuple[tuple[_Reader, str, tuple[str, ...]], ...] = (
    (take_dice, "3D+1", ("hull", "body", "shields", "reserve", "maneuverability")),
    (take_dice, "3D+1", ("sublight", "speed_code", "attribute_dice", "orneriness")),
    (take_count, "8", ("force_points", "character_points", "dark_side_points", "space")),
    (take_sum, "8", ("credits",)),
    (take_move, "10", ("move", "atmosphere")),
    (take_length, "12.5 m", ("length", "width")),
    (take_altitude, "0-250 m", ("altitude",)),
    (take_multiplier, "x2", ("hyperdrive", "backup")),
    (take_yes_or_no, "yes", ("nav_computer", "force_sensitive")),
    (take_sensor, "25/1D", SENSORS),
    (partial(take_term, "scales"), "starfighter", ("scale",)),
    (partial(take_term, "covers"), "1/2", ("cover",)),
)
READERS = {key: (reader, example) for reader, example, keys in _TYPES for key in keys}
"""For each label, the reader of its type and an example of a value."""

_DISTANCES = ("length", "width", "altitude")
_NONE_IF_ZERO = ("altitude", "hyperdrive", "backup")
_OPTIONAL = {
    *("force_points", "character_points", "dark_side_points", "force_sensitive", "credits", "orneriness"),
    *("atmosphere", "hyperdrive", "backup", "nav_computer", "reserve"),
}
"""The labels, besides distances, whose value may be any words at all, since a template can do without it."""
_NEAR = 0.78
"""How alike a misspelt word and the right one must be."""
_SPACE_UNITS = re.compile(rf"1?\d\b(?![.,]\d| ?{KMH})")
"""A Speed that is too low for a starship in an atmosphere."""
_JUMPS = re.compile(rf"\w+ {words('jumps')}")
_FRACTION = re.compile(r"\d{1,3}[.,]\d{1,2}\b")
_LEAST_AND_MOST = re.compile(r"(?P<least>\d{1,3}) ?[/-] ?(?P<most>\d{1,3})")
_BACKUP_ASIDE = verbose(
    rf"""
    \( {words("backup")} :? \s (?P<after>(?:x\s?|clas[se]\s)[\d.]+) \)     # (backup x20)
  | \( (?P<before>x\s?[\d.]+) \s {words("backup")} \)       # (x20 backup)
  | (?<=\d) \s?/\s? (?P<second>x\s?\d+) (?:\s{words("backup")})? $     # x2/x20
    """
)


def key_and_value(block: Block, key: str, value: Line, line: Line) -> tuple[str, Line]:
    """Return what a loose label such as Speed or Size means, given its value. `line` is the label with its value."""
    text = fold(value.text)
    if key == "space" and "atmosphere" in block.keys and re.fullmatch(r"\d{1,2}d", text):
        value = value.with_text(text[:-1])  # the first edition has dice, but it has no Atmosphere
        block.note(line, _("Read as {text}.").format(text=quoted(line.text[:-1])))
    elif key in ("speed", "space", "move") and starts_with_code(text):
        key = "sublight" if key == "space" or block.keys & {"hull", "hyperdrive"} else "speed_code"
    elif key == "speed":
        key = "space" if "hull" in block.keys and "space" not in block.keys and _SPACE_UNITS.match(text) else "move"
        if not (block.is_being or SPEED_IN_KMH.search(text)):
            block.read_as(line, quoted(f"{key_words(key)}: {value.text}"))
    elif key == "size":
        is_length = take_length(Phrase(text)) is not None and not mentions("tall", text.partition(",")[0])
        key = "length" if is_length and not (block.is_being or "length" in block.keys) else "note"
    return "shields" if key == "rating" else key, value


def _take_distance(block: Block, key: str, phrase: Phrase, line: Line) -> float | None:
    """Take a length or an altitude. Whether `1.600` is over a thousand is settled by the scale and the unit."""
    reader = take_altitude if key == "altitude" else take_length
    if not is_doubtful(phrase.low, block.spanish):
        return reader(phrase)
    is_small = key != "altitude" and block.values.get("scale") not in (None, Scale.CAPITAL, Scale.DEATH_STAR)
    metres = reader(phrase, is_small or re.search(r"\d ?k", phrase.low) is not None)
    if metres is not None:
        block.read_as(line, f"{metres} m")
    return metres


def _take_nav_computer(block: Block, phrase: Phrase, line: Line) -> bool | None:
    """Take a Nav Computer. An astromech droid does its work, and so does a store of jumps."""
    answer = take_yes_or_no(phrase)
    has_stand_in = mentions("droid", phrase.low) or (answer is None and mentions("jumps", phrase.low))
    phrase.set_aside(_JUMPS)
    if answer or not has_stand_in:
        return answer
    phrase.take_span(0, len(phrase.text))
    phrase.has_aside = True
    block.read_as(line, _("yes"))
    return True


def take_misspelt(block: Block, line: Line, phrase: Phrase, choices: Iterable[str]) -> str | None:
    """Take a first word that is a letter or two away from one of some choices. Report it, and return that choice."""
    word = re.match("[a-z-]{4,20}", phrase.low)
    near = get_close_matches(word[0], [str(each) for each in choices], 1, _NEAR) if word else []
    if not near:
        return None
    phrase.take(word)
    block.read_as(line, translate_term(near[0]))
    return near[0]


def _take_value(block: Block, key: str, phrase: Phrase, line: Line) -> Any:
    """Take the value of a label, or return None if it has none of its type."""
    if key in _DISTANCES:
        return _take_distance(block, key, phrase, line)
    if key == "nav_computer":
        return _take_nav_computer(block, phrase, line)
    value = READERS[key][0](phrase)
    if value is None and key == "scale":
        value = take_misspelt(block, line, phrase, Scale)
    elif value is None and key in ("space", "move") and not SPEED_IN_KMH.match(phrase.low):
        if fraction := phrase.take_at(_FRACTION):
            value = math.ceil(number_of(fraction[0]))
            block.read_as(line, value)
    elif key == "move" and block.is_being and (both := _LEAST_AND_MOST.match(phrase.low)):
        block.limits[key] = int(both["least"]), int(both["most"])
        phrase.take(both if gives_limits(block) else None)
    elif key == "hyperdrive" and (aside := phrase.take_first(_BACKUP_ASIDE)):
        backup = aside["after"] or aside["before"] or aside["second"]
        read_single_value(block, "backup", backup, line)
        if aside["second"]:
            block.read_as(line, quoted(f"{key_words('backup')}: {backup}"))
    return value


def _report_missing_value(block: Block, key: str, text: str, line: Line) -> None:
    """Report a value that is not of its type. Words such as `Varies` in its place are no mistake."""
    is_optional = key in _OPTIONAL or key in _DISTANCES
    if starts_with("unstated", text) or (is_optional and not has_digit(text)):
        block.note(line)
    else:
        block.not_understood(line, READERS[key][1])


def _shown(value: object) -> str | None:
    """Return a value as a remark gives it."""
    if value is None or isinstance(value, bool):
        return None
    return translate_term(value) if isinstance(value, str) else str(value)


def read_single_value(block: Block, key: str, text: str, line: Line) -> None:
    """Read the text after a label into the block, or report it. `line` is the text with its label."""
    phrase, is_yes_or_no = Phrase(text), READERS[key][0] is take_yes_or_no
    if not text and not is_yes_or_no:
        return
    if not is_yes_or_no and take_nothing(phrase):
        value = None
    elif (value := _take_value(block, key, phrase, line)) is None:
        speed = SPEED_IN_KMH.search(phrase.low) if key in ("move", "atmosphere") else None
        if not speed:
            _report_missing_value(block, key, text, line)
            return
        key, value = "kmh", number_of(speed["speed"])
    if block.state(key, value or None if key in _NONE_IF_ZERO else value, line):
        block.report_rest(line, phrase, key, _shown(value))
