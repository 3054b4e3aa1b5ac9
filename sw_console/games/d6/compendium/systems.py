"""A star system as an entry of the compendium, and reading the shipped ones.

`data/galaxy/systems.tsv` has a line for each square and region, followed by the names of its systems.
`worlds.tsv` describes some of them. `tools/atlas.py` makes both, and says from what.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any, ClassVar

from attrs import field, frozen

from sw_console.engine.parsing.names import name_key
from sw_console.games.d6.compendium.atlas_words import no_such_word, shown, tidied, words_of
from sw_console.games.d6.compendium.entry import Book, Entry, Faults, below_zero, missing_entries, row, shown_name_of
from sw_console.games.d6.state.galaxy_tables import FOLDER
from sw_console.games.d6.translation import _, pgettext
from sw_console.i18n.translate import N_

_SQUARE = re.compile(r"([A-Z])[- ]?([1-9][0-9]?)")
_ONE_WORD = (
    *("region", "port", "atmosphere", "gravity", "technology"),
    *("function", "government", "body", "temperature", "hydrosphere"),
)
"""The fields that hold one word, of the topic that has the field's name."""
_TOPIC_OF_LIST = {"exports": "goods", "imports": "goods", "terrain": "terrain"}


def _tidy_grid(text: str | None) -> str | None:
    """Return a square such as `r16` as `R-16`. Anything else is left for `faults` to report."""
    found = _SQUARE.fullmatch((text or "").strip().upper())
    return f"{found[1]}-{found[2]}" if found else text or None


def _word(topic: str) -> Any:
    """Return a field for a word of this topic, which a GM can write in any language or letter case."""
    return field(default=None, converter=lambda text: tidied(topic, text) if text else None)


def _words(topic: str) -> Any:
    """Return a field like `_word`, for a list in which each is kept once."""

    def keys(texts: Iterable[str] | None) -> tuple[str, ...] | None:
        return None if texts is None else tuple(dict.fromkeys(tidied(topic, text) for text in texts))

    return field(default=None, converter=keys)


def _listed(topic: str, keys: tuple[str, ...] | None) -> str:
    if keys is None:
        return shown(topic, None)
    return ", ".join(shown(topic, key) for key in keys) or pgettext("goods", "none")


