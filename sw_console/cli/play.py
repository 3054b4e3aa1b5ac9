"""`play`: the console, on a campaign that is always saved."""

import argparse
import contextlib
import shlex
from functools import partial

from sw_console.cli import CANNOT_START, complain
from sw_console.cli.extras import console_extras
from sw_console.cli.opening import Opened, open_session, start_from
from sw_console.core.host import Host
from sw_console.core.words import _, clean
from sw_console.store.crash import report_crash
from sw_console.store.reader import FileReader
from sw_console.store.saves import saves_folder
from sw_console.ui.console import Console, Wiring
from sw_console.ui.terminal import prepare_terminal


def play(opened: Opened) -> int:
    with contextlib.closing(Host(opened.session)) as host:
        extras = partial(console_extras, opened)
        console = Console(Wiring(host.seat, FileReader, report_crash, opened.notices, extras=extras))
        console.run()
    if console.crash_report:
        complain(console.crash_report)
    if folder := opened.folder:
        name = folder.name if folder.parent == saves_folder() else str(folder)
        print(
            clean(
                _("Saved in {folder}. To go on: sw-console play {name}").format(folder=folder, name=shlex.quote(name))
            )
        )
    return CANNOT_START if console.crash_report else 0


def main(flags: argparse.Namespace) -> int:
    start = start_from(flags)
    prepare_terminal()
    return play(open_session(start, always_save=True))
