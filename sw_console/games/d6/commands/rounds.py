"""Initiative, declarations, and moving the round on."""

from typing import Any, ClassVar

from sw_console.core.command import Objection, Plan
from sw_console.core.event import ANYONE, GM
from sw_console.core.grammar import SIDE, TEXT, argument, number
from sw_console.core.late import frozen_late
from sw_console.core.words import N_, _
from sw_console.games.d6.codes import Code
from sw_console.games.d6.commands.base import UNIT, WEAPON, Act, Deed, objecting
from sw_console.games.d6.rules import crew, durations, forecast, rounds, squads, turns
from sw_console.games.d6.rules.abilities import action_penalty
from sw_console.games.d6.rules.actions import Task, out_of_turn, outlay, spend, task, unable
from sw_console.games.d6.rules.crew import Hand
from sw_console.games.d6.rules.fight import Fight, term
from sw_console.games.d6.rules.shot import armoury
from sw_console.games.d6.rules.weapons import matching
from sw_console.games.d6.state import LEAD, MOST_ACTIONS, Battle, Figure
from sw_console.games.d6.terms import Stage

_SQUAD = UNIT._replace(name="SQUAD", offer=lambda context, earlier: context.view.squads)


def put_first(fight: Fight, side: str, *, last: bool = False) -> None:
    rest = [each for each in fight.battle.order or rounds.active_sides(fight.battle) if each != side]
    rounds.begin_actions(fight, [*rest, side] if last else [side, *rest])
    rounds.tell_of_side(fight, "goes-last" if last else "goes-first", side)


@frozen_late
class Initiative(Act):
    word = "initiative"
    summary = N_("Open the round: each side rolls Perception and the winner chooses. Or put SIDE first, with no roll.")

    side: str | None = argument(SIDE, None)

    def act(self, fight: Fight, plan: Plan) -> None:
        if self.side:
            rounds.open_round(fight)
            put_first(fight, self.side)
        else:
            rounds.roll_initiative(fight)


@frozen_late
class Surprise(Act):
    word = "surprise"
    summary = N_("Open the round with an ambush: SIDE goes first, and its first actions cannot be dodged or parried.")

    side: str = argument(SIDE)

    def act(self, fight: Fight, plan: Plan) -> None:
        rounds.open_round(fight)
        fight.set(ambush=self.side)
        fight.referee.tell("surprise", None)
        put_first(fight, self.side)


class First(Act):
    word = "first"
    summary = N_("The side that won the initiative goes first.")
    last: ClassVar[bool] = False

    def actor(self, view: Battle) -> str:
        return view.turn or GM if view.phase is Stage.ORDER else ANYONE

    def act(self, fight: Fight, plan: Plan) -> None:
        for side in (fight.battle.order or fight.battle.sides)[:1]:
            put_first(fight, side, last=self.last)


class Last(First):
    word = "last"
    summary = N_("The side that won the initiative goes last.")
    last = True


@frozen_late
class Declaration(Plan):
    hands: tuple[Hand, ...]
    penalty: Code

    def data(self) -> dict[str, Any]:
        return {"penalty": str(self.penalty)}

    def explain(self) -> list[str]:
        if not self.penalty:
            return [_("One action has no penalty.")]
        return [_("Every skill roll of the round is at {penalty}.").format(penalty=self.penalty)]


def declarer(battle: Battle, figure: Figure, weapon: str | None) -> Hand:
    """A craft's id stands for its pilot, or for the gunner of the weapon named."""
    arms = armoury(battle, figure)
    if weapon:
        chosen = matching([each for _hand, _owner, each in arms], weapon, figure)[0]
        return next(hand for hand, _owner, each in arms if each is chosen)
    posts = crew.posts(battle, figure)
    if battle.turn == figure.id and posts and LEAD not in posts:
        return Hand(figure, posts[0], figure)
    return crew.hand(battle, figure)._replace(misplaced=False)


