"""Both stages of boarding, leaders and prizes."""

import pytest

from sw_console.games.trafalgar.rules.boarding import needs
from tests.games.trafalgar.fleet import Battle, mars, pluton, ship

WINS, FAILS = "1 1", "6 6"
RESERVES = ship("aigle", "allies", (40, 40)), ship("orion", "british", (30, 30))


def grappled(own=None, other=None, *more, **options):
    game = Battle(mars(**own or {}), pluton((11, 10), **other or {}), *more, *RESERVES, options=options)
    game.order("grapple mars pluton").close("1").close()
    return game


def on_deck(order="board mars pluton", defence=3, **more):
    return grappled(**more).order(order).close(f"{WINS} {FAILS}", defence)


def fights(game):
    return [(each.attacker, each.stage) for each in game.state.boardings]


def rolls(game):
    return [
        [event.values.get(key) for key in ("own", "enemy", "needs")]
        for event in game.events
        if event.type == "boarding-roll"
    ]


@pytest.mark.parametrize(
    ("attack", "defence", "after"),
    [(WINS, WINS, [("mars", 1)]), (WINS, FAILS, [("mars", 2)]), (FAILS, WINS, [("pluton", 2)]), (FAILS, FAILS, [])],
)
def test_T56_the_first_stage_is_for_the_deck(attack, defence, after):
    game = grappled().order("board mars pluton").close(f"{attack} {defence}", 3)
    assert (fights(game), game["pluton"]["fate"], game["mars"]["joined"]) == (after, "fighting", ["pluton"])


@pytest.mark.parametrize(
    ("attack", "defence", "after", "fate"),
    [
        (WINS, WINS, [("mars", 2)], "fighting"),
        (WINS, FAILS, [], "prize"),
        (FAILS, WINS, [("pluton", 2)], "fighting"),
        (FAILS, FAILS, [], "fighting"),
    ],
)
def test_T56_the_second_stage_is_for_the_ship(attack, defence, after, fate):
    game = on_deck().close(f"{attack} {defence}", 3)
    assert (fights(game), game["pluton"]["fate"], game["mars"]["joined"]) == (after, fate, ["pluton"])


def test_T56_by_the_other_reading_one_win_takes_the_ship():
    assert on_deck(boarding="one-stage")["pluton"]["fate"] == "prize"


def test_T57_the_ratio_is_rounded_down_to_a_column():
    ratios = [(1, 5), (1, 3), (2, 5), (1, 2), (2, 3), (3, 4), (2, 2), (4, 3), (3, 2), (2, 1), (5, 2), (3, 1), (9, 1)]
    battle = grappled().state
    assert [needs(battle, *ratio) for ratio in ratios] == [3, 3, 3, 5, 6, 6, 7, 7, 8, 9, 9, 11, 11]


def test_T57_each_side_rolls_at_or_under_by_its_own_ratio():
    game = grappled().order("board mars pluton").close("=8 =7", 2)
    assert (rolls(game), fights(game)) == ([[3, 2, 8], [2, 3, 6]], [("mars", 2)])


def test_T42_T57_crews_at_the_fires_do_not_defend_and_the_unopposed_succeed():
    game = grappled()
    game.do("set pluton fires 1")
    game.order("board mars pluton").order("assign pluton fires 3", side="allies").close("1")
    assert fights(game) == [("mars", 2)]


def test_T58_a_defender_who_wins_fights_next_on_the_attackers_deck():
    game = grappled().order("board mars pluton").close(f"{FAILS} {WINS}", 2).close(f"{WINS} {FAILS}", 3)
    assert (rolls(game)[0], game["mars"]["fate"], game["mars"]["side"]) == ([2, 3, 6], "prize", "allies")
    other = grappled(defence_gains="own-deck").order("board mars pluton").close(f"{FAILS} {WINS}", 2)
    assert fights(other) == []


def test_T59_a_melee_costs_no_crews_ties_them_up_and_ends_when_the_attacker_is_spent():
    game = grappled().order("board mars pluton")
    for _ in range(3):
        game.close(f"{WINS} {WINS}", 3)
    assert "tied up" in game.until("crew").refused("assign mars guns 2")
    game.close(f"{WINS} {WINS}", 3)
    assert [game[id]["posts"] for id in ("mars", "pluton")] == [{"boarding": 3}, {"defence": 3}]
    assert fights(game.close()) == []
    assert game.until("crew")["mars"]["posts"] == {"guns": 2, "topside": 1}


def test_T59_boarders_can_be_recalled():
    assert fights(on_deck().order("recall mars", "assign mars guns 2").close()) == []


@pytest.mark.parametrize(("leader", "order", "strength"), [(2, " leader=yes", 5), (2, "", 3), (-1, " leader=yes", 3)])
def test_T60_a_committed_leader_adds_their_value_and_never_subtracts(leader, order, strength):
    game = on_deck(f"board mars pluton{order}", "3+leader", own={"leader": leader}, other={"leader": 1})
    assert rolls(game)[0][:2] == [strength, 4]


