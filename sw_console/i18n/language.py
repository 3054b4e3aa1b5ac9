"""The reader's language. Each seat's thread or task has its own, so no seat changes another's."""

import os
import re
from contextvars import ContextVar

LANGUAGE_NAMES = {"en": "English", "es": "Español"}
LANGUAGES = tuple(LANGUAGE_NAMES)

_language: ContextVar[list[str] | None] = ContextVar("language", default=None)
"""The language is kept in a list of one, so that `change_language` reaches the tasks that inherited it."""


def locale_language() -> str:
    """Return the language that the environment asks for, as gettext reads it. LANGUAGE is a list of preferences."""
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return "en"
    value = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    for locale in value.lower().split(":"):
        language = re.split("[_.@-]", locale.strip())[0]
        if language in ("c", "posix"):
            break
        if language in LANGUAGES:
            return language
    return "en"


def use_language(language: str) -> None:
    """Set the language of this thread or task, and of the tasks that it starts."""
    _language.set([language if language in LANGUAGES else "en"])


def change_language(language: str) -> None:
    """Change the language of this task, and of all that have theirs from the same call of `use_language`."""
    if shared := _language.get():
        shared[0] = language
    else:
        use_language(language)


def current_language() -> str:
    """Return the language of this thread or task."""
    shared = _language.get()
    return shared[0] if shared else "en"
