"""What happened, with no words: those are made when it is shown, in the reader's language."""

from typing import Any

from attrs import field, frozen

GM = "gm"
TABLE = "table"
ANYONE = "*"
"""The actor of a command that any seat may give."""


@frozen
class Event:
    type: str
    values: dict[str, Any] = field(factory=dict)
    audience: tuple[str, ...] | None = None
    """The seats that may know of it, besides the GM. None is everybody."""
    second_hand: bool | None = None
    """It retells, for its audience, what the GM hears in full from another event."""
    game: str | None = field(default=None, eq=False)
    """The game that has the words for it, since a campaign's scenes can be of several. None for the shell's own."""
