"""Dodges, full evasion and surprise (§5, §6, D20, D21)."""

import pytest

from tests.support import SURFACE, battle, figure


def firefight(react="ask", map=SURFACE, **more):
    """The rifle is at short range (8), and the pistol at medium (13)."""
    return battle(
        figure("a", "human", "rebels", (9, 30), skills={"dodge": "5D", "blaster": "5D", "running": "5D"}, **more),
        figure("t", "stormtrooper", "empire", (9, 10)),
        figure("u", "stormtrooper", "empire", (10, 10)),
        map=map,
        options={"react": react},
    )


def dogfight(speed="cruise", template="x-wing"):
    return battle(
        figure("a", template, "rebels", (9, 30), speed=speed),
        figure("tie", "tie-fighter", "empire", (12, 30), "W"),
        options={"react": "ask"},
    )


def choices(game):
    return game.status()["question"]["choices"]


def test_a_dodge_replaces_the_difficulty_for_the_round_even_if_it_is_lower():
    game = firefight("auto")
    assert game.do("initiative empire", "dice =4 =3", "fire t a pistol")["difficulty"] == 4
    assert game.do("dice =3", "fire u a rifle")["difficulty"] == 4
    assert "dodges" not in game.text
    game.do("end")
    assert game.do("plan fire t a pistol")["difficulty"] == 13


def test_never_means_no_dodge_and_a_figure_may_have_its_own_order():
    assert firefight("never").do("initiative empire", "dice =3", "fire t a rifle")["difficulty"] == 8
    game = firefight("never")
    assert game.do("set a react auto", "initiative empire", "dice =20 =3", "fire t a rifle")["difficulty"] == 20


def test_by_default_the_gms_figures_do_not_dodge_when_that_would_help_the_attacker():
    people = [figure("a", "human", "rebels", (9, 9)), figure("t", "human", "empire", (9, 5), skills={"dodge": "1D"})]
    game = battle(*people, map=SURFACE, options={"react": "default"}, gm_sides=["empire"])
    assert game.do("initiative rebels", "dice =3", "fire a t")["difficulty"] == 8


def test_by_default_a_player_is_asked_and_the_gms_figures_dodge():
    people = [figure("a", "human", "rebels", (9, 9)), figure("t", "human", "empire", (9, 5), skills={"dodge": "4D"})]
    game = battle(*people, map=SURFACE, options={"react": "default"}, gm_sides=["empire"])
    assert game.do("initiative rebels", "dice =20 =3", "fire a t")["difficulty"] == 20
    assert game.do("fire t a")["question"]["seat"] == "a"
    game.refused("answer no", "forbidden", seat="empire")


def test_a_dodge_before_declaring_is_unpenalised_and_costs_later_rolls_a_die():
    game = firefight()
    game.do("initiative empire", "fire t a rifle")
    assert "5D as an extra action, and later rolls are at -1D" in game.text
    game.do("dice =20 =3", "answer yes")
    assert "dodges: 5D" in game.text
    assert game.do("next", "declare a 2")["penalty"] == "-2D"


@pytest.mark.parametrize(("answer", "dodge", "later"), [("yes", "3D", "3D"), ("spend", "4D", None), ("no", None, "4D")])
def test_a_dodge_is_an_extra_action_or_spends_a_declared_one(answer, dodge, later):
    game = firefight()
    game.do("initiative rebels", "declare a 2", "act a x", "fire t a rifle")
    assert choices(game) == ["yes", "spend", "no"]
    game.do("dice =20 =3" if dodge else "dice =3", f"answer {answer}")
    assert f": {dodge} (dodge" in game.text if dodge else "dodges" not in game.text
    game.do("next")
    assert (game.do("plan fire a t")["pool"] if game.status()["turn"] == "a" else None) == later


def test_D19_the_action_kept_for_the_move_cannot_be_spent_on_a_dodge():
    game = dogfight("high")
    game.do("initiative rebels", "declare a 2", "act a x", "fire tie a")
    assert "spend" not in choices(game)


def test_D19_a_craft_dodges_with_piloting_and_maneuverability_and_counts_the_move_that_it_owes():
    game = dogfight("high")
    game.do("initiative empire", "fire tie a", "dice =20 =3", "answer yes")
    assert "dodges: 7D (starfighter piloting 5D, maneuverability +3D, actions -1D)" in game.text


def test_a_full_dodge_of_27_makes_13_and_8_into_40_and_35():
    game = firefight()
    game.do("initiative empire", "fire t a pistol")
    assert game.do("dice =27 =3", "answer full")["difficulty"] == 40
    assert game.do("dice =3", "fire u a rifle")["difficulty"] == 35
    assert game.status()["phase"] == "end"


