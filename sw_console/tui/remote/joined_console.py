"""The console of a seat whose host is another process."""

from collections.abc import Callable
from pathlib import Path

from sw_console.engine.errors import LoadError
from sw_console.i18n.translate import _
from sw_console.net import protocol
from sw_console.net.client import RemoteSeat
from sw_console.tui.console.console import Console, Services
from sw_console.tui.console.feature import Feature


class JoinedConsole(Console):
    def __init__(self, campaign: Path, hello: protocol.Hello, services: Callable[["JoinedConsole"], Services]) -> None:
        """`wiring` takes its seats from `seat`."""
        self.farewell = ""
        """Why the host turned it away."""
        self._campaign, self._hello = campaign, hello
        self._seats: list[RemoteSeat] = []
        super().__init__(services(self))

    def seat(self, name: str) -> RemoteSeat:
        """Only the GM's screen asks for any but its own, to look through its eyes."""
        seat = RemoteSeat(self._campaign, self._hello._replace(seat=name, counted=name == self._hello.seat))
        seat.on_link, seat.on_end = self.repaint, self._turned_away
        self._seats.append(seat)
        return seat

    def linked(self) -> bool:
        return self._seats[0].connected

    def _turned_away(self, error: BaseException) -> None:
        if isinstance(error, LoadError):
            self.farewell = str(error)
        else:
            self.crash_report = self.crash_report or self._on_crash(error)
        self.exit()

    def _handle_exception(self, error: Exception) -> None:
        if isinstance(error, LoadError):
            self._turned_away(error)
        else:
            super()._handle_exception(error)

    @property
    def loaded_features(self) -> list[Feature]:
        """A game's own may use files, and a guest's program runs on the host's machine."""
        return super().loaded_features if self._hello.folder else list(self._features or ())

    def stay(self) -> None:
        self.notify_user(_("This screen is shared, so it stays open. Close the window to leave it."), "hint")
