"""What every entry of the compendium has: names and a description in each language, and a page of the book."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Protocol

from attrs import frozen

from sw_console.games.d6.translation import _
from sw_console.i18n.language import current_language
from sw_console.i18n.text import quoted

Faults = Iterator[tuple[str, str]]
"""Each is the key that is wrong, and the cause."""


@frozen(kw_only=True)
class Translation:
    """Words in another language. Whatever is left out is shown in English."""

    name: str = ""
    text: str = ""
    aliases: tuple[str, ...] = ()


@frozen(kw_only=True)
class Named:
    """Anything with a name and a description of its own: an entry, or a part of one."""

    name: str
    text: str = ""
    es: Translation = Translation()

    @property
    def shown_name(self) -> str:
        """Return the name in the reader's language."""
        return self.es.name if self.es.name and current_language() == "es" else self.name

    @property
    def shown_text(self) -> str:
        """Return the description in the reader's language."""
        return self.es.text if self.es.text and current_language() == "es" else self.text


class Book(Protocol):
    """The rest of the compendium, for an entry that names others."""

    def find(self, kind: str, name: str) -> "Entry | None":
        """Return the entry of this kind that answers to the name, or None."""


@frozen(kw_only=True)
class Entry(Named):
    """One thing that can be looked up. Each kind is a subclass, whose fields are the keys of its data file."""

    kind: ClassVar[str]
    """The word for it in `lookup`, and the name of its data file."""
    key: str
    """Its name in JSON and in other entries."""
    aliases: tuple[str, ...] = ()
    page: int | None = None

    @classmethod
    def completed(cls, key: str, table: dict[str, Any]) -> dict[str, Any]:
        """Return a table of the shipped data with any figures that another data file holds for it."""
        return table

    @classmethod
    def shipped(cls) -> "tuple[Entry, ...] | None":
        """Return the book's entries, for a kind that reads them in its own way. None leaves that to `shipped.py`."""
        return None

    def names(self) -> tuple[str, ...]:
        """Return all that it answers to, in every language."""
        return tuple(filter(None, (self.key, self.name, *self.aliases, self.es.name, *self.es.aliases)))

    def facts(self) -> dict[str, Any]:
        """Return this kind's own keys of the JSON for `lookup`."""
        return {}

    def details(self, book: Book) -> Iterable[str]:
        """Return the lines of its page that give its figures. Empty lines are dropped."""
        return ()

    def tags(self) -> Iterable[str]:
        """Return the English words for its properties, by which a search finds it in any language."""
        return ()

    def faults(self, book: Book) -> Faults:
        """Yield whatever is wrong with it, beyond the types of its values."""
        return iter(())

    def as_json(self) -> dict[str, Any]:
        """Return the `data` of `lookup KIND NAME`, which is the same in every language."""
        return {"name": self.key, "page": self.page, **self.facts()}

    def lines(self, book: Book) -> list[str]:
        """Return its page as plain lines in the reader's language: a heading, the description, then the figures."""
        where = _("{kind}, page {page}").format(kind=_(self.kind), page=self.page) if self.page else _(self.kind)
        return list(filter(None, (f"{self.shown_name} ({where})", self.shown_text, *self.details(book))))


@frozen(kw_only=True)
class Reference:
    """A number of some other entry, such as two medpacs."""

    kind: str
    key: str
    count: int = 1

    def shown(self, book: Book) -> str:
        """Return the name in the reader's language, with the count if it is over one."""
        name = shown_name_of(book, self.kind, self.key)
        return name if self.count == 1 else f"{name} ({self.count})"


def shown_name_of(book: Book, kind: str, name: str) -> str:
    """Return an entry's name in the reader's language, or the name as given if there is no such entry."""
    entry = book.find(kind, name)
    return entry.shown_name if entry else name


def row(label: str, *values: object) -> str:
    """Return a line such as `Move: 10, swimming 8` from the values that are not empty, or "" if all are."""
    shown = ", ".join(str(value) for value in values if value)
    return f"{label}: {shown}" if shown else ""


def text_or_none(value: object) -> str | None:
    """Return a value as JSON has it, where one that the book lacks is null."""
    return str(value) if value else None


def missing_entries(book: Book, place: str, kind: str, names: Iterable[str]) -> Faults:
    """Yield a fault for each of the names that no entry of this kind has."""
    for name in names:
        if book.find(kind, name) is None:
            yield place, no_such_entry(kind, name)


def no_such_entry(kind: str, name: str) -> str:
    """Return the complaint about a name that the compendium lacks."""
    return _("The compendium has nothing called {name} under {kind}.").format(name=quoted(name), kind=_(kind))


def reference_faults(book: Book, place: str, references: Iterable[Reference]) -> Faults:
    """Yield a fault for each reference that leads nowhere, or counts less than one."""
    for each in references:
        yield from missing_entries(book, place, each.kind, [each.key])
        if each.count < 1:
            yield place, _("A count must be 1 or more.")


def below_zero(**numbers: float | None) -> Faults:
    """Yield a fault for each of these keys whose number is negative."""
    for key, number in numbers.items():
        if number is not None and number < 0:
            yield key, _("This cannot be less than 0.")
