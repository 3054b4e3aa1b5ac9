"""Taking longer over a task for more dice, or rushing it for fewer (p84)."""

from collections.abc import Iterator
from typing import NamedTuple

from sw_console.games.d6.rules.dice.pool import Check, Part
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

MOST_DOUBLINGS = 3
_FORCE_POINT = N_("Force Point")


class Pace(NamedTuple):
    doublings: int = 0
    """How many times the usual time is doubled."""
    rushed: bool = False

    def minutes(self, usual: int) -> int:
        """Return how long a task takes at this pace, rounded up."""
        return -(-usual // 2) if self.rushed else usual << self.doublings

    def applied(self, battle: Battle, check: Check) -> Check:
        """Return the check with a die for each doubling, or with half of the roller's own code, rounded down."""
        first, *others = check.pool.parts
        own = first.dice.pips + sum(each.dice.pips for each in others if each.label == _FORCE_POINT)
        prepared = Part(N_("extra time"), battle.tables.dice("pace", "doubling") * self.doublings)
        return check._replace(pool=check.pool.plus(prepared, Part(N_("rushed"), Code((own // 2 - own) * self.rushed))))

    def faults(self, battle: Battle, skill: str) -> Iterator[str]:
        """Yield why a roll of this skill cannot be made at this pace."""
        table, skill = battle.tables["pace"], skill.partition(":")[0]
        is_driving = skill != "armor" and skill in battle.tables["repair_skill"]
        if self.doublings and self.rushed:
            yield _("A task cannot be both prepared and rushed (p84).")
        elif self.doublings and (is_driving or skill in table["unprepared"]):
            yield _("Taking longer does not help with {skill} (p84).").format(skill=translate_term(skill))
        elif self.rushed and skill in table["one_round"]:
            yield _("That takes one round, so it cannot be rushed: {skill} (p84).").format(skill=translate_term(skill))


USUAL_PACE = Pace()
