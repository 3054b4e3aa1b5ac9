"""First aid, medpacs and bacta (§23)."""

from collections.abc import Iterator

from sw_console.games.d6.rules.combat.fire_faults import shut_inside
from sw_console.games.d6.rules.combat.melee import within_reach
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.damage import droids
from sw_console.games.d6.rules.damage.natural_healing import WAYS_OF_RESTING, is_in_wreck, is_saved
from sw_console.games.d6.rules.dice.abilities import against, own_code, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Check, Part, Pool
from sw_console.games.d6.rules.dice.rolls import Outcome, look_up, roll_pool
from sw_console.games.d6.rules.galaxy.clock import MINUTES_AN_HOUR, spend_time
from sw_console.games.d6.rules.rounds.actions import ActionCost, Task, action_cost, attempt, task, unable
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, code
from sw_console.games.d6.state.enums import LEVELS, WOUNDS, Condition, EffectKind, Level, translate_term
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

FIRST_AID, MEDICINE = N_("first aid"), N_("medicine")
MEDPAC, HANDS = "medpac", "hands"
_BETTER = {
    Condition.UNHARMED: Condition.UNHARMED,
    Condition.WOUNDED: Condition.UNHARMED,
    Condition.WOUNDED_TWICE: Condition.WOUNDED,
    Condition.INCAPACITATED: Condition.WOUNDED_TWICE,
    Condition.MORTALLY_WOUNDED: Condition.INCAPACITATED,
}
_DAZE = (EffectKind.STUNNED, EffectKind.DAZED, EffectKind.UNCONSCIOUS, EffectKind.ROUSED)


def beside_faults(battle: Battle, figure: Figure, other: Figure) -> Iterator[str]:
    """Yield why a figure cannot touch another. Off the map, shipmates can, and so can those who escaped on foot."""
    here, there = battle.carrier(figure), battle.carrier(other)
    if battle.on_map(here) and battle.on_map(there):
        beside = within_reach(battle, figure, other)
    else:
        beside = here.id == there.id or not any(each.is_craft or battle.on_map(each) for each in (here, there))
    if not beside:
        yield _("{target} is not beside {name} (D4).").format(target=other.name, name=figure.name)


def usual_aid(medic: Figure, patient: Figure) -> str:
    """Return `MEDPAC` if one is to hand and may be used, or else `HANDS`."""
    barred = patient.has(EffectKind.NO_MEDPACS) and _unaided_treatment(patient)
    return MEDPAC if (medic.sheet.medpacs or patient.sheet.medpacs) and not barred else HANDS


def _unaided_treatment(patient: Figure) -> str | None:
    """Return what first aid can do with no medpac, as a row of its table, or None."""
    if patient.harm.condition is Condition.MORTALLY_WOUNDED:
        return None if patient.has(EffectKind.STABLE) else "stabilize"
    if patient.harm.condition is Condition.INCAPACITATED:
        return None if patient.has(EffectKind.ROUSED) else "rouse"
    return "wake" if patient.has(EffectKind.UNCONSCIOUS) and not patient.is_down else None


def _medpac_faults(battle: Battle, medic: Figure, patient: Figure) -> Iterator[str]:
    if patient.condition not in battle.tables["medpac"]:
        yield _("A medpac does nothing for somebody who is {condition}.").format(
            condition=translate_term(patient.condition)
        )
    elif patient.has(EffectKind.NO_MEDPACS):
        yield _("After a botched treatment, {name} can have no medpac for a day (§23).").format(name=patient.name)
    if not (medic.sheet.medpacs or patient.sheet.medpacs):
        yield _("There is no medpac to hand.")


def _after_earlier_medpacs(patient: Figure, level: str) -> Level:
    """Return a difficulty, made one level harder by each medpac that the patient has had in the last day."""
    return LEVELS[min(LEVELS.index(Level(level)) + patient.count(EffectKind.TREATED), len(LEVELS) - 1)]


