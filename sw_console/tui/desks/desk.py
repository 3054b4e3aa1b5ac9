"""What a game puts on the screen, and what the screen does for it."""

from collections.abc import Sequence
from typing import Any, Protocol

from sw_console.engine.command import Context
from sw_console.engine.event import Event
from sw_console.engine.grid import Square
from sw_console.engine.preview import Preview
from sw_console.i18n.translate import N_
from sw_console.present.forms import Item
from sw_console.present.intents import Action
from sw_console.present.keys import Key
from sw_console.present.text import Line
from sw_console.tui.widgets.canvas import Canvas
from sw_console.tui.widgets.menu import Menu


class Shell(Protocol):
    """The console, as a desk sees it."""

    @property
    def context(self) -> Context:
        """Return the view that is on the screen."""

    async def send(self, *lines: str) -> bool:
        """Send commands that undo as one. Return False, with the reason on the screen, if one is refused."""

    def notify_user(self, text: str, style: str = "warn") -> None: ...

    def open_line(self, text: str = "") -> None:
        """Open the command line, with this text already typed."""

    def open_menu(self, menu: Menu) -> None: ...

    async def show_as(self, player: str | None) -> None:
        """Show one player's secrets and take their commands, at a shared keyboard. None hides them again."""

    @property
    def is_host(self) -> bool:
        """Return whether this screen's commands go as the GM's, whichever view it shows."""

    @property
    def keyboard(self) -> Sequence[str]:
        """Return the `players` whose secrets this screen may ask for, if it is shared by several."""

    def claimed_click(self, at: Square) -> Action | None:
        """Return what a click on the map does while something other than the desk has the keyboard."""

    def show_side_pane(self, pane: Canvas) -> None:
        """Bring this pane forward, where the side panes are tabs."""


class Desk:
    """A game's widgets and keys. It builds commands, and holds no rule. A game with a presenter needs none."""

    main: Canvas
    side: Sequence[tuple[str, Canvas]]
    """Each with its title as a tab. The last is the one shown at first."""

    main_title = N_("Map")
    rule_pages: Sequence[str] = ()
    """The pages of the manual in which the help looks up a rule's number."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def warm_up(self) -> None:
        """Import what the first key will need. It is called once the first screen is drawn."""

    def update(self, view: Any) -> None:
        """Take a new view, after a change of the position or of the seat that it is seen from."""

    async def acted(self) -> None:
        """React to a command from this screen that was carried out, whether from a key or the command line."""

    def live_keys(self) -> Sequence[Key]:
        """Return the keys that work now. They come before the console's own."""
        return ()

    @property
    def busy(self) -> bool:
        """Return whether it is in the middle of building a command. The footer then shows its keys alone."""
        return False

    def looking_keys(self) -> Sequence[Key]:
        """Return the keys that only look around, for when the game's own are not wanted, as in a replay."""
        return ()

    def show_preview(self, preview: Preview | None) -> None:
        """Show what the command line would do, or with None stop showing it."""

    def hint(self) -> str:
        """Return advice for a newcomer, in a scenario that asks for hints."""
        return ""

    def headline(self) -> str:
        """Return text for the header, in place of the phase's title."""
        return ""

    def status_line(self) -> Line:
        """Return a line to keep under the header, about the player's own figure."""
        return ()

    @property
    def counts_rounds(self) -> bool:
        """Return whether the header shows the round's number."""
        return True

    @property
    def has_map(self) -> bool:
        """Return whether the main pane is a map, which makes room for a question and is never covered by one."""
        return False

    def side_heights(self, width: int, height: int) -> Sequence[int | None]:
        """Return the rows of each side pane when they are stacked in this room. None shares the rest, and 0 hides."""
        return [pane.rows for _title, pane in self.side]

    def hear(self, log: Sequence[Event | str]) -> None:
        """Take the log of the seat that is shown. It is called before `update`."""

    def tone(self, event: Event) -> str:
        """Return the style of an event in the log."""
        return ""

    def guide(self) -> Sequence[Item]:
        """Return its part of the help."""
        return ()
