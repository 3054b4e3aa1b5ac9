"""Making a move: collisions, towing and drift (T31-T39)."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from sw_console.engine.command import Objection, Plan
from sw_console.engine.grid import Square
from sw_console.games.trafalgar.rules import helm as helms
from sw_console.games.trafalgar.rules.helm import AHEAD, PIVOTS, Allowance, Track, allowance, stuck, trace
from sw_console.games.trafalgar.rules.transaction import SeaTransaction, can_tire
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship, Wake
from sw_console.games.trafalgar.state.enums import Fate, Heading, Strength, Tie
from sw_console.games.trafalgar.translation import _, ngettext
from sw_console.i18n.translate import N_

_WAKE = 14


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
    followers: int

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
        if not self.track.helm:
            return [_("{who} lies still.").format(who=self.ship.name)]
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
        if self.followers:
            words = ngettext("{count} ship follows in its wake.", "{count} ships follow in its wake.", self.followers)
            lines.append(words.format(count=self.followers))
        return lines + [_("It leaves the map, and so withdraws (T4).")] * self.withdraws


def _rules(action: SeaBattle) -> tuple[Heading, bool, bool]:
    return action.wind.origin, action.options["turns"] == "once", action.options["head_to_wind"] == "tack"


def may_lie_still(action: SeaBattle) -> bool:
    """T31: in the wind that the summary calls Brisa, which one reading takes for the light one."""
    calm = Strength.LIGHT if action.options["drift"] == "breeze-and-strong" else Strength.BREEZE
    return action.wind.strength is calm


def line_behind(action: SeaBattle, id: str) -> list[Ship]:
    """Each ship that follows this one, or follows one that does, the nearest in line first."""
    behind: dict[str, list[Ship]] = {}
    for ship in action.fleet:
        if ship.follows:
            behind.setdefault(ship.follows, []).append(ship)
    line = behind.pop(id, [])
    for ship in line:  # it grows as it is read
        line += behind.pop(ship.id, ())
    return line


def _faults(action: SeaBattle, ship: Ship, track: Track, allowed: Allowance, pivots: bool) -> Iterator[str]:
    if not track.helm:
        if not may_lie_still(action):
            yield _("In this wind a move spends at least 1 (T30, T31).")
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


def plan_passage(action: SeaBattle, ship: Ship, helm: str) -> Passage:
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
        *(ship, track, allowed, tuple(places), meets, pivots, withdraws),
        followers=sum(can_move(action, each) for each in line_behind(action, ship.id)),
        objections=(*objections, *map(Objection, faults)),
    )


def choices(action: SeaBattle, ship: Ship, into: Square | None = None) -> dict[Wake, str]:
    """The cheapest helm to each place that it can reach on the map without meeting a ship, but for one at `into`."""
    wind, once, tacking = _rules(action)
    if stuck(action, ship):
        return {}
    if ship.heading is wind:
        pivots = zip((-2, 2), PIVOTS, strict=True) if can_tire(action, ship) else ()
        return {Wake(ship.at, wind.turned(points)): helm for points, helm in pivots}
    units, (x, y) = allowance(action, ship).units, ship.at
    others = (each.at for each in action.around(ship.at, units) if each.at not in (ship.at, into))
    way = helms.Seaway(
        *(units, ship.heading, wind, action.tables["sailing"]["turn"], once, tacking and can_tire(action, ship)),
        blocked=frozenset((at.x - x, at.y - y) for at in others),
        edges=(-min(units, x), -min(units, y), min(units, action.width - 1 - x), min(units, action.height - 1 - y)),
    )
    found = helms.reachable(way).items()
    return {Wake(Square(x + east, y + south), heading): helm for (east, south, heading), helm in found}


def ramming(action: SeaBattle, ship: Ship, other: Ship) -> str | None:
    """The cheapest helm that runs into another ship."""
    return next((helm for end, helm in choices(action, ship, other.at).items() if end.at == other.at), None)


def can_move(action: SeaBattle, ship: Ship) -> bool:
    return not (ship.moved or stuck(action, ship)) and (
        ship.heading is not action.wind.origin or can_tire(action, ship)
    )


def _collide(tx: SeaTransaction, mover: Ship, other: Ship) -> None:
    """T38 and T39."""
    table, action = tx.tables["collision"], tx.state
    die, leader = tx.roll(mover.id), mover.leader or 0
    values = {"who": mover, "other": other, "die": die, "modifier": -leader or None, "needs": table["damage_on"]}
    if die - leader < table["damage_on"]:
        tx.tell("glanced", **values)
        return
    steps = action.of_class(mover, "size") - action.of_class(other, "size")
    own = table["hull"] + table["rammer"] + table["smaller"] * max(0, -steps)
    theirs = table["hull"] + table["smaller"] * max(0, steps)
    tx.tell("collided", own=own, theirs=theirs, **values)
    tx.join(mover.id, other.id, Tie.FOULED)
    tx.hole(mover.id, own)
    tx.hole(other.id, theirs)


def _go(tx: SeaTransaction, id: str, places: list[Wake], restart: int) -> None:
    ship = tx[id]
    wake = {each.at: each for each in (*ship.wake, Wake(ship.at, ship.heading), *places)}
    advanced = len({each.at for each in places} - {ship.at})
    end = places[-1] if places else Wake(ship.at, ship.heading)
    kept = (*(each for each in wake.values() if each.at != end.at), end)[-_WAKE:]
    tx.change(
        id, at=end.at, heading=end.heading, wake=kept, moved=True, still=False, advanced=advanced, restart=restart
    )


def sail(tx: SeaTransaction, passage: Passage) -> None:
    ship, end = passage.ship, passage.end
    if not passage.track.helm:
        tx.change(ship.id, moved=True, still=True)
        tx.tell("lay-still", who=ship)
        return
    markers = int(passage.pivots) + (passage.pivots or end.heading is tx.state.wind.origin)
    _go(tx, ship.id, list(passage.places), markers)
    if passage.pivots:
        tx.task(ship.id, N_("pivoting"))
    values: dict[str, Any] = {
        "helm": helms.written(passage.track.helm),
        "to": str(end.at),
        "heading": end.heading,
        "cost": passage.track.cost,
    }
    short = passage.meets if passage.meets and not passage.collides else None
    tx.tell("sailed", who=ship, sum=passage.allowance.sum, units=passage.allowance.units, other=short, **values)
    astern = [each for each in (Wake(ship.at, ship.heading), *passage.places) if each.at != end.at]
    if ship.tows and astern and ship.tows in tx.state.joined(ship.id):
        _go(tx, ship.tows, astern, 1)
    tx.part_the_distant()
    if passage.withdraws:
        for id in filter(None, (ship.tows, ship.id)):
            withdraw(tx, id)
    elif passage.meets and passage.collides:
        _collide(tx, ship, passage.meets)


def withdraw(tx: SeaTransaction, id: str) -> None:
    """T4. What it was when it left still counts for the score."""
    if tx[id].afloat:
        tx.change(id, left_as=tx[id].fate)
        tx.meet(id, Fate.WITHDRAWN)


def stand_on(action: SeaBattle, ship: Ship) -> str | None:
    """Straight ahead, as far as it can go without meeting a ship or the edge."""
    units, at, squares = allowance(action, ship).units, ship.at.moved(*ship.heading.step), 0
    while trace(at, ship.heading, AHEAD * (squares + 1), 0).cost <= units and action.on_map(at):
        if at in action.berths:
            break
        at, squares = at.moved(*ship.heading.step), squares + 1
    return AHEAD * squares or None


def _swung(heading: Heading, towards: Heading) -> Heading:
    """T33: by 45°, and to starboard if it is exactly opposite."""
    clockwise = (towards.points - heading.points) % 8
    return heading.turned(0 if not clockwise else 1 if clockwise <= 4 else -1)


def drift(tx: SeaTransaction) -> None:
    """After both sides have moved. Those furthest downwind go first, so that a crowd drifts together."""
    action = tx.state
    wind, downwind = action.wind.origin, action.wind.origin.turned(4)
    drifting = action.options["drift"] == "all" or action.wind.strength in action.options["drift"].split("-and-")
    idle = [each for each in action.fleet if each.afloat and (each.still or not each.moved)]
    for ship in sorted(idle, key=lambda each: -each.at.x * downwind.step[0] - each.at.y * downwind.step[1]):
        if not drifting or action.joined(ship.id):
            if not ship.restart and (ship.heading is wind or not ship.rudder):  # T34, T55
                tx.change(ship.id, restart=1)
            continue
        to = (
            ship.at
            if ship.anchored or ship.at.moved(*downwind.step) in tx.state.berths
            else ship.at.moved(*downwind.step)
        )
        heading = _swung(
            ship.heading, wind if ship.anchored or action.options["drifters_swing"] == "upwind" else downwind
        )
        tx.change(ship.id, at=to, heading=heading, wake=(), restart=1 if ship.anchored else 2)
        if (to, heading) != (ship.at, ship.heading):
            tx.tell("swung" if to == ship.at else "drifted", who=ship, to=str(to), heading=heading)
        if not action.on_map(to):
            withdraw(tx, ship.id)
