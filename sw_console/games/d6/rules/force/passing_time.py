"""What passing rounds do to powers, and what is brought up to date after every command."""

from attrs import evolve

from sw_console.games.d6.compendium.powers import Power
from sw_console.games.d6.rules.force import dark_side, harm, outcomes, sensing
from sw_console.games.d6.rules.force.known import find_power
from sw_console.games.d6.rules.force.upkeep import (
    abandon_calling,
    change_effect,
    change_force,
    end_power,
    remove_power_effects,
)
from sw_console.games.d6.rules.force.using import leave_power, roll_for_power, take_effect
from sw_console.games.d6.rules.rounds.actions import why_helpless
from sw_console.games.d6.rules.rounds.durations import counts_rounds
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.force import LONG_AGO, NO_FORCE, ActivePower, Gift, PowerEffect

_MOST_CHECKS = 50
"""However long the wait, a power is rolled for this many times at most."""


def _run_out(tx: D6Transaction, id: str, effect: PowerEffect) -> None:
    """Tell that an effect has ended, and roll the toll of the trance that it came from."""
    power = find_power(tx.state, effect.power)
    if effect.user in tx.state.figures and effect.age > 1 and not effect.healing_in:
        tx.tell_sides([tx[effect.user].side], "power-faded", who=tx[id].name, power=term(effect.name))
    for row in power.outcomes[effect.outcome : effect.outcome + 1] if power else ():
        if power and row.damage and row.damage.for_each:
            spans = effect.total // row.damage.for_each.rounds(tx.tables.rounds(1))
            if spans:
                harm.hurt(tx, id, power, row.damage, row.damage.dice * min(spans, _MOST_CHECKS), id)


def _end_finished_effects(tx: D6Transaction, id: str) -> None:
    over = [each for each in tx[id].force.effects if each.left is not None and each.left <= 0]
    remove_power_effects(tx, id, lambda each: each in over)
    for effect in over:
        _run_out(tx, id, effect)


def _make_due_healing_rolls(tx: D6Transaction, id: str, effect: PowerEffect, rounds: int) -> None:
    power = find_power(tx.state, effect.power)
    rows = power.outcomes[effect.outcome : effect.outcome + 1] if power else ()
    rolls, wait = effect.healing_rolls, effect.healing_in - rounds
    for healing in (row.healing for row in rows):
        while power and healing and healing.apart and rolls and wait <= 0:
            outcomes.heal(tx, id, power, healing)
            rolls, wait = rolls - 1, wait + healing.apart.rounds(tx.tables.rounds(1))
    change_effect(tx, id, effect, healing_rolls=rolls, healing_in=wait)


def _older(effect: PowerEffect, rounds: int) -> PowerEffect:
    return evolve(
        effect,
        left=None if effect.left is None else effect.left - rounds,
        starts_in=max(0, effect.starts_in - rounds),
        age=effect.age + rounds,
        load=effect.load and evolve(effect.load, moved=False),
        strike=effect.strike and evolve(effect.strike, attacks_left=None),
    )


def _holds(tx: D6Transaction, id: str, power: Power, active: ActivePower) -> bool:
    """Roll to hold a power: its own check, or else each of its rolls again."""
    if power.upkeep and power.upkeep.difficulty:
        return roll_for_power(tx, id, power, power.upkeep.skills, power.upkeep.difficulty)
    rolls = zip(power.rolls, active.difficulties, strict=False)
    return all(roll_for_power(tx, id, power, (skill,), Rating(number)) for skill, number in rolls)


def _age_active(tx: D6Transaction, id: str, active: ActivePower, rounds: int) -> None:
    """Age a power in use, and roll to hold it each time that falls due."""
    power = find_power(tx.state, active.power)
    every = power.upkeep.every.rounds(tx.tables.rounds(1)) if power and power.upkeep and power.upkeep.every else 0
    due, lost = active.check_in, False
    if rounds == 1 and not active.age and due == 1:  # the round in which it began needs no second roll
        due = 2
    for _check in range(_MOST_CHECKS):
        if not (power and every and due is not None and due <= rounds):
            break
        if lost := not _holds(tx, id, power, active):
            rounds = due
            break
        due += every
    older = evolve(active, age=active.age + rounds, check_in=None if due is None else max(1, due - rounds))
    change_force(tx, id, active=tuple(older if each.power == active.power else each for each in tx[id].force.active))
    if lost and power:
        leave_power(tx, id, active.power, "power-lost")
        harm.turn_on_maker(tx, id, power, active.damage)


def _recover_will(tx: D6Transaction, id: str, rounds: int) -> None:
    """Give a battered will its dice back, which is quicker in emptiness or rage (p157)."""
    force, table = tx[id].force, tx.tables["force_of_will"]
    a_die = max(1, tx.tables.rounds(60 * table["recovery_hours_a_die"]))
    if force.with_gift(Gift.VEILED):
        rounds *= table["recovery_hours_a_die"] // max(1, table["recovery_hours_a_die_in_trance"])
    healed = 0 if rounds < force.recovery else 1 + (rounds - force.recovery) // a_die
    battered = max(0, force.battered - healed)
    change_force(tx, id, battered=battered, recovery=force.recovery - rounds + healed * a_die if battered else 0)


