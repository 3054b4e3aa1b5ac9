"""Figures that are added during play: their names, and room for them."""

import pytest

from sw_console.games.d6.state.enums import Attribute
from sw_console.games.d6.state.labels import map_labels
from tests.support import SURFACE, Game, battle, figure, shipped

CUPBOARD = "####\n#..#\n#..+\n####\n"
DAX = {"title": "Dax Corran", "kind": "character", "move": 10, "attributes": dict.fromkeys(map(str, Attribute), "3D")}


def yard(rows="", **more):
    return battle(
        figure("ana", "rebel-soldier", "rebels", (20, 1)),
        figure("boss", "human", "empire", (20, 5)),
        map=SURFACE | {"rows": rows},
        rounds=False,
        gm_sides=["empire"],
        **more,
    )


def added(game, line):
    before = set(game.state.figures)
    game.do(line)
    return [each for each in game.state.everyone if each.id not in before]


def test_an_individual_keeps_the_name_on_its_sheet():
    game = yard(templates={"dax-corran": DAX})
    assert [each.name for each in added(game, "add Dax Corran rebels 10,10 id=dax")] == ["Dax Corran"]


def test_a_type_is_named_for_the_id_that_it_is_given():
    assert [each.name for each in added(yard(), "add stormtrooper empire 10,10 id=sentry")] == ["sentry"]


def test_unseen_figures_have_one_number_in_id_name_and_label_and_it_does_not_count_them():
    game = yard()
    troopers = added(game, "add stormtrooper empire 10,10 count=5 hidden=yes")
    numbers = [int(each.name.removeprefix("Stormtrooper ")) for each in troopers]
    assert len(set(numbers)) == 5
    assert sorted(numbers) != list(range(min(numbers), min(numbers) + 5))
    assert [each.id for each in troopers] == [f"stormtrooper{number}" for number in numbers]
    assert [map_labels(game.state)[each.id] for each in troopers] == [f"t{number}" for number in numbers]


def test_an_unseen_figures_name_does_not_depend_on_those_before_it():
    few, many = yard(), yard()
    many.do("add stormtrooper empire 40,40 count=3 hidden=yes")
    line = "add stormtrooper empire 10,10 hidden=yes"
    assert added(few, line)[0].name == added(many, line)[0].name


def test_a_figures_number_can_be_left_out_while_it_is_the_only_one():
    game = yard()
    [trooper] = added(game, "add stormtrooper empire 10,10 hidden=yes")
    assert game.status("stormtrooper")["id"] == trooper.id
    game.refused("status stormtrooper", "unknown", seat="ana")
    game.do("add stormtrooper empire 12,12 hidden=yes")
    game.refused("remove stormtrooper", "ambiguous")


def test_no_two_added_or_copied_figures_share_a_name():
    game = yard()
    game.do(*["add stormtrooper empire 10,10"] * 2, "add stormtrooper empire 12,12 count=2", "copy stormtrooper")
    assert len({each.name for each in game.state.everyone}) == 7


def test_figures_fill_a_shut_room():
    squares = {tuple(each.at) for each in added(yard(CUPBOARD), "add stormtrooper empire 1,1 count=4")}
    assert squares == {(1, 1), (2, 1), (1, 2), (2, 2)}


@pytest.mark.parametrize(
    "line",
    ["add human empire 1,1 count=5", "force add human empire 1,1 count=5", "copy boss 1,1 count=5", "place five 1,1"],
)
def test_figures_that_do_not_all_fit_are_refused_and_none_is_placed(line):
    game = yard(CUPBOARD)
    game.do("add stormtrooper empire 30,30 count=5 squad=five")
    assert "4 of 5 would fit" in game.refused(line)


def test_figures_do_not_slip_between_walls_that_touch_at_a_corner():
    assert "1 of 2 would fit" in yard(".#.\n#.#\n.#.\n").refused("add human empire 1,1 count=2")


def test_sixty_do_not_fit_in_a_room_of_the_docking_bay():
    assert "no room" in Game(shipped("docking-bay")).refused("add stormtrooper empire 1,1 count=60")
