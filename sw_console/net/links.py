"""The browser's links, and the newcomers who wait for a seat. They are in a private file of the campaign's folder.

The web server, the GM's console and `invite` may be three processes, so each change locks the file and replaces it.
"""

import contextlib
import fcntl
import hmac
import json
import os
import secrets
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from attrs import asdict, define, field

from sw_console.engine.errors import LoadError
from sw_console.engine.event import GM
from sw_console.i18n.translate import _
from sw_console.store.files.disk import PRIVATE, replace_file

LINKS, SERVING = "links.json", ".serving"
WHOLE_TABLE = "*"
"""In place of a seat, for the link at which anybody may ask for one."""
NEW_CHARACTER = "+"
"""In place of a seat, in the request of a newcomer who wants to make a character."""
TOKEN_BYTES = 16
REQUEST_SECONDS = 30 * 60
"""How long a newcomer's request, and the GM's answer to it, are kept."""


class SeatRequest(NamedTuple):
    """A newcomer's request for a seat."""

    name: str
    wanted: str
    made_at: float
    answer: str | None = None
    """The token of the seat that the GM gave, or "" for a refusal."""


@define
class Links:
    tokens: dict[str, str] = field(factory=dict)
    """By seat."""
    requests: dict[str, SeatRequest] = field(factory=dict)
    """By the random ticket that the newcomer's page made."""
    tunnel: str = ""
    """The address at which a tunnel reaches the server."""
    last_address: str = ""
    """The `HOST:PORT` that was last served, at which the links that were given out work."""

    def seat_for(self, token: str) -> str | None:
        """Return the seat that a token opens. Every token is compared, in constant time."""
        given = token.encode(errors="replace")
        found = [seat for seat, each in self.tokens.items() if hmac.compare_digest(each.encode(), given)]
        return found[0] if found and found[0] != GM else None

    def token_for(self, seat: str) -> str:
        """Return a seat's token, making it if there is none. Raises LoadError for the GM's."""
        if seat == GM:
            raise LoadError("--seat", _("No link gives the GM's seat."))
        return self.tokens.setdefault(seat, secrets.token_urlsafe(TOKEN_BYTES))

    def waiting(self) -> dict[str, SeatRequest]:
        """Return the requests that the GM has yet to answer, the oldest first."""
        oldest = time.time() - REQUEST_SECONDS
        return {id: each for id, each in self.requests.items() if each.answer is None and each.made_at > oldest}

    def answer(self, ticket: str, seat: str | None) -> None:
        """Give a newcomer a seat, or with None refuse them."""
        if request := self.requests.get(ticket):
            self.requests[ticket] = request._replace(answer=self.token_for(seat) if seat else "")

    def revoke(self, seat: str) -> bool:
        """End a seat's link, and return whether it had one."""
        if seat == WHOLE_TABLE:
            self.requests = {}
        return self.tokens.pop(seat, None) is not None


def _parsed(raw: bytes) -> Links:
    data = json.loads(raw)
    requests = {id: SeatRequest(*each) for id, each in data["requests"].items()}
    if not all(isinstance(each, str) and len(each) >= TOKEN_BYTES for each in data["tokens"].values()):
        raise ValueError
    return Links(data["tokens"], requests, str(data["tunnel"]), str(data.get("last_address", "")))


class LinksFile:
    def __init__(self, campaign: Path) -> None:
        self._campaign, self.path = campaign, campaign / LINKS
        self._last: tuple[bytes, Links] = b"", Links()

    def read(self) -> Links:
        """Return the links, as the same object for as long as they do not change. Raises LoadError."""
        try:
            raw = self.path.read_bytes()
            if raw != self._last[0]:
                self._last = raw, _parsed(raw)
        except FileNotFoundError:
            self._last = (b"", Links()) if self._last[0] else self._last
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            raise LoadError(self.path, _("This file cannot be read. Delete it, and give out new links.")) from None
        return self._last[1]

    @contextlib.contextmanager
    def changing(self) -> Iterator[Links]:
        """Yield the links to be changed, and then save them. Raises LoadError or OSError."""
        descriptor = os.open(self._campaign / f".{LINKS}.lock", os.O_WRONLY | os.O_CREAT, PRIVATE)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            links = LinksFile(self._campaign).read()
            before = json.dumps(asdict(links, recurse=False))
            yield links
            oldest = time.time() - REQUEST_SECONDS
            links.requests = {id: each for id, each in links.requests.items() if each.made_at > oldest}
            if (after := json.dumps(asdict(links, recurse=False))) != before:
                replace_file(self.path, after.encode())
        finally:
            os.close(descriptor)

    def link_for(self, seat: str, address: str) -> str:
        """Return a seat's link at the server's address, or through the tunnel if there is one."""
        with self.changing() as links:
            return f"{links.tunnel or address}/#{links.token_for(seat)}"


@contextlib.contextmanager
def announced(campaign: Path, address: str) -> Iterator[None]:
    """Let other processes find the server's address. The file is locked, so one left by a crash is ignored."""
    path = campaign / SERVING
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, PRIVATE), "w") as file:
        file.write(address)
        file.flush()
        fcntl.flock(file, fcntl.LOCK_EX)
        try:
            yield
        finally:
            path.unlink(missing_ok=True)


def served_address(campaign: Path) -> str | None:
    """Return the address at which a campaign is being served to browsers, if it is."""
    with contextlib.suppress(OSError), (campaign / SERVING).open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return file.read()
    return None
