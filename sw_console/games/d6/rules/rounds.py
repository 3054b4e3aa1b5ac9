"""Initiative, the end of a round, and time passing (§5, D8)."""

from attrs import evolve

from sw_console.games.d6.rules import crew
from sw_console.games.d6.rules.abilities import attribute, injuries, waiting_modifiers
from sw_console.games.d6.rules.blows import shake_passengers
from sw_console.games.d6.rules.fight import Fight, term
from sw_console.games.d6.rules.grenades import explode
from sw_console.games.d6.rules.healing import rest
from sw_console.games.d6.rules.knowledge import is_public, knows
from sw_console.games.d6.rules.pool import Part, Pool
from sw_console.games.d6.rules.rolls import roll_for
from sw_console.games.d6.rules.systems import destroy
from sw_console.games.d6.rules.tractor import pull
from sw_console.games.d6.rules.travel import drift, owes_drift
from sw_console.games.d6.rules.wounds import cling_to_life
from sw_console.games.d6.state import FRESH, Battle, Effect, Figure
from sw_console.games.d6.terms import Attribute, Condition, Mark, Stage, Use
from sw_console.games.d6.values import altered

_MOST_TIES = 20
_WORTH_TELLING = (Mark.IONIZED, Mark.FROZEN, Mark.SPINNING, Mark.STUNNED, Mark.JAMMED, Mark.CONDITION, Mark.DOWN)


def fighters(battle: Battle, side: str) -> list[Figure]:
    return [
        each for each in battle.everyone if each.side == side and battle.in_fight(each) and crew.posts(battle, each)
    ]


def active_sides(battle: Battle) -> list[str]:
    found: set[str] = set()
    for each in battle.everyone:
        if each.side not in found and battle.in_fight(each) and crew.posts(battle, each):
            found.add(each.side)
            if len(found) == len(battle.sides):
                break
    return [side for side in battle.sides if side in found]


def initiative_pool(battle: Battle, figure: Figure) -> Pool:
    """Wounds count against it. Actions and points do not."""
    own = Part(Attribute.PERCEPTION, attribute(battle, figure, Attribute.PERCEPTION))
    return Pool.of(own, *injuries(battle, figure), *waiting_modifiers(figure, Use.INITIATIVE))


def tell_of_side(fight: Fight, kind: str, side: str, /, **values: object) -> None:
    """Only those who know that the side is here."""
    battle = fight.battle
    members = [each for each in battle.everyone if each.side == side]
    if any(is_public(battle, each) for each in members):
        fight.referee.tell(kind, None, side=side, **values)
    else:
        aware = [other for other in battle.sides if any(knows(battle, other, each) for each in members)]
        fight.confide(aware, kind, side=side, **values)


def _roll_for_side(fight: Fight, side: str) -> int:
    """Whoever is hidden rolls only if all are, since the missing line of the log would give them away."""
    battle = fight.battle
    able = fighters(battle, side)
    in_the_open = [each for each in able if not (each.hidden or battle.carrier(each).hidden)]
    roller = max(in_the_open or able, key=lambda each: attribute(battle, each, Attribute.PERCEPTION))
    roll = roll_for(fight, roller.id, initiative_pool(battle, roller), Use.INITIATIVE)
    fight.tell("initiative", side=side, who=roller, roll=roll)
    return roll.total


def open_round(fight: Fight) -> None:
    fight.referee.tell("round", None, number=fight.battle.round)
    fight.set(rolls={})


def roll_initiative(fight: Fight) -> None:
    """Ties for the win are rolled again. The other sides follow in the order of their rolls."""
    open_round(fight)
    sides = active_sides(fight.battle)
    if len(sides) < 2:
        begin_actions(fight, sides)
        return
    rolls = {side: _roll_for_side(fight, side) for side in sides}
    order = sorted(sides, key=lambda side: -rolls[side])
    tied = [side for side in order if rolls[side] == rolls[order[0]]]
    for _tie in range(_MOST_TIES):  # sides with no dice left would tie for ever
        if len(tied) == 1:
            break
        again = {side: _roll_for_side(fight, side) for side in tied}
        rolls |= again
        order = sorted(tied, key=lambda side: -again[side]) + [side for side in order if side not in tied]
        tied = [side for side in tied if again[side] == again[order[0]]]
    fight.set(phase=Stage.ORDER, turn=order[0], order=tuple(order), rolls=rolls)
    tell_of_side(fight, "won-initiative", order[0])
    fight.referee.report(rolls=rolls, winner=order[0])


