"""Fatigue from failed stamina rolls, and the rest that ends it (p57)."""

from attrs import evolve

from sw_console.engine.event import GM
from sw_console.games.d6.rules.force.upkeep import resists_fatigue
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Effect, Figure
from sw_console.games.d6.state.enums import EffectKind
from sw_console.i18n.translate import N_

FATIGUED = N_("fatigued")


def _fatigue_of(figure: Figure) -> Effect | None:
    return next((each for each in figure.effects if each.mark is EffectKind.CONDITION and each.name == FATIGUED), None)


def tire(tx: D6Transaction, figure: Figure) -> None:
    """Add a failed stamina roll to a character's fatigue (p57)."""
    if resists_fatigue(tx, figure.id):
        return
    table = tx.tables["fatigue"]
    old = _fatigue_of(figure)
    failures = min((old.tally if old else 0) + 1, max(1, table["exhausted"]))
    dice = tx.tables.dice("fatigue", "penalty") * failures
    if old:
        tx.replace_effect(figure.id, old, evolve(old, dice=dice, tally=failures))
    else:
        tx.add_effect(figure.id, EffectKind.CONDITION, None, name=FATIGUED, dice=dice, tally=failures)
    tx.tell("exhausted" if failures >= table["exhausted"] else "fatigued", who=figure, dice=str(dice))


def rest_from_fatigue(tx: D6Transaction, id: str, minutes: int) -> None:
    """End a character's fatigue if this stretch of time is as long as their toil, and the GM says it was a rest."""
    fatigue, table = _fatigue_of(tx[id]), tx.tables["fatigue"]
    if fatigue is None or not fatigue.tally:  # without a tally, it is the GM's own condition
        return
    times = table["rest_times_if_exhausted"] if fatigue.tally >= table["exhausted"] else 1
    needed = fatigue.tally * table["minutes_a_failure"] * times
    if minutes >= needed and tx.ask(GM, "ask-rested", ("yes", "no"), who=tx[id], minutes=needed) == "yes":
        tx.replace_effect(id, fatigue, None)
        tx.tell("wore-off", who=tx[id], what=term(FATIGUED))
