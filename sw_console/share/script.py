"""A seat for a script: a line out and a reply back, with no view and no event loop."""

import contextlib
import select
import socket
import time
from pathlib import Path

from sw_console.core.errors import Kind, Refusal, Unusable
from sw_console.core.session import Reply
from sw_console.core.words import _
from sw_console.share import wire
from sw_console.share.address import dial

RETURN_SECONDS = 10.0
"""How long a script waits for a host that has gone."""
_RETRY_SECONDS = 0.1


def cut_off() -> Reply:
    message = _("The host went away before it answered. The log shows whether that command was carried out.")
    return Reply(refusal=Refusal(Kind.INTERNAL, message))


class Gone(Exception):
    """The host closed the connection without a word."""


class ScriptSeat:
    name: str
    game: str
    """That of the present scene, as of the last reply."""

    def __init__(self, campaign: Path, hello: wire.Hello, connection: socket.socket) -> None:
        """Raises Gone, or Unusable if the host turns it away."""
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

    def _ask(self, message: wire.Message) -> wire.Message:
        try:
            self._socket.sendall(wire.encode(message))
            answer = wire.decode(self._lines.readline())
        except (OSError, wire.Malformed):
            raise Gone from None
        if "closed" in answer:
            raise Unusable("", answer["closed"])
        return answer

    def _come_back(self) -> None:
        self.close()
        self._hello = self._hello._replace(seat=self.name, check=False)
        deadline = time.monotonic() + RETURN_SECONDS
        while time.monotonic() < deadline:
            if connection := dial(self._campaign):
                with contextlib.suppress(Gone):
                    return self._greet(connection)
            time.sleep(_RETRY_SECONDS)
        raise Unusable(self._campaign, _("The host has stopped, and has not come back."))

    def send(self, line: str) -> Reply:
        """Raises Unusable."""
        if select.select([self._socket], [], [], 0)[0]:  # nothing is due, so that is the end of the stream
            self._come_back()
        try:
            answer = self._ask(wire.sending([line], None, self._hello.language))
        except Gone:
            return cut_off()
        self.game = answer["game"]
        return wire.read_reply(answer["reply"])
