"""What an opponent rolls against a skill, where the roll does not say."""

from collections.abc import Sequence

from sw_console.games.d6.rules.dice.abilities import own_code
from sw_console.games.d6.rules.skills.situation import Situation
from sw_console.games.d6.rules.skills.tables import tables_for
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Code

ORNERINESS = "orneriness"


def opposing_skills(situation: Situation, skill: str) -> Sequence[str]:
    """Return the skills that oppose a roll: its table's, else those of its skill's tables, else the same."""
    tables = [situation.table] if situation.table else []
    return next((each.opposed_by for each in (*tables, *tables_for(skill)) if each.opposed_by), (skill,))


def best_of(battle: Battle, figure: Figure, skills: Sequence[str]) -> str:
    """Return the one of these skills in which a figure has the most dice."""
    return max(skills, key=lambda skill: own_code(battle, figure, skill).dice)


def orneriness(battle: Battle, figure: Figure) -> Code:
    """Return the orneriness that the compendium gives a creature whose sheet has none (p46)."""
    from sw_console.games.d6.compendium.campaign import compendium_of  # it is slow to load

    entry = None if ORNERINESS in figure.sheet.skills else compendium_of(battle).find("creature", figure.template)
    found: Code | None = getattr(entry, ORNERINESS, None)
    return found or Code()
