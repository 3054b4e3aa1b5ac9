"""Force powers (pp154-175)."""

from collections.abc import Collection, Iterator
from enum import StrEnum
from typing import Any, ClassVar

from attrs import frozen

from sw_console.games.d6.compendium.entry import (
    Book,
    Entry,
    Faults,
    Named,
    below_zero,
    missing_entries,
    row,
    shown_name_of,
)
from sw_console.games.d6.compendium.power_effects import Leap
from sw_console.games.d6.compendium.power_outcomes import Outcome
from sw_console.games.d6.compendium.power_rolls import Check, ForceSkill, PowerRoll, Question
from sw_console.games.d6.compendium.skills import roll_faults, shown_rolls
from sw_console.games.d6.compendium.spans import ONE_ROUND, Span
from sw_console.games.d6.state.codes import NO_DICE, Code
from sw_console.games.d6.state.enums import Condition
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import N_


class Target(StrEnum):
    """What a power is used on."""

    SELF = "self"
    BEING = "being"
    """Somebody else who is alive, and so no droid."""
    BEINGS = "beings"
    FIGURE = "figure"
    """Any other character, droids too."""
    FIGURES = "figures"
    OPPONENTS = "opponents"
    """The effect is on the user, and counts against these figures."""
    ANYTHING = "anything"
    """A figure of any kind, a square, or something that is only named."""


class Reach(StrEnum):
    """How near the target must be."""

    ANY = "any"
    SIGHT = "sight"
    TOUCH = "touch"
    GRIP = "grip"
    """Touch, which in a fight takes a brawling hit in the same round."""


class Timing(StrEnum):
    """When a power can be used."""

    ACTION = "action"
    REACTION = "reaction"
    """As an action, or in place of a dodge."""
    AFTER_ABSORBING = "after-absorbing"
    AFTER_INJURY = "after-injury"
    ON_PASSING_OUT = "on-passing-out"
    ON_DEATH = "on-death"
    UNHURT = "unhurt"
    CALM = "calm"
    IN_FIGHT = "in-fight"
    INVOLUNTARY = "involuntary"


class Users(StrEnum):
    """Who can use a power."""

    ANY = "any"
    FALLEN = "fallen"
    NOT_FALLEN = "not-fallen"


class Misuse(StrEnum):
    """A use that earns a Dark Side Point, of a power that has no Warning."""

    KILLING = "killing"
    ATTACKING = "attacking"
    WOUNDING = "wounding"
    BYSTANDER = "bystander"


_WORDS: dict[StrEnum, str] = {
    Target.SELF: N_("the user"),
    Target.BEING: N_("one living being"),
    Target.BEINGS: N_("one or more living beings"),
    Target.FIGURE: N_("one being or droid"),
    Target.FIGURES: N_("one or more beings or droids"),
    Target.OPPONENTS: N_("the user, against chosen opponents"),
    Target.ANYTHING: N_("a being, thing or place"),
    Reach.SIGHT: N_("in line of sight"),
    Reach.TOUCH: N_("by touch"),
    Reach.GRIP: N_("by touch, which in a fight takes a brawling hit"),
    Timing.REACTION: N_("also as a reaction"),
    Timing.AFTER_ABSORBING: N_("just after absorbing a Force attack"),
    Timing.AFTER_INJURY: N_("in the round of the injury or the next"),
    Timing.ON_PASSING_OUT: N_("as the first action of the round after being knocked out"),
    Timing.ON_DEATH: N_("at the moment of death"),
    Timing.UNHURT: N_("before any damage is taken"),
    Timing.CALM: N_("never in danger"),
    Timing.IN_FIGHT: N_("once a fight has begun"),
    Timing.INVOLUNTARY: N_("unbidden, in a fit of rage"),
    Users.FALLEN: N_("Only for those who have fallen to the dark side."),
    Users.NOT_FALLEN: N_("Not for those who have fallen to the dark side."),
    Misuse.KILLING: N_("Killing with it earns a Dark Side Point."),
    Misuse.ATTACKING: N_("Attacking with it earns a Dark Side Point."),
    Misuse.WOUNDING: N_("Doing worse than stun with it earns a Dark Side Point."),
    Misuse.BYSTANDER: N_("Hitting anyone but the attacker earns a Dark Side Point."),
}


def _words(term: StrEnum | None) -> str:
    """Return a term in the reader's language, or "" for a default that goes without saying."""
    return _(_WORDS[term]) if term is not None and term in _WORDS else ""


