"""The map: edges, sizes, sharing a square, distance and arcs (D1-D6)."""

import random

import pytest

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map.geometry import Box, arcs_holding, gap, hull
from sw_console.games.d6.state.enums import Facing
from tests.support import SKY, SPACE, SURFACE, battle, figure


@pytest.mark.parametrize("map", [SPACE, SKY, SURFACE | {"open": True, "square": 50}])
def test_D1_space_sky_and_open_ground_have_no_edge(map):
    game = battle(figure("a", "x-wing", "rebels", (5, 1), speed="cruise"), map=map)
    assert game.do("plan move a cruise 5")["to"] == [5, -4]


def test_D1_a_surface_map_ends_at_its_edge():
    game = battle(figure("a", "human", "rebels", (5, 1)), map=SURFACE)
    assert game.do("plan move a cautious 1")["to"] == [5, 0]
    assert "edge" in game.refused("plan move a cautious 2")


def test_D1_a_figure_with_no_move_stays_where_it_is():
    game = battle(figure("a", "at-st", "rebels", (5, 9), move=0), map=SURFACE)
    assert "no Move" in game.refused("plan move a cautious")


def test_D1_an_escape_needs_every_enemy_out_of_range():
    game = battle(figure("a", "x-wing", "rebels", (5, 5)), figure("tie", "tie-fighter", "empire", (5, 30)))
    game.do("initiative rebels")
    assert "tie still has a in range" in game.refused("escape a")
    game.do("place tie 5,31", "escape a")
    assert game.status()["winning_side"] == "empire"


def test_D1_a_ship_out_of_control_cannot_escape_and_one_that_has_gone_cannot_surrender():
    game = battle(figure("a", "x-wing", "rebels", (5, 5)), figure("b", "x-wing", "rebels", (5, 5)))
    game.do("initiative rebels", "escape a", "dice =30 =1", "damage b 1D ion")
    assert "no control" in game.refused("escape b")
    assert "out of the fight" in game.refused("surrender a")


@pytest.mark.parametrize(("metres", "squares"), [(50, 32), (200, 8), (12.5, 128)])
def test_D2_a_square_of_space_has_a_size_for_sizes_alone(metres, squares):
    game = battle(
        figure("a", "star-destroyer", "empire", (30, 30), speed="cruise"), map=SPACE | {"square_metres": metres}
    )
    assert game.status("a")["size"] == [squares, 1]
    assert game.do("plan move a cruise 6")["to"] == [30, 24]


def test_D2_an_odd_square_out_lies_astern_and_to_the_right():
    boxes = [hull(Square(10, 10), facing, 4, 2) for facing in Facing]
    assert boxes == [Box(10, 9, 11, 12), Box(8, 10, 11, 11), Box(9, 8, 10, 11), Box(9, 9, 12, 10)]


def test_D2_a_figure_of_even_length_pivots_on_its_square():
    game = battle(figure("a", "nebulon-b", "rebels", (30, 30), speed="cruise"))
    game.do("initiative rebels", "move a cruise 1r1r1r1r")
    assert (game.status("a")["at"], game.status("a")["facing"]) == ([30, 30], "N")


def walker(*rows, **more):
    return battle(
        figure("a", "at-st", "empire", (2, 4), speed="cruise", move=4, length=3, **more),
        map={"setting": "surface", "terrain": "easy", "rows": [*rows, *["......."] * (7 - len(rows))]},
    )


def test_D2_terrain_counts_under_every_square_of_the_hull():
    game = walker("..&....")
    assert game.do("plan move a cruise 2")["action"] == "automatic"
    assert game.do("plan move a cruise 3")["difficulty"] == 18


def test_D2_a_long_figure_needs_room_to_swing_round():
    game = walker(".......", ".......", ".#.....")
    assert "blocked at 1,2" in game.refused("plan move a cruise 2r2")
    assert "blocked at 1,2" in game.refused("plan move a cruise 2r")
    assert game.do("plan move a cruise 1r3")["to"] == [5, 3]


def test_D3_facing_survives_undo_and_copy():
    game = battle(figure("a", "human", "rebels", (5, 5)), map=SURFACE)
    game.do("initiative rebels", "move a cautious r2", "copy a 9,9")
    assert [each.facing for each in game.state.everyone] == ["E", "E"]
    game.do("undo", "undo")
    assert game.status("a")["facing"] == "N"
    game.refused("move a to 6,6 NE", "syntax")


def test_D3_a_character_turns_freely_to_shoot():
    game = battle(figure("a", "human", "rebels", (5, 5)), figure("b", "human", "empire", (5, 12)), map=SURFACE)
    game.do("initiative rebels", "dice =1", "fire a b")
    assert game.status("a")["facing"] == "S"


