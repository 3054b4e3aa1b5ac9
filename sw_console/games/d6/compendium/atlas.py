"""Finding systems by name, among the shipped ones and the GM's own."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property, lru_cache

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.names import ambiguous, name_key
from sw_console.games.d6.compendium.atlas_words import spellings
from sw_console.games.d6.compendium.systems import System, shipped_systems
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

_MOST_SUGGESTED = 3
_LONGEST_COMPARED = 60
_NAME_AND_SQUARE = re.compile(r"(.+)-([a-z])-?([0-9]{1,2})")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii")
_OTHER_NUMERAL = {str(number): roman for number, roman in enumerate(_ROMAN, 1)}
_OTHER_NUMERAL |= {roman: number for number, roman in _OTHER_NUMERAL.items()}


def _spelling(name: str) -> str:
    """Return what all spellings of a name share, so that `Nar Shaddaa` and `narshaddaa` are one."""
    return name_key(name).replace("-", "")


def _variants(key: str) -> list[str]:
    """Return a name's key, then that with `The` in front, then with a last number written the other way."""
    start, _hyphen, last = key.rpartition("-")
    return [key, f"the-{key.removesuffix('-the')}", f"{start}-{_OTHER_NUMERAL.get(last, last)}"]


@lru_cache(1024)
def _tags(grid: str | None, region: str | None, port: str | None, exports: tuple[str, ...] | None) -> str:
    """Return the words other than names by which a search finds a system, each after a hyphen."""
    words = [grid.lower(), _spelling(grid)] if grid else []
    for topic, key in (("region", region), ("port", port), *(("goods", each) for each in exports or ())):
        words += spellings(topic, key) if key else ()
    return "".join(f"-{word}" for word in words)


class Atlas:
    """The shipped systems with a GM's own. It never changes, and reads and indexes nothing until it is asked."""

    def __init__(self, own: Iterable[System] = ()) -> None:
        """Take the GM's systems. Each replaces any earlier one, or the shipped one, that has its key."""
        self.own = tuple(own)

    @cached_property
    def public(self) -> "Atlas":
        """Return the atlas as players know it: a secret system is absent, and a secret change is not made."""
        known = [system for system in self.own if not system.secret]
        return self if len(known) == len(self.own) else Atlas(known)

    @cached_property
    def systems(self) -> dict[str, System]:
        """Return every system by its key: the shipped ones in order, then the GM's."""
        return {system.key: system for system in (*shipped_systems(), *self.own)}

    @cached_property
    def squares(self) -> dict[str, list[System]]:
        """Return the systems in each square that has any, by its name, such as `R-16`."""
        squares = defaultdict(list)
        for system in self.systems.values():
            if system.grid:
                squares[system.grid].append(system)
        return dict(squares)

    @cached_property
    def _by_spelling(self) -> dict[str, list[System]]:
        """Return the systems that answer to each spelling. One that the GM renamed keeps its old names too."""
        found = defaultdict(list)
        for system in self.systems.values():
            for spelling in {_spelling(name) for name in system.names()}:
                found[spelling].append(system)
        for shipped in shipped_systems():
            if (system := self.systems[shipped.key]) is not shipped:
                for name in shipped.names():
                    found.setdefault(_spelling(name), [system])
        return dict(found)

    def answering(self, name: str) -> list[System]:
        """Return the systems that a name could mean. It may end with a square, as `System.label` does."""
        key = name_key(name)
        known = (self._by_spelling[each] for each in map(_spelling, _variants(key)) if each in self._by_spelling)
        found = next(known, [])
        typed = name.strip().casefold()
        if not found and (parts := _NAME_AND_SQUARE.fullmatch(key)):
            key, square = parts[1], f"{parts[2].upper()}-{parts[3]}"
            found = [system for system in self._by_spelling.get(_spelling(key), []) if system.grid == square]
        exact = [system for system in found if typed in (system.key, system.name.casefold())]
        return exact or [system for system in found if system.key == key] or found

    def find(self, name: str) -> System | None:
        """Return the one system that answers to the name, or None if none or several do."""
        found = self.answering(name)
        return found[0] if len(found) == 1 else None

    def look_up(self, name: str) -> System:
        """Return the one system that answers to the name.

        Raise an `unknown` Refusal that gives the nearest names, or an `ambiguous` one that lists the namesakes.
        """
        found = self.answering(name)
        if len(found) > 1:
            labels = [system.label for system in found]
            raise ambiguous(name, labels if len(set(labels)) == len(labels) else [system.key for system in found])
        if found:
            return found[0]
        complaint = _("The atlas has no system called {name}.").format(name=quoted(name))
        if near := ", ".join(system.label for system in self.nearest(name)):
            complaint += " " + _("The nearest names are: {names}.").format(names=near)
        raise Refusal(Kind.UNKNOWN, complaint)

    def nearest(self, name: str) -> list[System]:
        """Return a few systems whose names are most like this one, the likeliest first."""
        typed = _spelling(name[:_LONGEST_COMPARED])
        if not typed:
            return []
        close = get_close_matches(typed, self._by_spelling, _MOST_SUGGESTED, cutoff=0.7)
        close += sorted((each for each in self._by_spelling if each.startswith(typed)), key=len)
        unique = {system.key: system for each in close for system in self._by_spelling[each]}
        return list(unique.values())[:_MOST_SUGGESTED]

    @cached_property
    def _searchable(self) -> list[tuple[str, str, System]]:
        """Return each system after its names, and its names with its tags. Those with a port come first."""
        rows = []
        for system in sorted(self.systems.values(), key=lambda system: system.port is None):
            names = "|" + "".join({f"-{name_key(name)}|" for name in system.names()})
            rows.append((names, names + _tags(system.grid, system.region, system.port, system.exports), system))
        return rows

    def search(self, query: str) -> list[System]:
        """Return the systems that fit every word of the query, which may be unfinished.

        A word is the start of one in a name, square, region, port class or export, in any language. Whole names
        come first, then names that start so, then other names, then the rest.
        """
        phrase = name_key(query)
        rows = self._searchable
        for word in dict.fromkeys(phrase.split("-")):
            start = f"-{word}"
            rows = [row for row in rows if start in row[1]]
        whole, opening, inner = f"|-{phrase}|", f"|-{phrase}", f"-{phrase}"
        ranks: tuple[list[System], ...] = ([], [], [], [], [])
        for names, words, system in rows:
            if inner not in names:
                ranks[3 if inner in words else 4].append(system)
            elif opening not in names:
                ranks[2].append(system)
            else:
                ranks[0 if whole in names else 1].append(system)
        return [system for rank in ranks for system in rank]
