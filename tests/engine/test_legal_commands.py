"""The default of `Game.legal_commands`, in a game whose first player has yet to roll."""

import pytest

from sw_console.engine.plugins import load_game
from sw_console.store.scenarios.loading import read_scenario
from tests.support import ROOT


@pytest.fixture
def legal():
    game, state = load_game("monopoly"), read_scenario(ROOT / "scenarios/monopoly/monopoly.toml", 1).scene.state
    first = game.status(state).turn
    seats = {"first": first, "other": next(each for each in game.players(state) if each != first)}
    return lambda seat: set(game.legal_commands(state, seats.get(seat, seat)))


def test_only_the_player_whose_turn_it_is_may_roll(legal):
    assert "roll" in legal("first") - legal("other")


def test_a_command_of_another_phase_is_left_out(legal):
    assert not {"buy", "bid"} & legal("gm")


def test_a_command_that_is_the_gms_alone_is_listed_only_for_the_gm():
    game, state = load_game("d6"), read_scenario(ROOT / "scenarios/d6/dogfight.toml", 1).scene.state
    side = game.sides(state)[0]
    assert "remove" in game.legal_commands(state, "gm")
    assert "remove" not in game.legal_commands(game.view(state, [side]), side)


def test_the_table_may_only_ask(legal):
    assert "space" in legal("table")
    assert not {"roll", "set", "next", "play"} & legal("table")
