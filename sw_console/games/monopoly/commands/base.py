"""What the commands share."""

from collections.abc import Iterable
from typing import Any, NoReturn

from attrs import frozen

from sw_console.core.command import Command, Context, Objection, Plan
from sw_console.core.errors import Kind, Refusal
from sw_console.core.event import ANYONE, Event
from sw_console.core.grammar import Argument, named, whole_number
from sw_console.core.referee import Referee
from sw_console.core.words import _
from sw_console.games.monopoly.box import MOST_CREDITS
from sw_console.games.monopoly.rules.auction import lacks_price
from sw_console.games.monopoly.rules.galaxy import Galaxy
from sw_console.games.monopoly.rules.sequence import go_on
from sw_console.games.monopoly.state import Match, Step
from sw_console.games.monopoly.terms import PHASES, Stage
from sw_console.games.monopoly.words import words

NOTHING_TO_ADD = Plan()
_MOST_TYPED = 999_999_999_999


def read_player(text: str, context: Context) -> str:
    return named(text, context.view.order, _("There is nobody called {name}."))


def read_space(text: str, context: Context) -> int:
    return whole_number(text, 0, len(context.view.box.spaces) - 1)


def _even_too_high(text: str, most: int) -> int:
    """A number above `most` is read all the same, so that its refusal can name the rule."""
    return whole_number(text, 0, _MOST_TYPED if text.isdecimal() else most)


def read_destination(text: str, context: Context) -> int:
    return _even_too_high(text, len(context.view.box.spaces) - 1)


def read_bid(text: str, context: Context) -> int:
    return _even_too_high(text, MOST_CREDITS)


def numerals(spaces: Iterable[int]) -> list[str]:
    return [str(space) for space in sorted(spaces)]


PLAYER = Argument("ID", read_player, lambda context, earlier: context.view.order)


@frozen
class Foreseen(Plan):
    """What will happen: the values are the reply's data, and with the type they make its words."""

    type: str
    values: dict[str, Any]

    def data(self) -> dict[str, Any]:
        return self.values

    def explain(self) -> list[str]:
        return [words(Event(self.type, self.values))]


def objecting(*messages: str) -> tuple[Objection, ...]:
    return tuple([Objection(message) for message in messages if message])


def refuse(message: str) -> NoReturn:
    """For what not even `force` can make sense of."""
    raise Refusal(Kind.ILLEGAL, message)


class Act(Command[Match]):
    """Given by whoever must decide."""

    __slots__ = ()

    def actor(self, view: Match) -> str:
        return ANYONE if view.winner else view.decider

    def apply(self, state: Match, plan: Any, referee: Referee) -> Match:
        galaxy = Galaxy(state, referee)
        self.act(galaxy, plan)
        go_on(galaxy)
        return galaxy.match

    def act(self, galaxy: Galaxy, plan: Any) -> None:
        raise NotImplementedError

    def out_of_phase(self, view: Match) -> NoReturn:
        way_out = _(PHASES[view.stage].way_out)
        refuse(_('"{command}" is out of phase. {way_out}').format(command=self.word, way_out=way_out))

    def step(self, view: Match, *stages: Stage) -> Step:
        """The one that this command answers."""
        if not view.steps or view.steps[-1].stage not in stages:
            self.out_of_phase(view)
        return view.steps[-1]

    def step_or_lot(self, view: Match, *stages: Stage) -> Step:
        """Or else a space that its lander cannot buy, whose auction needs no opening (M24)."""
        if view.stage is Stage.BUY and lacks_price(view, view.steps[-1]):
            return view.steps[-1]
        return self.step(view, *stages)

    def require_planet(self, view: Match, space: int) -> None:
        if view.winner:
            self.out_of_phase(view)
        if space not in view.box.groups:
            refuse(_("Space {space} is not on a planet.").format(space=space))


def answered(galaxy: Galaxy, stage: Stage) -> str:
    """Who gives a command. Unless it was forced out of phase, its step is done with."""
    if not galaxy.steps:
        return galaxy.turn
    return (galaxy.pop() if galaxy.steps[-1].stage is stage else galaxy.steps[-1]).who
