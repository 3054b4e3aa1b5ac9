"""Reading the values that come before their label, as a GM's notes have them: `2 Force Points`, `no shields`."""

import re
from itertools import takewhile

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.fields.field import OF_WEAPON
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import CODE, NUMBER, UNIT, hide_brackets
from sw_console.games.d6.importing.values.single_values import read_single_value
from sw_console.games.d6.importing.vocabulary import any_of, label_key, mentions, spellings, verbose, words
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

_POINTS = spellings("force_points", "character_points", "dark_side_points")
_ITEM_START = r"(?:^|(?<=[,;.•]\s))"
_ITEM_END = r"(?:[,;.]\s|\s•\s|[,;.]?$)"
_OF_BEING = [
    verbose(
        rf"""
        (?: {_ITEM_START} (?:{words("pronoun")}\s{words("has")}\s)? | (?<=\s) {words("and")} \s )
        (?P<value>\d{{1,3}}) \s (?P<label>{_POINTS}) (?: {_ITEM_END} | \s(?={words("and")}\s\d) )
        """
    ),
    verbose(rf"(?<=•\s) (?P<value>{NUMBER}) \s (?P<label>{spellings('credits')}) {_ITEM_END}"),
]
_OF_CRAFT = [
    verbose(rf"(?:{_ITEM_START}|\band\s(?:an?\s)?) (?P<value>{value}) [\s-] (?P<label>{spellings(*keys)}) {_ITEM_END}")
    for value, keys in (
        (CODE, ("hull", "body", "shields", "maneuverability")),
        (r"x[\d.]{1,4}", ("hyperdrive", "backup")),
        ("no", ("shields", "hyperdrive", "backup", "nav_computer")),
        (any_of("covers"), ("cover",)),
    )
] + [verbose(rf"^ (?P<value>{any_of('scales')}) [\s-] (?P<label>scale) {_ITEM_END}")]
_LENGTH = verbose(rf"{_ITEM_START} (?P<value>{NUMBER}\s?{UNIT}) (?P<long>\slong)? {_ITEM_END}")
_TEXTS = {"prose", "special", "equipment", "name", "craft", "type", "weapons"}
"""In these fields, and in a weapon's, such words are about something else."""


def _without(line: Line, items: list[re.Match[str]]) -> Line:
    """Return a line without some of its items. One that ended a sentence leaves its full stop."""
    text = line.text
    for item in reversed(items):
        before, after = text[: item.start()], text[item.end() :]
        text = before.rstrip(" ,;.") + ". " + after if before and item[0].endswith(". ") else before + after
    return line.with_text(text.rstrip(" ,;•")) if items else line


def _take_from(block: Block, line: Line) -> Line:
    """Read each such value that is a whole item of a line, and return the line without them."""
    for pattern in _OF_BEING if block.is_being else _OF_CRAFT:
        items = pattern.finditer(hide_brackets(line.text))
        found = [each for each in items if label_key(each["label"]) not in block.keys]
        for each in found:
            item = line.with_text(line.text[each.start() : each.end("label")])
            block.understood.append(item.text)
            read_single_value(block, label_key(each["label"]) or "", each["value"], item)
        line = _without(line, found)
    return line


def _take_length(block: Block, line: Line) -> Line:
    """Read a distance that is a whole item of a line above a craft's labels, and return the line without it."""
    found = _LENGTH.search(hide_brackets(line.text))
    if not found or block.is_being or block.keys & {"length", "size"} or "length" in block.values:
        return line
    item = line.with_text(line.text[found.start() : found.end()].strip(" ,;."))
    read_single_value(block, "length", item.text, item)
    if not found["long"]:
        block.read_as(item, quoted(f"{_('length')}: {item.text}"))
    return _without(line, [found])


def take_values_before_labels(block: Block) -> None:
    """Read the values that come before their labels, and take them out of the block's lines."""
    if block.is_weapon:
        return
    block.intro = [left for line in block.intro if (left := _take_length(block, _take_from(block, line))).text]
    for each in takewhile(lambda field: block.is_being or field.key not in OF_WEAPON, block.fields):
        if each.key not in _TEXTS or mentions("powers", each.label):
            first, *others = (_take_from(block, line) for line in each.lines)
            each.lines = [first, *(line for line in others if line.text)]
