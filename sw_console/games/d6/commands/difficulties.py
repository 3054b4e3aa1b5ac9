"""The query that lists a skill's tables."""

from attrs import frozen

from sw_console.engine.command import Context, Query, Report
from sw_console.engine.parsing.grammar import Argument, argument
from sw_console.games.d6.commands.roll_syntax import find_skill, skill_words
from sw_console.games.d6.rules.skills.tables import all_tables, tables_for
from sw_console.games.d6.state.codes import WHOLE_SUM
from sw_console.games.d6.text.skill_tables import table_lines
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


def _skills_with_tables() -> list[str]:
    return sorted({skill for table in all_tables() for skill in table.skills})


def _read_skill(text: str, context: Context) -> str:
    """Return the skill that a text names, or "" for a dice code."""
    return "" if WHOLE_SUM.fullmatch(text) else find_skill(text, _skills_with_tables())


def _complete_skill(context: Context, earlier: list[str]) -> list[str]:
    return [] if earlier else ["-".join(skill_words(name).split()) for name in _skills_with_tables()]


@frozen
class Difficulties(Query):
    word = "difficulties"
    summary = N_("What the book says of a skill's roll: its tasks, its modifiers and its results.")
    example = "difficulties bargain"

    skill: str | None = argument(Argument("SKILL", _read_skill, _complete_skill, rest=True), None)

    def report(self, context: Context) -> Report:
        if self.skill is None:
            names = _skills_with_tables()
            return Report({"skills": names}, [", ".join(sorted(map(_, names)))])
        tables = tables_for(self.skill, context.view.house_rules)
        lines = [line for table in tables for line in table_lines(context.view.tables, table)]
        data = [
            {
                "name": table.name,
                "page": table.page,
                "tasks": {each.name: context.view.tables.number(each.level) + each.points for each in table.tasks},
                "modifiers": [each.name for each in table.modifiers],
            }
            for table in tables
        ]
        return Report({"tables": data}, lines)


COMMANDS = (Difficulties,)
