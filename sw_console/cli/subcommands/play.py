"""`play`: the console, on a campaign that is always saved. It hosts the other seats too."""

import argparse
import contextlib
from typing import TYPE_CHECKING

from sw_console.cli import CANNOT_START, complain
from sw_console.cli.features import FeatureMakers, console_features
from sw_console.cli.hosted import hosted_folder, require_served, typed_name
from sw_console.cli.open_campaign import Opened, open_campaign, start_from
from sw_console.engine.errors import LoadError
from sw_console.engine.event import GM
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.net.socket_address import ListeningSocket
from sw_console.store.crash_report import report_crash
from sw_console.store.journal.disk_journal import FileJournal
from sw_console.store.scenarios.loading import FileReader
from sw_console.table.host import Host
from sw_console.tui.console.console import Console, Services
from sw_console.tui.launcher.choices import Start
from sw_console.tui.terminal.base_app import prepare_terminal

if TYPE_CHECKING:
    from sw_console.net.web_address import WebAddress


def play(opened: Opened, web: "WebAddress | None" = None, tunnel: str = "") -> int:
    """Run the console, and serve the other seats, until the GM leaves. Return the exit status."""
    folder, notices, listening_socket = opened.folder, opened.notices, None
    with contextlib.ExitStack() as stack:
        host = stack.enter_context(contextlib.closing(Host(opened.dispatcher)))
        try:
            listening_socket = folder and stack.enter_context(contextlib.closing(ListeningSocket(folder)))
        except (LoadError, OSError) as error:
            notices = [*notices, clean(_("Nobody can join. {cause}").format(cause=error))]

        def features() -> FeatureMakers:
            """Start serving, once the first screen is drawn. Whoever connected earlier has been waiting."""
            if listening_socket:
                from sw_console.net.server import Server

                stack.enter_context(contextlib.closing(Server(host, listening_socket, report_crash)))
            if folder is None:
                return console_features(None)
            from sw_console.cli.web_serving import WebServing

            serving = stack.enter_context(contextlib.closing(WebServing(host, folder)))
            if web and (problem := serving.start(web, tunnel)):
                console.notify_user(problem, "bad")
            elif web:
                console.notify_user(_("Browsers can join. I shows the QR code."), "good")
            return console_features(folder, web=serving)

        console = Console(Services(host.seat, FileReader, report_crash, notices, features=features))
        if listening_socket:
            console.suspension_notice = _('The host is suspended, and every seat waits for it. "fg" resumes it.')
        console.run()
    if console.crash_report:
        complain(console.crash_report)
    journal = opened.dispatcher.table.journal
    if isinstance(journal, FileJournal) and journal.trouble:
        complain(journal.trouble)
    elif folder:
        message = _("Saved in {folder}. To go on: sw-console play {name}")
        print(clean(message.format(folder=folder, name=typed_name(folder))))
    return CANNOT_START if console.crash_report else 0


def play_or_join(start: Start, web: "WebAddress | None" = None, tunnel: str = "") -> int:
    """Play a campaign or, if it has a host already, join it in the GM's seat."""
    if folder := hosted_folder(start):
        from sw_console.cli.subcommands.join import join

        if web:
            require_served(folder)
        return join(folder, GM)
    return play(open_campaign(start, always_save=True), web, tunnel)


def main(flags: argparse.Namespace) -> int:
    start_from(flags)  # a wrong name is reported before a missing terminal
    prepare_terminal()
    start = start_from(flags)  # now that there is a screen, an adventure is in the reader's language
    return play_or_join(start, flags.web, flags.tunnel or "")
