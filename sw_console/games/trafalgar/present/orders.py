"""The orders pane: what the chosen ship can do in this phase, or what the command being aimed would do."""

from attrs import evolve

from sw_console.games.trafalgar.present.screen import SeaScreen
from sw_console.games.trafalgar.present.sheet import hull_lines, sheet_page
from sw_console.games.trafalgar.present.tracker import rose
from sw_console.games.trafalgar.rules import forecast, gunnery, sailing
from sw_console.games.trafalgar.rules.geometry import distance
from sw_console.games.trafalgar.rules.helm import allowance, why_stuck
from sw_console.games.trafalgar.rules.score import scores
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.divisions import division_of, others_awaited
from sw_console.games.trafalgar.state.enums import Fate, Stage
from sw_console.games.trafalgar.text.events import score_words
from sw_console.games.trafalgar.text.fleet import ORDER_TITLES, division_title, seat_names
from sw_console.games.trafalgar.translation import _, ngettext
from sw_console.i18n.translate import side_title
from sw_console.present.intents import do, sending
from sw_console.present.pages import Page, entry
from sw_console.present.text import Line, Span, paragraphs, width_of

Lines = list[list[Span]]
_ALONE_FROM = 9
"""So many lines mean that the pane is a tab, with the sheet and the wind rose out of sight."""


def next_label(battle: SeaBattle) -> str:
    """Return what "next" does for this seat."""
    return _("Ready") if others_awaited(battle, battle.seats) else _("End this part of the phase")


def _fleet_lines(screen: SeaScreen, ship: Ship | None, width: int) -> Lines:
    """Return the chosen ship's standing order, or the offer of one to a seat with several ships."""
    if ship and ship.standing:
        words = f"{division_title(screen.battle, division_of(screen.battle, ship))}: {_(ORDER_TITLES[ship.standing])}"
        return entry("d", words, do("open_divisions"), width)
    return entry("d", _("Standing orders"), do("open_divisions"), width, "dim") if len(screen.own) > 1 else []


def why_no_shot(battle: SeaBattle, ship: Ship) -> str:
    if any(each.fired for each in ship.batteries.values()):
        return _("{name} has fired.").format(name=ship.name)
    nearest = min(battle.enemies_of(ship.side), key=lambda each: distance(ship.at, each.at), default=None)
    if nearest and (away := distance(ship.at, nearest.at)) > (reach := gunnery.farthest(battle)):
        words = _("The nearest enemy, {name}, is at {range}. No shot carries beyond {reach}.")
        return words.format(name=nearest.name, range=away, reach=reach)
    objections = gunnery.plan_broadside(battle, ship, nearest).objections if nearest else ()
    return objections[-1].message if objections else _("{name} has no clear target.").format(name=ship.name)


def assumed_load(ship: Ship | None, width: int) -> Lines:
    """Return a warning that the load is assumed: at a shared keyboard, a ship's own loads are hidden too."""
    return paragraphs([_("If round shot: v shows its loads.")] if ship and not ship.posts else [], width, "warn", 2)


def _fire_lines(screen: SeaScreen, battle: SeaBattle, ship: Ship, width: int) -> Lines:
    found, fleet = gunnery.broadsides(battle, ship), gunnery.best_broadsides(battle, screen.own)
    if found:
        head, working, expected = found[0].explain()
        lines = entry("f", head, do("start_firing"), width)
        lines += [*paragraphs([working], width, "dim", 2), *paragraphs([expected], width, "good", 2)]
        lines += assumed_load(ship, width)
    else:
        lines = paragraphs([why_no_shot(battle, ship)], width, "dim")
    if fleet and fleet != found[:1]:
        words = ngettext(
            "Fire all: {count} broadside, about {hull} hull",
            "Fire all: {count} broadsides, about {hull} hull",
            len(fleet),
        )
        hull = f"{sum(each.expected for each in fleet):.0f}"
        lines += entry("F", words.format(count=len(fleet), hull=hull), sending("fire all"), width)
    return lines


def _move_lines(screen: SeaScreen, battle: SeaBattle, ship: Ship, width: int) -> Lines:
    if sailing.can_move(battle, ship):
        lines = entry("m", _("Move: {working}").format(working=allowance(battle, ship)), do("start_moving"), width)
        if sail := screen.next_sail(1):
            words = _("Set {sail} sail, for an allowance of {units}")
            units = allowance(battle, evolve(ship, sail=sail)).units
            lines += entry("+", words.format(sail=_(sail), units=units), do("change_sail", 1), width)
        lines += entry("s", _("Sail, and the place in line"), do("open_orders"), width, "dim")
    else:
        reason = _("{name} has moved this turn.").format(name=ship.name) if ship.moved else why_stuck(battle, ship)
        lines = paragraphs([reason or screen.preview(f"move {ship.id} ll").problem], width, "dim")
    if len(screen.due) > 1:
        words = _("All {count} stand on, or follow their leaders").format(count=len(screen.due))
        lines += entry("M", words, sending("move all"), width)
    return lines


