"""A campaign of 100,000 entries beside a new one: opening it, a command in it, and going to an entry in replay.

And undo in a campaign of 50 scenes beside one of 5. `python -m benchmarks.journal` measures only that.
"""

import asyncio
import multiprocessing
import os
import random
import shutil
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from itertools import cycle
from pathlib import Path
from unittest import mock

from attrs import evolve

from benchmarks import Ratio
from sw_console.cli.open_campaign import open_campaign
from sw_console.engine.event import Event
from sw_console.engine.journal import Entry
from sw_console.store.campaigns import saves_folder
from sw_console.store.journal import entries
from sw_console.table.host import Host
from sw_console.tui.launcher.choices import Start
from tests.terminal import PROGRAM, Terminal

ENTRIES, SCENES, SESSIONS = 100_000, 40, 20
RUNS = 5
UNDO_ENTRIES, UNDOS = 5_000, 500
_PLAYED = ("docking-bay", "frigate-duel", "monopoly", "dogfight")


def _start(name: str, folder: Path | None = None):
    return open_campaign(Start(saves_folder.find(name), folder, seed=3, bots="none"), always_save=False).dispatcher


def _fight(name: str):
    session = _start(name)
    session.send("gm", "auto 200")
    journal = session.table.journal
    return [(journal.entry(number), journal.position(number).scene) for number in range(journal.head.number + 1)]


def build(folder: Path, count: int = ENTRIES) -> None:
    """Each scene is a real game of the bots', played over and over, with an undo in every hundred entries.

    It ends an hour ago, in a new `dogfight`.
    """
    fights, luck = cycle([_fight(name) for name in _PLAYED]), random.Random(1)
    began = entries.now() - timedelta(weeks=SESSIONS - 1, hours=1)
    with mock.patch("os.fsync"), mock.patch.object(entries, "now", return_value=began) as clock:
        table = _start("dogfight", folder).table
        journal, opening = table.journal, table.campaign.scene
        for visit in range(2, SCENES + 2):
            clock.return_value = began + timedelta(weeks=(visit - 2) * SESSIONS // SCENES)
            id, moves = f"scene-{visit}", cycle(next(fights))
            while (last := journal.head.number) < (visit - 1) * count // SCENES - 1:
                if journal.campaign.current == id == journal.position(last - 1).current and luck.random() < 0.01:
                    undo = Entry(last + 1, command="undo", events=(Event("rewound"),), restores=last - 1, redo=last)
                    journal.append(undo, journal.position(last - 1))
                    continue
                entry, scene = next(moves)
                scenes = {**journal.campaign.scenes, id: evolve(scene, visit=visit)}
                campaign = evolve(journal.campaign, current=id, scenes=scenes)
                journal.append(entry._replace(number=last + 1, undo=last, cause=None), campaign)
        scenes = {**campaign.scenes, "last": evolve(opening, visit=SCENES + 2)}
        entry = Entry(journal.head.number + 1, events=(Event("scene", {"title": opening.title}),))
        journal.append(entry, evolve(campaign, current="last", scenes=scenes))
        journal.close()


class _Metered(Terminal):
    def show(self, data):
        """Emulating the screen would take longer than drawing it."""

    @property
    def busy(self) -> float:
        """Milliseconds of CPU so far, in all its threads."""
        tasks = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in tasks) / 1e6

    @property
    def memory(self) -> float:
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def wait_for(self, text: bytes) -> float:
        self.until(lambda: text in self.output)
        return self.busy


def _open(*arguments) -> tuple[float, float]:
    with _Metered(*PROGRAM, *arguments) as terminal:
        busy = terminal.wait_for(b"Round 1")
        terminal.settle(1)
        return busy, terminal.memory


def _commands(*folders: Path) -> list[float]:
    """For each, the mean over some 1,500 entries of play and undo, checkpoints included. They take turns."""
    sessions = [open_campaign(Start(folder), always_save=True).dispatcher for folder in folders]

    def play(session) -> tuple[float, int]:
        journal = session.table.journal
        first, started = journal.head.number, time.process_time()
        for line in ("auto 100", "undo"):
            session.send("gm", line)
        return (time.process_time() - started) * 1000, journal.head.number - first

    _imports, *turns = [[play(session) for session in sessions] for _turn in range(16)]
    for session in sessions:
        session.table.journal.close()
    return [sum(cost for cost, _count in own) / sum(count for _cost, count in own) for own in zip(*turns, strict=True)]


