"""The templates of the compendium's combatants, from `data/templates`.

They are many, so nothing reads them until one is asked for by name or all are listed. They come last in any search for
a template, so that they never take the place of one of the user's. A campaign keeps a copy of each that it uses.
"""

from functools import cache
from typing import Any

from sw_console.games.d6.state.tables import data_file
from sw_console.i18n.keywords import match_keyword

_FILES = ("starship", "vehicle", "npc", "droid", "creature")


@cache
def book_templates() -> dict[str, dict[str, Any]]:
    """Return every template as plain data, by its key. One that is `like` an earlier one has that one's values."""
    found: dict[str, dict[str, Any]] = {}
    for name in _FILES:
        for key, data in data_file(f"templates/{name}").items():
            base = found[data["like"]] if "like" in data else {}
            found[key] = base | {field: value for field, value in data.items() if field != "like"}
    return found


def book_key(text: str) -> str | None:
    """Return the key of the template that the text names, by its key or by its title in either language."""
    templates = book_templates()
    if text in templates:
        return text
    keys_by_title = {data["title"]: key for key, data in templates.items()}
    return match_keyword(text, templates, "d6") or keys_by_title.get(match_keyword(text, keys_by_title, "d6") or "")
