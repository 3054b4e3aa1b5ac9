"""How well a roll went, for a recap."""

from sw_console.engine.event import Event
from sw_console.engine.game import Luck
from sw_console.games.d6.rules.dice.odds import spread
from sw_console.games.d6.rules.dice.wording import code_of
from sw_console.games.d6.state.codes import MOST_DICE

_ROLLED_BY_ANOTHER = ("damage", "harder", "tugged", "tug-failed", "cover-held", "cover-pierced", "cover-destroyed")
"""The events that are about somebody other than the roller."""


def roll_luck(event: Event) -> Luck | None:
    """Return the rank of the event's roll among all rolls of its code, or None if it has no roll of its subject's.

    Only the dice count: points that were added or bought are left out.
    """
    roll, who = event.values.get("roll"), event.values.get("who")
    if not (isinstance(roll, dict) and isinstance(who, str)) or event.type in _ROLLED_BY_ANOTHER:
        return None
    if not 0 < (code := code_of(roll)).dice <= MOST_DICE:
        return None
    total = roll["total"] - sum(points for _label, _dice, points in roll["parts"]) - sum(roll.get("bought", ()))
    chances = spread(code, bool(roll.get("dropped")))
    total = max(0, total)
    return Luck(who, min(1.0, sum(chances[:total]) + sum(chances[total : total + 1]) / 2))
