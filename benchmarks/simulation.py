"""`run` and `simulate`, beside the time that an empty Textual app takes to draw its first screen."""

import subprocess
import sys

from benchmarks import Ratio, best_of
from benchmarks.maps import EMPTY_APP
from tests.terminal import PROGRAM, Terminal

EMPTY = "the empty app's start"


def empty_start():
    with Terminal(sys.executable, "-c", EMPTY_APP) as terminal:
        terminal.until(lambda: b"Round 1" in terminal.output)


def timed(runs, *arguments, input=""):
    command = [*PROGRAM, *map(str, arguments)]
    return best_of(runs, lambda: subprocess.run(command, input=input, text=True, capture_output=True, check=True))


def measure():
    empty = best_of(7, empty_start)
    for line in ("status", "initiative rebels"):
        yield Ratio(f"`run` with `{line}`", timed(7, "run", "dogfight", input=line), EMPTY, empty, 1)
    one = timed(1, "simulate", "dogfight", "--games", 200, "--jobs", 1, "--seed", 1)
    yield Ratio("200 games of `dogfight`, one job", one, EMPTY, empty, 60)
    cards = timed(1, "simulate", "monopoly", "--games", 1000, "--jobs", 1, "--seed", 1)
    yield Ratio("1,000 games of `monopoly`, one job", cards, EMPTY, empty, 30)
    two = timed(1, "simulate", "dogfight", "--games", 200, "--jobs", 2, "--seed", 1)
    yield Ratio("200 games of `dogfight`, two jobs", two, "one job", one, 0.6)
