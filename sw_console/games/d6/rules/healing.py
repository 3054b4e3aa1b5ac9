"""Natural healing (§25)."""

from attrs import evolve

from sw_console.games.d6.rules.abilities import attribute
from sw_console.games.d6.rules.fight import Fight
from sw_console.games.d6.rules.pool import Part, Pool
from sw_console.games.d6.rules.rolls import throw
from sw_console.games.d6.terms import WOUNDS, Attribute, Condition, Mark

MINUTES_A_DAY = 24 * 60
_MOST_ROLLS = 400
"""A house rule could make a wound that neither mends nor worsens."""


def _roll(fight: Fight, id: str) -> None:
    figure = fight[id]
    old = figure.harm.condition
    row = fight.tables["healing"][old]
    roll = throw(fight, id, Pool.of(Part(Attribute.STRENGTH, attribute(fight.battle, figure, Attribute.STRENGTH))))
    step = -1 if roll.total >= row["better"] else 1 if roll.total < row["holds"] else 0
    new = Condition.UNHARMED if step < 0 and old is Condition.WOUNDED else WOUNDS[old.rank + step]
    if step:
        fight.harm(id, condition=new, rested=0, prone=figure.harm.prone and step > 0)
        fight.unmark(id, Mark.ROUSED)
    kind = "mended" if step < 0 else "worsened" if step else "no-better"
    sides = [] if figure.side in fight.referee.not_players else [figure.side]
    fight.confide(sides, kind, who=figure, roll=roll, condition=new, better=row["better"], holds=row["holds"])


def rest(fight: Fight, id: str, minutes: int) -> None:
    """After the days of rest that a wound needs, a Strength roll each day. The dying need care, and get no roll."""
    for _roll_made in range(_MOST_ROLLS):
        harm = fight[id].harm
        if fight[id].is_craft or (row := fight.tables["healing"].get(harm.condition)) is None:
            return
        due = max(row["days"], harm.rested // MINUTES_A_DAY + 1) * MINUTES_A_DAY
        spent = min(minutes, due - harm.rested)
        minutes -= spent
        fight.change(id, harm=evolve(harm, rested=harm.rested + spent))
        if harm.rested + spent < due:
            return
        _roll(fight, id)
