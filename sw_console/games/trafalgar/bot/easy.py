"""The easy bot. Each ship makes for the nearest enemy and takes the best shot that it sees, with little care."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nsmallest
from typing import NamedTuple

from attrs import evolve

from sw_console.engine.grid import Square
from sw_console.games.trafalgar.bot.base import SeaBot
from sw_console.games.trafalgar.bot.crew_orders import crew_orders, is_stronger
from sw_console.games.trafalgar.bot.seamanship import (
    EDGE_MARGIN,
    UPWIND_COST,
    is_engaged,
    sailing_distance,
    turns_to_close,
)
from sw_console.games.trafalgar.rules import gunnery, sailing
from sw_console.games.trafalgar.rules.geometry import distance, flank_bearing, line_of_fire, rake
from sw_console.games.trafalgar.rules.helm import allowance
from sw_console.games.trafalgar.state.battle import Placement, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import HEADINGS, Fate, Heading

_CONSIDERED = 3
"""How many of the nearest enemies it weighs."""
_BREAKS_LINE_AT = 4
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


def _foes(battle: SeaBattle, ship: Ship) -> list[_Foe]:
    found = []
    for enemy in nsmallest(_CONSIDERED, battle.enemies_of(ship.side), key=lambda each: distance(ship.at, each.at)):
        ahead = 0 if enemy.moved or battle.part else allowance(battle, enemy).units // 2
        at = enemy.at.moved(enemy.heading.step[0] * ahead, enemy.heading.step[1] * ahead)
        found.append(_Foe(enemy, Placement(at, enemy.heading), is_stronger(ship, enemy)))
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
            gaps[at] = min(sailing_distance(at, each, wind) for each in goals)
        return gaps[at]

    def value(place: Placement) -> float:
        at, heading = place.at, place.heading
        way = min(2, speeds[heading])
        onward = Square(at.x + heading.step[0] * way, at.y + heading.step[1] * way)
        cramped = max(
            0, EDGE_MARGIN - min(onward.x, onward.y, battle.width - 1 - onward.x, battle.height - 1 - onward.y)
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
            apart += UPWIND_COST * turns_to_close(heading, wind, goals[0].x - at.x, goals[0].y - at.y)
        if not shot and place == here:
            worth -= power  # waiting would never bring it into action
        boards = bool(duels[at]) and any(foe.is_weaker and distance(at, foe.place.at) == 1 for foe in foes)
        return worth + shot - 0.5 * threat - 0.06 * power * apart + 0.3 * power * boards

    return sorted(found.items(), key=lambda each: -value(each[0]))


class EasyBot(SeaBot):
    def leaves_line(self, battle: SeaBattle, ship: Ship) -> bool:
        return is_engaged(battle, ship, _BREAKS_LINE_AT)

    def helm(self, battle: SeaBattle, ship: Ship, luck: int) -> str | None:
        helms = ranked_helms(battle, ship, luck)
        return helms[0][1] if helms else None

    def crew_orders(self, battle: SeaBattle, ship: Ship) -> Iterator[str]:
        return crew_orders(battle, ship, firefighters=2, keeps=2)
