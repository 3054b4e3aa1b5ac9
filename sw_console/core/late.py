"""Start-up is mostly imports, so what the first screen does not need is imported on first use."""

import importlib
from typing import Any


class Late:
    """Stands for a module. Import the real one under `TYPE_CHECKING`, by the same name."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(importlib.import_module(self._name), attribute)
