"""The dice, the jail, the Hyperdrive and the Bounty Hunter."""

import itertools
from collections import Counter

import pytest
from attrs import evolve

from sw_console.engine.dice import Dice, Queued
from sw_console.engine.referee import Referee
from sw_console.games.monopoly.rules import moving
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction
from tests.games.monopoly.match import Match, all_but, box_data, duel

JAILED = {"jailed": True}
PER_CENT = """
2.2775 2.2911 2.3129 2.3339 2.2980 2.2749 2.2691 2.2665 2.2735 2.2774
2.2840 2.2809 2.3639 2.4431 2.5282 2.6163 2.7146 2.8224 2.7743 2.7405
2.7156 2.6943 2.6704 2.6404 2.6803 2.7020 2.7073 2.7060 2.6963 2.6880
0      2.6783 2.6051 2.5317 2.4567 2.3752 2.2883 2.1887 2.2306 2.2553
3.0464
"""


def test_movement_on_a_plain_ring_matches_the_exact_probabilities():
    """The chain's steps are the rules' own: every throw, from every space and count of doubles. A prisoner pays."""
    box = box_data()
    box["spaces"] = [
        each if each.get("kind", "go") in ("go", "jail", "go-to-jail") else {"kind": "parking"}
        for each in box["spaces"]
    ]
    start, steps = duel(box=box).state, {}
    for at, doubles in itertools.product(range(40), range(3)):
        state = evolve(start, doubles=doubles, players=start.players | {"luke": evolve(start.players["luke"], at=at)})
        steps[at, doubles] = ends = Counter()
        for faces in itertools.product(range(1, 7), repeat=2):
            tx = MonopolyTransaction(state, Referee(Dice(queue=tuple(map(Queued, faces)))))
            moving.roll(tx)
            luke = tx.state.players["luke"]
            ends[40 if luke.jailed else luke.at, tx.state.doubles * tx.state.to_roll] += 1 / 36
    steps[40, 0] = steps[10, 0]
    shares = {(0, 0): 100.0}
    for _roll in range(200):
        earlier, shares = shares, Counter()
        for state, share in earlier.items():
            for end, chance in steps[state].items():
                shares[end] += share * chance
    found = [sum(shares[at, doubles] for doubles in range(3)) for at in range(41)]
    assert found == pytest.approx([float(each) for each in PER_CENT.split()], abs=0.00006)


def test_M9_the_first_space_is_settled_before_the_second_roll():
    game = duel()
    game.roll(3, 3)
    game.refused("roll")
    game.do("buy")
    assert (game.turn, game.phase) == ("luke", "roll")
    game.roll(1, 3)
    assert game.turn == "vader"


def test_M10_the_third_double_jails_with_no_move_or_salary():
    game = duel(luke={"at": 29, "bases": [31, 39]})
    for face in (1, 4, 2):
        game.roll(face, face)
    assert (game["luke"]["at"], game["luke"]["jailed"], game["luke"]["cash"], game.turn) == (10, True, 1500, "vader")


def test_M10_the_count_of_doubles_starts_afresh_each_turn():
    game = duel(luke={"bases": [23]})
    for dice in ((5, 5), (5, 5), (1, 2), (5, 5)):
        game.roll(*dice)
    assert (game["vader"]["jailed"], game.turn) == (False, "vader")


def test_M11_jail_ends_the_turn_even_after_a_double():
    game = duel(luke={"at": 28})
    game.roll(1, 1)
    assert (game["luke"]["jailed"], game["luke"]["cash"], game.turn) == (True, 1500, "vader")


def test_M11_a_card_that_jails_ends_the_turn_and_the_space_goes_to_auction():
    game = duel(vader={"hand": ["arrest"]})
    game.roll(3, 3, "play vader arrest luke")
    assert (game.phase, game.turn) == ("auction", "vader")
    game.do("pass")
    assert (game.phase, game.turn) == ("roll", "vader")


def test_M12_go_pays_once_and_only_forward_card_moves_pay():
    game = duel()
    game.land(0)
    assert game["luke"]["cash"] == 1700
    game = duel()
    game.obey("regroup")
    assert (game["luke"]["at"], game["luke"]["cash"]) == (0, 1700)
    game = duel(vader={"at": 0, "bases": [39]}, luke={"at": 10})
    game.stack("rebels", chance="tractor-beam")
    game.roll(4, 6)
    game.do("dice =2", "roll")
    assert (game["vader"]["at"], game["vader"]["cash"]) == (39, 1500)


def test_M13_the_salary_comes_first_and_can_save_a_base():
    game = duel(luke={"cash": 0, "at": 39, "bases": [1]})
    game.roll(2, 3)
    assert (game["luke"]["cash"], game["luke"]["bases"]) == (0, [1])


def test_M17_each_turn_in_jail_offers_the_fine_but_not_after_a_failed_roll():
    game = duel(luke=JAILED)
    game.roll(1, 2)
    assert (game["luke"]["jailed"], game.turn) == (True, "vader")
    game.refused("pay", "forbidden", seat="luke")
    game.land(20, "pay")
    assert (game["luke"]["jailed"], game["luke"]["cash"], game.turn) == (False, 1400, "luke")


def test_M18_a_double_that_opens_the_jail_gives_no_second_roll_but_one_after_the_fine_does():
    game = duel(luke=JAILED, vader=JAILED)
    game.roll(5, 5, "pay")
    assert (game["luke"]["at"], game["luke"]["cash"], game.turn) == (20, 1500, "vader")
    game.roll(5, 5)
    assert game.turn == "vader"


