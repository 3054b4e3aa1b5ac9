"""What damage does to a character (§9, §10)."""

from sw_console.games.d6.rules.dice.abilities import attribute
from sw_console.games.d6.rules.dice.rolls import look_up
from sw_console.games.d6.rules.force.upkeep import drop_for_injury, resists_knockout
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, Code
from sw_console.games.d6.state.enums import DISABLING, Attribute, Condition, EffectKind, Speed
from sw_console.games.d6.state.force import Burden

_STACKING = {
    (Condition.WOUNDED, Condition.WOUNDED): Condition.WOUNDED_TWICE,
    (Condition.WOUNDED_TWICE, Condition.WOUNDED): Condition.INCAPACITATED,
    (Condition.INCAPACITATED, Condition.WOUNDED): Condition.MORTALLY_WOUNDED,
    (Condition.INCAPACITATED, Condition.INCAPACITATED): Condition.MORTALLY_WOUNDED,
    (Condition.MORTALLY_WOUNDED, Condition.INCAPACITATED): Condition.DEAD,
    (Condition.MORTALLY_WOUNDED, Condition.MORTALLY_WOUNDED): Condition.DEAD,
    (Condition.HEAVY, Condition.LIGHT): Condition.SEVERE,
    (Condition.HEAVY, Condition.HEAVY): Condition.SEVERE,
    (Condition.SEVERE, Condition.LIGHT): Condition.DESTROYED,
    (Condition.SEVERE, Condition.HEAVY): Condition.DESTROYED,
    (Condition.SEVERE, Condition.SEVERE): Condition.DESTROYED,
}


def combined_condition(old: Condition, new: Condition) -> Condition:
    """Return the condition after a new wound or hit (§9, §15). Where two do not stack, it is the worse."""
    return _STACKING.get((old, new)) or max(old, new, key=lambda condition: condition.rank)


def puts_out(battle: Battle, figure: Figure, result: Condition, stun_only: bool) -> bool:
    """Return whether a hit with this result would take a figure out of the fight."""
    if result is Condition.STUNNED:
        stuns = figure.count(EffectKind.DAZED) + 1
        return not figure.skills_hidden and stuns >= attribute(battle, figure, Attribute.STRENGTH).dice
    return stun_only or combined_condition(figure.harm.condition, result) in DISABLING


def armor_against(figure: Figure, energy: bool) -> Code:
    """Return the dice that a character's armor still gives against energy or physical damage."""
    armor = figure.sheet.armor
    return max(NO_DICE, (armor.energy if energy else armor.physical) - figure.harm.armor) if armor else NO_DICE


def knock_down(tx: D6Transaction, id: str) -> None:
    """Leave a character prone and stopped, with no more actions this round."""
    tx.change_harm(id, prone=True)
    tx.change_round_state(id, finished=True)
    tx.change(id, speed=Speed.STOPPED)
    tx.remove_effects(id, EffectKind.AIMING, EffectKind.CROUCHING)


def knock_out(tx: D6Transaction, id: str, dice: Code) -> None:
    """Roll the minutes for which a character is unconscious. This never wakes anybody sooner."""
    minutes = look_up(tx, id, dice)
    rounds = tx.tables.rounds(minutes)
    tx.remove_effects(id, EffectKind.ROUSED, EffectKind.ENRAGED)
    tx.remove_effects(id, EffectKind.UNCONSCIOUS, where=lambda each: (each.until or 0) < tx.state.round + rounds)
    knock_down(tx, id)
    if tx[id].has(EffectKind.UNCONSCIOUS):
        tx.tell("still-out", who=tx[id])
        return
    tx.add_effect(id, EffectKind.UNCONSCIOUS, rounds)
    tx.tell("knocked-out", who=tx[id], minutes=minutes, dice=str(dice))
    drop_for_injury(tx, id, Condition.INCAPACITATED)


def stun(tx: D6Transaction, id: str, *, may_knock_out: bool = True) -> None:
    """Stun a character, and knock them out once their stuns match their Strength dice (§9)."""
    figure = tx[id]
    tally = figure.count(EffectKind.DAZED) + 1
    too_many = may_knock_out and tally >= attribute(tx.state, figure, Attribute.STRENGTH).dice and not figure.is_down
    shrugged_off = figure.force.ignores(Burden.NEW_STUNS) and not too_many
    if not shrugged_off:
        tx.add_effect(id, EffectKind.STUNNED, 2)
    tx.add_effect(id, EffectKind.DAZED, tx.tables.rounds(tx.tables["wounds"]["stun_minutes"]))
    if shrugged_off:
        tx.tell("stun-resisted", who=figure, tally=tally)
        return
    tx.tell("stunned", who=figure, dice=tx.tables["penalty"]["stun"], tally=tally)
    drop_for_injury(tx, id, Condition.STUNNED)
    if too_many and not resists_knockout(tx, id):
        knock_out(tx, id, tx.tables.dice("wounds", "knocked_out"))


def _dent_armor(tx: D6Transaction, id: str, result: Condition) -> None:
    figure = tx[id]
    if (armor := figure.sheet.armor) and not figure.sheet.has_natural_armor:
        # The loss may pass what the armor had: its size is how bad the damage is, which sets the repair (§23).
        ruin = max(armor.physical, armor.energy) + tx.tables.dice("armor_loss", Condition.INCAPACITATED)
        loss = tx.tables.dice("armor_loss", result) if result in tx.tables["armor_loss"] else ruin
        tx.change_harm(id, armor=min(ruin, figure.harm.armor + loss))


def wound(tx: D6Transaction, id: str, result: Condition, *, stun_only: bool = False, past_armor: bool = False) -> None:
    """Apply a result of the damage table to a character. With `stun_only`, any wound knocks them out instead."""
    old = tx[id].harm.condition
    if old is Condition.DEAD:
        return
    if result is Condition.STUNNED:
        stun(tx, id)
        return
    if stun_only and resists_knockout(tx, id):
        stun(tx, id, may_knock_out=False)
        return
    if stun_only:
        knock_out(tx, id, tx.tables.dice("wounds", "knocked_out"))
        return
    new = combined_condition(old, result)
    if not past_armor:
        _dent_armor(tx, id, result)
    tx.change_harm(id, condition=new, rested=0)
    tx.remove_effects(id, EffectKind.ROUSED, EffectKind.STABLE)
    knock_down(tx, id)
    tx.tell("wounded", who=tx[id], condition=new, dice=tx.tables["penalty"].get(new))
    drop_for_injury(tx, id, new)
    if new is Condition.INCAPACITATED and old is not new:
        knock_out(tx, id, tx.tables.dice("wounds", "incapacitated"))


def roll_to_survive(tx: D6Transaction, id: str) -> None:
    """Roll for a mortally wounded character, who dies on less than the rounds that they have been so.

    A droid does not bleed, so it never rolls.
    """
    figure = tx[id]
    if (
        figure.harm.condition is not Condition.MORTALLY_WOUNDED
        or figure.has(EffectKind.STABLE)
        or figure.sheet.is_droid
    ):
        return
    rounds = figure.harm.dying + 1
    roll = look_up(tx, id, tx.tables.dice("wounds", "dying"))
    tx.change_harm(id, dying=rounds, condition=Condition.DEAD if roll < rounds else figure.harm.condition)
    tx.tell("died" if roll < rounds else "lingered", who=figure, total=roll, rounds=rounds)
