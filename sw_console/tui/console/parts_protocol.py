"""What the console's keys, menus and status lines need of it, since they cannot import it."""

from collections.abc import Sequence
from typing import Any, Protocol

from sw_console.engine.game import Game
from sw_console.present.keys import Key
from sw_console.tui.console.feature import Feature
from sw_console.tui.console.layout import Layout
from sw_console.tui.console.prompt import Prompt
from sw_console.tui.console.screen_protocol import ConsoleScreen
from sw_console.tui.console.viewpoint import Viewpoint
from sw_console.tui.widgets.menu import Menu


class ConsoleParts(ConsoleScreen, Protocol):
    game: Game[Any]
    viewpoint: Viewpoint
    layout: Layout
    prompt: Prompt
    menus: list[Menu]

    @property
    def loaded_features(self) -> Sequence[Feature]: ...

    @property
    def can_draw(self) -> bool: ...

    def live_keys(self) -> Sequence[Key]: ...

    def leave(self) -> None: ...
