"""Reading the labelled lines under a weapon's name, such as `Fire Arc:` and `Damage:`."""

import re
from collections.abc import Callable
from itertools import takewhile
from typing import Any

from attrs import evolve

from sw_console.games.d6.importing.blocks.block import Block, StatedWeapon
from sw_console.games.d6.importing.fields.field import Field
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import CODE, NUMBER, RANGES, UNIT, codes_in, has_digit, hide_brackets
from sw_console.games.d6.importing.phrase import Phrase
from sw_console.games.d6.importing.values.arcs import take_arcs
from sw_console.games.d6.importing.values.single_values import take_misspelt
from sw_console.games.d6.importing.values.skills import read_unlabelled_skills
from sw_console.games.d6.importing.values.value_types import take_count, take_dice, take_nothing, take_term
from sw_console.games.d6.importing.values.weapons import (
    RANGE_KEYS,
    damage_start,
    kind_called,
    set_ranges,
    set_reach,
    take_damage,
    take_inline_values,
    take_scale_of,
    take_shots,
)
from sw_console.games.d6.importing.values.wrapping import value_and_rest
from sw_console.games.d6.importing.vocabulary import first_in, fold, mentions, starts_with, verbose, words
from sw_console.games.d6.state.enums import Arms, Mount, Scale

_KIND_OF_SHOT = re.compile(rf"[a-z ]{{1,23}}: {CODE}")
"""`Heavy: 9D`, on a line of its own under `Damage:`."""
_BANDS = re.compile(RANGES)
_ONE_DISTANCE = verbose(rf"(?P<number>{NUMBER}) \s? (?P<unit>{UNIT})")
_FOR_EACH_GUN = verbose(rf"\d \s (?:[a-z]+\s)? (?P<each>{words('each')}) (?=\W*$|[,;]|\s{words('launcher')})")
"""The end of `4 torpedoes each`."""
_WORD = re.compile("[a-z]+")
_BEFORE_MORE_VALUES = re.compile(rf", (?=.*?{RANGES}|{CODE}(?: {words('each')})?$)")
"""The first comma of `Fire Control: 2D, 1-3/12/25` and of `fire control 2D, 4D each`."""
_EXAMPLES = {"arc": "2 front, 1 rear", "fire_control": "2D", "scale": "starfighter", "difficulty": "moderate"}


def _take_ammo(stated: StatedWeapon, phrase: Phrase) -> int | None:
    shots = take_count(phrase)
    is_for_each = shots is not None and phrase.take(_FOR_EACH_GUN.search(phrase.low), "each")
    return shots * (stated.count or 1) if shots and is_for_each else shots


def _take_kind(phrase: Phrase) -> str | None:
    for word in _WORD.finditer(phrase.low):
        if kind := kind_called(word[0]):
            phrase.take(word)
            return kind
    return None


def _take_skill(phrase: Phrase) -> str:
    """Take all of a weapon's Skill, which is looked up when the weapon is built."""
    phrase.take_span(0, len(phrase.text))
    return phrase.text


def _read_damage(block: Block, stated: StatedWeapon, each: Field, phrase: Phrase, line: Line) -> None:
    """Read a Damage. One with no code is reported when the weapon is built."""
    earlier = evolve(stated)
    if not take_damage(stated, phrase):
        stated.damage = earlier.damage
        block.understood.append(phrase.text)
        return
    if earlier.damage not in (None, stated.damage):
        block.several_values(stated.line, stated.written_damage)
    stated.only_stuns |= mentions("stun", each.label)
    if first_in("kinds", each.label) == Arms.ION:
        stated.kind = Arms.ION.value
    if not mentions("rounds", phrase.low):  # which would be how long it lasts
        take_shots(stated, phrase)
    if len(codes_in(phrase.low)) == len(stated.further) + 1:
        take_scale_of(stated, phrase)
    block.report_rest(line, phrase, "weapon", stated.written_damage, stated)


