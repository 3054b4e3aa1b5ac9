"""An action that can be taken now, with its label and its default keys."""

from typing import NamedTuple

from sw_console.engine.user_settings import remapped_key
from sw_console.present.intents import Action

ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
"""The squares east and south that each arrow key moves a cursor."""


class Key(NamedTuple):
    keys: str
    """With spaces between. The first is the one that is shown."""
    label: str
    action: Action
    shown: bool = True
    """Whether it is in the footer. Every key that has a label is in the help."""

    def takes(self, key: str) -> bool:
        """Return whether a pressed key is one of these, once the user's remapping is applied."""
        key = remapped_key(key)
        return ("space" if key == " " else key) in self.keys.split()