@frozen_late
class Declare(Deed):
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
        hands = (first, *(each for each in others if not each.figure.actions(each.post).spent))
        return Declaration(hands, action_penalty(view, self.count + actions.reactions), objections=tuple(objections))

    def act(self, fight: Fight, plan: Declaration) -> None:
        for hand in plan.hands:
            fight.acted(hand.id, hand.post, declared=self.count)
        first = plan.hands[0]
        post = None if first.post == LEAD else term(first.post)
        squad = self.id if len(plan.hands) > 1 else None
        reactions = first.figure.actions(first.post).reactions or None
        told = {"count": self.count, "reactions": reactions, "penalty": str(plan.penalty), "post": post}
        fight.tell("declared", who=first.figure, squad=squad, **told)


@frozen_late
class Next(Act):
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
            return forecast.Forecast(objections=(objection,))
        if view.phase is Stage.ACTIONS and figure:
            return forecast.after_passing(view, self._passing(view, figure))
        return forecast.at_the_end(view) if view.phase in (Stage.END, Stage.FREE) else forecast.Forecast()

    def act(self, fight: Fight, plan: Plan) -> None:
        battle = fight.battle
        if battle.phase is Stage.INITIATIVE:
            rounds.roll_initiative(fight)
        elif battle.phase is Stage.ORDER:
            put_first(fight, battle.order[0])
        elif battle.phase is Stage.ACTIONS and battle.turn:
            whole = self.squad and self.squad == fight[battle.turn].squad
            for figure in self._passing(battle, fight[battle.turn]):
                turns.pass_turn(fight, figure.id)
            fight.tell("passed", who=fight[battle.turn], squad=self.squad if whole else None)
        elif battle.phase is not Stage.OVER:
            rounds.end_round(fight)


class End(Act):
    word = "end"
    summary = N_("End the round now. Whatever has not moved stops if it may, and otherwise goes straight on.")

    def plan(self, view: Battle) -> forecast.Forecast:
        return forecast.at_the_end(view)

    def act(self, fight: Fight, plan: Plan) -> None:
        rounds.end_round(fight)


@frozen_late
class Other(Deed):
    word = "act"
    summary = N_("Spend an action on anything else, such as drawing a weapon or using the Force.")
    example = "act luke draws his lightsaber"

    text: str = argument(TEXT)

    def plan(self, view: Battle) -> Task:
        hand = crew.hand(view, view.figures[self.id], crew.ANY_STATION)
        return task(view, hand, outlay(view, hand, anywhere=True), None)

    def act(self, fight: Fight, plan: Task) -> None:
        spend(fight, plan.hand, plan.outlay)
        fight.tell("acted", who=plan.hand.figure, text=self.text)


class Peace(Act):
    word = "peace"
    summary = N_('Stop counting rounds: anybody may act at any time, until "initiative". It also plays on after a win.')

    def act(self, fight: Fight, plan: Plan) -> None:
        durations.end_fight_effects(fight)
        if fight.battle.phase is Stage.OVER:
            fight.set(judged=False, over=False, winner=None)
        fight.set(phase=Stage.FREE, turn=None, order=(), rolls={}, ambush=None)
        fight.referee.tell("peace", None)


class Resume(Act):
    word = "resume"
    summary = N_("Play on in rounds after a win. The console stops looking for a winner.")

    def plan(self, view: Battle) -> Plan:
        return objecting("" if view.over else _("Nobody has won yet."))

    def act(self, fight: Fight, plan: Plan) -> None:
        battle = fight.battle
        stopped = battle.phase is Stage.OVER
        phase = battle.phase if not stopped else Stage.ACTIONS if battle.order else Stage.INITIATIVE
        fight.set(judged=False, over=False, winner=None, phase=phase)
        fight.referee.tell("resumed", None)


@frozen_late
class Wait(Act):
    word = "wait"
    summary = N_("Let minutes pass between fights: effects run out, stuns clear, and calculations finish.")

    minutes: int = argument(number("MINUTES", 1, 1_000_000))

    def act(self, fight: Fight, plan: Plan) -> None:
        fight.referee.tell("waited", None, minutes=self.minutes)
        rounds.pass_time(fight, self.minutes)


COMMANDS = (Initiative, Surprise, First, Last, Declare, Next, End, Other, Peace, Resume, Wait)
