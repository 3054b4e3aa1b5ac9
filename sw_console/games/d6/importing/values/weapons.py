"""Reading a weapon's name, its damage, and the values that are listed in brackets after it."""

import re

from sw_console.games.d6.importing.blocks.block import Block, StatedWeapon
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import (
    CODE,
    LARGEST,
    NAMED_SCALE,
    NO_DIE,
    NUMBER,
    RANGES,
    STRENGTH,
    STRENGTH_DAMAGE,
    UNIT,
    code_of,
    codes_in,
    hide_brackets,
    is_doubtful,
    metres_in,
    number_of,
    ranges_in,
    split_brackets,
    split_count,
    split_outside,
    starts_with_code,
)
from sw_console.games.d6.importing.phrase import Phrase
from sw_console.games.d6.importing.values.arcs import take_arcs
from sw_console.games.d6.importing.values.extra_lines import read_extra_line
from sw_console.games.d6.importing.values.lists import is_wordy
from sw_console.games.d6.importing.vocabulary import (
    any_of,
    first_in,
    fold,
    is_all,
    key_of,
    label_key,
    mentions,
    names_a_weapon,
    patterns,
    spellings,
    starts_with,
    verbose,
    words,
)
from sw_console.games.d6.state.codes import NO_DICE
from sw_console.games.d6.state.enums import Arms
from sw_console.games.d6.translation import _

RANGE_KEYS = ("space_range", "air_range", "range", "blast")


def _label(*keys: str) -> str:
    return rf"(?:{spellings(*keys)}\.?:?[ ]?)"


_ITEM_START = r"(?:^|(?<=[,;][ ]))"

# Its name

_LIST_MARK = re.compile(rf"^(?:#?\d{{1,2}}[.)]|#\d{{1,2}}|[a-zA-Z]\)|[a-z]\.|{words('and')}) |^(?:only )?an? ")
"""`1.`, `#1`, `b)`, `and` or `a`."""
_PAIR = re.compile(rf"^{words('pair_of')} ", re.IGNORECASE)
_COUNT_ALONE = verbose(
    rf"^ x?\s? (?P<count>\d{{1,3}}) x? (?=$|[;,]\s) | {_ITEM_START} x\s? (?P<later>\d{{1,3}}) (?=$|[,;])"
)
"""The `2` of `lasers (2)` and of `grenade (5D, x2)`."""
_VALUES_AFTER_NAME = re.compile(r"[,;] | - |-(?=fire.?linked)")
"""Where the name ends in `ion cannon, forward, fire-linked`."""
_SHOTS = verbose(
    rf"""
    (?<![+/\d,-]) (?<!for\s) (?<!every\s)
    (?P<count>\d{{1,3}}) \s (?:[a-z]+\s)? {words("shots")} \w* (?P<each>\s{words("each")})?     # 4 torpedoes each
    """
)


def weapon_named(line: Line) -> StatedWeapon:
    """Return a weapon with the name, count and ammunition that a line gives."""
    outside, aside = split_brackets(line.text)
    count, name = split_count(_PAIR.sub("2 ", _LIST_MARK.sub("", outside.strip(" .,;:-"))))
    if end := _VALUES_AFTER_NAME.search(fold(name)):
        name, aside = name[: end.start()], "; ".join(filter(None, (aside, name[end.end() :])))
    stated = StatedWeapon(line, name.strip(" .,;:-"), aside, count)
    _take_count(stated, Phrase(aside))
    take_shots(stated, Phrase(aside))
    return stated


def _take_count(stated: StatedWeapon, phrase: Phrase) -> None:
    found = _COUNT_ALONE.search(phrase.low)
    if found and stated.count in (None, count := int(found["count"] or found["later"])):
        stated.count = count
        phrase.take(found)


def take_shots(stated: StatedWeapon, phrase: Phrase) -> None:
    """Take ammunition that has no label. What each gun has is multiplied by the number of guns."""
    if found := _SHOTS.search(phrase.low):
        shots = int(found["count"]) * ((stated.count or 1) if found["each"] else 1)
        if stated.ammo in (None, shots):
            stated.ammo = shots
            phrase.take(found)


# Its damage

