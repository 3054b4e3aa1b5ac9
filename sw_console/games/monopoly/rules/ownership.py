"""Who holds what: bases, planets, rent and the score."""

from collections.abc import Sequence

from sw_console.games.monopoly.rules.transaction import Position
from sw_console.games.monopoly.state.enums import EMPIRE, NOBODY, REBELS, Place


def bases(position: Position, id: str) -> list[int]:
    """Dearest first. Those of nobody are the empty planet spaces."""
    owners = position.owners
    return [space for space in position.box.ranked if owners[space] == id]


def spaces_left(position: Position) -> int:
    return position.owners.count(NOBODY) - position.box.never_owned


def in_turn_from(position: Position, id: str) -> tuple[str, ...]:
    index = position.order.index(id)
    return position.order[index:] + position.order[:index]


def enemies(position: Position, id: str) -> list[str]:
    """In turn order."""
    players = position.players
    side = players[id].side
    return [each for each in in_turn_from(position, id) if players[each].side != side]


def is_whole(position: Position, space: int) -> bool:
    """One side holds every space of its planet (M28), from jail too (M15)."""
    owners, players = position.owners, position.players
    if not owners[space]:
        return False
    side = players[owners[space]].side
    return all(owners[each] and players[owners[each]].side == side for each in position.box.groups[space])


def rent(position: Position, space: int, ally: bool) -> int:
    """Doubled for a whole planet, and then halved, rounding up, for an ally (M27). A prisoner gets none (M14)."""
    if position.players[position.owners[space]].jailed:
        return 0
    amount = position.box.spaces[space].rent * (2 if is_whole(position, space) else 1)
    return (amount + 1) // 2 if ally else amount


def reach(position: Position, start: int) -> tuple[list[int], bool]:
    """The empty spaces of the first zone ahead that has any (M40), and whether the jump is compulsory (M39)."""
    spaces, owners = position.box.spaces, position.owners
    found: list[int] = []
    first = True
    for number in (*range(start + 1, len(spaces)), *range(start + 1)):
        if spaces[number].planet:
            if not owners[number]:
                found.append(number)
        elif spaces[number].kind is Place.HYPERDRIVE:
            if found:
                break
            first = False
    return found, first


def score(position: Position) -> dict[str, int]:
    totals = {REBELS: 0, EMPIRE: 0}
    for id, player in position.players.items():
        totals[player.side] += position.owners.count(id)
    return totals


def leader(position: Position, owners: Sequence[str]) -> str:
    """Who would win with these bases. Each tie goes to the dearer base (M54), and cash never counts (M55)."""
    players = position.players
    held = [owners[space] for space in position.box.ranked if owners[space]]
    sides = [players[id].side for id in held]
    side = max(sides, key=sides.count, default=None)  # of equals, `max` gives the first, which is the dearest
    return max((id for id in held if players[id].side == side), key=held.count, default=NOBODY)


def filling_wins(position: Position, space: int, id: str) -> bool:
    """The player's side leads, once they hold the space."""
    owners = position.owners
    winner = leader(position, (*owners[:space], id, *owners[space + 1 :]))
    return position.players[winner].side == position.players[id].side
