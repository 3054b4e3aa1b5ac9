"""The commands that the editor's tools give."""

from collections.abc import Iterator
from itertools import chain, count
from typing import Any
from zlib import crc32

from attrs import evolve, frozen

from sw_console.engine.command import Plan, Statement
from sw_console.engine.dice import draw
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.engine.parsing.grammar import Argument, argument, choice, id_fault, number, square
from sw_console.engine.parsing.names import named
from sw_console.engine.scenarios.editor_api import MOST_SEED
from sw_console.engine.scenarios.side_command import ANY_SIDE, Side
from sw_console.games.trafalgar.commands.base import SHIP, SeaCommand
from sw_console.games.trafalgar.rules.transaction import SeaTransaction, usual_posts
from sw_console.games.trafalgar.scenario.checks import LARGEST_MAP, RESERVED, ship_faults, too_many_ships
from sw_console.games.trafalgar.scenario.loading import Listing, new_ship
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Heading, Stage
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import N_, side_title

NAMES = (
    *("argo", "bellona", "castor", "diana", "europa", "flora", "galatea", "hermes", "iris", "juno", "kraken", "leda"),
    *("minerva", "nestor", "orion", "pallas", "quirinus", "remus", "sirius", "triton", "urania", "vesta", "zephyr"),
)
"""For ships that are given none. Each has a letter of its own on the map."""
_MOST_IN_LINE = 6
_SMALLEST_SEA = 16


def _free_ids(battle: SeaBattle) -> Iterator[str]:
    taken, letters = {*battle.ships, *battle.sides}, {id[0] for id in battle.ships}
    numbered = (f"{name}-{each}" for each in count(2) for name in NAMES)
    return (id for id in chain(sorted(NAMES, key=lambda name: name[0] in letters), numbered) if id not in taken)


def _with_ship(battle: SeaBattle, listing: Listing) -> SeaBattle:
    ship = new_ship(listing, battle.tables)
    keel = 2 + crc32(f"{listing} {battle.roster}".encode())  # so that it is no namesake of another scene's
    ship = evolve(ship, posts=usual_posts(battle, ship, ship.crews), keel=keel)
    sides = tuple(dict.fromkeys((*battle.sides, ship.side)))
    return evolve(battle, ships={**battle.ships, ship.id: ship}, roster=(*battle.roster, ship.id), sides=sides)


def _id(text: str) -> str:
    if fault := id_fault(text.lower(), RESERVED):
        raise ValueError(fault)
    return text.lower()


_CLASS = Argument(
    "CLASS",
    lambda text, context: named(text, context.view.tables["class"], _("There is no class {name}.")),
    lambda context, earlier: context.view.tables["class"],
)


@frozen
class Arrival(Plan):
    after: SeaBattle

    @property
    def ship(self) -> Ship:
        return self.after.fleet[-1]

    def data(self) -> dict[str, Any]:
        return {"id": self.ship.id}

    def explain(self) -> list[str]:
        return [f"{self.ship.name} {self.ship.at} {_(self.ship.heading)}"]


@frozen
class Add(SeaCommand):
    word = "add"
    summary = N_("Add a ship of a class to a side, at any time.")
    example = "add 74 british 12,7 NE id=ajax"

    rate: str = argument(_CLASS)
    side: str = argument(ANY_SIDE)
    at: Square = argument(Argument("X,Y", lambda text, context: square(text)))
    heading: Heading = argument(choice("HEADING", Heading), Heading.N)
    id: str | None = argument(Argument("ID", lambda text, context: _id(text)), None, named=True)

    def plan(self, view: SeaBattle) -> Arrival:
        if self.side not in view.sides and (len(view.sides) > 1 or view.order or self.side in view.ships):
            complaint = _("There is no side {name}.").format(name=quoted(self.side))
            raise Refusal(Kind.UNKNOWN, f"{complaint} {suggestion(self.side, view.sides)}")
        if self.id in view.ships:
            raise Refusal(Kind.ILLEGAL, _("Another ship has the id {name}.").format(name=quoted(self.id)))
        id = self.id or next(_free_ids(view))
        plan = Arrival(_with_ship(view, Listing(id, self.side, self.rate, self.at, self.heading, side_title(id))))
        for _key, cause in (*too_many_ships(len(plan.after.ships)), *ship_faults(plan.after, plan.ship)):
            raise Refusal(Kind.ILLEGAL, cause)
        return plan

    def act(self, tx: SeaTransaction, plan: Arrival) -> None:
        tx.state = plan.after
        tx.tell("added", who=plan.ship, what=self.rate, side=self.side, at=str(self.at))


