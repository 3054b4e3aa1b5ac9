"""The rulebook's worked examples of flying and fighting in space (pp133-138), with Rhen and her freighter.

Those of travel are in `galaxy/test_journeys.py`, and the jump from a tractor beam is in `test_hyperspace.py`.
"""

import pytest

from tests.games.d6.combat import foe, new_round, pool_of, rebel, started
from tests.support import SPACE, figure

RHEN = {"space transports": "5D", "starship gunnery": "5D", "starship shields": "4D"}


def thunder(*others, terrain="easy", template="ghtroc-720", **ship):
    """Return a fight in which Rhen flies the freighter `a` from 10,50, facing north."""
    rhen = figure("rhen", "human", "rebels", aboard="a", station="pilot", skills=RHEN)
    others = others or (tie(at=(50, 5)),)
    map = SPACE | {"terrain": terrain}
    return started(rebel(template=template, **ship), rhen, *others, map=map, options={"points": "never"})


def tie(id="b", at=(10, 42), **more):
    return foe(id, at, "tie-fighter", **more)


def row_of(game):
    return game.state.figures["a"].at[1]


def test_p133_the_freighter_has_space_3_and_adds_1D_to_rhens_5D():
    game = thunder(terrain="difficult", speed="cruise")
    assert game.state.figures["a"].sheet.space == 3
    assert game.do("plan move a cruise 3")["pool"] == "6D"


def test_p134_cruising_in_easy_space_needs_no_roll_but_takes_1D_from_a_shot():
    game = thunder(tie(), speed="cruise")
    game.do("declare rhen 2", "move a cruise 3")
    assert row_of(game) == 47 and not any("roll" in event.values for event in game.events)
    assert game.do("plan fire rhen b")["pool"] == "5D+2"  # her 4D, and the fire control of 1D+2


@pytest.mark.parametrize(
    ("terrain", "speed", "squares", "level"),
    [
        ("difficult", "cruise", 3, "difficult"),
        ("easy", "high", 6, "easy"),
        ("difficult", "high", 6, "very-difficult"),
        ("easy", "all-out", 12, "moderate"),
        ("difficult", "all-out", 12, "heroic"),
    ],
)
def test_p134_speed_raises_the_difficulty_of_space(terrain, speed, squares, level):
    game = thunder(terrain=terrain, speed=speed)
    assert game.do(f"plan move a {speed} {squares}")["difficulty"] == game.state.tables["difficulty"][level]


@pytest.mark.parametrize(
    ("terrain", "speed", "squares", "difficulty", "roll", "succeeds"),
    [
        ("difficult", "cruise", 3, 19, 19, True),
        ("easy", "high", 6, 8, 11, True),
        ("difficult", "high", 6, 24, 23, False),
        ("easy", "all-out", 12, 12, 15, True),
        ("difficult", "all-out", 12, 38, 27, False),
    ],
)
def test_p134_rhens_five_moves(terrain, speed, squares, difficulty, roll, succeeds):
    game = thunder(terrain=terrain, speed=speed)
    game.do(f"difficulty a {difficulty}", f"dice ={roll}")
    assert game.do(f"move a {speed} {squares}")["success"] == succeeds
    assert not succeeds or row_of(game) == 50 - squares


@pytest.mark.parametrize(
    ("order", "allowed"), [("cautious 1", False), ("cruise 3", True), ("high 6", True), ("all-out 12", True)]
)
def test_p134_speed_changes_by_one_level_a_round(order, allowed):
    game = thunder(speed="high")
    assert game.do("dice =30", f"move a {order}") if allowed else game.refused(f"move a {order}")


@pytest.mark.parametrize(("squares", "allowed"), [(5, False), (6, True), (12, True), (13, False)])
def test_p134_at_high_speed_a_ship_of_space_6_moves_6_to_12(squares, allowed):
    game = thunder(speed="high", space=6)
    line = f"move a high {squares}"
    assert game.do("dice =30", line) if allowed else game.refused(line)


def test_p136_a_tie_8_units_away_is_at_medium_range_and_17_hits_it():
    game = thunder(tie())
    game.do("declare rhen 1")
    plan = game.do("plan fire rhen b")
    assert (plan["pool"], plan["difficulty"]) == ("6D+2", game.state.tables["difficulty"]["moderate"])
    assert game.do("difficulty rhen 12", "dice =17", "fire rhen b")["hit"]


def test_p136_a_dodge_of_20_becomes_the_difficulty():
    game = thunder(tie(react="auto", skills={"starfighter piloting": "4D"}))
    assert game.do("rule difficulty.moderate 14", "dice =20 =19", "fire rhen b")["difficulty"] == 20


def test_p136_a_full_dodge_of_15_is_added_to_15():
    game = thunder(tie(react="ask", skills={"starfighter piloting": "4D"}))
    game.do("rule difficulty.moderate 15", "fire rhen b")
    assert game.do("dice =15 =29", "answer full")["difficulty"] == 30


def resisted_with(game, arc, kind=""):
    game.do("dice =1 =30", f"damage a 5D {kind} arc={arc}")
    return sorted(pool_of(game, "damage", "resistance").values())


@pytest.mark.parametrize(
    ("arcs", "level", "resistance"),
    [
        ("rear:2D", "easy", {"rear": ["2D", "4D"], "front": ["4D"]}),
        ("front:1D rear:1D", "moderate", {"rear": ["1D", "4D"], "front": ["1D", "4D"], "left": ["4D"]}),
    ],
)
def test_p136_shields_count_only_in_the_arcs_that_they_cover(arcs, level, resistance):
    game = thunder(template="yt-1300", shields="2D")
    assert game.do("dice =30", f"shields a {arcs}")["difficulty"] == game.state.tables["difficulty"][level]
    assert {arc: resisted_with(game, arc) for arc in resistance} == resistance


def test_p137_shields_do_nothing_against_an_ion_cannon():
    game = thunder(template="yt-1300", shields="2D")
    game.do("dice =30", "shields a rear:2D")
    assert resisted_with(game, "rear", "ion") == ["4D"]


def test_p138_a_tractor_beam_pulls_5_units_and_then_blows_out_the_drives_of_a_ship_that_resists():
    game = thunder(foe(at=(10, 26), template="star-destroyer", facing="S"), hull="4D")
    new_round(game, "empire")
    assert game.do("plan fire b a tractor")["range"] == 9
    game.do("dice =1 =99 =35 =1", "fire b a tractor", "resist a no")
    new_round(game)  # our ruling: the pull starts with the round after the capture
    new_round(game)
    assert row_of(game) == 45
    game.do("resist a yes", "dice =35 =11", "end")
    assert "12D (front tractor beams 6D, scale +6D)" in game.text and "captured" in game.text
    assert game.state.figures["a"].harm.moves == 4


def test_p134_the_pilot_fires_neither_a_turret_nor_a_gun_that_another_character_has():
    assert "pilot station" in thunder(tie(), template="yt-1300").refused("fire rhen b")
    game = thunder(tie(), figure("dok", "human", "rebels", aboard="a", station="gunner"))
    assert game.refused("plan fire rhen b")
