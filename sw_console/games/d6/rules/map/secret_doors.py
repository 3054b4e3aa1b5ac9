"""Secret doors, which are walls until a search or the GM finds them. A search finds hidden containers too."""

from attrs import evolve

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map.geometry import distance, measure
from sw_console.games.d6.rules.map.locks import replace_doors
from sw_console.games.d6.rules.map.walls_and_cover import is_wall, painted, sightline
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.map import DOOR
from sw_console.games.d6.state.map_features import Door


def secret_doors(battle: Battle) -> dict[Square, Door]:
    """Return the secret doors that are still in a wall, by square."""
    return {each.at: each for each in battle.features.doors if each.secret and is_wall(battle.board, each.at)}


def leaves_of(battle: Battle, at: Square) -> list[Door]:
    """Return the secret door on a square with those that are joined to it, which are one door. It may be empty."""
    doors = secret_doors(battle)
    leaves = [doors.pop(at)] if at in doors else []
    for leaf in leaves:
        beside = (leaf.at.moved(*step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1)))
        leaves += [doors.pop(each) for each in beside if each in doors]
    return leaves


def uncover_door(tx: D6Transaction, at: Square) -> None:
    """Make a secret door an ordinary one, which keeps any lock."""
    leaves = leaves_of(tx.state, at)
    squares = [each.at for each in leaves]
    replace_doors(tx, squares, *(evolve(each, secret=None) for each in leaves if each.lock))
    tx.set(board=painted(tx.state.board, squares, DOOR))
    tx.update_sight()


def _is_found(battle: Battle, searcher: Figure, total: int, at: Square | None, difficulty: Rating) -> bool:
    """Return whether a search meets a difficulty, nearby and in sight. With no map, everything is near."""
    board = battle.board
    if total < battle.tables.number(difficulty):
        return False
    if at is None or not board.mapped:
        return True
    is_near = measure(board, distance(searcher.at, at)) <= battle.tables["secret_door"]["search_metres"]
    return is_near and not sightline(board, searcher.at, at).walls


def find_hidden_things(tx: D6Transaction, searcher: Figure, total: int) -> bool:
    """Uncover the secret doors and hidden containers that a search finds. Return whether there were any."""
    before = tx.state
    for at, door in secret_doors(before).items():
        if at in secret_doors(tx.state) and door.secret and _is_found(before, searcher, total, at, door.secret):
            uncover_door(tx, at)
            tx.tell("secret-door-found", who=searcher, at=str(at))
    for each in before.containers.values():
        if (
            each.hidden
            and each.aboard in (None, searcher.id)
            and _is_found(before, searcher, total, each.at, each.difficulty)
        ):
            tx.set(containers=tx.state.containers | {each.id: evolve(each, hidden=False)})
            tx.tell("container-found", who=searcher, name=each.name or each.id, at=each.at and str(each.at))
    return tx.state is not before