def _healing_level(battle: Battle, patient: Figure) -> Level:
    """Return the difficulty of healing the patient by one level with a medpac."""
    return _after_earlier_medpacs(patient, battle.tables["medpac"].get(patient.condition, Level.VERY_EASY))


def _is_waiting_to_be_saved(patient: Figure) -> bool:
    dying = patient.harm.condition is Condition.MORTALLY_WOUNDED
    return dying and patient.has(EffectKind.STABLE) and not is_saved(patient)


def plan_aid(battle: Battle, medic: Figure, patient: Figure, how: str) -> Task:
    """Return the first aid roll, with a `MEDPAC` or with `HANDS` alone."""
    operator, tables = crew.on_foot(medic), battle.tables
    spent, faults = action_cost(battle, operator, anywhere=True), [*beside_faults(battle, medic, patient)]
    faults += shut_inside(battle, medic, patient) if medic.aboard != patient.aboard else ()
    notes: tuple[str, ...] = ()
    if how == MEDPAC:
        faults += _medpac_faults(battle, medic, patient)
        level: str = _healing_level(battle, patient)
        if _is_waiting_to_be_saved(patient):
            note = _("That saves {name}'s life. A total of {number} also heals one level.")
            notes = (note.format(name=patient.name, number=tables.number(level)),)
            level = _after_earlier_medpacs(patient, tables["first_aid"]["save"])
    else:
        row = _unaided_treatment(patient)
        faults += [] if row else [_("First aid alone only wakes the unconscious and stabilizes the dying (§23).")]
        level = tables["first_aid"][row or "wake"]
    faults = list(droids.treatment_faults(patient)) or faults
    own = Part(N_("on oneself"), tables.dice("penalty", "self_treatment") if medic.id == patient.id else NO_DICE)
    check = against(operator, skill_check(battle, operator, FIRST_AID, spent.total, own), rated(battle, level))
    return task(battle, operator, spent, check, *faults, notes=notes)


def heal(tx: D6Transaction, id: str, condition: Condition) -> None:
    """Improve a character to this condition, and log it."""
    tx.change_harm(id, condition=condition, dying=0, rested=0)
    tx.remove_effects(id, EffectKind.STABLE, *(() if condition is Condition.INCAPACITATED else _DAZE))
    if condition is Condition.UNHARMED:
        tx.remove_effects(id, *WAYS_OF_RESTING)
    tx.tell("healed", who=tx[id], condition=condition)


def worsen(tx: D6Transaction, id: str, levels: int) -> Condition:
    """Make a patient's wound worse by so many levels after a failed treatment, and return the new condition."""
    wound = max(tx[id].harm.condition.rank, Condition.STUNNED.rank)
    worse = WOUNDS[min(wound + levels, len(WOUNDS) - 1)]
    tx.change_harm(id, condition=worse, rested=0, prone=True)
    tx.remove_effects(id, EffectKind.ROUSED, EffectKind.STABLE)
    return worse


def _medpac_works(tx: D6Transaction, patient: Figure, margin: int) -> None:
    """Heal one level. An easier roll only saves a stabilized patient, unless its margin makes up the difference."""
    tables = tx.tables
    if _is_waiting_to_be_saved(patient):
        to_save = tables.number(_after_earlier_medpacs(patient, tables["first_aid"]["save"]))
        if to_save + margin < tables.number(_healing_level(tx.state, patient)):
            tx.remove_effects(patient.id, EffectKind.STABLE)
            tx.add_effect(patient.id, EffectKind.STABLE, None)
            tx.tell("saved", who=patient)
            return
    heal(tx, patient.id, _BETTER[patient.harm.condition])


