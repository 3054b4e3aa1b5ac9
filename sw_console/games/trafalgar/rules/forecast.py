"""What a move would lead to, and what a ship will do in the crew phase, as far as a view can tell."""

from collections.abc import Iterator

from attrs import evolve

from sw_console.games.trafalgar.rules import crews, gunnery
from sw_console.games.trafalgar.rules.boarding import are_grappled
from sw_console.games.trafalgar.rules.sailing import Passage
from sw_console.games.trafalgar.rules.transaction import can_tire, fatigue_of
from sw_console.games.trafalgar.state.battle import WRECKAGE, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate, Post, Shot
from sw_console.games.trafalgar.translation import _


def _reloaded(ship: Ship) -> Ship:
    batteries = {
        flank: evolve(each, loaded=each.wanted if each.loaded is Shot.EMPTY else each.loaded, fired=False)
        for flank, each in ship.batteries.items()
    }
    return evolve(ship, batteries=batteries)


def exchange(action: SeaBattle, passage: Passage) -> tuple[list[gunnery.Broadside], list[gunnery.Broadside]]:
    """Next turn's broadsides from the end of a move, and at it, if no other ship moves. The heaviest come first."""
    moved = evolve(_reloaded(passage.ship), at=passage.end.at, heading=passage.end.heading)
    after = evolve(action, ships={**action.ships, moved.id: moved})
    near = (each for each in after.around(moved.at, gunnery.farthest(action)) if each.side != moved.side)
    aimed = (gunnery.plan_broadside(after, _reloaded(each), moved) for each in near if each.fate is Fate.FIGHTING)
    incoming = [each for each in aimed if not (each.objections or each.friendly)]
    return gunnery.broadsides(after, moved), sorted(incoming, key=lambda each: -each.expected)


def needs_orders(action: SeaBattle, ship: Ship) -> bool:
    """There is more for it to decide in the crew phase than its shot."""
    amiss = ship.fires or ship.anchored or crews.has_wreckage(ship) or action.is_sinking(ship)
    return bool(amiss or action.links_of(ship.id)) or any(each.side != ship.side for each in action.around(ship.at, 1))


def _tasks(action: SeaBattle, ship: Ship) -> Iterator[tuple[str, int]]:
    """In the order that they are done (T47), each with the crews that tire at it. One with none is free."""
    orders, joined = ship.orders, action.joined(ship.id)

    def with_ship(words: str, id: str | None) -> list[str]:
        return [words.format(name=action.ships[id].name)] if id and id in action.ships else []

    if action.is_sinking(ship) and crews.pairs(action, ship.at_post(Post.PUMPS)):
        yield _("pump"), ship.at_post(Post.PUMPS)
    if ship.fires and ship.at_post(Post.FIRES):
        yield _("fight fires"), ship.at_post(Post.FIRES)
    if orders.anchor is not None:
        yield _("drop anchor") if orders.anchor else _("weigh anchor"), 1
    if not ship.rudder and (ship.routine or orders.rudder):
        yield _("mend the rudder"), 1
    grapples = dict.fromkeys((*orders.grapple, None if orders.board in joined else orders.board))
    lashings = [words for id in grapples for words in with_ship(_("grapple {name}"), id)]
    tow, lashed = with_ship(_("tow {name}"), orders.tow), are_grappled(action, ship.id, orders.tow or "")
    if lashings := lashings + tow * (not lashed):
        yield ", ".join(lashings), 1
    yield from ((words, 0) for words in tow * lashed)
    if sent := orders.transfer:
        yield from ((words, max(1, sent.crews)) for words in with_ship(_("send crews to {name}"), sent.to))
    fights = [each.defender for each in action.boardings if each.attacker == ship.id and not orders.withdraw]
    for words in with_ship(_("board {name}"), [*fights, orders.board][0]):
        yield words, max(1, ship.at_post(Post.BOARDING))
    cutters = max(1, ship.at_post(Post.CUTTING))
    for words in with_ship(_("cut free of {name}"), orders.cut):
        yield words, 0 if crews.lashing(action, ship, orders.cut or "") else cutters
    if crews.has_wreckage(ship) and (orders.cut == WRECKAGE or (not orders.cut and ship.at_post(Post.CUTTING))):
        yield _("clear wreckage"), cutters


def _shared_out(action: SeaBattle, ship: Ship) -> tuple[list[str], list[str], Ship]:
    """T44: the tasks that it has the strength for, those that it has not, and the ship after them."""
    done: list[str] = []
    dropped: list[str] = []
    for words, hands in _tasks(action, ship):
        able = not hands or can_tire(action, ship)
        (done if able else dropped).append(words)
        if hands and able:
            ship = evolve(ship, fatigue=ship.fatigue + fatigue_of(action, hands), tasks=ship.tasks + 1)
    return done, dropped, ship


def too_tired(action: SeaBattle, ship: Ship) -> str:
    """A warning of the tasks that will be left undone, if there are any."""
    dropped = _shared_out(action, ship)[1]
    return _("It will be too tired to: {tasks} (T44).").format(tasks=", ".join(dropped)) if dropped else ""


def agenda(action: SeaBattle, ship: Ship) -> Iterator[str]:
    """For a ship whose orders are in the view."""
    done, _dropped, after = _shared_out(action, ship)
    yield from [_("roll for sinking")] * action.is_sinking(ship)
    yield from [_("let fires burn")] * bool(ship.fires and _("fight fires") not in done)
    yield from done
    yield from [_("recall the boarders")] * ship.orders.withdraw
    for flank in crews.to_reload(action, ship)[: 1 + can_tire(action, after)]:
        yield _("load {shot} to {flank}").format(shot=_(crews.next_load(action, ship, flank) or ""), flank=_(flank))
