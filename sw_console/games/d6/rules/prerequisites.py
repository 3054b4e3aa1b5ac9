"""What an advanced skill needs first (p24, pp64-65)."""

from collections.abc import Callable

from sw_console.games.d6.compendium.catalog import Compendium
from sw_console.games.d6.compendium.skills import Skill
from sw_console.games.d6.state.codes import Code


def unmet_prerequisites(book: Compendium, skill: Skill, code_of: Callable[[str], Code]) -> str:
    """Return in words what a character lacks for an advanced skill, or "". `code_of` gives their code in a skill."""
    unmet = []
    for needed in (each for each in skill.requires if not each.optional):
        eligible = (each for each in book.all(Skill) if each.is_among(needed.skills))
        if sum(code_of(each.sheet_name) >= needed.at for each in eligible) < needed.count:
            unmet.append(needed.shown(book))
    return "; ".join(unmet)
