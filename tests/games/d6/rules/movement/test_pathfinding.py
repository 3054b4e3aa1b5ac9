"""`move ID to X,Y`, against a search of every path that can be typed."""

import random

import pytest

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map.geometry import across
from sw_console.games.d6.rules.movement.move_plan import distances, plan_move
from sw_console.games.d6.rules.movement.obstacles import obstructions
from sw_console.games.d6.rules.movement.path import PathStep, trace
from sw_console.games.d6.rules.movement.routes import Routes, easiest
from sw_console.games.d6.state.enums import FACINGS, Effort, Speed
from tests.support import SKY, SPACE, SURFACE, battle, figure


def typed_paths(most, turns, first_leg, prefix=(), leg=0):
    """Every path of up to this cost, less those with two straight runs in a row or a turn before `first_leg`."""
    yield prefix
    last = prefix[-1] if prefix else PathStep(right=1)
    if last.kind == "run" and leg >= first_leg:
        for turn in turns:
            yield from typed_paths(most, turns, first_leg, (*prefix, PathStep(turn)))
    for ahead in range(1, most + 1):
        for right in range(1 - ahead, ahead):
            cost = across(ahead, right)
            if cost <= most and (right or last.right or last.kind != "run"):
                step = PathStep(ahead=ahead, right=right)
                yield from typed_paths(most - cost, turns, first_leg, (*prefix, step), leg + cost)


def hardness(move):
    return list(Effort).index(move.effort), move.check.difficulty if move.effort is Effort.ROLL else 0


def is_legal(move):
    return not move.seen and all(objection.timing for objection in move.objections)


