"""The letter by which a player is known on the board and in commands."""

from rich.cells import cell_len

from sw_console.games.monopoly.state import Match


def initials(match: Match) -> dict[str, str]:
    """Return, by id, the first letter of each name that is free and one cell wide; or else the seat's number."""
    chosen: dict[str, str] = {}
    for number, id in enumerate(match.order, 1):
        letters = (each for each in match.players[id].name.upper() if each.isalpha() and cell_len(each) == 1)
        chosen[id] = next((each for each in letters if each not in chosen.values()), str(number))
    return chosen
