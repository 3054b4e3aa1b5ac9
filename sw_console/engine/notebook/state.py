"""The notebook as it is stored, and the part of it that a seat may know."""

import json
import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, TypeVar

from attrs import evolve, field, frozen

from sw_console.engine.errors import Fault
from sw_console.engine.event import GM
from sw_console.i18n.text import folded

T = TypeVar("T")
PARTY = "party"
"""The owner of the pages that every player reads and writes."""
LONGEST_TITLE = 120
LONGEST_PAGE = 50_000
MOST_PAGES = 5_000
"""The GM's."""
MOST_PLAYER_PAGES = 200
"""Each player's, and the party's."""
_DICE_OR_TABLE = re.compile(r"\b\d*d[\d%]|(?:\(|roll |tira )\d+d\b|\|")


class PageKind(StrEnum):
    SCENE = "scene"
    HANDOUT = "handout"
    PERSON = "person"
    PLACE = "place"
    NOTE = "note"


@frozen
class Source:
    """Where a page came from, so that loading its adventure again can tell what has changed."""

    adventure: str
    digest: str
    """Of the text as it was loaded. If the page's differs, it has been edited in the console."""
    order: int = 0


@frozen
class Page:
    title: str
    text: str = ""
    kind: PageKind = PageKind.NOTE
    aliases: tuple[str, ...] = ()
    """Other names that a link may use, such as its file's."""
    scenario: str | None = None
    """For a scene, its scenario file as JSON: the `data`, and the `files` that the data names."""
    source: Source | None = None

    @property
    def game(self) -> str:
        """Return the game that its scenario names, or ""."""
        return str(json.loads(self.scenario)["data"].get("game", "")).strip().lower() if self.scenario else ""

    @cached_property
    def searchable(self) -> str:
        """Return its names and text as a search compares them."""
        return folded(" ".join((self.title, *self.aliases, self.text)))

    @cached_property
    def may_name_dice(self) -> bool:
        """Return False if it has no table that names its dice. This is much quicker than parsing it."""
        return bool(_DICE_OR_TABLE.search(self.searchable))


@frozen
class Adventure:
    """A folder of Markdown that the campaign has loaded."""

    title: str
    game: str
    templates: str = "{}"
    """Its stat blocks, as JSON in the form of a scenario's `templates`."""
    folder: str = ""
    """Where to load it again from. It is in no view."""


@frozen
class Notebook:
    pages: dict[str, dict[str, Page]] = field(factory=dict)
    """By owner, which is the GM, the party or a seat, and then by the `name_key` of the title."""
    given: dict[str, dict[str, str]] = field(factory=dict)
    """By seat or side, the handouts that only it has: the text of each by its title."""
    rolls: dict[str, dict[str, str]] = field(factory=dict)
    """By seat, its saved rolls: the command of each by its name."""
    ticks: dict[str, tuple[str, ...]] = field(factory=dict)
    """By the key of a page of the GM's, the ids of its steps that have been used."""
    scenes: dict[str, str] = field(factory=dict)
    """By a scene's id, the key of the page that it was begun from."""
    adventures: dict[str, Adventure] = field(factory=dict)

    def pages_of(self, owner: str) -> dict[str, Page]:
        return self.pages.get(owner, {})

    def all_pages(self) -> Iterator[tuple[str, str, Page]]:
        """Yield each page after its owner and its key."""
        return ((owner, key, page) for owner in sorted(self.pages) for key, page in self.pages[owner].items())

    def with_page(self, owner: str, key: str, page: Page | None) -> "Notebook":
        """Return the notebook with a page stored or, for None, removed."""
        own = {**self.pages_of(owner), key: page} if page else _without(self.pages_of(owner), key)
        return evolve(self, pages={**self.pages, owner: own} if own else _without(self.pages, owner))

    @cached_property
    def for_gm(self) -> "Notebook":
        """Return what the GM's view has, which is all but the paths of folders."""
        if not self.adventures:
            return self
        return evolve(self, adventures={key: evolve(each, folder="") for key, each in self.adventures.items()})

    def for_player(self, seat: str, *, in_party: bool) -> "Notebook":
        """Return a player's own pages and saved rolls, with the party's pages if the seat is one of the party."""
        owners = [seat, PARTY] if in_party else [seat]
        pages = {owner: self.pages[owner] for owner in owners if owner in self.pages and owner != GM}
        rolls = {seat: self.rolls[seat]} if seat in self.rolls else {}
        return Notebook(pages, rolls=rolls) if pages or rolls else EMPTY_NOTEBOOK

    def handouts_for(self, holders: Sequence[str], public: dict[str, str]) -> dict[str, str]:
        """Return everybody's handouts, with those that were given to these seats or sides alone."""
        own = {title: text for holder in holders for title, text in self.given.get(holder, {}).items()}
        return public | own if own else public


EMPTY_NOTEBOOK = Notebook()


def _without(items: dict[str, T], key: str) -> dict[str, T]:
    return {other: item for other, item in items.items() if other != key}


class Place(NamedTuple):
    """Where a page is in its folder."""

    file: str
    lines: tuple[int, ...]
    """For each line of the page's text, its number in the file, from 1."""
    scenario: str = ""
    """The file of its scenario."""


class LoadedAdventure(NamedTuple):
    """An adventure as it was read from its folder. Each page has its `source`."""

    key: str
    adventure: Adventure
    pages: dict[str, Page]
    places: dict[str, Place]
    faults: list[tuple[str, Fault]]
    """What could not be read, each after its file. With any of these, the adventure is not to be played."""
    remarks: list[tuple[str, Fault]]
    """What was not understood, and does not stop play."""
