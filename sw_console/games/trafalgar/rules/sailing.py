"""Making a move: collisions, towing, following a leader, and drift (T31-T39)."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve, frozen

from sw_console.core.command import Objection, Plan
from sw_console.core.grid import Square
from sw_console.core.words import N_, _
from sw_console.games.trafalgar.rules import helm as helms
from sw_console.games.trafalgar.rules.geometry import distance
from sw_console.games.trafalgar.rules.helm import AHEAD, PIVOTS, Allowance, Track, allowance, stuck, trace
from sw_console.games.trafalgar.rules.sea import Sea, can_tire
from sw_console.games.trafalgar.state import Action, Ship, Wake
from sw_console.games.trafalgar.terms import SAILS, Fate, Heading, Strength, Tie

_WAKE = 14
_STATION = 2
"""Squares between ships in line."""


@frozen
class Passage(Plan):
    ship: Ship
    track: Track
    allowance: Allowance
    places: tuple[Wake, ...]
    """As far as it gets."""
    meets: Ship | None
    pivots: bool
    withdraws: bool

    @property
    def end(self) -> Wake:
        return self.places[-1] if self.places else Wake(self.ship.at, self.ship.heading)

    @property
    def collides(self) -> bool:
        """T37: friends stop short."""
        return self.meets is not None and self.meets.side != self.ship.side

    def data(self) -> dict[str, Any]:
        return {
            "to": self.end.at,
            "heading": self.end.heading,
            "cost": self.track.cost,
            "helm": helms.written(self.track.helm),
            "allowance": self.allowance.units,
            "collides": self.meets.id if self.meets and self.collides else None,
        }

    def explain(self) -> list[str]:
        words = _("{helm} to {square}, heading {heading}: {cost} of {units}")
        values = {"square": self.end.at, "heading": _(self.end.heading), "cost": self.track.cost}
        lines = [
            words.format(helm=helms.written(self.track.helm), units=self.allowance.units, **values),
            str(self.allowance),
        ]
        if self.pivots:
            lines.append(_("It costs one fatigue, and it restarts slowly next turn (T35)."))
        if self.meets:
            words = _("It collides with {name} (T37).") if self.collides else _("It stops short of {name} (T37).")
            lines.append(words.format(name=self.meets.name))
        return lines + [_("It leaves the map, and so withdraws (T4).")] * self.withdraws


def _rules(action: Action) -> tuple[Heading, bool, bool]:
    return action.wind.origin, action.options["turns"] == "once", action.options["head_to_wind"] == "tack"


def _faults(action: Action, ship: Ship, track: Track, allowed: Allowance, pivots: bool) -> Iterator[str]:
    if not track.helm:
        if action.wind.strength is not Strength.BREEZE:
            yield _("Only in a breeze may a ship that can sail lie still (T30, T31).")
    elif reason := stuck(action, ship):
        yield reason
    elif ship.heading is action.wind.origin:
        if track.helm not in PIVOTS:
            yield _("{name} is head to wind, and can only pivot, with ll or rr (T35).").format(name=ship.name)
    else:
        yield from map(_, helms.shape_faults(track, *_rules(action)))
        if track.cost > allowed.units:
            message = _("That helm costs {cost}, and {name}'s allowance is {units}: {working} (T26, T29).")
            yield message.format(cost=track.cost, name=ship.name, units=allowed.units, working=allowed)
    if pivots and not can_tire(action, ship):
        yield _("{name}'s crew is too tired to bring it round (T35, T44).").format(name=ship.name)


def plan_passage(action: Action, ship: Ship, helm: str) -> Passage:
    track, allowed = trace(ship.at, ship.heading, helm, action.tables["sailing"]["turn"]), allowance(action, ship)
    in_irons = ship.heading is action.wind.origin and helm in PIVOTS
    pivots = in_irons or helms.is_tack(track, action.wind.origin, _rules(action)[2])
    places, meets = [], None
    for place in track.places:
        if (meets := action.berths.get(place.at)) and meets.id != ship.id:
            break
        places.append(place)
        meets = None
        if not action.on_map(place.at):
            break
    faults = list(_faults(action, ship, track, allowed, pivots))
    if faults and not any(str(allowed) in each for each in faults) and allowed.units:
        faults.append(_("Its allowance: {working}.").format(working=allowed))
    objections = [Objection(_("{name} has moved this turn.").format(name=ship.name), timing=True)] * ship.moved
    withdraws = bool(places) and not action.on_map(places[-1].at)
    track = track._replace(cost=0) if in_irons else track
    return Passage(
        ship, track, allowed, tuple(places), meets, pivots, withdraws, objections=(*objections, *map(Objection, faults))
    )


def choices(action: Action, ship: Ship) -> dict[Wake, str]:
    """The cheapest helm to each place that it can reach on the map without meeting a ship."""
    wind, once, tacking = _rules(action)
    if stuck(action, ship):
        return {}
    if ship.heading is wind:
        pivots = zip((-2, 2), PIVOTS, strict=True) if can_tire(action, ship) else ()
        return {Wake(ship.at, wind.turned(points)): helm for points, helm in pivots}
    units, (x, y) = allowance(action, ship).units, ship.at
    near = {Square(at.x - x, at.y - y) for at in action.berths if at != ship.at and distance(at, ship.at) <= units}
    inshore = units <= x < action.width - units and units <= y < action.height - units
    found: dict[Wake, str] = {}
    for track in helms.legal_tracks(
        units, ship.heading, wind, action.tables["sailing"]["turn"], once, tacking and can_tire(action, ship)
    ):
        if track.places[-1] not in found and not any(
            place.at in near or not (inshore or action.on_map(place.at.moved(x, y))) for place in track.places
        ):
            found[track.places[-1]] = track.helm
    return {Wake(end.at.moved(x, y), end.heading): helm for end, helm in found.items()}


def can_move(action: Action, ship: Ship) -> bool:
    return not (ship.moved or stuck(action, ship)) and (
        ship.heading is not action.wind.origin or can_tire(action, ship)
    )


def _collide(sea: Sea, mover: Ship, other: Ship) -> None:
    """T38 and T39."""
    table, action = sea.tables["collision"], sea.action
    die, leader = sea.roll(mover.id), mover.leader or 0
    values = {"who": mover, "other": other, "die": die, "modifier": -leader or None, "needs": table["damage_on"]}
    if die - leader < table["damage_on"]:
        sea.tell("glanced", **values)
        return
    steps = action.of_class(mover, "size") - action.of_class(other, "size")
    own = table["hull"] + table["rammer"] + table["smaller"] * max(0, -steps)
    theirs = table["hull"] + table["smaller"] * max(0, steps)
    sea.tell("collided", own=own, theirs=theirs, **values)
    sea.join(mover.id, other.id, Tie.FOULED)
    sea.hole(mover.id, own)
    sea.hole(other.id, theirs)


def _go(sea: Sea, id: str, places: list[Wake], restart: int) -> None:
    ship = sea[id]
    wake = {each.at: each for each in (*ship.wake, Wake(ship.at, ship.heading), *places)}
    advanced = len({each.at for each in places} - {ship.at})
    end = places[-1] if places else Wake(ship.at, ship.heading)
    kept = (*(each for each in wake.values() if each.at != end.at), end)[-_WAKE:]
    sea.change(id, at=end.at, heading=end.heading, wake=kept, moved=True, advanced=advanced, restart=restart)


def sail(sea: Sea, passage: Passage) -> None:
    ship, end = passage.ship, passage.end
    if not passage.track.helm:
        sea.change(ship.id, moved=True)
        sea.tell("lay-still", who=ship)
        return
    markers = int(passage.pivots) + (passage.pivots or end.heading is sea.action.wind.origin)
    _go(sea, ship.id, list(passage.places), markers)
    if passage.pivots:
        sea.task(ship.id, N_("pivoting"))
    values: dict[str, Any] = {
        "helm": helms.written(passage.track.helm),
        "to": str(end.at),
        "heading": end.heading,
        "cost": passage.track.cost,
    }
    short = passage.meets if passage.meets and not passage.collides else None
    sea.tell("sailed", who=ship, sum=passage.allowance.sum, units=passage.allowance.units, other=short, **values)
    astern = [each for each in (Wake(ship.at, ship.heading), *passage.places) if each.at != end.at]
    if ship.tows and astern and ship.tows in sea.action.joined(ship.id):
        _go(sea, ship.tows, astern, 1)
    if passage.withdraws:
        for id in filter(None, (ship.tows, ship.id)):
            withdraw(sea, id)
    elif passage.meets and passage.collides:
        _collide(sea, ship, passage.meets)


def withdraw(sea: Sea, id: str) -> None:
    """T4. What it was when it left still counts for the score."""
    if sea[id].afloat:
        sea.change(id, left_as=sea[id].fate)
        sea.meet(id, Fate.WITHDRAWN)


def station_keeping(action: Action, ship: Ship, leader: Ship) -> str | None:
    """The helm that best keeps a ship in its leader's wake."""
    wake = list(leader.wake or (Wake(leader.at, leader.heading),))
    east, south = wake[0].heading.step
    wake = [*(Wake(wake[0].at.moved(-east * back, -south * back), wake[0].heading) for back in range(8, 0, -1)), *wake]
    track = list(enumerate(reversed(wake[:-_STATION])))

    def astray(place: Wake) -> float:
        luffing = place.heading is action.wind.origin
        return 9 * luffing + min(
            2 * distance(place.at, each.at) + 0.6 * behind + place.heading.off(each.heading) for behind, each in track
        )

    found = choices(action, ship)
    if action.wind.strength is Strength.BREEZE and not stuck(action, ship):
        found.setdefault(Wake(ship.at, ship.heading), "")
    return found[min(found, key=astray)] if found else None


