"""What a called shot achieves, and the blow that knocks out (pp98-99)."""

from sw_console.engine.house_rules import threshold_lookup
from sw_console.games.d6.rules.combat.readiness import knock_away
from sw_console.games.d6.rules.damage.damage import Hit, inflict, roll_damage
from sw_console.games.d6.rules.damage.wounds import knock_down, wound
from sw_console.games.d6.rules.dice.pool import Part
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.enums import WOUNDS, CalledEffect, Condition, EffectKind, Speed
from sw_console.i18n.translate import N_

_MINUTES_AN_HOUR = 60


def _knock_out(tx: D6Transaction, hit: Hit, id: str, attack_margin: int) -> None:
    """Knock a character out if the damage would wound, for an hour a point of the attack's margin.

    Only half the levels of harm are suffered, rounded down, where a stun is the first level and a wound the second.
    """
    thresholds = tx.tables["margin"]["character"]
    least = thresholds[Condition.WOUNDED]
    damage, resistance = roll_damage(tx, hit, id, (least,), least)
    margin = damage.total - resistance.total
    result = threshold_lookup(thresholds, margin) if damage.pool.code.dice else None
    halved = WOUNDS[Condition(result).rank // 2] if result else Condition.UNHARMED
    shown = term(N_("no effect") if halved is Condition.UNHARMED else halved)
    tx.tell("damage", who=tx[id], roll=damage, resistance=resistance, margin=margin, result=shown)
    tx.referee.report(damage=damage.total, resistance=resistance.total)
    if halved is Condition.UNHARMED:
        return
    hours = max(1, attack_margin)
    knock_down(tx, id)
    for result in (Condition.WOUNDED, Condition.WOUNDED) if halved is Condition.WOUNDED_TWICE else (halved,):
        wound(tx, id, Condition(result))
    if tx[id].harm.condition is not Condition.DEAD:
        tx.remove_effects(id, EffectKind.UNCONSCIOUS, EffectKind.ROUSED)
        tx.add_effect(id, EffectKind.UNCONSCIOUS, tx.tables.rounds(hours * _MINUTES_AN_HOUR))
        tx.tell("knockout", who=tx[id], hours=hours)


def land_hit(tx: D6Transaction, hit: Hit, id: str, effect: CalledEffect | None, attack_margin: int = 0) -> None:
    """Apply a hit: its damage, or what it was called to achieve. Only extra damage means anything to a craft."""
    if effect is CalledEffect.DAMAGE:
        extra = Part(N_("called shot"), tx.tables.dice("attack", "called_damage"))
        inflict(tx, hit._replace(pool=hit.pool.plus(extra)), id)
    elif effect is None or tx[id].is_craft or tx[id].harm.condition is Condition.DEAD:
        inflict(tx, hit, id)
    elif effect is CalledEffect.DISARM:
        knock_away(tx, id)
    elif effect is CalledEffect.PIN:
        tx.remove_effects(id, EffectKind.PINNED)
        tx.add_effect(id, EffectKind.PINNED, None)
        tx.change(id, speed=Speed.STOPPED)
        tx.tell("pinned", who=tx[id])
    else:
        _knock_out(tx, hit, id, attack_margin)
