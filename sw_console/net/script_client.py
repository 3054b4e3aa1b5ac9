"""A seat for a script: a line out and a reply back, with no view and no event loop."""

import contextlib
import select
import socket
import sys
import time
from pathlib import Path

from sw_console.engine.errors import Kind, LoadError, Refusal
from sw_console.i18n.translate import _
from sw_console.net import protocol
from sw_console.net.socket_address import connect_to_host
from sw_console.table.dispatcher import Reply

RETURN_SECONDS = 10.0
"""How long a script waits for a host that has gone."""
_RETRY_SECONDS = 0.1


def cut_off_reply() -> Reply:
    """Return the reply to a command that the host never answered."""
    message = _("The host went away before it answered. The log shows whether that command was carried out.")
    return Reply(refusal=Refusal(Kind.INTERNAL, message))


def ping(campaign: Path) -> socket.socket | None:
    """Return a connection that becomes readable as soon as the host runs, or None if there is no host.

    It is a connection of its own, since a seat's would wait behind a long command.
    """
    connection = connect_to_host(campaign)
    if connection:
        with contextlib.suppress(OSError):  # a host that has gone makes it readable too
            connection.sendall(protocol.encode(protocol.PING))
    return connection


def is_readable(seconds: float, *connections: socket.socket) -> bool:
    return bool(select.select(connections, [], [], seconds)[0])


class HostGone(Exception):
    """The host closed the connection without a word."""


class ScriptSeat:
    name: str
    game: str
    """The game of the present scene, as of the last reply."""

    def __init__(self, campaign: Path, hello: protocol.Hello, connection: socket.socket) -> None:
        """Greet the host. Raises HostGone, or LoadError if the host turns the seat away."""
        self._campaign, self._hello = campaign, hello._replace(screen=False)
        self._greet(connection)

    def _greet(self, connection: socket.socket) -> None:
        self._socket, self._lines = connection, connection.makefile("rb")
        try:
            welcome = self._ask({"hello": self._hello._asdict()})
        except BaseException:
            self.close()
            raise
        self.name, self.game = welcome["welcome"], welcome["game"]

    def close(self) -> None:
        self._lines.close()
        self._socket.close()

    def _ask(self, message: protocol.Message) -> protocol.Message:
        try:
            self._socket.sendall(protocol.encode(message))
            self._wait_for_answer()
            answer = protocol.decode(self._lines.readline())
        except (OSError, protocol.Malformed):
            raise HostGone from None
        if "closed" in answer:
            raise LoadError("", answer["closed"])
        return answer

    def _wait_for_answer(self) -> None:
        """Wait for as long as the host lives, and say so on standard error while it is not answering."""
        while not is_readable(protocol.PING_SECONDS, self._socket):
            if (probe := ping(self._campaign)) is None:
                continue
            with probe:
                if is_readable(protocol.PING_SECONDS, probe, self._socket):
                    continue
                message = _("The host is not answering; it may be suspended. This goes on when it does. ctrl+c leaves.")
                print(message, file=sys.stderr, flush=True)
                select.select([probe, self._socket], [], [])
                print(_("The host is answering again."), file=sys.stderr, flush=True)

    def _reconnect(self) -> None:
        self.close()
        self._hello = self._hello._replace(seat=self.name, check=False)
        deadline = time.monotonic() + RETURN_SECONDS
        while time.monotonic() < deadline:
            if connection := connect_to_host(self._campaign):
                with contextlib.suppress(HostGone):
                    return self._greet(connection)
            time.sleep(_RETRY_SECONDS)
        raise LoadError(self._campaign, _("The host has stopped, and has not come back."))

    def send(self, line: str) -> Reply:
        """Send a line, reconnecting first if the host has restarted. Raises LoadError."""
        if is_readable(0, self._socket):  # nothing is due, so that is the end of the stream
            self._reconnect()
        try:
            answer = self._ask(protocol.send_message([line], None, self._hello.language))
        except HostGone:
            return cut_off_reply()
        self.game = answer["game"]
        return protocol.read_reply(answer["reply"])
