"""What `import` needs of a game, to turn other programs' files into the game's own."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from sw_console.engine.reader import Reader

Row = tuple[str, str]
"""A label and its value, in the reader's language."""


class Remark(NamedTuple):
    """Something that was not understood, or was settled by a guess. Nothing of either kind goes unsaid."""

    line: int
    """From 1. It is 0 where no one line is the cause."""
    text: str
    message: str
    unread: bool = True
    """Otherwise it was read, and the message says what was assumed."""


class Template(NamedTuple):
    name: str
    data: dict[str, Any]
    """As a `[templates.NAME]` table holds it."""
    given: dict[str, Any]
    """The values that the text itself states, for JSON."""
    rows: Sequence[Row]
    remarks: Sequence[Remark]


class Scenario(NamedTuple):
    data: dict[str, Any]
    remarks: Sequence[Remark]


class Importer(ABC):
    """Each reading raises ValueError, with a line for each fault, for a text of its kind that it cannot use."""

    def templates(self, text: str, name: str, reader: "Reader", taken: Collection[str] = ()) -> list[Template]:
        """One for each stat block. `name` serves one that has no title. None is given a name that is `taken`."""
        return []

    def scenario(self, text: str, title: str, square: float | None = None) -> Scenario | None:
        """None if the text is no map. `square` is the size of one, in the game's own measure."""
        return None

    @abstractmethod
    def renamed(self, template: Template, name: str) -> Template:
        """Raises ValueError if a template cannot have that name."""

    @abstractmethod
    def keeping(self, template: Template) -> list[str]:
        """The commands that give a campaign its copy."""

    def placing(self, template: Template) -> str:
        """The start of the command that brings one into play."""
        return ""
