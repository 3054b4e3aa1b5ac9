"""The open question, as a menu whose answers each have a key."""

from functools import partial
from typing import Any

from sw_console.engine.game import Game
from sw_console.engine.state import Question
from sw_console.engine.user_settings import remapped_key
from sw_console.i18n.keywords import localise_keyword
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.intents import Action
from sw_console.present.keys import Key
from sw_console.present.questions import answer_letters, waiting_words
from sw_console.table.event_text import event_text
from sw_console.tui.desks.desk import Shell
from sw_console.tui.widgets.menu import Menu


def question_menu(shell: Shell, game: Game[Any], question: Question) -> Menu:
    items = [
        Item(f" {letter} ", game.choice_words(question.about, choice), partial(shell.send, f"answer {choice}"))
        for letter, choice in answer_letters(game, question, remapped_key).items()
    ]
    if not question.choices:  # another seat's
        return Menu(_("Question"), list, intro=waiting_words(shell.context, question), searchable=False)
    foot = _("Type the number.") if question.numbers else _("A key, or ↑↓ and enter.")
    return Menu(_("Question"), lambda: items, intro=event_text(game, question.about), foot=foot)


def answer_keys(shell: Shell, question: Question) -> list[Key]:
    game = shell.context.game
    letters = answer_letters(game, question, remapped_key).items()
    return [
        Key(letter, localise_keyword(choice, game.name), partial(shell.send, f"answer {choice}"))
        for letter, choice in letters
    ]


def shortcut(shell: Shell, menu: Menu, question: Question, key: str) -> Action | None:
    """Return what a key does to the question, or None if it does nothing."""
    if question.numbers and key.isdecimal():
        return partial(shell.open_line, f"answer {key}")
    if choice := answer_letters(shell.context.game, question, remapped_key).get(key):
        return partial(shell.send, f"answer {choice}")
    if key == "enter" and menu.chosen:
        return menu.chosen.action
    return partial(menu.navigate, key) if key in ("up", "down", "tab", "shift+tab") else None
