"""Cutting a text into fields at its labels."""

import re
from itertools import pairwise

from sw_console.games.d6.importing.fields.candidates import Page
from sw_console.games.d6.importing.fields.field import CRAFT_CORE, OF_WEAPON, SHARED, Field
from sw_console.games.d6.importing.fields.label_rules import Context, is_label, key_here
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import hide_brackets
from sw_console.games.d6.importing.vocabulary import mentions

_MOST_HALVES = 8
_FIELDS_NEARBY = 5
_OF_A_TURRET_TOO = CRAFT_CORE | {"type", "move", "speed", "length", "size"}
_ENDS_MID_VALUE = re.compile(r"[\w.][-/+]$")
"""`range: 3-`, above `75/200/500`."""
_STARTS_MID_VALUE = re.compile(r"[/+-]\d(?! ?[dD])|/")
_ASIDE = re.compile(r"\((?![sSaAeE]\))")
"""A bracket, but not the mark of a specialization or an advanced skill."""


def _scan(page: Page) -> list[Field]:
    """Return the fields of a text, by deciding of each word that could be a label whether it is one."""
    fields = [Field("", "")]
    context = Context(page, fields[0])
    for word in page.candidates():
        if word.start >= context.value_start and is_label(word, context):
            fields[-1].lines = page.lines_between(context.value_start, word.start)
            label = " ".join(word.written.split())
            fields.append(Field(key_here(word, context), label, [], word.starts_line, word.colon))
            context.advance(word, fields[-1])
    fields[-1].lines = page.lines_between(context.value_start, len(page.text))
    return fields


def _rejoined(lines: list[Line]) -> list[Line]:
    """Join lines that can only be the halves of one: inside brackets, or broken at a dash or a slash."""
    hidden = hide_brackets("\n".join(line.text for line in lines))
    whole: list[Line] = []
    start, halves = 0, 0
    for line in lines:
        last = whole[-1].text if whole else ""
        is_mid_value = _ENDS_MID_VALUE.search(last[-2:]) or _STARTS_MID_VALUE.match(line.text)
        is_aside = _ASIDE.match(line.text)
        joins = (is_aside and line.text.endswith(")")) or ((is_mid_value or is_aside) and not line.opens)
        if last and halves < _MOST_HALVES and (joins or hidden[start - 1] == "~"):
            whole[-1] = whole[-1].with_text(last + ("" if is_mid_value else " ") + line.text)
            halves += 1
        else:
            whole.append(line)
            halves = 0
        start += len(line.text) + 1
    return whole


def _note_turrets_own_values(fields: list[Field]) -> None:
    """Make notes of a craft's labels that lie among a weapon's, such as a turret's own Body."""
    in_weapons = False
    for index, each in enumerate(fields):
        ahead = (later.key for later in fields[index + 1 : index + 1 + _FIELDS_NEARBY])
        weapon_goes_on = next((key for key in ahead if key not in (*SHARED, "note")), "") in OF_WEAPON
        if in_weapons and weapon_goes_on and each.key in _OF_A_TURRET_TOO and len(each.lines) == 1:
            each.key = "note"
        in_weapons = each.key in OF_WEAPON | {"weapons"} or (in_weapons and each.key in (*SHARED, "note"))


def _note_stun_settings(fields: list[Field]) -> None:
    """Make a note of a Stun Damage straight after a weapon's Damage, since it is no second weapon."""
    for last, each in pairwise(fields):
        if last.key == each.key == "damage" and len(last.lines) == 1 and mentions("stun", each.label):
            each.key = "note"


def fields_in(lines: list[Line]) -> list[Field]:
    """Return the labelled fields of a text. The first has no label, and holds what comes before any."""
    if not lines:
        return []
    fields = _scan(Page(lines))
    for each in fields:
        each.lines = _rejoined(each.lines)
    _note_turrets_own_values(fields)
    _note_stun_settings(fields)
    return fields
