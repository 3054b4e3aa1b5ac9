"""Seats in a browser: the first load, a move among 200 figures, and the GM's keys with twelve pages connected.

The pages are clients that speak the protocol, so that no browser's own work is measured. Bytes are counted before
compression. A key, and a move, is the median CPU time of every thread of the console, in a real pty.
"""

import asyncio
import contextlib
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import Ratio
from benchmarks.maps import Unwatched
from benchmarks.seats import _scenario
from sw_console.net.links import LinksFile, served_address
from sw_console.web.server import PAGE_FOLDER
from tests.net.hosting import program, until
from tests.terminal import PROGRAM
from tests.web.serving import client

SEATS = (*(f"r{number}" for number in range(7)), *(f"e{number}" for number in range(4)), "table")
MOVES = 5


def _step(terminal: Unwatched) -> float:
    return statistics.median(terminal.cost(key)[0] for key in ("\x1b[C", "\x1b[D") * 15)


def _move(terminal: Unwatched) -> float:
    """Return the CPU time of the enter that moves a figure, until every page has been sent the move."""
    terminal.press(":move r0 cruise 4")
    terminal.settle(0.4)
    return terminal.cost("\r", quiet=0.8)[0]


def _undo(terminal: Unwatched) -> None:
    terminal.press("u")
    terminal.settle(0.8)


def _moves(terminal: Unwatched) -> float:
    """Return the median CPU time of the move. It is undone between times, and the last one stands."""
    times = [_move(terminal)]
    for _count in range(MOVES - 1):
        _undo(terminal)
        times.append(_move(terminal))
    return statistics.median(times)


async def _with_pages(terminal: Unwatched, campaign: Path) -> tuple[int, int, float, float]:
    """Return the bytes of a page's first messages, the most for a move, and the times of a step and of that move."""
    async with contextlib.AsyncExitStack() as stack:
        links = (LinksFile(campaign).link_for(seat, served_address(campaign)) for seat in SEATS)
        pages = [await stack.enter_async_context(client(link)) for link in links]
        for page in pages:
            await page.send("look", west=0, north=128, columns=48, rows=48, pane=44, main=44)
            await page.catch_up()
        first = max(len("".join(page.received).encode()) for page in pages)
        terminal.settle(0.5)
        step = _step(terminal)
        move = _moves(terminal)
        _undo(terminal)
        for page in pages:
            await page.catch_up()
            page.received.clear()
        _move(terminal)
        for page in pages:
            await page.catch_up()
        assert all(page.models["map"]["figures"]["r0"]["at"] == [2, 146] for page in pages)
        return first, max(len("".join(page.received).encode()) for page in pages), step, move


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as name:
        scenario, campaign = Path(name, "seats.toml"), Path(name, "seats")
        scenario.write_text(_scenario())
        program("run", scenario, "--save", campaign, input="initiative rebels\n")
        with Unwatched(*PROGRAM, "play", campaign, "--web", "127.0.0.1:0") as terminal:
            until(lambda: terminal.settle(0.2) or served_address(campaign))
            _move(terminal)
            _undo(terminal)
            step_alone, move_alone = _step(terminal), _moves(terminal)
            _undo(terminal)
            first, patch, step, move = asyncio.run(_with_pages(terminal, campaign))
    files = sum(each.stat().st_size for each in PAGE_FOLDER.iterdir())
    yield Ratio("A page's first load, among 200 figures", files + first, "200 KB", 200_000, 1, "bytes")
    yield Ratio("A move among them, for each page", patch, "2 KB", 2000, 1, "bytes")
    yield Ratio("A cursor step at the console, with 12 pages", step, "none", step_alone, 1.3)
    yield Ratio("A move there, with the work for all 12 pages", move, "none", move_alone, 1.3)
