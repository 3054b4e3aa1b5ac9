"""Droids are repaired and not healed (p400), and a creature's claws and hide are part of it (p321)."""

import pytest

from tests.games.d6.combat import SURFACE, condition, foe, hurt, pool_of, rebel, started, told
from tests.support import battle


def workshop(wound):
    mechanic = rebel("a", None, medpacs=2, skills={"droid repair": "5D"})
    return battle(mechanic, rebel("r2", None, "r2-astromech-droid", condition=wound), map=None)


@pytest.mark.parametrize("line", ["aid a r2", "aid a r2 hands", "aid a r2 medpac", "bacta r2", "rest r2 extra"])
def test_p400_a_droid_takes_no_medicine(line):
    assert "only droid repair" in workshop("incapacitated").refused(line)


@pytest.mark.parametrize("wound", ["wounded", "incapacitated", "mortally-wounded"])
def test_p400_a_droid_neither_heals_nor_bleeds(wound):
    game = workshop(wound)
    game.do("time 60 days")
    assert condition(game, "r2") == wound


@pytest.mark.parametrize(
    ("wound", "level", "parts", "service"),
    [("wounded", "easy", 15, 30), ("incapacitated", "moderate", 25, 40), ("mortally-wounded", "difficult", 35, 60)],
)
def test_p400_droid_repair_or_a_service_center_mends_it(wound, level, parts, service):
    game = workshop(wound)
    game.do("dice =1", "repair a on=r2")
    assert condition(game, "r2") == wound
    game.do("dice =30", "repair a on=r2")
    assert pool_of(game, "succeeded") == {"droid repair": "5D"}
    assert list(pool_of(game, "succeeded", "against")) == [level]
    assert (game.events[-1].values["cost"], condition(game, "r2")) == (parts, "unharmed")
    game.do("undo")
    assert game.do("refit r2")["cost"] == service
    assert condition(game, "r2") == "unharmed"


def test_p400_a_wrecked_droid_needs_droid_engineering():
    game = workshop("dead")
    assert "droid engineering" in game.refused("repair a on=r2")
    game.do("set a skills.droid-engineering 2D", "dice =30", "repair a on=r2")
    assert condition(game, "r2") == "unharmed"


def test_a_character_of_the_droid_species_is_a_droid():
    game = battle(rebel("a", None, medpacs=1), rebel("b", None, species="droid", condition="wounded"), map=None)
    assert "only droid repair" in game.refused("aid a b")


def test_ion_harms_a_droid_and_not_a_person():
    game = workshop("unharmed")
    hurt(game, "r2", 5, kind="ion")
    assert condition(game, "r2") == "wounded"
    game.do("damage a 5D ion")
    assert told(game) == ["immune"]


def test_a_hide_does_not_wear_out():
    game = battle(foe(template="acklay"), map=SURFACE)
    hurt(game, "b", 5)
    hurt(game, "b", -1)
    assert pool_of(game, "damage", "resistance")["armor"] == "2D"


def test_p321_claws_fight_and_parry_as_fists():
    beast = foe(at=(10, 49), template="acklay", react="auto")
    game = started(rebel(react="auto"), beast)
    game.do("dice =30 =1", "strike a b")
    assert "brawling parry" in pool_of(game, "parried")
    game.do("dice =30 =1", "force strike b a")
    assert "against an unarmed parry" not in pool_of(game, "struck-wide")


def test_p321_a_creature_has_no_knowledge():
    assert "no die" in battle(foe(template="acklay"), map=SURFACE).refused("roll b knowledge")
