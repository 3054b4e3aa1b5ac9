"""The crew phase: posts, fatigue, sinking, fires, repairs and loading."""

import pytest

from tests.games.trafalgar.fleet import FAR, Battle, mars, pluton, ship

CLOSE = pluton((11, 10))
EMPTY = {"port": "empty", "starboard": "empty"}


def faces(game, check, *, then=""):
    """The faces of the crew phase's one die after which the check holds."""
    found = []
    game.until("crew", "allies")
    for die in range(1, 7):
        game.close(f"{die}{then}")
        found += [die] * bool(check())
        game.do("undo", "undo")
    return found


def loads(game):
    return game["mars"]["port"], game["mars"]["starboard"]


def test_T42_T43_posts_last_through_the_next_fire_phase_and_an_empty_deck_costs_a_die():
    game, found = Battle(mars(rate="three-decker"), pluton((12, 10), "E")), []
    assert game["mars"]["posts"] == {"guns": 3, "topside": 1}
    assert "out of phase" in game.until("fire").refused("assign mars guns 1")
    for guns in (2, 1, 0):
        found.append(game.order(f"assign mars guns {guns}").close().until("fire").do("plan fire mars pluton")["dice"])
    assert found == [18, 16, 1]  # it rakes, but with no gun crews there is exactly one die
    assert "one job" in game.until("crew").refused("assign mars guns 3 pumps 2")


def test_T42_by_the_other_reading_the_guns_are_always_manned():
    game = Battle(mars(), CLOSE, options={"jobs": "any"}).order("assign mars guns 0").close()
    assert game.do("plan fire mars pluton")["dice"] == 8


def test_T43_with_no_crew_alive_a_ship_strikes():
    game = Battle(mars(), pluton(), ship("aigle", "allies", (40, 40)))
    game.do("set pluton crews 1")
    game.shoot("5 1 1 1 1 1 1 6 1")
    assert game["pluton"]["fate"] == "struck"


@pytest.mark.parametrize(("veteran", "limit"), [(False, 4), (True, 5)])
def test_T44_tasks_go_on_to_the_limit_and_a_whole_turns_rest_recovers_one(veteran, limit):
    game = Battle(mars(veteran=veteran, **EMPTY), CLOSE)
    game.do("set mars fatigue 1", "set mars rudder no", "set mars fires 1")
    game.order("anchor mars", "grapple mars pluton").close("1 1 6" if veteran else "1 1")
    assert (game["mars"]["fatigue"], loads(game)) == (limit, ("empty", "round"))
    assert "too tired" in game.until("crew").refused("weigh mars")
    assert game.close()["mars"]["fatigue"] == limit - 1


def test_T44_by_the_other_reading_a_ship_does_one_task():
    game = Battle(mars(**EMPTY), CLOSE, options={"tasks": "one"}).order("anchor mars").close()
    assert (game["mars"]["fatigue"], loads(game)) == (1, ("empty", "round"))


@pytest.mark.parametrize(("reading", "fatigue"), [("each-task", 1), ("each-crew", 2), ("everything", 3)])
def test_T45_a_task_costs_one_fatigue_and_firing_and_one_reload_are_free(reading, fatigue):
    game = Battle(mars(), pluton(), options={"fatigue": reading})
    game.do("set mars fires 2")
    game.shoot("1 1 1 1 1 1 1")
    game.order("assign mars fires 2").close("1 1")
    assert (game["mars"]["fatigue"], loads(game)) == (fatigue, ("round", "round"))


@pytest.mark.parametrize(("reading", "load"), [("yes", "round"), ("no", "empty")])
def test_T46_an_exhausted_ship_reloads_one_side_defends_and_rolls_for_sinking(reading, load):
    game = Battle(mars(hull=7, **EMPTY), CLOSE, options={"exhausted_reload": reading})
    game.do("set mars fatigue 4")
    game.order("board pluton mars", side="allies").close("1 1 1 1 1 1", 3)
    assert "melee" in game.text
    assert (game["mars"]["fatigue"], loads(game)) == (4, ("empty", load))


def test_T47_the_tasks_come_in_order_so_nobody_cuts_free_before_being_boarded():
    game = Battle(mars(rate="four-decker", hull=9, veteran=True), CLOSE).order("grapple mars pluton").close("1 1")
    game.do("set mars fires 1", "set mars rudder no", "set mars fatigue 0")
    game.order("load mars port chain", "cut mars pluton", "board mars pluton 1", "anchor mars").close(
        "1 1 1 6 6 6 6 1", 3
    )
    steps = ["sinking-check", "doused", "anchored", "rudder-mended", "boarding", "cut-free", "loaded"]
    assert [event.type for event in game.events if event.type in steps] == steps


