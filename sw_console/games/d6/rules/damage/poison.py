"""Mixing a poison, what it does round by round, and its antidote (p105).

A dose is an effect whose `points` are its damage. While it is `DOSED`, which only the GM sees, its tally is the rounds
until it acts. Once it is `POISONED`, its tally is the wounds that it has still to cause.
"""

from attrs import evolve

from sw_console.engine.house_rules import threshold_lookup
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.damage.first_aid import FIRST_AID, MEDICINE, beside_faults
from sw_console.games.d6.rules.damage.wounds import wound
from sw_console.games.d6.rules.dice.abilities import against, attribute, doubled, injuries, own_code, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Check, Part, Pool
from sw_console.games.d6.rules.dice.rolls import look_up, roll_check, roll_pool
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, attempt, task
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Effect, Figure
from sw_console.games.d6.state.codes import code
from sw_console.games.d6.state.enums import Attribute, Condition, EffectKind, Use
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

_ALIEN_SPECIES = N_("alien species")
_IDENTIFIED = N_("identified")


def medical_skill(battle: Battle, figure: Figure) -> str:
    """Return medicine if a character has learnt it, or else first aid."""
    return MEDICINE if own_code(battle, figure, MEDICINE).dice.dice else FIRST_AID


def _mixing_total(tx: D6Transaction, poisoner: Figure, skill: str, subject: str = "") -> int:
    check = skill_check(tx.state, crew.on_foot(poisoner), skill, 1, subject=subject)
    roll = roll_pool(tx, poisoner.id, check.pool, Use.SKILL)
    tx.tell("rolled", who=poisoner, what=term(skill), roll=roll)
    return roll.total


def mix(tx: D6Transaction, poisoner: Figure, victim: Figure) -> tuple[int, int] | None:
    """Roll to mix a poison for a victim's species. Return its damage and its delay in minutes, or None for a dud."""
    tables, skill = tx.tables, medical_skill(tx.state, poisoner)
    table, species = tables["poison"], victim.sheet.species or "human"
    knowledge = _mixing_total(tx, poisoner, _ALIEN_SPECIES, species)
    if _mixing_total(tx, poisoner, skill) < tables.number(table["mix"][skill]):
        return None
    if species.lower() == (poisoner.sheet.species or "human").lower():
        row = table["own_species"]
        if knowledge < tables.number(row["roll"]):
            return None
        damage = row["damage"] + look_up(tx, f"poison {victim.id}", code(table["dice"]))
        return damage, look_up(tx, f"poison {victim.id}", code(row["minutes"]))
    row = next((each for each in reversed(table["other_species"]) if knowledge >= each["from"]), None)
    return (row["damage"] + look_up(tx, f"poison {victim.id}", code(table["dice"])), row["minutes"]) if row else None


def dose(tx: D6Transaction, id: str, damage: int, minutes: int) -> None:
    """Give a character a poison, which acts after so many minutes. Until then only the GM knows."""
    tx.tell_sides((), "dosed", who=tx[id], damage=damage, minutes=minutes or None)
    if minutes:
        tx.add_effect(id, EffectKind.DOSED, None, points=damage, tally=tx.tables.rounds(minutes))
    else:
        _take_hold(tx, id, damage)


def _shortfall(tx: D6Transaction, id: str, damage: int, *penalties: Part) -> int:
    """Roll Strength against a poison, tell of it, and return by how much it falls short."""
    figure = tx[id]
    strength = Part(Attribute.STRENGTH, attribute(tx.state, figure, Attribute.STRENGTH))
    check = Check(
        Pool.of(*doubled(figure, strength), *penalties), Pool.of(Part(N_("poison"), points=damage)), Use.RESISTANCE
    )
    outcome = roll_check(tx, id, check, "resistance")
    kind = "poison-resisted" if outcome.margin >= 0 else "poison-works"
    tx.tell(kind, who=figure, roll=outcome.roll, against=outcome.against)
    return max(0, -outcome.margin)


