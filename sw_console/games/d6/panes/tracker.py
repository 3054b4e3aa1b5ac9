"""The initiative and round tracker."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from sw_console.core.words import _
from sw_console.games.d6.panes.picture import Scenery, style_of
from sw_console.games.d6.rules import crew
from sw_console.games.d6.rules.abilities import action_penalty
from sw_console.games.d6.rules.order import sequence
from sw_console.games.d6.state import LEAD, Battle, Figure
from sw_console.games.d6.terms import Speed, Stage, said
from sw_console.games.d6.words.figure import side_name, state_words
from sw_console.ui.text import Line, Span, fitted, width_of
from sw_console.ui.tracker import Roll, with_notes

_PIPS_DRAWN = 4
_MEASURED = 60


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


def _heading(battle: Battle, side: str) -> Line:
    total = f" {battle.rolls[side]}" if side in battle.rolls else ""
    place = ""
    if battle.phase is Stage.ORDER and battle.turn == side:
        place = _("chooses")
    elif battle.phase is not Stage.ORDER and len(battle.order) > 1 and side in (battle.order[0], battle.order[-1]):
        place = _("first") if side == battle.order[0] else _("last")
    name = side_name(side) if side in battle.sides else _("Contacts")
    return [Span(name + total, "title"), Span(f", {place}" if place else "", "dim")]


def _entries(battle: Battle) -> list[tuple[str, str]]:
    """Each figure's side and id. A side's heading has no id."""
    if "tracker" not in battle.cast:
        sides = groupby(sequence(battle), key=lambda each: each.side)
        battle.cast["tracker"] = [(side, id) for side, own in sides for id in ("", *(each.id for each in own))]
    entries: list[tuple[str, str]] = battle.cast["tracker"]
    return entries


def _longest_name(battle: Battle) -> int:
    if "longest name" not in battle.memo:
        battle.memo["longest name"] = max(width_of([Span(each.name)]) for each in battle.everyone[:_MEASURED])
    return int(battle.memo["longest name"])


def roll_of(scenery: Scenery, focus: str | None, choose: Callable[[str], object]) -> Roll:
    battle = scenery.battle

    def rows(listed: tuple[str, str], width: int) -> list[Line]:
        if (entry := battle.figures.get(listed[1])) is None:
            return [_heading(battle, listed[0])]
        click, live, roomy = partial(choose, entry.id), battle.in_fight(entry), width > 36
        names = min(_longest_name(battle), 18 if roomy else 14)
        doing = (
            said(entry.station)
            if entry.station
            else ""
            if entry.speed is Speed.STOPPED or not live
            else said(entry.speed)
        )
        line = [
            Span((">" if entry.id == focus else " ") + " " * roomy, "key", click),
            Span(scenery.tags[entry.id].ljust(3 + roomy), style_of(battle, entry), click),
            *fitted([Span(entry.name, "bold" if entry.id == focus else "" if live else "faint", click)], names),
        ]
        notes = [Span(doing.ljust(8 * bool(doing and roomy)), "dim", click), Span(_pips(battle, entry), "", click)]
        states = Span(", ".join(state_words(battle, entry)), "warn" if live else "faint", click)
        return with_notes(line, [*notes, states], width, 6 if roomy else 4)

    entries = _entries(battle)
    title = [Span(_("Initiative"), "title"), Span(" · " + _("round {number}").format(number=battle.round), "dim")]
    if acting := battle.figures.get(battle.turn or ""):
        title.append(Span(", " + _("pass {number}").format(number=acting.doings.passes + 1), "dim"))
    index = entries.index((battle.figures[focus].side, focus)) if focus and focus in battle.figures else 0
    return Roll(
        title, entries, index, rows, () if entries else [[Span(_("Nobody is here yet. g adds figures."), "dim")]]
    )
