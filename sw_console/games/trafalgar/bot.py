"""The bot. It sails by the wind, seeks rakes, fights fires, and boards when it is the stronger."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from heapq import nsmallest
from math import hypot
from typing import NamedTuple

from attrs import evolve

from sw_console.engine.grid import Square
from sw_console.games.trafalgar.rules import boarding, crews, gunnery, sailing
from sw_console.games.trafalgar.rules.geometry import distance, flank_bearing, line_of_fire, rake
from sw_console.games.trafalgar.rules.helm import allowance, written
from sw_console.games.trafalgar.rules.transaction import can_tire
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship, Wake
from sw_console.games.trafalgar.state.enums import HEADINGS, SAILS, Fate, Heading, Post, Sail, Stage

_CONSIDERED = 3
"""Of the nearest enemies."""
_BREAKS_LINE_AT = 4
_SEA_ROOM = 3
_BEATING = 1.5
_RAKED_FROM = 3
_RAKES = {None: 1, "bow": 2, "stern": 4}


class _Foe(NamedTuple):
    ship: Ship
    place: Wake
    """Where it is expected, once it has moved."""
    is_weaker: bool


class _Duel(NamedTuple):
    """With one foe, from one square."""

    foe: _Foe
    shot: float
    """Roughly the hull that a broadside would do there, if it bore."""
    threat: float
    """And that the foe's would do here, before any rake."""


def _is_stronger(ship: Ship, other: Ship) -> bool:
    return 2 * boarding.strength(ship, ship.crews, True) >= 3 * boarding.strength(other, other.crews, True)


def _foes(action: SeaBattle, ship: Ship) -> list[_Foe]:
    found = []
    for enemy in nsmallest(_CONSIDERED, action.enemies_of(ship.side), key=lambda each: distance(ship.at, each.at)):
        ahead = 0 if enemy.moved or action.part else allowance(action, enemy).units // 2
        at = enemy.at.moved(enemy.heading.step[0] * ahead, enemy.heading.step[1] * ahead)
        found.append(_Foe(enemy, Wake(at, enemy.heading), _is_stronger(ship, enemy)))
    return found


def _weight(action: SeaBattle, ship: Ship, away: int, band: str | None) -> float:
    dice = max(0, action.of_class(ship, "power") - action.tables["band"][band]["dice"]) if band else 0
    return float(dice * (0.5 if away == 1 or ship.veteran else 0.33) * (ship.fate is Fate.FIGHTING))


def _duels(action: SeaBattle, ship: Ship, foes: list[_Foe], at: Square) -> list[_Duel]:
    found, berths = [], action.berths
    for foe in foes:
        there, away = foe.place, distance(at, foe.place.at)
        band = gunnery.band_at(action, away)
        if band and not any(
            each in berths and each not in (ship.at, foe.ship.at) for each in line_of_fire(at, there.at)
        ):
            flank = flank_bearing(there.at, there.heading, at)
            threat = _weight(action, foe.ship, away, band) if flank and not foe.ship.batteries[flank].wreckage else 0
            shot = _weight(action, ship, away, band) * _RAKES[rake(there.at, there.heading, at)]
            found.append(_Duel(foe, shot, threat))
    return found


def _raking_places(action: SeaBattle, ship: Ship, foes: list[_Foe]) -> tuple[dict[Square, list[Heading]], float]:
    """Where the nearest foe can get to, if it has yet to move, and the weight of its broadside from close by."""
    foe, places = foes[0].ship if foes and not action.part else None, defaultdict(list)
    if foe is None or distance(ship.at, foe.at) > sum(allowance(action, it).units for it in (ship, foe)) + _RAKED_FROM:
        return {}, 0
    for place in sailing.choices(action, foe, ship.at):
        places[place.at].append(place.heading)
    return dict(places), _weight(action, foe, _RAKED_FROM, gunnery.band_at(action, _RAKED_FROM))


