"""Weighing the places that one ship can reach: the broadsides there, the way onward, and what the ship is for.

Worth is counted in hull points. The weights are the bot's own preferences, not rules.
"""

from enum import Enum, auto
from heapq import nsmallest
from math import fsum

from attrs import evolve

from sw_console.engine.grid import Square
from sw_console.games.trafalgar.bot.crew_orders import is_stronger
from sw_console.games.trafalgar.bot.exchange import Exchange, Spot, toughness
from sw_console.games.trafalgar.bot.seamanship import EDGE_MARGIN, is_engaged, sailing_distance, turns_to_close
from sw_console.games.trafalgar.rules import gunnery, sailing
from sw_console.games.trafalgar.rules.geometry import distance, line_of_fire
from sw_console.games.trafalgar.rules.helm import AHEAD, allowance
from sw_console.games.trafalgar.state.battle import Placement, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import HEADINGS, Fate

_CONSIDERED = 4
"""How many of the nearest enemies it weighs."""
_ANSWERING = 3
"""Of those, how many have their every answer tried."""
_WARY = 2.0
"""The caution of a ship that keeps away."""
_PARTING_SHOT = 0.25
"""What a good shot counts for to such a ship."""
_WORST_REPLY = 0.7
"""The weight of the enemy's best answer. The rest goes to the mean of its answers."""
_OTHER_FOES = 0.5
"""The weight of each foe but the nearest, which may well have another target."""
_PULL = 0.05
"""For each square nearer to the enemy, times the ship's power, as are the next six."""
_CLOSE_PULL = 0.015
_HEAD_TO_WIND = 0.5
_CRAMPED = 0.15
_BOARDING = 0.3
_SPEED = 0.02
_TURN_IN_LINE = 0.05
_FIGHTING_RANGE = 2
_CLOSE = 7
"""Within this the broadsides decide, and the pull is only `_CLOSE_PULL`."""
_SAFE_RANGE = 10
_BEATEN = 0.3
"""A ship is beaten when it has only this part left of the hull above its grey zone."""
_PRIZE_RANGE = 6


class Role(Enum):
    FIGHT = auto()
    TAKE_PRIZE = auto()
    KEEP_AWAY = auto()
    """It is a prize, or too small for the ships near it."""
    WITHDRAW = auto()


def spot_of(place: Placement | Ship) -> Spot:
    return place.at.x, place.at.y, place.heading.points


def crews_to_keep(battle: SeaBattle, ship: Ship) -> int:
    """Return the crews that a ship will not spare for a prize: enough for two gun decks."""
    return min(2, battle.of_class(ship, "decks"))


def prizes_near(battle: SeaBattle, ship: Ship) -> list[Ship]:
    """Return the enemies nearby that have struck, if the ship has a crew to put aboard."""
    near = [
        each for each in battle.around(ship.at, _PRIZE_RANGE) if each.fate is Fate.STRUCK and each.side != ship.side
    ]
    return near if near and ship.fate is Fate.FIGHTING and ship.crews > crews_to_keep(battle, ship) else []


def _is_worn(battle: SeaBattle, ship: Ship) -> bool:
    """Return whether a ship is near its grey zone, or has too few crews left to man its guns."""
    is_short_of_men = ship.crews == 1 < battle.of_class(ship, "decks")
    return is_short_of_men or ship.hull - battle.grey_zone(ship) <= _BEATEN * toughness(battle, ship)


