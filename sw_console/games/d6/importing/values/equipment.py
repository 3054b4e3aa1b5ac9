"""Reading a being's equipment and abilities: each item is armor, a weapon, money or gear."""

import re

from attrs import evolve

from sw_console.games.d6.compendium.equipment import Gear
from sw_console.games.d6.compendium.items import item_from
from sw_console.games.d6.compendium.weapons import WeaponEntry
from sw_console.games.d6.importing.blocks.block import Block, StatedWeapon
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import goods_called, goods_ending, is_skill, stands_for_weapon
from sw_console.games.d6.importing.notation import (
    CODE,
    RANGES,
    STRENGTH,
    code_of,
    has_code,
    has_digit,
    hide_brackets,
    split_brackets,
    split_count,
)
from sw_console.games.d6.importing.phrase import Phrase
from sw_console.games.d6.importing.values.armor import names_armor, protects, take_armor, wear
from sw_console.games.d6.importing.values.extra_lines import mentions_credits, read_extra_line
from sw_console.games.d6.importing.values.lists import (
    adds_to_strength,
    attacks_in,
    entries_in,
    has_several_items,
    is_wordy,
    items_in,
    name_and_detail,
)
from sw_console.games.d6.importing.values.money import read_money
from sw_console.games.d6.importing.values.weapons import damage_start, take_damage, take_inline_values, weapon_named
from sw_console.games.d6.importing.values.wrapping import NAMED, join_entries
from sw_console.games.d6.importing.vocabulary import fold, is_all, mentions, names_a_weapon, starts_with, verbose, words
from sw_console.games.d6.translation import _

_ABILITIES = ("special", "attacks")
_WEAPONS = ("weapons", "attacks")
"""The lists whose items are abilities, and those whose items are weapons."""
_WORDS_OF_PROSE = 10
_LINES_OF_A_FOOTER = 3
_ONLY_A_COUNT = re.compile(r"x?(?P<count>\d{1,3})$")
_A_NUMBER = re.compile(r"^[\W\d]+$|: ?\d")
"""An item that is only a number, or a label and a number."""
_SENTENCE = verbose(
    rf"{words('carries')} \s (?:{words('article')}\s)? (?P<thing>.+?) (?:\s{words('where_carried')}\s.+)?"
)
"""`Keeps a carbine under the bar`."""
_SUFFERS_DICE = re.compile(rf"\b{words('suffers')} (?:\w+ ){{0,3}}{CODE}")
_EXTRA_DICE = re.compile(rf"{CODE} {words('more_or_less')}")
_WHAT_IT_COVERS = re.compile(words("body_part"))
_ANOTHER_ITEM = re.compile(r", [A-Z][^,:(]+\([^)]*\d")
"""The end of `Blaster: 3D, Blast Vest (+1D)`."""
_ONLY_CODES = re.compile(rf"{CODE}(?:/{CODE})*")
_DAMAGE_BONUS = verbose(rf"\+ \s? (?P<code>{CODE}) (?= $ | (?:\s\w+){{0,3}} \s {words('damage')} )")
"""`+1D damage`, with no word of Strength."""


# Gear


def carry(block: Block, text: str) -> bool:
    """Add a thing that is neither a weapon nor armor. Return whether it is the compendium's, and not only a name."""
    name, aside = split_brackets(text)
    count, name = split_count(name)
    if not count and (in_brackets := _ONLY_A_COUNT.match(aside)):
        count = int(in_brackets["count"])
    entry = goods_called(name)
    if isinstance(entry, Gear) and entry.key == "medpac":
        block.values["medpacs"] = block.values.get("medpacs", 0) + (count or 1)
    elif isinstance(entry, Gear) and not has_code(aside):
        block.items.append(evolve(item_from(entry, count or 1), worn=entry.worn))
    else:
        block.gear.append(text)
        return False
    return True


def _read_gear(block: Block, line: Line, key: str) -> None:
    """Carry a thing, and report what its text says that a figure will not have."""
    name, aside = split_brackets(line.text)
    last_word = name.rpartition(" ")[2]  # a `helmet lamp` is no helmet
    may_have_dice = key != "equipment" or mentions("armor", last_word) or names_a_weapon(last_word)
    if carry(block, line.text):
        phrase = Phrase(aside)
        phrase.take_at(_ONLY_A_COUNT)
        block.understood.append(name)
        block.report_rest(line, phrase, "gear")
    elif block.report_unapplied(line):
        return
    elif (mentions_credits(line.text) and not mentions("worth", line.text)) or _A_NUMBER.search(line.text):
        block.note(line)
    elif may_have_dice and not stands_for_weapon(line.text):
        block.assume(line, _("It gives no dice and is not in the compendium, so it is only gear."))


