"""Validation of maps, figures and battles, for files and for the GM's edits alike."""

import re
from collections.abc import Iterator
from itertools import islice

from sw_console.engine.errors import Fault
from sw_console.engine.grid import FARTHEST
from sw_console.engine.parsing import grammar
from sw_console.engine.scenarios.ranges import range_faults
from sw_console.games.d6.rules.map.geometry import size
from sw_console.games.d6.rules.map.walls_and_cover import inside, is_wall
from sw_console.games.d6.state.battle import RESERVED, UNSEEN, Battle, Figure, Goal
from sw_console.games.d6.state.enums import DAMAGES, WOUNDS, Build, Scale, Setting, Stage, translate_term
from sw_console.games.d6.state.map import BattleMap
from sw_console.games.d6.state.sheet_checks import sheet_faults, too_many
from sw_console.games.d6.state.tables import house_rule
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted, suggestion

LARGEST_MAP = 10_000
LARGEST_FOGGED = 250_000
LARGEST_FIGURE = 2_000
LARGEST_HULL = 40_000
MOST_FIGURES = 5_000
MOST_SIDES = 100
MOST_GOALS = 100
MOST_SQUARES_A_MOVE = 2_500
OPEN_GROUND = ". "


def id_fault(text: str) -> str:
    """Return why the text cannot be an id, or "" if it can."""
    return grammar.id_fault(text, (*RESERVED, text) if text.startswith("contact-") else RESERVED)


def too_many_figures() -> str:
    return _("A scene can have {most} figures at most.").format(most=MOST_FIGURES)


def board_faults(board: BattleMap) -> Iterator[Fault]:
    least = 1 if board.width or board.height else 0
    for key in ("width", "height"):
        yield from range_faults(key, getattr(board, key), least, LARGEST_MAP)
    for key in ("square", "square_metres"):
        yield from range_faults(key, getattr(board, key), 0.1, 100_000)
    yield from range_faults("sight", board.sight, 1, 200)
    if board.fog and board.width * board.height > LARGEST_FOGGED:
        yield Fault("fog", _("A map with fog can have {most} squares at most.").format(most=LARGEST_FOGGED))
    for symbol, ground in board.legend.items():
        if not re.fullmatch(r"[!-~]", symbol) or symbol in OPEN_GROUND + UNSEEN:
            yield Fault(f"legend.{symbol}", _('A symbol is one ASCII character, and not ".", "?" or a space.'))
        if ground.becomes is not None and ground.becomes not in (*board.legend, "."):
            yield Fault(
                f"legend.{symbol}.becomes", _("The legend has no {symbol}.").format(symbol=quoted(ground.becomes))
            )
    if board.rows and (len(board.rows) > board.height or any(len(row) > board.width for row in board.rows)):
        message = _("The painted rows are {width} by {height}, which is more than the map.")
        yield Fault("rows", message.format(width=max(map(len, board.rows)), height=len(board.rows)))
    strange = {
        symbol: (row.index(symbol), y)
        for y, row in enumerate(board.rows)
        for symbol in set(row) - {*board.legend, *OPEN_GROUND}
    }
    for symbol, (x, y) in sorted(strange.items()):
        complaint = _("The legend has no {symbol}.").format(symbol=quoted(symbol))
        yield Fault(f"rows[{y}]", f"{complaint} " + _("It is painted at {x},{y}.").format(x=x, y=y))


def setting_faults(board: BattleMap, figure: Figure) -> Iterator[Fault]:
    """Yield why the figure cannot be on a map of this setting and scale."""
    sheet, space = figure.sheet, board.setting is Setting.SPACE
    if space and sheet.kind is not Build.STARSHIP:
        yield Fault("template", _("Only a starship can be in space. A character can be aboard one."))
    elif not space and sheet.kind is Build.STARSHIP and not sheet.move:
        yield Fault("template", _("This ship has no atmosphere Move, so it cannot enter one (§22)."))
    if board.square <= 0 or board.square_metres <= 0:
        return
    length, width = size(board, sheet)
    if (long := max(length, width) > LARGEST_FIGURE) or length * width > LARGEST_HULL:
        message = _("It would cover more than {most} squares. Use larger squares.")
        yield Fault("length", message.format(most=LARGEST_FIGURE if long else LARGEST_HULL))
    if (sheet.space if space else sheet.move) / board.square > MOST_SQUARES_A_MOVE:
        yield Fault(
            "move",
            _("Its Move would be more than {most} squares. Use larger squares.").format(most=MOST_SQUARES_A_MOVE),
        )


def place_faults(board: BattleMap, figure: Figure) -> Iterator[Fault]:
    """Yield a fault if the figure is off the map or inside a wall. The GM can overrule these."""
    if board.edged and not inside(board, figure.at):
        message = _("{square} is off the map, which runs from 0,0 to {x},{y} (D1).")
        yield Fault("at", message.format(square=figure.at, x=board.width - 1, y=board.height - 1))
    elif is_wall(board, figure.at, figure.altitude):
        yield Fault("at", _("{square} is inside a wall.").format(square=figure.at))


