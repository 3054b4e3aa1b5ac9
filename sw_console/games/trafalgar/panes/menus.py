"""The orders that a ship can be given now, as menus. The command line says why another cannot."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from sw_console.core.words import _
from sw_console.games.trafalgar.rules import crews
from sw_console.games.trafalgar.rules.geometry import distance
from sw_console.games.trafalgar.state import WRECKAGE, Action, Ship
from sw_console.games.trafalgar.terms import Flank, Post, Sail, Shot, Stage
from sw_console.ui.menu import Item, Menu

if TYPE_CHECKING:
    from sw_console.games.trafalgar.panes.desk import SeaDesk

Offers = Iterator[tuple[str, str]]
"""Labels and their commands."""
_SHOTS = tuple(shot for shot in Shot if shot is not Shot.EMPTY)
_LEADERS_OFFERED = 4


def _friends(action: Action, ship: Ship) -> list[Ship]:
    found = (each for each in action.fleet if each.side == ship.side and each.manned and each is not ship)
    return sorted(found, key=lambda each: distance(ship.at, each.at))


def _sails(action: Action, ship: Ship) -> Offers:
    yield from ((_("Set {sail} sail").format(sail=_(sail)), f"sail {ship.id} {sail}") for sail in reversed(Sail))
    for sail in reversed(Sail) if _friends(action, ship) else ():
        yield _("The whole fleet: {sail} sail").format(sail=_(sail)), f"sail all {sail}"


def _line(action: Action, ship: Ship) -> Offers:
    yield from [(_("Leave the line"), f"follow {ship.id} none")] * bool(ship.follows)
    for each in (each for each in _friends(action, ship)[:_LEADERS_OFFERED] if each.id != ship.follows):
        yield _("Follow {name}").format(name=each.name), f"follow {ship.id} {each.id}"


def _alongside(action: Action, ship: Ship) -> Offers:
    id, led = ship.id, " leader=yes" * ((ship.leader or 0) > 0)
    yield _("Recall the boarders"), f"recall {id}"
    for other in sorted(action.around(ship.at, 1), key=lambda each: each.side == ship.side):
        pair, name = f"{id} {other.id}", other.name
        if not action.is_boarding(id) and ship.orders.board != other.id:
            yield _("Board {name}").format(name=name), f"board {pair}{led}"
        yield _("Send a crew to {name}").format(name=name), f"transfer {pair} 1"
        yield _("Grapple {name}").format(name=name), f"grapple {pair}"
        yield _("Cut free of {name}").format(name=name), f"cut {pair}"
        yield _("Tow {name}").format(name=name), f"tow {pair}"
        yield _("Board {name} with one crew").format(name=name), f"board {pair} 1"
        yield _("Send the leader to {name}").format(name=name), f"transfer {pair} {int(not other.manned)} leader=yes"


def _damage(action: Action, ship: Ship) -> Offers:
    wanted = (
        (Post.PUMPS, action.is_sinking(ship), (2, 4), _("Crews to the pumps: {count}")),
        (Post.FIRES, ship.fires, (1, 2, 4), _("Crews to the fires: {count}")),
    )
    for post, needed, counts, words in wanted:
        for count in (each for each in counts if needed and each != ship.at_post(post)):
            yield words.format(count=count), f"assign {ship.id} {post} {count}"
    yield _("Clear wreckage"), f"cut {ship.id} {WRECKAGE}"
    if crews.has_wreckage(ship) or action.links_of(ship.id):
        yield _("Cut with two crews"), f"cut {ship.id} {next(iter(action.joined(ship.id)), WRECKAGE)} 2"
    if not ship.routine:
        yield _("Mend the rudder"), f"rudder {ship.id}"
    if ship.at_post(Post.GUNS) < (guns := min(ship.crews, action.of_class(ship, "decks"))):
        yield _("Man every gun deck"), f"assign {ship.id} guns {guns}"
    yield _("Weigh anchor"), f"weigh {ship.id}"


def _loads(action: Action, ship: Ship) -> Offers:
    for shot in _SHOTS:
        for flank in (each for each in Flank if ship.batteries[each].wanted is not shot):
            yield _("Load {shot} to {flank}").format(shot=_(shot), flank=_(flank)), f"load {ship.id} {flank} {shot}"
    for shot in _SHOTS if _friends(action, ship) else ():
        yield _("The whole fleet: {shot} shot").format(shot=_(shot)), f"load all both {shot}"


def _standing(action: Action, ship: Ship) -> Offers:
    yield _("Drop anchor"), f"anchor {ship.id}"
    yield (
        _("Rest unless ordered") if ship.routine else _("Keep the routine"),
        f"routine {ship.id} {'no' if ship.routine else 'yes'}",
    )
    yield _("Belay this phase's orders"), f"belay {ship.id}"


def _possible(desk: "SeaDesk", offers: Iterable[tuple[str, str]]) -> Iterator[Item]:
    for label, line in offers:
        found = desk.work_out(line)
        if found.plan and not found.problem:
            yield Item(label, " ".join(found.plan.explain()), partial(desk.shell.send, line))


def pressing(desk: "SeaDesk", ship: Ship) -> Iterator[Item]:
    """The crew phase's orders that its situation calls for."""
    action = desk.action
    with_enemies = (
        (label, line)
        for label, line in _alongside(action, ship)
        if line.startswith("recall") or action.ships[line.split()[2]].side != ship.side
    )
    return _possible(desk, (*_damage(action, ship), *with_enemies))


def orders_menu(desk: "SeaDesk", ship: Ship) -> Menu:
    groups = (
        [(_("Alongside"), _alongside), (_("Posts"), _damage), (_("Shot"), _loads), (_("Other orders"), _standing)]
        if desk.action.phase is Stage.CREW
        else [(_("Sail"), _sails), (_("The line"), _line)]
    )
    items: list[Item] = []
    for title, offers in groups:
        if found := list(_possible(desk, offers(desk.action, ship))):
            items += [Item(title), *found]
    return Menu(ship.name, lambda: items)
