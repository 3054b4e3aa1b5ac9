"""A scenario's map, wind, ships and tables as an opening position."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from attrs import evolve, field, fields_dict, frozen

from sw_console.engine.errors import Fault
from sw_console.engine.grid import Square
from sw_console.engine.house_rules import entries
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.scenarios.ranges import range_faults
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.trafalgar.rules.transaction import usual_posts
from sw_console.games.trafalgar.scenario.checks import LARGEST_MAP, ship_faults, too_many_ships
from sw_console.games.trafalgar.state.battle import Battery, Fire, SeaBattle, Ship, Wind
from sw_console.games.trafalgar.state.enums import Fate, Flank, Heading, Mast, Post, Sail, Shot, Strength
from sw_console.games.trafalgar.state.tables import house_rule, shipped_entries, shipped_set, table_faults, tables_with
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.text import clean, folded, quoted, suggestion

T = TypeVar("T")
KEYS = ("map", "wind", "ships", "tables")
_KEYWORDS = {"class": "rate", "from": "origin"}
"""Keys of the file that Python cannot use as names."""
_SPELLINGS = {**_KEYWORDS, "clase": "rate", "desde": "origin"}
_LARGEST_SIZE = {"width": LARGEST_MAP, "height": LARGEST_MAP}
_MOST_ENTRIES = 2000
_MOST_MARKERS = 30
"""The limit on markers of fire, and of wreckage on one side."""


@frozen
class MapListing:
    width: int
    height: int


@frozen
class WindListing:
    origin: Heading = Heading.SW
    strength: Strength = Strength.BREEZE


@frozen
class Listing:
    """A ship, as a scenario gives one."""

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
    crews: int | None = None
    posts: dict[Post, int] = field(factory=dict)
    masts: tuple[Mast, ...] = tuple(Mast)
    rudder: bool = True
    fires: int = 0
    fatigue: int = 0
    wreckage: dict[Flank, int] = field(factory=dict)
    reload: dict[Flank, Shot] = field(factory=dict)
    routine: bool = True
    struck: bool = False


Carried = Callable[[Ship, Ship, set[str]], Ship]
"""Given a ship as it is listed, the same one as it was left, and the keys of its listing: the ship for this scene."""


def _keyed(data: object) -> Any:
    if not isinstance(data, dict):
        return data
    keyed = {_SPELLINGS.get(folded(key), folded(key)): value for key, value in data.items()}
    if len(keyed) < len(data):
        return data  # one key in two spellings, which the reader reports
    return keyed | {"rate": str(keyed["rate"])} if type(keyed.get("rate")) is int else keyed


def _read(reader: Reader, data: object, cls: type[T], place: str, spare: dict[str, Any]) -> tuple[T | None, set[str]]:
    """Read a table, and return it with its faulty keys. `spare` stands in for those, so the rest is still checked."""
    before = len(reader.faults)
    found, wrong = reader.read(data, cls, place), set()
    faults = reader.faults[before:]
    if found is None and isinstance(data, dict):
        wrong = {at.removeprefix(f"{place}.").partition("[")[0] for at, _cause in faults}
        sound = {key: value for key, value in data.items() if key not in wrong and key in fields_dict(cls)}  # type: ignore[arg-type]
        found = reader.read(spare | sound, cls, place)
    for word, name in _KEYWORDS.items():
        faults = [
            Fault(at.replace(f".{name}", f".{word}"), cause.replace(f'"{name}"', f'"{word}"')) for at, cause in faults
        ]
    reader.faults[before:] = faults
    return found, wrong


def _tables(data: dict[str, Any], reader: Reader, place: str) -> dict[str, Any]:
    """Return the entries that differ from the shipped ones; or none at all, if they do not fit together."""
    rules, given = {}, list(entries(data))
    if len(given) > _MOST_ENTRIES:
        reader.fault(place.rstrip(".: "), _("The tables have {most} entries at most.").format(most=_MOST_ENTRIES))
        return {}
    for path, value in given:
        path = ".".join(map(folded, path.split(".")))
        try:
            if (value := house_rule(path, value)) != shipped_entries().get(path):
                rules[path] = value
        except ValueError as error:
            reader.fault(place + clean(path), str(error))
    wrong = [Fault(place + path, cause) for path, cause in table_faults(rules)]
    reader.faults += wrong
    return {} if wrong else rules


def _without_game(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if folded(key) != "game"}


def _house_rules(given: object, reader: Reader) -> dict[str, Any]:
    if isinstance(given, str) and (shipped := shipped_set(given)):
        return _tables(_without_game(shipped), reader, f"{clean(given)}: ")
    if isinstance(given, str):
        return _tables(_without_game(reader.include(given.strip(), "tables") or {}), reader, f"{clean(given)}: ")
    return _tables(reader.read(given, dict[str, Any], "tables") or {}, reader, "tables.")


def check_tables(data: dict[str, Any], reader: Reader) -> bool:
    """Check the data as a file of tables. Return False if it is a scenario instead."""
    own = set(map(folded, _without_game(data)))
    if is_tables := bool(own & (set(tables_with({})) - set(KEYS))) and not own & {"title", "map", "ships"}:
        _tables(_without_game(data), reader, "")
    return is_tables


def usual_reload(loaded: Shot) -> Shot:
    """Return what a battery is reloaded with, unless the scenario says otherwise."""
    return Shot.ROUND if loaded is Shot.EMPTY else loaded


def _marker_faults(listing: Listing) -> Iterator[Fault]:
    yield from range_faults("fires", listing.fires, 0, _MOST_MARKERS)
    for flank, count in listing.wreckage.items():
        yield from range_faults(f"wreckage.{flank}", count, 0, _MOST_MARKERS)


def new_ship(listing: Listing, tables: dict[str, Any]) -> Ship:
    row, id, side = tables["class"][listing.rate], listing.id.strip().lower(), listing.side.strip().lower()
    loads = zip(Flank, (listing.port, listing.starboard), strict=True)
    return Ship(
        id=id,
        side=side,
        flag=side,
        name=clean(listing.name).strip() or id,
        rate=listing.rate,
        at=listing.at,
        heading=listing.heading,
        hull=row["hull"] if listing.hull is None else listing.hull,
        crews=row["decks"] + 1 if listing.crews is None else listing.crews,
        sail=listing.sail,
        veteran=listing.veteran,
        leader=listing.leader,
        masts=tuple(mast for mast in Mast if mast in listing.masts),
        posts={post: listing.posts[post] for post in Post if listing.posts.get(post)},
        fatigue=listing.fatigue,
        batteries={
            flank: Battery(shot, listing.reload.get(flank, usual_reload(shot)), wreckage=listing.wreckage.get(flank, 0))
            for flank, shot in loads
        },
        fires=(Fire(),) * min(listing.fires, _MOST_MARKERS),
        rudder=listing.rudder,
        routine=listing.routine,
        fate=Fate.STRUCK if listing.struck else Fate.FIGHTING,
        follows=listing.follows.strip().lower() or None if listing.follows else None,
        anchored=listing.anchored,
        restart=int(listing.anchored),
    )


def _ship(
    entry: object,
    place: str,
    tables: dict[str, Any],
    reader: Reader,
    earlier: Mapping[str, Ship],
    carried: Carried | None,
) -> tuple[Ship | None, set[str]]:
    """Read one ship, and return it with the keys whose faults have been reported."""
    data, any_rate = _keyed(entry), next(iter(tables["class"]))
    given = set(data) if isinstance(data, dict) else set()
    former = earlier.get(folded(str(data["id"]))) if "id" in given and "rate" not in given else None
    if former:
        data = {"side": former.side, "rate": former.rate} | data
    spare = {"id": place, "side": "", "rate": any_rate, "at": [0, 0], "heading": "N"}
    listing, wrong = _read(reader, data, Listing, place, spare)
    if listing is None:
        return None, wrong
    try:
        rate = one_of(listing.rate, tables["class"])
    except ValueError:
        complaint = _("There is no class {name}.").format(name=quoted(listing.rate))
        reader.fault(f"{place}.class", f"{complaint} {suggestion(listing.rate, tables['class'])}")
        rate, wrong = any_rate, wrong | {"rate"}
    reader.faults += [Fault(f"{place}.{key}", cause) for key, cause in _marker_faults(listing)]
    ship = new_ship(evolve(listing, rate=rate), tables)
    if former and carried:
        ship = carried(ship, former, given)
    return ship, (wrong | {"hull", "crews"} if "rate" in wrong else wrong)


def _favoured(wanted: str, sides: tuple[str, ...], reader: Reader | None) -> str:
    """Return the side that wins ties: the one wanted, or the British, or else the first (T5)."""
    found = next((side for side in sides if folded(side) == folded(wanted or "british")), None)
    if wanted and sides and not found and reader:
        complaint = _("There is no side {name}.").format(name=quoted(wanted))
        reader.fault("options.wins_ties", f"{complaint} {suggestion(wanted, sides)}")
    return found or next(iter(sides), "")


def _one_spelling(ships: dict[str, Ship]) -> dict[str, Ship]:
    """Give each side and each leader one spelling, with or without accents."""
    sides = {folded(ship.side): ship.side for ship in reversed(ships.values())}
    ids = {folded(id): id for id in ships}
    return {
        id: evolve(
            ship,
            side=sides[folded(ship.side)],
            flag=sides[folded(ship.side)],
            follows=ship.follows if ship.follows in ships else ids.get(folded(ship.follows or ""), ship.follows),
        )
        for id, ship in ships.items()
    }


def _map_size(data: dict[str, Any], reader: Reader) -> MapListing:
    return _read(reader, _keyed(data.get("map", {})), MapListing, "map", _LARGEST_SIZE)[0] or MapListing(
        **_LARGEST_SIZE
    )


def _within_limits(size: MapListing, reader: Reader) -> MapListing:
    """Return the size; or report its faults and return the largest, so that the ships can still be checked."""
    wrong = [
        *range_faults("map.width", size.width, 1, LARGEST_MAP),
        *range_faults("map.height", size.height, 1, LARGEST_MAP),
    ]
    reader.faults += wrong
    return MapListing(**_LARGEST_SIZE) if wrong else size


def setup(
    data: dict[str, Any],
    options: Mapping[str, str],
    reader: Reader,
    earlier: Callable[[dict[str, Any]], Mapping[str, Ship]] | None = None,
    carried: Carried | None = None,
    keel: int = 1,
) -> SeaBattle | None:
    """Return the opening position, or None after reporting faults.

    `earlier` gives a campaign's ships as they were left, by folded id, for the scenario's tables. `keel` is for the
    ships that are new.
    """
    before = len(reader.faults)
    rules = _house_rules(data.get("tables", {}), reader)
    size = _map_size(data, reader)
    wind = _read(reader, _keyed(data.get("wind", {})), WindListing, "wind", {})[0] or WindListing()
    size = _within_limits(size, reader)
    listed = reader.read(data.get("ships", []), tuple[Any, ...], "ships")
    if wrong := [*too_many_ships(len(listed or ()))]:
        reader.faults += wrong
        return None
    tables, ships, places = tables_with(rules), {}, {}
    left = earlier(tables) if earlier else {}
    for index, entry in enumerate(listed or ()):
        ship, known = _ship(entry, place := f"ships[{index}]", tables, reader, left, carried)
        if ship and ship.id in ships:
            reader.fault(f"{place}.id", _("Another ship has the id {name}.").format(name=quoted(ship.id)))
        elif ship:
            # A ship with no square of its own is put off the map, where it is in nobody's way.
            ships[ship.id] = evolve(ship, at=Square(-1, -1)) if "at" in known else ship
            places[ship.id] = place, known
    ships = _one_spelling(ships)
    sides = tuple(dict.fromkeys(ship.side for id, ship in ships.items() if "side" not in places[id][1]))
    if len(sides) > 2 or listed == ():
        reader.fault("ships", _("A battle needs ships, on two sides at most. Allies are one side (T5)."))
    whole = len(ships) == len(listed or ()) and not any({"id", "side"} & known for _place, known in places.values())
    favoured = _favoured(options["wins_ties"], sides, reader if whole else None)
    battle = SeaBattle(
        width=size.width,
        height=size.height,
        wind=Wind(wind.origin, wind.strength),
        sides=sides,
        roster=tuple(ships),
        ships=ships,
        options={**options, "wins_ties": favoured},
        house_rules=rules,
    )
    for id, ship in ships.items():
        place, known = places[id]
        found = (each for each in ship_faults(battle, ship) if each[0] not in known and (whole or each[0] != "follows"))
        reader.faults += [Fault(f"{place}.{key}", cause) for key, cause in found]
    if len(reader.faults) > before:
        return None
    return evolve(
        battle,
        ships={
            id: evolve(ship, posts=ship.posts or usual_posts(battle, ship, ship.crews), keel=ship.keel or keel)
            for id, ship in ships.items()
        },
    )
