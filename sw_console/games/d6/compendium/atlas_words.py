"""The atlas's words, by topic, in each language: regions, port classes, goods and so on (`data/galaxy/words.toml`)."""

from functools import cache
from typing import Any

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.house_rules import read_data
from sw_console.engine.parsing.names import name_key
from sw_console.games.d6.state.galaxy_tables import FOLDER
from sw_console.games.d6.translation import _
from sw_console.i18n.language import current_language
from sw_console.i18n.text import quoted, suggestion


@cache
def words_of(topic: str) -> dict[str, dict[str, Any]]:
    """Return a topic's words by their keys, in the book's order."""
    words: dict[str, dict[str, Any]] = read_data(FOLDER / "words.toml")[topic]
    return words


def shown(topic: str, key: str | None) -> str:
    """Return a word in the reader's language. None is shown as unknown."""
    if key is None:
        return _("not known")
    word = words_of(topic).get(key, {})
    return str(word.get(current_language(), word.get("en", key)))


@cache
def spellings(topic: str, key: str) -> tuple[str, ...]:
    """Return all that a word answers to, in every language, as name keys."""
    word = words_of(topic).get(key, {})
    names = (key, word.get("en"), word.get("es"), *word.get("aliases", ()))
    return tuple(dict.fromkeys(name_key(name) for name in names if name))


@cache
def _keys_by_spelling(topic: str) -> dict[str, str]:
    return {spelling: key for key in words_of(topic) for spelling in spellings(topic, key)}


def tidied(topic: str, text: str) -> str:
    """Return the key of the word that the text spells, in any language, or else the text as it is."""
    return _keys_by_spelling(topic).get(name_key(text), text)


def no_such_word(topic: str, text: str) -> str:
    """Return the complaint about a word that the topic lacks, with the nearest that it has."""
    nearest = suggestion(text, (shown(topic, key) for key in words_of(topic)))
    return _("{text} is not one of the choices.").format(text=quoted(text)) + f" {nearest}"


def word_named(topic: str, text: str) -> str:
    """Return the key of the word that a user typed. Raise an `unknown` Refusal if there is none."""
    key = tidied(topic, text)
    if key not in words_of(topic):
        raise Refusal(Kind.UNKNOWN, no_such_word(topic, text))
    return key
