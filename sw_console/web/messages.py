"""What a page sends: one JSON object a WebSocket message, whose `do` says which of these it is."""

import json
from typing import Any, NamedTuple

_LARGEST_NUMBER = 10**9


class Malformed(Exception):
    """A message that no page of ours would send."""


class Hello(NamedTuple):
    """The first message. The token alone decides the seat."""

    token: str
    page: str
    """A random id, by which a page that reconnects finds its open forms again."""
    language: str


class Alive(NamedTuple):
    """Asks for any reply, to find a dead connection."""


class Look(NamedTuple):
    """Says what the page has room for: squares of the map, and characters across a side pane and the main one."""

    west: int
    north: int
    columns: int
    rows: int
    pane: int
    main: int


class Act(NamedTuple):
    """Something that the user did. `screen.SeatScreen.act` lists the kinds."""

    number: int
    """It counts the page's acts, so that one that comes twice is carried out once."""
    seen: int
    """The position that the page showed."""
    kind: str
    id: str = ""
    text: str = ""
    x: int = 0
    y: int = 0


class Ask(NamedTuple):
    """A newcomer's request for a seat."""

    name: str
    seat: str


Message = Hello | Alive | Look | Act | Ask
_KINDS: dict[str, Any] = {"hello": Hello, "alive": Alive, "look": Look, "act": Act, "ask": Ask}


def read_message(text: object) -> Message:
    """Return a checked message. Raises Malformed."""
    try:
        fields = json.loads(text) if isinstance(text, str) else {}
        kind = _KINDS[fields.pop("do")]
        message: Message = kind(**fields)
        json.dumps(fields, ensure_ascii=False).encode()  # half of a surrogate pair could not be saved
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        raise Malformed from None
    for name, value in fields.items():
        if type(value) is not kind.__annotations__[name] or (type(value) is int and abs(value) > _LARGEST_NUMBER):
            raise Malformed
    return message


def merge_patch(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """Return the JSON merge patch (RFC 7386) that turns `old` into `new`. Neither may hold None in an object."""
    patch: dict[str, Any] = {key: None for key in old if key not in new}
    for key, value in new.items():
        was = old.get(key)
        if was is not value and was != value:
            patch[key] = merge_patch(was, value) if isinstance(was, dict) and isinstance(value, dict) else value
    return patch
