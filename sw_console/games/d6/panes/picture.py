"""A battle as a picture: figures, ground, fog, last paths, and the tint of a mode."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice

from sw_console.core.grid import Square
from sw_console.core.words import _
from sw_console.games.d6.codes import figures
from sw_console.games.d6.rules.geometry import Box, box, offset, size
from sw_console.games.d6.rules.ground import between, inside
from sw_console.games.d6.rules.knowledge import lit
from sw_console.games.d6.state import UNSEEN, Battle, Figure, Ground
from sw_console.games.d6.terms import Condition, Cover, Setting, said
from sw_console.ui.grid import Cell, trail_marks
from sw_console.ui.palette import side_style
from sw_console.ui.text import Line, Span

ARROWS = "^>v<"
_OPEN, _BEYOND, _BLANK, _GOAL = Cell(". ", "faint"), Cell("` ", "faint"), Cell("  "), Cell("$ ", "good")
_BEAM = Cell("))", "bad")
_DRAWN_WHOLE = 4000
"""A figure that covers more squares is drawn as an outline."""


class Tint:
    """Marks the squares that matter to a command: a character in the second column, and a background."""

    def __init__(self, mark: Callable[[Square], Cell | None], key: Sequence[tuple[Cell, str]]) -> None:
        self.mark, self.key = mark, key


def letter(battle: Battle, figure: Figure) -> str:
    """Every other side is in lower case, so that sides differ without colour."""
    symbol = figure.sheet.symbol or next((each for each in figure.id if each.isascii() and each.isalpha()), "F")
    lower = figure.side in battle.sides and battle.sides.index(figure.side) % 2
    return symbol.lower() if lower else symbol.upper()


def style_of(battle: Battle, figure: Figure) -> str:
    if figure.side not in battle.sides:
        return "warn bold"
    return side_style(battle.sides.index(figure.side)) if battle.in_fight(figure) else "dim"


def _ground_cell(symbol: str, ground: Ground) -> Cell:
    if ground.wall:
        return Cell(symbol * 2, "key wall" if ground.becomes else "wall")
    style = {"&": "green", ",": "green", "~": "blue", "_": "dim"}.get(symbol, "key" if ground.becomes else "rough")
    solid = ground.cover not in (Cover.NONE, Cover.QUARTER)
    return Cell(symbol + (symbol if solid else " "), "dim" if ground.veil else style)


class Scenery:
    """All that depends on the position alone."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.pieces: dict[Square, Cell] = {}
        self.landmarks: list[tuple[Square, Cell]] = []
        self.standing: dict[Square, list[Figure]] = {}
        self.large: list[tuple[Box, Figure]] = []
        self.tags: dict[str, str] = {}
        self.trails: dict[Square, Cell] = {}
        self.grounds = {symbol: _ground_cell(symbol, ground) for symbol, ground in battle.board.legend.items()}
        self.lit = -1
        for side in battle.eyes or () if battle.board.fog else ():
            self.lit &= lit(battle, side)
        counts: Counter[str] = Counter()
        for figure in battle.everyone:
            counts[mark := letter(battle, figure)] += 1
            self.tags[figure.id] = f"{mark}{counts[mark]}"
            if battle.on_map(figure) and battle.board.mapped:
                self._stand(figure)
        for charge in battle.charges:
            self.pieces[charge.at] = Cell("!!", "bad")
        for at, stack in self.standing.items():
            self._draw(at, stack)
        for at, stack in self.standing.items():
            self._label(at, stack, counts)

    def _stand(self, figure: Figure) -> None:
        battle, style = self.battle, style_of(self.battle, figure)
        self.standing.setdefault(figure.at, []).append(figure)
        tone = f"{style} faded" if battle.in_fight(figure) else "faint"
        self.trails |= {at: Cell(text, tone) for at, text in trail_marks(figure.trail).items()}
        if figure.held and figure.held.weapon and (captor := battle.figures.get(figure.held.by)):
            beam = islice(between(figure.at, box(battle.board, captor).nearest(figure.at)), _DRAWN_WHOLE)
            self.trails |= {squares[0]: _BEAM for squares in beam}
        if figure.blur:
            area = Box(
                figure.at.x - figure.blur,
                figure.at.y - figure.blur,
                figure.at.x + figure.blur,
                figure.at.y + figure.blur,
            )
            self.pieces |= {at: Cell("? ", "warn") for at in area.squares()}
        length, width = size(battle.board, figure.sheet)
        if length * width > 1:
            hull, mark = box(battle.board, figure), letter(battle, figure)
            self.large.append((hull, figure))
            edge = [Box(x, hull.north, x, hull.south) for x in (hull.west, hull.east)]
            edge += [Box(hull.west, y, hull.east, y) for y in (hull.north, hull.south)]
            parts = [hull] if length * width <= _DRAWN_WHOLE else edge
            self.pieces |= {at: Cell(mark + "=", f"{style} raised") for part in parts for at in part.squares()}
            bow = offset(figure.at, figure.facing, (length - 1) // 2)
            self.pieces[bow] = Cell(mark + ARROWS[figure.facing.quarters], f"{style} raised")

    def glyph(self, figure: Figure) -> Cell:
        battle = self.battle
        sign = "?" if figure.blur is not None else ARROWS[figure.facing.quarters] if battle.in_fight(figure) else "_"
        hurt = battle.in_fight(figure) and figure.harm.condition is not Condition.UNHARMED
        styles = [style_of(battle, figure), "underline" * hurt, "italic raised" * figure.hidden]
        return Cell(letter(battle, figure) + sign, " ".join(filter(None, styles)))

    def _draw(self, at: Square, stack: list[Figure]) -> None:
        stack.sort(key=lambda each: (each.id != self.battle.turn, not self.battle.in_fight(each)))
        live = [each for each in stack if self.battle.in_fight(each) or each.blur is not None]
        cell = self.glyph(stack[0])
        self.landmarks += [(at, cell)] if live else []
        if len(stack) > 1 and len(live) != 1:
            mixed = len({each.side for each in live}) > 1
            cell = Cell(f"*{min(len(stack), 9)}", "path" if mixed else cell.style)
        self.pieces[at] = cell

    def _label(self, at: Square, stack: list[Figure], counts: Counter[str]) -> None:
        """Its number and its marks go on open ground beside it, if there is any."""
        figure, beside = stack[0], at.moved(1, 0)
        number = self.tags[figure.id][1:] if counts[self.tags[figure.id][0]] > 1 or figure.blur is not None else ""
        marks = "+" * (len(stack) > 1) + "!" * (figure.harm.condition is not Condition.UNHARMED) + "?" * figure.hidden
        text = (number + marks)[:2] if len(number) < 3 else ""
        free = beside not in self.pieces and self.battle.board.symbol(*beside) in ". ,:_"
        if (
            text
            and free
            and self.pieces[at].text[0] != "*"
            and (self.battle.in_fight(figure) or figure.blur is not None)
        ):
            self.pieces[beside] = Cell(text.ljust(2), f"{style_of(self.battle, figure)} plain")

    def at(self, square: Square) -> list[Figure]:
        large = [each for hull, each in self.large if hull.nearest(square) == square and each.at != square]
        return [*self.standing.get(square, ()), *large]

    def ground(self, at: Square) -> Cell:
        board = self.battle.board
        if not inside(board, at):
            return _BLANK if board.edged else self.trails.get(at, _BEYOND)
        symbol = board.symbol(*at)
        if symbol == UNSEEN:
            return _BLANK
        cell = self.grounds.get(symbol, _OPEN)
        if not self.lit >> (at.y * board.width + at.x) & 1:
            return Cell(cell.text if cell is not _OPEN else "' ", "faint")
        if cell.style.endswith("wall"):
            return cell
        if symbol in "._" and any(goal.covers(at) for goal in self.battle.goals):
            cell = _GOAL
        return self.trails.get(at, cell) if symbol in ".:,_" else cell


class BattlePicture:
    def __init__(self, scenery: Scenery, tint: Tint | None) -> None:
        board = scenery.battle.board
        self._scenery, self._tint = scenery, tint
        self.pieces, self.landmarks = scenery.pieces, scenery.landmarks
        self.bounds = (board.width, board.height) if board.edged else None
        scale = _("1 square = {size} unit(s)") if board.setting is Setting.SPACE else _("1 square = {size} m")
        if board.setting is Setting.SPACE and board.square == 1:
            scale = _("1 square = 1 unit")
        self.title = f"{_('Map')} · {scale.format(size=figures(board.square))}"
        if not board.mapped:
            self.title, self.bounds = _('No map: "map surface 40 30" adds one'), (0, 0)

    def cell(self, at: Square) -> Cell:
        cell = self._scenery.ground(at)
        mark = self._tint.mark(at) if self._tint else None
        if mark is None:
            return cell
        if cell.text[0] == mark.text:  # the ground has the same sign
            mark = Cell(";", mark.style)
        painted = cell in self._scenery.grounds.values()
        return Cell(cell.text[0] + mark.text, f"{mark.style} {cell.style}" if painted else mark.style)

    def legend(self, shown: set[Cell]) -> Line:
        scenery, firsts = self._scenery, {cell.text[0] for cell in shown}
        entries = [(Cell("." + cell.text, cell.style), name) for cell, name in self._tint.key] if self._tint else []
        legend, seen = scenery.battle.board.legend, {(cell.text[0], cell.style.rpartition(" ")[2]) for cell in shown}
        entries += [
            (cell, said(legend[symbol].name))
            for symbol, cell in scenery.grounds.items()
            if (cell.text[0], cell.style.split()[-1]) in seen
        ]
        extras = ((_GOAL, _("goal")), (Cell("' ", "faint"), _("remembered")), (Cell("??", "warn"), _("contact")))
        entries += [
            (cell, name)
            for cell, name in (*extras, (_BEAM, _("tractor beam")))
            if cell.text in {each.text for each in shown}
        ]
        if stack := next((text for text, _style in sorted(shown) if text[0] == "*" and text[1].isdigit()), None):
            entries.append((Cell(stack, "path"), _("stacked")))
        kinds = {letter(scenery.battle, each): each for stack in scenery.standing.values() for each in stack[:1]}
        for mark, figure in kinds.items():
            if mark in firsts and figure.blur is None:
                entries.append((Cell(mark, style_of(scenery.battle, figure)), figure.sheet.title))
        return [
            span for cell, name in entries for span in (Span(cell.text.strip(), cell.style), Span(f" {name}  ", "dim"))
        ]
