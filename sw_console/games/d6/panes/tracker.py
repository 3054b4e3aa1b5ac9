"""The initiative and round tracker."""

from collections.abc import Callable, Sequence
from functools import partial

from sw_console.core.words import _
from sw_console.games.d6.panes.picture import Scenery, style_of
from sw_console.games.d6.rules import crew
from sw_console.games.d6.rules.abilities import action_penalty
from sw_console.games.d6.rules.order import sequence
from sw_console.games.d6.state import LEAD, Battle, Figure
from sw_console.games.d6.terms import Speed, Stage, said
from sw_console.games.d6.words.figure import side_name, state_words
from sw_console.ui.canvas import Canvas
from sw_console.ui.text import Line, Span, fitted, framed, width_of, wrapped

_PIPS_DRAWN = 4


def _pips(battle: Battle, figure: Figure) -> str:
    """`[x]` is spent, `[o]` is left, and `+1` is an extra reaction."""
    if not battle.in_fight(figure) or not battle.in_rounds:
        return ""
    actions = figure.actions(LEAD)
    left = 0 if figure.doings.finished else max(0, (actions.declared or 0) - actions.spent)
    if (actions.declared or 0) > _PIPS_DRAWN:
        text = f"[{left}/{actions.declared}]"
    elif actions.declared:
        text = "[x]" * (actions.declared - left) + "[o]" * left
    else:
        text = "[-]" if figure.doings.finished or (figure.doings.passes and LEAD in crew.posts(battle, figure)) else ""
    text += f"+{actions.reactions}" if actions.reactions else ""
    penalty = action_penalty(battle, (actions.declared or 0) + actions.reactions)
    return f"{text} {penalty}" if penalty else text


class Tracker(Canvas):
    def __init__(self, choose: Callable[[str], object]) -> None:
        super().__init__("tracker")
        self._choose = choose
        self._scenery: Scenery | None = None
        self._entries: list[Figure | str] = []
        self._focus: str | None = None
        self._top = 0
        self._following = True
        self._version = object()

    def show(self, scenery: Scenery, focus: str | None) -> None:
        if scenery is not self._scenery:
            self._entries, side = [], None
            for figure in sequence(scenery.battle):
                self._entries += [figure] if figure.side == side else [side := figure.side, figure]
        if scenery is not self._scenery or focus != self._focus:
            self._scenery, self._focus, self._following, self._version = scenery, focus, True, object()

    def depends_on(self) -> tuple[object, ...]:
        return (self._version,)

    def scroll_by(self, lines: int) -> None:
        self._top = max(0, min(len(self._entries) - 1, self._top + lines))
        self._following, self._version = False, object()

    def _heading(self, battle: Battle, side: str) -> Line:
        roll = f" {battle.rolls[side]}" if side in battle.rolls else ""
        place = ""
        if battle.phase is Stage.ORDER and battle.turn == side:
            place = _("chooses")
        elif battle.phase is not Stage.ORDER and len(battle.order) > 1 and side in (battle.order[0], battle.order[-1]):
            place = _("first") if side == battle.order[0] else _("last")
        name = side_name(side) if side in battle.sides else _("Contacts")
        return [Span(name + roll, "title"), Span(f", {place}" if place else "", "dim")]

    def _rows(self, scenery: Scenery, entry: Figure | str, width: int) -> list[Line]:
        battle = scenery.battle
        if isinstance(entry, str):
            return [self._heading(battle, entry)]
        click, live = partial(self._choose, entry.id), battle.in_fight(entry)
        doing = (
            said(entry.station)
            if entry.station
            else ""
            if entry.speed is Speed.STOPPED or not live
            else said(entry.speed)
        )
        style = "bold" if entry.id == self._focus else "" if live else "faint"
        line = [
            Span("> " if entry.id == self._focus else "  ", "key", click),
            Span(scenery.tags[entry.id].ljust(4), style_of(battle, entry), click),
            *fitted([Span(entry.name, style, click)], 15 if width > 36 else 9),
            Span(f" {doing:8} " if doing else " ", "dim", click),
            Span(_pips(battle, entry), "", click),
        ]
        states = Span(", ".join(state_words(battle, entry)), "warn" if live else "faint", click)
        if width_of([*line, states]) < width:
            return [[*line, Span(" " * bool(line[-1].text)), states]]
        return [line, *([Span(" " * 6), *row] for row in wrapped([states], width - 6) if states.text)]

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if not (scenery := self._scenery):
            return ()
        battle, room, entries = scenery.battle, height - 2, self._entries
        focus = next((index for index, each in enumerate(entries) if getattr(each, "id", "") == self._focus), 0)
        if self._following:
            self._top, used = (
                focus,
                sum(len(self._rows(scenery, each, width - 4)) for each in entries[focus : focus + 3]),
            )
            while self._top and (used := used + len(self._rows(scenery, entries[self._top - 1], width - 4))) <= room:
                self._top -= 1
        lines: list[Line] = []
        shown = self._top
        while shown < len(entries) and len(lines) < room:
            lines += self._rows(scenery, entries[shown], width - 4)
            shown += 1
        foot = [Span(f"[ ↑{self._top} ", "key", partial(self.scroll_by, -room // 2))] if self._top else []
        if below := len(entries) - shown + (len(lines) > room):
            foot.append(Span(f"] ↓{below}", "key", partial(self.scroll_by, room // 2)))
        title = [Span(_("Initiative"), "title"), Span(" · " + _("round {number}").format(number=battle.round), "dim")]
        if acting := battle.figures.get(battle.turn or ""):
            title.append(Span(", " + _("pass {number}").format(number=acting.doings.passes + 1), "dim"))
        return framed(title, lines or [[Span(_("Nobody is here yet. g adds figures."), "dim")]], width, height, foot)
