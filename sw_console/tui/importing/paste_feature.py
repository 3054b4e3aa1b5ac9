"""Importing a pasted stat block: the GM corrects it, and saves it as a template."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sw_console.engine.errors import LoadError
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import _, ngettext
from sw_console.present.forms import Item
from sw_console.present.keys import Key
from sw_console.present.text import Span
from sw_console.store.library import Contents
from sw_console.tui.console.console import Console
from sw_console.tui.console.feature import Feature

if TYPE_CHECKING:
    from textual.timer import Timer

    from sw_console.engine.scenarios.importer_api import CompendiumEntry, Importer, Template
    from sw_console.tui.importing.import_preview import ImportPreview

Keep = Callable[[str, str, dict[str, Any], "CompendiumEntry | None"], Path]
"""Writes a game's template, by name, to the user's library. Raises LoadError."""
_READ_AFTER = 0.15
"""Seconds after the last key. A terminal with no bracketed paste sends a text as keys."""


class PasteFeature(Feature):
    def __init__(self, console: Console, keep: Keep) -> None:
        self.console = console
        self._keep = keep
        self._preview: ImportPreview | None = None
        """It outlives its closing, so that a text is not lost to a stray key."""
        self._text: str | None = None
        """The text that was last parsed."""
        self._timer: Timer | None = None
        self._warned: tuple[bool, str] | None = None

    @property
    def _importer(self) -> "Importer | None":
        return self.console.game.importer() if self.console.viewpoint.is_host else None

    @property
    def busy(self) -> bool:
        return self._preview is not None and self._preview.display

    def menu_items(self) -> Sequence[Item]:
        about = _("Make a template from a book's or a wiki's text. Pasting one at any time does the same.")
        return [Item(_("Preparing")), Item(_("Paste a stat block"), about, self.open)] if self._importer else []

    def _parse(self, text: str) -> tuple[list["Template"], str]:
        """Return the templates in a text, and why there are none if there are none."""
        importer = self._importer
        try:
            found = importer.templates(text, _("Imported"), self.console.context.reader()) if importer else []
        except ValueError as error:
            return [], str(error)
        if not text.strip():
            return [], _("Paste or type a stat block, or several: ships, vehicles, characters, creatures or droids.")
        return found, importer.no_template_hint() if importer and not found else ""

    def pasted(self, text: str) -> bool:
        if self._preview and self.busy:
            self._preview.box.insert(text)
            self._read(self._preview)
            return True
        if not self._importer:
            return False
        found, problem = self._parse(text)
        if not found:
            self.console.notify_user(problem if text else "")
            return False
        preview = self._opened()
        preview.box.clear()
        preview.box.insert(text)
        preview.box.press("ctrl+home")
        preview.templates, preview.problem, self._text = found, "", text
        return True

    def open(self) -> None:
        self._read(self._opened())

    def _opened(self) -> "ImportPreview":
        from sw_console.tui.importing.import_preview import ImportPreview

        if self._preview is None:
            self._preview = ImportPreview(self._keys)
            self.console.screen.mount(self._preview)
        self.console.menus.clear()
        self._preview.display, self.console.next_key = True, self._pressed
        return self._preview

    def close(self) -> None:
        assert self._preview
        self._preview.display, self.console.next_key, self.console.undo_escape = False, None, self._opened

    def draw_over(self) -> None:
        if self._preview and self.busy:
            self._preview.repaint()

    def _read(self, preview: "ImportPreview") -> None:
        if (text := preview.box.text) != self._text:
            (preview.templates, preview.problem), self._text = self._parse(text), text
            preview.repaint()

    # Keys

    def _keys(self) -> list[Key]:
        preview = self._preview
        assert preview
        return [
            Key("ctrl+s", _("Keep in the campaign"), partial(self._save, preview, False)),
            Key("ctrl+l", _("And in my library"), partial(self._save, preview, True)),
            Key("escape", _("Close"), self.close),
            Key("tab", _("Next remark"), partial(self._step, preview, 1), bool(preview.remarks)),
            Key("shift+tab", "", partial(self._step, preview, -1), False),
            Key("ctrl+r", _("Edit the values"), partial(self._rewrite, preview), bool(preview.templates)),
            Key("ctrl+k", _("Cut the line"), partial(self._edit, preview, "ctrl+k")),
            Key("ctrl+z", _("Undo"), partial(self._edit, preview, "ctrl+z")),
            Key("pageup", "", partial(preview.turn_page, -1), False),
            Key("pagedown", "", partial(preview.turn_page, 1), False),
        ]

    def _pressed(self, key: str) -> None:
        """Give a key to the preview, whatever it means elsewhere or has been remapped to."""
        assert self._preview
        self.console.next_key, self._preview.message = self._pressed, ()
        own = (each.action for each in self._keys() if key in each.keys.split() and callable(each.action))
        if inspect.isawaitable(result := next(own, partial(self._edit, self._preview, key))()):
            self.console.call_next(lambda: result)

    def _edit(self, preview: "ImportPreview", key: str) -> None:
        preview.box.press(key)
        if self._timer:
            self._timer.stop()
        self._timer = self.console.set_timer(_READ_AFTER, partial(self._read, preview))

    def _rewrite(self, preview: "ImportPreview") -> None:
        """Replace the text with what was read from it, guesses included, so that any value can be corrected."""
        self._read(preview)
        importer, reader = self._importer, self.console.context.reader()
        if not (importer and preview.templates):
            return
        blocks = ["" if each.entry else importer.stat_block(each.data, reader) for each in preview.templates]
        if all(blocks):
            preview.box.replace_all("\n".join(blocks))
            preview.box.press("ctrl+home")
            preview.message = [Span(_("This is what was read. Change any value, or go back with ctrl+z."), "hint")]
            self._read(preview)
        else:
            preview.message = [Span(_("Correct a species or an item in its own text."), "warn")]

    def _step(self, preview: "ImportPreview", by: int) -> None:
        self._read(preview)
        if remarks := preview.remarks:
            at = next((index for index, each in enumerate(remarks) if each is preview.chosen), min(0, -by))
            preview.choose(remarks[(at + by) % len(remarks)])

    # Saving

    def _warning(self, preview: "ImportPreview", in_library: bool) -> str:
        unread = sum(each.unread for each in preview.remarks)
        mend = ngettext(
            "{count} line was not understood. Mend it, or press again to keep it as a note.",
            "{count} lines were not understood. Mend them, or press again to keep them as notes.",
            unread,
        )
        own = Contents(self.console.game.name) if in_library else None
        clash = next(filter(own.clashes, preview.templates), None) if own else None
        replace = _("Your library has a template {name} already. Change the title, or press again to replace it.")
        warnings = [mend.format(count=unread)] if unread else []
        if clash:
            warnings.append(replace.format(name=quoted(clash.name)))
        return " ".join(warnings)

    async def _save(self, preview: "ImportPreview", in_library: bool) -> None:
        self._read(preview)
        importer, console, found = self._importer, self.console, preview.templates
        if not (importer and found):
            preview.message = [Span(preview.problem, "bad")]
        elif (warning := self._warning(preview, in_library)) and self._warned != (in_library, preview.box.text):
            preview.message, self._warned = [Span(warning, "warn")], (in_library, preview.box.text)
        else:
            try:
                await self._store(importer, found, in_library)
            except LoadError as error:
                preview.message = [Span(str(error), "bad")]
            else:
                self.close()
                preview.box.clear()
                self._warned = None
                if len(found) == 1 and not any(each.busy for each in console.loaded_features):
                    console.open_line(importer.placing(found[0]))
                    await console.prompt.finish_opening()
        console.repaint()

    async def _store(self, importer: "Importer", found: Sequence["Template"], in_library: bool) -> None:
        """Add the templates to the campaign, and to the user's library if asked. Raises LoadError."""
        reply = await self.console.viewpoint.send(*(line for each in found for line in importer.keeping(each)))
        if reply.refusal:
            raise LoadError("", reply.refusal.message)
        for each in found if in_library else ():
            self._keep(self.console.game.name, each.name, each.data, each.entry)
