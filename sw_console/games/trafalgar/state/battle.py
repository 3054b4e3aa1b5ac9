"""The state of a sea battle. An admiral's view has these same types."""

from collections import Counter
from functools import cached_property
from typing import Any

from attrs import evolve, field, frozen

from sw_console.engine.grid import Square
from sw_console.engine.seats.captains import Captains
from sw_console.games.trafalgar.state.enums import (
    Fate,
    Flank,
    Heading,
    LinkKind,
    Mast,
    Post,
    Sail,
    Shot,
    Stage,
    StandingOrder,
    Strength,
)
from sw_console.games.trafalgar.state.tables import tables_with
from sw_console.i18n.translate import N_

WRECKAGE = N_("wreckage")
_LONGEST_TAG = 3


@frozen
class Wind:
    origin: Heading = Heading.SW
    """Where it blows from (T11)."""
    strength: Strength = Strength.BREEZE


@frozen
class Battery:
    """One side's guns. In the enemy's view, what is in them is None."""

    loaded: Shot | None = None
    wanted: Shot | None = None
    """What it is reloaded with."""
    work: int = 0
    """Crew phases spent so far on double shot (T68)."""
    hot_until: int = 0
    """It can take other shot from this turn's crew phase (T64)."""
    fired: bool = False
    wreckage: int = 0


@frozen
class Fire:
    tries: int = 0
    flank: Flank | None = None
    """The side that it silences (T50). It tells of hot shot, so the enemy does not see it."""


@frozen
class Transfer:
    to: str
    crews: int
    leader: bool = False


@frozen
class Orders:
    """For this crew phase. They are carried out together, once both sides have given theirs (T47)."""

    anchor: bool | None = None
    rudder: bool = False
    grapple: tuple[str, ...] = ()
    tow: str | None = None
    transfer: Transfer | None = None
    board: str | None = None
    leader: bool = False
    withdraw: bool = False
    cut: str | None = None


@frozen
class Placement:
    """A square and a heading."""

    at: Square
    heading: Heading


@frozen
class Ship:
    id: str
    side: str
    """Who commands it now."""
    flag: str
    name: str
    rate: str
    at: Square
    heading: Heading
    hull: int
    crews: int
    sail: Sail = Sail.HALF
    veteran: bool = False
    leader: int | None = None
    masts: tuple[Mast, ...] = tuple(Mast)
    posts: dict[Post, int] = field(factory=dict)
    """Empty in the enemy's view."""
    prisoners: int = 0
    fatigue: int = 0
    batteries: dict[Flank, Battery] = field(factory=dict)
    fires: tuple[Fire, ...] = ()
    rudder: bool = True
    anchored: bool = False
    restart: int = 0
    """The markers for starting to move again (T34)."""
    fate: Fate = Fate.FIGHTING
    left_as: Fate | None = None
    """What it was when it left the map."""
    follows: str | None = None
    division: str | None = None
    """The id of the ship that its division is named for. With None, its place in line decides."""
    standing: StandingOrder | None = None
    tows: str | None = None
    routine: bool = True
    """Its topside crew fights fires and clears wreckage, and its rudder is mended, without orders."""
    orders: Orders = field(factory=Orders)
    wake: tuple[Placement, ...] = ()
    # In a campaign
    keel: int = 0
    """It tells this ship from another scene's ship of the same id."""
    absent: bool = False
    """It was lost in an earlier scene, so it counts for nothing in this one."""
    rested: int = 0
    """Hours of repairs since its last turn."""
    # This turn
    moved: bool = False
    still: bool = False
    """Its move was to lie still, so it may yet drift (T31)."""
    advanced: int = 0
    sail_set: bool = False
    tasks: int = 0
    tired: bool = False

    @property
    def afloat(self) -> bool:
        """Return whether it has neither sunk nor left the map."""
        return self.fate not in (Fate.SUNK, Fate.WITHDRAWN)

    @property
    def manned(self) -> bool:
        return self.fate in (Fate.FIGHTING, Fate.PRIZE)

    def at_post(self, post: Post) -> int:
        return self.posts.get(post, 0)

    @cached_property
    def own_view(self) -> "Ship":
        """Return the ship as its side sees it: without its keel, which would tell how many scenes are prepared."""
        return evolve(self, keel=0)

    @cached_property
    def enemy_view(self) -> "Ship":
        """Return the ship as the enemy sees it. It is cached, so that a view reuses each unchanged ship."""
        return evolve(
            self,
            batteries={flank: Battery(fired=it.fired, wreckage=it.wreckage) for flank, it in self.batteries.items()},
            fires=(Fire(),) * len(self.fires),
            keel=0,
            posts={},
            orders=Orders(),
            routine=True,
            follows=None,
            division=None,
            standing=None,
            tasks=0,
            tired=False,
        )


