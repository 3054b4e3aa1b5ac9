"""What a game is given to read its scenario with."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from sw_console.engine.errors import Fault
from sw_console.engine.notebook.state import Adventure, LoadedAdventure, Page
from sw_console.engine.state import Campaign, Scene

T = TypeVar("T")


class Reader(Protocol):
    """Turns a file's plain data into a game's classes, and gathers every fault on the way."""

    faults: list[Fault]

    def read(self, data: object, cls: type[T], place: str) -> T | None:
        """Return the data as a `cls`, checked strictly. Return None, and record the faults, if it does not fit."""

    def fault(self, place: str, message: str) -> None:
        """Record a fault at a line or a dotted key."""

    def include(self, name: str, place: str) -> dict[str, Any] | None:
        """Return the data of a TOML file that this one names. Return None, and record a fault, if it cannot."""

    def picture(self, name: str, place: str) -> str:
        """Store the picture that this file names, and return its stored name. Return "", with a fault, if it cannot."""

    def library(self, game: str) -> dict[str, Any]:
        """Return the user's own templates for a game, by name, as plain data."""

    def library_entries(self, game: str) -> tuple[dict[str, Any], list[str]]:
        """Return the `compendium` table of each file of the user's library by its name, and the unreadable files."""

    def scene(self, name: str, campaign: Campaign, party: Sequence[str] | None) -> Scene:
        """Read a scenario as the campaign's next scene, for the shell. Raise LoadError or Refusal if it cannot be."""

    def adventure(self, name: str, known: Mapping[str, Adventure]) -> LoadedAdventure:
        """Read an adventure's folder, for the shell. `known` has the campaign's. Raise LoadError or Refusal."""

    def adventure_names(self) -> Iterable[str]:
        """Return the names that `adventure` finds with no path, for the shell."""

    def page_campaign(
        self,
        page: Page,
        adventure: Adventure | None,
        after: Campaign | None,
        party: Sequence[str] | None,
        file: str = "",
    ) -> Campaign:
        """Return the opening position of a page's scene, for the shell. No file is read. Raise LoadError."""

    def with_notes(self, campaign: Campaign, scenario: str) -> Campaign:
        """Return the campaign with any notes that the editor saved beside a scenario, for the shell."""

    def scenario_names(self) -> Iterable[str]:
        """Return the names that `scene` finds with no path, for the shell."""
