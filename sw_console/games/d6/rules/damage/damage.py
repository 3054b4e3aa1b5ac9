"""Damage against resistance, for any target (§9, §11, §15, §16)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sw_console.engine.event import GM
from sw_console.engine.house_rules import threshold_lookup
from sw_console.games.d6.rules.craft.crew import manned_guns
from sw_console.games.d6.rules.craft.shields import shield_against
from sw_console.games.d6.rules.damage.craft_damage import damage_craft, ionize, lose_shields
from sw_console.games.d6.rules.damage.wounds import armor_against, puts_out, wound
from sw_console.games.d6.rules.dice.abilities import attribute, doubled, scale_gap, waiting_modifiers
from sw_console.games.d6.rules.dice.pool import Part, Pool, Roll
from sw_console.games.d6.rules.dice.rolls import buy_dice, roll_for, roll_pool
from sw_console.games.d6.rules.force.boosts import RESISTING_DAMAGE, roll_parts
from sw_console.games.d6.rules.force.upkeep import change_force
from sw_console.games.d6.rules.sight.people import as_it_looks
from sw_console.games.d6.rules.species import traits
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, code
from sw_console.games.d6.state.enums import Arc, Arms, Attribute, Condition, EffectKind, Scale, Speed, Use
from sw_console.games.d6.state.force import Gift
from sw_console.i18n.translate import N_

_ENERGY = (Arms.ENERGY, Arms.STUN, Arms.ION)
_PAST_SHIELDS = (Arms.ION, Arms.TRACTOR, Arms.JAMMER, Arms.BEACON)
_SOLID = (Arms.MISSILE, Arms.PHYSICAL)


class Hit(NamedTuple):
    """Damage that is about to be rolled against a target."""

    roller: str
    """A figure's id, if the damage is its own roll; otherwise the name of a stream of dice."""
    pool: Pool
    scale: Scale
    kind: Arms
    arcs: tuple[Arc, ...] = ()
    """The target's arcs that it comes from."""
    mounted: bool = False
    """A craft's weapon is not its gunner's own roll, so takes no Character Points (§3)."""
    past_armor: bool = False
    """Armor neither resists it nor is damaged by it."""
    close: bool = False
    """It is a blow, which cannot be absorbed."""
    resistance: Pool | None = None
    """For a Force power, what the target rolls in place of the usual Strength and armor."""


def damage_pool(battle: Battle, hit: Hit, target: Figure) -> Pool:
    """Return a hit's damage dice, with the scale and the GM's modifiers."""
    own = waiting_modifiers(battle.figures[hit.roller], Use.DAMAGE) if hit.roller in battle.figures else []
    return hit.pool.plus(Part(N_("scale"), scale_gap(battle, hit.scale, target.sheet.scale)), *own)


def meets_shields(battle: Battle, kind: Arms) -> bool:
    """Return whether a craft's shields count against this kind of weapon (§16, §17)."""
    if kind in _SOLID:
        return battle.options.get("torpedo_shields") != "off"
    return kind not in _PAST_SHIELDS


def resistance_pool(battle: Battle, hit: Hit, target: Figure) -> Pool:
    """Return the dice that resist a hit. Wounds and action penalties never reduce them."""
    if hit.resistance:
        return hit.resistance
    if target.is_craft:
        parts = [Part(N_("hull"), target.sheet.hull)]
        if meets_shields(battle, hit.kind):
            parts.append(Part(N_("shields"), shield_against(battle, target, hit.arcs)))
        if not target.particle_shields:
            parts.append(Part(N_("particle shields down"), battle.tables.dice("shields", "down")))
    else:
        strength = Part(Attribute.STRENGTH, attribute(battle, target, Attribute.STRENGTH))
        armor = NO_DICE if hit.past_armor else armor_against(target, hit.kind in _ENERGY)
        parts = [*doubled(target, strength), Part(N_("armor"), armor)]
        if target.sheet.species and not hit.past_armor:
            parts.append(traits.natural_armor(battle, target, energy=hit.kind in _ENERGY))
        parts += roll_parts(target, Attribute.STRENGTH, own=strength.dice)
        parts += [] if hit.past_armor else roll_parts(target, RESISTING_DAMAGE)
    scale = Part(N_("scale"), scale_gap(battle, target.sheet.scale, hit.scale))
    return Pool.of(*parts, scale, *waiting_modifiers(target, Use.RESISTANCE))


