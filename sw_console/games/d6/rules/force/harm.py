"""The damage that powers do: by dice, by the margin of their roll, or as a set injury."""

from sw_console.engine.house_rules import threshold_lookup
from sw_console.games.d6.compendium.power_effects import Damage
from sw_console.games.d6.compendium.power_outcomes import Outcome
from sw_console.games.d6.compendium.powers import Misuse, Power
from sw_console.games.d6.rules.combat.reactions import can_react, reaction_count, take_reaction
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.damage.damage import Hit, inflict, resistance_pool
from sw_console.games.d6.rules.damage.wounds import wound
from sw_console.games.d6.rules.dice.abilities import doubled, own_code
from sw_console.games.d6.rules.dice.pool import Part, Pool
from sw_console.games.d6.rules.dice.rolls import roll_pool, wild_one_drops
from sw_console.games.d6.rules.force import dark_side, defences, reach
from sw_console.games.d6.rules.force.difficulty import answer_counts, free_pool
from sw_console.games.d6.rules.force.upkeep import change_force
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, Code
from sw_console.games.d6.state.enums import Arms, Attribute, Condition, Policy, Scale
from sw_console.games.d6.state.force import Gift, PowerUse


def _resistance(battle: Battle, hit: Hit, damage: Damage, victim: Figure) -> Pool:
    """Return the victim's usual pool, or another skill in Strength's place."""
    pool = resistance_pool(battle, hit, victim)
    if victim.is_craft:
        return pool
    skill = next((each for each in damage.resisted_by if own_code(battle, victim, each).dice), Attribute.STRENGTH)
    if skill != Attribute.STRENGTH:
        return Pool.of(*doubled(victim, own_code(battle, victim, skill)))
    return pool


def hurt(tx: D6Transaction, id: str, power: Power, damage: Damage, dice: Code, victim: str) -> None:
    """Roll a power's damage dice against one victim."""
    kind = Arms.STUN if damage.stun else Arms.ENERGY if damage.energy else Arms.PHYSICAL
    hit = Hit(id, Pool.of(Part(power.name, dice)), damage.scale, kind, mounted=True, past_armor=not damage.armor)
    inflict(tx, hit._replace(resistance=_resistance(tx.state, hit, damage, tx[victim])), victim)


def _dice(battle: Battle, user: Figure, damage: Damage) -> Code:
    if not damage.of:
        return damage.dice
    source = Pool.of(*doubled(user, own_code(battle, user, damage.of))).code
    return damage.dice * (source.dice // damage.every) if damage.dice else source


def storm_dice(power: Power, use: PowerUse, outcome: Outcome) -> Code:
    """Return the damage that the user chose for a power whose dice go by an answer."""
    damage = outcome.damage
    return (
        damage.dice * answer_counts(power, use).get(damage.for_answer, 1) if damage and damage.for_answer else NO_DICE
    )


def turn_on_maker(tx: D6Transaction, id: str, power: Power, dice: Code) -> None:
    """Strike its user with a storm that got out of hand (p172)."""
    if damage := next((each.damage for each in power.outcomes if each.damage and each.damage.for_answer), None):
        hurt(tx, id, power, damage, dice, id)


def _offer_absorbing(tx: D6Transaction, power: Power, damage: Damage, id: str) -> None:
    """Let a victim who knows how absorb a Force attack, as a reaction (p155)."""
    victim = tx[id]
    operator, policy = crew.on_foot(victim), tx.policy("react", victim, victim.react)
    if policy is Policy.NEVER or not can_react(tx.state, operator):
        return
    check = defences.absorbing_check(tx.state, victim, damage.scale, reaction_count(tx.state, operator))
    if check is None:
        return
    values = {
        "who": victim,
        "power": term(power.name),
        "pool": check.pool,
        "odds": check.odds(wild_one_drops(tx.state)),
    }
    if policy is Policy.AUTO or tx.ask(id, "ask-absorb", (defences.ABSORB, "no"), **values) == defences.ABSORB:
        take_reaction(tx, operator)
        defences.absorb(tx, id, check, damage.scale)


def _by_margin(tx: D6Transaction, id: str, power: Power, use: PowerUse, damage: Damage, victim: str) -> bool:
    """Read the opposed roll on the damage chart. Against force of will it is rolled again, without that (p157)."""
    result = next((each for each in reversed(use.results) if each.skill == power.deciding_skill), None)
    if result is None:
        return False
    margin = result.total - result.difficulties[victim]
    if victim in result.unaided:
        roll = roll_pool(tx, id, free_pool(tx.state, tx[id], (result.skill,)))
        tx.tell_sides([tx[id].side], "power-rolled-again", who=tx[id], roll=roll, total=result.unaided[victim])
        margin = roll.total - result.unaided[victim]
    if condition := threshold_lookup(tx.tables["margin"]["character"], margin):
        tx.tell("power-hurt", who=tx[victim], margin=margin)
        wound(tx, victim, Condition(condition), stun_only=damage.stun, past_armor=True)
    return bool(condition)


def apply_damage(tx: D6Transaction, id: str, power: Power, use: PowerUse, outcome: Outcome, victim: str) -> bool:
    """Apply the damage that a row does to its subject at once, and return whether it did any harm."""
    before, damage, user = tx[victim], outcome.damage, tx[id]
    if Gift.REDIRECT in outcome.gifts and user.force.absorbed:
        hurt(tx, id, power, Damage(energy=True, armor=False), user.force.absorbed, victim)
        if power.misuse is Misuse.BYSTANDER and victim != user.force.absorbed_from and not before.sheet.is_droid:
            dark_side.earn_by_an_act(tx, id)
    if damage is None or damage.aimed_with or damage.for_each or damage.radius:
        return damage is None
    if damage.by_margin and not before.is_craft:
        return _by_margin(tx, id, power, use, damage, victim)
    if damage.injury and not before.is_craft:
        wound(tx, victim, damage.injury, stun_only=damage.stun, past_armor=True)
    elif dice := storm_dice(power, use, outcome) or _dice(tx.state, user, damage):
        if damage.energy and victim != id:
            _offer_absorbing(tx, power, damage, victim)
        hurt(tx, id, power, damage, dice, victim)
    return (before.harm, before.effects) != (tx[victim].harm, tx[victim].effects)


def finish(tx: D6Transaction, id: str, power: Power, use: PowerUse, outcome: Outcome) -> None:
    """Apply the damage that is not a subject's own: to all around, or a storm's."""
    user, damage = tx[id], outcome.damage
    if power.misuse is Misuse.BYSTANDER:
        change_force(tx, id, absorbed=NO_DICE, absorbed_from="")
    if outcome.failed:
        if dice := max((storm_dice(power, use, each) for each in power.outcomes), default=NO_DICE):
            turn_on_maker(tx, id, power, dice)
    elif damage and damage.for_answer:
        dice = storm_dice(power, use, outcome)
        tx.tell_sides((), "storm-rages", power=term(power.name), dice=str(dice), scale=damage.scale)
    elif damage and damage.radius:
        for each in tx.state.everyone:
            is_being = not (each.is_craft or each.sheet.is_droid) and tx.state.on_map(tx.state.carrier(each))
            if is_being and reach.metres_between(tx.state, user, each) <= damage.radius:
                hurt(tx, id, power, damage, _dice(tx.state, user, damage), each.id)


def collide(tx: D6Transaction, id: str, dice: Code, name: str) -> None:
    """Roll the damage to a figure that a power throws against something solid."""
    inflict(tx, Hit(f"collision {id}", Pool.of(Part(name, dice)), Scale.CHARACTER, Arms.PHYSICAL), id)