_STRENGTH_DAMAGE = re.compile(STRENGTH_DAMAGE)
_UNSIGNED = rf"(?<![+-])(?<![+-][ ])(?P<code>{CODE})"
_AFTER_ITS_LABEL = verbose(rf"{_label('damage')} (?:of\s|de\s)? {_UNSIGNED}")
_BEFORE_ITS_LABEL = verbose(rf"{_UNSIGNED} (?:/{CODE}){{0,5}} (?:\s[a-z-]+){{0,2}} \s {words('damage')} (?![a-z])")
_WITH_NO_LABEL = verbose(rf"{_ITEM_START} (?:{words('stun')}\w*:?\s)? {_UNSIGNED} (?!\s{_label('fire_control')})")
_CODES = verbose(rf"(?:[a-z][a-z :(]{{0,24}})? (?P<codes>{CODE} (?:\s?/\s?{CODE}){{0,5}})")
"""`5D` or `5D/4D/3D`, after a few words at most."""
_MOST = verbose(
    rf"max\w* \.? :? \s (?:{words('damage')}:?\s)? (?:of\s|de\s)? (?P<after>{CODE}) | (?P<before>{CODE}) \s max\w*"
)
_STUN_AFTER = verbose(
    rf"(?:\s{words('damage')})? \s? \(? (?:de\s)? {words('stun')} \w*+ (?!:?\s?\d|\s{words('setting')})"
)
_STUN_BEFORE = verbose(rf"(?:^|[,;(]\s?|{words('does')}\s) {words('stun')} \w* (?:\s{words('damage')})? :? \s? $")
_ION_AFTER = verbose(rf"(?:\s{words('damage')})? \s? \(? (?:de\s)? (?-x:{patterns('kinds')['ion'].pattern})")


def damage_start(low: str, may_be_bare: bool) -> int | None:
    """Return where the damage starts in a list of values, or None. With `may_be_bare`, it needs no label."""
    if _STRENGTH_DAMAGE.search(low):
        return 0
    found = _AFTER_ITS_LABEL.search(low) or _BEFORE_ITS_LABEL.search(low)
    if not found and may_be_bare:
        found = _WITH_NO_LABEL.search(low)
    return found.start("code") if found else None


def take_damage(stated: StatedWeapon, phrase: Phrase, start: int = 0) -> bool:
    """Take a damage that adds to Strength, or else one that is at `start`. Return whether there was one."""
    stated.effect = phrase.text[start:]
    if found := phrase.take_first(_STRENGTH_DAMAGE):
        bonus = found["dice"] or found["pips"] or found["first"] or "0"
        stated.damage = NO_DICE - code_of(found["less"]) if found["less"] else code_of(bonus)
        stated.strength, first = True, found.start()
        if most := phrase.take_first(_MOST):
            stated.most = code_of(most["after"] or most["before"])
    elif found := phrase.take(_CODES.match(phrase.low, start), "codes"):
        stated.damage, *stated.further = codes_in(found["codes"])
        first = found.start("codes")
    else:
        return False
    if phrase.take_at(_STUN_AFTER, found.end()) or phrase.take(_STUN_BEFORE.search(phrase.low, 0, first)):
        stated.only_stuns = True
    phrase.take_at(_ION_AFTER, found.end())
    return True


# Its other values

