"""Editing a form's text of several lines, such as a page of the notebook. While it is open it has every key."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial

from sw_console.engine.errors import LoadError
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.present.forms import Form, Item
from sw_console.present.keys import Key
from sw_console.tui.console.console import Console
from sw_console.tui.console.feature import Feature
from sw_console.tui.notebook.page_editor import PageEditor, edited_outside, own_editor
from sw_console.tui.widgets.menu import Menu


class EditingFeature(Feature):
    def __init__(self, console: Console, *, starts_programs: bool = False) -> None:
        """Offer `$EDITOR` only with `starts_programs`, which is for the GM on their own machine."""
        self.console = console
        self._starts_programs = starts_programs
        self._editor: PageEditor | None = None
        self._leave: Callable[[], object] | None = None
        """What ctrl+q did before the editor opened."""

    @property
    def busy(self) -> bool:
        return self._editor is not None

    def edits_text(self, form: Form, accept: Callable[[str], object]) -> bool:
        self._open(PageEditor(form, accept))
        return True

    def _open(self, editor: PageEditor) -> None:
        console = self.console
        self._close()
        console.menus.clear()
        console.screen.mount(editor)
        self._editor, self._leave = editor, console.instead_of_leaving
        console.next_key, console.instead_of_leaving = self._pressed, partial(console.call_next, self._save_and_leave)

    def _close(self) -> None:
        if self._editor:
            self._editor.remove()
            self._editor, self.console.next_key, self.console.instead_of_leaving = None, None, self._leave

    def draw_over(self) -> None:
        if self._editor:
            self._editor.styles.height = max(
                5, self.console.size.height - 2 - min(4, self.console.log_pane.size.height)
            )
            self._editor.repaint()

    def pasted(self, text: str) -> bool:
        if self._editor:
            self._editor.box.insert(text)
        return self.busy

    def live_keys(self) -> Sequence[Key]:
        if (editor := self._editor) is None:
            return []
        has_own = self._starts_programs and bool(own_editor())
        return [
            Key("escape ctrl+s", _("Save and close"), self._save),
            Key("ctrl+x", _("Close without saving"), partial(self._discard, editor)),
            Key("ctrl+z", _("Undo"), partial(editor.press, "ctrl+z")),
            *([Key("ctrl+o", _("In your own editor"), partial(self._edit_outside, editor))] if has_own else []),
        ]

    def _pressed(self, key: str) -> None:
        """Give a key to the editor, whatever it means elsewhere or has been remapped to."""
        assert self._editor
        self.console.next_key = self._pressed
        own = (each.action for each in self.live_keys() if key in each.keys.split() and callable(each.action))
        if inspect.isawaitable(result := next(own, partial(self._editor.press, key))()):
            self.console.call_next(self._finish, result)

    async def _finish(self, saving: object) -> None:
        if inspect.isawaitable(saving):
            await saving
        self.console.repaint()

    def _save(self) -> object:
        editor = self._editor
        self._close()
        return editor.accept(editor.box.text) if editor else None

    async def _save_and_leave(self) -> None:
        await self._finish(self._save())
        if not self.busy:  # or else the text was refused, and is open again
            self.console.leave()

    def _discard(self, editor: PageEditor) -> None:
        self._close()
        if editor.box.text != editor.form.text:
            again = partial(self.edits_text, editor.form._replace(text=editor.box.text), editor.accept)
            items = [Item(_("Go back"), "", again), Item(_("Close without saving"), "", lambda: None)]
            self.console.open_menu(
                Menu(_("What you typed will be lost."), lambda: items, searchable=False, confirms=True)
            )

    def _edit_outside(self, editor: PageEditor) -> object:
        with self.console.suspend():
            try:
                text = edited_outside(editor.box.text)
            except LoadError as error:  # caught within the block, so that the screen comes back
                self.console.notify_user(clean(str(error)), "bad")
                return None
        editor.box.clear()
        editor.box.insert(text)
        return self._save()
