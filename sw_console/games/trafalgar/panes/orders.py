"""The orders pane: what the chosen ship can do in this phase, or what the command in hand would do."""

from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve

from sw_console.core.words import _, ngettext, titled
from sw_console.games.trafalgar.panes.picture import glyph
from sw_console.games.trafalgar.panes.sheet import hull_lines, sheet_page
from sw_console.games.trafalgar.panes.tracker import rose
from sw_console.games.trafalgar.rules import forecast, gunnery, sailing
from sw_console.games.trafalgar.rules.geometry import distance
from sw_console.games.trafalgar.rules.helm import allowance, stuck
from sw_console.games.trafalgar.rules.score import scores
from sw_console.games.trafalgar.state import Action, Ship
from sw_console.games.trafalgar.terms import Fate, Stage
from sw_console.games.trafalgar.words import rake_words, score_words
from sw_console.ui.page import Page, entry
from sw_console.ui.text import Line, Span, paragraphs, width_of, wrapped

if TYPE_CHECKING:
    from sw_console.games.trafalgar.panes.desk import SeaDesk

Lines = list[list[Span]]
_ALONE_FROM = 9
"""So many lines mean that the pane is a tab, with the sheet and the wind rose out of sight."""


def why_no_shot(action: Action, ship: Ship) -> str:
    if any(each.fired for each in ship.batteries.values()):
        return _("{name} has fired.").format(name=ship.name)
    nearest = min(action.enemies_of(ship.side), key=lambda each: distance(ship.at, each.at), default=None)
    if nearest and (away := distance(ship.at, nearest.at)) > (reach := gunnery.farthest(action)):
        words = _("The nearest enemy, {name}, is at {range}. No shot carries beyond {reach}.")
        return words.format(name=nearest.name, range=away, reach=reach)
    objections = gunnery.plan_broadside(action, ship, nearest).objections if nearest else ()
    return objections[-1].message if objections else _("{name} has no clear target.").format(name=ship.name)


def _assumed(ship: Ship | None, width: int) -> Lines:
    """At a shared keyboard, a ship's own loads and posts are hidden too."""
    return paragraphs([_("If round shot: v shows its loads.")] if ship and not ship.posts else [], width, "warn", 2)


def _fire_lines(desk: "SeaDesk", action: Action, ship: Ship, width: int) -> Lines:
    found, fleet = gunnery.broadsides(action, ship), gunnery.best_broadsides(action, desk.due)
    if found:
        head, working, expected = found[0].explain()
        lines = entry("f", head, desk.start_firing, width)
        lines += [*paragraphs([working], width, "dim", 2), *paragraphs([expected], width, "good", 2)]
        lines += _assumed(ship, width)
    else:
        lines = paragraphs([why_no_shot(action, ship)], width, "dim")
    if fleet and fleet != found[:1]:
        words = ngettext(
            "Fire all: {count} broadside, about {hull} hull",
            "Fire all: {count} broadsides, about {hull} hull",
            len(fleet),
        )
        hull = f"{sum(each.expected for each in fleet):.0f}"
        lines += entry("F", words.format(count=len(fleet), hull=hull), partial(desk.shell.send, "fire all"), width)
    return lines


def _move_lines(desk: "SeaDesk", action: Action, ship: Ship, width: int) -> Lines:
    if sailing.can_move(action, ship):
        lines = entry("m", _("Move: {working}").format(working=allowance(action, ship)), desk.start_moving, width)
        if sail := desk.next_sail(1):
            words = _("Set {sail} sail, for an allowance of {units}")
            units = allowance(action, evolve(ship, sail=sail)).units
            lines += entry("+", words.format(sail=_(sail), units=units), partial(desk.change_sail, 1), width)
        lines += entry("s", _("Sail, and the place in line"), desk.open_orders, width, "dim")
    else:
        reason = _("{name} has moved this turn.").format(name=ship.name) if ship.moved else stuck(action, ship)
        lines = paragraphs([reason or desk.work_out(f"move {ship.id} ll").problem], width, "dim")
    if len(desk.due) > 1:
        words = _("All {count} stand on, or follow their leaders").format(count=len(desk.due))
        lines += entry("M", words, partial(desk.shell.send, "move all"), width)
    return lines


def _crew_lines(desk: "SeaDesk", action: Action, ship: Ship, width: int) -> Lines:
    coming = ", ".join(forecast.agenda(action, ship))
    words = _("It will: {tasks}.").format(tasks=coming) if coming else _("It will rest.")
    lines = paragraphs([words if ship.posts else _("v shows its loads and posts.")], width)
    if ship.posts and (warning := forecast.too_tired(action, ship)):
        lines += paragraphs([warning], width, "warn")
    for key, item in enumerate(desk.pressing, 1):
        lines += entry(str(key), item.label, item.action or desk.open_orders, width)
    lines += entry("a", _("All its orders"), desk.open_orders, width)
    if others := sum(each is not ship for each in desk.due):
        words = ngettext("{count} other ship may need orders", "{count} other ships may need orders", others)
        lines += entry("tab", words.format(count=others), partial(desk.step, 1), width, "warn")
    return lines


def _shot_words(words: str, other: Ship, shot: gunnery.Broadside) -> str:
    raking = f", {rake_words(shot.rake)}" if shot.rake else ""
    return words.format(name=other.name, hull=f"{shot.expected:.1f}") + raking


