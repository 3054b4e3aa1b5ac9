"""Modifying a character's weapons and armor (pp59-61)."""

import pytest

from sw_console.present.intents import do
from tests.games.d6.combat import cantina, told
from tests.games.d6.galaxy.test_galaxy_screens import in_a_loop, labels
from tests.present.remote import Remote


def workshop():
    game = cantina({"points": "never", "upkeep": "on"}, weapons=[])
    game.do("buy a blaster-pistol", "buy a blast-vest")
    return game


def pistol(game, id="a"):
    return game.state.figures[id].sheet.weapon("blaster pistol")


def test_p61_five_steps_add_1D_and_2_for_shares_of_the_weapons_price_of_500():
    game = workshop()
    for cost, difficulty in ((75, 8), (125, 13), (150, 18), (175, 25), (250, 35)):
        assert game.do("plan tinker a damage by=c")["difficulty"] == difficulty
        assert game.do("dice =50", "tinker a damage by=c")["cost"] == cost
        game.do("time 5w")
    assert str(pistol(game).damage) == "5D+2"
    assert "no further step" in game.refused("tinker a damage by=c")


def test_p59_a_failed_roll_costs_the_parts_and_the_month_and_a_hired_hand_costs_double():
    game = workshop()
    credits = game.state.figures["a"].sheet.credits
    game.do("dice =2", "tinker a damage by=a")
    assert (str(pistol(game).damage), game.state.figures["a"].sheet.credits) == ("4D", credits - 75)
    assert "a month" in game.refused("tinker a range by=c")
    assert game.do("tinker a damage")["cost"] == 150


def test_p61_range_fire_control_and_armor():
    game = workshop()
    ranges, armor = pistol(game).ranges.limits, game.state.figures["a"].sheet.armor
    game.do("tinker a range", "tinker a range", "tinker a fire-control", "tinker a armor")
    assert pistol(game).ranges.limits == pytest.approx([each * 1.1 for each in ranges], abs=0.02)
    better = game.state.figures["a"].sheet.armor
    assert (better.physical.pips, better.energy.pips) == (armor.physical.pips + 1, armor.energy.pips + 1)
    game.do("initiative rebels", "plan fire a oolu")
    assert "fire control +1" in game.text
    assert "fight" in game.refused("tinker a damage")


def test_the_steps_go_with_the_item():
    game = workshop()
    game.do("tinker a damage", "discard c blaster-pistol", "give c blaster-pistol from=a")
    assert str(pistol(game, "c").damage) == "4D+1"
    assert game.do("plan tinker c damage by=c payer=a")["cost"] == 125


def test_p60_a_wild_1_with_modified_gear_rolls_for_a_mishap():
    game = workshop()
    game.do("tinker a damage", "tinker a armor", "dice =1 1 6 6 6", "damage a 1D physical")
    assert "upgrade-mishap" in told(game)
    game.do("dice clear", "initiative rebels", "dice 1 1 1", "fire a oolu")
    assert "upgrade-mishap" in told(game)


def test_what_cannot_be_modified_is_refused():
    game = workshop()
    assert "nothing of that kind" in game.refused("tinker a hyperdrive")
    assert "nothing of that kind" in game.refused("tinker c armor")
    game.do("give a lightsaber", "plan tinker a damage lightsaber by=a cost=5")
    assert "lightsaber repair" in game.text


@in_a_loop
async def test_an_item_is_modified_from_the_inventory():
    game = workshop()
    remote = Remote(game, "gm")
    await remote.presenter.handle(do("open_item", "a", "blaster pistol"))
    await remote.choose("Modify it")
    await remote.choose("range +5%")
    assert "Use the credits of a" not in labels(remote)  # who pays already
    await remote.choose("Go ahead")
    assert pistol(game).modified.steps == ("range",)
