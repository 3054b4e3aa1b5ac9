"""What follows every command."""

from sw_console.core.referee import Referee
from sw_console.games.d6.rules import turns, victory
from sw_console.games.d6.rules.fight import Fight
from sw_console.games.d6.rules.rounds import clear_doings
from sw_console.games.d6.rules.tractor import loosen_holds
from sw_console.games.d6.state import Battle


def settle(battle: Battle, referee: Referee) -> Battle:
    fight = Fight(battle, referee)
    loosen_holds(fight)
    fight.look()
    if not battle.in_rounds:
        clear_doings(fight)
    victory.judge(fight)
    turns.advance(fight)
    return fight.battle
