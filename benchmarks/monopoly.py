"""How well Monopoly's bot plays. It must win 65% of its duels against random legal commands."""

from benchmarks import Ratio
from tests.games.monopoly.opponent import duels_won

DUELS = 1000


def measure():
    yield Ratio("Monopoly duels lost to random play", DUELS - duels_won(DUELS), "all of them", DUELS, 0.35, "duels")
