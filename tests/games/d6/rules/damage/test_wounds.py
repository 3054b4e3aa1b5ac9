"""Wounds, stuns and armor (§9, §10)."""

import pytest

from sw_console.games.d6.rules.damage.wounds import combined_condition
from sw_console.games.d6.state.enums import Condition, EffectKind
from tests.games.d6.combat import condition, duel, hurt, new_round, pool_of, told

STRONG = {"attributes": {"strength": "3D"}}


@pytest.mark.parametrize(
    ("margin", "state"),
    [
        *((-1, "unharmed"), (0, "stunned"), (3, "stunned"), (4, "wounded"), (8, "wounded"), (9, "incapacitated")),
        *((12, "incapacitated"), (13, "mortally-wounded"), (15, "mortally-wounded"), (16, "dead")),
    ],
)
def test_s9_margins(margin, state):
    game = duel()
    hurt(game, "b", margin)
    assert condition(game, "b") == state


@pytest.mark.parametrize(
    ("old", "new", "state"),
    [
        ("wounded", "wounded", "wounded-twice"),
        ("wounded-twice", "wounded", "incapacitated"),
        ("incapacitated", "wounded", "mortally-wounded"),
        ("incapacitated", "incapacitated", "mortally-wounded"),
        ("mortally-wounded", "incapacitated", "dead"),
        ("mortally-wounded", "mortally-wounded", "dead"),
        ("wounded", "incapacitated", "incapacitated"),
        ("wounded-twice", "incapacitated", "incapacitated"),
        ("incapacitated", "mortally-wounded", "mortally-wounded"),
        ("mortally-wounded", "wounded", "mortally-wounded"),
    ],
)
def test_s9_wounds_stack(old, new, state):
    assert combined_condition(Condition(old), Condition(new)) == state


def test_s9_a_wound_ends_the_round_and_costs_a_die_until_healed():
    game = duel()
    hurt(game, "a", 4)
    assert game.state.figures["a"].harm.prone
    game.refused("fire a b")
    new_round(game)
    assert game.do("plan fire a b")["pool"] == "4D"
    hurt(game, "a", 4)
    new_round(game)
    assert game.do("plan fire a b")["pool"] == "3D"


def test_s9_wounds_and_actions_never_reduce_resistance_or_damage():
    game = duel(a={"condition": "wounded"})
    game.do("declare a 3", "dice =20 =1 =20", "fire a b")
    assert pool_of(game, "damage") == {"blaster pistol": "4D"}
    hurt(game, "a", -1)
    assert pool_of(game, "damage", "resistance") == {"strength": "2D"}


def test_s9_each_stun_costs_a_die_this_round_and_the_next():
    game = duel(a=STRONG)
    pools = []
    for stunned in (True, True, False, False):
        if stunned:
            hurt(game, "a", 0)
        pools.append(game.do("plan fire a b")["pool"])
        new_round(game)
    assert pools == ["4D", "3D", "4D", "5D"]


def test_s9_a_tally_equal_to_the_strength_dice_knocks_out_for_2D_minutes():
    game = duel(a=STRONG)
    for _stun in range(2):
        hurt(game, "a", 0)
        new_round(game)
        new_round(game)
    game.do("dice =20 =20 3 4", "damage a 1D")
    assert "unconscious for 7 minutes" in game.text
    assert "unconscious" in game.refused("plan fire a b")
    game.do("end", "wait 6")
    assert "woke" not in told(game)
    game.do("wait 1")
    assert "woke" in told(game)


def test_s9_a_minutes_rest_clears_the_tally():
    game = duel()
    hurt(game, "a", 0)
    game.do("end", "wait 1")
    hurt(game, "a", 0)
    assert not game.state.figures["a"].has(EffectKind.UNCONSCIOUS)


@pytest.mark.parametrize(("margin", "out"), [(3, False), (4, True), (30, True)])
def test_s9_the_stun_setting_knocks_out_in_place_of_wounding(margin, out):
    game = duel()
    game.do("declare a 2", "stun a", "next", f"dice =20 ={10 + margin} =10", "fire a b")
    assert f"Margin {margin}: {'unconscious' if out else 'stunned'}." in game.text
    target = game.state.figures["b"]
    assert (target.harm.condition, target.has(EffectKind.UNCONSCIOUS)) == ("unharmed", out)


def test_s9_a_stun_does_not_wake_the_incapacitated_sooner():
    game = duel()
    hurt(game, "b", 9, 35)
    hurt(game, "b", 9, 2, kind="stun")
    game.do("end", "wait 34")
    assert game.state.figures["b"].has(EffectKind.UNCONSCIOUS)


def test_s9_a_bowcaster_has_no_stun_setting():
    assert "no weapon with a stun setting" in duel(a={"weapons": ["bowcaster"]}).refused("stun a")


def test_s9_the_mortally_wounded_die_on_a_roll_below_the_rounds():
    game = duel()
    hurt(game, "b", 13)
    for roll in (2, 2, 3):
        game.do(f"dice ={roll}", "end")
        assert condition(game, "b") == "mortally-wounded"
    game.do("dice =3", "end")
    assert "b dies: a roll of 3, after 4 rounds mortally wounded." in game.text
    assert condition(game, "b") == "dead"


@pytest.mark.parametrize(
    ("least", "most", "dice"),
    [(3, 6, "2D"), (7, 12, "3D"), (13, 18, "4D"), (19, 30, "5D"), (31, 50, "7D"), (51, 999, "9D")],
)
def test_s9_falls(least, most, dice):
    game = duel()
    for metres in (least, most):
        game.do("dice =1 =20", f"fall a {metres}")
        assert pool_of(game, "damage") == {"fall": dice}


def test_s16_an_ion_shot_does_nothing_to_a_character_and_rolls_nothing():
    game = duel()
    game.do("damage b 9D ion")
    assert game.text == "b is not affected by ion damage."


def armor(game, kind):
    hurt(game, "b", -1, kind=kind)
    return pool_of(game, "damage", "resistance").get("armor")


def test_s10_armor_has_a_physical_and_an_energy_value_and_hampers_dexterity():
    game = duel(b={"template": "stormtrooper"})
    assert (armor(game, "physical"), armor(game, "energy")) == ("2D", "1D")
    assert game.do("plan fire b a")["pool"] == "3D"
    assert [game.do(f"plan roll b {skill}")["pool"] for skill in ("dexterity", "brawling")] == ["2D", "3D"]


@pytest.mark.parametrize(
    ("margin", "physical", "energy"), [(0, "2D", "1D"), (4, "1D+2", "+2"), (9, "1D", None), (13, None, None)]
)
def test_s10_armor_degrades_with_its_wearers_injury(margin, physical, energy):
    game = duel(b={"template": "stormtrooper"})
    hurt(game, "b", margin)
    assert (armor(game, "physical"), armor(game, "energy")) == (physical, energy)
