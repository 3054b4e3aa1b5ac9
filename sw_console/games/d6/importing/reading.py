"""From a text to what each of its stat blocks states."""

import re
from collections.abc import Callable
from itertools import takewhile
from typing import Any

from sw_console.engine.importer_api import Remark
from sw_console.games.d6.importing import characters, parse_weapons
from sw_console.games.d6.importing.block import Block, blocks_in, is_title, value_and_rest
from sw_console.games.d6.importing.fields import ATTRIBUTES, HEADS, SENSORS, Field, fields_in
from sw_console.games.d6.importing.markup import Line, plain_lines
from sw_console.games.d6.importing.values import (
    CODE,
    KMH,
    NUMBER,
    PIPS_ALONE,
    SENSOR,
    UNIT,
    code_of,
    is_doubtful,
    masked,
    metres_in,
    number_of,
)
from sw_console.games.d6.importing.vocabulary import any_of, first_in, fold, has, names_a_weapon, starts
from sw_console.games.d6.state.codes import Sensor, format_number
from sw_console.games.d6.state.enums import Scale
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

LONGEST_TEXT = 1_000_000
LONGEST_LINE = 20_000
MOST_LINES = 40_000
MOST_BLOCKS = 1_000
Read = tuple[Any, str] | None
"""A value, and the folded text after it."""
_WHOLE = rf"({NUMBER})(?![\d.,]\d|\d| ?d(?![a-z]))"
_THEN_GEAR = (
    rf"(?<=[\d)])\.$|(?<![a-z]{{2}}\.)\. (?=.)|[;,] (?![\d,]+ ?{KMH}|\d+ \(|\d+ [a-z]+ \()(?=[^;,.]{{0,60}}[a-z] \(~)"
)
"""In the short form of a being, its equipment comes after the last number with no label of its own."""
_LONGEST_NAME = 40
_ABOUT = r"(?:~|[a-z][a-z. ]{0,20})? ?"


def _dice(low: str) -> Read:
    low = re.sub(r"^[zc]ero\b", "0", low)
    found = re.match(rf"(?:[a-z][a-z ]{{2,14}}:? |\+|\()?({CODE})|({PIPS_ALONE}|0(?![\d.,]))", low)
    return (code_of(found[1] or found[2]), low[found.end() :]) if found else None


def _whole(low: str) -> Read:
    found = re.match(rf"(?:[a-z]{{3,12}}:? )?{_WHOLE}", low)
    if not found or number_of(found[1]) % 1:
        return None
    return int(number_of(found[1])), low[found.end() :]


def _move(low: str) -> Read:
    """A speed in km/h is not a Move."""
    low = re.sub(
        r"^(\d{2,3})[, ](?=\d{3,4} ?km)", lambda found: found[0] if int(found[1]) < 20 else f"{found[1]}; ", low
    )
    rest = re.sub(rf"[;,/(]? ?{NUMBER} ?{KMH}\w*\)?", "", low)
    found = _whole(rest.strip(" ;,()"))
    return (found[0], re.sub(rf"^ ?; ?{NUMBER}$", "", found[1])) if found else None


def _length(low: str) -> Read:
    found = re.search(rf"({NUMBER}) ?({UNIT})?\.? (?:long\b|in length|de larg|de longitud|de eslora)", low)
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
    """The highest, with the unit that comes with it or after it."""
    found = re.findall(rf"({NUMBER}) ?({UNIT})?", masked(low))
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
    if starts("nothing", low) or re.match(r"(?:n|false)\b", low):
        return has("droid", low), ""  # an astromech does a nav computer's work
    return (True, "") if not low.strip(" .") or starts("yes", low) or has("droid", low) else None


def _word_of(table: str) -> Callable[[str], Read]:
    def read(low: str) -> Read:
        key = first_in(table, masked(low))
        several = table == "covers" and len(re.findall(rf"\b{any_of(table)}(?!\w)", low)) > 1
        return (key, "1" * several) if key else None

    return read