def test_T60_a_leader_dies_only_when_thrown_off_the_deck_or_with_the_ship():
    led = {"own": {"leader": 2}, "other": {"leader": 1}}
    repelled = grappled(**led).order("board mars pluton leader=yes").close(f"{FAILS} {FAILS}", "3+leader")
    thrown = on_deck("board mars pluton leader=yes", **led).close(f"{FAILS} {FAILS}", "3+leader")
    taken = on_deck("board mars pluton leader=yes", **led).close(f"{WINS} {FAILS}", "3+leader")
    assert "pluton's leader falls" in taken.text
    found = [(game["mars"]["leader"], game["pluton"]["leader"]) for game in (repelled, thrown, taken)]
    assert found == [(2, 1), (None, 1), (None, 2)]


def test_T61_the_defender_commits_after_the_attack_and_each_tires_by_one():
    game = grappled().order("board mars pluton 2")
    question = game.do("next", f"dice {FAILS} {FAILS}", "next")["question"]
    assert (question["seat"], question["choices"]) == ("allies", ["3", "2", "1"])
    game.refused("answer 1", "forbidden", "british")
    game.do("answer 1", seat="allies")
    assert [game[id]["fatigue"] for id in ("mars", "pluton")] == [1, 1]
    assert game["pluton"]["posts"] == {"guns": 2, "defence": 1}


def test_T62_when_both_board_the_initiative_attacks_and_there_is_one_round():
    game = grappled().order("board mars pluton").order("board pluton mars", side="allies").close(f"{WINS} {WINS}", 3)
    assert (fights(game), len(rolls(game))) == ([("mars", 1)], 2)


def test_T62_attackers_on_one_ship_pool():
    game = grappled(None, None, ship("ajax", "british", (12, 10)))
    game.order("board mars pluton", "board ajax pluton").close(f"1 {WINS} {FAILS}", 3)
    assert rolls(game) == [[6, 3, 9], [3, 6, 5]]


def test_T42_T62_a_ships_boarders_cannot_also_defend_it_against_a_third():
    game = grappled(None, None, ship("argus", "allies", (9, 10)))
    game.order("board mars pluton 2").order("board argus mars", side="allies").close(
        f"1 {WINS} {WINS} {WINS} {WINS}", 3
    )
    assert [each[:2] for each in rolls(game)] == [[2, 3], [3, 2], [3, 1], [1, 3]]


def test_T62_nobody_cuts_free_with_boarders_aboard():
    assert "boarders aboard" in on_deck().until("crew", "allies").refused("cut pluton mars")


def test_T22_a_prize_sails_but_does_not_fire_and_can_be_retaken():
    game = Battle(mars(), pluton((11, 10)), ship("argus", "allies", (12, 10)))
    game.do("set pluton fate struck")
    assert "does not sail" in game.refused("plan move pluton 1")
    assert "a friend or a prize" in game.until("crew").refused("tow mars pluton")
    game.order("transfer mars pluton 1").close()
    assert [game["pluton"][key] for key in ("side", "fate", "crews", "allowance")] == ["british", "prize", 1, 3]
    assert "does not fire" in game.refused("plan fire pluton argus")
    game.order("tow mars pluton").order("board argus pluton", side="allies").close(f"1 {WINS} {FAILS}").close(
        f"{WINS} {FAILS}"
    )
    assert [game["pluton"][key] for key in ("side", "fate", "crews")] == ["allies", "fighting", 3]
    assert (game["mars"]["tows"], game.status()["scores"]["british"]) == (None, 0)


def test_a_boarding_that_the_gm_forces_early_keeps_its_crews_until_the_crew_phase():
    game = grappled().until("fire")
    game.do("force board mars pluton")
    assert fights(game.close(f"{WINS} {FAILS}", 3)) == [("mars", 2)]


def _with_a_prize(fatigue):
    """Mars and the prize are grappled, and the battle goes on."""
    game = Battle(mars(), pluton((11, 10)), ship("far", "allies", (50, 50)))
    game.order("grapple mars pluton").close("1")
    game.do("set pluton fate struck")
    game.order("transfer mars pluton 1").close()
    game.until("crew").do(f"set mars fatigue {fatigue}")
    return game


@pytest.mark.parametrize(
    ("order", "key", "value"), [("cut mars pluton", "joined", []), ("tow mars pluton", "tows", "pluton")]
)
def test_T36_T46_an_exhausted_ship_still_gives_the_orders_that_cost_nothing(order, key, value):
    game = _with_a_prize(fatigue=4).order(order).close()
    assert (game["mars"][key], game["mars"]["fatigue"]) == (value, 3)
