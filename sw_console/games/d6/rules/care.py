"""First aid, medpacs and bacta (§23)."""

from collections.abc import Iterator

from sw_console.core.words import N_, _
from sw_console.games.d6.codes import NO_DICE, code
from sw_console.games.d6.rules import crew
from sw_console.games.d6.rules.abilities import against, rated, skill_check
from sw_console.games.d6.rules.actions import Task, attempt, outlay, task
from sw_console.games.d6.rules.fight import Fight
from sw_console.games.d6.rules.melee import reach_faults
from sw_console.games.d6.rules.pool import Part
from sw_console.games.d6.rules.rolls import look_up
from sw_console.games.d6.rules.shot import shut_inside
from sw_console.games.d6.state import Battle, Figure
from sw_console.games.d6.terms import LEVELS, Condition, Level, Mark, said

FIRST_AID = N_("first aid")
MEDPAC, HANDS = "medpac", "hands"
_BETTER = {
    Condition.UNHARMED: Condition.UNHARMED,
    Condition.WOUNDED: Condition.UNHARMED,
    Condition.WOUNDED_TWICE: Condition.WOUNDED,
    Condition.INCAPACITATED: Condition.WOUNDED_TWICE,
    Condition.MORTALLY_WOUNDED: Condition.INCAPACITATED,
}
_DAZE = (Mark.STUNNED, Mark.DAZED, Mark.UNCONSCIOUS, Mark.ROUSED)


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


def plan_aid(battle: Battle, medic: Figure, patient: Figure, how: str) -> Task:
    hand, tables = crew.on_foot(medic), battle.tables
    spent, faults = outlay(battle, hand), [*reach_faults(battle, medic, patient)]
    faults += shut_inside(battle, medic, patient) if medic.aboard != patient.aboard else ()
    if how == MEDPAC:
        faults += _medpac_faults(battle, medic, patient)
        first = LEVELS.index(Level(tables["medpac"].get(patient.condition, Level.VERY_EASY)))
        level: str = LEVELS[min(first + patient.count(Mark.TREATED), len(LEVELS) - 1)]
    else:
        row = _by_hand(patient)
        faults += [] if row else [_("First aid alone only wakes the unconscious and stabilizes the dying (§23).")]
        level = tables["first_aid"][row or "wake"]
    own = Part(N_("on oneself"), tables.dice("penalty", "self_treatment") if medic.id == patient.id else NO_DICE)
    check = against(hand, skill_check(battle, hand, FIRST_AID, spent.total, own), rated(battle, level))
    return task(battle, hand, spent, check, *faults)


def _heal(fight: Fight, id: str, condition: Condition) -> None:
    fight.harm(id, condition=condition, dying=0, rested=0)
    fight.unmark(id, Mark.STABLE, *(() if condition is Condition.INCAPACITATED else _DAZE))
    fight.tell("healed", who=fight[id], condition=condition)


def give_aid(fight: Fight, plan: Task, id: str, how: str) -> None:
    medic, patient, table = plan.hand.figure, fight[id], fight.tables["first_aid"]
    outcome = attempt(fight, plan, FIRST_AID)
    day = fight.tables.rounds(table["day_minutes"])
    if how == MEDPAC:
        owner = medic if medic.sheet.medpacs else patient
        fight.amend(owner.id, medpacs=max(0, owner.sheet.medpacs - 1))
        fight.mark(id, Mark.TREATED, day)
        if outcome.success and patient.harm.condition in _BETTER:
            _heal(fight, id, _BETTER[patient.harm.condition])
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


def bathe(fight: Fight, id: str) -> None:
    row = fight.tables["bacta"].get(fight[id].harm.condition)
    hours = look_up(fight, id, code(row["dice"])) * row["hours"] if row else 0
    fight.tell("bacta", who=fight[id], hours=hours)
    fight.referee.report(hours=hours)
    fight.harm(id, prone=False)
    _heal(fight, id, Condition.UNHARMED)
