"""What people type in D6: signs, sums and names."""

from contextvars import copy_context

import pytest

from sw_console.games.d6.rules.dice.wording import working
from sw_console.i18n.language import use_language
from tests.support import SURFACE, battle, figure


@pytest.fixture
def game():
    return battle(
        figure("ana", "rebel-soldier", "rebels", (2, 2), "E"),
        figure("st1", "stormtrooper", "empire", (10, 2), "W"),
        figure("st2", "stormtrooper", "empire", (10, 4), "W"),
        map=SURFACE,
        rounds=False,
        gm_sides=["empire"],
    )


def sheet(game, id="ana"):
    return game.state.figures[id].sheet


@pytest.mark.parametrize(
    ("key", "start", "change", "end"),
    [
        ("credits", "500", "+1,000", "1500"),
        ("credits", "500", "\u2212200", "300"),
        ("character points", "5", "+ 2", "7"),
        ("move", "10", "-2", "8"),
        ("blaster", "4D+2", "+1D", "5D+2"),
        ("blaster", "4D+2", "+1", "5D"),
        ("strength", "3D", "-1D + 1", "2D+1"),
        ("space transports", "4D", "+1D", "5D"),
        ("skills.space transports", "4D", "+2", "4D+2"),
    ],
)
def test_a_sign_adjusts_an_amount_and_the_log_gives_both_values(game, key, start, change, end):
    game.do(f"set ana {key} {start}")
    game.do(f"set ana {key} {change}")
    assert f"from {start} to {end}." in game.text
    adjusted = sheet(game)
    game.do(f"set ana {key} {end}")
    assert sheet(game) == adjusted


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("habilidades.esquivar", "skills.dodge"),
        ("transportes espaciales", "space-transports"),
        ("armadura.destreza", "armor.dexterity"),
        ("armas.pistol.daño", "weapons.pistol.damage"),
    ],
)
def test_a_key_in_spanish_is_logged_in_english(game, typed, key):
    game.do(f"fijar ana {typed} +1D")
    assert [event.values["key"] for event in game.events] == [key]


@pytest.mark.parametrize(
    ("key", "hint"),
    [("zzzzzz", "nombre, bando, casilla, encaramiento"), ("velocidd", "«velocidad»"), ("armor.zzzzzz", "energía")],
)
def test_an_unknown_key_is_refused_with_keys_in_the_readers_language(game, key, hint):
    spanish = copy_context()
    spanish.run(use_language, "es")
    assert hint in spanish.run(game.refused, f"fijar ana {key} 3", "unknown")


def test_a_sign_adjusts_ammunition(game):
    game.do("give ana frag grenade", "set ana ammo.grenade 3", "set ana ammo.grenade -1")
    assert "from 3 to 2." in game.text


def test_a_sign_adjusts_each_of_a_group_from_its_own_value(game):
    game.do("set st1 move 8", "set st2 move 11", "set empire move +1")
    assert [sheet(game, id).move for id in ("st1", "st2")] == [9, 12]


def test_a_sign_sets_a_bonus(game):
    game.do(*["set st1 armor.energy +2D", "set st1 concealment +5"] * 2)
    assert game.state.figures["st1"].concealment == 5
    assert "armor energy to +2D" in game.text


def test_a_debt_is_warned_of_and_an_equals_sign_sets_one(game):
    game.do("set ana credits 100", "set ana credits -300")
    assert "from 100 to -200. The balance is below zero." in game.text
    game.do("set ana credits =-50")
    assert sheet(game).credits == -50


@pytest.mark.parametrize("change", ["move -99", "blaster -20D", "character_points -999"])
def test_no_other_amount_goes_below_zero(game, change):
    assert "less than zero" in game.refused(f"set ana {change}")


def test_a_sign_adjusts_the_map(game):
    game.do("map width +5")
    assert game.state.board.width == 65


@pytest.mark.parametrize("typed", ["+1D+2", "+1D +2", "+1D + 2", "+2D -1", "+1d6+2"])
def test_modify_and_condition_read_a_whole_sum(game, typed):
    game.do(f"modify ana {typed} high ground", f"condition ana in the zone {typed} 3")
    effects = game.state.figures["ana"].effects
    assert [(each.name, str(each.dice)) for each in effects] == [("high ground", "1D+2"), ("in the zone", "1D+2")]


@pytest.mark.parametrize(
    "line",
    [
        "roll 4D + 2 vs 15",
        "roll ana blaster +1D",
        "roll ana sneak vs st1 search",
        "secret ana search 10",
        "damage st1 2D + 1",
        "difficulty ana +1D + 2",
        "condition ana dazed -1D",
        "modify ana +1D",
    ],
)
def test_the_log_keeps_a_label(game, line):
    game.do(f"{line} # past the 2nd sentry")
    assert "past the 2nd sentry" in game.text


def test_a_part_that_comes_to_nothing_is_worded():
    assert working({"parts": [["blaster", "4D", 0], ["cover", "0D", 0]]}) == "blaster 4D, cover +0"


@pytest.mark.parametrize(
    ("name", "typed"),
    [("José", "JOSE"), ("D'Arvo", "d\u2019arvo"), ("4-LOM", "4-lom"), ("Old Ben", "old ben"), ("Old Ben", '"Old Ben"')],
)
def test_every_command_finds_a_name(game, name, typed):
    game.do(f"rename ana {name}")
    for line in ("status {}", "sheet {}", "range st1 {}", "plan roll {} blaster", "plan place {} 5,5"):
        assert game.do(line.format(typed)) == game.do(line.format("ana")), line
    game.do(f"set {typed} move 9", f"modify {typed} +1D")
    assert (sheet(game).move, len(game.state.figures["ana"].effects)) == (9, 1)


def test_a_label_on_the_map_names_its_figure(game):
    assert game.status("t2")["id"] == "st2"


def test_a_name_that_two_share_is_refused_with_their_ids(game):
    game.do("rename st1 Guard", "rename st2 Guard")
    assert "st1, st2" in game.refused("hide guard", "ambiguous")


def test_a_hidden_figure_is_not_found_by_its_name(game):
    game.do("add stormtrooper empire 20,20 hidden=yes id=spy", "rename spy Old Ben")
    game.refused("status old-ben", "unknown", seat="ana")


def test_a_condition_does_not_stack_on_another_spelling_of_itself(game):
    game.do("condition ana blinded -1D", "condition ana Blinded -2D")
    assert [str(each.dice) for each in game.state.figures["ana"].effects] == ["-2D"]
