"""Surgery (p105)."""

from sw_console.engine.parsing.names import same_name
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.damage.first_aid import MEDICINE, heal, worsen
from sw_console.games.d6.rules.dice.abilities import against, own_code, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Part
from sw_console.games.d6.rules.dice.rolls import look_up
from sw_console.games.d6.rules.rounds.actions import ActionCost, Task, attempt, task, unable
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Rating, code
from sw_console.games.d6.state.enums import Condition
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

_SURGERY = N_("surgery")


def _has_kit(figure: Figure) -> bool:
    carried = (*figure.sheet.gear, *(each.name for each in figure.sheet.items))
    return any(same_name(each, "surgery kit") for each in carried)


def plan_surgery(battle: Battle, patient: Figure, surgeon: Figure, difficulty: Rating | None, field: bool) -> Task:
    """Return the medicine roll for an operation. In the `field` it is harder, and the kit must have been brought."""
    table, operator = battle.tables["surgery"], crew.on_foot(surgeon)
    faults = [each.message for each in unable(battle, operator, anywhere=True) if not each.timing]
    if patient.harm.condition not in table["days"]:
        faults.append(_("Surgery is for the wounded, the incapacitated and the dying (p105)."))
    if not own_code(battle, surgeon, MEDICINE).dice.dice:
        faults.append(
            _("Only somebody who has learnt medicine can operate, and {name} has not (p105).").format(name=surgeon.name)
        )
    if patient.sheet.is_droid:
        faults.append(_("{name} is a droid, which neither poison nor surgery affects.").format(name=patient.name))
    if surgeon.id == patient.id:
        faults.append(_("The surgeon cannot be the patient."))
    if field and not (_has_kit(surgeon) or _has_kit(patient)):
        faults.append(_("Away from a medical facility, {name} needs a surgery kit (p105).").format(name=surgeon.name))
    parts = rated(battle, difficulty or table["roll"]), Part(N_("in the field"), points=table["field"] if field else 0)
    check = against(operator, skill_check(battle, operator, MEDICINE, 1, subject=_SURGERY), *parts)
    note = _("If the roll fails, the wound worsens by {count} levels.").format(count=table["worsens"])
    return task(battle, operator, ActionCost(0, 1, 1, ()), check, *faults, notes=(note,))


def operate(tx: D6Transaction, plan: Task, id: str) -> None:
    """Roll for an operation, and then for the days of recovery. A failure makes the wound worse."""
    table, patient = tx.tables["surgery"], tx[id]
    if not attempt(tx, plan, _SURGERY).success:
        tx.tell("surgery-failed", who=patient, condition=worsen(tx, id, table["worsens"]))
        return
    days = look_up(tx, id, code(table["days"].get(patient.harm.condition, "0D")))
    tx.tell("surgery-done", who=patient, days=days)
    tx.referee.report(days=days)
    tx.change_harm(id, prone=False)
    heal(tx, id, Condition.UNHARMED)
