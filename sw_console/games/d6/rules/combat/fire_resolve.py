"""Taking a shot. The rolls come in this order: dodge, scale, light, cover, attack, damage, resistance, tables."""

from typing import Any

from sw_console.engine.copying import fast_evolve
from sw_console.engine.grid import Square
from sw_console.engine.house_rules import threshold_lookup
from sw_console.games.d6.rules.combat import special_weapons
from sw_console.games.d6.rules.combat.called_shots import land_hit
from sw_console.games.d6.rules.combat.fire_faults import guns_left
from sw_console.games.d6.rules.combat.fire_plan import Shot, check_after_reaction, true_line
from sw_console.games.d6.rules.combat.reactions import Threat, react
from sw_console.games.d6.rules.combat.readiness import note_use
from sw_console.games.d6.rules.combat.weapons import weapon_scale
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.craft.tractor_beams import seize
from sw_console.games.d6.rules.damage.damage import Hit, meets_shields
from sw_console.games.d6.rules.dice import combined_actions
from sw_console.games.d6.rules.dice.abilities import ionized, scale_gap
from sw_console.games.d6.rules.dice.pool import Part, Pool
from sw_console.games.d6.rules.dice.rolls import Outcome, roll_check, roll_pool
from sw_console.games.d6.rules.force.deflection import finish_deflection
from sw_console.games.d6.rules.map.geometry import heading
from sw_console.games.d6.rules.map.walls_and_cover import Sightline, painted
from sw_console.games.d6.rules.rounds.actions import note_action, spend
from sw_console.games.d6.rules.sight.knowledge import knowledge, with_knowledge
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, Code, code, format_number
from sw_console.games.d6.state.enums import Arms, EffectKind, Mount, Scale, Setting, Use
from sw_console.games.d6.state.sheet import Weapon
from sw_console.i18n.translate import N_

_PIERCING = (Arms.ENERGY, Arms.PHYSICAL, Arms.MISSILE)


def use_ammo(tx: D6Transaction, id: str, weapon: Weapon, shots: int = 1) -> None:
    """Count shots against a weapon's ammunition, if it has a limit."""
    if weapon.ammo is not None:
        fired = tx[id].fired
        tx.change(id, fired={**fired, weapon.name: min(weapon.ammo, fired.get(weapon.name, 0) + shots)})


def pay_for_shot(tx: D6Transaction, shot: Shot) -> None:
    """Apply what firing costs, hit or miss: the action, the ammunition, being revealed, and turning to aim."""
    operator, owner, weapon, guns = shot.operator, shot.owner, shot.weapon, shot.choices.guns
    tx.reveal(operator.id)
    if operator.post != LEAD and guns < guns_left(operator, owner, weapon):  # the rest can still fire in this action
        fired = operator.figure.actions(operator.post).guns + guns
        note_action(tx, operator)
        tx.change_actions(operator.id, operator.post, declared=shot.action_cost.declared, guns=fired)
    else:
        spend(tx, operator, shot.action_cost)
    own_gunner = weapon.name in crew.posts(tx.state, tx[owner.id]) if owner.is_craft else False
    if operator.post == LEAD and own_gunner:  # a character has taken it over for the round
        tx.change_actions(owner.id, weapon.name, declared=1, spent=1)
    note_use(tx, owner.id, weapon, guns)
    use_ammo(tx, owner.id, weapon, guns)
    special_weapons.note_shot(tx, owner.id, weapon, shot.target)
    body = tx.state.carrier(shot.target)
    if not (owner.is_craft or owner.aboard) and owner.at != body.at:  # D3: a character turns freely to shoot
        tx.change(owner.id, facing=heading(owner.at, body.at))
    if weapon.arc is Mount.HEAD and shot.arc and shot.arc is not owner.head:
        tx.change(owner.id, head=shot.arc)
        tx.change_round_state(owner.id, head_turned=True)