def _age_calling(tx: D6Transaction, id: str, rounds: int) -> None:
    """Bring a power nearer to its effect. One whose next roll was not made in this round lapses."""
    if (calling := tx[id].force.calling) is None:
        return
    power = find_power(tx.state, calling.power)
    if power is None or (calling.ready_in is None and calling.idle + rounds > 1):
        abandon_calling(tx, id)
    elif calling.ready_in is None:
        change_force(tx, id, calling=evolve(calling, idle=calling.idle + rounds))
    elif calling.ready_in > rounds:
        change_force(tx, id, calling=evolve(calling, ready_in=calling.ready_in - rounds))
    else:
        take_effect(tx, id, power, calling)
        started = (evolve(each, age=max(1, each.age)) for each in tx[id].force.active)
        change_force(tx, id, active=tuple(started))


def _age_figure(tx: D6Transaction, id: str, rounds: int) -> None:
    if tx[id].force.battered:
        _recover_will(tx, id, rounds)
    for effect in tx[id].force.effects:
        if effect.healing_rolls:
            _make_due_healing_rolls(tx, id, effect, rounds)
    force = tx[id].force.in_next_round()
    fed = tuple(left - rounds for left in force.fed if left > rounds)
    if faded := len(force.fed) - len(fed):
        tx.change_sheet(id, force_points=max(0, tx[id].sheet.force_points - faded))
        tx.tell_sides([tx[id].side], "fed-point-faded", who=tx[id], count=faded)
    older = evolve(
        force,
        effects=tuple(_older(each, rounds) for each in force.effects),
        tried={key: left - rounds for key, left in force.tried.items() if left > rounds},
        hurt_ago=None if force.hurt_ago is None else min(LONG_AGO, force.hurt_ago + rounds),
        fed=fed,
    )
    tx.change(id, force=older)
    _end_finished_effects(tx, id)
    for active in force.active:
        if tx[id].force.in_use(active.power):
            _age_active(tx, id, active, rounds)
    dark_side.atone_for(tx, id, rounds // tx.tables.rounds(1))
    if rounds == 1 and counts_rounds(tx.state) and any(each.warns_of_attacks for each in tx[id].force.holding):
        tx.tell_sides((), "danger-sense-reminder", who=tx[id])


def pass_rounds(tx: D6Transaction, rounds: int) -> None:
    """Let rounds pass: effects start and end, powers are held or lost, and slow ones take effect."""
    ids = [each.id for each in tx.state.everyone if each.force != NO_FORCE] if rounds else []
    for id in ids:
        _age_figure(tx, id, rounds)
    for id in ids:
        _age_calling(tx, id, rounds)


def _stop_waiting(tx: D6Transaction, id: str) -> None:
    """Start whatever waits for a next round, since none are being counted."""
    calling = tx[id].force.calling
    if calling and calling.ready_in is not None and (power := find_power(tx.state, calling.power)):
        take_effect(tx, id, power, calling)
    force = tx[id].force
    active = tuple(evolve(each, age=1) if each.skills and not each.age else each for each in force.active)
    effects = tuple(evolve(each, starts_in=0) if each.starts_in else each for each in force.effects)
    if (active, effects) != (force.active, force.effects):
        change_force(tx, id, active=active, effects=effects)


def _is_let_go(tx: D6Transaction, effect: PowerEffect) -> bool:
    user = tx.state.figures.get(effect.user)
    return effect.sustained and not (user and user.force.in_use(effect.power))


def settle(tx: D6Transaction) -> None:
    """End the powers of those who are out, and effects that nobody sustains; and sense who has come near."""
    may_ask, tx.may_ask = tx.may_ask, False
    ids = [each.id for each in tx.state.everyone if each.force.active or each.force.effects or each.force.calling]
    for id in ids:
        if not counts_rounds(tx.state):
            _stop_waiting(tx, id)
        figure = tx[id]
        if why_helpless(tx.state, figure):
            waking = {each.power for each in figure.force.effects if each.starts_in and each.ignores}
            for active in figure.force.active:
                if active.skills and active.power not in waking and not figure.force.with_gift(Gift.TRANCE):
                    end_power(tx, id, active.power, "power-lost")
    for id in ids:
        remove_power_effects(tx, id, lambda each: _is_let_go(tx, each))
        _end_finished_effects(tx, id)
        for effect in tx[id].force.holding:
            if effect.senses and effect.sustained and (power := find_power(tx.state, effect.power)):
                sensing.sweep(tx, id, power, effect)
            strike = effect.strike
            if strike and strike.target and getattr(tx.state.figures.get(strike.target), "at", None) != strike.at:
                end_power(tx, id, effect.power, "power-lost")  # p174: its target has moved
    tx.may_ask = may_ask
