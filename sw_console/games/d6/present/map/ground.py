"""The ground of a battle as a seat sees it, with fog, goals, last paths and tractor beams; and the map's legend."""

from collections.abc import Collection
from itertools import islice

from sw_console.engine.grid import Square
from sw_console.games.d6.present.map.figures import Placement, side_style_of, style_of
from sw_console.games.d6.present.map.map_features import DARK, feature_legend, feature_signs
from sw_console.games.d6.rules.map.geometry import box
from sw_console.games.d6.rules.map.walls_and_cover import between, inside
from sw_console.games.d6.rules.sight.darkness import dark_squares
from sw_console.games.d6.rules.sight.knowledge import squares_in_sight
from sw_console.games.d6.state.battle import UNSEEN, Battle, Figure, Goal
from sw_console.games.d6.state.codes import format_number
from sw_console.games.d6.state.containers import Container
from sw_console.games.d6.state.enums import Cover, Setting, translate_term
from sw_console.games.d6.state.map import Ground as PaintedGround
from sw_console.games.d6.translation import _
from sw_console.present.map.map_presenter import OUTSIDE
from sw_console.present.map.maps import Area, Cell, Ground, GroundKind, LegendEntry, Map, Mark, path_strokes

_OPEN = Ground()
_GOAL = Ground(Cell("$ ", "good"), GroundKind.GOAL)
_UNSEEN = Ground(Cell("  "), GroundKind.UNSEEN)
_BEYOND, _REMEMBERED, _BEAM = Cell("` ", "faint"), Cell("' ", "faint"), Cell("))", "bad")
_HEAP, _CONTAINER, _HIDDEN_CONTAINER = Cell("()", "key"), Cell("[]", "key"), Cell("[?", "key")
_GOAL_FILLED_BELOW = 5
"""Of a wider goal, only the edge is marked."""
_LONGEST_BEAM = 4000
_LOOKS = {
    "&": ("green", GroundKind.PLANTS),
    ",": ("green", GroundKind.PLANTS),
    "~": ("blue", GroundKind.WATER),
    "_": ("dim", GroundKind.OPEN),
}


def _container_cell(container: Container) -> Cell:
    if container.hidden:
        return _HIDDEN_CONTAINER
    return _CONTAINER if container.name else _HEAP


def describe_map(placement: Placement) -> Map:
    battle, board = placement.battle, placement.battle.board
    if not board.mapped:
        return Map(_("In the scene, which has no map"), (0, 0))
    if board.setting is not Setting.SPACE:
        scale = _("1 square = {size} m")
    else:
        scale = _("1 square = 1 unit") if board.square == 1 else _("1 square = {size} unit(s)")
    return Map(
        f"{_('Map')} · {scale.format(size=format_number(board.square))}",
        (board.width, board.height) if board.edged else None,
        placement.map_figures(),
        [
            *(
                Mark(each.at, _container_cell(each))
                for each in battle.containers.values()
                if each.at and not each.aboard
            ),
            *(Mark(charge.at, Cell("!!", "bad")) for charge in battle.charges),
        ],
    )


def _painted(symbol: str, ground: PaintedGround) -> Ground:
    if ground.wall and ground.clear:
        return Ground(Cell(symbol * 2, "blue"), GroundKind.WINDOW)
    if ground.wall:
        kind, style = (GroundKind.DOOR, "key wall") if ground.becomes else (GroundKind.WALL, "wall")
        return Ground(Cell(symbol * 2, style), kind)
    solid = ground.cover not in (Cover.NONE, Cover.QUARTER)
    if ground.veil:
        style, kind = "dim", GroundKind.SMOKE
    elif symbol in _LOOKS:
        style, kind = _LOOKS[symbol]
    elif ground.becomes:
        style, kind = "key", GroundKind.OPEN_DOOR
    else:
        style, kind = "rough", GroundKind.COVER if solid else GroundKind.ROUGH
    return Ground(Cell(symbol + (symbol if solid else " "), style), kind)


def _marks_goal(goal: Goal, at: Square) -> bool:
    (x, y), (other_x, other_y) = goal.reach[0], goal.reach[-1]
    small = min(abs(x - other_x), abs(y - other_y)) < _GOAL_FILLED_BELOW
    return (small or at.x in (x, other_x) or at.y in (y, other_y)) and goal.covers(at)


