"""Using a power from the first question to its effect, and letting one go (pp154-155)."""

from attrs import evolve

from sw_console.games.d6.compendium.power_outcomes import Outcome, Until
from sw_console.games.d6.compendium.powers import Power, Timing
from sw_console.games.d6.compendium.spans import ONE_ROUND
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import rated
from sw_console.games.d6.rules.dice.pool import Check, Pool
from sw_console.games.d6.rules.dice.rolls import roll_check
from sw_console.games.d6.rules.force import dark_side, moving, outcomes, power_plan, sensing
from sw_console.games.d6.rules.force.difficulty import answer_counts, free_pool, is_dark, subjects_of
from sw_console.games.d6.rules.force.known import find_power, in_every_language
from sw_console.games.d6.rules.force.power_plan import PowerPlan
from sw_console.games.d6.rules.force.power_rolls import roll_skill, still_affected
from sw_console.games.d6.rules.force.questions import ask_what_is_open
from sw_console.games.d6.rules.force.refusals import is_immune
from sw_console.games.d6.rules.force.upkeep import (
    abandon_calling,
    change_effect,
    change_force,
    end_power,
    note_force_point,
    remove_power_effects,
    tell_of_power,
)
from sw_console.games.d6.rules.rounds.actions import spend
from sw_console.games.d6.rules.rounds.durations import counts_rounds
from sw_console.games.d6.rules.rounds.initiative_and_time import is_time_pressing, pass_time
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.force import Burden, Conduct, Gift, PowerUse, SpentPoint

_MOST_MINUTES_UNASKED = 60


def roll_for_power(tx: D6Transaction, id: str, power: Power, skills: tuple[str, ...], rating: Rating) -> bool:
    """Make a further roll that a power calls for, which is no action, and return whether it succeeds."""
    outcome = roll_check(tx, id, Check(free_pool(tx.state, tx[id], skills), Pool.of(rated(tx.state, rating))))
    event = "power-roll-made" if outcome.success else "power-roll-missed"
    tell_of_power(tx, tx[id], power.visible, event, power=term(power.name), roll=outcome.roll, against=outcome.against)
    return outcome.success


def _outcome_for(power: Power, use: PowerUse, subject: Figure, *, success: bool) -> Outcome | None:
    """Return the row that the deciding roll reaches or, after a failure, that the roll which failed does."""
    made = [each for each in use.results if subject.id in each.difficulties]
    deciding = next(
        (each for each in made if success and each.skill == power.deciding_skill), made[-1] if made else None
    )
    total, needed = (deciding.total, deciding.difficulties[subject.id]) if deciding else (0, 0)
    return power.outcome(total, needed, success=success, answers=answer_counts(power, use))


def _is_interrupted(tx: D6Transaction, user: Figure, power: Power, use: PowerUse) -> bool:
    """Return whether Force harmony over a target breaks a dark power. Its user then drops everything (p174)."""
    if not (use.results and is_dark(tx.state, user, power)):
        return False
    highest = max(each.total for each in use.results)
    targets = (tx[id] for id in use.targets if id in tx.state.figures and tx[id].side != user.side)
    if not any((shield := each.force.with_gift(Gift.INTERRUPT)) and shield.total > highest for each in targets):
        return False
    tx.tell("power-interrupted", who=user)
    for active in user.force.active:
        end_power(tx, user.id, active.power, "power-lost")
    return True


def _pay_force_points(tx: D6Transaction, id: str, power: Power) -> None:
    for _point in range(min(power.force_points, tx[id].sheet.force_points)):
        tx.change_sheet(id, force_points=tx[id].sheet.force_points - 1)
        conduct = Conduct.HEROIC if power.force_points_return else None
        note_force_point(tx, id, SpentPoint(tx.state.round, power.name, conduct))
        tx.tell_sides([tx[id].side], "power-cost-point", who=tx[id], left=tx[id].sheet.force_points)


def take_effect(tx: D6Transaction, id: str, power: Power, use: PowerUse, actions: int = 1) -> bool:
    """Apply the outcome of a power whose rolling is over, and return whether it worked on anybody."""
    change_force(tx, id, calling=None)
    user = tx[id]
    subjects = subjects_of(tx.state, user, power, use)
    affected = [each for each in still_affected(use, subjects) if each.id == id or not is_immune(tx.state, power, each)]
    if affected and _is_interrupted(tx, user, power, use):
        affected = []
    shown: dict[str, object] = {"power": term(power.name), "up": (use.up and bool(affected)) or None}
    seen = [each.name for each in subjects if each.id != id and (not power.visible or tx.audience([each]) is None)]
    shown["targets"] = ", ".join(seen) or use.named or None
    tell_of_power(tx, user, power.visible, "power-used" if affected else "power-failed", **shown)
    found = {each.id: _outcome_for(power, use, each, success=bool(affected)) for each in affected or subjects}
    if affected:
        end_power(tx, id, power.key)
        _pay_force_points(tx, id, power)
        for subject in subjects:
            if subject.id not in found:
                tx.tell_sides([user.side], "power-withstood", who=user, other=subject.name, power=term(power.name))
    outcomes.apply(tx, id, power, use, {key: each for key, each in found.items() if each}, success=bool(affected))
    moving.follow_with_move(tx, id, power, use, actions, success=bool(affected))
    for note in power.notes if affected else ():
        words = in_every_language(lambda note=note: f"{note.shown_name}: {note.shown_text}")  # type: ignore[misc]
        tx.tell_sides((), "power-note", power=term(power.name), text=words)
    return bool(affected)


