"""The command for a combined action (§12)."""

from attrs import frozen

from sw_console.engine.command import Context
from sw_console.engine.event import GM
from sw_console.engine.parsing.grammar import Argument, argument
from sw_console.games.d6.commands.base import (
    DIFFICULTY,
    FIGURE,
    FigureCommand,
    everyone_in,
    figure_ids,
)
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice import combined_actions
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, spend, task, why_helpless
from sw_console.games.d6.rules.species import traits
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import LEAD, Battle
from sw_console.games.d6.state.codes import NO_DICE, Rating
from sw_console.games.d6.state.enums import EffectKind
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


def _read_team(text: str, context: Context) -> tuple[str, ...]:
    ids = figure_ids(text, context.view, squads=True)
    if team := tuple(dict.fromkeys(each.id for id in ids for each in everyone_in(context.view, id))):
        return team
    raise ValueError(_("Name those who take part."))


@frozen
class Combine(FigureCommand):
    word = "combine"
    summary = N_(
        "A leader directs a combined action. The first who takes part makes the next roll, with a pip for each of them."
    )
    example = "combine leia moderate chewie han luke"

    difficulty: Rating = argument(DIFFICULTY)
    team: tuple[str, ...] = argument(Argument("ID…", _read_team, FIGURE.offer, rest=True))

    def actor(self, view: Battle) -> str:
        return GM  # §12: the GM sets the command difficulty

    def plan(self, view: Battle) -> Task:
        leader = view.figures[self.id]
        operator = crew.operator_at(view, leader, crew.ANY_STATION)
        rolls_too = self.team[:1] == (self.id,)
        spent = action_cost(view, operator, int(not rolls_too), anywhere=True)
        check = combined_actions.command_check(view, operator, spent.total, self.difficulty, self.id in self.team)
        most = combined_actions.command_dice(view, operator.figure)
        many = _("{name} can direct {most} at most, one for each die of command (§12).").format(
            name=leader.name, most=most
        )
        note = _("Up to {dice} for the next roll.").format(
            dice=combined_actions.bonus(view.tables, len(self.team)).signed()
        )
        faults = [many if len(self.team) > most else ""]
        for figure in (view.figures[id] for id in self.team if id != self.id):
            if why := why_helpless(view, figure):
                faults.append(_("{name} is out of the fight: {why}.").format(name=figure.name, why=why))
        return task(view, operator, spent, check, *faults, notes=(note,))

    def act(self, tx: D6Transaction, plan: Task) -> None:
        assert plan.check
        spend(tx, plan.operator, plan.action_cost)
        won = combined_actions.roll_command(tx, plan.operator.figure, plan.check, len(self.team))
        for helper in self.team[1:] if won else ():  # p303: some species help by more than the usual pip
            best = max((each.helps_by for each in traits.traits_of(tx.state, tx[helper])), default=NO_DICE)
            won += max(NO_DICE, best - combined_actions.bonus(tx.tables, 1))
        for id in self.team[:1] if won else ():
            tx.add_effect(id, EffectKind.MODIFIER, None, name=N_("combined"), dice=won)
        for id in self.team[1:]:  # they may only react
            tx.change_actions(id, LEAD, declared=max(1, tx[id].actions().spent), spent=max(1, tx[id].actions().spent))
        tx.referee.report(bonus=won.signed())


COMMANDS = (Combine,)
