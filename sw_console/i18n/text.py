"""Makes users' text safe to show and easy to compare, and words the small things that every message needs."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import combining, normalize

from sw_console.i18n.language import current_language
from sw_console.i18n.translate import _

_NOT_ASCII = re.compile(r"[^\x00-\x7f]{1,16}")
_INVISIBLE = "\u00ad\u200b\u2060\ufeff"
# Controls, halves of surrogate pairs, and the marks that reorder a line. Tab and newline are handled apart.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


@lru_cache(4096)
def _without_accents(text: str) -> str:
    return "".join(each for each in normalize("NFKD", text) if not combining(each) and each not in _INVISIBLE)


def folded(text: str) -> str:
    """Return a word as it is compared: in lower case, without accents or stray spaces."""
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda run: _without_accents(run[0]), text)
    return " ".join(text.lower().split())


def clean(text: str, *, lines: bool = False) -> str:
    """Drop whatever could steer a viewer's terminal. A letter and its accent become one character."""
    text = _UNSAFE.sub("", text if text.isascii() else normalize("NFC", text)).replace("\t", " ")
    return text if lines else text.replace("\n", " ")


def quoted(value: object) -> str:
    """Return a user's value in quotation marks, cut to a length that leaves room for the message around it."""
    text = clean(str(value))
    text = f"{text[:40]}…" if len(text) > 40 else text
    return f"«{text}»" if current_language() == "es" else f'"{text}"'


def percent(chance: float) -> str:
    """Format a chance from 0 to 1. A possibility is never rounded to 0%, nor a risk to 100%."""
    if chance <= 0 or chance >= 1:
        return f"{round(chance) * 100}%"
    if chance < 0.001:
        return "<0.1%"
    if chance > 0.999:
        return ">99.9%"
    return f"{chance * 100:.0f}%" if 0.01 <= chance <= 0.99 else f"{chance * 100:.1f}%"


def suggestion(word: str, names: Iterable[str]) -> str:
    """Return a sentence that gives the nearest valid name, or else lists some."""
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
