"""A client's copy of its view, kept up by patches. What a patch leaves alone stays the same object."""

from typing import Any

from sw_console.engine.patch import Change
from sw_console.store.journal.patching import patched
from sw_console.store.journal.position import read_position


class ViewMirror:
    def __init__(self, data: dict[str, Any]) -> None:
        self.view = read_position(data, "")

    def patch(self, patch: list[Change]) -> None:
        self.view = patched(self.view, patch)
