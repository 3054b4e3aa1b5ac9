"""The notebook's contents as a menu in which typing searches everything."""

from collections.abc import Sequence
from itertools import takewhile

from textual.timer import Timer

from sw_console.engine.notebook.search import Hit, SearchIndex
from sw_console.i18n.text import folded
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.notebook.page_forms import PageForms, hit_item
from sw_console.tui.console.console import Console
from sw_console.tui.widgets.menu import Menu

_ASK_AFTER = 0.3
"""Seconds after the last key at which the host is asked for the log's hits, and for every hit's scene and date."""
_HITS_AT_ONCE = 8
"""While keys are coming, only the first few hits are drawn."""


class SearchMenu(Menu):
    def __init__(self, console: Console, forms: PageForms) -> None:
        self._console = console
        self._index: SearchIndex | None = None
        self._timer: Timer | None = None
        self._contents: Sequence[Item] = ()
        foot = _("Type to search the pages, handouts, sheets and log.")
        super().__init__(_("Notebook"), forms.contents, stays=True, foot=foot)
        console.call_after_refresh(self._built_index)  # while the contents are being read, and not at the first key

    def _built_index(self) -> SearchIndex:
        self._index = self._index or SearchIndex(self._console.context)
        return self._index

    def reload(self) -> None:
        self._contents, self._index = self._items(), None
        self._narrow()

    def _list(self, items: Sequence[Item]) -> None:
        self.all = self.shown = list(items)
        self.choices = [index for index, item in enumerate(self.shown) if item.action]
        self.index = min(self.index, max(0, len(self.choices) - 1))

    def _matching_tasks(self) -> list[Item]:
        """Return the menu's own rows, such as "Add an adventure", that have a word starting with each one typed."""
        typed = folded(self.filter).split()
        tasks = takewhile(lambda item: not item.is_heading, self._contents)
        return [item for item in tasks if item.action and all(f" {word}" in f" {folded(item.label)}" for word in typed)]

    def _narrow(self) -> None:
        if self._timer:
            self._timer.stop()
        if not self.filter.strip():
            self._list(self._contents)
            return
        self._list(
            [
                *self._matching_tasks(),
                *map(hit_item, self._built_index().find(self.filter, _HITS_AT_ONCE)[0]),
                Item("", _("Searching… esc stops.")),
            ]
        )
        self._timer = self._console.set_timer(
            _ASK_AFTER, lambda: self._console.log_pane.in_background(self._ask_host())
        )

    async def _ask_host(self) -> None:
        text = self.filter
        if self not in self._console.menus:
            return
        reply = await self._console.viewpoint.shown.seat.send(f"find {text}")
        if text == self.filter and not reply.refusal:
            more = [Item("", reply.lines[-1])] if reply.data["more"] else []
            self._list([*self._matching_tasks(), *(hit_item(Hit(**each)) for each in reply.data["hits"]), *more])
            self._console.repaint()
