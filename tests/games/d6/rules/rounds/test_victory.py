"""How a scenario is won."""

import pytest

from sw_console.engine.errors import LoadError
from tests.support import SURFACE, battle, figure


def raid(*goals):
    people = [
        *(figure(id, "human", "rebels", (x, 10)) for x, id in enumerate(("han", "leia"))),
        *(figure(id, "human", "empire", (x, 0), squad="guards") for x, id in enumerate(("g1", "g2"))),
        figure("officer", "human", "empire", (9, 0)),
    ]
    return battle(*people, map=SURFACE, victory=[{"side": "rebels"} | goal for goal in goals])


def winner(game, *lines):
    status = game.do(*lines, "status")
    return status["winning_side"] or ("draw" if status["over"] else None)


def test_the_last_side_standing_wins_and_with_no_goal_play_goes_on():
    game = raid()
    assert winner(game, "set guards condition dead") is None
    assert winner(game, "set officer fate surrendered") == "rebels"
    assert winner(game, "initiative rebels", "add human empire 5,5") is None


def test_nobody_standing_is_a_draw():
    game = battle(*(figure(id, "human", side, (x, 0)) for x, (id, side) in enumerate(("ar", "be"))), map=SURFACE)
    assert winner(game, "set a condition dead", "set b condition dead") == "draw"


def test_destroy_needs_all_that_it_names_out_of_the_fight_and_not_away():
    game = raid({"destroy": ["guards"]})
    assert winner(game, "set g1 condition incapacitated") is None
    assert winner(game, "set g2 fate escaped") is None
    assert winner(game, "set g2 fate captured") == "rebels"


def test_escape_needs_one_away_and_none_left_behind_in_the_fight():
    game = raid({"escape": ["rebels"]})
    assert winner(game, "set han fate escaped") is None
    assert winner(game, "set leia condition dead") == "rebels"
    assert winner(raid({"escape": ["han"]}), "set han condition dead", "set leia fate escaped") == "empire"


def test_reach_needs_anybody_of_the_side_or_all_that_it_names():
    area = {"reach": [[22, 22], [20, 20]]}
    game = raid(area)
    assert winner(game, "place han 23,22", "place g1 21,21") is None
    assert winner(game, "place han 22,22") == "rebels"
    game = raid(area | {"by": ["han", "leia"]})
    assert winner(game, "place han 20,20") is None
    assert winner(game, "place leia 20,21") == "rebels"


def test_survive_is_met_at_the_end_of_its_round_and_a_goal_needs_all_its_parts():
    assert [winner(raid({"survive": 2}), *["end"] * rounds) for rounds in (1, 2)] == [None, "rebels"]
    game = raid({"survive": 1, "destroy": ["officer"]})
    assert winner(game, "end") is None
    assert winner(game, "remove officer") == "rebels"


def test_a_goal_stops_play_until_it_is_undone_or_resumed():
    game = raid({"destroy": ["officer"]})
    game.do("set officer condition dead")
    assert game.text.endswith("Victory goes to Rebels.")
    assert '"resume"' in game.refused("initiative")
    assert winner(game, "undo") is None
    assert winner(game, "redo", "resume", "initiative rebels") is None


@pytest.mark.parametrize(("goal", "words"), [({}, "how it is won"), ({"destroy": ["oficer"]}, "officer")])
def test_a_goal_that_cannot_be_met_is_a_fault_of_the_file(goal, words):
    with pytest.raises(LoadError, match=words):
        raid(goal)