def give_aid(tx: D6Transaction, plan: Task, id: str, how: str) -> None:
    """Roll first aid and apply the result. A medpac is used up even if the roll fails."""
    medic, patient, table = plan.operator.figure, tx[id], tx.tables["first_aid"]
    outcome = attempt(tx, plan, FIRST_AID)
    day = tx.tables.rounds(table["day_minutes"])
    if how == MEDPAC:
        owner = medic if medic.sheet.medpacs else patient
        tx.change_sheet(owner.id, medpacs=max(0, owner.sheet.medpacs - 1))
        tx.add_effect(id, EffectKind.TREATED, day)
        if outcome.success and patient.harm.condition in _BETTER:
            _medpac_works(tx, patient, outcome.margin)
        elif -outcome.margin >= table["botch"]:
            tx.add_effect(id, EffectKind.NO_MEDPACS, day)
            tx.tell("botched", who=patient)
    elif outcome.success and (row := _unaided_treatment(patient)):
        if row == "stabilize":
            tx.add_effect(id, EffectKind.STABLE, tx.tables.rounds(table["stable_minutes"]))
        else:
            tx.remove_effects(id, *_DAZE)
        if row == "rouse":
            tx.add_effect(id, EffectKind.ROUSED, None)
        tx.tell({"stabilize": "stabilized", "rouse": "roused", "wake": "woke"}[row], who=patient)


def plan_bacta(battle: Battle, patient: Figure, doctor: Figure | None) -> Task:
    """Return the roll to use a bacta tank: medicine, or else first aid. With no `doctor`, the tank's own rolls."""
    table, operator = battle.tables["bacta_tank"], crew.on_foot(doctor or patient)
    faults = list(droids.treatment_faults(patient))
    if patient.harm.condition not in battle.tables["bacta"]:
        faults.append(_("Bacta is for the wounded, the incapacitated and the dying (§23)."))
    if is_in_wreck(battle, patient):
        faults.append(_("{name} must first be got out of the wreck (§15).").format(name=patient.name))
    if doctor:
        skill = MEDICINE if own_code(battle, doctor, MEDICINE).dice.dice else FIRST_AID
        check = against(operator, skill_check(battle, operator, skill, 1), rated(battle, table[skill]))
        faults += [each.message for each in unable(battle, operator, anywhere=True) if not each.timing]
        if doctor.id == patient.id:
            faults.append(_("{name} cannot work the tank from inside it.").format(name=doctor.name))
    else:
        check = Check(Pool.of(Part(MEDICINE, code(table["staff"]))), Pool.of(rated(battle, table[MEDICINE])))
    note = _("If the roll fails, the wound worsens by {count} levels.").format(count=table["worsens"])
    return task(battle, operator, ActionCost(0, 1, 1, ()), check, *faults, notes=(note,))


def _staff_roll(tx: D6Transaction, check: Check, patient: Figure) -> Outcome:
    outcome = Outcome(roll_pool(tx, f"doctor {patient.id}", check.pool), check.against or Pool())
    tx.tell("bacta-staff", who=patient, roll=outcome.roll, against=outcome.against)
    tx.referee.report(total=outcome.roll.total, success=outcome.success)
    return outcome


def treat_in_bacta(tx: D6Transaction, plan: Task, id: str, *, by_staff: bool) -> None:
    """Roll to use the tank, and then for the time that the cure takes. A failure makes the wound worse."""
    assert plan.check
    patient = tx[id]
    outcome = _staff_roll(tx, plan.check, patient) if by_staff else attempt(tx, plan, N_("bacta tank"))
    if not outcome.success:
        tx.tell("bacta-failed", who=patient, condition=worsen(tx, id, tx.tables["bacta_tank"]["worsens"]))
        return
    row = tx.tables["bacta"].get(patient.harm.condition)
    hours = look_up(tx, id, code(row["dice"])) * row["hours"] if row else 0
    tx.tell("bacta", who=patient, hours=hours)
    tx.referee.report(hours=hours)
    tx.change_harm(id, prone=False)
    heal(tx, id, Condition.UNHARMED)
    spend_time(tx, id, N_("bacta tank"), hours * MINUTES_AN_HOUR)
