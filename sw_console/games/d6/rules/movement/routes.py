"""`move ID to X,Y`: the ground around a figure as the pathfinder needs it, and the easiest of the paths found."""

from collections.abc import Container, Iterator, Sequence
from functools import cached_property

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.map.geometry import distance, hull, size
from sw_console.games.d6.rules.movement.bitgrid import BitGrid
from sw_console.games.d6.rules.movement.move_plan import (
    PLAIN,
    Extras,
    Movement,
    distances,
    manoeuvres,
    plan_move,
    turns_at_will,
)
from sw_console.games.d6.rules.movement.obstacles import occupants
from sw_console.games.d6.rules.movement.path import LONGEST, Path, PathStep
from sw_console.games.d6.rules.movement.pathfinding import WIDEST, Field, Limits, Reach, reach, smoothed
from sw_console.games.d6.rules.movement.speed import Span, is_locked, levels_in_reach, move_cost
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import FACINGS, Effort, Facing, Setting, Speed, translate_term
from sw_console.games.d6.translation import _

_EFFORTS = tuple(Effort)


class Routes:
    """Where one figure can go at one level. `up` is how many squares it climbs on the way.

    It takes no notice of the friends in `passing`, so the same search serves wherever they end up.
    """

    def __init__(self, battle: Battle, figure: Figure, level: Speed, up: int = 0, passing: Container[str] = ()) -> None:
        self._passing = passing
        self.battle, self.figure, self.level, self.up = battle, figure, level, up
        self.craft = craft = battle.carrier(figure)
        least, most = distances(battle, craft, level, up)
        climb = (abs(up) + 1) // 2
        self.span = Span(max(0, least - climb), max(0, most - climb))
        """Over the ground."""
        table = manoeuvres(battle, craft, level)
        self.limits = Limits(
            self.span.least,
            min(self.span.most, WIDEST),
            craft.facing.quarters,
            turns_at_will(craft, level),
            table["turn"],
            table["slip"],
            table.get("half-loop"),
        )

    def _hardness(self, symbol: str) -> tuple[int, int] | None:
        """Return the effort and the difficulty of entering a square with this symbol, or None for a wall."""
        board = self.battle.board
        ground = board.legend.get(symbol)
        if ground and board.setting is not Setting.SPACE and self.craft.altitude >= ground.height:
            ground = None
        if ground and ground.wall:
            return None
        effort, base = move_cost(self.battle, (ground and ground.terrain) or board.terrain, self.level)
        return _EFFORTS.index(effort), base.points if effort is Effort.ROLL else 0

    @cached_property
    def fields(self) -> list[tuple[Effort, Field]]:
        """Return a field for each hardness of ground nearby, from the easiest. Each keeps out of anything harder."""
        board, craft = self.battle.board, self.craft
        others = {at: each for at, each in occupants(self.battle, craft).items() if each.id not in self._passing}
        if not (board.rows or board.edged or others):
            return [(move_cost(self.battle, board.terrain, self.level)[0], Field())]
        shape = size(board, craft.sheet)
        window = BitGrid(board, craft.at, self.limits.most, max(shape) // 2)
        hardness = {symbol: self._hardness(symbol) for symbol in window.symbols}
        walls = window.painted({symbol for symbol, hard in hardness.items() if hard is None})
        blocking = [at for at, other in others.items() if other.is_craft or other.side != craft.side]
        gaps, stops = window.clear_of(walls), window.clear_of(window.marked(others))
        bounds = window.on_map() if board.edged else -1
        hulls = [hull(Square(0, 0), facing, *shape) for facing in FACINGS]
        standing = set(hulls[craft.facing.quarters].squares())
        fields = []
        for grade in sorted({hard for hard in hardness.values() if hard}):
            harder = {symbol for symbol, hard in hardness.items() if not hard or hard > grade}
            barred = window.marked(blocking, window.painted(harder))
            north, east, south, west = (bounds & window.clear_of(barred, each) for each in hulls)
            pivots = tuple(not any(window.has(barred, at) for at in set(each.squares()) - standing) for each in hulls)
            fields.append((_EFFORTS[grade[0]], Field((north, east, south, west), gaps, stops, pivots)))
        return fields or [(Effort.FREE, Field((0, 0, 0, 0)))]

    @cached_property
    def widest(self) -> Reach:
        """Return the search that may cross any ground."""
        return reach(self.limits, self.fields[-1][1])

    @cached_property
    def _unrolled(self) -> tuple[Effort, Reach] | None:
        effort, field = self.fields[0]
        return None if effort is Effort.ROLL else (effort, reach(self.limits, field))

    def effort_at(self, to: Square) -> Effort | None:
        """Return what the easiest move to a square costs, or None if there is no move to it."""
        if not self.facings_at(to):
            return None
        if is_locked(self.craft):
            return next(self.plans_to(to, None)).effort
        easy = self._unrolled and self._unrolled[1].facings(to.x - self.craft.at.x, to.y - self.craft.at.y)
        return self._unrolled[0] if self._unrolled and easy else Effort.ROLL

    def facings_at(self, to: Square) -> list[Facing]:
        """Return the facings with which a move can end on a square."""
        east, south = to.x - self.craft.at.x, to.y - self.craft.at.y
        if is_locked(self.craft):
            return [self.craft.facing] if self._direct(to) else []
        if self.level is Speed.STOPPED and not self.limits.at_will:
            return [self.craft.facing] if east == south == 0 else []
        if self.span.least > WIDEST:
            return []
        return [FACINGS[each] for each in self.widest.facings(east, south)]

    def _direct(self, to: Square) -> Path | None:
        """Return a path straight ahead or with one slip. It needs no search, so it serves at any distance."""
        (x, y), east, south = self.craft.facing.step, to.x - self.craft.at.x, to.y - self.craft.at.y
        step = PathStep(ahead=east * x + south * y, right=south * x - east * y)
        in_arc = abs(step.right) < step.ahead and not is_locked(self.craft) if step.right else step.ahead >= 0
        return (step,) if in_arc and self.span.least <= step.cost <= min(self.span.most, LONGEST) else None

    def _climbing(self, path: Path) -> Iterator[Path]:
        """Yield the path with the whole climb on each leg in turn, the longest first."""
        legs = sorted((index for index, step in enumerate(path) if step.flat), key=lambda index: -path[index].flat)
        if not self.up:
            yield tuple(step for step in path if step != PathStep())
        for index in legs if self.up else ():
            yield (*path[:index], path[index]._replace(up=self.up), *path[index + 1 :])

    def plans_to(self, to: Square, facing: Facing | None, extras: Extras = PLAIN) -> Iterator[Movement]:
        """Yield moves to a square. None ends in a collision that the mover could avoid, unless it is the ram."""
        if distance(self.craft.at, to) > self.span.most:
            return
        locked = is_locked(self.craft)
        paths: list[Path | None] = [self._direct(to) if facing in (None, self.craft.facing) else None]
        if not locked and self.facings_at(to):
            east, south = to.x - self.craft.at.x, to.y - self.craft.at.y
            for _effort, field in self.fields:
                path = reach(self.limits, field).path_to(east, south, None if facing is None else facing.quarters)
                paths += [] if path is None else [smoothed(path), path]
        for path in dict.fromkeys(each for flat in paths if flat is not None for each in self._climbing(flat)):
            move = plan_move(self.battle, self.figure, self.level, path, extras)
            if locked or not move.crash:
                yield move


def ease(move: Movement) -> tuple[object, ...]:
    """Return a key that sorts the easiest move first."""
    broken = sum(not objection.timing for objection in move.objections)
    difficulty = move.check.difficulty if move.effort is Effort.ROLL else 0
    holds = move.level is move.operator.craft.speed
    return broken, len(move.objections), _EFFORTS.index(move.effort), difficulty, not holds, len(move.course.path) > 1


def levels_to_try(battle: Battle, figure: Figure) -> list[Speed]:
    """Return the speed levels within reach, or only the one at which the figure chose to evade."""
    craft = crew.operator_at(battle, figure).craft
    levels = levels_in_reach(battle, craft)
    return [level for level in levels if level is craft.doings.evading] or levels


def easiest(choices: Sequence[Routes], to: Square, facing: Facing | None, extras: Extras = PLAIN) -> Movement | None:
    """Return the easiest move to a square at any of these levels, or None if there is none."""
    best: Movement | None = None
    for routes in choices:
        if best and not any(not each.timing for each in best.objections) and best.effort is not Effort.ROLL:
            break  # a faster level is never easier than a move with no roll
        best = min((*filter(None, [best]), *routes.plans_to(to, facing, extras)), key=ease, default=None)
    return best


def find_move(
    battle: Battle, figure: Figure, level: Speed | None, to: Square, facing: Facing | None, up: int, extras: Extras
) -> Movement:
    """Return the easiest move to a square, at this level or any. Raise Refusal, with the reason, if there is none."""
    levels = [level] if level else levels_to_try(battle, figure)
    choices = [Routes(battle, figure, each, up) for each in levels]
    if found := easiest(choices, to, facing, extras):
        return found
    craft = choices[0].craft
    away, least, most = distance(craft.at, to), choices[0].span.least, choices[-1].span.most
    values = {"name": craft.name, "square": to, "away": away, "least": least, "most": most, "widest": WIDEST}
    values["levels"] = ", ".join(map(translate_term, levels))
    values["facings"] = ", ".join(
        dict.fromkeys(translate_term(each) for routes in choices for each in routes.facings_at(to))
    )
    if values["facings"] and facing:
        message = _("{name} can reach {square} only facing {facings} (D12, D13).")
    elif away > most:
        message = _("{square} is {away} squares away, and {name} can move {most} at most ({levels}; D7, D8).")
    elif most > WIDEST:
        message = _("No path of up to {widest} squares takes {name} to {square}. A longer one must be typed out.")
    else:
        message = _(
            "No legal path takes {name} to {square}, {away} away. It can move {least} to {most} squares ({levels}), "
            "and needs room to turn (D7, D12)."
        )
    raise Refusal(Kind.ILLEGAL, message.format(**values))
