"""The open question, as a menu whose answers each have a key."""

from functools import partial
from string import ascii_letters
from typing import Any

from sw_console.engine.event import GM
from sw_console.engine.game import Game
from sw_console.engine.state import Question
from sw_console.engine.user_settings import remapped_key
from sw_console.i18n.keywords import localise_keyword
from sw_console.i18n.text import folded
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.intents import Action
from sw_console.present.keys import Key
from sw_console.table.event_text import event_text
from sw_console.tui.desks.desk import Shell
from sw_console.tui.widgets.menu import Menu

_OWN_KEYS = ("u", "b")
"""Undo, and letting the bot answer, still work while a question is open, on whichever keys the user has put them."""


def _letters(game: Game[Any], question: Question) -> dict[str, str]:
    """Return the choices by their keys. Each gets the first of its letters that is free."""
    taken: dict[str, str] = {}
    for choice in question.choices:
        letters = (
            choice if len(choice) == 1 else "".join(filter(str.isalpha, folded(localise_keyword(choice, game.name))))
        )
        free = (each for each in letters + ascii_letters if remapped_key(each) not in _OWN_KEYS and each not in taken)
        taken[next(free)] = choice
    return taken


def question_menu(shell: Shell, game: Game[Any], question: Question) -> Menu:
    items = [
        Item(f" {letter} ", game.choice_words(question.about, choice), partial(shell.send, f"answer {choice}"))
        for letter, choice in _letters(game, question).items()
    ]
    if not question.choices:  # another seat's
        who = _("the GM") if question.seat == GM else game.name_of(shell.context.view, question.seat)
        return Menu(_("Question"), list, intro=_("Waiting for {name}").format(name=who), searchable=False)
    foot = _("Type the number.") if question.numbers else _("Press its key, or ↑↓ and enter.")
    return Menu(_("Question"), lambda: items, intro=event_text(game, question.about), foot=foot)


def answer_keys(shell: Shell, question: Question) -> list[Key]:
    game = shell.context.game
    letters = _letters(game, question).items()
    return [
        Key(letter, localise_keyword(choice, game.name), partial(shell.send, f"answer {choice}"))
        for letter, choice in letters
    ]


def shortcut(shell: Shell, menu: Menu, question: Question, key: str) -> Action | None:
    """Return what a key does to the question, or None if it does nothing."""
    if question.numbers and key.isdecimal():
        return partial(shell.open_line, f"answer {key}")
    if choice := _letters(shell.context.game, question).get(key):
        return partial(shell.send, f"answer {choice}")
    if key == "enter" and menu.chosen:
        return menu.chosen.action
    return partial(menu.navigate, key) if key in ("up", "down", "tab", "shift+tab") else None
