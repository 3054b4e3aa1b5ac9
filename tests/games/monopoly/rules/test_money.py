"""Buying, auctions, rent, debts and the ending."""

import pytest

from sw_console.table.playout import Playout
from tests.games.monopoly.match import Match, all_but, box_data, duel

CLAIMED = {"claim_rent": True}


def test_M23_a_planet_is_owned_space_by_space():
    game = duel()
    game.land(6, "buy")
    game.land(8, "buy")
    assert (game.each("bases"), game.each("cash")) == ([[6], [8]], [1400, 1400])


def test_M24_a_purchase_is_never_a_debt():
    game = duel(luke={"cash": 99, "bases": [1]})
    game.land(6)
    game.refused("buy")
    assert (game.phase, game.turn, game["luke"]["bases"]) == ("auction", "luke", [1])
    game.do("auction", "bid 99", "pass")
    assert (game["luke"]["bases"], game["luke"]["cash"]) == ([1, 6], 0)


def test_M24_whoever_holds_a_card_may_first_raise_the_price_with_it():
    game = duel(luke={"cash": 99, "hand": ["funds"]})
    game.land(6)
    assert "(M24)" in game.refused("buy")
    game.do("play luke funds", "buy")
    assert game["luke"]["cash"] == 199


@pytest.mark.parametrize("hand", [[], ["say-no"]])
@pytest.mark.parametrize("opening", [(), ("auction",)])
def test_M24_without_the_price_the_same_lines_hold_the_auction_whatever_is_in_the_hand(hand, opening):
    game = duel(luke={"cash": 99, "hand": hand})
    game.land(6)
    assert "(M24)" in game.refused("buy")
    game.do(*opening, "bid 10", "pass")
    assert (game["luke"]["bases"], game["luke"]["cash"]) == ([6], 89)
    game.land(20)
    game.land(8, *opening, "pass", "bid 10")
    assert (game["vader"]["bases"], game.turn) == ([8], "vader")
    game.land(20)
    game.land(9, "force buy")
    assert (game["luke"]["bases"], game["luke"]["cash"]) == ([6, 9], 0)


def test_M24_whoever_has_the_price_must_choose_before_any_bid():
    game = duel()
    game.land(6)
    for line in ("bid 10", "pass", "force bid 10"):
        assert '"buy" or "auction"' in game.refused(line)
    game.do("auction")
    game.refused("buy")


def test_M25_the_order_the_least_bid_credit_and_a_final_pass():
    game = Match(luke={"at": 10}, finn={"cash": 50})
    game.roll(4, 6)
    game.land(6, "auction")
    assert "least bid now is 10" in game.refused("bid 9")
    game.refused("bid 10", "forbidden", seat="luke")
    game.do("bid 10")
    assert "only 50" in game.refused("bid 51")
    game.refused("bid 10")
    game.refused("auction")
    order = []
    for line in ("pass", "bid 11", "bid 12", "bid 13", "pass", "pass"):
        order.append(game.turn)
        game.do(line)
    assert order == ["finn", "kylo", "luke", "vader", "kylo", "luke"]
    assert (game["vader"]["bases"], game["vader"]["cash"], game.turn) == ([6], 1487, "finn")


def test_M25_the_penniless_are_asked_but_prisoners_are_not_and_no_bid_leaves_it_empty():
    game = Match(vader={"jailed": True}, finn={"cash": 9})
    game.land(6, "auction", "pass")
    game.refused("auction")
    for bid in (10, 10**9):
        assert "Finn has only 9" in game.refused(f"bid {bid}")
    game.do("pass")
    assert game.turn == "kylo"
    game.do("pass")
    assert (game.each("bases"), game.phase) == ([[]] * 4, "jail")


def test_M25_the_least_raise_is_an_option():
    game = duel(options={"least_raise": 10})
    game.land(6, "auction", "bid 10")
    game.refused("bid 19")
    assert game.do("bid 20", "status")["auction"] == {
        "space": 6,
        "bid": 20,
        "bidder": "vader",
        "bidders": ["luke", "vader"],
    }


def test_M25_an_auction_held_aloud_is_typed_in_and_checked():
    game = Match(vader={"jailed": True}, finn={"cash": 50})
    game.refused("award luke 10")
    game.land(6)
    for line in ("award vader 20", "award finn 51", "award kylo 9"):
        assert "(M25)" in game.refused(line)
    game.refused("award kylo", "syntax")
    game.refused("award kylo 10", "forbidden", seat="kylo")
    game.do("award kylo 75")
    assert (game["kylo"]["bases"], game["kylo"]["cash"]) == ([6], 1425)
    game.do("undo", "auction", "pass", "bid 30")
    for line in ("award luke 40", "award kylo 30", "award none"):
        game.refused(line)
    game.do("award finn 30", "undo", "undo", "award none")
    assert game.status()["empty"] == 22


