"""One step of play: who decides, and how a game's command is planned and run. The Table and playouts both use it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from sw_console.engine.command import Command, Objection, Plan
from sw_console.engine.game import Game
from sw_console.engine.plugins import load_game
from sw_console.engine.referee import Referee, Suspended
from sw_console.engine.state import Campaign, Question
from sw_console.i18n.keywords import command_word
from sw_console.i18n.translate import _


class StepResult(NamedTuple):
    state: Any
    plan: Plan
    question: Question | None = None
    """The question that the command stopped to ask. The state is then unchanged."""


def who_decides(campaign: Campaign) -> str | None:
    """Return the id that the open question is for, or else the one whose turn it is. None means nobody."""
    if campaign.pause:
        return campaign.pause.question.seat
    return load_game(campaign.scene.game).status(campaign.scene.state).turn


def turn_key(campaign: Campaign) -> object:
    """Return a value that changes whenever the scene, the question or the turn does."""
    scene, pause = campaign.scene, campaign.pause
    return campaign.current, pause and pause.question, load_game(scene.game).status(scene.state)


def _phase_objection(game: Game[Any], phase: str, command: Command[Any]) -> Objection | None:
    """Return an objection if other phases list the command and this one does not."""
    now, word = game.phases[phase], command.word
    if word in now.commands or not any(word in each.commands for each in game.phases.values()):
        return None
    message = _('"{command}" is out of phase. {way_out}')
    return Objection(message.format(command=command_word(type(command)), way_out=_(now.way_out)), timing=True)


def plan_command(
    game: Game[Any], command: Command[Any], view: Any, phase: str | None = None, plan: Plan | None = None
) -> tuple[Plan, list[Objection]]:
    """Plan a command on its giver's view, and list its objections: the phase's, those of timing, and the rest.

    A caller that knows the `phase` or the `plan` saves working it out again. Raises Refusal.
    """
    if plan is None:
        plan = command.plan(view)
    objections = sorted(plan.objections, key=lambda objection: not objection.timing)
    if out_of_phase := _phase_objection(game, phase or game.status(view).phase, command):
        objections.insert(0, out_of_phase)
    return plan, objections


def step(
    game: Game[Any],
    command: Command[Any],
    state: Any,
    view: Any,
    referee: Referee,
    on_objections: Callable[[list[Objection]], None],
    phase: str | None = None,
    *,
    plan: Plan | None = None,
    settles: bool = True,
) -> StepResult:
    """Plan a command on its giver's view, apply it to the state, and let the game settle.

    `on_objections` is called before anything is rolled, if there are any. It raises Refusal, or returns to waive them.
    """
    plan, objections = plan_command(game, command, view, phase, plan)
    if objections:
        on_objections(objections)
    try:
        applied = command.apply(state, plan, referee)
        return StepResult(game.settle(applied, referee) if settles else applied, plan)
    except Suspended as suspended:
        return StepResult(state, plan, suspended.question)
