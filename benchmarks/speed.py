"""The console in a real pty, beside an empty Textual app in the same run. Each figure is the best of several runs."""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.support import figure, scenario_text
from tests.terminal import PROGRAM, Terminal

RUNS = 5
BASES = {"empty app": "empty app", "dogfight": "empty app", "frigate-duel": "empty app", "trafalgar": "frigate-duel"}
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
    """Emulating the screen would take longer than drawing it."""

    def show(self, data):
        self.last_byte = time.perf_counter() if data else getattr(self, "last_byte", 0)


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


def measure(command, keys=()):
    started = time.perf_counter()
    with Unwatched(*command) as terminal:
        terminal.until(lambda: b"Round 1" in terminal.output or b"Turn 1" in terminal.output)
        start = terminal.last_byte - started
        terminal.settle(1)
        for key in keys:
            terminal.press(key)
            terminal.settle(0.7)
        steps = []
        for key in ["right", "down", "left", "up"] * 5:
            before, pressed = len(terminal.output), time.perf_counter()
            terminal.press(key)
            terminal.until(lambda before=before: len(terminal.output) > before)
            terminal.settle(0.05)
            steps.append((terminal.last_byte - pressed, len(terminal.output) - before))
        pages = int(Path(f"/proc/{terminal.process.pid}/statm").read_text().split()[1])
        return {
            "start, ms": start * 1000,
            "step, ms": statistics.median(seconds for seconds, _ in steps) * 1000,
            "step, bytes": statistics.median(size for _, size in steps),
            "idle, bytes": len(terminal.read(1)),
            "memory, MB": pages * os.sysconf("SC_PAGE_SIZE") / 1e6,
        }


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SW_CONSOLE_SAVES"] = folder
        (crowded := Path(folder, "crowd.toml")).write_text(crowd())
        subjects = {
            "empty app": ([sys.executable, "-c", EMPTY_APP], ()),
            "dogfight": ([*PROGRAM, "play", "dogfight"], ()),
            "fog, 200 figures": ([*PROGRAM, "play", crowded], ()),
            "the same, players' view": ([*PROGRAM, "play", crowded], ("v",)),
            "dogfight, choosing a move": (
                [*PROGRAM, "play", "dogfight"],
                (":initiative rebels", "enter", "m", "left", "left"),
            ),
            "frigate-duel": ([*PROGRAM, "play", "frigate-duel"], ()),
            "trafalgar": ([*PROGRAM, "play", "trafalgar"], ()),
        }
        runs = [{name: measure(*subject) for name, subject in subjects.items()} for _ in range(RUNS)]
    best = {name: {key: min(run[name][key] for run in runs) for key in runs[0][name]} for name in subjects}
    print(f"{'':26}" + "".join(f"{key:>18}" for key in best["empty app"]))
    for name, row in best.items():
        base = best[BASES.get(name, "dogfight")]
        cells = (f"{value:.1f}" + (f" ({value / base[key]:.2f}×)" if base[key] else "") for key, value in row.items())
        print(f"{name:26}" + "".join(f"{cell:>18}" for cell in cells))
    print("Ratios: dogfight and frigate-duel to the empty app, trafalgar to frigate-duel, the rest to dogfight.")


if __name__ == "__main__":
    main()
