"""Giving each field of a block to the reader of its type."""

import re
from itertools import takewhile

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.blocks.splitting import is_title
from sw_console.games.d6.importing.fields.field import ATTRIBUTES, BEING_CORE, HEADS, Field
from sw_console.games.d6.importing.lines.line import Line, joined
from sw_console.games.d6.importing.notation import KMH, has_code, hide_brackets
from sw_console.games.d6.importing.values.abilities import read_abilities
from sw_console.games.d6.importing.values.attributes import read_attribute
from sw_console.games.d6.importing.values.equipment import read_items
from sw_console.games.d6.importing.values.extra_lines import read_extra_line
from sw_console.games.d6.importing.values.force import take_force
from sw_console.games.d6.importing.values.money import read_money
from sw_console.games.d6.importing.values.single_values import READERS, key_and_value, read_single_value
from sw_console.games.d6.importing.values.skills import read_skills, read_unlabelled_skills
from sw_console.games.d6.importing.values.titles import read_intro, settle_title
from sw_console.games.d6.importing.values.value_first import take_values_before_labels
from sw_console.games.d6.importing.values.weapon_fields import read_weapon_field
from sw_console.games.d6.importing.values.weapon_groups import Owned, fields_with_weapons
from sw_console.games.d6.importing.values.weapons import damage_start, read_listed_weapons
from sw_console.games.d6.importing.values.wrapping import join_entries, value_and_rest
from sw_console.games.d6.importing.vocabulary import (
    after_last,
    fold,
    is_all,
    mentions,
    names_a_weapon,
    starts_with,
    verbose,
)
from sw_console.games.d6.translation import _

_LONGEST_NAME = 40
_WORDS_OF_A_SENTENCE = 15
_BEFORE_GEAR = verbose(
    rf"""
    (?<=[\d)]) \. $                     # "Move: 10." ends its line
  | (?<![a-z]{{2}}\.) \. \s (?=.)       # or its sentence
  | [;,] \s (?! [\d,]+\s?{KMH} | \d+\s\( | \d+\s[a-z]+\s\( )    # or what follows a comma is no second speed,
    (?= [^;,.]{{0,60}} [a-z] \s \(~ )                           # but a name with brackets
    """
)
"""In the short form of a being, its equipment comes after the last number with no label of its own."""


def _take_gear(block: Block, each: Field) -> None:
    """Read the equipment that follows a being's value with no label, and take it out of the field."""
    for index, line in enumerate(each.lines[:2]):
        is_apart = index > 0 and (line.opens or line.text[0].isupper() or each.lines[0].text.isdigit())
        if is_apart or not (stop := _BEFORE_GEAR.search(hide_brackets(line.text))):
            continue
        more = list(takewhile(lambda later: not (later.gap and is_title(later)), each.lines[index + 1 :]))
        gear = [line.with_text(line.text[stop.end() :]), *more]
        if any(has_code(item.text) for item in gear) or (each.key == "move" and not more):
            read_items(block, gear, "equipment")
            each.lines[index : index + 1 + len(more)] = [line.with_text(line.text[: stop.start()])]
        return


def _read_text(block: Block, each: Field, key: str, value: Line) -> None:
    """Read a label whose value is a name or a note."""
    line, text = each.labelled(value), value.text.rstrip(".")
    if key in ("name", "skill") and block.values.setdefault(key, text) == text:
        block.sources.setdefault(key, line)
        block.understood.append(text)
        block.report_unapplied(line)
        return
    if key in HEADS:
        block.values.setdefault(key, text)
    if key == "skill":
        block.note(line, _("It is given twice, and the first is used."))
    else:
        block.keep(line)
    for known in ("species", "cost"):
        if is_all(known, each.label):
            block.values.setdefault(known, value.text)


def _read_one_line(block: Block, each: Field) -> list[Line]:
    """Read a field whose value is one line, and return the lines that are left over."""
    if each.key == "is_sensitive":
        block.state("force_sensitive", True, each.lines[0].with_text(each.label))
        return each.lines
    if block.is_being and each.key not in HEADS:
        _take_gear(block, each)
    value, rest = value_and_rest(each)
    if each.key == "force_sensitive" and not each.lines[0].text.strip(".") and not is_all("answer", value.text):
        value, rest = value.with_text(""), each.lines[1:]  # the label alone says yes
    line = each.labelled(value)
    key, value = key_and_value(block, each.key, value, line)
    if key == "credits" and mentions("debt", value.text) and read_money(block, line, value.text, is_labelled=True):
        return rest
    if key in READERS:
        read_single_value(block, key, value.text, line)
    elif key == "crew" and read_unlabelled_skills(block, line):
        return rest
    elif key in (*HEADS, "skill", "note", "crew") and value.text:
        _read_text(block, each, key, value)
    elif is_all("nothing", value.text.rstrip(".")):
        block.understood.append(value.text)
    elif value.text:
        read_extra_line(block, line)
    return rest


