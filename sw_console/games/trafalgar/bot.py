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
from sw_console.games.trafalgar.rules.helm import allowance, format_helm
from sw_console.games.trafalgar.rules.transaction import can_tire
from sw_console.games.trafalgar.state.battle import Placement, SeaBattle, Ship
from sw_console.games.trafalgar.state.divisions import commanded
from sw_console.games.trafalgar.state.enums import HEADINGS, SAILS, Fate, Heading, Post, Sail, Stage

_CONSIDERED = 3
"""How many of the nearest enemies it weighs."""
_BREAKS_LINE_AT = 4
_EDGE_MARGIN = 3
_UPWIND_COST = 1.5
_RAKED_FROM = 3
_RAKES = {None: 1, "bow": 2, "stern": 4}


class _Foe(NamedTuple):
    ship: Ship
    place: Placement
    """Where it is expected, once it has moved."""
    is_weaker: bool


class _Duel(NamedTuple):
    """The exchange of broadsides with one foe, from one square."""

    foe: _Foe
    shot: float
    """Roughly the hull that a broadside would do there, if it bore."""
    threat: float
    """Roughly the hull that the foe's broadside would do here, before any rake."""


def _is_stronger(ship: Ship, other: Ship) -> bool:
    return 2 * boarding.strength(ship, ship.crews, True) >= 3 * boarding.strength(other, other.crews, True)


def _foes(battle: SeaBattle, ship: Ship) -> list[_Foe]:
    found = []
    for enemy in nsmallest(_CONSIDERED, battle.enemies_of(ship.side), key=lambda each: distance(ship.at, each.at)):
        ahead = 0 if enemy.moved or battle.part else allowance(battle, enemy).units // 2
        at = enemy.at.moved(enemy.heading.step[0] * ahead, enemy.heading.step[1] * ahead)
        found.append(_Foe(enemy, Placement(at, enemy.heading), _is_stronger(ship, enemy)))
    return found


def _broadside_damage(battle: SeaBattle, ship: Ship, away: int, band: str | None) -> float:
    """Estimate the hull damage of a ship's broadside at a range."""
    dice = max(0, battle.of_class(ship, "power") - battle.tables["band"][band]["dice"]) if band else 0
    return float(dice * (0.5 if away == 1 or ship.veteran else 0.33) * (ship.fate is Fate.FIGHTING))


def _duels(battle: SeaBattle, ship: Ship, foes: list[_Foe], at: Square) -> list[_Duel]:
    found, ships_by_square = [], battle.ships_by_square
    for foe in foes:
        there, away = foe.place, distance(at, foe.place.at)
        band = gunnery.band_at(battle, away)
        if band and not any(
            each in ships_by_square and each not in (ship.at, foe.ship.at) for each in line_of_fire(at, there.at)
        ):
            flank = flank_bearing(there.at, there.heading, at)
            threat = (
                _broadside_damage(battle, foe.ship, away, band)
                if flank and not foe.ship.batteries[flank].wreckage
                else 0
            )
            shot = _broadside_damage(battle, ship, away, band) * _RAKES[rake(there.at, there.heading, at)]
            found.append(_Duel(foe, shot, threat))
    return found


def _raking_places(battle: SeaBattle, ship: Ship, foes: list[_Foe]) -> tuple[dict[Square, list[Heading]], float]:
    """Return where the nearest foe can get to, if it has yet to move, and its broadside's damage up close."""
    foe, places = foes[0].ship if foes and not battle.part else None, defaultdict(list)
    if foe is None or distance(ship.at, foe.at) > sum(allowance(battle, it).units for it in (ship, foe)) + _RAKED_FROM:
        return {}, 0
    for place in sailing.choices(battle, foe, ship.at):
        places[place.at].append(place.heading)
    return dict(places), _broadside_damage(battle, foe, _RAKED_FROM, gunnery.band_at(battle, _RAKED_FROM))


def _exposure(place: Placement, reach: dict[Square, list[Heading]]) -> int:
    """Return by how much the foe could multiply its broadside, by crossing this ship's stern or bow."""
    for end, ways in (("stern", range(-1, -_RAKED_FROM - 1, -1)), ("bow", range(1, _RAKED_FROM + 1))):
        for at in (place.at.moved(place.heading.step[0] * way, place.heading.step[1] * way) for way in ways):
            if any(flank_bearing(at, heading, place.at) for heading in reach.get(at, ())):
                return _RAKES[end] - 1
    return 0


def _sailing_distance(at: Square, goal: Square, wind: Heading) -> float:
    """Return the distance, with more for what must be sailed upwind beyond close range."""
    east, south = wind.step
    upwind = ((goal.x - at.x) * east + (goal.y - at.y) * south) / hypot(east, south)
    return distance(at, goal) + _UPWIND_COST * max(0, upwind - _RAKED_FROM)


