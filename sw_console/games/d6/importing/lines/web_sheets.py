"""Rearranging the lines of a character sheet that was copied from a web page, with each cell on a line of its own."""

import re

from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import CODE, STRENGTH
from sw_console.games.d6.importing.vocabulary import any_of, fold, is_all, label_key, words

_BARE_VALUE = re.compile(rf"[\d,.]{{1,9}}|{CODE}|{words('answer')}")
_WEAPON_COLUMNS = ("name", "weapons", "damage", "range", "ammo", "difficulty", "prose", "type", "skill")
_WEAPON_CELL = re.compile(rf"[\d+-]|{STRENGTH}\b|(?:{words('no_range')}|{any_of('levels')})$")
"""How a cell of a weapon's row starts, unless it is the name."""
_LONGEST_CELL = 20


def _is_value(line: Line) -> bool:
    return _BARE_VALUE.fullmatch(fold(line.text)) is not None


def _is_lone_label(line: Line) -> bool:
    return label_key(line.text) not in (None, "name", "skills", "weapons", "equipment", "special", "prose")


def _values_after_labels(lines: list[Line]) -> list[Line]:
    """Turn round each run of values that stand above their labels. Such a run ends in a label with no value below."""
    turned: list[Line] = []
    start = 0
    while start < len(lines):
        stop = start
        while stop + 1 < len(lines) and _is_value(lines[stop]) and _is_lone_label(lines[stop + 1]):
            stop += 2
        is_claimed = bool(start and _is_lone_label(lines[start - 1]) and not lines[start].gap)
        if stop < len(lines) and stop > start and _is_value(lines[stop]):
            stop -= 2  # the last label has its value below it
            is_claimed = is_claimed or bool(re.search(CODE, fold(lines[start].text)))
        if stop == start or is_claimed:
            stop = max(stop, start + 1)
            turned += lines[start:stop]
        else:
            pairs = zip(lines[start:stop:2], lines[start + 1 : stop : 2], strict=True)
            turned += [value.with_text(f"{label.text.rstrip(':?')}: {value.text}") for value, label in pairs]
        start = stop
    return turned


def _weapon_rows(lines: list[Line], start: int) -> tuple[list[Line], int]:
    """Return a line for each weapon of a table whose cells begin at `start`, and the index of the line after it."""
    rows: list[Line] = []
    while start + 1 < len(lines) and not label_key(lines[start].text):
        stop = start + 1
        while (
            stop < len(lines) and _WEAPON_CELL.match(fold(lines[stop].text)) and len(lines[stop].text) < _LONGEST_CELL
        ):
            stop += 1
        if stop == start + 1:
            break
        values = "; ".join(line.text for line in lines[start + 1 : stop])
        rows.append(lines[start]._replace(text=f"{lines[start].text} ({values})", opens=True))
        start = stop
    return rows, start


def _without_column_headings(lines: list[Line]) -> list[Line]:
    """Drop the headings of a table of skills, and make each row of a table of weapons one line."""
    kept: list[Line] = []
    index = 0
    while index < len(lines):
        stop = index
        while stop < min(len(lines), index + 9) and label_key(lines[stop].text) in _WEAPON_COLUMNS:
            stop += 1
        keys = [label_key(line.text) for line in lines[index:stop]]
        if keys[:1] in (["name"], ["weapons"]) and "damage" in keys and (table := _weapon_rows(lines, stop))[0]:
            kept += [lines[index].with_text("Weapons:"), *table[0]]
            index = table[1]
        elif index + 1 < len(lines) and all(is_all("column_heading", each.text) for each in lines[index : index + 2]):
            index += 2
        elif is_all("both_column_headings", lines[index].text):
            index += 1
        else:
            kept.append(lines[index])
            index += 1
    return kept


def in_reading_order(lines: list[Line]) -> list[Line]:
    """Return the lines with each label before its value, and without the headings of columns."""
    return _values_after_labels(_without_column_headings(lines))
