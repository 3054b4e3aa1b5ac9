"""Labels, packed ranks, the tracker, and the reuse of a position's models."""

import pytest

from sw_console.games.d6.present.map.figures import Placement
from sw_console.games.d6.state.labels import map_labels
from sw_console.present.map.map_text import Pieces
from sw_console.present.palette import side_styles
from sw_console.tui.widgets.palette import in_ascii
from tests.present.remote import Remote
from tests.screen import console, in_loop
from tests.support import SURFACE, Game, battle, figure, shipped

KESSA = figure("kessa", "hero-pilot", "rebels", (6, 8), "E", name="Kessa")


def troopers(count, across=6, **more):
    places = ((14 + index % across, 8 + index // across * 2) for index in range(count))
    return [
        figure(f"trooper{number}", "stormtrooper", "empire", at, "W", name=f"Trooper {number}", **more)
        for number, at in enumerate(places, 1)
    ]


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Kessa", "Kira Voss", "Kell"], ["K", "V", "E"]),
        (["Kessa", "Kira", "Ilyra"], ["K", "R", "I"]),
        (["Éowyn", "Жора"], ["E", "Ж"]),
        (["The net-mender", "La redera", "A monk", "Theo"], ["N", "R", "M", "T"]),
        (["Alpha 2", "Beta 2"], ["A2", "B2"]),
    ],
)
def test_a_named_figure_has_its_initial_and_a_clash_takes_no_others(names, labels):
    heroes = (figure(f"hero-{chr(97 + n)}", "human", "rebels", (n, 1), name=name) for n, name in enumerate(names))
    assert list(map_labels(battle(*heroes, map=SURFACE).state).values()) == labels


def test_a_hidden_figure_changes_no_label_that_a_player_sees():
    lurker = figure("lurker", "human", "empire", (9, 9), name="Dax", hidden=True)
    game = battle(KESSA, lurker, figure("dresk", "human", "empire", (9, 3), name="Dresk"), map=SURFACE)
    assert map_labels(game.state)["dresk"] == map_labels(game.view("kessa"))["dresk"] == "d"


def test_commands_take_the_label_that_is_shown_and_the_one_by_type():
    game = Game(shipped("docking-bay"))
    assert [game.status(label)["id"] for label in ("K", "P1", "J1", "t2", "t6")] == [
        "kessa",
        "kessa",
        "ilyra",
        "a2",
        "b2",
    ]


def test_a_side_keeps_its_colour_wherever_it_comes_in_a_scene():
    usual = ("rebels", "empire")
    one, other = side_styles(("rebels", "hutts"), usual), side_styles(("hutts", "empire", "rebels"), usual)
    assert (one["rebels"], one["hutts"]) == (other["rebels"], other["hutts"])
    assert len(set(other.values())) == 3


@in_loop
async def test_a_rank_shows_its_numbers_and_a_player_their_own_figure_and_a_crate():
    crate = {"id": "crate", "name": "Crate", "at": [9, 5]}
    async with console(battle(KESSA, *troopers(4), map=SURFACE, containers=[crate]), seat="kessa") as screen:
        assert all(each in screen.pane("map") for each in ("t1t2t3t4", "K>@", "[] container"))
        assert "K Kessa (you)" in screen.pane("tracker")


@in_loop
async def test_the_tracker_keeps_the_heroes_and_whoever_acts_in_view():
    game = battle(KESSA, *troopers(40), map=SURFACE, gm_sides=["empire"])
    game.do("initiative empire", "next", "next")
    async with console(game) as screen:
        assert "> t3 Trooper 3" in screen.pane("tracker")
        assert "Rebels, last K Kessa" in screen.pane("tracker")


@in_loop
async def test_a_squad_is_one_line_with_its_losses_until_it_is_opened():
    game = battle(KESSA, *troopers(6, squad="alpha"), map=SURFACE)
    game.do("set trooper2 condition dead", "set trooper3 condition wounded", "hide trooper4")
    async with console(game) as screen:
        assert "t1-t6 Alpha 5 of 6, 1 out, 1 hurt, 1 hidden" in screen.pane("tracker")
        assert "Trooper 2" not in screen.pane("tracker")
        await screen.press("Q")
        assert "t2 Trooper 2 dead" in screen.pane("tracker")


@in_loop
async def test_whoever_acts_stays_in_sight_when_zoomed_out():
    game = battle(KESSA | {"at": [13, 8]}, *troopers(12), map=SURFACE)
    game.do("initiative rebels")
    async with console(game) as screen:
        await screen.press("z", "z", "z", "down")
        assert "K>" in screen.pane("map")


def test_a_position_that_reuses_models_draws_what_a_fresh_one_does():
    game = battle(KESSA, *troopers(8), map=SURFACE)
    remote = Remote(game, "gm")
    far = remote.presenter.map.figures[-1]
    lines = ["initiative empire", "place trooper2 7,8", "next", "place trooper2 14,8", "set trooper1 condition dead"]
    for line in [*lines, "rename trooper3 Rex", "remove trooper4", "undo"]:
        game.do(line)
        remote.refresh()
        shown = remote.presenter.map
        assert shown.figures == Placement(game.state).map_figures(), line
        assert remote.presenter.pieces.cells == Pieces(shown).cells
        assert line not in lines or shown.figures[-1] is far


@in_loop
async def test_numbers_of_two_digits_stay_apart_in_a_rank():
    async with console(battle(KESSA, *troopers(12), map=SURFACE)) as screen:
        assert "t7t8t9₁₀¹¹₁₂" in screen.pane("map")
    assert in_ascii("t9₁₀¹¹") == "t91011"
