"""A move among 200 figures, from the sender's socket to the last seat's, with eight seats joined and with one."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any
from unittest import mock

import tomli_w

from benchmarks import Ratio
from sw_console.net import protocol
from sw_console.net.socket_address import VARIABLE, connect_to_host

FIGURES, MOVES = 200, 40
EIGHT = ("r0", "r1", "r2", "r3", "e0", "e1", "table", "gm")
"""They have four different views."""


def _scenario() -> str:
    figures = [
        {"id": f"{side[0]}{number}", "template": template, "side": side, "speed": "cruise", "facing": facing}
        | {"at": [2 + number * 2, row]}
        for side, template, row, facing in (("rebels", "x-wing", 150, "N"), ("empire", "tie-fighter", 50, "S"))
        for number in range(FIGURES // 2)
    ]
    board = {"setting": "space", "width": 220, "height": 200}
    return tomli_w.dumps({"game": "d6", "title": "Seats", "seed": 1, "map": board, "figures": figures})


class _Seat:
    def __init__(self, connection: socket.socket, name: str, *, screen: bool = True) -> None:
        self.socket, self.lines = connection, connection.makefile("rb")
        connection.sendall(protocol.encode({"hello": protocol.Hello(name, screen=screen)._asdict()}))
        self.lines.readline()

    def send(self, line: str) -> None:
        self.socket.sendall(protocol.encode(protocol.send_message([line], None, "")))

    def reply(self) -> Any:
        while "reply" not in (message := json.loads(self.lines.readline())):
            pass
        assert "refusal" not in message["reply"], message
        return message["reply"]

    def close(self) -> None:
        self.lines.close()
        self.socket.close()


def _connection(campaign: Path) -> socket.socket:
    deadline = time.monotonic() + 60
    while not (connection := connect_to_host(campaign)):
        assert time.monotonic() < deadline, "the host did not start"
        time.sleep(0.05)
    return connection


def _moves(campaign: Path, names: Sequence[str]) -> tuple[float, int]:
    """The median time in milliseconds, and the most bytes that a seat got for one move."""
    times, sizes = [], []
    with contextlib.ExitStack() as stack:
        gm = stack.enter_context(contextlib.closing(_Seat(_connection(campaign), "gm", screen=False)))
        seats = [stack.enter_context(contextlib.closing(_Seat(_connection(campaign), name))) for name in names]
        for _move in range(MOVES):
            for seat in seats:  # a reply comes after every update that was due
                seat.send("help say")
                seat.reply()
            started = time.perf_counter()
            gm.send("move r0 cruise 4")
            updates = [seat.lines.readline() for seat in seats]
            times.append((time.perf_counter() - started) * 1000)
            assert all(b'"r0","at"' in update for update in updates)
            sizes += map(len, updates)
            gm.reply()
            gm.send("undo")
            gm.reply()
    return median(times), max(sizes)


def measure() -> Iterator[Ratio]:
    program = [sys.executable, "-m", "sw_console"]
    with tempfile.TemporaryDirectory(dir="/tmp") as name, mock.patch.dict(os.environ, {VARIABLE: name}):
        scenario, campaign = Path(name, "seats.toml"), Path(name, "seats")
        scenario.write_text(_scenario())
        subprocess.run(
            [*program, "run", scenario, "--save", campaign],
            input=b"initiative rebels\n",
            capture_output=True,
            check=True,
        )
        with subprocess.Popen([*program, "host", campaign], stdout=subprocess.DEVNULL) as host:
            try:
                runs = [(_moves(campaign, EIGHT[:1]), _moves(campaign, EIGHT)) for _run in range(3)]
            finally:
                host.terminate()
    one, eight = (min(run[each][0] for run in runs) for each in (0, 1))
    yield Ratio("A move reaches the last of 8 seats, among 200 figures", eight, "one seat", one, 3)
    yield Ratio("That move, for each seat", max(run[1][1] for run in runs), "2 KB", 2000, 1, "bytes")
