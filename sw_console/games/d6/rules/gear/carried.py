"""Whether a figure carries a thing that a rule asks for by name, such as a key or a light."""

from sw_console.games.d6.state.battle import Figure
from sw_console.i18n.keywords import key_of


def carries(figure: Figure, name: str) -> bool:
    """Return whether a figure has an item or other gear of this name, whatever its letter case, accents or hyphens."""
    return key_of(name) in map(key_of, (*figure.sheet.gear, *(item.name for item in figure.sheet.items)))
