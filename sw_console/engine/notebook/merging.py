"""Adding an adventure's pages to a notebook, for the first time or again after its files have changed."""

import zlib
from collections.abc import Collection
from itertools import count
from typing import NamedTuple

from attrs import evolve

from sw_console.engine.event import GM
from sw_console.engine.notebook.state import LONGEST_TITLE, LoadedAdventure, Notebook, Page
from sw_console.engine.notebook.steps import carried_ticks
from sw_console.engine.parsing.names import name_key


class Merged(NamedTuple):
    notebook: Notebook
    added: int
    changed: int
    removed: int
    kept: list[str]
    """The titles of the copies that hold the GM's own text, where a file's took its place."""


def digest_of(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def free_title(title: str, keys: Collection[str]) -> str:
    """Return the title, or else the first of `Title (2)`, `Title (3)` and so on whose key is not taken."""
    numbered = (f"{title[: LONGEST_TITLE - 8]} ({number})" for number in count(2))
    return title if name_key(title) not in keys else next(each for each in numbered if name_key(each) not in keys)


def _is_edited(page: Page) -> bool:
    return page.source is None or page.source.digest != digest_of(page.text)


def _moved(notebook: Notebook, old: str, new: str) -> Notebook:
    """Return the notebook with the ticks and the scenes of one key under another."""
    ticks = {new if key == old else key: ids for key, ids in notebook.ticks.items()}
    return evolve(notebook, ticks=ticks, scenes={id: new if key == old else key for id, key in notebook.scenes.items()})


def with_page_renamed(notebook: Notebook, owner: str, key: str, title: str) -> Notebook:
    """Return the notebook with a page under another title. Links to the old one still lead to it."""
    page = notebook.pages[owner][key]
    renamed = evolve(page, title=title, aliases=tuple(dict.fromkeys((*page.aliases[-9:], page.title))))
    notebook = notebook.with_page(owner, key, None).with_page(owner, name_key(title), renamed)
    return _moved(notebook, key, name_key(title)) if owner == GM else notebook


def _make_room(notebook: Notebook, loaded: LoadedAdventure) -> tuple[Notebook, list[str]]:
    """Rename the pages that are not this adventure's and have one of its titles, and follow its own renamed pages."""
    kept: list[str] = []
    for key, page in notebook.pages_of(GM).items():
        is_own = page.source is not None and page.source.adventure == loaded.key
        if key in loaded.pages and not is_own and page.text.strip() != loaded.pages[key].text:
            kept.append(free_title(page.title, {*notebook.pages_of(GM), *loaded.pages}))
            notebook = with_page_renamed(notebook, GM, key, kept[-1])
    for key, page in notebook.pages_of(GM).items():
        if key not in loaded.pages and page.source and page.source.adventure == loaded.key:
            pages = notebook.pages_of(GM)
            same = (
                new
                for new, each in loaded.pages.items()
                if new not in pages and each.text and digest_of(each.text) == page.source.digest
            )
            if (new_key := next(same, None)) is not None:
                notebook = with_page_renamed(notebook, GM, key, loaded.pages[new_key].title)
    return notebook, kept


def merged(notebook: Notebook, loaded: LoadedAdventure) -> Merged:
    """Return the notebook with an adventure's pages as its files have them now.

    Nothing that was played or written is lost. Ticks stay, and so does a page that has been played or edited though
    its file has gone. A page that was edited in the console stays unless its file changed too: then a copy keeps it.
    """
    notebook, kept = _make_room(notebook, loaded)
    pages, added, changed = dict(notebook.pages_of(GM)), 0, 0
    for key, new in loaded.pages.items():
        if (old := pages.get(key)) is None:
            pages[key], added = new, added + 1
            continue
        if _is_edited(old) and old.source and old.source.digest == digest_of(new.text):
            new = evolve(new, text=old.text)
        elif _is_edited(old) and old.text.strip() != new.text:
            kept.append(free_title(old.title, {*pages, *loaded.pages}))
            pages[name_key(kept[-1])] = Page(kept[-1], old.text)
        notebook = evolve(notebook, ticks=carried_ticks(notebook, key, new))
        changed += (old.text, old.scenario) != (new.text, new.scenario)
        pages[key] = old if old == new else new
    played = {*notebook.scenes.values(), *(key for key, ids in notebook.ticks.items() if ids)}
    gone = {
        key
        for key, page in pages.items()
        if page.source and page.source.adventure == loaded.key and key not in loaded.pages
        if key not in played and not _is_edited(page)
    }
    notebook = evolve(
        notebook,
        pages={**notebook.pages, GM: {key: page for key, page in pages.items() if key not in gone}},
        adventures={**notebook.adventures, loaded.key: loaded.adventure},
    )
    return Merged(notebook, added, changed, len(gone), kept)
