"""A game in memory, driven by typed lines as any seat would drive it."""

import tempfile
from pathlib import Path

import pytest
import tomli_w

from sw_console.engine.journal import MemoryJournal
from sw_console.engine.patch import plain
from sw_console.store.scenarios.loading import FileReader, read_scenario
from sw_console.table.dispatcher import Dispatcher
from sw_console.table.event_text import event_text
from sw_console.table.table import Table, opening_entry

ROOT = Path(__file__).parent.parent
SCENARIOS = sorted((ROOT / "scenarios").glob("*/*.toml"))
D6_SCENARIOS = [path for path in SCENARIOS if path.parent.name == "d6"]
SPACE = {"setting": "space", "width": 60, "height": 60, "terrain": "easy"}
SURFACE = {"setting": "surface", "width": 60, "height": 60, "terrain": "easy"}
SKY = {"setting": "atmosphere", "width": 60, "height": 60, "terrain": "easy", "square": 50}


def shipped(name):
    return next(path for path in SCENARIOS if path.stem == name)


def figure(id, template, side, at=None, facing="N", **more):
    place = {"at": list(at), "facing": facing} if at else {}
    return {"id": id, "template": template, "side": side, **place, **more}


def scenario_text(*figures, map=SPACE, options=None, **more):
    """Return a D6 scenario's TOML. Nobody dodges and a wild 1 counts, unless `options` says otherwise."""
    options = {"react": "never", "wild_one": "count"} | (options or {})
    data = {"game": "d6", "title": "Test", "options": options, "figures": list(figures), **more}
    return tomli_w.dumps(data | ({"map": map} if map else {}))


class Game:
    def __init__(self, source, seed=1):
        """Begin a campaign from `source`, which is a scenario's path or its text."""
        with tempfile.TemporaryDirectory() as folder:
            path = source if isinstance(source, Path) else Path(folder, "test.toml")
            if path is not source:
                path.write_text(source, encoding="utf-8")
            campaign = read_scenario(path, seed)
        self.table = Table(MemoryJournal(opening_entry(campaign), campaign), FileReader)
        self.dispatcher = Dispatcher(self.table)
        self.events = []
        """Those of the last `do`."""

    @property
    def state(self):
        return self.table.campaign.scene.state

    def view(self, seat):
        return self.table.context(seat).view

    def do(self, *lines, seat="gm"):
        """Send lines, each of which must be accepted, and return the last one's `data`."""
        self.events = []
        for line in lines:
            reply = self.dispatcher.send(seat, line)
            if reply.refusal:
                pytest.fail(f"{line}: {reply.refusal.kind}: {reply.refusal.message}")
            self.events += reply.events
        self.text = "\n".join([*(event_text(self.table.game, event) for event in self.events), *reply.lines])
        return plain(reply.data)

    def refused(self, line, kind="illegal", seat="gm"):
        """Send a line that must be refused and change nothing, and return the message."""
        before = self.table.campaign
        refusal = self.dispatcher.send(seat, line).refusal
        assert refusal, f"{line} was accepted"
        assert refusal.kind == kind, refusal.message
        assert self.table.campaign is before
        return refusal.message

    def status(self, id="", seat="gm"):
        return self.do(f"status {id}", seat=seat)


def battle(*figures, seed=1, **more):
    return Game(scenario_text(*figures, **more), seed)
