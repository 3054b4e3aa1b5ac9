"""Bots play a position to its end by the real rules, with no journal and no log."""

from collections.abc import Hashable
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from attrs import evolve

from sw_console.engine.bot import Bot, BotLevel, Decision
from sw_console.engine.command import Command, Context, Objection, Statement
from sw_console.engine.dice import Dice, draw
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.game import Game
from sw_console.engine.parsing.grammar import arguments
from sw_console.engine.plugins import load_game
from sw_console.engine.referee import Referee
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.seats.roles import bot_level, player_of
from sw_console.engine.seats.seat_settings import Seating
from sw_console.engine.state import Campaign, Question
from sw_console.engine.step import step
from sw_console.i18n.translate import _
from sw_console.table.commands.basic import commands_of, read_line

MOST_DECISIONS_A_ROUND = 20_000
_NOBODY_SEATED, _NO_DICE = Seating(), Dice()


class Ending(NamedTuple):
    """How a playout ended."""

    state: Any
    rounds: int
    """Those that were played, the first and the last included."""
    winning_side: str | None
    capped: bool
    """It was stopped unfinished, at the limit of rounds or of decisions."""


def _no_files() -> Reader:
    raise Refusal(Kind.FORBIDDEN, _("A bot cannot read files."))


def _refuse(line: str, objections: list[Objection]) -> None:
    raise Refusal(Kind.ILLEGAL, f"{line}: {objections[0].message}")


@cache
def _without_arguments(game: Game[Any], word: str) -> Statement | None:
    """Return the command of this word if it takes no arguments, and so needs no parsing."""
    command_type = commands_of(game).get(word)
    return (
        command_type()
        if command_type and not arguments(command_type) and command_type.resolved is Statement.resolved
        else None
    )


@lru_cache(maxsize=8)
def _lines_read(game: Game[Any], reading_key: Hashable) -> dict[str, Statement]:
    """Return the store of parsed lines that playouts with this `Bot.reading_key` share."""
    return {}


class _SilentReferee(Referee):
    """A referee that keeps no log, and has the bot answer each question at once."""

    heard = False
    playout: "Playout"

    def tell(self, type: str, audience: tuple[str, ...] | None = None, /, **values: Any) -> None:
        """Drop the event."""

    def retell(self, type: str, audience: tuple[str, ...], /, **values: Any) -> None:
        """Drop the event."""

    def _answer(self, question: Question) -> str:
        return self.playout.answer(question)


class Playout:
    """One game played by bots. It takes the same decisions, and rolls the same dice, as `auto` would at a Table."""

    def __init__(self, campaign: Campaign, seed: int, *, deal: bool) -> None:
        """Start from a position, ignoring a command that waits for an answer. With `deal`, begin the game first."""
        self._game: Game[Any] = load_game(campaign.scene.game)
        self._id, self._scene = campaign.current, campaign.scene
        self._dice = Dice(seed)
        self._drawn: dict[str, int] = {}
        self._state = self._scene.state
        self._referee = _SilentReferee(self._dice, (), self._scene.not_players, GM, self._scene.game)
        """One serves the whole game, as it keeps the dice's counts."""
        self._referee.playout = self
        self._bot = self._game.bot_at(BotLevel.NORMAL)
        key = self._bot.reading_key(self._state) if self._bot else None
        self._lines = None if key is None else _lines_read(self._game, key)
        if deal:
            self._state = self._game.begin(self._state, self._referee)

    def _view(self, seat: str) -> Any:
        """Return the view of the GM, or of one of the game's `players`."""
        return self._state if seat == GM else self._game.view(self._state, [seat])

    def _read(self, line: str, seat: str, view: Any) -> Statement:
        if self._lines is None:
            return self._parse(line, seat, view)
        if line not in self._lines:
            self._lines[line] = self._parse(line, seat, view)
        return self._lines[line]

    def _parse(self, line: str, seat: str, view: Any) -> Statement:
        if " " not in line and (statement := _without_arguments(self._game, line)):
            return statement
        scenes = {self._id: evolve(self._scene, state=view)}
        campaign = Campaign("", self._id, scenes, dice=_NO_DICE, seating=_NOBODY_SEATED)
        return read_line(line, Context(self._game, campaign, seat, _no_files))

    def _luck(self, seat: str, bot: Bot[Any] | None) -> int:
        if bot and not bot.uses_luck:
            return 0
        return draw(self._dice.seed, f"bot {seat}", self._drawn.get(seat, 0))

    def answer(self, question: Question) -> str:
        """Return the bot's answer to a question."""
        answer = self._bot.answer_without_view(question) if self._bot else None
        if answer is None:
            seat = player_of(self._game, self._state, question.seat) or GM
            answer = self._game.bot_answer(self._view(seat), question)
        return question.accept(answer)

    def _decision(self, turn: str) -> tuple[Decision, str, Any]:
        """Return the next decision, its seat, and that seat's view."""
        game, state = self._game, self._state
        for player in game.may_interject(state):
            view, bot = self._view(player), game.bot_at(bot_level(game, self._scene, player))
            if line := (bot.interject if bot else game.bot_interjects)(view, player, self._luck(player, bot)):
                return Decision(line), player, view
        seat = player_of(game, state, turn) or GM
        view = self._view(seat)
        bot = game.bot_at(bot_level(game, self._scene, seat))
        luck = self._luck(seat, bot)
        return bot.decision(view, luck) if bot else Decision(game.bot(view, luck)), seat, view

    def _carry_out(self, phase: str, decision: Decision, seat: str, view: Any) -> None:
        line, plan = decision
        game, referee, command = self._game, self._referee, self._read(line, seat, view)
        if not isinstance(command, Command):
            raise Refusal(Kind.ILLEGAL, _("The bot has nothing to decide here."))
        referee.seat, referee.rolled, referee.outcome = seat, [], {}
        self._state = step(game, command, self._state, view, referee, partial(_refuse, line), phase, plan=plan).state
        self._drawn[seat] = self._drawn.get(seat, 0) + 1

    def play(self, most_rounds: int) -> Ending:
        """Play to the end or to the limit. Raises Refusal if the bot gives a command that the rules do not allow."""
        status = self._game.status(self._state)
        first, decisions = status.round, 0
        while status.turn is not None and not status.over:
            if status.round - first >= most_rounds or decisions >= MOST_DECISIONS_A_ROUND:
                return Ending(self._state, min(status.round - first + 1, most_rounds), None, True)
            self._carry_out(status.phase, *self._decision(status.turn))
            before, status = status, self._game.status(self._state)
            decisions = decisions + 1 if status.round == before.round else 0
        return Ending(self._state, status.round - first + 1, status.winning_side, False)