def test_D20_full_evasion_as_a_reaction_holds_the_level_and_leaves_the_move():
    game = dogfight()
    game.do("initiative empire", "fire tie a", "dice =20 =3", "answer full")
    assert "at cruise: 7D" in game.text
    assert "full defence" in game.refused("act a x")
    assert "chose to evade at cruise" in game.refused("move a cautious 2")
    game.do("move a cruise 4")
    assert game.status()["phase"] == "end"


@pytest.mark.parametrize(("level", "pool"), [("cautious", "8D"), ("cruise", "7D"), ("high", "7D")])
def test_D20_it_is_two_actions_unless_the_move_is_free(level, pool):
    assert dogfight().do(f"plan evade a {level}")["pool"] == pool


def test_D20_it_may_follow_the_move_if_an_action_was_declared_for_it():
    game = dogfight()
    game.do("initiative rebels", "move a cruise 4")
    game.refused("evade a cruise")
    game.do("undo", "declare a 3", "move a cruise 4", "next")
    assert "at the same" in game.refused("evade a high")
    assert game.do("evade a cruise")["pool"] == "6D"
    assert game.status()["phase"] == "end"


def test_D20_it_cannot_follow_another_action_or_be_made_outside_rounds():
    game = dogfight()
    game.do("initiative rebels", "declare a 2", "act a x", "next")
    assert "only the move" in game.refused("evade a cautious")
    game.do("peace")
    assert "initiative" in game.refused("evade a cautious")


@pytest.mark.parametrize(("level", "y"), [("cautious", 28), ("cruise", 26)])
def test_D20_one_pass_gives_up_the_move_which_is_then_made_straight_on(level, y):
    game = dogfight()
    game.do("initiative rebels", f"evade a {level}", "next", "next")
    assert game.status()["phase"] == "end"
    game.do("end")
    assert (game.status("a")["at"], game.status("a")["speed"]) == ([9, y], level)


def test_D20_the_pilots_evasion_leaves_the_gunner_their_actions():
    game = dogfight(template="y-wing")
    game.do("initiative rebels", "evade a cautious", "declare a 3 ion", "next", "next", "next")
    assert game.status()["turn"] == "a"


def test_D20_a_way_that_turns_out_harder_takes_a_second_action_in_turn():
    game = firefight("never")
    game.do("paint trees 9,28", "initiative rebels", "evade a cautious")
    assert "turn" in game.refused("move a cautious 3")
    assert game.do("next", "next", "dice =20", "move a cautious 3")["pool"] == "4D"


def test_D20_a_level_that_damage_puts_out_of_reach_no_longer_binds():
    game = dogfight()
    game.do("initiative rebels", "evade a high", "dice =10 =1 6", "damage a 1D", "next")
    assert game.do("move a cruise 4")["success"]


def test_D20_rastwa_buys_back_his_die_with_a_character_point():
    game = firefight("never", SURFACE | {"terrain": 16}, speed="high", move=13, character_points=1)
    game.do("set a points never", "initiative rebels", "evade a cruise", "next", "next", "set a points ask")
    game.do("dice =14 4", "move a cruise 13")
    move = game.do("answer yes")
    assert (move["total"], move["difficulty"], move["success"]) == (18, 16, True)


def test_D21_shields_swing_round_as_a_reaction_and_a_dodge_may_follow():
    game = dogfight()
    game.do("initiative empire", "fire tie a")
    assert choices(game) == ["yes", "full", "shields", "no"]
    game.do("dice =8", "answer shields")
    assert choices(game) == ["yes", "no"]
    game.do("dice =20 =3", "answer yes")
    assert "dodges: 7D" in game.text
    assert {arc: str(dice) for arc, dice in game.state.figures["a"].shield_arcs.items()} == {"right": "1D"}


def test_a_figure_out_of_control_is_not_asked():
    game = dogfight()
    game.do("dice =30 =1", "damage a 1D ion", "initiative empire")
    assert game.do("dice =3", "fire tie a")["hit"] is False


def test_surprise_spares_each_ambushers_first_action_alone():
    game = firefight()
    game.do("surprise empire", "declare t 2")
    assert game.do("dice =3", "fire t a rifle")["difficulty"] == 8
    assert game.do("dice =3", "fire u a rifle")["difficulty"] == 8
    assert "question" in game.do("next", "fire t a rifle")


def test_surprise_lasts_one_round():
    assert "question" in firefight().do("surprise empire", "end", "initiative empire", "fire t a rifle")
