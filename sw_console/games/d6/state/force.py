"""What a character has going on in the Force: powers in use, their effects, and their standing with the dark side.

Times count down in rounds and name no round, so they hold from one scene to the next. An effect carries its own
figures, so a roll never needs the compendium.
"""

from enum import StrEnum
from functools import cached_property

from attrs import evolve, field, frozen

from sw_console.engine.grid import Square
from sw_console.games.d6.state.codes import NO_DICE, Code, Rating
from sw_console.games.d6.state.enums import Condition
from sw_console.i18n.translate import N_

FORCE_SKILLS = ("control", "sense", "alter")
ANY_SKILL = "any"
"""In `Sheet.powers_due`, a power that may be of any Force skill."""
THE_FORCE = N_("the Force")
"""What a power is called by somebody who feels it but did not see it used."""
LONG_AGO = 2
"""The rounds after which no power can answer an injury."""


class Burden(StrEnum):
    """What a power lets its subject ignore."""

    WOUNDS = "wounds"
    STUNS = "stuns"
    NEW_STUNS = "new-stuns"
    UNCONSCIOUSNESS = "unconsciousness"
    DYING = "dying"
    FATIGUE = "fatigue"
    FIRST_FATIGUE = "first-fatigue"
    POISON = "poison"
    SUFFOCATION = "suffocation"


class Gift(StrEnum):
    """A rule that holds for the subject, and needs no figures."""

    ABSORB = "absorb"
    REDIRECT = "redirect"
    PARRY_BOLTS = "parry-bolts"
    INITIATIVE = "initiative"
    WILLPOWER = "willpower"
    TRANCE = "trance"
    WAKE = "wake"
    VEILED = "veiled"
    HELPLESS = "helpless"
    COMMANDED = "commanded"
    TURNCOAT = "turncoat"
    INTERRUPT = "interrupt"
    FEED = "feed"
    SHARED = "shared"
    BARRED = "barred"


class Conduct(StrEnum):
    """How a Force Point was used (p88)."""

    HEROIC = "heroic"
    DRAMATIC = "dramatic"
    UNHEROIC = "unheroic"
    EVIL = "evil"
    DRAMATIC_EVIL = "dramatic-evil"


@frozen
class Boost:
    """A power's modifier to rolls. `compendium.power_effects.Bonus` describes the fields that they share."""

    to: tuple[str, ...]
    """Skills, attributes, and the special rolls that a `Bonus` can name."""
    dice: Code = NO_DICE
    points: int = 0
    of: str = ""
    """A skill of the subject's whose whole code is added, or `same` for `dice` for `every` dice of the one rolled."""
    every: int = 1
    floor: Code = NO_DICE
    once: bool = False
    alone: bool = False
    in_trance: bool = False
    against: tuple[str, ...] = ()
    """If there are any, it counts only against these opponents."""


@frozen
class FarStrike:
    """Close combat from a distance: out to `metres`, or at one `target` for as long as it stays `at` its square."""

    skills: tuple[str, ...]
    metres: int | None = None
    target: str = ""
    at: Square | None = None
    attacks_left: int | None = None
    """In the round in which it began."""
    parried_only_by_sensitives: bool = False
    for_stun: bool = False
    wounding_is_dark: bool = False


@frozen
class Load:
    """What a power holds in the air: a figure, what is painted on a square, or something that is only named."""

    metres: int
    figure: str = ""
    at: Square | None = None
    name: str = ""
    moved: bool = False
    """It has had its move for this round."""


@frozen
class PowerEffect:
    """What one use of a power is doing to the figure that has this."""

    power: str
    name: str
    """In English: it is translated when it is shown."""
    user: str
    outcome: int = 0
    """The index of the power's outcome that it came from."""
    visible: bool = False
    sustained: bool = False
    """It ends with its user's `ActivePower`."""
    left: int | None = None
    """The rounds that it still lasts, with this one."""
    for_the_fight: bool = False
    starts_in: int = 0
    age: int = 0
    total: int = 0
    """The roll that its gifts go by."""
    boosts: tuple[Boost, ...] = ()
    ignores: tuple[Burden, ...] = ()
    gifts: tuple[Gift, ...] = ()
    ends_when_hurt: bool = False
    has_spared: bool = False
    """It has made up for one failed stamina roll, so the next one tires."""
    move: int = 0
    on_walls: bool = False
    strike: FarStrike | None = None
    load: Load | None = None
    astrogation: Rating | None = None
    warns_of_attacks: bool = False
    senses: bool = False
    """It goes on looking for beings nearby."""
    sensed: tuple[str, ...] = ()
    """Those in range who have been rolled for. No view has them."""
    healing_rolls: int = 0
    healing_in: int = 0
    absorbs: str = ""
    """The largest scale of attack that it absorbs."""
    old_side: str = ""
    """The side that the figure goes back to when this ends."""


@frozen
class ActivePower:
    """A power that its user keeps up, or that goes on until it is ended."""

    power: str
    name: str
    skills: int = 0
    """How many skills it takes, each of which costs an action's penalty. It is 0 if the power is not kept up."""
    dropped_at: Condition | None = None
    visible: bool = False
    age: int = 0
    check_in: int | None = None
    """The rounds until its user must roll to hold it."""
    difficulties: tuple[int, ...] = ()
    """Those of its own rolls, for a power that is held by making them again."""
    damage: Code = NO_DICE
    """What it does to a user who loses hold of it."""


