"""How each label's value begins. A word with no colon after it is a label only if such a value follows."""

import re

from sw_console.games.d6.importing.fields.field import ATTRIBUTES, SENSORS
from sw_console.games.d6.importing.notation import CODE, NO_DIE, NUMBER, PIPS_ALONE, RANGES, SENSOR, STRENGTH
from sw_console.games.d6.importing.vocabulary import any_of, words

_DICE = rf"\+?{CODE}|{PIPS_ALONE}"
_WHOLE = rf"{NUMBER}{NO_DIE}"
_SHAPES = (
    (_DICE, ("hull", "body", "reserve", "rating", "sublight", "speed_code", "attribute_dice", "orneriness")),
    (rf"{_DICE}|0\b|none\b", ("maneuverability", "shields", "fire_control")),
    (_WHOLE, ("space", "move", "atmosphere", "length", "crew", "ammo", "credits")),
    (_WHOLE, ("force_points", "character_points", "dark_side_points")),
    (RANGES, ("space_range", "air_range", "range", "blast")),
    (r"x ?[\d.]|(?:clas[se] )?\d[\d./]{0,4}(?! ?d)|none\b", ("hyperdrive", "backup")),
    (rf"\(?{CODE}", ATTRIBUTES),
    (rf"{_WHOLE}|{words('nothing')}(?!\w)|{SENSOR}", SENSORS),
    (r"\d", ("speed",)),
    (rf"{CODE}|{STRENGTH} ?\+", ("damage",)),
    (any_of("scales"), ("scale",)),
    (rf"{any_of('covers')}(?!\w)", ("cover",)),
    (rf"(?:\d+ )?{any_of('arcs')}(?!\w)", ("arc",)),
    (rf"\d|{words('ground')}", ("altitude",)),
    (rf"(?:{words('yes')}|{words('nothing')})(?!\w)", ("nav_computer",)),
    (rf"{words('answer')}(?!\w)|$", ("force_sensitive",)),
    ("", ("is_sensitive", "all_stats")),
)
SHAPES = {key: re.compile(shape, re.MULTILINE) for shape, keys in _SHAPES for key in keys}


def fits(key: str, low: str) -> bool:
    """Return whether a folded text begins as the value of a label does. A list or a note has no such shape."""
    return key in SHAPES and SHAPES[key].match(low) is not None
