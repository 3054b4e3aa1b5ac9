"""Sneaking into a surprise attack (p98)."""

from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import skill_check
from sw_console.games.d6.rules.dice.rolls import roll_pool
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import EffectKind, Use
from sw_console.i18n.translate import N_


def ambushers_and_targets(battle: Battle, side: str) -> tuple[list[Figure], list[Figure]]:
    """Return the characters of a side who are in the fight, and those of all the others."""
    able = [each for each in battle.everyone if battle.in_fight(each) and not each.is_craft]
    return [each for each in able if each.side == side], [each for each in able if each.side != side]


def _secret_total(tx: D6Transaction, figure: Figure, skill: str) -> int:
    tx.secret = True
    roll = roll_pool(tx, figure.id, skill_check(tx.state, crew.on_foot(figure), skill, 1).pool, Use.SKILL)
    tx.tell("rolled", who=figure, what=term(skill), roll=roll)
    tx.secret = False
    return roll.total


def lay_ambush(tx: D6Transaction, side: str) -> bool:
    """Roll each ambusher's sneak and each target's search in secret, and return whether anybody is surprised.

    A target who meets any ambusher's total spots that one, who is then hidden no more, and is alert for the round.
    """
    ambushers, targets = ambushers_and_targets(tx.state, side)
    sneaks = {each.id: _secret_total(tx, each, N_("sneak")) for each in ambushers}
    searches = {each.id: _secret_total(tx, each, N_("search")) for each in targets}
    alert = [id for id, total in searches.items() if total >= min(sneaks.values())]
    surprised = [id for id in searches if id not in alert]
    for id, total in sneaks.items():
        if any(searches[each] >= total for each in alert):
            tx.reveal(id)
    for id in alert:
        tx.tell("ambush-spotted", who=tx[id])
        if surprised:
            tx.add_effect(id, EffectKind.ALERT, 1)
    tx.referee.report(alert=alert, surprised=surprised)
    return bool(surprised)
