"""A sea battle's map: ships by their headings, wakes, and a ship's arcs."""

from collections.abc import Collection

from sw_console.engine.grid import Square
from sw_console.games.trafalgar.rules import gunnery
from sw_console.games.trafalgar.rules.geometry import distance, flank_bearing
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate, Heading, Shot, Stage
from sw_console.games.trafalgar.state.labels import labels, letter
from sw_console.games.trafalgar.text.sheet import wind_words
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.translate import N_
from sw_console.present.map.map_text import facing_text
from sw_console.present.map.maps import Cell, Ground, LegendEntry, Map, MapFigure, Tint, path_strokes
from sw_console.present.palette import side_styles

_USUAL_SIDES = ("british", "french")
_WAKE_DRAWN = 5
_WIND_ARROWS = "↓↙←↖↑↗→↘"
_BANDS = (Cell("'", "near"), Cell("-", "middle"), Cell(",", "risky"), Cell("`", "far"))
_SIGNS = {N_("fire"): "*", N_("held fast"): "&", N_("grey zone"): "!", N_("anchored"): "+"}
"""What is drawn beside a ship for each of its marks."""


def glyph(battle: SeaBattle, ship: Ship, heading: Heading | None = None) -> str:
    """Return the two characters that stand for it on the map."""
    mark = letter(battle, ship)
    return mark + "_" if ship.fate is Fate.STRUCK else facing_text(mark, heading or ship.heading)


def style_of(battle: SeaBattle, ship: Ship) -> str:
    if not ship.manned:
        return "dim"
    styles = {
        side_styles(tuple(battle.sides), _USUAL_SIDES)[ship.side]: True,
        "plain": ship.moved and battle.phase is Stage.MOVE,
        "underline": battle.is_sinking(ship),
        "danger": ship.fires,
        "italic": ship.fate is Fate.PRIZE,
    }
    return " ".join(style for style, holds in styles.items() if holds)


def wind_arrow(battle: SeaBattle) -> str:
    return _WIND_ARROWS[battle.wind.origin.points]


def arcs(battle: SeaBattle, ship: Ship) -> Tint:
    """Mark the arcs of the sides that are ready, as far as their shot carries, by the dice that the range costs."""
    cells = {name: _BANDS[min(row["dice"], len(_BANDS) - 1)] for name, row in battle.tables["band"].items()}
    carries = {
        flank: gunnery.reach_of(battle, each.loaded or Shot.ROUND)
        for flank, each in ship.batteries.items()
        if battle.phase is not Stage.FIRE or not (each.fired or each.wreckage or each.loaded is Shot.EMPTY)
    }

    def mark(at: Square) -> Cell | None:
        flank, away = flank_bearing(ship.at, ship.heading, at), distance(ship.at, at)
        return cells.get(gunnery.band_at(battle, away) or "") if flank and away <= carries.get(flank, 0) else None

    return Tint(mark, list({cell: _(name) for name, cell in cells.items()}.items()) if carries else [])


def _describe_ship(battle: SeaBattle, ship: Ship, label: str) -> MapFigure:
    holding = (ship.fires, battle.links_of(ship.id), battle.is_sinking(ship), ship.anchored)
    marks = tuple(mark for mark, holds in zip(_SIGNS, holding, strict=True) if holds)
    signs = label[1:] + "".join(_SIGNS[mark] for mark in marks)
    return MapFigure(
        ship.id,
        label,
        battle.names[ship.id],
        ship.side,
        style_of(battle, ship),
        ship.at,
        ship.heading.value,
        marks=marks,
        badge=Cell(signs[:2].ljust(2), "warn" if marks else "dim") if signs else None,
        trail=tuple(each.at for each in ship.wake[-_WAKE_DRAWN:]),
        out=ship.fate is Fate.STRUCK,
    )


def describe_map(battle: SeaBattle) -> Map:
    label = labels(battle)
    ships = [_describe_ship(battle, each, label[each.id]) for each in battle.ships_by_square.values()]
    return Map(f"{_('Map')} · {wind_arrow(battle)} {wind_words(battle)}", (battle.width, battle.height), ships)


def wakes(map: Map) -> dict[Square, Ground]:
    return {
        at: Ground(Cell(text, "blue faded")) for ship in map.figures for at, text in path_strokes(ship.trail).items()
    }


def legend(shown: Collection[Cell]) -> list[LegendEntry]:
    signs = "".join(cell.text for cell in shown if cell.style == "warn")
    entries = [LegendEntry(Cell(sign, "warn"), _(mark)) for mark, sign in _SIGNS.items() if sign in signs]
    diagonals = (Heading.NE, Heading.SW, Heading.SE, Heading.NW)
    return entries + [LegendEntry(Cell(facing_text("A", each), "bold"), _(each)) for each in diagonals]
