"""Tractor beams (§19), and the end of any hold."""

from collections.abc import Sequence

from attrs import evolve

from sw_console.games.d6.rules.abilities import ionized
from sw_console.games.d6.rules.blows import Blow, contest
from sw_console.games.d6.rules.fight import Fight
from sw_console.games.d6.rules.geometry import box, gap, range_between, touching
from sw_console.games.d6.rules.ground import adjoining, inside, is_wall
from sw_console.games.d6.rules.obstacles import occupants
from sw_console.games.d6.rules.pool import Part, Pool
from sw_console.games.d6.rules.systems import lose_moves
from sw_console.games.d6.rules.weapons import ranges_here, weapon_scale
from sw_console.games.d6.sheet import Weapon
from sw_console.games.d6.state import Battle, Figure, Hold
from sw_console.games.d6.tables import earned
from sw_console.games.d6.terms import Arms, Condition, Fate, Mark, Scale, Setting, Speed


def _tug(fight: Fight, blow: Blow, id: str, margins: Sequence[int] = (0,)) -> tuple[int, int]:
    """The beam's total, and its margin over the hull."""
    beam, hull = contest(fight, blow, id, margins)
    margin = beam.total - hull.total
    fight.tell("tugged" if margin >= 0 else "tug-failed", who=fight[id], roll=beam, resistance=hull)
    return beam.total, margin


def seize(fight: Fight, captor: str, weapon: Weapon, blow: Blow, id: str) -> None:
    if not fight[id].is_craft:
        fight.tell("immune", who=fight[id], kind=blow.kind)
        return
    total, margin = _tug(fight, blow, id)
    if margin >= 0:
        old = fight[id].held
        since = old.since if old else fight.battle.round  # a second beam does not put the pull off
        fight.change(id, held=Hold(captor, weapon.name, total, since=since), speed=Speed.STOPPED)


def _reel_in(fight: Fight, id: str, captor: str, units: int) -> None:
    board, start = fight.battle.board, fight[id].at
    theirs, before = box(board, fight[captor]), gap(box(board, fight[id]), box(board, fight[captor]))
    unit = 1 if board.setting is Setting.SPACE else fight.tables["atmosphere_range"][Scale.STARFIGHTER]
    squares = max(1, int(units * unit / board.square)) if units else 0
    trail = [start]
    while board.mapped and not touching(own := box(board, fight[id]), theirs) and before - gap(own, theirs) < squares:
        at, to = fight[id].at, theirs.nearest(fight[id].at)
        east, south = to.x - at.x, to.y - at.y
        step = (east > 0) - (east < 0), (south > 0) - (south < 0)
        nearer = at.moved(step[0], 0) if abs(east) >= abs(south) else at.moved(0, step[1])
        covered = box(board, evolve(fight[id], at=nearer)).squares() if board.walled else ()
        if any(is_wall(board, each, fight[id].altitude) for each in covered):
            break
        trail.append(nearer)
        fight.change(id, at=nearer, trail=tuple(trail))
    if units and board.mapped and adjoining(board, box(board, fight[id]), theirs, fight[id].altitude):
        fight.change(id, held=None, fate=Fate.CAPTURED)
        fight.tell("left", who=fight[id], fate=Fate.CAPTURED)
    elif units:
        fight.tell("pulled", who=fight[id], units=units, to=str(fight[id].at) if board.mapped else None)


def _in_reach(battle: Battle, figure: Figure, hold: Hold) -> bool:
    if not _lasts(battle, figure, hold):
        return False
    captor = battle.figures[hold.by]
    ranges = ranges_here(battle, captor, captor.sheet.weapon(hold.weapon))
    return not (battle.board.mapped and ranges and range_between(battle.board, captor, figure) > ranges.limits[-1])


def may_be_pulled(battle: Battle, figure: Figure) -> bool:
    """At this round's end. In a view, the captor may be unknown."""
    hold = figure.held
    if not (hold and hold.weapon) or hold.since == battle.round:
        return False
    return hold.by not in battle.figures or _in_reach(battle, figure, hold)


def pull(fight: Fight, id: str) -> None:
    """At the end of each round after the capture. It strains the drives, but cannot cost more Moves than stop them."""
    hold = fight[id].held
    if not (hold and hold.weapon):
        return
    if not _in_reach(fight.battle, fight[id], hold):
        let_go(fight, id)
        return
    if not may_be_pulled(fight.battle, fight[id]):
        return
    captor = fight[hold.by]
    weapon = captor.sheet.weapon(hold.weapon)
    if not hold.resisting:
        _reel_in(fight, id, captor.id, fight.tables["tractor"]["unresisted"])
        return
    pool = Pool.of(Part(weapon.name, weapon.damage), ionized(fight.battle, captor, weapon.damage))
    blow = Blow(captor.id, pool, weapon_scale(captor, weapon), Arms.TRACTOR, mounted=True)
    total, margin = _tug(fight, blow, id, list(fight.tables["margin"]["tractor"].values()))
    units = earned(fight.tables["margin"]["tractor"], margin)
    if units is None:
        let_go(fight, id)
        return
    fight.change(id, held=Hold(captor.id, weapon.name, total))
    if strain := min(int(units), len(fight.tables["lost_moves"]["top"]) - 1 - fight[id].harm.moves):
        lose_moves(fight, id, strain)
    _reel_in(fight, id, captor.id, int(units))


def _lasts(battle: Battle, figure: Figure, hold: Hold) -> bool:
    holder = battle.figures.get(hold.by)
    if holder is None or not battle.in_fight(holder) or not battle.on_map(battle.carrier(figure)):
        return False
    if hold.weapon:
        works = any(each.name == hold.weapon and holder.guns(each) > 0 for each in holder.sheet.weapons)
        return works and not (holder.has(Mark.FROZEN) or holder.harm.controls_dead)
    near = adjoining(battle.board, box(battle.board, holder), box(battle.board, figure))
    return near and holder.aboard == figure.aboard and figure.harm.condition is not Condition.DEAD


def _step_back(fight: Fight, holder: Figure) -> None:
    """D4: characters share a square only while they grapple."""
    board, taken = fight.battle.board, occupants(fight.battle, holder)
    for quarters in (2, 1, 3, 0):
        at = holder.at.moved(*holder.facing.turned(quarters).step)
        if at not in taken and not is_wall(board, at) and (inside(board, at) or not board.edged):
            fight.change(holder.id, at=at)
            return


def let_go(fight: Fight, id: str) -> None:
    battle, figure = fight.battle, fight[id]
    holder = battle.figures.get(figure.held.by) if figure.held and not figure.held.weapon else None
    fight.change(id, held=None)
    if figure.harm.condition is not Condition.DEAD:
        fight.tell("freed", who=figure)
    shared = holder and battle.board.mapped and holder.at == figure.at and not (holder.aboard or figure.aboard)
    if holder and shared and battle.in_fight(holder) and battle.in_fight(figure):
        _step_back(fight, holder)


def loosen_holds(fight: Fight) -> None:
    """A hold ends when whoever has it can hold no longer."""
    for figure in fight.battle.everyone:
        if figure.held and not _lasts(fight.battle, figure, figure.held):
            let_go(fight, figure.id)