def _take_range(block: Block, stated: StatedWeapon, key: str, phrase: Phrase, line: Line) -> bool:
    """Take a range, and return False if it has bands that make no sense. Words in its place are left."""
    bands = _BANDS.search(phrase.low)
    if bands and set_ranges(block, stated, key, line, bands[0]):
        phrase.take(bands)
        return True
    if key == "air_range" and "space_range" in stated.ranges:
        return True  # it follows from that one
    distance = _ONE_DISTANCE.match(phrase.low)
    if distance and key == "range" and (block.is_being or block.is_weapon) and set_reach(stated, distance):
        phrase.take(distance)
    return not (phrase.text.count("/") > 1 and has_digit(phrase.text))


def _take_value(block: Block, stated: StatedWeapon, key: str, phrase: Phrase, line: Line) -> bool:
    """Take the value of any label but Damage, and return whether it is understood."""
    if key in RANGE_KEYS:
        return _take_range(block, stated, key, phrase, line)
    if key == "arc":
        earlier = stated.arcs
        is_read = take_arcs(stated, phrase)
        if not is_read and (arc := take_misspelt(block, line, phrase, Mount)):
            stated.arcs, is_read = [(None, [arc])], True
        if earlier and [arcs for _count, arcs in earlier] != [arcs for _count, arcs in stated.arcs]:
            block.several_values(stated.line, phrase.text)
        return is_read
    readers: dict[str, tuple[str, Callable[[Phrase], Any]]] = {
        "fire_control": ("fire_control", take_dice),
        "scale": ("scale", lambda each: take_term("scales", each) or take_misspelt(block, line, each, Scale)),
        "ammo": ("ammo", lambda each: _take_ammo(stated, each)),
        "difficulty": ("difficulty", lambda each: take_term("levels", each)),
        "skill": ("skill", _take_skill),
        "damage_type": ("kind", _take_kind),
    }
    attribute, reader = readers[key]
    if (value := reader(phrase)) is None:
        return key not in _EXAMPLES  # the others can do without a value, and their words are reported
    if getattr(stated, attribute) not in (None, value):
        block.several_values(line.with_text(f"{stated.line.text}, {line.text}"), value)
    setattr(stated, attribute, value)
    return True


def _take_more_values(block: Block, stated: StatedWeapon, phrase: Phrase, start: int) -> None:
    """Take the values that follow a labelled one with no labels of their own."""
    damage = damage_start(phrase.low[start:], may_be_bare=True)
    if stated.damage is None and damage is not None:
        take_damage(stated, phrase, start + damage)
    take_inline_values(block, stated, phrase, start)


def read_weapon_field(block: Block, stated: StatedWeapon, each: Field) -> list[Line]:
    """Read one of a weapon's labelled values, and return the lines that are left over."""
    value, rest = value_and_rest(each)
    if each.key == "damage" and not value.text:
        shots = list(takewhile(lambda shot: _KIND_OF_SHOT.fullmatch(fold(shot.text)), rest))
        value, rest = value.with_text(", ".join(shot.text for shot in shots)), rest[len(shots) :]
    phrase, line = Phrase(value.text), each.labelled(value)
    if each.key == "damage":
        _read_damage(block, stated, each, phrase, line)
    elif each.key == "crew":
        if not read_unlabelled_skills(block, line):
            block.keep(line.with_text(f"{stated.name}, {line.text}"))
    elif take_nothing(phrase) or not value.text or _take_value(block, stated, each.key, phrase, line):
        if more := _BEFORE_MORE_VALUES.search(hide_brackets(value.text)):
            _take_more_values(block, stated, phrase, more.end())
        used = stated.fire_control if each.key == "fire_control" else None
        block.report_rest(line, phrase, each.key, used, stated)
    elif starts_with("unstated", value.text):
        block.report_rest(line, Phrase(value.text), each.key, owner=stated)
    else:
        block.not_understood(line, _EXAMPLES.get(each.key, "1-3/12/25"))
    return rest
