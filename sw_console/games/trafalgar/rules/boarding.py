"""Grappling, transfers, both stages of boarding, and prizes (T22, T36, T52, T53, T56-T62)."""

from fractions import Fraction

from attrs import evolve

from sw_console.games.trafalgar.rules.geometry import distance
from sw_console.games.trafalgar.rules.transaction import SeaTransaction, usual_posts
from sw_console.games.trafalgar.state.battle import Boarding, Link, SeaBattle, Ship
from sw_console.games.trafalgar.state.divisions import captain_of, is_bots
from sw_console.games.trafalgar.state.enums import Fate, LinkKind, Post
from sw_console.i18n.translate import N_

WITH_LEADER = "+leader"


def touching(a: Ship, b: Ship) -> bool:
    return a.afloat and b.afloat and distance(a.at, b.at) == 1


def are_grappled(battle: SeaBattle, a: str, b: str) -> bool:
    return Link(min(a, b), max(a, b), LinkKind.GRAPPLED) in battle.links


def may_tow(battle: SeaBattle, ship: Ship, other: Ship) -> bool:
    """Return whether neither ship is towing or towed already."""
    return not (ship.tows or other.tows or battle.in_tow(ship.id) or battle.in_tow(other.id))


def _wants_grapple(battle: SeaBattle, ship: Ship, other: str) -> bool:
    orders = ship.orders
    return other in (*orders.grapple, orders.tow) or (other == orders.board and other not in battle.joined(ship.id))


def grapple(tx: SeaTransaction, id: str) -> None:
    """Carry out a ship's orders to grapple and tow, for one fatigue in all (T53).

    It needs no roll if both ships want it, or if the other is a friend or has struck.
    """
    battle = tx.state
    ship = tx[id]
    if not (ship.orders.grapple or ship.orders.tow or ship.orders.board):
        return
    wanted = [
        each
        for each in battle.around(ship.at, 1)
        if _wants_grapple(battle, ship, each.id) and touching(ship, each) and not are_grappled(battle, id, each.id)
    ]
    for other in wanted if wanted and tx.task(id, N_("grappling")) else ():
        willing = other.side == ship.side or not other.manned or _wants_grapple(battle, other, id)
        die, needs = None if willing else tx.roll(id), tx.tables["check"]["grapple"]
        held = die is None or die <= needs
        tx.tell("grappled" if held else "grapple-failed", who=ship, other=other, die=die, needs=needs)
        if held:
            tx.link(id, other.id, LinkKind.GRAPPLED)
    tow = ship.orders.tow
    if tow and tow in tx.state.joined(id) and tx[tow].manned and may_tow(tx.state, tx[id], tx[tow]):
        tx.change(id, tows=tow)
        tx.tell("towing", who=ship, other=tx[tow])


def take(tx: SeaTransaction, id: str, side: str, crews: int, leader: int | None) -> None:
    """Make a ship a side's prize (T22). Its own crews are prisoners, and fight again if it is retaken."""
    ship = tx[id]
    tx.leave_the_line(id)
    retaken = side == ship.flag
    prisoners = ship.crews if ship.side == ship.flag else ship.prisoners
    crews = min(tx.state.complement(ship), crews + prisoners * retaken)
    fate = Fate.FIGHTING if retaken else Fate.PRIZE
    tx.change(id, side=side, fate=fate, crews=crews, prisoners=0 if retaken else prisoners, leader=leader, fatigue=0)
    tx.change(id, posts=usual_posts(tx.state, ship, crews), veteran=ship.veteran and retaken, routine=True)
    tx.tell("retaken" if retaken else "captured", who=ship, side=side)


def room_aboard(battle: SeaBattle, ship: Ship, other: Ship) -> int:
    """Return how many crews can be sent: up to the receiver's complement, and the sender keeps one (T52)."""
    return max(0, min(ship.crews - 1, battle.complement(other) - (other.crews if other.manned else 0)))


def may_receive(ship: Ship, other: Ship) -> bool:
    """Return whether `other` is a friend, or has struck and was not on this ship's side all along."""
    if other.fate is Fate.STRUCK:
        return (other.side, other.flag) != (ship.side, ship.side)
    return other.side == ship.side and other.manned


