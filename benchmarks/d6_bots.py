"""D6's bots: how often one level beats `easy` in mirrored fights, and the slowest decision of `hard`.

`python -m benchmarks.d6_bots foot|space LEVEL FIRST COUNT` plays the fights of those numbers, once from each side.
"""

import random
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path

from attrs import evolve

from benchmarks import Ratio, best_of
from benchmarks.maps import EMPTY_APP
from benchmarks.simulation import EMPTY, drawn
from sw_console.engine.bot import BotLevel
from sw_console.store.scenarios.loading import read_scenario
from sw_console.table.playout import Playout
from tests.support import D6_SCENARIOS, figure, scenario_text

SIDES = ("rebels", "empire")
TEMPLATES = {
    "foot": ("stormtrooper", "scout-trooper", "hero-soldier", "hero-pilot", "human"),
    "space": ("x-wing", "y-wing", "a-wing", "tie-fighter", "tie-interceptor"),
}
MOST_ROUNDS = 60
HELD_OUT = range(2000, 2040)
"""The bots are never tuned on the fights of these numbers."""


def mirrored_fight(kind, number):
    """Return a scenario with like forces, on a map that is the same when it is turned half round."""
    luck = random.Random(f"{kind} {number}")
    width, height = luck.randint(22, 40), luck.randint(12, 20)
    rows = [["."] * width for _row in range(height)]
    for _feature in range(luck.choice((0, 6, 12, 20))):
        x, y, symbol = (
            luck.randint(4, width - 5),
            luck.randrange(height),
            luck.choice("==|#" if kind == "foot" else ":"),
        )
        rows[y][x] = rows[-1 - y][-1 - x] = symbol
    figures, speed = [], {"speed": "cruise"} if kind == "space" else {}
    for index, y in enumerate(luck.sample(range(height), luck.randint(1, 4))):
        template, x = luck.choice(TEMPLATES[kind]), luck.randint(0, 3)
        figures.append(figure(f"r{index}", template, SIDES[0], (x, y), "E", **speed))
        figures.append(figure(f"e{index}", template, SIDES[1], (width - 1 - x, height - 1 - y), "W", **speed))
    board = {"setting": "surface" if kind == "foot" else "space", "terrain": "easy", "rows": list(map("".join, rows))}
    bots = luck.choice(([], list(SIDES)))  # a bot's side always dodges, and a player's is asked
    return scenario_text(*figures, map=board, options={"react": "default"}, bots=bots)


def with_levels(campaign, levels):
    return evolve(campaign, scenes={campaign.current: evolve(campaign.scene, levels=levels)})


def results(kind, level, numbers):
    """Count the games that a level wins, loses and leaves undecided against `easy`."""
    tally = Counter()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "fight.toml")
        for number in numbers:
            path.write_text(mirrored_fight(kind, number), encoding="utf-8")
            campaign = read_scenario(path, number)
            for turn, (own, other) in enumerate((SIDES, SIDES[::-1])):
                levelled = with_levels(campaign, {own: level, other: BotLevel.EASY})
                winner = Playout(levelled, 2 * number + turn, deal=False).play(MOST_ROUNDS).winning_side
                tally[{own: "won", other: "lost", None: "undecided"}[winner]] += 1
    return tally


class TimedPlayout(Playout):
    slowest = 0.0

    def _decision(self, turn):
        start = time.process_time()
        decision = super()._decision(turn)
        self.slowest = max(self.slowest, time.process_time() - start)
        return decision


def slowest_decision(path):
    """Return the seconds of the slowest decision in a game of a scenario between hard bots."""
    campaign = read_scenario(path, 1)
    playout = TimedPlayout(
        with_levels(campaign, dict.fromkeys(campaign.scene.state.sides, BotLevel.HARD)), 1, deal=False
    )
    playout.play(MOST_ROUNDS)
    return playout.slowest


def measure():
    for kind, where in (("foot", "on foot"), ("space", "in space")):
        tally = results(kind, BotLevel.HARD, HELD_OUT)
        failed = tally.total() - tally["won"]
        yield Ratio(f"Fights {where} that D6's `hard` fails to win", failed, "Played", tally.total(), 0.3, "games")
    empty = best_of(5, partial(drawn, sys.executable, "-c", EMPTY_APP))
    yield Ratio("The slowest decision of D6's `hard`", 1000 * max(map(slowest_decision, D6_SCENARIOS)), EMPTY, empty, 2)


if __name__ == "__main__":
    kind, level, first, count = sys.argv[1:]
    print(kind, level, dict(results(kind, BotLevel(level), range(int(first), int(first) + int(count)))))
