"""Sending a parried blaster bolt at a target (p168)."""

from sw_console.games.d6.rules.combat.fire_plan import light_and_cover, line_of_fire
from sw_console.games.d6.rules.combat.reactions import Threat, ranged_defence, react
from sw_console.games.d6.rules.damage.damage import Hit, inflict
from sw_console.games.d6.rules.dice.pool import Check, Pool
from sw_console.games.d6.rules.dice.rolls import roll_check
from sw_console.games.d6.rules.force.defences import deflection_band, deflection_check
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Band
from sw_console.games.d6.state.sheet import Weapon


def _check(battle: Battle, figure: Figure, weapon: Weapon, target: Figure) -> Check:
    """Return the control roll against the range of the firer's weapon, or against the target's dodge."""
    actions, band = figure.actions(), deflection_band(battle, figure, weapon, target) or Band.LONG
    check = deflection_check(battle, figure, band, (actions.declared or 0) + actions.reactions)
    base, *rest = (check.against or Pool()).parts
    cover = light_and_cover(battle, figure, target, line_of_fire(battle, figure, target)) if battle.board.mapped else []
    return check._replace(against=Pool.of(*ranged_defence(target, base, weapon), *rest, *cover))


def finish_deflection(tx: D6Transaction, id: str, weapon: Weapon, hit: Hit, *, parried: bool) -> bool:
    """Send the bolt on, if its target meant to and has parried it. Return whether they did. Its damage is the same."""
    if (whom := tx[id].doings.deflecting_at) is None:
        return False
    tx.change_round_state(id, deflecting_at=None)
    if not parried:
        return False
    threat = Threat(
        "deflected", {"weapon": term(weapon.name)}, _check(tx.state, tx[id], weapon, tx[whom]), None, weapon
    )
    react(tx, tx[id], whom, threat)
    outcome = roll_check(tx, id, _check(tx.state, tx[id], weapon, tx[whom]), "hit")
    event = "deflected-home" if outcome.success else "deflected-wide"
    tx.tell(event, who=tx[id], target=tx[whom], roll=outcome.roll, against=outcome.against)
    sent_on = finish_deflection(tx, whom, weapon, hit, parried=not outcome.success)
    if outcome.success and not sent_on:
        inflict(tx, hit._replace(roller=f"deflected {id}", arcs=()), whom)
    return True
