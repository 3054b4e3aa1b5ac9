"""What the crew phase's orders share. Each is kept secret, and carried out when both sides have given theirs (T47)."""

from collections.abc import Iterator
from typing import Any, ClassVar

from attrs import evolve, frozen

from sw_console.engine.command import Objection, Plan
from sw_console.engine.dice import SIDES
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.grammar import Argument, number, truth
from sw_console.games.trafalgar.commands.base import ShipCommand, out_of_turn
from sw_console.games.trafalgar.rules import crews, forecast
from sw_console.games.trafalgar.rules.transaction import SeaTransaction, can_tire, reposted
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate, Post
from sw_console.games.trafalgar.text.sheet import post_steps
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.text import percent

YES = Argument("yes", lambda text, context: truth(text), lambda context, earlier: ("yes", "no"))
CREWS = number("CREWS", 0, 99)


@frozen
class Note(Plan):
    """A plan that is only a line of advice."""

    text: str

    def explain(self) -> list[str]:
        return [self.text] if self.text else []


@frozen
class CrewOrder(ShipCommand):
    tires: ClassVar[bool] = True
    what: ClassVar[str] = ""
    """The order's name in the log, untranslated."""

    def faults(self, view: SeaBattle, ship: Ship) -> Iterator[str]:
        """Yield each reason why the ship cannot take this order."""
        yield from ()

    def is_free(self, view: SeaBattle, ship: Ship) -> bool:
        """Return whether the order costs no fatigue."""
        return not self.tires

    def note(self, view: SeaBattle, ship: Ship) -> str:
        """Return the advice to show with the plan."""
        return ""

    def changes(self, view: SeaBattle) -> dict[str, Any]:
        """Return the fields to change in the ship's `Orders`."""
        return {}

    def plan(self, view: SeaBattle) -> Note:
        ship = view.ships[self.id]
        if not ship.manned:
            raise Refusal(
                Kind.ILLEGAL, _("{name} takes no orders: {fate} (T22).").format(name=ship.name, fate=_(ship.fate))
            )
        faults = list(self.faults(view, ship))
        free = self.is_free(view, ship)
        if not (free or can_tire(view, ship)):
            message = _("{name}'s crew is too tired: fatigue {fatigue} of {limit}. A turn's rest recovers one (T44).")
            faults.append(message.format(name=ship.name, fatigue=ship.fatigue, limit=view.fatigue_limit(ship)))
        notes = [] if faults else [self.note(view, ship)]
        if not (faults or free):
            notes.append(forecast.too_tired(view, evolve(ship, orders=evolve(ship.orders, **self.changes(view)))))
        return Note(" ".join(filter(None, notes)), objections=(*out_of_turn(view, ship), *map(Objection, faults)))

    def act(self, tx: SeaTransaction, plan: Note) -> None:
        tx.change_orders(self.id, **self.changes(tx.state))
        tx.tell("ordered", only=tx[self.id].side, who=tx[self.id], what=self.what)


def post(tx: SeaTransaction, id: str, fixed: dict[Post, int]) -> None:
    """Move crews to these posts, and tell their side if anything changed."""
    before = tx[id].posts
    tx.post(id, fixed)
    if tx[id].posts != before:
        tx.tell("posted", only=tx[id].side, who=tx[id], posts=post_steps(tx[id]))


def post_faults(battle: SeaBattle, ship: Ship, fixed: dict[Post, int]) -> Iterator[str]:
    if sum(fixed.values()) > ship.crews:
        yield _("Each crew does one job, and {name} has only {crews} (T42).").format(name=ship.name, crews=ship.crews)
    elif reposted(battle, ship, ship.crews, fixed).get(Post.BOARDING, 0) < crews.tied_up(battle, ship):
        yield _('{name}\'s boarders are tied up in the fight. "recall" frees them (T59).').format(name=ship.name)


def decks_note(battle: SeaBattle, ship: Ship, fixed: dict[Post, int]) -> str:
    """Return what a posting costs in the next fire phase (T42, T43), or ""."""
    decks, manned = battle.of_class(ship, "decks"), reposted(battle, ship, ship.crews, fixed).get(Post.GUNS, 0)
    if manned >= decks or battle.options["jobs"] == "any" or ship.fate is not Fate.FIGHTING:
        return ""
    if not manned:
        return _("That empties the guns: it fires one die next turn (T43).")
    return _("Gun decks left empty next turn: {count}, at a die each (T43).").format(count=decks - manned)


def chance(needs: int) -> str:
    """Return the odds of rolling this or less on one die, as a percentage."""
    return percent(max(0, min(SIDES, needs)) / SIDES)
