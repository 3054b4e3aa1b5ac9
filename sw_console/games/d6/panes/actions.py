"""The action pane, and what it shows between turns."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from sw_console.core.words import _
from sw_console.games.d6.state import Battle
from sw_console.games.d6.terms import Stage
from sw_console.games.d6.words.figure import side_name
from sw_console.ui.canvas import Canvas
from sw_console.ui.text import Action, Line, Span, framed, paragraphs, wrapped

if TYPE_CHECKING:
    from sw_console.games.d6.panes.desk import BattleDesk


class Page(NamedTuple):
    title: Line
    lines: Sequence[Line]
    foot: Line = ()


def entry(key: str, text: str, action: Action, width: int, style: str = "") -> list[list[Span]]:
    return wrapped([Span(f"{key} ", "key", action), Span(text, style, action)], width, 2)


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
        words = _("{side}: the initiative, and the choice of going first or last.").format(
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


class ActionPane(Canvas):
    def __init__(self, page: Callable[[int, int], Page], sources: Callable[[], tuple[object, ...]]) -> None:
        super().__init__("actions")
        self._page, self._sources = page, sources
        self._top = 0
        self._version = object()

    def depends_on(self) -> tuple[object, ...]:
        return self._version, *self._sources()

    def scroll_by(self, lines: int) -> None:
        self._top, self._version = max(0, self._top + lines), object()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        title, lines, foot = self._page(width - 4, height - 2)
        self._top = max(0, min(self._top, len(lines) - height + 2))
        if len(lines) - self._top > height - 2:
            foot = [Span("↓ ", "key", partial(self.scroll_by, 3)), *foot]
        return framed(title, lines[self._top :], width, height, foot)
