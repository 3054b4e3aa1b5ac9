"""The base classes of Trafalgar's commands, and the arguments that several share."""

from attrs import frozen

from sw_console.engine.command import Context, Objection
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import ANYONE
from sw_console.engine.parsing.grammar import Argument, argument, member
from sw_console.engine.transaction import TransactionCommand
from sw_console.games.trafalgar.rules.transaction import SeaTransaction
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.divisions import commanded
from sw_console.games.trafalgar.state.enums import Stage
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.translate import N_, side_title

ALL = N_("all")


def ship_argument(name: str, *also: str) -> Argument:
    """Return an argument for a ship. A command's first ship is offered from the side whose turn it is."""

    def offer(context: Context, earlier: list[str]) -> list[str]:
        battle: SeaBattle = context.view
        afloat = (each for each in battle.fleet if each.afloat and each.id not in earlier)
        return [
            *(each.id for each in sorted(afloat, key=lambda each: (each.side == battle.acting) == bool(earlier))),
            *also,
        ]

    ship = member(name, lambda context: [*context.view.roster, *also], lambda: _("There is no ship {name}."))
    return ship._replace(offer=offer)


SHIP, TARGET = ship_argument("ID"), ship_argument("TARGET")
SHIP_OR_ALL = ship_argument("ID|all", ALL)


def afloat(battle: SeaBattle, id: str) -> Ship:
    """Return the ship, or refuse if it has left the battle, even under `force`."""
    ship = battle.ships[id]
    if not ship.afloat:
        raise Refusal(Kind.ILLEGAL, _("{name} is out of the battle: {fate}.").format(name=ship.name, fate=_(ship.fate)))
    return ship


class SeaCommand(TransactionCommand[SeaBattle, SeaTransaction]):
    __slots__ = ()
    transaction_type = SeaTransaction


@frozen
class ShipCommand(SeaCommand):
    """A command that is given to one ship, or to "all"."""

    id: str = argument(SHIP)

    def actor(self, view: SeaBattle) -> str:
        return view.acting or ANYONE if self.id == ALL else self.id

    def ships(self, view: SeaBattle) -> list[Ship]:
        """Return the ship, or for "all" those that the seat commands on the side whose turn it is."""
        if self.id != ALL:
            return [afloat(view, self.id)]
        return commanded(view, view.seats, view.acting)


def out_of_turn(battle: SeaBattle, ship: Ship) -> tuple[Objection, ...]:
    """Return an objection if it is the other side's part of the phase (T6)."""
    if battle.phase in (Stage.INITIATIVE, Stage.OVER) or ship.side == battle.acting:
        return ()  # the phase has an objection of its own
    message = _("It is the turn of {side}, and {name} is not theirs (T6).")
    return (Objection(message.format(side=side_title(battle.acting or ""), name=ship.name), timing=True),)
