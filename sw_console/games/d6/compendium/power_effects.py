"""The mechanisms by which a Force power changes what the console tracks. A GM's own power uses the same ones."""

from collections.abc import Iterable
from enum import StrEnum

from attrs import frozen

from sw_console.games.d6.compendium.entry import Book, Faults, below_zero
from sw_console.games.d6.compendium.power_rolls import Step, shown_best, shown_steps
from sw_console.games.d6.compendium.skills import roll_faults, shown_rolls
from sw_console.games.d6.compendium.spans import Span
from sw_console.games.d6.state.codes import NO_DICE, Code, Rating
from sw_console.games.d6.state.enums import Condition, Scale, translate_term
from sw_console.games.d6.state.force import Burden, Gift
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

_WORDS_ROLLS = {
    "all": N_("every roll"),
    "attacks": N_("attack rolls"),
    "lightsaber damage": N_("lightsaber damage"),
    "resisting damage": N_("resisting damage"),
    "resisting the dark side": N_("resisting dark side powers"),
}
"""The rolls that a power can change, besides those that any modifier can."""
_WORDS_SOURCES = {
    "best": N_("the best Force skill"),
    "same": N_("the skill itself"),
    "linked": N_("the number of people linked"),
}
"""What a bonus can grow with, besides one of the user's skills."""


def _phrase(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)


def _scaled(book: Book, dice: Code, of: str, every: int) -> str:
    """Return an amount that is fixed, is a skill's whole code, or grows with something."""
    if not of:
        return str(dice)
    source = _(_WORDS_SOURCES[of]) if of in _WORDS_SOURCES else shown_rolls(book, [of])
    if not dice:
        return _("the dice of {source}").format(source=source)
    if of == "linked":
        return f"{dice} × {source}"
    return _("{dice} for every {every}D of {source}").format(dice=dice, every=every, source=source)


def _skill_faults(book: Book, place: str, names: Iterable[str], others: Iterable[str] = ()) -> Faults:
    known = {"", *others}
    return roll_faults(book, place, [name for name in names if name not in known])


def _below_one(**numbers: int) -> Faults:
    return ((key, _("A count must be 1 or more.")) for key, number in numbers.items() if number < 1)


class Whom(StrEnum):
    """Who gets a bonus."""

    SUBJECT = "subject"
    """The targets, or the user if the power's target is `self` or `opponents`."""
    ALLIES = "allies"
    """The user, and the targets who are on the user's side."""
    ENEMIES = "enemies"


@frozen(kw_only=True)
class Bonus:
    """A modifier to rolls, for as long as the outcome lasts."""

    to: tuple[str, ...]
    dice: Code = NO_DICE
    points: int = 0
    """Added to the total. Unlike pips, three of them never make a die."""
    of: str = ""
    """With no `dice` the bonus is this skill's whole code. With them, it is `dice` for `every` whole dice of it."""
    every: int = 1
    on: Whom = Whom.SUBJECT
    choose: int = 0
    """The user picks this many from `to`, and only those get it."""
    choose_skills: bool = False
    """The picks are skills under the attributes in `to`."""
    floor: Code = NO_DICE
    """A penalty takes no code below this."""
    adjustable: bool = False
    """The user may add less, or subtract as much, and says so when calling on the power."""
    once: bool = False
    alone: bool = False
    """It is lost if the user does anything else in the round."""
    in_trance: bool = False
    """It holds during the trance, and not after it."""
    each_dark_side_point: int = 0
    """Added to `points` for each that the user has."""

    def shown(self, book: Book) -> str:
        """Return it in the reader's language."""
        amount = _scaled(book, self.dice, self.of, self.every) if self.of else self.dice and self.dice.signed()
        rolls = ", ".join(_(_WORDS_ROLLS[to]) if to in _WORDS_ROLLS else shown_rolls(book, [to]) for to in self.to)
        if self.choose_skills:
            rolls = _("skills under {attributes}").format(attributes=rolls)
        notes = _phrase(
            self.choose and _("choose {count}").format(count=self.choose),
            self.on is Whom.ALLIES and _("for allies"),
            self.on is Whom.ENEMIES and _("for enemies"),
            self.floor and _("never below {dice}").format(dice=self.floor),
            self.adjustable and _("added or subtracted, in whole or part"),
            self.in_trance and _("during the trance"),
            self.once and _("on one roll"),
            self.alone and _("if nothing else is done that round"),
            self.each_dark_side_point and _("{points:+} a Dark Side Point").format(points=self.each_dark_side_point),
        )
        text = _("{dice} to {rolls}").format(dice=_phrase(amount, self.points and f"{self.points:+}"), rolls=rolls)
        return f"{text} ({notes})" if notes else text

    def faults(self, book: Book) -> Faults:
        """Yield whatever is wrong with it."""
        yield from _skill_faults(book, "to", self.to, _WORDS_ROLLS)
        yield from _skill_faults(book, "of", [self.of], _WORDS_SOURCES)
        yield from _below_one(every=self.every, to=len(self.to))
        yield from below_zero(choose=self.choose)
        if not (self.dice or self.points or self.of):
            yield "dice", _("This key is missing.")


