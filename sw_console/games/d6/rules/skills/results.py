"""Telling what a roll means by its table, and applying it: prices, fatigue, drowning, and an edge on the next roll."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sw_console.engine.event import GM
from sw_console.games.d6.rules.damage.hazards import DROWNING, drowning_of
from sw_console.games.d6.rules.dice.pace import Pace
from sw_console.games.d6.rules.gear.money import set_bargain
from sw_console.games.d6.rules.skills.fatigue import tire
from sw_console.games.d6.rules.skills.situation import Situation, level_index
from sw_console.games.d6.rules.skills.tables import Consequence, Measure, SkillTable
from sw_console.games.d6.rules.transaction import D6Transaction, stored, term
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.state.enums import EffectKind, Use
from sw_console.games.d6.state.tables import Tables

PRICES = (Consequence.PRICE, Consequence.BUYING_PRICE, Consequence.SELLING_PRICE)
EDGES = (Consequence.EDGE, Consequence.DAMAGE_EDGE, Consequence.EDGE_EITHER_WAY)


class Contest(NamedTuple):
    """A finished roll, and what it was against."""

    who: Figure | str
    skill: str
    total: int
    needed: int | None
    """The difficulty, or the opponent's total."""
    other: Figure | None = None

    @property
    def margin(self) -> int:
        return self.total - (self.needed or 0)


def _measure(tables: Tables, table: SkillTable, contest: Contest) -> int:
    needed = contest.needed or 0
    if table.measure is Measure.TOTAL:
        return contest.total
    if table.measure is Measure.PERCENT:
        return 100 * contest.total // needed if needed > 0 else 100
    if table.measure is Measure.LEVELS and contest.margin >= 0:
        return level_index(tables, contest.total) - level_index(tables, needed)
    return contest.margin


def _bargain(tx: D6Transaction, table: SkillTable, contest: Contest, figure: Figure) -> dict[str, int]:
    """Set the price of the roller's next deal, and of the other's side of it. Return the percentages."""
    buying, selling = (
        result.percent if (result := table.result_for(each)) else 100 for each in (contest.margin, -contest.margin)
    )
    prices = {"buying": buying, "selling": selling}
    if table.effect is not Consequence.PRICE:
        del prices["selling" if table.effect is Consequence.BUYING_PRICE else "buying"]
    tx.tell("bargained", who=figure, other=contest.other, **prices)
    if not tx.secret and (contest.other or tx.referee.seat == GM):  # a player could choose a difficulty of nothing
        set_bargain(tx, figure.id, **prices)
        if contest.other:
            set_bargain(tx, contest.other.id, buying=prices.get("selling", 100), selling=prices.get("buying", 100))
    return prices


def _gain_edge(tx: D6Transaction, table: SkillTable, contest: Contest, figure: Figure) -> None:
    """Give the next roll half the margin, rounded away from nothing (pp35, 41, 98)."""
    points = math.ceil(abs(contest.margin) / 2) * (1 if contest.margin > 0 else -1)
    if points > 0 or (points and table.effect is Consequence.EDGE_EITHER_WAY):
        use = Use.DAMAGE if table.effect is Consequence.DAMAGE_EDGE else Use.SKILL
        tx.add_effect(figure.id, EffectKind.MODIFIER, None, name=contest.skill.partition(":")[0], points=points, on=use)
        tx.tell_sides([figure.side], "modified", who=figure, amount=f"{points:+}", use=use)


def _swim(tx: D6Transaction, figure: Figure, success: bool) -> None:
    """Start a character drowning, or end it (p57)."""
    drowning, dice = drowning_of(figure), tx.tables.dice("drowning", "penalty")
    if success and drowning:
        tx.replace_effect(figure.id, drowning, None)
        tx.tell("surfaced", who=figure)
    elif not (success or drowning):
        tx.add_effect(figure.id, EffectKind.CONDITION, None, name=DROWNING, dice=dice, tally=1)
        tx.tell("began-drowning", who=figure, dice=str(dice))


def _apply(tx: D6Transaction, situation: Situation, table: SkillTable, contest: Contest, figure: Figure) -> None:
    """Apply an effect that changes later rolls. It needs a table that was named, and a roll that is no secret."""
    success = contest.margin >= 0
    if table.effect is Consequence.DROWNING and drowning_of(figure) and not tx.secret:
        _swim(tx, figure, success)
    elif table.effect in (None, Consequence.HIGHEST_WINS) or (success and table.effect not in EDGES):
        return
    elif tx.secret or not situation.is_named:
        tx.tell_sides((), "not-applied", who=figure, what=term(table.name), meaning=term(table.text))
    elif table.effect in EDGES:
        _gain_edge(tx, table, contest, figure)
    elif table.effect is Consequence.FATIGUE:
        tire(tx, figure)
    else:
        _swim(tx, figure, success)


