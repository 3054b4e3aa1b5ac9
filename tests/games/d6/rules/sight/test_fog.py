"""Fog of war that remembers (D24)."""

from sw_console.engine.grid import Square
from tests.support import battle, figure

ROWS = """
.....#.....
.....#..=..
.....+.....
.....#..#..
.....#.....
"""
ROOMS = {"setting": "surface", "rows": ROWS, "fog": True}


def rooms(*more, **others):
    han, guard = figure("han", "human", "rebels", (4, 2), "E"), figure("guard", "human", "empire", (9, 2), "W")
    return battle(guard, han, *more, **{"map": ROOMS, "rounds": False, "gm_sides": ["empire"]} | others)


def test_D24_a_wall_hides_the_squares_and_figures_behind_it():
    game = rooms()
    for seat in ("rebels", "han", "table"):
        view = game.view(seat)
        assert view.roster == ("han",)
        assert view.board.rows[2] == ".....+?????"
        assert "=" not in view.board.legend
    assert game.view("gm").roster == ("guard", "han")


def test_D24_an_open_door_shows_the_room_and_a_shut_one_leaves_the_memory_of_it():
    game = rooms()
    game.do("door han 5,2", seat="han")
    assert game.view("han").roster == ("guard", "han")
    assert game.view("han").board.symbol(8, 1) == "="
    game.do("door han 5,2", "paint open 8,1")
    assert game.view("han").roster == ("han",)
    assert game.view("han").board.symbol(8, 1) == "="
    game.do("door han 5,2")
    assert game.view("han").board.symbol(8, 1) == "."


def test_D24_a_side_keeps_its_place_among_the_sides_as_others_come_and_go():
    game = rooms()
    assert game.view("han").sides == ("rebels",)
    game.do("door han 5,2")
    assert game.view("han").sides == ("rebels", "empire")


def test_undoing_a_look_forgets_it():
    game = rooms()
    before = game.view("han")
    game.do("door han 5,2")
    assert game.view("han") != before
    game.do("undo")
    assert game.view("han") == before


def test_D24_a_side_shares_its_sight_and_the_table_has_only_what_all_players_see():
    game = rooms(figure("leia", "human", "rebels", (10, 0)), figure("lando", "human", "scoundrels", (0, 0)))
    assert "guard" in game.view("han").figures
    assert game.view("table").roster == ("han", "lando")
    assert game.view("table").board.symbol(8, 1) == "?"


def test_D24_whoever_is_out_of_the_fight_sees_nothing_for_their_side():
    game = rooms(figure("leia", "human", "rebels", (10, 0)))
    game.do("set leia condition incapacitated")
    assert game.view("han").roster == ("han", "leia")


def test_D24_sight_ends_at_the_maps_limit_by_D5():
    others = [figure(id, "human", "empire", at) for id, at in (("near", (8, 4)), ("far", (8, 5)))]
    field = {"setting": "surface", "width": 20, "height": 20, "fog": True, "sight": 10}
    assert battle(figure("han", "human", "rebels", (0, 0)), *others, map=field).view("han").roster == ("han", "near")


def test_D24_a_hidden_figure_in_plain_sight_must_still_be_found():
    game = rooms(figure("spy", "human", "empire", (1, 1), hidden=True))
    assert game.view("han").roster == ("han",)
    game.do("reveal spy")
    assert game.view("han").roster == ("han", "spy")


def test_a_move_in_the_fog_is_told_only_by_its_ends():
    game = rooms()
    game.do("door han 5,2")

    def heard(line):
        game.do(line)
        return [event.type for event in game.table.heard("han", game.table.journal.head.events)]

    assert heard("move guard cautious to 7,2") == ["glimpsed"]
    assert game.view("han").figures["guard"].trail == ()
    assert heard("move guard cautious to 6,0") == ["vanished"]
    assert heard("move guard cautious to 7,0") == []


def test_an_unseen_wall_stops_a_move_and_spends_it():
    field = {"setting": "surface", "rows": "......#.....", "fog": True, "sight": 2}
    game = battle(figure("han", "human", "rebels", (0, 0), "E"), figure("x", "human", "empire", (11, 0)), map=field)
    game.do("initiative rebels")
    assert game.do("plan move han cruise 8", seat="han")["to"] == [8, 0]
    assert game.do("move han cruise 8", seat="han")["to"] == [5, 0]
    status = game.status("han")
    assert (status["moved"], status["spent"], status["speed"]) == (True, 1, "stopped")


def test_D24_painting_under_fog_is_told_to_nobody():
    game = rooms()
    game.do("paint wall 10,4")
    assert game.table.heard("han", game.events) == []
    assert game.state.board.symbol(10, 4) == "#"


def test_D24_the_gm_lays_and_lifts_fog_on_any_map():
    ships = figure("x", "x-wing", "rebels", (0, 0)), figure("tie", "tie-fighter", "empire", (0, 40))
    game = battle(*ships, rounds=False)
    game.do("map sight 20", "map fog on")
    assert game.view("x").roster == ("x",)
    game.do("dice =13", "scan x scan")
    assert game.view("x").figures["tie"].at == Square(0, 40)
    game.do("undo", "map fog off")
    assert game.view("x").roster == ("x", "tie")


def test_D24_a_timed_grenade_shows_only_where_it_is_seen():
    game = rooms(rounds=True)
    game.do("give guard frag-grenade", "initiative empire", "dice =30", "throw guard 10,0 timer=yes")
    assert len(game.state.charges) == 1
    assert game.view("han").charges == ()
