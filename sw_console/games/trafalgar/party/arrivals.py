"""Ships from scene to scene: as they were left, in the players' starting places, and under repair."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve

from sw_console.engine.dice import Dice
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.game import Arrival
from sw_console.engine.grid import Square
from sw_console.engine.party.keeper import sides_on_arrival
from sw_console.engine.referee import Referee
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.trafalgar.rules.transaction import SeaTransaction, reposted, usual_posts
from sw_console.games.trafalgar.scenario import loading
from sw_console.games.trafalgar.scenario.checks import faults
from sw_console.games.trafalgar.state.battle import Battery, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate, Flank, Mast, Shot, Stage
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.text import folded
from sw_console.i18n.translate import N_

_KEPT = (
    "name",
    "hull",
    "crews",
    "veteran",
    "leader",
    "masts",
    "rudder",
    "fires",
    "fatigue",
    "routine",
    "rested",
    "keel",
)
"""What goes with a ship. Its square, heading, sail and place in line belong to the scene."""


def to_scale(ship: Ship, left_in: SeaBattle, tables: dict[str, Any]) -> Ship:
    """Return a ship with the same share of its hull under another scene's tables. One that is afloat stays so."""
    if ship.rate not in tables["class"]:
        return ship
    hull = round(ship.hull * tables["class"][ship.rate]["hull"] / left_in.of_class(ship, "hull"))
    return evolve(ship, hull=max(hull, min(ship.hull, 1)))


def _known_ships(arrival: Arrival, tables: dict[str, Any]) -> dict[str, Ship]:
    """Return the ship that each id means in the campaign, as it is now, for a scene with these tables."""
    return {id: to_scale(held.state.ships[id], held.state, tables) for id, held in arrival.records.items()}


def is_lost(ship: Ship) -> bool:
    return ship.fate is Fate.SUNK or not ship.hull


def _as_left(here: Ship, left: Ship, given: set[str]) -> Ship:
    """Return a scene's ship with the damage that it was left with, but for the keys that the scenario has `given`.

    It fights for the side that it has in this scene, even if it had struck.
    """
    batteries = {
        flank: evolve(
            here.batteries[flank] if flank in given else each, wreckage=each.wreckage, fired=False, hot_until=0
        )
        for flank, each in left.batteries.items()
    }
    ship = evolve(here, batteries=batteries, **{key: getattr(left, key) for key in _KEPT if key not in given})
    if is_lost(left) and "hull" not in given:
        return evolve(ship, fate=Fate.SUNK, absent=True, follows=None)
    if left.side != here.side and left.fate is not Fate.FIGHTING:  # its own officers are prisoners
        ship = evolve(ship, **{key: getattr(here, key) for key in ("veteran", "leader")})
    return evolve(ship, crews=max(int(ship.manned), ship.crews))


def _fitted(battle: SeaBattle, ship: Ship) -> Ship:
    """Return the ship within the limits of this scene's tables, which may differ from the last one's."""
    crews = min(ship.crews, battle.complement(ship))
    hull, fatigue = min(ship.hull, battle.of_class(ship, "hull")), min(ship.fatigue, battle.fatigue_limit(ship))
    return evolve(ship, hull=hull, crews=crews, fatigue=fatigue, posts=usual_posts(battle, ship, crews))


def _closed_up(battle: SeaBattle) -> SeaBattle:
    """Return the battle with no ship following a leader that is out of action."""
    ships = dict(battle.ships)
    for id, ship in battle.ships.items():
        if ship.follows and not battle.ships[ship.follows].manned:
            ships[id] = evolve(ship, follows=None)
    return evolve(battle, ships=ships)


def _has_begun(battle: SeaBattle) -> bool:
    return battle.turn > 1 or battle.phase is not Stage.INITIATIVE


def _free_squares(battle: SeaBattle, near: Ship) -> Iterator[Square]:
    """Yield squares astern of a ship, two apart, and then those round about it."""
    east, south = near.heading.step
    yield from (near.at.moved(-2 * back * east, -2 * back * south) for back in range(1, 20))
    for ring in range(1, 40):
        span = range(-ring, ring + 1)
        yield from (near.at.moved(x, y) for y in span for x in span if ring in (abs(x), abs(y)))


def _placed(battle: SeaBattle, left: Ship, side: str, party: Collection[str]) -> SeaBattle:
    """Put a ship in the first starting place that the party has not taken, or else astern of its side's last ship."""
    friends = [each for each in battle.fleet if each.side == side and each.afloat] or list(battle.fleet)
    places = (each for each in friends if each.id not in party and each.side == side and not _has_begun(battle))
    place = battle.ships.get(left.id) or next(places, None)
    if place is None:
        free = (
            at for at in _free_squares(battle, friends[-1]) if battle.on_map(at) and at not in battle.ships_by_square
        )
        at, heading = next(free, friends[-1].at), friends[-1].heading
        place = Ship(
            id=left.id,
            side=side,
            flag=side,
            name=left.name,
            rate=left.rate,
            at=at,
            heading=heading,
            hull=0,
            crews=0,
            sail=friends[-1].sail,
        )
    ship = _as_left(evolve(place, id=left.id, rate=left.rate), left, set())
    ships = {
        ship.id if id == place.id else id: evolve(each, follows=ship.id) if each.follows == place.id else each
        for id, each in battle.ships.items()
    }
    ships[ship.id] = _fitted(battle, ship) if ship.rate in battle.tables["class"] else ship
    return evolve(battle, ships=ships, roster=tuple(ships))