def role_of(battle: SeaBattle, ship: Ship) -> Role:
    """Return what a ship should do. It leaves the fight only if a sound friend of its size or more is left to it."""
    enemies, size = battle.enemies_of(ship.side), battle.of_class(ship, "size")
    if ship.fate is Fate.PRIZE:
        return Role.KEEP_AWAY
    nearest = min(enemies, key=lambda each: distance(ship.at, each.at), default=ship)
    friends = (each for each in battle.fleet if each.side == ship.side and each.fate is Fate.FIGHTING)
    relief = (battle.of_class(each, "size") for each in friends if not _is_worn(battle, each))
    if _is_worn(battle, ship) and any(each >= size for each in relief):
        return Role.WITHDRAW
    if prizes_near(battle, ship) and not is_engaged(battle, ship, _PRIZE_RANGE // 2):
        return Role.TAKE_PRIZE
    is_outclassed = size < battle.of_class(nearest, "size") and not _is_worn(battle, nearest)
    return Role.KEEP_AWAY if is_outclassed and any(each > size for each in relief) else Role.FIGHT


def places_open(battle: SeaBattle, ship: Ship) -> dict[Placement, str]:
    """Return each place that a ship can end its move in, with its helm."""
    found = sailing.choices(battle, ship)
    if found and sailing.may_lie_still(battle) and ship.heading is not battle.wind.origin:
        found.setdefault(Placement(ship.at, ship.heading), "")
    return found


def spots_open(battle: SeaBattle, ship: Ship, into: Square) -> list[Spot]:
    """Return everywhere that a ship could be after a move, taking the square `into` to be clear."""
    found = [spot_of(each) for each in sailing.choices(battle, ship, into)]
    return [*found, spot_of(ship)]


class Helmsman:
    """Weighs one ship's moves. Before the enemy has moved, it tries every answer of the nearest foes."""

    def __init__(self, battle: SeaBattle, ship: Ship, luck: int, caution: float) -> None:
        self.battle, self.ship, self._luck = battle, ship, luck
        self.role = role_of(battle, ship)
        self.helms = places_open(battle, ship)
        self._power, wind = battle.of_class(ship, "power"), battle.wind.origin
        self._is_shy = self.role in (Role.KEEP_AWAY, Role.WITHDRAW)
        self._leads = any(each.follows == ship.id for each in battle.fleet)
        self._prizes = [] if self._is_shy else [each.at for each in prizes_near(battle, ship)]
        under_way = evolve(ship, restart=0)
        by_points = [allowance(battle, under_way, wind.turned(off)).units for off in range(5)]
        self._speeds = {heading: by_points[heading.off(wind)] for heading in HEADINGS}

        foes = nsmallest(_CONSIDERED, battle.enemies_of(ship.side), key=lambda each: distance(ship.at, each.at))
        reach = gunnery.farthest(battle) + allowance(battle, ship).units
        self.exchanges = [
            Exchange(battle, ship, foe, _WARY if self._is_shy else caution)
            for foe in foes
            if distance(ship.at, foe.at) <= reach + (0 if battle.part else allowance(battle, foe).units)
        ]
        self.answers = {
            each.foe.id: spots_open(battle, each.foe, ship.at)
            for each in self.exchanges[:_ANSWERING]
            if not battle.part
        }
        self._expected = {foe.id: self._expected_square(foe) for foe in foes}
        size = battle.of_class(ship, "size")
        matches = [foe for foe in foes if self._is_shy or battle.of_class(foe, "size") >= size] or foes
        goals = self._prizes if self.role is Role.TAKE_PRIZE else [self._expected[foe.id] for foe in matches]
        self._goals = goals or [Square(battle.width // 2, battle.height // 2)]
        self._gaps: dict[Square, float] = {}

    def _expected_square(self, foe: Ship) -> Square:
        ahead = 0 if self.battle.part else allowance(self.battle, foe).units // 2
        return foe.at.moved(foe.heading.step[0] * ahead, foe.heading.step[1] * ahead)

    def _is_masked(self, at: Square, foe: Ship, foe_at: Square) -> bool:
        ships = self.battle.ships_by_square
        return any(each in ships and each not in (self.ship.at, foe.at) for each in line_of_fire(at, foe_at))

    def gunfire(self, place: Placement) -> tuple[float, float]:
        """Return the balance of next turn's broadsides at a place, and the harm that the ship may do from there."""
        own, best, balance = spot_of(place), [0.0, 0.0, 0.0], 0.0
        shot = 0.0
        for rank, exchange in enumerate(self.exchanges):
            foe, weight = exchange.foe, _OTHER_FOES if rank else 1
            at = self._expected[foe.id]
            flank, dealt, taken = exchange.at(own, (at.x, at.y, foe.heading.points))
            if (dealt or taken) and self._is_masked(place.at, foe, at):
                dealt = taken = 0
                weight *= _OTHER_FOES
            shot = max(shot, dealt)
            if foe.id in self.answers:
                found = exchange.balances(own, self.answers[foe.id])
                balance += weight * (_WORST_REPLY * min(found) + (1 - _WORST_REPLY) * fsum(found) / len(found))
            elif self.battle.part:
                best[flank] = max(best[flank], dealt)
                balance -= taken
            else:
                balance += weight * _OTHER_FOES * (dealt - taken)
        return balance + best[1] + best[2], shot

    def _gap(self, at: Square) -> float:
        if at not in self._gaps:
            wind = self.battle.wind.origin
            self._gaps[at] = min(
                distance(at, each) if self._is_shy else sailing_distance(at, each, wind) for each in self._goals
            )
        return self._gaps[at]

    def _station(self, place: Placement, has_shot: bool) -> float:
        """Return what a place is worth apart from its broadsides, in multiples of the ship's power."""
        battle, at, heading, helm = self.battle, place.at, place.heading, self.helms[place]
        wind, way = battle.wind.origin, min(2, self._speeds[heading])
        onward = at.moved(heading.step[0] * way, heading.step[1] * way)
        sea_room = min(onward.x, onward.y, battle.width - 1 - onward.x, battle.height - 1 - onward.y)
        worth = _SPEED * self._speeds[heading] - _CRAMPED * max(0, EDGE_MARGIN - sea_room)
        worth -= _HEAD_TO_WIND * (heading is wind) * (1 if self.exchanges else 0.2)
        apart = (self._gap(at) + self._gap(onward)) / 2
        if self._is_shy:
            return worth + 2 * _PULL * min(apart, _SAFE_RANGE)
        if any(distance(at, each) == 1 for each in self._prizes):
            return worth + 1
        if self._leads:
            worth -= _TURN_IN_LINE * (len(helm) - helm.count(AHEAD))
        if self._gap(at) > 2 * _FIGHTING_RANGE:
            apart += 1.5 * turns_to_close(heading, wind, self._goals[0].x - at.x, self._goals[0].y - at.y)
        if not helm and not (has_shot and self._gap(at) <= 2 * _FIGHTING_RANGE):
            worth -= 1  # waiting would never bring it into action
        for foe in (each.foe for each in self.exchanges if battle.part and distance(at, each.foe.at) == 1):
            can_board = is_stronger(self.ship, foe) and self.ship.crews > crews_to_keep(battle, self.ship)
            worth += _BOARDING * (can_board - is_stronger(foe, self.ship))
        if self.role is Role.TAKE_PRIZE:
            return worth - _PULL * apart
        return worth - _CLOSE_PULL * max(apart, _FIGHTING_RANGE) - _PULL * max(0, apart - _CLOSE)

    def worth(self, place: Placement) -> float:
        balance, shot = self.gunfire(place)
        if self._is_shy and balance > 0:
            balance *= _PARTING_SHOT
        whim = (self._luck + place.at.x * 7919 + place.at.y * 104729 + place.heading.points * 613) % 101 / 2000
        return balance + self._power * self._station(place, shot > 0) + whim

    def ranked(self) -> list[tuple[float, Placement]]:
        """Return each place that the ship can reach, after its worth, the best first."""
        return sorted(((self.worth(place), place) for place in self.helms), key=lambda each: -each[0])
