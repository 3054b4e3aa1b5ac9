"""Finding the page or the table that a name or a link means."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.game import Game
from sw_console.engine.notebook.markdown import names_in
from sw_console.engine.notebook.state import PARTY, Notebook, Page, PageKind
from sw_console.engine.notebook.tables import RandomTable, tables_in
from sw_console.engine.parsing.names import ambiguous, name_key, same_name
from sw_console.engine.state import Campaign
from sw_console.i18n.language import LANGUAGES, current_language
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import _


class Found(NamedTuple):
    """A page, and where it is kept."""

    owner: str
    key: str
    page: Page

    @property
    def address(self) -> str:
        """Return the name that means this very page in a command."""
        return f"{self.owner}/{self.key}"


def owners_for(notebook: Notebook, seat: str) -> list[str]:
    """Return whose pages a seat looks among, its own first. Only the GM reads other seats'."""
    return list(dict.fromkeys([seat, PARTY, *(sorted(notebook.pages) if seat == GM else ())]))


def split_address(text: str, owners: Sequence[str]) -> tuple[str | None, str]:
    """Split `party/Clues` into the owner and the title. The owner is None if the text starts with none of these."""
    owner, slash, title = text.partition("/")
    return (owner.lower(), title.strip()) if slash and owner.lower() in owners else (None, text)


def linked_page(notebook: Notebook, target: str, owners: Sequence[str] = (GM,)) -> Found | None:
    """Return the page that a link means, by its title or another of its names."""
    for key in map(name_key, names_in(target)):
        for owner in owners:
            pages = notebook.pages_of(owner)
            if key in pages:
                return Found(owner, key, pages[key])
            for other, page in pages.items():
                if any(name_key(alias) == key for alias in page.aliases):
                    return Found(owner, other, page)
    return None


def named_page(notebook: Notebook, text: str, seat: str, *, in_full: bool = False) -> Found:
    """Return the page that a seat means by a title, a part of one, or an address. Raises Refusal."""
    owners = owners_for(notebook, seat)
    owner, title = split_address(text, owners)
    owners, key = [owner] if owner else owners, name_key(title)
    pages = [Found(each, *item) for each in owners for item in sorted(notebook.pages_of(each).items())]
    if found := next((each for each in pages if each.key == key), None) or linked_page(notebook, title, owners):
        return found
    partly = [each for each in pages if key in each.key and not in_full]
    if len(partly) > 1:
        raise ambiguous(text, [each.page.title for each in partly])
    if not partly:
        complaint = _("There is no page {name}.").format(name=quoted(title))
        raise Refusal(Kind.UNKNOWN, f"{complaint} {suggestion(title, (each.page.title for each in pages))}")
    return partly[0]


def scene_page(view: Campaign) -> Found | None:
    """Return the GM's page for the present scene: the one that it was begun from, or else the one with its title."""
    notebook, title = view.notebook, view.scene.title
    if page := notebook.pages_of(GM).get(key := notebook.scenes.get(view.current, "")):
        return Found(GM, key, page)
    return linked_page(notebook, title) or linked_page(notebook, _(title))


def scene_of(campaign: Campaign, key: str) -> str | None:
    """Return the id of the scene that was begun from a page, if any was."""
    return next((id for id, each in campaign.notebook.scenes.items() if each == key and id in campaign.scenes), None)


def scene_pages(notebook: Notebook, adventure: str) -> list[Found]:
    """Return an adventure's scenes in their order."""
    found = [
        (page.source.order, Found(GM, key, page))
        for key, page in notebook.pages_of(GM).items()
        if page.kind is PageKind.SCENE and page.source and page.source.adventure == adventure
    ]
    return [each for _order, each in sorted(found, key=lambda each: (each[0], each[1].key))]


@cache
def _generator_page(folder: Path, language: str) -> Page:
    return Page("", (folder / f"{language}.md").read_text(encoding="utf-8"))


def generator_pages(game: Game[Any]) -> list[Page]:
    """Return the game's own tables as a page in each language, the reader's first."""
    languages = dict.fromkeys((current_language(), *LANGUAGES))
    folder = game.generators_folder
    return [_generator_page(folder, each) for each in languages if (folder / f"{each}.md").is_file()] if folder else []


class TableFinder:
    """Finds tables by name. A table's own page is searched first, then the seat's pages, then the game's tables."""

    def __init__(self, notebook: Notebook, seat: str, game: Game[Any], first: Page | None = None) -> None:
        self._notebook, self._game, self._first = notebook, game, first
        self._owners = [seat, PARTY]
        self._homes: dict[RandomTable, Page] = {}
        self._found: dict[tuple[str, int], RandomTable | None] = {}

    def _pages_with(self, name: str, home: Page | None) -> Iterator[Page]:
        """Yield the pages that could hold a table of this name, so that no others are parsed."""
        words = name_key(name).split("-")
        own = (page for owner in self._owners for _key, page in sorted(self._notebook.pages_of(owner).items()))
        for page in (*filter(None, [home]), *own, *generator_pages(self._game)):
            text = page.searchable.replace("'", "").replace("\u2019", "")
            if all(word in text for word in words):
                yield page

    def _search(self, target: str, home: Page | None) -> RandomTable | None:
        file, _hash, heading = target.partition("#")
        linked = linked_page(self._notebook, file, self._owners)
        for name in dict.fromkeys([target, *names_in(target)]):
            for page in self._pages_with(name, linked.page if linked and heading else home):
                tables = sorted(tables_in(page.text, page.title), key=lambda table: not table.names_dice)
                if table := next((each for each in tables if same_name(each.name, name)), None):
                    self._homes[table] = page
                    return table
        if linked and linked.page.kind is PageKind.NOTE:
            for table in tables_in(linked.page.text, linked.page.title)[:1]:
                self._homes[table] = linked.page
                return table
        return None

    def find(self, target: str, within: RandomTable | None = None) -> RandomTable | None:
        """Return the table that a name means, or None. A link `within` one to a person is only a name."""
        home = self._homes.get(within, self._first) if within else self._first
        if (key := (target, id(home))) not in self._found:
            self._found[key] = self._search(target, home)
        table = self._found[key]
        if within and table and not table.names_dice and self._homes[table].kind is not PageKind.NOTE:
            return None if same_name(target, self._homes[table].title) else table
        return table

    def listed(self) -> list[tuple[str, RandomTable]]:
        """Return the seat's tables that name their dice, each after its page's address."""
        return [
            (Found(owner, key, page).address, table)
            for owner in self._owners
            for key, page in sorted(self._notebook.pages_of(owner).items())
            if page.may_name_dice
            for table in tables_in(page.text, page.title)
            if table.names_dice
        ]
