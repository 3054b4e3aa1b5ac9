"""Cover, smoke, light, called shots, and shooting through things (§8)."""

import pytest

from tests.games.d6.combat import condition, crewman, duel, foe, ground, pool_of, rebel, started, told
from tests.support import SURFACE

BEFORE_B, MIDWAY = (10, 46), (10, 48)


def added(game, options=""):
    """The dice that a shot adds to its difficulty."""
    data = game.do("dice =5 =1", f"fire a b {options}")
    assert data["difficulty"] == 8 + 5
    return list(pool_of(game, "harder").values())


@pytest.mark.parametrize(("cover", "dice"), [("quarter", "1D"), ("half", "2D"), ("three-quarters", "4D")])
def test_s8_cover_is_rolled_and_added(cover, dice):
    assert added(duel(b={"cover": cover})) == [dice]


@pytest.mark.parametrize(("light", "dice"), [("poor", "1D"), ("moonlight", "2D"), ("darkness", "4D")])
def test_s8_poor_light_is_rolled_and_added(light, dice):
    assert added(duel(map=SURFACE | {"light": light})) == [dice]


def test_s8_cover_smoke_and_light_stack():
    game = duel(map=ground({BEFORE_B: "=", MIDWAY: "*"}) | {"light": "poor"})
    assert game.do("dice =9 =5 =1", "fire a b")["difficulty"] == 8 + 9 + 5
    rolls = [event.values["roll"]["parts"] for event in game.events if event.type == "harder"]
    assert rolls == [[["smoke or poor light", "3D", 0]], [["cover", "2D", 0]]]


def test_s8_cover_counts_only_next_to_the_target():
    assert duel(map=ground({MIDWAY: "="})).do("dice =8", "fire a b")["hit"]


@pytest.mark.parametrize(("size", "dice"), [("small", "1D"), ("tiny", "4D"), ("minute", "8D")])
def test_s8_called_shots(size, dice):
    assert added(duel(), f"called={size}") == [dice]


def test_s8_a_rider_has_the_bikes_cover_and_a_walkers_crew_cannot_be_shot():
    game = started(rebel(), foe("bike", (10, 44), "speeder-bike"), crewman("b", "pilot", "bike") | {"side": "empire"})
    assert added(game) == ["1D"]
    game = started(rebel(), foe("w", (10, 30), "at-st"), crewman("b", "pilot", "w") | {"side": "empire"})
    assert "shut inside" in game.refused("fire a b")


def test_s8_full_cover_has_to_be_shot_through():
    assert "through=yes" in duel(map=ground({MIDWAY: "+"})).refused("fire a b")
    assert "through=yes" not in duel(map=ground({MIDWAY: "+", BEFORE_B: "#"})).refused("fire a b through=yes")
    assert "full cover" in duel(b={"cover": "full"}).refused("fire a b")


@pytest.mark.parametrize(
    ("margin", "loss"), [(4, "-4D"), (8, "-4D"), (9, "-2D"), (12, "-2D"), (13, "-1D"), (15, "-1D"), (16, None)]
)
def test_s8_what_reaches_the_target_through_a_door(margin, loss):
    game = duel(a={"weapons": ["blaster-rifle"]}, map=ground({MIDWAY: "+"}))
    game.do(f"dice =20 ={10 + margin} =10 =14 =10", "fire a b through=yes")
    assert pool_of(game, "damage").get("through cover") == loss
    assert game.state.board.symbol(*MIDWAY) == ("+" if loss else ".")
    assert condition(game, "b") == "wounded"


@pytest.mark.parametrize("margin", [-1, 3, 4])
def test_s8_a_door_stops_a_weak_shot_and_one_that_has_no_dice_left(margin):
    game = duel(map=ground({MIDWAY: "+"}))
    game.do(f"dice =20 ={10 + margin} =10", "fire a b through=yes")
    assert told(game)[-1] == "cover-held"
    assert pool_of(game, "cover-held", "resistance") == {"door": "3D"}


@pytest.mark.parametrize(("total", "last"), [(7, "missed"), (8, "cover-held"), (13, "cover-held"), (14, "damage")])
def test_s8_a_shot_that_meets_the_range_but_not_the_cover_hits_the_cover(total, last):
    game = duel(map=ground({BEFORE_B: "="}))
    game.do(f"dice =6 ={total} =5 =10", "fire a b")
    assert told(game)[-1] == last


def test_s8_the_log_says_when_rocks_or_a_stun_setting_end_a_shot():
    game = duel(map=ground({BEFORE_B: "%"}))
    game.do("dice =6 =10", "fire a b")
    assert game.text.endswith("The shot is stopped by the rocks.")
    game = duel(a={"stun": True}, map=ground({MIDWAY: "+"}))
    game.do("dice =20", "fire a b through=yes")
    assert game.text.endswith("The shot is stopped by the door.")
