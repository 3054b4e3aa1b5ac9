"""What the launcher returns."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sw_console.engine.game import Entrant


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
    title: str = ""
    """For a new campaign and its first scene, in place of the scenario's."""
    levels: Mapping[str, str] = {}
    """How well the bot plays, by side."""
