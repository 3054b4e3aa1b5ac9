"""What the launcher is shown, and what it gives back."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sw_console.engine.game import Entrant


class SavedCampaign(NamedTuple):
    name: str
    folder: Path
    title: str = ""
    game: str = ""
    round: int = 0
    over: bool = False
    played: datetime | None = None
    problem: str = ""
    """Why it cannot be opened."""
    session: int = 1
    archived: bool = False
    example: bool = False
    """It came with the program's source, so it is nobody's game to go on with."""


class Start(NamedTuple):
    """A campaign or a scenario to open, and what to change in it."""

    source: Path
    save: Path | None = None
    seed: int | None = None
    bots: str | None = None
    options: Mapping[str, str] = {}
    entrants: Sequence[Entrant] = ()
    task: str = "play"
    """Or replay, simulate or edit; or make, which has a `game` and no source."""
    game: str = ""
    named: bool = False
    """`save` was given as a bare name, by which the campaign is to be found from any folder."""
