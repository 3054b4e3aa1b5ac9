"""A sea battle as a picture: ships by their headings, wakes, and a ship's arcs or reach."""

from collections.abc import Callable, Sequence

from sw_console.core.grid import Square
from sw_console.core.words import _
from sw_console.games.trafalgar.labels import letter
from sw_console.games.trafalgar.rules import gunnery
from sw_console.games.trafalgar.rules.geometry import distance, flank_bearing
from sw_console.games.trafalgar.sheet import wind_words
from sw_console.games.trafalgar.state import Action, Ship
from sw_console.games.trafalgar.terms import Fate, Heading, Shot, Stage
from sw_console.ui.grid import Cell, trail_marks
from sw_console.ui.palette import side_style
from sw_console.ui.text import Line, Span

_GLYPHS = ("{}^", "{}/", "{}>", "{}\\", "{}v", "/{}", "{}<", "\\{}")
"""A diagonal's stroke is on the side of the bow."""
_SEA, _LAND = Cell(". ", "faint"), Cell("  ")
_WAKE_DRAWN = 5
_BLOWS = "↓↙←↖↑↗→↘"
_BANDS = (Cell("'", "near"), Cell("-", "middle"), Cell(",", "risky"), Cell("`", "far"))
Tint = tuple[Callable[[Square], Cell | None], Sequence[tuple[Cell, str]]]
"""A mark for the second column of each square that matters, and the legend of those marks."""


def glyph(action: Action, ship: Ship, heading: Heading | None = None) -> str:
    """Return a ship's letter, with its heading."""
    mark = letter(action, ship)
    return mark + "_" if ship.fate is Fate.STRUCK else _GLYPHS[(heading or ship.heading).points].format(mark)


def style_of(action: Action, ship: Ship) -> str:
    if not ship.manned:
        return "dim"
    marks = ["plain"] * (ship.moved and action.phase is Stage.MOVE) + (
        ["underline"] * action.is_sinking(ship) + ["danger"] * bool(ship.fires) + ["italic"] * (ship.fate is Fate.PRIZE)
    )
    return " ".join([side_style(action.sides.index(ship.side)), *marks])


def wind_arrow(action: Action) -> str:
    return _BLOWS[action.wind.origin.points]


def arcs(action: Action, ship: Ship) -> Tint:
    """Of the sides that are ready, as far as their shot carries, by the dice that the range costs."""
    cells = {name: _BANDS[min(row["dice"], len(_BANDS) - 1)] for name, row in action.tables["band"].items()}
    carries = {
        flank: gunnery.reach_of(action, each.loaded or Shot.ROUND)
        for flank, each in ship.batteries.items()
        if action.phase is not Stage.FIRE or not (each.fired or each.wreckage or each.loaded is Shot.EMPTY)
    }

    def mark(at: Square) -> Cell | None:
        flank, away = flank_bearing(ship.at, ship.heading, at), distance(ship.at, at)
        return cells.get(gunnery.band_at(action, away) or "") if flank and away <= carries.get(flank, 0) else None

    return mark, list({cell: _(name) for name, cell in cells.items()}.items()) if carries else []


def reach(squares: set[Square]) -> Tint:
    return (lambda at: _BANDS[0] if at in squares else None), [(_BANDS[0], _("in reach"))]


class SeaPicture:
    def __init__(self, action: Action, tint: Tint | None) -> None:
        self._action, self._tint = action, tint
        self.title = f"{_('Map')} · {wind_arrow(action)} {wind_words(action)}"
        self.bounds: tuple[int, int] | None = (action.width, action.height)
        self.landmarks = [(at, Cell(glyph(action, ship), style_of(action, ship))) for at, ship in action.berths.items()]
        self.pieces = dict(self.landmarks)
        self._wakes = {
            at: Cell(text, "blue faded")
            for ship in action.berths.values()
            for at, text in trail_marks([each.at for each in ship.wake[-_WAKE_DRAWN:]]).items()
        }
        for at, ship in action.berths.items():
            signs = (
                "*" * bool(ship.fires)
                + "&" * bool(action.links_of(ship.id))
                + "!" * action.is_sinking(ship)
                + "+" * ship.anchored
            )
            if signs and at.moved(1, 0) not in self.pieces:
                self.pieces[at.moved(1, 0)] = Cell(signs[:2].ljust(2), "warn")

    def cell(self, at: Square) -> Cell:
        if not self._action.on_map(at):
            return _LAND
        mark = self._tint[0](at) if self._tint else None
        return Cell("." + mark.text, mark.style) if mark else self._wakes.get(at, _SEA)

    def legend(self, shown: set[Cell]) -> Line:
        entries = [(Cell("." + cell.text, cell.style), name) for cell, name in self._tint[1]] if self._tint else []
        signs = "".join(cell.text for cell in shown if cell.style == "warn")
        names = {"*": _("fire"), "&": _("held fast"), "!": _("grey zone"), "+": _("anchored")}
        entries += [(Cell(sign, "warn"), name) for sign, name in names.items() if sign in signs]
        entries += [
            (Cell(_GLYPHS[each.points].format("A"), "bold"), _(each))
            for each in (Heading.NE, Heading.SW, Heading.SE, Heading.NW)
        ]
        return [span for cell, name in entries for span in (Span(cell.text, cell.style), Span(f" {name}  ", "dim"))]
