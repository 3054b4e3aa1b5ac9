"""A menu that asks for one line of text."""

from collections.abc import Callable

from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.graphemes import cut, erased
from sw_console.tui.terminal.unmarked_paste import Focus
from sw_console.tui.widgets.menu import Menu

LONGEST = 120


class TextPrompt(Menu):
    def __init__(
        self, title: str, intro: str, text: str, accept: Callable[[str], object], longest: int = LONGEST
    ) -> None:
        self.text, self._longest = text, longest
        foot = _("enter accepts it. ctrl+u clears it.")
        super().__init__(
            title, lambda: [Item(f"{self.text}_", "", lambda: accept(self.text.strip()))], intro=intro, foot=foot
        )

    @property
    def focus(self) -> Focus:
        return Focus.TEXT

    def narrow(self, key: str) -> None:
        self.text = erased(self.text, key)
        self.add(key if len(key) == 1 else "")

    def add(self, text: str) -> None:
        """Put the first line of some text at the end."""
        self.text = cut(clean(self.text + text.partition("\n")[0]), self._longest)
        self.reload()
