"""A draft's notes and handouts. They are one page, which is saved beside the scenario and split when that is played."""

import re
from collections.abc import Sequence
from pathlib import Path

from sw_console.engine.event import GM
from sw_console.engine.notebook.state import Notebook, Page
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.intents import do
from sw_console.store.adventures.front_matter import split_front_matter
from sw_console.store.adventures.paths import notes_path
from sw_console.store.files.text import read_text
from sw_console.tui.console.console import Console
from sw_console.tui.console.feature import Feature

KEY = "notes"
"""That of a draft's one page."""


def saved_notes(scenario: Path) -> str:
    """Return the notes that are beside a scenario, without their front matter and title. Raises LoadError."""
    if not notes_path(scenario).is_file():
        return ""
    text = clean(read_text(notes_path(scenario)).expandtabs(4), lines=True)
    return re.sub(r"\A\s*# .*", "", "\n".join(text.split("\n")[split_front_matter(text)[1] :])).strip()


def draft_notebook(scene: str, notes: str) -> Notebook:
    return Notebook({GM: {KEY: Page(KEY, notes)}} if notes else {}, scenes={scene: KEY})


class DraftNotesFeature(Feature):
    def __init__(self, console: Console) -> None:
        self.console = console

    def menu_items(self) -> Sequence[Item]:
        about = _('The GM\'s page for this scene. A heading such as "## Handout: A letter" begins a handout.')
        return [Item(_("Notes and handouts"), about, do("write_new_page", GM, KEY))]
