"""What a list of campaigns says about each one."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple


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
