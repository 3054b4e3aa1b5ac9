"""A computer player, and the levels at which a game may offer one."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from enum import StrEnum
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.engine.command import Plan
    from sw_console.engine.state import Question

S = TypeVar("S")


class BotLevel(StrEnum):
    EASY = N_("easy")
    NORMAL = N_("normal")
    HARD = N_("hard")

    @property
    def following(self) -> "BotLevel":
        """Return the next level up, or the lowest after the highest."""
        levels = list(BotLevel)
        return levels[(levels.index(self) + 1) % len(levels)]


class Decision(NamedTuple):
    """A bot's line, with the plan of its command if the bot worked that out in choosing it."""

    line: str
    plan: "Plan | None" = None


class Bot(ABC, Generic[S]):
    """Chooses a seat's commands from that seat's view alone.

    The same view and `luck` must give the same line on any machine, so effort is bounded by work and never by the
    clock, and nothing is remembered between calls.
    """

    uses_luck = True
    """False if it ignores `luck`, which a simulation then does not draw."""

    @abstractmethod
    def decide(self, view: S, luck: int) -> str:
        """Return the line that whoever must decide would type. It must be accepted without `force`."""

    def decision(self, view: S, luck: int) -> Decision:
        """Return the line of `decide`, perhaps with the very plan that its command would make on this view.

        A simulation then does not plan the command a second time.
        """
        return Decision(self.decide(view, luck))

    def answer_without_view(self, question: "Question") -> str | None:
        """Return what `Game.bot_answer` would, if the question alone decides that. A simulation then makes no view."""
        return None

    def reading_key(self, view: S) -> Hashable | None:
        """Return all that the meaning of this game's bots' lines depends on, if that never changes during a game.

        A simulation then parses each line once. None, the default, has every line parsed in its own position.
        """
        return None

    def interject(self, view: S, player: str, luck: int) -> str | None:
        """Return the line that one of `Game.may_interject` gives out of turn, or None to give none."""
        return None

    def reason(self, view: S, luck: int) -> str:
        """Return why `decide` chooses as it does, in a sentence or two of the reader's language, or ""."""
        return ""
