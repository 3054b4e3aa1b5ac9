"""A seat's screen state in a match: whether it decides, the bid being chosen, and the card being aimed.

Pages and keys read this. `presenter` adds the actions that use them.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sw_console.engine.game import controls
from sw_console.engine.seats.roles import is_among
from sw_console.games.monopoly.rules import cards
from sw_console.games.monopoly.state.enums import ForceEffect
from sw_console.games.monopoly.state.match import Match
from sw_console.present.board.boards import BoardPresenter


class AimedCard(NamedTuple):
    """A card that waits for its spaces to be chosen on the board."""

    holder: str
    word: str
    aims: Sequence[cards.Aim]
    chosen: tuple[int, ...] = ()


class MatchScreen(BoardPresenter):
    match: Match
    offer = 0
    card: AimedCard | None = None

    def speaks_for(self, id: str) -> bool:
        context = self.frontend.context
        return id in self.frontend.keyboard or controls(context.game, self.match, context.seat, id)

    @property
    def may_decide(self) -> bool:
        return not self.match.winner and self.speaks_for(self.match.decider)

    def is_bot(self, id: str) -> bool:
        context = self.frontend.context
        return is_among(context.game, self.match, id, context.campaign.scene.bots)

    def say_no_cards(self) -> list[str]:
        """Return the Say No card that whoever decides holds. With their hand hidden, return all that it could be."""
        match = self.match
        words = [word for word, force in match.box.force.items() if force.effect is ForceEffect.SAY_NO]
        if match.decider not in match.hands:
            return words
        return [word for word in words if cards.held(match, match.decider, word)][:1]
