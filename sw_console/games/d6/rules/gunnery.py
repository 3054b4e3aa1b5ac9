"""Taking a shot. The rolls come in this order: dodge, scale, light, cover, attack, damage, resistance, tables."""

from typing import Any

from sw_console.core.grid import Square
from sw_console.core.words import N_
from sw_console.games.d6.codes import NO_DICE, Code, code, figures
from sw_console.games.d6.rules import combined, crew
from sw_console.games.d6.rules.abilities import ionized, scale_gap
from sw_console.games.d6.rules.actions import note_action, spend
from sw_console.games.d6.rules.blows import Blow, inflict, meets_shields
from sw_console.games.d6.rules.fight import Fight, term
from sw_console.games.d6.rules.geometry import heading
from sw_console.games.d6.rules.ground import Sightline, painted
from sw_console.games.d6.rules.knowledge import knowledge, with_knowledge
from sw_console.games.d6.rules.pool import Part, Pool
from sw_console.games.d6.rules.reactions import Threat, react
from sw_console.games.d6.rules.rolls import Outcome, test, throw
from sw_console.games.d6.rules.shot import COVER, Shot, as_things_stand, guns_left
from sw_console.games.d6.rules.tractor import seize
from sw_console.games.d6.rules.weapons import weapon_scale
from sw_console.games.d6.sheet import Weapon
from sw_console.games.d6.state import LEAD, Battle, Figure
from sw_console.games.d6.tables import earned
from sw_console.games.d6.terms import Arms, Mark, Mount, Scale, Setting, Use

_PIERCING = (Arms.ENERGY, Arms.PHYSICAL, Arms.MISSILE)


def use_ammo(fight: Fight, id: str, weapon: Weapon, shots: int = 1) -> None:
    if weapon.ammo is not None:
        fired = fight[id].fired
        fight.change(id, fired={**fired, weapon.name: min(weapon.ammo, fired.get(weapon.name, 0) + shots)})


def commit(fight: Fight, shot: Shot) -> None:
    """All that firing costs, hit or miss."""
    hand, owner, weapon, guns = shot.hand, shot.owner, shot.weapon, shot.choices.guns
    fight.reveal(hand.id)
    if hand.post != LEAD and guns < guns_left(hand, owner, weapon):  # the rest can still fire in this action
        fired = hand.figure.actions(hand.post).guns + guns
        note_action(fight, hand)
        fight.acted(hand.id, hand.post, declared=shot.outlay.declared, guns=fired)
    else:
        spend(fight, hand, shot.outlay)
    own_gunner = weapon.name in crew.posts(fight.battle, fight[owner.id]) if owner.is_craft else False
    if hand.post == LEAD and own_gunner:  # a character has taken it over for the round
        fight.acted(owner.id, weapon.name, declared=1, spent=1)
    use_ammo(fight, owner.id, weapon, guns)
    body = fight.battle.carrier(shot.target)
    if not (owner.is_craft or owner.aboard) and owner.at != body.at:  # D3: a character turns freely to shoot
        fight.change(owner.id, facing=heading(owner.at, body.at))
    if weapon.arc is Mount.HEAD and shot.arc and shot.arc is not owner.head:
        fight.change(owner.id, head=shot.arc)
        fight.did(owner.id, head_turned=True)


def blow_of(battle: Battle, shot: Shot, *more: Part) -> Blow:
    weapon, owner = shot.weapon, shot.owner
    kind = (
        Arms.STUN if owner.stun and weapon.stuns and weapon.kind is Arms.ENERGY and not owner.is_craft else weapon.kind
    )
    pool = Pool.of(Part(weapon.name, weapon.damage), ionized(battle, owner, weapon.damage), *more)
    return Blow(shot.hand.id, pool, weapon_scale(owner, weapon), kind, shot.struck, mounted=owner.is_craft)


def _pierce(fight: Fight, blow: Blow, at: Square, target: Figure) -> Blow | None:
    """§8: what gets through cover."""
    board = fight.battle.board
    ground = board.ground(*at)
    if ground is None:  # an earlier shot of the volley blew it away
        return blow
    if ground.strength is None or blow.kind not in _PIERCING:
        fight.tell("cover-held", who=target, what=term(ground.name))
        return None
    scale = Part(N_("scale"), scale_gap(fight.battle, blow.scale, Scale.CHARACTER))
    damage = throw(fight, blow.roller, blow.pool.plus(scale), Use.DAMAGE)
    strength = throw(fight, f"cover {target.id}", Pool.of(Part(ground.name, ground.strength)))
    loss = earned(fight.tables["through_cover"], damage.total - strength.total)
    weakened = blow.pool.plus(Part(N_("through cover"), code(loss or "0D")))
    passes, whole = bool(loss and weakened.code.dice), bool(loss and not code(loss))
    destroyed = whole and bool(ground.becomes or not ground.wall)
    kind = "cover-destroyed" if destroyed else "cover-pierced" if passes else "cover-held"
    fight.tell(kind, who=target, what=term(ground.name), roll=damage, resistance=strength, dice=None if whole else loss)
    if destroyed:
        fight.set(board=painted(board, [at], "."))
    return blow._replace(pool=weakened) if passes else None