# Weapons


def _is_no_attack(name: str, detail: str, is_ability: bool) -> bool:
    """Return whether an item or an ability, whose name is no weapon's, is something else for all its dice."""
    low = fold(detail)
    if _SUFFERS_DICE.search(low) and not starts_with("victim", low):
        return True
    if is_wordy(name) and not (mentions("damage", low) or adds_to_strength(low)):
        return True
    if is_ability:
        is_effect = mentions("weakness", name) or is_skill(name) or starts_with("if", low)
        return is_effect or _EXTRA_DICE.search(low) is not None
    entry = None if adds_to_strength(detail) else goods_ending(name)
    return entry is not None and not (isinstance(entry, WeaponEntry) and entry.as_weapon())


def _take_hand_damage(block: Block, stated: StatedWeapon, phrase: Phrase, key: str) -> bool:
    """Take an item's damage, and return whether it has one. A bare code will do if it is plainly a weapon."""
    low = phrase.low
    is_plainly_weapon = names_a_weapon(stated.name) or key in _WEAPONS or re.search(RANGES, low) is not None
    if adds_to_strength(low):
        is_damage = is_plainly_weapon or mentions("damage", low) or re.match(STRENGTH, low) is not None
        return is_damage and take_damage(stated, phrase)
    is_guessed = key == "equipment" and _ONLY_CODES.fullmatch(low) and not mentions("device", stated.name)
    if is_guessed and not is_plainly_weapon:
        block.assume(stated.line, _("It has a code and no sign, so it is taken to be a weapon."))
    start = damage_start(low, may_be_bare=is_plainly_weapon or bool(is_guessed))
    if start is not None:
        return take_damage(stated, phrase, start)
    if mentions("melee", stated.name) and (bonus := phrase.take_first(_DAMAGE_BONUS)):
        stated.damage, stated.strength = code_of(bonus["code"]), True
        block.read_as(stated.line, stated.written_damage)
    return stated.damage is not None


def _is_natural(name: str, key: str) -> bool:
    """Return whether a weapon is a part of its owner's body. Among abilities, any is that is not plainly made."""
    is_made = goods_called(name) is not None or mentions("made_weapon", name.rpartition(" ")[2])
    return is_all("natural", name) or (key in _ABILITIES and not is_made)


def _read_weapon(block: Block, line: Line, key: str) -> bool:
    """Read an item or an ability as a weapon, and return whether it is one."""
    name, detail = name_and_detail(line.text)
    if not names_a_weapon(name) and _is_no_attack(name, detail, key in _ABILITIES):
        return False
    sentence = _SENTENCE.fullmatch(fold(name))
    stated = weapon_named(line.with_text(name[slice(*sentence.span("thing"))] if sentence else name))
    stated.line, stated.aside, phrase = line, detail, Phrase(detail)
    if not (stated.name and _take_hand_damage(block, stated, phrase, key)):
        return False
    stated.natural = _is_natural(stated.name, key)
    take_inline_values(block, stated, phrase)
    is_plain = names_a_weapon(name) or key in _WEAPONS or stated.strength or mentions("damage", detail)
    if not is_plain and (key in _ABILITIES or not _ONLY_CODES.fullmatch(phrase.low)):
        block.assume(line, _("It has a damage, so it is taken to be an attack."))
    phrase.has_aside |= sentence is not None
    block.understood.append(line.text)
    block.report_rest(line, phrase, "weapon", stated.written_damage, stated)
    block.weapons.append(stated)
    return True


# Any item


def _read_armor(block: Block, line: Line, key: str) -> bool:
    """Read an item or an ability as armor with dice of its own, and return whether it is that."""
    name, detail = name_and_detail(line.text)
    phrase = Phrase(detail)
    is_labelled = key == "armor" and not names_a_weapon(name)
    if not ((is_labelled or protects(name, detail)) and (armor := take_armor(phrase))):
        return False
    is_first = block.armor is None
    is_item = wear(block, line, "" if key in _ABILITIES else name, armor)
    if key in _ABILITIES:
        block.natural_armor = line.text if is_first else block.natural_armor
        block.notes.append(line.text)
    elif is_item or (is_first and is_all("bare_armor", name)):
        block.understood += [name, detail]
    else:
        block.gear.append(line.text)
    if not is_first:
        return True
    names_kind = mentions("physical", detail) or mentions("energy", detail)
    if not (is_labelled or is_item or names_kind or names_armor(name)) or is_wordy(name):
        block.assume(line, _("It has a bonus against damage, so it is taken to be armor."))
    elif not (names_kind or mentions("all_damage", detail)):
        message = _("It names no kind of damage, so it is read as {physical} physical and {energy} energy.")
        block.assume(line, message.format(physical=armor.physical.signed(), energy=armor.energy.signed()))
    phrase.set_aside(_WHAT_IT_COVERS)
    block.report_rest(line, phrase, "armor")
    return True


