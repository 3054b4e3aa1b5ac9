"""A battle as a picture: figures, ground, fog, last paths, and the tint of a mode."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice

from sw_console.core.grid import Square
from sw_console.core.words import _
from sw_console.games.d6.codes import figures
from sw_console.games.d6.labels import letter, map_labels
from sw_console.games.d6.rules.geometry import Box, box, offset, size
from sw_console.games.d6.rules.ground import between, inside
from sw_console.games.d6.rules.knowledge import lit
from sw_console.games.d6.state import UNSEEN, Battle, Figure, Goal, Ground
from sw_console.games.d6.terms import Condition, Cover, Setting, said
from sw_console.ui.grid import Cell, trail_marks
from sw_console.ui.palette import side_style
from sw_console.ui.text import Line, Span

ARROWS = "^>v<"
_OPEN, _BEYOND, _BLANK, _GOAL = Cell(". ", "faint"), Cell("` ", "faint"), Cell("  "), Cell("$ ", "good")
_BEAM = Cell("))", "bad")
_GOAL_FILLED = 5
_DRAWN_WHOLE = 4000
"""A figure that covers more squares is drawn as an outline."""


class Tint:
    """Marks the squares that matter to a command: a character in the second column, and a background."""

    def __init__(self, mark: Callable[[Square], Cell | None], key: Sequence[tuple[Cell, str]]) -> None:
        self.mark, self.key = mark, key


def side_style_of(battle: Battle, figure: Figure) -> str:
    return side_style(battle.sides.index(figure.side)) if figure.side in battle.sides else "warn bold"


def style_of(battle: Battle, figure: Figure) -> str:
    return side_style_of(battle, figure) if battle.in_fight(figure) or figure.blur is not None else "dim"


def _ground_cell(symbol: str, ground: Ground) -> Cell:
    if ground.wall:
        return Cell(symbol * 2, "key wall" if ground.becomes else "wall")
    style = {"&": "green", ",": "green", "~": "blue", "_": "dim"}.get(symbol, "key" if ground.becomes else "rough")
    solid = ground.cover not in (Cover.NONE, Cover.QUARTER)
    return Cell(symbol + (symbol if solid else " "), "dim" if ground.veil else style)


def _marks_goal(goal: Goal, at: Square) -> bool:
    """A large area has only its edge marked."""
    (x, y), (other_x, other_y) = goal.reach[0], goal.reach[-1]
    small = min(abs(x - other_x), abs(y - other_y)) < _GOAL_FILLED
    return (small or at.x in (x, other_x) or at.y in (y, other_y)) and goal.covers(at)


def _stirred(old: Battle, figures: Iterable[Figure]) -> list[Figure]:
    def is_stirred(was: Figure | None, now: Figure) -> bool:
        dodged = was and was.doings.dodge is None and now.doings.dodge is not None
        return bool(was is None or dodged or was.at != now.at or was.harm != now.harm)

    return [each for each in figures if is_stirred(old.figures.get(each.id), each)]


class _Layer(dict[Square, dict[str, Cell]]):
    """What each figure has drawn on each square, so that it can be rubbed out again."""

    def __init__(self) -> None:
        self._drawn: dict[str, Collection[Square]] = {}

    def replace(self, id: str, cells: dict[Square, Cell]) -> list[Square]:
        """Gives the squares that are touched."""
        old = self._drawn.pop(id, ())
        for at in old:
            del self[at][id]
            if not self[at]:
                del self[at]
        for at, cell in cells.items():
            self.setdefault(at, {})[id] = cell
        if cells:
            self._drawn[id] = cells
        return [*old, *cells]

    def top(self, at: Square) -> Cell | None:
        return self[at][max(self[at])] if at in self else None


class Scenery:
    """All that depends on the position alone. From one position to the next, only what changed is drawn again."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.pieces: dict[Square, Cell] = {}
        self.standing: dict[Square, list[Figure]] = {}
        self.large: dict[str, tuple[Box, Figure]] = {}
        self.tags = map_labels(battle)
        self._counts = Counter(tag[0] for tag in self.tags.values())
        self.kinds: dict[str, Figure] = {}
        """The first figure with each letter."""
        self.stirred: list[Figure] = []
        """Those that have moved, been hurt or come into sight since the last position."""
        self.grounds = {symbol: _ground_cell(symbol, ground) for symbol, ground in battle.board.legend.items()}
        self._trails, self._areas = _Layer(), _Layer()
        self._rank = {id: index for index, id in enumerate(battle.roster)}
        self._marks: dict[str, tuple[Square, Cell] | None] = dict.fromkeys(battle.roster)
        self._held: set[str] = set()
        for figure in battle.everyone:
            if not figure.aboard:
                self.kinds.setdefault(self.tags[figure.id][0], figure)
        self._redraw([(None, figure) for figure in battle.everyone])

    def following(self, battle: Battle) -> "Scenery":
        """This one brought up to date, if only its figures have changed; or else a new one."""
        old = self.battle
        alike = battle.roster == old.roster and battle.sides == old.sides and battle.charges == old.charges
        if alike and (battle.board is old.board or battle.board == old.board):
            changed = [pair for pair in zip(old.everyone, battle.everyone, strict=True) if pair[0] is not pair[1]]
            if all(
                (letter(old, was), was.name, was.aboard) == (letter(battle, now), now.name, now.aboard)
                for was, now in changed
            ):
                again = {old.turn, battle.turn, *self._held} - {now.id for _was, now in changed}
                self.battle = battle
                self._redraw([*changed, *((old.figures[id], battle.figures[id]) for id in again if id in self._rank)])
                self.stirred = _stirred(old, (now for _was, now in changed))
                return self
        new = Scenery(battle)
        new.stirred = _stirred(old, battle.everyone)
        return new

    def _redraw(self, changes: Sequence[tuple[Figure | None, Figure]]) -> None:
        battle, squares = self.battle, {charge.at for charge in self.battle.charges}
        self.lit = -1
        for side in battle.eyes or () if battle.board.fog else ():
            self.lit &= lit(battle, side)
        for was, figure in changes:
            if was and was.at in self.standing:
                self.standing[was.at] = [each for each in self.standing[was.at] if each.id != was.id]
                squares.add(was.at)
            self._marks[figure.id] = None
            if present := battle.on_map(figure) and battle.board.mapped:
                self.standing.setdefault(figure.at, []).append(figure)
                squares.add(figure.at)
            if was or figure.trail or figure.held:
                self._trails.replace(figure.id, self._trail(figure) if present else {})
            self.large.pop(figure.id, None)
            squares.update(self._areas.replace(figure.id, self._area(figure) if present else {}))
        for at in squares:
            if not self.standing.get(at, True):
                del self.standing[at]
        stacks = {at: self._stack(at) for at in squares if at in self.standing}
        for at in {at.moved(steps, 0) for at in squares for steps in (-1, 0, 1, 2)}:
            if cell := stacks.get(at) or (self.pieces[at] if at in self.standing else self._beside(at)):
                self.pieces[at] = cell
            else:
                self.pieces.pop(at, None)
        self.landmarks = list(filter(None, self._marks.values()))

    def _trail(self, figure: Figure) -> dict[Square, Cell]:
        battle = self.battle
        tone = f"{style_of(battle, figure)} faded" if battle.in_fight(figure) else "faint"
        cells = {at: Cell(text, tone) for at, text in trail_marks(figure.trail).items()}
        self._held.discard(figure.id)
        if figure.held and figure.held.weapon and (captor := battle.figures.get(figure.held.by)):
            self._held.add(figure.id)
            beam = islice(between(figure.at, box(battle.board, captor).nearest(figure.at)), _DRAWN_WHOLE)
            cells |= {squares[0]: _BEAM for squares in beam}
        return cells

    def _area(self, figure: Figure) -> dict[Square, Cell]:
        """Where a contact may be, or the hull of a large figure."""
        battle, (x, y) = self.battle, figure.at
        if blur := figure.blur:
            return dict.fromkeys(Box(x - blur, y - blur, x + blur, y + blur).squares(), Cell("? ", "warn"))
        length, width = size(battle.board, figure.sheet)
        if length * width == 1:
            return {}
        hull, mark, style = box(battle.board, figure), letter(battle, figure), f"{style_of(battle, figure)} raised"
        self.large[figure.id] = hull, figure
        edge = [Box(x, hull.north, x, hull.south) for x in (hull.west, hull.east)]
        edge += [Box(hull.west, y, hull.east, y) for y in (hull.north, hull.south)]
        parts = [hull] if length * width <= _DRAWN_WHOLE else edge
        bow = offset(figure.at, figure.facing, (length - 1) // 2)
        cells = {at: Cell(mark + "=", style) for part in parts for at in part.squares()}
        return cells | {bow: Cell(mark + ARROWS[figure.facing.quarters], style)}

    def glyph(self, figure: Figure) -> Cell:
        live, style = self.battle.in_fight(figure), style_of(self.battle, figure)
        sign = "?" if figure.blur is not None else ARROWS[figure.facing.quarters] if live else "_"
        style += " underline" * (live and figure.harm.condition is not Condition.UNHARMED)
        return Cell(self.tags[figure.id][0] + sign, style + " italic raised" * figure.hidden)

    def _stack(self, at: Square) -> Cell:
        battle, stack = self.battle, self.standing[at]
        if len(stack) > 1:
            stack.sort(key=lambda each: (each.id != battle.turn, not battle.in_fight(each), self._rank[each.id]))
            self._marks.update(dict.fromkeys(each.id for each in stack))
        live = [each for each in stack if battle.in_fight(each) or each.blur is not None]
        cell = self.glyph(stack[0])
        self._marks[stack[0].id] = (at, cell) if live else None
        if len(stack) > 1 and len(live) != 1:
            mixed = len({each.side for each in live}) > 1
            return Cell(f"*{min(len(stack), 9)}", "path" if mixed else cell.style)
        return cell

    def _beside(self, at: Square) -> Cell | None:
        """A square with nobody on it. On open ground, the figure to its west has its number and its marks there."""
        battle = self.battle
        if battle.charges and any(charge.at == at for charge in battle.charges):
            return Cell("!!", "bad")
        for steps in (1, 2):
            stack = self.standing.get(at.moved(-steps, 0))
            if stack and (text := self._caption(stack)[2 * steps - 2 : 2 * steps]):
                return Cell(text.ljust(2), f"{style_of(battle, stack[0])} plain")
        return self._areas.top(at)

    def _caption(self, stack: list[Figure]) -> str:
        """Return the number and the marks that fit east of a figure. A long number needs two open squares."""
        battle, figure, tag = self.battle, stack[0], self.tags[stack[0].id]
        live = [each for each in stack if battle.in_fight(each) or each.blur is not None]
        first, second = (self._is_open(figure.at.moved(steps, 0)) for steps in (1, 2))
        if len(live) != 1 or live[0] is not figure or not first:
            return ""
        number = tag[1:] if self._counts[tag[0]] > 1 or figure.blur is not None else ""
        marks = "+" * (len(stack) > 1) + "!" * (figure.harm.condition is not Condition.UNHARMED) + "?" * figure.hidden
        if len(number) < 3:
            return (number + marks)[:2]
        return (number + marks)[:4] if second else marks[:2]

    def _is_open(self, at: Square) -> bool:
        return at not in self.standing and at not in self._areas and self.battle.board.symbol(*at) in ". ,:_"

    def at(self, square: Square) -> list[Figure]:
        large = [each for hull, each in self.large.values() if hull.nearest(square) == square and each.at != square]
        return [*self.standing.get(square, ()), *large]

    def ground(self, at: Square) -> Cell:
        board = self.battle.board
        if not inside(board, at):
            return _BLANK if board.edged else self._trails.top(at) or _BEYOND
        symbol = board.symbol(*at)
        goal = symbol in "._?" and any(_marks_goal(each, at) for each in self.battle.goals if each.reach)
        if symbol == UNSEEN:
            return _GOAL if goal else _BLANK
        cell = self.grounds.get(symbol, _OPEN)
        if not self.lit >> (at.y * board.width + at.x) & 1:
            return _GOAL if goal else Cell(cell.text if cell is not _OPEN else "' ", "faint")
        if cell.style.endswith("wall"):
            return cell
        return (self._trails.top(at) or (_GOAL if goal else cell)) if symbol in ".:,_" else cell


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
            self.title, self.bounds = _("In the scene, which has no map"), (0, 0)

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
        for mark, figure in scenery.kinds.items():
            if mark in firsts and figure.blur is None:
                entries.append((Cell(mark, side_style_of(scenery.battle, figure)), _(figure.sheet.title)))
        return [
            span for cell, name in entries for span in (Span(cell.text.strip(), cell.style), Span(f" {name}  ", "dim"))
        ]
