"""Throwing, scatter and blast rings (§13, D22)."""

import pytest

from tests.games.d6.combat import GOOD, condition, crewman, foe, ground, new_round, pool_of, rebel, started, told


def thrower(*others, weapon="frag-grenade", **more):
    return started(rebel(skills=GOOD, weapons=[weapon]), *(others or [foe(at=(55, 5))]), **more)


@pytest.mark.parametrize(("away", "difficulty"), [(2, 3), (7, 8), (8, 13), (20, 13), (21, 18), (40, 18)])
def test_s13_a_throw_is_at_the_range_difficulty(away, difficulty):
    assert thrower().do(f"plan throw a 10,{50 - away}")["difficulty"] == difficulty


def test_s13_a_throw_that_cannot_be_made_is_refused():
    game = thrower(map=ground({(10, 40): "#"}))
    assert "can reach only 40" in game.refused("throw a 10,9")
    assert "inside a wall" in game.refused("throw a 10,40")
    assert "nothing to throw" in game.refused("plan throw b 50,5")
    game.do("dice =30 =30", "throw a 10,20", "force throw a 10,20")
    new_round(game)
    assert "no frag grenade left" in game.refused("throw a 10,20")


def test_s13_nobody_throws_from_inside_a_closed_craft():
    game = started(crewman("a", "passenger", weapons=["frag-grenade"]), rebel("ship", template="at-st"), foe())
    assert "shut inside" in game.refused("throw a 10,30")


def test_s13_an_unseen_point_is_harder():
    assert thrower(map=ground({(10, 45): "#"})).do("plan throw a 10,35")["difficulty"] == 13 + 8


def test_s5_aiming_helps_a_throw():
    game = thrower()
    game.do("aim a")
    new_round(game)
    assert game.do("plan throw a 10,35")["pool"] == "6D"


@pytest.mark.parametrize(
    ("east", "south", "dice"),
    [(0, 0, "5D"), (2, 0, "5D"), (2, 2, "4D"), (4, 0, "4D"), (4, 1, "3D"), (4, 4, "3D"), (7, 0, "2D"), (8, 4, "2D")],
)
def test_D22_the_rings_are_measured_by_D5(east, south, dice):
    game = thrower(foe(at=(10 + east, 20 + south)))
    game.do("dice =18 =1 =9", "throw a 10,20")
    assert pool_of(game, "damage") == {"frag grenade": dice}


def test_D22_nothing_reaches_past_the_last_ring_or_a_wall():
    game = thrower(foe(at=(17, 27)), foe("c", (10, 18)), map=ground({(10, 19): "#"}))
    game.do("dice =18", "throw a 10,20")
    assert told(game)[-1] == "blast"


def test_s13_a_blast_spares_no_side_and_meets_physical_armor():
    game = thrower(foe(at=(10, 45), template="stormtrooper"))
    game.do("dice =8 =14 =10 =1 =9", "throw a b")
    assert game.events[-1].values["resistance"]["parts"][1][:2] == ["armor", "2D"]
    assert condition(game, "a") == "wounded"


@pytest.mark.parametrize(
    ("face", "to"), [(1, [10, 16]), (2, [14, 20]), (3, [14, 20]), (4, [10, 24]), (5, [6, 20]), (6, [6, 20])]
)
def test_s13_the_direction_of_a_miss(face, to):
    assert thrower().do(f"dice =1 =4 ={face}", "throw a 10,20")["to"] == to


@pytest.mark.parametrize(("away", "metres"), [(2, 2), (7, 2), (20, 4), (21, 6)])
def test_s13_a_miss_scatters_by_1D_2D_or_3D(away, metres):
    dice = " ".join(["2"] * (metres // 2))
    assert thrower().do(f"dice =1 {dice} 1", f"throw a 10,{50 - away}")["to"] == [10, 50 - away - metres]


def test_D22_a_diagonal_scatter_is_measured_by_D5_and_stops_at_a_wall():
    assert thrower().do("dice =1 =6 =1", "throw a 25,35")["to"] == [29, 31]
    assert thrower(map=ground({(10, 17): "#"})).do("dice =1 =6 =1", "throw a 10,20")["to"] == [10, 18]


@pytest.mark.parametrize(("dodge", "last"), [(18, "damage"), (19, "cleared")])
def test_s13_only_a_dodge_strictly_higher_than_the_throw_gets_clear(dodge, last):
    game = thrower(foe(at=(10, 20)), options={"react": "auto"})
    game.do(f"dice =18 ={dodge} =1 =9", "throw a b")
    assert told(game)[-1] == last


def test_s13_a_timer_goes_off_once_at_the_end_of_the_round():
    game = thrower(foe(at=(10, 20)))
    game.do("dice =18", "throw a b timer=yes")
    assert "blast" not in told(game)
    game.do("move b cautious 5", "dice =1 =9", "end")
    assert pool_of(game, "damage") == {"frag grenade": "3D"}
    game.do("end")
    assert "blast" not in told(game)


def test_D24_a_blast_tells_the_thrower_nothing_of_a_hidden_figure_that_it_catches():
    replies = []
    for at in ((10, 20), (55, 5)):
        game = thrower(foe("c", (55, 55)), foe(at=at, hidden=True))
        game.do("dice =18 =14 =10")
        replies.append((game.do("throw a 10,20", seat="rebels"), game.text))
    assert replies[0] == replies[1]


def test_D24_under_fog_a_side_that_cannot_see_a_blast_only_hears_it():
    game = thrower(map=ground({}) | {"fog": True, "sight": 20})
    game.do("dice =18", "throw a 10,35")
    heard = game.table.heard("empire", game.table.journal.head.events)
    assert [(event.type, event.values) for event in heard] == [("blast-heard", {})]
