"""What the bots order in the crew phase: damage control, prizes, boarding and cutting free."""

from collections.abc import Iterator

from sw_console.games.trafalgar.rules import boarding, crews
from sw_console.games.trafalgar.rules.transaction import can_tire
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate, Post


def is_stronger(ship: Ship, other: Ship) -> bool:
    return 2 * boarding.strength(ship, ship.crews, True) >= 3 * boarding.strength(other, other.crews, True)


def _postings(battle: SeaBattle, ship: Ship, firefighters: int) -> Iterator[str]:
    wanted = min(len(ship.fires), firefighters, ship.crews)
    if ship.at_post(Post.FIRES) < wanted:
        yield f"assign {ship.id} fires {wanted}"
    elif battle.is_sinking(ship) and ship.crews > 2 and not ship.fires and ship.at_post(Post.PUMPS) < 2:
        yield f"assign {ship.id} pumps 2"


def crew_orders(battle: SeaBattle, ship: Ship, *, firefighters: int, keeps: int) -> Iterator[str]:
    """Yield the crew orders that the ship wants and has not been given yet.

    It sends at most `firefighters` crews to its fires, and mans a prize only if it then `keeps` so many.
    """
    orders, joined = ship.orders, battle.joined(ship.id)
    if battle.is_boarding(ship.id) or orders.board or orders.cut or not can_tire(battle, ship):
        return
    yield from _postings(battle, ship, firefighters)
    if ship.anchored and orders.anchor is None:
        yield f"weigh {ship.id}"
    fit = not ship.fires and not ship.at_post(Post.PUMPS) and ship.fatigue + 1 < battle.fatigue_limit(ship)
    for other in (each for each in battle.around(ship.at, 1) if each.side != ship.side):
        if other.fate is Fate.STRUCK and ship.crews > keeps and not orders.transfer:
            yield f"transfer {ship.id} {other.id} 1"
        elif other.manned and is_stronger(ship, other) and fit and other.id in joined:
            yield f"board {ship.id} {other.id}" + (" leader=yes" if (ship.leader or 0) > 0 else "")
        elif other.manned and is_stronger(ship, other) and fit and not orders.grapple:
            yield f"grapple {ship.id} {other.id}"  # the guns stay manned until it holds
    for other in (battle.ships[id] for id in joined if not ship.fires and not ship.at_post(Post.PUMPS)):
        prey = other.manned and other.side != ship.side and is_stronger(ship, other)
        if not (
            prey or other.id == ship.tows or other.tows == ship.id or crews.boarders_between(battle, ship.id, other.id)
        ):
            yield f"cut {ship.id} {other.id}"


def damage_control(battle: SeaBattle, ships: list[Ship]) -> str | None:
    """Return the next posting against fire or flooding that one of these ships wants, or None."""
    free = (ship for ship in ships if can_tire(battle, ship) and not crews.tied_up(battle, ship))
    return next((line for ship in free for line in _postings(battle, ship, 2)), None)
