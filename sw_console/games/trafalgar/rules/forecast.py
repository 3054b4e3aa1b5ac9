"""What a move would lead to, and what a ship will do in the crew phase, as far as a view can tell."""

from collections.abc import Iterator

from attrs import evolve

from sw_console.games.trafalgar.rules import crews, gunnery
from sw_console.games.trafalgar.rules.boarding import are_grappled
from sw_console.games.trafalgar.rules.sailing import MovePlan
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


def exchange(battle: SeaBattle, move: MovePlan) -> tuple[list[gunnery.Broadside], list[gunnery.Broadside]]:
    """Return next turn's broadsides from a move's end, and at it, if no other ship moves; the heaviest first."""
    moved = evolve(_reloaded(move.ship), at=move.end.at, heading=move.end.heading)
    after = evolve(battle, ships={**battle.ships, moved.id: moved})
    near = (each for each in after.around(moved.at, gunnery.farthest(battle)) if each.side != moved.side)
    aimed = (gunnery.plan_broadside(after, _reloaded(each), moved) for each in near if each.fate is Fate.FIGHTING)
    incoming = [each for each in aimed if not (each.objections or each.friendly)]
    return gunnery.broadsides(after, moved), sorted(incoming, key=lambda each: -each.expected)


def needs_orders(battle: SeaBattle, ship: Ship) -> bool:
    """Return whether the ship has more to decide in the crew phase than its shot."""
    amiss = ship.fires or ship.anchored or crews.has_wreckage(ship) or battle.is_sinking(ship)
    return bool(amiss or battle.links_of(ship.id)) or any(each.side != ship.side for each in battle.around(ship.at, 1))


def _pumps(battle: SeaBattle, ship: Ship) -> bool:
    return battle.is_sinking(ship) and crews.crew_bonus(battle, ship.at_post(Post.PUMPS)) > 0


def _after_task(battle: SeaBattle, ship: Ship, crew_count: int) -> Ship:
    return evolve(ship, fatigue=ship.fatigue + fatigue_of(battle, crew_count), tasks=ship.tasks + 1)


def _tasks(battle: SeaBattle, ship: Ship) -> Iterator[tuple[str, int]]:
    """Yield the words for each task in order (T47), with the crews that tire at it; 0 if it is free."""
    orders, joined = ship.orders, battle.joined(ship.id)

    def with_ship(words: str, id: str | None) -> list[str]:
        return [words.format(name=battle.ships[id].name)] if id and id in battle.ships else []

    if _pumps(battle, ship):
        yield _("pump"), ship.at_post(Post.PUMPS)
    if ship.fires and ship.at_post(Post.FIRES):
        yield _("fight fires"), ship.at_post(Post.FIRES)
    if orders.anchor is not None:
        yield _("drop anchor") if orders.anchor else _("weigh anchor"), 1
    if not ship.rudder and (ship.routine or orders.rudder):
        yield _("mend the rudder"), 1
    grapples = dict.fromkeys((*orders.grapple, None if orders.board in joined else orders.board))
    lashings = [words for id in grapples for words in with_ship(_("grapple {name}"), id)]
    tow, lashed = with_ship(_("tow {name}"), orders.tow), are_grappled(battle, ship.id, orders.tow or "")
    if not lashed:
        lashings += tow
    if lashings:
        yield ", ".join(lashings), 1
    if lashed:
        yield from ((words, 0) for words in tow)
    if sent := orders.transfer:
        yield from ((words, max(1, sent.crews)) for words in with_ship(_("send crews to {name}"), sent.to))
    fights = [each.defender for each in battle.boardings if each.attacker == ship.id and not orders.withdraw]
    for words in with_ship(_("board {name}"), [*fights, orders.board][0]):
        yield words, max(1, ship.at_post(Post.BOARDING))
    cutters = max(1, ship.at_post(Post.CUTTING))
    for words in with_ship(_("cut free of {name}"), orders.cut):
        yield words, 0 if crews.lashing(battle, ship, orders.cut or "") else cutters
    if crews.has_wreckage(ship) and (orders.cut == WRECKAGE or (not orders.cut and ship.at_post(Post.CUTTING))):
        yield _("clear wreckage"), cutters


def _split_tasks(battle: SeaBattle, ship: Ship) -> tuple[list[str], list[str], Ship]:
    """Return the tasks that the ship has the strength for (T44), those that it has not, and the ship after."""
    done: list[str] = []
    dropped: list[str] = []
    for words, crew_count in _tasks(battle, ship):
        able = not crew_count or can_tire(battle, ship)
        (done if able else dropped).append(words)
        if crew_count and able:
            ship = _after_task(battle, ship, crew_count)
    return done, dropped, ship


def too_tired(battle: SeaBattle, ship: Ship) -> str:
    """Return a warning of the tasks that will be left undone, or ""."""
    dropped = _split_tasks(battle, ship)[1]
    return _("It will be too tired to: {tasks} (T44).").format(tasks=", ".join(dropped)) if dropped else ""


def _fights_fires(battle: SeaBattle, ship: Ship) -> bool:
    """Return whether a crew is at the fires, and has the strength left after any pumping (T44, T47)."""
    if _pumps(battle, ship) and can_tire(battle, ship):
        ship = _after_task(battle, ship, ship.at_post(Post.PUMPS))
    return bool(ship.at_post(Post.FIRES)) and can_tire(battle, ship)


def agenda(battle: SeaBattle, ship: Ship) -> Iterator[str]:
    """Yield the words for what a ship will do in the crew phase. Its orders must be in the view."""
    done, _dropped, after = _split_tasks(battle, ship)
    if battle.is_sinking(ship):
        yield _("roll for sinking")
    if ship.fires and not _fights_fires(battle, ship):
        yield _("let fires burn")
    yield from done
    if ship.orders.withdraw:
        yield _("recall the boarders")
    for flank in crews.to_reload(battle, ship)[: 1 + can_tire(battle, after)]:
        yield _("load {shot} to {flank}").format(shot=_(crews.next_load(battle, ship, flank) or ""), flank=_(flank))
