"""Initiative, declarations, and moving the round on."""

from typing import Any, ClassVar

from attrs import frozen

from sw_console.engine.command import Objection, Plan
from sw_console.engine.event import ANYONE, GM
from sw_console.engine.parsing.grammar import SIDE, TEXT, argument, number
from sw_console.games.d6.commands.base import UNIT, WEAPON, D6Command, FigureCommand, plan_with_objections
from sw_console.games.d6.rules.combat import squads
from sw_console.games.d6.rules.combat.fire_plan import available_weapons
from sw_console.games.d6.rules.combat.weapons import match_weapons
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.craft.crew import Operator
from sw_console.games.d6.rules.dice.abilities import action_penalty
from sw_console.games.d6.rules.galaxy import clock
from sw_console.games.d6.rules.rounds import durations, forecast, initiative_and_time, turns
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, out_of_turn, spend, task, unable
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import LEAD, MOST_ACTIONS, Battle, Figure
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.enums import Stage
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

_SQUAD = UNIT._replace(name="SQUAD", offer=lambda context, earlier: context.view.squads)


def put_first(tx: D6Transaction, side: str, *, last: bool = False) -> None:
    """Start the round's actions with this side first or, with `last`, last."""
    rest = [each for each in tx.state.order or initiative_and_time.active_sides(tx.state) if each != side]
    initiative_and_time.begin_actions(tx, [*rest, side] if last else [side, *rest])
    initiative_and_time.tell_of_side(tx, "goes-last" if last else "goes-first", side)


def spring_surprise(tx: D6Transaction, side: str) -> None:
    """Open the round with this side first, and its first actions safe from dodges and parries."""
    initiative_and_time.open_round(tx)
    tx.set(ambush=side)
    tx.referee.tell("surprise", None)
    put_first(tx, side)


@frozen
class Initiative(D6Command):
    word = "initiative"
    summary = N_("Open the round: each side rolls Perception and the winner chooses. Or put SIDE first, with no roll.")

    side: str | None = argument(SIDE, None)

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        if self.side:
            initiative_and_time.open_round(tx)
            put_first(tx, self.side)
        else:
            initiative_and_time.roll_initiative(tx)


@frozen
class Surprise(D6Command):
    word = "surprise"
    summary = N_("Open the round with an ambush: SIDE goes first, and its first actions cannot be dodged or parried.")

    side: str = argument(SIDE)

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        spring_surprise(tx, self.side)


class First(D6Command):
    word = "first"
    summary = N_("The side that won the initiative goes first.")
    last: ClassVar[bool] = False

    def actor(self, view: Battle) -> str:
        return view.turn or GM if view.phase is Stage.ORDER else ANYONE

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        for side in (tx.state.order or tx.state.sides)[:1]:
            put_first(tx, side, last=self.last)


class Last(First):
    word = "last"
    summary = N_("The side that won the initiative goes last.")
    last = True


@frozen
class Declaration(Plan):
    """The plan of `declare`: who declares, and the penalty on their rolls."""

    operators: tuple[Operator, ...]
    penalty: Code

    def data(self) -> dict[str, Any]:
        return {"penalty": str(self.penalty)}

    def explain(self) -> list[str]:
        if not self.penalty:
            return [_("One action has no penalty.")]
        return [_("Every skill roll of the round is at {penalty}.").format(penalty=self.penalty)]


def declarer(battle: Battle, figure: Figure, weapon: str | None) -> Operator:
    """Return who declares. A craft's id stands for its pilot, or for the gunner of the weapon named."""
    arms = available_weapons(battle, figure)
    if weapon:
        chosen = match_weapons([each for _operator, _owner, each in arms], weapon, figure)[0]
        return next(operator for operator, _owner, each in arms if each is chosen)
    posts = crew.posts(battle, figure)
    if battle.turn == figure.id and posts and LEAD not in posts:
        return Operator(figure, posts[0], figure)
    return crew.operator_at(battle, figure)._replace(misplaced=False)


@frozen
class Declare(FigureCommand):
    word = "declare"
    summary = N_("Say how many actions a figure takes this round. Each after the first is -1D on all its skill rolls.")
    example = "declare red1 2"

    id: str = argument(UNIT)
    count: int = argument(number("N", 1, MOST_ACTIONS))
    weapon: str | None = argument(WEAPON, None)

    def plan(self, view: Battle) -> Declaration:
        figures = squads.members(view, self.id) if self.id in view.squads else [view.figures[self.id]]
        first, *others = (declarer(view, figure, self.weapon) for figure in figures)
        actions = first.figure.actions(first.post)
        objections = unable(view, first) + out_of_turn(view, first, 0)
        if actions.spent or actions.guns or first.figure.doings.passes:
            message = _("Actions are declared before the first is taken, and the number then stands (§5).")
            objections.append(Objection(message, timing=True))
        operators = (first, *(each for each in others if not each.figure.actions(each.post).spent))
        penalty = action_penalty(view, self.count + actions.reactions + first.figure.force.upkeep)
        return Declaration(operators, penalty, objections=tuple(objections))

    def act(self, tx: D6Transaction, plan: Declaration) -> None:
        for operator in plan.operators:
            tx.change_actions(operator.id, operator.post, declared=self.count)
        first = plan.operators[0]
        post = None if first.post == LEAD else term(first.post)
        squad = self.id if len(plan.operators) > 1 else None
        reactions = first.figure.actions(first.post).reactions or None
        told = {"count": self.count, "reactions": reactions, "penalty": str(plan.penalty), "post": post}
        tx.tell("declared", who=first.figure, squad=squad, **told)


