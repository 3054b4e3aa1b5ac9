"""Speed levels, inertia, what a move costs, and going straight on (D7-D10)."""

import pytest

from sw_console.games.d6.rules.movement.speed import span
from sw_console.games.d6.state.enums import Speed
from tests.support import SKY, SPACE, SURFACE, battle, figure

MOVING = ["cautious", "cruise", "high", "all-out"]


def ship(speed="cruise", map=SPACE, **more):
    return battle(figure("a", "x-wing", "rebels", (30, 50), speed=speed, **more), map=map)


def after(game, *lines):
    game.do("initiative rebels", *lines, "end")
    return game.status("a")["at"], game.status("a")["speed"]


@pytest.mark.parametrize(
    ("template", "map", "spans"),
    [
        ("x-wing", SPACE, [(2, 4), (4, 8), (8, 16), (16, 32)]),
        ("y-wing", SPACE, [(2, 4), (4, 7), (7, 14), (14, 28)]),
        ("human", SURFACE, [(1, 5), (5, 10), (10, 20), (20, 40)]),
        ("tie-fighter", SPACE | {"square": 5}, [(1, 1), (1, 2), (2, 4), (4, 8)]),
        ("x-wing", SKY, [(2, 3), (4, 7), (8, 14), (15, 29)]),
        ("at-at", SURFACE | {"square": 20}, [(1, 1), (1, 1), (2, 2), (3, 4)]),
    ],
)
def test_D7_each_level_is_a_share_of_move(template, map, spans):
    state = battle(figure("a", template, "x", (9, 9)), map=map).state
    assert [span(state, state.figures["a"], Speed(level)) for level in MOVING] == spans


def test_D7_a_tie_matches_an_x_wings_sixteen():
    game = battle(
        figure("a", "x-wing", "rebels", (9, 40), speed="high"),
        figure("tie", "tie-fighter", "empire", (9, 42), speed="high"),
    )
    game.do("initiative rebels", "dice =20 =20", "move a high 16", "move tie high 16")
    assert game.do("range tie a") == {"range": 2, "arc": "front"}


def test_D7_a_level_alone_moves_its_least_and_stopping_covers_nothing():
    game = ship("cautious")
    assert game.do("plan move a cruise")["cost"] == 4
    assert game.do("plan move a stopped")["to"] == [30, 50]
    assert "covers no squares" in game.refused("plan move a stopped 1")


def test_D7_a_walker_who_turns_about_must_still_cover_the_least():
    game = battle(figure("a", "human", "rebels", (9, 9)), map=SURFACE)
    assert "5 to 10 squares" in game.refused("plan move a cruise 1u1")


def test_D8_a_character_changes_two_levels_and_a_craft_one():
    game = battle(figure("a", "human", "x", (9, 50)), figure("b", "at-st", "x", (20, 50)), map=SURFACE)
    game.do("plan move a cruise", "plan move b cautious")
    assert "stopped, cautious, cruise." in game.refused("plan move a high")
    assert "stopped, cautious." in game.refused("plan move b cruise")


def test_D8_a_figure_moves_once_a_round():
    game = ship()
    game.do("initiative rebels", "move a cautious 2")
    assert "once a round" in game.refused("move a cautious 2")
    game.do("end")
    assert game.status("a")["at"] == [30, 48]


def test_D8_outside_rounds_any_level_is_within_reach_again_and_again():
    game = ship("stopped")
    assert game.do("peace", "dice =20", "move a high 8", "move a cautious 2")["to"] == [30, 40]


def test_D8_what_has_not_moved_stops_if_it_may():
    assert after(ship("cautious")) == ([30, 50], "stopped")


def test_D8_what_has_an_action_left_holds_its_level_for_the_least_distance():
    assert after(ship(), "declare a 2", "act a waves") == ([30, 46], "cruise")


def test_D8_what_has_no_action_left_slows_to_a_free_move():
    assert after(ship(), "act a waves") == ([30, 48], "cautious")


def test_D8_going_straight_on_is_rolled_if_the_table_says_so():
    game = ship("high")
    game.do("initiative rebels", "declare a 2", "act a waves", "dice =3", "end")
    assert "goes straight on at high to 30,46: 7D (" in game.text


def test_D8_D9_all_out_is_not_held_after_another_action():
    assert after(ship("all-out"), "act a waves", "dice =20") == ([30, 42], "high")


def test_D8_a_ship_with_nobody_at_the_controls_cannot_stop():
    assert after(ship("cautious", crew=0)) == ([30, 48], "cautious")


def test_D8_a_vehicle_that_goes_straight_on_hits_the_wall():
    rows = [".", "#", ".", ".", ".", "."]
    game = battle(
        figure("a", "at-st", "rebels", (0, 5), speed="cruise", move=10, length=1),
        map={"setting": "surface", "rows": rows},
    )
    assert after(game, "dice =14 =10 5") == ([0, 2], "stopped")
    assert game.status("a")["condition"] == "light"


@pytest.mark.parametrize(
    ("terrain", "row"),
    [
        ("very-easy", ["free", "automatic", 3, 8]),
        ("easy", ["free", "automatic", 8, 13]),
        ("moderate", ["free", "automatic", 13, 18]),
        ("difficult", [13, 18, 25, 35]),
        ("very-difficult", [18, 25, 35, 45]),
        ("heroic", [25, 35, 45, 55]),
        (11, ["free", "automatic", 11, 18]),
        (16, [13, 16, 25, 35]),
    ],
)
def test_D9_D10_the_table_of_what_a_move_costs(terrain, row):
    moves = [ship(level, SPACE | {"terrain": terrain}).do(f"plan move a {level}") for level in MOVING]
    assert [move["difficulty"] or move["action"] for move in moves] == row


def test_D9_a_free_move_keeps_the_turn_and_the_action():
    game = ship()
    game.do("initiative rebels", "move a cautious 2")
    assert game.status()["turn"] == "a"
    game.do("act a waves")
    assert game.status()["phase"] == "end"


def test_D9_all_out_allows_nothing_else_not_even_a_dodge():
    game = battle(
        figure("a", "x-wing", "rebels", (9, 40), speed="high"),
        figure("tie", "tie-fighter", "empire", (9, 42)),
        options={"react": "ask"},
    )
    game.do("initiative rebels", "dice =20", "move a all-out 16", "dice =1")
    assert game.do("fire tie a")["difficulty"] == 18
    game.do("end", "initiative empire", "fire tie a", "dice =30 =1", "answer yes")
    assert "All-out allows nothing else" in game.refused("move a all-out 16")


def test_D10_the_worst_terrain_entered_counts_and_the_square_left_does_not():
    game = battle(
        figure("a", "human", "x", (0, 6)), map={"setting": "surface", "terrain": "easy", "rows": list("%&....%")}
    )
    assert game.do("plan move a cautious 4")["action"] == "free"
    assert game.do("plan move a cautious 5")["difficulty"] == 13
    assert game.do("plan move a cruise 6")["difficulty"] == 25