def transfer(tx: SeaTransaction, id: str) -> None:
    """Carry out a ship's order to send crews or its leader (T52)."""
    ship = tx[id]
    order = ship.orders.transfer
    if not (order and touching(ship, other := tx[order.to]) and may_receive(ship, other)):
        return
    crews, hulk = min(order.crews, room_aboard(tx.state, ship, other)), not other.manned
    leader = ship.leader if order.leader and (other.leader is None or hulk) else None
    if not (crews or (leader is not None and not hulk)) or not tx.task(id, N_("a transfer"), crews):
        return
    tx.tell("transferred", who=ship, other=other, crews=crews, leader=leader is not None or None)
    tx.set_crews(id, ship.crews - crews)
    if leader is not None:
        tx.change(id, leader=None)
    if hulk:
        take(tx, other.id, ship.side, crews, leader)
    else:
        tx.set_crews(other.id, other.crews + crews)
        tx.change(other.id, leader=other.leader if leader is None else leader)


def needs(battle: SeaBattle, own: int, enemy: int) -> int | None:
    """Return the most that 2d may show to win, by the ratio rounded down to a column (T57); None if unopposed."""
    columns = {Fraction(ratio.replace(":", "/")): total for ratio, total in battle.tables["boarding"].items()}
    if not enemy:
        return None
    if not own:
        return 0
    reached = [ratio for ratio in columns if ratio <= Fraction(own, enemy)]
    return int(columns[max(reached, default=min(columns))])


def strength(ship: Ship, crews: int, leader: bool) -> int:
    """Return the crews plus the leader's value, which never subtracts (T60)."""
    return crews + (max(0, ship.leader or 0) if leader and crews else 0)


def _contest(tx: SeaTransaction, ship: Ship, own: int, enemy: int) -> bool:
    target = needs(tx.state, own, enemy)
    total = tx.roll(ship.id, 2) if target else None
    won = target is None or (total is not None and total <= target)
    tx.tell(
        "boarding-roll",
        who=ship,
        own=own,
        enemy=enemy,
        needs=target,
        total=total,
        result=N_("succeeds") if won else N_("fails"),
    )
    return won


def _defence(tx: SeaTransaction, ship: Ship, attackers: int, stage: int) -> tuple[int, bool]:
    """Ask the defender for its crews and whether its leader joins (T61). Crews that have done a job cannot (T42)."""
    engaged = tx.state.is_boarding(ship.id)
    jobs = [post for post in Post if (ship.id, post) in tx.worked or (post is Post.BOARDING and engaged)]
    busy = {post: ship.at_post(post) for post in jobs if tx.state.options["jobs"] == "one"}
    free = ship.crews - sum(busy.values())
    leaders = (WITH_LEADER, "") if (ship.leader or 0) > 0 else ("",)
    ways = [f"{crews}{leader}" for crews in range(free, 0, -1) for leader in leaders] or ["0"]
    odds = {
        way: needs(tx.state, strength(ship, int(way.removesuffix(WITH_LEADER)), way.endswith(WITH_LEADER)), attackers)
        for way in ways
    }
    if is_bots(evolve(tx.captains, own=()), ship):
        ways = ways[:1]  # the strongest defence, with nobody asked
    asked, name = ship.id if captain_of(tx.captains, ship) else ship.side, tx.state.names[ship.id]
    answer = tx.referee.ask(asked, "ask-defence", ways, who=name, enemy=attackers, stage=stage, ways=odds)
    crews = int(answer.removesuffix(WITH_LEADER))
    if tx.state.options["jobs"] == "one":
        tx.post(ship.id, {Post.BOARDING: 0, **busy, Post.DEFENCE: crews})
    tx.tire(ship.id)
    return crews, answer.endswith(WITH_LEADER)


def _replace(tx: SeaTransaction, old: list[Boarding], new: list[Boarding]) -> None:
    tx.set(boardings=(*(each for each in tx.state.boardings if each not in old), *new))


def _lose_leader(tx: SeaTransaction, id: str) -> None:
    if tx[id].leader is not None:
        tx.change(id, leader=None)
        tx.tell("leader-died", who=tx[id])


