"""A skill's tables in words, for the menus and for `difficulties`."""

from collections.abc import Iterator

from sw_console.games.d6.rules.skills.tables import Measure, Modifier, Result, SkillTable, SkillTask
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.state.tables import Tables
from sw_console.games.d6.translation import _


def task_words(tables: Tables, task: SkillTask) -> str:
    """Return a task's level and number, as in `difficult 18`."""
    level = translate_term(task.level) + (f"{task.points:+}" if task.points else "")
    return f"{level} {tables.number(task.level) + task.points}"


def modifier_words(modifier: Modifier) -> str:
    """Return what a circumstance does, as in `difficulty +8 (5 to 10)`."""
    if modifier.levels:
        return _("levels {amount}").format(amount=f"{modifier.levels:+}")
    words = _("roll {amount}") if modifier.roll else _("difficulty {amount}")
    words = words.format(amount=f"{modifier.roll or modifier.difficulty:+}")
    if modifier.between:
        return "{} ({}-{})".format(words, *modifier.between)
    return _("{amount} or more").format(amount=words) if modifier.or_more else words


def _result_line(table: SkillTable, result: Result) -> str:
    least = _("less") if result.least is None else f"{result.least}{'%' * (table.measure is Measure.PERCENT)}"
    return f"  {least:>5}  " + (_(result.text) if result.text else f"{result.percent}%")


def table_lines(tables: Tables, table: SkillTable) -> Iterator[str]:
    """Yield a whole table, with the words that choose each of its rows."""
    yield _("use={name} (page {page})").format(name=table.typed, page=table.page)
    yield from [f"  {_(table.text)}"] if table.text else ()
    if table.level:
        yield "  " + _("Difficulty: {level}").format(level=translate_term(table.level))
    if table.opposed_by:
        yield "  " + _("Opposed by: {skills}").format(skills=_(" or ").join(map(_, table.opposed_by)))
    yield from (f"  {_('task={name}').format(name=each.typed)}: {task_words(tables, each)}" for each in table.tasks)
    yield from (f"  {_('given={name}').format(name=each.typed)}: {modifier_words(each)}" for each in table.modifiers)
    headings = {
        Measure.MARGIN: _("By the margin, from:")
        if any(each.text for each in table.results)
        else _("The price, by the buyer's margin, from:"),
        Measure.LEVELS: _("By the levels to spare, from:"),
        Measure.PERCENT: _("By the share of the difficulty rolled, from:"),
        Measure.TOTAL: _("By the total, from:"),
    }
    yield from [f"  {headings[table.measure]}"] if table.results else ()
    yield from (_result_line(table, each) for each in reversed(table.results))