def metres_covered(situation: Situation, figure: Figure, skill: str) -> int | None:
    """Return how far a climb or a jump goes if it succeeds, or None for any other roll (p56)."""
    if not (situation.table and (reach := situation.table.reach)):
        return None
    basic = skill.partition(":")[0]
    is_trained = basic in figure.sheet.skills or skill in figure.sheet.skills
    usual = math.ceil(figure.sheet.move * (reach.move if is_trained else reach.untrained))
    return max(1, usual + sum(each.metres + math.ceil(usual * each.share) for each in situation.modifiers))


def _tell_of_all(tx: D6Transaction, contests: Sequence[Contest], type: str, /, **values: object) -> None:
    """Log an event that names some opponents, for the sides that know the roller and every opponent."""
    figures = [each for contest in contests for each in (contest.who, contest.other) if isinstance(each, Figure)]
    tx.referee.tell(type, tx.audience(figures), **stored({"who": contests[0].who, **values}))


def _names(contests: Iterable[Contest]) -> str | None:
    return ", ".join(each.other.name for each in contests if each.other) or None


def _sum_up(tx: D6Transaction, contests: Sequence[Contest]) -> None:
    """Tell who of several opponents was not beaten, and report each one's roll."""
    unbeaten = _names(each for each in contests if each.margin < 0)
    _tell_of_all(tx, contests, "not-beaten" if unbeaten else "beat-them-all", names=unbeaten)
    rolls = {each.other.id: {"total": each.needed, "success": each.margin < 0} for each in contests if each.other}
    tx.referee.report(opponents=rolls)


def _tell_results(tx: D6Transaction, table: SkillTable, contests: Sequence[Contest], *, gm_only: bool) -> str:
    """Tell each result of the table once, with the opponents that it holds for. Return the roller's worst."""
    alike: dict[str, list[Contest]] = {}
    for contest in sorted(contests, key=lambda each: each.margin):
        if (result := table.result_for(_measure(tx.tables, table, contest))) and result.text:
            alike.setdefault(result.text, []).append(contest)
    for text, those in alike.items():
        if gm_only:
            tx.tell_sides((), "roll-meaning", who=those[0].who, other=_names(those), meaning=term(text))
        else:
            _tell_of_all(tx, contests, "roll-meaning", other=_names(those), meaning=term(text))
    return next(iter(alike), "")


def tell_meaning(tx: D6Transaction, situation: Situation, contests: Sequence[Contest]) -> dict[str, object]:
    """Tell and apply what a roll means by its table, and return that for the reply's data.

    There is a contest for each opponent. Whatever lasts is decided by the best of them.
    """
    table, contest = situation.table, min(contests, key=lambda each: each.margin)
    if len(contests) > 1:
        _sum_up(tx, contests)
    if table is None or (contest.needed is None and table.measure is not Measure.TOTAL):
        return {}
    data: dict[str, object] = {}
    # A roll that the GM calls for with only a difficulty may be about anything, so its usual table may not fit.
    is_a_guess = tx.referee.seat == GM and not (situation.is_named or contest.other)
    meaning = _tell_results(tx, table, contests, gm_only=table.gm_only or is_a_guess)
    if meaning and (tx.referee.seat == GM or not table.gm_only):
        data["meaning"] = meaning
    if table.effect is Consequence.HIGHEST_WINS and contest.other:
        tx.tell("highest-roll", who=contest.who if contest.margin >= 0 else contest.other)
    if isinstance(contest.who, str):
        return data
    figure = tx[contest.who.id]
    if table.effect in PRICES:  # with nobody to haggle with, the roll may be about anything
        return {**_bargain(tx, table, contest, figure)} if contest.other or situation.is_named else data
    if contest.margin >= 0 and (metres := metres_covered(situation, figure, contest.skill)):
        tx.tell("distance-covered", who=figure, metres=metres)
        data["metres"] = metres
    _apply(tx, situation, table, contest, figure)
    return data


def tell_time_and_cost(tx: D6Transaction, situation: Situation, pace: Pace, who: Figure | str) -> None:
    """Tell how long a task took and what its parts cost, where its table or its pace says."""
    task = situation.task
    if task and task.minutes:
        tx.tell("task-time", who=who, minutes=pace.minutes(task.minutes))
        tx.referee.report(minutes=pace.minutes(task.minutes))
    elif pace.rushed:
        tx.tell("task-rushed", who=who)
    elif pace.doublings:
        tx.tell("task-prepared", who=who, count=pace.minutes(1))
    if task and task.cost:
        tx.tell("task-cost", who=who, cost=task.cost, mishap=task.mishap)
