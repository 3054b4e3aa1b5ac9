"""The crew phase, carried out step by step for both sides together (T41-T55, T63-T68)."""

from collections.abc import Callable

from attrs import evolve

from sw_console.games.trafalgar.rules import boarding
from sw_console.games.trafalgar.rules.geometry import distance, flank_bearing
from sw_console.games.trafalgar.rules.transaction import SeaTransaction, can_tire
from sw_console.games.trafalgar.state.battle import WRECKAGE, Fire, Link, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate, Flank, LinkKind, Post, Shot
from sw_console.i18n.translate import N_


def crew_bonus(battle: SeaBattle, crews: int) -> int:
    """Return what the crews take off the die: 1 for each full pair (T48)."""
    return int(crews // battle.tables["check"]["pair"])


def has_wreckage(ship: Ship) -> bool:
    return any(battery.wreckage for battery in ship.batteries.values())


def burns_unfought(battle: SeaBattle, ship: Ship) -> bool:
    """Return whether a fire could be fought and is not. False where the posts are hidden."""
    return bool(ship.fires and ship.posts) and not ship.at_post(Post.FIRES) and can_tire(battle, ship)


def tied_up(battle: SeaBattle, ship: Ship) -> int:
    """Return how many crews are in a boarding fight, and have not been recalled (T59)."""
    return ship.at_post(Post.BOARDING) if battle.is_boarding(ship.id) and not ship.orders.withdraw else 0


def idle_posts(battle: SeaBattle, ship: Ship) -> dict[Post, int]:
    """Return 0 for each manned post whose job is done, so that its crews can go back to the guns."""
    needed = {
        Post.FIRES: bool(ship.fires),
        Post.CUTTING: has_wreckage(ship) or bool(battle.links_of(ship.id)),
        Post.PUMPS: battle.is_sinking(ship),
        Post.DEFENCE: any(each.defender == ship.id for each in battle.boardings),
        Post.BOARDING: battle.is_boarding(ship.id) or bool(ship.orders.board),
    }
    return {post: 0 for post, wanted in needed.items() if not wanted and ship.at_post(post)}


def muster(tx: SeaTransaction, id: str) -> None:
    """Repost a ship's crews as the phase opens: idle ones go back, and a spare one takes up what needs doing."""
    if done := idle_posts(tx.state, tx[id]):
        tx.post(id, done)
    for post, needed in ((Post.FIRES, tx[id].fires), (Post.CUTTING, has_wreckage(tx[id]))):
        ship = tx[id]
        if ship.routine and needed and ship.at_post(Post.TOPSIDE) and not ship.at_post(post):
            tx.post(id, {post: 1})


def _sinking(tx: SeaTransaction, id: str) -> None:
    """Roll for a ship in the grey zone, once each turn (T49)."""
    ship, table = tx[id], tx.tables["sinking"]
    if not tx.state.is_sinking(ship):
        return
    help = crew_bonus(tx.state, ship.at_post(Post.PUMPS)) if ship.manned else 0
    help = help if help and tx.work(id, N_("pumping"), Post.PUMPS) else 0
    die = tx.roll(id)
    total, strikes, sinks = die - help, table["strikes_on"], table["sinks_on"]
    if help:
        tx.tell("pumped", only=ship.side, who=ship, modifier=-help, die=die, total=total)
    # The pumps are a secret of the ship's side, so the others hear neither the die nor a total that no die shows.
    tx.tell("sinking-check", who=ship, total=max(1, total), least=total <= 1 or None, strikes=strikes, sinks=sinks)
    fate = Fate.SUNK if total >= sinks else Fate.STRUCK if total >= strikes else None
    if fate is Fate.SUNK or (fate and ship.fate is Fate.FIGHTING):
        tx.set_fate(id, fate)


def _fires(tx: SeaTransaction, id: str) -> None:
    """Fight a ship's fires, and take hull for those that still burn (T50, T51)."""
    ship, needs = tx[id], tx.tables["check"]["fire"]
    help, burning = crew_bonus(tx.state, ship.at_post(Post.FIRES)), list(ship.fires)
    if burning and ship.manned and tx.work(id, N_("fighting fires"), Post.FIRES):
        burning = []
        for fire in ship.fires:
            if tx.check(id, N_("fighting fires"), help + fire.tries, needs):
                tx.tell("doused", who=ship)
            else:
                burning.append(evolve(fire, tries=fire.tries + 1))
        tx.change(id, fires=tuple(burning))
    if hull := len(burning) * tx.tables["fire"]["hull"]:
        tx.tell("burnt", who=ship, hull=hull, left=max(0, ship.hull - hull))
        tx.damage_hull(id, hull)


def _anchor(tx: SeaTransaction, id: str) -> None:
    ship = tx[id]
    if ship.orders.anchor not in (None, ship.anchored) and tx.task(id, N_("the anchor")):
        tx.change(id, anchored=not ship.anchored, restart=max(1, ship.restart))
        tx.tell("weighed" if ship.anchored else "anchored", who=ship)


def _rudder(tx: SeaTransaction, id: str) -> None:
    """Try to mend the rudder (T55)."""
    ship, needs = tx[id], tx.tables["check"]["rudder"]
    if not ship.rudder and (ship.routine or ship.orders.rudder) and tx.task(id, N_("the rudder")):
        die = tx.roll(id)
        tx.change(id, rudder=die <= needs)
        tx.tell("rudder-mended" if die <= needs else "rudder-jammed", who=ship, die=die, needs=needs)


def boarders_between(battle: SeaBattle, a: str, b: str) -> bool:
    return any({each.attacker, each.defender} == {a, b} and each.stage > 1 for each in battle.boardings)


def lashing(battle: SeaBattle, ship: Ship, other: str) -> list[Link]:
    """Return the grapples to a friend or an unmanned ship, which can be cast off with no roll."""
    links = [link for link in battle.links_of(ship.id) if other in (link.a, link.b) and link.kind is LinkKind.GRAPPLED]
    return links if links and (battle.ships[other].side == ship.side or not battle.ships[other].manned) else []


def _cut(tx: SeaTransaction, id: str) -> None:
    """Try to cut one link or one marker of wreckage, as one task (T54)."""
    ship, battle = tx[id], tx.state
    what = ship.orders.cut or (WRECKAGE if has_wreckage(ship) else None)
    links = [link for link in battle.links_of(id) if what in (link.a, link.b)]
    other = tx[what] if what and links else None
    if lashed := lashing(battle, ship, what or ""):
        tx.unlink(lashed)
        tx.tell("cast-off", who=ship, other=other)
        return
    possible = not boarders_between(battle, id, other.id) if other else what == WRECKAGE and has_wreckage(ship)
    if not (possible and tx.work(id, N_("cutting"), Post.CUTTING)):
        return
    if not tx.check(id, N_("cutting"), crew_bonus(battle, ship.at_post(Post.CUTTING)), tx.tables["check"]["cut"]):
        return
    if other:
        tx.tell("cut-free" if len(links) == 1 else "cut-one", who=ship, other=other)
        tx.unlink(links[:1])
    else:
        flank = engaged_first(battle, ship, [flank for flank, each in ship.batteries.items() if each.wreckage])[0]
        tx.tell("wreck-cleared", who=ship, flank=flank)
        tx.change_battery(id, flank, wreckage=ship.batteries[flank].wreckage - 1)


def engaged_first(battle: SeaBattle, ship: Ship, flanks: list[Flank]) -> list[Flank]:
    """Return the flanks with the one towards the nearest enemy first."""
    if len(flanks) < 2:
        return flanks
    enemies = sorted((each.at for each in battle.enemies_of(ship.side)), key=lambda at: distance(ship.at, at))
    towards = next(filter(None, (flank_bearing(ship.at, ship.heading, at) for at in enemies[:3])), None)
    return sorted(flanks, key=lambda flank: flank is not towards)


def next_load(battle: SeaBattle, ship: Ship, flank: Flank) -> Shot | None:
    """Return the shot that a side would load in this crew phase. With no leader, round replaces hot (T65)."""
    battery = ship.batteries[flank]
    wanted = battery.wanted
    if wanted is Shot.HOT and ship.leader is None:
        wanted = Shot.ROUND if battery.loaded is Shot.EMPTY else None
    if wanted in (None, Shot.EMPTY, battery.loaded) or ship.fate is not Fate.FIGHTING:
        return None
    if wanted is Shot.HOT:
        return None if any(each.flank is flank for each in ship.fires) else wanted
    return wanted if battle.turn >= battery.hot_until else None


def to_reload(battle: SeaBattle, ship: Ship) -> list[Flank]:
    return engaged_first(battle, ship, [flank for flank in Flank if next_load(battle, ship, flank)])


def _load(tx: SeaTransaction, id: str, flank: Flank) -> None:
    ship = tx[id]
    battery, shot, values = ship.batteries[flank], next_load(tx.state, ship, flank), {"who": ship, "flank": flank}
    if shot is Shot.DOUBLE and battery.work + 1 < tx.tables["loading"]["double_turns"]:
        tx.change_battery(id, flank, loaded=Shot.EMPTY, work=battery.work + 1)
        tx.tell("half-loaded", only=ship.side, **values)
        return
    die, needs = tx.roll(f"{id} loading") if shot is Shot.HOT else None, tx.tables["check"]["hot"]
    if die is not None and (die <= needs) != (tx.state.options["hot_shot"] == "low-loads"):
        tx.change_battery(id, flank, loaded=Shot.EMPTY)
        tx.change(id, fires=(*ship.fires, Fire(flank=flank)))
        tx.tell("hot-shot-fire", only=ship.side, die=die, **values)
        tx.tell("ablaze", who=ship, count=len(ship.fires) + 1)
        return
    tx.change_battery(id, flank, loaded=shot, work=0)
    if shot is not Shot.ROUND or battery.loaded is not Shot.EMPTY:  # the usual reload goes without saying
        tx.tell("loaded", only=ship.side, shot=shot, die=die, **values)


def _reload(tx: SeaTransaction, id: str) -> None:
    """Reload one side for free, even when exhausted (T46), and the second for one fatigue (T63)."""
    ship, flanks, options = tx[id], to_reload(tx.state, tx[id]), tx.state.options
    if not flanks:
        return
    if ship.fatigue >= tx.state.fatigue_limit(ship) and options["exhausted_reload"] == "no":
        tx.tell("exhausted", only=ship.side, who=ship, what=N_("reloading"))
    elif options["fatigue"] != "everything" or tx.task(id, N_("reloading")):
        _load(tx, id, flanks[0])
        if flanks[1:] and tx.task(id, N_("the second reload")):
            _load(tx, id, flanks[1])


def carry_out_orders(tx: SeaTransaction) -> None:
    """Take each step for every ship, the side with the initiative first, before the next step (T47)."""

    ids = [ship.id for side in tx.state.order for ship in tx.state.fleet if ship.side == side and ship.afloat]

    def each_ship(step: Callable[[SeaTransaction, str], None], *, hulks: bool = False) -> None:
        for id in ids:
            if tx[id].manned or (hulks and tx[id].afloat):
                step(tx, id)

    each_ship(_sinking, hulks=True)
    each_ship(_fires, hulks=True)
    for step in (_anchor, _rudder, boarding.grapple, boarding.transfer, boarding.declare_boarding):
        each_ship(step)
    boarding.fight_boardings(tx)
    each_ship(_cut)
    each_ship(_reload)
