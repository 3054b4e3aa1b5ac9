"""Failed moves, collisions and ramming (§14, D4, D17)."""

import re

import pytest

from tests.support import SPACE, SURFACE, battle, figure

HARD = {"terrain": "heroic"}


def damage(game):
    """Each blow of the last command, as whom it hit and its dice."""
    return re.findall(r"Damage to (\w+): (\d+D)", game.text)


def missing_by(missed, template, map, *setup):
    """Eight squares at cruise, against 35. Any damage does nothing."""
    game = battle(figure("a", template, "rebels", (9, 30), speed="cruise"), map=map | HARD)
    game.do(*setup, "initiative rebels", "declare a 2", f"dice ={35 - missed} =1 =9", "move a cruise 8")
    return game


def pool(game):
    return game.do("plan move a cautious")["pool"]


@pytest.mark.parametrize(
    ("missed", "covered", "now", "next"),
    [(1, 8, "6D", "8D"), (3, 8, "6D", "8D"), (4, 4, "4D", "7D"), (6, 4, "4D", "7D")],
)
def test_a_small_miss_costs_dice_for_this_round_and_perhaps_the_next(missed, covered, now, next):
    game = missing_by(missed, "x-wing", SPACE)
    assert (game.status("a")["at"], pool(game)) == ([9, 30 - covered], now)
    game.do("end", "initiative rebels")
    assert pool(game) == next
    game.do("dice clear", "dice =40", "move a cruise", "end")
    assert pool(game) == "8D"


@pytest.mark.parametrize("missed", [7, 10, 11, 21])
def test_a_ship_with_nothing_to_hit_spins_for_this_round_and_the_next(missed):
    game = missing_by(missed, "x-wing", SPACE)
    assert not damage(game)
    assert (game.status("a")["at"], game.status("a")["speed"]) == ([9, 28], "cautious")
    assert game.status()["phase"] == "end"
    game.do("end", "initiative rebels")
    assert "no control" in game.refused("plan move a cautious")
    game.do("end", "initiative rebels")
    assert (game.status("a")["at"], game.status()["turn"]) == ([9, 26], "a")


@pytest.mark.parametrize(("missed", "dice"), [(10, None), (11, "1D"), (15, "1D"), (16, "4D"), (20, "4D"), (21, "8D")])
def test_a_ship_with_something_to_hit_collides(missed, dice):
    game = missing_by(missed, "x-wing", SPACE, "paint debris 9,25")
    assert damage(game) == ([("a", dice)] if dice else [])


@pytest.mark.parametrize(
    ("missed", "covered", "rounds", "dice"), [(7, 4, 1, None), (11, 2, 2, None), (16, 2, 2, "2D"), (21, 2, 2, "4D")]
)
def test_a_character_falls(missed, covered, rounds, dice):
    game = missing_by(missed, "human", SURFACE)
    assert damage(game) == ([("a", dice)] if dice else [])
    assert (game.status("a")["at"], game.status("a")["speed"]) == ([9, 30 - covered], "stopped")
    for _round in range(rounds):
        assert game.status()["phase"] == "end"
        game.do("end", "initiative rebels")
    assert game.status()["turn"] == "a"


def test_a_character_who_fell_to_their_knees_is_at_two_dice_less_in_the_next_round():
    game = missing_by(7, "human", SURFACE, "set a running 5D")
    game.do("end")
    assert pool(game) == "3D"


def test_a_soft_obstacle_takes_a_die_off():
    game = missing_by(16, "at-st", SURFACE | {"square": 3}, "paint undergrowth 9,25")
    assert damage(game) == [("a", "3D")]


def test_a_failure_before_a_turn_keeps_the_old_facing():
    game = battle(figure("a", "x-wing", "rebels", (9, 30), speed="cruise"))
    move = game.do("initiative rebels", "dice =6", "move a high 10r6")
    assert (move["to"], move["facing"], move["success"]) == ([9, 22], "N", False)


def pair(facing="S", template="x-wing", map=SPACE, **options):
    game = battle(
        figure("a", "x-wing", "rebels", (9, 30), speed="cruise"),
        figure("b", template, "empire", (10, 25), facing, speed="cruise"),
        map=map,
        options=options,
    )
    game.do("initiative rebels")
    return game


def test_a_head_on_collision_at_high_speed_missed_by_21_is_13D():
    game = pair(map=SPACE | {"terrain": "difficult"})
    assert game.do("dice =12 =1 =9 =1 =9", "move a high 8 risk=b")["difficulty"] == 25 + 8
    assert damage(game) == [("a", "13D"), ("b", "13D")]


