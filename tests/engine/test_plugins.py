import subprocess
import sys
from importlib.metadata import EntryPoint

import pytest

from sw_console import plugin
from sw_console.engine import plugins
from sw_console.engine.errors import LoadError
from sw_console.games.monopoly.game import Monopoly


class Unfinished(plugin.Game):
    name = "unfinished"


class Misfiled(Monopoly):
    name = "misfiled"
    scenario_folder = "scenarios"


class Untitled(Monopoly):
    name = "untitled"

    @property
    def title(self):
        raise AttributeError


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("absent", "no_such_module:Game", "no_such_module"),
        ("impostor", "builtins:dict", "is not a Game"),
        ("quitter", "sys:exit", "SystemExit"),
        ("unfinished", f"{__name__}:Unfinished", "abstract"),
        ("untitled", f"{__name__}:Untitled", "does not set title"),
        ("renamed", "sw_console.games.monopoly.game:Monopoly", "not its entry point's"),
        ("misfiled", f"{__name__}:Misfiled", "scenario_folder a Path"),
    ],
)
def test_a_broken_plugin_is_reported_and_the_rest_still_work(monkeypatch, name, value, cause):
    working = [game.name for game in plugins.all_games()[0]]
    found = plugins._entry_points() | {name: value}
    monkeypatch.setattr(plugins, "_entry_points", lambda: found)
    games, (complaint,) = plugins.all_games()
    assert [game.name for game in games] == working
    assert f'"{name}" could not be loaded' in complaint
    assert cause in complaint


def test_a_plugin_cannot_take_a_built_in_games_name(monkeypatch):
    own, other = (
        EntryPoint("d6", plugins._built_in()["d6"], plugins.GROUP),
        EntryPoint("d6", "other:Game", plugins.GROUP),
    )
    for points in ([own, other], [other, own]):
        monkeypatch.setattr("importlib.metadata.entry_points", lambda group, points=points: points)
        assert plugins._entry_points.__wrapped__() == {"d6": own.value}


def test_an_unknown_game_names_the_nearest():
    with pytest.raises(LoadError, match='Did you mean "d6"'):
        plugins.load_game("d66")


def test_the_public_module_has_every_name_that_it_lists_and_no_other():
    assert all(getattr(plugin, name) for name in plugin.__all__)
    assert not hasattr(plugin, "Table")


def test_the_public_module_loads_no_screen_until_a_widget_is_asked_for():
    loaded = "'textual' in sys.modules"
    code = f"import sys, sw_console.plugin as sw; print({loaded}, bool(sw.Canvas), {loaded})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "True", "True"]
