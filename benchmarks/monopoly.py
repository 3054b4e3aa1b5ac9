"""How well Monopoly's bots play: easy against random legal commands, and hard against easy."""

from benchmarks import Ratio
from benchmarks.sea_bots import at_levels
from sw_console.engine.bot import BotLevel
from sw_console.store.scenarios.loading import read_before_begin
from sw_console.table.playout import Playout
from tests.games.monopoly.opponent import duels_won
from tests.support import shipped

DUELS = 1000
SIDES = ("rebels", "empire")


def won_against_easy(scenario, level, seeds):
    """It plays each seed from both sides."""
    campaign, won = read_before_begin(shipped(scenario))[0], 0
    for side, other in (SIDES, SIDES[::-1]):
        position = at_levels(campaign, {side: level, other: BotLevel.EASY})
        won += sum(Playout(position, seed, deal=True).play(200).winning_side == side for seed in seeds)
    return won


def measure():
    yield Ratio("Monopoly duels lost to random play", DUELS - duels_won(DUELS), "all of them", DUELS, 0.35, "duels")
    for scenario in ("monopoly-duel", "monopoly"):
        won = won_against_easy(scenario, BotLevel.HARD, range(50_000, 50_250))
        yield Ratio(f"Games of `{scenario}` that hard loses to easy", 500 - won, "all of them", 500, 0.4, "games")
