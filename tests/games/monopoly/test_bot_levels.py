"""The three levels: easy chooses as the first release did, and the others avoid its blunders."""

import pytest

from tests.cli.test_simulate import simulate
from tests.games.monopoly.match import PLANETS, Match, all_but, duel
from tests.support import Game, shipped

LEVELS = ("easy", "normal", "hard")
careful = pytest.mark.parametrize("level", LEVELS[1:])


def advice(game, level):
    return game.do(f"level rebels {level}", f"level empire {level}", "advise")


@pytest.mark.parametrize(("level", "word"), [("easy", "pass"), ("normal", "bid"), ("hard", "bid")])
def test_with_1230_in_hand_and_its_side_1_7_behind_it_does_not_pass_at_180(level, word):
    game = Match(luke={"bases": [1]}, vader={"cash": 1230, "bases": [3]}, finn={"bases": PLANETS[-6:]})
    game.land(11, "auction", "bid 180")
    assert advice(game, level)["command"].split()[0] == word


@pytest.mark.parametrize("level", LEVELS)
def test_it_neither_outbids_an_ally_nor_fills_the_last_space_to_lose(level):
    game = Match()
    game.land(39, "auction", "bid 20", "pass")
    assert advice(game, level)["reason"] == "An ally has the highest bid."
    game = duel(vader={"bases": all_but(6, 1)}, luke={"bases": [1]})
    game.land(6)
    assert advice(game, level)["command"] == "auction"


def test_short_of_the_price_hard_jails_the_only_rival_and_has_the_space_for_the_least_bid_M25():
    game = duel(luke={"hand": ["arrest"], "cash": 300})
    game.do("level rebels hard")
    game.land(39, "auto", "auto", "auto")
    assert (game["luke"]["bases"], game["luke"]["cash"]) == ([39], 290)


def test_normal_keeps_a_raid_until_a_base_has_no_card_to_defend_it():
    def choice(hand):
        return advice(duel(luke={"hand": ["raid"]}, vader={"bases": [39], "hand": hand}), "normal")["command"]

    assert (choice(["get-out"]), choice([])) == ("roll", "play luke raid 39")


def test_hard_keeps_a_raid_for_the_end_and_aims_it_at_the_player_with_no_card():
    def choice(own):
        enemies = {"vader": {"bases": [32], "hand": ["get-out", "get-out"]}, "kylo": {"bases": [29]}}
        return advice(Match(luke={"hand": ["raid"], "bases": own}, **enemies), "hard")["command"]

    assert (choice([]), choice(PLANETS[:16])) == ("roll", "play luke raid 29")


@careful
def test_before_a_last_space_that_would_lose_a_tie_it_swaps_for_the_dearest_M54(level):
    game = duel(luke={"bases": all_but(6)[:10], "hand": ["swap"]}, vader={"bases": PLANETS[11:]})
    game.land(6)
    assert advice(game, level)["command"] == "play luke swap 1 39"
    assert game.do("advise")["reason"].endswith("The dearest space also wins a tie.")
    assert game.do("auto 2")["winner"] == "luke"


@careful
def test_it_does_not_spend_a_say_no_on_a_small_swap(level):
    game = duel(luke={"bases": [1], "hand": ["swap"]}, vader={"bases": [6], "hand": ["say-no"]})
    game.do("play luke swap 1 6")
    assert advice(game, level)["command"] == "pass"


@pytest.mark.parametrize(("level", "jailed"), [("easy", False), ("normal", True), ("hard", True)])
def test_out_of_turn_it_jails_an_enemy_who_is_about_to_roll_M11_M46(level, jailed):
    game = duel(luke={"bases": [1, 6], "at": 4}, vader={"hand": ["arrest"]}, bots=["vader"])
    game.do(f"level empire {level}", "set luke cash 150")
    assert game["luke"]["jailed"] is jailed


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("scenario", ["monopoly", "monopoly-three"])
def test_every_decision_of_a_game_is_legal_and_has_a_reason(scenario, level):
    game = Game(shipped(scenario))
    game.do("option claim_rent true", "option say_no_to_rent true", "option least_raise 20")
    advice(game, level)
    while not game.state.winner:
        assert game.do("advise")["reason"]
        game.do("auto")


def test_easy_plays_as_the_first_release_did():
    levels = ("--level", "rebels=easy", "--level", "empire=easy")
    result = simulate("monopoly", "--games", 30, "--jobs", 1, "--seed", 1, *levels)
    assert (result["wins"], result["mean_rounds"]) == ({"rebels": 16, "empire": 14}, 14.4)
