"""The game's own words. Each value is what files, commands and JSON use, and is translated only when it is shown."""

from enum import StrEnum
from functools import cached_property

from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


def translate_term(term: str) -> str:
    """Return a term in the reader's language. The hyphens of a name, such as "hold-out blaster", stay."""
    words = _(str(term))
    return words.replace("-", " ") if term in _SPACED else words


class Setting(StrEnum):
    SPACE = N_("space")
    ATMOSPHERE = N_("atmosphere")
    SURFACE = N_("surface")


class Facing(StrEnum):
    N = N_("N")
    E = N_("E")
    S = N_("S")
    W = N_("W")

    @cached_property
    def quarters(self) -> int:
        """Return the number of quarter turns clockwise from north."""
        return "NESW".index(self)

    @cached_property
    def step(self) -> tuple[int, int]:
        """Return the change in x and y of one step this way."""
        return ((0, -1), (1, 0), (0, 1), (-1, 0))[self.quarters]

    def turned(self, quarters: int) -> "Facing":
        """Return the facing after so many quarter turns clockwise."""
        return FACINGS[(self.quarters + quarters) % 4]


class Arc(StrEnum):
    FRONT = N_("front")
    RIGHT = N_("right")
    REAR = N_("rear")
    LEFT = N_("left")

    @cached_property
    def quarters(self) -> int:
        """Return the number of quarter turns clockwise from the front."""
        return ARCS.index(self)


class Mount(StrEnum):
    """Where a weapon can fire: in one arc, all round, or wherever a walker's head points."""

    FRONT = "front"
    RIGHT = "right"
    REAR = "rear"
    LEFT = "left"
    TURRET = N_("turret")
    HEAD = N_("head")


class Speed(StrEnum):
    STOPPED = N_("stopped")
    CAUTIOUS = N_("cautious")
    CRUISE = N_("cruise")
    HIGH = N_("high")
    ALL_OUT = N_("all-out")

    @cached_property
    def rank(self) -> int:
        return SPEEDS.index(self)


class Effort(StrEnum):
    """What a move costs (D9)."""

    FREE = N_("free")
    AUTOMATIC = N_("automatic")
    ROLL = N_("roll")


class Level(StrEnum):
    VERY_EASY = N_("very-easy")
    EASY = N_("easy")
    MODERATE = N_("moderate")
    DIFFICULT = N_("difficult")
    VERY_DIFFICULT = N_("very-difficult")
    HEROIC = N_("heroic")
    HEROIC_10 = N_("heroic+10")
    HEROIC_20 = N_("heroic+20")


class Band(StrEnum):
    """A weapon's range bands (§7)."""

    TOO_CLOSE = N_("too-close")
    POINT_BLANK = N_("point-blank")
    SHORT = N_("short")
    MEDIUM = N_("medium")
    LONG = N_("long")


class Scale(StrEnum):
    CHARACTER = N_("character")
    SPEEDER = N_("speeder")
    WALKER = N_("walker")
    STARFIGHTER = N_("starfighter")
    CAPITAL = N_("capital")
    DEATH_STAR = N_("death-star")


class Build(StrEnum):
    """Whether a figure is a character, a vehicle or a starship."""

    CHARACTER = "character"
    VEHICLE = N_("vehicle")
    STARSHIP = N_("starship")


class Nature(StrEnum):
    """What a character is, if not a living person."""

    DROID = N_("droid")
    CREATURE = N_("creature")


class Attribute(StrEnum):
    DEXTERITY = N_("dexterity")
    KNOWLEDGE = N_("knowledge")
    MECHANICAL = N_("mechanical")
    PERCEPTION = N_("perception")
    STRENGTH = N_("strength")
    TECHNICAL = N_("technical")


class Arms(StrEnum):
    """What a weapon does."""

    ENERGY = N_("energy")
    PHYSICAL = N_("physical")
    STUN = N_("stun")
    ION = N_("ion")
    MISSILE = N_("missile")
    TRACTOR = N_("tractor")
    JAMMER = N_("jammer")
    BEACON = N_("beacon")
    MELEE = N_("melee")
    GRENADE = N_("grenade")


class CalledEffect(StrEnum):
    """What a called shot or blow is meant to achieve (pp98-99)."""

    DAMAGE = "damage"
    DISARM = N_("disarm")
    PIN = N_("pin-down")
    KNOCKOUT = N_("knockout")


class Cover(StrEnum):
    NONE = N_("none")
    QUARTER = N_("quarter")
    HALF = N_("half")
    THREE_QUARTERS = N_("three-quarters")
    FULL = N_("full")


class Light(StrEnum):
    GOOD = N_("good")
    POOR = N_("poor")
    MOONLIGHT = N_("moonlight")
    DARKNESS = N_("darkness")


class Station(StrEnum):
    PILOT = N_("pilot")
    COPILOT = N_("copilot")
    GUNNER = N_("gunner")
    SHIELDS = N_("shields")
    SENSORS = N_("sensors")
    ASTROGATOR = N_("astrogator")
    PASSENGER = N_("passenger")


class Mode(StrEnum):
    """The modes of a craft's sensors (§18)."""

    PASSIVE = N_("passive")
    SCAN = N_("scan")
    SEARCH = N_("search")
    FOCUS = N_("focus")
    SILENT = N_("silent")


