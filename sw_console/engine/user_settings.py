"""The user's own settings. They belong to one screen, and never to a campaign."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from sw_console.i18n.keywords import translations
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import N_, _

THEMES = (N_("dark"), N_("bright"), N_("contrast"), N_("terminal"))
_NAMED_KEYS = (
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "insert", "delete", "backspace"),
    *("space", "tab", "enter", "escape", *(f"f{number}" for number in range(1, 13))),
)
_ABBREVIATIONS = {"esc": "escape", "pgup": "pageup", "pgdn": "pagedown", "return": "enter", "del": "delete"}
_RESERVED_KEYS = ("escape", "enter", "ctrl+q", "ctrl+c", "ctrl+m", "ctrl+i", "ctrl+h", "o", "?")
"""These cannot be remapped, so that it is always possible to get help, undo a remapping, and leave."""


class Settings(NamedTuple):
    language: str = ""
    """Empty follows the locale."""
    theme: str = THEMES[0]
    ascii: bool = False
    keys: Mapping[str, str] = {}
    """What each remapped key acts as."""
    working: bool = False
    """The log begins with every die and sum shown."""


class Active:
    """The settings that are in force in this process."""

    settings = Settings()
    warning = ""
    """What was wrong in their file."""
    on_screen = False
    """Whether the output is for people, on this screen or hosted ones, and not for a script that reads JSON."""


def parse_key(text: str, *, pressed: bool = False) -> str:
    """Return the console's name for a key that a user typed.

    Raise ValueError if there is no such key, or if it is to be `pressed` in place of another and is reserved.
    """
    key = "space" if text == " " else text.strip()
    if len(key) != 1:
        *held, last = re.split(r"\s*[+-]\s*(?=.)", key.lower())
        last = _ABBREVIATIONS.get(last, last)
        if len(last) > 1 and last not in _NAMED_KEYS and last in translations(N_("space")):
            last = "space"
        letter = bool(re.fullmatch("[a-z]", last))
        if not set(held) <= {"ctrl", "shift"} or not (last in _NAMED_KEYS or letter):
            complaint = _("There is no key called {name}.").format(name=quoted(text))
            raise ValueError(f"{complaint} {suggestion(last, _NAMED_KEYS)}")
        key = last.upper() if letter and held == ["shift"] else "+".join([*sorted(set(held)), last])
    if pressed and key in _RESERVED_KEYS:
        raise ValueError(_("The key {name} cannot be given another meaning.").format(name=quoted(key)))
    return key


def remapped_key(key: str) -> str:
    """Return the key that a pressed one acts as."""
    return Active.settings.keys.get("space" if key == " " else key, key)


def displayed_key(keys: str) -> str:
    """Return the key to show for an action that has these keys, or "" if all of them are remapped."""
    own, remapped = keys.split(), Active.settings.keys
    if not remapped:
        return own[0]
    chosen = [pressed for pressed, meant in remapped.items() if meant == own[0]]
    chosen += [each for each in own if remapped.get(each, each) in own]
    return next(iter(chosen + [pressed for pressed, meant in remapped.items() if meant in own]), "")