def _with_party(battle: SeaBattle, arrival: Arrival, party: Sequence[str]) -> SeaBattle:
    """Add the party's ships to the battle, whose other ships stay. Raises ValueError."""
    latest = _known_ships(arrival, battle.tables)
    coming = [latest[id] for id in party if id in latest and not is_lost(latest[id])]
    sides = [side for side in battle.sides if side not in arrival.not_players]
    if not coming:
        raise ValueError(_("No ship of the party is afloat."))
    if not sides:
        raise ValueError(_("The scenario has no side for players."))
    new_sides = sides_on_arrival({each.id: arrival.records[each.id] for each in coming}, sides)
    played = [*party, *(id for id, ship in battle.ships.items() if id in latest and latest[id].keel == ship.keel)]
    taken = played if arrival.is_awaited else party
    for left in (each for each in coming if each.id in new_sides):
        here = battle.ships.get(left.id)
        is_stock = here and here.keel != left.keel and here.side == new_sides[left.id] and not arrival.is_awaited
        if here is None or is_stock:
            battle = _placed(battle, left, new_sides[left.id], taken)
    for place, cause in faults(battle):
        raise ValueError(f"{place}: {cause}")
    return battle


def carry_on(data: dict[str, Any], options: Mapping[str, str], reader: Reader, arrival: Arrival) -> SeaBattle | None:
    """Return a scenario's opening position, with the campaign's ships as they were left."""

    def latest(tables: dict[str, Any]) -> dict[str, Ship]:
        return {folded(id): ship for id, ship in _known_ships(arrival, tables).items()}

    battle = loading.setup(data, options, reader, latest, _as_left, arrival.origin)
    if battle is None:
        return None
    try:
        return _closed_up(battle if arrival.party is None else _with_party(battle, arrival, arrival.party))
    except ValueError as error:
        reader.fault("--party", str(error))
        return None


def refreshed(battle: SeaBattle, left: Ship) -> SeaBattle:
    """Return an earlier scene, in which a ship keeps its place and has its damage and repairs since."""
    here = battle.ships[left.id]
    if is_lost(here) and is_lost(left):
        return battle
    here = evolve(here, fate=Fate.FIGHTING, absent=False) if is_lost(here) else here  # the GM has raised it since
    tx = SeaTransaction(battle, Referee(Dice()))  # nothing is rolled, and nobody is told
    tx.set(ships=battle.ships | {left.id: _fitted(battle, _as_left(evolve(here, rate=left.rate), left, set()))})
    if is_lost(left):
        tx.set_fate(left.id, Fate.SUNK)
    return tx.state


def come_back(battle: SeaBattle, arrival: Arrival) -> SeaBattle:
    """Return an earlier scene, whose ships the campaign has refreshed, with the party in it."""
    try:
        return _closed_up(battle if arrival.party is None else _with_party(battle, arrival, arrival.party))
    except ValueError as error:
        raise Refusal(Kind.ILLEGAL, str(error)) from None


def _repaired(battle: SeaBattle, ship: Ship, hours: int) -> Ship:
    """Return the ship after these hours of repairs. The result is the same if they pass in parts."""
    done = {key: (ship.rested + hours) // each - ship.rested // each for key, each in battle.tables["repairs"].items()}
    rigged = [*ship.masts, *[mast for mast in Mast if mast not in ship.masts][: done["mast"]]]
    crews = min(battle.complement(ship), ship.crews + done["crew"] * ship.manned)

    def battery(flank: Flank) -> Battery:
        old = ship.batteries[flank]
        shot = old.loaded if old.loaded is not Shot.EMPTY else Shot.ROUND if old.wanted is Shot.HOT else old.wanted
        return Battery(shot, old.wanted, fired=old.fired, wreckage=max(0, old.wreckage - done["wreckage"]))

    return evolve(
        ship,
        rested=ship.rested + hours,
        hull=min(battle.of_class(ship, "hull"), ship.hull + done["hull"]),
        masts=tuple(mast for mast in Mast if mast in rigged),
        crews=crews,
        posts=reposted(battle, ship, crews, {}),
        fatigue=max(0, ship.fatigue - done["fatigue"]),
        rudder=ship.rudder or done["rudder"] > 0,
        batteries={flank: battery(flank) for flank in Flank},
        fires=(),
    )


def pass_time(battle: SeaBattle, hours: int, referee: Referee) -> SeaBattle:
    """Repair every ship that is not lost, and log the work."""
    tx = SeaTransaction(battle, referee)
    ships = {id: ship if is_lost(ship) else _repaired(battle, ship, hours) for id, ship in battle.ships.items()}
    for before, after in zip(battle.ships.values(), ships.values(), strict=True):
        changes = (
            (N_("hull"), after.hull - before.hull),
            (N_("masts"), len(after.masts) - len(before.masts)),
            (N_("rudder"), after.rudder - before.rudder),
            (N_("crews"), after.crews - before.crews),
            (N_("fatigue"), after.fatigue - before.fatigue),
            (N_("fires"), -len(before.fires)),
            (N_("wreckage"), sum(after.batteries[at].wreckage - before.batteries[at].wreckage for at in Flank)),
        )
        if steps := [(name, f"{change:+}") for name, change in changes if change]:
            tx.tell("repaired", who=before, sum=steps)
    return evolve(battle, ships=ships)
