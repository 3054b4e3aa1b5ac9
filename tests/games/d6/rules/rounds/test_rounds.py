"""Initiative, declared actions and whose turn it is (§5, D19)."""

import pytest

from tests.support import SURFACE, battle, figure


def person(id, side, x, perception="2D"):
    return figure(id, "human", side, (x, 9), attributes={"perception": perception})


def crowd(*more):
    people = [
        person("a", "rebels", 1),
        person("b", "rebels", 3, "3D"),
        person("c", "empire", 5),
        person("d", "empire", 7),
    ]
    return battle(*people, *more, map=SURFACE)


def turn(game):
    return game.status()["turn"]


def turns(game):
    """Who has each turn for the rest of the round, if all of them pass."""
    order = []
    while game.status()["phase"] == "actions" and len(order) < 20:
        order.append(turn(game))
        game.do("next")
    return " ".join(order)


@pytest.mark.parametrize(("choice", "order"), [("first", "b a c d"), ("last", "c d b a")])
def test_the_winner_chooses_and_each_side_goes_in_descending_perception(choice, order):
    game = crowd()
    assert game.do("dice =9 =8", "initiative")["winner"] == "rebels"
    assert "by b: 3D" in game.text
    game.refused(choice, "forbidden", seat="empire")
    game.do(choice, seat="rebels")
    assert turns(game) == order


def test_a_tie_is_rolled_again_and_other_sides_follow_their_rolls():
    game = crowd(person("e", "hutts", 9))
    assert game.do("dice =9 =8 =9 =2 =3", "initiative")["winner"] == "hutts"
    assert game.do("last")["order"] == ["rebels", "empire", "hutts"]


def test_the_order_names_no_side_that_the_seat_does_not_know_of():
    game = crowd(person("e", "hutts", 9) | {"hidden": True})
    assert game.do("dice =9 =7 =8", "initiative")["winner"] == "rebels"
    assert game.do("first", seat="rebels")["order"] == ["rebels", "empire"]


def test_wounds_count_against_initiative():
    game = crowd()
    game.do("set b condition wounded", "dice =9 =8", "initiative")
    assert "by b: 2D (" in game.text


def test_D19_actions_go_round_in_passes_and_a_pass_loses_one():
    game = crowd()
    game.do("initiative rebels", "declare b 3", "act b x", "next", "declare c 2", "next")
    assert turns(game) == "d b c b"


def test_D19_a_declaration_stands_once_an_action_is_taken():
    game = crowd()
    game.do("initiative rebels", "declare b 3", "declare b 2", "act b x", "next", "next", "next")
    assert "stands" in game.refused("declare b 3")
    assert game.do("plan fire b c")["pool"] == "1D"


def test_D19_nobody_acts_out_of_turn_or_phase_without_force():
    game = crowd()
    assert "initiative" in game.refused("act b x")
    game.do("initiative rebels")
    assert game.refused("act c x") == "It is b's turn, not c's."
    game.do("force act c x")
    assert turns(game) == "b a d"


def test_D19_a_figure_too_fast_for_a_free_move_keeps_an_action_for_it():
    game = battle(figure("a", "x-wing", "rebels", (9, 30), speed="high"), figure("b", "tie-fighter", "empire", (9, 28)))
    game.do("initiative rebels")
    assert game.do("plan fire a b")["pool"] == "6D+2"
    game.do("declare a 1")
    assert "Declare one more" in game.refused("fire a b")
    game.do("declare a 2", "act a x", "next")
    assert game.refused("fire a b").endswith("must keep an action for the move (D19).")


def gunboat(*crew):
    aboard = [figure(id, "human", "rebels", aboard="y", station=station) for id, station in crew]
    ships = [figure("y", "y-wing", "rebels", (9, 30), speed="cruise"), figure("tie", "tie-fighter", "empire", (9, 27))]
    game = battle(*ships, *aboard)
    game.do("initiative rebels")
    return game


def test_D19_a_template_gunner_has_actions_of_their_own_in_the_crafts_turn():
    game = gunboat()
    game.do("declare y 2", "move y cruise 4")
    assert turn(game) == "y"
    assert "has acted in this pass" in game.refused("act y x")
    assert game.do("dice =1", "fire y tie ion")["pool"] == "7D+1"
    assert turns(game) == "tie y"


def test_D19_a_gunner_with_nothing_in_range_holds_nobody_up():
    game = gunboat()
    game.do("place tie 59,59", "move y cruise 4")
    assert turn(game) == "tie"


@pytest.mark.parametrize(
    ("crew", "order"), [([("p", "pilot")], "p y tie"), ([("p", "pilot"), ("g", "gunner")], "p g tie")]
)
def test_D19_a_craft_follows_its_characters_if_template_gunners_remain(crew, order):
    assert turns(gunboat(*crew)) == order


def test_D19_the_move_is_the_pilots_until_the_pilot_is_out():
    game = gunboat(("co", "copilot"), ("p", "pilot"))
    game.refused("move co cruise 4")
    game.refused("evade co cruise")
    game.do("set p condition dead")
    assert game.do("move co cruise 4")["to"] == [9, 26]


@pytest.mark.parametrize(("gone", "order"), [("a", "c d"), ("b", "a c d"), ("c", "a d")])
@pytest.mark.parametrize("how", ["remove {}", "set {} condition dead", "surrender {}"])
def test_losing_a_figure_mid_round_skips_and_repeats_nobody(how, gone, order):
    game = crowd()
    game.do("initiative rebels", "next", how.format(gone))
    assert turns(game) == order


@pytest.mark.parametrize(("side", "order"), [("rebels", "c new d"), ("empire", "c d new"), ("hutts", "c d new")])
def test_a_figure_added_mid_round_gets_one_turn(side, order):
    game = crowd()
    game.do("initiative rebels", "next", "next", f"force add human {side} 20,20 id=new")
    assert turns(game) == order


def test_a_round_never_ends_by_itself_and_next_carries_it_on():
    game = crowd()
    game.do("initiative rebels", "next", "next", "next", "next")
    phases = [(game.status()["round"], game.status()["phase"])]
    for _step in range(3):
        game.do("next")
        phases.append((game.status()["round"], game.status()["phase"]))
    assert phases == [(1, "end"), (2, "initiative"), (2, "order"), (2, "actions")]


def test_undo_over_the_start_of_a_round_brings_back_the_order_and_the_effects():
    game = crowd()
    game.do("initiative empire", "next", "condition b dazzled -1D 1")
    before = game.state
    game.do("end", "initiative rebels")
    assert game.do("plan fire b c")["pool"] == "2D"
    game.do("undo", "undo")
    assert game.state == before
    assert (game.do("plan fire b c")["pool"], turns(game)) == ("1D", "d b a")


def test_an_effect_of_this_round_and_the_next_lasts_exactly_so():
    game = crowd()
    game.do("initiative rebels", "dice =5 =5", "damage a 1D")
    pools = []
    for _round in range(3):
        pools.append(game.do("plan fire a c")["pool"])
        game.do("end")
    assert pools == ["1D", "1D", "2D"]


def test_a_minute_is_twelve_rounds():
    game = crowd()
    game.do("condition a dazzled -1D 12", "condition b dazzled -1D 13", "wait 1")
    assert [game.do(f"plan fire {id} c")["pool"] for id in "ab"] == ["2D", "1D"]


def test_in_peace_anybody_acts_at_any_time():
    game = crowd()
    game.do("initiative rebels", "peace", "act d x", "act d x", "act a x", "initiative empire")
    assert turns(game) == "c d b a"
