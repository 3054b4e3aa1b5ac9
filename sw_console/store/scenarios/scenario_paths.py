"""Where scenarios are kept: those that ship with each game, and the user's own."""

import os
from pathlib import Path
from typing import NamedTuple

from sw_console.engine.errors import LoadError
from sw_console.engine.game import SHIPPED_SCENARIOS
from sw_console.engine.plugins import all_games
from sw_console.i18n.text import clean
from sw_console.store.files.text import read_toml


class Shipped(NamedTuple):
    name: str
    game: str
    path: Path


def data_folder() -> Path:
    import platformdirs

    return platformdirs.user_data_path("sw-console")


def own_scenarios() -> Path:
    """Return the folder in which the editor saves. It need not exist yet."""
    return data_folder() / "scenarios"


def shipped() -> list[Shipped]:
    """Return the scenarios that come with every installed game."""
    return [
        Shipped(path.stem, game.name, path)
        for game in all_games()[0]
        if game.scenario_folder
        for path in sorted(game.scenario_folder.glob("*.toml"))
    ]


def scenario_files() -> dict[str, Path]:
    """Return every scenario's file by name. A shipped scenario wins over one of the user's own."""
    found = {each.name: each.path for each in shipped()}
    for path in sorted(own_scenarios().glob("*.toml")):
        found.setdefault(path.stem.lower(), path)
    return found


def scenario_titles() -> dict[str, str]:
    """Return every scenario's title by name. It is empty for a file that cannot be read."""
    titles = {}
    for name, path in scenario_files().items():
        try:
            titles[name] = clean(str(read_toml(path).get("title", "")))
        except LoadError:
            titles[name] = ""
    return titles


def scenario_file(name: str) -> Path | None:
    """Return the file that a path or a scenario's name means, if any. A path wins over a name."""
    if os.path.exists(path := os.path.expanduser(name)) and not os.path.isdir(path):  # noqa: PTH110, PTH111, PTH112
        return Path(path)  # pathlib would raise for a name that is too long, or for an unknown user's home
    # A built-in scenario is found without loading every game.
    built_in = [each for each in SHIPPED_SCENARIOS.glob("*/*.toml") if each.stem == name.lower()]
    return built_in[0] if built_in else scenario_files().get(name.lower())
