"""Divisions and captains: which ships sail together, which a seat commands, and who is awaited."""

from typing import NamedTuple

from sw_console.engine.seats.captains import BOT, Captains
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import StandingOrder


class Division(NamedTuple):
    """Ships that take one standing order."""

    id: str
    """That of the ship that it is named for."""
    ships: list[Ship]


def _head_of_line(battle: SeaBattle, ship: Ship) -> Ship:
    while ship.follows:
        ship = battle.ships[ship.follows]
    return ship


def divisions(battle: SeaBattle, side: str) -> list[Division]:
    """Return a side's divisions.

    Until they are given orders, each line is one. The ships in no line make two more: ships of the line, and the rest.
    """
    fleet = [ship for ship in battle.fleet if ship.side == side and ship.manned]
    followed = {ship.follows for ship in fleet}
    first_loose: dict[bool, str] = {}
    found: dict[str, list[Ship]] = {}
    for ship in fleet:
        head = _head_of_line(battle, ship)
        id = ship.division or head.division or head.id
        if not (ship.division or ship.follows or ship.id in followed):
            id = first_loose.setdefault(battle.of_class(ship, "decks") > 1, ship.id)
        found.setdefault(id, []).append(ship)
    return [Division(id, ships) for id, ships in found.items()]


def division_of(battle: SeaBattle, ship: Ship) -> Division:
    """Return a ship's division. One that is out of the fight has no other ships in it."""
    found = (each for each in divisions(battle, ship.side) if ship.id in (it.id for it in each.ships))
    return next(found, Division(ship.id, []))


def captain_of(captains: Captains, ship: Ship) -> str | None:
    """Return the joined seat that has this very ship, if there is one. A ship's own seat comes first."""
    if ship.id in captains.joined:
        return ship.id
    return next((seat for seat, parts in captains.joined.items() if ship.id in parts), None)


def is_bots(captains: Captains, ship: Ship) -> bool:
    """Return whether the bot runs a ship of a players' side. A player who takes the ship's seat relieves it."""
    return captains.given.get(ship.id) == BOT and ship.id not in captains.own and not captain_of(captains, ship)


def is_anothers(captains: Captains, ship: Ship) -> bool:
    """Return whether another seat that has joined commands the ship."""
    return bool(captains.own) and ship.id not in captains.own and captain_of(captains, ship) is not None


def commanded(battle: SeaBattle, captains: Captains, side: str | None) -> list[Ship]:
    """Return the ships of a side that "all" means to a seat. The side's own seat has those that nobody else has."""
    fleet = [ship for ship in battle.fleet if ship.side == side and ship.manned]
    if captains.own and side not in captains.own:
        return [ship for ship in fleet if ship.id in captains.own]
    return [ship for ship in fleet if not (is_anothers(captains, ship) or is_bots(captains, ship))]


def steers_itself(ship: Ship) -> bool:
    """Return whether a ship's standing order chooses its course, so that it is not to stand on."""
    return ship.standing in (StandingOrder.ENGAGE, StandingOrder.BREAK_OFF)


def awaited(battle: SeaBattle, captains: Captains) -> list[str]:
    """Return the joined seats of the acting side that are not ready. One with no ship left is not waited for."""
    if not battle.order:
        return []
    return [
        seat
        for seat, parts in captains.joined.items()
        if seat not in battle.ready
        and commanded(battle, Captains(parts, captains.joined, captains.given), battle.acting)
    ]


def others_awaited(battle: SeaBattle, captains: Captains) -> list[str]:
    """Return those whom this seat's "next" would wait for. The GM's and the bot's wait for nobody."""
    return [seat for seat in awaited(battle, captains) if seat != captains.own[0]] if captains.own else []


def is_ready(battle: SeaBattle) -> bool:
    """Return whether the seat whose view this is has ended its part of the phase."""
    return any(seat in battle.ready for seat in battle.seats.own[:1])


def is_waiting(battle: SeaBattle) -> bool:
    """Return whether the seat whose view this is is ready, and another captain is not."""
    return is_ready(battle) and bool(others_awaited(battle, battle.seats))
