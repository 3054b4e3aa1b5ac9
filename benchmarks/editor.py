"""A stroke's preview does not grow with the map, and a quick start and a save grow no faster than it does."""

import time
from collections.abc import Callable, Iterator

from benchmarks import Ratio
from sw_console.engine.journal import MemoryJournal
from sw_console.engine.plugins import load_game
from sw_console.engine.state import Campaign
from sw_console.store.scenarios.loading import FileReader
from sw_console.store.scenarios.scenario_text import scenario_text
from sw_console.table.commands.basic import read_line
from sw_console.table.table import Submission, Table, opening_entry
from sw_console.tui.editor.drafts import from_data


def _cpu(work: Callable[[], object], runs: int) -> float:
    """The least, in milliseconds."""
    times = []
    for _ in range(runs):
        started = time.process_time()
        work()
        times.append((time.process_time() - started) * 1000)
    return min(times)


def _costs(width: int, height: int) -> dict[str, float]:
    scene = from_data(load_game("d6"), "Bench", {"map": {"setting": "surface", "width": width, "height": height}})
    campaign = Campaign("Bench", "bench", {"bench": scene})
    table = Table(MemoryJournal(opening_entry(campaign), campaign), FileReader)

    def start() -> None:
        table.submit(Submission("gm", "generate rooms 1"))
        table.submit(Submission("gm", "generate forest 1"))
        scenario_text(table.campaign.scene)

    costs = {"start": _cpu(start, 3)}
    context = table.context("gm")
    trail = context.view.board.rows[height // 2].index(".", width // 2)
    for name, line in (("line", "draw line wall 3,3 30,20"), ("fill", f"draw fill water {trail},{height // 2}")):
        costs[name] = _cpu(lambda line=line: read_line(line, context).plan(context.view), 10)
    return costs


def measure() -> Iterator[Ratio]:
    small, large = _costs(100, 100), _costs(316, 316)
    against = "a tenth of the map"
    yield Ratio("Two quick starts and the file, on 316×316", large["start"], against, small["start"], 12)
    yield Ratio("The preview of a line, on 316×316", large["line"], against, small["line"], 2)
    yield Ratio("The preview of a fill, on 316×316", large["fill"], against, small["fill"], 12)