def _read_prose(block: Block, each: Field, lines: list[Line]) -> None:
    """Keep a field's paragraphs as one note."""
    block.in_story |= each.key == "prose"
    block.understood += [line.text for line in lines]
    if not lines or is_all("nothing", joined(lines).text.rstrip(".")):
        return
    whole = joined(lines)
    is_printed_note = each.label == "Notes" and re.fullmatch(r"\(~*\)", hide_brackets(whole.text))
    block.keep(whole.with_text(whole.text[1:-1]) if is_printed_note else each.labelled(whole))


def _read_field(block: Block, each: Field) -> list[Line]:
    """Read a field that is not a weapon's, and return the lines that are left over."""
    lines = [line for line in each.lines if line.text]
    if each.key in BEING_CORE:
        read_attribute(block, each)
    elif each.key in ("skills", "crew_skill"):
        return read_skills(block, each)
    elif block.is_being and each.key == "special":
        read_abilities(block, lines, each.label)
    elif block.is_being and each.key in ("equipment", "weapons", "armor"):
        read_items(block, lines, each.key)
    elif block.is_being and each.key == "credits":  # it often heads the list of equipment
        read_items(block, _read_one_line(block, each), "equipment")
    elif each.key == "weapons" and lines and starts_with("none", lines[0].text):
        _read_prose(block, each, lines)
    elif each.key == "weapons":
        for line in join_entries(lines, len(lines) > 1 and "," in hide_brackets(lines[0].text)):
            read_listed_weapons(block, line)
    elif each.key in ("prose", "equipment", "special"):
        _read_prose(block, each, lines)
    else:
        return _read_one_line(block, each)
    return []


def _read_left_over(block: Block, line: Line, after_weapon: bool) -> None:
    """Read a line with no label that follows a value. With dice, it may be a weapon or an armor."""
    if read_unlabelled_skills(block, line):
        return
    if not block.is_being and has_code(weapons := after_last("is_armed_with", line.text) or ""):
        block.notes.append(line.text)
        line = line.with_text(weapons.strip())
    name, _bracket, aside = line.text.partition("(")
    values = line.text if names_a_weapon(name[:_LONGEST_NAME]) else aside if len(name) < _LONGEST_NAME else ""
    has_damage = damage_start(fold(values), may_be_bare=False) is not None
    is_item = has_code(line.text) and (has_damage or names_a_weapon(name) or mentions("armor", name))
    if not is_item or name.count(" ") >= _WORDS_OF_A_SENTENCE or not (block.is_being or after_weapon or has_damage):
        read_extra_line(block, line)
    elif block.is_being:
        read_items(block, [line], "equipment")
    else:
        read_listed_weapons(block, line)


def _surest_first(owned: list[Owned]) -> list[Owned]:
    """Put last each label in passing that the block also has in a formal place, since the first value is kept."""

    def is_formal(each: Field) -> bool:
        return each.colon or (each.starts_line and each.key in ATTRIBUTES)

    formal = {each.key for each, weapon in owned if is_formal(each) and not weapon} & (READERS.keys() | ATTRIBUTES)
    return sorted(owned, key=lambda pair: pair[0].key in formal and not is_formal(pair[0]))


def read_block(block: Block) -> None:
    """Fill in a block's values, skills, weapons and notes from its fields."""
    block.original = [*block.intro, *(line for each in block.fields for line in each.lines)]
    block.spanish = mentions("spanish", " ".join(each.label for each in block.fields))
    take_values_before_labels(block)
    read_intro(block)
    if block.is_being:
        take_force(block)
    for each, weapon in _surest_first(fields_with_weapons(block)):
        for line in read_weapon_field(block, weapon, each) if weapon else _read_field(block, each):
            _read_left_over(block, line, after_weapon=weapon is not None)
    block.weapons.sort(key=lambda stated: stated.line.number)
    if (usual := block.values.pop("all_stats", None)) is not None:
        block.values = dict.fromkeys(ATTRIBUTES, usual) | block.values
    settle_title(block)
