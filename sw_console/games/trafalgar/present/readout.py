"""What the map says of the square under the cursor, and how it draws the command being aimed."""

from sw_console.engine.grid import Square
from sw_console.engine.preview import Preview
from sw_console.games.trafalgar.present.sea_map import glyph, style_of
from sw_console.games.trafalgar.rules import gunnery, sailing
from sw_console.games.trafalgar.rules.geometry import distance, flank_bearing, line_of_fire, rake
from sw_console.games.trafalgar.rules.working import rake_words
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.translation import _
from sw_console.present.map.maps import Cell, path_strokes
from sw_console.present.text import Line, Span


def readout(battle: SeaBattle, ship: Ship | None, at: Square) -> Line:
    spans, there = [Span(str(at), "bold")], battle.ships_by_square.get(at)
    if there:
        spans += [Span(" · ", "faint"), Span(battle.names[there.id], style_of(battle, there))]
    if ship and ship.at != at:
        flank, raking = flank_bearing(ship.at, ship.heading, at), there and rake(at, there.heading, ship.at)
        aspect = rake_words(raking) if raking and flank else _(flank or "")
        notes = (_("range {range}").format(range=distance(ship.at, at)), aspect)
        spans.append(Span(" · " + ", ".join(filter(None, notes))))
    return spans


def overlay(battle: SeaBattle, preview: Preview) -> dict[Square, Cell]:
    plan, style = preview.plan, "bad" if preview.problem else "path"
    if isinstance(plan, sailing.MovePlan):
        squares = list(dict.fromkeys((plan.ship.at, *(each.at for each in plan.places))))
        marks = {at: Cell(text, style) for at, text in path_strokes(squares).items() if at != plan.ship.at}
        return marks | {plan.end.at: Cell(glyph(battle, plan.ship, plan.end.heading), style)}
    if isinstance(plan, gunnery.Broadside) and plan.range <= gunnery.farthest(battle):
        marks = {
            at: Cell("o ", style)
            for at in line_of_fire(plan.ship.at, plan.target.at)
            if at not in battle.ships_by_square
        }
        return marks | {plan.target.at: Cell("", "danger")}
    return {}
