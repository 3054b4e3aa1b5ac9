"""Effects that last a round or two, while no rounds are counted (§3, §5).

Each command in which a figure rolls then counts as one round for that figure. So a Force Point doubles one roll.
"""

from attrs import evolve

from sw_console.games.d6.rules import crew
from sw_console.games.d6.rules.fight import Fight
from sw_console.games.d6.state import Battle, Effect
from sw_console.games.d6.terms import Mark, Stage, Use

_LOST_TURNS = (Mark.DOWN, Mark.SPINNING)
_END_WITH_THE_FIGHT = (Mark.FORCE_POINT, Mark.OFF_BALANCE, Mark.JAMMED, *_LOST_TURNS)
_COUNTED_IN_ROLLS = (*_END_WITH_THE_FIGHT, Mark.STUNNED, Mark.IONIZED, Mark.FROZEN, Mark.CONDITION)
_ACTIONS = (Use.SKILL, Use.SPECIALIZATION, Use.DODGE)


def counts_rounds(battle: Battle) -> bool:
    """Return whether rounds are passing: they are not in free play, nor once a victory has stopped play."""
    return battle.phase not in (Stage.FREE, Stage.OVER)


def _a_round_older(effect: Effect) -> Effect:
    if effect.until is None:
        return effect
    return evolve(effect, until=effect.until - 1, since=max(0, effect.since - 1))


def _age(fight: Fight, id: str, marks: tuple[Mark, ...]) -> None:
    """Take a round from the figure's effects of these kinds, at most once in a command."""
    marks = tuple(mark for mark in marks if fight[id].has(mark) and (id, mark) not in fight.aged)
    if marks:
        fight.aged.update((id, mark) for mark in marks)
        fight.change(id, effects=tuple(_a_round_older(e) if e.mark in marks else e for e in fight[id].effects))


def count_roll(fight: Fight, id: str, use: Use | None) -> None:
    """Count a figure's own roll as its round, and its craft's if it is the pilot, unless real rounds are passing.

    An effect that this uses up still holds until the command ends, so a Force Point doubles a blow and its damage.
    A secret roll does not count, since everybody would see the effect end.
    """
    battle = fight.battle
    if counts_rounds(battle) or fight.secret or id not in battle.figures:
        return
    if use is Use.RESISTANCE:
        _age(fight, id, (Mark.FORCE_POINT,))
    elif use in _ACTIONS:
        _age(fight, id, _COUNTED_IN_ROLLS)
        if (craft := fight[id].aboard) and crew.hand(battle, fight[craft]).id == id:
            _age(fight, craft, _COUNTED_IN_ROLLS)


def _remove(fight: Fight, marks: tuple[Mark, ...]) -> None:
    for figure in fight.battle.everyone:
        fight.unmark(figure.id, *marks)


def end_lost_turns(fight: Fight) -> None:
    """Let those who fell or spun act again, since there are no turns to lose outside rounds."""
    _remove(fight, _LOST_TURNS)


def end_fight_effects(fight: Fight) -> None:
    """End the effects that belong to the round in which a fight stops, such as a Force Point's."""
    _remove(fight, _END_WITH_THE_FIGHT)
