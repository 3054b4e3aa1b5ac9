"""First aid, medpacs and bacta (§23)."""

from collections.abc import Iterator

from sw_console.core.words import N_, _
from sw_console.games.d6.codes import NO_DICE, code
from sw_console.games.d6.rules import crew
from sw_console.games.d6.rules.abilities import against, own_code, rated, skill_check
from sw_console.games.d6.rules.actions import Outlay, Task, attempt, outlay, task, unable
from sw_console.games.d6.rules.fight import Fight
from sw_console.games.d6.rules.healing import WAYS_OF_RESTING, is_in_wreck, is_saved
from sw_console.games.d6.rules.melee import within_reach
from sw_console.games.d6.rules.pool import Check, Part, Pool
from sw_console.games.d6.rules.rolls import Outcome, look_up, throw
from sw_console.games.d6.rules.shot import shut_inside
from sw_console.games.d6.state import Battle, Figure
from sw_console.games.d6.terms import LEVELS, WOUNDS, Condition, Level, Mark, said

FIRST_AID, MEDICINE = N_("first aid"), N_("medicine")
MEDPAC, HANDS = "medpac", "hands"
_BETTER = {
    Condition.UNHARMED: Condition.UNHARMED,
    Condition.WOUNDED: Condition.UNHARMED,
    Condition.WOUNDED_TWICE: Condition.WOUNDED,
    Condition.INCAPACITATED: Condition.WOUNDED_TWICE,
    Condition.MORTALLY_WOUNDED: Condition.INCAPACITATED,
}
_DAZE = (Mark.STUNNED, Mark.DAZED, Mark.UNCONSCIOUS, Mark.ROUSED)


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
    barred = patient.has(Mark.NO_MEDPACS) and _by_hand(patient)
    return MEDPAC if (medic.sheet.medpacs or patient.sheet.medpacs) and not barred else HANDS


def _by_hand(patient: Figure) -> str | None:
    """The row of the table of first aid alone."""
    if patient.harm.condition is Condition.MORTALLY_WOUNDED:
        return None if patient.has(Mark.STABLE) else "stabilize"
    if patient.harm.condition is Condition.INCAPACITATED:
        return None if patient.has(Mark.ROUSED) else "rouse"
    return "wake" if patient.has(Mark.UNCONSCIOUS) and not patient.is_down else None


def _medpac_faults(battle: Battle, medic: Figure, patient: Figure) -> Iterator[str]:
    if patient.condition not in battle.tables["medpac"]:
        yield _("A medpac does nothing for somebody who is {condition}.").format(condition=said(patient.condition))
    elif patient.has(Mark.NO_MEDPACS):
        yield _("After a botched treatment, {name} can have no medpac for a day (§23).").format(name=patient.name)
    if not (medic.sheet.medpacs or patient.sheet.medpacs):
        yield _("There is no medpac to hand.")


def _after_earlier_medpacs(patient: Figure, level: str) -> Level:
    """Return a difficulty, made one level harder by each medpac that the patient has had in the last day."""
    return LEVELS[min(LEVELS.index(Level(level)) + patient.count(Mark.TREATED), len(LEVELS) - 1)]


def _healing_level(battle: Battle, patient: Figure) -> Level:
    """Return the difficulty of healing the patient by one level with a medpac."""
    return _after_earlier_medpacs(patient, battle.tables["medpac"].get(patient.condition, Level.VERY_EASY))


def _is_waiting_to_be_saved(patient: Figure) -> bool:
    dying = patient.harm.condition is Condition.MORTALLY_WOUNDED
    return dying and patient.has(Mark.STABLE) and not is_saved(patient)


def plan_aid(battle: Battle, medic: Figure, patient: Figure, how: str) -> Task:
    hand, tables = crew.on_foot(medic), battle.tables
    spent, faults = outlay(battle, hand, anywhere=True), [*beside_faults(battle, medic, patient)]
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
        row = _by_hand(patient)
        faults += [] if row else [_("First aid alone only wakes the unconscious and stabilizes the dying (§23).")]
        level = tables["first_aid"][row or "wake"]
    own = Part(N_("on oneself"), tables.dice("penalty", "self_treatment") if medic.id == patient.id else NO_DICE)
    check = against(hand, skill_check(battle, hand, FIRST_AID, spent.total, own), rated(battle, level))
    return task(battle, hand, spent, check, *faults, notes=notes)


def _heal(fight: Fight, id: str, condition: Condition) -> None:
    fight.harm(id, condition=condition, dying=0, rested=0)
    fight.unmark(id, Mark.STABLE, *(() if condition is Condition.INCAPACITATED else _DAZE))
    if condition is Condition.UNHARMED:
        fight.unmark(id, *WAYS_OF_RESTING)
    fight.tell("healed", who=fight[id], condition=condition)


