"""The compendium, in a real pty: what it adds to start-up, and a key in its search against a cursor step.

Keys are in CPU time. A key's cost is the median over several searches, typed a letter at a time.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator

from benchmarks import Ratio
from benchmarks.maps import Unwatched
from tests.terminal import PROGRAM

SEARCHES = ("blaster", "wookiee", "weapon cost<500")


def loaded_at_start() -> int:
    """Return how many of the compendium's modules a campaign has imported once it has taken a command."""
    command = [sys.executable, "-X", "importtime", "-m", "sw_console", "run", "dogfight"]
    imports = subprocess.run(command, input="initiative\n", capture_output=True, text=True, check=True).stderr
    return imports.count("d6.compendium")


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SW_CONSOLE_SAVES"] = folder
        yield Ratio("The compendium's modules that are loaded at start-up", loaded_at_start(), "", 0, 0, "modules")
        with Unwatched(*PROGRAM, "play", "dogfight") as terminal:
            step = terminal.first_cursor_steps()
            keys = []
            for search in SEARCHES:
                terminal.cost("B", 0.7)
                terminal.rest()
                keys += [terminal.cost(letter)[0] for letter in search]
                terminal.cost("escape", 0.7)
        yield Ratio("A key in the compendium's search", statistics.median(keys), "a cursor step", step, 2)
