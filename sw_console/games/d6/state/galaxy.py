"""The state of the galaxy between scenes: the calendar, ships' upkeep, voyages, jobs, debts and ledgers.

A moment is in seconds since the campaign began, and a length of time is in minutes. A system is kept as a `Place`, so
that the atlas is not read until somebody asks for more than a name.
"""

from attrs import field, frozen

PURSE = "party"
"""Stands for the party's purse wherever a payer's id is wanted. No figure can have it as its id."""


@frozen
class Place:
    """A system's key in the atlas, and its name."""

    key: str
    name: str


@frozen
class LedgerLine:
    """Credits that came in, or went out if `amount` is negative."""

    at: int
    amount: int
    reason: str
    """In English, or in the user's own words."""
    about: str = ""
    """The other party, the port or the ship."""
    cargo: str | None = None
    tons: float | None = None


Ledger = dict[str, LedgerLine]
"""Lines by their numbers from 1. The journal stores one more key of a dict, but the whole of a longer list."""


@frozen
class Hop:
    """One jump of a voyage."""

    origin: Place | None
    destination: Place | None
    minutes: int
    drops_out: bool = False
    """A mishap ends it halfway."""


@frozen
class Voyage:
    """The jumps that a ship in hyperspace has yet to finish."""

    hops: tuple[Hop, ...]
    flown: int = 0
    """Minutes of the first."""

    @property
    def minutes_left(self) -> int:
        return sum(hop.minutes for hop in self.hops) - self.flown


@frozen
class DeepSpace:
    """Where a ship is that came out of hyperspace between two systems."""

    origin: Place
    destination: Place
    percent: int
    """Of the way."""


@frozen
class Vessel:
    """What a craft has besides its statistics, once the campaign keeps its books."""

    price: int
    """When it was new. Repairs and modifications cost shares of this."""
    hold: float
    """In tons."""
    crew: int
    berths: int
    """Places for passengers."""
    endurance: int
    """The days for which full consumables last."""
    owner: str = PURSE
    passengers: int = 0
    """Those who are not figures."""
    place: Place | None = None
    deep_space: DeepSpace | None = None
    bound_for: Place | None = None
    """Where it was going, if it has not got there."""
    consumed: int = 0
    """Minutes of consumables that are used up."""
    hungry: int = 0
    """Minutes spent in space with none."""
    docked: int = 0
    """Minutes in port that are not paid for. It is negative for the rest of a day that is."""
    jumps: int = 0
    """Since the last overhaul."""
    cargo: dict[str, float] = field(factory=dict)
    """Its own, in tons."""
    freight: dict[str, float] = field(factory=dict)
    """The tons of each job's load, by the job's number."""
    haggled: int | None = None
    """By how much the crew's bargain roll beat the dealers' in this port."""
    modifications: dict[str, int] = field(factory=dict)
    """Steps, by system. A weapon's is followed by a colon and the weapon's name."""
    last_modified: int | None = None
    parts: dict[str, int] = field(factory=dict)


@frozen
class Reminder:
    at: int
    text: str
    secret: bool = False


@frozen
class Work:
    """Training, a cure or a repair, and the moment when it ends."""

    who: str
    what: str
    at: int
    side: str


@frozen
class Debt:
    creditor: str
    balance: int
    rate: float
    """Percent a month."""
    payment: int
    next_due: int
    debtor: str = PURSE
    due: int = 0
    """What has fallen due and is not paid."""
    late_at: int | None = None
    """When that counts as missed."""
    missed: int = 0


@frozen
class Job:
    """A load that somebody wants carried."""

    cargo: str
    tons: float
    origin: Place
    destination: Place
    deadline: int
    fee: int
    ship: str | None = None
    """The name of the ship that has taken it."""
    is_late: bool = False


@frozen
class Dealings:
    """What the party had bought and sold at one world, in credits at list prices, as of a day."""

    bought: int
    sold: int
    day: int


@frozen
class GalaxyState:
    now: int = 0
    """A copy of the campaign's clock, which the Table keeps right."""
    first_day: int | None = None
    """The day on which the campaign began, counted from the first of year 0, if the GM has named it."""
    era: str = ""
    reminders: tuple[Reminder, ...] = ()
    work: tuple[Work, ...] = ()
    """What is not yet finished."""
    work_began: int = 0
    busy_until: dict[str, int] = field(factory=dict)
    """By id, when each figure's work since `work_began` ends. Different figures work side by side."""
    place: Place | None = None
    """Where the party is, or last was."""
    passage: Work | None = None
    """The party's trip on another's ship. `what` is the destination's key, and `who` its name."""
    visited: dict[str, str] = field(factory=dict)
    """Names by key."""
    corrections: dict[str, int] = field(factory=dict)
    """The GM's hours for trips, by two systems' keys in order with a space between."""
    purse: int = 0
    ledger: Ledger = field(factory=dict)
    debts: dict[str, Debt] = field(factory=dict)
    jobs: dict[str, Job] = field(factory=dict)
    jobs_offered: int = 0
    markets: dict[str, Dealings] = field(factory=dict)


NO_GALAXY = GalaxyState()
