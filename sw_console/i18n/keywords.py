"""The words that are typed, in other languages. They are always accepted; the reader's are the ones shown.

A command's words are the catalogue's entry in the context `command`. Any other word's are its entry in the context
`word`, and else its ordinary one. Such an entry may list several, with commas: the first is shown.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import ClassVar, Protocol, TypeVar

from sw_console.i18n.catalogue import DEPENDENT_CACHES, catalogue
from sw_console.i18n.language import LANGUAGES, current_language
from sw_console.i18n.text import folded

COMMAND, ARGUMENT, WORD, KEY, EXAMPLE = "command", "argument", "word", "key", "example"
OTHER_LANGUAGES = LANGUAGES[1:]
T = TypeVar("T")
_PUNCTUATION = str.maketrans(
    dict.fromkeys("_-\u2010\u2011\u2012\u2013\u2014\u2212", " ") | dict.fromkeys("'`\u00b4\u02bc\u2018\u2019", "")
)


class HasWord(Protocol):
    """What this module needs of a command's class."""

    word: ClassVar[str]
    example: ClassVar[str]


@lru_cache(16384)
def key_of(text: str) -> str:
    """Return what two spellings of one word share, whatever their case, accents, apostrophes, hyphens or spaces."""
    return folded(text.translate(_PUNCTUATION)).casefold().replace(" ", "-")


def domain_of(module: str) -> str:
    """Return the translation domain of the game that defines a command or an enum in this module."""
    return module.removeprefix("sw_console.games.").partition(".")[0]


def _alternatives(entry: str) -> list[str]:
    return [each.replace(" ", "-") for each in entry.split(", ") if re.fullmatch(r"[\w +/-]+", each)]


def _first_entry(language: str, phrases: Iterable[str], contexts: Iterable[str]) -> list[str]:
    known = [catalogue(language).get(phrase) or {} for phrase in phrases]
    return next((_alternatives(each[context][0]) for context in contexts for each in known if context in each), [])


def command_words(command_type: type[HasWord], language: str) -> list[str]:
    """Return every word for a command in a language. The first is the one that is shown."""
    if language == "en":
        return [command_type.word]
    return _first_entry(
        language, [command_type.word], (f"{domain_of(command_type.__module__)}:{COMMAND}", COMMAND)
    ) or [command_type.word]


def command_word(command_type: type[HasWord]) -> str:
    """Return a command's word in the reader's language."""
    return command_words(command_type, current_language())[0]


@lru_cache(4096)
def _localised(word: str, game: str, language: str) -> str:
    phrases = (word, word.replace("_", " ").replace("-", " "))
    found = _first_entry(language, phrases, (f"{game}:{WORD}", game, WORD, ""))
    return word if not found else found[0] if word.isupper() else found[0].lower()


def localise_keyword(word: object, game: str = "") -> str:
    """Return a keyword as the reader would type it. A game's own enum needs no `game`."""
    language, text = current_language(), str(word)
    if language == "en":
        return text
    game = game or domain_of(type(word).__module__)
    if "." in text:
        return ".".join(localise_keyword(part, game) for part in text.split("."))
    return _localised(text, game, language)


def localise_key(key: str, game: str) -> str:
    """Return the key before an `=` in the reader's language. It may have a sense of its own there, as `on` has."""
    found = _first_entry(language, [key], [KEY]) if (language := current_language()) != "en" else ()
    return found[0] if found else localise_keyword(key, game)


def own_example(command_type: type[HasWord]) -> str:
    """Return the catalogue's version of a command's example, or "". It has one where word for word would not do."""
    senses = catalogue(language).get(command_type.example) if (language := current_language()) != "en" else None
    return senses[EXAMPLE][0] if senses and EXAMPLE in senses else ""


def argument_name(name: str, game: str) -> str:
    """Return an argument's name, such as `LEVEL PATH|to X,Y`, in the reader's language."""
    if (language := current_language()) == "en":
        return name

    def translated(word: re.Match[str]) -> str:
        if word[0].isupper():
            return next(iter(_first_entry(language, [word[0]], (f"{game}:{ARGUMENT}", ARGUMENT))), word[0])
        return localise_keyword(word[0], game)

    return re.sub(r"[A-Za-z][A-Za-z-]+", translated, name)


@lru_cache(4096)
def _spellings(word: str) -> frozenset[str]:
    """Return the keys of a word's translations, in every language and every sense."""
    spaced = word.replace("_", " ").replace("-", " ")
    known = (
        catalogue(language).get(phrase) or {}
        for language in OTHER_LANGUAGES
        for phrase in (word, spaced, spaced.title())
    )
    return frozenset(key_of(each) for senses in known for forms in senses.values() for each in _alternatives(forms[0]))


def wordings(phrase: str) -> list[str]:
    """Return a name from the data files in every language, folded, for matching a word of it."""
    known = (catalogue(language).get(phrase) or {} for language in OTHER_LANGUAGES)
    return [folded(phrase), *(folded(forms[0]) for senses in known for forms in senses.values())]


def translations(phrase: str) -> list[str]:
    """Return a phrase's ordinary translation into each language other than English that has one."""
    known = (catalogue(language).get(phrase) or {} for language in OTHER_LANGUAGES)
    return [senses[""][0] for senses in known if "" in senses]


def _spells(key: str, word: str) -> bool:
    if "." not in key:
        return key == key_of(word) or key in _spellings(word)
    typed, parts = key.split("."), word.split(".")
    return len(typed) == len(parts) and all(map(_spells, typed, parts))


def match_keyword(text: str, choices: Iterable[T], game: str = "") -> T | None:
    """Return the one choice that the text spells, whatever its accents and language, or None. English comes first."""
    if not (key := key_of(text)):
        return None
    known = {str(each): each for each in choices}
    found = [word for word in known if key_of(word) == key] or [word for word in known if _spells(key, word)]
    if len(found) > 1:  # another sense of one of them
        games = {word: game or domain_of(type(known[word]).__module__) for word in found}
        found = [
            word for word in found if key in (key_of(_localised(word, games[word], each)) for each in OTHER_LANGUAGES)
        ]
    return known[found[0]] if len(found) == 1 else None


@cache
def keywords() -> dict[str, str]:
    """Return the English for each foreign word of the context `word`."""
    found: dict[str, str] = {}
    for language in OTHER_LANGUAGES:
        for phrase, senses in catalogue(language).items():
            for each in _alternatives(senses[WORD][0]) if WORD in senses else ():
                found.setdefault(key_of(each), phrase)
    return found


def _translated_words(language: str) -> Iterator[tuple[str, str]]:
    for phrase, senses in catalogue(language).items():
        if re.fullmatch(r"[a-z_-]{2,}|[NSEW]+", phrase):
            forms = (each for context, each in senses.items() if not context.endswith(COMMAND))
            yield from ((key_of(word), phrase) for each in forms for word in _alternatives(each[0]))


@cache
def _english_by_key() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for language in OTHER_LANGUAGES:
        for key, phrase in _translated_words(language):
            found.setdefault(key, set()).add(phrase)
    return found


def in_english(word: str) -> str:
    """Return the English for a foreign word that has only one meaning, and any other word as it is."""
    found = _english_by_key().get(key_of(word), ())
    return next(iter(found)) if len(found) == 1 else word


DEPENDENT_CACHES.extend((_localised, _spellings, keywords, _english_by_key))
