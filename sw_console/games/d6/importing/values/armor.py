"""Reading armor, whether it is worn or natural."""

import re
from typing import Any

from attrs import evolve

from sw_console.games.d6.compendium.equipment import ArmorEntry
from sw_console.games.d6.compendium.items import item_from
from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import goods_called
from sw_console.games.d6.importing.notation import CODE, NO_DIE, STRENGTH, code_of
from sw_console.games.d6.importing.phrase import Phrase
from sw_console.games.d6.importing.values.lists import adds_to_strength
from sw_console.games.d6.importing.vocabulary import after_last, fold, mentions, names_a_weapon, verbose, words
from sw_console.games.d6.state.codes import NO_DICE, Code
from sw_console.games.d6.state.sheet import Armor
from sw_console.games.d6.translation import _

_BONUS = verbose(
    rf"""
    (?P<sign>[+-]) \s? (?P<code>{CODE})     # +1D
  | (?<!\dd) (?P<pips>[+-]\s?[0-3]) {NO_DIE}         # +2
  | (?:^|\badds?\s) (?P<bare>{CODE}) (?!.*[+-]\s?\d)    # 2D or adds 2D, where nothing has a sign
    """
)
_TWO_BONUSES = re.compile(rf"\+{CODE}/\+\d")
_EXCEPTION = re.compile(rf"\b{words('excepts')}\b[^,;.]*")
"""The end of `physical, but none against energy`."""
_AGAINST_ANYTHING = verbose(
    rf"""
    \W*$ | \.\s                             # nothing follows the bonus
  | \s? (?:{words("to")}\s)? (?:{STRENGTH}|{words("protects")}|{words("against_anything")}|{words("damage")})
    """
)
_ENDS_A_NAME = re.compile(rf"\b{words('before_attachment')}")
_AFFECTED = ("physical", "energy", "dexterity")
_BOTH = ["physical", "energy"]


def _dice(bonus: re.Match[str]) -> Code:
    dice = code_of(bonus["code"] or bonus["pips"] or bonus["bare"])
    return NO_DICE - dice if bonus["sign"] == "-" else dice


def _named_in(text: str) -> list[str]:
    return [key for key in _AFFECTED if mentions(key, text)]


def _affected(dice: Code, named: list[str], before: str, after: str, is_first: bool) -> list[str]:
    """Return the values of an armor that one bonus sets, given those that it names and the text on either side."""
    if dice < NO_DICE or (named == ["dexterity"] and not is_first):
        return ["dexterity"] if "dexterity" in named else []
    if kinds := [key for key in named if key != "dexterity"]:
        return kinds
    is_general = mentions("damage", after[:20]) and not mentions("damage_from", after)
    if not named and mentions("hazard", after.partition(";")[0]) and not is_general:
        return []  # `+1D to resist cold`
    if not named and is_first and after.strip() == "/":
        return ["physical"]  # `+2D/+1D`
    return _BOTH if _AGAINST_ANYTHING.match(after) and (is_first or before.strip() == "/") else []


def take_armor(phrase: Phrase) -> Armor | None:
    """Take the bonuses of an armor. Each is for the kind named after it, or else before it, or else for both."""
    bonuses, between = list(_BONUS.finditer(phrase.low)), []
    start = 0
    for bonus in bonuses:
        between.append(phrase.low[start : bonus.start()])
        start = bonus.end()
    between.append(phrase.low[start:])
    kinds_come_first = bool(_named_in(between[0]))
    values: dict[str, Any] = {}
    for index, bonus in enumerate(bonuses):
        before, after = between[index], _EXCEPTION.sub("", between[index + 1])
        named = _named_in(before if kinds_come_first else after)
        if keys := [key for key in _affected(_dice(bonus), named, before, after, not values) if key not in values]:
            values |= dict.fromkeys(keys, _dice(bonus))
            phrase.take(bonus)
    return Armor(**values) if values.keys() - {"dexterity"} else None


def names_armor(name: str) -> bool:
    """Return whether a name is an armor's. Its last telling word decides: a `shell rifle` is a rifle."""
    after = after_last("armor", name)
    if after is None:
        return False
    rest_of_name = _ENDS_A_NAME.split(fold(after))[0]
    return not (names_a_weapon(rest_of_name) or mentions("device", rest_of_name))


def protects(name: str, detail: str) -> bool:
    """Return whether an item or an ability lessens damage, and neither does it nor adds to what its owner takes."""
    if names_armor(name):
        return not (names_a_weapon(name) and adds_to_strength(detail))
    if names_a_weapon(name) or mentions("weakness", f"{name} {detail}") or adds_to_strength(detail):
        return False
    is_pair = _TWO_BONUSES.match(fold(detail)) is not None
    return is_pair or any(mentions(key, detail) for key in ("physical", "energy", "resists_damage"))


def wear(block: Block, line: Line, name: str, armor: Armor | None) -> bool:
    """Put on the armor that a line states, or else the compendium's of its name. Return whether it is now an item."""
    entry = goods_called(name)
    known = item_from(entry).armor if isinstance(entry, ArmorEntry) else None
    if known and armor:
        armor = evolve(known, physical=armor.physical, energy=armor.energy, dexterity=armor.dexterity)
    if block.armor and (armor or known):
        block.assume(line, _("A figure wears one armor, the first that is listed. This one adds nothing."))
        return False
    if known and not armor:
        block.assume(line, _("It gives no dice, so it has the compendium's."))
    block.armor = block.armor or armor or known
    return known is not None
