"""`host`: serve a campaign to its seats, with no screen."""

import argparse
import contextlib
import signal
from queue import SimpleQueue

from sw_console.cli import complain
from sw_console.cli.hosted import hosted_folder, typed_name
from sw_console.cli.open_campaign import open_campaign, start_from
from sw_console.cli.web_serving import WebServing, serving_message
from sw_console.engine.errors import LoadError
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.net.server import Server
from sw_console.net.socket_address import ListeningSocket
from sw_console.store.crash_report import report_crash
from sw_console.table.host import Host


def _suspend(number: int, frame: object) -> None:
    """Say what ctrl+z does to the table, before and after it."""
    with contextlib.suppress(OSError):  # the terminal may have gone
        complain(_('The host is suspended, and every seat waits for it. "fg" or "bg" resumes it.'))
    signal.raise_signal(signal.SIGSTOP)
    with contextlib.suppress(OSError):
        complain(_("The host is answering again."))


def main(flags: argparse.Namespace) -> int:
    start = start_from(flags)
    if hosted := hosted_folder(start):
        raise LoadError(hosted, _('This campaign has a host already. "sw-console join" takes a seat at it.'))
    stop: SimpleQueue[int] = SimpleQueue()  # an Event would deadlock if one signal came while another was handled
    for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(each) is not signal.SIG_IGN:  # as under nohup
            signal.signal(each, lambda number, frame: stop.put(number))
    if signal.getsignal(signal.SIGTSTP) is not signal.SIG_IGN:
        signal.signal(signal.SIGTSTP, _suspend)
    dispatcher, _seat, folder, notices = open_campaign(start, always_save=True)
    assert folder
    with contextlib.ExitStack() as stack:
        host = stack.enter_context(contextlib.closing(Host(dispatcher)))
        if flags.web:  # first, so that whoever finds the host finds its links working
            serving = stack.enter_context(contextlib.closing(WebServing(host, folder)))
            notices.append(serving.start(flags.web, flags.tunnel or "") or serving_message(folder))
        listening_socket = stack.enter_context(contextlib.closing(ListeningSocket(folder)))
        stack.enter_context(contextlib.closing(Server(host, listening_socket, report_crash)))
        for notice in notices:
            complain(notice)
        message = _("Hosting {folder}. ctrl+c ends it. To take a seat: sw-console join {name} --seat gm")
        print(clean(message.format(folder=folder, name=typed_name(folder))), flush=True)
        stop.get()
    return 0
