"""What a move would lead to, and what a ship will do in the crew phase, as far as a view can tell."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from sw_console.core.words import _
from sw_console.games.trafalgar.rules import crews, gunnery
from sw_console.games.trafalgar.rules.sailing import Passage
from sw_console.games.trafalgar.rules.sea import can_tire
from sw_console.games.trafalgar.state import WRECKAGE, Action, Ship
from sw_console.games.trafalgar.terms import Fate, Post, Shot


def _reloaded(ship: Ship) -> Ship:
    batteries = {
        flank: evolve(each, loaded=each.wanted if each.loaded is Shot.EMPTY else each.loaded, fired=False)
        for flank, each in ship.batteries.items()
    }
    return evolve(ship, batteries=batteries)


def exchange(action: Action, passage: Passage) -> tuple[list[gunnery.Broadside], list[gunnery.Broadside]]:
    """Next turn's broadsides from the end of a move, and at it, if no other ship moves. The heaviest come first."""
    moved = evolve(_reloaded(passage.ship), at=passage.end.at, heading=passage.end.heading)
    after = evolve(action, ships={**action.ships, moved.id: moved})
    near = (each for each in after.around(moved.at, gunnery.farthest(action)) if each.side != moved.side)
    aimed = (gunnery.plan_broadside(after, _reloaded(each), moved) for each in near if each.fate is Fate.FIGHTING)
    incoming = [each for each in aimed if not (each.objections or each.friendly)]
    return gunnery.broadsides(after, moved), sorted(incoming, key=lambda each: -each.expected)


def needs_orders(action: Action, ship: Ship) -> bool:
    """There is more for it to decide in the crew phase than its shot."""
    amiss = ship.fires or ship.anchored or crews.has_wreckage(ship) or action.is_sinking(ship)
    return bool(amiss or action.links_of(ship.id)) or any(each.side != ship.side for each in action.around(ship.at, 1))


def _tasks(action: Action, ship: Ship) -> Iterator[str]:
    """Those that tire."""
    orders = ship.orders
    fights = [each.defender for each in action.boardings if each.attacker == ship.id and not orders.withdraw]
    named: tuple[tuple[str, Sequence[str | None]], ...] = (
        (_("grapple {name}"), orders.grapple),
        (_("tow {name}"), [orders.tow]),
        (_("send crews to {name}"), [orders.transfer.to if orders.transfer else None]),
        (_("board {name}"), [*fights, orders.board][:1]),
        (_("cut free of {name}"), [orders.cut]),
    )
    yield from [_("pump")] * bool(action.is_sinking(ship) and crews.pairs(action, ship.at_post(Post.PUMPS)))
    yield from [_("fight fires")] * bool(ship.fires and ship.at_post(Post.FIRES))
    yield from [_("drop anchor") if orders.anchor else _("weigh anchor")] * (orders.anchor is not None)
    yield from [_("mend the rudder")] * (not ship.rudder and (ship.routine or orders.rudder))
    yield from (
        words.format(name=action.ships[id].name) for words, ids in named for id in ids if id and id in action.ships
    )
    if crews.has_wreckage(ship) and ship.at_post(Post.CUTTING) and orders.cut in (None, WRECKAGE):
        yield _("clear wreckage")


def agenda(action: Action, ship: Ship) -> Iterator[str]:
    """For a ship whose orders are in the view."""
    rested = can_tire(action, ship)
    yield from [_("roll for sinking")] * action.is_sinking(ship)
    yield from [_("let fires burn")] * bool(ship.fires and not (rested and ship.at_post(Post.FIRES)))
    yield from _tasks(action, ship) if rested else ()
    yield from [_("recall the boarders")] * ship.orders.withdraw
    for flank in crews.to_reload(action, ship)[: 1 + rested]:
        yield _("load {shot} to {flank}").format(shot=_(crews.next_load(action, ship, flank) or ""), flank=_(flank))
