"""The squares that matter to a command: those in reach, an arc's range bands, a blast, or what sensors cover."""

from collections.abc import Callable, Sequence

from sw_console.engine.grid import Square
from sw_console.engine.preview import Preview
from sw_console.games.d6.commands.fights.hyperspace import Hyperram
from sw_console.games.d6.commands.fights.ships import Shields
from sw_console.games.d6.commands.gm.gm_map import Paint
from sw_console.games.d6.rules.combat.fire_plan import Shot
from sw_console.games.d6.rules.combat.grenades import Throw, ring_at
from sw_console.games.d6.rules.combat.squads import Volley
from sw_console.games.d6.rules.combat.weapons import aim_at, ranges_here
from sw_console.games.d6.rules.map.geometry import arc_of, box, distance, gap, spot
from sw_console.games.d6.rules.map.walls_and_cover import in_sight, inside, is_wall
from sw_console.games.d6.rules.movement.routes import Routes
from sw_console.games.d6.rules.rounds.actions import Task
from sw_console.games.d6.rules.sight.sensors import Scan, coverage
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Arc, Band, Effort, translate_term
from sw_console.games.d6.state.sheet import Weapon
from sw_console.games.d6.translation import _
from sw_console.present.map.maps import Cell, Tint

_EFFORTS = {Effort.FREE: Cell("'", "near"), Effort.AUTOMATIC: Cell("-", "middle"), Effort.ROLL: Cell(",", "risky")}
_BANDS = {Band.SHORT: Cell("'", "near"), Band.MEDIUM: Cell("-", "middle"), Band.LONG: Cell(",", "far")}
_BLAST = (Cell("!", "danger"), Cell("'", "risky"), Cell("-", "middle"), Cell(",", "far"))
_SHIELD_DEPTH = 3


def reach_tint(choices: Sequence[Routes]) -> Tint:
    def mark(at: Square) -> Cell | None:
        efforts = {routes.effort_at(at) for routes in choices}
        return next((cell for effort, cell in _EFFORTS.items() if effort in efforts), None)

    names = {Effort.FREE: _("free"), Effort.AUTOMATIC: _("an action"), Effort.ROLL: _("a roll")}
    return Tint(mark, [(cell, names[effort]) for effort, cell in _EFFORTS.items()])


def arc_tint(battle: Battle, owner: Figure, weapon: Weapon) -> Tint:
    board, origin, ranges = battle.board, battle.carrier(owner), ranges_here(battle, owner, weapon)
    walled = (
        any(ground.wall for ground in board.legend.values()) and board.rows and board.width * board.height < 100_000
    )
    seen = in_sight(board, origin.at, origin.altitude) if walled and inside(board, origin.at) else -1

    def mark(at: Square) -> Cell | None:
        if (board.edged and not inside(board, at)) or is_wall(board, at):
            return None
        if inside(board, at) and seen != -1 and not seen >> (at.y * board.width + at.x) & 1:
            return None
        found = aim_at(battle, owner, weapon, spot(at), origin.altitude)
        band = ranges.band(found[0]) if ranges and found else None
        return _BANDS.get(band, _BANDS[Band.SHORT]) if band else None

    return Tint(mark, [(cell, translate_term(band)) for band, cell in _BANDS.items()])


def _blast_tint(battle: Battle, throw: Throw) -> Tint:
    cells = dict(zip(throw.weapon.blast or (), _BLAST * 4, strict=False))

    def mark(at: Square) -> Cell | None:
        ring = None if is_wall(battle.board, at) else ring_at(battle.board, throw.weapon, throw.to, spot(at))
        return cells.get(ring, _BLAST[0]) if ring else None

    return Tint(mark, [(cell, str(ring.damage)) for ring, cell in cells.items()])


def _sensor_tint(battle: Battle, scan: Scan) -> Tint:
    cells: dict[str | None, Cell] = {"whole": _BANDS[Band.MEDIUM], "diagonal": _BANDS[Band.LONG]}
    key = [(cells["whole"], _("covered")), (cells["diagonal"], _("detects only"))]
    return Tint(lambda at: cells.get(coverage(battle, scan.sweep, spot(at))), key)


def _shield_tint(battle: Battle, craft: Figure, arcs: Sequence[Arc]) -> Tint:
    own, cell = box(battle.board, craft), _BANDS[Band.MEDIUM]

    def mark(at: Square) -> Cell | None:
        return cell if gap(own, spot(at)) <= _SHIELD_DEPTH and arc_of(own, craft.facing, spot(at)) in arcs else None

    return Tint(mark, [(cell, _("shields"))])


def _area_tint(covers: Callable[[Square], bool], cell: Cell) -> Tint:
    return Tint(lambda at: cell if covers(at) else None, [(cell, _("the area"))])


def tint_for(battle: Battle, preview: Preview) -> Tint | None:
    plan, command = preview.plan, preview.command
    if isinstance(command, Paint):
        return _area_tint(lambda at: command.area.nearest(at) == at, _BLAST[0])
    if isinstance(command, Hyperram):
        return _area_tint(lambda at: distance(command.centre, at) <= command.radius, _BLAST[0])
    if isinstance(command, Shields) and isinstance(plan, Task):
        return _shield_tint(battle, plan.operator.craft, [arc for arc, _dice in command.arcs])
    shot = plan.first if isinstance(plan, Volley) else plan
    if isinstance(shot, Shot):
        return arc_tint(battle, shot.owner, shot.weapon)
    if isinstance(plan, Throw):
        return _blast_tint(battle, plan)
    return _sensor_tint(battle, plan) if isinstance(plan, Scan) and plan.check else None
