"""Making a move: collisions, towing and drift (T31-T39)."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from sw_console.engine.command import Objection, Plan
from sw_console.engine.grid import Square
from sw_console.games.trafalgar.rules import helm as helms
from sw_console.games.trafalgar.rules.helm import AHEAD, PIVOTS, Allowance, Track, allowance, trace, why_stuck
from sw_console.games.trafalgar.rules.transaction import SeaTransaction, can_tire
from sw_console.games.trafalgar.state.battle import Placement, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate, Heading, LinkKind, Strength
from sw_console.games.trafalgar.translation import _, ngettext
from sw_console.i18n.translate import N_

_WAKE = 14


@frozen
class MovePlan(Plan):
    ship: Ship
    track: Track
    allowance: Allowance
    places: tuple[Placement, ...]
    """As far as it gets."""
    meets: Ship | None
    pivots: bool
    withdraws: bool
    followers: int

    @property
    def end(self) -> Placement:
        return self.places[-1] if self.places else Placement(self.ship.at, self.ship.heading)

    @property
    def collides(self) -> bool:
        """Return whether the move runs into an enemy. It stops short of a friend (T37)."""
        return self.meets is not None and self.meets.side != self.ship.side

    def data(self) -> dict[str, Any]:
        return {
            "to": self.end.at,
            "heading": self.end.heading,
            "cost": self.track.cost,
            "helm": helms.format_helm(self.track.helm),
            "allowance": self.allowance.units,
            "collides": self.meets.id if self.meets and self.collides else None,
        }

    def explain(self) -> list[str]:
        if not self.track.helm:
            return [_("{who} lies still.").format(who=self.ship.name)]
        words = _("{helm} to {square}, heading {heading}: {cost} of {units}")
        values = {"square": self.end.at, "heading": _(self.end.heading), "cost": self.track.cost}
        lines = [
            words.format(helm=helms.format_helm(self.track.helm), units=self.allowance.units, **values),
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
        if self.withdraws:
            lines.append(_("It leaves the map, and so withdraws (T4)."))
        return lines


def _rules(battle: SeaBattle) -> tuple[Heading, bool, bool]:
    return battle.wind.origin, battle.options["turns"] == "once", battle.options["head_to_wind"] == "tack"


def may_lie_still(battle: SeaBattle) -> bool:
    """Return whether the wind lets a ship stay put (T31): the breeze, or by one reading the light wind."""
    calm = Strength.LIGHT if battle.options["drift"] == "breeze-and-strong" else Strength.BREEZE
    return battle.wind.strength is calm


def line_behind(battle: SeaBattle, id: str) -> list[Ship]:
    """Return each ship that follows this one, directly or not, the nearest in line first."""
    behind: dict[str, list[Ship]] = {}
    for ship in battle.fleet:
        if ship.follows:
            behind.setdefault(ship.follows, []).append(ship)
    line = behind.pop(id, [])
    for ship in line:  # it grows as it is read
        line += behind.pop(ship.id, ())
    return line


def _faults(battle: SeaBattle, ship: Ship, track: Track, allowed: Allowance, pivots: bool) -> Iterator[str]:
    if not track.helm:
        if not may_lie_still(battle):
            yield _("In this wind a move spends at least 1 (T30, T31).")
    elif reason := why_stuck(battle, ship):
        yield reason
    elif ship.heading is battle.wind.origin:
        if track.helm not in PIVOTS:
            yield _("{name} is head to wind, and can only pivot, with ll or rr (T35).").format(name=ship.name)
    else:
        yield from map(_, helms.shape_faults(track, *_rules(battle)))
        if track.cost > allowed.units:
            message = _("That helm costs {cost}, and {name}'s allowance is {units}: {working} (T26, T29).")
            yield message.format(cost=track.cost, name=ship.name, units=allowed.units, working=allowed)
    if pivots and not can_tire(battle, ship):
        yield _("{name}'s crew is too tired to bring it round (T35, T44).").format(name=ship.name)


def plan_move(battle: SeaBattle, ship: Ship, helm: str) -> MovePlan:
    """Work out where a helm takes a ship, with an objection for each rule that it breaks."""
    track, allowed = trace(ship.at, ship.heading, helm, battle.tables["sailing"]["turn"]), allowance(battle, ship)
    head_to_wind = ship.heading is battle.wind.origin and helm in PIVOTS
    pivots = head_to_wind or helms.is_tack(track, battle.wind.origin, _rules(battle)[2])
    places, meets = [], None
    for place in track.places:
        if (meets := battle.ships_by_square.get(place.at)) and meets.id != ship.id:
            break
        places.append(place)
        meets = None
        if not battle.on_map(place.at):
            break
    faults = list(_faults(battle, ship, track, allowed, pivots))
    if faults and not any(str(allowed) in each for each in faults) and allowed.units:
        faults.append(_("Its allowance: {working}.").format(working=allowed))
    objections = [Objection(_("{name} has moved this turn.").format(name=ship.name), timing=True)] if ship.moved else []
    withdraws = bool(places) and not battle.on_map(places[-1].at)
    track = track._replace(cost=0) if head_to_wind else track
    return MovePlan(
        ship=ship,
        track=track,
        allowance=allowed,
        places=tuple(places),
        meets=meets,
        pivots=pivots,
        withdraws=withdraws,
        followers=sum(can_move(battle, each) for each in line_behind(battle, ship.id)),
        objections=(*objections, *map(Objection, faults)),
    )


def choices(battle: SeaBattle, ship: Ship, into: Square | None = None) -> dict[Placement, str]:
    """Return the cheapest helm to each place on the map that is reached with no collision, but for one at `into`."""
    wind, once, tacking = _rules(battle)
    if why_stuck(battle, ship):
        return {}
    if ship.heading is wind:
        pivots = zip((-2, 2), PIVOTS, strict=True) if can_tire(battle, ship) else ()
        return {Placement(ship.at, wind.turned(points)): helm for points, helm in pivots}
    units, (x, y) = allowance(battle, ship).units, ship.at
    others = (each.at for each in battle.around(ship.at, units) if each.at not in (ship.at, into))
    way = helms.HelmSearch(
        units=units,
        heading=ship.heading,
        wind=wind,
        turn=battle.tables["sailing"]["turn"],
        once=once,
        tacking=tacking and can_tire(battle, ship),
        blocked=frozenset((at.x - x, at.y - y) for at in others),
        edges=(-min(units, x), -min(units, y), min(units, battle.width - 1 - x), min(units, battle.height - 1 - y)),
    )
    found = helms.reachable(way).items()
    return {Placement(Square(x + east, y + south), heading): helm for (east, south, heading), helm in found}


def ramming(battle: SeaBattle, ship: Ship, other: Ship) -> str | None:
    """Return the cheapest helm that runs into another ship, or None."""
    return next((helm for end, helm in choices(battle, ship, other.at).items() if end.at == other.at), None)


def can_move(battle: SeaBattle, ship: Ship) -> bool:
    return not (ship.moved or why_stuck(battle, ship)) and (
        ship.heading is not battle.wind.origin or can_tire(battle, ship)
    )


def _collide(tx: SeaTransaction, mover: Ship, other: Ship) -> None:
    """Roll for a collision, which may damage both ships and foul them (T38, T39)."""
    table, battle = tx.tables["collision"], tx.state
    die, leader = tx.roll(mover.id), mover.leader or 0
    values = {"who": mover, "other": other, "die": die, "modifier": -leader or None, "needs": table["damage_on"]}
    if die - leader < table["damage_on"]:
        tx.tell("glanced", **values)
        return
    steps = battle.of_class(mover, "size") - battle.of_class(other, "size")
    own = table["hull"] + table["rammer"] + table["smaller"] * max(0, -steps)
    theirs = table["hull"] + table["smaller"] * max(0, steps)
    tx.tell("collided", own=own, theirs=theirs, **values)
    tx.link(mover.id, other.id, LinkKind.FOULED)
    tx.damage_hull(mover.id, own)
    tx.damage_hull(other.id, theirs)


def _move_along(tx: SeaTransaction, id: str, places: list[Placement], restart: int) -> None:
    ship = tx[id]
    wake = {each.at: each for each in (*ship.wake, Placement(ship.at, ship.heading), *places)}
    advanced = len({each.at for each in places} - {ship.at})
    end = places[-1] if places else Placement(ship.at, ship.heading)
    kept = (*(each for each in wake.values() if each.at != end.at), end)[-_WAKE:]
    tx.change(
        id, at=end.at, heading=end.heading, wake=kept, moved=True, still=False, advanced=advanced, restart=restart
    )


def sail(tx: SeaTransaction, move: MovePlan) -> None:
    """Carry out a planned move, with any tow, collision or withdrawal."""
    ship, end = move.ship, move.end
    if not move.track.helm:
        tx.change(ship.id, moved=True, still=True)
        tx.tell("lay-still", who=ship)
        return
    markers = int(move.pivots) + (move.pivots or end.heading is tx.state.wind.origin)
    _move_along(tx, ship.id, list(move.places), markers)
    if move.pivots:
        tx.task(ship.id, N_("pivoting"))
    values: dict[str, Any] = {
        "helm": helms.format_helm(move.track.helm),
        "to": str(end.at),
        "heading": end.heading,
        "cost": move.track.cost,
    }
    short = move.meets if move.meets and not move.collides else None
    tx.tell("sailed", who=ship, sum=move.allowance.sum, units=move.allowance.units, other=short, **values)
    astern = [each for each in (Placement(ship.at, ship.heading), *move.places) if each.at != end.at]
    if ship.tows and astern and ship.tows in tx.state.joined(ship.id):
        _move_along(tx, ship.tows, astern, 1)
    tx.unlink_distant()
    if move.withdraws:
        for id in filter(None, (ship.tows, ship.id)):
            withdraw(tx, id)
    elif move.meets and move.collides:
        _collide(tx, ship, move.meets)


def withdraw(tx: SeaTransaction, id: str) -> None:
    """Take a ship off the map (T4). What it was when it left still counts for the score."""
    if tx[id].afloat:
        tx.change(id, left_as=tx[id].fate)
        tx.set_fate(id, Fate.WITHDRAWN)


def stand_on(battle: SeaBattle, ship: Ship) -> str | None:
    """Return the helm that goes straight ahead as far as it can without meeting a ship or the edge."""
    units, at, squares = allowance(battle, ship).units, ship.at.moved(*ship.heading.step), 0
    while trace(at, ship.heading, AHEAD * (squares + 1), 0).cost <= units and battle.on_map(at):
        if at in battle.ships_by_square:
            break
        at, squares = at.moved(*ship.heading.step), squares + 1
    return AHEAD * squares or None


def _swung(heading: Heading, towards: Heading) -> Heading:
    """Return the heading turned 45° towards another, and to starboard if that is exactly opposite (T33)."""
    clockwise = (towards.points - heading.points) % 8
    return heading.turned(0 if not clockwise else 1 if clockwise <= 4 else -1)


def drift(tx: SeaTransaction) -> None:
    """Drift the ships that did not move. Those furthest downwind go first, so that a crowd drifts together."""
    battle = tx.state
    wind, downwind = battle.wind.origin, battle.wind.origin.turned(4)
    drifting = battle.options["drift"] == "all" or battle.wind.strength in battle.options["drift"].split("-and-")
    idle = [each for each in battle.fleet if each.afloat and (each.still or not each.moved)]
    for ship in sorted(idle, key=lambda each: -each.at.x * downwind.step[0] - each.at.y * downwind.step[1]):
        if not drifting or battle.joined(ship.id):
            if not ship.restart and (ship.heading is wind or not ship.rudder):  # T34, T55
                tx.change(ship.id, restart=1)
            continue
        leeward = ship.at.moved(*downwind.step)
        to = ship.at if ship.anchored or leeward in tx.state.ships_by_square else leeward
        swings_upwind = ship.anchored or battle.options["drifters_swing"] == "upwind"
        heading = _swung(ship.heading, wind if swings_upwind else downwind)
        tx.change(ship.id, at=to, heading=heading, wake=(), restart=1 if ship.anchored else 2)
        if (to, heading) != (ship.at, ship.heading):
            tx.tell("swung" if to == ship.at else "drifted", who=ship, to=str(to), heading=heading)
        if not battle.on_map(to):
            withdraw(tx, ship.id)