def _capture(tx: SeaTransaction, party: list[Boarding], defender: Ship, led: bool) -> None:
    """Capture the defender. One crew stays as the prize crew, with its leader; a ship's last crew goes home."""
    if led:
        _lose_leader(tx, defender.id)
    first = max(party, key=lambda each: (tx[each.attacker].crews > 1, each.leader))
    victor = tx[first.attacker]
    if victor.crews < 2:
        tx.set_fate(defender.id, Fate.STRUCK)
        return
    tx.set_crews(victor.id, victor.crews - 1)
    if first.leader:
        tx.change(victor.id, leader=None)
    take(tx, defender.id, victor.side, 1, victor.leader if first.leader else None)


def _round(tx: SeaTransaction, party: list[Boarding]) -> None:
    """Fight one round of a boarding (T56). Attackers on one ship add their strengths (T62)."""
    defender, stage, first = tx[party[0].defender], max(each.stage for each in party), tx[party[0].attacker]
    attack = sum(strength(tx[each.attacker], tx[each.attacker].at_post(Post.BOARDING), each.leader) for each in party)
    tx.tell(
        "boarding" if stage == 1 else "on-deck",
        who=", ".join(tx.state.names[each.attacker] for each in party),
        other=defender,
    )
    crews, led = _defence(tx, defender, attack, stage)
    defence = strength(defender, crews, led)
    won, held = _contest(tx, first, attack, defence), _contest(tx, defender, defence, attack)
    if won and held:
        tx.tell("melee", who=first, other=defender)
    elif won and stage == 1 and tx.state.options["boarding"] == "two-stages":
        _replace(tx, party, [evolve(each, stage=2) for each in party])
        tx.tell("gained-deck", who=first, other=defender)
    elif won:
        _capture(tx, party, defender, led)
    else:
        # T58. A ship whose own boarders are aboard a third has no second party to send.
        follows_up = held and tx.state.options["defence_gains"] == "attackers-deck"
        follows_up = follows_up and not tx.state.is_boarding(defender.id)
        _replace(tx, party, [Boarding(defender.id, first.id, 2, led)] if follows_up else [])
        tx.tell("thrown-back" if stage > 1 else "repelled", who=first, other=defender)
        for each in party:
            if each.leader and each.stage > 1:
                _lose_leader(tx, each.attacker)
        if follows_up:
            tx.post(defender.id, {Post.DEFENCE: 0, Post.BOARDING: crews})
            tx.tell("gained-deck", who=defender, other=first)


def declare_boarding(tx: SeaTransaction, id: str) -> None:
    """Start, change or recall a ship's boarding, as it was ordered."""
    ship, battle = tx[id], tx.state
    own = [each for each in battle.boardings if each.attacker == id]
    target = ship.orders.board
    if own and ship.orders.withdraw:
        _replace(tx, own, [])
        tx.tell("recalled", who=ship, other=tx[own[0].defender])
    elif own and target == own[0].defender:
        _replace(tx, own, [evolve(own[0], leader=ship.orders.leader)])
    elif target and not own and target in battle.joined(id) and tx[target].manned and tx[target].side != ship.side:
        # T62: one round a pair, so a ship that is being boarded by its target defends instead.
        opposed = any((each.attacker, each.defender) == (target, id) for each in battle.boardings)
        _replace(tx, [], [] if opposed else [Boarding(id, target, 1, ship.orders.leader)])


def fight_boardings(tx: SeaTransaction) -> None:
    """Fight one round of each boarding, the side with the initiative attacking first (T62)."""
    waiting = [each for side in tx.state.order for each in tx.state.boardings if tx[each.attacker].side == side]
    for defender in dict.fromkeys(each.defender for each in waiting):
        party = []
        for each in (each for each in waiting if each.defender == defender and each in tx.state.boardings):
            ship = tx[each.attacker]
            if tx.work(ship.id, N_("boarding"), Post.BOARDING):
                party.append(each)
            else:  # T59: an exhausted attacker must withdraw
                _replace(tx, [each], [])
                tx.tell("recalled", who=ship, other=tx[defender])
        if party:
            _round(tx, party)
