"""Rolls outside the other commands: open, secret, opposed and combined."""

from typing import Any, ClassVar

from attrs import frozen

from sw_console.engine.command import Context, Plan
from sw_console.engine.event import ANYONE, GM
from sw_console.engine.parsing.grammar import LABEL, Argument, argument
from sw_console.games.d6.commands.base import (
    DIFFICULTY,
    FIGURE,
    D6Command,
    FigureCommand,
    everyone_in,
    figure_ids,
)
from sw_console.games.d6.commands.roll_syntax import Roller, RollRequest, complete_request, read_request
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice import combined_actions
from sw_console.games.d6.rules.dice.abilities import against, gm_difficulty, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Check, Part, Pool
from sw_console.games.d6.rules.dice.rolls import (
    Outcome,
    buy_dice,
    roll_check,
    roll_for,
    roll_pool,
    wild_one_drops,
    with_offers,
)
from sw_console.games.d6.rules.dice.wording import check_lines
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, no_dice, spend, task, why_helpless
from sw_console.games.d6.rules.species import traits
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, Rating
from sw_console.games.d6.state.enums import EffectKind, Use
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


def free_check(battle: Battle, id: str | None, roller: Roller, difficulty: Rating | None) -> Check:
    """Return the check for a roll that takes no action. It still has the penalty for the actions declared."""
    target = [rated(battle, difficulty)] if difficulty else []
    if id is None:
        return Check(Pool.of(Part("", roller.code)), Pool.of(*target) if target else None)
    operator = crew.on_foot(battle.figures[id])
    actions, (skill, _colon, subject) = operator.figure.actions(), roller.skill.partition(":")
    use = Use.DODGE if skill == "dodge" or skill.endswith(" parry") else Use.SKILL
    modifier = [Part(N_("modifier"), roller.code)] if roller.code else []
    count = (actions.declared or 1) + actions.reactions
    check = skill_check(battle, operator, skill, count, *modifier, subject=subject, use=use)
    return against(operator, check, *target) if target or gm_difficulty(operator.figure) else check


@frozen
class Rolls(Plan):
    """The plan of `roll`: a check for each roller, and the opponent's if there is one."""

    checks: tuple[tuple[str | None, Check], ...]
    opposed: Check | None
    names: tuple[str, ...]
    drop: bool

    def _with_opponent(self, check: Check) -> Check:
        """Return the check with the opponent's pool as its difficulty, if the roll is opposed."""
        if not (self.opposed and (theirs := self.opposed.pool)):
            return check
        return check._replace(against=Pool.of(Part(theirs.parts[0].label or N_("opposed"), theirs.code, theirs.points)))

    def data(self) -> dict[str, Any]:
        check = self._with_opponent(self.checks[0][1])
        odds = {"difficulty": check.difficulty, "odds": check.odds(self.drop)} if check.against else {}
        return {"pool": str(check.pool), **odds}

    def explain(self) -> list[str]:
        if len(self.checks) == 1:
            return check_lines(self._with_opponent(self.checks[0][1]), self.drop)
        pairs = zip(self.names, self.checks, strict=True)
        return [f"{name}: {check_lines(self._with_opponent(check), self.drop)[-1]}" for name, (_id, check) in pairs]


@frozen
class RollCommand(D6Command):
    word = "roll"
    summary = N_(
        'Roll a code, or the skill of a figure, a squad, a side or the "party"; against a difficulty, or "vs" another. '
        "A modifier may follow the skill, and # starts a label for the log."
    )
    example = "roll 4D+2 vs 15, or roll han sneak +1D vs guard search, or roll party perception moderate"
    secret: ClassVar[bool] = False

    request: RollRequest = argument(
        Argument("CODE|ID SKILL [DIFFICULTY|vs …]", read_request, complete_request, rest=True)
    )
    label: str = argument(LABEL, "")

    def actor(self, view: Battle) -> str:
        roller, _difficulty, opponent = self.request
        if self.secret or len(roller.ids) > 1 or (opponent and opponent.ids):
            return GM
        return roller.ids[0] if roller.ids else ANYONE

    def plan(self, view: Battle) -> Rolls:
        roller, difficulty, opponent = self.request
        ids: tuple[str | None, ...] = roller.ids or (None,)
        checks = tuple((id, free_check(view, id, roller, difficulty)) for id in ids)
        opposed = free_check(view, next(iter(opponent.ids), None), opponent, None) if opponent else None
        names = tuple(view.figures[id].name for id in roller.ids)
        return Rolls(
            checks,
            opposed,
            names,
            wild_one_drops(view),
            objections=tuple(no_dice(checks[0][1]) if len(ids) == 1 else ()),
        )

    def _who(self, tx: D6Transaction, id: str | None) -> Figure | str:
        seat = tx.referee.seat
        return tx[id] if id else tx.state.figures.get(seat) or (seat.upper() if seat == GM else seat.title())

    def _throw(self, tx: D6Transaction, id: str | None, check: Check) -> Outcome:
        return roll_check(tx, id, check) if id else Outcome(roll_pool(tx, GM, check.pool), check.against or Pool())

    def _roll_opposed(
        self, tx: D6Transaction, id: str | None, check: Check, opponent: Roller, opposed: Check
    ) -> dict[str, Any]:
        """Roll for both, and return the first roller's result. A tie goes to the first roller (§1)."""
        who = self._who(tx, id)
        other = next(iter(opponent.ids), None)
        check = with_offers(tx, id, check) if id else check
        roll = roll_for(tx, id, check.pool, check.use) if id else roll_pool(tx, GM, check.pool)
        theirs = self._throw(tx, other, opposed._replace(against=Pool.of(Part("", points=roll.total + 1)))).roll
        roll = buy_dice(tx, id, roll, check.use, theirs.total) if id else roll
        success = roll.total >= theirs.total
        kind = "opposed-won" if success else "opposed-lost"
        tx.tell(kind, who=who, other=self._who(tx, other), roll=roll, resistance=theirs, caption=self.label or None)
        tx.referee.report(opposed=theirs.total)
        return {"total": roll.total, "success": success}

    def _roll_unopposed(self, tx: D6Transaction, id: str | None, check: Check) -> dict[str, Any]:
        """Roll and return the result. With no difficulty, its success is None."""
        who, what = self._who(tx, id), term(self.request.roller.skill or N_("the roll"))
        outcome = self._throw(tx, id, check)
        roll, success = outcome.roll, outcome.success if check.against else None
        kind = "rolled" if success is None else "succeeded" if success else "failed"
        needed = check.against and outcome.against
        tx.tell(kind, who=who, what=what, roll=roll, against=needed, caption=self.label or None)
        return {"total": roll.total, "success": success}

    def act(self, tx: D6Transaction, plan: Rolls) -> None:
        tx.secret, results, before = self.secret, {}, tx.state
        opponent = self.request.opponent
        for id, check in plan.checks:
            if plan.opposed and opponent:
                results[id or GM] = self._roll_opposed(tx, id, check, opponent, plan.opposed)
            else:
                results[id or GM] = self._roll_unopposed(tx, id, check)
        for figure in before.everyone if self.secret else ():
            if figure.side not in tx.referee.not_players and tx[figure.id] is not figure:
                tx.change(figure.id, effects=figure.effects)  # a player would see the waiting modifiers go
        tx.referee.report(**next(iter(results.values())), results=results)


@frozen
class Secret(RollCommand):
    word = "secret"
    summary = N_('The same as "roll", but only the GM knows of it.')
    example = "secret party search 15"
    secret = True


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


COMMANDS = (RollCommand, Secret, Combine)
