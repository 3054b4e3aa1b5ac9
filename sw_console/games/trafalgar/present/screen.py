"""A seat's screen state in a sea battle: the ships that it commands, those that are due, and the chosen one.

Pages, menus and aimed commands read this. `presenter` adds the actions that use them.
"""

from collections.abc import Sequence

from attrs import evolve

from sw_console.engine.event import GM
from sw_console.engine.seats.roles import role, side_of
from sw_console.games.trafalgar.rules import forecast, gunnery, sailing
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.divisions import awaited, commanded, is_waiting
from sw_console.games.trafalgar.state.enums import SAILS, Sail, Stage, StandingOrder
from sw_console.games.trafalgar.translation import _
from sw_console.present.forms import Item
from sw_console.present.intents import do
from sw_console.present.keys import Key
from sw_console.present.map.map_presenter import MapPresenter
from sw_console.present.map.maps import Tint
from sw_console.present.presenter import Frontend


def _visible_state(ship: Ship | None) -> object:
    return ship and (ship.at, ship.heading, ship.hull, [each for each in ship.batteries.values() if each.fired])


class SeaScreen(MapPresenter):
    battle: SeaBattle

    def __init__(self, frontend: Frontend) -> None:
        super().__init__(frontend)
        self.ship: Ship | None = None
        self.side: str | None = None
        self.own: list[Ship] = []
        """Those that this seat commands. Leaders come before the ships that follow them."""
        self.due: list[Ship] = []
        """Those of them that have something to do now."""
        self.decides = False
        """Whether it is for this seat to go on."""
        self.pressing: Sequence[Item] = ()
        """The orders that the chosen ship's situation calls for."""
        self.arcs: Tint | None = None

    @property
    def pointed(self) -> Ship | None:
        return self.battle.ships_by_square.get(self.cursor) or self.ship

    def commands(self, ship: Ship) -> bool:
        return any(each is ship for each in self.own)

    @property
    def awaited(self) -> list[str]:
        """Return the captains who have yet to end this part of the phase, if there is more than one to do so."""
        seats = awaited(self.battle, self.battle.seats)
        return seats if self.battle.ready or len(seats) > 1 else []

    @property
    def is_waiting(self) -> bool:
        """Return whether this seat is ready, and another captain is not."""
        return is_waiting(self.battle)

    def _is_due(self, ship: Ship) -> bool:
        if ship.standing:  # which leaves only the course of a line to be chosen
            leads = ship.standing is StandingOrder.LINE and ship.follows is None
            return leads and self.battle.phase is Stage.MOVE and sailing.can_move(self.battle, ship)
        if self.battle.phase is Stage.FIRE:
            return bool(gunnery.broadsides(self.battle, ship))
        if self.battle.phase is Stage.MOVE:
            return sailing.can_move(self.battle, ship)
        return self.battle.phase is Stage.CREW and forecast.needs_orders(self.battle, ship)

    def find_own_ships(self) -> None:
        view, context = self.battle, self.frontend.context
        game, mine = context.game, role(context.game, context.campaign, context.seat)
        for_anybody = context.seat == GM or self.frontend.keyboard
        side = view.acting if for_anybody else next((side_of(game, view, part) for part in mine.parts), None)
        self.decides = side is not None and (side == view.acting or view.phase is Stage.INITIATIVE)
        self.side, self.decides = side, self.decides and not self.is_waiting
        seats = evolve(view.seats, own=(side,) if for_anybody and side else mine.parts)
        own = commanded(view, seats, side)
        self.own = sorted(own, key=lambda each: view.phase is Stage.MOVE and each.follows is not None)
        self.due = [each for each in self.own if self.decides and self._is_due(each)]

    def ship_to_choose(self, before: SeaBattle | None) -> Ship | None:
        """Return the chosen ship if it is still of use, or else the next that is due.

        A seat that only watches follows the last ship to act.
        """
        view = self.battle
        ship = view.ships.get(self.ship.id) if self.ship else None
        if not self.own:
            old = before.ships if before else view.ships
            changed = (
                it for it in view.ships_by_square.values() if _visible_state(it) != _visible_state(old.get(it.id))
            )
            return next(changed, ship)
        if not (ship and self.commands(ship)):
            return (self.due or self.own)[0]
        new_part = not before or (before.phase, before.part) != (view.phase, view.part)
        if view.phase is Stage.CREW and not new_part:
            return ship
        follows_another = new_part and view.phase is Stage.MOVE and ship.follows is not None
        return self.due[0] if self.due and (follows_another or ship not in self.due) else ship

    def next_sail(self, by: int) -> Sail | None:
        """Return the sail that the chosen ship could set, one step up or down."""
        ship = self.ship
        if not (ship and self.decides and self.commands(ship) and self.can_set_sail(ship)):
            return None
        return SAILS[index] if 0 <= (index := SAILS.index(ship.sail) + by) < len(SAILS) else None

    def can_set_sail(self, ship: Ship) -> bool:
        return self.battle.phase is Stage.MOVE and not ship.sail_set and sailing.can_move(self.battle, ship)

    def sail_keys(self) -> list[Key]:
        return [
            Key("+ =", _("More sail"), do("change_sail", 1), self.next_sail(1) is not None),
            Key("-", _("Less sail"), do("change_sail", -1), False),
        ]
