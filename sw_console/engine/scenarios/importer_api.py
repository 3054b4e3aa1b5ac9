"""What `import` needs of a game, to turn other programs' files into the game's own."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from sw_console.engine.scenarios.reader import Reader

Row = tuple[str, str]
"""A label and its value, in the reader's language."""


class Remark(NamedTuple):
    """Something that was not understood, or was settled by a guess. Every such thing is reported."""

    line: int
    """From 1. It is 0 where no one line is the cause."""
    text: str
    message: str
    unread: bool = True
    """Otherwise it was read, and the message says what was assumed."""


class CompendiumEntry(NamedTuple):
    """Something for a game's compendium, such as a weapon or a species."""

    kind: str
    data: dict[str, Any]
    """As a `[compendium.KIND.NAME]` table holds it."""


class Template(NamedTuple):
    name: str
    data: dict[str, Any]
    """As a `[templates.NAME]` table holds it. It is empty for what is only an `entry`."""
    given: dict[str, Any]
    """The values that the text itself states, for JSON."""
    rows: Sequence[Row]
    remarks: Sequence[Remark]
    entry: CompendiumEntry | None = None

    @property
    def title(self) -> str:
        return str(self.data.get("title") or self.given.get("title") or self.name)


class Scenario(NamedTuple):
    data: dict[str, Any]
    remarks: Sequence[Remark]


class Importer(ABC):
    """Reads other programs' files. A method raises ValueError, with a line for each fault, for a text it cannot use."""

    def templates(self, text: str, name: str, reader: "Reader", taken: Collection[str] = ()) -> list[Template]:
        """Return a template for each stat block. `name` serves one with no title, and no `taken` name is given."""
        return []

    def scenario(self, text: str, title: str, square: float | None = None) -> Scenario | None:
        """Return the scenario of a map, or None if the text is no map. `square` is one's size in the game's units."""
        return None

    @abstractmethod
    def renamed(self, template: Template, name: str) -> Template:
        """Return the template under another name. Raise ValueError if it cannot have that name."""

    @abstractmethod
    def keeping(self, template: Template) -> list[str]:
        """Return the commands that give a campaign its own copy of a template."""

    def stat_block(self, data: dict[str, Any], reader: "Reader") -> str:
        """Return a template's data as a text that `templates` reads back, or "" if the game has no such text."""
        return ""

    def named_template(self, name: str, reader: "Reader") -> dict[str, Any]:
        """Return the data of a shipped template or one of the user's. Raise ValueError if there is none."""
        raise ValueError(name)

    def table_row(self, data: dict[str, Any], reader: "Reader") -> dict[str, str]:
        """Return a template's data as a row of a spreadsheet that `templates` reads back, by heading."""
        return {}

    def member_data(self, view: Any, member: str) -> dict[str, Any] | None:
        """Return a member of a scene as a template's data, or None if the view does not show its figures."""
        return None

    def blank_map(self, across: int, down: int, title: str, square: float | None = None) -> Scenario | None:
        """Return the scenario of an empty map of so many of another program's cells, for a picture to lie under."""
        return None

    def no_template_hint(self) -> str:
        """Return what to tell a user whose text holds no stat block, such as what one looks like."""
        return ""

    def placing(self, template: Template) -> str:
        """Return the start of the command that brings a template into play."""
        return ""