@frozen
class Ruling:
    """The answer to one of a power's questions, both by their index."""

    question: int
    answer: int
    amount: int | None = None
    """The number that the answer leaves open: a difficulty, an addition, or how many times it counts."""


@frozen
class SkillResult:
    """One Force skill's roll, and what it had to meet for each subject."""

    skill: str
    total: int
    difficulties: dict[str, int]
    unaided: dict[str, int] = field(factory=dict)
    """For a subject who added willpower, the difficulty without it."""


@frozen
class PowerUse:
    """One calling on a power: what its user asked for, what the GM ruled, and the rolls so far."""

    power: str
    name: str = ""
    targets: tuple[str, ...] = ()
    square: Square | None = None
    named: str = ""
    """A target that is not on the map."""
    up: bool = False
    slow: bool = False
    refuses_dark: bool = False
    willing: bool = False
    harmful: bool = False
    choices: tuple[str, ...] = ()
    dice: Code | None = None
    to_square: Square | None = None
    to_figure: str = ""
    height: int = 0
    rulings: tuple[Ruling, ...] = ()
    proximity: str = ""
    results: tuple[SkillResult, ...] = ()
    ready_in: int | None = None
    """Once every roll is made, the rounds until it takes effect."""
    idle: int = 0
    """The rounds that have ended since its last roll."""


@frozen
class SpentPoint:
    """A Force Point that waits for the adventure's reckoning."""

    round: int
    on: str = ""
    """The power, or the first skill that it doubled."""
    conduct: Conduct | None = None


@frozen
class Atonement:
    """How long a character has atoned for their next point."""

    minutes: int = 0
    adventures: int = 0


@frozen
class Conscience:
    """A character's record with the Force in this adventure, and their atonement."""

    spent: tuple[SpentPoint, ...] = ()
    calls: int = 0
    evil_acts: int = 0
    points_gained: int = 0
    atonement: Atonement | None = None


@frozen(slots=False)
class ForceState:
    """All that the Force is doing to and through one figure."""

    active: tuple[ActivePower, ...] = ()
    effects: tuple[PowerEffect, ...] = ()
    calling: PowerUse | None = None
    """A power that is being rolled over several rounds, or has yet to take effect."""
    tried: dict[str, int] = field(factory=dict)
    """The rounds until each power can be tried on this figure again."""
    hurt_ago: int | None = None
    """The rounds that have ended since the last injury, up to `LONG_AGO`."""
    touched: str = ""
    """Whom it has hit with a bare hand in this round."""
    battered: int = 0
    """The times that willpower was battered (p157)."""
    recovery: int = 0
    """The rounds until it gets a die back."""
    absorbed: Code = NO_DICE
    """The damage of a Force attack that it absorbed in this round, and could redirect."""
    absorbed_from: str = ""
    fed: tuple[int, ...] = ()
    """For each Force Point that feeding on the dark side gave, the rounds until it fades."""
    conscience: Conscience = Conscience()

    @cached_property
    def holding(self) -> tuple[PowerEffect, ...]:
        """Return the effects that have started."""
        return tuple(effect for effect in self.effects if not effect.starts_in)

    @cached_property
    def is_helpless(self) -> bool:
        """Return whether a trance or agony leaves the figure no move, action or reaction."""
        return bool(self.with_gift(Gift.TRANCE) or self.with_gift(Gift.HELPLESS))

    @cached_property
    def stays_on_its_feet(self) -> bool:
        """Return whether the figure acts in spite of an injury that would put it out."""
        return self.ignores(Burden.WOUNDS) or self.ignores(Burden.UNCONSCIOUSNESS)

    @cached_property
    def upkeep(self) -> int:
        """Return how many skills it has kept up since an earlier round. Each counts as an action (p155)."""
        return sum(each.skills for each in self.active if each.age)

    def ignores(self, burden: Burden) -> bool:
        return any(burden in effect.ignores for effect in self.holding)

    def with_gift(self, gift: Gift) -> PowerEffect | None:
        """Return the latest effect that has this gift, or None."""
        return next((effect for effect in reversed(self.holding) if gift in effect.gifts), None)

    def in_use(self, power: str) -> ActivePower | None:
        return next((each for each in self.active if each.power == power), None)

    def in_next_scene(self) -> "ForceState":
        """Return it without what belongs to one fight or one map. What is kept up goes on, and costs its dice."""
        if self == NO_FORCE:
            return self
        on_the_map = {each.power for each in self.effects if each.load or (each.strike and each.strike.target)}
        lasting = (
            evolve(each, starts_in=0, sensed=())
            for each in self.effects
            if not (each.for_the_fight or each.power in on_the_map or (each.left == 1 and not each.old_side))
        )
        active = tuple(evolve(each, age=max(1, each.age)) for each in self.active if each.power not in on_the_map)
        hurt_ago = None if self.hurt_ago is None else LONG_AGO
        return evolve(self.in_next_round(), active=active, effects=tuple(lasting), calling=None, hurt_ago=hurt_ago)

    def in_next_round(self) -> "ForceState":
        """Return it without what is only remembered for a round."""
        return evolve(self, touched="", absorbed=NO_DICE, absorbed_from="")


NO_FORCE = ForceState()
