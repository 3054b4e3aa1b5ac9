"""One action and what came of it, in words. The log and the recap are both made of these."""

from enum import IntEnum
from typing import NamedTuple

from sw_console.engine.event import Event

NAMES = "\0"
"""Where the actors' names go in an outcome's `digest`. No user's text can have it."""


class Weight(IntEnum):
    """How much an outcome matters to somebody who was not there."""

    ROUTINE = 0
    """Bookkeeping, which no recap tells."""
    MINOR = 1
    """A move or a miss, which a recap tells only if nothing else happened."""
    NOTABLE = 2
    LASTING = 3
    """Something gained or learnt, which outlasts the scene."""
    MAJOR = 4
    DECISIVE = 5
    """The end of the game."""


class Outcome(NamedTuple):
    """An action and its results, in the reader's language."""

    text: str
    """The log's line, with the result first."""
    events: tuple[Event, ...]
    """All that it tells of, in order. Their own words are its working."""
    lead: Event
    """The event that gives it its style."""
    story: str = ""
    """The recap's sentence, with no dice."""
    weight: Weight = Weight.ROUTINE
    actor: str = ""
    """By name."""
    digest: str = ""
    """The line for several outcomes like this one, with NAMES for their actors. With none, it is never merged."""
    digest_from: int = 3
    """The fewest actors that are merged."""
    label: str = ""
    """What stands for the actor in a digest, if that is more than their name."""
    victim: str = ""
    """The name of whoever it harmed."""
    fallen: tuple[str, ...] = ()
    """The names of those whom it put out of the fight."""
    gainer: str = ""
    """The name of whoever it brought a step nearer to winning, in a game where nobody falls."""
    roll: Event | None = None
    """The event with the roll that decided it."""
    success: bool | None = None
    """Whether that roll did what it was made for."""
    loser: str = ""
    """The name of whoever it set a step back, in a game where nobody falls."""
