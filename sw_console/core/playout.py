"""Bots play a position to its end by the real rules, with no journal and no log."""

from typing import Any, NamedTuple

from attrs import evolve

from sw_console.core.command import Command, Context
from sw_console.core.dice import Dice, draw
from sw_console.core.errors import Kind, Refusal
from sw_console.core.event import GM
from sw_console.core.game import Game, Reader
from sw_console.core.general import read_line, work_out
from sw_console.core.plugins import load_game
from sw_console.core.referee import Referee
from sw_console.core.seat import player_of, view
from sw_console.core.seating import Seating
from sw_console.core.state import Campaign, Pause, Question
from sw_console.core.words import _

MOST_DECISIONS_A_ROUND = 20_000
_NOBODY_SEATED = Seating()


class Ending(NamedTuple):
    state: Any
    rounds: int
    """Those that were played, the first and the last included."""
    winning_side: str | None
    capped: bool


def _no_files() -> Reader:
    raise Refusal(Kind.FORBIDDEN, _("A bot cannot read files."))


class _Unheard(Referee):
    """Keeps no log, and has the bot answer each question on the spot."""

    heard = False
    playout: "Playout"

    def tell(self, type: str, audience: tuple[str, ...] | None = None, /, **values: Any) -> None:
        """Nobody is listening."""

    def retell(self, type: str, audience: tuple[str, ...], /, **values: Any) -> None:
        """Nobody is listening."""

    def _answer(self, question: Question) -> str:
        return self.playout.answer(question)


class Playout:
    """It takes the same decisions, and rolls the same dice, as `auto` would at a Table."""

    def __init__(self, campaign: Campaign, seed: int, *, deal: bool) -> None:
        """With `deal`, the game has yet to begin. A command that waits for an answer is taken back."""
        self._game: Game[Any] = load_game(campaign.scene.game)
        self._id, self._scene = campaign.current, campaign.scene
        self._dice = Dice(seed)
        self._drawn: dict[str, int] = {}
        if deal:
            referee = Referee(self._dice)
            self._scene = evolve(self._scene, state=self._game.begin(self._scene.state, referee))
            self._dice = referee.dice

    def _context(self, seat: str, pause: Pause | None = None) -> Context:
        campaign = Campaign("", self._id, {self._id: self._scene}, self._dice, pause, _NOBODY_SEATED, {})
        return Context(self._game, view(self._game, campaign, seat), seat, _no_files)

    def _luck(self, seat: str) -> int:
        return draw(self._dice.seed, f"bot {seat}", self._drawn.get(seat, 0))

    def answer(self, question: Question) -> str:
        seat = player_of(self._game, self._scene.state, question.seat) or GM
        return question.accept(self._game.bot_answer(self._context(seat, Pause(question)).view, question))

    def _decision(self, turn: str) -> tuple[str, Context]:
        game, state = self._game, self._scene.state
        for player in game.may_interject(state):
            context = self._context(player)
            if line := game.bot_interjects(context.view, player, self._luck(player)):
                return line, context
        context = self._context(player_of(game, state, turn) or GM)
        return game.bot(context.view, self._luck(context.seat)), context

    def _carry_out(self, line: str, context: Context) -> None:
        command, scene = read_line(line, context), self._scene
        if not isinstance(command, Command):
            raise Refusal(Kind.ILLEGAL, _("The bot has nothing to decide here."))
        plan, objections = work_out(command, context)
        if objections:
            raise Refusal(Kind.ILLEGAL, f"{line}: {objections[0].message}")
        referee = _Unheard(self._dice, (), scene.not_players, context.seat, scene.game)
        referee.playout = self
        state = self._game.settle(command.apply(scene.state, plan, referee), referee)
        self._scene, self._dice = scene.with_state(state), referee.dice
        self._drawn[context.seat] = self._drawn.get(context.seat, 0) + 1

    def play(self, most_rounds: int) -> Ending:
        """Raises Refusal if the bot gives a command that the rules do not allow."""
        status = self._game.status(self._scene.state)
        first, decisions = status.round, 0
        while status.turn is not None and not status.over:
            if status.round - first >= most_rounds or decisions >= MOST_DECISIONS_A_ROUND:
                return Ending(self._scene.state, min(status.round - first + 1, most_rounds), None, True)
            self._carry_out(*self._decision(status.turn))
            before, status = status, self._game.status(self._scene.state)
            decisions = decisions + 1 if status.round == before.round else 0
        return Ending(self._scene.state, status.round - first + 1, status.winning_side, False)