@frozen
class Link:
    a: str
    b: str
    kind: LinkKind


@frozen
class Boarding:
    attacker: str
    defender: str
    stage: int = 1
    """1 across the grapples, and 2 on the defender's deck (T56)."""
    leader: bool = False


@frozen
class Hit:
    """Damage that waits for the end of the phase (T21)."""

    target: str
    hull: int = 0
    effects: tuple[str, ...] = ()


@frozen
class SeaBattle:
    width: int
    height: int
    wind: Wind
    sides: tuple[str, ...]
    roster: tuple[str, ...]
    ships: dict[str, Ship]
    options: dict[str, str]
    turn: int = 1
    phase: Stage = Stage.INITIATIVE
    order: tuple[str, ...] = ()
    """The side with the initiative first."""
    part: int = 0
    """How many sides have finished their part of this phase."""
    held: tuple[Hit, ...] = ()
    links: tuple[Link, ...] = ()
    boardings: tuple[Boarding, ...] = ()
    winner: str | None = None
    house_rules: dict[str, Any] = field(factory=dict)
    ready: tuple[str, ...] = ()
    """The seats that have ended this part of the phase, and wait for other captains."""
    captains: Captains | None = None
    """Only in a seat's view."""

    @property
    def seats(self) -> Captains:
        """Return who commands what. To the whole state, as to the GM, every ship is at hand."""
        return self.captains or Captains()

    @cached_property
    def names(self) -> dict[str, str]:
        """Return each ship's name, by id. One that is shared is followed by what its id adds: "Neptune (GB)"."""
        bearers = Counter(ship.name for ship in self.fleet)
        endings = Counter((ship.name, ship.id.rpartition("-")[2]) for ship in self.fleet)

        def told_apart(ship: Ship) -> str:
            stem, _dash, ending = ship.id.rpartition("-")
            is_tag = stem and len(ending) <= _LONGEST_TAG and endings[ship.name, ending] == 1
            return f"{ship.name} ({ending.upper() if is_tag else ship.id})"

        return {ship.id: ship.name if bearers[ship.name] == 1 else told_apart(ship) for ship in self.fleet}

    @cached_property
    def tables(self) -> dict[str, Any]:
        return tables_with(self.house_rules)

    @property
    def acting(self) -> str | None:
        """Return the side whose part it is. The one with the initiative fires first and moves last (T6)."""
        if self.phase in (Stage.INITIATIVE, Stage.OVER):
            return self.options["wins_ties"] if self.phase is Stage.INITIATIVE else None
        return self.order[-1 - self.part if self.phase is Stage.MOVE else self.part]

    @cached_property
    def fleet(self) -> tuple[Ship, ...]:
        return tuple(self.ships[id] for id in self.roster)

    @cached_property
    def ships_by_square(self) -> dict[Square, Ship]:
        return {ship.at: ship for ship in self.fleet if ship.afloat}

    def around(self, at: Square, reach: int) -> list[Ship]:
        """Return the ships on the map that are no further than this along either axis."""
        west, east, north, south = at.x - reach, at.x + reach, at.y - reach, at.y + reach
        return [ship for (x, y), ship in self.ships_by_square.items() if west <= x <= east and north <= y <= south]

    def enemies_of(self, side: str) -> list[Ship]:
        """Return the other side's ships that still fight."""
        return [ship for ship in self.fleet if ship.side != side and ship.fate is Fate.FIGHTING]

    def of_class(self, ship: Ship, key: str) -> int:
        """Return a number from the table of the ship's class."""
        return int(self.tables["class"][ship.rate][key])

    def complement(self, ship: Ship) -> int:
        """Return the ship's full count of crews: one for each gun deck, and one more (T41)."""
        return self.of_class(ship, "decks") + 1

    def grey_zone(self, ship: Ship) -> int:
        """Return the hull at or below which the ship is sinking."""
        return self.of_class(ship, "hull") // int(self.tables["sinking"]["zone_divisor"])

    def is_sinking(self, ship: Ship) -> bool:
        return ship.hull <= self.grey_zone(ship)

    def fatigue_limit(self, ship: Ship) -> int:
        return int(self.tables["fatigue"]["veterans" if ship.veteran else "limit"])

    def links_of(self, id: str) -> list[Link]:
        return [link for link in self.links if id in (link.a, link.b)]

    def joined(self, id: str) -> list[str]:
        """Return the ids of the ships that are grappled to or fouled with this one."""
        return list(dict.fromkeys(link.b if link.a == id else link.a for link in self.links_of(id)))

    def in_tow(self, id: str) -> bool:
        return any(self.ships[other].tows == id for other in self.joined(id))

    def is_boarding(self, id: str) -> bool:
        return any(each.attacker == id for each in self.boardings)

    def on_map(self, at: Square) -> bool:
        return 0 <= at.x < self.width and 0 <= at.y < self.height