_FIRE_CONTROL = verbose(
    rf"{_label('fire_control')} \+? (?P<after>{CODE}) | (?P<before>{CODE}) \s {_label('fire_control')}"
)
_RANGES = verbose(rf"(?P<label>{_label(*RANGE_KEYS, 'space', 'atmosphere')})? (?P<bands>{RANGES})")
_SHOTS_AFTER_RANGES = re.compile(r" ?; ?(?P<count>\d{1,3})$")
_DISTANCE = rf"(?P<number>{NUMBER}) [ -]? (?P<unit>{UNIT})"
_REACH = (verbose(rf"{_label('range')} (?:{words('up_to')}\s)? {_DISTANCE}"), verbose(rf"{_DISTANCE} \s range"))
"""`range of 10 meters`, and `10-meter range`."""
_AMMO = verbose(rf"{_label('ammo')} (?P<count>\d{{1,4}}) {NO_DIE}")
_SKILL = verbose(rf"{_ITEM_START} {_label('skill')} (?P<skill>[^,;]+)")
_SKILL_IN_A_PHRASE = verbose(r"\b us(?:es?|ing) \s (?:the\s)? (?P<skill>[a-z :]{3,40}?) (?:\sskill|(?=[,;]|$))")
_LEVEL = rf"(?P<level>{any_of('levels')}) \b"
_DIFFICULTY = verbose(rf"{_ITEM_START} {_label('difficulty')}? {_LEVEL}")
_DAMAGE_TYPE = verbose(rf"{_ITEM_START} {_label('damage_type')} (?P<kind>[a-z]+)")
_ARCS = verbose(
    rf"""
    {_ITEM_START} {_label("arc")}?
    (?P<arcs>
        \d+ \s {words("in_each_arc")}
      | (?: (?:(?:\d+|{any_of("counts")})\s)? (?:{words("before_arc")}\s)? {any_of("arcs")} s?
            (?:,\s|/|\sarc|\s{words("and")}\s)?
        )+
    )
    (?= $ | [,;] | (?<=,\s) )
    """
)
"""`front/left`, or `2 front, 2 rear`, as whole items of a list."""
_LINKING = verbose(rf"{_ITEM_START} {words('plain_linking')} (?=$|[,;])")


def set_ranges(block: Block, stated: StatedWeapon, key: str, line: Line, bands: str) -> bool:
    """Give a weapon the ranges of a match of RANGES, and return False if they are out of order."""
    if not (found := ranges_in(bands)):
        return False
    if stated.ranges.setdefault(key, found) != found:
        block.given_twice(line)
    if found.guessed or is_doubtful(bands, block.spanish):
        block.read_as(line, f"{found.ranges} m" if found.metric else found.ranges)
    return True


def set_reach(stated: StatedWeapon, found: re.Match[str]) -> bool:
    """Give a hand weapon the one distance that it reaches, and return False if that is under a metre."""
    metres = number_of(found["number"]) * metres_in(found["unit"])
    stated.reach = metres if 1 <= metres <= LARGEST else None
    return stated.reach is not None


def kind_called(word: str) -> str | None:
    """Return the kind of weapon that a Damage Type names, or None."""
    return next((each.value for each in Arms if fold(word).startswith(each)), None) or first_in("kinds", word)


def _take_ranges(block: Block, stated: StatedWeapon, phrase: Phrase, start: int) -> None:
    """Take each set of ranges. With no label, the first is the weapon's range and the second that in an atmosphere."""
    for found in _RANGES.finditer(phrase.low, start):
        bands, key = found["bands"], label_key(found["label"] or "range") or "range"
        key = {"space": "space_range", "atmosphere": "air_range"}.get(key, key)
        if not found["label"] and bands.startswith("0-") and bands.count("/") == len(stated.further):
            key = "blast"  # it starts at the middle, and has a ring for each damage
        key = "air_range" if key in stated.ranges and not block.is_being else key
        if key not in stated.ranges and set_ranges(block, stated, key, stated.line, bands):
            phrase.take(found)
            if shots := phrase.take_at(_SHOTS_AFTER_RANGES, found.end()):
                stated.ammo = int(shots["count"])
                block.read_as(stated.line, f"{_('ammunition')} {stated.ammo}")
    if block.is_being and not stated.ranges:
        found_reach = next(filter(None, (each.search(phrase.low) for each in _REACH)), None)
        phrase.take(found_reach if found_reach and set_reach(stated, found_reach) else None)


def take_scale_of(stated: StatedWeapon, phrase: Phrase) -> None:
    """Take a `starfighter-scale` from among a weapon's other values, if it is the only one."""
    found = list(re.finditer(NAMED_SCALE, phrase.low))
    if len(found) == 1 and stated.scale in (None, scale := first_in("scales", found[0][0])):
        stated.scale = scale
        phrase.take(found[0])


