"""Splitting a line of equipment, abilities or skills into items, and an item into its name and its values."""

import re
from collections.abc import Iterator

from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import (
    CODE,
    NO_DIE,
    PIPS_ALONE,
    RANGES,
    STRENGTH,
    STRENGTH_DAMAGE,
    has_code,
    hide_brackets,
    sentences_in,
    split_brackets,
    split_outside,
)
from sw_console.games.d6.importing.vocabulary import fold, is_all, mentions, starts_with, verbose, words

_ITEM_BREAK = rf"""(?x:
    (?<!\d), | ,(?!\d) | ; | • | \s\|\s     # but not the comma of 1,500
  | (?<=[\dd)]) \. (?:\s|$)                 # a full stop after a value
  | \. \s (?={words("pronoun")}\s)            # or before a sentence
  | \s and \s (?=(?:{words("has")}\s)? [\d,.]+ \s {words("currency")})     # a knife and 20 credits
  | (?<=\)) \s (?:and\s|y\s)                # knife (STR+1D) and a comlink
  | (?<=\)) \s (?=[a-z][^(),;:]{{2,60}}\()    # knife (STR+1D) blaster (4D)
)"""
_BEFORE_ACCESSORY = rf"(?<=\)) {words('with')} (?=(?:\d+ )?[a-z -]+(?:[,;.]|$))"
"""The `with` of `blaster pistol (4D) with 2 power packs`."""
_VALUE = rf"(?:[+-] ?{CODE}|[+-] ?[0-3]{NO_DIE}|{CODE}|{RANGES}|{STRENGTH} ?\+)"
_STARTS_WITH_VALUE = re.compile(rf"{_VALUE}|{words('weapon_value')}:? \d")
_COMMA_BETWEEN_ITEMS = re.compile(rf",(?!\d| ?{_VALUE})")
_END_OF_NAME = re.compile(rf":| - |{STRENGTH}(?: ?[+-] ?\d| {words('damage')})|[+-]? ?{CODE}|{PIPS_ALONE}")
_WORDS_OF_A_NAME = 7
_BRACKETS = re.compile(r"\(~+\)")
_VERB_AFTER_NAME = re.compile(rf" (?:{words('does')}|{words('damage')}|for)$", re.IGNORECASE)
_HEADING = verbose(
    r"""
    (?<=\.\s) [^\W\d][\w -]{2,30} :                                 # after a full stop: "keen smell:"
  | (?<=\s) [A-ZÁÉÍÓÚ][^\W\d][\w-]{1,20} (?:\s[A-Z][\w-]{1,20}){0,2} :  # or with capitals: "Keen Smell:"
    """
)


def name_and_detail(text: str) -> tuple[str, str]:
    """Split an item into its name and the values in brackets or after it."""
    hidden = hide_brackets(text)
    found = _END_OF_NAME.search(hidden)
    end = found.start() if found else len(text)
    valued = (each for each in _BRACKETS.finditer(hidden, 1, end) if re.search(_VALUE, fold(text[slice(*each.span())])))
    end = next((each.end() for each in valued), end)
    head, tail = text[:end], text[end:]
    name, aside = split_brackets(head)
    tail = tail.removeprefix(":").removeprefix(" - ").strip(" ,")
    return _VERB_AFTER_NAME.sub("", name.strip(" ,")), "; ".join(filter(None, (aside, tail)))


def is_wordy(name: str) -> bool:
    """Return whether a name has the words of a sentence, which may say that its owner does not always have it."""
    words_of_name = fold(name).split()
    kinds = ("pronoun", "qualifier", "or", "doubt")
    return len(words_of_name) > _WORDS_OF_A_NAME or any(is_all(key, word) for word in words_of_name for key in kinds)


def entries_in(line: Line) -> Iterator[Line]:
    """Yield each headed entry of a line: `Claws: STR+1D damage. Teeth: STR+2D` has two."""
    hidden, start = hide_brackets(line.text), 0
    for found in _HEADING.finditer(line.text):
        follows_another = ":" in hidden[start : found.start()]
        if follows_another and hidden[found.start()] != "~" and not starts_with("weapon_value", found[0]):
            yield line.with_text(line.text[start : found.start()].strip(" ,;"))
            start = found.start()
    yield line.with_text(line.text[start:])


def attacks_in(text: str) -> list[str]:
    """Split a text that names several attacks, as `Claws do STR+1D; teeth do STR+2D` does."""
    pieces = split_outside(text, rf"[;,] (?:{words('and')} )?")
    names = [name_and_detail(piece)[0] for piece in pieces[1:]]
    are_weapons = all(mentions("melee", name) and name.count(" ") < 2 for name in names)
    return pieces if are_weapons and all(adds_to_strength(each) for each in pieces) else [text]


def _is_qualifier(piece: str) -> bool:
    """Return whether a piece of a list is only words about the item before it: `only after a charge`."""
    if starts_with("or", piece):
        return _STARTS_WITH_VALUE.match(fold(piece).partition(" ")[2]) is not None  # `or STR+2D in a dive`
    return starts_with("qualifier", piece) and "(" not in piece and not has_code(piece)


def items_in(text: str, of_skills: bool = False) -> list[str]:
    """Split a list into its items. Unless they are skills, a value that follows a comma stays with its item."""
    items: list[list[str]] = []
    for sentence in sentences_in(text):
        for piece in split_outside(sentence, f"{_ITEM_BREAK}|{_BEFORE_ACCESSORY}"):
            if items and (_is_qualifier(piece) or (not of_skills and _STARTS_WITH_VALUE.match(fold(piece)))):
                items[-1].append(piece)
            else:
                items.append([piece])
    return [", ".join(each) for each in items]


def has_several_items(line: Line) -> bool:
    """Return whether a line has a comma that separates items, and not only the values of one."""
    return _COMMA_BETWEEN_ITEMS.search(hide_brackets(line.text)) is not None


def adds_to_strength(text: str) -> bool:
    """Return whether a text has a damage such as STR+1D."""
    return re.search(STRENGTH_DAMAGE, fold(text)) is not None
