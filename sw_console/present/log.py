"""How events look in the log of any front end, and the model of a roll that is shown large."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sw_console.engine.event import Event

TONES = {
    **dict.fromkeys(("opened", "scene"), "title"),
    **dict.fromkeys(
        ("said", "handout", "handout-to", "read-aloud", "read-to", "table-result", "briefing", "pinged"), "hint"
    ),
    **dict.fromkeys(("forced", "undone", "redone", "rewound", "proposed", "takeback-asked"), "warn"),
    **dict.fromkeys(("request-refused", "request-refused-for"), "warn"),
    "whispered": "secret",
}
"""The style of the shell's own events."""
PASSAGES = ("briefing", "read-aloud", "read-to", "handout", "handout-to", "table-result")
"""The events that give a seat something to read."""
CALLING = ("whispered", "proposed", "takeback-asked", "request-refused", "request-refused-for")
"""The events that call for the attention of a seat that hears them."""


class ShownRoll(NamedTuple):
    """The dice of an event."""

    faces: Sequence[int]
    special: Sequence[int] = ()
    """Dice that are set apart from the others, such as a wild die and its further throws."""
    total: int | None = None


def event_style(event: Event, game: str, tone: Callable[[Event], str]) -> str:
    """Return an event's style. `tone` gives that of the events of the game that is shown."""
    style = TONES.get(event.type) or (tone(event) if event.game in (None, game) else "")
    return f"{style} secret" if event.audience == () and not style else style
