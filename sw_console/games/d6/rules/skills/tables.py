"""The tables that chapter 3 gives the skills, as `data/skill_tables` has them, and finding a row by its words."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Any, TypeVar

from attrs import evolve, frozen

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.names import ambiguous, name_key
from sw_console.games.d6.state.enums import Level
from sw_console.games.d6.state.tables import SKILL_TABLE, skill_table_figures, skill_tables_data
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import wordings
from sw_console.i18n.text import quoted


class Measure(StrEnum):
    """What a table's results are read by."""

    MARGIN = "margin"
    LEVELS = "levels"
    """The levels of difficulty by which the roll succeeds."""
    PERCENT = "percent"
    """The total, as a percentage of the difficulty."""
    TOTAL = "total"


class Consequence(StrEnum):
    """What the console does with a result, besides telling it."""

    PRICE = "price"
    BUYING_PRICE = "buying-price"
    SELLING_PRICE = "selling-price"
    EDGE = "edge"
    DAMAGE_EDGE = "damage-edge"
    EDGE_EITHER_WAY = "edge-either-way"
    FATIGUE = "fatigue"
    DROWNING = "drowning"
    HIGHEST_WINS = "highest-wins"


@frozen(kw_only=True)
class Row:
    name: str
    """A few words of our own, which are shown, typed and logged."""

    @property
    def typed(self) -> str:
        """Return its name as one word of a command, in the reader's language."""
        return "-".join(_(self.name).lower().split())


@frozen(kw_only=True)
class SkillTask(Row):
    """One difficulty, in words."""

    level: Level
    points: int = 0
    """Added to the level's number."""
    up_to: int | None = None
    """The most, such as kilograms, that it covers. A typed number finds the first task that covers it."""
    minutes: int | None = None
    cost: int | None = None
    """Of the parts, as a percentage of the price."""
    mishap: int | None = None


@frozen(kw_only=True)
class Modifier(Row):
    """A circumstance. It adds points to the `roll`, or points or `levels` to the difficulty or the opponent's roll."""

    roll: int = 0
    difficulty: int = 0
    levels: int = 0
    between: tuple[int, ...] = ()
    """The book's range, of which the number is the middle, rounded up."""
    or_more: bool = False
    group: str = ""
    """Only one of a group can hold."""
    most_times: int = 1
    metres: int = 0
    """What it adds to the distance covered."""
    share: float = 0.0
    """The same, as a share of the usual distance."""

    def worth(self, amount: int) -> "Modifier":
        """Return it with the GM's own size in place of the book's. It keeps its sign."""
        key = "roll" if self.roll else "levels" if self.levels else "difficulty"
        signed = amount if getattr(self, key) > 0 else -amount
        return evolve(self, **{key: signed})  # type: ignore[arg-type]


@frozen(kw_only=True)
class Result:
    least: int | None = None
    """The least measure that earns it. The first of a table has none."""
    text: str = ""
    percent: int = 100
    """Of the market price, where the measure is the buyer's margin."""


@frozen(kw_only=True)
class Reach:
    """The distance that a success covers, as a share of Move: with the skill, and without it."""

    move: float
    untrained: float


@frozen(kw_only=True)
class SkillTable(Row):
    """One use of some skills.

    In the data, `like` takes an earlier table's tasks and modifiers, and `modifiers_of` and `results_of` only those.
    """

    skills: tuple[str, ...]
    """With none, it is for a roll of plain dice."""
    page: int
    text: str = ""
    usual: bool = False
    """It reports on a roll of its skill that names no table."""
    level: Level | None = None
    """The difficulty when no task is named."""
    harder: int = 0
    """Levels that are always added."""
    opposed_by: tuple[str, ...] = ()
    """An opponent rolls the best of these."""
    tasks: tuple[SkillTask, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    results: tuple[Result, ...] = ()
    measure: Measure = Measure.MARGIN
    gm_only: bool = False
    """The players are not told the result."""
    reach: Reach | None = None
    effect: Consequence | None = None

    def result_for(self, measure: int) -> Result | None:
        """Return the last result whose least measure this meets, or None if the table has no results."""
        return next((each for each in reversed(self.results) if each.least is None or measure >= each.least), None)


@lru_cache(maxsize=8)
def _tables_under(house_rules: tuple[tuple[str, Any], ...]) -> tuple[SkillTable, ...]:
    from sw_console.games.d6.compendium.shipped import built  # it is slow to load, and only a roll needs it

    tables, changed = skill_tables_data(), dict(house_rules)
    for path, row, key in skill_table_figures(tables) if changed else ():
        if path in changed:
            row[key] = changed[path]
            row.pop("between", None)  # the book's range no longer holds
    return tuple(built(table, SkillTable) for table in tables.values())


def all_tables(house_rules: Mapping[str, Any] | None = None) -> tuple[SkillTable, ...]:
    """Return every table, in the order of the book, as any house rules change it."""
    return _tables_under(tuple(each for each in (house_rules or {}).items() if each[0].startswith(f"{SKILL_TABLE}.")))


def tables_for(skill: str, house_rules: Mapping[str, Any] | None = None) -> list[SkillTable]:
    """Return the tables of a skill or of one of its specializations. With no skill, those for plain dice."""
    basic = skill.partition(":")[0].strip().lower()
    return [each for each in all_tables(house_rules) if (basic in each.skills if basic else not each.skills)]


R = TypeVar("R", bound=Row)


def matching(text: str, rows: Sequence[R]) -> list[R]:
    """Return the rows that a text names, in any language: by the whole name, else its words, else their starts."""
    wanted = name_key(text).split("-")
    names = [(row, [name_key(each).split("-") for each in wordings(row.name)]) for row in rows]
    for fits in (
        lambda words: words == wanted,
        lambda words: set(wanted) <= set(words),
        lambda words: all(any(word.startswith(part) for word in words) for part in wanted),
    ):
        if found := [row for row, spellings in names if any(map(fits, spellings))]:
            return found
    return []


def row_named(text: str, rows: Sequence[R], skill: str) -> R:
    """Return the one row that a text names. Raise Refusal if it names none, or several that differ in name."""
    found = matching(text, rows)
    if len({each.name for each in found}) > 1:
        raise ambiguous(text, list(dict.fromkeys(each.typed for each in found)))
    if not found:
        message = _('The tables for this roll have nothing called {text}. "difficulties {skill}" lists them.')
        raise Refusal(Kind.UNKNOWN, message.format(text=quoted(text), skill=_(skill) if skill else "1D"))
    return found[0]
