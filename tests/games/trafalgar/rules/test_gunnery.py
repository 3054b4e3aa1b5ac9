"""Broadsides, and the five kinds of shot."""

import pytest

from sw_console.engine.grid import Square
from sw_console.games.trafalgar.rules.geometry import line_of_fire
from tests.games.trafalgar.fleet import Battle, mars, pluton, ship

MISSES = " 1" * 6
"""With one hit, the seven dice of a 74 at medium range."""
CLOSE = pluton((11, 10))


def plan(*ships, line="fire mars pluton", **more):
    return Battle(*ships, **more).do(f"plan {line}")


@pytest.mark.parametrize(("at", "away"), [((11, 11), 1), ((12, 11), 2), ((12, 12), 3), ((15, 13), 6), ((10, 17), 7)])
def test_T4_range_is_the_longer_axis_plus_half_the_shorter(at, away):
    assert Battle(mars(), pluton(at)).do("range mars pluton")["range"] == away


@pytest.mark.parametrize(
    ("to", "crossed"),
    [((2, 2), [(1, 1)]), ((2, 1), [(1, 0), (1, 1)]), ((-3, 1), [(-1, 0), (-2, 1)]), ((1, 1), []), ((0, -2), [(0, -1)])],
)
def test_T4_the_line_of_fire_crosses_insides_and_not_corners(to, crossed):
    assert line_of_fire(Square(0, 0), Square(*to)) == crossed


@pytest.mark.parametrize(
    ("heading", "at", "side"),
    [
        ("N", (13, 7), "starboard"),
        ("N", (7, 13), "port"),
        ("N", (12, 7), None),
        ("NE", (10, 7), "port"),
        ("NE", (13, 9), None),
    ],
)
def test_T12_a_broadside_bears_within_45_degrees_of_the_beam(heading, at, side):
    assert Battle(mars(heading=heading), pluton(at)).do("range mars pluton")["broadside"] == side


def test_T12_both_sides_start_loaded_and_each_fires_once():
    game = Battle(mars(), pluton(), ship("aigle", "allies", (7, 10))).until("fire")
    assert (game["mars"]["port"], game["mars"]["starboard"]) == ("round", "round")
    game.do("fire mars pluton", "fire mars aigle")
    assert "has fired" in game.refused("fire mars pluton")


def test_T13_range_costs_its_bands_dice():
    assert [plan(mars(), pluton((10 + away, 10)))["dice"] for away in range(1, 9)] == [8, 8, 7, 7, 6, 6, 5, 5]
    assert "carries 8" in Battle(mars(), pluton((19, 10))).refused("plan fire mars pluton")
    assert plan(mars(), pluton(), options={"range_costs": "distance"})["dice"] == 5


@pytest.mark.parametrize(
    ("rate", "power", "hull", "crews"),
    [
        ("four-decker", 11, 30, 5),
        ("three-decker", 10, 26, 4),
        ("80", 9, 23, 3),
        ("74", 8, 21, 3),
        ("64", 6, 17, 3),
        ("frigate", 4, 12, 2),
        ("corvette", 2, 6, 2),
    ],
)
def test_T41_each_class_has_its_power_hull_and_crews(rate, power, hull, crews):
    game = Battle(mars(rate=rate), CLOSE)
    assert (game.do("plan fire mars pluton")["dice"], game["mars"]["hull"], game["mars"]["crews"]) == (
        power,
        hull,
        crews,
    )


def test_T3_a_penalty_is_a_die_or_by_the_other_reading_a_pip():
    usual, other = (plan(mars(), pluton(), options={"less_a_die": each}) for each in ("dice", "pips"))
    assert [(each["dice"], each["hit_on"]) for each in (usual, other)] == [(7, 5), (8, 6)]


def test_T14_T23_the_grey_zone_halves_rounding_up_before_a_rake_and_other_damage_costs_nothing():
    assert plan(mars(hull=8), pluton())["dice"] == 7
    assert plan(mars(hull=7), pluton())["dice"] == 4
    assert plan(mars(hull=7), pluton(heading="W"))["dice"] == 8
    assert plan(mars(), pluton(hull=7))["dice"] == 7


