"""A game's options, named in words."""

from typing import Any

from sw_console.engine.game import Game
from sw_console.i18n.keywords import localise_keyword
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.intents import Action


def option_item(game: Game[Any], key: str, value: str, change: Action) -> Item:
    """Return an option's name and value, with what it does. One with no title is named by its key."""
    option = game.options[key]
    title = _(option.title) if option.title else localise_keyword(key, game.name).replace("_", " ").capitalize()
    return Item(f"{title}: {localise_keyword(value, game.name).replace('-', ' ')}", _(option.summary), change)
