"""Commands for weapons in hand, stances, live grenades and ambushes (pp93-99)."""

from attrs import evolve, frozen

from sw_console.engine.command import Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.grid import Square
from sw_console.engine.parsing.grammar import SIDE, argument, choice
from sw_console.games.d6.commands.base import (
    GROUP,
    UNIT,
    WEAPON,
    D6Command,
    FigureCommand,
    everyone_in,
    require_character,
    require_map,
)
from sw_console.games.d6.commands.fights.attacks import AIM_POINT
from sw_console.games.d6.commands.fights.rounds import spring_surprise
from sw_console.games.d6.rules.combat import ambush, live_grenades, readiness, stances
from sw_console.games.d6.rules.combat.weapons import match_weapons
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.rounds import initiative_and_time
from sw_console.games.d6.rules.rounds.actions import ActionCost, Task, action_cost, out_of_turn, spend, task, unable
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import EffectKind, Stage, translate_term
from sw_console.games.d6.state.sheet import Weapon
from sw_console.games.d6.text.sheet import side_name
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


@frozen
class Tasks(Plan):
    """The same order for several figures. It has objections only if none of them can follow it."""

    tasks: tuple[Task, ...]

    @classmethod
    def of(cls, tasks: list[Task]) -> "Tasks":
        """Return the plan for those of these tasks that break no rule, or else for all, with the first's faults."""
        able = [each for each in tasks if not each.objections] or tasks
        return cls(tuple(able), objections=able[0].objections)

    def explain(self) -> list[str]:
        return self.tasks[0].explain()


def _in_squads_turn(battle: Battle, id: str, figure: Figure) -> Battle:
    """Return the battle as if it were this figure's turn, when it is that of the squad that has the order."""
    acting = battle.figures.get(battle.turn or "")
    return evolve(battle, turn=figure.id) if acting and acting.squad == id else battle


def _simple_task(battle: Battle, figure: Figure, *faults: str, is_action: bool, note: str = "") -> Task:
    """Return a task with no roll, which is an action only if `is_action` and a round is under way."""
    operator, notes = crew.on_foot(figure), (note,) if note else ()
    if is_action and battle.phase is Stage.ACTIONS:
        return task(battle, operator, action_cost(battle, operator, anywhere=True), None, *faults, notes=notes)
    lasting = [each for each in unable(battle, operator, anywhere=True) if not each.timing]
    return task(battle, operator, ActionCost(0, 1, 1, tuple(lasting)), None, *faults, notes=notes)


@frozen
class Ready(FigureCommand):
    word = "ready"
    summary = N_(
        'Pick up a weapon that was knocked away or, under "option drawing on", draw one. In a round it is an action.'
    )
    example = "ready han blaster"

    id: str = argument(GROUP)
    weapon: str | None = argument(WEAPON, None)

    def actor(self, view: Battle) -> str:
        is_between_rounds = view.phase not in (Stage.ACTIONS, Stage.FREE)  # when it would cost no action
        return GM if is_between_rounds or self.id in view.sides else super().actor(view)

    def _weapon(self, battle: Battle, figure: Figure) -> Weapon:
        """Return the first weapon of those named that is not in hand, and a dropped one before any other."""
        found = match_weapons(readiness.hand_weapons(figure), self.weapon, figure)
        dropped = [each for each in found if figure.has_named(EffectKind.DROPPED, each.name)]
        return (dropped or [each for each in found if not readiness.is_in_hand(battle, figure, each)] or found)[0]

    def _task(self, battle: Battle, figure: Figure) -> Task:
        weapon, fault = self._weapon(battle, figure), ""
        if readiness.is_in_hand(battle, figure, weapon):
            fault = _("{name} has the {weapon} in hand already.").format(
                name=figure.name, weapon=translate_term(weapon.name)
            )
        return _simple_task(_in_squads_turn(battle, self.id, figure), figure, fault, is_action=True)

    def plan(self, view: Battle) -> Tasks:
        if armed := [each for each in everyone_in(view, self.id) if readiness.hand_weapons(each)]:
            return Tasks.of([self._task(view, each) for each in armed])
        name = view.figures[self.id].name if self.id in view.figures else self.id
        raise Refusal(Kind.ILLEGAL, _("{name} has no weapon to draw.").format(name=name))

    def act(self, tx: D6Transaction, plan: Tasks) -> None:
        for each in plan.tasks:
            spend(tx, each.operator, each.action_cost)
            readiness.take_in_hand(tx, each.operator.id, self._weapon(tx.state, each.operator.figure))


