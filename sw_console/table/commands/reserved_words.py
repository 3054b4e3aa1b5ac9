"""Which command a word means when a game and the shell both have one of that name."""

from collections.abc import Iterable

from sw_console.engine.command import Statement

RESERVED_WORDS = frozenset(
    {
        *("status", "plan", "dice", "answer", "auto", "undo", "redo", "say", "note", "force", "bots", "option"),
        *("help", "scene", "scenes", "roster", "time", "summary", "handout", "handouts", "bookmark", "session"),
        *("title", "briefing", "campaign", "whisper", "ping", "takeback", "accept", "refuse", "seats", "seat"),
        "simulate",
    }
)
"""The words that no game may use. Never add one: a published plugin may have a command of that name."""


def commands_by_word(own: Iterable[type[Statement]], general: Iterable[type[Statement]]) -> dict[str, type[Statement]]:
    """Return a game's commands and then the general ones. The game keeps any word of its own that is not reserved."""
    found = {command_type.word: command_type for command_type in own}
    for command_type in general:
        if command_type.word in RESERVED_WORDS or command_type.word not in found:
            found[command_type.word] = command_type
    return found
