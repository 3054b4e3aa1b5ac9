"""Natural healing (§25)."""

from sw_console.games.d6.rules.dice.abilities import attribute
from sw_console.games.d6.rules.dice.pool import Part, Pool
from sw_console.games.d6.rules.dice.rolls import roll_pool
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import code
from sw_console.games.d6.state.enums import WOUNDS, Attribute, Condition, EffectKind
from sw_console.games.d6.state.tables import Tables

MINUTES_A_DAY = 24 * 60
WAYS_OF_RESTING = (EffectKind.NOT_RESTING, EffectKind.EXTRA_REST)
"""The ways besides the usual one. Each is a row of the table `rest`."""
_MOST_ROLLS = 400
"""A house rule could make a wound that neither mends nor worsens."""


def is_saved(figure: Figure) -> bool:
    """Return whether a mortally wounded character has been stabilized for good, and not only for the hour."""
    return any(each.mark is EffectKind.STABLE and each.until is None for each in figure.effects)


def is_in_wreck(battle: Battle, figure: Figure) -> bool:
    """Return whether a living character is aboard a destroyed craft."""
    wrecked = bool(figure.aboard) and battle.carrier(figure).harm.condition is Condition.DESTROYED
    return wrecked and figure.harm.condition is not Condition.DEAD


def _way_of_resting(figure: Figure) -> EffectKind | None:
    return next(filter(figure.has, WAYS_OF_RESTING), None)


def days_of_rest(tables: Tables, figure: Figure) -> int | None:
    """Return the days of rest before each healing roll, or None for a figure that rest does not heal."""
    row = tables["healing"].get(figure.harm.condition)
    dying = figure.harm.condition is Condition.MORTALLY_WOUNDED and not is_saved(figure)
    if row is None or dying or figure.sheet.is_droid:
        return None
    way = _way_of_resting(figure)
    days: int = row["days"] * (tables["rest"][way]["times"] if way else 1)
    return max(1, days)


def roll_to_heal(tx: D6Transaction, id: str, *more: Part) -> None:
    """Make one natural healing roll, with these parts added, and apply it."""
    figure = tx[id]
    old = figure.harm.condition
    row = tx.tables["healing"][old]
    pool = Pool.of(Part(Attribute.STRENGTH, attribute(tx.state, figure, Attribute.STRENGTH)), *more)
    if way := _way_of_resting(figure):
        pool = pool.plus(Part(way, code(tx.tables["rest"][way]["dice"])))
    roll = roll_pool(tx, id, pool)
    if roll.total >= row["better"]:
        step, kind = -1, "mended"
    elif roll.total < row["holds"]:
        step, kind = 1, "worsened"
    else:
        step, kind = 0, "no-better"
    new = Condition.UNHARMED if step < 0 and old is Condition.WOUNDED else WOUNDS[old.rank + step]
    tx.change_harm(id, rested=0)
    if step:
        still_down = step > 0 or new is Condition.INCAPACITATED
        tx.change_harm(id, condition=new, dying=0, prone=figure.harm.prone and still_down)
        tx.remove_effects(id, EffectKind.ROUSED, EffectKind.STABLE)
    if new is Condition.UNHARMED:
        tx.remove_effects(id, *WAYS_OF_RESTING)
    sides = [] if figure.side in tx.referee.not_players else [figure.side]
    tx.tell_sides(sides, kind, who=figure, roll=roll, condition=new, better=row["better"], holds=row["holds"])


def rest(tx: D6Transaction, id: str, minutes: int) -> None:
    """Roll Strength after each rest that the wound needs. The dying get no roll, and nobody rests in a wreck."""
    if is_in_wreck(tx.state, tx[id]):
        tx.tell_sides((), "stranded", who=tx[id], other=tx.state.carrier(tx[id]), id=id)
        return
    for _roll_made in range(_MOST_ROLLS):
        if (days := days_of_rest(tx.tables, tx[id])) is None:
            return
        rested = tx[id].harm.rested
        needed = max(0, days * MINUTES_A_DAY - rested)
        if minutes < needed:
            tx.change_harm(id, rested=rested + minutes)
            return
        minutes -= needed
        roll_to_heal(tx, id)
