"""A shipped scenario names its figures in the language of whoever opens it on a screen.

From then on they are names like any other. A script always gets the English ones, so that its JSON never varies.
"""

from pathlib import Path
from typing import Any

from sw_console.engine.game import SHIPPED_SCENARIOS
from sw_console.engine.user_settings import Active
from sw_console.i18n.catalogue import catalogue
from sw_console.i18n.language import current_language

NAME = "name"
"""The catalogue's context for them. A name with no entry, such as a person's or a ship's, stays."""


def with_local_names(data: dict[str, Any], path: Path) -> dict[str, Any]:
    """Return a scenario's data with its figures' names and notes translated, if it is shipped and on a screen."""
    if (
        not Active.on_screen
        or current_language() == "en"
        or not path.resolve().is_relative_to(SHIPPED_SCENARIOS.resolve())
    ):
        return data
    known = catalogue(current_language())

    def local(value: Any) -> Any:
        return known[value][NAME][0] if isinstance(value, str) and NAME in known.get(value, ()) else value

    def renamed(entry: Any) -> Any:
        return (
            entry | {key: local(entry[key]) for key in ("name", "notes") if key in entry}
            if isinstance(entry, dict)
            else entry
        )

    return {key: [renamed(each) for each in value] if isinstance(value, list) else value for key, value in data.items()}