def margin_table(hit: Hit, target: Figure) -> str:
    """Return the name of the table that turns a hit's margin into its result."""
    if not target.is_craft:
        return "character"
    return "ion" if hit.kind is Arms.ION else "craft"


def _roll_hit(tx: D6Transaction, hit: Hit, target_id: str) -> Roll:
    pool, own = damage_pool(tx.state, hit, tx[target_id]), hit.roller in tx.state.figures
    return roll_for(tx, hit.roller, pool, Use.DAMAGE) if own else roll_pool(tx, hit.roller, pool)


def _absorbs_up_to(battle: Battle, hit: Hit, target: Figure) -> int:
    """Return the control roll with which the target absorbs this kind of hit, or 0 (p155).

    A power that is kept up from an earlier round holds only against a constant source, which is nobody's attack.
    """
    effect = target.force.with_gift(Gift.ABSORB)
    if not (effect and effect.absorbs) or hit.close or hit.kind not in _ENERGY:
        return 0
    too_large = scale_gap(battle, hit.scale, Scale(effect.absorbs))
    return 0 if too_large or (effect.age and hit.roller in battle.figures) else effect.total


def roll_damage(
    tx: D6Transaction,
    hit: Hit,
    target_id: str,
    margins: Sequence[int],
    decisive: int | None = None,
    rolled: Roll | None = None,
    result_of: Callable[[int], str] | None = None,
) -> tuple[Roll, Roll]:
    """Roll and return damage and then resistance, and offer Character Points for each.

    The result changes at each of `margins`, and `decisive` puts the target out. `rolled` is damage rolled already.
    `result_of` names the result of a margin.
    """
    battle, target = tx.state, tx[target_id]
    damage, own = rolled or _roll_hit(tx, hit, target_id), hit.roller in battle.figures
    resistance = roll_for(tx, target_id, resistance_pool(battle, hit, target), Use.RESISTANCE)
    if own and not hit.mounted and decisive is not None:
        steps = [resistance.total + margin for margin in margins]
        dealt = (lambda total: result_of(total - resistance.total)) if result_of else None
        damage = buy_dice(tx, hit.roller, damage, Use.DAMAGE, resistance.total + decisive, "take-out", steps, dealt)
    steps = [damage.total + 1 - margin for margin in margins]
    taken = (lambda total: result_of(damage.total - total)) if result_of else None
    return damage, buy_dice(tx, target_id, resistance, Use.RESISTANCE, damage.total + 1, "resistance", steps, taken)


def _decisive(battle: Battle, hit: Hit, target: Figure, thresholds: dict[str, int]) -> int | None:
    """Return the least margin that puts the target out of the fight as it is now, or None if it is out already."""
    if not battle.in_fight(target):
        return None
    if hit.kind is Arms.ION:
        return max(thresholds.values())
    results = {Condition(name): margin for name, margin in thresholds.items() if name != "shields"}
    return min(margin for result, margin in results.items() if puts_out(battle, target, result, hit.kind is Arms.STUN))


def _result_word(hit: Hit, result: str | None) -> str:
    if not result:
        return N_("no effect")
    if hit.kind is Arms.ION:
        return N_("ionization")
    if hit.kind is Arms.STUN and result != Condition.STUNNED:
        return EffectKind.UNCONSCIOUS
    return N_("a glancing hit") if result == "shields" else result


