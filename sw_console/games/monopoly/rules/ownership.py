"""Who holds what: bases, planets, rent and the score."""

from collections.abc import Sequence

from sw_console.games.monopoly.state.enums import EMPIRE, NOBODY, REBELS, SpaceKind
from sw_console.games.monopoly.state.match import Match


def bases(match: Match, id: str) -> list[int]:
    """Return a player's bases, dearest first. For `NOBODY`, return the empty planet spaces."""
    owners = match.owners
    return [space for space in match.box.ranked if owners[space] == id]


def spaces_left(match: Match) -> int:
    return match.owners.count(NOBODY) - match.box.never_owned


def in_turn_from(match: Match, id: str) -> tuple[str, ...]:
    index = match.order.index(id)
    return match.order[index:] + match.order[:index]


def enemies(match: Match, id: str) -> list[str]:
    """Return the players of the other side, in turn order from this player."""
    players = match.players
    side = players[id].side
    return [each for each in in_turn_from(match, id) if players[each].side != side]


def is_whole(match: Match, space: int) -> bool:
    """Return whether one side holds every space of this space's planet (M28), even from jail (M15)."""
    owners, players = match.owners, match.players
    if not owners[space]:
        return False
    side = players[owners[space]].side
    return all(owners[each] and players[owners[each]].side == side for each in match.box.groups[space])


def rent(match: Match, space: int, ally: bool) -> int:
    """Return the rent: doubled for a whole planet, then halved upwards for an ally (M27); 0 for a prisoner (M14)."""
    if match.players[match.owners[space]].jailed:
        return 0
    amount = match.box.spaces[space].rent * (2 if is_whole(match, space) else 1)
    return (amount + 1) // 2 if ally else amount


def hyperdrive_reach(match: Match, start: int) -> tuple[list[int], bool]:
    """Return the empty spaces of the first zone ahead with any (M40), and whether the jump is compulsory (M39)."""
    spaces, owners = match.box.spaces, match.owners
    found: list[int] = []
    first = True
    for number in (*range(start + 1, len(spaces)), *range(start + 1)):
        if spaces[number].planet:
            if not owners[number]:
                found.append(number)
        elif spaces[number].kind is SpaceKind.HYPERDRIVE:
            if found:
                break
            first = False
    return found, first


def score(match: Match) -> dict[str, int]:
    """Return each side's count of bases."""
    totals = {REBELS: 0, EMPIRE: 0}
    for id, player in match.players.items():
        totals[player.side] += match.owners.count(id)
    return totals


def leader(match: Match, owners: Sequence[str]) -> str:
    """Return who would win with these bases. Each tie goes to the dearer base (M54), and cash never counts (M55)."""
    players = match.players
    held = [owners[space] for space in match.box.ranked if owners[space]]
    sides = [players[id].side for id in held]
    side = max(sides, key=sides.count, default=None)  # of equals, `max` gives the first, which is the dearest
    return max((id for id in held if players[id].side == side), key=held.count, default=NOBODY)


def filling_wins(match: Match, space: int, id: str) -> bool:
    """Return whether the player's side would lead once they held the space."""
    owners = match.owners
    winner = leader(match, (*owners[:space], id, *owners[space + 1 :]))
    return match.players[winner].side == match.players[id].side