def lead_the_line(sea: Sea, id: str) -> None:
    """Each ship that follows this one takes in or makes sail with it, and sails in its wake."""
    leader = sea[id]
    for follower in [each.id for each in sea.action.fleet if each.follows == id] if leader.afloat else ():
        ship = sea[follower]
        if can_move(sea.action, ship):
            step = SAILS.index(leader.sail) - SAILS.index(ship.sail)
            if step and not ship.sail_set:
                sea.change(follower, sail=SAILS[SAILS.index(ship.sail) + (1 if step > 0 else -1)], sail_set=True)
            if (helm := station_keeping(sea.action, sea[follower], leader)) is not None:
                sail(sea, plan_passage(sea.action, sea[follower], helm))
                lead_the_line(sea, follower)


def stand_on(action: Action, ship: Ship) -> str | None:
    """Straight ahead, as far as it can go without meeting a ship or the edge."""
    return max((helm for helm in choices(action, ship).values() if set(helm) == {AHEAD}), key=len, default=None)


def _swung(heading: Heading, towards: Heading) -> Heading:
    """T33: by 45°, and to starboard if it is exactly opposite."""
    clockwise = (towards.points - heading.points) % 8
    return heading.turned(0 if not clockwise else 1 if clockwise <= 4 else -1)


def drift(sea: Sea) -> None:
    """After both sides have moved. Those furthest downwind go first, so that a crowd drifts together."""
    action = sea.action
    wind, downwind = action.wind.origin, action.wind.origin.turned(4)
    drifting = action.options["drift"] == "all" or action.wind.strength in action.options["drift"].split("-and-")
    idle = [each for each in action.fleet if each.afloat and not each.moved]
    for ship in sorted(idle, key=lambda each: -each.at.x * downwind.step[0] - each.at.y * downwind.step[1]):
        if not drifting or action.joined(ship.id):
            sea.change(ship.id, restart=max(ship.restart, int(ship.heading is wind or not ship.rudder)))
            continue
        to = (
            ship.at
            if ship.anchored or ship.at.moved(*downwind.step) in sea.action.berths
            else ship.at.moved(*downwind.step)
        )
        heading = _swung(
            ship.heading, wind if ship.anchored or action.options["drifters_swing"] == "upwind" else downwind
        )
        sea.change(ship.id, at=to, heading=heading, wake=(), restart=1 if ship.anchored else 2)
        if (to, heading) != (ship.at, ship.heading):
            sea.tell("swung" if to == ship.at else "drifted", who=ship, to=str(to), heading=heading)
        if not action.on_map(to):
            withdraw(sea, ship.id)


def as_moved(action: Action, passage: Passage) -> Action:
    """For working out what a move would lead to."""
    moved = evolve(passage.ship, at=passage.end.at, heading=passage.end.heading, moved=True)
    return evolve(action, ships={**action.ships, moved.id: moved})
