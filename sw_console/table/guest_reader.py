"""The Reader of every seat but the GM's own: it checks plain data, and reaches no file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, cast

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.state import Campaign, Scene
from sw_console.i18n.translate import _


class _GuestReader:
    """A Reader that lists what it lets through, so that whatever is added to Reader starts out refused."""

    def __init__(self, inner: Reader, shipped: Mapping[str, str]) -> None:
        self.faults, self.read, self.fault = inner.faults, inner.read, inner.fault
        self.page_campaign = inner.page_campaign
        self._scene, self._shipped = inner.scene, shipped

    def scenario_names(self) -> Iterable[str]:
        return self._shipped

    def adventure_names(self) -> Iterable[str]:
        return ()

    def with_notes(self, campaign: Campaign, scenario: str) -> Campaign:
        return campaign

    def scene(self, name: str, campaign: Campaign, party: Sequence[str] | None) -> Scene:
        if name.lower() not in self._shipped:
            raise _no_files()
        return self._scene(self._shipped[name.lower()], campaign, party)

    def picture(self, name: str, place: str) -> str:
        """Keep the name of a picture that is stored already. No file is read."""
        return name

    def library(self, game: str) -> dict[str, Any]:
        return {}

    def library_entries(self, game: str) -> tuple[dict[str, Any], list[str]]:
        return {}, []

    def __getattr__(self, name: str) -> Any:
        raise _no_files()


def _no_files() -> Refusal:
    return Refusal(Kind.FORBIDDEN, _("This seat cannot use the host's files."))


def guest_reader(reader: Callable[[], Reader], shipped: Mapping[str, str] | None = None) -> Callable[[], Reader]:
    """Return a maker of Readers that open only the scenarios in `shipped`, which has their paths by name."""
    return lambda: cast(Reader, _GuestReader(reader(), shipped or {}))