def _helm_lines(desk: "SeaDesk", plan: sailing.Passage, width: int) -> Lines:
    """The other headings that it can end on there, and the broadsides that would follow."""
    ends, lines = desk.ends_here(), []
    if len(ends) > 1:
        spans = [Span("r ", "key", desk.next_heading)]
        for end in ends:
            mark = f"{glyph(desk.action, plan.ship, end.heading)} {_(end.heading)}".replace(" ", "\xa0")
            spans += [Span(mark, "chosen" if end == plan.end else "", partial(desk.aim_at, end)), Span("  ")]
        lines += wrapped(spans[:-1], width, 2)
    own, theirs = forecast.exchange(desk.action, plan)
    gives = _shot_words(_("Gives {name} {hull} hull"), own[0].target, own[0]) if own else _("No shot from there")
    lines += paragraphs([gives], width, "good" if own else "dim", indent=1)
    takes = [_shot_words(_("Takes {hull} from {name}"), each.ship, each) for each in theirs[:2]]
    return lines + paragraphs(takes, width, "warn", indent=1)


def _aiming_lines(desk: "SeaDesk", width: int) -> Lines:
    found = desk.preview
    if found is None:
        moving = desk.aiming is Stage.MOVE
        words = _("Choose a marked square, or press tab.") if moving else _("Put the cursor on a target, or press tab.")
        return paragraphs([words], width, "dim")
    lines = paragraphs([found.problem] if found.problem else [], width, "warn")
    if not isinstance(found.plan, sailing.Passage):
        return lines + paragraphs(found.lines, width, indent=1) + _assumed(desk.ship, width)
    working = str(found.plan.allowance)
    lines += paragraphs([each for each in found.lines if each != working], width, indent=1)
    return lines + _helm_lines(desk, found.plan, width) + paragraphs([working], width, "dim", indent=1)


def _result_lines(action: Action, width: int) -> Lines:
    won = _("The victory goes to {side}.").format(side=titled(action.winner or ""))
    lines = paragraphs([won if action.winner else _("It is a draw.")], width, "good")
    lines += paragraphs([_("The score: {scores}.").format(scores=score_words(scores(action).items()))], width)
    for side in action.sides:
        fates = [ship.fate for ship in action.fleet if ship.flag == side and not ship.absent]
        counts = ", ".join(f"{_(fate)} {fates.count(fate)}" for fate in Fate if fate in fates)
        lines += paragraphs([f"{titled(side)}: {counts}"] * (len(action.roster) > 2), width, "dim", indent=1)
    return lines + paragraphs([_("ctrl+q leaves. Everything is saved already.")], width, "dim")


def _lines(desk: "SeaDesk", action: Action, ship: Ship | None, width: int) -> Lines:
    if desk.aiming:
        return _aiming_lines(desk, width)
    if desk.shell.context.campaign.pause:
        return paragraphs([_("A defender is choosing its crews.")], width, "dim")
    if action.phase is Stage.OVER:
        return _result_lines(action, width)
    if action.phase is Stage.INITIATIVE:
        goals = paragraphs(desk.shell.context.game.goals(action), width, "dim")
        return [*(entry("n", _("Open the turn"), desk.next, width) if desk.has_the_word else ()), *goals]
    if not desk.has_the_word:
        return paragraphs([_("Waiting for {side}.").format(side=titled(action.acting or ""))], width, "dim")
    by_phase = {Stage.FIRE: _fire_lines, Stage.MOVE: _move_lines, Stage.CREW: _crew_lines}
    if ship and desk.commands(ship):
        lines = by_phase[action.phase](desk, action, ship, width)
    else:
        lines = entry("tab", _("Back to your own ships"), partial(desk.step, 1), width)
    done = not desk.due or action.phase is Stage.CREW
    return [*lines, *entry("n", _("End this part of the phase"), desk.next, width, "" if done else "dim")]


def _at_a_glance(desk: "SeaDesk", ship: Ship, width: int, room: int) -> list[Line]:
    """As much of the other tabs as fits: two ships' hulls, then the wind rose, and then the sheet."""
    action, pointed = desk.action, desk.pointed
    nearest = min(action.enemies_of(ship.side), key=lambda each: distance(ship.at, each.at), default=None)
    other = pointed if pointed is not ship else nearest
    hulls = hull_lines(action, [each for each in (ship, other) if each], width)
    winds = rose(action, ship)
    lines = [*winds, *hulls] if len(winds) + len(hulls) < room else hulls if len(hulls) <= room else []
    title, rows, foot = sheet_page(action, pointed or ship, width)
    sheet = [title, *rows, *[foot] * bool(foot)]
    rest = [*winds, *(hulls[1:] if pointed is ship else hulls[:1])]  # the sheet has the other hull
    if (spare := room - len(sheet) - len(rest)) > 0:
        lines = [*sheet, *[()] * (spare > 1), *rest]
    return [*[()] * (room - len(lines)), *lines]


def orders_page(desk: "SeaDesk", width: int, height: int) -> Page:
    action, ship = desk.action, desk.ship
    title = [Span(_(desk.shell.context.game.phases[action.phase].title), "title")]
    if ship and action.order and desk.has_the_word and desk.commands(ship):
        named = [*title, Span(f" · {ship.name}", "dim")]
        title = named if width_of(named) <= width else [Span(ship.name, "title")]
    lines = _lines(desk, action, ship, width)
    glance = _at_a_glance(desk, ship, width, height - len(lines)) if ship and height >= _ALONE_FROM else []
    return Page(title, [*lines, *glance])
