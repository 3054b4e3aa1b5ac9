"""The initiative and round tracker."""

from itertools import groupby

from sw_console.games.d6.present.figures import Placement, style_of
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import action_penalty
from sw_console.games.d6.rules.rounds.action_order import sequence
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.enums import Speed, Stage, translate_term
from sw_console.games.d6.text.sheet import side_name, state_words
from sw_console.games.d6.translation import _
from sw_console.present.intents import do
from sw_console.present.pages import Tracker, with_notes
from sw_console.present.text import Line, Span, fitted

_PIPS_DRAWN = 4
_SIDE = "side:"
"""The start of the id of a side's heading."""


def _pips(battle: Battle, figure: Figure) -> str:
    """Return its actions: `[x]` is spent, `[o]` is left, and `+1` is an extra reaction."""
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
    penalty = action_penalty(battle, max(1, (actions.declared or 0) + actions.reactions) + figure.force.upkeep)
    return f"{text} {penalty}".strip() if penalty else text


def _heading(battle: Battle, side: str) -> Line:
    total = f" {battle.rolls[side]}" if side in battle.rolls else ""
    place = ""
    if battle.phase is Stage.ORDER and battle.turn == side:
        place = _("chooses")
    elif battle.phase is not Stage.ORDER and len(battle.order) > 1 and side in (battle.order[0], battle.order[-1]):
        place = _("first") if side == battle.order[0] else _("last")
    name = side_name(side) if side in battle.sides else _("Contacts")
    return [Span(name + total, "title"), Span(f", {place}" if place else "", "dim")]


def describe(battle: Battle, focus: str | None) -> Tracker:
    sides = groupby(sequence(battle), key=lambda each: each.side)
    entries = [id for side, own in sides for id in (_SIDE + side, *(each.id for each in own))]
    title = [Span(_("Initiative"), "title"), Span(" · " + _("round {number}").format(number=battle.round), "dim")]
    if acting := battle.figures.get(battle.turn or ""):
        title.append(Span(", " + _("pass {number}").format(number=acting.doings.passes + 1), "dim"))
    pinned = () if entries else [[Span(_("Nobody is here yet. g adds figures."), "dim")]]
    return Tracker(title, entries, entries.index(focus) if focus and focus in battle.figures else 0, pinned)


def _doing(battle: Battle, figure: Figure) -> str:
    if figure.station:
        return translate_term(figure.station)
    return translate_term(figure.speed) if figure.speed is not Speed.STOPPED and battle.in_fight(figure) else ""


def entry_lines(placement: Placement, id: str, focus: str | None, width: int) -> list[Line]:
    battle = placement.battle
    if (figure := battle.figures.get(id)) is None:
        return [_heading(battle, id.removeprefix(_SIDE))]
    click, live, roomy = do("choose_figure", id), battle.in_fight(figure), width > 36
    longest = placement.longest_name
    name = Span(figure.name, "bold" if id == focus else "" if live else "faint", click)
    line = [
        Span((">" if id == focus else " ").ljust(2 if roomy else 1), "key", click),
        Span(placement.labels[id].ljust(4 if roomy else 3), style_of(battle, figure), click),
        *fitted([name], min(longest, 18 if roomy else 14)),
    ]
    doing = _doing(battle, figure)
    notes = [
        Span(doing.ljust(8) if doing and roomy else doing, "dim", click),
        Span(_pips(battle, figure), "", click),
        Span(", ".join(state_words(battle, figure)), "warn" if live else "faint", click),
    ]
    return with_notes(line, notes, width, 6 if roomy else 4)
