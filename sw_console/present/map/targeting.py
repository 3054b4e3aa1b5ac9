"""Aiming a command at one of a few squares."""

from collections.abc import Mapping

from sw_console.engine.grid import Square
from sw_console.i18n.translate import _
from sw_console.present.map.map_presenter import Aiming, MapPresenter, following
from sw_console.present.map.maps import Cell, Tint

IN_REACH = Cell("'", "near")


def reach_tint(squares: set[Square]) -> Tint:
    return Tint(lambda at: IN_REACH if at in squares else None, [(IN_REACH, _("in reach"))])


class Targeting(Aiming):
    """The squares are marked, and tab steps through them. The cursor starts on the first."""

    def __init__(self, presenter: MapPresenter, label: str, lines: Mapping[Square, str]) -> None:
        """`lines` has the command for each square, the best first."""
        self.presenter, self.label, self.lines = presenter, label, lines
        self.waiting = presenter.keys_or_taps(_("Choose a marked square, or press tab."), _("Tap a marked square."))
        self._tint = reach_tint(set(lines))
        presenter.put_cursor(next(iter(lines), presenter.cursor))

    def line(self) -> str | None:
        return self.lines.get(self.presenter.cursor)

    def tint(self) -> Tint | None:
        return self._tint

    def step(self, by: int) -> None:
        if self.lines:
            self.presenter.put_cursor(following(list(self.lines), self.presenter.cursor, by))
