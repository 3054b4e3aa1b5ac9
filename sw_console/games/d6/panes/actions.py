"""The action pane between turns."""

from functools import partial
from typing import TYPE_CHECKING

from sw_console.core.words import _
from sw_console.games.d6.state import Battle
from sw_console.games.d6.terms import Stage
from sw_console.games.d6.words.figure import side_name
from sw_console.ui.page import Page, entry
from sw_console.ui.text import Span, paragraphs

if TYPE_CHECKING:
    from sw_console.games.d6.panes.desk import BattleDesk


def between_turns(desk: "BattleDesk", battle: Battle, width: int) -> Page:
    goals = paragraphs(desk.shell.context.game.goals(battle), width, "dim")
    if battle.over:
        result = _("{side}: victory.").format(side=side_name(battle.winner)) if battle.winner else _("It is a draw.")
        lines = [
            *entry("p", _("Play on"), desk.play_on, width),
            *entry("u", _("Undo"), partial(desk.shell.send, "undo"), width),
        ]
        return Page(
            [Span(_("Over"), "title")],
            [
                [Span(result, "good bold")],
                (),
                *lines,
                *paragraphs([_("ctrl+q leaves. Everything is saved already.")], width, "dim"),
            ],
        )
    if battle.phase is Stage.ORDER:
        words = _("The initiative goes to {side}, with the choice of going first or last.").format(
            side=side_name(battle.turn or "")
        )
        first = entry("f", _("Go first: act before they do."), partial(desk.shell.send, "first"), width)
        last = entry("l", _("Go last: see their moves, then answer."), partial(desk.shell.send, "last"), width)
        return Page([Span(_("First or last"), "title")], [*paragraphs([words], width), (), *first, *last])
    words = {
        Stage.INITIATIVE: _("Roll initiative, and open the round."),
        Stage.END: _("End the round, and roll for the next. Whatever has not moved stops or goes straight on."),
        Stage.FREE: _("Roll initiative. Until then anybody may act: space chooses the figure under the cursor."),
    }.get(battle.phase, _("It is the turn of a figure that this view cannot see. Pass it."))
    return Page(
        [Span(_("Round {number}").format(number=battle.round), "title")],
        [*entry("n", words, desk.next, width), (), *goals],
    )
