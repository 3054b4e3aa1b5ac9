"""Manoeuvres and what they add (D11-D16)."""

import pytest

from sw_console.games.d6.rules.movement.path import format_path, read_path
from tests.support import SKY, SPACE, SURFACE, battle, figure

GROUND = SURFACE | {"square": 50}


def mover(template="x-wing", map=SPACE, **more):
    return battle(figure("a", template, "rebels", (30, 40), **{"speed": "cruise"} | more), map=map)


def plan(game, move):
    return game.do(f"plan move a {move}")


@pytest.mark.parametrize("text", ["2r6", "4>2 r 2", "8u8", "o", "4<1^2 l 3v1", "2 ^3 2", "3j2s1", "2 3"])
def test_a_path_reads_back_as_it_is_written(text):
    assert format_path(read_path(text)) == text


@pytest.mark.parametrize("text", ["2x6", "4>", ">2", "-3", "2.5", "99999", "9999999999999"])
def test_a_bad_path_is_a_syntax_error(text):
    assert mover().refused(f"plan move a cruise {text}", "syntax")


def test_D11_a_slip_costs_the_distance_and_keeps_the_facing():
    move = plan(mover(facing="E"), "cruise 5<3")
    assert (move["to"], move["facing"], move["cost"]) == ([35, 37], "E", 7)
    assert "off the diagonal" in mover().refused("plan move a cruise 3<3")


def test_D12_the_quarter_is_of_the_paths_own_cost_and_slips_count():
    game = mover()
    assert plan(game, "cruise 1r3")["to"] == [33, 39]
    assert "needs 2 squares first (a quarter of 5" in game.refused("plan move a cruise 1r4")
    assert plan(game, "high 2>1 r 9")["cost"] == 12
    assert "this path has 1" in game.refused("plan move a cruise 4r1r3")


def test_D12_a_path_may_end_on_one_turn():
    assert plan(mover(), "cruise 4l")["facing"] == "W"
    mover().refused("plan move a cruise 4ll")


def test_D12_a_stopped_craft_cannot_turn_and_a_stopped_character_can():
    assert "cannot turn" in mover(speed="stopped").refused("plan move a stopped r")
    assert plan(mover("human", SURFACE), "stopped u")["facing"] == "S"


@pytest.mark.parametrize("flies", [False, True])
def test_D12_a_walking_character_turns_at_will_with_no_modifier(flies):
    move = plan(mover("human", SURFACE | {"terrain": "difficult"}, flies=flies), "cruise r1u5l")
    assert (move["to"], move["facing"], move["difficulty"]) == ([26, 40], "S", 18)


def test_D13_one_half_loop_with_no_turn_and_only_in_flight():
    assert "one half-loop at most" in mover().refused("plan move a high 8u4r4")
    assert "one half-loop at most" in mover().refused("plan move a high 8u4u4")
    assert "two turns" in mover("speeder-bike", GROUND).refused("plan move a high 3u2")
    assert "two turns" in mover("human", SURFACE).refused("plan move a high 6u4")


def test_D13_the_freighter_cannot_follow_the_tie_round():
    game = battle(
        figure("tie", "tie-fighter", "empire", (30, 38), speed="cruise"),
        figure("a", "yt-1300", "rebels", (30, 40), speed="cruise"),
    )
    game.do("initiative empire", "move tie cruise 5u3")
    assert game.do("range tie a") == {"range": 4, "arc": "front"}
    assert plan(game, "high 6u2")["to"] == [30, 36]  # its furthest, which is not behind the TIE
    game.refused("plan move a high 7u1")
    game.refused("plan move a all-out 12u4")
    game.do("dice =20", "move a high 2r6")
    assert game.do("range tie a")["arc"] == "left"


def test_D14_a_loop_is_the_whole_move_and_may_change_the_level():
    game = mover()
    assert "whole move" in game.refused("plan move a cruise 4o")
    move = game.do("initiative rebels", "dice =21", "move a high o")
    assert (move["to"], move["facing"], move["cost"], game.status("a")["speed"]) == ([30, 40], "N", 8, "high")
    assert "Only flyers" in mover("at-st", GROUND).refused("plan move a cruise o")


@pytest.mark.parametrize(("at", "difficulty"), [("30,38", 25), ("30,42", 25), ("30,43", None), ("31,40", None)])
def test_D14_a_loop_sweeps_a_quarter_ahead_and_astern(at, difficulty):
    game = mover()
    game.do(f"paint trees {at}")
    assert plan(game, "high o")["difficulty"] == (difficulty or 8) + 13


