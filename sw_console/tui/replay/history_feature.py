"""The campaign's past, as a part of the host's own console: the "previously", exports and replay."""

import asyncio
import contextlib
import os
import subprocess
import sys
from collections.abc import Coroutine, Sequence
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

from sw_console.engine.errors import LoadError
from sw_console.engine.event import GM, TABLE, Event
from sw_console.i18n.language import current_language
from sw_console.i18n.text import clean
from sw_console.i18n.translate import N_, _
from sw_console.present.forms import Item
from sw_console.present.text import Line, Span
from sw_console.store.journal import entries
from sw_console.store.journal.sessions import PlaySession, last_session
from sw_console.tui.console.console import Console
from sw_console.tui.console.feature import Feature
from sw_console.tui.widgets.menu import Menu

EXPORTS = "exports"
_JUST_BEGUN = timedelta(seconds=30)
"""Bots that were due to act begin the session before the screen is drawn."""
_MESSAGES = "messages.md"
_FORMATS = {
    "md": (N_("Markdown"), N_("A recap to paste into a forum or a chat.")),
    _MESSAGES: (N_("Chat messages"), N_("The same in parts of at most 2,000 characters, as Discord needs.")),
    "html": (N_("Web page"), N_("One file, with a slider that steps the map and the log.")),
    "cast": (N_("Recording"), N_("The screen, for asciinema to play.")),
}


def _is_over(last: PlaySession) -> bool:
    return last.between or entries.now() - last.last >= entries.SESSION_GAP


class HistoryFeature(Feature):
    def __init__(self, console: Console, folder: Path | None) -> None:
        self.console = console
        self._folder = folder.resolve() if folder and console.viewpoint.is_host else None
        self._export_choices = {"seat": TABLE, "session": "last"}
        self._offered = False
        self.tasks: set[asyncio.Task[None]] = set()
        last = self._last()
        if last and last.played and (_is_over(last) or (last.number > 1 and entries.now() - last.began < _JUST_BEGUN)):
            self._start(self._show_previously(unasked=True))

    def _last(self) -> PlaySession | None:
        with contextlib.suppress(LoadError, OSError):  # the folder has been moved
            return last_session(self._folder) if self._folder else None
        return None

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self.tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self.tasks.discard)

    def notice(self) -> Line:
        return [Span(_('The menu, on o, has "Previously…".'), "hint")] if self._offered else []

    def view_changed(self, fresh: bool) -> None:
        self._offered = False
        records = self.console.viewpoint.shown.records
        if self._folder and not fresh and records and records[-1] == Event("session"):
            self._start(self._show_previously())

    def menu_items(self) -> Sequence[Item]:
        if not (last := self._last()):
            return ()
        return [
            Item(_("Previously…"), _("The last session in a few lines."), self._show_previously),
            Item(_("Export…"), _("A recap or a recording, for the players."), partial(self._open_exports, last)),
            Item(_("Replay"), _("Watch this session again."), self._replay),
        ]

    async def _show_previously(self, *, unasked: bool = False) -> None:
        from sw_console.export.previously import previously

        console, last, self._offered = self.console, self._last(), False
        if not (last and self._folder):
            return
        session = last.number if _is_over(last) else max(1, last.number - 1)
        try:
            items = await asyncio.to_thread(previously, self._folder, session, notes=console.context.seat == GM)
        except (LoadError, OSError) as error:
            console.notify_user(str(error), "bad")
        else:
            if unasked and (console.menus or console.prompt.text or console.desk.busy):  # it would take their keys
                self._offered = True
            else:
                console.open_menu(Menu(_("Previously…"), lambda: items, foot=" "))
        console.repaint()

    def _command(self, *arguments: str) -> list[str]:
        return [sys.executable, "-P", "-m", "sw_console", *arguments, "--lang", current_language(), str(self._folder)]

    def _replay(self) -> None:
        """Run a replay in this terminal. The table goes on meanwhile, on its own thread."""
        with self.console.suspend():
            subprocess.run(
                self._command("replay", "--session=last", f"--seat={self.console.context.seat}"), check=False
            )

    # Exports

    def _open_exports(self, last: PlaySession) -> None:
        game, view = self.console.context.game, self.console.context.view
        seats = {TABLE: _("The table"), **{each: game.name_of(view, each) for each in game.players(view)}}
        seats[GM] = _("All secrets")
        sessions = {str(each): _("Session {number}").format(number=each) for each in range(last.number, 0, -1)}
        sessions["all"] = _("All sessions")
        chosen = self._export_choices = {"seat": TABLE, "session": str(last.number)}

        def choose(title: str, name: str, choices: dict[str, str]) -> None:
            def take(key: str) -> None:
                chosen[name] = key
                self.console.open_menu(Menu(_("Export…"), items))

            offered = [Item(label, "", partial(take, key)) for key, label in choices.items()]
            self.console.open_menu(Menu(title, lambda: offered))

        def items() -> list[Item]:
            return [
                *(Item(_(name), _(about), partial(self._export, format)) for format, (name, about) in _FORMATS.items()),
                Item(_("What goes in")),
                Item(_("Sessions"), sessions[chosen["session"]], partial(choose, _("Sessions"), "session", sessions)),
                Item(_("As known to"), seats[chosen["seat"]], partial(choose, _("As known to"), "seat", seats)),
            ]

        self.console.open_menu(Menu(_("Export…"), items))

    def _export(self, format: str) -> None:
        assert self._folder
        seat, session = self._export_choices["seat"], self._export_choices["session"]
        name = "campaign" if session == "all" else f"session-{session}"
        path = self._folder / EXPORTS / f"{name}-{seat}.{format}"
        self.console.notify_user(_("Writing {file}…").format(file=path.name), "hint")
        flags = [f"--session={session}", f"--seat={seat}", *(["--split"] if format == _MESSAGES else [])]
        self._start(self._write(path, self._command("export", *flags)))

    async def _write(self, path: Path, command: list[str]) -> None:
        """Export in another process, so that play goes on, and since a recording needs a screen of its own."""
        try:
            path.parent.mkdir(exist_ok=True)
            process = await asyncio.create_subprocess_exec(
                *command,
                f"--output={path}",
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
            )
        except OSError as error:
            self.console.notify_user(f"{path.parent}: {error.strerror}.", "bad")
        else:
            with contextlib.suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, 10)
            _output, complaint = await process.communicate()
            if process.returncode:
                self.console.notify_user(clean(complaint.decode(errors="replace")).strip(), "bad")
            else:
                self.console.notify_user(_("Written: {file}").format(file=path), "good")
        self.console.repaint()
