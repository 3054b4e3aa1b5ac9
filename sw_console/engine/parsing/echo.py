"""Showing a command's line with its keywords in the reader's language."""

from collections.abc import Mapping

from sw_console.engine.command import Statement
from sw_console.engine.parsing.grammar import (
    Argument,
    find_command,
    is_a_line,
    kind_at,
    matched_words,
    no_completions,
    slots_of,
)
from sw_console.engine.parsing.splitting import split_label, take_words
from sw_console.i18n.keywords import (
    command_word,
    domain_of,
    in_english,
    localise_key,
    localise_keyword,
    match_keyword,
    own_example,
)
from sw_console.i18n.language import current_language
from sw_console.i18n.translate import _

_LONGEST_INNER = 400
"""A longer line after `plan` is echoed as it is, which bounds how deeply one can nest."""


def _first_term(text: str, game: str) -> tuple[str, str]:
    """Split off the first word, or several that have one translation, such as those of a skill."""
    for count in (3, 2):
        words = text.split(None, count)
        if len(words) >= count and localise_keyword(term := "-".join(words[:count]), game) != term:
            return term, "".join(words[count:])
    return _as_typed(text, 1)


def _as_typed(text: str, count: int) -> tuple[str, str]:
    """Return the first `count` words with their quotes, and what follows them."""
    rest = take_words(text, count)[1]
    return text[: len(text) - len(rest)].strip(), rest


def _without_option(text: str, pair: str, kind: Argument) -> tuple[list[str], str]:
    """Return the further words that the value of a `key=value` takes by its pattern, and the text without them all."""
    words = text.split()
    after = words[words.index(pair) + 1 :] if pair in words else []
    found = kind.pattern.match(" ".join([pair.partition("=")[2], *after])) if kind.pattern else None
    more = after[: len(found[0].split()) - 1] if found else []
    kept = [*words[: len(words) - len(after)], *after[len(more) :]]
    return more, " ".join(each for each in kept if each != pair)


def echo(line: str, command_types: Mapping[str, type[Statement]]) -> str:
    """Return a line with its keywords in the reader's language, whichever it was typed in. Free text stays as it is."""
    first, rest = take_words(line.strip())
    if (command_type := find_command(first, command_types)) is None or (
        current_language() == "en" and first.lower() == command_type.word
    ):
        return line
    if line is command_type.example and (
        ", or " in line or own_example(command_type)
    ):  # the help's, and not a line that was typed
        return own_example(command_type) or _(", or ").join(echo(each, command_types) for each in line.split(", or "))
    game, by_name, foreign = (
        domain_of(command_type.__module__),
        slots_of(command_type).by_name,
        first.lower() != command_type.word,
    )
    shown = [command_word(command_type)]
    rest, label = split_label(rest) if slots_of(command_type).label else (rest, "")

    def localised(word: str, kind: Argument | None) -> str:
        if kind is None or kind.offer is no_completions:
            return word
        return localise_keyword(match_keyword(word, kind.words, game) or (in_english(word) if foreign else word), game)

    options = []
    for pair in [each for each in rest.split() if "=" in each] if by_name else ():
        key, _equals, value = pair.partition("=")
        if value and (name := match_keyword(key, by_name, game)):
            more, rest = _without_option(rest, pair, by_name[name].kind)
            options.append(" ".join([f"{localise_key(name, game)}={localised(value, by_name[name].kind)}", *more]))
    while rest:
        kind = kind_at(command_type, len(shown) - 1)
        if kind and kind.rest and (kind.offer is no_completions or is_a_line(kind)):
            shown.append(echo(rest, command_types) if is_a_line(kind) and len(rest) < _LONGEST_INNER else rest)
            break
        if kind and kind.rest and not foreign:
            word, rest = _first_term(rest, game)
        else:
            word, rest = _as_typed(rest, matched_words(kind, rest) if kind else 1)
        shown.append(localised(word, kind))
    return " ".join([*shown, *options, *(["#", label] if label else [])])