def test_a_forced_purchase_leaves_nobody_below_nothing():
    game = duel(luke={"cash": 50})
    game.land(6, "force bid 80", "pass")
    assert (game["luke"]["cash"], game["luke"]["bases"]) == (0, [6])


def test_M26_your_own_base_costs_nothing():
    game = duel(luke={"bases": [6]})
    game.land(6)
    assert (game.each("cash"), game.turn) == ([1500, 1500], "vader")


@pytest.mark.parametrize(
    ("bases", "rent"),
    [
        ({"vader": [9]}, 40),
        ({"vader": [9, 8]}, 40),
        ({"vader": [9, 8], "finn": [6]}, 40),
        ({"vader": [6, 8, 9]}, 80),
        ({"vader": [9], "kylo": [6, 8]}, 80),
        ({"finn": [9]}, 20),
        ({"finn": [9], "luke": [6, 8]}, 40),
    ],
)
def test_M27_M28_rent_doubles_for_a_sides_whole_planet_and_halves_for_an_ally(bases, rent):
    game, owner = Match(**{id: {"bases": each} for id, each in bases.items()}), next(iter(bases))
    assert game.do("space 9")["ally_rent" if owner == "finn" else "rent"] == rent
    game.land(9)
    assert game.each("cash") == [1500 + rent * ((id == owner) - (id == "luke")) for id in game.state.order]


def test_M27_an_odd_half_rounds_up_and_the_log_shows_the_working():
    box = box_data()
    box["spaces"][9]["rent"] = 45
    game = Match(box=box, finn={"bases": [9]})
    game.land(9)
    assert "Luke pays Finn 23 in rent (45, halved for an ally)." in game.text


def test_M14_a_prisoner_collects_no_rent():
    game = duel(vader={"jailed": True, "bases": [9]})
    game.land(9)
    assert game.each("cash") == [1500, 1500]


def test_M15_a_prisoners_base_counts_for_the_planet_and_the_score():
    game = Match(vader={"bases": [39]}, kylo={"jailed": True, "bases": [37]})
    game.land(39)
    assert (game["vader"]["cash"], game.status()["score"]) == (1900, {"rebels": 0, "empire": 2})


def test_M29_rent_is_automatic_unless_the_option_says_to_claim_it():
    assert "option claim_rent" in duel().refused("claim")
    game = Match(options=CLAIMED, kylo={"bases": [9]})
    game.land(9)
    assert (game["kylo"]["cash"], game.turn) == (1500, "vader")
    game.refused("claim vader")
    game.refused("claim kylo", "forbidden", seat="luke")
    game.do("claim", seat="kylo")
    assert (game["luke"]["cash"], game["kylo"]["cash"], game.turn) == (1460, 1540, "vader")
    game.refused("claim kylo")


def test_M29_a_claim_outlasts_a_double_and_lapses_when_the_next_player_rolls():
    game = duel(options=CLAIMED, vader={"bases": [6, 9]})
    game.roll(3, 3)
    game.roll(1, 2)
    assert game.do("plan claim vader")["amount"] == 30 + 40
    game.roll(4, 6)
    assert "lapses" in game.refused("claim vader")
    assert game.each("cash") == [1500, 1500]


def test_M29_a_bot_claims_at_once_and_waits_for_a_person_to():
    game = Match(options=CLAIMED, bots=["kylo"], kylo={"bases": [9]})
    game.land(9)
    assert game["kylo"]["cash"] == 1540
    for line, cash in (("claim", 1540), ("pass", 1500)):
        game = Match(options=CLAIMED, bots=["vader"], kylo={"bases": [9]})
        game.land(9)
        assert (game.phase, game.turn) == ("claim", "kylo")
        game.do("dice 4 6", line)
        assert (game["kylo"]["cash"], game.turn) == (cash, "finn")


def test_M30_the_tax_is_200():
    game = duel()
    game.land(4)
    game.land(38)
    assert game.each("cash") == [1300, 1300]


@pytest.mark.parametrize(("cash", "left", "bases"), [(40, 0, [[1, 3], [9]]), (39, 39, [[1], [3, 9]])])
def test_M31_M37_exact_cash_is_paid_and_less_is_kept_at_the_cost_of_one_base(cash, left, bases):
    game = duel(luke={"cash": cash, "bases": [1, 3]}, vader={"bases": [9]})
    game.land(9)
    assert (game.each("cash"), game.each("bases")) == ([left, 1500 + cash - left], bases)


def test_M32_with_no_base_nothing_happens_and_nobody_is_asked():
    game = duel(luke={"cash": 39, "hand": ["funds"]}, vader={"bases": [9]})
    game.land(9)
    assert (game.each("cash"), game.turn) == ([39, 1500], "vader")