def _crew_lines(screen: SeaScreen, battle: SeaBattle, ship: Ship, width: int) -> Lines:
    coming = ", ".join(forecast.agenda(battle, ship))
    words = _("It will: {tasks}.").format(tasks=coming) if coming else _("It will rest.")
    lines = paragraphs([words if ship.posts else _("v shows its loads and posts.")], width)
    if ship.posts and (warning := forecast.too_tired(battle, ship)):
        lines += paragraphs([warning], width, "warn")
    for key, item in enumerate(screen.pressing, 1):
        lines += entry(str(key), item.label, item.action or do("open_orders"), width)
    lines += entry("a", _("All its orders"), do("open_orders"), width)
    if others := sum(each is not ship for each in screen.due):
        words = ngettext("{count} other ship may need orders", "{count} other ships may need orders", others)
        lines += entry("tab", words.format(count=others), do("step", 1), width, "warn")
    return lines


def _result_lines(screen: SeaScreen, width: int) -> Lines:
    battle = screen.battle
    won = _("The victory goes to {side}.").format(side=side_title(battle.winner or ""))
    lines = paragraphs([won if battle.winner else _("It is a draw.")], width, "good")
    lines += paragraphs([_("The score: {scores}.").format(scores=score_words(scores(battle).items()))], width)
    for side in battle.sides:
        fates = [ship.fate for ship in battle.fleet if ship.flag == side and not ship.absent]
        counts = ", ".join(f"{_(fate)} {fates.count(fate)}" for fate in Fate if fate in fates)
        if len(battle.roster) > 2:
            lines += paragraphs([f"{side_title(side)}: {counts}"], width, "dim", indent=1)
    if screen.frontend.in_browser:
        return lines
    return lines + paragraphs([_("ctrl+q leaves. Everything is saved already.")], width, "dim")


def _lines(screen: SeaScreen, battle: SeaBattle, ship: Ship | None, width: int) -> Lines:
    if screen.aiming:
        return [list(line) for line in screen.aiming.page(width).lines]
    if screen.frontend.context.campaign.pause:
        return paragraphs([_("A defender is choosing its crews.")], width, "dim")
    if battle.phase is Stage.OVER:
        return _result_lines(screen, width)
    if battle.phase is Stage.INITIATIVE:
        fleet = _fleet_lines(screen, ship, width)
        goals = paragraphs(screen.frontend.context.game.goals(battle), width, "dim")
        return [*(entry("n", _("Open the turn"), do("move_on"), width) if screen.decides else ()), *fleet, *goals]
    if not screen.decides and screen.awaited:
        words = _("Waiting for {side}.").format(side=seat_names(battle, screen.awaited))
        unready = entry("w", _("Not ready yet"), sending("unready"), width) if screen.is_waiting else []
        return [*paragraphs([words], width, "warn"), *unready]
    if not screen.decides:
        return paragraphs([_("Waiting for {side}.").format(side=side_title(battle.acting or ""))], width, "dim")
    by_phase = {Stage.FIRE: _fire_lines, Stage.MOVE: _move_lines, Stage.CREW: _crew_lines}
    if ship and screen.commands(ship):
        lines = by_phase[battle.phase](screen, battle, ship, width)
    else:
        lines = entry("tab", _("Back to your own ships"), do("step", 1), width)
    done = not screen.due or battle.phase is Stage.CREW
    lines += _fleet_lines(screen, ship, width)
    return [*lines, *entry("n", next_label(battle), do("move_on"), width, "" if done else "dim")]


def _at_a_glance(screen: SeaScreen, ship: Ship, width: int, room: int) -> list[Line]:
    """Return as much of the other tabs as fits: two ships' hulls, then the wind rose, and then the sheet."""
    battle, pointed = screen.battle, screen.pointed
    nearest = min(battle.enemies_of(ship.side), key=lambda each: distance(ship.at, each.at), default=None)
    other = pointed if pointed is not ship else nearest
    hulls = hull_lines(battle, [each for each in (ship, other) if each], width)
    winds = rose(battle, ship)
    lines = [*winds, *hulls] if len(winds) + len(hulls) < room else hulls if len(hulls) <= room else []
    title, rows, foot, _headings = sheet_page(battle, pointed or ship, width)
    sheet = [title, *rows, foot] if foot else [title, *rows]
    rest = [*winds, *(hulls[1:] if pointed is ship else hulls[:1])]  # the sheet has the other hull
    if (spare := room - len(sheet) - len(rest)) > 0:
        lines = [*sheet, (), *rest] if spare > 1 else [*sheet, *rest]
    return [*[()] * (room - len(lines)), *lines]


def orders_page(screen: SeaScreen, width: int, height: int) -> Page:
    battle, ship = screen.battle, screen.ship
    title = [Span(_(screen.frontend.context.game.phases[battle.phase].title), "title")]
    if ship and battle.order and screen.decides and screen.commands(ship):
        named = [*title, Span(f" · {battle.names[ship.id]}", "dim")]
        title = named if width_of(named) <= width else [Span(battle.names[ship.id], "title")]
    lines = _lines(screen, battle, ship, width)
    is_alone = height >= _ALONE_FROM and not screen.frontend.in_browser
    glance = _at_a_glance(screen, ship, width, height - len(lines)) if ship and is_alone else []
    return Page(title, [*lines, *glance])
