"""The base class of Monopoly's commands, and the arguments and plans that several share."""

from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from attrs import frozen

from sw_console.engine.command import Context, Objection, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import ANYONE, Event
from sw_console.engine.parsing.amounts import new_amount, whole_number
from sw_console.engine.parsing.grammar import Argument, member
from sw_console.engine.parsing.names import find
from sw_console.engine.transaction import TransactionCommand
from sw_console.games.monopoly.rules.auction import lacks_price
from sw_console.games.monopoly.rules.sequence import run_to_next_decision
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction
from sw_console.games.monopoly.state.box import MOST_CREDITS
from sw_console.games.monopoly.state.enums import PHASES, Stage
from sw_console.games.monopoly.state.match import Match, PendingStep
from sw_console.games.monopoly.text.events import PLACES, place_name, words
from sw_console.games.monopoly.translation import _
from sw_console.i18n.keywords import command_word
from sw_console.i18n.text import quoted, suggestion

NOTHING_TO_ADD = Plan()
_MOST_TYPED = 999_999_999_999


def player_argument(*also: str) -> Argument:
    """Return an argument for a player, or for one of some other words."""
    return member("ID", lambda context: [*context.view.order, *also], lambda: _("There is nobody called {name}."))


def space_titles(context: Context) -> dict[str, str]:
    """Return the name of each space, by its number as text."""
    return {str(number): place_name(label) for number, label in enumerate(context.view.box.labels)}


def _is_number(text: str) -> bool:
    return not any(map(str.isalpha, text))


def read_space(text: str, context: Context) -> int:
    """Return the space that the text means, by its number or its name."""
    labels = context.view.box.labels
    if _is_number(text):
        return whole_number(text, 0, len(labels) - 1)
    titles = space_titles(context)
    english = {str(number): PLACES.get(label, label) for number, label in enumerate(labels)}
    if found := find(text, titles, titles) or find(text, english, english):
        return int(found)
    complaint = _("There is no space {name}. Give its number or its name.").format(name=quoted(text))
    raise ValueError(f"{complaint} {suggestion(text, titles.values())}")


def space_argument(read: Callable[[str, Context], int], offered: Callable[[Match], Iterable[int]]) -> Argument:
    """Return an argument for a space, which offers the numbers of these."""
    return Argument("SPACE", read, lambda context, earlier: numerals(offered(context.view)), titles=space_titles)


def _read_unlimited(text: str, most: int) -> int:
    """Read a number. One above `most` is accepted here, so that its refusal can name the rule."""
    return whole_number(text, 0, _MOST_TYPED if text.isdecimal() else most)


def read_destination(text: str, context: Context) -> int:
    last = len(context.view.box.spaces) - 1
    return _read_unlimited(text, last) if _is_number(text) else read_space(text, context)


def read_bid(text: str, context: Context) -> int:
    """Return a bid. `+10` is ten more than the bid that stands."""
    view: Match = context.view
    if text.startswith("+"):
        return new_amount(text, view.steps[-1].amount if view.stage is Stage.AUCTION else 0, 0, MOST_CREDITS)
    return _read_unlimited(text, MOST_CREDITS)


def numerals(spaces: Iterable[int]) -> list[str]:
    return [str(space) for space in sorted(spaces)]


PLAYER = player_argument()


@frozen
class EventPlan(Plan):
    """A plan that is described as an event: `type` chooses the phrase, and `values` are also the reply's data."""

    type: str
    values: dict[str, Any]

    def data(self) -> dict[str, Any]:
        return self.values

    def explain(self) -> list[str]:
        return [words(Event(self.type, self.values))]


def objecting(*messages: str) -> tuple[Objection, ...]:
    """Return an objection for each message that is not empty."""
    return tuple([Objection(message) for message in messages if message])


def refuse(message: str) -> NoReturn:
    """Refuse the command in a way that `force` cannot override."""
    raise Refusal(Kind.ILLEGAL, message)


class MonopolyCommand(TransactionCommand[Match, MonopolyTransaction]):
    """A command that is given by whoever must decide."""

    __slots__ = ()
    transaction_type = MonopolyTransaction

    def actor(self, view: Match) -> str:
        return ANYONE if view.winner else view.decider

    def finish(self, tx: MonopolyTransaction) -> None:
        run_to_next_decision(tx)

    def out_of_phase(self, view: Match) -> NoReturn:
        way_out = _(PHASES[view.stage].way_out)
        refuse(_('"{command}" is out of phase. {way_out}').format(command=command_word(type(self)), way_out=way_out))

    def step(self, view: Match, *stages: Stage) -> PendingStep:
        """Return the pending step that this command answers, or refuse if it is of another stage."""
        if not view.steps or view.steps[-1].stage not in stages:
            self.out_of_phase(view)
        return view.steps[-1]

    def step_or_unaffordable_sale(self, view: Match, *stages: Stage) -> PendingStep:
        """Return the pending step, which may also be a sale that the lander cannot afford (M24)."""
        if view.stage is Stage.BUY and lacks_price(view, view.steps[-1]):
            return view.steps[-1]
        return self.step(view, *stages)

    def require_planet(self, view: Match, space: int) -> None:
        if view.winner:
            self.out_of_phase(view)
        if space not in view.box.groups:
            refuse(_("Space {space} is not on a planet.").format(space=space))


def answered(tx: MonopolyTransaction, stage: Stage) -> str:
    """Return who gives the command, and pop their step unless the command was forced out of phase."""
    if not tx.state.steps:
        return tx.state.turn
    return (tx.pop() if tx.state.steps[-1].stage is stage else tx.state.steps[-1]).who
