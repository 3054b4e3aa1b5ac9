"""The letter by which a ship is known on the map and in commands."""

from sw_console.games.trafalgar.state.battle import SeaBattle, Ship


def letter(battle: SeaBattle, ship: Ship) -> str:
    """Return the first letter of a ship's id: a capital for the first side."""
    first = next((each for each in ship.id if each.isascii() and each.isalpha()), "s")
    return first.lower() if battle.sides.index(ship.side) else first.upper()
