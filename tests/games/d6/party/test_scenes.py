"""Scenes with no map and no rounds, and the GM's changes to the map."""

import pytest

from tests.support import SURFACE, battle, figure


def talk():
    people = [figure(id, "human", side) for id, side in (("han", "rebels"), ("leia", "rebels"), ("greedo", "hutts"))]
    return battle(*people, map=None)


def street(**board):
    return battle(figure("han", "human", "rebels", (10, 10)), map=SURFACE | board, rounds=False)


def test_with_no_map_and_no_rounds_anybody_acts_at_any_time_with_no_penalty():
    game = talk()
    assert (game.status()["phase"], game.status("han")["at"]) == ("free", None)
    for _shot in range(3):
        assert game.do("dice =1", "fire han greedo range=5")["pool"] == "2D"
    assert game.do("add stormtrooper hutts count=2")["ids"] == ["stormtrooper1", "stormtrooper2"]


@pytest.mark.parametrize("line", ["place han 1,1", "paint wall 1,1", "range han leia", "map fog on", "set han at 1,1"])
def test_what_needs_a_map_says_how_to_add_one(line):
    assert '"map surface 40 30"' in talk().refused(line)


def test_a_first_map_sets_the_sides_out_apart_and_facing_and_initiative_starts_the_rounds():
    game = talk()
    game.do("map surface 40 30")
    han, leia, greedo = game.state.everyone
    assert len({han.at, leia.at, greedo.at}) == 3
    assert max(han.at.x, leia.at.x) < 20 < greedo.at.x
    assert (han.facing, greedo.facing) == ("E", "W")
    game.do("initiative hutts")
    assert (game.status()["phase"], game.status()["turn"]) == ("actions", "greedo")


def test_a_new_map_is_blank_and_keeps_no_contact_or_height_of_the_old():
    ships = (
        figure("x", "x-wing", "rebels", (5, 5), altitude=100),
        figure("tie", "tie-fighter", "empire", (5, 9), hidden=True),
    )
    game = battle(*ships, map=SURFACE | {"square": 50}, rounds=False)
    game.do("paint trees 1,1", "dice =8", "scan x scan")
    assert game.view("x").roster == ("x", "contact-1")
    game.do("map space 30x20 2")
    board = game.state.board
    assert (board.setting, board.width, board.height, board.square, board.rows) == ("space", 30, 20, 2, ())
    assert (game.view("x").roster, game.status("x")["at"], game.status("x")["altitude"]) == (("x",), [5, 5], 0)


def test_a_value_of_the_map_changes_and_the_paint_stays():
    game = street()
    game.do("paint wall 1,1", "map terrain difficult", "map square 2")
    assert game.state.board.symbol(1, 1) == "#"
    assert game.do("plan move han cautious 1")["difficulty"] == 13


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        ("map surface 40", "syntax", "width and the height"),
        ("map surface 0 0", "syntax", "at least one square"),
        ("map surface 99999 5", "syntax", "10000"),
        ("map space 40 30", "illegal", '"remove han"'),
        ("map width 10", "illegal", "han: 10,10 is off the map"),
        ("map light dim", "syntax", "light"),
        ("map fgo on", "unknown", "fog"),
        ("paint lava 1,1", "unknown", "legend"),
        ("paint wall 1,1 60,1", "illegal", "off the map"),
        ("paint wall 0,10 20,10", "illegal", "han is at 10,10"),
    ],
)
def test_a_refusal_says_what_is_wrong(line, kind, words):
    assert words in street().refused(line, kind)


def test_paint_fills_between_any_two_corners_by_name_or_symbol():
    game = street(legend={"L": {"name": "Hot lava", "terrain": "heroic"}})
    game.do("paint hot-lava 3,1 1,0", "paint # 2,1", "paint open 1,0")
    assert [row[:5] for row in game.state.board.rows] == ["..LL.", ".L#L."]


def test_D10_painted_ground_counts_at_once():
    game = street()
    game.do("paint water 10,8")
    assert game.do("plan move han cruise 5")["difficulty"] == 18