def test_D4_a_character_passes_a_friend_but_not_an_enemy_and_stops_on_neither():
    game = battle(
        figure("a", "human", "rebels", (5, 5)),
        figure("friend", "human", "rebels", (5, 4)),
        figure("foe", "human", "empire", (6, 5)),
        map=SURFACE,
    )
    assert game.do("plan move a cautious 2")["to"] == [5, 3]
    assert "friend is in the way" in game.refused("plan move a cautious 1")
    assert "foe is in the way" in game.refused("plan move a cautious r2")


def test_D4_a_hidden_enemy_stops_a_move_without_showing_in_its_plan():
    game = battle(
        figure("a", "human", "rebels", (5, 9)), figure("foe", "human", "empire", (5, 6), hidden=True), map=SURFACE
    )
    game.do("initiative rebels")
    assert game.do("plan move a cautious 5", seat="rebels")["to"] == [5, 4]
    assert game.do("move a cautious 5", seat="rebels")["to"] == [5, 7]


def test_D4_ships_share_a_square_and_both_stay_in_view():
    game = battle(figure("a", "x-wing", "rebels", (5, 9), speed="cruise"), figure("b", "cr90", "empire", (5, 5)))
    game.do("initiative rebels", "move a cruise 4")
    assert [each.at for each in game.view("empire").everyone] == [(5, 5), (5, 5)]


def test_D4_a_door_needs_a_neighbour_and_an_empty_doorway():
    rows = [".....", "##+##", ".....", "....."]
    game = battle(figure("a", "human", "rebels", (2, 3)), map={"setting": "surface", "rows": rows}, rounds=False)
    assert "beside the door" in game.refused("door a 2,1")
    assert "door" in game.refused("move a cautious 3")
    game.do("move a cautious 1", "door a 2,1", "move a cautious 1")
    assert "in the way" in game.refused("door a 2,1")


@pytest.mark.parametrize(
    ("at", "square", "metres"), [((12, 6), 1, 5), ((13, 7), 1, 5), ((11, 9), 1, 2), ((12, 6), 20, 100)]
)
def test_D5_distance_is_the_longer_axis_and_half_the_shorter(at, square, metres):
    game = battle(figure("a", "human", "x", (10, 10)), figure("b", "human", "y", at), map=SURFACE | {"square": square})
    assert game.do("range a b")["range"] == game.do("range b a")["range"] == metres


@pytest.mark.parametrize(("altitude", "metres"), [(100, 300), (600, 725), (25, 263)])
def test_D5_altitude_applies_it_again(altitude, metres):
    game = battle(figure("a", "x-wing", "x", (10, 10), altitude=altitude), figure("b", "x-wing", "y", (12, 6)), map=SKY)
    assert game.do("range a b")["range"] == metres


def apart(a, b):
    shorter, longer = sorted((abs(a.x - b.x), abs(a.y - b.y)))
    return longer + -(-shorter // 2)


def side_of(own, at):
    """The diagonals start at the corners of the hull."""
    beyond = {"front": own.north - at.y, "right": at.x - own.east, "rear": at.y - own.south, "left": own.west - at.x}
    ahead = [arc for arc, by in beyond.items() if by == max(beyond.values()) > 0]
    return ahead[0] if len(ahead) == 1 else None


def test_D5_D6_large_figures_are_measured_and_sighted_square_by_square():
    luck = random.Random(6)
    for _case in range(300):
        own = hull(Square(0, 0), Facing.N, luck.randint(1, 5), luck.randint(1, 3))
        other = hull(Square(luck.randint(-6, 6), luck.randint(-6, 6)), luck.choice(list(Facing)), luck.randint(1, 6), 1)
        ranges = {at: min(apart(at, each) for each in own.squares()) for at in other.squares()}
        assert gap(own, other) == min(ranges.values())
        in_arcs = {at: away for at, away in ranges.items() if side_of(own, at)}
        nearest = {side_of(own, at) for at, away in in_arcs.items() if away == min(in_arcs.values())}
        assert set(arcs_holding(own, Facing.N, other)) == nearest


def test_D6_arcs_turn_with_the_figure_and_a_diagonal_borders_two():
    own, east, corner = Box(0, 0, 0, 0), Box(3, 1, 3, 1), Box(2, -2, 2, -2)
    assert [arcs_holding(own, facing, east) for facing in Facing] == [["right"], ["front"], ["left"], ["rear"]]
    assert arcs_holding(own, Facing.N, corner) == arcs_holding(own, Facing.N, own, diagonals=True) == []
    assert arcs_holding(own, Facing.N, corner, diagonals=True) == ["front", "right"]
