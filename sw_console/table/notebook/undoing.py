"""What undo leaves alone: the pages that players write for themselves, which are no part of play."""

from attrs import evolve

from sw_console.engine.event import GM
from sw_console.engine.journal import Entry
from sw_console.engine.notebook.state import PARTY, Notebook
from sw_console.engine.state import Campaign

_WRITING = ("page-written", "page-retitled", "page-deleted")


def is_private_writing(entry: Entry) -> bool:
    """Return whether an entry is a player's change to a page of their own."""
    pages = (event.values["page"] for event in entry.events if event.type in _WRITING)
    return entry.seat != GM and any(page.startswith(f"{entry.seat}/") for page in pages)


def has_private_pages(campaign: Campaign) -> bool:
    return bool(campaign.notebook.pages.keys() - {GM, PARTY})


def with_private_pages_kept(before: Campaign, after: Notebook, now: Notebook) -> Campaign:
    """Return the position before a command, with the changes to players' pages that were made `after` it."""
    notebook = before.notebook
    for owner in sorted({*after.pages, *now.pages} - {GM, PARTY}):
        old, new = after.pages_of(owner), now.pages_of(owner)
        for key in {**old, **new}:
            if old.get(key) != new.get(key):
                notebook = notebook.with_page(owner, key, new.get(key))
    return before if notebook is before.notebook else evolve(before, notebook=notebook)
