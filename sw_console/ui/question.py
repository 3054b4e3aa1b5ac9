"""The open question, as a menu whose answers each have a key."""

from functools import partial
from typing import Any

from sw_console.core.game import Game
from sw_console.core.narration import words
from sw_console.core.state import Question
from sw_console.core.words import _
from sw_console.ui.desk import Shell
from sw_console.ui.menu import Item, Menu
from sw_console.ui.text import Action

_OWN_KEYS = "ub"
"""Undo, and letting the bot answer, still work while a question is open."""


def _letters(question: Question) -> dict[str, str]:
    """Each choice gets the first of its letters that is free."""
    taken: dict[str, str] = {}
    for number, choice in enumerate(question.choices, 1):
        free = (each for each in choice.lower() if each.isalpha() and each not in _OWN_KEYS and each not in taken)
        taken[next(free, str(number))] = choice
    return taken


def question_menu(shell: Shell, game: Game[Any], question: Question) -> Menu:
    items = [
        Item(f" {letter} ", game.choice_words(question.about, choice), partial(shell.send, f"answer {choice}"))
        for letter, choice in _letters(question).items()
    ]
    foot = _("Type the number.") if question.numbers else _("Press its letter, or ↑↓ and enter.")
    return Menu(_("Question"), lambda: items, intro=words(game, question.about), foot=foot)


def shortcut(shell: Shell, menu: Menu, question: Question, key: str) -> Action | None:
    """What a key does to the question, if anything."""
    if question.numbers and key.isdecimal():
        return partial(shell.open_line, f"answer {key}")
    if key in _letters(question):
        return partial(shell.send, f"answer {_letters(question)[key]}")
    if key == "enter" and menu.chosen:
        return menu.chosen.action
    return partial(menu.navigate, key) if key in ("up", "down", "tab", "shift+tab") else None
