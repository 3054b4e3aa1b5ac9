"""A draft's Table, which accepts a command only if the scenario's file would keep its result.

It knows no command by name to refuse: it writes the result as a scenario, reads that back, and compares.
"""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from sw_console.engine.command import Context, Statement
from sw_console.engine.errors import Fault, Kind, LoadError, Refusal
from sw_console.engine.event import GM, Event
from sw_console.engine.journal import Entry
from sw_console.engine.plugins import load_game
from sw_console.engine.scenarios.side_command import Side
from sw_console.engine.state import Campaign, Scene
from sw_console.i18n.translate import _
from sw_console.store.scenarios.scenario_text import editor_of, losses
from sw_console.table.commands.basic import Auto, Force, SetBots, SetOption, read_line
from sw_console.table.commands.notes import Briefing, Title
from sw_console.table.dispatcher import Dispatcher, Reply
from sw_console.table.table import Submission, Table
from sw_console.tui.editor.draft_notes import KEY
from sw_console.tui.editor.scenario_file import fault_words

_GENERAL_SETTERS = (Title, Briefing, SetBots, SetOption, Side)


def _refusal(cause: str, way_out: str = "") -> Refusal:
    return Refusal(Kind.ILLEGAL, f"{cause} {way_out or _('Save and play it, and give the command there.')}")


def _review(scene: Scene) -> tuple[list[Fault], list[str]]:
    """Return the faults that a scene's scenario would have, or with none, what it would lose."""
    try:
        return [], losses(scene)
    except LoadError as error:
        return error.faults, []


def _require_only_the_scene(before: Campaign, after: Campaign) -> None:
    if after.current != before.current or list(after.scenes) != list(before.scenes):
        way_out = _('To edit another, leave and run "sw-console edit" on it.')
        raise _refusal(_("The editor holds one scenario, and no other scenes."), way_out)
    if after.pause:
        raise _refusal(_("A scenario cannot hold an open question."), _('"set" gives a value with no roll.'))
    dice = evolve(before.dice, counts=after.dice.counts)
    notebook = before.notebook.with_page(GM, KEY, after.notebook.pages_of(GM).get(KEY))
    if after != evolve(before, title=after.title, scenes=after.scenes, dice=dice, notebook=notebook):
        raise _refusal(_("That belongs to a campaign, and a scenario cannot hold it."))


def _require_reading_back(before: Scene, after: Scene) -> None:
    """Refuse a change that adds a fault or a loss. Those that a draft began with must not stop it being mended."""
    excerpt = editor_of(load_game(after.game)).excerpt(after.state, before.state)
    if excerpt is not after.state and not any(_review(evolve(after, state=excerpt))):
        return
    faults, lost = _review(after)
    if not (faults or lost):
        return
    old_faults, old_lost = _review(before)
    if len(faults) > len(old_faults):
        cause = fault_words([each for each in faults if each not in old_faults])
        raise _refusal(
            _("The scenario would not open after that: {cause}").format(cause=cause), _("Change that first.")
        )
    if not old_faults and (new := [each for each in lost if each not in old_lost]):
        raise _refusal(_("A scenario cannot hold: {things}.").format(things="; ".join(new)))


class DraftTable(Table):
    def record(
        self,
        submission: Submission,
        campaign: Campaign,
        events: Sequence[Event],
        dice: Sequence[tuple[str, int | str]] = (),
    ) -> Entry:
        """Record a command as a Table does. Raises Refusal if the scenario's file would not keep what it did."""
        before = self.campaign
        _require_only_the_scene(before, campaign)
        campaign = campaign.with_scene(state=editor_of(self.game).after_edit(campaign.scene.state))
        if campaign.scene != before.scene:
            _require_reading_back(before.scene, campaign.scene)
        elif campaign.notebook == before.notebook and not self._is_setter(submission):
            way_out = _('Use "briefing" for the players, or give it in play.')
            raise _refusal(_("That would be only in the log, which is not saved with a scenario."), way_out)
        return super().record(submission, campaign, events, dice)

    def _is_setter(self, submission: Submission) -> bool:
        statement = read_line(submission.line, self.context(submission.seat, bot=False))
        statement = statement.command if isinstance(statement, Force) else statement
        return isinstance(statement, _GENERAL_SETTERS) or statement.word in editor_of(self.game).setters


class DraftDispatcher(Dispatcher):
    """A dispatcher that lets no bot play."""

    def _carry_out(self, statement: Statement, submission: Submission, context: Context) -> Reply:
        if isinstance(statement, Auto):
            raise _refusal(_("No bot plays in the editor."))
        return super()._carry_out(statement, submission, context)

    def _then_bots(self, data: dict[str, Any]) -> Reply:
        return Reply(data=data)