@pytest.mark.parametrize(("crews", "douse"), [(1, [1, 2]), (2, [1, 2, 3]), (3, [1, 2, 3]), (4, [1, 2, 3, 4])])
def test_T48_a_fire_is_doused_one_time_in_three_with_one_off_for_each_pair(crews, douse):
    game = Battle(mars(rate="four-decker"), FAR)
    game.do("set mars fires 1")
    assert faces(game.order(f"assign mars fires {crews}"), lambda: not game["mars"]["fires"]) == douse


@pytest.mark.parametrize(("crews", "cut"), [(1, [1, 2]), (2, [1, 2, 3])])
def test_T48_T54_a_ship_cuts_free_one_time_in_three_or_in_two_with_a_pair(crews, cut):
    game = Battle(mars(), CLOSE).order("grapple mars pluton").close("1")
    assert faces(game.order(f"cut mars pluton {crews}"), lambda: not game["mars"]["joined"]) == cut


@pytest.mark.parametrize(("pumps", "strikes", "sinks"), [(0, [4, 5], [6]), (1, [4, 5], [6]), (2, [5, 6], [])])
def test_T49_a_ship_in_the_grey_zone_rolls_once_a_turn_less_its_pumps(pumps, strikes, sinks):
    game = Battle(mars(hull=7), FAR).order(f"assign mars pumps {pumps}")
    assert faces(game, lambda: game["mars"]["fate"] == "struck") == strikes
    assert faces(game, lambda: game["mars"]["fate"] == "sunk") == sinks


def test_T49_the_log_gives_the_roll_after_the_pumps_and_only_their_side_hears_of_them():
    game = Battle(mars(hull=7), FAR).order("assign mars pumps 2").close("4")
    assert "-1 on the die, so its 4 counts as 3" in game.text
    assert "its roll comes to 3 (it strikes on 4" in game.text
    assert [event.audience for event in game.events if "die" in event.values] == [("british",)]


def test_T49_the_roll_begins_in_the_turn_that_the_zone_is_entered():
    game = Battle(mars(), pluton(hull=8)).close()
    game.shoot("5 1 1 1 1 1 1 1")
    assert game.close("4")["pluton"]["fate"] == "struck"


def test_T50_T51_each_fire_left_costs_a_hull_and_each_failed_try_helps_the_next():
    game = Battle(mars(), FAR)
    game.do("set mars fires 2")
    assert [(game.close(dice)["mars"]["fires"], game["mars"]["hull"]) for dice in ("3 6", "3 4", "4")] == [
        (2, 19),
        (1, 18),
        (0, 18),
    ]


def test_routine_posts_a_spare_crew_and_sends_it_back_unless_it_is_turned_off():
    game = Battle(mars(), FAR)
    game.do("set mars fires 1")
    assert game.until("crew")["mars"]["posts"] == {"guns": 2, "fires": 1}
    assert game.close("1").order("routine mars no")["mars"]["posts"] == {"guns": 2, "topside": 1}
    game.close().do("set mars fires 1", "set mars rudder no")
    assert (game.close()["mars"]["hull"], game["mars"]["fatigue"]) == (20, 0)


def test_T52_crews_and_a_leader_go_to_a_touching_friend_with_room():
    game = Battle(mars(leader=1), ship("ajax", "british", (11, 11)), ship("orion", "british", (12, 10)), FAR)
    game.until("crew").do("set ajax crews 2")
    assert "not touching" in game.refused("transfer mars orion 1")
    assert "complement" in game.refused("transfer mars ajax 2")
    game.order("transfer mars ajax 1 leader=yes").close()
    assert [[game[id][key] for key in ("crews", "leader", "fatigue")] for id in ("mars", "ajax")] == [
        [2, None, 1],
        [3, 1, 0],
    ]


def test_T53_a_grapple_holds_one_time_in_three_and_always_if_both_agree():
    game = Battle(mars(), CLOSE, ship("ajax", "british", (9, 9)), ship("aigle", "allies", (12, 10)))
    assert "not touching" in game.until("crew").refused("grapple mars aigle")
    assert faces(
        game.order("grapple mars pluton", "grapple mars ajax"), lambda: "pluton" in game["mars"]["joined"]
    ) == [1, 2]
    game.do("grapple pluton mars", "dice 6", "next")
    assert (sorted(game["mars"]["joined"]), game["mars"]["fatigue"]) == (["ajax", "pluton"], 1)


