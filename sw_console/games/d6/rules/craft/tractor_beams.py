"""Tractor beams (§19), and the end of any hold."""

from collections.abc import Sequence

from attrs import evolve

from sw_console.engine.house_rules import threshold_lookup
from sw_console.games.d6.rules.combat.weapons import ranges_here, weapon_scale
from sw_console.games.d6.rules.damage.craft_damage import lose_moves
from sw_console.games.d6.rules.damage.damage import Hit, roll_damage
from sw_console.games.d6.rules.dice.abilities import ionized
from sw_console.games.d6.rules.dice.pool import Part, Pool
from sw_console.games.d6.rules.map.geometry import box, gap, range_between, touching
from sw_console.games.d6.rules.map.walls_and_cover import adjoining, inside, is_wall
from sw_console.games.d6.rules.movement.obstacles import occupants
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure, Hold
from sw_console.games.d6.state.enums import Arms, Condition, EffectKind, Fate, Scale, Setting, Speed
from sw_console.games.d6.state.sheet import Weapon


def _roll_beam(tx: D6Transaction, hit: Hit, id: str, margins: Sequence[int] = (0,)) -> tuple[int, int]:
    """Roll a beam against a hull, and return the beam's total and its margin."""
    beam, hull = roll_damage(tx, hit, id, margins)
    margin = beam.total - hull.total
    tx.tell("tugged" if margin >= 0 else "tug-failed", who=tx[id], roll=beam, resistance=hull)
    return beam.total, margin


def seize(tx: D6Transaction, captor: str, weapon: Weapon, hit: Hit, id: str) -> None:
    """Roll a beam that has hit against the craft's hull, and hold the craft if the beam wins or ties."""
    if not tx[id].is_craft:
        tx.tell("immune", who=tx[id], kind=hit.kind)
        return
    total, margin = _roll_beam(tx, hit, id)
    if margin >= 0:
        old = tx[id].held
        since = old.since if old else tx.state.round  # a second beam does not put the pull off
        tx.change(id, held=Hold(captor, weapon.name, total, since=since), speed=Speed.STOPPED)


def _pull_closer(tx: D6Transaction, id: str, captor: str, units: int) -> None:
    board, start = tx.state.board, tx[id].at
    theirs, before = box(board, tx[captor]), gap(box(board, tx[id]), box(board, tx[captor]))
    unit = 1 if board.setting is Setting.SPACE else tx.tables["atmosphere_range"][Scale.STARFIGHTER]
    squares = max(1, int(units * unit / board.square)) if units else 0
    trail = [start]
    while board.mapped and not touching(own := box(board, tx[id]), theirs) and before - gap(own, theirs) < squares:
        at, to = tx[id].at, theirs.nearest(tx[id].at)
        east, south = to.x - at.x, to.y - at.y
        step = (east > 0) - (east < 0), (south > 0) - (south < 0)
        nearer = at.moved(step[0], 0) if abs(east) >= abs(south) else at.moved(0, step[1])
        covered = box(board, evolve(tx[id], at=nearer)).squares() if board.walled else ()
        if any(is_wall(board, each, tx[id].altitude) for each in covered):
            break
        trail.append(nearer)
        tx.change(id, at=nearer, trail=tuple(trail))
    if units and board.mapped and adjoining(board, box(board, tx[id]), theirs, tx[id].altitude):
        tx.change(id, held=None, fate=Fate.CAPTURED)
        tx.tell("left", who=tx[id], fate=Fate.CAPTURED)
    elif units:
        tx.tell("pulled", who=tx[id], units=units, to=str(tx[id].at) if board.mapped else None)


def _in_reach(battle: Battle, figure: Figure, hold: Hold) -> bool:
    if not _lasts(battle, figure, hold):
        return False
    captor = battle.figures[hold.by]
    ranges = ranges_here(battle, captor, captor.sheet.weapon(hold.weapon))
    return not (battle.board.mapped and ranges and range_between(battle.board, captor, figure) > ranges.limits[-1])


