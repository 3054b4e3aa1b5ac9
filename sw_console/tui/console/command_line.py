"""The command line: Textual's Input, with completion and history. It is imported when it is first opened."""

import os
from collections.abc import Callable
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual.strip import Strip
from textual.widgets import Input

from sw_console.engine.parsing.grammar import LONGEST_LINE
from sw_console.engine.user_settings import Active
from sw_console.present.graphemes import JOINER, beside, cut, tail
from sw_console.tui.widgets.palette import style

_MOVES = {"left": -1, "right": 1}
_ERASES = {"backspace": -1, "delete": 1, "ctrl+d": 1}
"""These go by graphemes, where Input's own go by code points."""
_EDITS = {
    "ctrl+left": Input.action_cursor_left_word,
    "ctrl+right": Input.action_cursor_right_word,
    "home": Input.action_home,
    "ctrl+a": Input.action_home,
    "end": Input.action_end,
    "ctrl+e": Input.action_end,
    "ctrl+w": Input.action_delete_left_word,
    "ctrl+delete": Input.action_delete_right_word,
    "ctrl+u": Input.action_delete_left_all,
    "ctrl+k": Input.action_delete_right_all,
}


class _Cycle(NamedTuple):
    """The completions that Tab is stepping through."""

    stem: str
    words: list[str]
    position: int


class CommandLine(Input):
    """The text of the bottom line. The console passes it each key, so a change of focus never loses typed keys."""

    def __init__(self, complete: Callable[[str], list[str]], history: list[str]) -> None:
        super().__init__(id="line", compact=True, select_on_focus=False, max_length=LONGEST_LINE)
        self.cursor_blink = False  # a blink would send bytes for ever
        self._complete, self.history = complete, history
        self._recalled: int | None = None
        self._draft = ""
        self._first_shown = 0
        self._cycle: _Cycle | None = None

    def render_line(self, y: int) -> Strip:
        """Draw the part of the line around the cursor, in whole graphemes and in the theme's colours."""
        text, width = self.value + " ", self.size.width
        stop = beside(text, self.cursor_position, 1)
        start = beside(text, stop, -1)
        kept = beside(text, min(self._first_shown, start) + 1, -1)
        first = self._first_shown = min(start, max(kept, stop - len(tail(text[:stop], width))))
        after = cut(text[stop:], width - cell_len(text[first:stop]))
        colour, theme = not self.app.no_color, Active.settings.theme
        plain, cursor = (style(names, colour, theme) for names in ("title plain", "title plain cursor"))
        parts = ((text[first:start], plain), (text[start:stop], cursor), (after, plain))
        return Strip(Segment(part.rstrip(JOINER), own) for part, own in parts).adjust_cell_length(width, plain)

    def start(self, text: str) -> None:
        """Begin a new line with this text."""
        self._recalled = self._cycle = None
        self._replace(text)

    def _replace(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    def offers(self) -> tuple[list[str], str]:
        """Return the completions, and the one that Tab has put in."""
        if self._cycle:
            return self._cycle.words, self._cycle.words[self._cycle.position]
        return self._complete(self.value), ""

    def take(self, word: str) -> None:
        """Replace the last word with a completion."""
        stem = self._cycle.stem if self._cycle else self.value[: self.value.rfind(" ") + 1]
        self._cycle = None
        self._replace(stem + word + (" " if not word.endswith("=") else ""))

    def _tab(self, step: int) -> None:
        stem = self.value[: self.value.rfind(" ") + 1]
        words = self._cycle.words if self._cycle else self._complete(self.value)
        shared = os.path.commonprefix(words)  # noqa: RUF071 (they are words, not paths)
        if len(words) == 1:
            self.take(words[0])
        elif not self._cycle and len(stem + shared) > len(self.value):
            self._replace(stem + shared)
        elif words:
            index = (self._cycle.position + step if self._cycle else min(0, step)) % len(words)
            self._cycle = _Cycle(self._cycle.stem if self._cycle else stem, words, index)
            self._replace(self._cycle.stem + words[index])

    def _recall(self, step: int) -> None:
        """Step through the earlier lines that start with what is typed."""
        if self._recalled is None:
            self._draft, self._recalled = self.value, len(self.history)
        indexes = range(self._recalled + step, -1 if step < 0 else len(self.history), step)
        fits = (
            each for each in indexes if self.history[each].startswith(self._draft) and self.history[each] != self.value
        )
        if (index := next(fits, None)) is not None:
            self._recalled = index
            self._replace(self.history[index])
        elif step > 0:
            self.start(self._draft)

    def edit(self, key: str) -> None:
        """Apply one key: complete, recall, move, erase or type."""
        if key in ("tab", "shift+tab"):
            self._tab(1 if key == "tab" else -1)
            return
        self._cycle = None
        if key in ("up", "down"):
            self._recall(-1 if key == "up" else 1)
            return
        self._recalled = None
        if key in _MOVES:
            self.cursor_position = beside(self.value, self.cursor_position, _MOVES[key])
        elif key in _ERASES:
            self.delete(*sorted((self.cursor_position, beside(self.value, self.cursor_position, _ERASES[key]))))
        elif key in _EDITS:
            _EDITS[key](self)
        elif len(key) == 1:
            self.insert_text_at_cursor(key)
