"""Longer treatment of wounds: a bacta tank, and rest (§23, §25)."""

from attrs import frozen

from sw_console.engine.command import Plan
from sw_console.engine.parsing.grammar import argument, choice
from sw_console.games.d6.commands.base import (
    FIGURE,
    TARGET,
    D6Command,
    FigureCommand,
    plan_with_objections,
    require_character,
)
from sw_console.games.d6.rules.damage import droids, first_aid, natural_healing
from sw_console.games.d6.rules.rounds.actions import Task
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.enums import EffectKind
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

_RESTS = {N_("usual"): None, N_("extra"): EffectKind.EXTRA_REST, N_("none"): EffectKind.NOT_RESTING}


@frozen
class Bacta(D6Command):
    word = "bacta"
    summary = N_("Heal a character in bacta. DOCTOR rolls medicine or first aid, or else the tank's doctor does.")
    example = "bacta han leia"

    id: str = argument(FIGURE)
    doctor: str | None = argument(TARGET._replace(name="DOCTOR"), None)

    def plan(self, view: Battle) -> Task:
        patient, doctor = view.figures[self.id], view.figures[self.doctor] if self.doctor else None
        require_character(patient)
        require_character(doctor or patient)
        return first_aid.plan_bacta(view, patient, doctor)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        first_aid.treat_in_bacta(tx, plan, self.id, by_staff=self.doctor is None)


@frozen
class Rest(FigureCommand):
    word = "rest"
    summary = N_("Choose how a wounded character rests: extra takes twice as long, for +1D to heal, and none is -1D.")
    example = "rest han extra"

    how: str = argument(choice("usual|extra|none", tuple(_RESTS)))

    def plan(self, view: Battle) -> Plan:
        figure = view.figures[self.id]
        require_character(figure)
        if figure.harm.condition in view.tables["healing"]:
            return plan_with_objections(*droids.treatment_faults(figure))
        return plan_with_objections(_("{name} has no wound that rest can heal (§25).").format(name=figure.name))

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        tx.remove_effects(self.id, *natural_healing.WAYS_OF_RESTING)
        if mark := _RESTS[self.how]:
            tx.add_effect(self.id, mark, None)
        figure = tx[self.id]
        dice = tx.tables["rest"][mark]["dice"] if mark else None
        tx.tell_sides(
            [figure.side], "resting", who=figure, days=natural_healing.days_of_rest(tx.tables, figure), dice=dice
        )


COMMANDS = (Bacta, Rest)
