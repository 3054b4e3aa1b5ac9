"""A campaign with 1,000 pages of about 2,000 characters, beside a new one: opening, a command and a search key.

All are CPU time. The keys are pressed in a real pty at 120x40. A search's cost is that of its keys, 60 ms apart; the
last row adds the one search of the log, with scenes and dates, that follows when the typing stops.
"""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import Ratio
from benchmarks.journal import RUNS, _commands, _open, _start
from benchmarks.search import _cpu
from tests.terminal import PROGRAM, Terminal

PAGES = 1000
_TYPED = ("kalo mir", "senta", "vorun ta")


def build(root: Path) -> Path:
    luck = random.Random(1)
    syllables = ["ka", "lo", "mir", "sen", "ta", "vo", "run", "el", "dra", "pi", "os", "ñe"]

    def words(count: int) -> str:
        return " ".join("".join(luck.choices(syllables, k=luck.randint(1, 3))) for _word in range(count))

    (root / "pages").mkdir()
    for number in range(PAGES):
        paragraphs = [words(80), f"> {words(80)}", f"{words(80)} [[page {luck.randrange(PAGES)}]]", words(100)]
        (root / "pages" / f"page {number}.md").write_text("---\ntype: note\n---\n" + "\n\n".join(paragraphs), "utf-8")
    dispatcher = _start("dogfight", root / "full")
    assert not dispatcher.send("gm", f"include {root / 'pages'}").refusal
    assert len(dispatcher.table.campaign.notebook.pages["gm"]) == PAGES
    dispatcher.table.journal.close()
    return root / "full"


def _key_costs(folder: Path) -> tuple[float, float, float]:
    """Return the mean cost of a cursor step, of a key in the search, and of that with the search that follows."""
    with Terminal(*PROGRAM, "play", folder) as terminal:

        def cost_of(keys) -> float:
            before = _cpu([terminal.process])
            for key in keys:
                terminal.press(key)
                terminal.read(5)
                terminal.settle(0.06)
            return _cpu([terminal.process]) - before

        terminal.until("Round 1")
        terminal.settle(12)  # past the snapshot that follows opening
        step = cost_of(["\x1b[C", "\x1b[D"] * 20) / 40
        terminal.press("O")
        terminal.until("Notebook")
        terminal.settle(0.5)
        typing, before = 0.0, _cpu([terminal.process])
        for text in _TYPED:
            typing += cost_of([*text])
            terminal.until("page · ")
            terminal.settle(0.3)
            terminal.press("\x15")
            terminal.settle(0.3)
        keys = sum(map(len, _TYPED))
        return step, typing / keys, (_cpu([terminal.process]) - before) / keys


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as root:
        full, new = build(Path(root)), Path(root, "new")
        _start("dogfight", new).table.journal.close()
        opened = [(_open("play", full)[0], _open("play", new)[0]) for _run in range(RUNS)]
        start, new_start = map(min, zip(*opened, strict=True))
        yield Ratio("Opening a campaign with 1,000 pages", start, "a new campaign", new_start, 1.3)
        step, key, whole = _key_costs(full)
        yield Ratio("A key in its search", key, "a cursor step", step, 3)
        yield Ratio("The same, with the search of the log that follows", whole, "a cursor step", step, 3)
        command, new_command = _commands(full, new)
        yield Ratio("A command in it", command, "a new campaign", new_command, 1.3)
