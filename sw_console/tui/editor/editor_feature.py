"""The editor, as a part of the console: a drawing mode in which every stroke is an ordinary command."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from sw_console.engine.errors import LoadError
from sw_console.engine.event import GM
from sw_console.engine.game import Game
from sw_console.engine.grid import Square
from sw_console.engine.state import Scene
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.intents import Action
from sw_console.present.keys import Key
from sw_console.present.pages import Page, Pane
from sw_console.present.text import Line, Span
from sw_console.tui.console.console import Console
from sw_console.tui.console.feature import Feature
from sw_console.tui.desks.desk import Desk
from sw_console.tui.desks.map_desk import MapDesk
from sw_console.tui.desks.page_pane import PagePane
from sw_console.tui.editor import menus, scenario_file, side_pane
from sw_console.tui.editor.drawing import DrawingMode
from sw_console.tui.widgets.canvas import Canvas


class EditorFeature(Feature):
    """The editor within a game, where the GM opens and closes it. It writes files, so only the host has it."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.mode: DrawingMode | None = None
        self._files: dict[str, scenario_file.ScenarioFile] = {}
        self._desk: Desk | None = None
        self._pane: Canvas | None = None
        self._desk_panes: Sequence[tuple[str, Canvas]] = ()
        """The desk's own side panes, while the editor's is in their place."""

    @property
    def _can_open(self) -> bool:
        console = self.console
        has_editor = type(console.game).drafting is not Game.drafting
        return console.viewpoint.is_host and isinstance(console.desk, MapDesk) and has_editor and not console.desk.busy

    @property
    def busy(self) -> bool:
        others = (each for each in self.console.loaded_features if each is not self)
        return self.mode is not None and self.mode.desk is self.console.desk and not any(each.busy for each in others)

    @property
    def _drawing(self) -> DrawingMode | None:
        """Return the drawing mode, but not on the players' view, since a preview knows the GM's secrets."""
        viewpoint = self.console.viewpoint
        return self.mode if self.busy and (viewpoint.shown is viewpoint.own or not self.console.game.has_gm) else None

    @property
    def scene(self) -> Scene:
        return self.console.viewpoint.own.campaign.scene

    @property
    def file(self) -> scenario_file.ScenarioFile:
        return self._files.setdefault(self.console.viewpoint.own.campaign.current, scenario_file.ScenarioFile())

    def _start_drawing(self) -> None:
        desk, editor = self.console.desk, self.console.game.drafting()
        self.mode = DrawingMode(self.console, desk, editor) if editor and isinstance(desk, MapDesk) else None

    async def _show_pane(self) -> None:
        console = self.console
        if self.mode is None:
            return
        if self._pane is None or self._desk is not console.desk:
            self._pane, self._desk = PagePane(Pane("editor", "", self._page, self._page_sources)), console.desk
        console.layout.big_log = False
        if self._pane not in (each for _title, each in console.desk.side):
            self._desk_panes = await console.swap_side([(_("Editor"), self._pane)])
        console.repaint()

    async def open(self) -> None:
        await self.console.viewpoint.show(None)
        self._start_drawing()
        await self._show_pane()

    async def close(self) -> None:
        if self.mode:
            self.mode.desk.presenter.cursor_moved()
            self.mode = None
            await self.console.swap_side(self._desk_panes)

    def view_changed(self, fresh: bool) -> None:
        if self.mode and self.mode.desk is not self.console.desk:  # another scene, or other sides
            self._start_drawing()
            self.console.call_next(self._show_pane)
        elif self.mode:
            self.mode.view_changed()

    # Saving

    def save(self, path: Path | None = None, then: Callable[[], object] | None = None) -> None:
        """Save the scene, and call `then`. It asks first if anything would be lost, from the scene or from a file."""
        from sw_console.store.scenarios.scenario_text import losses  # the first screen does not need it

        try:
            lost = losses(self.scene)
        except LoadError as error:
            self._not_saved(error)
            return
        write = partial(self._write, path, then)
        if lost:
            self.console.open_menu(menus.loss_menu(lost, write))
        else:
            write()

    def _write(self, path: Path | None, then: Callable[[], object] | None, *, replace: bool = False) -> None:
        file, copies = self.file, len(self.file.kept)
        try:
            path = file.save(self.scene, path, replace=replace)
            file.save_notes(self.console.viewpoint.own.campaign)
        except scenario_file.Conflict as conflict:
            self.console.open_menu(menus.conflict_menu(conflict, partial(self._write, then=then)))
            return
        except LoadError as error:
            self._not_saved(error)
            return
        words = [_("Saved as {file}.").format(file=path)]
        if file.lost_layout:
            words.append(_("The file's comments and layout could not be kept."))
        if replace or file.lost_layout:
            words += [_("What it replaced is kept in {file}.").format(file=each) for each in file.kept[copies:]]
        self.console.notify_user(clean(" ".join(words)), "good")
        if then:
            then()

    def _not_saved(self, error: LoadError) -> None:
        message = _("The scenario's file was not written. {cause}").format(
            cause=scenario_file.fault_words(error.faults)
        )
        self.console.notify_user(clean(message), "bad")

    def _save_as(self) -> None:
        self.console.open_menu(menus.NameMenu(self.scene, self.save))

    def file_keys(self) -> list[Key]:
        return [
            Key("w ctrl+s", _("Save"), self.save if self.file.path else self._save_as, False),
            Key("W", _("Save as"), self._save_as, False),
            *self._leaving_keys(),
        ]

    def _leaving_keys(self) -> list[Key]:
        return [Key("escape E", _("Back to the game"), self.close)]

    # The console

    def live_keys(self) -> Sequence[Key]:
        if self.mode is None:
            return [Key("E", _("Editor"), self.open, False)] if self._can_open else []
        if not self._drawing:
            return [Key("v escape", _("Editor"), partial(self.console.viewpoint.show, None))] if self.busy else []
        idle, keys, own = not self.mode.tool_state.in_progress, self.mode.live_keys(), self.file_keys()
        undo = Key("u", _("Undo"), partial(self.console.send, "undo"))
        return [*own, *keys, undo] if idle else [*keys, *(key._replace(shown=False) for key in own)]

    def menu_items(self) -> Sequence[Item]:
        about = _("Draw on the map, place figures, and save the scene as a scenario")
        return [Item(_("Editor"), about, self.open)] if self.mode is None and self._can_open else []

    def _page_sources(self) -> tuple[object, ...]:
        if self.mode is None or not self._drawing:
            return (None,) * 12
        tool_state = self.mode.tool_state
        chosen = (
            tool_state.tool,
            tool_state.brush,
            tool_state.width,
            tool_state.piece,
            tool_state.side,
            tool_state.facing,
            tool_state.hidden,
        )
        return self.mode, self.scene, self.file.path, self.file.saved, self.mode.last_quick_start, *chosen

    def _page(self, width: int, height: int) -> Page:
        if self.mode is None or not self._drawing:
            return Page([Span(_("Editor"), "title")], ())
        file = self.file
        unsaved = " *" if file.saved != self.scene else ""
        name = clean(file.path.name) + unsaved if file.path else ""
        return side_pane.page(self.mode, self.file_keys(), name, width, height)

    def header(self) -> Line:
        return [Span(f" {_('Editor')} ", "hint chosen"), Span(" ")] if self.mode is not None else []

    def notice(self) -> Line:
        return drawing.notice() if (drawing := self._drawing) else ()

    def draw_over(self) -> None:
        if drawing := self._drawing:
            drawing.draw_over()

    def clicked(self, at: Square) -> Action | None:
        return partial(drawing.press, at) if (drawing := self._drawing) else None

    def dragged(self, x: int, y: int, released: bool) -> Action | None:
        return drawing.dragged(x, y, released) if (drawing := self._drawing) else None