def _exposure(place: Wake, reach: dict[Square, list[Heading]]) -> int:
    """By how much the foe could multiply its broadside, by crossing this ship's stern or bow."""
    for end, ways in (("stern", range(-1, -_RAKED_FROM - 1, -1)), ("bow", range(1, _RAKED_FROM + 1))):
        for at in (place.at.moved(place.heading.step[0] * way, place.heading.step[1] * way) for way in ways):
            if any(flank_bearing(at, heading, place.at) for heading in reach.get(at, ())):
                return _RAKES[end] - 1
    return 0


def _passage(at: Square, goal: Square, wind: Heading) -> float:
    """The distance, with more for what must be made to windward beyond close range."""
    east, south = wind.step
    upwind = ((goal.x - at.x) * east + (goal.y - at.y) * south) / hypot(east, south)
    return distance(at, goal) + _BEATING * max(0, upwind - _RAKED_FROM)


@lru_cache(maxsize=4096)
def _turns_to_close(heading: Heading, wind: Heading, east: int, south: int) -> int:
    """Before it heads towards a place that lies this way: by wearing, or by luffing and pivoting."""
    towards = [
        (each.points - wind.points) % 8
        for each in HEADINGS
        if each is not wind
        and each.step[0] * east + each.step[1] * south > 0.3 * hypot(*each.step) * hypot(east, south)
    ]
    off = (heading.points - wind.points) % 8
    tacking = heading.off(wind) + 1 + min((abs(abeam - each) for abeam in (2, 6) for each in towards), default=0)
    return min([tacking, *(abs(off - each) for each in towards if off)])


