"""How hard a Force power is: each skill's difficulty, a target's resistance, and what the GM is asked (pp154-155)."""

from collections.abc import Iterator
from enum import StrEnum

from attrs import field, frozen

from sw_console.games.d6.compendium.entry import Book, Named
from sw_console.games.d6.compendium.skills import shown_rolls
from sw_console.games.d6.compendium.spans import Span
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.enums import Condition, translate_term
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


class ForceSkill(StrEnum):
    """The three skills, in the order in which they are rolled."""

    CONTROL = "control"
    SENSE = "sense"
    ALTER = "alter"


def shown_rating(rating: Rating) -> str:
    """Return a difficulty in the reader's language."""
    return translate_term(str(rating))


class Counts(StrEnum):
    """What a resisting roll does to the difficulty."""

    INSTEAD = "instead"
    ADDED = "added"
    IF_HIGHER = "if-higher"


class Resister(StrEnum):
    """Which targets get a resisting roll."""

    ANY = "any"
    UNWILLING = "unwilling"
    SENSITIVE = "force-sensitive"
    TRAINED = "force-trained"
    DODGING = "dodging"


_WORDS_COUNTS = {
    Counts.INSTEAD: N_("against the target's {skills}"),
    Counts.ADDED: N_("plus the target's {skills}"),
    Counts.IF_HIGHER: N_("or the target's {skills} if that is higher"),
}
_WORDS_RESISTER = {
    Resister.UNWILLING: N_("if it resists"),
    Resister.SENSITIVE: N_("if it is Force-sensitive"),
    Resister.TRAINED: N_("if it has Force skills"),
    Resister.DODGING: N_("if it dodges"),
}


def shown_best(book: Book, skills: tuple[str, ...]) -> str:
    """Return skills of which the best is rolled, in the reader's language."""
    return " / ".join(shown_rolls(book, [skill]) for skill in skills)


@frozen(kw_only=True)
class Resistance:
    """A roll by the target, with the best of these skills. It is no action."""

    by: tuple[str, ...] = ("control", "perception")
    counts: Counts = Counts.INSTEAD
    who: Resister = Resister.ANY
    as_one: bool = False
    """Of several targets, the best rolls for all."""

    def shown(self, book: Book) -> str:
        """Return it in the reader's language."""
        text = _(_WORDS_COUNTS[self.counts]).format(skills=shown_best(book, self.by))
        return text if self.who is Resister.ANY else f"{text} ({_(_WORDS_RESISTER[self.who])})"


@frozen(kw_only=True)
class Step:
    """A row of a table of difficulties. It holds up to `most`, or without limit if that is left out."""

    most: int | None = None
    difficulty: Rating


def shown_steps(steps: tuple[Step, ...]) -> str:
    """Return a table of difficulties as one line."""
    return ", ".join(
        f"{_('any more') if step.most is None else _('up to {most}').format(most=step.most)} "
        f"{shown_rating(step.difficulty)}"
        for step in steps
    )


class Relationship(StrEnum):
    """How the table of relationships counts."""

    NONE = "none"
    NORMAL = "normal"
    INVERSE = "inverse"
    """The table is read from its other end, so that kin are the hardest (p173)."""