def begin_actions(fight: Fight, order: list[str]) -> None:
    fight.set(phase=Stage.ACTIONS, turn=None, order=tuple(order))
    known = {each.side for each in fight.battle.everyone if fight.seat_knows(each)}
    fight.referee.report(order=[side for side in order if side in known])


def _run_out(fight: Fight, id: str, effect: Effect) -> None:
    figure = fight[id]
    if effect.mark in (Mark.EXPLODING, Mark.BREAKING_UP) and not figure.is_down:
        destroy(fight, id)
        shake_passengers(fight, id, Condition.DESTROYED)
    elif effect.mark is Mark.PLOTTING:
        fight.mark(id, Mark.PLOTTED, None)
        fight.confide([figure.side], "plotted", who=figure)
    elif effect.mark is Mark.STABLE:
        fight.harm(id, condition=Condition.DEAD)
        fight.tell("wounded", who=figure, condition=Condition.DEAD)
    elif effect.mark is Mark.UNCONSCIOUS and not figure.is_down:
        fight.unmark(id, Mark.DAZED)
        fight.tell("woke", who=figure)
    elif effect.mark in _WORTH_TELLING and not figure.is_down and (effect.name or not figure.has(effect.mark)):
        fight.tell("wore-off", who=figure, what=term(effect.name or effect.mark))


def expire(fight: Fight, last_round: int) -> None:
    """End every effect whose last round is this one or earlier."""
    for figure in fight.battle.everyone:
        over = [each for each in figure.effects if each.until is not None and each.until <= last_round]
        if over:
            fight.change(figure.id, effects=tuple(each for each in fight[figure.id].effects if each not in over))
        for effect in {(each.mark, each.name): each for each in over}.values():
            _run_out(fight, figure.id, effect)


def clear_doings(fight: Fight) -> None:
    figures = fight.battle.figures
    used = [each for each in figures.values() if each.doings is not FRESH and each.doings != FRESH]
    if used:
        fight.set(figures=figures | {each.id: altered(each, doings=FRESH) for each in used})


def end_round(fight: Fight) -> None:
    for id in fight.battle.roster:
        if owes_drift(fight.battle, fight[id]):
            drift(fight, id)
    for charge in fight.battle.charges:
        explode(fight, charge)
    for id in fight.battle.roster:
        pull(fight, id)
        cling_to_life(fight, id)
    expire(fight, fight.battle.round)
    clear_doings(fight)
    phase = Stage.INITIATIVE if fight.battle.in_rounds else Stage.FREE
    fight.referee.tell("round-ended", None, number=fight.battle.round)
    fight.set(round=fight.battle.round + 1, phase=phase, turn=None, order=(), rolls={}, ambush=None, charges=())


def pass_time(fight: Fight, minutes: int) -> None:
    """The round's number stays, and every effect comes that much nearer its end. A minute's rest clears stuns."""
    rounds = fight.tables.rounds(minutes)
    if charges := fight.battle.charges:
        fight.set(charges=())
        for charge in charges:
            explode(fight, charge)
    for id in fight.battle.roster:
        for _round in range(min(rounds, 1000)):
            if fight[id].harm.condition is not Condition.MORTALLY_WOUNDED or fight[id].has(Mark.STABLE):
                break
            cling_to_life(fight, id)
        if effects := fight[id].effects:
            sooner = [each if each.until is None else evolve(each, until=each.until - rounds) for each in effects]
            fight.change(id, effects=tuple(each for each in sooner if each.mark is not Mark.DAZED))
    expire(fight, fight.battle.round - 1)
    for id in fight.battle.roster:
        rest(fight, id, minutes)
