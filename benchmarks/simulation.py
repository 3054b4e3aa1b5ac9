"""Starting, `run` and `simulate`, beside the time that an empty Textual app takes to draw its first screen."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import Ratio, best_of
from benchmarks.maps import EMPTY_APP, Unwatched, armada
from tests.terminal import PROGRAM

EMPTY = "the empty app's start"


def drawn(*command):
    with Unwatched(*command) as terminal:
        terminal.until(lambda: b"Round 1" in terminal.output)


def finished(arguments, input=""):
    subprocess.run([*PROGRAM, *arguments.split()], input=input, text=True, capture_output=True, check=True)


def in_turn(runs, *works):
    """The least time of each. They take turns, so that a slow spell of the machine falls on all of them."""
    return map(min, zip(*([best_of(1, work) for work in works] for _ in range(runs)), strict=True))


def measure():
    start = partial(drawn, sys.executable, "-c", EMPTY_APP)
    lines = ("status", "initiative rebels")
    scripts = (partial(finished, "run dogfight", line) for line in lines)
    with tempfile.TemporaryDirectory() as folder:
        (large := Path(folder, "armada.toml")).write_text(armada())
        consoles = (partial(drawn, *PROGRAM, "play", each) for each in ("dogfight", large))
        empty, play, crowded, *runs = in_turn(9, start, *consoles, *scripts)
    yield Ratio("Start to a drawn map", play, EMPTY, empty, 1.6)
    yield Ratio("The same with 1,000 figures", crowded, EMPTY, empty, 2.5)
    for line, run in zip(lines, runs, strict=True):
        yield Ratio(f"`run` with `{line}`", run, EMPTY, empty, 1)
    games = ("dogfight --games 200 --jobs 1", "monopoly --games 1000 --jobs 1", "dogfight --games 200 --jobs 2")
    empty, one, cards, two = in_turn(2, start, *(partial(finished, f"simulate {each} --seed 1") for each in games))
    yield Ratio("200 games of `dogfight`, one job", one, EMPTY, empty, 60)
    on_foot = best_of(1, partial(finished, "simulate docking-bay --games 200 --jobs 1 --seed 1"))
    yield Ratio("200 games of `docking-bay`, one job", on_foot, EMPTY, empty, 180)
    yield Ratio("1,000 games of `monopoly`, one job", cards, EMPTY, empty, 30)
    yield Ratio("200 games of `dogfight`, two jobs", two, "one job", one, 0.6)
