"""The campaign's past, as a part of the console."""

from pathlib import Path

from sw_console.ui.console import Console
from sw_console.ui.extra import Extra


class Recalling(Extra):
    def __init__(self, console: Console, folder: Path | None) -> None:
        super().__init__(console)
        self._folder = folder
