"""The normal and hard bots keep the unarmed out of danger, and everybody out of reach of a blade."""

import pytest

from sw_console.engine.grid import Square
from sw_console.games.d6.bot.blows import Blows
from sw_console.games.d6.rules.combat.melee import within_reach
from sw_console.games.d6.rules.map.walls_and_cover import sightline
from tests.games.d6.bot.test_levels import FIELD, SMART, opened, turn_of
from tests.support import SURFACE, battle, figure

ROWS = ["." * 14 + ("." if y == 2 else "#") + "." * 9 for y in range(12)]
DOORWAY = SURFACE | {"rows": ROWS, "width": 24, "height": 12}
"""A wall from north to south, with a gap at 14,2."""
RIFLES = [figure(f"r{y}", "stormtrooper", "rebels", (21, y)) for y in (2, 3)]
HOLD_OUT = [{"side": "empire", "survive": 20}]
"""With this goal, a side that is outmatched does not give up."""


def medic(at, **more):
    return figure("tk", "human", "empire", at, weapons=[], medpacs=2, skills={"first aid": "7D"}, **more)


def hunter(at):
    weapons = ["blaster-pistol", "vibroblade"]
    skills = {"melee combat": "6D", "blaster": "2D"}
    return figure("brute", "human", "rebels", at, weapons=weapons, skills=skills, attributes={"strength": "4D"})


def pilot(at, **more):
    return figure("tk", "hero-pilot", "empire", at, points="never", **more)


def is_in_reach(game):
    return within_reach(game.state, game.state.figures["tk"], game.state.figures["brute"])


def with_a_patient(level, medic_at, patient_at):
    game = battle(medic(medic_at), figure("pal", "human", "empire", patient_at), *RIFLES, map=DOORWAY, victory=HOLD_OUT)
    game.do("set pal condition incapacitated", f"level empire {level}", "initiative empire")
    return game


def is_seen(game):
    state = game.state
    return any(not sightline(state.board, state.figures[id].at, state.figures["tk"].at).walls for id in ("r2", "r3"))


@SMART
def test_an_unarmed_figure_stays_behind_its_wall(level):
    game = opened(level, medic((10, 10)), *RIFLES, map=DOORWAY, victory=HOLD_OUT)
    assert "nothing to attack with" in game.do("advise")["reason"]
    assert turn_of(game) == ["next"]


@SMART
def test_an_unarmed_figure_does_not_go_looking_for_the_enemy(level):
    game = opened(level, medic((10, 10)), *RIFLES, map=DOORWAY | {"fog": True}, victory=HOLD_OUT)
    assert turn_of(game) == ["next"]


@SMART
def test_an_unarmed_figure_leaves_a_line_of_fire(level):
    game = opened(level, medic((13, 2)), *RIFLES, map=DOORWAY, victory=HOLD_OUT)
    assert is_seen(game)
    turn_of(game)
    assert not is_seen(game)


@SMART
def test_an_unarmed_figure_crosses_a_line_of_fire_for_its_goal(level):
    goal = {"side": "empire", "reach": [[15, 0], [16, 1]]}
    game = opened(level, medic((11, 5)), *RIFLES, map=DOORWAY, victory=[goal, *HOLD_OUT])
    assert "goal" in game.do("advise")["reason"]
    turn_of(game)
    assert game.state.figures["tk"].at.y <= 2


@SMART
def test_an_unarmed_medic_goes_to_a_friend_who_lies_in_safety(level):
    assert turn_of(with_a_patient(level, (9, 10), (12, 10)))[-1] == "aid tk pal"


@SMART
def test_an_unarmed_medic_does_not_go_to_a_friend_who_lies_under_fire(level):
    game = with_a_patient(level, (12, 7), (15, 2))
    assert "aid tk pal" not in turn_of(game)
    assert not is_seen(game)


@SMART
@pytest.mark.parametrize(("strength", "foes_weapons"), [("5D", ["blaster-pistol"]), ("2D", [])])
def test_fists_are_used_by_the_strong_and_against_the_unarmed(level, strength, foes_weapons):
    foe = figure("han", "human", "rebels", (13, 4), weapons=foes_weapons)
    game = opened(level, medic((10, 4), attributes={"strength": strength}), foe, map=FIELD)
    assert turn_of(game)[-1] == "strike tk han"


@SMART
@pytest.mark.parametrize(
    ("start", "blade_at", "trooper_at"), [((13, 2), (16, 4), (16, 9)), ((14, 2), (18, 2), (20, 4))]
)
def test_a_shooter_does_not_stop_beside_a_blade_whose_owner_has_a_gun_too(level, start, blade_at, trooper_at):
    trooper = figure("r9", "stormtrooper", "rebels", trooper_at)
    game = opened(level, pilot(start), hunter(blade_at), trooper, map=DOORWAY, victory=HOLD_OUT)
    assert turn_of(game)[-1].startswith("fire tk")
    assert not is_in_reach(game)


@SMART
def test_a_shooter_in_full_evasion_does_not_spend_its_move_walking_up_to_a_blade_D20(level):
    game = opened(level, pilot((10, 4)), hunter((17, 4)), map=FIELD)
    game.do("evade tk cruise")
    while game.state.round == 1 and game.state.turn in game.state.figures:
        game.do(game.do("advise")["command"] if game.state.turn == "tk" else "next")
    assert not is_in_reach(game)


@SMART
def test_a_shooter_whose_way_needs_a_roll_stops_short_of_a_blade(level):
    ground = DOORWAY | {"terrain": "moderate"}
    game = opened(level, pilot((13, 4), skills={"running": "9D"}), hunter((15, 4)), map=ground)
    assert turn_of(game)[0].startswith("move tk")
    assert not is_in_reach(game)


def test_blows_count_as_far_as_the_enemy_can_close_and_strike_D7():
    state = opened("hard", medic((2, 2)), hunter((16, 2)), map=DOORWAY).state
    blows = Blows(state, state.figures["brute"], state.figures["tk"])
    beside, free_move, cruise, beyond = (blows.danger(Square(x, 2)) for x in (15, 10, 5, 4))
    assert beside == free_move > cruise > beyond == 0
    assert blows.danger(Square(13, 5)) > 0  # round the corner
    assert blows.danger(Square(13, 11)) == 0  # near enough, but for the wall
