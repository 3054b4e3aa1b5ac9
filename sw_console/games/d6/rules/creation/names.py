"""Made-up names for characters, and the id that goes with a name."""

import re
from collections.abc import Collection

from sw_console.engine.dice import draw
from sw_console.games.d6.rules.creation.finishing import free_id
from sw_console.games.d6.state.tables import data_file
from sw_console.i18n.text import folded

_LONGEST_STEM = 28


def suggested_name(theme: str, taken: Collection[str]) -> str:
    """Return a name that follows from the theme and from how many ids are taken, so that a replay gives the same."""
    parts = data_file("names")
    start, end, family, suffix = (
        parts[key][draw(len(taken), f"{theme} {key}", 0) % len(parts[key])]
        for key in ("starts", "ends", "families", "suffixes")
    )
    return f"{start}{end} {family}{suffix}"


def id_for(name: str, taken: Collection[str]) -> str:
    """Return a free id for somebody with this name: its first word if that is free, or else all of it."""
    words = [re.sub(r"[^\w-]", "", word) for word in folded(name).lower().split()]
    stems = [re.sub(r"^[\W\d_]+", "", "-".join(each))[:_LONGEST_STEM].strip("-") for each in (words[:1], words)]
    stems = [each for each in stems if each] or ["hero"]
    return next((each for each in stems if each not in taken and each != "the"), None) or free_id(stems[-1], taken)