@frozen(kw_only=True)
class System(Entry):
    """A star system, with its chief world if anything is known of that. None stands for unknown throughout."""

    kind: ClassVar[str] = N_("system")
    grid: str | None = field(default=None, converter=_tidy_grid)
    region: str | None = _word("region")
    within: str | None = None
    """For a second port or moon, the key of the system that it is in."""
    secret: bool = False
    """Whether only the GM knows of this entry."""
    port: str | None = _word("port")
    """The class of its best starport."""
    exports: tuple[str, ...] | None = _words("goods")
    imports: tuple[str, ...] | None = _words("goods")
    terrain: tuple[str, ...] | None = _words("terrain")
    atmosphere: str | None = _word("atmosphere")
    gravity: str | None = _word("gravity")
    technology: str | None = _word("technology")
    function: str | None = _word("function")
    government: str | None = _word("government")
    body: str | None = _word("body")
    temperature: str | None = _word("temperature")
    hydrosphere: str | None = _word("hydrosphere")
    day_hours: int | None = None
    year_days: int | None = None
    population: int | None = None

    @property
    def square(self) -> tuple[int, int] | None:
        """Return its column and row on the galaxy's map, from (1, 1) for A-1."""
        found = _SQUARE.fullmatch(self.grid or "")
        return (ord(found[1]) - ord("A") + 1, int(found[2])) if found else None

    @property
    def label(self) -> str:
        """Return its name and square, such as `Junction (J-7)`, which tell it from a namesake."""
        return f"{self.shown_name} ({self.grid})" if self.grid else self.shown_name

    def facts(self) -> dict[str, Any]:
        goods = {"exports": self.exports, "imports": self.imports}
        lists = {key: None if value is None else list(value) for key, value in goods.items()}
        return {"grid": self.grid, "region": self.region, "port": self.port, **lists}

    def details(self, book: Book) -> Iterable[str]:
        yield _("Only the GM knows of this.") if self.secret else ""
        yield row(pgettext("atlas", "Square"), self.grid or shown("region", None))
        yield row(pgettext("atlas", "Region"), shown("region", self.region))
        yield row(pgettext("atlas", "System"), self.within and shown_name_of(book, self.kind, self.within))
        yield row(pgettext("atlas", "Starport"), shown("port", self.port))
        yield row(pgettext("atlas", "Exports"), _listed("goods", self.exports))
        yield row(pgettext("atlas", "Imports"), _listed("goods", self.imports))
        yield row(pgettext("atlas", "Terrain"), self.terrain and _listed("terrain", self.terrain))
        labels = {
            "body": pgettext("atlas", "Type"),
            "function": pgettext("atlas", "Function"),
            "government": pgettext("atlas", "Government"),
            "technology": pgettext("atlas", "Technology"),
            "atmosphere": pgettext("atlas", "Atmosphere"),
            "gravity": pgettext("atlas", "Gravity"),
            "temperature": pgettext("atlas", "Temperature"),
            "hydrosphere": pgettext("atlas", "Hydrosphere"),
        }
        yield from (row(label, shown(topic, key)) for topic, label in labels.items() if (key := getattr(self, topic)))
        yield row(_("Hours in a day"), self.day_hours)
        yield row(_("Local days in a year"), self.year_days)
        if self.population is not None:
            yield row(pgettext("atlas", "Population"), f"{self.population:,}".replace(",", " "))

    def faults(self, book: Book) -> Faults:
        if self.grid is not None and self.square is None:
            yield "grid", _("A square is a letter and a number, such as R-16.")
        words = [(topic, topic, getattr(self, topic)) for topic in _ONE_WORD]
        words += [(key, topic, word) for key, topic in _TOPIC_OF_LIST.items() for word in getattr(self, key) or ()]
        for key, topic, word in words:
            if word is not None and word not in words_of(topic):
                yield key, no_such_word(topic, word)
        yield from missing_entries(book, "within", self.kind, [self.within] if self.within else [])
        yield from below_zero(day_hours=self.day_hours, year_days=self.year_days, population=self.population)

    @classmethod
    def shipped(cls) -> tuple["System", ...]:
        return shipped_systems()


def _worlds() -> dict[tuple[str, str], dict[str, Any]]:
    """Return the known fields of each described world, by its system's name and square."""
    worlds = {}
    with (FOLDER / "worlds.tsv").open(encoding="utf-8", newline="") as file:
        for cells in csv.DictReader(file, delimiter="\t"):
            known: dict[str, Any] = {key: cell for key, cell in cells.items() if cell}
            for key in known.keys() & _TOPIC_OF_LIST.keys():
                known[key] = [] if known[key] == "none" else known[key].split()
            if "alias" in known:
                known["aliases"] = (known.pop("alias"),)
            worlds[known.pop("name"), known.pop("grid", "")] = known
    return worlds


@cache
def shipped_systems() -> tuple[System, ...]:
    """Return the shipped systems in the order of their keys. A namesake's key ends with its square."""
    lines = [line.split("\t") for line in (FOLDER / "systems.tsv").read_text(encoding="utf-8").splitlines()]
    places = [(name_key(name), name, grid, region) for grid, region, *names in lines for name in names]
    bearers, worlds = Counter(place[0] for place in places), _worlds()
    systems = [
        System(
            key=key if bearers[key] == 1 else f"{key}-{grid.lower()}",
            name=name,
            grid=grid,
            region=region,
            **worlds.get((name, grid), {}),
        )
        for key, name, grid, region in places
    ]
    return tuple(sorted(systems, key=lambda system: system.key))
