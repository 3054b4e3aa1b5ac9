"""The reader's language, and users' text made safe to show."""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from string import Formatter
from types import FrameType
from typing import Any
from unicodedata import combining, normalize

from sw_console.core import spanish

LOCALES = Path(__file__).parent.parent / "locale"
LANGUAGE_NAMES = {"en": "English", "es": "Español"}
LANGUAGES = tuple(LANGUAGE_NAMES)

Catalogue = Mapping[str, Mapping[str, tuple[str, str]]]
_folders = [LOCALES]
_language: ContextVar[list[str] | None] = ContextVar("language", default=None)
"""In a list, so that the tasks which inherit it can be given another."""
MADE_FROM_CATALOGUES: list[Any] = []
"""Cached functions, which must forget when a plugin brings more phrases."""
_GAMES, _CORE = "sw_console.games.", "sw_console.core."
SIDE, SIDE_WITH_ARTICLE = "side", "side-with-article"
"""The catalogue's contexts for the name of a side: on its own, and after a preposition."""

_UNSEEN = "\u00ad\u200b\u2060\ufeff"
# Controls, halves of surrogate pairs, and the marks that reorder a line. Tab and newline are handled apart.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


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


@cache
def catalogue(language: str) -> Catalogue:
    from sw_console.core.catalogue import read

    return read(folder / language for folder in _folders)


def add_locales(folder: Path) -> None:
    """For a plugin's own phrases, in `folder/LANGUAGE/*.po`."""
    if folder not in _folders:
        _folders.append(folder)
        for made in (catalogue, *MADE_FROM_CATALOGUES):
            made.cache_clear()


def use_language(language: str) -> None:
    """Set the language of this thread or task. Each seat has its own."""
    _language.set([language if language in LANGUAGES else "en"])


def change_language(language: str) -> None:
    """Of this task, and of all those that have their language from the same call of `use_language`."""
    if shared := _language.get():
        shared[0] = language
    else:
        use_language(language)


def current_language() -> str:
    shared = _language.get()
    return shared[0] if shared else "en"


def game_of(module: str) -> str:
    """The game that a module belongs to, as a catalogue's contexts name it."""
    return module.removeprefix(_GAMES).partition(".")[0]


def calling_game() -> str:
    """Return the game whose code is asking for words, either itself or through the core."""
    frame: FrameType | None = sys._getframe(1)
    while frame and frame.f_globals.get("__name__", "").startswith(_CORE):
        frame = frame.f_back
    return game_of(frame.f_globals.get("__name__", "")) if frame else ""


def _forms(phrase: str, context: str = "") -> tuple[str, str] | None:
    """One English word can be two things in two games, so an entry for the caller's game comes first."""
    if (language := current_language()) == "en" or not (known := catalogue(language).get(phrase)):
        return None
    if len(known) == 1 and "" in known:
        return known[""]
    if context and context in known:
        return known[context]
    return known.get(calling_game()) or known.get("")


@cache
def _sides_with_articles() -> dict[str, str]:
    senses = catalogue("es").values()
    return {each[SIDE][0]: each[SIDE_WITH_ARTICLE][0] for each in senses if SIDE in each and SIDE_WITH_ARTICLE in each}


MADE_FROM_CATALOGUES.append(_sides_with_articles)


def fill_in(template: str, values: Mapping[str, object], formatter: Formatter | None = None) -> str:
    """Return a translated template with its values put in, and with the grammar that they call for."""
    fill = (formatter or Formatter()).vformat

    def joined(found: re.Match[str]) -> str:
        sides = _sides_with_articles()
        text = spanish.after_preposition(found[1], fill(found[2], (), values), lambda name: sides.get(name, name))
        return text.replace("{", "{{").replace("}", "}}")

    if current_language() == "es":
        template = spanish.AFTER_PREPOSITION.sub(joined, template)
    return fill(template, (), values)


class _Template(str):
    """A translation in which a placeholder follows a preposition, so that `format` must mind the grammar."""

    def format(self, /, *placed: object, **values: object) -> str:
        return super().format(*placed, **values) if placed else fill_in(self, values)


def _formattable(translation: str) -> str:
    has_grammar = " {" in translation and spanish.AFTER_PREPOSITION.search(translation)
    return _Template(translation) if has_grammar else translation


def _(phrase: str) -> str:
    forms = _forms(phrase)
    return _formattable(forms[0]) if forms else phrase


def pgettext(context: str, phrase: str) -> str:
    """Translate a word that has two senses. Without an entry for this sense, it is as `_`."""
    forms = _forms(phrase, context)
    return _formattable(forms[0]) if forms else phrase


def ngettext(one: str, many: str, count: int) -> str:
    forms = _forms(f"{one}\0{many}")
    return _formattable(forms[count != 1]) if forms else (one, many)[count != 1]


def N_(phrase: str) -> str:
    """Mark a phrase for the catalogue. It is translated later, when it is shown."""
    return phrase


def folded(text: str) -> str:
    """A word as it is compared: in lower case, without accents or stray spaces."""
    if not text.isascii():
        text = "".join(each for each in normalize("NFKD", text) if not combining(each) and each not in _UNSEEN)
    return " ".join(text.lower().split())


def clean(text: str, *, lines: bool = False) -> str:
    """Drop whatever could steer a viewer's terminal. A letter and its accent become one character."""
    text = _UNSAFE.sub("", text if text.isascii() else normalize("NFC", text)).replace("\t", " ")
    return text if lines else text.replace("\n", " ")


def quoted(value: object) -> str:
    """A user's value for a message, cut to a length that leaves room for the message."""
    text = clean(str(value))
    text = f"{text[:40]}…" if len(text) > 40 else text
    return f"«{text}»" if current_language() == "es" else f'"{text}"'


def titled(id: str) -> str:
    """A side's id as a name. Those of the shipped scenarios are translated."""
    name = id.replace("-", " ").replace("_", " ").title()
    known = catalogue(language).get(name) if (language := current_language()) != "en" else None
    return known[SIDE][0] if known and SIDE in known else name


def filled(phrase: str, values: Mapping[str, object], formatter: Formatter | None = None) -> str:
    """The phrase, translated and filled in. A part in [[double brackets]] is left out if it names an absent value."""

    def optional(part: re.Match[str]) -> str:
        return part[1] if all(key in values for key in re.findall(r"\{(\w+)", part[1])) else ""

    return fill_in(re.sub(r"\[\[(.*?)\]\]", optional, _(phrase)), values, formatter)


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    if chance <= 0 or chance >= 1:
        return f"{round(chance) * 100}%"
    if chance < 0.001:
        return "<0.1%"
    if chance > 0.999:
        return ">99.9%"
    return f"{chance * 100:.0f}%" if 0.01 <= chance <= 0.99 else f"{chance * 100:.1f}%"


def suggestion(word: str, names: Iterable[str]) -> str:
    """A sentence that gives the nearest valid name, or else lists some."""
    from difflib import get_close_matches

    known = list(dict.fromkeys(names))
    word, keys = folded(word[:60]), {folded(name): name for name in reversed(known)}
    near = [name for name in known if word and folded(name).startswith(word)]
    near = near or [keys[each] for each in get_close_matches(word, keys, 1, 0.6)]
    if near:
        return _("Did you mean {name}?").format(name=quoted(near[0]))
    if not known:
        return _("There are none to choose from.")
    return _("Choose from: {names}.").format(names=", ".join(known[:12]) + (", …" if len(known) > 12 else ""))