def test_D14_a_failed_loop_hits_what_it_sweeps():
    game = mover()
    game.do("paint debris 30,42", "initiative rebels", "dice =10 =1 =9", "move a high o")
    assert "a hits the debris" in game.text


def test_D14_a_loop_can_risk_a_collision():
    game = battle(figure("a", "x-wing", "x", (9, 9), speed="cruise"), figure("b", "x-wing", "y", (9, 12)))
    assert plan(game, "high o risk=b")["difficulty"] == 8 + 13 + 8


def test_D15_a_gentle_climb_works_like_a_slip():
    game = mover(map=SKY, altitude=100)
    move = game.do("initiative rebels", "move a cruise 5^3")
    assert (move["to"], move["cost"], game.state.figures["a"].altitude) == ([30, 35], 7, 250)


def test_D15_a_vertical_climb_needs_a_quarter_before_it_and_before_levelling_out():
    game = mover(map=SKY)
    assert plan(game, "cruise 2 ^2 2")["altitude"] == 100
    assert plan(game, "cruise 5 ^1")["altitude"] == 50
    assert "Going vertical" in game.refused("plan move a cruise 1 ^3 2")
    assert "Levelling out" in game.refused("plan move a cruise 3 ^1 2")
    assert "Going vertical" in game.refused("plan move a cruise ^4 u 2")


def test_D15_the_ground_and_the_ceiling_bound_it():
    game = mover("snowspeeder", SKY, altitude=100)
    assert [plan(game, f"cruise {path}")["altitude"] for path in ("4v2", "4^3")] == [0, 250]
    assert "into the ground" in game.refused("plan move a cruise 4v3")
    assert "no higher than 250 m" in game.refused("plan move a cruise 5^4")
    assert "atmosphere" in mover().refused("plan move a cruise 4^2")


def test_D15_gravity_takes_from_a_climb_and_adds_to_a_dive():
    game = mover(map=SKY, altitude=500, move=400)
    game.do("option gravity quarter")
    assert [plan(game, f"cruise {path}")["cost"] for path in ("5^1", "9v1")] == [6, 10]
    game.refused("plan move a cruise 6^1")
    game.refused("plan move a cruise 10v1")


def test_D15_a_flyer_passes_over_what_is_lower():
    game = mover(map=SKY)
    game.do("paint wall 30,36")
    game.refused("plan move a cruise 6")
    assert plan(game, "cruise 2^1 3")["to"] == [30, 35]


@pytest.mark.parametrize(
    ("map", "move", "added"),
    [
        *[(GROUND, *each) for each in [("7>1", 3), ("4r4", 11), ("4u4", 11), ("4s4", 10), ("4j4", 13)]],
        *[(SKY, *each) for each in [("7>1", 0), ("4r4", 8), ("4u4", 11), ("7^1", 3), ("4 ^4", 13), ("o", 23)]],
        *[(SPACE, *each) for each in [("7>1", 0), ("4r4", 3), ("4u4", 8), ("o", 13), ("8 spiral=180", 10)]],
        (SKY, "8 spiral=180", 20),
        (GROUND, "3>1 r 4>1 l", 28),
        *[(SPACE, f"8 stunt={kind}", n) for kind, n in [("slight", 3), ("some", 8), ("great", 13), ("extreme", 16)]],
    ],
)
def test_D16_modifiers_are_the_middle_of_the_range_and_add_up(map, move, added):
    assert plan(mover(map=map), f"high {move}")["difficulty"] == 8 + added


@pytest.mark.parametrize(
    ("map", "move"), [(SPACE, "4j4"), (SKY, "4s4"), (GROUND, "o"), (GROUND, "7^1"), (GROUND, "8 spiral=90")]
)
def test_D16_each_setting_allows_only_its_own_manoeuvres(map, move):
    assert "(D1" in mover(map=map).refused(f"plan move a high {move}")


def test_D16_modifiers_apply_only_to_a_rolled_move_and_turns_only_at_speed():
    assert plan(mover(), "cruise 4u4")["action"] == "automatic"
    rough = mover(map=GROUND | {"terrain": "difficult"})
    assert plan(rough, "cruise 3>1 r 2")["difficulty"] == 18
    assert plan(rough, "cruise 4u2")["difficulty"] == 29


def test_D16_without_a_flight_suit_a_climb_in_atmosphere_is_harder():
    game = mover(map=SKY, flight_suit=False)
    assert [plan(game, f"high {path}")["difficulty"] for path in ("7^1", "4r4")] == [8 + 3 + 8, 8 + 8]
    assert plan(mover(flight_suit=False), "high o")["difficulty"] == 21
