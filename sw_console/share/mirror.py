"""A client's copy of its view, kept up by patches. What a patch leaves alone stays the same object."""

from typing import Any

from sw_console.core.plain import Change
from sw_console.store.patching import patched
from sw_console.store.position import read_position


class Mirror:
    def __init__(self, data: dict[str, Any]) -> None:
        self.view = read_position(data, "")

    def patch(self, patch: list[Change]) -> None:
        self.view = patched(self.view, patch)
