"""What follows every command."""

from sw_console.core.referee import Referee
from sw_console.games.d6.rules import durations, turns, victory
from sw_console.games.d6.rules.fight import Fight
from sw_console.games.d6.rules.rounds import clear_doings, expire, pass_time
from sw_console.games.d6.rules.tractor import loosen_holds
from sw_console.games.d6.state import Battle


def settle(battle: Battle, referee: Referee) -> Battle:
    fight = Fight(battle, referee)
    loosen_holds(fight)
    fight.look()
    if not durations.counts_rounds(battle):
        expire(fight, battle.round - 1)
    if not battle.in_rounds:
        clear_doings(fight)
        durations.end_lost_turns(fight)
    victory.judge(fight)
    turns.advance(fight)
    return fight.battle


def between_scenes(battle: Battle, hours: int, referee: Referee) -> Battle:
    fight = Fight(battle, referee)
    fight.may_ask = False
    pass_time(fight, hours * 60)
    return settle(fight.battle, referee)