def test_T14_there_is_no_shot_at_no_dice():
    assert "power 2, range -2" in Battle(mars(rate="corvette"), pluton((15, 10))).refused("plan fire mars pluton")


@pytest.mark.parametrize(("reading", "needs"), [("either", [5, 4, 4, 4]), ("both", [5, 5, 5, 4])])
def test_T15_veterans_or_point_blank_hit_on_four(reading, needs):
    pairs = [(mars(veteran=veteran), target) for veteran in (False, True) for target in (pluton(), CLOSE)]
    assert [plan(*pair, options={"four_plus": reading})["hit_on"] for pair in pairs] == needs


@pytest.mark.parametrize(
    ("veteran", "hull", "critical", "any_of_six"), [(False, 5 / 18, 1 / 18, 0.290), (True, 5 / 12, 1 / 12, 0.407)]
)
def test_T15_T16_the_chances_of_a_die_and_of_six(veteran, hull, critical, any_of_six):
    six = plan(mars(rate="64", veteran=veteran), pluton((12, 10)))
    assert (six["dice"], six["expected_hull"]) == (6, pytest.approx(6 * hull))
    assert six["critical_odds"] == pytest.approx(any_of_six, abs=0.0005)
    game, hulls, criticals = Battle(mars(rate="corvette", veteran=veteran), pluton()).until("fire"), 0, 0
    for first in range(1, 7):
        for second in range(1, 7):
            shot = game.do(f"dice {first} {second} 2", "fire mars pluton")
            hulls, criticals = hulls + shot["hull"], criticals + len(shot["criticals"])
            game.do("undo", "undo")
    assert (hulls / 36, criticals / 36) == pytest.approx((hull, critical))


def test_T16_by_the_other_reading_a_five_does_nothing():
    assert Battle(mars(), pluton(), options={"five": "nothing"}).shoot("5 6 1 1 1 1 1 5 4")["hull"] == 1


@pytest.mark.parametrize(
    ("dice", "changed"),
    [
        ("1", {"crews": 2}),
        ("2", {"rudder": False}),
        ("3", {"fires": 1}),
        ("5", {"hull": 19}),
        ("6 5", {"fires": 1}),
        ("6 6", {"hull": 0, "fate": "sunk"}),
    ],
)
def test_T17_a_critical_does_its_table_result_and_no_more(dice, changed):
    game = Battle(mars(), pluton(), ship("aigle", "allies", (40, 40)))
    game.shoot(f"5{MISSES} 6 {dice}")
    sound = {"hull": 21, "crews": 3, "rudder": True, "fires": 0, "fate": "fighting"}
    assert {key: game["pluton"][key] for key in sound} == sound | changed


@pytest.mark.parametrize(
    ("friend", "veteran", "dice", "needs"), [(2, False, 8, 5), (3, False, 7, 6), (5, False, 6, 7), (5, True, 6, 6)]
)
def test_T18_a_friend_in_the_way_takes_the_shot_at_its_own_range(friend, veteran, dice, needs):
    shot = plan(mars(veteran=veteran), ship("ajax", "british", (10 + friend, 10)), pluton((17, 10)))
    assert (shot["target"], shot["dice"], shot["hit_on"], shot["critical_odds"]) == ("ajax", dice, needs, 0)


def test_T18_friendly_fire_does_hull_but_no_critical_and_fire_all_avoids_it():
    game = Battle(mars(), ship("ajax", "british", (12, 10), starboard="empty"), pluton((14, 10))).until("fire")
    assert "clear target" in game.refused("fire all")
    game.shoot("5 6 1 1 1 1 1 1 6 2")
    assert (game["ajax"]["hull"], game["pluton"]["hull"]) == (20, 21)


