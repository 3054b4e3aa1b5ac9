"""The game's own words. Each value is what files, commands and JSON use, and is translated only when it is shown."""

from enum import StrEnum
from functools import cached_property

from sw_console.i18n.translate import N_


class Heading(StrEnum):
    N = N_("N")
    NE = N_("NE")
    E = N_("E")
    SE = N_("SE")
    S = N_("S")
    SW = N_("SW")
    W = N_("W")
    NW = N_("NW")

    @cached_property
    def points(self) -> int:
        """Return the eighths of a circle, clockwise from north."""
        return HEADINGS.index(self)

    @cached_property
    def step(self) -> tuple[int, int]:
        return ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))[self.points]

    def turned(self, points: int) -> "Heading":
        return HEADINGS[(self.points + points) % len(HEADINGS)]

    def off(self, other: "Heading") -> int:
        """Return the points between two headings, from 0 to 4, either way round."""
        apart = abs(self.points - other.points)
        return apart if apart <= 4 else 8 - apart


class Strength(StrEnum):
    LIGHT = N_("light")
    BREEZE = N_("breeze")
    STRONG = N_("strong")


class Attitude(StrEnum):
    """By points off the wind (T27)."""

    HEAD = N_("head")
    BOW = N_("bow")
    BEAM = N_("beam")
    QUARTER = N_("quarter")
    ASTERN = N_("astern")


class Sail(StrEnum):
    LOW = N_("low")
    HALF = N_("half")
    FULL = N_("full")


class StandingOrder(StrEnum):
    LINE = N_("line")
    ENGAGE = N_("engage")
    BREAK_OFF = N_("break-off")


class Mast(StrEnum):
    FORE = N_("fore")
    MAIN = N_("main")
    MIZZEN = N_("mizzen")


class Flank(StrEnum):
    PORT = N_("port")
    STARBOARD = N_("starboard")


class Shot(StrEnum):
    ROUND = N_("round")
    HOT = N_("hot")
    DOUBLE = N_("double")
    CHAIN = N_("chain")
    GRAPE = N_("grape")
    EMPTY = N_("empty")


class Post(StrEnum):
    """In the order in which crews are lost."""

    TOPSIDE = N_("topside")
    PUMPS = N_("pumps")
    CUTTING = N_("cutting")
    FIRES = N_("fires")
    DEFENCE = N_("defence")
    BOARDING = N_("boarding")
    GUNS = N_("guns")


class Fate(StrEnum):
    FIGHTING = N_("fighting")
    STRUCK = N_("struck")
    PRIZE = N_("prize")
    SUNK = N_("sunk")
    WITHDRAWN = N_("withdrawn")


class LinkKind(StrEnum):
    GRAPPLED = N_("grappled")
    FOULED = N_("fouled")


class Stage(StrEnum):
    INITIATIVE = "initiative"
    FIRE = "fire"
    MOVE = "move"
    CREW = "crew"
    OVER = "over"


HEADINGS = tuple(Heading)
ATTITUDES = tuple(Attitude)
SAILS = tuple(Sail)
STRENGTHS = tuple(Strength)
DATA_WORDS = (
    *(N_("point-blank"), N_("short"), N_("medium"), N_("long"), N_("extreme"), N_("stern"), N_("crew"), N_("rudder")),
    *(N_("fire"), N_("mast"), N_("hull"), N_("magazine"), N_("four-decker"), N_("three-decker"), N_("frigate")),
    *(N_("corvette"), N_("1+leader"), N_("2+leader"), N_("3+leader"), N_("4+leader"), N_("5+leader")),
)
"""For the catalogue: words that reach the screen from the data file, and the answers of a defence."""
