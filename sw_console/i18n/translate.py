"""Translates phrases into the reader's language. The shell uses this module's `_`, and each game its own `Domain`."""

import re
from collections.abc import Mapping
from functools import cache
from string import Formatter

from sw_console.i18n import spanish
from sw_console.i18n.catalogue import DEPENDENT_CACHES, SIDE, SIDE_WITH_ARTICLE, catalogue
from sw_console.i18n.language import current_language

_OPTIONAL_PART = re.compile(r"\[\[(.*?)\]\]")


@cache
def _sides_with_articles() -> dict[str, str]:
    senses = catalogue("es").values()
    return {each[SIDE][0]: each[SIDE_WITH_ARTICLE][0] for each in senses if SIDE in each and SIDE_WITH_ARTICLE in each}


DEPENDENT_CACHES.append(_sides_with_articles)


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


class Domain:
    """Translates for one game, or for the shell.

    One English word can mean two things in two games, so an entry whose context is the domain's name comes before
    the ordinary entry.
    """

    def __init__(self, name: str) -> None:
        self.name = name

    def _translation(self, phrase: str, context: str = "", *, plural: bool = False) -> str | None:
        language = current_language()
        if language == "en" or not (senses := catalogue(language).get(phrase)):
            return None
        forms = (senses.get(context) if context else None) or senses.get(self.name) or senses.get("")
        if forms is None:
            return None
        text = forms[1] if plural else forms[0]
        return _Template(text) if " {" in text and spanish.AFTER_PREPOSITION.search(text) else text

    def gettext(self, phrase: str) -> str:
        """Return the phrase in the reader's language, or as it is if it has no translation."""
        return self._translation(phrase) or phrase

    def pgettext(self, context: str, phrase: str) -> str:
        """Translate a word that has two senses. Without an entry for this sense, it is as `gettext`."""
        return self._translation(phrase, context) or phrase

    def ngettext(self, one: str, many: str, count: int) -> str:
        """Return the singular or the plural, as the count needs, in the reader's language."""
        return self._translation(f"{one}\0{many}", plural=count != 1) or (one if count == 1 else many)

    def render_phrase(self, phrase: str, values: Mapping[str, object], formatter: Formatter | None = None) -> str:
        """Translate a phrase and fill it in. A part in [[double brackets]] is left out if it names an absent value."""

        def optional(part: re.Match[str]) -> str:
            return part[1] if all(key in values for key in re.findall(r"\{(\w+)", part[1])) else ""

        return fill_in(_OPTIONAL_PART.sub(optional, self.gettext(phrase)), values, formatter)


_SHELL = Domain("")
_, pgettext, ngettext, render_phrase = _SHELL.gettext, _SHELL.pgettext, _SHELL.ngettext, _SHELL.render_phrase


def N_(phrase: str) -> str:
    """Mark a phrase for the catalogue. It is translated later, when it is shown."""
    return phrase


def side_title(id: str) -> str:
    """Return a side's id as a name. Those of the shipped scenarios are translated."""
    name = id.replace("-", " ").replace("_", " ").title()
    senses = catalogue(language).get(name) if (language := current_language()) != "en" else None
    return senses[SIDE][0] if senses and SIDE in senses else name
