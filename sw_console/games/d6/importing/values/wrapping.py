"""Telling a line that goes on from the one above from a line that starts something new."""

import re
from collections.abc import Callable

from sw_console.games.d6.importing.blocks.splitting import is_title
from sw_console.games.d6.importing.fields.field import Field
from sw_console.games.d6.importing.fields.shapes import SHAPES
from sw_console.games.d6.importing.lines.line import Line, joined
from sw_console.games.d6.importing.notation import CODE, UNIT, has_code, hide_brackets, sentences_in, starts_with_code
from sw_console.games.d6.importing.vocabulary import fold, words

NAMED = re.compile(r"[^\W\d][\w '/-]{1,40}:")
"""The start of an entry that has a heading: `Thick hide:`."""
_MOST_LINES_OF_A_VALUE = 12
_MOST_LINES_OF_A_NAME = 3
_MOST_LINES_OF_AN_ENTRY = 40
_FULL_LINE = {"name": 20, "craft": 20, "type": 20, "note": 45, "skill": 45}
"""The labels whose value is a name or a text, and the length from which it may have run over its line."""
_UNFINISHED = re.compile(rf"(?:[,;&]|\b{words('unfinished')})$")
_ONLY_A_UNIT = re.compile(rf"(?:{UNIT}|kmh)\W*$")
_OTHER_LABEL = re.compile(r"[^\W\d][\w ]{1,30}:")
_HAS_DAMAGE = re.compile(rf"[^,(]+, {words('damage')}:? \w")
_ENDS_AN_ITEM = re.compile(rf"(?:(?<!\([sea])\)|[.,;]|{CODE})$")


def _continues_value(each: Field, value: str, index: int) -> bool:
    """Return whether the line at `index` of a field goes on with the value that the lines above it give."""
    line = each.lines[index]
    if not value:
        return not (line.heading or _OTHER_LABEL.match(line.text))
    if line.opens:
        return False
    is_mid_sentence = line.text[0].islower() and not each.label.islower() and ":" not in line.text
    if is_mid_sentence or _UNFINISHED.search(value[-8:]) or _ONLY_A_UNIT.match(fold(line.text)):
        return True
    was_full = each.key in _FULL_LINE and len(each.lines[index - 1].text) > _FULL_LINE[each.key]
    return was_full and is_title(line) and not (line.gap or line.heading) and index < _MOST_LINES_OF_A_NAME


def value_and_rest(each: Field) -> tuple[Line, list[Line]]:
    """Return a one-line value joined with the lines that it wraps onto, and the lines after those."""
    value, used = each.lines[0].text, 1
    while used < min(len(each.lines), _MOST_LINES_OF_A_VALUE) and _continues_value(each, value, used):
        value = f"{value} {each.lines[used].text}".strip()
        used += 1
    value, *others = sentences_in(value) if each.key in SHAPES else [value]
    first = each.lines[0]
    return first.with_text(value.rstrip(" ,;")), [*map(first.with_text, others), *each.lines[used:]]


def _join(lines: list[Line], continues: Callable[[list[Line], Line], bool]) -> list[Line]:
    """Join each line to the entry above it, where `continues` says so of that entry's lines and the line."""
    entries: list[list[Line]] = []
    for line in (each for each in lines if each.text):
        if entries and not line.opens and len(entries[-1]) < _MOST_LINES_OF_AN_ENTRY and continues(entries[-1], line):
            entries[-1].append(line)
        else:
            entries.append([line])
    return [joined(each) for each in entries]


def join_entries(lines: list[Line], has_commas: bool) -> list[Line]:
    """Return a line for each entry of a list. With `has_commas`, the lines are one list that breaks anywhere."""
    is_all_lower = bool(lines) and lines[0].text.islower()

    def continues(entry: list[Line], line: Line) -> bool:
        last, first_letter = entry[-1].text, line.text[0]
        has_heading = NAMED.match(line.text) and (is_all_lower or not first_letter.islower())
        is_in_brackets = last.count("(") > last.count(")")
        if has_heading and (not has_commas or (first_letter.isupper() and not is_in_brackets)):
            return False
        is_next_weapon = all(_HAS_DAMAGE.match(fold(each)) for each in (last, line.text))
        if (line.gap or is_next_weapon) and first_letter.isupper() and not is_in_brackets:
            return False
        if not has_commas and NAMED.match(entry[0].text) and not last.endswith("."):
            return True  # it is the next line of a sentence
        follows = has_commas or first_letter.islower() or starts_with_code(line.text.removeprefix("+"))
        return follows and not _ENDS_AN_ITEM.search(fold(last[-12:]))

    return _join(lines, continues)


def join_skill_lines(lines: list[Line]) -> list[Line]:
    """Return a list of skills with no skill broken over two lines."""

    def stops_short(entry: list[Line], line: Line) -> bool:
        last = entry[-1].text
        if line.text[0].isupper() and has_code(last.rpartition(",")[2]) and not last.endswith(":"):
            return False  # the last item has its code, whatever words follow that
        is_listing = "," in last or ";" in last or has_code(last) or last.endswith(":")
        return (is_listing or not line.text[0].isupper()) and not _ENDS_AN_ITEM.search(fold(last[-12:]))

    has_commas = any(re.search("[,;]", hide_brackets(line.text)) for line in lines)
    return _join(lines, stops_short) if has_commas else join_entries(lines, has_commas=False)
