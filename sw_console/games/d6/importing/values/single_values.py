"""Reading the value of a label that has one, by its type: dice, a number, a length, a multiplier or a word."""

import math
import re
from collections.abc import Callable
from typing import Any

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.fields.field import SENSORS
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import (
    CODE,
    KMH,
    NUMBER,
    PIPS_ALONE,
    SENSOR,
    UNIT,
    code_of,
    hide_brackets,
    is_doubtful,
    metres_in,
    number_called,
    number_of,
    with_sums_in_full,
)
from sw_console.games.d6.importing.vocabulary import any_of, first_in, fold, mentions, starts_with
from sw_console.games.d6.state.codes import Sensor, format_number
from sw_console.games.d6.state.enums import Scale
from sw_console.games.d6.translation import _

Read = tuple[Any, str] | None
"""A value, and the folded text after it."""
_WHOLE = rf"({NUMBER})(?![\d.,]\d|\d| ?d(?![a-z]))"
_ABOUT = r"(?:~|[a-z][a-z. ]{0,20})? ?"
_OPTIONAL = (
    "force_points",
    "character_points",
    "dark_side_points",
    "credits",
    "altitude",
    "length",
    "width",
    "atmosphere",
    "force_sensitive",
)
"""Labels that often have words in place of a value, such as `Varies` or `Unknown`."""


def _dice(low: str) -> Read:
    low = re.sub(r"^[zc]ero\b", "0", low)
    found = re.match(rf"(?:[a-z][a-z ]{{2,14}}:? |\+|\()?({CODE})|({PIPS_ALONE}|0(?![\d.,]))", low)
    return (code_of(found[1] or found[2]), low[found.end() :]) if found else None


def _whole(low: str) -> Read:
    if spelt := number_called(low.strip(" .")):
        return spelt, ""
    found = re.match(rf"(?:[a-z]{{3,12}}:? )?{_WHOLE}", low)
    if not found or number_of(found[1]) % 1:
        return None
    return int(number_of(found[1])), low[found.end() :]


def _move(low: str) -> Read:
    """Read a Move, passing over any speed in km/h."""
    low = re.sub(
        r"^(\d{2,3})[, ](?=\d{3,4} ?km)", lambda found: found[0] if int(found[1]) < 20 else f"{found[1]}; ", low
    )
    rest = re.sub(rf"[;,/(]? ?{NUMBER} ?{KMH}\w*\)?", " | ", low)
    found = _whole(rest.strip(" ;,()|"))
    return (found[0], re.sub(rf"^ ?; ?{NUMBER}$", "", found[1])) if found else None


def _length(low: str) -> Read:
    found = re.search(
        rf"({NUMBER}) ?({UNIT})?\.? (?:long\b|in length|de larg|de longitud|de eslora)", hide_brackets(low)
    )
    if found and re.search(r"\b(?:plus|with|including|mas|con)\b", low[: found.start()]):
        found = None  # it is the length of a part
    others = rf"{NUMBER} ?(?:{UNIT})? (?:tall|high|wide|de alt|de anch)"
    if not found:
        low = re.sub(rf"^{others}\w*[,;] (?={NUMBER} ?{UNIT}\.?$)", "", low)
    found = found or re.match(rf"{_ABOUT}({NUMBER}) ?({UNIT})?", low)
    if not found:
        return None
    later = re.match(rf" ?(?:-|to|a|x) ?{NUMBER} ?({UNIT})", low[found.end() :])
    metres = number_of(found[1]) * metres_in(found[2] or (later[1] if later else None))
    return format_number(metres), re.sub(others, "", low[found.end() :])


def _altitude(low: str) -> Read:
    """Read the highest altitude of a range, in metres."""
    found = re.findall(rf"({NUMBER}) ?({UNIT})?", hide_brackets(low))
    if not found:
        return (None, "") if re.match("ground|surface|suelo|nivel|superficie", low) else None
    return format_number(number_of(found[-1][0]) * metres_in(found[-1][1])), ""


def _multiplier(low: str) -> Read:
    found = re.match(
        r"(?:class |clase )?x? ?(?:(\d{1,2} )?(\d)/([1-9])|(\d{0,3}[.,]\d{1,3}|\d{1,3}))(?! ?d\b|\d)x?", low
    )
    if not found:
        return None
    value = float(found[4].replace(",", ".")) if found[4] else int(found[1] or 0) + int(found[2]) / int(found[3])
    return format_number(value) or None, low[found.end() :]


def _sensor(low: str) -> Read:
    found = re.match(SENSOR, low)
    if not found or (reach := number_of(found[1]) * metres_in(found[2])) > 9_999_999:
        return None
    return Sensor(round(reach), code_of(found[3])), low[found.end() :]


def _yes_or_no(low: str) -> Read:
    if starts_with("nothing", low) or re.match(r"(?:n|false)\b", low):
        return mentions("droid", low), ""  # an astromech does a nav computer's work
    holds_jumps = re.search(r"jump|salto", low)
    return (
        (True, "") if not low.strip(" .") or starts_with("yes", low) or mentions("droid", low) or holds_jumps else None
    )


