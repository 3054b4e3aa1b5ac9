"""Games, found by entry point and loaded only when one is needed."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from sw_console.core.errors import Unusable
from sw_console.core.game import Game
from sw_console.core.words import _, quoted, suggestion

GROUP = "sw_console.games"


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group=GROUP)}


@cache
def load_game(name: str) -> Game[Any]:
    points = _entry_points()
    if name not in points:
        complaint = _("No game called {name} is installed.").format(name=quoted(name))
        raise Unusable("", f"{complaint} {suggestion(name, sorted(points))}")
    try:
        game = points[name].load()()
        if not isinstance(game, Game):
            raise TypeError(f"{points[name].value} is not a Game")
    except Exception as error:
        message = _("The game {name} could not be loaded: {cause}").format(name=quoted(name), cause=repr(error))
        raise Unusable("", message) from error
    return game


def all_games() -> tuple[list[Game[Any]], list[str]]:
    """The games that load, and the complaint about each that does not."""
    games, broken = [], []
    for name in sorted(_entry_points()):
        try:
            games.append(load_game(name))
        except Unusable as error:
            broken.append(str(error))
    return games, broken
