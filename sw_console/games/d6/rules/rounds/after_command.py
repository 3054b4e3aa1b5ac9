"""What follows every command."""

from sw_console.engine.referee import Referee
from sw_console.games.d6.rules.craft.tractor_beams import loosen_holds
from sw_console.games.d6.rules.rounds import durations, turns, victory
from sw_console.games.d6.rules.rounds.initiative_and_time import clear_doings, expire, pass_time
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle


def settle(battle: Battle, referee: Referee) -> Battle:
    tx = D6Transaction(battle, referee)
    loosen_holds(tx)
    tx.look()
    if not durations.counts_rounds(battle):
        expire(tx, battle.round - 1)
    if not battle.in_rounds:
        clear_doings(tx)
        durations.end_lost_turns(tx)
    victory.judge(tx)
    turns.advance(tx)
    return tx.state


def between_scenes(battle: Battle, hours: int, referee: Referee) -> Battle:
    tx = D6Transaction(battle, referee)
    tx.may_ask = False
    pass_time(tx, hours * 60)
    return settle(tx.state, referee)
