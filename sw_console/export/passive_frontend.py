"""A front end with no user, for drawing a presenter's models in a recap or a check."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sw_console.engine.command import Context
from sw_console.engine.grid import Square
from sw_console.engine.preview import Preview
from sw_console.engine.seats.roles import Role, role
from sw_console.present.forms import Form
from sw_console.table.preview import preview


class PassiveFrontend:
    """A front end that holds one seat's view and ignores every request. A subclass overrides what it can do."""

    is_host = False
    in_browser = False
    keyboard: Sequence[str] = ()

    def __init__(self, context: Context) -> None:
        self.context = context

    @property
    def role(self) -> Role:
        return role(self.context.game, self.context.campaign, self.context.seat)

    def preview(self, line: str, view: Any) -> Preview:
        return preview(line, self.context._replace(campaign=self.context.campaign.with_scene(state=view)))

    def echo(self, line: str) -> str:
        return line

    async def send(self, *lines: str) -> bool:
        return False

    async def show_as(self, player: str | None) -> None:
        pass

    def notify_user(self, text: str) -> None:
        pass

    def open_line(self, text: str) -> None:
        pass

    def open_form(self, describe: Callable[[], Form]) -> None:
        pass

    def save_file(self, name: str, content: str | Mapping[str, Any]) -> str:
        return ""

    def show_pane(self, id: str) -> None:
        pass

    def frame(self, squares: Sequence[Square], *, always: bool = False) -> None:
        pass

    def fit(self, squares: Sequence[Square]) -> None:
        pass
