"""`move ID to X,Y`: the ground around a figure as the finder needs it, and the easiest of the paths that it finds."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from sw_console.core.errors import Kind, Refusal
from sw_console.core.grid import Square
from sw_console.core.words import _
from sw_console.games.d6.rules import crew
from sw_console.games.d6.rules.finder import WIDEST, Field, Limits, Reach, bit, reach, smoothed
from sw_console.games.d6.rules.geometry import distance, hull, size
from sw_console.games.d6.rules.ground import ground_at
from sw_console.games.d6.rules.movement import PLAIN, Extras, Movement, distances, manoeuvres, plan_move, turns_at_will
from sw_console.games.d6.rules.obstacles import occupants
from sw_console.games.d6.rules.path import Path, Step
from sw_console.games.d6.rules.speed import is_locked, levels_in_reach, move_cost
from sw_console.games.d6.state import Battle, Figure
from sw_console.games.d6.terms import FACINGS, Effort, Facing, Speed, said

_EFFORTS = tuple(Effort)


class Routes:
    """Where one figure can go at one level. `up` is how many squares it climbs on the way."""

    def __init__(self, battle: Battle, figure: Figure, level: Speed, up: int = 0) -> None:
        self.battle, self.figure, self.level, self.up = battle, figure, level, up
        self.craft = craft = battle.carrier(figure)
        least, most = distances(battle, craft, level, up)
        climb = (abs(up) + 1) // 2
        most = max(0, min(most - climb, WIDEST))
        table = manoeuvres(battle, craft, level)
        at_will = turns_at_will(craft, level)
        self.limits = Limits(
            max(0, least - climb),
            most,
            craft.facing.quarters,
            at_will,
            table["turn"],
            table["slip"],
            table.get("half-loop"),
        )

    def _bits(self, squares: Iterator[Square]) -> int:
        most, (x, y) = self.limits.most, self.craft.at
        bits = bytearray(b"0" * (2 * most + 1) ** 2)
        for at in squares:
            if max(abs(at.x - x), abs(at.y - y)) <= most:
                bits[-1 - bit(most, at.x - x, at.y - y)] = ord("1")
        return int(bits, 2)

    def _hardness(self, at: Square) -> tuple[int, int] | None:
        """What entering a square makes of the move. None for a wall."""
        board = self.battle.board
        key = ("hardness", board.symbol(*at), self.craft.altitude, self.level, id(self.battle.tables))
        if key not in board.memo:
            ground = ground_at(board, at, self.craft.altitude)
            effort, base = move_cost(self.battle, (ground and ground.terrain) or board.terrain, self.level)
            hard = (_EFFORTS.index(effort), base.points if effort is Effort.ROLL else 0)
            board.memo[key] = None if ground and ground.wall else hard
        found: tuple[int, int] | None = board.memo[key]
        return found

    @cached_property
    def fields(self) -> list[tuple[Effort, Field]]:
        """One for each hardness of ground nearby, from the easiest: each keeps out of anything harder."""
        board, craft, most = self.battle.board, self.craft, self.limits.most
        others = occupants(self.battle, craft)
        if not (board.rows or board.edged or others):
            return [(move_cost(self.battle, board.terrain, self.level)[0], Field())]
        length, width = size(board, craft.sheet)
        margin = most + max(length, width) // 2
        columns = range(max(0, craft.at.x - margin), min(board.width, craft.at.x + margin + 1))
        lines = range(max(0, craft.at.y - margin), min(board.height, craft.at.y + margin + 1))
        ground = {at: self._hardness(at) for y in lines for x in columns if (at := Square(x, y))}
        walls = [at for at, hard in ground.items() if hard is None]
        blocked = walls + [at for at, other in others.items() if other.is_craft or other.side != craft.side]
        on_map, outside = self._bits(iter(ground)), self._hardness(Square(-1, -1))
        grades = sorted({hard for hard in (*ground.values(), None if board.edged else outside) if hard is not None})
        shapes = [list(hull(Square(0, 0), facing, length, width).squares()) for facing in FACINGS]
        fields = []
        for grade in grades:
            barred = blocked + [at for at, hard in ground.items() if hard and hard > grade]
            bounds = on_map if board.edged or (outside and outside > grade) else -1
            north, east, south, west = (
                bounds & ~self._bits(at.moved(-part.x, -part.y) for at in barred for part in shape) for shape in shapes
            )
            gaps = ~self._bits(iter(walls)) if walls else -1
            fields.append((_EFFORTS[grade[0]], Field((north, east, south, west), gaps, ~self._bits(iter(others)))))
        return fields or [(Effort.FREE, Field((0, 0, 0, 0)))]

    @cached_property
    def widest(self) -> Reach:
        return reach(self.limits, self.fields[-1][1])

    @cached_property
    def _unrolled(self) -> tuple[Effort, Reach] | None:
        effort, field = self.fields[0]
        return None if effort is Effort.ROLL else (effort, reach(self.limits, field))

    def effort_at(self, to: Square) -> Effort | None:
        """What the easiest move to a square costs, if there is one."""
        if not self.facings_at(to):
            return None
        easy = self._unrolled and self._unrolled[1].facings(to.x - self.craft.at.x, to.y - self.craft.at.y)
        return self._unrolled[0] if self._unrolled and (easy or is_locked(self.craft)) else Effort.ROLL

    def facings_at(self, to: Square) -> list[Facing]:
        east, south = to.x - self.craft.at.x, to.y - self.craft.at.y
        if is_locked(self.craft):
            return [self.craft.facing] if self._straight(to) else []
        if self.level is Speed.STOPPED and not self.limits.at_will:
            return [self.craft.facing] if east == south == 0 else []
        return [FACINGS[each] for each in self.widest.facings(east, south)]

    def _straight(self, to: Square) -> Path | None:
        (x, y), ahead = self.craft.facing.step, distance(self.craft.at, to)
        fits = self.craft.at.moved(x * ahead, y * ahead) == to and self.limits.least <= ahead <= self.limits.most
        return (Step(ahead=ahead),) if fits else None

    def _climbing(self, path: Path) -> Path:
        if not self.up or not path:
            return path
        longest = max(range(len(path)), key=lambda index: path[index].flat)
        return (*path[:longest], path[longest]._replace(up=self.up), *path[longest + 1 :])

    def plans_to(self, to: Square, facing: Facing | None, extras: Extras = PLAIN) -> Iterator[Movement]:
        if distance(self.craft.at, to) > self.limits.most:
            return
        paths: list[Path | None] = [self._straight(to) if facing in (None, self.craft.facing) else None]
        if not is_locked(self.craft) and self.facings_at(to):
            east, south = to.x - self.craft.at.x, to.y - self.craft.at.y
            for _effort, field in self.fields:
                path = reach(self.limits, field).path_to(east, south, None if facing is None else facing.quarters)
                paths += [] if path is None else [smoothed(path), path]
        for path in dict.fromkeys(paths):
            if path is not None:
                clean = tuple(step for step in self._climbing(path) if step != Step())
                yield plan_move(self.battle, self.figure, self.level, clean, extras)


def ease(move: Movement) -> tuple[object, ...]:
    """Sorts the easiest first."""
    broken = sum(not objection.timing for objection in move.objections) + any(each.is_collision for each in move.seen)
    difficulty = move.check.difficulty if move.effort is Effort.ROLL else 0
    holds = move.level is move.hand.craft.speed
    return broken, len(move.objections), _EFFORTS.index(move.effort), difficulty, not holds, len(move.course.path) > 1


def levels_to_try(battle: Battle, figure: Figure) -> list[Speed]:
    craft = crew.hand(battle, figure).craft
    return [craft.doings.evading] if craft.doings.evading else levels_in_reach(battle, craft)


def easiest(choices: Sequence[Routes], to: Square, facing: Facing | None, extras: Extras = PLAIN) -> Movement | None:
    best: Movement | None = None
    for routes in choices:
        if best and not any(not each.timing for each in best.objections) and best.effort is not Effort.ROLL:
            break  # a faster level is never easier than a move with no roll
        best = min((*filter(None, [best]), *routes.plans_to(to, facing, extras)), key=ease, default=None)
    return best


def find_move(
    battle: Battle, figure: Figure, level: Speed | None, to: Square, facing: Facing | None, up: int, extras: Extras
) -> Movement:
    levels = [level] if level else levels_to_try(battle, figure)
    choices = [Routes(battle, figure, each, up) for each in levels]
    if found := easiest(choices, to, facing, extras):
        return found
    craft = choices[0].craft
    values = {"name": craft.name, "square": to, "away": distance(craft.at, to), "levels": ", ".join(map(said, levels))}
    if others := dict.fromkeys(each for routes in choices for each in routes.facings_at(to)):
        message = _("{name} can reach {square} only facing {facings} (D12, D13).")
        raise Refusal(Kind.ILLEGAL, message.format(facings=", ".join(map(said, others)), **values))
    least, most = choices[0].limits.least, choices[-1].limits.most
    message = _("No legal path takes {name} to {square}, {away} away. At {levels} it moves {least} to {most} squares.")
    raise Refusal(Kind.ILLEGAL, message.format(least=least, most=most, **values))