@frozen(kw_only=True)
class Healing:
    """Extra natural healing rolls for the day, or an injury made lighter at once."""

    rolls: int = 0
    apart: Span | None = None
    points: int = 0
    down_to: Condition | None = None

    def shown(self, book: Book) -> str:
        """Return it in the reader's language."""
        rolls = _("healing rolls today: {rolls}, at {points:+}").format(rolls=self.rolls, points=self.points)
        return _phrase(
            self.rolls and rolls,
            self.apart and _("{time} apart").format(time=self.apart.shown()),
            self.down_to and _("the injury is lessened to: {condition}").format(condition=translate_term(self.down_to)),
        )

    def faults(self, book: Book) -> Faults:
        """Yield whatever is wrong with it."""
        yield from below_zero(rolls=self.rolls)
        if not (self.rolls or self.down_to):
            yield "rolls", _("This key is missing.")


@frozen(kw_only=True)
class Damage:
    """Harm to the subject: by dice as a bonus gives them, by the margin of the power's roll, or a set injury."""

    dice: Code = NO_DICE
    of: str = ""
    every: int = 1
    by_margin: bool = False
    """The margin is read on the damage chart, and nothing more is rolled."""
    injury: Condition | None = None
    scale: Scale = Scale.CHARACTER
    resisted_by: tuple[str, ...] = ("strength",)
    """The first of these that the victim has."""
    armor: bool = True
    energy: bool = False
    stun: bool = False
    radius: int = 0
    """It strikes every being within this many metres of the user, and the user too."""
    aimed_with: str = ""
    """A further action with this skill must hit, against a dodge or else `aim`."""
    aim: Rating | None = None
    for_each: Span | None = None
    """It comes when the outcome ends, and `dice` counts once for each such span spent in the trance."""
    for_answer: str = ""
    """The key of an answer with `each`. `dice` counts as many times as that does."""

    def shown(self, book: Book) -> str:
        """Return it in the reader's language."""
        if self.by_margin or self.injury:
            amount = translate_term(self.injury) if self.injury else _("the margin, on the damage chart")
            return _phrase(_("damage: {amount}").format(amount=amount), self.stun and _("as a stun attack"))
        return _phrase(
            _("damage: {amount}").format(amount=_scaled(book, self.dice, self.of, self.every)),
            self.for_answer and _("for each die chosen"),
            self.for_each and _("afterwards, for each {time} of trance").format(time=self.for_each.shown()),
            self.scale is not Scale.CHARACTER and _("at {scale} scale").format(scale=translate_term(self.scale)),
            self.stun and _("as a stun attack"),
            self.radius and _("to all within {metres} m").format(metres=self.radius),
            _("resisted with {skills}").format(skills=shown_best(book, self.resisted_by)),
            not self.armor and _("armor is no help"),
            self.aimed_with and _("aimed with {skill}").format(skill=shown_rolls(book, [self.aimed_with])),
        )

    def faults(self, book: Book) -> Faults:
        """Yield whatever is wrong with it."""
        yield from _skill_faults(book, "of", [self.of])
        yield from _skill_faults(book, "resisted_by", self.resisted_by)
        yield from _skill_faults(book, "aimed_with", [self.aimed_with])
        yield from _below_one(every=self.every, resisted_by=len(self.resisted_by))
        yield from below_zero(radius=self.radius, dice=self.dice.pips)
        if [bool(self.dice or self.of), self.by_margin, bool(self.injury)].count(True) != 1:
            yield "dice", _("Give exactly one of these: {keys}.").format(keys="dice/of, by_margin, injury")


class Way(StrEnum):
    """How a power moves a figure."""

    PUSH = "push"
    CARRY = "carry"
    FASTER = "faster"
    WALLS = "walls"


_WORDS_WAY = {
    Way.PUSH: N_("thrown back {metres} m and knocked down"),
    Way.CARRY: N_("moved up to {metres} m a round"),
    Way.FASTER: N_("Move +{metres}"),
    Way.WALLS: N_("runs on walls, losing {metres} m at each change of surface"),
}


@frozen(kw_only=True)
class Movement:
    """Moving the subject, or changing how it moves."""

    way: Way
    metres: int
    collision: Code = NO_DICE
    """The damage if something solid stops it."""

    def shown(self, book: Book) -> str:
        """Return it in the reader's language."""
        collision = self.collision and _("{dice} of damage if it hits something").format(dice=self.collision)
        return _phrase(_(_WORDS_WAY[self.way]).format(metres=self.metres), collision)

    def faults(self, book: Book) -> Faults:
        """Yield whatever is wrong with it."""
        return below_zero(metres=self.metres, collision=self.collision.pips)