def hit_of(battle: Battle, shot: Shot, *more: Part) -> Hit:
    """Return the damage that a shot does if it hits, with these parts added."""
    weapon, owner = shot.weapon, shot.owner
    kind = (
        Arms.STUN if owner.stun and weapon.stuns and weapon.kind is Arms.ENERGY and not owner.is_craft else weapon.kind
    )
    armored = Part(N_("against armor"), (shot.target.sheet.armor and weapon.against_armor) or NO_DICE)
    pool = Pool.of(Part(weapon.name, weapon.damage), ionized(battle, owner, weapon.damage), armored, *more)
    return Hit(shot.operator.id, pool, weapon_scale(owner, weapon), kind, shot.struck, mounted=owner.is_craft)


def _pierce(tx: D6Transaction, hit: Hit, at: Square, target: Figure) -> Hit | None:
    """Return what is left of a hit after it goes through the cover on a square, or None if it is stopped (§8)."""
    board = tx.state.board
    ground = board.ground(*at)
    if ground is None:  # an earlier shot of the volley blew it away
        return hit
    if ground.strength is None or hit.kind not in _PIERCING:
        tx.tell("cover-held", who=target, what=term(ground.name))
        return None
    scale = Part(N_("scale"), scale_gap(tx.state, hit.scale, Scale.CHARACTER))
    damage = roll_pool(tx, hit.roller, hit.pool.plus(scale), Use.DAMAGE)
    strength = roll_pool(tx, f"cover {target.id}", Pool.of(Part(ground.name, ground.strength)))
    loss = threshold_lookup(tx.tables["through_cover"], damage.total - strength.total)
    weakened = hit.pool.plus(Part(N_("through cover"), code(loss or "0D")))
    passes, whole = bool(loss and weakened.code.dice), bool(loss and not code(loss))
    destroyed = whole and bool(ground.becomes or not ground.wall)
    kind = "cover-pierced" if passes else "cover-held"
    if destroyed:
        kind = "cover-destroyed"
    tx.tell(kind, who=target, what=term(ground.name), roll=damage, resistance=strength, dice=None if whole else loss)
    if destroyed:
        tx.set(board=painted(board, [at], "."))
    return hit._replace(pool=weakened) if passes else None


def _hits_the_cover(tx: D6Transaction, line: Sightline, outcome: Outcome) -> bool:
    """Return whether a shot missed only because of painted cover, so that it would have hit in the open (§8)."""
    cover = sum(part.points for part in outcome.against.parts if part.is_cover)
    painted_cover = line.cover is not None and not line.walls and tx.state.board.setting is not Setting.SPACE
    return painted_cover and -cover <= outcome.margin < 0


def _stopped_by_unseen_wall(tx: D6Transaction, shot: Shot) -> bool:
    """Return whether a wall that fog kept from the shooter is in the way, and tell of it."""
    board = tx.state.board
    walls = true_line(tx.state, shot).walls if board.fog else ()
    if unseen := [at for at in walls if at not in shot.line.walls]:
        tx.tell("cover-held", who=shot.operator.figure, what=term(board.legend[board.symbol(*unseen[0])].name))
        tx.referee.report(hit=False)
    return bool(unseen)


def _land(tx: D6Transaction, shot: Shot, hit: Hit) -> None:
    target, kind = shot.target, shot.weapon.kind
    if kind is Arms.TRACTOR:
        seize(tx, shot.owner.id, shot.weapon, hit, target.id)
    elif kind is Arms.JAMMER:
        tx.remove_effects(target.id, EffectKind.JAMMED)
        tx.add_effect(target.id, EffectKind.JAMMED, 2, dice=shot.weapon.damage)
        tx.tell("jammed", who=target, dice=str(shot.weapon.damage))
    elif kind is Arms.BEACON:
        beacons = knowledge(tx.state, shot.owner.side).beacons
        tx.state = with_knowledge(tx.state, shot.owner.side, beacons=tuple(dict.fromkeys((*beacons, target.id))))
        tx.tell_sides([shot.owner.side], "tagged", who=target)
    elif shot.weapon.entangles:
        special_weapons.entangle(tx, target.id, shot.weapon.entangles)
    else:
        land_hit(tx, hit, target.id, shot.choices.effect)
        if shot.weapon.burns:
            special_weapons.set_alight(tx, target.id, shot.weapon.burns)