def take_inline_values(block: Block, stated: StatedWeapon, phrase: Phrase, start: int = 0) -> None:
    """Take all but the damage out of a list such as `fire-linked, turret, fire control 2D, 1-3/12/25, damage 5D`."""
    _take_count(stated, phrase)
    _take_ranges(block, stated, phrase, start)
    take_scale_of(stated, phrase)
    if found := phrase.take_first(_FIRE_CONTROL):
        stated.fire_control = code_of(found["after"] or found["before"])
    if found := phrase.take_first(_AMMO):
        stated.ammo = int(found["count"])
    elif not (block.is_being and mentions("rounds", phrase.low) and stated.natural):
        take_shots(stated, phrase)
    if found := phrase.take_first(_SKILL) or phrase.take_first(_SKILL_IN_A_PHRASE):
        stated.skill = phrase.text[slice(*found.span("skill"))]
    if found := phrase.take_first(_DIFFICULTY):
        stated.difficulty = key_of("levels", found["level"])
    if (found := _DAMAGE_TYPE.search(phrase.low)) and (kind := kind_called(found["kind"])):
        stated.kind = kind
        phrase.take(found)
    if block.is_being:
        return
    phrase.take_first(_LINKING)  # the building of the weapon reads it from the aside
    if not stated.arcs and (found := _ARCS.search(phrase.low)) and take_arcs(stated, phrase, *found.span("arcs")):
        phrase.take(found)


# A craft's weapons, listed in a line

_LONGEST_ITEM = 300
_WORDS_OF_A_NAME = 8
_BETWEEN_ITEMS = rf"[,;] |(?<=\))(?: ?\.)? (?:{words('and')} )?(?=\w)"
_PULL = re.compile(rf"{STRENGTH}:? (?P<code>{CODE})")
"""What a tractor beam may have in place of a damage."""
_END_OF_NAME = re.compile(rf"[:,]| - |{CODE}|{RANGES}")


def _is_a_value(piece: str) -> bool:
    """Return whether a piece of a list of weapons starts with a value, or else names no weapon and has no brackets."""
    outside = split_brackets(piece)[0]
    if starts_with_code(outside) or is_all("plain_linking", outside) or key_of("arcs", outside):
        return True
    return "(" not in piece and not names_a_weapon(piece)


def _listed_weapons(text: str) -> list[str]:
    """Split a line into its weapons, each with the values that follow it."""
    weapons: list[str] = []
    for piece in split_outside(text, _BETWEEN_ITEMS):
        if weapons and len(weapons[-1]) <= _LONGEST_ITEM and _is_a_value(piece.rstrip(".")):
            weapons[-1] = ", ".join(filter(None, (weapons[-1], *split_brackets(piece.rstrip(".")))))
        else:
            weapons.append(piece)
    return weapons


def _read_listed_weapon(block: Block, line: Line) -> None:
    end = _END_OF_NAME.search(hide_brackets(line.text))
    name, tail = (line.text[: end.start()], line.text[end.start() :].lstrip(" :,-")) if end else (line.text, "")
    stated = weapon_named(line.with_text(name))
    stated.line, stated.aside = line, "; ".join(filter(None, (stated.aside, tail.rstrip("."))))
    phrase = Phrase(stated.aside)
    start = damage_start(phrase.low, may_be_bare=True)
    if start is None and first_in("kinds", name) == Arms.TRACTOR and (pull := phrase.take_first(_PULL)):
        start = pull.start("code")
    is_named = stated.name and (names_a_weapon(name) or not is_wordy(name))
    if is_named and start is not None and take_damage(stated, phrase, start):
        stated.effect = split_outside(stated.effect, "[,;] ")[0]
        take_inline_values(block, stated, phrase)
        block.understood.append(name)
        block.report_rest(line, phrase, "weapon", stated.written_damage, stated)
        block.weapons.append(stated)
    elif is_all("nothing", line.text.strip(" .")):
        block.understood.append(line.text)
    elif names_a_weapon(name) and line.text.count(" ") < _WORDS_OF_A_NAME and not starts_with("nothing", name):
        block.unread(line, _("A weapon needs its damage, such as 5D."))
    else:
        read_extra_line(block, line)


def read_listed_weapons(block: Block, line: Line) -> None:
    """Read a craft's weapons from one line, each with its values in brackets or after its name."""
    for text in _listed_weapons(line.text):
        _read_listed_weapon(block, line.with_text(text))