@frozen(kw_only=True)
class PowerRoll:
    """The roll of one Force skill. Its base comes from one of the first four fields, an answer, or the target."""

    difficulty: Rating | None = None
    by_condition: dict[Condition, Rating] = field(factory=dict)
    """By the injury of whoever it is used on. It cannot be used in a condition that is not listed."""
    by_targets: tuple[Step, ...] = ()
    on_sensitive: Rating | None = None
    """It replaces `difficulty` for a target who is Force-sensitive."""
    resisted: Resistance | None = None
    proximity: bool = False
    relationship: Relationship = Relationship.NONE
    each_extra_target: int = 0
    each_five_metres: int = 0
    levels_unless_fallen: int = 0
    """Levels harder for a user who has not turned to the dark side."""

    @property
    def has_base(self) -> bool:
        """Return whether it has a difficulty with no question asked."""
        opposed = self.resisted and (self.resisted.counts, self.resisted.who) == (Counts.INSTEAD, Resister.ANY)
        return bool(self.difficulty or self.by_condition or self.by_targets or opposed)

    def parts(self, book: Book) -> Iterator[str]:
        """Yield each part of the difficulty in the reader's language."""
        if self.difficulty:
            yield shown_rating(self.difficulty)
        if self.on_sensitive:
            yield _("{difficulty} for a Force-sensitive target").format(difficulty=shown_rating(self.on_sensitive))
        if self.by_condition:
            yield ", ".join(
                f"{shown_rating(rating)} ({translate_term(each)})" for each, rating in self.by_condition.items()
            )
        if self.by_targets:
            yield _("by the number of targets: {table}").format(table=shown_steps(self.by_targets))
        if self.resisted:
            yield self.resisted.shown(book)
        if self.proximity:
            yield _("plus proximity")
        if self.relationship is not Relationship.NONE:
            inverse = self.relationship is Relationship.INVERSE
            yield _("plus relationship, reversed") if inverse else _("plus relationship")
        if self.each_extra_target:
            yield _("{points:+} for each further target").format(points=self.each_extra_target)
        if self.each_five_metres:
            yield _("{points:+} for every 5 metres").format(points=self.each_five_metres)
        if self.levels_unless_fallen:
            yield _("{levels:+} in level unless fallen to the dark side").format(levels=self.levels_unless_fallen)


@frozen(kw_only=True)
class Answer(Named):
    """One thing that the GM can say of the situation, and what it does to the difficulty."""

    key: str = ""
    """What an outcome calls it."""
    difficulty: Rating | None = None
    hardest: Rating | None = None
    """The GM picks from `difficulty` up to this."""
    add: int = 0
    add_most: int | None = None
    """The GM picks from `add` up to this."""
    levels: int = 0
    each: bool = False
    """The GM says how many times `add` or `levels` counts."""
    time: Span | None = None
    """It replaces the power's own time."""
    dark_side_points: int = 0
    """On top of the power's own."""

    def shown(self) -> str:
        """Return the answer and its figures in the reader's language."""
        figures = [
            " ... ".join(shown_rating(each) for each in (self.difficulty, self.hardest) if each),
            " ... ".join(f"{each:+}" for each in (self.add, self.add_most) if each),
            _("{levels:+} in level").format(levels=self.levels) if self.levels else "",
            _("Dark Side Points {points:+}").format(points=self.dark_side_points) if self.dark_side_points else "",
        ]
        shown = ", ".join(filter(None, figures))
        return f"{self.shown_name}: {shown}" if shown else self.shown_name


@frozen(kw_only=True)
class Question(Named):
    """Something that the book leaves to the GM, to be settled before the rolls."""

    answers: tuple[Answer, ...]
    sets: tuple[ForceSkill, ...] = ()
    """The rolls that take the answer's `difficulty`."""
    adds_to: tuple[ForceSkill, ...] = ()
    """The rolls that take the answer's `add` and `levels`."""
    optional: bool = False
    """It is offered and never asked. Without an answer it changes nothing."""

    def lines(self) -> Iterator[str]:
        """Yield the question, then each answer, in the reader's language."""
        yield _("{question} (optional)").format(question=self.shown_name) if self.optional else self.shown_name
        yield from (f"  {answer.shown()}" for answer in self.answers)


@frozen(kw_only=True)
class Check:
    """A further roll, to hold a power, leave it or hold it back."""

    skills: tuple[str, ...] = ("control",)
    difficulty: Rating | None = None
    """If it is left out, the power's own rolls are made again."""
    every: Span | None = None

    def shown(self, book: Book) -> str:
        """Return it in the reader's language."""
        text = _("the same rolls again")
        if self.difficulty:
            text = f"{shown_rolls(book, self.skills)} ({shown_rating(self.difficulty)})"
        return _("{roll}, at intervals of {time}").format(roll=text, time=self.every.shown()) if self.every else text
