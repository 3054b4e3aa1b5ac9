"""A recording of the real screen, in asciicast version 2. The console runs with no terminal, and is read each step."""

import asyncio
import json
from collections.abc import Callable, Iterator
from typing import Any

from rich.color import ColorSystem
from rich.segment import Segment
from textual.pilot import Pilot

from sw_console.engine.errors import LoadError
from sw_console.export.recap import Recap
from sw_console.i18n.text import clean
from sw_console.present.text import Line, Span
from sw_console.tui.replay.replay_seat import ReplaySeat
from sw_console.tui.replay.screen import Replay
from sw_console.tui.widgets.canvas import Canvas

SHORTEST_PAUSE, LONGEST_PAUSE = 0.6, 2.5
"""Seconds. Bots take none, and people take minutes."""
_LAST_PAUSE = 4.0
_BEGIN = "\x1b[?25l\x1b[0m\x1b[2J"
Row = list[Segment]


def _changes(y: int, old: Row, new: Row) -> str:
    """Return the escape codes that redraw a row from its first changed segment to its last. Both rows are full."""
    shorter = min(len(old), len(new))
    start = next((index for index in range(shorter) if old[index] != new[index]), shorter)
    same = next((count for count in range(shorter - start) if old[-1 - count] != new[-1 - count]), shorter - start)
    x = sum(segment.cell_length for segment in new[:start])
    texts = [
        style.render(clean(text), color_system=ColorSystem.EIGHT_BIT) if style else clean(text)
        for text, style, _control in new[start : len(new) - same]
    ]
    return f"\x1b[{y + 1};{x + 1}H{''.join(texts)}" if texts else ""


class _Recorder(Replay):
    """A replay that writes its screen down. It shows no keys, nor a timeline, since a cast's player has its own."""

    def __init__(self, recap: Recap, write: Callable[[str], object]) -> None:
        super().__init__(ReplaySeat(recap.timeline, recap.seat, recap.indexes.start))
        self.no_color = False
        self._recap, self._write = recap, write
        self._rows: list[Row] = []
        self._is_capturing = False
        self._arranged: tuple[object, ...] = ()
        self.failure: OSError | None = None

    @property
    def can_draw(self) -> bool:
        """Return True only for a frame. A map that was drawn while the panes settled would scroll by chance."""
        return self._is_capturing

    def _footer(self, width: int) -> Line:
        return [Span(f" {self._recap.title} · {self._when()}", "dim")]

    def _log_controls(self, width: int) -> Line:
        return ()

    def _notice(self) -> tuple[Line, ...]:
        return tuple(self._waiting())

    def _shown(self) -> Iterator[Canvas]:
        return (each for each in self.query(Canvas) if all(node.display for node in each.ancestors_with_self))

    async def _frame(self, pilot: Pilot[Any], laid_out: bool) -> str:
        await asyncio.sleep(0)
        self.repaint()
        regions, laid_out = None, laid_out and self._arranged == self.layout.arranged
        while self._changing or not laid_out:
            self.repaint()
            await pilot.pause()
            before, regions = regions, [each.region for each in self._shown()]
            laid_out = not self._changing and all(regions) and regions == before
        self._is_capturing, self._arranged = True, self.layout.arranged
        self.repaint()
        rows: list[Row] = [[] for _y in range(self.size.height)]
        for canvas in sorted(self._shown(), key=lambda each: each.region.x):
            for y in range(min(canvas.region.height, len(rows) - canvas.region.y)):
                rows[canvas.region.y + y] += canvas.render_line(y)
        self._is_capturing = False
        old, self._rows = self._rows or [[] for _row in rows], rows
        return "".join(_changes(y, *pair) for y, pair in enumerate(zip(old, rows, strict=True)))

    def _emit(self, seconds: float, text: str) -> None:
        self._write(json.dumps([round(seconds, 3), "o", text], ensure_ascii=False) + "\n")

    async def _play(self, pilot: Pilot[Any]) -> None:
        seat, clock = self.replay_seat, 0.0
        self._emit(clock, _BEGIN + await self._frame(pilot, False))
        last, desk = seat.step.stamp.time, self.desk
        while (index := seat.timeline.beside(seat.index, seat.name, 1)) and index in self._recap.indexes:
            seat.forward()
            if text := await self._frame(pilot, self.desk is desk and not self._changing):
                pause = (seat.step.stamp.time - last).total_seconds()
                clock += max(SHORTEST_PAUSE if clock else LONGEST_PAUSE, min(LONGEST_PAUSE, pause))
                last = seat.step.stamp.time
                self._emit(clock, text)
            desk = self.desk
        self._emit(clock + _LAST_PAUSE, f"\x1b[{self.size.height};1H\x1b[0m\x1b[?25h\r\n")

    async def drive(self, pilot: Pilot[Any]) -> None:
        try:
            await self._play(pilot)
        except OSError as error:  # a full disk or a closed pipe is no fault of the screen's
            self.failure = error
        self.exit()


def record(recap: Recap, size: tuple[int, int], write: Callable[[str], object]) -> None:
    """Write a recording through `write`, a line at a time. Raises OSError or LoadError."""
    recorder = _Recorder(recap, write)
    header = {
        "version": 2,
        "width": size[0],
        "height": size[1],
        "timestamp": int(recorder.replay_seat.step.stamp.time.timestamp()),
        "title": f"{recap.title} · {recap.byline}",
        "env": {"TERM": "xterm-256color"},
    }
    write(json.dumps(header, ensure_ascii=False) + "\n")
    recorder.run(headless=True, size=size, auto_pilot=recorder.drive)
    if recorder.failure:
        raise recorder.failure
    if recorder.crash_report:
        raise LoadError("", recorder.crash_report)
