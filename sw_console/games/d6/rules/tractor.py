"""Tractor beams (§19), and the end of any hold."""

from sw_console.core.words import N_
from sw_console.games.d6.rules.blows import Blow, contest
from sw_console.games.d6.rules.fight import Fight, term
from sw_console.games.d6.rules.geometry import box, gap, touching
from sw_console.games.d6.rules.pool import Part, Pool
from sw_console.games.d6.rules.systems import lose_moves
from sw_console.games.d6.rules.weapons import weapon_scale
from sw_console.games.d6.sheet import Weapon
from sw_console.games.d6.state import Hold
from sw_console.games.d6.tables import earned
from sw_console.games.d6.terms import Arms, Fate, Mark, Speed


def _tug(fight: Fight, blow: Blow, id: str) -> tuple[int, int]:
    """The beam's total, and its margin over the hull."""
    beam, hull = contest(fight, blow, id, 0)
    margin = beam.total - hull.total
    fight.tell(
        "tugged", who=fight[id], roll=beam, resistance=hull, result=term(N_("held") if margin >= 0 else N_("free"))
    )
    return beam.total, margin


def seize(fight: Fight, captor: str, weapon: Weapon, blow: Blow, id: str) -> None:
    total, margin = _tug(fight, blow, id)
    if margin >= 0 and fight[id].is_craft:
        fight.change(id, held=Hold(captor, weapon.name, total), speed=Speed.STOPPED)


def _reel_in(fight: Fight, id: str, captor: str, units: int) -> None:
    board, start = fight.battle.board, fight[id].at
    theirs, before = box(board, fight[captor]), gap(box(board, fight[id]), box(board, fight[captor]))
    squares = max(1, int(units / board.square)) if units else 0
    trail = [start]
    while board.mapped and not touching(own := box(board, fight[id]), theirs) and before - gap(own, theirs) < squares:
        at, to = fight[id].at, theirs.nearest(fight[id].at)
        east, south = to.x - at.x, to.y - at.y
        step = (east > 0) - (east < 0), (south > 0) - (south < 0)
        trail.append(at.moved(step[0], 0) if abs(east) >= abs(south) else at.moved(0, step[1]))
        fight.change(id, at=trail[-1], trail=tuple(trail))
    if units and touching(box(board, fight[id]), theirs):
        fight.change(id, held=None, fate=Fate.CAPTURED)
        fight.tell("left", who=fight[id], fate=Fate.CAPTURED)
    elif units:
        fight.tell("pulled", who=fight[id], units=units, to=str(fight[id].at))


def pull(fight: Fight, id: str) -> None:
    """At the end of a round. A beam strains the drives, but cannot cost more Moves than stop them."""
    hold = fight[id].held
    if not (hold and hold.weapon):
        return
    captor = fight[hold.by]
    weapon = captor.sheet.weapon(hold.weapon)
    if not hold.resisting:
        _reel_in(fight, id, captor.id, fight.tables["tractor"]["unresisted"])
        return
    blow = Blow(captor.id, Pool.of(Part(weapon.name, weapon.damage)), weapon_scale(captor, weapon), Arms.TRACTOR)
    total, margin = _tug(fight, blow, id)
    units = earned(fight.tables["margin"]["tractor"], margin)
    fight.change(id, held=None if units is None else Hold(captor.id, weapon.name, total))
    if strain := min(int(units or 0), len(fight.tables["lost_moves"]["top"]) - 1 - fight[id].harm.moves):
        lose_moves(fight, id, strain)
    _reel_in(fight, id, captor.id, int(units or 0))


def loosen_holds(fight: Fight) -> None:
    """A hold ends when whoever has it can hold no longer."""
    for figure in fight.battle.everyone:
        if hold := figure.held:
            holder = fight.battle.figures.get(hold.by)
            lasts = holder is not None and fight.battle.in_fight(holder) and fight.battle.on_map(figure)
            if holder and lasts and hold.weapon:
                beams = [each for each in holder.sheet.weapons if each.name == hold.weapon and holder.guns(each) > 0]
                lasts = bool(beams) and not (holder.has(Mark.FROZEN) or holder.harm.controls_dead)
            elif holder and lasts:
                lasts = touching(box(fight.battle.board, holder), box(fight.battle.board, figure))
            if not lasts:
                fight.change(figure.id, held=None)
                fight.tell("freed", who=figure)
