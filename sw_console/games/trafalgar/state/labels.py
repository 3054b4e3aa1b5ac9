"""The label and the name that tell a ship from every other, on the map, in the log and in commands."""

from collections import Counter
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from sw_console.games.trafalgar.state.battle import SeaBattle, Ship


class _Entry(NamedTuple):
    """What a ship's label depends on."""

    id: str
    is_first_side: bool
    is_prize: bool
    power: int


def _letters(id: str) -> str:
    return "".join(each for each in id.lower() if each in ascii_lowercase) or "s"


def _side_labels(fleet: list[_Entry]) -> dict[str, str]:
    """Give each ship its initial, else a later letter of its id, else any letter, else its initial and a number.

    The strongest ships choose first. Prizes come last, so that taking one changes no other label of its captor's.
    """
    found: dict[str, str] = {}
    own = sorted((each for each in fleet if not each.is_prize), key=lambda each: -each.power)

    def give(id: str, choices: str) -> None:
        if id not in found and (free := next((each for each in choices if each not in found.values()), None)):
            found[id] = free

    for each in own:
        give(each.id, _letters(each.id)[0])
    for spare in ("", ascii_lowercase):
        for each in own:
            give(each.id, (_letters(each.id) + spare).replace("v", ""))  # it would look like the arrow for south
    bearers = Counter(found.values())
    for each in (each for each in (*own, *fleet) if each.id not in found):
        initial = _letters(each.id)[0]
        bearers[initial] += 1
        found[each.id] = f"{initial}{bearers[initial]}" if bearers[initial] > 1 else initial
    return found


@lru_cache(maxsize=16)
def _labels(entries: tuple[_Entry, ...]) -> dict[str, str]:
    found: dict[str, str] = {}
    for first in (True, False):
        # A ship that was taken keeps its letter from its old friends, whose labels must not change.
        fleet = [
            each._replace(is_prize=each.is_first_side == first and each.is_prize)
            for each in entries
            if each.is_first_side == first or each.is_prize
        ]
        given = _side_labels(fleet)
        ids = (each.id for each in entries if each.is_first_side == first)
        found |= {id: given[id].upper() if first else given[id] for id in ids}
    return found


def labels(battle: SeaBattle) -> dict[str, str]:
    """Return each ship's label, by id: a letter, in capitals for the first side, and a number once letters run out."""
    return _labels(
        tuple(
            _Entry(ship.id, ship.side == battle.sides[0], ship.side != ship.flag, battle.of_class(ship, "power"))
            for ship in battle.fleet
        )
    )


def letter(battle: SeaBattle, ship: Ship) -> str:
    """Return the letter that a ship is drawn with."""
    return labels(battle)[ship.id][0]
