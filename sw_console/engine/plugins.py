"""Games, found by entry point and loaded only when one is needed."""

import pkgutil
import re
import sys
from functools import cache
from pathlib import Path
from typing import Any

from sw_console.engine.errors import LoadError
from sw_console.engine.game import Game
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import _

GROUP = "sw_console.games"
_NEEDED = ("name", "title", "state_type", "phases", "scenario_keys")


@cache
def _built_in() -> dict[str, str]:
    """Return this package's own entry points, without importlib.metadata, which is a tenth of a script's start."""
    files = (file for folder in sys.path for file in Path(folder).glob("sw_console-*.dist-info/entry_points.txt"))
    text = next((file.read_text(encoding="utf-8") for file in files), "")
    return dict(re.findall(rf"(?m)^(\S+) = ({re.escape(GROUP)}\.\S+)$", text))


@cache
def _entry_points() -> dict[str, str]:
    """Return all entry points. A built-in game always keeps its name, as campaigns are saved under it."""
    from importlib.metadata import entry_points

    points = sorted(entry_points(group=GROUP), key=lambda point: point.value.startswith(f"{GROUP}."))
    return {point.name: point.value.partition("[")[0].replace(" ", "") for point in points}


def _flaw(game: object, name: str, place: str) -> str:
    """Return what in a plugin would break the list of games or a saved campaign, or "" if nothing would."""
    if not isinstance(game, Game):
        return _("{name} is not a Game.").format(name=place)
    if missing := [each for each in _NEEDED if not hasattr(game, each)]:
        return _("It does not set {names}.").format(names=", ".join(missing))
    if game.name != name:
        return _("Its name is {name}, which is not its entry point's.").format(name=quoted(game.name))
    if not isinstance(game.title, str) or not isinstance(game.scenario_folder, Path | None):
        return _("Its title must be a str, and its scenario_folder a Path.")
    return ""


@cache
def load_game(name: str) -> Game[Any]:
    """Return the one instance of a game. Raise LoadError if it is not installed or is broken."""
    points = _built_in() if name in _built_in() else _entry_points()
    if name not in points:
        complaint = _("No game called {name} is installed.").format(name=quoted(name))
        raise LoadError("", f"{complaint} {suggestion(name, sorted(points))}")
    message = _("The game {name} could not be loaded: {cause}")
    try:
        game: Game[Any] = pkgutil.resolve_name(points[name])()
        flaw = _flaw(game, name, points[name])
    except (Exception, SystemExit) as error:
        raise LoadError("", message.format(name=quoted(name), cause=repr(error))) from error
    if flaw:
        raise LoadError("", message.format(name=quoted(name), cause=flaw))
    return game


def all_games() -> tuple[list[Game[Any]], list[str]]:
    """Return the games that load, and the complaint about each that does not."""
    games, broken = [], []
    for name in sorted(_entry_points()):
        try:
            games.append(load_game(name))
        except LoadError as error:
            broken.append(str(error))
    return games, broken
