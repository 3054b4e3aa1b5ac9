"""Walls that touch at a corner are one wall, for everything that crosses the map (D4)."""

import random
from itertools import product

import pytest
from attrs import evolve

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.combat.grenades import scattered
from sw_console.games.d6.rules.map.geometry import Box, spot
from sw_console.games.d6.rules.map.walls_and_cover import adjoining, in_sight, sightline
from sw_console.games.d6.rules.movement.routes import Routes
from sw_console.games.d6.state.enums import Speed
from tests.games.d6.combat import condition, crewman, foe, ground, rebel, told
from tests.support import battle

SLANT = {(x, 15 - x): "#" for x in range(16)}
SIZE = 15


def yard(*figures, squares=SLANT, fog=False):
    game = battle(*figures, map=ground(squares) | {"fog": fog})
    game.do("peace")
    return game


def closed_ring(luck):
    """Return the squares of a random room, and those of the thinnest wall round it: its corners are left out."""
    room = {(7, 7)}
    for _blob in range(luck.randint(1, 4)):
        (x, y), reach = luck.choice(sorted(room)), luck.randint(1, 3)
        room |= {(a, b) for a, b in product(range(2, SIZE - 2), repeat=2) if abs(a - x) + abs(b - y) <= reach}
    beside = {(x + a, y + b) for x, y in room for a, b in ((1, 0), (-1, 0), (0, 1), (0, -1))}
    return room, beside - room


def squares_seen(board, at):
    bits = in_sight(board, at)
    return {(x, y) for x, y in product(range(SIZE), repeat=2) if bits >> (y * board.width + x) & 1}


@pytest.mark.parametrize("seed", range(8))
def test_D4_nothing_passes_a_closed_ring_of_slanted_walls_and_doors(seed):
    luck = random.Random(seed)
    room, ring = closed_ring(luck)
    state = yard(rebel(at=(7, 7)), squares={at: luck.choice("##+") for at in sorted(ring)}).state
    board, outside = state.board, set(product(range(SIZE), repeat=2)) - room - ring
    for start in (Square(*at) for at in luck.sample(sorted(room), 3)):
        seen, walker = squares_seen(board, start), evolve(state.figures["a"], at=start)
        routes = Routes(state.with_figure(walker), walker, Speed.CRUISE)
        assert not seen & outside
        for end in (Square(*at) for at in outside):
            assert sightline(board, start, end).walls and sightline(board, end, start).walls
            assert not adjoining(board, spot(start), spot(end))
            assert not routes.facings_at(end)
            assert scattered(board, end, start, luck.choice(["long", "short", "left", "right"]), 12) in room
    for start in luck.sample(sorted(outside), 5):
        assert not squares_seen(board, Square(*start)) & room


@pytest.mark.parametrize("seed", range(4))
def test_D24_sight_is_mutual_and_whatever_is_seen_can_be_shot_at(seed):
    luck = random.Random(seed)
    squares = list(product(range(SIZE), repeat=2))
    walls = set(luck.sample(squares, 55)) - {(0, 0)}
    board = yard(rebel(at=(0, 0)), squares=dict.fromkeys(walls, "#")).state.board
    board = evolve(board, width=SIZE, height=SIZE)
    seen = {Square(*at): squares_seen(board, Square(*at)) for at in luck.sample(sorted(set(squares) - walls), 35)}
    for a, b in product(seen, repeat=2):
        crossed = len(sightline(board, a, b).walls)
        assert (b in seen[a]) == (a in seen[b])
        assert crossed == len(sightline(board, b, a).walls)
        assert not (crossed and b in seen[a])


def test_D4_one_wall_at_a_corner_closes_nothing():
    game = yard(rebel(at=(7, 7)), foe(at=(8, 8)), squares={(8, 7): "#"}, fog=True)
    assert "b" in game.view("a").figures
    game.do("plan strike a b", "plan fire a b")


def test_D4_no_shot_blow_or_first_aid_passes_a_joint():
    game = yard(rebel(at=(7, 7)), foe(at=(8, 8)))
    game.do("set b condition wounded")
    assert "no line of fire" in game.refused("fire a b")
    for line in ("strike a b", "grapple a b", "aid a b"):
        assert "not beside" in game.refused(line)


def test_D22_a_joint_stops_a_blast():
    game = yard(rebel(at=(0, 0), template="rebel-soldier"), foe(at=(8, 8)))
    game.do("dice =30 =2 =30", "throw a 7,7")
    assert "blast" in told(game) and "damage" not in told(game)


def test_a_shot_through_a_joint_meets_the_stronger_of_its_walls():
    game = yard(rebel(at=(5, 5)), foe(at=(10, 10)), squares={(8, 7): "+", (7, 8): "#"})
    game.do("dice =20 =20 =20", "fire a b through=yes")
    assert "stopped by the wall" in game.text


def test_D24_a_door_behind_a_joint_is_neither_seen_nor_worked():
    game = yard(rebel(at=(7, 7)), foe(at=(14, 14)), squares=SLANT | {(8, 8): "+"}, fog=True)
    assert game.view("a").board.symbol(8, 8) == "?"
    assert "must be beside" in game.refused("door a 8,8")


def test_D24_the_solid_corner_of_a_room_is_seen():
    game = yard(rebel(at=(7, 7)), foe(at=(14, 14)), squares=SLANT | {(8, 8): "#"}, fog=True)
    assert game.view("a").board.symbol(8, 8) == "#"


def test_D4_nobody_boards_or_leaves_through_a_joint():
    bike = rebel("ship", (7, 6), "speeder-bike")  # its stern is at 7,7
    game = yard(bike, crewman("a", "pilot"), rebel("c", (8, 8)), foe(at=(30, 30)))
    assert "not beside" in game.refused("board c ship")
    game.do("place c 20,20")
    assert "not a free square" in game.refused("leave a 8,8")


def test_D2_a_long_hull_reaches_what_any_of_its_squares_does():
    board = yard(rebel(at=(0, 0))).state.board
    hull = Box(5, 7, 7, 7)
    assert adjoining(board, hull, spot(Square(4, 8))) and adjoining(board, spot(Square(4, 8)), hull)
    assert not adjoining(board, hull, spot(Square(8, 8))) and not adjoining(board, spot(Square(8, 8)), hull)


def test_a_joint_is_no_hindrance_above_its_lower_wall():
    board = yard(rebel(at=(0, 0))).state.board
    assert not sightline(board, Square(7, 7), Square(8, 8), altitude=4).walls


@pytest.mark.parametrize(
    ("beside", "dice"), [("==", "cover +2D"), ("|=", "cover +2D"), ("#%", "cover +1D"), ("**", "light +2D")]
)
def test_p95_cover_and_smoke_that_touch_at_a_corner_count_as_the_lesser(beside, dice):
    game = yard(rebel(at=(3, 3)), foe(at=(8, 8)), squares=dict(zip([(8, 7), (7, 8)], beside, strict=True)))
    game.do("plan fire a b")
    assert dice in game.text


def test_a_wall_beyond_the_shooters_sight_stops_the_shot():
    figures = rebel(at=(0, 0)), rebel("spotter", (10, 9)), foe(at=(10, 10))
    game = battle(*figures, map=ground({(5, 4): "#", (4, 5): "#"}) | {"fog": True, "sight": 3})
    game.do("peace", "dice =30 =30 =1")
    assert not game.do("fire a b", seat="a")["hit"]
    assert "stopped by the wall" in game.text and condition(game, "b") == "unharmed"
