"""The user's own library of templates, which every campaign can draw on."""

from typing import Any


def own_templates(game: str) -> dict[str, Any]:
    return {}
