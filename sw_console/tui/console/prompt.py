"""The bottom line while it takes text: a command with its preview, or a search of the log."""

import re
from functools import partial
from typing import TYPE_CHECKING

from sw_console.engine.command import Statement
from sw_console.engine.errors import Refusal
from sw_console.engine.parsing.completion import offers
from sw_console.engine.parsing.grammar import find_command, usage
from sw_console.engine.preview import Preview
from sw_console.i18n.keywords import command_word, localise_keyword
from sw_console.i18n.language import current_language
from sw_console.i18n.translate import _
from sw_console.present.text import Line, Span, fitted, width_of, wrapped
from sw_console.table.commands.basic import commands_of, completions, read_line
from sw_console.table.preview import preview
from sw_console.tui.console.log import EARLIER, LATER, LogSearch
from sw_console.tui.console.screen_protocol import ConsoleScreen

if TYPE_CHECKING:
    from sw_console.tui.console.command_line import CommandLine

COMMAND, SEARCH = ":", "/"
_ROWS = 4


def _usage_line(command: type[Statement], width: int) -> Line:
    """Return a command's usage, and as many whole sentences of its summary as the smallest log has room for."""
    sentences = re.split(r"(?<=\.) ", _(command.summary))
    while True:
        line = [Span(usage(command), "bold"), Span(f"  {' '.join(sentences)}", "dim")]
        if len(sentences) == 1 or len(wrapped(line, width)) <= _ROWS:
            return line
        sentences.pop()


class Prompt:
    def __init__(self, console: ConsoleScreen) -> None:
        self._console = console
        self.kind = ""
        """COMMAND or SEARCH, or empty while the prompt is closed."""
        self.history: list[str] = []
        self._opening: str | None = None
        self._line: CommandLine | None = None
        self._preview: Preview | None = None
        self.search = LogSearch(console.log_pane, console.repaint)

    @property
    def text(self) -> str:
        return self._line.value if self._line and self.kind else ""

    def open(self, kind: str, text: str = "") -> None:
        """Begin to open as a COMMAND or a SEARCH, with this text typed. `finish_opening` shows it."""
        self.kind, self._opening = kind, self._localised(text) if kind == COMMAND else text

    def _localised(self, line: str) -> str:
        """Return a line that a key or a menu has begun, as the reader would type it. Free text stays as it is."""
        if current_language() == "en" or not line:
            return line
        context = self._console.context
        known, words, meaning = commands_of(context.game), line.split(" "), self._parsed(line)
        for index, word in enumerate(words):
            offered = offers(words[:index], known, context)
            for localised in (
                command_word(known[word]) if word in known else word,
                localise_keyword(word, context.game.name),
            ):
                reworded = " ".join([*words[:index], localised, *words[index + 1 :]])
                if localised != word and (localised in offered or (meaning and self._parsed(reworded) == meaning)):
                    words[index] = localised
                    break
        return " ".join(words)

    def _parsed(self, line: str) -> Statement | None:
        try:
            return read_line(line, self._console.context)
        except Refusal:
            return None

    async def finish_opening(self) -> None:
        """Finish opening. The widget is mounted the first time, to keep it out of the start-up."""
        if self._opening is None:
            return
        if self._line is None:
            from sw_console.tui.console.command_line import CommandLine

            self._line = CommandLine(self._complete, self.history)
            await self._console.screen.query_one("#bottom").mount(self._line)
        self._line.display = True
        self._line.start(self._opening)
        self._console.screen.set_focus(self._line, scroll_visible=False)
        self._opening = None
        self.update_preview()

    def close(self) -> None:
        if self.kind == SEARCH:
            self.search.close()
            self._console.log_pane.follow()
        self.kind = ""
        if self._line:
            self._line.display = False
        self.update_preview()

    def _complete(self, text: str) -> list[str]:
        return completions(text, self._console.context) if self.kind == COMMAND else []

    def update_preview(self) -> None:
        """Work out what the typed command would do, and show that on the desk."""
        typed = self.kind == COMMAND and self.text.strip()
        self._preview = preview(self.text, self._console.context) if typed else None
        self._console.desk.show_preview(self._preview)

    def paste(self, text: str) -> None:
        if self._line:
            self._line.insert_text_at_cursor(text)
            self.update_preview()
            if self.kind == SEARCH:
                self._console.call_next(self._search, 0)

    def _take(self, word: str) -> None:
        if self._line:
            self._line.take(word)
            self.update_preview()

    async def _search(self, step: int) -> None:
        """Go to the next match, EARLIER or LATER; or with 0, start on a new text."""
        if step:
            await self.search.step(step)
        else:
            await self.search.start(self.text)
        self._console.repaint()

    async def press(self, key: str) -> None:
        assert self._line
        text = self.text
        if key in ("escape", "ctrl+c") or (key == "backspace" and not text):
            self.close()
        elif self.kind == SEARCH and key in ("enter", "up", "down"):
            await self._search(LATER if key == "down" else EARLIER)
        elif key != "enter":
            self._line.edit(key)
            self.update_preview()
            if self.kind == SEARCH and self.text != text:
                await self._search(0)
        elif not text.strip() or await self._console.send(text.strip()):
            self.close()

    def _search_notice(self) -> Span:
        if self.search.running:
            return Span(_("Searching… esc stops."), "hint")
        if self.search.missed:
            return Span(_("No more matches."), "warn")
        return Span(_("enter or ↑ finds an earlier match, ↓ a later one, esc ends."), "dim")

    def notice(self, width: int) -> list[Line]:
        """Return the completions, and then what the line would do or what is wrong with it."""
        if self.kind == SEARCH:
            return [[self._search_notice()]]
        if self._line is None:
            return []
        words, taken = self._line.offers()
        completion_lines = [self._completion_line(words, taken, width)] if words else []
        return [*completion_lines, *self._preview_lines(width, completing=bool(words))]

    def _completion_line(self, words: list[str], taken: str, width: int) -> Line:
        start = max(0, words.index(taken) - 3) if taken else 0
        offered = [
            span
            for word in words[start : start + 40]
            for span in (Span(word, "chosen" if word == taken else "echo", partial(self._take, word)), Span("  "))
        ]
        if width_of(offered) + 4 > width:
            while len(offered) > 2 and width_of(offered) + 5 > width:
                del offered[-2:]
            offered.append(Span("…", "dim"))
        return fitted([Span("tab ", "key"), *offered], min(width, 4 + width_of(offered)))

    def _preview_lines(self, width: int, *, completing: bool) -> list[Line]:
        found, first = self._preview, self.text.split()[:1]
        if found is None:
            return []
        command = find_command(first[0], commands_of(self._console.context.game)) if first else None
        mid_word = completing and not self.text.endswith(" ") and not found.lines
        if command and (found.unfinished or mid_word):
            return [_usage_line(command, width)]
        if mid_word:
            return []
        lines: list[Line] = [[Span(found.problem, "warn")]] if found.problem else []
        if found.lines:
            lines.append([Span(" · ".join(found.lines[:6]), "dim" if found.problem else "good")])
        return lines