def ranked_helms(action: SeaBattle, ship: Ship, luck: int = 0) -> list[tuple[Wake, str]]:
    """The best first."""
    found, here = sailing.choices(action, ship), Wake(ship.at, ship.heading)
    foes, power, wind = _foes(action, ship), action.of_class(ship, "power"), action.wind.origin
    if sailing.may_lie_still(action) and found and ship.heading is not wind:
        found.setdefault(here, "")
    under_way = evolve(ship, restart=0)
    by_points = {off: allowance(action, under_way, wind.turned(off)).units for off in range(5)}
    speeds = {heading: by_points[heading.off(wind)] for heading in HEADINGS}
    outclassed = bool(foes) and action.of_class(ship, "size") < action.of_class(foes[0].ship, "size")
    shy = ship.fate is Fate.PRIZE or outclassed
    duels = {at: _duels(action, ship, foes, at) for at in {place.at for place in found}}
    reach, broadside = _raking_places(action, ship, foes)
    goals = [foe.place.at for foe in foes] or [Square(action.width // 2, action.height // 2)]
    gaps: dict[Square, float] = {}

    def gap(at: Square) -> float:
        if at not in gaps:
            gaps[at] = min(_passage(at, each, wind) for each in goals)
        return gaps[at]

    def value(place: Wake) -> float:
        at, heading = place.at, place.heading
        way = min(2, speeds[heading])
        onward = Square(at.x + heading.step[0] * way, at.y + heading.step[1] * way)
        cramped = max(0, _SEA_ROOM - min(onward.x, onward.y, action.width - 1 - onward.x, action.height - 1 - onward.y))
        worth = -power * (0.6 * (heading is wind and bool(duels[at])) + 0.15 * cramped) + 0.03 * speeds[heading]
        worth += (luck + at.x * 7919 + at.y * 104729 + heading.points * 613) % 101 / 2000
        shot = threat = 0.0
        for duel in duels[at]:
            flank = flank_bearing(at, heading, duel.foe.place.at)
            if flank and not ship.batteries[flank].wreckage:
                shot = max(shot, duel.shot)
            if duel.threat:
                threat = max(threat, duel.threat * _RAKES[rake(at, heading, duel.foe.place.at)])
        threat += broadside * _exposure(place, reach) if reach else 0
        apart = (gap(at) + gap(onward)) / 2
        if shy and foes:
            return worth - (heading is wind) + shot - threat + 0.3 * min(apart, 10)
        if not shot and gap(at) > _BREAKS_LINE_AT:
            apart += _BEATING * _turns_to_close(heading, wind, goals[0].x - at.x, goals[0].y - at.y)
        if not shot and place == here:
            worth -= power  # waiting would never bring it into action
        boards = bool(duels[at]) and any(foe.is_weaker and distance(at, foe.place.at) == 1 for foe in foes)
        return worth + shot - 0.5 * threat - 0.06 * power * apart + 0.3 * power * boards

    return sorted(found.items(), key=lambda each: -value(each[0]))


def _is_engaged(action: SeaBattle, ship: Ship) -> bool:
    near = action.around(ship.at, _BREAKS_LINE_AT)
    return any(each.side != ship.side and each.fate is Fate.FIGHTING for each in near)


def _sail(action: SeaBattle, own: list[Ship], luck: int) -> str | None:
    waiting = [ship for ship in own if sailing.can_move(action, ship)]
    for ship in waiting:
        if not ship.sail_set and ship.sail is not Sail.FULL:
            # "all" is safe unless it would shorten the sail of a ship that has it full.
            whole = ship.sail is Sail.HALF or all(each.sail is not Sail.FULL or each.sail_set for each in own)
            return f"sail {'all' if whole else ship.id} {SAILS[SAILS.index(ship.sail) + 1]}"
    ids = {ship.id for ship in waiting}
    for ship in sorted(waiting, key=lambda each: each.follows in ids):
        for each in (ship, *sailing.line_behind(action, ship.id)):
            if each.follows and each.id in ids and _is_engaged(action, each):
                return f"follow {each.id} none"
        if helms := ranked_helms(action, ship, luck):
            return f"move {ship.id} {written(helms[0][1])}"
    return None


def _postings(action: SeaBattle, ship: Ship) -> Iterator[str]:
    wanted = min(len(ship.fires), 2, ship.crews)
    if ship.at_post(Post.FIRES) < wanted:
        yield f"assign {ship.id} fires {wanted}"
    elif action.is_sinking(ship) and ship.crews > 2 and not ship.fires and ship.at_post(Post.PUMPS) < 2:
        yield f"assign {ship.id} pumps 2"


def _orders(action: SeaBattle, ship: Ship) -> Iterator[str]:
    """Each is offered only until it has been given."""
    orders, joined = ship.orders, action.joined(ship.id)
    if action.is_boarding(ship.id) or orders.board or orders.cut or not can_tire(action, ship):
        return
    yield from _postings(action, ship)
    if ship.anchored and orders.anchor is None:
        yield f"weigh {ship.id}"
    fit = not ship.fires and not ship.at_post(Post.PUMPS) and ship.fatigue + 1 < action.fatigue_limit(ship)
    for other in (each for each in action.around(ship.at, 1) if each.side != ship.side):
        if other.fate is Fate.STRUCK and ship.crews > 2 and not orders.transfer:
            yield f"transfer {ship.id} {other.id} 1"
        elif other.manned and _is_stronger(ship, other) and fit and other.id in joined:
            yield f"board {ship.id} {other.id}" + " leader=yes" * ((ship.leader or 0) > 0)
        elif other.manned and _is_stronger(ship, other) and fit and not orders.grapple:
            yield f"grapple {ship.id} {other.id}"  # the guns stay manned until it holds
    for other in (action.ships[id] for id in joined if not ship.fires and not ship.at_post(Post.PUMPS)):
        prey = other.manned and other.side != ship.side and _is_stronger(ship, other)
        if not (
            prey or other.id == ship.tows or other.tows == ship.id or crews.boarders_between(action, ship.id, other.id)
        ):
            yield f"cut {ship.id} {other.id}"


def decide(action: SeaBattle, luck: int) -> str:
    own = [ship for ship in action.fleet if ship.side == action.acting and ship.manned]
    if action.phase is Stage.FIRE and any(gunnery.broadsides(action, ship) for ship in own):
        return "fire all"
    if action.phase is Stage.MOVE:
        return _sail(action, own, luck) or "next"
    if action.phase is Stage.CREW:
        return next((line for ship in own for line in _orders(action, ship)), "next")
    return "next"
