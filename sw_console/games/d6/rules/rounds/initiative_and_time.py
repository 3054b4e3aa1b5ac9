"""Initiative, the end of a round, and time passing (§5, D8)."""

from attrs import evolve

from sw_console.engine.copying import fast_evolve
from sw_console.engine.state import SECONDS_A_MINUTE
from sw_console.games.d6.rules.combat.grenades import explode
from sw_console.games.d6.rules.combat.special_weapons import burn
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.craft.tractor_beams import pull
from sw_console.games.d6.rules.damage.craft_damage import destroy
from sw_console.games.d6.rules.damage.damage import shake_passengers
from sw_console.games.d6.rules.damage.hazards import drowning_of, endure
from sw_console.games.d6.rules.damage.natural_healing import rest
from sw_console.games.d6.rules.damage.wounds import roll_to_survive
from sw_console.games.d6.rules.dice.abilities import attribute, injuries, species_parts, waiting_modifiers
from sw_console.games.d6.rules.dice.pool import Part, Pool
from sw_console.games.d6.rules.dice.rolls import roll_for
from sw_console.games.d6.rules.force.boosts import roll_parts
from sw_console.games.d6.rules.movement.move_resolve import drift, owes_drift
from sw_console.games.d6.rules.rounds.reserves import bring_on_those_due
from sw_console.games.d6.rules.sight.knowledge import is_public, knows
from sw_console.games.d6.rules.skills.fatigue import rest_from_fatigue
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Effect, Figure
from sw_console.games.d6.state.enums import Attribute, Condition, EffectKind, Stage, Use
from sw_console.games.d6.state.force import NO_FORCE, Gift
from sw_console.games.d6.state.round_state import FRESH

_PRESSING = (EffectKind.DOSED, EffectKind.POISONED, EffectKind.EXPOSED, EffectKind.EXPLODING, EffectKind.BREAKING_UP)
_GONE_WITH_TIME = (EffectKind.DAZED, EffectKind.BURNING)
_MOST_TIES = 20
_WORTH_TELLING = (
    EffectKind.IONIZED,
    EffectKind.FROZEN,
    EffectKind.SPINNING,
    EffectKind.STUNNED,
    EffectKind.JAMMED,
    EffectKind.CONDITION,
    EffectKind.DOWN,
)


def fighters(battle: Battle, side: str) -> list[Figure]:
    """Return a side's figures that are in the fight and have a turn."""
    return [
        each for each in battle.everyone if each.side == side and battle.in_fight(each) and crew.posts(battle, each)
    ]


def active_sides(battle: Battle) -> list[str]:
    """Return the sides that have a figure in the fight."""
    found: set[str] = set()
    for each in battle.everyone:
        if each.side not in found and battle.in_fight(each) and crew.posts(battle, each):
            found.add(each.side)
            if len(found) == len(battle.sides):
                break
    return [side for side in battle.sides if side in found]


def initiative_pool(battle: Battle, figure: Figure) -> Pool:
    """Return a figure's Perception for initiative. Wounds count against it, but actions and points do not."""
    own = Part(Attribute.PERCEPTION, attribute(battle, figure, Attribute.PERCEPTION))
    return Pool.of(
        own,
        *species_parts(battle, figure, Use.INITIATIVE),
        *injuries(battle, figure),
        *roll_parts(figure, own.label, own=own.dice),
        *waiting_modifiers(figure, Use.INITIATIVE),
    )


def tell_of_side(tx: D6Transaction, kind: str, side: str, /, **values: object) -> None:
    """Log an event about a side, for those who know that the side is here."""
    battle = tx.state
    members = [each for each in battle.everyone if each.side == side]
    if any(is_public(battle, each) for each in members):
        tx.referee.tell(kind, None, side=side, **values)
    else:
        aware = [other for other in battle.sides if any(knows(battle, other, each) for each in members)]
        tx.tell_sides(aware, kind, side=side, **values)


def _alertness(battle: Battle, figure: Figure) -> int:
    """Return the pips of a figure's Perception, with what its species adds for initiative."""
    more = sum(part.dice.pips for part in species_parts(battle, figure, Use.INITIATIVE))
    return attribute(battle, figure, Attribute.PERCEPTION).pips + more


