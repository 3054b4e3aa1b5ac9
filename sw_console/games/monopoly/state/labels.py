"""The letter by which a player is known on the board and in commands."""

from unicodedata import east_asian_width

from sw_console.games.monopoly.state.match import Match


def initials(match: Match) -> dict[str, str]:
    """Return, by id, the first letter of each name that is free and one cell wide; or else the seat's number."""
    chosen: dict[str, str] = {}
    for number, id in enumerate(match.order, 1):
        name = match.players[id].name.upper()
        letters = (each for each in name if each.isalpha() and east_asian_width(each) not in ("W", "F"))
        chosen[id] = next((each for each in letters if each not in chosen.values()), str(number))
    return chosen
