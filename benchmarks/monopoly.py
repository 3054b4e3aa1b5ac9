"""How well Monopoly's bots play: easy against random legal commands, and each level against those below it.

Every seed is played from both sides. The bots were tuned on other dice, and never on `HELD_OUT`.
"""

from benchmarks import Ratio
from benchmarks.sea_bots import at_levels
from sw_console.engine.bot import BotLevel
from sw_console.store.scenarios.loading import read_before_begin
from sw_console.table.playout import Playout
from tests.games.monopoly.opponent import duels_won
from tests.support import shipped

DUELS = 1000
SIDES = ("rebels", "empire")
HELD_OUT = range(50_000, 50_500)
MOST_LOST = {
    (BotLevel.HARD, BotLevel.EASY): 0.4,
    (BotLevel.NORMAL, BotLevel.EASY): 0.5,
    (BotLevel.HARD, BotLevel.NORMAL): 0.5,
}


def games_won(scenario, level, other_level, seeds):
    campaign, won = read_before_begin(shipped(scenario))[0], 0
    for side, other in (SIDES, SIDES[::-1]):
        position = at_levels(campaign, {side: level, other: other_level})
        won += sum(Playout(position, seed, deal=True).play(200).winning_side == side for seed in seeds)
    return won


def measure():
    yield Ratio("Monopoly duels lost to random play", DUELS - duels_won(DUELS), "all of them", DUELS, 0.35, "duels")
    games = 2 * len(HELD_OUT)
    for (level, other), most in MOST_LOST.items():
        for scenario in ("monopoly", "monopoly-duel"):
            lost = games - games_won(scenario, level, other, HELD_OUT)
            yield Ratio(f"Games of `{scenario}` that {level} loses to {other}", lost, "all", games, most, "games")