@frozen(kw_only=True)
class Power(Entry):
    """A Force power: the rolls that call on it, its limits, and its table of results."""

    kind: ClassVar[str] = N_("power")
    control: PowerRoll | None = None
    sense: PowerRoll | None = None
    alter: PowerRoll | None = None
    questions: tuple[Question, ...] = ()
    requires: tuple[str, ...] = ()
    users: Users = Users.ANY

    time: Span = ONE_ROUND
    timing: Timing = Timing.ACTION
    once_in: Span | None = None
    force_points: int = 0
    """Spent if it succeeds."""
    force_points_return: bool = False
    """The spending always counts as heroic."""
    dark_side_points: int = 0
    """Those of its Warning, earned whether or not it succeeds."""
    misuse: Misuse | None = None

    target: Target = Target.SELF
    reach: Reach = Reach.ANY
    willing: bool = False
    """The target must agree."""
    most_targets_unless_fallen: int | None = None
    most_linked_by: tuple[ForceSkill, ...] = ()
    """The user and the targets number at most the dice of the lowest of these."""
    dice_each_extra_target: Code = NO_DICE
    mental: bool = False
    """It works on the mind, which some species resist."""
    visible: bool = False
    """Onlookers can tell that it was used."""

    keep_up: bool = False
    always_up: bool = False
    dropped_at: Condition = Condition.STUNNED
    """A new injury this bad or worse ends it, if it is kept up."""
    renewed_when_hurt: bool = False
    """A new injury calls for its rolls again."""
    upkeep: Check | None = None
    to_end: Check | None = None
    to_hold_back: Check | None = None
    rounds_a_character_point: int = 0
    """Each that is spent makes it last this much longer."""

    margin_of: ForceSkill | None = None
    """The roll that picks the outcome. It is the last, unless this names another."""
    leap: Leap | None = None
    outcomes: tuple[Outcome, ...] = ()
    """From the lowest threshold to the highest."""
    notes: tuple[Named, ...] = ()
    """Further rules, which are the GM's to apply."""

    @property
    def rolls(self) -> dict[ForceSkill, PowerRoll]:
        """Return the roll of each skill that it uses, in the order in which they are made."""
        rolls = zip(ForceSkill, (self.control, self.sense, self.alter), strict=True)
        return {skill: roll for skill, roll in rolls if roll}

    @property
    def deciding_skill(self) -> ForceSkill | None:
        """Return the skill whose margin picks the outcome, or None if it rolls none."""
        return self.margin_of or next(reversed(self.rolls), None)

    @property
    def is_applied(self) -> bool:
        """Return whether it changes anything that the console tracks, and is not only reported."""
        return any(outcome.is_applied for outcome in self.outcomes)

    def outcome(self, total: int, difficulty: int, *, success: bool, answers: Collection[str] = ()) -> Outcome | None:
        """Return the last row that the deciding roll and the keys of the answers reach, or None."""
        rows = (each for each in reversed(self.outcomes) if each.failed != success and each.answer in ("", *answers))
        return next((each for each in rows if each.holds(total, difficulty)), None)

    def facts(self) -> dict[str, Any]:
        skills = [str(skill) for skill in self.rolls]
        return {"skills": skills, "keep_up": self.keep_up, "requires": sorted(self.requires)}

    def tags(self) -> Iterator[str]:
        yield from self.rolls
        if self.keep_up:
            yield N_("kept up")
        if self.dark_side_points or self.users is Users.FALLEN:
            yield N_("dark side")

    def details(self, book: Book) -> Iterator[str]:
        yield from self._difficulty_lines(book)
        yield row(_("Requires"), *(shown_name_of(book, self.kind, key) for key in self.requires))
        yield row(_("Used on"), _words(self.target), _words(self.reach), self.willing and _("who must be willing"))
        if self.most_targets_unless_fallen:
            yield row(_("Most targets, unless fallen to the dark side"), self.most_targets_unless_fallen)
        yield row(_("For each further target"), self.dice_each_extra_target)
        once = self.once_in and _("once in {time}").format(time=self.once_in.shown())
        yield row(_("Time to use"), self.time.shown(), _words(self.timing), once)
        if self.keep_up:
            yield _("It must be kept up.") if self.always_up else _("It can be kept up.")
        checks = {_("To hold it"): self.upkeep, _("To end it"): self.to_end, _("To hold it back"): self.to_hold_back}
        yield from (row(label, check.shown(book)) for label, check in checks.items() if check)
        yield row(_("Force Points that it costs"), self.force_points)
        yield row(_("Warning! Dark Side Points for using it"), self.dark_side_points)
        yield from (_words(self.users), _words(self.misuse))
        yield from self._outcome_lines(book)
        yield row(_("Further rounds for each Character Point"), self.rounds_a_character_point)
        yield from (f"{note.shown_name}: {note.shown_text}" for note in self.notes)

    def _difficulty_lines(self, book: Book) -> Iterator[str]:
        for skill, roll in self.rolls.items():
            asked = [] if roll.has_base else [_("as answered below")]
            yield row(shown_rolls(book, [skill]).capitalize(), "; ".join((*asked, *roll.parts(book))))
        for question in self.questions:
            yield from question.lines()

    def _outcome_lines(self, book: Book) -> Iterator[str]:
        answers = {answer.key: answer.shown_name for each in self.questions for answer in each.answers}
        for outcome in self.outcomes:
            heading = f"{outcome.heading()} ({answers[outcome.answer]})" if outcome.answer else outcome.heading()
            yield row(heading if self.rolls else _("If it breaks out"), outcome.shown(book))
        yield row(_("The margin is that of"), self.margin_of and shown_rolls(book, [self.margin_of]))
        if self.leap:
            yield row(_("Then"), self.leap.shown(book))

    def faults(self, book: Book) -> Faults:
        yield from missing_entries(book, "requires", self.kind, self.requires)
        if self._requires_itself(book):
            yield "requires", _("These prerequisites lead back to the power itself, so nobody could learn it.")
        yield from below_zero(
            force_points=self.force_points,
            dark_side_points=self.dark_side_points,
            rounds_a_character_point=self.rounds_a_character_point,
            most_targets_unless_fallen=self.most_targets_unless_fallen,
        )
        if self.always_up and not self.keep_up:
            yield "keep_up", _("This key is missing.")
        yield from self._roll_faults(book)
        yield from self._question_faults()
        yield from self._outcome_faults(book)

    def _requires_itself(self, book: Book) -> bool:
        seen: set[str] = set()
        waiting = list(self.requires)
        while waiting:
            power = book.find(self.kind, waiting.pop())
            if isinstance(power, Power) and power.key not in seen:
                seen.add(power.key)
                waiting += power.requires
        return self.key in seen

    def _roll_faults(self, book: Book) -> Faults:
        if not self.rolls and self.timing is not Timing.INVOLUNTARY:
            yield "control", _("A power needs a roll of control, sense or alter.")
        answered = {skill for question in self.questions if not question.optional for skill in question.sets}
        for skill, roll in self.rolls.items():
            if not roll.has_base and skill not in answered:
                yield f"{skill}.difficulty", _("This key is missing.")
            if roll.resisted:
                yield from roll_faults(book, f"{skill}.resisted.by", roll.resisted.by)
        for place, check in {"upkeep": self.upkeep, "to_end": self.to_end, "to_hold_back": self.to_hold_back}.items():
            yield from roll_faults(book, f"{place}.skills", check.skills if check else ())
        yield from self._unrolled("margin_of", [self.margin_of] if self.margin_of else [])

    def _unrolled(self, place: str, skills: Collection[ForceSkill]) -> Faults:
        for skill in skills:
            if skill not in self.rolls:
                yield place, _("This power has no roll of {skill}.").format(skill=skill)

    def _question_faults(self) -> Faults:
        for index, question in enumerate(self.questions):
            place = f"questions[{index}]"
            yield from self._unrolled(f"{place}.sets", question.sets)
            yield from self._unrolled(f"{place}.adds_to", question.adds_to)
            if not question.answers:
                yield f"{place}.answers", _("This key is missing.")
            for number, answer in enumerate(question.answers):
                if question.sets and not answer.difficulty:
                    yield f"{place}.answers[{number}].difficulty", _("This key is missing.")
            if not question.adds_to and any(answer.add or answer.levels for answer in question.answers):
                yield f"{place}.adds_to", _("This key is missing.")

    def _outcome_faults(self, book: Book) -> Faults:
        keys = {answer.key for question in self.questions for answer in question.answers}
        reached: dict[tuple[bool, str], tuple[int, int]] = {}
        for index, outcome in enumerate(self.outcomes):
            place = f"outcomes[{index}]"
            yield from ((f"{place}.{key}", cause) for key, cause in outcome.faults(book))
            if outcome.answer and outcome.answer not in keys:
                yield f"{place}.answer", _("No answer has the key {key}.").format(key=quoted(outcome.answer))
            if outcome.damage and outcome.damage.for_answer not in {"", *keys}:
                key = quoted(outcome.damage.for_answer)
                yield f"{place}.damage.for_answer", _("No answer has the key {key}.").format(key=key)
            table, threshold = (outcome.failed, outcome.answer), (outcome.times, outcome.margin)
            if table in reached and threshold <= reached[table]:
                yield f"{place}.margin", _("Each outcome needs a higher threshold than the one before it.")
            reached[table] = threshold
