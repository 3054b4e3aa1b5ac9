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
        """Take a function that makes the console's services, whose seats must come from `seat`."""
        self.farewell = ""
        """Why the host turned it away."""
        self._campaign, self._hello = campaign, hello
        self._seats: list[RemoteSeat] = []
        super().__init__(services(self))

    def seat(self, name: str) -> RemoteSeat:
        """Return a connection as this seat. Only the GM's screen asks for any but its own, to show that view."""
        seat = RemoteSeat(self._campaign, self._hello._replace(seat=name, counted=name == self._hello.seat))
        seat.on_link, seat.on_end = self.repaint, self._end_with_error
        self._seats.append(seat)
        return seat

    def linked(self) -> bool:
        """Return whether the host is answering."""
        return self._seats[0].connected

    def _end_with_error(self, error: BaseException) -> None:
        if isinstance(error, LoadError):
            self.farewell = str(error)
        else:
            self.crash_report = self.crash_report or self._on_crash(error)
        self.exit()

    def _handle_exception(self, error: Exception) -> None:
        if isinstance(error, LoadError):
            self._end_with_error(error)
        else:
            super()._handle_exception(error)

    @property
    def loaded_features(self) -> list[Feature]:
        """Return the features, less the game's own for a guest, as those may use the host's files."""
        return super().loaded_features if self._hello.folder else list(self._features or ())

    def stay(self) -> None:
        """Tell whoever tries to leave a shared screen that it stays open."""
        self.notify_user(_("This screen is shared, so it stays open. Close the window to leave it."), "hint")
