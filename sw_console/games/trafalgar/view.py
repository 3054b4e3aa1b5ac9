"""An admiral does not see the enemy's loads, crew posts or orders."""

from collections.abc import Sequence

from attrs import evolve

from sw_console.games.trafalgar.state import Action, Battery, Orders, Ship
from sw_console.games.trafalgar.terms import Post, Shot

_NO_ORDERS = Orders()


def _as_others_see(ship: Ship) -> Ship:
    batteries = {flank: Battery(fired=each.fired, wreckage=each.wreckage) for flank, each in ship.batteries.items()}
    return evolve(ship, batteries=batteries, posts={}, orders=_NO_ORDERS, routine=True, follows=None)


def view_for(action: Action, sides: Sequence[str]) -> Action:
    return evolve(
        action,
        ships={id: ship if list(sides) == [ship.side] else _as_others_see(ship) for id, ship in action.ships.items()},
    )


def with_other_secrets(action: Action, side: str) -> Action:
    def other(ship: Ship) -> Ship:
        batteries = {
            flank: evolve(each, loaded=Shot.GRAPE, wanted=Shot.DOUBLE, work=1) for flank, each in ship.batteries.items()
        }
        return evolve(
            ship, batteries=batteries, posts={Post.PUMPS: ship.crews}, orders=Orders(anchor=True), routine=False
        )

    return evolve(action, ships={id: ship if ship.side == side else other(ship) for id, ship in action.ships.items()})
