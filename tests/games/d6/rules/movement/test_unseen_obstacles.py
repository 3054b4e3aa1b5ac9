"""Somebody unseen stops a deed without a refusal, and a squad says whom it leaves behind (D4, D24)."""

import pytest

from tests.games.d6.combat import crewman, foe, ground, rebel, started, told
from tests.support import SPACE, figure

DOOR = ground({(10, 49): "/", (11, 49): "/"})
FAR = foe("far", (40, 5))


def speeder(*others, side="rebels", **more):
    return started(figure("ship", "snowspeeder", side, (10, 45), **more), *others, FAR)


def spy(station):
    return figure("spy", "human", "empire", aboard="ship", station=station, hidden=True)


@pytest.mark.parametrize("at", [(10, 49), (11, 49)])
def test_D4_a_door_does_not_shut_on_a_hidden_figure(at):
    game = started(rebel(), foe(at=at, hidden=True), map=DOOR)
    game.do("door a 10,49", seat="a")
    assert told(game)[-2:] == ["door-blocked", "revealed"]
    assert game.state.board.symbol(*at) == "/"
    assert game.state.figures["a"].actions().spent == 1


def test_D24_a_doors_plan_is_the_same_with_a_hidden_figure_in_it():
    games = [started(rebel(), foe(at=at, hidden=True), map=DOOR) for at in ((10, 49), (30, 30))]
    with_one, without = [(game.do("plan door a 10,49", seat="a"), game.text) for game in games]
    assert with_one == without


def test_D4_the_gm_is_told_who_is_in_a_door_and_may_overrule():
    game = started(rebel(), foe(at=(10, 49), hidden=True), map=DOOR)
    assert "b is in the way" in game.refused("door a 10,49")
    game.do("force door a 10,49")
    assert game.state.board.symbol(10, 49) == "+"


def test_D4_a_door_shuts_under_a_flyer():
    game = started(rebel(), foe(at=(10, 49), template="snowspeeder", altitude=20), map=DOOR)
    game.do("door a 10,49")
    assert game.state.board.symbol(10, 49) == "+"


def test_D4_nobody_steps_out_on_to_a_hidden_figure():
    game = speeder(crewman("a", "pilot"), foe(at=(11, 45), hidden=True))
    game.do("leave a 11,45", seat="a")
    assert told(game)[-2:] == ["revealed", "bumped"]
    assert game.state.figures["a"].aboard == "ship"


def test_D4_stepping_out_anywhere_avoids_a_hidden_figure():
    alone = speeder(crewman("a", "pilot"))
    alone.do("leave a", seat="a")
    taken = alone.state.figures["a"].at
    game = speeder(crewman("a", "pilot"), foe(at=taken, hidden=True))
    game.do("leave a", seat="a")
    assert game.state.figures["a"].aboard is None and game.state.figures["a"].at != taken


@pytest.mark.parametrize("station", ["pilot", "passenger"])
def test_D19_a_hidden_crew_keeps_a_boarder_off_its_craft(station):
    game = speeder(spy(station), rebel(at=(11, 45)), side="empire", crew=0)
    game.do("board a ship pilot", seat="a")
    assert told(game)[-2:] == ["revealed", "bumped"]
    assert (game.state.figures["a"].aboard, game.state.figures["spy"].station) == (None, station)


@pytest.mark.parametrize("station", ["copilot", "gunner"])
def test_D19_nobody_takes_the_post_of_a_hidden_figure(station):
    game = speeder(crewman("a", "pilot"), spy(station))
    game.do(f"station a {station}", seat="a")
    assert told(game)[-2:] == ["revealed", "bumped"]
    assert (game.state.figures["a"].station, game.state.figures["spy"].station) == ("pilot", station)


def test_D4_a_move_ends_short_of_a_hidden_figure():
    game = started(rebel(), foe(at=(10, 47), hidden=True))
    assert game.do("move a to 10,47", seat="a")["to"] == [10, 48]


def test_s19_a_beam_pulls_nothing_through_a_planet():
    rows = ["." * 60] * 60
    game = started(rebel(template="slave-i"), foe(at=(10, 44), template="tie-fighter"), map=SPACE | {"rows": rows})
    game.do("dice =40 =30 =1", "fire a b tractor", "paint planet 10,47", "force resist b no", "end")
    game.do("initiative rebels", "end")
    assert (game.state.figures["b"].at, game.state.figures["b"].fate) == ((10, 46), None)


def squad(squares=None):
    members = rebel("s0", (10, 50), squad="red"), rebel("s1", (12, 50), squad="red")
    return started(*members, FAR, map=ground(squares or {}))


CELL = {(x, y): "#" for x in (11, 12, 13) for y in (49, 50, 51) if (x, y) != (12, 50)}
LONG_WALL = {(11, y): "#" for y in range(30, 60)}


@pytest.mark.parametrize(
    ("squares", "route", "why"),
    [
        ({(12, 48): "#"}, "cautious 3", "the way is blocked"),
        (CELL, "to 10,46", "the way is blocked"),
        (LONG_WALL, "to 10,46", "no way to its place in one move"),
    ],
)
def test_a_squads_move_says_who_is_left_behind_and_why(squares, route, why):
    game = squad(squares)
    assert game.do(f"plan move red {route}")["left_behind"] == {"s1": why}
    assert "s1 is left behind" in game.text
    game.do(f"move red {route}")
    assert f"s1 is left behind by the squad: {why}." in game.text


@pytest.mark.parametrize(
    ("before", "route", "why"),
    [
        ("force move s1 cautious 1", "cautious 3", "already moved this round"),
        ("set s1 speed all-out", "cautious 3", "unable to match its speed"),
        ("set s1 speed all-out", "to 10,47", "unable to match its speed"),
    ],
)
def test_D8_a_member_that_cannot_move_with_its_squad_is_named(before, route, why):
    game = squad()
    assert game.do(before, f"move red {route}")["left_behind"] == {"s1": why}


def test_a_squad_that_keeps_together_leaves_nobody_behind_however_often_it_moves_outside_rounds():
    game = squad()
    game.do("peace", "move red to 10,46", "move red to 10,42")
    assert "left-behind" not in told(game)
    assert game.state.figures["s1"].at == (12, 42)


def test_a_squads_fire_names_whoever_has_no_shot():
    members = rebel("s0", (10, 50), squad="red"), rebel("s1", (12, 50), squad="red")
    game = started(*members, foe(), map=ground(CELL))
    game.do("fire red b")
    assert "s1 has no shot at b" in game.text


def test_D24_nobody_hears_that_a_hidden_member_is_left_behind():
    game = squad(CELL)
    game.do("set s1 hidden yes", "move red to 10,46")
    assert next(event for event in game.events if event.type == "left-behind").audience == ("rebels",)