def _word_of(table: str) -> Callable[[str], Read]:
    def read(low: str) -> Read:
        key = first_in(table, hide_brackets(low))
        several = table == "covers" and len(re.findall(rf"\b{any_of(table)}(?!\w)", low)) > 1
        return (key, "1" * several) if key else None

    return read


READERS: dict[str, tuple[Callable[[str], Read], str]] = {
    **dict.fromkeys(
        ("hull", "body", "shields", "reserve", "maneuverability", "sublight", "speed_code", "attribute_dice"),
        (_dice, "3D+1"),
    ),
    **dict.fromkeys(("force_points", "character_points", "dark_side_points", "credits", "space"), (_whole, "8")),
    **dict.fromkeys(("move", "atmosphere"), (_move, "10")),
    **dict.fromkeys(("length", "width"), (_length, "12.5 m")),
    **dict.fromkeys(("hyperdrive", "backup"), (_multiplier, "x2")),
    **dict.fromkeys(("nav_computer", "force_sensitive"), (_yes_or_no, "yes")),
    **dict.fromkeys(SENSORS, (_sensor, "25/1D")),
    "scale": (_word_of("scales"), "starfighter"),
    "cover": (_word_of("covers"), "1/2"),
    "altitude": (_altitude, "0-250 m"),
}


def key_by_value(block: Block, key: str, low: str) -> str:
    """Return the key that a loose label such as Speed or Size has, given its value."""
    if key in ("speed", "space", "move") and re.match(CODE, low):
        is_ship = key == "space" or any(each.key in ("hull", "hyperdrive") for each in block.fields)
        return "sublight" if is_ship else "speed_code"
    if (
        key == "speed"
        and re.fullmatch(r"1?\d", low)
        and {"hull"} == {each.key for each in block.fields} & {"hull", "space"}
    ):
        return "space"
    if key == "size":
        gives_length = not block.is_being and not any(each.key == "length" for each in block.fields)
        return "length" if gives_length and _length(low) and not re.match(r"[^,]*(?:tall|high|alt)", low) else "note"
    return {"speed": "move", "rating": "shields"}.get(key, key)


def _report_second_value(block: Block, line: Line) -> None:
    """Report a value that the block has given already. Under a heading such as Variants it is only a note."""
    if any(each.key == "prose" for each, _weapon in block.owners):
        block.notes.append(line.text)
        block.assume(line, _("It is given twice, and the first is used."))
    else:
        block.unread(line, _("It is given twice, and the first is used."))


def read_single_value(block: Block, key: str, value: Line, line: Line) -> None:
    """Read a label's value into the block, or report it. `line` is the value with its label."""
    low, (reader, example) = fold(value.text), READERS[key]
    low = with_sums_in_full(low) if key == "credits" else low
    doubtful = key in ("length", "width", "altitude") and is_doubtful(low, block.spanish)
    small = key != "altitude" and block.values.get("scale") not in (None, Scale.CAPITAL, Scale.DEATH_STAR)
    if doubtful and (small or re.search(r"\d ?k", low)):  # so its mark is a decimal one after all
        low = re.sub(r"(?<=\d[.,]\d{3})", "0", low, count=1)
    found = None if starts_with("nothing", low) and reader is not _yes_or_no else reader(low)
    if found is None and key in ("move", "atmosphere") and (speed := re.search(rf"({NUMBER}) ?{KMH}", low)):
        key, found = "kmh", (number_of(speed[1]), "")
    if found is None and (starts_with("nothing", low) or not low):
        found = (None, "") if low else None
        if not low:
            return
    if found is None and (fraction := re.match(r"\d{1,3}[.,]\d{1,2}\b", low)) and key in ("space", "move"):
        found = (math.ceil(number_of(fraction[0])), low[fraction.end() :])
        block.assume(line, _("Read as {text}.").format(text=found[0]))
    if key == "move" and block.is_being and (both := re.match(r"(\d{1,3}) ?/ ?(\d{1,3})", low)):
        block.limits[key] = int(both[1]), int(both[2])
    is_worded = key in _OPTIONAL and (not re.search(r"\d", low) or re.match("vari|typical", low))
    if (found is None and is_worded) or (key == "credits" and mentions("debt", hide_brackets(low).partition(",")[0])):
        block.notes.append(line.text)
    elif found is None:
        block.unread(line, _("This value is not understood. Write one such as {example}.").format(example=example))
    elif block.values.setdefault(key, found[0]) != found[0]:
        _report_second_value(block, line)
    elif re.search(r"\d", found[1]) and not block.is_species:
        block.assume(line, _("It gives several values, and {value} is used.").format(value=found[0]))
        block.notes.append(line.text)
    elif doubtful:
        block.assume(line, _("Read as {text}.").format(text=f"{found[0]} m"))
    elif found[1].strip(" .)") and not re.fullmatch(rf" ?{UNIT}\.?", found[1]):
        block.notes.append(line.text)
