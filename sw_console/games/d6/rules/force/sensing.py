"""What sense powers find (p161). It is told to the user's seat alone."""

from attrs import evolve

from sw_console.engine.parsing.names import same_name
from sw_console.games.d6.compendium.power_effects import Finding
from sw_console.games.d6.compendium.power_outcomes import Outcome
from sw_console.games.d6.compendium.powers import Power
from sw_console.games.d6.rules.dice.pool import Pool
from sw_console.games.d6.rules.dice.rolls import roll_pool
from sw_console.games.d6.rules.force import reach
from sw_console.games.d6.rules.force.difficulty import answer_counts, free_pool, has_force_skills
from sw_console.games.d6.rules.force.upkeep import change_effect, tell_user
from sw_console.games.d6.rules.sight.knowledge import knowledge, knows
from sw_console.games.d6.rules.sight.sensed import with_sensed
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Condition, Nature
from sw_console.games.d6.state.force import PowerEffect, PowerUse
from sw_console.i18n.translate import N_

_NEVER_MET = (None, "reputation", "strangers", "alien-strangers")


def roll_unaware(tx: D6Transaction, figure: Figure, pool: Pool, *, seen: bool = False) -> int:
    """Roll a figure's resistance, and return its total. Unless the power is `seen`, only the GM knows of the roll."""
    was_secret, tx.secret = tx.secret, tx.secret or not seen
    try:
        roll = roll_pool(tx, figure.id, pool)._replace(roller=figure.id)
        tx.tell("power-resistance", who=figure, roll=roll)
    finally:
        tx.secret = was_secret
    return roll.total


def with_far_target(battle: Battle, id: str, use: PowerUse) -> PowerUse:
    """Return the use with the figure that its user could only name, if somebody here has that name."""
    others = (each for each in battle.everyone if use.named and each.id != id)
    found = next((each for each in others if same_name(use.named, each.id) or same_name(use.named, each.name)), None)
    return evolve(use, targets=(found.id,), named="") if found else use


def _tell_finding(tx: D6Transaction, user: Figure, other: Figure, shows: tuple[Finding, ...], *, named: bool) -> None:
    """Tell the user what they sense of a figure. One who was hiding appears on their own map."""
    battle = tx.state
    has_met = battle.campaign.relationships.get(reach.pair_key(user.id, other.id)) not in _NEVER_MET
    is_named = named or knows(battle, user.side, other) or (Finding.IDENTITY in shows and has_met)
    force = N_("trained in the Force") if has_force_skills(other) else N_("Force-sensitive, but untrained")
    force = force if other.sheet.force_sensitive or has_force_skills(other) else N_("not Force-sensitive")
    is_placed = Finding.POSITION in shows and battle.board.mapped
    tell_user(
        tx,
        user,
        "sensed",
        other=other.name if is_named else term(N_("a living being")),
        at=str(battle.carrier(other).at) if is_placed else None,
        condition=other.condition if Finding.CONDITION in shows else None,
        force=term(force) if Finding.FORCE in shows else None,
    )
    found = knowledge(battle, user.side).identified
    if Finding.POSITION in shows and other.hidden and other.id not in found and other.side != user.side:
        tx.state = with_sensed(battle, user, other)


def _beings_near(battle: Battle, user: Figure, metres: int) -> list[Figure]:
    """Return the sentient beings of other sides that are within so many metres."""
    return [
        each
        for each in battle.everyone
        if each.side != user.side
        and not (each.is_craft or each.sheet.is_droid or each.sheet.nature is Nature.CREATURE)
        and each.harm.condition is not Condition.DEAD
        and battle.on_map(battle.carrier(each))
        and reach.metres_between(battle, user, each) <= metres
    ]


def sweep(tx: D6Transaction, id: str, power: Power, effect: PowerEffect, use: PowerUse | None = None) -> None:
    """Roll for each being that has come within range. With `use`, the power is new, and its own roll is the user's."""
    first = next((each.reveal for each in power.outcomes if each.reveal and each.reveal.within), None)
    if first is None or not power.deciding_skill:
        return
    near = _beings_near(tx.state, tx[id], first.within)
    newcomers, found = [each for each in near if each.id not in effect.sensed], False
    total = use.results[-1].total if use else 0
    if newcomers and not use:
        total = roll_unaware(tx, tx[id], free_pool(tx.state, tx[id], (power.deciding_skill,)))
    for other in newcomers:
        theirs = roll_unaware(tx, other, free_pool(tx.state, other, first.resisted_by)) if first.resisted_by else 0
        row = power.outcome(total, theirs, success=True, answers=answer_counts(power, use) if use else ())
        if row and row.reveal:
            _tell_finding(tx, tx[id], other, row.reveal.shows, named=False)
            found = True
    if use and not found:
        tell_user(tx, tx[id], "sensed-nobody", metres=first.within)
    if (sensed := tuple(each.id for each in near)) != effect.sensed:
        change_effect(tx, id, effect, sensed=sensed)


def reveal(tx: D6Transaction, id: str, power: Power, use: PowerUse, rows: dict[str, Outcome]) -> None:
    """Tell the user what a power that has just taken effect shows of its subjects, or of all who are near."""
    for effect in tx[id].force.effects:
        if effect.senses and effect.power == power.key:
            sweep(tx, id, power, effect, use)
    for subject, row in rows.items():
        if row.reveal and not row.reveal.within and subject != id:
            _tell_finding(tx, tx[id], tx[subject], row.reveal.shows, named=True)