def _take_hold(tx: D6Transaction, id: str, damage: int) -> None:
    """Roll to resist a poison as it starts to act. The margin, on the damage table, is all the harm that it can do."""
    shortfall = _shortfall(tx, id, damage)
    result = threshold_lookup(tx.tables["margin"]["character"], shortfall) if shortfall else None
    if result == Condition.STUNNED:
        wound(tx, id, Condition.STUNNED)
    elif result:
        wounds = Condition(result).rank - Condition.STUNNED.rank
        tx.add_effect(id, EffectKind.POISONED, None, points=damage, tally=wounds)
        tx.tell("poisoned", who=tx[id], count=wounds)


def _act(tx: D6Transaction, id: str, effect: Effect) -> None:
    """Let a poison act for a round: the victim beats it, or is worse by one level."""
    if not _shortfall(tx, id, effect.points, *injuries(tx.state, tx[id])):
        tx.replace_effect(id, effect, None)
        return
    is_last = tx[id].harm.condition is Condition.MORTALLY_WOUNDED
    tx.replace_effect(id, effect, None if is_last or effect.tally <= 1 else evolve(effect, tally=effect.tally - 1))
    wound(tx, id, Condition.DEAD if is_last else Condition.WOUNDED, past_armor=True)


def _doses(figure: Figure, mark: EffectKind) -> list[Effect]:
    return [each for each in figure.effects if each.mark is mark]


def run_poison(tx: D6Transaction, id: str, rounds: int) -> None:
    """Let rounds pass for whatever poisons a character has taken."""
    while rounds > 0 and tx[id].harm.condition is not Condition.DEAD:
        acting, waiting = _doses(tx[id], EffectKind.POISONED), _doses(tx[id], EffectKind.DOSED)
        if not (acting or waiting):
            return
        passed = 1 if acting else max(1, min(rounds, *(each.tally for each in waiting)))
        rounds -= passed
        for effect in acting:
            _act(tx, id, effect)
        for effect in waiting:
            left = effect.tally - passed
            tx.replace_effect(id, effect, evolve(effect, tally=left) if left > 0 else None)
            if left <= 0:
                _take_hold(tx, id, effect.points)


def _treated_dose(patient: Figure) -> Effect | None:
    return next(iter(_doses(patient, EffectKind.POISONED)), None)


def plan_antidote(battle: Battle, medic: Figure, patient: Figure) -> Task:
    """Return the roll to identify a patient's poison or, once that is done, to neutralize it with a medpac."""
    operator, table, skill = crew.on_foot(medic), battle.tables["poison"], medical_skill(battle, medic)
    spent, faults = action_cost(battle, operator, anywhere=True), [*beside_faults(battle, medic, patient)]
    effect = _treated_dose(patient)
    if effect and effect.name == _IDENTIFIED:
        parts = [Part(N_("poison"), points=effect.points), Part(skill, points=table["neutralize"][skill])]
        note = _("That neutralizes the poison, and uses a medpac.")
        if not (medic.sheet.medpacs or patient.sheet.medpacs):
            faults.append(_("There is no medpac to hand."))
    else:
        parts, note = [rated(battle, table["identify"][skill])], _("That identifies the poison. The antidote is next.")
        if effect is None:
            faults.append(_("{name} shows no sign of poison.").format(name=patient.name))
    check = against(operator, skill_check(battle, operator, skill, spent.total), *parts)
    return task(battle, operator, spent, check, *faults, notes=(note,))


def give_antidote(tx: D6Transaction, plan: Task, id: str) -> None:
    """Roll to identify a poison, or to neutralize it. The medpac is used up even if that fails."""
    effect, medic = _treated_dose(tx[id]), plan.operator.figure
    outcome = attempt(tx, plan, medical_skill(tx.state, medic))
    if effect and effect.name == _IDENTIFIED:
        owner = tx[medic.id if medic.sheet.medpacs else id]
        tx.change_sheet(owner.id, medpacs=max(0, owner.sheet.medpacs - 1))
        if outcome.success:
            tx.replace_effect(id, effect, None)
            tx.tell("poison-neutralized", who=tx[id])
    elif effect and outcome.success:
        tx.replace_effect(id, effect, evolve(effect, name=_IDENTIFIED))
        tx.tell("poison-identified", who=medic, other=tx[id])
