"""Makes a game's own widgets serve as a presenter, for the front ends that are not a terminal."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from sw_console.engine.command import Context
from sw_console.engine.event import Event
from sw_console.engine.grid import Square
from sw_console.present.pages import Page, Pane
from sw_console.present.presenter import Frontend, Presenter
from sw_console.present.text import Line, Span
from sw_console.tui.desks.desk import Desk
from sw_console.tui.widgets.canvas import Canvas
from sw_console.tui.widgets.menu import Menu


class NoScreen:
    """A Shell with no screen. A desk may offer any of its actions, and none of them does anything."""

    keyboard: Sequence[str] = ()
    is_host = False

    def __init__(self, frontend: Frontend) -> None:
        self._frontend = frontend

    @property
    def context(self) -> Context:
        return self._frontend.context

    async def send(self, *lines: str) -> bool:
        return False

    def notify_user(self, text: str, style: str = "warn") -> None:
        pass

    def open_line(self, text: str = "") -> None:
        pass

    def open_menu(self, menu: Menu) -> None:
        pass

    async def show_as(self, player: str | None) -> None:
        pass

    def claimed_click(self, at: Square) -> None:
        return None

    def show_side_pane(self, pane: Canvas) -> None:
        pass


def _drawn(widget: Canvas, width: int, height: int) -> list[Line]:
    """Return a widget's lines without their clicks, which are functions."""
    return [[Span(span.text, span.style) for span in line] for line in widget.draw(width, height)]


def _side_page(widget: Canvas, width: int, height: int) -> Page:
    """Return what is inside a widget's first `framed` box, as a front end frames a page itself. Or else all of it."""
    lines = _drawn(widget, width + 4, height + 2)
    ends = (y for y, line in enumerate(lines) if "".join(span.text for span in line).startswith(("└", "├")))
    if (end := next(ends, None)) is None:
        return Page((), lines)
    title = [Span(" " * len(span.text)) if "frame" in span.style else span for span in lines[0][2:-1]]
    return Page(title, [line[2:-2] for line in lines[1:end]])


class WidgetPresenter(Presenter):
    """Describes the game's `Desk` as styled text. It offers no actions."""

    def __init__(self, frontend: Frontend, desk: type[Desk]) -> None:
        super().__init__(frontend)
        self._desk = desk(NoScreen(frontend))
        self.main_title = self._desk.main_title

    def update(self, view: Any) -> None:
        self._desk.update(view)
        sides = enumerate(self._desk.side)
        self.panes = [Pane(f"side{index}", title, partial(_side_page, widget)) for index, (title, widget) in sides]

    def main_page(self, width: int, height: int) -> Page:
        return Page((), _drawn(self._desk.main, width, height))

    def headline(self) -> str:
        return self._desk.headline()

    def hint(self) -> str:
        return self._desk.hint()

    def tone(self, event: Event) -> str:
        return self._desk.tone(event)


def adapt_widgets(frontend: Frontend) -> Presenter | None:
    """Return a presenter of the widgets of the game that is shown, or None if it has none that can be loaded."""
    try:
        desk = frontend.context.game.desk()
    except ImportError:
        return None
    return WidgetPresenter(frontend, desk) if desk else None