def _roll_for_side(tx: D6Transaction, side: str) -> int:
    """Roll a side's initiative. The hidden roll only if all are, since a missing line would give them away."""
    battle = tx.state
    able = fighters(battle, side)
    in_the_open = [each for each in able if not (each.hidden or battle.carrier(each).hidden)]
    roller = max(in_the_open or able, key=lambda each: _alertness(battle, each))
    roll = roll_for(tx, roller.id, initiative_pool(battle, roller), Use.INITIATIVE)
    tx.tell("initiative", side=side, who=roller, roll=roll)
    return roll.total


def open_round(tx: D6Transaction) -> None:
    """Log the start of a round, clear the last initiative rolls, and bring on the reserves that are due."""
    tx.referee.tell("round", None, number=tx.state.round)
    tx.set(rolls={})
    bring_on_those_due(tx)


def _first_by_the_force(battle: Battle) -> str | None:
    """Return the side of whoever rolled highest for combat sense, which needs no initiative roll (p160)."""
    found = [
        (effect.total, each.side)
        for each in battle.everyone
        if each.force.effects and (effect := each.force.with_gift(Gift.INITIATIVE)) and battle.in_fight(each)
    ]
    return max(found)[1] if found else None


def roll_initiative(tx: D6Transaction) -> None:
    """Roll initiative for each side. Ties for the win are rolled again, and the rest follow in order."""
    open_round(tx)
    sides = active_sides(tx.state)
    if len(sides) < 2:
        begin_actions(tx, sides)
        return
    if first := _first_by_the_force(tx.state):
        tx.set(phase=Stage.ORDER, turn=first, order=(first, *(side for side in sides if side != first)))
        tell_of_side(tx, "won-initiative", first)
        tx.referee.report(rolls={}, winner=first)
        return
    rolls = {side: _roll_for_side(tx, side) for side in sides}
    order = sorted(sides, key=lambda side: -rolls[side])
    tied = [side for side in order if rolls[side] == rolls[order[0]]]
    for _tie in range(_MOST_TIES):  # sides with no dice left would tie for ever
        if len(tied) == 1:
            break
        again = {side: _roll_for_side(tx, side) for side in tied}
        rolls |= again
        order = sorted(tied, key=lambda side: -again[side]) + [side for side in order if side not in tied]
        tied = [side for side in tied if again[side] == again[order[0]]]
    tx.set(phase=Stage.ORDER, turn=order[0], order=tuple(order), rolls=rolls)
    tell_of_side(tx, "won-initiative", order[0])
    tx.referee.report(rolls=rolls, winner=order[0])


def begin_actions(tx: D6Transaction, order: list[str]) -> None:
    """Start the actions phase, with the sides in this order."""
    tx.set(phase=Stage.ACTIONS, turn=None, order=tuple(order))
    known = {each.side for each in tx.state.everyone if tx.seat_knows(each)}
    tx.referee.report(order=[side for side in order if side in known])


def _run_out(tx: D6Transaction, id: str, effect: Effect) -> None:
    figure = tx[id]
    if effect.mark in (EffectKind.EXPLODING, EffectKind.BREAKING_UP) and not figure.is_down:
        destroy(tx, id)
        shake_passengers(tx, id, Condition.DESTROYED)
    elif effect.mark is EffectKind.PLOTTING:
        tx.add_effect(id, EffectKind.PLOTTED, None)
        tx.tell_sides([figure.side], "plotted", who=figure)
    elif effect.mark is EffectKind.STABLE:
        tx.change_harm(id, condition=Condition.DEAD)
        tx.tell("wounded", who=figure, condition=Condition.DEAD)
    elif effect.mark is EffectKind.UNCONSCIOUS and not figure.is_down:
        tx.remove_effects(id, EffectKind.DAZED)
        tx.tell("woke", who=figure)
    elif effect.mark in _WORTH_TELLING and not figure.is_down and (effect.name or not figure.has(effect.mark)):
        tx.tell("wore-off", who=figure, what=term(effect.name or effect.mark))


