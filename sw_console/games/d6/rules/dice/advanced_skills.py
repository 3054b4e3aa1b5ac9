"""The compendium's advanced skills, each of which adds to the skills that it requires (p24)."""

from collections.abc import Iterator

from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.rules.dice.pool import Part
from sw_console.games.d6.rules.skill_names import skill_entry
from sw_console.games.d6.state.battle import Battle, Figure


def advanced_parts(battle: Battle, figure: Figure, skill: str) -> Iterator[Part]:
    """Yield the figure's advanced skills that add to a roll of this skill, apart from those of the table `advanced`."""
    book, skills, tables = compendium_of(battle), figure.sheet.skills, battle.tables
    for name in skills:
        if name in tables.skill_names or name in tables["advanced"] or ":" in name:
            continue
        for needed in entry.requires if (entry := skill_entry(book, name)) else ():
            is_met = not needed.optional or (skill in skills and skills[skill] >= needed.at)
            if is_met and (rolled := skill_entry(book, skill)) and rolled.is_among(needed.skills):
                yield Part(name, skills[name])
                break