def _note_attempt(tx: D6Transaction, user: Figure, power: Power, use: PowerUse) -> None:
    """Record a power that can be tried only once in some time, or once for an injury."""
    once = power.timing is not Timing.INVOLUNTARY and power_plan.needs_no_turn(tx.state, user, power)
    if span := power.once_in or (ONE_ROUND if once and power.timing is not Timing.AFTER_ABSORBING else None):
        for subject in subjects_of(tx.state, user, power, use):
            change_force(tx, subject.id, tried={**subject.force.tried, power.key: span.rounds(tx.tables.rounds(1))})


def _let_time_pass(tx: D6Transaction, user: Figure, minutes: int) -> None:
    """Pass the minutes that a player's power takes outside rounds, unless that is for the GM to decide.

    An NPC's power passes none, since the players would see their effects run down.
    """
    if not minutes or tx.secret or user.side in tx.referee.not_players:
        return
    if minutes > _MOST_MINUTES_UNASKED or is_time_pressing(tx.state):
        tx.tell_sides((), "power-time-left", minutes=minutes)
    else:
        change_force(tx, user.id, calling=None)  # or it would lapse meanwhile
        pass_time(tx, minutes)


def _finish_or_wait(tx: D6Transaction, id: str, power: Power, use: PowerUse, actions: int) -> bool:
    """Apply the power, unless it needs more rolls or more rounds. Return whether it has worked so far."""
    time = power_plan.time_to_use(power, use)
    rounds = time.rounds(tx.tables.rounds(1))
    going = bool(still_affected(use, subjects_of(tx.state, tx[id], power, use)))
    if going and (left := power_plan.skills_to_roll(power, use)):
        change_force(tx, id, calling=use)
        tell_of_power(tx, tx[id], False, "power-continues", power=term(power.name), skill=term(left[0]))
        return True
    saves_a_life = any(Burden.DYING in each.ignores for each in power.outcomes)  # its subject could not wait
    if going and rounds > 1 and counts_rounds(tx.state) and not saves_a_life:
        change_force(tx, id, calling=evolve(use, ready_in=rounds))
        tell_of_power(tx, tx[id], False, "power-gathers", power=term(power.name), rounds=rounds)
        return True
    if going and rounds > 1:
        tell_of_power(tx, tx[id], False, "power-took", power=term(power.name), time=in_every_language(time.shown))
        if not saves_a_life:
            _let_time_pass(tx, tx[id], rounds // tx.tables.rounds(1))
    return take_effect(tx, id, power, use, actions)


def _break_out(tx: D6Transaction, id: str, power: Power, use: PowerUse) -> bool:
    """Roll to hold an involuntary power back, and return whether it breaks out."""
    check = power.to_hold_back
    if check and check.difficulty and roll_for_power(tx, id, power, check.skills, check.difficulty):
        tell_of_power(tx, tx[id], False, "power-held-back", power=term(power.name))
        return False
    return take_effect(tx, id, power, use)


def use_power(tx: D6Transaction, plan: PowerPlan) -> None:
    """Ask what is open, spend the actions, roll until a roll fails, and apply the outcome and any Warning."""
    id, power, use, actions = plan.user.id, plan.power, plan.use, plan.action_cost.total
    is_new = not use.results
    if is_new:
        use = ask_what_is_open(tx, tx[id], power, sensing.with_far_target(tx.state, id, use))
        abandon_calling(tx, id)
        _note_attempt(tx, tx[id], power, use)
    if power.visible:
        tx.reveal(id)
    spend(tx, crew.on_foot(tx[id]), plan.action_cost)
    skills, rolls = power_plan.skills_to_roll(power, use), []
    one_a_round = use.slow and counts_rounds(tx.state)
    for skill in skills[:1] if one_a_round else skills:
        if still_affected(use, subjects_of(tx.state, tx[id], power, use)):
            use, shown = roll_skill(tx, id, power, use, skill, actions)
            rolls.append(shown)
    success = _finish_or_wait(tx, id, power, use, actions) if power.rolls else _break_out(tx, id, power, use)
    unrolled = [] if one_a_round else plan.data()["rolls"][len(rolls) :]
    tx.referee.report(rolls=[*rolls, *unrolled], success=success, pending=tx[id].force.calling is not None)
    if is_new and (points := power_plan.dark_points_for(power, use)):
        dark_side.earn_by_an_act(tx, id, points)


def leave_power(tx: D6Transaction, id: str, key: str, event: str) -> None:
    """End a power in use. The bonus that a trance has earned starts now, and lasts as long as the trance did."""
    active, power = tx[id].force.in_use(key), find_power(tx.state, key)
    for effect in tx[id].force.effects if active and power else ():
        rows = power.outcomes[effect.outcome : effect.outcome + 1] if power and effect.power == key else ()
        if active and active.age and any(row.until is Until.TRANCE_REPAID for row in rows):
            change_effect(tx, id, effect, gifts=(), sustained=False, left=active.age, total=active.age)
    end_power(tx, id, key, event)


def drop_power(tx: D6Transaction, id: str, power: Power) -> None:
    """Let a power go, or be rid of its effect. One that is hard to leave needs its roll first."""
    force, check = tx[id].force, power.to_end
    if force.calling and force.calling.power == power.key:
        abandon_calling(tx, id)
    elif not force.in_use(power.key):
        remove_power_effects(tx, id, lambda each: each.power == power.key)
        tell_of_power(tx, tx[id], False, "power-faded", power=term(power.name))
    elif check and check.difficulty and not roll_for_power(tx, id, power, check.skills, check.difficulty):
        if check.every:
            change_force(tx, id, tried={**force.tried, power.key: check.every.rounds(tx.tables.rounds(1))})
        tell_of_power(tx, tx[id], False, "power-holds-on", power=term(power.name))
        tx.referee.report(success=False)
        return
    else:
        leave_power(tx, id, power.key, "power-dropped")
    tx.referee.report(success=True)