class Condition(StrEnum):
    """From the best to the worst, for characters and then for craft."""

    UNHARMED = N_("unharmed")
    STUNNED = N_("stunned")
    WOUNDED = N_("wounded")
    WOUNDED_TWICE = N_("wounded-twice")
    INCAPACITATED = N_("incapacitated")
    MORTALLY_WOUNDED = N_("mortally-wounded")
    DEAD = N_("dead")
    LIGHT = N_("light")
    HEAVY = N_("heavy")
    SEVERE = N_("severe")
    DESTROYED = N_("destroyed")

    @cached_property
    def rank(self) -> int:
        return CONDITIONS.index(self)


class Fate(StrEnum):
    """How a figure left the fight whole."""

    ESCAPED = N_("escaped")
    JUMPED = N_("in-hyperspace")
    SURRENDERED = N_("surrendered")
    CAPTURED = N_("captured")


class Drive(StrEnum):
    """The state of a hyperdrive."""

    SOUND = N_("sound")
    SLOW = N_("slow")
    UNSTEADY = N_("unsteady")
    BACKUP = N_("on-backup")
    OUT = N_("out")


class Policy(StrEnum):
    """A standing order."""

    NEVER = N_("never")
    AUTO = N_("auto")
    ASK = N_("ask")


class Use(StrEnum):
    """What a roll is for, which decides what may be added to it (§3)."""

    SKILL = N_("skill")
    SPECIALIZATION = N_("specialization")
    DODGE = N_("dodge")
    DAMAGE = N_("damage")
    RESISTANCE = N_("resistance")
    INITIATIVE = N_("initiative")

    @cached_property
    def broadly(self) -> "Use":
        """Return the use as the GM's modifiers class it, where a specialization is a skill."""
        return Use.SKILL if self is Use.SPECIALIZATION else self


class Circumstance(StrEnum):
    """When a bonus from armor or an item applies."""

    ALWAYS = "always"
    LOW_VISIBILITY = "low-visibility"
    FOCUS = "focus"
    """The wearer's sensor mode is focus."""
    FAST_TARGET = "fast-target"
    """The target moves over 10 metres a round."""
    ASKED = "asked"
    """The console cannot tell, so it is offered at the roll."""


class EffectKind(StrEnum):
    """The kinds of effect."""

    IONIZED = N_("ionized")
    FROZEN = N_("frozen")
    JAMMED = N_("jammed")
    OFF_BALANCE = N_("off-balance")
    SPINNING = N_("spinning")
    DOWN = N_("down")
    STUNNED = "stunned"
    DAZED = N_("stun-tally")
    UNCONSCIOUS = N_("unconscious")
    ROUSED = N_("roused")
    STABLE = N_("stable")
    TREATED = N_("medpac-used")
    NO_MEDPACS = N_("no-medpacs")
    NOT_RESTING = N_("not-resting")
    EXTRA_REST = N_("extra-rest")
    EXPLODING = N_("overloading")
    BREAKING_UP = N_("breaking-up")
    FORCE_POINT = N_("Force-Point")
    AIMING = N_("aiming")
    ENRAGED = N_("enraged")
    PLOTTING = N_("plotting")
    PLOTTED = N_("course-set")
    CUTOUT = N_("cut-out-disabled")
    RALLIED = N_("crew-resolved")
    BURNING = N_("burning")
    CONDITION = N_("condition")
    MODIFIER = N_("modifier")
    DIFFICULTY = N_("difficulty")
    CROUCHING = N_("crouching")
    LYING = N_("lying-prone")
    """By choice. `Harm.prone` is for whoever was knocked down."""
    PINNED = N_("pinned")
    ALERT = N_("not-surprised")
    DRAWN = N_("in-hand")
    DROPPED = N_("knocked-away")
    FIRED = N_("just-fired")
    EXPOSED = N_("hazard")
    DOSED = N_("poison-to-come")
    POISONED = N_("poisoned")


class Stage(StrEnum):
    """The phases of play."""

    INITIATIVE = "initiative"
    ORDER = "order"
    ACTIONS = "actions"
    END = "end"
    FREE = "free"
    OVER = "over"


FACINGS = tuple(Facing)
ARCS = tuple(Arc)
SPEEDS = tuple(Speed)
LEVELS = tuple(Level)
CONDITIONS = tuple(Condition)
WOUNDS = CONDITIONS[: CONDITIONS.index(Condition.LIGHT)]
DAMAGES = (Condition.UNHARMED, *CONDITIONS[len(WOUNDS) :])
DISABLING = frozenset((Condition.INCAPACITATED, Condition.MORTALLY_WOUNDED, Condition.DEAD, Condition.DESTROYED))
"""The conditions that put a figure out of the fight."""
AWAY = (Fate.ESCAPED, Fate.JUMPED)
"""The fates of those who have got away, and left the map."""
ERAS = ("republic", "empire", "rebellion", "new-republic", "first-order")
_SPACED = frozenset((*Level, *Band, *Scale, *Cover, *Condition, *Fate, *Drive, *EffectKind, *ERAS)) - {Band.POINT_BLANK}
"""The terms whose hyphens only make them one word of a command."""
