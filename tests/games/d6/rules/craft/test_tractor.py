"""Tractor beams (§19)."""

import pytest

from tests.games.d6.combat import dogfight, foe, hurt, new_round, pool_of, rebel, started, told
from tests.support import SKY, SPACE, battle


def caught(at=(10, 38), *others, map=SPACE):
    game = started(rebel(template="slave-1"), foe(at=at, template="x-wing"), *others, map=map)
    game.do("dice =30 =10 =10", "fire a b tractor")
    new_round(game)
    return game


def held(game):
    return game.state.figures["b"].held is not None


@pytest.mark.parametrize(("beam", "captured"), [(9, False), (10, True)])
def test_s19_a_beam_that_meets_the_hull_captures_whatever_the_shields(beam, captured):
    game = dogfight("slave-1", "x-wing", facing="S")
    game.do(f"dice =30 ={beam} =10", "fire a b tractor")
    assert pool_of(game, told(game)[-1], "resistance") == {"hull": "4D"}
    assert held(game) is captured


def test_s11_a_beam_gets_the_damage_bonus_of_its_scale():
    game = dogfight("nebulon-b", at=(10, 40))
    game.do("dice =1 =30 =10 =10", "fire a b tractor")
    assert pool_of(game, "tugged") == {"front tractor beams": "4D", "scale": "6D"}


@pytest.mark.parametrize(
    ("margin", "units"), [(-1, 0), (0, 0), (3, 0), (4, 1), (8, 1), (9, 2), (12, 2), (13, 3), (15, 3), (16, 4)]
)
def test_s19_a_resisting_ship_is_pulled_and_loses_moves_by_the_margin(margin, units):
    game = caught()
    game.do(f"dice ={10 + margin} =10", "end")
    assert held(game) is (margin >= 0)
    assert (game.status("b")["at"], game.state.figures["b"].harm.moves) == ([10, 38 + units], units)


def test_s19_the_roll_that_captures_is_that_rounds_only_one():
    game = dogfight("slave-1", "x-wing", at=(10, 38))
    game.do("dice =30 =10 =10", "fire a b tractor", "end")
    assert (told(game).count("tugged"), held(game), game.status("b")["at"]) == (1, True, [10, 38])


def test_s19_a_beam_stops_the_drives_but_does_not_destroy_the_ship():
    game = caught()
    game.do("dice =30 =10 =30 =10", "end", "end")
    assert (game.state.figures["b"].harm.moves, game.status("b")["condition"]) == (4, "unharmed")


def test_s19_an_unresisting_ship_is_pulled_five_units_and_captured_alongside():
    game = caught()
    assert "break free" in game.refused("plan move b cautious 2")
    game.do("resist b no", "end")
    assert "b is drawn in by 5 units, to 10,43." in game.text
    game.do("end", "end")
    assert (game.status("b")["at"], game.state.figures["b"].fate) == ([10, 49], "captured")


def test_s19_in_an_atmosphere_a_unit_is_a_hundred_metres():
    game = caught((10, 30), map=SKY)
    game.do("resist b no", "end")
    assert game.status("b")["at"] == [10, 40]


def test_s19_with_no_map_a_pull_does_not_capture():
    game = battle(rebel(at=None, template="slave-1"), foe(at=None, template="x-wing"), map=None)
    game.do("dice =30 =10 =10 =14 =10", "fire a b tractor", "end", "end")
    assert "b is drawn in by 1 unit." in game.text
    assert held(game)


@pytest.mark.parametrize(
    "lines", [["release a"], ["remove a"], ["dice =40 =1", "damage a 1D"], ["set a at 50,50", "end"]]
)
def test_s19_the_hold_ends_with_the_captors_will_life_or_reach(lines):
    game = caught()
    game.do(*lines)
    assert not held(game)


def test_s16_ionization_weakens_a_beam_that_holds():
    game = caught()
    game.do("set a maneuverability 3D")
    hurt(game, "a", 0, kind="ion")
    game.do("dice =10 =10", "end")
    assert pool_of(game, "tugged") == {"tractor beam": "5D", "ionized": "-1D"}


def test_s19_one_beam_holds_one_craft():
    game = caught((10, 38), foe("c", (12, 40), "x-wing"))
    game.do("dice =10 =10")
    new_round(game)
    assert "Each beam holds one craft" in game.refused("fire a c tractor")
