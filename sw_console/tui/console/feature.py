"""What is added to the console from outside it, such as the editor or the remote table."""

from collections.abc import Sequence

from sw_console.engine.grid import Square
from sw_console.present.forms import Item
from sw_console.present.intents import Action
from sw_console.present.keys import Key
from sw_console.present.text import Line


class Feature:
    """It is made once the first screen is drawn, or at the first key if that comes sooner."""

    @property
    def busy(self) -> bool:
        """It has taken the keyboard: its keys come first, and the desk's are left out but for the map's."""
        return False

    def live_keys(self) -> Sequence[Key]:
        return ()

    def menu_items(self) -> Sequence[Item]:
        """Its part of the console's menu."""
        return ()

    def view_changed(self, fresh: bool) -> None:
        """The view on the screen has changed. With `fresh`, its log was replaced."""

    def header(self) -> Line:
        """Shown at the right of the header."""
        return ()

    def header_status(self) -> str:
        """Shown in the header in place of the round and the phase."""
        return ""

    def notice(self) -> Line:
        """Shown under the log, in place of a hint."""
        return ()

    def action_for_command(self, line: str) -> Action | None:
        """What it does with a command that is its own to carry out, and not the Table's."""
        return None

    def pasted(self, text: str) -> bool:
        """Whether it takes this text, whose lines are kept."""
        return False

    def clicked(self, at: Square) -> Action | None:
        """While it is busy, what a click on the map does."""
        return None

    def dragged(self, x: int, y: int, released: bool) -> Action | None:
        """While it is busy, what the mouse does at this cell of the screen, with its button held or let go."""
        return None

    def draw_over(self) -> None:
        """The panes are about to be drawn, so what it puts on the map now wins over the desk's."""
