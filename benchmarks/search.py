"""Searching a whole log for a text that is not in it, and how long a key waits meanwhile.

The short campaign has 5 scenes of 100 entries, and the long one 50. Each screen runs in a real pty. A search costs the
CPU time of the screen and its host, from the first key to the notice that nothing was found. A key's delay is the wall
time from Escape, pressed during a search, to the first byte of the screen's answer.
"""

import contextlib
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from benchmarks import Ratio
from sw_console.cli.open_campaign import open_campaign
from sw_console.store.campaigns import saves_folder
from sw_console.tui.launcher.choices import Start
from tests.terminal import PROGRAM, Terminal

SCENES, ENTRIES_A_SCENE, RUNS = 5, 100, 3
_ESCAPE = b"\x1b[27u"
"""As kitty's protocol sends it. A bare ESC is held back, in case it begins a sequence."""
_SCREENS = {"the console": ("play",), "a joined screen": ("join", "--seat", "rebels"), "replay": ("replay",)}


def build(folder: Path, scenes: int) -> None:
    with mock.patch("os.fsync"):
        session = open_campaign(
            Start(saves_folder.find("dogfight"), folder, seed=3, bots="none"), always_save=True
        ).dispatcher
        for scene in range(1, scenes + 1):
            session.send("gm", "initiative rebels")
            while (number := session.table.journal.head.number) < scene * ENTRIES_A_SCENE:
                session.send("gm", f"say This is line {number} of the table's talk.")
            if scene < scenes:
                assert not session.send("gm", "scene dogfight").refusal
        session.table.journal.close()


def _cpu(processes) -> float:
    """Return the milliseconds of CPU that the processes have used, in all their threads."""
    tasks = [path for each in processes for path in Path(f"/proc/{each.pid}/task").glob("*/schedstat")]
    return sum(int(path.read_text().split()[0]) for path in tasks) / 1e6


@contextlib.contextmanager
def _opened(folder: Path, subcommand: str, *flags: str):
    """Yield a screen that has finished starting, and the processes that work for it."""
    with contextlib.ExitStack() as stack:
        hosts = []
        if subcommand == "join":
            hosts.append(stack.enter_context(subprocess.Popen([*PROGRAM, "host", folder], stdout=subprocess.DEVNULL)))
            stack.callback(hosts[0].terminate)
        terminal = stack.enter_context(Terminal(*PROGRAM, subcommand, folder, *flags))
        terminal.until("Round")
        terminal.press("/")  # the first use loads the command line
        terminal.settle(1)
        terminal.press(_ESCAPE)
        terminal.settle(0.3)
        yield terminal, [terminal.process, *hosts]


def _search_cost(folder: Path, arguments) -> float:
    with _opened(folder, *arguments) as (terminal, processes):
        before = _cpu(processes)
        terminal.press("/zzzz", "enter")
        terminal.until("No step has" if arguments[0] == "replay" else "No more matches")
        return _cpu(processes) - before


def _delay(terminal: Terminal, key) -> float:
    while terminal.read(0):
        pass
    started = time.perf_counter()
    terminal.press(key)
    terminal.read(30)
    return (time.perf_counter() - started) * 1000


def _key_delays(folder: Path, arguments) -> tuple[float, float]:
    """Return the longest delay of Escape during a search, and the longest with nothing going on."""
    searching, idle = [], []
    with _opened(folder, *arguments) as (terminal, _processes):
        for _try in range(8):
            terminal.press("/")
            terminal.settle(0.2)
            idle.append(_delay(terminal, _ESCAPE))
            terminal.settle(0.2)
            terminal.press("/zzzz", *["enter"] * (arguments[0] == "replay"))
            terminal.until(lambda: any(each in terminal.text for each in ("Searching", "No more", "No step")))
            terminal.settle(0.03)
            if "Searching" in terminal.text:
                searching.append(_delay(terminal, _ESCAPE))
            else:
                terminal.press(_ESCAPE)
            terminal.settle(0.2)
    return max(searching, default=0), max(idle)


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as root:
        short, long = Path(root, "short"), Path(root, "long")
        build(short, SCENES)
        build(long, SCENES * 10)
        for name, arguments in _SCREENS.items():
            costs = [[_search_cost(folder, arguments) for folder in (long, short)] for _run in range(RUNS)]
            cost, base = map(min, zip(*costs, strict=True))
            yield Ratio(f"Searching a log ten times as long, in {name}", cost, "the short one", base, 12)
            delay, idle = _key_delays(long, arguments)
            yield Ratio(f"The slowest key during that search, in {name}", delay, "with no search", idle, 5)