def test_T18_by_the_other_reading_range_takes_pips_and_criticals_from_all_fire():
    shot = plan(mars(), pluton(), options={"range_pips": "all"})
    assert (shot["hit_on"], shot["critical_odds"]) == (6, 0)


@pytest.mark.parametrize("fate", ["fighting", "struck"])
def test_T19_an_enemy_or_a_hulk_in_the_way_is_the_only_target(fate):
    game = Battle(mars(), ship("aigle", "allies", (12, 10)), pluton((14, 10)))
    game.do(f"set aigle fate {fate}")
    assert "aigle is in the way" in game.refused("plan fire mars pluton")


@pytest.mark.parametrize(
    ("at", "heading", "rake", "dice", "factor"),
    [
        ((13, 10), "W", "bow", 14, 1),
        ((13, 10), "E", "stern", 14, 2),
        ((13, 11), "E", "stern", 14, 2),
        ((12, 11), "E", None, 8, 1),
        ((18, 10), "E", "stern", 10, 2),
    ],
)
def test_T20_a_rake_is_within_22_degrees_of_the_keel_at_any_range(at, heading, rake, dice, factor):
    shot = plan(mars(), pluton(at, heading))
    assert (shot["rake"], shot["dice"], shot["damage_factor"]) == (rake, dice, factor)


def test_T20_from_astern_hull_points_are_doubled_and_criticals_are_not():
    game = Battle(mars(rate="corvette"), pluton(heading="E"))
    game.shoot("5 5 1 6 5")
    assert game["pluton"]["hull"] == 21 - 2 - 2
    shot = plan(mars(), pluton(heading="E"), options={"stern_rake": "instead"})
    assert (shot["dice"], shot["damage_factor"]) == (7, 2)


def test_T21_T23_a_ship_that_will_sink_still_fires_as_it_was():
    game = Battle(mars(), pluton(hull=8), ship("aigle", "allies", (40, 40))).until("fire")
    game.do("dice 5 5 5 5 5 5 5 1 1 1 1 1 1 6 5", "fire mars pluton", "next")
    assert (game["pluton"]["hull"], game.do("fire pluton mars")["dice"]) == (8, 7)
    game.do("next")
    assert game["pluton"]["fate"] == "sunk"


def test_T22_a_ship_that_has_struck_neither_fires_nor_is_fired_on():
    game = Battle(mars(), pluton(), ship("aigle", "allies", (40, 40)))
    game.do("set pluton fate struck")
    assert "not a target" in game.refused("plan fire mars pluton")
    assert "does not fire" in game.refused("plan fire pluton mars")


def test_T24_joined_ships_fire_but_not_at_their_own_boarders():
    game = Battle(mars(), CLOSE).order("grapple mars pluton").close("1")
    assert game.do("plan fire mars pluton")["dice"] == 8
    game.order("board mars pluton 1").close("1 1 6 6", 3)
    assert "aboard pluton" in game.refused("plan fire mars pluton")
    assert game.do("plan fire pluton mars")["dice"] == 1


def test_fire_all_fires_every_clear_broadside_and_spares_a_target_that_is_done_for():
    fleet = mars(), ship("ajax", "british", (10, 12)), pluton((12, 11), hull=1), ship("aigle", "allies", (15, 14))
    shots = Battle(*fleet).until("fire").do("fire all")["broadsides"]
    assert [(each["id"], each["target"]) for each in shots] == [("mars", "pluton"), ("ajax", "aigle")]


def test_a_forced_broadside_outside_the_phase_does_its_damage_at_once():
    game = Battle(mars(), pluton()).until("move")
    game.do(f"dice 5{MISSES} 1", "force fire mars pluton")
    assert game["pluton"]["hull"] == 20


def test_T66_hot_shot_adds_fires_of_half_its_damage():
    game = Battle(mars(starboard="hot"), pluton())
    game.shoot("5 5 5 5 5 1 1 1 2 3 4 5")
    assert (game["pluton"]["hull"], game["pluton"]["fires"]) == (16, 2)