_READERS: dict[str, tuple[Callable[[str], Read], str]] = {
    **dict.fromkeys(
        ("hull", "body", "shields", "reserve", "maneuverability", "sublight", "speed_code"), (_dice, "3D+1")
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


def _true_key(block: Block, key: str, low: str) -> str:
    """Where the value shows what a loose label means."""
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


def _read_scalar(block: Block, key: str, value: Line, line: Line) -> None:
    """`line` has the label too."""
    low, (reader, example) = fold(value.text), _READERS[key]
    doubtful = key in ("length", "width", "altitude") and is_doubtful(low, block.spanish)
    small = key != "altitude" and block.values.get("scale") not in (None, Scale.CAPITAL, Scale.DEATH_STAR)
    if doubtful and (small or re.search(r"\d ?k", low)):  # so its mark is a decimal one after all
        low = re.sub(r"(?<=\d[.,]\d{3})", "0", low, count=1)
    found = None if starts("nothing", low) and reader is not _yes_or_no else reader(low)
    if found is None and key in ("move", "atmosphere") and (speed := re.search(rf"({NUMBER}) ?{KMH}", low)):
        key, found = "kmh", (number_of(speed[1]), "")
    if found is None and (starts("nothing", low) or not low):
        found = (None, "") if low else None
        if not low:
            return
    if found is None and key.endswith("points") and re.match("vari|typical", low):
        block.notes.append(line.text)
    elif found is None:
        block.unread(line, _("This value is not understood. Write one such as {example}.").format(example=example))
    elif block.values.setdefault(key, found[0]) != found[0]:
        block.unread(line, _("It is given twice, and the first is used."))
    elif re.search(r"\d", found[1]):
        block.assume(line, _("It gives several values, and {value} is used.").format(value=found[0]))
        block.notes.append(line.text)
    elif doubtful:
        block.assume(line, _("Read as {text}.").format(text=f"{found[0]} m"))
    elif found[1].strip(" .)") and not re.fullmatch(rf" ?{UNIT}\.?", found[1]):
        block.notes.append(line.text)


def _read_attribute(block: Block, each: Field) -> None:
    lines = each.lines if each.lines[0].text or len(each.lines) == 1 else each.lines[1:]
    text = lines[0].text
    found = re.match(
        rf"\(?({CODE})\)?(?P<more> ?(?:/|-|to|a) ?{CODE})?(?P<aside> ?\((?![sea]\))[^()]*\))?"
        r",? ?(?:except(?: for|o)?\b|salvo|menos)?",
        fold(text),
    )
    line = lines[0]._replace(text=f"{each.label} {text[: found.end() if found else None]}".strip(" ,"))
    if not found:
        block.unread(line)
    elif block.values.setdefault(each.key, code_of(found[1])) != code_of(found[1]):
        block.unread(line, _("It is given twice, and the first is used."))
    elif found["more"] or re.match(rf" ?\({CODE}", found["aside"] or ""):
        block.assume(line, _("It gives several values, and {value} is used.").format(value=code_of(found[1])))
    rest = text[found.end() :].lstrip(" .,;:-/") if found else ""
    if found and (aside := found["aside"]) and not re.match(rf" ?\({CODE}", aside):
        inner = text[found.start("aside") : found.end("aside")].strip(" ()")
        if re.match(rf"[a-z][a-z :/-]+ {CODE}", fold(inner)):
            rest = f"{inner}, {rest}"
        else:
            block.notes.append(line.text)
    characters.SkillList(block, each.key if each.key in ATTRIBUTES else None).read(
        [lines[0]._replace(text=rest), *lines[1:]]
    )


def _take_gear(block: Block, each: Field) -> None:
    for index, line in enumerate(each.lines[:2]):
        stop = re.search(_THEN_GEAR, masked(line.text))
        if stop and (not index or not (line.opens or line.text[0].isupper() or each.lines[0].text.isdigit())):
            more = list(takewhile(lambda later: not (later.gap and is_title(later)), each.lines[index + 1 :]))
            gear = [line._replace(text=line.text[stop.end() :]), *more]
            if any(re.search(CODE, fold(item.text)) for item in gear) or (each.key == "move" and not more):
                characters.read_items(block, gear, "equipment")
                each.lines[index : index + 1 + len(more)] = [line._replace(text=line.text[: stop.start()])]
            return


def _read_line(block: Block, each: Field) -> list[Line]:
    """A field of one line. Gives the lines that are left over."""
    if block.is_being and each.key not in HEADS:
        _take_gear(block, each)
    value, rest = value_and_rest(each)
    slip = each.key == "space" and re.fullmatch(r"(\d{1,2})d", fold(value.text))
    if slip and any(other.key == "atmosphere" for other in block.fields):  # the first edition has no Atmosphere
        written = value._replace(text=f"{each.label}: {value.text}")
        block.assume(written, _("Read as {text}.").format(text=quoted(f"{each.label}: {slip[1]}")))
        value = value._replace(text=slip[1])
    key, line = _true_key(block, each.key, fold(value.text)), value._replace(text=f"{each.label}: {value.text}")
    if key == "force_sensitive" and not each.lines[0].text.strip(".") and not re.match(r"(?i)(yes|no|s.)$", value.text):
        value, rest = value._replace(text=""), each.lines[1:]
    if key in _READERS:
        _read_scalar(block, key, value, line)
    elif key == "is_sensitive":
        block.values["force_sensitive"] = True
        return each.lines
    elif key in HEADS or key == "skill":
        block.values.setdefault(key, value.text.rstrip("."))
        block.notes += [line.text] * (key in ("craft", "type") or block.values[key] != value.text.rstrip("."))
    elif key in ("note", "crew") and value.text:
        block.notes.append(line.text)
    elif value.text and not starts("nothing", value.text):
        block.unread(line)
    return rest


def _left_over(block: Block, lines: list[Line], after_weapon: bool) -> None:
    for line in lines:
        name, _bracket, aside = line.text.partition("(")
        is_armed = len(name) < _LONGEST_NAME and parse_weapons.damage_in(aside, bare=False)
        if not (re.search(CODE, fold(line.text)) and (names_a_weapon(name) or has("armor", name) or is_armed)):
            block.unread(line)
        elif block.is_being:
            characters.read_items(block, [line], "equipment")
        elif after_weapon:
            parse_weapons.read_listed(block, line)
        else:
            block.unread(line)


def _read_field(block: Block, each: Field) -> None:
    lines = [line for line in each.lines if line.text]
    if each.key in ATTRIBUTES or each.key == "all_stats":
        _read_attribute(block, each)
    elif each.key in ("skills", "crew_skill"):
        if lines and (all_of := re.match(rf"(?:(?:all|todas)\b[a-z :]*)?({CODE})[a-z ]*\.?$", fold(lines[0].text))):
            block.values["crew_dice"] = code_of(all_of[1])
            _left_over(block, lines[1:], False)
        else:
            characters.SkillList(block).read(each.lines)
    elif block.is_being and each.key in ("equipment", "weapons", "armor", "special"):
        characters.read_items(block, lines, each.key)
    elif each.key == "weapons":
        for line in characters.running(lines, len(lines) > 1 and "," in masked(lines[0].text)):
            parse_weapons.read_listed(block, line)
    elif each.key in ("prose", "equipment", "special"):
        block.notes += [f"{each.label}: {' '.join(line.text for line in lines)}"] * bool(lines)
    elif block.is_being and each.key == "credits":  # it often heads the list of equipment
        characters.read_items(block, _read_line(block, each), "equipment")
    else:
        _left_over(block, _read_line(block, each), False)


def _tidy_title(text: str) -> str:
    text = re.sub(r"^(?:[A-Z]?\.?\d{1,2}[A-Z]?(?:\.\d{1,2})*(?:[.)]| -)) +(?=\S)", "", text)
    text = re.sub(r"(?i) ?\((?:pp?|pg|page|p.g)\.? ?[\d, -]+\)", "", text).strip(" .,:;-")
    if text.isupper():
        text = re.sub(r"(?<![\w-])[^\W\d_]{4,}(?![\w-])", lambda word: word[0].title(), text)
    return text[:80].strip()


def _read_intro(block: Block) -> None:
    """Its title, and in the short form of a craft its scale and its crew's skills too."""
    lines = list(block.intro)
    text = " ".join(line.text for line in lines[-4:])
    short = re.search(rf"[.:,] ({any_of('scales')})(?: ship)?(?:[ -]scale)?(?:[,.;] |[,.;]?$)", masked(text))
    if short and not block.is_being and not block.fields[0].starts_line:
        block.values.setdefault("scale", first_in("scales", short[1]))
        characters.SkillList(block).read([lines[-1]._replace(text=text[short.end() :])])
        head = 0
        while len(lines) > 1 and head < 3 and not lines[-1].gap and not lines[-1].opens:
            lines[-2:], head = [lines[-2]._replace(text=f"{lines[-2].text} {lines[-1].text}")], head + 1
        lines[-1] = lines[-1]._replace(text=lines[-1].text[: -len(text[short.start() :])])
    elif lines and (alone := re.fullmatch(rf"({any_of('scales')})(?:[ -]scale[,.;]?|[,.;])", fold(lines[-1].text))):
        block.values.setdefault("scale", first_in("scales", alone[1]))
        lines.pop()
    titles = [line for line in lines if is_title(line._replace(text=line.text.rstrip(".:")))]
    chosen = next((line for line in reversed(titles) if line.heading), None)
    chosen = chosen or (titles[-1] if titles and not block.fields[0].starts_line else next(iter(titles), None))
    whole = [chosen] if chosen else []
    if chosen and len(lines) == len(titles) == 2 and (lines[0].text + lines[1].text).isupper() and not lines[1].opens:
        whole = lines
    block.title = _tidy_title(" ".join(line.text for line in whole))
    for line in lines:
        if line not in whole:
            block.unread(line)


def _read_block(block: Block) -> None:
    block.spanish = has("spanish", " ".join(each.label for each in block.fields))
    _read_intro(block)
    # Where a value is given twice, the one with a colon is the likelier to be meant.
    owned = parse_weapons.gather_weapons(block)
    labelled = {each.key for each, arm in owned if each.colon and not arm} & _READERS.keys()
    for each, arm in sorted(owned, key=lambda pair: pair[0].key in labelled and not pair[0].colon):
        if arm:
            _left_over(block, parse_weapons.read_weapon_field(block, arm, each), True)
        else:
            _read_field(block, each)
    block.arms.sort(key=lambda arm: arm.line.number)
    values = block.values
    if (rest := values.pop("all_stats", None)) is not None:
        values |= {key: rest for key in ATTRIBUTES if key not in values}
    if block.title and fold(block.title) not in fold(values.get("name") or block.title):
        block.notes.insert(0, block.title)
    names = (values.get("name"), block.title, values.get("craft"), values.get("type"))
    block.title = _tidy_title(next(filter(None, names), ""))


def read_blocks(text: str) -> list[Block]:
    """Raises ValueError past a limit."""
    if len(text) > LONGEST_TEXT or text.count("\n") > MOST_LINES:
        message = _("Stat blocks can have {most} characters and {lines} lines at most. Split the text.")
        raise ValueError(message.format(most=LONGEST_TEXT, lines=MOST_LINES))
    for number, source in enumerate(re.split(r"\r+\n?|\n", text), 1):
        if len(source) > LONGEST_LINE:
            message = _("Line {number} is longer than the limit of {most} characters.")
            raise ValueError(message.format(number=number, most=LONGEST_LINE))
    mended: list[Remark] = []
    blocks = blocks_in(fields_in(plain_lines(text), mended))
    if len(blocks) > MOST_BLOCKS:
        raise ValueError(_("A text can have {most} stat blocks at most. Split it.").format(most=MOST_BLOCKS))
    for block in reversed(blocks):
        start = (block.intro or block.fields[0].lines)[0].number if block is not blocks[0] else 0
        while mended and mended[-1].line >= start:
            block.remarks.append(mended.pop())
        _read_block(block)
    return blocks
