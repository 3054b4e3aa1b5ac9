"""`join`: the console, in one seat of a campaign that another process hosts."""

import argparse
import contextlib
import signal
import sys
import time
from functools import partial
from pathlib import Path

from sw_console.cli import CANNOT_START, complain
from sw_console.cli.features import joined_features
from sw_console.cli.hosted import process_origin, read_campaign
from sw_console.cli.open_campaign import seat_in
from sw_console.engine.event import GM
from sw_console.engine.user_settings import Active, Settings
from sw_console.i18n.language import current_language, locale_language, use_language
from sw_console.i18n.translate import _
from sw_console.net import protocol
from sw_console.net.client import RETRY_SECONDS
from sw_console.net.script_client import HostGone, ScriptSeat
from sw_console.net.socket_address import connect_to_host, is_hosted
from sw_console.store.campaigns import saves_folder
from sw_console.store.crash_report import report_crash
from sw_console.store.scenarios.loading import FileReader
from sw_console.table.guest_reader import guest_reader
from sw_console.tui.console.console import Services
from sw_console.tui.remote.joined_console import JoinedConsole
from sw_console.tui.terminal.base_app import prepare_terminal


def _wait_for_host(campaign: Path, hello: protocol.Hello) -> str:
    """Wait for a host, and return the seat's id. Raises LoadError."""
    told, had_terminal = False, sys.stdin.isatty()
    while True:
        if connection := connect_to_host(campaign):
            with contextlib.suppress(HostGone):
                seat = ScriptSeat(campaign, hello._replace(counted=False), connection)
                seat.close()
                return seat.name
        if not told:
            print(_("The game is not running yet. You will join it as soon as it starts. ctrl+c leaves."), flush=True)
            told = True
        if had_terminal and not sys.stdin.isatty():  # it was closed, and SIGHUP is ignored
            raise SystemExit(128 + signal.SIGHUP)
        time.sleep(RETRY_SECONDS)


def join(campaign: Path, seat: str, *, guest: bool = False, in_tmux: bool = False) -> int:
    """Run the console in a seat, and return the exit status.

    A guest's seat is not checked, since the complaint would name the others. With nobody in it, it watches.
    """
    if not (guest or is_hosted(campaign)):
        seat_in(read_campaign(campaign), seat)
    if in_tmux:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    hello = protocol.Hello(seat, current_language(), origin=process_origin())
    seat = _wait_for_host(campaign, hello._replace(check=not guest))
    trusted = seat == GM and not guest
    hello = hello._replace(seat=seat, folder=str(Path.cwd()) if trusted else "")

    def services(console: JoinedConsole) -> Services:
        features = partial(joined_features, campaign if trusted else None, console.linked, follows=in_tmux and guest)
        return Services(
            console.seat, FileReader if trusted else guest_reader(FileReader), report_crash, (), seat, features
        )

    console = JoinedConsole(campaign, hello, services)
    if in_tmux:
        from sw_console.net.tmux import detach

        console.instead_of_leaving = console.stay if guest else detach
    console.run()
    if problem := console.crash_report or console.farewell:
        complain(problem)
    return CANNOT_START if problem else 0


def main(flags: argparse.Namespace) -> int:
    if flags.guest and not flags.in_tmux:  # the settings file is the GM's, and the locale is the guest's
        Active.settings = Settings()
        use_language(flags.lang or locale_language())
    campaign = (
        Path(flags.source) if flags.guest and "/" in flags.source else saves_folder.find(flags.source, scenarios=False)
    )
    prepare_terminal()
    return join(campaign, flags.seat, guest=flags.guest, in_tmux=flags.in_tmux)