def _tell_unseen(tx: D6Transaction, shooter: Figure, target: Figure, hit: bool) -> None:
    """Tell those who see the target but not the shooter only that it is under fire."""
    if tx.referee.heard and (both := tx.audience([shooter, target])) is not None:
        watching = tx.audience([target])
        sides = tuple(side for side in (tx.state.sides if watching is None else watching) if side not in both)
        tx.referee.retell("hit-unseen" if hit else "missed-unseen", sides, who=target.name)


def take_shot(tx: D6Transaction, shot: Shot, won: Code = NO_DICE, to_damage: Code | None = None) -> bool:
    """Resolve a shot from the target's reaction to the damage, and return whether it hit.

    `won` is the bonus of a combined action, of which `to_damage` goes to the damage.
    """
    operator, target = shot.operator, shot.target
    if not special_weapons.can_fire_again(tx, operator.id, shot.weapon, shot.action_cost.total):
        spend(tx, operator, shot.action_cost)
        tx.referee.report(hit=False)
        return False
    pay_for_shot(tx, shot)
    if _stopped_by_unseen_wall(tx, shot):
        return False
    if shot.choices.guns > 1:
        check = combined_actions.fire_order(
            tx.state, operator, shot.action_cost.total, fires=True, taking_part=operator.post == LEAD
        )
        won = combined_actions.roll_command(tx, operator.figure, check, shot.choices.guns)
    to_hit, to_hurt = combined_actions.split(won, to_damage)
    pool = shot.check.pool.plus(Part(N_("combined"), to_hit)) if to_hit else shot.check.pool
    body = tx.state.carrier(tx[target.id])
    arcs = shot.struck if body.is_craft and meets_shields(tx.state, shot.weapon.kind) else ()
    about: dict[str, Any] = {"weapon": term(shot.weapon.name)}
    about |= {"range": format_number(shot.range)} if shot.measured else {"band": shot.band}
    attack = shot.check._replace(pool=pool)
    scaled = fast_evolve(shot.weapon, scale=weapon_scale(shot.owner, shot.weapon))
    threat = Threat("shot", about, attack, attack.harder(shot.with_dodge), scaled)
    react(tx, operator.figure, body.id, threat, arcs=arcs)
    check, line = check_after_reaction(tx.state, shot)
    outcome = roll_check(tx, operator.id, check._replace(pool=pool), "hit")
    if shot.weapon.modified and outcome.roll.wild == (1,):
        tx.used_modified_gear.append((operator.id, "weapon", shot.weapon.modified))
    tx.tell(
        "hit" if outcome.success else "missed",
        who=operator.figure,
        target=target,
        **about,
        roll=outcome.roll,
        against=outcome.against,
    )
    tx.referee.report(total=outcome.roll.total, hit=outcome.success, difficulty=outcome.against.points)
    _tell_unseen(tx, operator.figure, target, outcome.success)
    hit = hit_of(tx.state, shot, Part(N_("combined"), to_hurt))
    if finish_deflection(tx, body.id, scaled, hit, parried=not outcome.success):
        return False
    if outcome.success:
        cover = shot.line.walls[0] if shot.line.walls and shot.choices.through else None
    elif _hits_the_cover(tx, line, outcome):
        cover = line.cover
    else:
        return False
    if landed := (_pierce(tx, hit, cover, target) if cover else hit):
        _land(tx, shot, landed)
    return outcome.success