@frozen
class Holster(FigureCommand):
    word = "holster"
    summary = N_("Put away whatever weapons a character has drawn. It takes no action.")

    def plan(self, view: Battle) -> Task:
        figure = view.figures[self.id]
        fault = "" if figure.has(EffectKind.DRAWN) else _("{name} has drawn no weapon.").format(name=figure.name)
        return _simple_task(view, figure, fault, is_action=False)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        tx.remove_effects(self.id, EffectKind.DRAWN)
        tx.tell("holstered", who=tx[self.id])


@frozen
class Stance(FigureCommand):
    word = "stance"
    summary = N_(
        "Stand, crouch or lie prone, for no action. Getting up after a knock-down, or out of a pin, takes one."
    )
    example = "stance han crouching"

    id: str = argument(UNIT)
    stance: str = argument(choice("standing|crouching|prone", stances.STANCES))

    def _note(self, battle: Battle) -> str:
        notes = {
            stances.CROUCHING: _("{crouching} harder to hit, or {moving_crouched} on the move. Move is halved."),
            stances.PRONE: _("{prone_far} harder to hit from medium range on, and {prone_near} easier nearer."),
        }
        return notes.get(self.stance, "").format(**battle.tables["stance"])

    def _task(self, battle: Battle, figure: Figure) -> Task:
        require_character(figure)
        fault, effort = "", stances.takes_effort(figure, self.stance)
        if stances.stance_of(figure) == self.stance and not figure.has(EffectKind.PINNED):
            fault = _("{name} has that stance already.").format(name=figure.name)
        elif figure.held or figure.aboard:
            fault = _("{name} must be on foot, and free to move.").format(name=figure.name)
        battle = _in_squads_turn(battle, self.id, figure)
        found = _simple_task(battle, figure, fault, is_action=effort, note=self._note(battle))
        if effort:
            return found
        return evolve(found, objections=(*found.objections, *out_of_turn(battle, found.operator, 0)))

    def plan(self, view: Battle) -> Tasks:
        return Tasks.of([self._task(view, each) for each in everyone_in(view, self.id)])

    def act(self, tx: D6Transaction, plan: Tasks) -> None:
        for each in plan.tasks:
            spend(tx, each.operator, each.action_cost)
            stances.take_stance(tx, each.operator.id, self.stance)


@frozen
class Toss(FigureCommand):
    word = "toss"
    summary = N_("Grab a live grenade from beside the figure, and throw it at a square, a figure, or far away.")
    example = "toss han 12,7"

    to: Square | None = argument(AIM_POINT, None)

    def plan(self, view: Battle) -> Task:
        require_map(view)
        require_character(view.figures[self.id])
        return live_grenades.plan_toss(view, view.figures[self.id], self.to)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        live_grenades.toss(tx, plan)


@frozen
class Ambush(D6Command):
    word = "ambush"
    summary = N_(
        "Open the round by sneaking up: SIDE rolls sneak and the others search, in secret. Whoever spots nobody is "
        "surprised."
    )

    side: str = argument(SIDE)

    def plan(self, view: Battle) -> Plan:
        if all(ambush.ambushers_and_targets(view, self.side)):
            return Plan()
        message = _('An ambush needs characters in the fight, both of {side} and against it. "surprise" needs no roll.')
        raise Refusal(Kind.ILLEGAL, message.format(side=side_name(self.side)))

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        if ambush.lay_ambush(tx, self.side):
            spring_surprise(tx, self.side)
        else:
            tx.referee.tell("ambush-failed", None)
            initiative_and_time.roll_initiative(tx)


COMMANDS = (Ready, Holster, Stance, Toss, Ambush)