def _trail(battle: Battle, figure: Figure) -> dict[Square, Cell]:
    """Return its last path, and the tractor beam that holds it."""
    style = f"{style_of(battle, figure)} faded" if battle.in_fight(figure) else "faint"
    cells = {at: Cell(text, style) for at, text in path_strokes(figure.trail).items()}
    if figure.held and figure.held.weapon and (captor := battle.figures.get(figure.held.by)):
        beam = islice(between(figure.at, box(battle.board, captor).nearest(figure.at)), _LONGEST_BEAM)
        cells |= {squares[0]: _BEAM for squares in beam}
    return cells


class Terrain:
    """The ground of one position."""

    def __init__(self, placement: Placement) -> None:
        self._placement = placement
        self._battle = battle = placement.battle
        self._painted = {symbol: _painted(symbol, ground) for symbol, ground in battle.board.legend.items()}
        self._goals = [each for each in battle.goals if each.reach]
        self._trails: dict[Square, Cell] = {}
        for figure in sorted((each for each in placement.present if each.trail or each.held), key=lambda each: each.id):
            self._trails |= _trail(battle, figure)
        self._signs, self._dark = feature_signs(battle), dark_squares(battle)
        self._in_sight = -1
        """A bit for each square."""
        for side in battle.eyes or () if battle.board.fog else ():
            self._in_sight &= squares_in_sight(battle, side)

    def sources(self, area: Area) -> object:
        """Return all that `at` reads for the squares of an area."""
        trails = {at: cell for at, cell in self._trails.items() if area.place(at)}
        return self._battle.board, self._goals, self._signs, self._dark, self._in_sight, trails

    def at(self, at: Square) -> Ground:
        board = self._battle.board
        if not inside(board, at):
            return OUTSIDE if board.edged else Ground(self._trails.get(at, _BEYOND))
        symbol = board.symbol(*at)
        is_goal = self._goals and symbol in "._?" and any(_marks_goal(each, at) for each in self._goals)
        if symbol == UNSEEN:
            return _GOAL if is_goal else _UNSEEN
        ground = self._signs.get(at) or self._painted.get(symbol, _OPEN)
        if ground is _OPEN and self._dark >> (at.y * board.width + at.x) & 1 and at not in self._trails:
            return Ground(DARK, GroundKind.DARK)
        if not self._in_sight >> (at.y * board.width + at.x) & 1:
            faded = _REMEMBERED if ground is _OPEN else Cell(ground.cell.text, "faint")
            return _GOAL if is_goal else Ground(faded, ground.kind, remembered=True)
        if symbol not in ".:,_" or ground.kind in (GroundKind.WALL, GroundKind.DOOR, GroundKind.LOCKED_DOOR):
            return ground
        ground = _GOAL if is_goal else ground
        return ground._replace(cell=self._trails[at]) if at in self._trails else ground

    def tinted(self, ground: Ground, mark: Cell) -> Cell:
        """Return the ground's sign with the mark after it. Painted ground keeps its colour."""
        sign, style = ground.cell.text[0], mark.style
        if any(ground.cell == each.cell for each in self._painted.values()):
            style = f"{mark.style} {ground.cell.style}"
        return Cell(sign + (";" if sign == mark.text else mark.text), style)

    def legend(self, shown: Collection[Cell]) -> list[LegendEntry]:
        battle, texts = self._battle, {cell.text for cell in shown}
        signs = {(cell.text[0], cell.style.rpartition(" ")[2]) for cell in shown}
        entries = [
            LegendEntry(each.cell, translate_term(battle.board.legend[symbol].name))
            for symbol, each in self._painted.items()
            if (each.cell.text[0], each.cell.style.split()[-1]) in signs
        ]
        others = {
            _GOAL.cell: _("goal"),
            _REMEMBERED: _("remembered"),
            Cell("??", "warn"): _("contact"),
            _BEAM: _("tractor beam"),
            _HEAP: _("dropped items"),
            _CONTAINER: _("container"),
            _HIDDEN_CONTAINER: _("hidden container"),
        }
        entries += [LegendEntry(cell, name) for cell, name in others.items() if cell.text in texts]
        entries += feature_legend(texts)
        if stacks := [text for text in texts if text[0] == "*" and text[1].isdigit()]:
            entries.append(LegendEntry(Cell(min(stacks), "path"), _("stacked")))
        letters, figures = {text[0] for text in texts}, []
        for figure in self._placement.examples:
            if (label := self._placement.labels[figure.id])[0] in letters and figure.blur is None:
                name = figure.name if len(label) == 1 else _(figure.sheet.title)
                figures.append(LegendEntry(Cell(label, side_style_of(battle, figure)), name))
        you = [LegendEntry(Cell("@", "key"), _("you"))] if any("@" in text for text in texts) else []
        return [*you, *entries, *figures]
