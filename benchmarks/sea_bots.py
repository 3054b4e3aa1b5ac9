"""How Trafalgar's bots play: hard against easy, hard's slowest decision, and the historical scenarios."""

import random
import sys
import time
from collections import Counter
from functools import partial

from attrs import evolve

from benchmarks import Ratio, best_of
from benchmarks.maps import EMPTY_APP
from benchmarks.simulation import EMPTY, drawn
from sw_console.engine.bot import BotLevel
from sw_console.games.trafalgar.state.enums import HEADINGS, Fate
from sw_console.table.playout import Playout
from tests.games.trafalgar.fleet import ship, text
from tests.support import Game, shipped

SIDES = ("red", "blue")
SMALLER_ACTIONS = {"frigate-duel": "french", "cape-santa-maria": "spanish", "cape-ortegal": "french"}
"""Each with the side that lost in history."""
LOST = (Fate.SUNK, Fate.STRUCK, Fate.PRIZE)


def mirrored_fight(seed):
    """One to four ships a side, each the other's image across the line of the wind."""
    luck, ships = random.Random(seed), []
    rates = luck.choice([["frigate"], ["74"], ["64", "74", "80", "three-decker"], ["frigate", "64", "74"]])
    x, heading, in_line = luck.randint(10, 17), luck.choice(HEADINGS[1:5]), luck.random() < 0.5
    for number in range(luck.randint(1, 4)):
        rate, y, is_veteran = luck.choice(rates), 20 - 2 * number, luck.random() < 0.25
        for side, at, way in zip(SIDES, (x, 40 - x), (heading, HEADINGS[-heading.points]), strict=True):
            follows = {"follows": f"{side}{number - 1}"} if number and in_line else {}
            ships.append(ship(f"{side}{number}", side, (at, y), way.value, rate, veteran=is_veteran, **follows))
    strength, tables = luck.choice(["light", "breeze", "breeze", "strong"]), luck.choice([{}, {}, "historical"])
    return text(*ships, wind="N", strength=strength, map={"width": 41, "height": 40}, tables=tables)


class TimedPlayout(Playout):
    slowest = 0

    def _decision(self, turn):
        started = time.process_time()
        found = super()._decision(turn)
        self.slowest = max(self.slowest, (time.process_time() - started) * 1000)
        return found


def at_levels(campaign, levels):
    return evolve(campaign, scenes={campaign.current: evolve(campaign.scene, levels=levels)})


def against_easy(level, seeds):
    """How many fights the level won, lost and drew. It plays each from both sides, with the same dice."""
    results = Counter()
    for seed in seeds:
        campaign = Game(mirrored_fight(seed)).table.campaign
        for side, other in (SIDES, SIDES[::-1]):
            playout = Playout(at_levels(campaign, {side: level, other: BotLevel.EASY}), seed, deal=False)
            results[{side: "won", other: "lost", None: "drawn"}[playout.play(100).winning_side]] += 1
    return results


def history(scenario, seeds):
    """The totals of wins by side, and of ships lost: in all, sunk, and by flag."""
    campaign, totals = Game(shipped(scenario)).table.campaign, Counter()
    for seed in seeds:
        ending = Playout(campaign, seed, deal=False).play(100)
        totals.update({f"{ending.winning_side} won": 1, "turns": ending.rounds})
        for each in ending.state.fleet:
            if (fate := each.left_as or each.fate) in LOST:
                totals.update(["lost", f"{each.flag} lost", fate.value])
    return totals


def slowest_decision(scenario):
    campaign = Game(shipped(scenario)).table.campaign
    playout = TimedPlayout(at_levels(campaign, dict.fromkeys(campaign.scene.state.sides, BotLevel.HARD)), 1, deal=False)
    playout.play(100)
    return playout.slowest


def against_history():
    """Compare `normal` bots with 1805, where the British won all four actions and lost no ship."""
    totals = history("trafalgar", range(1, 21))
    yield Ratio("Ships lost in 20 games of `trafalgar`", totals["lost"], "games", 20, 32, "ships")
    yield Ratio("Ships not lost, of 73 a game", 20 * 73 - totals["lost"], "games", 20, 73 - 12, "ships")
    yield Ratio("Of those lost, sunk", totals["sunk"], "lost", totals["lost"], 1 / 4, "ships")
    yield Ratio("Of those lost, British", totals["british lost"], "lost", totals["lost"], 1 / 3, "ships")
    games = 40
    for scenario, loser in SMALLER_ACTIONS.items():
        totals = history(scenario, range(1, games + 1))
        for side, most in (("british", 0.45), (loser, (games - 1) / games)):
            name = f"Games of `{scenario}` that the {side.title()} do not win"
            yield Ratio(name, games - totals[f"{side} won"], "all of them", games, most, "games")
        yield Ratio("Of the ships lost in them, British", totals["british lost"], "lost", totals["lost"], 0.5, "ships")


def measure():
    yield from against_history()
    results = against_easy(BotLevel.HARD, range(1000, 1050))
    yield Ratio("Sea fights that hard does not win", 100 - results["won"], "all of them", 100, 0.3, "fights")
    empty = best_of(5, partial(drawn, sys.executable, "-c", EMPTY_APP))
    slowest = max(map(slowest_decision, (*SMALLER_ACTIONS, "trafalgar")))
    yield Ratio("Hard's slowest decision at sea", slowest, EMPTY, empty, 2)
