"""Universal VTT maps, checked against the game's own line of sight and movement, and against plain geometry."""

import cmath
import itertools
import json
import random
import tracemalloc

import pytest
from attrs import evolve

from sw_console.engine.errors import LoadError
from sw_console.engine.grid import Square
from sw_console.games.d6.importing.maps.json_values import parse_json
from sw_console.games.d6.importing.maps.uvtt import read_uvtt
from sw_console.games.d6.rules.map.walls_and_cover import in_sight, is_wall, sightline
from sw_console.games.d6.rules.movement.obstacles import obstructions
from sw_console.games.d6.rules.movement.path import Point
from sw_console.games.d6.scenario.loading import read_board
from sw_console.games.d6.state.enums import Facing
from sw_console.store.import_files import import_file
from sw_console.store.scenarios.loading import FileReader
from tests.support import battle, figure

SEEDS = 10


def xy(point):
    return {"x": round(point.real, 6), "y": round(point.imag, 6)}


def uvtt(size, walls=(), doors=(), origin=0j, closed=True, **more):
    """Points are complex numbers of cells."""
    portals = [{"position": xy((a + b) / 2), "bounds": [xy(a), xy(b)], "closed": closed} for a, b in doors]
    resolution = {"map_origin": xy(origin), "map_size": xy(size), "pixels_per_grid": 70}
    lines = [[xy(point) for point in wall] for wall in walls]
    return {"format": 0.3, "resolution": resolution, "line_of_sight": lines, "portals": portals, "image": ""} | more


def imported(data):
    return read_uvtt(parse_json(json.dumps(data)), "Test", None)


def rows_of(data):
    return imported(data).data["map"]["rows"].split()


def board_of(data, doors_open=False):
    table = dict(imported(data).data["map"])
    table["rows"] = table["rows"].replace("+", "/") if doors_open else table["rows"]
    return read_board(table, FileReader())


def open_squares(board):
    everywhere = (Square(x, y) for y in range(board.height) for x in range(board.width))
    return [at for at in everywhere if not is_wall(board, at)]


def in_cells(at):
    return complex(at.x + 0.5, at.y + 0.5) / 2


def square_at(point):
    return Square(int(point.real * 2), int(point.imag * 2))


def is_inside(point, polygon):
    edges = zip(polygon, [*polygon[1:], polygon[0]], strict=True)
    return abs(sum(cmath.phase((b - point) / (a - point)) for a, b in edges)) > 1


def walkable(board, start):
    """Wherever the rules let a character step, one square at a time, diagonals included."""
    state = evolve(WALKER, board=board)
    walker, reached = state.figures["a"], {start}
    queue = [start]
    for at in queue:
        here = evolve(walker, at=at)
        for east, south in itertools.product((-1, 0, 1), repeat=2):
            to = at.moved(east, south)
            if to not in reached and not any(obstructions(state, here, [Point(to, Facing.N)])):
                reached.add(to)
                queue.append(to)
    return reached


WALKER = battle(figure("a", "human", "rebels", (0, 0)), map={"setting": "surface", "width": 2, "height": 2}).state


def room(rng):
    """A room of any shape, drawn as separate strokes that may miss one another a little, with a door in one side."""
    middle, sides = complex(6, 6) + complex(rng.random(), rng.random()), rng.choice((3, 4, 4, 5, 8, 12))
    turn = rng.choice((0, 0.125, rng.random()))
    corners = [middle + cmath.rect(rng.uniform(3.6, 5), cmath.tau * (turn + n / sides)) for n in range(sides)]
    if rng.random() < 0.4:
        corners = [complex(round(each.real), round(each.imag)) for each in corners]
    a, b = max(zip(corners, [*corners[1:], corners[0]], strict=True), key=lambda side: abs(side[0] - side[1]))
    along = (b - a) / abs(b - a)
    centre, half = (a + b) / 2 + along * rng.uniform(-0.3, 0.3), rng.choice((0.38, 0.5, 0.5, 0.75))
    door = centre - along * half, centre + along * half
    strokes = [side for side in zip(corners, [*corners[1:], corners[0]], strict=True) if side != (a, b)]
    strokes += [(a, door[0]), (door[1], b)]
    slip = rng.choice((0, 0, 0.02, 0.1))
    return corners, middle, [(p + (q - p) / abs(q - p) * slip, q) for p, q in strokes], door


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_sight_and_no_step_passes_into_a_closed_room(seed):
    rng = random.Random(seed)
    corners, middle, walls, door = room(rng)
    board = board_of(uvtt(13 + 13j, walls, [door]))
    inside = [at for at in open_squares(board) if is_inside(in_cells(at), corners)]
    outside = sorted(set(open_squares(board)) - set(inside))
    assert len(inside) > 20
    beyond = sum(1 << at.y * board.width + at.x for at in outside)
    beside_a_wall = [
        at for at in inside if any(is_wall(board, at.moved(*by)) for by in ((1, 0), (0, 1), (-1, 0), (0, -1)))
    ]
    for at in beside_a_wall:
        assert not in_sight(board, at) & beyond, at
    for _try in range(150):
        a, b = rng.choice(inside), rng.choice(outside)
        assert sightline(board, a, b).walls and sightline(board, b, a).walls
    assert not walkable(board, square_at(middle)) & set(outside)