@lru_cache(maxsize=4096)
def _turns_to_close(heading: Heading, wind: Heading, east: int, south: int) -> int:
    """Return the fewest 45° turns that point a ship towards an offset, turning with or through the wind."""
    towards = [
        (each.points - wind.points) % 8
        for each in HEADINGS
        if each is not wind
        and each.step[0] * east + each.step[1] * south > 0.3 * hypot(*each.step) * hypot(east, south)
    ]
    off = (heading.points - wind.points) % 8
    tacking = heading.off(wind) + 1 + min((abs(abeam - each) for abeam in (2, 6) for each in towards), default=0)
    return min([tacking, *(abs(off - each) for each in towards if off)])


def ranked_helms(battle: SeaBattle, ship: Ship, luck: int = 0) -> list[tuple[Placement, str]]:
    """Return each place that the ship can reach, with its helm, the best first."""
    found, here = sailing.choices(battle, ship), Placement(ship.at, ship.heading)
    foes, power, wind = _foes(battle, ship), battle.of_class(ship, "power"), battle.wind.origin
    if sailing.may_lie_still(battle) and found and ship.heading is not wind:
        found.setdefault(here, "")
    under_way = evolve(ship, restart=0)
    by_points = {off: allowance(battle, under_way, wind.turned(off)).units for off in range(5)}
    speeds = {heading: by_points[heading.off(wind)] for heading in HEADINGS}
    outclassed = bool(foes) and battle.of_class(ship, "size") < battle.of_class(foes[0].ship, "size")
    shy = ship.fate is Fate.PRIZE or outclassed
    duels = {at: _duels(battle, ship, foes, at) for at in {place.at for place in found}}
    reach, broadside = _raking_places(battle, ship, foes)
    goals = [foe.place.at for foe in foes] or [Square(battle.width // 2, battle.height // 2)]
    gaps: dict[Square, float] = {}

    def gap(at: Square) -> float:
        if at not in gaps:
            gaps[at] = min(_sailing_distance(at, each, wind) for each in goals)
        return gaps[at]

    def value(place: Placement) -> float:
        at, heading = place.at, place.heading
        way = min(2, speeds[heading])
        onward = Square(at.x + heading.step[0] * way, at.y + heading.step[1] * way)
        cramped = max(
            0, _EDGE_MARGIN - min(onward.x, onward.y, battle.width - 1 - onward.x, battle.height - 1 - onward.y)
        )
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
            apart += _UPWIND_COST * _turns_to_close(heading, wind, goals[0].x - at.x, goals[0].y - at.y)
        if not shot and place == here:
            worth -= power  # waiting would never bring it into action
        boards = bool(duels[at]) and any(foe.is_weaker and distance(at, foe.place.at) == 1 for foe in foes)
        return worth + shot - 0.5 * threat - 0.06 * power * apart + 0.3 * power * boards

    return sorted(found.items(), key=lambda each: -value(each[0]))


def _is_engaged(battle: SeaBattle, ship: Ship) -> bool:
    near = battle.around(ship.at, _BREAKS_LINE_AT)
    return any(each.side != ship.side and each.fate is Fate.FIGHTING for each in near)


def _sail(battle: SeaBattle, own: list[Ship], luck: int) -> str | None:
    waiting = [ship for ship in own if sailing.can_move(battle, ship)]
    for ship in waiting:
        if not ship.sail_set and ship.sail is not Sail.FULL:
            # "all" is safe unless it would shorten the sail of a ship that has it full.
            whole = ship.sail is Sail.HALF or all(each.sail is not Sail.FULL or each.sail_set for each in own)
            return f"sail {'all' if whole else ship.id} {SAILS[SAILS.index(ship.sail) + 1]}"
    ids = {ship.id for ship in waiting}
    for ship in sorted(waiting, key=lambda each: each.follows in ids):
        for each in (ship, *sailing.line_behind(battle, ship.id)):
            if each.follows and each.id in ids and _is_engaged(battle, each):
                return f"follow {each.id} none"
        if order := steer(battle, ship, luck):
            return order
    return None


def steer(battle: SeaBattle, ship: Ship, luck: int) -> str | None:
    """Return a ship's best move, or None if it has none."""
    helms = ranked_helms(battle, ship, luck)
    return f"move {ship.id} {format_helm(helms[0][1])}" if helms else None


def _postings(battle: SeaBattle, ship: Ship) -> Iterator[str]:
    wanted = min(len(ship.fires), 2, ship.crews)
    if ship.at_post(Post.FIRES) < wanted:
        yield f"assign {ship.id} fires {wanted}"
    elif battle.is_sinking(ship) and ship.crews > 2 and not ship.fires and ship.at_post(Post.PUMPS) < 2:
        yield f"assign {ship.id} pumps 2"


def _orders(battle: SeaBattle, ship: Ship) -> Iterator[str]:
    """Yield the crew orders that the ship wants and has not been given yet."""
    orders, joined = ship.orders, battle.joined(ship.id)
    if battle.is_boarding(ship.id) or orders.board or orders.cut or not can_tire(battle, ship):
        return
    yield from _postings(battle, ship)
    if ship.anchored and orders.anchor is None:
        yield f"weigh {ship.id}"
    fit = not ship.fires and not ship.at_post(Post.PUMPS) and ship.fatigue + 1 < battle.fatigue_limit(ship)
    for other in (each for each in battle.around(ship.at, 1) if each.side != ship.side):
        if other.fate is Fate.STRUCK and ship.crews > 2 and not orders.transfer:
            yield f"transfer {ship.id} {other.id} 1"
        elif other.manned and _is_stronger(ship, other) and fit and other.id in joined:
            yield f"board {ship.id} {other.id}" + (" leader=yes" if (ship.leader or 0) > 0 else "")
        elif other.manned and _is_stronger(ship, other) and fit and not orders.grapple:
            yield f"grapple {ship.id} {other.id}"  # the guns stay manned until it holds
    for other in (battle.ships[id] for id in joined if not ship.fires and not ship.at_post(Post.PUMPS)):
        prey = other.manned and other.side != ship.side and _is_stronger(ship, other)
        if not (
            prey or other.id == ship.tows or other.tows == ship.id or crews.boarders_between(battle, ship.id, other.id)
        ):
            yield f"cut {ship.id} {other.id}"


def damage_control(battle: SeaBattle, ships: list[Ship]) -> str | None:
    """Return the next posting against fire or flooding that one of these ships wants, or None."""
    free = (ship for ship in ships if can_tire(battle, ship) and not crews.tied_up(battle, ship))
    return next((line for ship in free for line in _postings(battle, ship)), None)


def _escape(battle: SeaBattle, ship: Ship) -> str | None:
    """Return the move that leaves a ship furthest from the nearest enemy, clear of the edge and able to sail on."""
    enemies, found = battle.enemies_of(ship.side), sailing.choices(battle, ship)

    def safety(place: Placement) -> float:
        onward = place.at.moved(*(_EDGE_MARGIN * each for each in place.heading.step))
        gap = sum(min((distance(at, each.at) for each in enemies), default=0) for at in (place.at, onward))
        return gap - 2 * _EDGE_MARGIN * (not battle.on_map(onward) or place.heading is battle.wind.origin)

    return f"move {ship.id} {format_helm(found[max(found, key=safety)])}" if found else None


def retreat(battle: SeaBattle, ships: list[Ship]) -> str | None:
    """Return the next move or crew order that gets these ships out of the fight, or None."""
    if battle.phase is Stage.MOVE:
        for ship in (each for each in ships if sailing.can_move(battle, each)):
            if not ship.sail_set and ship.sail is not Sail.FULL:
                return f"sail {ship.id} {SAILS[SAILS.index(ship.sail) + 1]}"
            if order := _escape(battle, ship):
                return order
        return None
    for ship in ships:
        orders, holding = ship.orders, [id for id in battle.joined(ship.id) if battle.ships[id].side != ship.side]
        if battle.is_boarding(ship.id) and not orders.withdraw:
            return f"recall {ship.id}"
        if can_tire(battle, ship) and ship.anchored and orders.anchor is None:
            return f"weigh {ship.id}"
        is_free = can_tire(battle, ship) and not (orders.cut or ship.fires or ship.at_post(Post.PUMPS))
        if is_free and holding and not crews.boarders_between(battle, ship.id, holding[0]):
            return f"cut {ship.id} {holding[0]}"
    return damage_control(battle, ships)


def next_order(battle: SeaBattle, own: list[Ship], luck: int) -> str | None:
    """Return the next command of this phase for these ships, or None if they have no more. "all" means just them."""
    if battle.phase is Stage.FIRE and any(gunnery.broadsides(battle, ship) for ship in own):
        return "fire all"
    if battle.phase is Stage.MOVE:
        return _sail(battle, own, luck)
    if battle.phase is Stage.CREW:
        return next((line for ship in own for line in _orders(battle, ship)), None)
    return None


def decide(battle: SeaBattle, luck: int) -> str:
    """Return the next command for the ships that the seat has on the acting side, less those with standing orders."""
    own = [ship for ship in commanded(battle, battle.seats, battle.acting) if not ship.standing]
    return next_order(battle, own, luck) or "next"
