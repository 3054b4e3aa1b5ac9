"""Forms: lists to choose from or to read, such as a menu or a sheet, and questions that take a line of text."""

from collections.abc import Sequence
from typing import NamedTuple

from sw_console.present.intents import Action, Intent
from sw_console.present.text import Line


class Item(NamedTuple):
    """One row of a form. With neither an action nor a detail, it is a heading, or with no label either a gap."""

    label: str
    detail: str = ""
    action: Action | None = None
    dim: bool = False

    @property
    def is_heading(self) -> bool:
        return not (self.action or self.detail)


class Form(NamedTuple):
    title: str
    items: Sequence[Item] = ()
    intro: str = ""
    foot: str = ""
    stays: bool = False
    """Whether it is still open after a choice."""
    searchable: bool = True
    confirms: bool = False
    """Whether it is a question, which an enter that was pressed before it appeared must not answer."""
    on_text: Intent | None = None
    """With this, the form asks for a line of text in place of a choice. The text becomes the intent's last argument."""
    text: str = ""
    """What is typed already, if it asks for text or has `on_search`."""
    on_search: Intent | None = None
    """With this, the presenter does the searching. What is typed becomes the last argument of this intent, whose
    action is not async. The form is then described again, and its items are shown as they are."""
    longest: int = 120
    """The most characters of text that it takes."""
    multiline: bool = False
    """The text that it asks for may have many lines, as a page of the notebook does."""
    picture: Sequence[Line] = ()
    """Lines of fixed width, such as a map, to show beside the items. It needs `on_search`."""