@pytest.mark.parametrize("has_door", [True, False])
@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_doorway_can_be_walked_through_with_its_door_open_or_with_none(seed, has_door):
    _corners, middle, walls, door = room(random.Random(seed))
    data = uvtt(13 + 13j, walls, [door] * has_door)
    assert Square(0, 0) in walkable(board_of(data, doors_open=True), square_at(middle))
    assert not imported(data).remarks


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_corridor_one_cell_wide_stays_open_and_shut_in_at_any_angle(seed):
    rng = random.Random(seed)
    turn = cmath.rect(1, cmath.tau * rng.choice((0, 0.125, rng.random(), rng.random())))
    half = rng.choice((0.4, 0.5, 0.5, 0.6))
    top = [-6 + 1.5j, -3 + 1.5j, -3 + half * 1j, 3 + half * 1j, 3 + 1.5j, 6 + 1.5j]
    middle = complex(8 + rng.random(), 8 + rng.random())
    shape = [middle + each * turn for each in (*top, *(each.conjugate() for each in reversed(top)))]
    board = board_of(uvtt(17 + 17j, [[*shape, shape[0]]]))
    one, other = (square_at(middle + turn * each) for each in (-4.5, 4.5))
    reached = walkable(board, one)
    assert other in reached
    assert Square(0, 0) not in reached
    beyond = sum(1 << at.y * board.width + at.x for at in open_squares(board) if at not in reached)
    assert not any(in_sight(board, at) & beyond for at in rng.sample(sorted(reached), 12))


