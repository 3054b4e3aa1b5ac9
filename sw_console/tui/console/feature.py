"""The base of the features that are added to the console, such as the editor or the remote table."""

from collections.abc import Callable, Sequence

from sw_console.engine.grid import Square
from sw_console.present.forms import Form, Item
from sw_console.present.intents import Action
from sw_console.present.keys import Key
from sw_console.present.text import Line


class Feature:
    """The hooks that the console calls. A feature is made, from the console, after the first screen or key."""

    @property
    def busy(self) -> bool:
        """Return whether it has the keyboard. Its keys then come first, and the desk keeps only the map's."""
        return False

    def live_keys(self) -> Sequence[Key]:
        """Return its keys that work now."""
        return ()

    def menu_items(self) -> Sequence[Item]:
        """Return its part of the console's menu."""
        return ()

    def view_changed(self, fresh: bool) -> None:
        """React to a change of the view on the screen. With `fresh`, the log was replaced."""

    def header(self) -> Line:
        """Return text for the right of the header."""
        return ()

    def header_status(self) -> str:
        """Return text to show in the header in place of the round and the phase."""
        return ""

    def notice(self) -> Line:
        """Return text to show under the log, in place of a hint."""
        return ()

    def action_for_command(self, line: str) -> Action | None:
        """Return the action for a command that it carries out itself, or None to leave it to the Table."""
        return None

    def pasted(self, text: str) -> bool:
        """Take pasted text, which may have several lines, and return whether it did."""
        return False

    def edits_text(self, form: Form, accept: Callable[[str], object]) -> bool:
        """Open a form's text of several lines for editing, and return whether it did. `accept` saves the text."""
        return False

    def clicked(self, at: Square) -> Action | None:
        """Return the action for a click on the map. It is asked only while it is busy."""
        return None

    def dragged(self, x: int, y: int, released: bool) -> Action | None:
        """Return the action for a drag to this cell of the screen, or a release there, while it is busy."""
        return None

    def draw_over(self) -> None:
        """Put its marks on the map, over the desk's, just before the panes are drawn."""