def _medpac_works(fight: Fight, patient: Figure, margin: int) -> None:
    """Heal one level. An easier roll only saves a stabilized patient, unless its margin makes up the difference."""
    tables = fight.tables
    if _is_waiting_to_be_saved(patient):
        to_save = tables.number(_after_earlier_medpacs(patient, tables["first_aid"]["save"]))
        if to_save + margin < tables.number(_healing_level(fight.battle, patient)):
            fight.unmark(patient.id, Mark.STABLE)
            fight.mark(patient.id, Mark.STABLE, None)
            fight.tell("saved", who=patient)
            return
    _heal(fight, patient.id, _BETTER[patient.harm.condition])


def give_aid(fight: Fight, plan: Task, id: str, how: str) -> None:
    medic, patient, table = plan.hand.figure, fight[id], fight.tables["first_aid"]
    outcome = attempt(fight, plan, FIRST_AID)
    day = fight.tables.rounds(table["day_minutes"])
    if how == MEDPAC:
        owner = medic if medic.sheet.medpacs else patient
        fight.amend(owner.id, medpacs=max(0, owner.sheet.medpacs - 1))
        fight.mark(id, Mark.TREATED, day)
        if outcome.success and patient.harm.condition in _BETTER:
            _medpac_works(fight, patient, outcome.margin)
        elif -outcome.margin >= table["botch"]:
            fight.mark(id, Mark.NO_MEDPACS, day)
            fight.tell("botched", who=patient)
    elif outcome.success and (row := _by_hand(patient)):
        if row == "stabilize":
            fight.mark(id, Mark.STABLE, fight.tables.rounds(table["stable_minutes"]))
        else:
            fight.unmark(id, *_DAZE)
        if row == "rouse":
            fight.mark(id, Mark.ROUSED, None)
        fight.tell({"stabilize": "stabilized", "rouse": "roused", "wake": "woke"}[row], who=patient)


def plan_bacta(battle: Battle, patient: Figure, doctor: Figure | None) -> Task:
    """Return the roll to use a bacta tank: medicine, or else first aid. With no `doctor`, the tank's own rolls."""
    table, hand = battle.tables["bacta_tank"], crew.on_foot(doctor or patient)
    faults = []
    if patient.harm.condition not in battle.tables["bacta"]:
        faults.append(_("Bacta is for the wounded, the incapacitated and the dying (§23)."))
    if is_in_wreck(battle, patient):
        faults.append(_("{name} must first be got out of the wreck (§15).").format(name=patient.name))
    if doctor:
        skill = MEDICINE if own_code(battle, doctor, MEDICINE).dice.dice else FIRST_AID
        check = against(hand, skill_check(battle, hand, skill, 1), rated(battle, table[skill]))
        faults += [each.message for each in unable(battle, hand, anywhere=True) if not each.timing]
        if doctor.id == patient.id:
            faults.append(_("{name} cannot work the tank from inside it.").format(name=doctor.name))
    else:
        check = Check(Pool.of(Part(MEDICINE, code(table["staff"]))), Pool.of(rated(battle, table[MEDICINE])))
    note = _("If the roll fails, the wound worsens by {count} levels.").format(count=table["worsens"])
    return task(battle, hand, Outlay(0, 1, 1, ()), check, *faults, notes=(note,))


def _staff_roll(fight: Fight, check: Check, patient: Figure) -> Outcome:
    outcome = Outcome(throw(fight, f"doctor {patient.id}", check.pool), check.against or Pool())
    fight.tell("bacta-staff", who=patient, roll=outcome.roll, against=outcome.against)
    fight.referee.report(total=outcome.roll.total, success=outcome.success)
    return outcome


def treat_in_bacta(fight: Fight, plan: Task, id: str, *, by_staff: bool) -> None:
    """Roll to use the tank, and then for the time that the cure takes. A failure makes the wound worse."""
    assert plan.check
    patient = fight[id]
    outcome = _staff_roll(fight, plan.check, patient) if by_staff else attempt(fight, plan, N_("bacta tank"))
    if not outcome.success:
        wound = max(patient.harm.condition.rank, Condition.STUNNED.rank)
        worse = WOUNDS[min(wound + fight.tables["bacta_tank"]["worsens"], len(WOUNDS) - 1)]
        fight.harm(id, condition=worse, rested=0, prone=True)
        fight.unmark(id, Mark.ROUSED, Mark.STABLE)
        fight.tell("bacta-failed", who=patient, condition=worse)
        return
    row = fight.tables["bacta"].get(patient.harm.condition)
    hours = look_up(fight, id, code(row["dice"])) * row["hours"] if row else 0
    fight.tell("bacta", who=patient, hours=hours)
    fight.referee.report(hours=hours)
    fight.harm(id, prone=False)
    _heal(fight, id, Condition.UNHARMED)


def bathe(fight: Fight, id: str) -> None:
    treat_in_bacta(fight, plan_bacta(fight.battle, fight[id], None), id, by_staff=True)
