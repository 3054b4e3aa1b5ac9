"""What the commands share."""

from typing import Any

from sw_console.core.command import Command, Context, Objection
from sw_console.core.errors import Kind, Refusal
from sw_console.core.event import ANYONE
from sw_console.core.grammar import Argument, argument, member
from sw_console.core.late import frozen_late
from sw_console.core.referee import Referee
from sw_console.core.words import N_, _, titled
from sw_console.games.trafalgar.rules.sea import Sea
from sw_console.games.trafalgar.state import Action, Ship
from sw_console.games.trafalgar.terms import Stage

ALL = N_("all")


def ship_argument(name: str, *also: str) -> Argument:
    """The first ship of a command is offered from the side whose turn it is."""

    def offer(context: Context, earlier: list[str]) -> list[str]:
        action: Action = context.view
        afloat = (each for each in action.fleet if each.afloat and each.id not in earlier)
        return [
            *(each.id for each in sorted(afloat, key=lambda each: (each.side == action.acting) == bool(earlier))),
            *also,
        ]

    ship = member(name, lambda context: [*context.view.roster, *also], lambda: _("There is no ship {name}."))
    return ship._replace(offer=offer)


SHIP, TARGET = ship_argument("ID"), ship_argument("TARGET")
SHIP_OR_ALL = ship_argument("ID|all", ALL)


def afloat(action: Action, id: str) -> Ship:
    """Not even `force` can make a ship act that is gone."""
    ship = action.ships[id]
    if not ship.afloat:
        raise Refusal(Kind.ILLEGAL, _("{name} is out of the battle: {fate}.").format(name=ship.name, fate=_(ship.fate)))
    return ship


class Act(Command[Action]):
    __slots__ = ()

    def apply(self, state: Action, plan: Any, referee: Referee) -> Action:
        sea = Sea(state, referee)
        self.act(sea, plan)
        return sea.action

    def act(self, sea: Sea, plan: Any) -> None:
        raise NotImplementedError


@frozen_late
class Order(Act):
    """To one ship."""

    id: str = argument(SHIP)

    def actor(self, view: Action) -> str:
        return view.acting or ANYONE if self.id == ALL else self.id

    def ships(self, view: Action) -> list[Ship]:
        """For "all", those of the side whose turn it is."""
        if self.id != ALL:
            return [afloat(view, self.id)]
        return [ship for ship in view.fleet if ship.side == view.acting and ship.manned]


def out_of_turn(action: Action, ship: Ship) -> tuple[Objection, ...]:
    if action.phase in (Stage.INITIATIVE, Stage.OVER) or ship.side == action.acting:
        return ()  # the phase has an objection of its own
    message = _("It is the turn of {side}, and {name} is not theirs (T6).")
    return (Objection(message.format(side=titled(action.acting or ""), name=ship.name), timing=True),)
