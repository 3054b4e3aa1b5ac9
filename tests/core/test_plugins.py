from importlib.metadata import EntryPoint

import pytest

from sw_console.core import plugins
from sw_console.core.errors import Unusable


def test_a_broken_plugin_is_reported_and_the_rest_still_work(monkeypatch):
    found = plugins._entry_points() | {
        "absent": EntryPoint("absent", "no_such_module:Game", plugins.GROUP),
        "impostor": EntryPoint("impostor", "builtins:dict", plugins.GROUP),
    }
    monkeypatch.setattr(plugins, "_entry_points", lambda: found)
    games, broken = plugins.all_games()
    assert "d6" in [game.name for game in games]
    assert "no_such_module" in broken[0]
    assert "is not a Game" in broken[1]


def test_an_unknown_game_names_the_nearest():
    with pytest.raises(Unusable, match='Did you mean "d6"'):
        plugins.load_game("d66")
