"""The commands that list a scene's prepared steps, take one, and tick it."""

from collections.abc import Sequence

from attrs import evolve, frozen

from sw_console.engine.command import (
    CampaignCommand,
    CampaignResult,
    Command,
    Context,
    Query,
    Report,
    Shortcut,
    Statement,
)
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.notebook.escaping import escape_title
from sw_console.engine.notebook.lookup import Found, linked_page, scene_page
from sw_console.engine.notebook.steps import STEP_TITLES, Step, StepKind, passages, steps_of
from sw_console.engine.parsing.grammar import Argument, argument
from sw_console.engine.parsing.names import name_key
from sw_console.engine.state import Campaign
from sw_console.i18n.text import clean, quoted, suggestion
from sw_console.i18n.translate import N_, _
from sw_console.table.commands.basic import read_line, require_gm
from sw_console.table.notebook.entering import WHO
from sw_console.table.notebook.pages import PAGE
from sw_console.table.notebook.rolls import ON_PAGE, YES_OR_NO, RollRandom, first_accepted

_STEP = Argument("N", lambda text, context: text)
_CAMPAIGN_WORDS = ("time", "say", "note", "bookmark", "summary", "briefing", "random", "whisper", "ping")
"""The console's own commands that a `Do:` line may give, besides the game's."""


def _page_of(given: Found | None, context: Context) -> Found:
    require_gm(context)
    if (found := given or scene_page(context.campaign)) is None or found.owner != GM:
        raise Refusal(Kind.UNKNOWN, _("This scene has no page in the notebook. Write one with the scene's title."))
    return found


def _step_called(name: str, found: Found, context: Context) -> Step:
    """Return the step that has this number, from 1, or this id."""
    steps = steps_of(context.campaign.notebook, found)
    for number, step in enumerate(steps, 1):
        if name in (str(number), step.id):
            return step
    raise Refusal(Kind.UNKNOWN, _('There is no step {name}. "steps" lists them.').format(name=quoted(name)))


def _linked(step: Step, context: Context) -> Found:
    notebook = context.campaign.notebook
    if (found := linked_page(notebook, step.subject)) is None:
        complaint = _("There is no page {name}.").format(name=quoted(step.subject))
        titles = (page.title for page in notebook.pages_of(GM).values())
        raise Refusal(Kind.UNKNOWN, f"{complaint} {suggestion(step.subject, titles)}")
    return found


def _game_lines(step: Step, context: Context, who: Sequence[str]) -> list[str]:
    kind = "secret roll" if step.kind is StepKind.ROLL and step.secret else step.kind.value
    if not (forms := context.game.step_commands.get(kind)):
        raise Refusal(Kind.ILLEGAL, _("{game} has no command for this step.").format(game=_(context.game.title)))
    if who:
        return [first_accepted([forms[-1].format(f"{id} {step.subject}")], context) for id in who]
    return [first_accepted([form.format(step.subject) for form in forms], context)]


def _command_line(step: Step, context: Context) -> str:
    statement = read_line(step.subject, context)
    if not (isinstance(statement, Command) or statement.word in _CAMPAIGN_WORDS):
        raise Refusal(Kind.FORBIDDEN, _("A page cannot give the command {name}.").format(name=quoted(statement.word)))
    return step.subject


def step_lines(step: Step, found: Found, context: Context, who: Sequence[str] = ()) -> list[str]:
    """Return the commands that carry out a step, for everybody or only for `who`. Raises Refusal."""
    to = [f" to={seat}" for seat in who] or [""]
    match step.kind:
        case StepKind.READ:
            blocks = enumerate(passages(found.page), 1)
            number = next(index for index, block in blocks if (block.kind, block.line) == ("quote", step.line))
            return [f"show {found.address} passage={number}{each}" for each in to]
        case StepKind.HANDOUT:
            return [f"show {_linked(step, context).address}{each}" for each in to]
        case StepKind.NEXT:
            return [f"enter {_linked(step, context).address}" + (f" who={','.join(who)}" if who else "")]
        case StepKind.TABLE:
            RollRandom(step.subject, page=found).subject(context)
            name = name_key(step.subject) if "=" in step.subject else escape_title(step.subject)
            return [f"random {name} page={found.address}" + ("" if step.secret else " open=yes")]
        case StepKind.DO:
            return [_command_line(step, context)]
    return _game_lines(step, context, who if step.kind is StepKind.ROLL else ())


@frozen
class Steps(Query):
    word = "steps"
    summary = N_("List what is prepared on this scene's page, or on another, and what has been used.")

    found: Found | None = argument(PAGE, None)

    def report(self, context: Context) -> Report:
        notebook, found = context.campaign.notebook, _page_of(self.found, context)
        steps, ticks = steps_of(notebook, found), notebook.ticks.get(found.key, ())
        rows = [{"kind": step.kind.value, "subject": step.subject, "used": step.id in ticks} for step in steps]
        lines = [
            f"{number}. [{'x' if step.id in ticks else ' '}] {_(STEP_TITLES[step.kind])}: "
            + clean(step.text or step.subject)
            for number, step in enumerate(steps, 1)
        ]
        return Report({"page": found.address, "steps": rows}, [found.page.title, *lines])


@frozen
class TakeStep(Shortcut):
    word = "step"
    summary = N_("Carry out one of this scene's prepared steps, and tick it. With who=, it is only for those.")
    example = "step 1"

    name: str = argument(_STEP)
    who: tuple[str, ...] = argument(WHO, (), named=True)
    page: Found | None = argument(ON_PAGE, None, named=True)

    def lines(self, context: Context) -> Sequence[str]:
        found = _page_of(self.page, context)
        step = _step_called(self.name, found, context)
        return [*step_lines(step, found, context, self.who), f"tick {step.id} page={found.address}"]


@frozen
class Tick(CampaignCommand):
    word = "tick"
    summary = N_("Mark a prepared step as used, or with used=no as not used, and do nothing else.")
    is_bookkeeping = True

    name: str = argument(_STEP)
    used: bool = argument(YES_OR_NO, True, named=True)
    page: Found | None = argument(ON_PAGE, None, named=True)

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        notebook, found = campaign.notebook, _page_of(self.page, context)
        id = _step_called(self.name, found, context).id
        others = tuple(each for each in notebook.ticks.get(found.key, ()) if each != id)
        ticks = {**notebook.ticks, found.key: (*others, id) if self.used else others}
        return (evolve(campaign, notebook=evolve(notebook, ticks=ticks)),)


COMMANDS: tuple[type[Statement], ...] = (Steps, TakeStep, Tick)
