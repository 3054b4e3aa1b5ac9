"""Drawing, fire rates, stances, called shots, live grenades and ambushes (pp93-99)."""

import pytest

from tests.games.d6.combat import GOOD, condition, duel, foe, new_round, pool_of, rebel, started, told
from tests.support import SURFACE, battle

PISTOL = {"weapons": ["blaster-pistol"]}
GRENADIER = {"weapons": ["frag-grenade"]}


def effects(game, id, seat="gm"):
    return [each.mark for each in game.view(seat).figures[id].effects]


def test_p93_drawing_and_firing_in_one_round_costs_1D_but_only_under_the_option():
    assert duel(a=PISTOL).do("plan fire a b")["pool"] == "5D"
    game = duel(a=PISTOL, options={"drawing": "on"})
    game.do("dice =1", "fire a b")
    assert pool_of(game, "missed") == {"blaster": "5D", "drawing": "-1D"}
    assert game.state.figures["a"].actions().reactions == 1
    new_round(game)
    assert game.do("plan fire a b")["pool"] == "5D"
    game.do("holster a")
    assert game.do("plan fire a b")["pool"] == "4D"


def test_p93_a_declared_draw_is_an_action_and_is_not_charged_twice():
    game = duel(a=PISTOL, options={"drawing": "on"})
    game.do("declare a 2", "ready a")
    assert game.state.figures["a"].actions().spent == 1
    assert game.do("plan fire a b")["pool"] == "4D"
    assert "already" in game.refused("plan ready a")


def test_p93_only_the_GM_has_a_side_draw_before_the_round():
    game = battle(rebel(**PISTOL), foe(**PISTOL), map=SURFACE, options={"drawing": "on"})
    game.refused("ready a", "forbidden", seat="a")
    game.do("ready empire")
    assert (effects(game, "a"), effects(game, "b")) == ([], ["in-hand"])


@pytest.mark.parametrize(("rate", "shots", "ready_in"), [(3, 3, 2), (0.5, 1, 3), (0.2, 1, 6)])
def test_p93_the_books_three_fire_rates(rate, shots, ready_in):
    gun = {"name": "test gun", "damage": "4D", "ranges": "3-10/30/120", "fire_rate": rate}
    game = duel(a={"weapons": [gun]}, options={"fire_rates": "on"})
    for _shot in range(shots):
        assert "round at most" not in str(game.do("plan fire a b"))
        game.do("dice =1", "force fire a b")
    while game.state.round < ready_in:
        assert f"ready again in round {ready_in}" in game.refused("plan fire a b")
        new_round(game)
    game.do("fire a b")


def test_p93_a_released_weapon_has_the_books_fire_rate_only_under_the_option():
    game = duel(a=PISTOL)
    game.do("declare a 3", "dice =1", "fire a b", "plan fire a b", "option fire_rates on", "dice =1", "force fire a b")
    assert "1 shot a round" in game.refused("plan fire a b")


def test_p98_an_attack_from_behind_gains_4D_only_under_the_option():
    assert duel(a=PISTOL, b={"facing": "N"}).do("plan fire a b")["pool"] == "5D"
    for facing, pool in (("N", "9D"), ("E", "5D"), ("S", "5D")):
        game = duel(1, a=PISTOL, b={"facing": facing}, options={"from_behind": "on"})
        assert game.do("plan fire a b")["pool"] == game.do("plan strike a b")["pool"] == pool


def test_p98_thannik_shoots_the_blaster_from_a_hand_against_16():
    game = duel(20, a=PISTOL, b=PISTOL, tables={"difficulty": {"moderate": 12}})
    assert game.do("dice =4 =16", "fire a b effect=disarm")["difficulty"] == 16
    assert "disarmed" in told(game)
    assert condition(game, "b") == "unharmed"
    assert "dropped" in game.refused("fire b a")
    game.do("auto")
    assert "weapon-recovered" in told(game)
    game.do("plan fire b a")


def test_p98_a_called_shot_for_damage_adds_1D():
    game = duel(a=PISTOL)
    game.do("dice =1 =30 =5 =20", "fire a b effect=damage")
    assert pool_of(game, "damage") == {"blaster pistol": "4D", "called shot": "1D"}


def test_p98_a_pinned_target_cannot_move_before_spending_an_action():
    game = duel(a=PISTOL)
    game.do("dice =1 =30", "fire a b effect=pin-down")
    game.refused("move b to 10,43")
    game.do("declare b 2", "stance b standing")
    assert game.state.figures["b"].actions().spent == 1
    game.do("move b to 10,43")