def test_D4_with_a_declared_risk_any_failure_is_a_collision():
    game = pair("E")
    game.do("dice =16", "move a high 8 risk=b")
    assert not damage(game)
    game.do("undo", "dice clear", "dice =15 =1 =9 =1 =9", "move a high 8 risk=b")
    assert damage(game) == [("a", "3D"), ("b", "3D")]


def test_D4_only_the_gm_declares_a_risk_and_it_makes_any_move_a_roll():
    game = pair()
    game.refused("move a cruise 6 risk=b", "forbidden", seat="rebels")
    assert game.do("plan move a cruise 6 risk=b")["difficulty"] == 16


def walkers(facing, at=(9, 26), **more):
    game = battle(
        figure("a", "at-st", "rebels", (9, 30), speed="cruise", **more),
        figure("b", "at-st", "empire", at, facing, length=1),
        map=SURFACE | {"square": 5},
    )
    game.do("initiative rebels", "dice =1 =9 =1 =9")
    return game


@pytest.mark.parametrize(("facing", "dice"), [("S", "7D"), ("E", "4D"), ("N", "1D")])
def test_D4_ground_vehicles_collide_by_the_angle(facing, dice):
    game = walkers(facing)
    assert game.do("move a cruise 6")["to"] == [9, 27]
    assert damage(game) == [("a", dice), ("b", dice)]
    assert game.status("a")["speed"] == "stopped"


def test_D4_a_vehicle_that_flies_over_does_not_collide():
    game = walkers("S", altitude=10)
    assert game.do("move a cruise 6")["to"] == [9, 24]


def test_D4_a_last_turn_can_swing_the_hull_into_a_vehicle():
    game = walkers("E", (8, 26))
    assert game.do("move a cruise 4r")["facing"] == "N"
    assert len(damage(game)) == 2


@pytest.mark.parametrize("facing", ["N", "E", "S"])
def test_D17_ramming_on_terrain_12_with_a_roll_of_24_is_3D_and_6D(facing):
    game = pair(facing, map=SPACE | {"terrain": 12})
    move = game.do("dice =24 =1 =9 =1 =9", "move a high 8 ram=b")
    assert (move["pool"], move["difficulty"], move["hit"]) == ("7D", 22, True)
    assert sorted(damage(game)) == [("a", "3D"), ("b", "6D")]


@pytest.mark.parametrize(
    ("total", "moved", "hit"), [(18, True, True), (17, True, False), (8, True, False), (7, False, False)]
)
def test_D17_between_the_two_numbers_the_move_works_and_the_ram_misses(total, moved, hit):
    move = pair().do(f"dice ={total} =1 =9 =1 =9", "move a high 8 ram=b")
    assert (move["success"], move["hit"]) == (moved, hit)


def test_D17_the_path_must_pass_beside_the_target_and_not_at_all_out():
    game = pair()
    assert "neighbour" in game.refused("move a cautious 3 ram=b")
    assert "itself" in game.refused("move a cruise 4 ram=a")
    game.do("set a speed high")
    assert "all-out" in game.refused("move a all-out 16 ram=b")


@pytest.mark.parametrize(("total", "hit"), [(24, False), (25, True)])
def test_D17_the_target_may_dodge(total, hit):
    assert pair(react="auto").do(f"dice =25 ={total} =1 =9 =1 =9", "move a high 8 ram=b")["hit"] is hit


@pytest.mark.parametrize(("total", "hit"), [(27, False), (28, True)])
def test_D17_D20_full_evasion_adds_to_the_rams_number(total, hit):
    game = pair()
    game.do("dice =10", "force evade b cruise")
    assert game.do(f"dice ={total} =1 =9 =1 =9", "move a high 8 ram=b")["hit"] is hit


def test_D17_scale_applies_to_a_ram():
    game = pair(template="cr90")
    game.do("dice =30 =1 =9 =1 =9", "move a high 8 ram=b")
    assert sorted(damage(game)) == [("a", "9D"), ("b", "6D")]


def test_D17_to_ram_somebody_aboard_is_to_ram_their_craft():
    game = pair()
    game.do("add human empire id=luke aboard=b station=pilot")
    game.do("dice =30 =1 =9 =1 =9", "move a high 8 ram=luke")
    assert sorted(damage(game)) == [("a", "3D"), ("b", "6D")]


def test_D17_a_ram_that_is_stopped_on_the_way_misses():
    game = walkers("E", (9, 24))
    game.do("add at-st empire 9,28 E id=c hidden=yes", "dice clear", "dice =30 =1 =9 =1 =9")
    assert game.do("move a cruise 6 ram=b", seat="rebels")["hit"] is False
    assert [who for who, _dice in damage(game)] == ["a", "c"]