def figure_faults(battle: Battle, figure: Figure) -> Iterator[Fault]:
    """Yield what makes the figure or its sheet invalid in this battle."""
    for key in ("id", "side", "squad", "formation"):
        if (value := getattr(figure, key)) is not None and (message := id_fault(value)):
            yield Fault(key, message)
    if figure.id in battle.sides or figure.squad in battle.figures or figure.squad in battle.sides:
        yield Fault(
            "squad" if figure.id not in battle.sides else "id", _("A figure, a squad and a side cannot share a name.")
        )
    if figure.side not in battle.sides:
        yield Fault("side", _("There is no side {name}.").format(name=quoted(figure.side)))
    yield from sheet_faults(figure.sheet)
    yield from too_many("side", battle.sides, MOST_SIDES) if figure.side in battle.sides[-1:] else ()
    yield from range_faults("crew", figure.crew, 0, 100)
    yield from range_faults("altitude", figure.altitude, 0, 1_000_000)
    yield from range_faults("concealment", figure.concealment, -1000, 1000)
    yield from range_faults("harm.rested", figure.harm.rested, 0, 10**9)
    yield from range_faults("harm.moves", figure.harm.moves, 0, 100)
    yield from range_faults("at", max(map(abs, figure.at)), 0, FARTHEST * 100)
    if figure.harm.condition not in (DAMAGES if figure.is_craft else WOUNDS):
        yield Fault("condition", suggestion("", DAMAGES if figure.is_craft else WOUNDS))
    if figure.formation and (not figure.sheet.is_flyer or figure.sheet.scale in (Scale.CAPITAL, Scale.DEATH_STAR)):
        yield Fault("formation", _("Only small flyers and starfighters fly in close formation (D18)."))
    if figure.held and figure.held.by not in battle.figures:
        yield Fault("held.by", _("There is nobody called {name}.").format(name=quoted(figure.held.by)))
    yield from _location_faults(battle, figure)


def _location_faults(battle: Battle, figure: Figure) -> Iterator[Fault]:
    """Yield why the figure cannot be on this kind of map, or aboard its craft."""
    if figure.aboard is None:
        if figure.station:
            yield Fault("station", _('A station needs "aboard" too.'))
        yield from setting_faults(battle.board, figure) if battle.board.mapped else ()
    elif figure.is_craft:
        yield Fault("aboard", _("Only a character can be aboard a craft."))
    elif figure.aboard not in battle.figures or not battle.figures[figure.aboard].is_craft:
        crafts = [each.id for each in islice(battle.figures.values(), 200) if each.is_craft]
        yield Fault(
            "aboard",
            f"{_('There is no craft {name}.').format(name=quoted(figure.aboard))} {suggestion(figure.aboard, crafts)}",
        )
    elif figure.station is None:
        yield Fault("station", _("This key is missing."))


def goal_faults(battle: Battle, goal: Goal, strict: bool) -> Iterator[Fault]:
    """Yield what is wrong with a goal. Its names need exist only with `strict`, as the GM may remove figures."""
    if goal.side not in battle.sides:
        yield Fault(
            "side",
            f"{_('There is no side {name}.').format(name=quoted(goal.side))} {suggestion(goal.side, battle.sides)}",
        )
    if not (goal.destroy or goal.escape or goal.reach or goal.survive is not None):
        yield Fault("", _("Say how it is won: destroy, escape, reach or survive."))
    if len(goal.reach) > 2:
        yield Fault("reach", _("An area is one square, or two corners."))
    names = [*battle.figures, *battle.sides, *(each.squad for each in battle.figures.values() if each.squad)]
    for key in ("destroy", "escape", "by") if strict else ():
        for name in getattr(goal, key):
            if name not in names:
                yield Fault(
                    key, f"{_('There is nobody called {name}.').format(name=quoted(name))} {suggestion(name, names)}"
                )


def within(place: str, faults: Iterator[Fault]) -> Iterator[Fault]:
    """Return the faults with `place` put before each one's own place."""
    return (Fault(f"{place}.{key}".strip("."), message) for key, message in faults)


def battle_faults(battle: Battle) -> Iterator[Fault]:
    """Yield every fault of a stored position, which may have been edited by hand."""
    yield from within("board", board_faults(battle.board))
    if len(battle.figures) > MOST_FIGURES:
        yield Fault("figures", too_many_figures())
        return
    if sorted(battle.roster) != sorted(battle.figures) or any(id != each.id for id, each in battle.figures.items()):
        yield Fault("roster", _("The roster must list each figure's id once."))
    for id, figure in battle.figures.items():
        yield from within(f"figures.{id}", figure_faults(battle, figure))
    for index, goal in enumerate(battle.goals):
        yield from within(f"goals[{index}]", goal_faults(battle, goal, strict=False))
    for name, sheet in battle.templates.items():
        yield from within(f"templates.{name}", sheet_faults(sheet))
    allowed = {Stage.ORDER: battle.order, Stage.ACTIONS: battle.roster}.get(battle.phase, (None,))
    if battle.turn not in allowed or not set(battle.order) <= set(battle.sides):
        yield Fault(
            "turn", _("It cannot be their turn in the phase {phase}.").format(phase=translate_term(battle.phase))
        )
    for path, value in battle.house_rules.items():
        try:
            house_rule(path, value)
        except ValueError as error:
            yield Fault(f"house_rules.{path}", str(error))
