"""What comes of a Force power: the rows of its table of results."""

from collections.abc import Iterator
from enum import StrEnum

from attrs import frozen

from sw_console.games.d6.compendium.entry import Book, Faults, Named, below_zero
from sw_console.games.d6.compendium.power_effects import (
    WORDS_BURDEN,
    WORDS_GIFT,
    Bonus,
    Damage,
    Healing,
    Movement,
    Reveal,
    Strike,
)
from sw_console.games.d6.compendium.power_rolls import shown_rating
from sw_console.games.d6.compendium.spans import Span
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.force import Burden, Gift
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


class Until(StrEnum):
    """An end that is no fixed time. Such a power costs no dice unless it is also kept up."""

    ENDED = "ended"
    FIGHT_ENDS = "fight-ends"
    TRANCE_REPAID = "trance-repaid"
    """Its bonuses start when the trance ends, and last as long as the trance did."""


_WORDS_UNTIL = {
    Until.ENDED: N_("until it is ended"),
    Until.FIGHT_ENDS: N_("until the fight ends"),
    Until.TRANCE_REPAID: N_("the bonus follows the trance, for as long as that lasted"),
}


@frozen(kw_only=True)
class Outcome(Named):
    """One row of a power's results: when it holds, for how long, and what it does. Its `text` is the report."""

    name: str = ""
    margin: int = 0
    """The least by which the roll beat the difficulty or, if `failed`, missed it."""
    times: int = 0
    """The roll must also be this many times the difficulty."""
    failed: bool = False
    answer: str = ""
    """The key of an answer that must have been given."""

    lasts: Span | None = None
    """Counting the present round. Without this or `until`, it lasts the round, or while the power is kept up."""
    until: Until | None = None
    from_next_round: bool = False

    bonuses: tuple[Bonus, ...] = ()
    ignores: tuple[Burden, ...] = ()
    gifts: tuple[Gift, ...] = ()
    healing: Healing | None = None
    damage: Damage | None = None
    movement: Movement | None = None
    reveal: Reveal | None = None
    strike: Strike | None = None
    astrogation: Rating | None = None
    """The difficulty of the next astrogation roll."""

    def _mechanisms(self) -> dict[str, Bonus | Healing | Damage | Movement | Reveal | Strike]:
        """Return the mechanisms that have figures, each by its place in the file."""
        single: dict[str, Healing | Damage | Movement | Reveal | Strike | None] = {
            "healing": self.healing,
            "damage": self.damage,
            "movement": self.movement,
            "reveal": self.reveal,
            "strike": self.strike,
        }
        bonuses = {f"bonuses[{index}]": bonus for index, bonus in enumerate(self.bonuses)}
        return {**bonuses, **{place: each for place, each in single.items() if each}}

    @property
    def is_applied(self) -> bool:
        """Return whether it changes anything that the console tracks, and is not only a report."""
        return bool(self._mechanisms() or self.ignores or self.gifts or self.astrogation)

    def holds(self, total: int, difficulty: int) -> bool:
        """Return whether a roll reaches this row's threshold."""
        if self.failed:
            return not self.margin or difficulty - total >= self.margin
        return total - difficulty >= self.margin and total >= difficulty * self.times

    def heading(self) -> str:
        """Return the row's threshold in the reader's language."""
        if self.failed:
            return _("Failure by {margin} or more").format(margin=self.margin) if self.margin else _("On a failure")
        if self.times:
            return _("At {times} times the difficulty").format(times=self.times)
        return _("Success by {margin} or more").format(margin=self.margin) if self.margin else _("On a success")

    def shown(self, book: Book) -> str:
        """Return what it does, and for how long, in the reader's language. It is empty if it does nothing."""
        effects = "; ".join(self._effects(book))
        times = [_("from the next round")] if self.from_next_round else []
        if self.lasts:
            times.append((_("for {time}") if effects else _("lasts {time}")).format(time=self.lasts.shown()))
        if self.until is Until.TRANCE_REPAID:  # its words are a clause of their own
            return "; ".join(filter(None, (effects, *times, _(_WORDS_UNTIL[self.until]))))
        if self.until:
            times.append(_(_WORDS_UNTIL[self.until]))
        return ", ".join(filter(None, (effects, *times)))

    def _effects(self, book: Book) -> Iterator[str]:
        if self.text:
            yield self.shown_text.rstrip(".")
        yield from (each.shown(book) for each in self._mechanisms().values())
        yield from (_(WORDS_BURDEN[each]) for each in self.ignores)
        yield from (_(WORDS_GIFT[each]) for each in self.gifts)
        if self.astrogation:
            yield _("the astrogation roll becomes {difficulty}").format(difficulty=shown_rating(self.astrogation))

    def faults(self, book: Book) -> Faults:
        """Yield whatever is wrong with it."""
        yield from below_zero(margin=self.margin, times=self.times)
        if self.lasts and self.until:
            yield "until", _("Give exactly one of these: {keys}.").format(keys="lasts, until")
        for place, mechanism in self._mechanisms().items():
            yield from ((f"{place}.{key}", cause) for key, cause in mechanism.faults(book))
