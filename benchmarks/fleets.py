"""The 73 ships of `trafalgar` against the two of `frigate-duel`, in a real pty. Steps are in CPU time."""

import os
import tempfile
from collections.abc import Iterator

from benchmarks import Ratio
from benchmarks.maps import RUNS, session
from tests.terminal import PROGRAM

MOVING = (":initiative british\r", ":next\r", "m", "left")
"""The bot moves first, and then the British choose a helm."""


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SW_CONSOLE_SAVES"] = folder
        for name, keys in (("A cursor step, 73 ships", ()), ("The same, choosing a helm", MOVING)):
            runs = [
                [session([*PROGRAM, "play", each, "--seed", 1], keys)["step"] for each in ("trafalgar", "frigate-duel")]
                for _ in range(RUNS)
            ]
            fleets, duel = map(min, zip(*runs, strict=True))
            yield Ratio(name, fleets, "frigate-duel", duel, 1.5)
