"""Effects that last a round or two, while no rounds are counted (§3, §5).

Each command in which a figure rolls then counts as one round for that figure. So a Force Point doubles one roll.
"""

from attrs import evolve

from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.force.upkeep import remove_power_effects
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Effect
from sw_console.games.d6.state.enums import EffectKind, Stage, Use

_LOST_TURNS = (EffectKind.DOWN, EffectKind.SPINNING)
_END_WITH_THE_FIGHT = (EffectKind.FORCE_POINT, EffectKind.OFF_BALANCE, EffectKind.JAMMED, *_LOST_TURNS)
_COUNTED_IN_ROLLS = (
    *_END_WITH_THE_FIGHT,
    EffectKind.STUNNED,
    EffectKind.IONIZED,
    EffectKind.FROZEN,
    EffectKind.CONDITION,
)
_ACTIONS = (Use.SKILL, Use.SPECIALIZATION, Use.DODGE)


def counts_rounds(battle: Battle) -> bool:
    """Return whether rounds are passing: they are not in free play, nor once a victory has stopped play."""
    return battle.phase not in (Stage.FREE, Stage.OVER)


def _a_round_older(effect: Effect) -> Effect:
    if effect.until is None:
        return effect
    return evolve(effect, until=effect.until - 1, since=max(0, effect.since - 1))


def _age(tx: D6Transaction, id: str, marks: tuple[EffectKind, ...]) -> None:
    """Take a round from the figure's effects of these kinds, at most once in a command."""
    marks = tuple(mark for mark in marks if tx[id].has(mark) and (id, mark) not in tx.aged)
    if marks:
        tx.aged.update((id, mark) for mark in marks)
        tx.change(id, effects=tuple(_a_round_older(e) if e.mark in marks else e for e in tx[id].effects))


def count_roll(tx: D6Transaction, id: str, use: Use | None) -> None:
    """Count a figure's own roll as its round, and its craft's if it is the pilot, unless real rounds are passing.

    An effect that this uses up still holds until the command ends, so a Force Point doubles a blow and its damage.
    A secret roll does not count, since everybody would see the effect end.
    """
    battle = tx.state
    if counts_rounds(battle) or tx.secret or id not in battle.figures:
        return
    if use is Use.RESISTANCE:
        _age(tx, id, (EffectKind.FORCE_POINT,))
    elif use in _ACTIONS:
        _age(tx, id, _COUNTED_IN_ROLLS)
        if (craft := tx[id].aboard) and crew.operator_at(battle, tx[craft]).id == id:
            _age(tx, craft, _COUNTED_IN_ROLLS)


def _remove(tx: D6Transaction, marks: tuple[EffectKind, ...]) -> None:
    for figure in tx.state.everyone:
        tx.remove_effects(figure.id, *marks)


def end_lost_turns(tx: D6Transaction) -> None:
    """Let those who fell or spun act again, since there are no turns to lose outside rounds."""
    _remove(tx, _LOST_TURNS)


def end_fight_effects(tx: D6Transaction) -> None:
    """End the effects that belong to the round in which a fight stops, such as a Force Point's."""
    _remove(tx, _END_WITH_THE_FIGHT)
    for id in tx.state.roster:
        remove_power_effects(tx, id, lambda each: each.for_the_fight)
