"""Starting and ending the effects of powers, and what an injury or a roll does to them (p155)."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from sw_console.engine.seats.roles import only
from sw_console.games.d6.rules.dice.pool import Pool
from sw_console.games.d6.rules.transaction import D6Transaction, stored, term
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.state.enums import Condition, EffectKind, Stage, Use
from sw_console.games.d6.state.force import Burden, PowerEffect, SpentPoint

_ACTIONS = (Use.SKILL, Use.SPECIALIZATION, Use.DODGE)


def change_force(tx: D6Transaction, id: str, /, **changes: Any) -> None:
    """Replace fields of a figure's `ForceState`."""
    tx.change(id, force=evolve(tx[id].force, **changes))


def change_conscience(tx: D6Transaction, id: str, /, **changes: Any) -> None:
    """Replace fields of a figure's `Conscience`."""
    change_force(tx, id, conscience=evolve(tx[id].force.conscience, **changes))


def change_effect(tx: D6Transaction, id: str, effect: PowerEffect, /, **changes: Any) -> None:
    """Replace fields of the effect that this user's power has on a figure."""
    same = (effect.power, effect.user)
    effects = (evolve(each, **changes) if (each.power, each.user) == same else each for each in tx[id].force.effects)
    change_force(tx, id, effects=tuple(effects))


def tell_of_power(tx: D6Transaction, user: Figure, visible: bool, type: str, /, **values: Any) -> None:
    """Log an event about a power for whoever sees its user or, if it is used unseen, for the user's side alone."""
    if visible:
        tx.tell(type, who=user, **values)
    else:
        with tx.privately(user.side):
            tx.tell(type, who=user, **values)


def tell_user(tx: D6Transaction, user: Figure, type: str, /, **values: Any) -> None:
    """Log an event for the GM and the seat that plays this figure, and not for its allies."""
    tx.referee.tell(type, (user.id, only(user.side)), **stored({"who": user, **values}))


def remove_power_effects(tx: D6Transaction, id: str, where: Callable[[PowerEffect], bool]) -> None:
    """End some of the effects on a figure. One that was made to change sides goes back."""
    effects = tx[id].force.effects
    if not (ended := [each for each in effects if where(each)]):
        return
    change_force(tx, id, effects=tuple(each for each in effects if each not in ended))
    for effect in ended:
        if effect.old_side:
            tx.change(id, side=effect.old_side)
            tx.tell("mind-freed", who=tx[id])


def add_power_effect(tx: D6Transaction, id: str, effect: PowerEffect) -> None:
    """Put an effect on a figure, in place of the same user's earlier one of that power."""
    remove_power_effects(tx, id, lambda each: (each.power, each.user) == (effect.power, effect.user))
    change_force(tx, id, effects=(*tx[id].force.effects, effect))


def end_power(tx: D6Transaction, id: str, power: str, event: str = "") -> None:
    """End a power that a figure has in use, with its effects on everybody. `event` is the type to log, if any."""
    if (active := tx[id].force.in_use(power)) is None:
        return
    change_force(tx, id, active=tuple(each for each in tx[id].force.active if each.power != power))
    if event:
        tell_of_power(tx, tx[id], active.visible, event, power=term(active.name))
    for other in tx.state.roster:
        remove_power_effects(tx, other, lambda each: each.sustained and (each.power, each.user) == (power, id))


def abandon_calling(tx: D6Transaction, id: str) -> None:
    """End a power that has not taken effect yet."""
    if calling := tx[id].force.calling:
        change_force(tx, id, calling=None)
        tell_of_power(tx, tx[id], False, "power-abandoned", power=term(calling.name))


def drop_for_injury(tx: D6Transaction, id: str, result: Condition) -> None:
    """Drop the powers that a new injury ends: its victim's own, and those that were holding back its pain."""
    figure = tx[id]
    if not (figure.sheet.powers or figure.force.effects or figure.force.active or figure.force.calling):
        return
    abandon_calling(tx, id)
    for active in figure.force.active:
        if active.dropped_at and result.rank >= active.dropped_at.rank:
            end_power(tx, id, active.power, "power-lost")
    for effect in tx[id].force.effects:
        if effect.ends_when_hurt and effect.user in tx.state.figures:
            end_power(tx, effect.user, effect.power, "power-lost")
    remove_power_effects(tx, id, lambda each: each.ends_when_hurt)
    change_force(tx, id, hurt_ago=0, tried={key: left for key, left in tx[id].force.tried.items() if left > 1})


def resists_knockout(tx: D6Transaction, id: str) -> bool:
    """Return whether resist stun turns a knockout into a plain stun. That drops the power (p159)."""
    found = [each for each in tx[id].force.holding if Burden.NEW_STUNS in each.ignores]
    for effect in found:
        if effect.user in tx.state.figures:
            end_power(tx, effect.user, effect.power, "power-lost")
    remove_power_effects(tx, id, lambda each: each in found)
    return bool(found)


def resists_fatigue(tx: D6Transaction, id: str) -> bool:
    """Return whether remove fatigue makes up for a failed stamina roll, which it does for every first of two (p159)."""
    effect = next((each for each in tx[id].force.holding if Burden.FIRST_FATIGUE in each.ignores), None)
    if effect is None:
        return False
    change_effect(tx, id, effect, has_spared=not effect.has_spared)
    if not effect.has_spared:
        tx.tell_sides([tx[id].side], "fatigue-resisted", who=tx[id])
    return not effect.has_spared


def note_force_point(tx: D6Transaction, id: str, point: SpentPoint | None = None) -> None:
    """Record a Force Point that was spent, for the adventure's reckoning. One from feeding goes first, unrecorded."""
    force = tx[id].force
    if force.fed:
        change_force(tx, id, fed=force.fed[1:])
    else:
        change_conscience(tx, id, spent=(*force.conscience.spent, point or SpentPoint(tx.state.round)))


def note_roll(tx: D6Transaction, id: str, pool: Pool, use: Use) -> None:
    """Use up the boosts that last one roll, and record what a Force Point went on.

    While no rounds are counted, a command in which a figure rolls is a round for the effects on it.
    """
    figure = tx[id]
    spent = figure.force.conscience.spent
    if spent and not spent[-1].on and figure.has(EffectKind.FORCE_POINT):
        change_conscience(tx, id, spent=(*spent[:-1], evolve(spent[-1], on=str(pool.parts[0].label))))
    if not figure.force.effects or use not in _ACTIONS or tx.secret:
        return
    labels = {part.label for part in pool.parts}
    remove_power_effects(
        tx,
        id,
        lambda each: (
            (each.name in labels and any(boost.once for boost in each.boosts))
            or (each.astrogation is not None and pool.parts[0].label.startswith("astrogation"))
        ),
    )
    if tx.state.phase in (Stage.FREE, Stage.OVER) and (id, EffectKind.MODIFIER) not in tx.aged:
        tx.aged.add((id, EffectKind.MODIFIER))
        older = (each if each.left is None else evolve(each, left=each.left - 1) for each in tx[id].force.effects)
        change_force(tx, id, effects=tuple(older))
