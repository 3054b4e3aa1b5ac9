"""The messages on the socket: one JSON object a line.

A client sends `hello`, and then `send` or `earlier`, each answered in order by `reply` or `page`. The host sends
`welcome` or `closed`, and to a client with a screen an `update` whenever its view or its log changes.
A connection that begins with `ping` is closed at once, which shows that the host is running.
"""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import Event
from sw_console.engine.parsing.grammar import LONGEST_LINE
from sw_console.table.dispatcher import Reply
from sw_console.table.seats.seat_log import LogItem

VERSION = 2
MOST_LINES = 16
LONGEST_MESSAGE = 1 << 20
"""The limit on a client's message, in bytes. It holds MOST_LINES of the longest lines, in any alphabet."""
LONGEST_HOST_MESSAGE = 1 << 30
"""The limit on a message from the host, whose first update is a whole view."""

PING = {"ping": True}
PING_SECONDS = 1.5
"""How often a client pings, and how long the host has to answer before the user is told."""

Message = dict[str, Any]


class Malformed(Exception):
    """A message that no client of ours would send."""


class Hello(NamedTuple):
    """A client's first message."""

    seat: str
    language: str = "en"
    screen: bool = True
    """It wants updates. A script does not, and is slowed down where a screen would be refused."""
    folder: str = ""
    """Where a GM's relative paths start. A guest gives none, and reaches no file."""
    origin: str = ""
    """The same for all the connections of one process."""
    counted: bool = True
    """The GM is told that the seat has joined. False for the GM's own look at another seat's view."""
    check: bool = False
    """Refuse a seat that is in no scene, and name those that are. Otherwise it watches."""
    version: int = VERSION


def encode(message: Message) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def decode(line: bytes) -> Message:
    """Return the message on a whole line. Raises Malformed."""
    try:
        message = json.loads(line.decode())
    except (ValueError, RecursionError):
        raise Malformed from None
    if not (isinstance(message, dict) and line.endswith(b"\n")):
        raise Malformed
    return message


def read_hello(message: Message) -> Hello:
    """Return a checked Hello. Of another version's, only the version is read. Raises Malformed."""
    fields = message.get("hello")
    if not isinstance(fields, dict) or type(fields.get("version")) is not int:
        raise Malformed
    if fields["version"] != VERSION:
        return Hello("", version=fields["version"])
    kinds = Hello.__annotations__
    if "seat" not in fields or any(type(value) is not kinds.get(key) for key, value in fields.items()):
        raise Malformed
    hello = Hello(**fields)
    if not 0 < len(hello.seat) <= LONGEST_LINE or "\0" in hello.folder:
        raise Malformed
    return hello


def send_message(lines: Sequence[str], seen: int | None, language: str) -> Message:
    """Return the message that sends commands. Of a line that is too long, only enough goes to have it refused."""
    return {"send": [line[: LONGEST_LINE + 1] for line in lines], "seen": seen, "language": language}


def read_send_message(message: Message) -> tuple[list[str], int | None, str]:
    """Return the lines, the serial of the last update seen, and the language. Raises Malformed."""
    lines, seen, language = message["send"], message.get("seen"), message.get("language", "")
    if not (isinstance(lines, list) and 0 < len(lines) <= MOST_LINES and all(type(each) is str for each in lines)):
        raise Malformed
    if not (seen is None or type(seen) is int) or type(language) is not str:
        raise Malformed
    return lines, seen, language


def plain_event(event: Event, *, gm: bool) -> list[Any]:
    """Return an event as JSON data. Only the GM gets its audience, which can name a side that is hidden."""
    return [event.type, event.values, event.game, *([event.audience] if gm else ())]


def read_event(data: list[Any]) -> Event:
    kind, values, game, *audience = data
    return Event(kind, values, tuple(audience[0]) if audience and audience[0] is not None else None, None, game)


def plain_log(log: Sequence[LogItem], *, gm: bool) -> list[Any]:
    return [[each.command, [plain_event(event, gm=gm) for event in each.events]] for each in log]


def read_log(data: list[Any]) -> list[LogItem]:
    return [LogItem(command, [read_event(each) for each in events]) for command, events in data]


def plain_reply(reply: Reply, *, screen: bool, gm: bool) -> Message:
    """Return a reply as JSON data. A screen has had its events in an update, but for the one in no entry."""
    if reply.refusal:
        return {"refusal": [reply.refusal.kind, reply.refusal.message]}
    events = [event for event in reply.events if not screen or event.type == "bots-stopped"]
    return {"events": [plain_event(each, gm=gm) for each in events], "data": reply.data, "lines": list(reply.lines)}


def read_reply(data: Message) -> Reply:
    if "refusal" in data:
        return Reply(refusal=Refusal(Kind(data["refusal"][0]), data["refusal"][1]))
    return Reply([read_event(each) for each in data["events"]], data["data"], data["lines"])
