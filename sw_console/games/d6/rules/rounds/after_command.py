"""What follows every command."""

from sw_console.engine.referee import Referee
from sw_console.games.d6.rules.craft.tractor_beams import end_broken_holds
from sw_console.games.d6.rules.rounds import durations, turns, victory
from sw_console.games.d6.rules.rounds.initiative_and_time import (
    clear_round_states,
    expire,
    has_the_force_at_work,
    pass_time,
)
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle


def after_command(battle: Battle, referee: Referee) -> Battle:
    """Return the battle with holds, sight, effects, victory and the turn brought up to date."""
    tx = D6Transaction(battle, referee)
    end_broken_holds(tx)
    if has_the_force_at_work(battle):
        from sw_console.games.d6.rules.force import passing_time  # it loads the compendium

        passing_time.settle(tx)
    tx.update_sight()
    if not durations.counts_rounds(battle):
        expire(tx, battle.round - 1)
    if not battle.in_rounds:
        clear_round_states(tx)
        durations.end_lost_turns(tx)
    victory.check_victory(tx)
    turns.advance(tx)
    return tx.state


def between_scenes(battle: Battle, minutes: int, referee: Referee) -> Battle:
    """Return the battle after so many minutes have passed, with no question asked."""
    tx = D6Transaction(battle, referee)
    tx.may_ask = False
    pass_time(tx, minutes)
    return after_command(tx.state, referee)