def brute_force(state, mover, level):
    """The least hardness of a legal move to each square and facing."""
    least, most = distances(state, mover, level)
    at_will = not mover.is_craft and level in (Speed.CAUTIOUS, Speed.CRUISE)
    best = {}
    for path in typed_paths(most, "lru" if at_will or mover.sheet.is_flyer else "lr", 0 if at_will else -(-least // 4)):
        course = trace(mover.at, mover.facing, path)
        if course.cost < least and PathStep("u") not in path:
            continue
        if not any(obstructions(state, mover, course.points)) and is_legal(
            move := plan_move(state, mover, level, path)
        ):
            end = course.end.at, course.end.facing
            best[end] = min(best.get(end, (9, 0)), hardness(move))
    return best


def assert_finder_is_exact(game, level):
    state, mover = game.state, game.state.figures["a"]
    best, routes, found = brute_force(state, mover, level), Routes(state, mover, level), {}
    reach = range(-routes.limits.most - 1, routes.limits.most + 2)
    for at in (mover.at.moved(x, y) for x in reach for y in reach):
        for facing in routes.facings_at(at):
            move = easiest([routes], at, facing)
            assert is_legal(move), (at, facing, move.course.path)
            assert move.course.end[:2] == (at, facing)
            found[at, facing] = hardness(move)
        if ways := [found[at, facing] for facing in routes.facings_at(at)]:
            assert hardness(easiest([routes], at, None)) == min(ways)
            assert routes.effort_at(at) is list(Effort)[min(ways)[0]]
    assert found == best


@pytest.mark.parametrize(("space", "level"), [(3, "cautious"), (5, "cruise"), (2, "high"), (1, "all-out")])
def test_in_open_space_the_finder_has_every_square_and_the_easiest_path(space, level):
    game = battle(figure("a", "x-wing", "rebels", (9, 9), "E", speed=level, space=space))
    assert_finder_is_exact(game, Speed(level))


def cluttered(seed, symbols, *, centre=(4, 4), **more):
    luck = random.Random(seed)
    rows = [[luck.choice(symbols) for _x in range(10)] for _y in range(10)]
    for x, y in ((0, 0), *more.pop("cleared", ())):
        rows[centre[1] + y][centre[0] + x] = luck.choice("..&")
    return luck.choice("NESW"), {"width": 10, "height": 10, "rows": ["".join(row) for row in rows], **more}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("move", "level"), [(3, "cruise"), (3, "high")])
def test_among_walls_terrain_and_people_the_finder_is_exact(seed, move, level):
    facing, map = cluttered(seed, ".......##=&", cleared=[(1, 1), (-1, 0)])
    game = battle(
        figure("a", "human", "rebels", (4, 4), facing, speed=level, move=move),
        figure("friend", "human", "rebels", (5, 5)),
        figure("foe", "human", "empire", (3, 4)),
        map=SURFACE | map,
    )
    assert_finder_is_exact(game, Speed(level))


@pytest.mark.parametrize(("seed", "move"), [(1, 3), (0, 2), (2, 2), (3, 2)])
@pytest.mark.parametrize(("length", "width"), [(2, 1), (3, 2)])
def test_D2_for_a_large_vehicle_the_finder_is_exact(seed, move, length, width):
    around = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    facing, map = cluttered(seed, "..............#&__", centre=(3, 3), cleared=[*around, (4, 0)], open=seed == 2)
    game = battle(
        figure("a", "at-st", "empire", (3, 3), facing, speed="high", move=move, length=length, width=width),
        figure("parked", "at-st", "empire", (7, 3), length=1),
        map=SURFACE | map,
    )
    assert_finder_is_exact(game, Speed.HIGH)


@pytest.mark.parametrize("seed", range(2))
def test_D13_for_a_long_ship_among_planets_the_finder_is_exact(seed):
    facing, map = cluttered(seed, ".........@%", cleared=[(0, 1), (1, 0), (0, -1), (-1, 0)])
    game = battle(figure("a", "cr90", "rebels", (4, 4), facing, speed="cruise", space=5, length=100), map=SPACE | map)
    assert_finder_is_exact(game, Speed.CRUISE)


def test_D11_a_shallow_slip_threads_a_gap_that_two_slips_cannot_afford():
    rows = ["##.", "#.#", "#.#", ".##", ".##"]
    game = battle(figure("a", "at-st", "empire", (0, 4), speed="cruise", move=5, length=1), map=walled(rows))
    game.refused("plan move a to 2,0")  # each diagonal squeezes between two walls
    game = battle(
        figure("a", "at-st", "empire", (0, 4), speed="cruise", move=5, length=1),
        map=walled(["#..", "#.#", "..#", ".##", ".##"]),
    )
    assert game.do("plan move a to 2,0")["path"] == "4>2"


def walled(rows):
    return {"setting": "surface", "terrain": "easy", "rows": rows}


def test_D10_the_finder_goes_round_hard_ground_and_turns_where_it_stands():
    game = battle(figure("a", "human", "rebels", (0, 1), "W"), map=walled(["...", "&&.", "&&."]))
    move = game.do("plan move a to 2,1")
    assert (move["action"], move["cost"]) == ("free", 4)


def test_D9_the_finder_takes_the_level_that_costs_least():
    game = battle(figure("a", "x-wing", "rebels", (9, 30), speed="cruise"))
    assert [game.do(f"plan move a to 9,{30 - away}")["speed"] for away in (4, 8, 9)] == ["cautious", "cruise", "high"]
    assert game.do("plan move a high to 9,22")["difficulty"] == 8


def test_D4_the_finder_never_drives_into_a_vehicle_unless_told_to_ram():
    game = battle(
        figure("a", "at-st", "empire", (0, 7), speed="cruise", move=6, length=1),
        figure("b", "at-st", "rebels", (0, 4), length=1),
        map=walled(["."] * 8),
    )
    game.refused("plan move a to 0,2")
    assert game.do("plan move a cruise to 0,4 ram=b")["to"] == [0, 4]


def test_D15_a_climb_goes_on_the_leg_that_keeps_the_turns_legal():
    game = battle(figure("a", "x-wing", "rebels", (20, 20), speed="cruise", altitude=100), map=SKY)
    move = game.do("plan move a to 23,17 E climb=2")
    assert (move["to"], move["facing"], move["altitude"]) == ([23, 17], "E", 200)


def test_a_move_too_long_to_search_can_still_go_straight_or_slip():
    game = battle(figure("a", "x-wing", "rebels", (9, 9), speed="cruise"), map=SKY | {"square": 1})
    assert game.do("plan move a cruise to 29,-291")["path"] == "300>20"
    assert "typed out" in game.refused("plan move a cruise to 309,9")


def test_a_refusal_says_what_is_within_reach():
    game = battle(figure("a", "x-wing", "rebels", (9, 30), speed="cruise"))
    assert "17 squares away, and a can move 16 at most" in game.refused("plan move a to 9,13")
    assert "only facing N, E, W" in game.refused("plan move a to 9,14 S")


def test_frozen_controls_reach_only_the_squares_straight_ahead():
    game = battle(figure("a", "x-wing", "rebels", (9, 30), speed="cruise"))
    game.do("dice =30 =1", "damage a 1D ion")
    routes = Routes(game.state, game.state.figures["a"], Speed.CRUISE)
    assert routes.facings_at(Square(9, 24)) == [FACINGS[0]]
    assert routes.facings_at(Square(10, 24)) == routes.facings_at(Square(9, 36)) == []
