"""Moves the map without being asked: to a ping, and on a watching screen to whatever has just moved."""

from collections.abc import Mapping, Sequence
from functools import partial

from sw_console.engine.event import Event
from sw_console.engine.grid import Square
from sw_console.i18n.translate import _
from sw_console.present.keys import Key
from sw_console.present.map.maps import Cell
from sw_console.present.text import Line, Span
from sw_console.table.event_text import event_text
from sw_console.table.seats.seat_log import LogItem
from sw_console.tui.console.console import Console
from sw_console.tui.desks.map_desk import MapDesk
from sw_console.tui.widgets import status_bars

PING_SECONDS = 10.0
_ARROWS = {(-1, 0): "->", (1, 0): "<-", (0, -1): "\\/", (0, 1): "/\\"}


class Spotlight:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._ping: Event | None = None
        self._pinged_scene = ""
        self._news: object = console.viewpoint.shown.news
        self._under: Mapping[Square, Cell] = {}
        self._drawn: Mapping[Square, Cell] | None = None
        self._landmarks = self._present_landmarks()
        self._turn: object = None

    @property
    def _desk(self) -> MapDesk | None:
        desk = self._console.desk
        return desk if isinstance(desk, MapDesk) and not desk.presenter.map.is_absent else None

    @property
    def has_map(self) -> bool:
        return self._desk is not None

    @property
    def _at(self) -> Square | None:
        return Square(self._ping.values["x"], self._ping.values["y"]) if self._ping else None

    def _present_landmarks(self) -> dict[Square, str]:
        return {at: cell.text for at, cell in self._desk.presenter.pieces.landmarks} if self._desk else {}

    async def ping(self) -> None:
        if desk := self._desk:
            await self._console.send(f"ping {desk.cursor.x},{desk.cursor.y}")

    def view_changed(self, news: Sequence[LogItem], *, follow: bool) -> None:
        """Show any new ping, and with `follow` move the map to what has moved."""
        is_new, self._news, desk = news is not self._news, news, self._desk
        if desk is None or self._pinged_scene != self._console.context.campaign.current:
            self._ping = None
        if desk is None:
            return
        if follow and not desk.busy:
            self._follow(desk)
        elif self._landmarks:
            self._landmarks = {}
        for event in (event for each in news if is_new for event in each.events if event.type == "pinged"):
            self._ping, self._pinged_scene = event, self._console.context.campaign.current
            self._console.set_timer(PING_SECONDS, partial(self._fade, event))
            if follow:
                self._go()
            else:
                desk.map.frame([Square(event.values["x"], event.values["y"])])

    def _follow(self, desk: MapDesk) -> None:
        old, self._landmarks = self._landmarks, self._present_landmarks()
        moved = [at for at, text in self._landmarks.items() if old and old.get(at) != text]
        was, self._turn = self._turn, self._console.game.status(self._console.context.view)
        if moved:
            acting = desk.cursor
            desk.map.put_cursor(moved[0])
            desk.presenter.cursor_moved()
            desk.map.frame([*moved, acting])
        elif was != self._turn:
            desk.presenter.centre()

    def _fade(self, ping: Event) -> None:
        if self._ping is ping:
            self._ping = None
            self._console.repaint()

    def _go(self) -> None:
        if (desk := self._desk) and (at := self._at):
            desk.map.put_cursor(at)
            desk.presenter.cursor_moved()

    def keys(self) -> list[Key]:
        return [Key("G", _("Go there"), self._go, False)] if self._ping else []

    def notice(self) -> Line:
        if self._ping is None or (self._desk and self._desk.cursor == self._at):
            return ()
        return [Span(event_text(self._console.game, self._ping) + "  ", "key"), *status_bars.key_spans(self.keys()[0])]

    def draw(self) -> None:
        """Mark the ping on whichever overlay the map has now, since the desk may have replaced it."""
        desk, at = self._desk, self._at
        if desk is None or (at is None and self._drawn is None):
            return
        if desk.map.overlay is not self._drawn:
            self._under = desk.map.overlay
        if at is None:
            desk.map.overlay, self._drawn = self._under, None
            return
        around = {at.moved(x * desk.map.zoom, y * desk.map.zoom): text for (x, y), text in _ARROWS.items()}
        marks = {each: Cell(text, "path") for each, text in around.items() if each not in desk.presenter.pieces.cells}
        desk.map.overlay = self._drawn = {**self._under, **marks, at: Cell("", "danger underline")}
