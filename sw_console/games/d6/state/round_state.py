"""What a figure has done in the present round."""

from attrs import field, frozen

from sw_console.games.d6.state.enums import (
    Effort,
    Speed,
)


@frozen
class Actions:
    """One crew member's actions this round (D19)."""

    declared: int | None = None
    spent: int = 0
    reactions: int = 0
    """Made as extra actions."""
    turns: int = 0
    """The last pass in which it acted."""
    guns: int = 0
    """The guns of a battery that have fired in the present action."""


@frozen(slots=False)
class RoundState:
    """What a figure has done this round."""

    passes: int = 0
    crew: dict[str, Actions] = field(factory=dict)
    moved: Effort | None = None
    evading: Speed | None = None
    evasion: int | None = None
    dodge: int | None = None
    parry: int | None = None
    full_parry: bool = False
    bolt_parry: int | None = None
    """A lightsaber's parry of blaster bolts, which stands for the round as a dodge does (p167)."""
    deflecting_at: str | None = None
    """Whom the bolt that is being parried is to be sent at."""
    spent_points: bool = False
    scanned: bool = False
    head_turned: bool = False
    cocked: bool = False
    """It has fired a weapon that needs a Strength roll to fire again (p354)."""
    finished: bool = False
    """It has lost, or given up, whatever actions it had left."""
    acted_last: bool = False
    """Nobody that its side knows of has acted since it did, so a free move may still follow (D9)."""


FRESH = RoundState()
