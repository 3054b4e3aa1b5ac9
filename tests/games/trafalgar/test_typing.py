"""What people type in Trafalgar: signs and names."""

import pytest

from tests.games.trafalgar.fleet import FAR, Battle, mars


@pytest.mark.parametrize(("key", "start"), [("hull", 12), ("crews", 2), ("fatigue", 2), ("fires", 2)])
def test_a_sign_adjusts_an_amount(key, start):
    game = Battle(mars(), FAR)
    game.do(f"set mars {key} {start}", f"set mars {key} +1", f"set mars {key} -2")
    assert f"from {start + 1} to {start - 1}" in game.text
    assert game["mars"][key] == start - 1
    game.refused(f"set mars {key} -50")
    game.refused(f"set mars {key} +50")


def test_a_sign_sets_a_leaders_value():
    game = Battle(mars(), FAR)
    game.do("set mars leader +1", "set mars leader +1")
    assert game.state.ships["mars"].leader == 1


def test_a_sign_adjusts_the_crews_at_a_post():
    game = Battle(mars(), FAR).order("assign mars pumps 1", "assign mars pumps +1")
    assert game["mars"]["posts"]["pumps"] == 2


@pytest.mark.parametrize("typed", ["santisima trinidad", "SANTÍSIMA-TRINIDAD", '"Santísima Trinidad"', "p"])
def test_a_ship_is_found_by_its_name_or_its_letter(typed):
    game = Battle(mars(), FAR)
    game.do("set pluton name Santísima Trinidad", f"set {typed} hull 9")
    assert game["pluton"]["hull"] == 9
