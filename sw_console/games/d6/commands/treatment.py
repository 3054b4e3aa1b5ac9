"""Longer treatment of wounds: a bacta tank, and rest (§23, §25)."""

from sw_console.core.command import Plan
from sw_console.core.grammar import argument, choice
from sw_console.core.late import frozen_late
from sw_console.core.words import N_, _
from sw_console.games.d6.commands.base import FIGURE, TARGET, Act, Deed, need_character, objecting
from sw_console.games.d6.rules import care, healing
from sw_console.games.d6.rules.actions import Task
from sw_console.games.d6.rules.fight import Fight
from sw_console.games.d6.state import Battle
from sw_console.games.d6.terms import Mark

_RESTS = {N_("usual"): None, N_("extra"): Mark.EXTRA_REST, N_("none"): Mark.NOT_RESTING}


@frozen_late
class Bacta(Act):
    word = "bacta"
    summary = N_("Heal a character in bacta. DOCTOR rolls medicine or first aid, or else the tank's doctor does.")
    example = "bacta han leia"

    id: str = argument(FIGURE)
    doctor: str | None = argument(TARGET._replace(name="DOCTOR"), None)

    def plan(self, view: Battle) -> Task:
        patient, doctor = view.figures[self.id], view.figures[self.doctor] if self.doctor else None
        need_character(patient)
        need_character(doctor or patient)
        return care.plan_bacta(view, patient, doctor)

    def act(self, fight: Fight, plan: Task) -> None:
        care.treat_in_bacta(fight, plan, self.id, by_staff=self.doctor is None)


@frozen_late
class Rest(Deed):
    word = "rest"
    summary = N_("Choose how a wounded character rests: extra takes twice as long, for +1D to heal, and none is -1D.")
    example = "rest han extra"

    how: str = argument(choice("usual|extra|none", tuple(_RESTS)))

    def plan(self, view: Battle) -> Plan:
        figure = view.figures[self.id]
        need_character(figure)
        if figure.harm.condition in view.tables["healing"]:
            return Plan()
        return objecting(_("{name} has no wound that rest can heal (§25).").format(name=figure.name))

    def act(self, fight: Fight, plan: Plan) -> None:
        fight.unmark(self.id, *healing.WAYS_OF_RESTING)
        if mark := _RESTS[self.how]:
            fight.mark(self.id, mark, None)
        figure = fight[self.id]
        dice = fight.tables["rest"][mark]["dice"] if mark else None
        fight.confide([figure.side], "resting", who=figure, days=healing.days_of_rest(fight.tables, figure), dice=dice)


COMMANDS = (Bacta, Rest)
