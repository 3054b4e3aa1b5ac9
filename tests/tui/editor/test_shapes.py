from hypothesis import given
from hypothesis import strategies as st

from sw_console.engine.grid import Square
from sw_console.engine.scenarios import shapes

SQUARES = st.builds(Square, st.integers(0, 11), st.integers(0, 11))


def covered(runs):
    squares = [at for run in runs for at in run.squares()]
    assert len(squares) == len(set(squares))
    return set(squares)


def joined(squares, start):
    found, waiting = {start}, [start]
    while waiting:
        x, y = waiting.pop()
        near = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & squares - found
        found |= near
        waiting += near
    return found


@given(SQUARES, SQUARES)
def test_a_line_has_no_gap_at_a_corner_and_keeps_to_its_course(a, b):
    squares = covered(shapes.line([a, b]))
    assert joined(squares, a) == squares and b in squares
    across, down = b.x - a.x, b.y - a.y
    assert len(squares) == abs(across) + abs(down) + 1
    assert all(2 * abs((x - a.x) * down - (y - a.y) * across) <= abs(across) + abs(down) for x, y in squares)


@given(st.lists(SQUARES, min_size=1, max_size=4), st.sampled_from([3, 5]))
def test_a_wide_line_is_a_square_brush_drawn_along_it(points, width):
    reach = range(-(width // 2), width // 2 + 1)
    thin = covered(shapes.line(points))
    assert covered(shapes.line(points, width)) == {at.moved(x, y) for at in thin for x in reach for y in reach}


@given(SQUARES, SQUARES, st.integers(1, 4))
def test_a_rectangle_thickens_inwards(a, b, width):
    (west, east), (north, south) = sorted((a.x, b.x)), sorted((a.y, b.y))
    whole = {(x, y) for x in range(west, east + 1) for y in range(north, south + 1)}
    assert covered(shapes.block(a, b)) == whole
    edge = {(x, y) for x, y in whole if min(x - west, east - x, y - north, south - y) < width}
    assert covered(shapes.rectangle(a, b, width)) == edge


@given(st.lists(st.text("..#", min_size=12, max_size=12), min_size=12, max_size=12), SQUARES)
def test_a_fill_takes_what_is_joined_side_to_side(rows, start):
    alike = {(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each == rows[start.y][start.x]}
    assert covered(shapes.flood(rows, start)) == joined(alike, start)


@given(st.lists(st.sampled_from([(0, 1), (1, 0), (0, -1), (-1, 0), (0, 0), (2, 1)]), max_size=30))
def test_a_trail_loses_no_square_with_its_straight_stretches(moves):
    path = [Square(0, 0)]
    for move in moves:
        path.append(path[-1].moved(*move))
    assert covered(shapes.line(shapes.turning_points(path))) == covered(shapes.line(path))
