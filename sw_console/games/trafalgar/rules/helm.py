"""A ship's allowance, and the helms that it may steer (T25-T31, T34-T36)."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import groupby
from typing import NamedTuple

from sw_console.engine.grid import Square
from sw_console.games.trafalgar.rules.working import working
from sw_console.games.trafalgar.state.battle import Placement, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import ATTITUDES, Attitude, Heading
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import N_

AHEAD = "f"
PIVOTS = ("ll", "rr")
_TURNS = {"l": -1, "r": 1}
_SPANISH = str.maketrans("beid", "lrlr")
"""Babor and estribor, or izquierda and derecha."""
_LONGEST = 200


class Allowance(NamedTuple):
    units: int
    sum: tuple[tuple[str, str], ...]

    def __str__(self) -> str:
        return f"{working(self.sum)} = {self.units}"


def attitude(battle: SeaBattle, heading: Heading) -> Attitude:
    return ATTITUDES[heading.off(battle.wind.origin)]


def why_stuck(battle: SeaBattle, ship: Ship) -> str:
    """Return why the ship cannot sail at all, or "" if it can."""
    others = [battle.ships[id].name for id in battle.joined(ship.id) if id != ship.tows]
    if not ship.manned:
        return _("{name} does not sail: {fate} (T22).").format(name=ship.name, fate=_(ship.fate))
    if others or (ship.tows and (len(battle.joined(ship.tows)) > 1 or battle.ships[ship.tows].anchored)):
        names = ", ".join(others) or battle.ships[ship.tows or ""].name
        return _("{name} is held fast to {others}, and must cut free first (T40).").format(name=ship.name, others=names)
    reasons = (
        (ship.anchored, N_('{name} is at anchor. "weigh" is an order of the crew phase (T32).')),
        (not ship.rudder, N_("{name} cannot sail or steer until its rudder is mended (T55).")),
        (not ship.masts, N_("{name} has no masts (T25).")),
    )
    return next((_(reason).format(name=ship.name) for holds, reason in reasons if holds), "")


def allowance(battle: SeaBattle, ship: Ship, heading: Heading | None = None) -> Allowance:
    """Return (sail + wind) × attitude, rounded half up, plus veterans, less restarting, and at least 1 (T26)."""
    tables, point = battle.tables, attitude(battle, heading or ship.heading)
    if point is Attitude.HEAD or why_stuck(battle, ship):
        return Allowance(0, ((N_("head to wind") if point is Attitude.HEAD else N_("cannot sail"), "0"),))
    sail, push = sum(tables["sail"][ship.sail][mast] for mast in ship.masts), tables["push"][battle.wind.strength]
    veterans = tables["sailing"]["veterans"] if ship.veteran else 0
    early, late = (veterans, 0) if battle.options["veterans_sail"] == "before" else (0, veterans)
    markers = ship.restart if battle.options["restart"] == "stacks" else int(bool(ship.restart))
    restart = tables["sailing"]["restart"] * markers
    units = math.floor((sail + push + early) * tables["attitude"][point] + 0.5) + late - restart
    if ship.tows:
        units //= 2
    steps = (
        (N_("sail"), str(sail), True),
        (N_("wind"), f"{push:+}", push),
        (N_("veterans"), f"{early:+}", early),
        (point.value, f"×{tables['attitude'][point]:.0%}", True),
        (N_("veterans"), f"{late:+}", late),
        (N_("restart"), f"-{restart}", restart),
        (N_("towing"), "/2", ship.tows),
        (N_("at least"), "1", units < 1),
    )
    return Allowance(max(1, units), tuple([(name, amount) for name, amount, applies in steps if applies]))


def read_helm(text: str) -> str:
    """Parse a typed helm such as `2r1` into a letter for each square ahead and each turn. Raises ValueError."""
    helm = re.findall(r"[0-9]{1,9}|\S", text.lower().translate(_SPANISH))
    if re.search(r"[0-9]\s+[0-9]", text):
        raise ValueError(_("Two numbers come together in {text}. Put l or r between them.").format(text=quoted(text)))
    if wrong := next((each for each in helm if not (each.isascii() and each.isdigit()) and each not in _TURNS), None):
        message = _("{text} has {wrong} in it. A helm is squares ahead, and l or r for 45°; such as 2r1.")
        raise ValueError(message.format(text=quoted(text), wrong=quoted(wrong)))
    if sum(1 if each in _TURNS else int(each) for each in helm) > _LONGEST:
        raise ValueError(_("A helm can have {most} squares at most.").format(most=_LONGEST))
    return "".join(each if each in _TURNS else AHEAD * int(each) for each in helm)


def format_helm(helm: str) -> str:
    """Return a helm as it is typed, such as `2r1`."""
    return "".join(str(len(list(run))) if letter == AHEAD else "".join(run) for letter, run in groupby(helm)) or "0"


class Track(NamedTuple):
    helm: str
    places: tuple[Placement, ...]
    """After each letter of the helm."""
    cost: int


def trace(at: Square, heading: Heading, helm: str, turn: int) -> Track:
    """Return the places that a helm passes, and its cost. In one move, n diagonal steps cost n + n//2 (T4)."""
    places, diagonals = [], 0
    for letter in helm:
        heading = heading.turned(_TURNS.get(letter, 0))
        if letter == AHEAD:
            at, diagonals = at.moved(*heading.step), diagonals + heading.points % 2
        places.append(Placement(at, heading))
    ahead = helm.count(AHEAD)
    return Track(helm, tuple(places), ahead + diagonals // 2 + turn * (len(helm) - ahead))


def is_tack(track: Track, wind: Heading, tacking: bool) -> bool:
    """Return whether the helm ends by turning through the wind, as the other reading of T35 allows."""
    return tacking and track.helm[-2:] in PIVOTS and track.places[-2].heading is wind


def shape_faults(track: Track, wind: Heading, once: bool, tacking: bool) -> Iterator[str]:
    """Yield each rule of turning that the helm breaks, untranslated."""
    helm = track.helm[: -1 if is_tack(track, wind, tacking) else None]
    if re.search("[lr]{2}", helm):
        yield N_("Two turns cannot come together: advance a square between them (T29).")
    elif once and len(helm) - helm.count(AHEAD) > 1:
        yield N_("A ship turns once a phase (T29).")
    if any(place.heading is wind for place in track.places[: len(helm) - 1]):
        yield N_("Turning into the wind ends the move (T28).")


class HelmSearch(NamedTuple):
    """All that decides where a ship at 0,0 can go."""

    units: int
    heading: Heading
    wind: Heading
    turn: int
    once: bool
    tacking: bool
    blocked: frozenset[tuple[int, int]]
    edges: tuple[int, int, int, int]
    """The furthest squares that it may enter: west, north, east and south."""


@lru_cache(maxsize=256)
def reachable(way: HelmSearch) -> dict[tuple[int, int, Heading], str]:
    """Return the cheapest legal helm to each place, and of those the straightest. The cheapest come first."""
    west, north, east, south = way.edges
    found: dict[tuple[int, int, Heading], str] = {}
    seen = set()
    waiting = [(0, 0, "", 0, 0, way.heading, 0)]
    while waiting:
        cost, turns, helm, x, y, heading, odd = heappop(waiting)
        may_turn = helm[-1:] not in _TURNS and not (way.once and turns)
        if cost > way.units or (state := (x, y, heading, odd, may_turn, heading is way.wind and helm[-1:])) in seen:
            continue
        seen.add(state)
        if helm:
            found.setdefault((x, y, heading), helm)
        if helm[-2:] in PIVOTS:  # a tack ends the move
            seen.remove(state)
        elif heading is way.wind:
            if way.tacking and helm:
                through = heading.turned(_TURNS[helm[-1]])
                heappush(waiting, (cost + way.turn, turns + 1, helm + helm[-1], x, y, through, odd))
        else:
            ahead, diagonal = (x + heading.step[0], y + heading.step[1]), heading.points % 2
            if west <= ahead[0] <= east and north <= ahead[1] <= south and ahead not in way.blocked:
                heappush(waiting, (cost + 1 + (diagonal & odd), turns, helm + AHEAD, *ahead, heading, odd ^ diagonal))
            for letter, points in _TURNS.items() if may_turn and cost + way.turn <= way.units else ():
                heappush(waiting, (cost + way.turn, turns + 1, helm + letter, x, y, heading.turned(points), odd))
    return found
