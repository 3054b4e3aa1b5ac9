"""Looking up entries by name, among the book's and the GM's own."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TypeVar, cast

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.names import ambiguous, name_key, named
from sw_console.games.d6.compendium.atlas import Atlas
from sw_console.games.d6.compendium.entry import Entry, no_such_entry
from sw_console.games.d6.compendium.kinds import KINDS
from sw_console.games.d6.compendium.search import Searchable, matching, searchable
from sw_console.games.d6.compendium.shipped import shipped_entries
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

E = TypeVar("E", bound=Entry)
_MOST_SUGGESTED = 3
_LONGEST_COMPARED = 60


def kind_named(text: str) -> str:
    """Return the kind that a user's word means, in any language. Raise an `unknown` Refusal if there is none."""
    plurals = {kind: f"{kind}s" for kind in KINDS}
    return named(text, KINDS, _("The compendium has no kind {name}."), plurals)


def _spelling(name: str) -> str:
    """Return what all spellings of a name share, so that `vibro ax` and `vibroax` are one."""
    return name_key(name).replace("-", "")


class Compendium:
    """The book's entries with a GM's own. It never changes, and reads and indexes each kind on first use."""

    def __init__(self, own: Iterable[Entry] = ()) -> None:
        """Take the GM's entries. Each replaces any earlier one, or the book's, of the same kind and key."""
        self.own = tuple(own)
        self.atlas = Atlas(entry for entry in self.own if isinstance(entry, System))
        """The systems, which have an index of their own because they are many, and some share a name."""
        self._entries: dict[str, dict[str, Entry]] = {}
        self._spellings: dict[str, dict[str, Entry]] = {}
        self._searchable: dict[str, list[Searchable]] = {}

    def entries(self, kind: str) -> dict[str, Entry]:
        """Return every entry of a kind by its key: the book's in its order, then the GM's."""
        if kind not in self._entries:
            own = (entry for entry in self.own if entry.kind == kind)
            self._entries[kind] = {entry.key: entry for entry in (*shipped_entries(kind), *own)}
        return self._entries[kind]

    def all(self, cls: type[E]) -> list[E]:
        """Return every entry of a class, such as `Skill`."""
        return cast(list[E], list(self.entries(cls.kind).values()))

    def _by_spelling(self, kind: str) -> dict[str, Entry]:
        """Return the entry for each spelling. A key wins over any other name, and then the GM's over the book's."""
        if kind not in self._spellings:
            entries = self.entries(kind).values()
            by_name = {_spelling(name): entry for entry in entries for name in entry.names()}
            replaced = {
                _spelling(name): self.entries(kind)[entry.key]
                for entry in shipped_entries(kind)
                if self.entries(kind)[entry.key] is not entry
                for name in entry.names()
            }
            self._spellings[kind] = replaced | by_name | {_spelling(entry.key): entry for entry in entries}
        return self._spellings[kind]

    def find(self, kind: str, name: str) -> Entry | None:
        """Return the entry that answers to the name in any language, or None."""
        if kind == System.kind:
            return self.atlas.find(name)
        return self._by_spelling(kind).get(_spelling(name)) if kind in KINDS else None

    def get(self, cls: type[E], name: str) -> E:
        """Return the entry of a class that answers to the name. Raise a Refusal as `look_up` does."""
        return cast(E, self.look_up(name, cls.kind))

    def look_up(self, name: str, *kinds: str) -> Entry:
        """Return the one entry of these kinds, or of any, that answers to the name.

        Raise an `unknown` Refusal that gives the nearest names, or an `ambiguous` one if several kinds have it.
        A system is meant only if nothing else has the name.
        """
        found = [entry for kind in kinds or KINDS if kind != System.kind and (entry := self.find(kind, name))]
        if len(found) > 1:
            raise ambiguous(name, [f"{_(entry.kind)} {entry.key}" for entry in found])
        if found:
            return found[0]
        if kinds == (System.kind,) or (System.kind in (kinds or KINDS) and self.atlas.answering(name)):
            return self.atlas.look_up(name)
        if len(kinds) == 1:
            complaint = no_such_entry(kinds[0], name)
        else:
            complaint = _("The compendium has nothing called {name}.").format(name=quoted(name))
        if near := ", ".join(quoted(entry.shown_name) for entry in self.nearest(name, *kinds)):
            complaint += " " + _("The nearest names are: {names}.").format(names=near)
        raise Refusal(Kind.UNKNOWN, complaint)

    def nearest(self, name: str, *kinds: str) -> list[Entry]:
        """Return a few entries whose names are most like this one, the likeliest first."""
        others = [kind for kind in kinds or KINDS if kind != System.kind]
        spellings = {key: entry for kind in others for key, entry in self._by_spelling(kind).items()}
        typed = _spelling(name[:_LONGEST_COMPARED])
        close = get_close_matches(typed, spellings, _MOST_SUGGESTED * 3)
        close += sorted((each for each in spellings if typed and typed in each), key=len)
        unique = {(spellings[each].kind, spellings[each].key): spellings[each] for each in close}
        return list(unique.values())[:_MOST_SUGGESTED]

    def search(self, query: str, *kinds: str, descriptions: bool = True) -> list[Entry]:
        """Return the entries of these kinds, or of any, that fit every word of the query, the best first.

        A word is the start of one in an entry's names, kind, tags or description, in any language, or else a
        comparison with a key of its JSON, such as `cost<500` or `damage>=5D`. Systems come last.
        """
        others = [kind for kind in kinds or KINDS if kind != System.kind]
        for kind in others:
            if kind not in self._searchable:
                self._searchable[kind] = [searchable(entry) for entry in self.entries(kind).values()]
        found = matching(query, (each for kind in others for each in self._searchable[kind]), descriptions)
        wants_systems = System.kind in (kinds or KINDS) and not any(sign in query for sign in "<=>")
        return [*found, *self.atlas.search(query)] if wants_systems else found


BOOK = Compendium()
"""The book alone."""
