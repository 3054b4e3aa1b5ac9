"""Who would win from here: the console asks `simulate`, in other processes, and charts the totals as they come."""

import asyncio
import contextlib
import json
import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from sw_console.engine.errors import Refusal
from sw_console.engine.event import GM
from sw_console.i18n.language import current_language
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.intents import Action
from sw_console.table.commands.basic import read_line
from sw_console.table.commands.simulate import GAMES, Simulate
from sw_console.table.simulation import bar_text, chart
from sw_console.tui.console.console import Console
from sw_console.tui.console.feature import Feature
from sw_console.tui.widgets.menu import Menu

_POLL_SECONDS = 0.3
_LONGEST_REPLY = 1 << 24


class SimulationFeature(Feature):
    def __init__(self, console: Console, folder: Path | None) -> None:
        self.console = console
        self._folder = folder
        self.task: asyncio.Task[None] | None = None

    @property
    def _allowed(self) -> bool:
        """Return whether the view is the GM's. On any other, the chances would hint at secrets."""
        return self._folder is not None and self.console.context.seat == GM

    def menu_items(self) -> Sequence[Item]:
        item = Item(_("Who would win?"), _("Bots play it out from here, many times."), partial(self._open, GAMES))
        return [item] if self._allowed else []

    def action_for_command(self, line: str) -> Action | None:
        with contextlib.suppress(Refusal):
            if isinstance(command := read_line(line, self.console.context), Simulate):
                refusal = partial(
                    self.console.notify_user, _("The chances are only for a screen that shows all secrets.")
                )
                return partial(self._open, command.games) if self._allowed else refusal
        return None

    def _open(self, games: int) -> None:
        data: dict[str, Any] = {"games": 0}
        menu = Menu(_("Who would win?"), lambda: self._items(data), foot=_("Working…"), searchable=False)
        self.console.open_menu(menu)
        self.task = asyncio.create_task(self._follow(menu, data, games))

    def _items(self, data: dict[str, Any]) -> list[Item]:
        width = max(5, min(30, self.console.size.width - 50))
        return [Item(row.label, "" if row.share is None else bar_text(row, width)) for row in chart(data)] or [
            Item("", data.get("problem") or _("The bots are playing the first games."))
        ]

    async def _follow(self, menu: Menu, data: dict[str, Any], games: int) -> None:
        """Run the simulation and chart its totals, until it is done or its menu is closed."""
        command = (
            "-P",
            "-m",
            "sw_console",
            "simulate",
            "--progress",
            "--games",
            str(games),
            "--lang",
            current_language(),
        )
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, *command, "--", str(self._folder and self._folder.resolve())),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            limit=_LONGEST_REPLY,
        )
        assert process.stdout
        try:
            with contextlib.suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, 10)  # the table comes first
            while menu in self.console.menus and not process.stdout.at_eof():
                with contextlib.suppress(TimeoutError):
                    self._show_progress(
                        await asyncio.wait_for(process.stdout.readline(), _POLL_SECONDS), menu, data, games
                    )
        finally:
            if not process.stdout.at_eof():
                with contextlib.suppress(ProcessLookupError):
                    process.kill()
            await process.wait()

    def _show_progress(self, line: bytes, menu: Menu, data: dict[str, Any], games: int) -> None:
        text = clean(line.decode(errors="replace")).strip()
        if text.startswith("{"):
            data.update(json.loads(text))
            menu.foot = _("Working: {done} of {games}").format(done=data["games"], games=games)
        elif text:
            data.update(games=0, problem=text.removeprefix(f"{self._folder and self._folder.resolve()}: "))
        else:
            menu.foot = _("± is the margin of error, at 95% confidence.") if data["games"] else " "
        menu.reload()
        self.console.repaint()
