"""Completing a line that is being typed."""

from collections.abc import Mapping
from contextlib import suppress

from sw_console.engine.command import Context, Statement
from sw_console.engine.errors import Refusal
from sw_console.engine.parsing.grammar import (
    LONGEST_LINE,
    MOST_TRANSLATED,
    find_command,
    is_a_line,
    kind_at,
    slots_of,
    to_english,
    word_counts,
)
from sw_console.engine.parsing.splitting import take_words
from sw_console.i18n.keywords import (
    command_word,
    key_of,
    localise_key,
    localise_keyword,
)
from sw_console.i18n.text import folded


def _words_so_far(command_type: type[Statement], text: str, context: Context) -> list[str]:
    """Return the arguments that are typed so far, in English, with each name as its id."""
    earlier: list[str] = []
    while text:
        kind = kind_at(command_type, len(earlier)) if len(earlier) < MOST_TRANSLATED else None
        word, text = take_words(text, word_counts(kind, text, context)[0] if kind and not kind.rest else 1)
        if kind and kind.titles and not kind.rest:
            with suppress(ValueError, Refusal):
                value = kind.read(word, context)
                word = value if isinstance(value, str) else word
        earlier += to_english(kind, [word], context, earlier) if kind else [word]
    return earlier


def offers(words: list[str], command_types: Mapping[str, type[Statement]], context: Context) -> list[str]:
    """Return every word that could follow these, in the reader's language."""
    while (
        words
        and (command_type := find_command(words[0], command_types))
        and (kind := kind_at(command_type, 0))
        and is_a_line(kind)
    ):
        words = words[1:]
    if not words:
        return sorted(map(command_word, command_types.values()), key=key_of)
    if (command_type := find_command(words[0], command_types)) is None:
        return []
    placed, by_name, label = slots_of(command_type)
    if label and any(word[0] == "#" for word in words):
        return []
    earlier = _words_so_far(command_type, " ".join(words[1:]), context)
    found: list[str] = []
    if kind := kind_at(command_type, len(earlier)):
        if kind.name == "COMMAND":
            found += offers([], command_types, context)
        else:
            found += (localise_keyword(each, context.game.name) for each in kind.offer(context, earlier))
    if len(earlier) >= len(placed):
        found += [f"{localise_key(name, context.game.name)}=" for name in by_name]
    return list(dict.fromkeys(found))


def complete(line: str, command_types: Mapping[str, type[Statement]], context: Context) -> list[str]:
    """Return the words that could finish the last, partly typed one."""
    words = line[:LONGEST_LINE].split()
    begun = folded(words.pop()) if words and not line[-1].isspace() else ""
    return [word for word in offers(words, command_types, context) if folded(word).startswith(begun)]
