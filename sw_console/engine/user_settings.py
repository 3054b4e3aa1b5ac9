"""The user's own settings. They belong to one screen, and never to a campaign."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import N_, _

THEMES = (N_("dark"), N_("bright"), N_("contrast"), N_("terminal"))
_NAMED_KEYS = (
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "insert", "delete", "backspace"),
    *("space", "tab", "enter", "escape", *(f"f{number}" for number in range(1, 13))),
)
_SHORT = {"esc": "escape", "pgup": "pageup", "pgdn": "pagedown", "return": "enter", "del": "delete", "espacio": "space"}
_KEPT = ("escape", "enter", "ctrl+q", "ctrl+c", "ctrl+m", "ctrl+i", "ctrl+h", "o", "?")
"""With these it is always possible to get help, undo a remapping, and leave."""


class Settings(NamedTuple):
    language: str = ""
    """Empty follows the locale."""
    theme: str = THEMES[0]
    ascii: bool = False
    keys: Mapping[str, str] = {}
    """What each remapped key acts as."""


class Active:
    """Those of this process."""

    settings = Settings()
    warning = ""
    """What was wrong in their file."""
    on_screen = False
    """Its words are for people, on its own screen or those that it hosts, and not for a script that reads JSON."""


def parse_key(text: str, *, pressed: bool = False) -> str:
    """As the console names it. Raises ValueError, also if it is to be `pressed` for another and cannot be."""
    key = "space" if text == " " else text.strip()
    if len(key) != 1:
        *held, last = re.split(r"\s*[+-]\s*(?=.)", key.lower())
        last = _SHORT.get(last, last)
        letter = bool(re.fullmatch("[a-z]", last))
        if not set(held) <= {"ctrl", "shift"} or not (last in _NAMED_KEYS or letter):
            complaint = _("There is no key called {name}.").format(name=quoted(text))
            raise ValueError(f"{complaint} {suggestion(last, _NAMED_KEYS)}")
        key = last.upper() if letter and held == ["shift"] else "+".join([*sorted(set(held)), last])
    if pressed and key in _KEPT:
        raise ValueError(_("The key {name} cannot be given another meaning.").format(name=quoted(key)))
    return key


def remapped_key(key: str) -> str:
    """The key that a pressed one acts as."""
    return Active.settings.keys.get("space" if key == " " else key, key)


def displayed_key(keys: str) -> str:
    """The key to show for an action that has these keys, or "" if all of them have been given other meanings."""
    own, remapped = keys.split(), Active.settings.keys
    if not remapped:
        return own[0]
    chosen = [pressed for pressed, meant in remapped.items() if meant == own[0]]
    chosen += [each for each in own if remapped.get(each, each) in own]
    return next(iter(chosen + [pressed for pressed, meant in remapped.items() if meant in own]), "")
