"""Spanish grammar that depends on the value in a phrase: the article of a side's name, and «al» and «del»."""

import re
from collections.abc import Callable

AFTER_PREPOSITION = re.compile(r"\b((?i:a|de|con|contra|en|para|por)) (\{\w[^{}]*\})")
"""A preposition, and the placeholder that follows it."""
_CONTRACTING = ("a", "de")


def after_preposition(preposition: str, value: str, with_article: Callable[[str], str]) -> str:
    """Return a preposition and its object, which may be a list: «al Imperio», «de los Rebeldes», «del DJ».

    An article that is part of a name has a capital, and does not contract: «de El Cid».
    """
    value = ", ".join(map(with_article, value.split(", ")))
    if preposition.lower() in _CONTRACTING and value.startswith("el "):
        return f"{preposition}l {value.removeprefix('el ')}"
    return f"{preposition} {value}"
