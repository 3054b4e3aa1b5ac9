"""What a game is given to read its scenario with."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeVar

from sw_console.engine.errors import Fault
from sw_console.engine.state import Campaign, Scene

T = TypeVar("T")


class Reader(Protocol):
    """Turns a file's plain data into a game's classes, and gathers every fault on the way."""

    faults: list[Fault]

    def read(self, data: object, cls: type[T], place: str) -> T | None:
        """Strictly. Gives None, and records the faults, if it cannot."""

    def fault(self, place: str, message: str) -> None: ...

    def include(self, name: str, place: str) -> dict[str, Any] | None:
        """The data of a TOML file that this one names. Gives None, and records the fault, if it cannot."""

    def library(self, game: str) -> dict[str, Any]:
        """The user's own templates for a game, by name, as plain data."""

    def scene(self, name: str, campaign: Campaign, party: Sequence[str] | None) -> Scene:
        """For the shell: a scenario as the campaign's next scene. Raises Unusable or Refusal."""

    def scenario_names(self) -> Iterable[str]:
        """For the shell: those that `scene` finds with no path."""
