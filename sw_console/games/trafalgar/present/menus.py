"""The orders that a ship can be given now, as menus. The command line says why another cannot."""

from collections.abc import Iterable, Iterator

from sw_console.games.trafalgar.present.screen import SeaScreen
from sw_console.games.trafalgar.rules.geometry import distance
from sw_console.games.trafalgar.state.battle import WRECKAGE, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Flank, Post, Sail, Shot, Stage
from sw_console.games.trafalgar.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import sending

Offers = Iterator[tuple[str, str]]
"""Labels and their commands."""
_SHOTS = tuple(shot for shot in Shot if shot is not Shot.EMPTY)
_LEADERS_OFFERED = 4


def _friends(battle: SeaBattle, ship: Ship) -> list[Ship]:
    found = (each for each in battle.fleet if each.side == ship.side and each.manned and each is not ship)
    return sorted(found, key=lambda each: distance(ship.at, each.at))


def _sails(battle: SeaBattle, ship: Ship) -> Offers:
    yield from ((_("Set {sail} sail").format(sail=_(sail)), f"sail {ship.id} {sail}") for sail in reversed(Sail))
    for sail in reversed(Sail) if _friends(battle, ship) else ():
        yield _("The whole fleet: {sail} sail").format(sail=_(sail)), f"sail all {sail}"


def _line(battle: SeaBattle, ship: Ship) -> Offers:
    if ship.follows:
        yield _("Leave the line"), f"follow {ship.id} none"
    for each in (each for each in _friends(battle, ship)[:_LEADERS_OFFERED] if each.id != ship.follows):
        yield _("Follow {name}").format(name=battle.names[each.id]), f"follow {ship.id} {each.id}"


def _with(battle: SeaBattle, ship: Ship, other: Ship) -> Offers:
    """Offer the orders about another ship that have not been given already."""
    pair, name, orders = f"{ship.id} {other.id}", battle.names[other.id], ship.orders
    if not battle.is_boarding(ship.id) and orders.board != other.id:
        yield _("Board {name}").format(name=name), f"board {pair}" + (" leader=yes" if (ship.leader or 0) > 0 else "")
    offers = (
        (_("Send a crew to {name}"), f"transfer {pair} 1", orders.transfer and orders.transfer.to == other.id),
        (_("Grapple {name}"), f"grapple {pair}", other.id in (*orders.grapple, orders.board)),
        (_("Cut free of {name}"), f"cut {pair}", orders.cut == other.id),
        (_("Tow {name}"), f"tow {pair}", orders.tow == other.id),
    )
    yield from ((words.format(name=name), line) for words, line, given in offers if not given)


def _with_enemies(battle: SeaBattle, ship: Ship) -> Offers:
    if not ship.orders.withdraw:
        yield _("Recall the boarders"), f"recall {ship.id}"
    for other in (each for each in battle.around(ship.at, 1) if each.side != ship.side):
        yield from _with(battle, ship, other)


def _alongside(battle: SeaBattle, ship: Ship) -> Offers:
    yield from _with_enemies(battle, ship)
    for other in battle.around(ship.at, 1):
        pair, name = f"{ship.id} {other.id}", battle.names[other.id]
        yield from _with(battle, ship, other) if other.side == ship.side else ()
        if ship.crews > 1:
            yield _("Board {name} with one crew").format(name=name), f"board {pair} 1"
        yield _("Send the leader to {name}").format(name=name), f"transfer {pair} {int(not other.manned)} leader=yes"


def _damage(battle: SeaBattle, ship: Ship) -> Offers:
    wanted = (
        (Post.PUMPS, battle.is_sinking(ship), (2, 4), _("Crews to the pumps: {count}")),
        (Post.FIRES, ship.fires, (1, 2, 4), _("Crews to the fires: {count}")),
    )
    for post, needed, counts, words in wanted:
        for count in (each for each in counts if needed and each != ship.at_post(post)):
            yield words.format(count=count), f"assign {ship.id} {post} {count}"
    if not ship.at_post(Post.CUTTING):
        yield _("Clear wreckage"), f"cut {ship.id} {WRECKAGE}"
    elif ship.at_post(Post.CUTTING) == 1:
        yield _("Cut with two crews"), f"cut {ship.id} {ship.orders.cut or WRECKAGE} 2"
    if not ship.routine:
        yield _("Mend the rudder"), f"rudder {ship.id}"
    if ship.posts and ship.at_post(Post.GUNS) < (guns := min(ship.crews, battle.of_class(ship, "decks"))):
        yield _("Man every gun deck"), f"assign {ship.id} guns {guns}"
    yield _("Weigh anchor"), f"weigh {ship.id}"


def _loads(battle: SeaBattle, ship: Ship) -> Offers:
    for shot in _SHOTS:
        for flank in (each for each in Flank if ship.batteries[each].wanted is not shot):
            yield _("Load {shot} to {flank}").format(shot=_(shot), flank=_(flank)), f"load {ship.id} {flank} {shot}"
    for shot in _SHOTS if _friends(battle, ship) else ():
        yield _("The whole fleet: {shot} shot").format(shot=_(shot)), f"load all both {shot}"


def _standing(battle: SeaBattle, ship: Ship) -> Offers:
    yield _("Drop anchor"), f"anchor {ship.id}"
    yield (
        _("Rest unless ordered") if ship.routine else _("Keep the routine"),
        f"routine {ship.id} {'no' if ship.routine else 'yes'}",
    )
    yield _("Belay this phase's orders"), f"belay {ship.id}"


def _possible(screen: SeaScreen, offers: Iterable[tuple[str, str]]) -> Iterator[Item]:
    for label, line in offers:
        found = screen.preview(line)
        if found.plan and not found.problem:
            yield Item(label, " ".join(found.plan.explain()), sending(line))


def pressing(screen: SeaScreen, ship: Ship) -> Iterator[Item]:
    """Offer the crew phase's orders that its situation calls for."""
    return _possible(screen, (*_damage(screen.battle, ship), *_with_enemies(screen.battle, ship)))


def orders_menu(screen: SeaScreen, ship: Ship) -> Form:
    groups = (
        [(_("Alongside"), _alongside), (_("Posts"), _damage), (_("Shot"), _loads), (_("Other orders"), _standing)]
        if screen.battle.phase is Stage.CREW
        else [(_("Sail"), _sails), (_("The line"), _line)]
    )
    items: list[Item] = []
    for title, offers in groups:
        if found := list(_possible(screen, offers(screen.battle, ship))):
            items += [Item(title), *found]
    return Form(screen.battle.names[ship.id], items)
