from collections import Counter

from tests.support import Game, shipped


def test_of_200_duels_most_are_decided_early_and_each_side_wins_a_quarter():
    results = [Game(shipped("frigate-duel"), seed).do("auto 100000") for seed in range(1, 201)]
    wins = Counter(result["winning_side"] for result in results)
    decided = sum(result["round"] < 24 and result["winning_side"] is not None for result in results)
    print(wins, decided, sum(result["round"] for result in results) / len(results))
    assert decided >= 140
    assert min(wins["british"], wins["french"]) >= 50
