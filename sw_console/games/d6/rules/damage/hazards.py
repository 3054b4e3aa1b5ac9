"""Harm that needs no attack: the named hazards, falls and drowning (pp36, 57, 104)."""

from attrs import evolve

from sw_console.engine.house_rules import threshold_lookup
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.damage.damage import Hit, inflict
from sw_console.games.d6.rules.damage.poison import run_poison
from sw_console.games.d6.rules.dice.abilities import ACROBATICS, against, skill_check
from sw_console.games.d6.rules.dice.pool import Part, Pool
from sw_console.games.d6.rules.dice.rolls import look_up
from sw_console.games.d6.rules.rounds.actions import ActionCost, Task, attempt, task, why_helpless
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Effect, Figure
from sw_console.games.d6.state.codes import code
from sw_console.games.d6.state.enums import Arms, Condition, EffectKind, Stage
from sw_console.games.d6.state.force import Burden
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

DROWNING = N_("drowning")
_MOST_ROUNDS = 120
"""Of a lasting hazard in one wait, so that days in the cold do not hang the table."""


def suffer_hazard(tx: D6Transaction, id: str, name: str) -> None:
    """Roll one round of a hazard's damage against a figure. Its name is its row's, with spaces for hyphens."""
    row = tx.tables["hazard"][name.replace(" ", "-")]
    kind, pool = Arms.ENERGY if row["armor"] == Arms.ENERGY else Arms.PHYSICAL, Pool.of(Part(name, code(row["dice"])))
    inflict(tx, Hit(f"damage {id}", pool, tx[id].sheet.scale, kind, past_armor=row["armor"] == "none"), id)


def expose(tx: D6Transaction, id: str, name: str, *, lasting: bool) -> None:
    """Expose a figure to a hazard now, and if it is `lasting` at the end of each later round too."""
    tx.tell("exposed", who=tx[id], what=term(name), lasting=lasting or None)
    suffer_hazard(tx, id, name)
    if lasting:
        tx.remove_effects(id, EffectKind.EXPOSED, where=lambda each: each.name == name)
        tx.add_effect(id, EffectKind.EXPOSED, None, name=name, tally=int(tx.state.phase is Stage.ACTIONS))


def plan_landing(battle: Battle, figure: Figure) -> Task:
    """Return the acrobatics roll to land well. It is a full reaction, so the round must still be unspent."""
    operator, faults = crew.on_foot(figure), []
    if why := why_helpless(battle, figure):
        faults.append(_("{name} is out of the fight: {why}.").format(name=figure.name, why=why))
    elif battle.in_rounds and (figure.actions().spent or figure.actions().reactions or figure.doings.finished):
        faults.append(_("Landing well takes the whole round, and {name} has acted (p36).").format(name=figure.name))
    landing = Part(N_("landing"), points=battle.tables["landing"]["difficulty"])
    check = against(operator, skill_check(battle, operator, ACROBATICS, 1), landing)
    return task(battle, operator, ActionCost(0, 1, 1, ()), check, *faults)


def fall(tx: D6Transaction, id: str, metres: int, landing: Task | None = None) -> None:
    """Apply a fall. A good `landing` takes a point off the damage, and another for each five that it has to spare."""
    figure, dice, saved = tx[id], threshold_lookup(tx.tables["fall"], metres), 0
    tx.change(id, altitude=max(0.0, figure.altitude - metres))
    tx.tell("dropped", who=figure, metres=metres)
    if not dice:
        return
    if landing:
        outcome = attempt(tx, landing, ACROBATICS)
        saved = 1 + outcome.margin // max(1, tx.tables["landing"]["step"]) if outcome.success else 0
        tx.change_round_state(id, finished=True)
    pool = Pool.of(Part(N_("fall"), code(dice)), Part(ACROBATICS, points=-saved))
    inflict(tx, Hit(f"damage {id}", pool, figure.sheet.scale, Arms.PHYSICAL), id)


def drowning_of(figure: Figure) -> Effect | None:
    """Return the condition that a failed swimming roll left, or None. Its tally is the round of drowning."""
    found = (each for each in figure.effects if each.mark is EffectKind.CONDITION and each.name == DROWNING)
    return next((each for each in found if each.tally), None)


def _drown(tx: D6Transaction, id: str, rounds: int) -> None:
    for _round in range(min(rounds, _MOST_ROUNDS)):
        if (effect := drowning_of(tx[id])) is None or tx[id].force.ignores(Burden.SUFFOCATION):
            return
        total = look_up(tx, id, tx.tables.dice("drowning", "roll"))
        if total < effect.tally:
            tx.replace_effect(id, effect, None)
            tx.change_harm(id, condition=Condition.DEAD)
        else:
            tx.replace_effect(id, effect, evolve(effect, tally=effect.tally + 1))
        tx.tell("drowned" if total < effect.tally else "still-drowning", who=tx[id], total=total, rounds=effect.tally)


def _stay_exposed(tx: D6Transaction, id: str, effect: Effect, rounds: int) -> None:
    """Roll a lasting hazard for each round. Its tally is 1 in the round in which it began, which has had its roll."""
    tx.replace_effect(id, effect, evolve(effect, tally=0))
    for _round in range(min(rounds - effect.tally, _MOST_ROUNDS)):
        suffer_hazard(tx, id, effect.name)


def endure(tx: D6Transaction, id: str, rounds: int) -> None:
    """Let so many rounds of drowning, poison and lasting hazards pass for a figure."""
    if not tx[id].effects or tx[id].harm.condition in (Condition.DEAD, Condition.DESTROYED):
        return
    _drown(tx, id, rounds)
    run_poison(tx, id, rounds)
    for effect in tx[id].effects:
        if effect.mark is EffectKind.EXPOSED:
            _stay_exposed(tx, id, effect, rounds)
