"""What passing time does to ships: voyages go on, consumables run down, and port fees mount up."""

from attrs import evolve

from sw_console.games.d6.rules.craft.crew import on_foot
from sw_console.games.d6.rules.damage.wounds import wound
from sw_console.games.d6.rules.dice.abilities import skill_check
from sw_console.games.d6.rules.dice.rolls import roll_pool
from sw_console.games.d6.rules.galaxy.clock import MINUTES_A_DAY, has_upkeep
from sw_console.games.d6.rules.galaxy.ports import starvation_difficulty
from sw_console.games.d6.rules.galaxy.vessels import change_vessel, move_party, people_aboard
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Condition, Fate
from sw_console.games.d6.state.galaxy import DeepSpace, Hop, Voyage
from sw_console.i18n.translate import N_

HALFWAY = 50


def _is_in_space(craft: Figure) -> bool:
    return bool(craft.voyage or (craft.vessel and craft.vessel.deep_space))


def _uses_stores(battle: Battle, craft: Figure) -> bool:
    return bool(craft.vessel) and has_upkeep(battle) and craft.harm.condition is not Condition.DESTROYED


def _eaters(battle: Battle, craft: Figure) -> list[Figure]:
    return [each for each in people_aboard(battle, craft) if not each.sheet.is_droid]


def minutes_to_next_change(battle: Battle, most: int) -> int:
    """Return the minutes until a ship arrives, runs out of consumables or ends a day without them, up to `most`.

    Time passes in these steps, so that it gives the same result however it is split.
    """
    for craft in battle.everyone:
        if craft.voyage:
            most = min(most, craft.voyage.hops[0].minutes - craft.voyage.flown)
        if craft.vessel and _uses_stores(battle, craft):
            if (left := craft.vessel.endurance * MINUTES_A_DAY - craft.vessel.consumed) > 0:
                most = min(most, left)
            elif _is_in_space(craft) and _eaters(battle, craft):
                most = min(most, MINUTES_A_DAY - craft.vessel.hungry % MINUTES_A_DAY)
    return max(1, most)


def pass_minutes(tx: D6Transaction, minutes: int) -> None:
    """Let one step of time pass for every ship."""
    for craft in tx.state.everyone:
        if _uses_stores(tx.state, craft):
            _use_stores(tx, craft, minutes)
        if craft.voyage:
            _fly(tx, craft.id, craft.voyage, minutes)


def _use_stores(tx: D6Transaction, craft: Figure, minutes: int) -> None:
    vessel = craft.vessel
    assert vessel
    if vessel.place and not craft.voyage:
        change_vessel(tx, craft.id, docked=vessel.docked + minutes)
    if (left := vessel.endurance * MINUTES_A_DAY - vessel.consumed) > 0:
        change_vessel(tx, craft.id, consumed=vessel.consumed + minutes)
        if minutes >= left:
            tx.tell_sides([craft.side], "stores-out", who=craft)
    elif _is_in_space(craft):
        change_vessel(tx, craft.id, hungry=vessel.hungry + minutes)
        days, spare = divmod(vessel.hungry + minutes, MINUTES_A_DAY)
        if not spare and (difficulty := starvation_difficulty(tx.state.galaxy_tables, days)):
            for person in _eaters(tx.state, craft):
                _go_without(tx, person, difficulty)


def _go_without(tx: D6Transaction, person: Figure, difficulty: int) -> None:
    """Roll stamina against a day with no consumables. A failure is a wound (ours)."""
    roll = roll_pool(tx, person.id, skill_check(tx.state, on_foot(person), N_("stamina"), 1).pool)
    kind = "went-without" if roll.total >= difficulty else "starved"
    tx.tell_sides([person.side], kind, who=person, roll=roll, difficulty=difficulty)
    if roll.total < difficulty:
        wound(tx, person.id, Condition.WOUNDED, past_armor=True)
        tx.change_harm(person.id, prone=person.harm.prone or tx[person.id].is_down)


def _fly(tx: D6Transaction, id: str, voyage: Voyage, minutes: int) -> None:
    hop, *later = voyage.hops
    if tx[id].harm.condition is Condition.DESTROYED:
        tx.change(id, voyage=None)
    elif voyage.flown + minutes < hop.minutes:
        tx.change(id, voyage=evolve(voyage, flown=voyage.flown + minutes))
    elif hop.drops_out:
        drop_out(tx, id, hop, HALFWAY)
    elif later:
        tx.change(id, voyage=Voyage(tuple(later)))
        _reach(tx, id, hop, "passed-through")
    else:
        _leave_hyperspace(tx, id)
        _reach(tx, id, hop, "made-port")


def _leave_hyperspace(tx: D6Transaction, id: str) -> None:
    """End a voyage. A ship that jumped from this map is now in real space, far from it (D25)."""
    tx.change(id, voyage=None, fate=Fate.ESCAPED if tx[id].fate is Fate.JUMPED else tx[id].fate)


def _reach(tx: D6Transaction, id: str, hop: Hop, event: str) -> None:
    craft, place = tx[id], hop.destination
    if place is None:
        tx.tell_sides([craft.side], "dropped-out", who=craft)
        return
    bound_for = craft.vessel.bound_for if craft.vessel else None
    there = None if craft.voyage else place
    change_vessel(tx, id, place=there, hungry=0, bound_for=None if bound_for == place else bound_for)
    if craft.side not in tx.referee.not_players:
        move_party(tx, place)
    tx.tell_sides([craft.side], event, who=craft, place=place.name)


def drop_out(tx: D6Transaction, id: str, hop: Hop, percent: int) -> None:
    """Bring a ship out of hyperspace after a percentage of a hop."""
    _leave_hyperspace(tx, id)
    if hop.origin and hop.destination:
        change_vessel(tx, id, place=None, deep_space=DeepSpace(hop.origin, hop.destination, percent))
    tx.tell_sides([tx[id].side], "dropped-out", who=tx[id], place=hop.destination and hop.destination.name)