class DraftEditorFeature(EditorFeature):
    """The editor of `sw-console edit`. It is open from the start, and leaves by playing the scenario."""

    def __init__(self, console: Console, file: scenario_file.ScenarioFile, play: Callable[[], object]) -> None:
        super().__init__(console)
        self._file, self._play = file, play
        self._start_drawing()
        if self.mode and not self.mode.tool_state.editor.placed(self.scene.state):
            self.mode.go_to_the_middle()
        console.call_next(self._show_pane)
        self._show_everything()

    def header_status(self) -> str:
        return _("Draft")

    @property
    def file(self) -> scenario_file.ScenarioFile:
        return self._file

    def _show_everything(self) -> None:
        """Switch to the GM's view, since a game with no GM would show one side's."""
        viewpoint = self.console.viewpoint
        if not self.console.game.has_gm and viewpoint.shown is not viewpoint.own:
            self.console.call_next(viewpoint.show, GM)

    def view_changed(self, fresh: bool) -> None:
        super().view_changed(fresh)
        self._show_everything()

    def _save_and_play(self) -> None:
        if self.file.holds(self.scene):
            self._leave_to_play()
        else:
            self.save(then=self._leave_to_play)

    def _leave_to_play(self) -> None:
        self._play()
        self.console.exit()

    def _leaving_keys(self) -> list[Key]:
        return [Key("p", _("Play"), self._save_and_play)]
