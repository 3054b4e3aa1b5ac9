"""The rules' numbers, from `data/tables.toml` and a campaign's house rules."""

from collections.abc import Iterator
from copy import deepcopy
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from sw_console.engine.house_rules import TableFile, read_data, shaped_like, threshold_lookup
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.parsing.names import name_key
from sw_console.engine.scenarios.ranges import range_message
from sw_console.games.d6.state import galaxy_tables
from sw_console.games.d6.state.codes import DIE, MOST_NUMBER, NO_DICE, Code, Rating, code
from sw_console.games.d6.state.enums import ERAS, Level, Speed
from sw_console.games.d6.translation import _
from sw_console.i18n.text import suggestion

DATA = Path(__file__).parents[1] / "data"
_DIVISORS = ("spiral_degrees", "time")
_MOST = {"speed": 10, "gravity": 1, "systems": 10}
"""Where a larger number would have no meaning, or would hang the table."""
_MOST_DICE = 30
_SHIFTS = {"roll": 100, "against": 100, "levels": 10, "harder": 10}
"""The figures of the skills' tables that may be negative, and how far from nothing each may be."""


def data_file(name: str) -> dict[str, Any]:
    """Return the contents of one of the game's TOML files."""
    return read_data(DATA / f"{name}.toml")


class Tables(dict[str, Any]):
    """The tables by name, with the look-ups that many rules share."""

    @cached_property
    def skill_names(self) -> frozenset[str]:
        """Return the names of the skills whose attribute the tables give."""
        return frozenset(self["skills"])

    def dice(self, table: str, key: str) -> Code:
        """Return a table's entry as a dice code."""
        return code(self[table][key])

    def number(self, rating: Rating | str) -> int:
        """Return the number for a difficulty or a terrain (D10)."""
        value = rating.value if isinstance(rating, Rating) else rating
        return value if isinstance(value, int) else int(self["difficulty"][value])

    def level(self, rating: Rating) -> Level:
        """Return a rating's level. A number has the level whose band it falls in."""
        if isinstance(rating.value, Level):
            return rating.value
        return Level(threshold_lookup(self["difficulty_band"], rating.value) or Level.VERY_EASY)

    def rounds(self, minutes: int) -> int:
        """Return the number of rounds in so many minutes."""
        return int(self["time"]["rounds_a_minute"] * minutes)


_FILE = TableFile(DATA / "tables.toml", Tables)
tables_with = _FILE.under
SKILL_TABLE = "skill_table"
"""The start of the path of each entry that is in `data/skill_tables`."""
_BORROWED = {"like": ("tasks", "modifiers"), "modifiers_of": ("modifiers",), "results_of": ("results",)}
_PATH_WORDS = {"difficulty": "against"}
"""So that `tables difficulty` lists the levels, and not every circumstance."""
_ROW_FIGURES = {
    "tasks": ("level", "points", "minutes", "cost", "mishap"),
    "modifiers": ("roll", "difficulty", "levels"),
}


def skill_tables_data() -> dict[str, dict[str, Any]]:
    """Return the skills' tables as plain data, by key, each with its own copy of the rows that it borrows."""
    tables: dict[str, dict[str, Any]] = {}
    for path in sorted((DATA / "skill_tables").glob("*.toml")):
        for key, given in read_data(path).items():
            table = {name: value for name, value in given.items() if name not in _BORROWED}
            for link, name in ((link, name) for link, names in _BORROWED.items() if link in given for name in names):
                table[name] = [*tables[given[link]].get(name, ()), *given.get(name, ())]
            tables[key] = deepcopy(table)
    return tables


def skill_table_figures(tables: dict[str, dict[str, Any]]) -> Iterator[tuple[str, dict[str, Any], str]]:
    """Yield the path of each figure of the skills' tables that a house rule can change, with its row and its key."""
    for key, table in tables.items():
        rows: list[tuple[str, dict[str, Any], tuple[str, ...]]] = [(key, table, ("level", "harder"))]
        for kind, names in _ROW_FIGURES.items():
            rows += ((f"{key}.{name_key(row['name'])}", row, names) for row in table.get(kind, ()))
        for row in table.get("results", ()):
            rows.append((f"{key}.from{row['least']:+}" if "least" in row else f"{key}.lowest", row, ("percent",)))
        for path, row, names in rows:
            yield from (
                (f"{SKILL_TABLE}.{path}.{_PATH_WORDS.get(name, name)}", row, name) for name in names if name in row
            )


@cache
def shipped_entries() -> dict[str, Any]:
    """Return the shipped value of each entry that a house rule can change, by its dotted path."""
    skills = {path: row[key] for path, row, key in skill_table_figures(skill_tables_data())}
    return _FILE.entries() | galaxy_tables.shipped_entries() | skills


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _words(item)


def _is_code(text: str) -> bool:
    return text[0] in "+-0123456789"


def _code_for(table: str, dice: Code) -> str:
    """Return a code as text if the table allows it. A penalty is taken many times over, so it may not add dice."""
    least, most = DIE * -_MOST_DICE, NO_DICE if table == "penalty" else DIE * _MOST_DICE
    if not least <= dice <= most:
        raise ValueError(_("This must be a dice code from {least} to {most}.").format(least=least, most=most))
    return str(dice)


def _like(value: Any, model: Any, table: str) -> Any:
    return shaped_like(value, model, partial(_leaf, table))


def _leaf(table: str, value: Any, model: Any) -> Any:
    if isinstance(model, str):
        if _is_code(model):
            return _code_for(table, Code.parse(str(value)))
        if table == "specialization":
            return str(value)
        if table == "move_cost":
            return str(one_of(str(value), ("free", "automatic", *Level)))
        for family in (tuple(Level), tuple(Speed), ERAS):
            if model in family:
                return str(one_of(str(value), family))
        known = [word for word in _words(data_file("tables")[table]) if not _is_code(word) and word not in tuple(Level)]
        return one_of(str(value), known)
    least, most = int(table in _DIVISORS), _MOST.get(table, 1 if isinstance(model, float) else MOST_NUMBER)
    if type(value) not in {int, type(model)} or not least <= value <= most:
        raise ValueError(range_message(least, most))
    return value


def house_rule(path: str, value: Any) -> Any:
    """Return the value, tidied, if it has the shape of the one that it replaces. Raise ValueError if not."""
    if path.startswith(galaxy_tables.PREFIX):
        return galaxy_tables.house_rule(path, value)
    known = shipped_entries() if path.startswith(f"{SKILL_TABLE}.") else _FILE.entries()
    table, _dot, key = path.partition(".")
    if table == "skills" and key and "." not in key:
        return _like(value, known["skills.blaster"], table)
    if path not in known:
        raise ValueError(f"{_('The tables have no such entry.')} {suggestion(path, known)}")
    if table == SKILL_TABLE and (figure := path.rpartition(".")[2]) in _SHIFTS:
        if type(value) is not int or abs(value) > _SHIFTS[figure]:
            raise ValueError(range_message(-_SHIFTS[figure], _SHIFTS[figure]))
        return value
    value = _like(value, known[path], table)
    if table == "speed" and not 0 < value[0] <= value[1]:
        raise ValueError(_("Give the least and then the most, as shares of Move above 0, such as [0.5, 1] (D7)."))
    return value