def _seeks(folder: Path) -> list[float]:
    """From the key to the finished screen, which is nearly always of another scene, and often of another game."""
    costs = []
    with _Metered(*PROGRAM, "replay", folder) as terminal:
        terminal.wait_for(b"Round 1")
        for number in [ENTRIES, *random.Random(2).sample(range(ENTRIES), 15)]:
            terminal.press("#", str(number))
            terminal.settle(0.5)
            before, seen = terminal.busy, len(terminal.output)
            terminal.press("enter")
            terminal.until(lambda seen=seen: b"Session" in terminal.output[seen:])
            terminal.settle(0.5)
            costs.append(terminal.busy - before)
    return costs


def _build_for_undo(folder: Path, scenes: int) -> None:
    """Play so many scenes of `docking-bay` with 5,000 entries in all, each of which undoes by itself."""
    with mock.patch("os.fsync"):
        session = _start("docking-bay", folder)
        for scene in range(scenes):
            lines = [f"set kessa credits {number}" for number in range(1, UNDO_ENTRIES // scenes)]
            for line in ["scene docking-bay", *lines] if scene else lines:
                assert session.send("gm", line).refusal is None, line
        session.table.journal.close()


def _peak_memory() -> float:
    """Return the most MB that this process has held."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1000


def _undos(folder: Path, hosted: bool) -> tuple[float, float]:
    """Open a campaign and undo 500 commands. Return the CPU ms of each undo, and the process's peak memory.

    With `hosted`, the GM's seat and a player's are taken, and the log of each starts again after every undo.
    """
    session = open_campaign(Start(folder), always_save=True).dispatcher

    async def undo() -> float:
        host = Host(session)
        gm, player = host.seat("gm"), host.seat("kessa")
        for seat in (gm, player) if hosted else ():
            await seat.join(lambda update: None)
        started = time.process_time()
        for _undo in range(UNDOS):
            reply = await gm.send("undo") if hosted else session.send("gm", "undo")
            assert reply.refusal is None
        return (time.process_time() - started) * 1000 / UNDOS

    return asyncio.run(undo()), _peak_memory()


def measure_undo() -> Iterator[Ratio]:
    """Yield the ratios for undo. Each is the least of three runs, in new processes that take turns."""
    spawn = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as root, ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:

        def run(scenes: int, hosted: bool) -> tuple[float, float]:
            copy = shutil.copytree(Path(root, str(scenes)), Path(root, "copy"), dirs_exist_ok=True)
            return pool.submit(_undos, copy, hosted).result()

        for scenes in (50, 5):
            _build_for_undo(Path(root, str(scenes)), scenes)
        for hosted, name in ((False, "Undo among 50 scenes"), (True, "The same with two seats' logs")):
            runs = [(*run(50, hosted), *run(5, hosted)) for _run in range(3)]
            cost, memory, few_cost, few_memory = map(min, zip(*runs, strict=True))
            yield Ratio(name, cost, "5 scenes", few_cost, 1.5)
            yield Ratio("Its memory", memory, "5 scenes", few_memory, 1.5, "MB")


def measure() -> Iterator[Ratio]:
    """In CPU time, as a disk's sync costs the same at any length."""
    with tempfile.TemporaryDirectory() as root:
        long, new = Path(root, "long"), Path(root, "new")
        build(long)
        _start("dogfight", new).table.journal.close()
        opened = [(*_open("play", long), *_open("play", new)) for _run in range(RUNS)]
        start, memory, new_start, new_memory = map(min, zip(*opened, strict=True))
        yield Ratio("Opening 100,000 entries", start, "a new campaign", new_start, 1.5)
        yield Ratio("Its memory", memory, "a new campaign", new_memory, 1.5, "MB")
        yield Ratio("Going to an entry in replay, the slowest of 16", max(_seeks(long)), "starting", new_start, 1)
        command, new_command = _commands(long, new)
        yield Ratio("A command in it", command, "a new campaign", new_command, 1.2)
    yield from measure_undo()


if __name__ == "__main__":
    for ratio in measure_undo():
        print(f"{ratio.name}: {ratio.value:.2f} {ratio.unit} against {ratio.base:.2f}, {ratio.value / ratio.base:.2f}×")
