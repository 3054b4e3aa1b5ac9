"""The GM's preparation beside the map: the present scene's page, from which enter takes each step."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sw_console.engine.event import GM
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.keys import Key
from sw_console.present.text import Line, Span
from sw_console.tui.console.console import Console
from sw_console.tui.console.feature import Feature
from sw_console.tui.desks.desk import Desk
from sw_console.tui.notebook.editing_feature import EditingFeature
from sw_console.tui.widgets.canvas import Canvas

if TYPE_CHECKING:
    from sw_console.tui.notebook.preparation_pane import PreparationPane


class PreparationFeature(Feature):
    def __init__(self, console: Console) -> None:
        self.console = console
        self._pane: PreparationPane | None = None
        self._desk: Desk | None = None
        """The desk that the pane was made for. Each scene has a desk of its own."""
        self._is_open = self._was_opened = False
        self._desk_panes: Sequence[tuple[str, Canvas]] = ()

    @property
    def busy(self) -> bool:
        others = (each for each in self.console.loaded_features if isinstance(each, EditingFeature))
        return self._is_open and self._desk is self.console.desk and not any(each.busy for each in others)

    @property
    def _has_page(self) -> bool:
        view = self.console.context.campaign
        return view.current in view.notebook.scenes

    def live_keys(self) -> Sequence[Key]:
        if self.busy and self._pane:
            first, *others = self._pane.keys()
            return [first, Key("escape R", _("Close"), self._close), *others]
        can_open = self.console.context.seat == GM and not self.console.desk.busy
        return [Key("R", _("Preparation"), self._open, self._has_page)] if can_open else []

    def menu_items(self) -> Sequence[Item]:
        is_gm = self.console.context.seat == GM
        return [Item(_("This scene's preparation"), _("key {key}").format(key="R"), self._open)] if is_gm else []

    def notice(self) -> Line:
        if self._was_opened or not self._has_page:
            return ()
        return [Span(" R ", "key", self._open), Span(_("opens this scene's preparation."), "hint", self._open)]

    async def _open(self) -> None:
        from sw_console.tui.notebook.preparation_pane import PreparationPane  # the first screen does not need it

        console = self.console
        await console.catch_up()
        if console.context.seat != GM or any(each.busy for each in console.loaded_features):
            return
        if self._pane is None or self._desk is not console.desk:
            self._pane, self._desk = PreparationPane(console), console.desk
        self._is_open = self._was_opened = True
        console.layout.big_log = False
        self._desk_panes = await console.swap_side([(_("Preparation"), self._pane)])
        console.repaint()

    async def _close(self) -> None:
        was_shown, self._is_open = self._is_open and self._desk is self.console.desk, False
        if was_shown:
            await self.console.swap_side(self._desk_panes)
            self.console.repaint()

    def view_changed(self, fresh: bool) -> None:
        if self._is_open and self.console.context.seat != GM:
            self.console.call_next(self._close)
        elif self._is_open and self._desk is not self.console.desk:
            self.console.call_next(self._open)