def test_M33_a_debt_to_the_bank_empties_the_space_with_no_auction():
    game = duel(luke={"cash": 199, "bases": [1, 39]})
    game.land(4)
    assert (game["luke"]["cash"], game.each("bases"), game.turn, game.phase) == (199, [[1], []], "vader", "roll")


def test_M34_the_dearest_is_by_printed_price_and_then_furthest_from_go():
    box = box_data()
    box["spaces"][21]["price"] = 5
    game = duel(box=box, luke={"cash": 0, "bases": [1, 3, 11, 13, 21]})
    game.land(4)
    assert game["luke"]["bases"] == [1, 3, 11, 21]


def test_M35_an_ally_takes_the_base_too():
    game = Match(luke={"cash": 19, "bases": [39]}, finn={"bases": [9]})
    game.land(9)
    assert game["finn"]["bases"] == [9, 39]


def test_M36_each_creditor_is_a_debt_of_its_own_in_turn_order():
    game = Match(luke={"cash": 60, "bases": [1]})
    game.obey("tribute")
    assert (game.each("cash"), game["kylo"]["bases"]) == ([10, 1550, 1500, 1500], [1])


def test_M53_the_last_space_ends_it_at_once_with_no_roll_or_card_to_come():
    game = duel(luke={"bases": all_but(6, 39)}, vader={"bases": [39], "hand": ["raid"]})
    game.roll(3, 3, "buy")
    status = game.status()
    assert (status["over"], status["turn"], status["winning_side"], status["winner"]) == (True, None, "rebels", "luke")
    for line in ("roll", "next", "play vader raid 37", "force roll", "force seize 1", "buy", "pay"):
        assert "over" in game.refused(line)
    game.do("set luke bases 1")
    assert (game.status()["over"], game.status()["winner"]) == (False, None)


def test_M53_a_replacement_is_one_step_so_the_last_empty_space_stays_the_last():
    game = duel(luke={"bases": all_but(6, 39)}, vader={"bases": [39]})
    game.land(12, "seize 39")
    assert (game.status()["over"], game.status()["empty"]) == (False, 1)


def ended(**bases):
    """Luke buys space 6, which is the last."""
    game = Match(**{id: {"bases": each} for id, each in bases.items()})
    game.land(6, "buy")
    return game.status()["winning_side"], game.status()["winner"]


def test_M54_tied_sides_go_to_the_dearest_space_and_tied_allies_to_the_dearer_base():
    low, middle, high = [1, 3, 8, 9, 11], [13, 14, 16, 18, 19], [21, 23, 24, 26, 27, 29, 31, 32, 34]
    assert ended(luke=low, finn=middle, vader=high, kylo=[37, 39]) == ("empire", "vader")
    assert ended(luke=low, finn=[*middle, 37], vader=high, kylo=[39]) == ("rebels", "finn")
    assert ended(luke=[*low[1:], 37], finn=[*middle, 1], vader=high, kylo=[39]) == ("rebels", "luke")


def test_M55_a_loser_may_hold_the_most_bases():
    rebels = [1, 3, 8, 9, 11, 13, 14, 16, 18, 19, 21]
    assert ended(luke=rebels[:6], finn=rebels[6:], vader=all_but(6, *rebels)) == ("rebels", "luke")


def test_M56_the_rules_have_no_limit_and_a_simulation_caps_a_game_that_cannot_end():
    box = box_data()
    box["spaces"] = [{"kind": "parking"} if each.get("kind") == "bounty-hunter" else each for each in box["spaces"]]
    box["numbers"] |= {"cash": 0, "salary": 0}
    box["decks"] = {"rebels": [], "empire": []}
    ending = Playout(duel(box=box).table.campaign, 1, deal=True).play(150)
    assert (ending.capped, ending.rounds, ending.state.winner) == (True, 150, None)


def test_set_changes_each_value_and_refuses_what_cannot_be():
    game = duel(vader={"bases": [1, 3], "hand": ["raid"]})
    game.do("set luke bases [3, 6]", "set luke jailed yes", "set luke name Luke S.", "set luke hand spy raid")
    assert game["luke"] | {"cards": 0} == {
        "name": "Luke S.",
        "side": "rebels",
        "cash": 1500,
        "at": 10,
        "bases": [3, 6],
        "jailed": True,
        "cards": 0,
        "hand": ["raid", "spy"],
    }
    assert game["vader"]["bases"] == [1]
    game.do("set luke at 4", "set luke bases none")
    assert (game["luke"]["jailed"], game["luke"]["bases"], game["luke"]["cash"]) == (False, [], 1500)
    game.refused("set luke bases 2")
    game.refused("set luke hand raid raid raid")
    assert game.do("set luke hand raid raid", "status luke")["hand"] == ["raid"]
    game.refused("set luke cash =-1", "syntax")
    game.refused("set luke money 1", "unknown")