def expire(tx: D6Transaction, last_round: int) -> None:
    """End every effect whose last round is this one or earlier."""
    for figure in tx.state.everyone:
        over = [each for each in figure.effects if each.until is not None and each.until <= last_round]
        if over:
            tx.change(figure.id, effects=tuple(each for each in tx[figure.id].effects if each not in over))
        for effect in {(each.mark, each.name): each for each in over}.values():
            _run_out(tx, figure.id, effect)


def clear_round_states(tx: D6Transaction) -> None:
    """Reset what every figure has done this round."""
    figures = tx.state.figures
    used = [each for each in figures.values() if each.doings is not FRESH and each.doings != FRESH]
    if used:
        tx.set(figures=figures | {each.id: fast_evolve(each, doings=FRESH) for each in used})


def has_the_force_at_work(battle: Battle) -> bool:
    """Return whether any figure has something of the Force that time or a command could change."""
    return any(each.force is not NO_FORCE and each.force != NO_FORCE for each in battle.everyone)


def _pass_rounds_for_the_force(tx: D6Transaction, rounds: int) -> None:
    if has_the_force_at_work(tx.state):
        from sw_console.games.d6.rules.force import passing_time  # it loads the compendium

        passing_time.pass_rounds(tx, rounds)


def end_round(tx: D6Transaction) -> None:
    """Resolve drifting, timed grenades, tractor beams, the dying and effects that end, and go to the next round."""
    for id in tx.state.roster:
        if owes_drift(tx.state, tx[id]):
            drift(tx, id)
    for charge in tx.state.charges:
        explode(tx, charge)
    for id in tx.state.roster:
        pull(tx, id)
        burn(tx, id)
        roll_to_survive(tx, id)
        endure(tx, id, 1)
    expire(tx, tx.state.round)
    _pass_rounds_for_the_force(tx, 1)
    clear_round_states(tx)
    phase = Stage.INITIATIVE if tx.state.in_rounds else Stage.FREE
    tx.referee.clock_seconds += SECONDS_A_MINUTE // tx.tables.rounds(1)
    tx.referee.tell("round-ended", None, number=tx.state.round)
    tx.set(round=tx.state.round + 1, phase=phase, turn=None, order=(), rolls={}, ambush=None, charges=())


def is_time_pressing(battle: Battle) -> bool:
    """Return whether passing time could harm somebody, or set off something that is counting down."""
    return bool(battle.charges) or any(
        each.harm.condition is Condition.MORTALLY_WOUNDED or drowning_of(each) or any(map(each.has, _PRESSING))
        for each in battle.everyone
        if each.harm.condition not in (Condition.DEAD, Condition.DESTROYED)
    )


def pass_time(tx: D6Transaction, minutes: int) -> None:
    """Let minutes pass for everybody in a battle, and for the voyages and the stores of its ships."""
    if not any(each.vessel or each.voyage for each in tx.state.everyone):
        _pass_for_figures(tx, minutes)
        return
    from sw_console.games.d6.rules.galaxy import ship_time  # it loads the compendium

    while minutes > 0:
        step = ship_time.minutes_to_next_change(tx.state, minutes)
        _pass_for_figures(tx, step)
        ship_time.pass_minutes(tx, step)
        minutes -= step


def _pass_for_figures(tx: D6Transaction, minutes: int) -> None:
    """Let minutes pass, in which effects run down, stuns clear and the wounded rest. The round's number stays."""
    rounds = tx.tables.rounds(minutes)
    if charges := tx.state.charges:
        tx.set(charges=())
        for charge in charges:
            explode(tx, charge)
    for id in tx.state.roster:
        endure(tx, id, rounds)
        for _round in range(min(rounds, 1000)):
            if tx[id].harm.condition is not Condition.MORTALLY_WOUNDED or tx[id].has(EffectKind.STABLE):
                break
            roll_to_survive(tx, id)
        if effects := tx[id].effects:
            sooner = [each if each.until is None else evolve(each, until=each.until - rounds) for each in effects]
            tx.change(id, effects=tuple(each for each in sooner if each.mark not in _GONE_WITH_TIME))
    expire(tx, tx.state.round - 1)
    _pass_rounds_for_the_force(tx, rounds)
    for id in tx.state.roster:
        rest(tx, id, minutes)
        rest_from_fatigue(tx, id, minutes)
