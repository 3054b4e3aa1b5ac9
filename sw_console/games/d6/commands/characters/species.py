"""Using a species' abilities: a berserker rage, and the bonuses that depend on the circumstances."""

from typing import TYPE_CHECKING

from attrs import frozen

from sw_console.engine.command import Context, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.grammar import Argument, argument
from sw_console.engine.parsing.names import named
from sw_console.games.d6.commands.base import YES_OR_NO, FigureCommand, plan_with_objections
from sw_console.games.d6.rules.rounds.actions import Task, why_helpless
from sw_console.games.d6.rules.species import rage, traits
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import EffectKind
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.rules.species.bonuses import Switch


@frozen
class Rage(FigureCommand):
    word = "rage"
    summary = N_('A Wookiee flies into a rage: more damage in a brawl, and less of all but Strength, until "calm".')

    def plan(self, view: Battle) -> Plan:
        figure = view.figures[self.id]
        if traits.rage_of(view, figure) is None:
            raise Refusal(Kind.ILLEGAL, _("{name}'s species has no berserker rage (p308).").format(name=figure.name))
        if figure.has(EffectKind.ENRAGED):
            raise Refusal(Kind.ILLEGAL, _('{name} is in a rage already. "calm" ends it.').format(name=figure.name))
        why = why_helpless(view, figure)
        return plan_with_objections(why and _("{name} is out of the fight: {why}.").format(name=figure.name, why=why))

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        if found := traits.rage_of(tx.state, tx[self.id]):
            tx.add_effect(self.id, EffectKind.ENRAGED, None)
            tx.tell("enraged", who=tx[self.id], dice=found.damage.signed(), penalty=found.penalty.signed())


@frozen
class Calm(FigureCommand):
    word = "calm"
    summary = N_("Roll Perception to end a rage, for an action. It is easier once no enemy is left.")

    def plan(self, view: Battle) -> Task:
        figure = view.figures[self.id]
        if (found := traits.present_rage(view, figure)) is None:
            raise Refusal(Kind.ILLEGAL, _("{name} is not in a rage.").format(name=figure.name))
        return rage.plan_calming(view, figure, found)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        rage.calm_down(tx, plan)


def _switches(battle: Battle, figure: Figure | None) -> "dict[str, Switch]":
    if not (figure and figure.sheet.species):
        return {}
    from sw_console.games.d6.rules.species.bonuses import switches  # it loads the compendium

    return {each.key: each for each in switches(battle, figure)}


def _complete_abilities(context: Context, earlier: list[str]) -> list[str]:
    return list(_switches(context.view, context.view.figures.get(earlier[0].lower())))


@frozen
class Ability(FigureCommand):
    word = "ability"
    summary = N_("Say that a species' bonus for special circumstances counts from now on, or with no that it does not.")
    example = "ability ackbar moist-places yes"

    name: str = argument(Argument("ABILITY", lambda text, context: text, _complete_abilities))
    on: bool = argument(YES_OR_NO, True)

    def _switch(self, battle: Battle) -> "Switch":
        figure = battle.figures[self.id]
        if not (found := _switches(battle, figure)):
            message = _("{name}'s species has no bonus that depends on the circumstances.")
            raise Refusal(Kind.ILLEGAL, message.format(name=figure.name))
        return found[named(self.name, found, _("There is no ability {name}."))]

    def plan(self, view: Battle) -> Plan:
        self._switch(view)
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.rules.species.bonuses import set_switch

        figure, switch = tx[self.id], self._switch(tx.state)
        set_switch(tx, self.id, switch.key, on=self.on)
        values = {"species": figure.sheet.species, "ability": switch.ability, "dice": switch.bonus.dice.signed()}
        tx.tell_sides([figure.side], "ability-on" if self.on else "ability-off", who=figure, **values)


COMMANDS = (Rage, Calm, Ability)
