"""The chance that a game gets from its referee."""

from collections import Counter

from sw_console.engine.dice import Dice
from sw_console.engine.referee import Referee


def test_a_shuffle_is_fair_follows_the_seed_and_shifts_no_die():
    referee = Referee(Dice(1))
    orders = ["".join(referee.shuffled("deck", "abc")) for _ in range(6000)]
    counts = Counter(orders).values()
    assert len(counts) == 6 and all(880 < count < 1120 for count in counts)  # four standard deviations
    fresh = Referee(Dice(1))
    assert [fresh.die("han") for _ in range(9)] == [referee.die("han") for _ in range(9)]
    assert "".join(fresh.shuffled("deck", "abc")) == orders[0]
