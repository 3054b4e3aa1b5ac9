"""A path as it is typed, the squares that it enters, and the rules on its shape (D11-D15)."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map.geometry import across, offset
from sw_console.games.d6.state.enums import Facing
from sw_console.games.d6.translation import _, ngettext
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import N_

LONGEST = 10_000
RUN = "run"
TURNS = {"l": -1, "r": 1, "u": 2}
_SPANISH = {"i": "l", "d": "r"}
"""Izquierda and derecha."""
_MANOEUVRES = {
    "l": N_("turn"),
    "r": N_("turn"),
    "u": N_("half-loop"),
    "o": N_("loop"),
    "s": N_("spin"),
    "j": N_("jump"),
}
_ONLY = {
    "half-loop": N_("Only flyers and ships make a half-loop. Ground vehicles and runners make two turns (D13)."),
    "loop": N_("Only flyers and ships make a loop, and not on a surface map (D14, D16)."),
    "spiral": N_("Only flyers and ships make a spiral, and not on a surface map (D16)."),
    "spin": N_("A spin is made on the surface, not in flight (D16)."),
    "jump": N_("A jump is made on the surface, not in flight (D16)."),
} | dict.fromkeys(("gentle", "steep"), N_("Only a flyer on an atmosphere map can climb or dive (D15)."))
_STEP = re.compile(
    r"\s*(?:([0-9]{1,9})(?:([<>])([0-9]{1,9}))?(?:([\^v])([0-9]{1,9}))?|([\^v])([0-9]{1,9})|([lruosjid]))"
)


class PathStep(NamedTuple):
    """One step of a path: a run, which may slip and climb, or a manoeuvre whose letter is `kind`."""

    kind: str = RUN
    ahead: int = 0
    right: int = 0
    up: int = 0

    @property
    def flat(self) -> int:
        """Return the squares that it covers over the ground."""
        return across(self.ahead, self.right)

    @property
    def cost(self) -> int:
        """Return the squares that it counts for, with any climb or dive."""
        return across(self.flat, self.up) if self.right or self.up else self.ahead

    @property
    def manoeuvres(self) -> list[str]:
        """Return the names that its manoeuvres have in the table of D16."""
        if self.kind != RUN:
            return [_MANOEUVRES[self.kind]]
        names = [N_("slip")] if self.right else []
        if self.up:
            names.append(N_("gentle") if abs(self.up) < self.flat else N_("steep"))
        return names

    def __str__(self) -> str:
        if self.kind != RUN:
            return self.kind
        slip = f"{'<>'[self.right > 0]}{abs(self.right)}" if self.right else ""
        climb = f"{'v^'[self.up > 0]}{abs(self.up)}" if self.up else ""
        return f"{self.ahead if self.flat or not self.up else ''}{slip}{climb}"


Path = tuple[PathStep, ...]


def read_path(text: str) -> Path:
    """Return the path that a text such as `2r6` gives. Raise ValueError if it is unreadable or too long."""
    steps, at, text = [], 0, text.strip().lower()
    while at < len(text):
        if not (found := _STEP.match(text, at)):
            message = _(
                "{text} cannot be read from {rest}. A path is squares ahead, l and r to turn, u a half-loop, o a loop, "
                "4>2 or 4<2 to slip, and 4^2 or 4v2 to climb or dive; such as 2r6."
            )
            raise ValueError(message.format(text=quoted(text), rest=quoted(text[at:].strip())))
        ahead, side, aside, slope, height, vertical, rise, letter = found.groups("")
        up = int(height or rise or 0) * (-1 if "v" in (slope, vertical) else 1)
        steps.append(
            PathStep(
                _SPANISH.get(letter, letter) or RUN, int(ahead or 0), int(aside or 0) * (-1 if side == "<" else 1), up
            )
        )
        at = found.end()
    if sum(step.cost for step in steps) > LONGEST:
        raise ValueError(_("A path can have {most} squares at most.").format(most=LONGEST))
    return tuple(step for step in steps if step != PathStep())


def format_path(path: Path) -> str:
    """Return a path as it would be typed."""
    plain = all(not (step.right or step.up) for step in path)
    runs_meet = any(a.kind == b.kind == RUN for a, b in zip(path, path[1:], strict=False))  # noqa: RUF007
    return ("" if plain and not runs_meet else " ").join(map(str, path)) or "0"


class Point(NamedTuple):
    at: Square
    facing: Facing
    up: int = 0
    """Squares above the start."""


class Course(NamedTuple):
    """A path laid on the map."""

    path: Path
    points: tuple[Point, ...]
    """Each square entered, in order."""
    end: Point

    @property
    def cost(self) -> int:
        return sum(step.cost for step in self.path)

    @property
    def is_loop(self) -> bool:
        return any(step.kind == "o" for step in self.path)


def trace(at: Square, facing: Facing, path: Path) -> Course:
    """Return the course that a path takes from a square and a facing."""
    points: list[Point] = []
    up = 0
    for step in path:
        facing = facing.turned(TURNS.get(step.kind, 0))
        length = max(step.ahead, abs(step.right), abs(step.up))
        if step.right or step.up:
            for done in range(1, length + 1):
                part = _part_of(step, done, length)
                points.append(Point(offset(at, facing, part.ahead, part.right), facing, up + part.up))
        else:
            (x, y), (east, south) = at, facing.step
            points += [Point(Square(x + east * done, y + south * done), facing, up) for done in range(1, length + 1)]
        at, up = offset(at, facing, step.ahead, step.right), up + step.up
    return Course(path, tuple(points), Point(at, facing, up))


def first_squares(path: Path, count: int) -> Path:
    """Return the start of a path, as far as it takes to enter this many squares."""
    kept = []
    for step in path:
        if not count:
            break
        length = max(step.ahead, abs(step.right), abs(step.up))
        kept.append(step if length <= count else _part_of(step, count, length))
        count -= min(count, length)
    return tuple(kept)


def _part_of(run: PathStep, done: int, length: int) -> PathStep:
    """Return the first squares of a run of this length.

    Rounding the side towards the start makes `3>2` one step ahead and then two diagonals.
    """
    return PathStep(RUN, -(-run.ahead * done // length), int(run.right * done / length), int(run.up * done / length))


def quarter(declared: int) -> int:
    """Return a quarter of a move's squares, rounded up (D12)."""
    return -(-declared // 4)


def half(declared: int) -> int:
    """Return half of a move's squares, rounded up (D13)."""
    return -(-declared // 2)


def _squares(count: int) -> str:
    return ngettext("{count} square", "{count} squares", count).format(count=count)


def _turn_faults(path: Sequence[PathStep], declared: int) -> Iterator[str]:
    leg, needed = 0, quarter(declared)
    for index, step in enumerate(path):
        steep = "steep" in step.manoeuvres
        if (step.kind in "lr" or steep) and leg < needed:
            message = (
                _("Going vertical needs {needed} first (a quarter of {declared}, D15); this path has {leg}.")
                if steep
                else _("A turn needs {needed} first (a quarter of {declared}, D12); this path has {leg}.")
            )
            yield message.format(needed=_squares(needed), declared=declared, leg=leg)
            return
        if steep and abs(step.up) < needed and index + 1 < len(path):
            message = _("Levelling out needs {needed} of climb or dive first (a quarter of {declared}, D15).")
            yield message.format(needed=_squares(needed), declared=declared)
        leg = 0 if step.kind in TURNS or steep else leg + step.cost


def _half_loop_faults(path: Sequence[PathStep], declared: int) -> Iterator[str]:
    before = sum(step.cost for step in path[: path.index(PathStep("u"))])
    after = sum(step.cost for step in path) - before
    if before < half(declared):
        message = _("A half-loop needs {needed} before it (a half of {declared}, D13); this path has {has}.")
        yield message.format(needed=_squares(half(declared)), declared=declared, has=before)
    if after < quarter(declared):
        message = _("A half-loop needs {needed} after it (a quarter of {declared}, D13); this path has {has}.")
        yield message.format(needed=_squares(quarter(declared)), declared=declared, has=after)


def not_here(manoeuvre: str) -> str:
    """Return why a manoeuvre that the table of D16 lacks is refused."""
    return _(_ONLY[manoeuvre])


def shape_faults(path: Path, declared: int, allowed: Mapping[str, int], at_will: bool) -> Iterator[str]:
    """Yield the rules that a path's shape breaks (D11-D15).

    `allowed` has the manoeuvres that this figure may make here. With `at_will`, it turns as it likes.
    """
    kinds = {step.kind for step in path}
    for name in dict.fromkeys(name for step in path for name in step.manoeuvres):
        if name not in allowed and not (at_will and name == "half-loop"):
            yield not_here(name)
            return
    if any(step.right and abs(step.right) >= step.ahead for step in path):
        yield _("A slip must go further ahead than aside: it stays inside the front arc, off the diagonal (D11).")
    if "o" in kinds and len(path) > 1:
        yield _("A loop is the whole move (D14).")
    if at_will:
        return
    if not declared and path:
        yield _("A stopped craft cannot turn or manoeuvre (D12).")
    elif "u" in kinds and (kinds & {"l", "r"} or sum(step.kind == "u" for step in path) > 1):
        yield _("A move has one half-loop at most, and no turn beside it (D13).")
    else:
        yield from _half_loop_faults(path, declared) if "u" in kinds else ()
        yield from _turn_faults(path, declared)
