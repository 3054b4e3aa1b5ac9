"""Close formation (D18)."""

import pytest

from tests.support import battle, figure


def flight(*templates, speed="cruise"):
    ships = [
        figure(f"f{n}", template, "rebels", (9, 40), speed=speed, formation="red")
        for n, template in enumerate(templates)
    ]
    game = battle(*ships)
    game.do("initiative rebels")
    return game


def squares(game):
    return [tuple(each.at) for each in game.state.everyone]


@pytest.mark.parametrize(("templates", "added"), [(["a-wing", "yt-1300"], 5), (["x-wing"] * 6, 25)])
def test_D18_each_figure_after_the_first_adds_five(templates, added):
    assert flight(*templates).do("plan move f0 high 8")["difficulty"] == 8 + added


def test_D18_a_formation_moves_as_one_on_each_pilots_action():
    game = flight("x-wing", "x-wing")
    game.do("move f0 cruise 2r4")
    assert (squares(game), game.status("f1")["facing"], game.status()["phase"]) == ([(13, 38)] * 2, "E", "end")


def test_D18_it_flies_no_further_than_its_slowest():
    assert "4 to 7 squares" in flight("x-wing", "y-wing").refused("move f0 cruise 8")


def test_D18_a_failure_falls_on_all_and_each_then_drifts_once():
    game = flight("x-wing", "x-wing")
    game.do("dice =5", "move f0 high 8", "end", "initiative rebels", "end")
    assert squares(game) == [(9, 34)] * 2


def test_D18_the_roll_may_be_a_combined_action():
    game = flight("x-wing", "x-wing", "x-wing")
    game.do("declare f0 2", "dice =20", "combine f0 easy f0 f1 f2")
    assert game.do("plan move f0 high 8")["pool"] == "8D"


def test_D18_a_wingman_with_no_action_left_gets_no_free_ride():
    game = flight("x-wing", "x-wing")
    game.do("declare f0 2", "act f0 waves", "act f1 waves")
    assert "f1, in the formation, has no action left" in game.refused("move f0 cruise 4")
    game.do("move f0 cautious 2")
    assert squares(game) == [(9, 38)] * 2


def test_D18_all_out_needs_every_pilot_free():
    game = flight("x-wing", "x-wing", speed="high")
    game.do("force act f1 waves")
    assert "cannot go all-out" in game.refused("move f0 all-out 16")


@pytest.mark.parametrize(("frozen", "free"), [("f0", "f1"), ("f1", "f0")])
def test_D18_a_ship_out_of_control_leaves_the_formation(frozen, free):
    game = flight("x-wing", "x-wing", speed="cautious")
    game.do("dice =30 =1", f"damage {frozen} 1D ion", "end")
    assert (game.status(frozen)["at"], game.status(free)["at"]) == ([9, 38], [9, 40])


def test_D18_a_formation_goes_straight_on_together():
    game = flight("x-wing", "a-wing")
    game.do("end")
    assert squares(game) == [(9, 34)] * 2