def test_T67_hot_shot_in_the_magazine_destroys_the_ship():
    game = Battle(mars(starboard="hot"), pluton())
    game.until("fire").do(f"dice 5{MISSES} 6 6", "fire mars pluton", "next", "next")
    assert game["pluton"]["fate"] == "sunk"


def test_T69_double_shot_doubles_the_hull_stacks_with_a_rake_and_its_criticals_tire_the_target():
    game = Battle(mars(starboard="double"), CLOSE)
    game.shoot(f"4 4{MISSES} 1 6 2")
    assert (game["pluton"]["hull"], game["pluton"]["fatigue"], game["mars"]["fatigue"]) == (19, 1, 0)
    assert plan(mars(starboard="double"), pluton((11, 10), "E"))["damage_factor"] == 4


def test_T69_by_the_other_reading_criticals_are_doubled_and_the_firer_tires():
    game = Battle(mars(starboard="double"), CLOSE, options={"double_shot": "criticals"})
    assert game.shoot(f"4 1{MISSES} 6 2 3")["criticals"] == ["rudder", "fire"]
    assert (game["pluton"]["fatigue"], game["mars"]["fatigue"]) == (0, 1)


@pytest.mark.parametrize(("shot", "reach", "dice"), [("chain", 4, 7), ("grape", 1, 8), ("double", 1, 8), ("hot", 8, 5)])
def test_T70_T72_each_shot_has_its_reach_and_stays_loaded_beyond_it(shot, reach, dice):
    assert plan(mars(starboard=shot), pluton((10 + reach, 10)))["dice"] == dice
    game = Battle(mars(starboard=shot), pluton((11 + reach, 10))).until("fire")
    assert f"carries {reach}" in game.refused("fire mars pluton")
    assert game["mars"]["starboard"] == shot


def test_T71_each_critical_of_chain_fells_a_mast_and_its_hits_do_hull():
    game = Battle(mars(starboard="chain"), pluton())
    game.shoot("5 5 5 1 1 1 1 6 6 1")
    assert (len(game["pluton"]["masts"]), game["pluton"]["hull"]) == (1, 20)


def test_T71_the_first_critical_of_grape_kills_a_crew_and_the_rest_use_the_table():
    game = Battle(mars(starboard="grape"), CLOSE)
    game.shoot("4 4 4 1 1 1 1 1 6 6 1 2")
    assert (game["pluton"]["crews"], game["pluton"]["rudder"], game["pluton"]["hull"]) == (2, False, 20)
    assert plan(mars(starboard="grape"), CLOSE, options={"chain_and_grape": "nothing"})["expected_hull"] == 0


def test_luck_ranks_a_broadside_among_all_that_its_dice_could_give():
    game = Battle(mars(rate="corvette"), pluton((12, 10))).until("fire")
    ranks = []
    for dice in ("1 1", "5 1 1", "5 5 1 1"):
        game.do(f"dice {dice}", "fire mars pluton")
        ranks.append(game.table.game.luck(game.events[-1]).rank)
        game.do("undo", "undo")
    assert ranks == pytest.approx([2 / 9, 6 / 9, 17 / 18])  # no hit, one and two come 4, 4 and 1 times in 9


@pytest.mark.parametrize(("shot", "reason"), [("hot", "before turn 4 (T64)"), ("double", "double-shotted (T68)")])
def test_T64_T68_guns_that_are_slow_to_load_say_why_they_cannot_fire(shot, reason):
    game = Battle(mars(starboard=shot), pluton((11, 10)))
    game.shoot("1 1 1 1 1 1 1 1")
    assert reason in game.close().until("fire").refused("fire mars pluton")


def test_T66_the_fires_of_hot_shot_are_not_called_criticals():
    data = Battle(mars(starboard="hot"), pluton()).shoot("5 5 1 1 1 1 1 1 1")
    assert (data["hull"], data["fires"], data["criticals"]) == (2, 1, [])
