"""The `answer` command, and an open question in words and as data."""

from collections.abc import Iterable
from typing import Any

from attrs import frozen

from sw_console.engine.command import Context, GivenBy, StaleAfter, Statement
from sw_console.engine.game import Game
from sw_console.engine.parsing.grammar import Argument, argument
from sw_console.engine.plugins import load_game
from sw_console.engine.seats.roles import WAITING
from sw_console.engine.state import Question
from sw_console.i18n.keywords import command_word, localise_keyword
from sw_console.i18n.translate import N_, _

WAITING_PHRASE = N_("Waiting for an answer from another seat.")


def _choices(context: Context, earlier: list[str]) -> Iterable[str]:
    return context.campaign.pause.question.choices if context.campaign.pause else ()


@frozen
class Answer(Statement):
    word = "answer"
    summary = N_("Answer the open question.")
    stale_after = StaleAfter.NEW_TURN
    given_by = GivenBy.DECIDER

    value: str = argument(Argument("VALUE", lambda text, context: text, _choices))


def _question_text(game: Game[Any], question: Question) -> str:
    about = question.about
    if about.game:
        return load_game(about.game).words(about)
    return _(WAITING_PHRASE) if about.type == WAITING.type else game.words(about)


def question_data(game: Game[Any], question: Question) -> dict[str, Any]:
    """Return a question as a reply's JSON has it."""
    data = {"seat": question.seat, "text": _question_text(game, question), "choices": list(question.choices)}
    return data | {"numbers": list(question.numbers)} if question.numbers else data


def question_lines(game: Game[Any], question: Question) -> list[str]:
    """Return a question in words, and then the line to type for each choice."""
    choices = [
        f"  {command_word(Answer)} {localise_keyword(choice, game.name)}: {game.choice_words(question.about, choice)}"
        for choice in question.choices
    ]
    return [_question_text(game, question), *choices]
