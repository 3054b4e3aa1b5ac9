"""Hazards, falls, poison, surgery and rest (pp36, 104-105)."""

import pytest

from tests.games.d6.combat import condition, foe, hurt, pool_of, rebel, told
from tests.support import SURFACE, battle


def scene(**medic):
    game = battle(rebel(), rebel("doc", (11, 50), **medic), foe(template="stormtrooper"), map=SURFACE)
    game.do("peace")
    return game


@pytest.mark.parametrize(
    ("name", "dice"),
    [
        *(("food-poisoning", "4D"), ("cold", "1D"), ("fatal-poison", "8D+2"), ("wall-outlet", "1D")),
        *(("power-line", "9D"), ("flames", "1D"), ("acid", "2D+1"), ("radiation", "3D")),
    ],
)
def test_p104_each_hazard_has_its_damage(name, dice):
    game = scene()
    game.do("dice =1 =9", f"hazard a {name}")
    assert list(pool_of(game, "damage").values()) == [dice]


def test_p104_armor_helps_against_acid_and_neither_helps_nor_suffers_against_poison():
    game = scene()
    game.do("dice =1 =9", "hazard b acid")
    assert "armor" in pool_of(game, "damage", "resistance")
    game.do("dice =14 =9", "hazard b food poisoning")
    assert "armor" not in pool_of(game, "damage", "resistance")
    assert (condition(game, "b"), bool(game.state.figures["b"].harm.armor)) == ("wounded", False)


def test_p104_a_lasting_hazard_does_damage_once_in_each_round_until_cleared():
    game = scene()
    game.do("initiative rebels", "dice =1 =9", "hazard a flames lasting=yes", "end")
    assert told(game).count("damage") == 1
    game.do("initiative rebels", "dice =1 =9", "end")
    assert told(game).count("damage") == 1
    game.do("clear a flames", "initiative rebels", "end")
    assert "damage" not in told(game)


@pytest.mark.parametrize(("total", "saved"), [(9, 0), (10, 1), (14, 1), (15, 2), (20, 3)])
def test_p36_acrobatics_takes_points_off_a_fall(total, saved):
    assert scene().do(f"dice ={total} =10 =20", "fall a 10 acrobatics=yes")["damage"] == 10 - saved


def test_p36_whoever_has_acted_cannot_land_well():
    game = scene()
    game.do("initiative rebels", "act a waves")
    assert "whole round" in game.refused("fall a 10 acrobatics=yes")


@pytest.mark.parametrize(
    ("knowledge", "mixing", "dose"),
    [(8, 13, None), (9, 13, (8, 10)), (12, 13, (13, 5)), (16, 13, (18, 0)), (16, 12, None)],
)
def test_p105_a_poison_for_another_species(knowledge, mixing, dose):
    data = scene(species="wookiee").do(f"dice ={knowledge} ={mixing} =3 =30", "poison a poisoner=doc")
    assert (data["damage"] and (data["damage"], data["minutes"])) == dose


def test_p105_a_poison_for_ones_own_species_is_secret_until_it_acts():
    game = scene()
    before = game.view("a")
    assert game.do("dice =8 =13 =4 =2", "poison a poisoner=doc") == {"damage": 14, "minutes": 2}
    assert all(each.audience == () for each in game.events if each.type != "dice")
    game.do("wait 1")
    assert game.view("a").figures == before.figures
    game.do("dice =14", "wait 1")
    assert "poison-resisted" in told(game)
    assert not game.state.figures["a"].effects


def test_p105_poison_wounds_each_round_up_to_its_full_damage():
    game = scene()
    game.do("dice =5", "poison a 14")  # a margin of 9 incapacitates
    assert condition(game, "a") == "unharmed"
    for expected in ("wounded", "wounded-twice", "incapacitated", "incapacitated"):
        game.do("dice =5", "next")
        assert condition(game, "a") == expected
    assert not game.state.figures["a"].has("poisoned")


def test_p105_a_deadly_dose_kills_in_a_minute_unless_it_is_beaten_with_wounds_counting():
    game = scene(attributes={"strength": "4D"})
    game.do("dice =1", "poison a 60", "wait 1")
    assert condition(game, "a") == "dead"
    game.do("dice =1", "poison doc 20", "dice =1", "next", "dice =20", "next")
    assert pool_of(game, "poison-resisted") == {"strength": "4D", "wounded": "-1D"}
    assert not game.state.figures["doc"].has("poisoned")


@pytest.mark.parametrize(("skills", "identify", "cure"), [({}, 18, 19), ({"medicine": "2D"}, 13, 14)])
def test_p105_a_poison_is_identified_and_then_neutralized(skills, identify, cure):
    game = scene(skills=skills, medpacs=1)
    assert "no sign" in game.refused("antidote doc a")
    game.do("dice =5", "poison a 14")
    assert game.do("dice =30", "antidote doc a")["difficulty"] == identify
    assert game.do("dice =30", "antidote doc a")["difficulty"] == cure
    assert not game.state.figures["a"].has("poisoned")
    assert game.state.figures["doc"].sheet.medpacs == 0


@pytest.mark.parametrize(("margin", "dice"), [(4, 1), (9, 3), (13, 6)])
def test_p105_surgery_heals_fully_in_days_by_the_wound(margin, dice):
    game = scene(skills={"medicine": "2D"})
    hurt(game, "a", margin)
    data = game.do("dice =8" + " 2" * dice, "surgery a doc")
    assert (data["difficulty"], data["days"], condition(game, "a")) == (8, 2 * dice, "unharmed")


def test_p105_failed_surgery_worsens_two_levels_and_needs_medicine_and_in_the_field_a_kit():
    game = scene(skills={"medicine": "2D"})
    hurt(game, "a", 4)
    assert "learnt medicine" in game.refused("surgery a b")
    assert "surgery kit" in game.refused("surgery a doc field=yes")
    game.do("dice =7", "surgery a doc")
    assert condition(game, "a") == "incapacitated"


@pytest.mark.parametrize(("how", "days", "modifier"), [("none", 14, "-1D"), ("usual", 14, None), ("extra", 28, "1D")])
def test_p104_thannik_rests_and_a_10_improves_him_to_wounded_twice(how, days, modifier):
    game = scene()
    hurt(game, "a", 9)
    game.do(f"rest a {how}", "dice =10", f"time {days * 24}h")
    assert list(pool_of(game, "mended").values())[1:] == ([modifier] if modifier else [])
    assert condition(game, "a") == "wounded-twice"
