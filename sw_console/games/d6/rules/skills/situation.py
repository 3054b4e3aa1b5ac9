"""The table, the task and the circumstances that were named for a roll, and what they make of its check."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.amounts import whole_number
from sw_console.games.d6.rules.dice.abilities import rated
from sw_console.games.d6.rules.dice.pool import Part
from sw_console.games.d6.rules.skills.tables import Modifier, SkillTable, SkillTask, row_named, tables_for
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.codes import MOST_NUMBER, Rating, code
from sw_console.games.d6.state.enums import LEVELS, Level
from sw_console.games.d6.state.tables import Tables
from sw_console.games.d6.translation import _

_MOST_GIVEN = 30
_HEROIC = LEVELS.index(Level.HEROIC)


class Situation(NamedTuple):
    table: SkillTable | None = None
    task: SkillTask | None = None
    modifiers: tuple[Modifier, ...] = ()
    is_named: bool = False
    """False if the table is only the skill's usual one. It then reports, but changes no later roll."""


NO_SITUATION = Situation()


def _task_named(text: str, tasks: Sequence[SkillTask], skill: str) -> SkillTask:
    """Return the task that some words name, or the first that covers a number, such as `180` or `180kg`."""
    sized, number = [each for each in tasks if each.up_to], text.lower().removesuffix("kg").strip(" -")
    if not (sized and number.isdecimal()):
        return row_named(text, tasks, skill)
    amount = whole_number(number, 0, sized[-1].up_to or 0)
    return next(each for each in sized if amount <= (each.up_to or 0))


def _modifier_named(text: str, table: SkillTable, skill: str) -> Modifier:
    words, colon, amount = text.partition(":")
    modifier = row_named(words, table.modifiers, skill)
    return modifier.worth(whole_number(amount.lstrip("+-"), 0, MOST_NUMBER)) if colon else modifier


def _in_table(table: SkillTable, task: SkillTask | None, given: list[str], skill: str) -> Situation:
    return Situation(table, task, tuple(_modifier_named(each, table, skill) for each in given), is_named=True)


def read_situation(battle: Battle, skill: str, use: str, task: str, given: str) -> Situation:
    """Return what the words after `use=`, `task=` and `given=` name. Any of them that fits one table chooses it.

    Raise Refusal or ValueError if they name nothing, or could be in several tables.
    """
    tables = tables_for(skill, battle.house_rules)
    listed = [each.strip() for each in given.split(",") if each.strip()]
    if not (use or task or listed):
        return Situation(next((each for each in tables if each.usual), None))
    if not tables:
        message = _("The book has no table for {skill}. Give a difficulty, and any modifier after the skill.")
        raise Refusal(Kind.UNKNOWN, message.format(skill=_(skill)))
    if len(listed) > _MOST_GIVEN:
        raise ValueError(_("A roll can have {most} circumstances at most.").format(most=_MOST_GIVEN))
    tables = [row_named(use, tables, skill)] if use else tables
    chosen = _task_named(task, [each for table in tables for each in table.tasks], skill) if task else None
    fitting, refusals = [], []
    for table in (each for each in tables if chosen is None or chosen in each.tasks):
        try:
            fitting.append(_in_table(table, chosen, listed, skill))
        except Refusal as refusal:
            refusals.append(refusal)
    if not fitting:
        raise min(refusals, key=lambda each: each.kind is Kind.UNKNOWN)
    if len({each.modifiers for each in fitting}) > 1:
        names = ", ".join(each.table.typed for each in fitting if each.table)
        raise Refusal(
            Kind.AMBIGUOUS, _("That depends on what the roll is for. Add use= and one of: {names}.").format(names=names)
        )
    return fitting[0]


def situation_faults(situation: Situation) -> Iterator[str]:
    """Yield a message for each circumstance that is given too often, or with another that rules it out."""
    times = Counter(each.name for each in situation.modifiers)
    groups: dict[str, Modifier] = {}
    for each in {each.name: each for each in situation.modifiers}.values():
        if times[each.name] > each.most_times:
            yield _("This is given more often than it can count: {name}.").format(name=_(each.name))
        if each.group and (other := groups.setdefault(each.group, each)) is not each:
            yield _("Only one of these can hold: {first}; {second}.").format(first=_(other.name), second=_(each.name))


def _step_above_heroic(tables: Tables) -> int:
    return max(1, tables.number(Level.HEROIC_10) - tables.number(Level.HEROIC))


def level_index(tables: Tables, total: int) -> int:
    """Return which level of difficulty a number is in, from 0 for Very Easy, and on past Heroic."""
    index = LEVELS.index(tables.level(Rating(max(0, total))))
    if index < _HEROIC:
        return index
    return index + max(0, total - int(tables["difficulty_band"][Level.HEROIC])) // _step_above_heroic(tables)


def _level_number(tables: Tables, index: int) -> int:
    beyond = max(0, index - _HEROIC)
    return tables.number(LEVELS[max(0, index - beyond)]) + beyond * _step_above_heroic(tables)


def _at_random(battle: Battle, part: Part, level: Level) -> Part:
    """Return a level's difficulty as dice to roll (p78). Whatever lies beyond Heroic stays as points."""
    row = battle.tables["random_difficulty"]
    rolled = level if level in row else Level.HEROIC
    return part._replace(dice=code(row[rolled]), points=part.points - battle.tables.number(rolled))


def opposing_parts(
    battle: Battle, situation: Situation, start: int | None = None, more_levels: Sequence[tuple[str, int]] = ()
) -> list[Part]:
    """Return what the circumstances add to a difficulty whose number is `start`, or to an opponent's roll.

    A level is worth the gap to the next one. For an opponent, the count starts from Moderate.
    """
    tables, table = battle.tables, situation.table
    index = LEVELS.index(Level.MODERATE) if start is None else level_index(tables, start)
    shifts = [(table.name, table.harder)] if table else []
    shifts += [*((each.name, each.levels) for each in situation.modifiers), *more_levels]
    parts = []
    for name, levels in shifts:
        parts.append(Part(name, points=_level_number(tables, index + levels) - _level_number(tables, index)))
        index += levels
    return [*parts, *(Part(each.name, points=each.difficulty) for each in situation.modifiers)]


def difficulty_parts(
    battle: Battle, situation: Situation, difficulty: Rating | None, more_levels: Sequence[tuple[str, int]] = ()
) -> list[Part]:
    """Return a roll's difficulty with its modifiers, or nothing if it has none. A typed one replaces the task's."""
    table, task = situation.table, situation.task
    level = task.level if task else table.level if table else None
    if (rating := difficulty or (Rating(level) if level else None)) is None:
        return []
    base = rated(battle, rating, task.name if task else "")
    base = base._replace(points=base.points + (task.points if task and not difficulty else 0))
    modifiers = opposing_parts(battle, situation, base.points, more_levels)
    if battle.options.get("random_difficulty") == "on" and isinstance(rating.value, Level):
        base = _at_random(battle, base, rating.value)
    return [base, *modifiers]


def helping_parts(situation: Situation) -> list[Part]:
    """Return what the circumstances add to the roll itself."""
    return [Part(each.name, points=each.roll) for each in situation.modifiers]
