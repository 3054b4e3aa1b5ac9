"""Several lines that are pasted into the command line."""

from collections import deque
from typing import Any

from sw_console.engine.game import Game
from sw_console.engine.parsing.grammar import arguments, find_command
from sw_console.i18n.translate import ngettext
from sw_console.present.text import Line, Span
from sw_console.table.commands.basic import commands_of
from sw_console.tui.console.prompt import COMMAND, Prompt


class PastedLines:
    """Brings pasted lines to the command line one at a time, so that each is seen and needs its own enter."""

    def __init__(self, prompt: Prompt) -> None:
        self._prompt = prompt
        self.waiting: deque[str] = deque()

    def takes_paragraphs(self, game: Game[Any]) -> bool:
        """Return whether the command that is being typed ends in free text, as a handout does."""
        prompt = self._prompt
        word, space, _rest = prompt.text.lstrip().partition(" ")
        command = find_command(word, commands_of(game)) if space and prompt.kind == COMMAND else None
        return command is not None and any(kind.rest and "TEXT" in kind.name for _key, kind in arguments(command))

    def add(self, text: str) -> None:
        """Put the first line at the cursor, and keep the others. A search has no use for them."""
        prompt = self._prompt
        first, *others = map(str.strip, text.split("\n"))
        if prompt.kind == COMMAND:
            self.waiting.extend(each for each in others if each and not each.startswith("#"))
        is_comment = first.startswith("#") and not prompt.text and bool(self.waiting)
        prompt.paste(self.waiting.popleft() if is_comment else first)

    def offer_next(self) -> None:
        """Open the command line with the next line on it."""
        if self.waiting:
            self._prompt.open(COMMAND, self.waiting.popleft())

    def notice(self) -> tuple[Line, ...]:
        words = ngettext(
            "{count} more pasted line follows this one. esc drops it.",
            "{count} more pasted lines follow this one. esc drops them.",
            count := len(self.waiting),
        )
        return ([Span(words.format(count=count), "hint")],) if count else ()
