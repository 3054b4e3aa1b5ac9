"""Character Points and Force Points (§3)."""

import pytest

from tests.games.d6.combat import GOOD, condition, crewman, duel, foe, new_round, pool_of, rebel, started
from tests.support import SPACE, battle

RICH = {"character_points": 9, "force_points": 2}
ASKED = {"points": "ask"}


def spend_all(game, *lines, id="a"):
    """Say yes for as long as it is offered, with a 1 on each die. Gives how many were spent."""
    data = game.do(*lines)
    while "question" in data:
        data = game.do("dice 1", "answer yes")
    return 9 - game.state.figures[id].sheet.character_points


def test_s3_a_point_buys_a_die_after_the_roll_and_it_explodes():
    game = duel(a=RICH, b={"attributes": {"strength": "3D"}}, options=ASKED)
    assert "7 short" in game.do("dice =1", "fire a b")["question"]["text"]
    data = game.do("dice 6 2 =30 =1", "answer yes")
    assert (data["total"], data["hit"]) == (9, True)
    assert game.state.figures["a"].sheet.character_points == 8


def test_s3_two_on_a_skill():
    assert spend_all(duel(a=RICH, options=ASKED), "dice =1", "fire a b") == 2


def test_s3_five_on_a_specialization():
    game = duel(a=RICH | {"skills": {"blaster: blaster pistol": "5D"}}, options=ASKED)
    assert spend_all(game, "dice =1", "fire a b") == 5


def test_s3_two_on_damage():
    assert spend_all(duel(a=RICH, options=ASKED), "dice =20 =10 =10", "fire a b") == 2


def test_s3_a_point_that_could_hardly_change_the_result_is_not_offered():
    assert spend_all(duel(a=RICH, options=ASKED), "dice =1", "roll a blaster 99") == 0


def test_s3_five_to_resist_damage():
    game = duel(a=RICH, options=ASKED)
    assert spend_all(game, "dice =23 =10", "damage a 5D") == 5
    assert condition(game, "a") == "wounded"


def test_s3_five_on_a_dodge():
    game = duel(b=RICH, options=ASKED | {"react": "auto"})
    assert spend_all(game, "dice =90", "fire a b", id="b") == 5


def test_s3_none_on_initiative_and_no_force_point_either():
    game = battle(rebel(**RICH), foe(), map=SPACE | {"setting": "surface"}, options=ASKED)
    assert spend_all(game, "forcepoint a", "dice =2 =9", "initiative") == 0
    assert pool_of(game, "initiative") == {"perception": "2D"}


def test_s3_a_crafts_weapon_is_not_its_gunners_own_damage_but_a_riders_pistol_is():
    rider = crewman("a", "pilot", "bike", skills=GOOD, **RICH)
    figures = rider, rebel("bike", template="speeder-bike"), foe(at=(10, 40))
    assert spend_all(started(*figures, options=ASKED), "dice =1 =30 =1 =20", "fire a b laser") == 0
    assert spend_all(started(*figures, options=ASKED), "dice =30 =10 =10", "fire a b pistol") == 2


@pytest.mark.parametrize(("total", "left"), [(3, 9), (4, 8)])
def test_s3_on_standing_orders_a_point_is_spent_only_when_the_roll_is_close(total, left):
    game = duel(a=RICH, options={"points": "auto"})
    game.do(f"dice ={total} 5 =30 =1", "fire a b")
    assert game.state.figures["a"].sheet.character_points == left


def test_s3_a_force_point_doubles_own_codes_for_the_round_but_not_equipment():
    game = duel(a=RICH | {"skills": {"blaster": "3D+2"}, "armor": {"energy": "1D"}})
    assert game.do("forcepoint a", "declare a 2", "dice =20 =1 =20", "fire a b")["pool"] == "6D+1"
    assert pool_of(game, "damage") == {"blaster pistol": "4D"}
    game.do("dice =1 =20", "damage a 4D energy")
    assert pool_of(game, "damage", "resistance") == {"strength": "2D", "Force Point": "2D", "armor": "1D"}
    new_round(game)
    assert game.do("plan fire a b")["pool"] == "3D+2"


@pytest.mark.parametrize(("weapon", "damage"), [("vibroblade", "5D"), ("heavy-vibroblade", "6D")])
def test_s3_in_melee_only_strength_doubles_and_the_weapons_limit_stands(weapon, damage):
    game = duel(1, a=RICH | {"weapons": [weapon]})
    game.do("forcepoint a", "dice =20 =1 =20", "strike a b")
    assert f"Damage to b: {damage} (" in game.text


def test_s3_a_pilots_force_point_leaves_the_ships_dice_alone():
    pilot = crewman("a", "pilot", skills={"starship gunnery": "4D"}, **RICH)
    game = started(pilot, rebel("ship", template="x-wing"), foe(template="tie-fighter"), map=SPACE)
    assert game.do("forcepoint a", "plan fire a b")["pool"] == "11D"


def test_s3_one_force_point_a_round_and_never_with_character_points():
    game = duel(a=RICH, options=ASKED)
    game.do("forcepoint a")
    assert "one Force Point a round" in game.refused("forcepoint a")
    assert spend_all(game, "dice =1", "fire a b") == 0
    new_round(game)
    spend_all(game, "dice =1", "fire a b")
    assert "cannot share a round" in game.refused("forcepoint a")


def test_s3_a_force_point_needs_somebody_who_has_one_and_is_awake():
    assert "no Force Point" in duel().refused("forcepoint a")
    assert "out of the fight" in duel(b=RICH | {"condition": "incapacitated"}).refused("forcepoint b")


def test_s3_without_the_force_five_force_points_at_most():
    assert "5 Force Points at most" in duel().refused("set a force_points 6")
    game = duel(a={"force_sensitive": True})
    game.do("set a force_points 6")
    assert game.state.figures["a"].sheet.force_points == 6