@frozen
class Remove(SeaCommand):
    word = "remove"
    summary = N_("Take a ship out of the battle, as if it had never been there.")

    id: str = argument(SHIP)

    def plan(self, view: SeaBattle) -> Plan:
        ship = view.ships[self.id]
        if not any(each.side == ship.side and each.id != ship.id for each in view.fleet):
            raise Refusal(Kind.ILLEGAL, _("{name} is its side's last ship. Add another first.").format(name=ship.name))
        return Plan()

    def act(self, tx: SeaTransaction, plan: Plan) -> None:
        tx.tell("removed", who=tx[self.id])
        tx.remove(self.id)


@frozen
class Map(SeaCommand):
    word = "map"
    summary = N_("Change the size of the sea, in squares.")
    example = "map 60 40"

    width: int = argument(number("WIDTH", 1, LARGEST_MAP))
    height: int = argument(number("HEIGHT", 1, LARGEST_MAP))

    def plan(self, view: SeaBattle) -> Plan:
        after = evolve(view, width=self.width, height=self.height)
        for at, ship in view.ships_by_square.items():
            if not after.on_map(at):
                message = _("{name} is at {square}, and would be off the map. Move it first.")
                raise Refusal(Kind.ILLEGAL, message.format(name=ship.name, square=at))
        return Plan()

    def act(self, tx: SeaTransaction, plan: Plan) -> None:
        tx.set(width=self.width, height=self.height)
        tx.tell("mapped", width=self.width, height=self.height)


@frozen
class Generate(SeaCommand):
    word = "generate"
    summary = N_("Replace the ships with two like lines of battle. The same seed, sea and wind give the same ones.")
    example = "generate lines 7"

    kind: str = argument(choice("KIND", (N_("lines"),)))
    seed: int | None = argument(number("SEED", 0, MOST_SEED), None)

    def plan(self, view: SeaBattle) -> Plan:
        if view.turn > 1 or view.phase is not Stage.INITIATIVE or len(view.sides) < 2:
            raise Refusal(Kind.ILLEGAL, _("That needs two sides, and a battle that has not begun."))
        if min(view.width, view.height) < _SMALLEST_SEA:
            message = _('That needs a sea of at least {least} by {least}. See "map".')
            raise Refusal(Kind.ILLEGAL, message.format(least=_SMALLEST_SEA))
        return Plan()

    def act(self, tx: SeaTransaction, plan: Plan) -> None:
        """Lay out two lines on the same course with the wind abeam, one to windward of the other."""
        battle = tx.state
        seed = tx.referee.pick("generate", MOST_SEED + 1) if self.seed is None else self.seed
        luck = (draw(seed, "fleets", each) for each in count())
        classes, reach = list(battle.tables["class"]), min(battle.width, battle.height) // 4
        ships = min(reach - 1, 3 + next(luck) % (_MOST_IN_LINE - 2))
        rates = [classes[next(luck) % len(classes)] for _ship_in_line in range(ships)]
        heading, weather = battle.wind.origin.turned(2 if next(luck) % 2 else -2), next(luck) % 2
        battle = evolve(battle, ships={}, roster=())
        for index, side in enumerate(battle.sides):
            aside, ahead = battle.wind.origin.turned(4 * (index != weather)).step, None
            for place, rate in enumerate(rates):
                along, apart = ships - 1 - 2 * place, min(reach - 1, 5)
                x, y = (along * heading.step[axis] + apart * aside[axis] for axis in (0, 1))
                id, at = next(_free_ids(battle)), Square(battle.width // 2 + x, battle.height // 2 + y)
                battle = _with_ship(battle, Listing(id, side, rate, at, heading, side_title(id), follows=ahead))
                ahead = id
        tx.state = battle
        tx.tell("generated", what=self.kind, seed=seed)
        tx.referee.report(seed=seed)


COMMANDS: tuple[type[Statement], ...] = (Add, Remove, Map, Generate, Side)
