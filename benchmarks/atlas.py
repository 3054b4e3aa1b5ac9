"""The atlas: reading it, and searching it as a name is typed. Each figure is the best of several runs."""

from collections.abc import Iterator

from benchmarks import Ratio, best_of
from sw_console.engine.parsing.names import name_key
from sw_console.games.d6.compendium.atlas import Atlas
from sw_console.games.d6.compendium.systems import shipped_systems

RUNS = 3
TYPED = ("tatooine", "outer rim", "a")


def _read():
    shipped_systems.cache_clear()
    name_key.cache_clear()
    Atlas().search("t")


def measure() -> Iterator[Ratio]:
    yield Ratio("Reading and indexing the atlas, at its first use", best_of(RUNS, _read), "", 0, 300)
    atlas = Atlas()
    queries = [text[:end] for text in TYPED for end in range(1, len(text) + 1)]
    slowest = max(best_of(RUNS, lambda query=query: atlas.search(query)) for query in queries)
    every_name = best_of(RUNS, lambda: [system for system in atlas.systems.values() if "ta" in system.name.lower()])
    yield Ratio("The slowest key of a search", slowest, "One plain pass over the names", every_name, 6)
    yield Ratio("The nearest names to a misspelling", best_of(RUNS, lambda: atlas.nearest("Tatoine")), "", 0, 100)
