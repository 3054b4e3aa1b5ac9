"""The conformance suite passes the manual's example, and fails each unsound variant of it."""

import importlib

import pytest
from attrs import evolve

from sw_console import conformance
from sw_console.engine import plugins
from tests.support import ROOT

EXAMPLE = ROOT / "examples/kessel-run"
SCENARIO = EXAMPLE / "kessel_run/scenarios/kessel-run.toml"


@pytest.fixture
def game(monkeypatch):
    """Install the example, and return its class for the test to spoil."""
    monkeypatch.syspath_prepend(EXAMPLE)
    found = plugins._entry_points() | {"kessel": "kessel_run:KesselRun"}
    monkeypatch.setattr(plugins, "_entry_points", lambda: found)
    yield importlib.import_module("kessel_run").KesselRun
    plugins.load_game.cache_clear()


def hide_the_leg(game, state, sides):
    return state if state.turn in sides else evolve(state, risked=0)


@pytest.mark.parametrize("check", conformance.CHECKS)
def test_the_sound_game_passes(game, check):
    assert check(SCENARIO, 1) is None


def test_views_that_differ_need_with_other_secrets(game, monkeypatch):
    monkeypatch.setattr(game, "view", hide_the_leg)
    with pytest.raises(AssertionError, match="must define with_other_secrets"):
        conformance.a_view_holds_no_secret(SCENARIO, 1)
    monkeypatch.setattr(game, "with_other_secrets", lambda _, state, side: hide_the_leg(_, state, [side]))
    conformance.a_view_holds_no_secret(SCENARIO, 1)


def test_a_view_that_leaks_fails(game, monkeypatch):
    monkeypatch.setattr(game, "with_other_secrets", lambda _, state, side: evolve(state, risked=99))
    with pytest.raises(AssertionError, match="sees a secret"):
        conformance.a_view_holds_no_secret(SCENARIO, 1)


def test_a_state_that_would_not_reload_fails(game, monkeypatch):
    monkeypatch.setattr(game, "settle", lambda _, state, referee: evolve(state, goal=30.5))
    with pytest.raises(AssertionError, match="goal"):
        conformance.a_reloaded_game_equals_the_live_one(SCENARIO, 1)


def test_a_last_position_that_would_not_reload_fails(game, monkeypatch):
    def settle(self, state, referee):
        return evolve(state, risked=0.5) if self.status(state).over else state

    monkeypatch.setattr(game, "settle", settle)
    with pytest.raises(AssertionError, match="would not"):
        conformance.bots_finish_with_legal_commands(SCENARIO, 1)


def test_a_game_that_would_not_export_fails(game, monkeypatch):
    monkeypatch.setattr(game, "story", lambda _, event: event.values["absent"])
    for check in (conformance.a_saved_game_exports, conformance.bots_finish_with_legal_commands):
        with pytest.raises(AssertionError, match="would not export"):
            check(SCENARIO, 1)


def test_a_legal_command_that_is_not_listed_fails(game, monkeypatch):
    monkeypatch.setattr(game, "legal_commands", lambda _, view, seat: ["next"])
    with pytest.raises(AssertionError, match="fly is not among the legal commands"):
        conformance.the_legal_commands_are_listed(SCENARIO, 1)


@pytest.mark.parametrize(
    ("safe", "fault"), [("", "type safe is not declared"), ('safe = ["who"]', "safe has undeclared keys: at")]
)
def test_a_game_that_declares_events_must_declare_them_all(game, monkeypatch, tmp_path, safe, fault):
    (tmp_path / "race.toml").write_text(f'[events]\nflew = ["who", "die"]\nlost = ["who", "die"]\n{safe}')
    monkeypatch.setattr(game, "event_keys_folder", tmp_path)
    with pytest.raises(AssertionError, match=fault):
        conformance.bots_finish_with_legal_commands(SCENARIO, 1)
