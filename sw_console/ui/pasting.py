"""A stat block that is pasted into the console."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sw_console.ui.extra import Extra

if TYPE_CHECKING:
    from sw_console.ui.console import Console

Keep = Callable[[str, str, dict[str, Any]], Path]


class Pasting(Extra):
    def __init__(self, console: "Console", keep: Keep) -> None:
        super().__init__(console)
        self._keep = keep