def may_be_pulled(battle: Battle, figure: Figure) -> bool:
    """Return whether a beam pulls a craft at this round's end. In a view, the captor may be unknown."""
    hold = figure.held
    if not (hold and hold.weapon) or hold.since == battle.round:
        return False
    return hold.by not in battle.figures or _in_reach(battle, figure, hold)


def pull(tx: D6Transaction, id: str) -> None:
    """Pull a held craft closer, or let it break free, at the end of each round after the capture.

    Resisting strains the drives, but cannot cost more Moves than it takes to stop them.
    """
    hold = tx[id].held
    if not (hold and hold.weapon):
        return
    if not _in_reach(tx.state, tx[id], hold):
        let_go(tx, id)
        return
    if not may_be_pulled(tx.state, tx[id]):
        return
    captor = tx[hold.by]
    weapon = captor.sheet.weapon(hold.weapon)
    if not hold.resisting:
        _pull_closer(tx, id, captor.id, tx.tables["tractor"]["unresisted"])
        return
    pool = Pool.of(Part(weapon.name, weapon.damage), ionized(tx.state, captor, weapon.damage))
    hit = Hit(captor.id, pool, weapon_scale(captor, weapon), Arms.TRACTOR, mounted=True)
    total, margin = _roll_beam(tx, hit, id, list(tx.tables["margin"]["tractor"].values()))
    units = threshold_lookup(tx.tables["margin"]["tractor"], margin)
    if units is None:
        let_go(tx, id)
        return
    tx.change(id, held=Hold(captor.id, weapon.name, total))
    if strain := min(int(units), len(tx.tables["lost_moves"]["top"]) - 1 - tx[id].harm.moves):
        lose_moves(tx, id, strain)
    _pull_closer(tx, id, captor.id, int(units))


def _lasts(battle: Battle, figure: Figure, hold: Hold) -> bool:
    holder = battle.figures.get(hold.by)
    if holder is None or not battle.in_fight(holder) or not battle.on_map(battle.carrier(figure)):
        return False
    if hold.weapon:
        works = any(each.name == hold.weapon and holder.guns(each) > 0 for each in holder.sheet.weapons)
        return works and not (holder.has(EffectKind.FROZEN) or holder.harm.controls_dead)
    near = adjoining(battle.board, box(battle.board, holder), box(battle.board, figure))
    return near and holder.aboard == figure.aboard and figure.harm.condition is not Condition.DEAD


def _step_back(tx: D6Transaction, holder: Figure) -> None:
    """Move a grappler to a free neighbouring square, since characters share one only while they grapple (D4)."""
    board, taken = tx.state.board, occupants(tx.state, holder)
    for quarters in (2, 1, 3, 0):
        at = holder.at.moved(*holder.facing.turned(quarters).step)
        if at not in taken and not is_wall(board, at) and (inside(board, at) or not board.edged):
            tx.change(holder.id, at=at)
            return


def let_go(tx: D6Transaction, id: str) -> None:
    """End the hold on a figure, whether it is a beam or a grapple."""
    battle, figure = tx.state, tx[id]
    holder = battle.figures.get(figure.held.by) if figure.held and not figure.held.weapon else None
    tx.change(id, held=None)
    if figure.harm.condition is not Condition.DEAD:
        tx.tell("freed", who=figure)
    shared = holder and battle.board.mapped and holder.at == figure.at and not (holder.aboard or figure.aboard)
    if holder and shared and battle.in_fight(holder) and battle.in_fight(figure):
        _step_back(tx, holder)


def end_broken_holds(tx: D6Transaction) -> None:
    """End each hold whose holder can no longer keep it."""
    for figure in tx.state.everyone:
        if figure.held and not _lasts(tx.state, figure, figure.held):
            let_go(tx, figure.id)