@frozen
class Next(D6Command):
    word = "next"
    summary = N_("Move on: pass this action (or a whole squad's), end the round if nobody has one, or roll initiative.")

    squad: str | None = argument(_SQUAD, None)

    def actor(self, view: Battle) -> str:
        return view.turn or GM

    def _passing(self, battle: Battle, figure: Figure) -> list[Figure]:
        return squads.members(battle, self.squad) if self.squad and self.squad == figure.squad else [figure]

    def plan(self, view: Battle) -> forecast.Forecast:
        figure = view.figures.get(view.turn or "")
        if self.squad and not (figure and self.squad in (figure.id, figure.squad)):
            objection = Objection(_("It is not {name}'s turn.").format(name=self.squad), timing=True)
            return forecast.Forecast(view, (), objections=(objection,))
        if view.phase is Stage.ACTIONS and figure:
            return forecast.Forecast(view, self._passing(view, figure))
        return forecast.Forecast(view, None if view.phase in (Stage.END, Stage.FREE) else ())

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        battle = tx.state
        if battle.phase is Stage.INITIATIVE:
            initiative_and_time.roll_initiative(tx)
        elif battle.phase is Stage.ORDER:
            put_first(tx, battle.order[0])
        elif battle.phase is Stage.ACTIONS and battle.turn:
            whole = self.squad and self.squad == tx[battle.turn].squad
            for figure in self._passing(battle, tx[battle.turn]):
                turns.pass_turn(tx, figure.id)
            tx.tell("passed", who=tx[battle.turn], squad=self.squad if whole else None)
        elif battle.phase is not Stage.OVER:
            initiative_and_time.end_round(tx)


class End(D6Command):
    word = "end"
    summary = N_("End the round now. Whatever has not moved stops if it may, and otherwise goes straight on.")

    def plan(self, view: Battle) -> forecast.Forecast:
        return forecast.Forecast(view)

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        initiative_and_time.end_round(tx)


@frozen
class OtherAction(FigureCommand):
    word = "act"
    summary = N_("Spend an action on anything else, such as drawing a weapon or using the Force.")
    example = "act luke draws his lightsaber"

    text: str = argument(TEXT)

    def plan(self, view: Battle) -> Task:
        operator = crew.operator_at(view, view.figures[self.id], crew.ANY_STATION)
        return task(view, operator, action_cost(view, operator, anywhere=True), None)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        spend(tx, plan.operator, plan.action_cost)
        tx.tell("acted", who=plan.operator.figure, text=self.text)


class Peace(D6Command):
    word = "peace"
    summary = N_('Stop counting rounds: anybody may act at any time, until "initiative". It also plays on after a win.')

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        durations.end_fight_effects(tx)
        if tx.state.phase is Stage.OVER:
            tx.set(judged=False, over=False, winner=None)
        tx.set(phase=Stage.FREE, turn=None, order=(), rolls={}, ambush=None)
        tx.referee.tell("peace", None)


class Resume(D6Command):
    word = "resume"
    summary = N_("Play on in rounds after a win. The console stops looking for a winner.")

    def plan(self, view: Battle) -> Plan:
        return plan_with_objections("" if view.over else _("Nobody has won yet."))

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        battle = tx.state
        phase = battle.phase
        if phase is Stage.OVER:
            phase = Stage.ACTIONS if battle.order else Stage.INITIATIVE
        tx.set(judged=False, over=False, winner=None, phase=phase)
        tx.referee.tell("resumed", None)


@frozen
class Wait(D6Command):
    word = "wait"
    summary = N_("Let minutes pass between fights: effects run out, stuns clear, and calculations finish.")

    minutes: int = argument(number("MINUTES", 1, 1_000_000))

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        stop = clock.next_stop(tx.state)
        minutes = self.minutes if stop is None else min(self.minutes, clock.minutes_until(tx.state, stop))
        tx.referee.tell("waited", None, minutes=minutes)
        initiative_and_time.pass_time(tx, minutes)
        tx.referee.minutes_passed = minutes


COMMANDS = (Initiative, Surprise, First, Last, Declare, Next, End, OtherAction, Peace, Resume, Wait)
