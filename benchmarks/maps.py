"""Games on a map, in a real pty: start-up, cursor steps and moves, on small maps and large.

Steps and moves are in CPU time, of every thread of the program. Each figure is the best of several runs.
"""

import os
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import Ratio
from tests.support import figure, scenario_text
from tests.terminal import PROGRAM, Terminal

RUNS = 3
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    presses = 0
    def compose(self):
        yield Static("Round 1")
    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(str(self.presses))

Empty().run()
"""


class Unwatched(Terminal):
    def show(self, data):
        """Emulating the screen would take longer than drawing it."""

    def cpu(self):
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads) / 1e6

    def rest(self):
        """Until it has warmed up and written the position out."""
        spent = -1e9
        while (now := self.cpu()) - spent > 20:
            spent = now
            self.settle(1.5)

    def cost(self, key, quiet=0.05):
        """Milliseconds of CPU, and bytes."""
        before, spent = len(self.output), self.cpu()
        self.press(key)
        self.until(lambda: len(self.output) > before)
        self.settle(quiet)
        return self.cpu() - spent, len(self.output) - before

    def first_cursor_steps(self):
        """Wait for the first screen and its warming up, and return the median milliseconds of CPU of a cursor step."""
        self.until(lambda: b"Round 1" in self.output)
        self.rest()
        return statistics.median(self.cost(key)[0] for key in ["right", "down", "left", "up"] * 5)


def crowd():
    """200 characters under fog, in a grid of rooms with a doorway in each wall."""
    rows = [
        "".join("#" if (x % 10 == 0) != (y % 10 == 0) and 5 not in (x % 10, y % 10) else "." for x in range(80))
        for y in range(50)
    ]
    places = [(x, y) for y in range(2, 50, 5) for x in range(2, 80, 4) if x % 10][:200]
    places += [(x, y + 1) for x, y in places[: 200 - len(places)]]
    kinds = [("rebel-soldier", "rebels"), ("stormtrooper", "empire")]
    figures = [figure(f"f{number}", *kinds[number % 5 > 0], at) for number, at in enumerate(places)]
    return scenario_text(*figures, map={"setting": "surface", "fog": True, "rows": rows}, gm_sides=["empire"])


def armada():
    """1,000 starfighters on 2000x2000, close enough to fill the screen."""
    kinds = [("x-wing", "rebels"), ("tie-fighter", "empire")]
    places = ((20 + number % 40 * 3, 20 + number // 40 * 3) for number in range(1000))
    ships = [figure(f"red{n + 1}", *kinds[n % 2], at, "E", speed="cruise") for n, at in enumerate(places)]
    return scenario_text(*ships, map={"setting": "space", "width": 2000, "height": 2000})


def session(command, keys=(), moves=False):
    with Unwatched(*command) as terminal:
        terminal.until(lambda: b"Round 1" in terminal.output or b"Turn 1" in terminal.output)
        terminal.rest()
        for key in keys:
            terminal.cost(key, 0.7)
            terminal.rest()
        steps = [terminal.cost(key) for key in ["right", "down", "left", "up"] * 5]
        found = {"step": statistics.median(ms for ms, _ in steps), "bytes": statistics.median(n for _, n in steps)}
        pages = int(Path(f"/proc/{terminal.process.pid}/statm").read_text().split()[1])
        found |= {"memory": pages * os.sysconf("SC_PAGE_SIZE") / 1e6, "idle": len(terminal.read(1))}
        if moves:
            terminal.cost(":initiative rebels\r", 0.7)
            costs = []
            for _move in range(5):
                terminal.cost(":move red1 cruise 6", 0.3)
                costs.append(terminal.cost("enter", 0.3)[0])
                terminal.cost("u", 0.3)
            found["move"] = statistics.median(costs)
        return found


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SW_CONSOLE_SAVES"] = folder
        (crowded := Path(folder, "crowd.toml")).write_text(crowd())
        (large := Path(folder, "armada.toml")).write_text(armada())
        subjects = {
            "empty": ([sys.executable, "-c", EMPTY_APP],),
            "dogfight": ([*PROGRAM, "play", "dogfight"], (), True),
            "large": ([*PROGRAM, "play", large], (), True),
            "fog": ([*PROGRAM, "play", crowded],),
            "players": ([*PROGRAM, "play", crowded], ("v",)),
        }
        runs = [{name: session(*subject) for name, subject in subjects.items()} for _ in range(RUNS)]
        empty, dogfight, large, fog, players = (
            {key: min(run[name][key] for run in runs) for key in runs[0][name]} for name in subjects
        )
        app = "an empty Textual app"
        yield Ratio("A cursor step", dogfight["step"], app, empty["step"], 2)
        yield Ratio("A cursor step's output", dogfight["bytes"], "", 0, 600, "bytes")
        yield Ratio("Output in an idle second", dogfight["idle"], "", 0, 0, "bytes")
        yield Ratio("Memory", dogfight["memory"], app, empty["memory"], 2, "MB")
        yield Ratio("A cursor step, 1,000 figures on 2000×2000", large["step"], "dogfight", dogfight["step"], 1.5)
        yield Ratio("A move, 1,000 figures on 2000×2000", large["move"], "dogfight", dogfight["move"], 1.5)
        yield Ratio("A cursor step, fog and 200 figures", fog["step"], "dogfight", dogfight["step"], 1.5)
        yield Ratio("The same, in the players' view", players["step"], "dogfight", dogfight["step"], 1.5)