def inflict(tx: D6Transaction, hit: Hit, target_id: str) -> None:
    """Roll a hit's damage against the target's resistance, and apply the result."""
    target = tx[target_id]
    if target.harm.condition in (Condition.DEAD, Condition.DESTROYED):
        return
    if hit.kind is Arms.ION and target.sheet.is_droid:
        hit = hit._replace(kind=Arms.ENERGY)
    if hit.kind is (Arms.STUN if target.is_craft else Arms.ION):
        tx.tell("immune", who=target, kind=hit.kind)
        return
    thresholds = tx.tables["margin"][margin_table(hit, target)]
    alike = thresholds[Condition.WOUNDED] if hit.kind is Arms.STUN else max(thresholds.values())
    margins = [margin for margin in thresholds.values() if margin <= alike]  # any more makes no difference
    known = as_it_looks(tx.state, target) if tx.hides_skills_of(target_id) else target
    decisive, absorbs = _decisive(tx.state, hit, known, thresholds), _absorbs_up_to(tx.state, hit, target)
    damage = _roll_hit(tx, hit, target_id)
    if damage.total < absorbs:
        tx.tell("absorbed", who=target, roll=damage, total=absorbs)
        if hit.resistance:
            change_force(tx, target_id, absorbed=damage.pool.code, absorbed_from=hit.roller)
        return
    damage, resistance = roll_damage(
        tx, hit, target_id, margins, decisive, damage, lambda by: _result_word(hit, threshold_lookup(thresholds, by))
    )
    margin = damage.total - resistance.total
    result = threshold_lookup(thresholds, margin) if damage.pool.code.dice else None
    shown = term(_result_word(hit, result))
    tx.tell("damage", who=target, roll=damage, resistance=resistance, margin=margin, result=shown)
    if "damage" not in tx.referee.outcome and tx.seat_knows(target):  # the first blow, not its aftermath
        tx.referee.report(damage=damage.total, resistance=resistance.total)
    if not result:
        return
    if not target.is_craft:
        wound(tx, target_id, Condition(result), stun_only=hit.kind is Arms.STUN, past_armor=hit.past_armor)
    elif result == "dead":
        tx.change_harm(target_id, controls_dead=True)
        tx.tell("controls-dead", who=target)
    elif hit.kind is Arms.ION:
        ionize(tx, target_id, int(result))
    elif result == "shields":
        lose_shields(tx, target_id, 1)
    else:
        hurt_craft(tx, target_id, Condition(result))


def hurt_craft(tx: D6Transaction, id: str, result: Condition) -> None:
    """Apply a light, heavy or severe hit to a craft, with what it does to those aboard and any crash."""
    before = tx[id]
    damage_craft(tx, id, result)
    after = tx[id]
    level = result if after.harm.condition is before.harm.condition else after.harm.condition
    guns = manned_guns(tx.state, after) if level is not Condition.SEVERE else {}
    gunners = [each.id for name, each in guns.items() if after.harm.wrecked.get(name) != before.harm.wrecked.get(name)]
    shake_passengers(tx, id, level, gunners)
    crashed = after.harm.adrift and after.speed is Speed.STOPPED and before.speed.rank >= Speed.HIGH.rank
    if crashed and not (before.harm.adrift or after.is_down):
        crash = Pool.of(Part(N_("collision"), code(tx.tables["collision"]["craft"][before.speed])))
        inflict(tx, Hit(f"collision {id}", crash, after.sheet.scale, Arms.PHYSICAL), id)


def shake_passengers(tx: D6Transaction, id: str, result: Condition, always: list[str] | None = None) -> None:
    """Damage those aboard a craft that was hit, if the GM so rules (§15).

    The gunners in `always`, whose weapon is destroyed, and all aboard a destroyed craft, are never spared.
    """
    aboard = [each for each in tx.state.crews.get(id, ()) if each.harm.condition is not Condition.DEAD]
    if not aboard:
        return
    dice = tx.tables.dice("passengers", result)
    ruling = "roll" if result is Condition.DESTROYED else tx.state.options["passengers"]
    if ruling == "ask":
        ruling = tx.ask(GM, "ask-passengers", ("roll", "spare"), who=tx[id], dice=str(dice))
    if ruling == "flag":
        tx.tell_sides((), "passengers", who=tx[id], dice=str(dice))
    for each in aboard:
        if ruling == "roll" or each.id in (always or ()):
            pool = Pool.of(Part(N_("aboard"), dice))
            inflict(tx, Hit(f"aboard {id}", pool, Scale.CHARACTER, Arms.PHYSICAL), each.id)
