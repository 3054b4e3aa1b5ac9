"""A text of several lines being edited, over the console's panes."""

import os
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from sw_console.engine.errors import LoadError
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.present.forms import Form
from sw_console.present.graphemes import beside
from sw_console.present.intents import Action
from sw_console.present.text import Line, Span, framed
from sw_console.store.files.text import read_text
from sw_console.tui.widgets.canvas import Canvas
from sw_console.tui.widgets.text_box import Row, TextBox

_STYLE_BY_START = {"#": "title", ">": "hint"}


def own_editor() -> str:
    """Return the user's own editor as a command, or "" if they have chosen none."""
    return os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()


def edited_outside(text: str) -> str:
    """Return a text as the user leaves it in their own editor. Raises LoadError."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "page.md")
        try:
            path.write_text(text + "\n", encoding="utf-8")
            subprocess.run([*shlex.split(own_editor()), str(path)], check=True)
        except (OSError, ValueError, subprocess.CalledProcessError):
            raise LoadError(own_editor(), _("The editor did not run, or ended with an error.")) from None
        return clean(read_text(path).expandtabs(4), lines=True).rstrip()


class PageEditor(Canvas):
    DEFAULT_CSS = "PageEditor { layer: top; position: absolute; offset: 0 1; width: 100vw; }"

    def __init__(self, form: Form, accept: Callable[[str], object]) -> None:
        super().__init__()
        self.form, self.accept = form, accept
        self.box = TextBox()
        self.box.lines = form.text.split("\n")
        self._top = Row(0, 0, "")
        self._rows: list[Row] = []

    def press(self, key: str) -> None:
        if key in ("pageup", "pagedown"):
            self.scroll_by(max(1, self.size.height - 3) * (1 if key == "pagedown" else -1))
        elif key == "tab":
            self.box.insert("    ")
        else:
            self.box.press(key)

    def scroll_by(self, lines: int) -> None:
        self.box.step_rows(lines)

    def clicked(self, x: int, y: int) -> Action | None:
        return partial(self.box.go_to, self._rows[y - 1], max(0, x - 2)) if 0 < y <= len(self._rows) else None

    def _row_line(self, row: Row, cursor: Row) -> Line:
        style = _STYLE_BY_START.get(self.box.lines[row.line][:1], "")
        if row != cursor:
            return [Span(row.text, style)]
        at = self.box.column - row.start
        after = beside(row.text, at, 1)
        return [Span(row.text[:at], style), Span(row.text[at:after] or " ", "cursor"), Span(row.text[after:], style)]

    def draw(self, width: int, height: int) -> Sequence[Line]:
        box, room = self.box, max(1, height - 2)
        box.width = max(2, width - 4)
        cursor = box.cursor_row
        if cursor not in box.rows_from(self._top, room):
            above = box.rows_from(cursor, -(room // 2)) if room > 1 else []
            self._top = above[-1] if above else cursor
        self._rows = box.rows_from(self._top, room)
        lines = [self._row_line(row, cursor) for row in self._rows]
        return framed(
            [Span(self.form.title, "title")], lines, width, height, [Span(self.form.intro, "dim")], "lit-frame"
        )
