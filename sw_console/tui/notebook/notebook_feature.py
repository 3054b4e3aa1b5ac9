"""The notebook's keys and menu items in the console, for every seat and every game."""

from collections.abc import Callable, Sequence
from functools import partial

from sw_console.engine.errors import LoadError
from sw_console.engine.event import TABLE
from sw_console.engine.state import Campaign
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.intents import do
from sw_console.present.keys import Key
from sw_console.tui.console.console import Console
from sw_console.tui.console.feature import Feature
from sw_console.tui.widgets.text_prompt import TextPrompt

Export = Callable[[Campaign, Sequence[dict[str, str]], str], int]
"""Writes a view's notebook and the log's notes to a folder, and returns the number of pages. Raises LoadError."""


class NotebookFeature(Feature):
    def __init__(self, console: Console, export: Export | None = None) -> None:
        self.console = console
        self._export = export

    @property
    def _rolls(self) -> bool:
        return self.console.viewpoint.own.seat.name != TABLE

    def live_keys(self) -> Sequence[Key]:
        has_handouts = bool(self.console.context.campaign.handouts) and not self.console.is_host
        rolls = [Key("T", _("Tables and saved rolls"), do("open_tables"), False)] if self._rolls else []
        return [Key("O", _("Notebook"), self._open, has_handouts), *rolls]

    def menu_items(self) -> Sequence[Item]:
        items = [Item(_("Notebook")), Item(_("Pages and search"), _("key {key}").format(key="O"), self._open)]
        if self._rolls:
            items.append(Item(_("Tables and saved rolls"), _("key {key}").format(key="T"), do("open_tables")))
        if self._export:  # only the host's own screen reaches its files
            items.append(Item(_("Add an adventure"), _("A folder of Markdown."), do("choose_adventure")))
            items.append(
                Item(_("Export the notebook"), _("A folder of Markdown."), partial(self._ask_folder, self._export))
            )
        return items

    def _open(self) -> None:
        from sw_console.present.notebook.page_forms import PageForms  # the first screen needs neither
        from sw_console.tui.notebook.search_menu import SearchMenu

        self.console.open_menu(SearchMenu(self.console, PageForms(self.console.frontend)))

    def _ask_folder(self, export: Export) -> None:
        prompt = TextPrompt(
            _("Export the notebook"), _("The path of its folder:"), "notebook", partial(self._write, export)
        )
        self.console.open_menu(prompt)

    async def _write(self, export: Export, folder: str) -> None:
        notes = await self.console.viewpoint.shown.seat.send("notes")
        try:
            count = export(self.console.context.campaign, notes.data.get("notes", ()), folder)
        except LoadError as error:
            self.console.notify_user(clean(str(error)), "bad")
        else:
            self.console.notify_user(
                _("Pages written to {folder}: {count}.").format(folder=folder, count=count), "good"
            )
