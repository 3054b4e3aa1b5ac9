"""A scenario's map, wind and ships as an opening position, and what must hold of any position."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve, frozen

from sw_console.core.errors import Fault
from sw_console.core.game import Reader
from sw_console.core.grammar import id_fault
from sw_console.core.grid import Square
from sw_console.core.house import entries
from sw_console.core.words import _, clean, quoted, suggestion
from sw_console.games.trafalgar.rules.sea import usual_posts
from sw_console.games.trafalgar.state import WRECKAGE, Action, Battery, Ship, Wind
from sw_console.games.trafalgar.tables import house_rule, tables_with
from sw_console.games.trafalgar.terms import Flank, Heading, Sail, Shot, Stage, Strength

KEYS = ("map", "wind", "ships", "tables")
RESERVED = ("all", "to", WRECKAGE)
LARGEST_MAP = 1000
MOST_LEADER = 9
_KEYWORDS = {"class": "rate", "from": "origin"}
"""Keys of the file that Python cannot use as names."""


@frozen
class Chart:
    width: int
    height: int


@frozen
class Weather:
    origin: Heading = Heading.SW
    strength: Strength = Strength.BREEZE


@frozen
class Listing:
    id: str
    side: str
    rate: str
    at: Square
    heading: Heading
    name: str = ""
    sail: Sail = Sail.HALF
    veteran: bool = False
    leader: int | None = None
    hull: int | None = None
    port: Shot = Shot.ROUND
    starboard: Shot = Shot.ROUND
    follows: str | None = None
    anchored: bool = False


def _read(reader: Reader, data: object, cls: type[Any], place: str) -> Any:
    before = len(reader.faults)
    if isinstance(data, dict):
        data = {
            _KEYWORDS.get(key, key): str(value) if key == "class" and type(value) is int else value
            for key, value in data.items()
        }
    found = reader.read(data, cls, place)
    for word, name in _KEYWORDS.items():
        reader.faults[before:] = [
            Fault(at.replace(f".{name}", f".{word}"), cause.replace(f'"{name}"', f'"{word}"'))
            for at, cause in reader.faults[before:]
        ]
    return found


def _ship(listing: Listing, tables: dict[str, Any]) -> Ship:
    row, id, side = tables["class"][listing.rate.lower()], listing.id.strip().lower(), listing.side.strip().lower()
    loads = zip(Flank, (listing.port, listing.starboard), strict=True)
    return Ship(
        *(id, side, side, clean(listing.name).strip() or id, listing.rate.lower(), listing.at, listing.heading),
        hull=row["hull"] if listing.hull is None else listing.hull,
        crews=row["decks"] + 1,
        sail=listing.sail,
        veteran=listing.veteran,
        leader=listing.leader,
        batteries={flank: Battery(shot, Shot.ROUND if shot is Shot.EMPTY else shot) for flank, shot in loads},
        follows=listing.follows and listing.follows.lower(),
        anchored=listing.anchored,
        restart=int(listing.anchored),
    )


def _within(key: str, value: int, least: int, most: int) -> Iterator[Fault]:
    if not least <= value <= most:
        yield Fault(key, _("This must be a number from {least} to {most}.").format(least=least, most=most))


def follows_itself(action: Action, ship: Ship) -> bool:
    ahead, seen = ship.follows, {ship.id}
    while ahead in action.ships and ahead not in seen:
        seen.add(ahead)
        ahead = action.ships[ahead].follows
    return ahead == ship.id


def ship_faults(action: Action, ship: Ship) -> Iterator[Fault]:
    yield from (Fault(key, fault) for key in ("id", "side") if (fault := id_fault(getattr(ship, key), RESERVED)))
    if ship.id in action.sides or ship.side not in action.sides:
        yield Fault("side", _("A ship's side must be one of the battle's, and no ship can have a side's name."))
    if ship.rate not in action.tables["class"] or set(ship.batteries) != set(Flank):
        yield Fault("class", suggestion(ship.rate, action.tables["class"]))
        return
    yield from _within("hull", ship.hull, int(ship.afloat), action.of_class(ship, "hull"))
    yield from _within("crews", ship.crews, int(ship.manned), action.complement(ship))
    yield from _within("fatigue", ship.fatigue, 0, action.fatigue_limit(ship))
    yield from _within("leader", ship.leader or 0, -MOST_LEADER, MOST_LEADER)
    if ship.afloat and not action.on_map(ship.at):
        yield Fault(
            "at",
            _("{square} is off the map, which runs from 0,0 to {x},{y}.").format(
                square=ship.at, x=action.width - 1, y=action.height - 1
            ),
        )
    elif (
        ship.afloat
        and (other := next((each for each in action.fleet if each.afloat and each.at == ship.at), ship)).id != ship.id
    ):
        yield Fault("at", _("{name} is at {square} already.").format(name=other.name, square=ship.at))
    friends = [each.id for each in action.fleet if each.side == ship.side and each.id != ship.id]
    if ship.follows is not None and ship.follows not in friends:
        complaint = _("There is no such friend as {name}.").format(name=quoted(ship.follows))
        yield Fault(
            "follows",
            f"{complaint} {suggestion(ship.follows, friends)}",
        )
    elif follows_itself(action, ship):
        yield Fault("follows", _("These ships follow each other in a circle."))


def faults(action: Action) -> Iterator[Fault]:
    """For a position that may have been edited by hand."""
    for path, value in action.house_rules.items():
        try:
            house_rule(path, value)
        except ValueError as error:
            yield Fault(f"house_rules.{path}", str(error))
            return
    orders = [each.orders for each in action.ships.values()]
    named = {
        *action.roster,
        *(id for link in action.links for id in (link.a, link.b)),
        *(id for each in action.boardings for id in (each.attacker, each.defender)),
        *(hit.target for hit in action.held),
        *(
            id
            for each in orders
            for id in (each.tow, each.board, each.transfer and each.transfer.to, *each.grapple)
            if id
        ),
        *(each.tows for each in action.ships.values() if each.tows),
    }
    if (
        named != set(action.ships)
        or len(action.roster) != len(named)
        or any(id != each.id for id, each in action.ships.items())
    ):
        yield Fault("roster", _("The roster must list each ship's id once, and nothing may name any other."))
        return
    playing = action.phase not in (Stage.INITIATIVE, Stage.OVER)
    if playing and not (sorted(action.order) == sorted(action.sides) and 0 <= action.part < len(action.order)):
        yield Fault("order", _("In a phase, the order must list each side once."))
    for id, ship in action.ships.items():
        yield from (Fault(f"ships.{id}.{key}", cause) for key, cause in ship_faults(action, ship))


def setup(data: dict[str, Any], options: Mapping[str, str], reader: Reader) -> Action | None:
    before, rules = len(reader.faults), {}
    for path, value in entries(reader.read(data.get("tables", {}), dict[str, Any], "tables") or {}):
        try:
            rules[path] = house_rule(path, value)
        except ValueError as error:
            reader.fault(f"tables.{clean(path)}", str(error))
    chart, weather = (
        _read(reader, data.get("map", {}), Chart, "map"),
        _read(reader, data.get("wind", {}), Weather, "wind"),
    )
    for key in ("width", "height") if chart else ():
        reader.faults += _within(f"map.{key}", getattr(chart, key), 1, LARGEST_MAP)
    tables, ships, places = tables_with(rules), {}, {}
    listed = reader.read(data.get("ships", []), tuple[Any, ...], "ships")
    for index, entry in enumerate(listed or ()):
        place = f"ships[{index}]"
        if not (listing := _read(reader, entry, Listing, place)):
            continue
        if listing.rate.lower() not in tables["class"]:
            complaint = _("There is no class {name}.").format(name=quoted(listing.rate))
            reader.fault(
                f"{place}.class",
                f"{complaint} {suggestion(listing.rate, tables['class'])}",
            )
        elif (ship := _ship(listing, tables)).id in ships:
            reader.fault(f"{place}.id", _("Another ship has the id {name}.").format(name=quoted(ship.id)))
        else:
            ships[ship.id], places[ship.id] = ship, place
    sides, whole = tuple(dict.fromkeys(ship.side for ship in ships.values())), len(ships) == len(listed or ())
    if len(sides) > 2 or listed == ():
        reader.fault("ships", _("A battle needs ships, on two sides at most. Allies are one side (T5)."))
    favoured = options["wins_ties"] or next((side for side in sides if side == "british"), sides[0] if sides else "")
    if whole and sides and favoured not in sides:
        reader.fault(
            "options.wins_ties",
            f"{_('There is no side {name}.').format(name=quoted(favoured))} {suggestion(favoured, sides)}",
        )
    if not (chart and weather):
        return None
    wind = Wind(weather.origin, weather.strength)
    action = Action(
        chart.width,
        chart.height,
        wind,
        sides,
        tuple(ships),
        ships,
        {**options, "wins_ties": favoured},
        house_rules=rules,
    )
    for id, ship in ships.items():
        reader.faults += [
            Fault(f"{places[id]}.{key}", cause) for key, cause in ship_faults(action, ship) if whole or key != "follows"
        ]
    manned = {id: evolve(ship, posts=usual_posts(action, ship, ship.crews)) for id, ship in ships.items()}
    return evolve(action, ships=manned) if len(reader.faults) == before else None
