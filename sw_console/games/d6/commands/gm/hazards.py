"""Commands for the named hazards, poison, its antidote, and surgery (pp104-105)."""

from attrs import frozen

from sw_console.engine.command import Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.grammar import argument, choice, number
from sw_console.games.d6.commands.base import (
    DIFFICULTY,
    FIGURE,
    TARGET,
    UNIT,
    YES_OR_NO,
    D6Command,
    FigureCommand,
    everyone_in,
    plan_with_objections,
    require_character,
)
from sw_console.games.d6.rules.damage import hazards, poison, surgery
from sw_console.games.d6.rules.rounds.actions import Task
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.codes import MOST_NUMBER, Rating
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


@frozen
class Hazard(D6Command):
    word = "hazard"
    summary = N_('Roll a round of a hazard against a figure or a squad. With lasting=yes it goes on until "clear".')
    example = "hazard han flames lasting=yes"

    id: str = argument(UNIT)
    name: str = argument(choice("HAZARD", data_file("tables")["hazard"]))
    lasting: bool = argument(YES_OR_NO, False, named=True)

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        for figure in everyone_in(tx.state, self.id):
            hazards.expose(tx, figure.id, self.name.replace("-", " "), lasting=self.lasting)


@frozen
class Poison(D6Command):
    word = "poison"
    summary = N_(
        "Poison a character in secret: a dose of DAMAGE that acts after minutes=, or one that poisoner= mixes."
    )
    example = "poison han 14 minutes=5, or poison han poisoner=leia"

    id: str = argument(FIGURE)
    damage: int | None = argument(number("DAMAGE", 1, MOST_NUMBER), None)
    minutes: int | None = argument(number("N", 0, 1_000_000), None, named=True)
    poisoner: str | None = argument(TARGET._replace(name="ID"), None, named=True)

    def plan(self, view: Battle) -> Plan:
        if (self.damage is None) == (self.poisoner is None):
            message = _('Give the damage or the poisoner, as in "poison han 14" or "poison han poisoner=leia".')
            raise Refusal(Kind.SYNTAX, message)
        for id in (self.id, self.poisoner or self.id):
            require_character(view.figures[id])
        victim, message = view.figures[self.id], _("{name} is a droid, which neither poison nor surgery affects.")
        return plan_with_objections(message.format(name=victim.name) if victim.sheet.is_droid else "")

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        tx.secret = True
        mixed = poison.mix(tx, tx[self.poisoner], tx[self.id]) if self.poisoner else (self.damage or 0, 0)
        tx.secret = False
        if mixed is None:
            tx.tell_sides((), "poison-harmless", who=tx[self.id])
            tx.referee.report(damage=None)
            return
        damage, minutes = mixed[0], mixed[1] if self.minutes is None else self.minutes
        tx.referee.report(damage=damage, minutes=minutes)
        poison.dose(tx, self.id, damage, minutes)


@frozen
class Antidote(FigureCommand):
    word = "antidote"
    summary = N_("Treat a poisoned neighbour: one action identifies the poison, and another neutralizes it.")
    example = "antidote leia han"

    patient: str = argument(TARGET)

    def plan(self, view: Battle) -> Task:
        for id in (self.id, self.patient):
            require_character(view.figures[id])
        return poison.plan_antidote(view, view.figures[self.id], view.figures[self.patient])

    def act(self, tx: D6Transaction, plan: Task) -> None:
        poison.give_antidote(tx, plan, self.patient)


@frozen
class Surgery(D6Command):
    word = "surgery"
    summary = N_("DOCTOR operates on a character with medicine. It heals fully, or makes the wound two levels worse.")
    example = "surgery han leia moderate field=yes"

    id: str = argument(FIGURE)
    doctor: str = argument(TARGET._replace(name="DOCTOR"))
    difficulty: Rating | None = argument(DIFFICULTY, None)
    field: bool = argument(YES_OR_NO, False, named=True)

    def plan(self, view: Battle) -> Task:
        patient, doctor = view.figures[self.id], view.figures[self.doctor]
        require_character(patient)
        require_character(doctor)
        return surgery.plan_surgery(view, patient, doctor, self.difficulty, self.field)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        surgery.operate(tx, plan, self.id)


COMMANDS = (Hazard, Poison, Antidote, Surgery)
