"""How long a trip takes (pp123-126): by the gazetteer, by the GM's word or by estimate, direct or by known stops."""

import heapq
from collections import defaultdict
from collections.abc import Mapping
from enum import StrEnum
from itertools import pairwise
from math import dist

from attrs import frozen

from sw_console.engine.errors import Kind, Refusal
from sw_console.games.d6.compendium.atlas import Atlas
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.state.galaxy_tables import GalaxyTables, check_amount, percent_of
from sw_console.games.d6.translation import _

Corrections = Mapping[str, int]
"""The GM's hours at ×1, by two systems' keys in order with a space between, such as `"hoth tatooine"`."""


class Source(StrEnum):
    """Where a leg's hours come from."""

    GAZETTEER = "gazetteer"
    GM = "gm"
    ESTIMATE = "estimate"
    SAME_PLACE = "same-place"


@frozen
class Leg:
    """One jump, with its standard duration: the hours for a ×1 hyperdrive."""

    origin: System
    destination: System
    hours: int
    source: Source

    @property
    def estimate(self) -> bool:
        """Return whether the hours are only our guess."""
        return self.source is Source.ESTIMATE


@frozen
class Route:
    """The direct trip, and the legs of a quicker way by known stops, if there is one."""

    direct: Leg
    by_stops: tuple[Leg, ...] = ()

    @property
    def quickest(self) -> tuple[Leg, ...]:
        """Return the legs of the quickest way."""
        return self.by_stops or (self.direct,)


def ship_hours(standard: int, multiplier: float = 1, saved: int = 0) -> float:
    """Return a ship's hours for a trip (p124), less those that its astrogator saves, down to 1 (p125).

    Hours that are added for safety are a negative `saved`.
    """
    hours = standard * multiplier
    hours = max(hours - saved, min(hours, 1))
    return int(hours) if hours == int(hours) else hours


def _pair(one: str, other: str) -> str:
    return " ".join(sorted((one, other)))


def corrected(corrections: Corrections, origin: System, destination: System, hours: int | None) -> dict[str, int]:
    """Return the corrections with the GM's hours for a trip, both ways. None forgets them."""
    pair = _pair(origin.key, destination.key)
    others = {key: value for key, value in corrections.items() if key != pair}
    if hours is None:
        return others
    if origin.key == destination.key:
        raise Refusal(Kind.ILLEGAL, _("A route needs two different systems."))
    check_amount(hours)
    return others | {pair: hours}


def estimated_hours(tables: GalaxyTables, origin: System, destination: System) -> int:
    """Return our guess at a trip's standard duration, from the distance and how well the regions are charted."""
    table = tables["estimate"]
    start, end = origin.square, destination.square
    squares = dist(start, end) if start and end else table["unknown_squares"]
    slowness = sum(tables["region"][system.region or "unknown"]["travel"] for system in (origin, destination)) / 2
    return max(1, percent_of(table["hours"] + table["hours_a_square"] * squares, slowness))


class Routes:
    """The trips of one campaign. For a player, give it the public atlas, and no way leads by a secret stop."""

    def __init__(self, tables: GalaxyTables, atlas: Atlas, corrections: Corrections | None = None) -> None:
        self._tables, self._atlas = tables, atlas
        self._known: dict[str, dict[str, tuple[int, Source]]] = defaultdict(dict)
        gazetteer = {
            _pair(one, other): hours for one, row in tables["gazetteer"].items() for other, hours in row.items()
        }
        for source, trips in ((Source.GAZETTEER, gazetteer), (Source.GM, corrections or {})):
            for pair, hours in trips.items():
                one, _space, other = pair.partition(" ")
                if one in atlas.systems and other in atlas.systems:
                    self._known[one][other] = self._known[other][one] = (hours, source)

    def _system_key(self, place: System) -> str:
        """Return the key of the system that a place is in, which is usually its own."""
        system = self._atlas.find(place.within) if place.within else None
        return (system or place).key

    def direct(self, origin: System, destination: System) -> Leg:
        """Return the trip in one jump. A second port of a system shares that system's known trips."""
        if origin.key == destination.key:
            return Leg(origin, destination, 0, Source.SAME_PLACE)
        start, end = self._system_key(origin), self._system_key(destination)
        for one, other in ((origin.key, destination.key), (start, end)):
            if known := self._known.get(one, {}).get(other):
                return Leg(origin, destination, *known)
        if start == end:
            return Leg(origin, destination, self._tables["estimate"]["within_a_system"], Source.ESTIMATE)
        return Leg(origin, destination, estimated_hours(self._tables, origin, destination), Source.ESTIMATE)

    def route(self, origin: System, destination: System) -> Route:
        """Return the direct trip, with the quickest way by stops if that is quicker (p126).

        A known trip is only ever bettered by known legs. For an estimated one, the first and last legs may be
        estimates too, so long as some leg is known.
        """
        direct = self.direct(origin, destination)
        best: tuple[Leg, ...] = (direct,)
        for stops in self._ways_to_stops(origin, direct.estimate):
            places = [origin, *(self._atlas.systems[key] for key in stops), destination]
            legs = tuple(self.direct(*pair) for pair in pairwise(places) if pair[0].key != pair[1].key)
            estimates = [leg.estimate for leg in legs]
            allowed = not all(estimates) if direct.estimate else not any(estimates)
            if allowed and (total_hours(legs), len(legs)) < (total_hours(best), len(best)):
                best = legs
        return Route(direct, best if len(best) > 1 else ())

    def _ways_to_stops(self, origin: System, may_estimate: bool) -> list[tuple[str, ...]]:
        """Return the quickest way to each system that has known trips, as the keys after the origin (Dijkstra)."""
        queue: list[tuple[int, int, tuple[str, ...]]] = []
        for key in self._known:
            first = self.direct(origin, self._atlas.systems[key])
            if may_estimate or not first.estimate:
                heapq.heappush(queue, (first.hours, 1, (key,)))
        ways: dict[str, tuple[str, ...]] = {}
        while queue:
            hours, jumps, stops = heapq.heappop(queue)
            if stops[-1] not in ways:
                ways[stops[-1]] = stops
                for key, (more, _source) in self._known[stops[-1]].items():
                    heapq.heappush(queue, (hours + more, jumps + 1, (*stops, key)))
        return list(ways.values())


def total_hours(legs: tuple[Leg, ...]) -> int:
    """Return the standard duration of some legs together."""
    return sum(leg.hours for leg in legs)