def test_T54_a_fallen_masts_wreckage_masks_one_broadside_until_it_is_cleared():
    game = Battle(mars(), pluton(), ship("ajax", "british", (16, 10)))
    game.shoot("5 1 1 1 1 1 1 6 4")
    target = "mars" if game.state.ships["pluton"].batteries["port"].wreckage else "ajax"
    assert "Wreckage masks" in game.close("3").refused(f"plan fire pluton {target}")
    assert game.do(f"plan fire pluton {'ajax' if target == 'mars' else 'mars'}")["dice"] == 7
    assert game.close("2").do(f"plan fire pluton {target}")["dice"] == 7


def test_T55_a_rudder_is_mended_one_time_in_six_and_till_then_the_ship_drifts():
    game = Battle(mars(), FAR, strength="strong")
    game.do("set mars rudder no")
    assert "rudder" in game.refused("plan move mars 1")
    assert faces(game, lambda: game["mars"]["rudder"]) == [1]
    assert (game.close("1")["mars"]["at"], game["mars"]["fatigue"], game["mars"]["allowance"]) == ([11, 10], 1, 4)


def test_T63_guns_reload_with_the_same_shot_and_only_the_second_side_tires():
    game = Battle(mars(starboard="chain"), pluton())
    game.shoot("1 1 1 1 1 1 1")
    assert (loads(game), loads(game.close()), game["mars"]["fatigue"]) == (("round", "empty"), ("round", "chain"), 0)
    assert loads(game.order("load mars both grape")) == ("round", "chain")
    assert (loads(game.close()), game["mars"]["fatigue"]) == (("grape", "grape"), 1)


def test_T63_one_order_chooses_the_shot_of_a_fleet():
    game = Battle(mars(), ship("ajax", "british", (20, 20)), FAR).order("load all port chain").close()
    assert [game[id]["port"] for id in ("mars", "ajax", "pluton")] == ["chain", "chain", "round"]


def test_T64_after_hot_shot_a_side_is_silent_two_turns_before_other_shot():
    game = Battle(mars(starboard="hot", leader=0), pluton())
    game.shoot("1 1 1 1 1 1 1")
    game.order("load mars starboard round")
    assert [game.close()["mars"]["starboard"] for _ in range(3)] == ["empty", "empty", "round"]


@pytest.mark.parametrize(("reading", "loading"), [("low-loads", [1, 2]), ("low-burns", [3, 4, 5, 6])])
def test_T65_hot_shot_loads_one_time_in_three_and_needs_a_leader(reading, loading):
    game = Battle(mars(leader=0), FAR, options={"hot_shot": reading}).order("load mars port hot")
    assert faces(game, lambda: (game["mars"]["port"], game["mars"]["fires"]) == ("hot", 0)) == loading
    assert len(faces(game, lambda: (game["mars"]["port"], game["mars"]["fires"]) == ("empty", 1))) == 6 - len(loading)
    assert "leader" in game.refused("load pluton port hot")


def test_T50_T65_a_fire_from_hot_shot_silences_its_side():
    game = Battle(mars(leader=0), pluton()).order("load mars starboard hot").close("3")
    game.order("load mars starboard round").close("6")
    assert "A fire silences" in game.refused("plan fire mars pluton")
    assert game.close("1").do("plan fire mars pluton")["dice"] == 7


def test_T65_with_no_leader_round_shot_follows_hot():
    game = Battle(mars(starboard="hot"), pluton())
    game.shoot("1 1 1 1 1 1 1")
    assert [game.close()["mars"]["starboard"] for _ in range(3)] == ["empty", "empty", "round"]


def test_T68_double_shot_takes_two_crew_phases_and_is_a_reload_in_both():
    game = Battle(mars(), CLOSE).order("load mars starboard double", "load mars port chain").close()
    assert (loads(game), game["mars"]["fatigue"]) == (("chain", "empty"), 1)
    game.order("load mars port round").close()
    assert (loads(game), game["mars"]["fatigue"]) == (("round", "double"), 2)


def test_belay_takes_back_the_phases_orders_and_their_crews():
    game = Battle(mars(), CLOSE).order("board mars pluton", "anchor mars", "belay mars").close()
    assert [game["mars"][key] for key in ("posts", "anchored", "fatigue")] == [{"guns": 2, "topside": 1}, False, 0]


def test_a_second_posting_takes_from_the_guns_and_leaves_the_first():
    game = Battle(mars(rate="four-decker"), FAR).order("assign mars fires 2", "assign mars pumps 2")
    assert game["mars"]["posts"] == {"guns": 1, "fires": 2, "pumps": 2}