def _wear_from_compendium(block: Block, line: Line) -> bool:
    """Put on the compendium's armor that an item with no dice names, and return whether there is one."""
    name, detail = name_and_detail(line.text)
    if has_digit(detail) or not wear(block, line, name, None):
        return False
    block.understood.append(name)
    block.report_rest(line, Phrase(detail), "armor")
    return True


def read_item(block: Block, line: Line, key: str) -> None:
    """Read one item or ability as armor, a weapon, money or gear. `key` is that of its list's label."""
    line = line.with_text(re.sub(rf"^(?:{words('and')}|{words('with')}) ", "", line.text.strip(" .:")))
    if not line.text or (starts_with("nothing", line.text) and " " not in line.text):
        block.understood.append(line.text)
        return
    if key in _ABILITIES:
        block.abilities.append(line.text)
    if _read_armor(block, line, key) or _read_weapon(block, line, key):
        return
    if key in _ABILITIES:
        name = name_and_detail(line.text)[0]
        if not block.keep(line) and name and (is_all("natural", name) or is_all("bare_armor", name)):
            block.note(line)
    elif read_money(block, line, line.text) or _wear_from_compendium(block, line):
        return
    elif _is_sentence(line.text):
        read_extra_line(block, line)
    else:
        _read_gear(block, line, key)


def _is_sentence(text: str) -> bool:
    """Return whether an item is a sentence about its owner, as `They run if hurt` and `no money` are."""
    return (starts_with("pronoun", text) and text.count(" ") > 1) or starts_with("nothing", text)


# Lists of them


def _without_page_footer(block: Block, lines: list[Line]) -> list[Line]:
    """Return a list without the page's number and running title that end it in a PDF. They become notes."""
    for index in range(max(1, len(lines) - _LINES_OF_A_FOOTER), len(lines)):
        is_page_number = re.fullmatch(r"\d{1,3}", lines[index].text) and not lines[index - 1].text.endswith((",", ":"))
        if is_page_number and all(re.fullmatch(r"[A-Z][^\d,(]*", line.text) for line in lines[index + 1 :]):
            block.notes += [line.text for line in lines[index:]]
            return lines[:index]
    return lines


def _is_story(line: Line) -> bool:
    """Return whether a line is a heading or sentences, as the story that follows a block is, and not a list."""
    if not (line.gap or line.heading) or "(" in line.text[:60]:
        return False
    has_long_clause = any(clause.count(" ") >= _WORDS_OF_PROSE for clause in hide_brackets(line.text).split(","))
    return has_long_clause or (line.heading and not has_digit(line.text))


def _without_list_heading(block: Block, line: Line) -> Line:
    """Return a line without a heading such as `Loot:`, if things follow it and not the values of one thing."""
    heading, _colon, rest = line.text.partition(": ")
    if not NAMED.match(line.text) or names_a_weapon(heading) or names_armor(heading) or goods_called(heading):
        return line
    items = items_in(rest)
    if len(items) < 2 or not any(mentions_credits(item) or goods_ending(name_and_detail(item)[0]) for item in items):
        return line
    block.notes.append(line.text)
    return line.with_text(rest)


def read_items(block: Block, lines: list[Line], key: str) -> None:
    """Read a list of equipment, weapons or armor. `key` is that of its label."""
    lines = _without_page_footer(block, lines)
    has_commas = any(has_several_items(line) for line in lines[:2] if ":" not in line.text)
    for line in join_entries(lines, has_commas):
        if _is_story(line):
            read_extra_line(block, line)
            continue
        for entry in entries_in(line):
            entry = _without_list_heading(block, entry)
            hidden = hide_brackets(entry.text)
            is_one_entry = NAMED.match(hidden) and hidden.count("(") < 2 and not _ANOTHER_ITEM.search(entry.text)
            for item in attacks_in(entry.text) if is_one_entry else items_in(entry.text):
                read_item(block, entry.with_text(item), key)