def _hits_the_cover(fight: Fight, line: Sightline, outcome: Outcome) -> bool:
    """Return whether a shot missed only because of painted cover, so that it would have hit in the open (§8)."""
    cover = sum(part.points for part in outcome.against.parts if part.label == COVER)
    painted_cover = line.cover is not None and not line.walls and fight.battle.board.setting is not Setting.SPACE
    return painted_cover and -cover <= outcome.margin < 0


def _stopped_by_unseen_wall(fight: Fight, shot: Shot) -> bool:
    """Return whether a wall that fog kept from the shooter is in the way, and tell of it."""
    board = fight.battle.board
    walls = as_things_stand(fight.battle, shot)[1].walls if board.fog else ()
    if unseen := [at for at in walls if at not in shot.line.walls]:
        fight.tell("cover-held", who=shot.hand.figure, what=term(board.legend[board.symbol(*unseen[0])].name))
        fight.referee.report(hit=False)
    return bool(unseen)


def _land(fight: Fight, shot: Shot, blow: Blow) -> None:
    target, kind = shot.target, shot.weapon.kind
    if kind is Arms.TRACTOR:
        seize(fight, shot.owner.id, shot.weapon, blow, target.id)
    elif kind is Arms.JAMMER:
        fight.unmark(target.id, Mark.JAMMED)
        fight.mark(target.id, Mark.JAMMED, 2, dice=shot.weapon.damage)
        fight.tell("jammed", who=target, dice=str(shot.weapon.damage))
    elif kind is Arms.BEACON:
        beacons = knowledge(fight.battle, shot.owner.side).beacons
        fight.battle = with_knowledge(
            fight.battle, shot.owner.side, beacons=tuple(dict.fromkeys((*beacons, target.id)))
        )
        fight.confide([shot.owner.side], "tagged", who=target)
    else:
        inflict(fight, blow, target.id)


def _tell_unseen(fight: Fight, shooter: Figure, target: Figure, hit: bool) -> None:
    """Those who can see the target but not the shooter learn only that it is under fire."""
    if (both := fight.audience([shooter, target])) is not None:
        watching = fight.audience([target])
        sides = tuple(side for side in (fight.battle.sides if watching is None else watching) if side not in both)
        fight.referee.retell("hit-unseen" if hit else "missed-unseen", sides, who=target.name)


def take_shot(fight: Fight, shot: Shot, won: Code = NO_DICE, to_damage: Code | None = None) -> bool:
    """`won` is the bonus of a combined action, of which `to_damage` goes to the damage."""
    hand, target = shot.hand, shot.target
    commit(fight, shot)
    if _stopped_by_unseen_wall(fight, shot):
        return False
    if shot.choices.guns > 1:
        check = combined.fire_order(fight.battle, hand, shot.outlay.total, fires=True, taking_part=hand.post == LEAD)
        won = combined.lead(fight, hand.figure, check, shot.choices.guns)
    to_hit, to_hurt = combined.split(won, to_damage)
    pool = shot.check.pool.plus(Part(N_("combined"), to_hit))
    body = fight.battle.carrier(fight[target.id])
    arcs = shot.struck if body.is_craft and meets_shields(fight.battle, shot.weapon.kind) else ()
    about: dict[str, Any] = {"weapon": term(shot.weapon.name)}
    about |= {"range": figures(shot.range)} if shot.measured else {"band": shot.band}
    attack = shot.check._replace(pool=pool)
    react(fight, hand.figure, body.id, Threat("shot", about, attack, attack.harder(shot.with_dodge)), arcs=arcs)
    check, line = as_things_stand(fight.battle, shot)
    outcome = test(fight, hand.id, check._replace(pool=pool), "hit")
    fight.tell(
        "hit" if outcome.success else "missed",
        who=hand.figure,
        target=target,
        **about,
        roll=outcome.roll,
        against=outcome.against,
    )
    fight.referee.report(total=outcome.roll.total, hit=outcome.success, difficulty=outcome.against.points)
    _tell_unseen(fight, hand.figure, target, outcome.success)
    blow = blow_of(fight.battle, shot, Part(N_("combined"), to_hurt))
    if outcome.success:
        cover = shot.line.walls[0] if shot.line.walls and shot.choices.through else None
    elif _hits_the_cover(fight, line, outcome):
        cover = line.cover
    else:
        return False
    if landed := (_pierce(fight, blow, cover, target) if cover else blow):
        _land(fight, shot, landed)
    return outcome.success
