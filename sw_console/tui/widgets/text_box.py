"""Lines of text with a cursor, wrapped to a pane. It draws nothing itself.

Textual's `TextArea` would not do: it moves and erases by code points, so it splits an emoji or an accented letter.
"""

import re
from collections import deque
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from sw_console.present.graphemes import beside, cut, graphemes, without_last

_UNDOS = 200
_ERASES = {"backspace": "left", "delete": "right", "ctrl+w": "ctrl+left", "ctrl+delete": "ctrl+right"}
"""Each erases as far as the other key would move."""


class Row(NamedTuple):
    """One row of the screen: a part of a line."""

    line: int
    start: int
    text: str


@lru_cache(maxsize=8192)
def _breaks(text: str, width: int) -> tuple[int, ...]:
    """Return where each row of a line starts. A cell is kept free for the cursor."""
    starts, used, space, index = [0], 0, 0, 0
    for letter in graphemes(text):
        used += cell_len(letter)
        if used >= width and index > starts[-1]:
            starts.append(space if space > starts[-1] else index)
            used = cell_len(text[starts[-1] : index + len(letter)])
        index += len(letter)
        space = index if letter in " >" else space
    return tuple(starts)


class TextBox:
    def __init__(self) -> None:
        self.lines = [""]
        self.line = self.column = 0
        self.width = 40
        self._before: deque[tuple[list[str], int, int]] = deque(maxlen=_UNDOS)
        self._typing = False
        """A word that is typed is undone as one."""

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def rows_of(self, line: int) -> list[Row]:
        text, starts = self.lines[line], _breaks(self.lines[line], self.width)
        return [Row(line, start, text[start:stop]) for start, stop in zip(starts, (*starts[1:], None), strict=True)]

    @property
    def cursor_row(self) -> Row:
        return next(row for row in reversed(self.rows_of(self.line)) if row.start <= self.column)

    def rows_from(self, row: Row, count: int) -> list[Row]:
        """Return that row and those after it, or with a negative count those before it, nearest first."""
        step, line = (1 if count > 0 else -1), min(row.line, len(self.lines) - 1)
        found = [each for each in self.rows_of(line) if (each.start >= row.start) == (step > 0)][::step]
        while len(found) < abs(count) and 0 <= (line := line + step) < len(self.lines):
            found += self.rows_of(line)[::step]
        return found[: abs(count)]

    def go_to(self, row: Row, across: int = 0) -> None:
        is_last = row.start + len(row.text) == len(self.lines[row.line])
        reached = cut(row.text if is_last else without_last(row.text), across)
        self.line, self.column = row.line, row.start + len(reached)
        self._typing = False

    def step_rows(self, by: int) -> None:
        here = self.cursor_row
        if rows := self.rows_from(here, by + (by > 0)):
            self.go_to(rows[-1], cell_len(here.text[: self.column - here.start]))

    def _beside(self, step: int) -> tuple[int, int]:
        """Return the place one grapheme away."""
        if 0 <= self.column + step <= len(self.lines[self.line]):
            return self.line, beside(self.lines[self.line], self.column, step)
        if 0 <= (line := self.line + step) < len(self.lines):
            return line, len(self.lines[line]) if step < 0 else 0
        return self.line, self.column

    def _word_away(self, step: int) -> tuple[int, int]:
        """Return the start of the word before the cursor, or the end of the one after it."""
        text = self.lines[self.line]
        passed = re.match(r"\s*\S*", text[self.column :] if step > 0 else text[: self.column][::-1])
        return (self.line, self.column + step * passed.end()) if passed and passed[0] else self._beside(step)

    def _replace(self, start: tuple[int, int], stop: tuple[int, int], text: str = "") -> None:
        if not (self._typing and text.isalnum()):
            self._before.append((self.lines, self.line, self.column))
        self._typing = text.isalnum()
        new = (self.lines[start[0]][: start[1]] + text).split("\n")
        self.line, self.column = start[0] + len(new) - 1, len(new[-1])
        new[-1] += self.lines[stop[0]][stop[1] :]
        self.lines = [*self.lines[: start[0]], *new, *self.lines[stop[0] + 1 :]]

    def insert(self, text: str) -> None:
        self._replace((self.line, self.column), (self.line, self.column), text)

    def replace_all(self, text: str) -> None:
        self._replace((0, 0), (len(self.lines) - 1, len(self.lines[-1])), text)

    def clear(self) -> None:
        self.replace_all("")

    def press(self, key: str) -> None:
        here, end = (self.line, self.column), (self.line, len(self.lines[self.line]))
        places = {"left": self._beside(-1), "right": self._beside(1), "home": (self.line, 0), "end": end}
        places |= {"ctrl+a": places["home"], "ctrl+e": end, "ctrl+home": (0, 0), "ctrl+end": (len(self.lines) - 1, 0)}
        places |= {"ctrl+left": self._word_away(-1), "ctrl+right": self._word_away(1)}
        if key in places:
            (self.line, self.column), self._typing = places[key], False
        elif key in ("up", "down"):
            self.step_rows(1 if key == "down" else -1)
        elif key in _ERASES:
            self._replace(min(here, places[_ERASES[key]]), max(here, places[_ERASES[key]]))
        elif key == "ctrl+k":
            self._replace((self.line, 0), (self.line + 1, 0) if self.line + 1 < len(self.lines) else end)
        elif key == "ctrl+z" and self._before:
            (self.lines, self.line, self.column), self._typing = self._before.pop(), False
        elif key == "enter" or len(key) == 1:
            self.insert("\n" if key == "enter" else key)
