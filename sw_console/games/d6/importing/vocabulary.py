"""The words of stat blocks, from `labels.toml` and `vocabulary.toml`."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from sw_console.engine.house_rules import read_data


class _Folding(dict[int, str]):
    def __missing__(self, point: int) -> str:
        self[point] = unicodedata.normalize("NFD", chr(point))[0].lower()[0]
        return self[point]


_FOLDING = _Folding()


def fold(text: str) -> str:
    """Return the text in lower case and without accents. Each character keeps its place, so matches line up."""
    return text.translate(_FOLDING)


def verbose(pattern: str) -> re.Pattern[str]:
    """Compile a pattern in which white space and comments do not count."""
    return re.compile(pattern, re.VERBOSE)


def _table(file: str, name: str) -> dict[str, str]:
    found: dict[str, str] = read_data(Path(__file__).with_name(f"{file}.toml"))[name]
    return found


@cache
def stand_ins() -> dict[str, Any]:
    """Return the values that stand in for those that a block leaves out."""
    return read_data(Path(__file__).with_name("stand_ins.toml"))


# Labels


@cache
def labels() -> dict[str, str]:
    """Return the key of each spelling of a label."""
    return {spelling: key for key, listed in _table("labels", "labels").items() for spelling in listed.split("|")}


def label_key(text: str) -> str | None:
    """Return the key of the label that the whole text is, or None."""
    return labels().get(" ".join(fold(text).split()).strip(" :.?*'"))


def spellings(*keys: str) -> str:
    """Return a pattern for any spelling of some labels."""
    found = sorted((each for each, key in labels().items() if key in keys), key=len, reverse=True)
    return rf"(?:(?<![a-z])(?:{'|'.join(map(re.escape, found))})(?![a-z]))"


# Tables of patterns


@cache
def patterns(table: str) -> dict[str, re.Pattern[str]]:
    """Return one table of the vocabulary, compiled."""
    return {key: re.compile(pattern.replace("\n", "")) for key, pattern in _table("vocabulary", table).items()}


def any_of(table: str) -> str:
    """Return a pattern for any of a table's words, to be part of a larger pattern, verbose or not."""
    return f"(?-x:{'|'.join(each.pattern for each in patterns(table).values())})"


def key_of(table: str, text: str) -> str | None:
    """Return the key in a table of which the whole text is a word, or None."""
    low = fold(text)
    return next((key for key, each in patterns(table).items() if each.fullmatch(low)), None)


def first_in(table: str, text: str) -> str | None:
    """Return the key in a table whose words come first in the text, or None."""
    low = fold(text)
    found = [(hit.start(), key) for key, each in patterns(table).items() if (hit := each.search(low))]
    return min(found, key=lambda pair: pair[0])[1] if found else None


# The table `words`


def words(key: str) -> str:
    """Return a pattern for one key's words, to be part of a larger pattern, verbose or not."""
    return f"(?-x:{patterns('words')[key].pattern})"


def mentions(key: str, text: str) -> bool:
    """Return whether a text holds one of a key's words."""
    return patterns("words")[key].search(fold(text)) is not None


def after_last(key: str, text: str) -> str | None:
    """Return what follows the last of a key's words in a text, or None if it has none."""
    found = list(patterns("words")[key].finditer(fold(text)))
    return text[found[-1].end() :] if found else None


def starts_with(key: str, text: str) -> bool:
    """Return whether a text starts with one of a key's words."""
    return re.match(rf"{words(key)}(?!\w)", fold(text)) is not None


def is_all(key: str, text: str) -> bool:
    """Return whether the whole text is one of a key's words."""
    return patterns("words")[key].fullmatch(fold(text).strip()) is not None


def names_a_weapon(text: str) -> bool:
    return any(mentions(key, text) for key in ("ranged", "melee", "grenade"))


@cache
def plain_words(value_type: str) -> frozenset[str]:
    """Return the words that may stand beside a value of some type, and add nothing to it."""
    table = _table("labels", "plain")
    return frozenset((*table["any"].split(), *table.get(value_type, "").split()))
