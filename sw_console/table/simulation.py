"""Who would win: many playouts added up, as data and as a chart."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from sw_console.engine.dice import draw
from sw_console.engine.plugins import load_game
from sw_console.engine.state import Campaign
from sw_console.i18n.text import percent
from sw_console.i18n.translate import _, ngettext

ROUNDS = 200
"""A game that has gone on for this many is stopped, and counted as capped."""
_Z = 1.959964
"""The normal distribution's z-score for 95% confidence."""
_LENGTH_ROWS = 8

Tally = Counter[tuple[str, str]]
"""Counts by kind and key. Tallies add up in any order, so the result is the same however the games are shared out."""


class Simulation(NamedTuple):
    """A position to be played many times, each game with a seed of its own."""

    campaign: Campaign
    seed: int
    deal: bool
    """The position is a scenario's, so each game shuffles and deals anew."""
    most_rounds: int = ROUNDS

    def seed_of(self, number: int) -> int:
        return draw(self.seed, "simulation", number) >> 2

    def play(self, numbers: Iterable[int]) -> Tally:
        """Play the games of these numbers, and count how they ended."""
        from sw_console.table.playout import Playout

        game, tally = load_game(self.campaign.scene.game), Tally()
        members = self._living_members()
        for each in numbers:
            ending = Playout(self.campaign, self.seed_of(each), deal=self.deal).play(self.most_rounds)
            if ending.winning_side:
                result = "wins", ending.winning_side
            else:
                result = "capped" if ending.capped else "draws", ""
            tally.update([("games", ""), result, ("rounds", str(ending.rounds))])
            tally.update(("survived", id) for id in members if game.survives(ending.state, id))
        return tally

    def _living_members(self) -> list[str]:
        game, state = load_game(self.campaign.scene.game), self.campaign.scene.state
        return [id for id in game.members(state) if game.survives(state, id)]

    def data(self, tally: Tally) -> dict[str, Any]:
        """Return a tally as `simulate --json` prints it."""
        game, state, games = load_game(self.campaign.scene.game), self.campaign.scene.state, tally["games", ""]
        rounds = dict(sorted((int(key), count) for (kind, key), count in tally.items() if kind == "rounds"))
        sides = dict.fromkeys([*game.sides(state), *sorted(key for kind, key in tally if kind == "wins")])
        return {
            "games": games,
            "wins": {side: tally["wins", side] for side in sides},
            "draws": tally["draws", ""],
            "capped": tally["capped", ""],
            "mean_rounds": round(sum(length * count for length, count in rounds.items()) / max(1, games), 4),
            "intervals": {side: [round(end, 4) for end in interval(tally["wins", side], games)] for side in sides},
            "rounds": {str(length): count for length, count in rounds.items()},
            "survived": {id: tally["survived", id] for id in self._living_members()},
            "names": {id: game.name_of(state, id) for id in (*sides, *self._living_members())},
            "seed": self.seed,
        }


def interval(count: int, games: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share, which holds even for a side that never wins."""
    if not games:
        return 0.0, 1.0
    middle = (count + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, middle - half), min(1.0, middle + half)


class Row(NamedTuple):
    """A row of a chart. With no share, it is a heading."""

    label: str
    share: float | None = None
    note: str = ""


def _chance(label: str, count: int, games: int) -> Row:
    low, high = interval(count, games)
    return Row(label, count / games, f"± {max(high - count / games, count / games - low):.0%}")


def _lengths(rounds: Mapping[str, int], games: int) -> Iterable[Row]:
    counts = {int(length): count for length, count in rounds.items()}
    step = math.ceil((max(counts) - min(counts) + 1) / _LENGTH_ROWS)
    for first in range(min(counts), max(counts) + 1, step):
        share = sum(counts.get(length, 0) for length in range(first, first + step)) / games
        yield Row(f"{first}-{first + step - 1}" if step > 1 else str(first), share)


def chart(data: Mapping[str, Any]) -> list[Row]:
    """Return the rows of a chart of what `Simulation.data` gives."""
    if not (games := data["games"]):
        return []
    names = data["names"]
    heading = ngettext("Chances, from {count} game", "Chances, from {count} games", games).format(count=games)
    others = ((_("Drawn"), data["draws"]), (_("Stopped unfinished"), data["capped"]))
    return [
        Row(heading),
        *(_chance(_(names[side]), count, games) for side, count in data["wins"].items()),
        *(_chance(label, count, games) for label, count in others if count),
        *([Row(_("Chance of surviving"))] if data["survived"] else []),
        *(_chance(_(names[id]), count, games) for id, count in data["survived"].items()),
        Row(_("Length in rounds: {mean} on average").format(mean=f"{data['mean_rounds']:.1f}")),
        *_lengths(data["rounds"], games),
    ]


def chances_text(data: Mapping[str, Any]) -> str:
    """Return each side's chance and its margin on one line, from what `Simulation.data` gives for one game or more."""
    rows = (_chance(_(data["names"][side]), count, data["games"]) for side, count in data["wins"].items())
    return "  ".join(f"{row.label} {percent(row.share or 0)} {row.note}" for row in rows)


def bar_text(row: Row, width: int) -> str:
    """Return a row's percentage, margin and bar, in ASCII."""
    filled = round((row.share or 0) * width)
    return f"{percent(row.share or 0):>6} {row.note:6} {'#' * filled}{'.' * (width - filled)}"