@pytest.mark.parametrize(
    ("margin", "harm", "out"),
    [(3, "unharmed", False), (4, "unharmed", True), (9, "wounded", True), (16, "wounded-twice", True)],
)
def test_p99_a_knockout_does_half_the_levels_and_lasts_an_hour_a_point(margin, harm, out):
    game = duel(1)
    game.do(f"dice =2 =8 ={20 + margin} =20", "strike a b fists effect=knockout")  # 8 against 3 + 2
    figure = game.state.figures["b"]
    assert (figure.harm.condition, game.state.in_fight(figure)) == (harm, not out)
    assert ("3 hours" in game.text) is out


def test_p99_a_shot_cannot_knock_out():
    duel(a=PISTOL).refused("fire a b effect=knockout", "syntax")


@pytest.mark.parametrize(("away", "pool", "added"), [(2, "7D", None), (8, "7D", None), (20, "5D", "2D")])
def test_p99_prone_is_easier_nearby_and_harder_far_off(away, pool, added):
    game = duel(away, a=PISTOL)
    game.do("force stance b prone")
    assert game.do("plan fire a b")["pool"] == pool
    assert ("prone target +2D)" in game.text) is bool(added)


def test_p99_crouching_is_free_adds_1D_or_2D_on_the_move_and_halves_move():
    game = duel(a=PISTOL, b=PISTOL)
    game.do("stance a crouching", "plan fire b a")
    assert "crouching target +1D" in game.text
    assert game.state.figures["a"].actions().spent == 0
    game.refused("move a cruise 6")
    game.do("move a cruise 4", "plan fire b a")
    assert "crouching target +2D" in game.text


def test_p99_the_knocked_down_are_prone_targets_only_under_the_option_and_stand_for_an_action():
    game = duel(a=PISTOL)
    game.do("dice =24 =20", "damage b 4D")
    assert game.do("plan fire a b")["pool"] == "5D"
    assert game.do("option fallen_prone on", "plan fire a b")["pool"] == "7D"
    new_round(game, "empire")
    game.do("declare b 2", "stance b standing")
    figure = game.state.figures["b"]
    assert (figure.harm.prone, figure.actions().spent) == (False, 1)


def live_grenade():
    game = started(rebel(at=(10, 50), skills=GOOD, **GRENADIER), foe(at=(10, 40)))
    game.do("dice =30", "throw a 10,41 timer=yes")
    return game


def test_p95_thannik_rolls_13_and_hurls_the_grenade_to_medium_range():
    game = live_grenade()
    assert game.do("dice =13", "toss b") == {"pool": "2D", "total": 13, "to": [10, 60], "range": 20}
    assert [tuple(each.at) for each in game.state.charges] == [(10, 60)]


def test_p95_a_grenade_is_thrown_back_at_a_figure_and_goes_off_at_the_rounds_end():
    game = live_grenade()
    assert game.do("dice =20", "toss b a")["to"] == [10, 50]
    game.do("dice =30 =1 =1 =9", "end")
    assert (condition(game, "a"), condition(game, "b")) == ("dead", "unharmed")


def test_p95_with_no_live_grenade_in_reach_there_is_nothing_to_toss():
    assert "no live grenade" in live_grenade().refused("toss a")


def ambush(*totals):
    game = battle(rebel(hidden=True, **PISTOL), foe(), foe("c", (12, 45)), map=SURFACE, options={"react": "auto"})
    return game, game.do("dice " + " ".join(f"={each}" for each in totals), "ambush rebels")


def test_p98_whoever_meets_a_sneak_roll_is_not_surprised():
    game, data = ambush(12, 12, 11)
    assert (data["alert"], data["surprised"]) == (["b"], ["c"])
    assert all(each.audience == () for each in game.events if each.type == "rolled")
    assert "a" in game.view("empire").figures
    assert game.do("plan fire a b")["odds_if_dodged"] is not None
    assert game.do("plan fire a c")["odds_if_dodged"] is None


def test_p98_an_unspotted_ambusher_stays_hidden_and_one_that_all_spot_rolls_initiative():
    game, _data = ambush(12, 11, 11)
    assert game.state.ambush == "rebels"
    assert "a" not in game.view("empire").figures
    game, _data = ambush(12, 12, 13)
    assert (game.state.ambush, game.state.phase) == (None, "order")
