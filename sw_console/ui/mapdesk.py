"""A desk for any game that is played on a map: the cursor, its keys and clicks, and the tracker."""

from functools import partial

from sw_console.core.event import GM
from sw_console.core.grid import Square
from sw_console.core.seat import Role, role
from sw_console.core.words import _
from sw_console.ui.desk import Desk, Key, Shell
from sw_console.ui.grid import GridMap
from sw_console.ui.menu import Item, Menu
from sw_console.ui.text import Action
from sw_console.ui.tracker import Tracker

_ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_LEAP = 5


class MapDesk(Desk):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.main = self.map = GridMap(self._clicked)
        self.tracker = Tracker()

    @property
    def cursor(self) -> Square:
        return self.map.cursor

    @property
    def role(self) -> Role:
        """That of the seat which gives the commands. The GM keeps theirs while looking at a player's view."""
        context, viewpoint = self.shell.context, getattr(self.shell, "viewpoint", None)
        return role(context.game, context.campaign, GM if viewpoint and viewpoint.is_host else context.seat)

    def cursor_moved(self) -> None:
        """By the arrows or a click."""

    def enter(self) -> object:
        """Enter, or a second click on the cursor's square."""
        return None

    def step(self, by: int) -> None:
        """Tab."""

    def centre(self) -> None:
        """On whoever acts."""

    def move_cursor(self, east: int, south: int) -> None:
        self.map.step(east, south)
        self.cursor_moved()

    def _jump(self, at: Square) -> None:
        self.map.put_cursor(at)
        self.cursor_moved()

    def _clicked(self, at: Square) -> Action:
        if action := self.shell.claimed_click(at):
            return action
        return self.enter if at == self.cursor else partial(self._jump, at)

    async def send_after_warning(self, line: str, warnings: list[str], label: str) -> bool:
        """With warnings, it asks first, and gives False."""
        if not warnings:
            return await self.shell.send(line)
        items = [Item(label, "", partial(self.shell.send, line)), Item(_("Go back"), "", lambda: None)]
        intro = "\n".join(warnings)
        self.shell.open_menu(Menu(_("Before you go on"), lambda: items, intro=intro, searchable=False, confirms=True))
        return False

    def looking_keys(self) -> list[Key]:
        return self.map_keys()

    def map_keys(self) -> list[Key]:
        keys = [Key("arrows", _("Move the cursor, which measures. With shift, by five."), lambda: None, False)]
        for name, (east, south) in _ARROWS.items():
            keys.append(Key(name, "", partial(self.move_cursor, east, south), False))
            keys.append(
                Key(f"shift+{name} ctrl+{name}", "", partial(self.move_cursor, east * _LEAP, south * _LEAP), False)
            )
        return [
            *keys,
            Key("shift+tab", "", partial(self.step, -1), False),
            Key("c", _("Centre on whoever acts"), self.centre, False),
            Key("z", _("Zoom out"), partial(self.map.zoom_by, 1), False),
            Key("Z", _("Zoom in"), partial(self.map.zoom_by, -1), self.map.zoom > 1),
            Key("[", _("Scroll the tracker up"), partial(self.tracker.scroll_by, -4), False),
            Key("]", _("Scroll the tracker down"), partial(self.tracker.scroll_by, 4), False),
        ]
