"""The orders pane: what the chosen ship can do in this phase, and the crew phase's menu."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from sw_console.core.words import _, titled
from sw_console.games.trafalgar.rules import boarding, crews, gunnery, sailing
from sw_console.games.trafalgar.rules.geometry import distance
from sw_console.games.trafalgar.rules.helm import allowance, stuck
from sw_console.games.trafalgar.state import WRECKAGE, Action, Ship
from sw_console.games.trafalgar.terms import SAILS, Flank, Post, Sail, Shot, Stage
from sw_console.ui.menu import Item, Menu
from sw_console.ui.page import Page, entry
from sw_console.ui.text import Span, paragraphs

if TYPE_CHECKING:
    from sw_console.games.trafalgar.panes.desk import SeaDesk


def _fire_lines(desk: "SeaDesk", action: Action, ship: Ship, width: int) -> list[list[Span]]:
    found, fleet = (
        gunnery.broadsides(action, ship),
        gunnery.best_broadsides(action, (each for each in action.fleet if each.side == ship.side)),
    )
    if not found:
        lines = paragraphs([_("{name} has no clear target.").format(name=ship.name)], width, "dim")
    else:
        head, working, expected = found[0].explain()
        lines = [
            *entry("f", head, desk.start_firing, width),
            *paragraphs([working], width, "dim", 2),
            *paragraphs([expected], width, "good", 2),
        ]
    words = _("Fire all: {count} broadsides, about {hull} hull").format(
        count=len(fleet), hull=f"{sum(each.expected for each in fleet):.0f}"
    )
    return lines + (
        entry("F", words, partial(desk.shell.send, "fire all"), width) if fleet and fleet != found[:1] else []
    )


def _move_lines(desk: "SeaDesk", action: Action, ship: Ship, width: int) -> list[list[Span]]:
    if not sailing.can_move(action, ship):
        lines = paragraphs(
            [stuck(action, ship) or _("{name} has moved this turn.").format(name=ship.name)], width, "dim"
        )
    else:
        lines = entry("m", _("Move: {working}").format(working=allowance(action, ship)), desk.start_moving, width)
        lines += entry("s", _("Change sail, or the place in line"), desk.open_orders, width, "dim")
    waiting = sum(each.side == ship.side and sailing.can_move(action, each) for each in action.fleet)
    words = _("The {count} that have not moved stand on, or follow their leaders").format(count=waiting)
    return lines + (entry("M", words, partial(desk.shell.send, "move all"), width) if waiting > 1 else [])


def agenda(action: Action, ship: Ship) -> Iterator[str]:
    """What the ship will do when the phase ends, as far as this view knows."""
    orders = ship.orders
    named = (
        (_("grapple {name}"), orders.grapple),
        (_("tow {name}"), [orders.tow]),
        (_("board {name}"), [orders.board]),
        (_("cut free of {name}"), [orders.cut]),
    )
    yield from [_("roll for sinking")] * action.is_sinking(ship)
    yield from [_("fight fires") if ship.at_post(Post.FIRES) or not ship.posts else _("let fires burn")] * bool(
        ship.fires
    )
    yield from [_("anchor") if orders.anchor else _("weigh anchor")] * (orders.anchor is not None)
    yield from [_("mend the rudder")] * (not ship.rudder and (ship.routine or orders.rudder))
    yield from (words.format(name=action.ships[id].name) for words, ids in named for id in ids if id in action.ships)
    yield from [_("send crews to {name}").format(name=action.ships[orders.transfer.to].name)] if orders.transfer else ()
    yield from [_("recall the boarders")] * orders.withdraw
    yield from [_("clear wreckage")] * bool(
        crews.has_wreckage(ship) and ship.at_post(Post.CUTTING) and orders.cut in (None, WRECKAGE)
    )
    for flank in crews.to_reload(action, ship):
        yield _("load {shot} to {flank}").format(shot=_(ship.batteries[flank].wanted or ""), flank=_(flank))


def _crew_lines(desk: "SeaDesk", action: Action, ship: Ship, width: int) -> list[list[Span]]:
    coming = ", ".join(agenda(action, ship))
    words = (
        _("It will: {tasks}.").format(tasks=coming)
        if coming
        else _("It will rest.")
        if ship.posts
        else _("v shows its loads and posts.")
    )
    return [
        *paragraphs([words], width),
        *entry("a", _("Orders: shot, posts, grapples, boarding, the anchor"), desk.open_orders, width),
    ]


def orders_page(desk: "SeaDesk", width: int) -> Page:
    action, ship, context = desk.action, desk.ship, desk.shell.context
    title = [
        Span(_(context.game.phases[action.phase].title), "title"),
        Span(f" · {titled(action.acting)}" if action.acting else "", "dim"),
    ]
    if desk.aiming:
        found = desk.preview
        lines = paragraphs([found.problem] if found and found.problem else [], width, "warn")
        return Page(
            title,
            lines
            + paragraphs(
                found.lines if found else [_("Put the cursor on a marked square or a target, or press tab.")],
                width,
                indent=1,
            ),
        )
    if action.phase is Stage.OVER:
        result = (
            _("The victory goes to {side}.").format(side=titled(action.winner)) if action.winner else _("It is a draw.")
        )
        return Page(title, paragraphs([result, _("ctrl+q leaves. Everything is saved already.")], width, "good"))
    if action.phase is Stage.INITIATIVE:
        return Page(
            title[:1],
            [*entry("n", _("Open the turn."), desk.next, width), *paragraphs(context.game.goals(action), width, "dim")],
        )
    by_phase = {Stage.FIRE: _fire_lines, Stage.MOVE: _move_lines, Stage.CREW: _crew_lines}
    lines = (
        by_phase[action.phase](desk, action, ship, width) if ship and ship.side == action.acting and ship.manned else []
    )
    return Page(title, [*lines, *entry("n", _("End this part of the phase"), desk.next, width, "dim")])


def _sailing_offers(action: Action, ship: Ship) -> Iterator[tuple[str, str]]:
    near = [sail for sail in SAILS if abs(SAILS.index(sail) - SAILS.index(ship.sail)) == 1][::-1]
    yield from ((_("Set {sail} sail").format(sail=_(sail)), f"sail {ship.id} {sail}") for sail in near)
    friends = sorted(
        (each for each in action.fleet if each.side == ship.side and each.manned and each is not ship),
        key=lambda each: distance(ship.at, each.at),
    )
    yield from (
        (_("The whole fleet: {sail} sail").format(sail=_(sail)), f"sail all {sail}")
        for sail in reversed(Sail)
        if friends
    )
    yield from [(_("Leave the line"), f"follow {ship.id} none")] * bool(ship.follows)
    yield from (
        (_("Follow {name}").format(name=each.name), f"follow {ship.id} {each.id}")
        for each in friends[:4]
        if each.id != ship.follows
    )


def _crew_offers(action: Action, ship: Ship) -> Iterator[tuple[str, str]]:
    id = ship.id
    for other in (each for each in action.fleet if boarding.touching(ship, each)):
        yield (
            _("Board {name}").format(name=other.name),
            f"board {id} {other.id}" + " leader=yes" * ((ship.leader or 0) > 0),
        )
        yield _("Board {name} with one crew").format(name=other.name), f"board {id} {other.id} 1"
        yield _("Grapple {name}").format(name=other.name), f"grapple {id} {other.id}"
        yield _("Cut free of {name}").format(name=other.name), f"cut {id} {other.id}"
        yield _("Send a crew to {name}").format(name=other.name), f"transfer {id} {other.id} 1"
        yield (
            _("Send the leader to {name}").format(name=other.name),
            f"transfer {id} {other.id} {int(not other.manned)} leader=yes",
        )
        yield _("Tow {name}").format(name=other.name), f"tow {id} {other.id}"
    yield _("Recall the boarders"), f"recall {id}"
    yield _("Clear wreckage"), f"cut {id} {WRECKAGE}"
    yield _("Mend the rudder"), f"rudder {id}"
    wanted = (
        (Post.FIRES, ship.fires),
        (Post.PUMPS, action.is_sinking(ship)),
        (Post.CUTTING, crews.has_wreckage(ship) or action.links_of(id)),
    )
    for post, count in ((post, count) for post, needed in wanted if needed for count in (1, 2, 4)):
        yield _("Post {count} to: {post}").format(count=count, post=_(post)), f"assign {id} {post} {count}"
    for flank, shot in (
        (flank, shot)
        for shot in Shot
        for flank in Flank
        if shot is not Shot.EMPTY and ship.batteries[flank].wanted is not shot
    ):
        yield _("Load {shot} to {flank}").format(shot=_(shot), flank=_(flank)), f"load {id} {flank} {shot}"
    yield _("Man every gun deck"), f"assign {id} guns {min(ship.crews, action.of_class(ship, 'decks'))}"
    yield (_("Weigh anchor"), f"weigh {id}") if ship.anchored else (_("Drop anchor"), f"anchor {id}")
    yield (
        (_("Rest unless ordered"), f"routine {id} no") if ship.routine else (_("Keep the routine"), f"routine {id} yes")
    )
    yield _("Belay this phase's orders"), f"belay {id}"


def orders_menu(desk: "SeaDesk", ship: Ship) -> Menu:
    """Only the orders that can be given now. The command line says why another cannot."""
    offers = (_crew_offers if desk.action.phase is Stage.CREW else _sailing_offers)(desk.action, ship)
    found = [(label, line, desk.work_out(line)) for label, line in offers]
    items = [
        Item(label, " ".join(each.plan.explain()) or line, partial(desk.shell.send, line))
        for label, line, each in found
        if each.plan and not each.problem
    ]
    return Menu(ship.name, lambda: items)