@pytest.mark.parametrize("seed", range(SEEDS // 2))
def test_a_door_of_a_grid_of_rooms_joins_its_own_two_and_no_third(seed):
    rng = random.Random(seed)
    turn = cmath.rect(1, rng.choice((0, rng.random() * cmath.tau)))
    middle = complex(6, 6) + rng.choice((0, complex(rng.random(), rng.random())))
    near = rng.choice((0, 0.1, 0.5, 1))  # the door may be hard by the corner where four rooms meet
    lines = [[-3 - 3j, 3 - 3j, 3 + 3j, -3 + 3j, -3 - 3j], [-3j, 3j], [-3, near], [near + 1, 3]]
    walls = [[middle + each * turn for each in line] for line in lines]
    board = board_of(uvtt(13 + 13j, walls, [(middle + near * turn, middle + (near + 1) * turn)]), doors_open=True)
    rooms = [square_at(middle + each * turn) for each in (1.5 + 1.5j, 1.5 - 1.5j, -1.5 + 1.5j, -1.5 - 1.5j)]
    reached = walkable(board, rooms[0])
    assert [each in reached for each in rooms] == [True, True, False, False]


def test_a_cell_is_two_squares_each_way_from_the_origin():
    walls = [[11 + 21j, 14 + 21j, 14 + 22j], [14 + 23j, 14 + 24j, 11 + 24j, 11 + 21j], [50 + 50j, 60 + 60j]]
    doors = [(14 + 22j, 14 + 23j), (70 + 1j, 71 + 1j)]
    assert rows_of(uvtt(5 + 5j, walls, doors, origin=10 + 20j)) == [
        "..........",
        "..........",
        "..#######.",
        "..#.....#.",
        "..#.....#.",
        "..#.....+.",
        "..#.....#.",
        "..#.....#.",
        "..#######.",
        "..........",
    ]


def test_a_wall_on_the_edge_is_kept_unless_it_would_fill_a_passage():
    frame = [0, 3, 3 + 2j, 2j, 0]
    assert rows_of(uvtt(3 + 2j, [frame])) == ["######", "#....#", "#....#", "######"]
    assert rows_of(uvtt(3 + 2j, [frame, [2, 2 + 2j]])) == ["######", "#...#.", "#...#.", "######"]


def test_an_open_portal_is_an_open_door_and_an_object_is_a_wall():
    pillar = [[xy(each) for each in (1 + 1j, 1.4 + 1j, 1.4 + 1.4j, 1 + 1.4j, 1 + 1j)]]
    data = uvtt(4 + 3j, [[3, 3 + 1j], [3 + 2j, 3 + 3j]], [(3 + 1j, 3 + 2j)], closed=False, objects_line_of_sight=pillar)
    assert rows_of(data)[2:4] == ["..#...#.", "....../."]


def test_a_character_opens_an_imported_door_and_goes_through():
    walls = [[2, 2 + 1j], [2 + 2j, 2 + 4j]]
    table = imported(uvtt(5 + 4j, walls, [(2 + 1j, 2 + 2j)])).data["map"]
    game = battle(figure("a", "human", "rebels", (3, 3), "E"), map=table, rounds=False)
    assert "blocked" in game.refused("move a cautious 3")
    game.do("door a 4,3")
    assert game.do("move a cautious 3")["to"] == [6, 3]


def test_a_map_with_no_walls_says_so():
    found = imported({"resolution": {"map_size": {"x": 3, "y": 2}}})
    assert found.data["map"]["rows"] == "......\n" * 4
    assert "no walls" in found.remarks[0].message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_map_reads_alike_however_it_was_saved_and_its_image_is_never_held(tmp_path, encoding):
    data = uvtt(4 + 4j, [[1 + 1j, 3 + 2.5j]], [(1 + 3j, 2 + 3j)], name="Bahía")
    text = json.dumps(data | {"image": "iVBOR+/w" * 1_000_000}, indent=1, ensure_ascii=False)
    path = tmp_path / "Test.DD2VTT"
    path.write_bytes(text.replace("/", "\\/").replace("\n", "\r\n").replace('"x"', '"X"').encode(encoding))
    assert import_file(path).scenario == imported(data)
    tracemalloc.start()
    import_file(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3_000_000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"resolution": {"map_size": {"x": 3,', "line 1, column"),
        ('{"name": "x"}', "JSON or XML of a kind"),
        ('{"resolution": {}}', "resolution.map_size: This key is missing"),
        ('{"resolution": {"map_size": {"x": 3000, "y": 3000}}}', "1000000 cells in all"),
        ('{"resolution": {"map_size": {"x": 0, "y": 3}}}', "from 1 to 5000"),
        ('{"resolution": {"map_size": [3, 3]}, "line_of_sight": [[{"x": NaN, "y": 1}]]}', "line_of_sight[0][0].x"),
        ('{"resolution": {"map_size": [3, 3]}, "portals": {"a": 1}}', "portals: This must be a JSON list"),
        ('{"resolution": ' + "[" * 100_000, "nested too deeply"),
        (json.dumps(uvtt(900 + 900j, [[n / 2, 900j + n / 2] for n in range(300)])), "limit of 200000"),
        (json.dumps(uvtt(9 + 9j, [[4 + 4j, 4 + 4j + cmath.rect(3, n)] for n in range(400)])), "Too many walls"),
    ],
    ids=range(10),
)
def test_a_faulty_map_is_refused_with_the_place_and_the_cause(tmp_path, text, cause):
    (tmp_path / "bad.uvtt").write_text(text)
    with pytest.raises(LoadError) as refused:
        import_file(tmp_path / "bad.uvtt")
    assert cause in str(refused.value)


def test_fuzzed_maps_are_read_into_sound_boards_or_refused():
    rng = random.Random(8)
    odd = [None, "x", "1,5", [], {}, True, -1, 0, 1e300, 0.001, 7, [[]], {"x": 1}, [1, 2], 4.999999]

    def spoiled(value):
        if rng.random() < 0.01:
            return rng.choice(odd)
        if isinstance(value, dict):
            return {key: spoiled(item) for key, item in value.items() if rng.random() > 0.005}
        return [spoiled(item) for item in value] if isinstance(value, list) else value

    def point():
        return complex(*(rng.choice((rng.uniform(-1, 6), rng.randrange(6))) for _axis in "xy"))

    read = 0
    for _try in range(200):
        walls = [[point() for _point in range(rng.randrange(5))] for _wall in range(rng.randrange(5))]
        data = spoiled(uvtt(5 + 5j, walls, [(point(), point()) for _door in range(rng.randrange(3))]))
        try:
            assert board_of(data)
            read += 1
        except ValueError as error:
            assert str(error)[0].isalpha()
    assert read > 80
