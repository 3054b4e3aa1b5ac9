"""Starting and stopping a host's web server. Nothing of it is imported until it is started."""

import contextlib
from pathlib import Path

from sw_console.cli.hosted import typed_name
from sw_console.cli.widget_adapter import adapt_widgets
from sw_console.engine.errors import LoadError
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.net.links import LinksFile, served_address
from sw_console.net.web_address import WebAddress
from sw_console.store.crash_report import report_crash
from sw_console.table.host import Host


def serving_message(folder: Path) -> str:
    """Return where browsers are served, and how to get a link. It holds no token, as it may end up in a log."""
    message = _("Browsers can join at {address}. For a link: sw-console invite {name} --link")
    return clean(message.format(address=served_address(folder), name=typed_name(folder)))


class WebServing:
    def __init__(self, host: Host, folder: Path) -> None:
        self._host, self._folder = host, folder
        self._running = contextlib.ExitStack()

    def start(self, address: WebAddress, tunnel: str = "") -> str:
        """Begin to serve browsers. Return "", or else why that failed, in which case play goes on without them."""
        from sw_console.web.server import WebServer

        self.close()
        try:
            server = WebServer(self._host, self._folder, address, adapt_widgets, report_crash, tunnel)
        except (LoadError, OSError) as error:
            return clean(str(error))
        self._running.callback(server.close)
        with contextlib.suppress(LoadError, OSError), LinksFile(self._folder).changing() as links:
            links.last_address = str(address)
        return ""

    def close(self) -> None:
        """Stop serving browsers, if it is."""
        self._running.close()
