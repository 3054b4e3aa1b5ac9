"""The page of a figure's turn: what it can do, at the number of actions that it is about to declare."""

from functools import partial
from typing import TYPE_CHECKING

from sw_console.core.words import N_, _, ngettext, percent
from sw_console.games.d6 import advice
from sw_console.games.d6.rules.abilities import action_penalty
from sw_console.games.d6.rules.actions import is_bystander, out_of_fight
from sw_console.games.d6.rules.rolls import drops
from sw_console.games.d6.state import Battle, Figure
from sw_console.games.d6.terms import Effort, Mark, Speed, Station, said
from sw_console.games.d6.words.figure import side_name
from sw_console.games.d6.words.sums import check_lines
from sw_console.ui.page import Page, entry
from sw_console.ui.text import Line, Span, paragraphs, width_of

if TYPE_CHECKING:
    from sw_console.games.d6.panes.desk import BattleDesk

_DUTIES = {
    Station.ASTROGATOR: N_("Plot a course, jump, and other actions"),
    Station.SENSORS: N_("Read the sensors, and other actions"),
    Station.SHIELDS: N_("Set the shields, and other actions"),
}


def _shot_lines(desk: "BattleDesk", battle: Battle, figure: Figure, width: int, brief: bool) -> list[list[Span]]:
    shots = advice.shots(battle, figure, enough=advice.FEW)
    if not shots or not advice.is_clear(shots[0]):
        why = _("Fire: no target is in arc and in range.")
        if not advice.is_armed(battle, figure):
            why = _("Fire: no weapon is ready.")
        elif shots and shots[0].line.walls:
            why = _("Fire: no target is in the line of fire.")
        return entry("f", why, desk.start_firing, width, "dim")
    shot = shots[0]
    if shot.objections and battle.turn == figure.id:
        return entry("f", shot.objections[0].message, desk.start_firing, width, "dim")
    volley = desk.preview(f"fire {desk.unit} {shot.target.id}") if desk.unit != figure.id else None
    head, working, *rest = volley.lines if volley and not volley.problem else shot.explain()
    lines = entry("f", _("Fire {what}").format(what=head), desk.start_firing, width)
    lines += [] if brief else paragraphs([working], width, "dim", 2)
    return lines + paragraphs(rest[:1], width, "good", 2) + paragraphs(rest[1 : 2 if brief else None], width, "dim", 2)


def _move_lines(desk: "BattleDesk", battle: Battle, figure: Figure, width: int) -> list[list[Span]]:
    lines: list[list[Span]] = []
    gaits = list(advice.gaits(battle, figure))
    reaches = ["-".join(map(str, dict.fromkeys(gait.span))) for gait in gaits]
    named = max((len(said(gait.level)) for gait in gaits), default=0)
    for (level, _span, effort, check), reach in zip(gaits, reaches, strict=True):
        text = f"{said(level):{named}} {reach:{max(map(len, reaches))}} "
        cost = _("free") if effort is Effort.FREE else _("automatic")
        if effort is Effort.ROLL:
            cost = f"{check.pool}/{check.difficulty} {percent(check.odds(drops(battle)))}"
            if width >= 42:
                cost = check_lines(check, drops(battle))[1].replace(
                    f" ({said(check.against.parts[0].label)})" if check.against else "", ""
                )
        alone = level is Speed.ALL_OUT and (figure.actions().declared or 1) > 1
        price = Span(_("1 action only") if alone else cost, "dim" if alone else "good", desk.start_moving)
        lines.append([Span("  " if lines else "m ", "key", desk.start_moving), Span(text, "", desk.start_moving)])
        if width_of([*lines[-1], price]) > width:
            lines.append([Span("    ", "", desk.start_moving)])
        lines[-1].append(price)
    return lines


def turn_title(desk: "BattleDesk", battle: Battle, figure: Figure) -> Line:
    actions = figure.actions()
    name = side_name(desk.unit) if desk.unit != figure.id else figure.name
    if not (battle.in_rounds and actions.declared):
        return [Span(name, "title")]
    count = ngettext("{count} action", "{count} actions", actions.declared).format(count=actions.declared)
    if actions.spent:
        count = _("{left} of {count} left").format(left=actions.declared - actions.spent, count=actions.declared)
    penalty = action_penalty(battle, actions.declared + actions.reactions)
    return [Span(name, "title"), Span(f": {count}"), Span(f", {penalty}" if penalty else "", "warn bold")]


def declaration_foot(desk: "BattleDesk") -> Line:
    if not desk.declaring:
        return ()
    fewer, more = partial(desk.change_count, -1), partial(desk.change_count, 1)
    return [
        Span("- ", "key", fewer),
        Span(_("fewer") + "  ", "", fewer),
        Span("+ ", "key", more),
        Span(_("more actions"), "", more),
    ]


def turn_page(desk: "BattleDesk", width: int, height: int) -> Page:
    battle = desk.drafted
    figure = battle.figures[desk.actor or ""]
    if (why := out_of_fight(battle, figure)) and not figure.has(Mark.ROUSED):
        words = _("{name} is out of the fight: {why}.").format(name=figure.name, why=why)
        page = paragraphs([words], width, "dim")
        if is_bystander(battle, figure):
            page += entry("r", _("Roll a skill"), desk.open_rolls, width)
            page += entry("a", _("First aid, repairs and other actions"), desk.open_actions, width)
        return Page([Span(figure.name, "title")], page)
    rest: list[list[Span]] = _move_lines(desk, battle, figure, width)
    first: list[list[Span]] = []
    if not battle.in_rounds:
        first += entry("r", _("Roll a skill"), desk.open_rolls, width)
        first += entry("p", _("Call for a roll from the party"), desk.call_for_roll, width) * desk.is_gm
    if battle.in_rounds and (dodge := advice.late_dodge(battle, figure)):
        words = (
            _("A late dodge rolls {pool}, and puts later rolls at {penalty}.")
            if dodge[1]
            else _("A dodge rolls {pool}.")
        )
        words = words.format(pool=dodge[0], penalty=dodge[1])
        rest += paragraphs([words], width, "dim")
    if reactions := figure.actions().reactions:
        words = ngettext("The penalty includes {count} reaction.", "The penalty includes {count} reactions.", reactions)
        rest += paragraphs([words.format(count=reactions)], width, "dim")
    lines = [*first, *_shot_lines(desk, battle, figure, width, False), *rest]
    if len(lines) > height:
        lines = [*first, *_shot_lines(desk, battle, figure, width, True), *rest]
    duty = _DUTIES.get(figure.station) if figure.station else None
    lines += entry("a", _(duty) if duty else _("Other actions"), desk.open_actions, width, "" if duty else "dim")
    return Page(turn_title(desk, battle, figure), lines, declaration_foot(desk))
