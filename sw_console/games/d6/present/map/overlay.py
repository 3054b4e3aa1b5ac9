"""What a previewed command draws over the map: a path, a line of fire, or figures that are about to be placed."""

from itertools import islice

from sw_console.engine.grid import Square
from sw_console.engine.preview import Preview
from sw_console.games.d6.present.map.figures import Placement
from sw_console.games.d6.rules.combat.fire_plan import Shot
from sw_console.games.d6.rules.combat.squads import March, Volley
from sw_console.games.d6.rules.map.walls_and_cover import between, is_wall
from sw_console.games.d6.rules.movement.move_plan import Movement
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Facing
from sw_console.games.d6.state.labels import letter
from sw_console.present.map.map_text import Pieces, facing_text
from sw_console.present.map.maps import Cell, path_strokes

_LONGEST_LINE = 400


def _ghost(placement: Placement, figure: Figure, facing: Facing, style: str) -> Cell:
    label = placement.labels.get(figure.id) or letter(placement.battle, figure)
    return Cell(facing_text(label[0], facing), style)


def _paths(placement: Placement, moves: tuple[Movement, ...], style: str) -> dict[Square, Cell]:
    """Return every path, with the figures at their ends drawn over them all."""
    cells: dict[Square, Cell] = {}
    ends = {}
    for move in moves:
        craft, end = move.operator.craft, move.course.end
        strokes = path_strokes([craft.at, *(point.at for point in move.course.points[:_LONGEST_LINE])])
        cells |= {at: Cell(text, style) for at, text in strokes.items() if at not in placement.standing}
        cells[end.at] = ends[end.at] = _ghost(placement, craft, end.facing, style)
    return cells | ends


def _line_of_fire(battle: Battle, pieces: Pieces, shot: Shot, style: str) -> dict[Square, Cell]:
    origin, target = battle.carrier(shot.owner).at, battle.carrier(shot.target).at
    line = (squares[0] for squares in islice(between(origin, target), _LONGEST_LINE))
    cells = {at: Cell("o ", style) for at in line if at not in pieces.cells and not is_wall(battle.board, at)}
    return cells | {target: Cell("", "danger")}


def overlay_for(placement: Placement, pieces: Pieces, preview: Preview) -> dict[Square, Cell]:
    battle, plan, style = placement.battle, preview.plan, "bad" if preview.problem else "path"
    if isinstance(plan, Movement | March):
        return _paths(placement, tuple(reversed(plan.moves)) if isinstance(plan, March) else (plan,), style)
    shot = plan.first if isinstance(plan, Volley) else plan
    if isinstance(shot, Shot) and battle.board.mapped:
        return _line_of_fire(battle, pieces, shot, style)
    placed = getattr(plan, "figures", ())  # those that the GM is about to add or place
    return {each.at: _ghost(placement, each, each.facing, style) for each in placed if not each.aboard}
