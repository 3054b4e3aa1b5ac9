"""The answers to an open question, with the key that gives each, for any front end."""

from collections.abc import Callable
from string import ascii_letters
from typing import Any

from sw_console.engine.command import Context
from sw_console.engine.event import GM
from sw_console.engine.game import Game
from sw_console.engine.state import Question
from sw_console.i18n.keywords import localise_keyword
from sw_console.i18n.text import folded
from sw_console.i18n.translate import _

_OWN_KEYS = ("u", "b")
"""Undo, and letting the bot answer, still work while a question is open."""


def answer_letters(game: Game[Any], question: Question, remapped: Callable[[str], str] = str) -> dict[str, str]:
    """Return the choices by their keys. Each gets the first of its letters that is free, once keys are `remapped`."""
    taken: dict[str, str] = {}
    for choice in question.choices:
        letters = (
            choice if len(choice) == 1 else "".join(filter(str.isalpha, folded(localise_keyword(choice, game.name))))
        )
        free = (each for each in letters + ascii_letters if remapped(each) not in _OWN_KEYS and each not in taken)
        taken[next(free)] = choice
    return taken


def waiting_words(context: Context, question: Question) -> str:
    """Return what to show in place of a question that is another seat's."""
    who = _("the GM") if question.seat == GM else context.game.name_of(context.view, question.seat)
    return _("Waiting for {name}").format(name=who)
