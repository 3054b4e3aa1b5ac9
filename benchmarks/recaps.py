"""Recaps of a crowd under fog: the HTML, with its pictures, against the Markdown. Each figure is the best of two."""

import contextlib
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import Ratio
from sw_console.export.html import page
from sw_console.export.markdown import markdown
from sw_console.export.recap import Recap
from sw_console.export.timeline import Timeline
from tests.export.played import playing
from tests.support import figure, scenario_text

FIGURES, COMMANDS = 400, 150


def crowd():
    rows = [
        "".join("#" if (x % 10 == 0) != (y % 10 == 0) and 5 not in (x % 10, y % 10) else "." for x in range(80))
        for y in range(50)
    ]
    places = [(x, y) for y in range(1, 50, 2) for x in range(1, 80, 4)][:FIGURES]
    kinds = [("rebel-soldier", "rebels"), ("stormtrooper", "empire")]
    figures = [figure(f"f{number}", *kinds[number % 3 > 0], at) for number, at in enumerate(places)]
    return scenario_text(*figures, map={"setting": "surface", "fog": True, "rows": rows}, gm_sides=["empire"])


def _milliseconds(folder, write):
    started = time.process_time()
    with contextlib.closing(Timeline(folder)) as timeline:
        "".join(write(Recap(timeline, "table", "", timeline.session("all"))))
    return (time.process_time() - started) * 1000


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "crowd"
        with playing(folder, crowd()) as game:
            game.do(f"auto {COMMANDS}")
        html, text = (min(_milliseconds(folder, write) for _run in range(2)) for write in (page, markdown))
    yield Ratio("An HTML recap of 400 figures under fog", html, "its Markdown", text, 3)
