"""What damage does to a character (§9, §10)."""

from attrs import evolve

from sw_console.games.d6.codes import NO_DICE, Code
from sw_console.games.d6.rules.abilities import attribute
from sw_console.games.d6.rules.fight import Fight
from sw_console.games.d6.rules.rolls import look_up
from sw_console.games.d6.state import Battle, Figure
from sw_console.games.d6.terms import Attribute, Condition, Mark, Speed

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


def stacked(old: Condition, new: Condition) -> Condition:
    """§9 and §15. For any other pair, the worse."""
    return _STACKING.get((old, new)) or max(old, new, key=lambda condition: condition.rank)


def puts_out(battle: Battle, figure: Figure, result: Condition, stun_only: bool) -> bool:
    """Whether a hit with this result would take it out of the fight."""
    if result is Condition.STUNNED:
        return figure.count(Mark.DAZED) + 1 >= attribute(battle, figure, Attribute.STRENGTH).dice
    after = evolve(figure.harm, condition=stacked(figure.harm.condition, result))
    return stun_only or evolve(figure, harm=after).is_down


def armor_against(figure: Figure, energy: bool) -> Code:
    armor = figure.sheet.armor
    return max(NO_DICE, (armor.energy if energy else armor.physical) - figure.harm.armor) if armor else NO_DICE


def knock_down(fight: Fight, id: str) -> None:
    fight.harm(id, prone=True)
    fight.did(id, finished=True)
    fight.change(id, speed=Speed.STOPPED)
    fight.unmark(id, Mark.AIMING)


def knock_out(fight: Fight, id: str, dice: Code) -> None:
    """It never wakes anybody sooner."""
    minutes = look_up(fight, id, dice)
    rounds = fight.tables.rounds(minutes)
    fight.unmark(id, Mark.ROUSED)
    fight.unmark(id, Mark.UNCONSCIOUS, where=lambda each: (each.until or 0) < fight.battle.round + rounds)
    knock_down(fight, id)
    if fight[id].has(Mark.UNCONSCIOUS):
        fight.tell("still-out", who=fight[id])
        return
    fight.mark(id, Mark.UNCONSCIOUS, rounds)
    fight.tell("knocked-out", who=fight[id], minutes=minutes, dice=str(dice))


def stun(fight: Fight, id: str) -> None:
    fight.mark(id, Mark.STUNNED, 2)
    fight.mark(id, Mark.DAZED, fight.tables.rounds(fight.tables["wounds"]["stun_minutes"]))
    figure = fight[id]
    fight.tell("stunned", who=figure, dice=fight.tables["penalty"]["stun"], tally=figure.count(Mark.DAZED))
    if figure.count(Mark.DAZED) >= attribute(fight.battle, figure, Attribute.STRENGTH).dice and not figure.is_down:
        knock_out(fight, id, fight.tables.dice("wounds", "knocked_out"))


def _dent_armor(fight: Fight, id: str, result: Condition) -> None:
    figure = fight[id]
    if armor := figure.sheet.armor:
        # The loss may pass what the armor had: its size is how bad the damage is, which sets the repair (§23).
        ruin = max(armor.physical, armor.energy) + fight.tables.dice("armor_loss", Condition.INCAPACITATED)
        loss = fight.tables.dice("armor_loss", result) if result in fight.tables["armor_loss"] else ruin
        fight.harm(id, armor=min(ruin, figure.harm.armor + loss))


def wound(fight: Fight, id: str, result: Condition, *, stun_only: bool = False) -> None:
    old = fight[id].harm.condition
    if old is Condition.DEAD:
        return
    if result is Condition.STUNNED:
        stun(fight, id)
        return
    if stun_only:
        knock_out(fight, id, fight.tables.dice("wounds", "knocked_out"))
        return
    new = stacked(old, result)
    _dent_armor(fight, id, result)
    fight.harm(id, condition=new, rested=0)
    fight.unmark(id, Mark.ROUSED, Mark.STABLE)
    knock_down(fight, id)
    fight.tell("wounded", who=fight[id], condition=new, dice=fight.tables["penalty"].get(new))
    if new is Condition.INCAPACITATED and old is not new:
        knock_out(fight, id, fight.tables.dice("wounds", "incapacitated"))


def cling_to_life(fight: Fight, id: str) -> None:
    """At each round's end, the mortally wounded die on a roll below the rounds that they have been so."""
    figure = fight[id]
    if figure.harm.condition is not Condition.MORTALLY_WOUNDED or figure.has(Mark.STABLE):
        return
    rounds = figure.harm.dying + 1
    roll = look_up(fight, id, fight.tables.dice("wounds", "dying"))
    fight.harm(id, dying=rounds, condition=Condition.DEAD if roll < rounds else figure.harm.condition)
    fight.tell("died" if roll < rounds else "lingered", who=figure, total=roll, rounds=rounds)
