"""What a side may know of a scene's containers."""

from collections.abc import Sequence

from attrs import evolve

from sw_console.games.d6.rules.map.walls_and_cover import inside
from sw_console.games.d6.rules.sight.knowledge import squares_in_sight
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.containers import Container


def _is_seen(battle: Battle, sides: Sequence[str], container: Container) -> bool:
    board, at = battle.board, container.at
    if container.hidden:
        return False
    if container.aboard:
        present = {each.side for each in battle.crews.get(container.aboard, ())}
        return bool(sides) and present.issuperset(sides)
    if at is None or not board.fog:
        return True
    bit = at.y * board.width + at.x
    return bool(sides) and inside(board, at) and all(squares_in_sight(battle, side) >> bit & 1 for side in sides)


def containers_in_view(battle: Battle, sides: Sequence[str]) -> dict[str, Container]:
    """Return the containers that all of these sides see, without the contents of those that are shut."""
    return {
        id: evolve(each, items=(), credits=0) if each.closed or each.locked else each
        for id, each in battle.containers.items()
        if _is_seen(battle, sides, each)
    }