def two_failures(**luke):
    game = duel(luke=JAILED | luke)
    for _turn in range(2):
        game.roll(1, 2)
        game.land(20)
    return game


def test_M19_the_third_failure_costs_the_fine_and_moves_by_that_throw():
    game = two_failures()
    game.roll(4, 6)
    assert (game["luke"]["at"], game["luke"]["jailed"], game["luke"]["cash"], game.turn) == (20, False, 1400, "vader")


@pytest.mark.parametrize(("line", "cash"), [("play luke get-out", 1500), ("pay", 1400)])
def test_M19_a_card_may_replace_the_forced_fine(line, cash):
    game = two_failures(hand=["get-out"])
    game.roll(4, 6, line)
    assert (game["luke"]["at"], game["luke"]["cash"], game.turn) == (20, cash, "vader")


def test_M20_the_fine_is_voluntary_only_with_the_cash_and_the_forced_one_is_a_debt():
    game = two_failures(cash=99, bases=[1, 3])
    assert "(M20)" in game.refused("pay")
    game.roll(4, 6)
    assert (game["luke"]["at"], game["luke"]["cash"], game["luke"]["bases"]) == (20, 99, [1])


def test_M21_the_card_is_played_at_the_start_of_the_turn_and_is_discarded():
    game = duel(luke=JAILED | {"hand": ["get-out"] * 2}, vader=JAILED | {"hand": ["get-out"]})
    assert "(M21)" in game.refused("play vader get-out")
    game.do("play luke get-out")
    assert (game["luke"]["jailed"], game.turn, game.phase, len(game.state.discards)) == (False, "luke", "roll", 1)
    assert "not in jail" in game.refused("play luke get-out")


def test_M22_parking_has_no_pot_and_a_card_move_to_the_jail_is_a_visit():
    game = duel(vader={"hand": ["travel"]})
    game.land(4, "play vader travel 10")
    assert (game["vader"]["jailed"], "moves to Just Visiting (10)" in game.text) == (False, True)
    game.roll(4, 6)
    assert game.each("cash") == [1300, 1500]


def test_M38_a_jump_is_an_ordinary_landing():
    game = duel()
    game.land(5, "jump 13")
    assert (game["luke"]["at"], game["luke"]["bases"], game.phase) == (13, [], "buy")
    game.do("auction")
    assert game.phase == "auction"


def test_M39_only_the_long_jump_may_be_declined():
    game = duel()
    game.land(5)
    assert "(M39)" in game.refused("pass")
    game.refused("next")
    game = duel(vader={"bases": [6, 8, 9, 11, 13, 14]})
    game.land(5, "pass")
    assert (game["luke"]["at"], game.turn) == (5, "vader")


def test_M40_forward_to_the_first_zone_with_an_empty_space_wrapping_round():
    game = duel(vader={"bases": all_but(3, 6, 24)})
    game.land(25)
    assert "Choose from 3 (M40)" in game.refused("jump 6")
    game.refused("jump 24")
    assert "has a base" in game.refused("jump 1")
    assert "not on a planet" in game.refused("jump 2")
    game.do("jump 3")
    assert game["luke"]["cash"] == 1500


def test_M41_a_salary_from_the_dice_is_kept_and_a_double_rolls_on_from_the_destination():
    game = duel(luke={"at": 39})
    game.roll(3, 3, "jump 14", "buy")
    game.roll(2, 4)
    assert (game["luke"]["at"], game["luke"]["cash"]) == (20, 1500 + 200 - 160)


def test_M42_the_bounty_hunter_is_free_pays_nothing_and_moves_no_token():
    game = duel(vader={"bases": [39]})
    game.land(12, "seize 39")
    assert (game.each("bases"), game.each("cash"), game["luke"]["at"]) == ([[39], []], [1500, 1500], 12)


@pytest.mark.parametrize("space", [3, 37, 6, 21])
def test_M43_any_space_but_your_own_an_allys_a_whole_planets_or_a_prisoners(space):
    game = Match(luke={"bases": [1]}, finn={"bases": [3]}, vader={"bases": [37, 39]}, kylo=JAILED | {"bases": [6]})
    game.land(28)
    assert "(M43)" in game.refused("seize 1")
    game.do(f"seize {space}")
    assert game["luke"]["bases"] == [1, space]


def test_M44_the_bounty_hunter_cannot_be_declined():
    game = duel()
    game.land(12)
    assert all("(M44)" in game.refused(line) for line in ("pass", "next", "roll"))


def test_a_real_total_moves_as_given_and_is_no_double():
    game = duel()
    assert game.do("dice =10", "roll") == {"dice": [10], "to": 10}
    assert game.turn == "vader"


def test_force_overrules_a_rule_or_a_phase():
    game = duel()
    game.land(5, "force jump 39", "force roll")
    game = duel()
    game.do("force seize 39")
    assert (game["luke"]["bases"], game.turn) == ([39], "luke")


@pytest.mark.parametrize(("space", "word"), [(5, "jump"), (12, "seize")])
def test_a_number_that_is_off_the_board_is_against_the_rules_and_any_other_word_is_misspelt(space, word):
    game = duel()
    game.land(space)
    assert "not on a planet" in game.refused(f"force {word} 40")
    assert "its number or its name" in game.refused(f"{word} vulcan", "syntax")
