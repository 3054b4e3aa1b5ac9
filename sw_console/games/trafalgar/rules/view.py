"""What a side may see: not the enemy's loads, crew posts or orders."""

from collections.abc import Sequence

from attrs import evolve

from sw_console.games.trafalgar.state.battle import Fire, Orders, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Flank, Post, Shot, StandingOrder


def view_for(battle: SeaBattle, sides: Sequence[str]) -> SeaBattle:
    own = sides[0] if len(sides) == 1 else None
    return evolve(
        battle, ships={id: ship.own_view if ship.side == own else ship.enemy_view for id, ship in battle.ships.items()}
    )


def with_other_secrets(battle: SeaBattle, side: str) -> SeaBattle:
    """Return the battle with all that is hidden from a side changed."""

    def other(ship: Ship) -> Ship:
        batteries = {
            flank: evolve(each, loaded=Shot.GRAPE, wanted=Shot.DOUBLE, work=1, hot_until=9)
            for flank, each in ship.batteries.items()
        }
        return evolve(
            ship,
            batteries=batteries,
            fires=(Fire(1, Flank.PORT),) * len(ship.fires),
            posts={Post.PUMPS: ship.crews},
            orders=Orders(anchor=True),
            routine=False,
            follows=None,
            division=ship.id,
            standing=StandingOrder.BREAK_OFF,
            tasks=ship.tasks + 1,
        )

    return evolve(battle, ships={id: ship if ship.side == side else other(ship) for id, ship in battle.ships.items()})