@frozen(kw_only=True)
class Leap:
    """The difficulties of a climbing/jumping roll that the power makes possible (p169)."""

    heights: tuple[Step, ...]
    each_five_metres_more: int = 0
    each_metre_across: int = 0
    levels_downwards: int = 0

    def shown(self, book: Book) -> str:
        """Return it in the reader's language."""
        return _(
            "a jump, by its height in metres: {table}; {higher:+} for every 5 m more, {across:+} a metre across, "
            "{down:+} in level if it is only downwards"
        ).format(
            table=shown_steps(self.heights),
            higher=self.each_five_metres_more,
            across=self.each_metre_across,
            down=self.levels_downwards,
        )


class Finding(StrEnum):
    """What the user learns of a figure."""

    POSITION = "position"
    IDENTITY = "identity"
    CONDITION = "condition"
    FORCE = "force"
    ATTACKS = "attacks"


_WORDS_FINDING = {
    Finding.POSITION: N_("where it is"),
    Finding.IDENTITY: N_("who it is, if they have met"),
    Finding.CONDITION: N_("how hurt it is"),
    Finding.FORCE: N_("whether it has the Force"),
    Finding.ATTACKS: N_("its attacks, a round ahead"),
}


@frozen(kw_only=True)
class Reveal:
    """Knowledge of the target, or of every sentient being nearby, for the user's seat alone."""

    shows: tuple[Finding, ...]
    within: int = 0
    """Metres."""
    resisted_by: tuple[str, ...] = ()
    """Each being rolls the best of these against the user, and that margin picks the outcome for it."""

    def shown(self, book: Book) -> str:
        """Return it in the reader's language."""
        found = "; ".join(_(_WORDS_FINDING[each]) for each in self.shows)
        if self.resisted_by:
            resisted = _("resisted with {skills}").format(skills=shown_best(book, self.resisted_by))
            found = f"{found} ({resisted})"
        if self.within:
            return _("reveals of each being within {metres} m: {found}").format(metres=self.within, found=found)
        return _("reveals of the target: {found}").format(found=found)

    def faults(self, book: Book) -> Faults:
        """Yield whatever is wrong with it."""
        yield from _skill_faults(book, "resisted_by", self.resisted_by)
        yield from below_zero(within=self.within)
        yield from _below_one(shows=len(self.shows))


@frozen(kw_only=True)
class Strike:
    """Close combat from a distance, with the user's usual skill and damage."""

    skills: tuple[str, ...]
    metres: int | None = None
    """If it is left out, the target of the power is struck wherever it stands."""
    first_round_attacks: int | None = None
    parried_only_by_sensitives: bool = False

    def shown(self, book: Book) -> str:
        """Return it in the reader's language."""
        return _phrase(
            _("attacks from afar with {skills}").format(skills=shown_best(book, self.skills)),
            self.metres and _("as far as {metres} m").format(metres=self.metres),
            self.parried_only_by_sensitives and _("only the Force-sensitive can parry"),
        )

    def faults(self, book: Book) -> Faults:
        """Yield whatever is wrong with it."""
        yield from _skill_faults(book, "skills", self.skills)
        yield from _below_one(skills=len(self.skills))
        yield from below_zero(metres=self.metres, first_round_attacks=self.first_round_attacks)


WORDS_BURDEN = {
    Burden.WOUNDS: N_("ignores the effects of wounds"),
    Burden.STUNS: N_("ignores the effects of stuns"),
    Burden.NEW_STUNS: N_("shrugs off stuns until one would knock it out"),
    Burden.UNCONSCIOUSNESS: N_("stays awake for one more action"),
    Burden.DYING: N_("does not die of a mortal wound unless hurt again"),
    Burden.FATIGUE: N_("is rid of fatigue"),
    Burden.FIRST_FATIGUE: N_("tires only at the second failed stamina roll"),
    Burden.POISON: N_("is rid of poison"),
    Burden.SUFFOCATION: N_("breathes wherever there is oxygen"),
}


WORDS_GIFT = {
    Gift.ABSORB: N_("absorbs energy whose damage is less than the control roll"),
    Gift.REDIRECT: N_("sends the absorbed attack at the target"),
    Gift.PARRY_BOLTS: N_("can parry blaster bolts and deflect them at a target"),
    Gift.INITIATIVE: N_("chooses when to act, without rolling initiative"),
    Gift.WILLPOWER: N_("adds willpower against powers that act directly on it"),
    Gift.TRANCE: N_("lies in a trance, and can neither move nor act"),
    Gift.WAKE: N_("comes out of its trance"),
    Gift.VEILED: N_("its control roll adds to the difficulty of powers used on it"),
    Gift.HELPLESS: N_("cannot act, if it was harmed at all"),
    Gift.COMMANDED: N_("obeys the user"),
    Gift.TURNCOAT: N_("attacks its own side unless it beats the user's highest roll"),
    Gift.INTERRUPT: N_("breaks a dark side power that both the control and sense rolls beat"),
    Gift.FEED: N_("gains a Force Point and a Dark Side Point when a light side Force-user nearby earns a dark one"),
    Gift.SHARED: N_("can cover one other by touch"),
    Gift.BARRED: N_("cannot try this power again"),
}
