"""The galaxy: what the atlas adds to start-up, a key in its search in a real pty, and the cost of passing time.

Keys are in CPU time, and the median over several searches. Passing time is the best of several runs, in memory.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

from benchmarks import Ratio
from benchmarks.maps import Unwatched
from tests.games.d6.galaxy.crew import freighter
from tests.terminal import PROGRAM

SEARCHES = ("tatooine", "outer rim")
RUNS = 5
_COUNT_OPENED = """
import sys
from sw_console.cli import main
sys.addaudithook(lambda event, args: event == "open" and "data/galaxy" in str(args[0]) and print("OPENED"))
main(["run", "dogfight"])
"""


def files_read_at_start() -> int:
    """Return how many of the galaxy's data files a campaign has opened once it has taken a command."""
    command = [sys.executable, "-c", _COUNT_OPENED]
    return subprocess.run(command, input="initiative\n", capture_output=True, text=True, check=True).stdout.count(
        "OPENED"
    )


def passing(length: str) -> float:
    """Return the milliseconds that time takes to pass for a crew in port, with a debt, a job and a wound."""
    costs = []
    for _run in range(RUNS):
        game = freighter()
        game.do("debt 25000 Jabba", "job bespin", "haul mule 1", "set dok condition wounded", "time 1h")
        start = time.process_time()
        game.do(f"time {length} stop=no")
        costs.append(time.process_time() - start)
    return min(costs) * 1000


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SW_CONSOLE_SAVES"] = folder
        yield Ratio("The atlas's files that are read at start-up", files_read_at_start(), "", 0, 0, "files")
        with Unwatched(*PROGRAM, "play", "dogfight") as terminal:
            step = terminal.first_cursor_steps()
            keys = []
            for search in SEARCHES:
                for key in ("j", "enter"):
                    terminal.cost(key, 1.5)
                    terminal.rest()
                keys += [terminal.cost(letter)[0] for letter in search]
                terminal.cost("escape", 0.7)
        yield Ratio("A key in the atlas's search", statistics.median(keys), "a cursor step", step, 3)
    yield Ratio("A year passing", passing("368d"), "five weeks", passing("5w"), 12)
