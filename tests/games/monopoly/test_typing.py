"""What people type in Monopoly: signs and names."""

import pytest

from tests.games.monopoly.match import duel


@pytest.mark.parametrize(
    ("typed", "cash"), [("+100", 1600), ("- 100", 1400), ("100", 100), ("=100", 100), ("+1,000", 2500)]
)
def test_a_sign_adjusts_cash(typed, cash):
    game = duel()
    game.do(f"set luke cash {typed}")
    assert game["luke"]["cash"] == cash
    assert f"from 1500 to {cash}" in game.text.replace(",", "")


def test_cash_does_not_go_below_zero():
    assert "from 1500 to -500" in duel().refused("set luke cash -2000")


def test_a_sign_adjusts_a_space_and_a_list_of_bases():
    game = duel()
    game.do("set luke at 5", "set luke at +3", "set luke bases 1 3", "set luke bases +6 -1")
    assert (game["luke"]["at"], game["luke"]["bases"]) == (8, [3, 6])


def test_a_plus_raises_the_bid_that_stands():
    game = duel()
    game.land(6, "auction", "bid 50", "bid +10")
    assert game.state.steps[-1].amount == 60


def test_a_player_is_found_by_name():
    game = duel()
    game.do("set luke name José D'Arvo", "set jose d\u2019arvo cash +1")
    assert game["luke"]["cash"] == 1501


def test_a_space_is_found_by_name_unless_two_share_it():
    game = duel(luke={"at": 5})
    game.do("set luke at GO")
    assert game["luke"]["at"] == 0
    assert "37, 39" in game.refused("set luke at coruscant", "ambiguous")
