"""The board as a ring, clockwise from Go at the top left, with the balance and the cursor's space inside it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import groupby, zip_longest
from operator import itemgetter
from typing import NamedTuple

from sw_console.core.words import _
from sw_console.games.monopoly.labels import initials
from sw_console.games.monopoly.panes.marks import BASES, EMPTY, STYLES, band_style, label
from sw_console.games.monopoly.rules.estate import is_whole, score, spaces_left
from sw_console.games.monopoly.sheet import describe_space
from sw_console.games.monopoly.state import Match
from sw_console.games.monopoly.terms import EMPIRE, REBELS
from sw_console.games.monopoly.words import SIDE_NAMES
from sw_console.ui.canvas import Canvas
from sw_console.ui.text import Action, Line, Span, fitted, framed, width_of, wrapped

_NARROWEST, _WIDEST, _WIDEST_CORNER = 3, 9, 14
_DETAILS = 6
"""Beside a band on a ring with one row a space: a gap, a base or the number, a gap and two tokens."""
_LEAST_INSIDE = 18
_CARD, _PLANETS = 38, 46
_Row = list[tuple[str, str, int | None]]


class Shown(NamedTuple):
    match: Match
    cursor: int
    choices: Collection[int] = ()
    """While a space is being chosen, the others are faded."""


class Shape(NamedTuple):
    """The measures of a ring, in cells."""

    side: int
    """In spaces, from one corner to the next."""
    band: int
    corner: int
    roomy: bool
    """Two rows for each space at the sides, and room for prices."""

    @property
    def width(self) -> int:
        return 2 * self.corner + (self.side - 1) * (self.band + 1) - 1

    @property
    def depth(self) -> int:
        """Of the top row and of the bottom one."""
        return 3 + self.roomy

    @property
    def height(self) -> int:
        return 2 * self.depth + (self.side - 1) * (1 + self.roomy)

    @property
    def flank(self) -> int:
        """The width of the left column and of the right one."""
        return self.corner + (3 if self.roomy else _DETAILS)


def shape_for(spaces: int, width: int, height: int) -> Shape | None:
    """None if no ring fits."""
    side = spaces // 4
    band = next((b for b in range(_WIDEST, 0, -1) if Shape(side, b, b + 2 + (b > 4) * 2, False).width <= width), 0)
    corner = min(_WIDEST_CORNER, (width - Shape(side, band, 0, False).width) // 2)
    roomy = band > _NARROWEST and Shape(side, band, corner, True).height <= height
    shape = Shape(side, band, corner, roomy)
    fits = band >= _NARROWEST and shape.height <= height and shape.width - 2 * shape.flank >= _LEAST_INSIDE
    return shape if fits and shape.height - 2 * shape.depth >= 6 else None


def place_of(number: int, side: int) -> tuple[int, int]:
    """The column and the row of a space."""
    edge, along = divmod(number, side)
    return ((along, 0), (side, along), (side - along, side), (0, side - along))[edge]


def stepped(number: int, spaces: int, east: int, south: int) -> int:
    """The next space that way: along the edge, or across the board."""
    side = spaces // 4
    numbers = {place_of(each, side): each for each in range(spaces)}
    x, y = place_of(number, side)
    ahead = ((x + east * count, y + south * count) for count in range(1, side + 1))
    return next((numbers[each] for each in ahead if each in numbers), number)


class _Grid:
    """Cells to write over, each with the space that a click there chooses."""

    def __init__(self, width: int, height: int) -> None:
        self.rows: list[_Row] = [[(" ", "", None)] * width for _row in range(height)]

    def put(self, x: int, y: int, line: Line, space: int | None = None) -> None:
        row = self.rows[y]
        for text, style, _click in line:
            for char in text:
                cells = 1 if char.isascii() else width_of([Span(char)])
                if x >= 0 and x + cells <= len(row) and cells:
                    row[x : x + cells] = [(char, style, space), ("", style, space)][:cells]
                x += cells


class _Cell(NamedTuple):
    """The parts of one space, to be laid out."""

    band: Span
    base: list[Span]
    number: Span
    tokens: list[Span]


def _base(match: Match, letters: dict[str, str], number: int) -> Span:
    if not (owner := match.owners[number]):
        return Span(EMPTY, "faint")
    side = match.players[owner].side
    return Span(BASES[side] + letters[owner], STYLES[side])


def _cell(shown: Shown, letters: dict[str, str], number: int, width: int, roomy: bool) -> _Cell:
    """Without room for both, a base takes the place of the number."""
    match = shown.match
    space = match.box.spaces[number]
    lit = number in shown.choices
    style = "faint" if shown.choices and not lit else band_style(match, number)
    corner = number % (len(match.owners) // 4) == 0
    text = label(match, number, width - (corner and width > 5))  # no gap parts a corner from its neighbour
    spare = width - width_of([Span(text)])
    here = [(id, player) for id in match.order if (player := match.players[id]).at == number]
    visitors, prisoners = (
        [Span(letters[id], f"{STYLES[player.side]} chosen") for id, player in here if player.jailed is jailed]
        for jailed in (False, True)
    )
    usual = "bold" if number == shown.cursor else "dim" if space.planet or roomy else "faint"
    numeral = Span(str(number), "key underline" if lit else usual)
    if match.owners[number]:
        base = _base(match, letters, number)
        held = [base._replace(style=base.style + " underline" * lit)]
    elif not roomy:
        held = prisoners or [numeral]
    else:
        held = [Span(f"${space.price}" if space.price < 1000 else EMPTY, "faint")] if space.planet else prisoners
    before = (spare + (place_of(number, len(match.owners) // 4)[0] > 0 and width > _NARROWEST)) // 2
    return _Cell(Span(" " * before + text + " " * (spare - before), style), held, numeral, visitors)


def _bracketed(line: Line) -> list[Span]:
    return [Span("[", "key"), *(line or [Span(" ")]), Span("]", "key")]


def _draw_across(grid: _Grid, shape: Shape, cell: _Cell, number: int, cursor: bool) -> None:
    """In the top row or the bottom one, from the edge inwards."""
    column, row = place_of(number, shape.side)
    x = 0 if column == 0 else shape.corner + (column - 1) * (shape.band + 1) - (column == shape.side)
    width = width_of([cell.band])
    base = _bracketed(cell.base) if cursor else cell.base
    parts = [[cell.band], base, *[[cell.number]] * shape.roomy, cell.tokens]
    for depth, line in enumerate(parts):
        y = depth if row == 0 else shape.height - 1 - depth
        indent = (width - width_of(line) + 1) // 2 if depth else 0
        grid.put(x + indent, y, line, number)
        for each in range(x, x + width):  # a click anywhere on the space chooses it
            grid.rows[y][each] = (*grid.rows[y][each][:2], number)


def _draw_down(grid: _Grid, shape: Shape, cell: _Cell, number: int, cursor: bool) -> None:
    """In the left column or the right one, which mirrors it."""
    column, row = place_of(number, shape.side)
    top = shape.depth + (row - 1) * (1 + shape.roomy)

    def put(inset: int, y: int, line: Line) -> None:
        grid.put(inset if column == 0 else shape.width - inset - width_of(line), y, line, number)

    for y in range(top, top + 1 + shape.roomy):
        put(0, y, [Span(" " * (shape.corner + (0 if shape.roomy else _DETAILS)))])
    put(0, top, [cell.band])
    inset, y = (1, top + 1) if shape.roomy else (shape.corner + 1, top)
    put(inset - cursor, y, _bracketed(cell.base) if cursor else cell.base)
    if shape.roomy:
        put(max(7, shape.corner - 2), y, [cell.number])
        put(shape.corner + 1, top, cell.tokens)
    else:
        put(shape.corner + 4, top, cell.tokens)


def balance(match: Match, width: int) -> list[Line]:
    """The score, over a bar with a mark for each planet space."""
    totals, spaces = score(match), len(match.box.ranked)
    wide = 2 * spaces - 1 <= width
    cells = min(spaces, width)
    rebels, empire = (round(totals[side] * cells / spaces) for side in (REBELS, EMPIRE))
    marks = [Span(BASES[REBELS], STYLES[REBELS])] * rebels + [Span(EMPTY, "faint")] * (cells - rebels - empire)
    marks += [Span(BASES[EMPIRE], STYLES[EMPIRE])] * empire
    bar = [span for mark in marks for span in ([mark, Span(" ")] if wide else [mark])][: -1 if wide else None]
    left = Span(f"{_(SIDE_NAMES[REBELS])} {totals[REBELS]}", STYLES[REBELS])
    right = Span(f"{totals[EMPIRE]} {_(SIDE_NAMES[EMPIRE])}", STYLES[EMPIRE])
    middle = _("{count} empty").format(count=spaces_left(match))
    room = max(1, width_of(bar) - width_of([left, right]))
    return [[left, Span((middle if len(middle) + 2 <= room else "").center(room), "dim"), right], bar]


def _card(shown: Shown, width: int) -> tuple[Span, list[Line]]:
    name, *facts = describe_space(shown.match, shown.cursor).lines
    lines = [line for fact in facts for line in wrapped([Span(fact)], width)]
    trimmed: list[Line] = [line[:-1] if line and line[-1].text.isspace() else line for line in lines]
    return Span(f" {name} ", f"{band_style(shown.match, shown.cursor)} bold"), trimmed


def _centred(line: Line, width: int) -> Line:
    return [Span(" " * ((width - width_of(line)) // 2)), *line]


def _planets(match: Match, width: int) -> list[Line]:
    """In two columns, each with its bases, and a mark if its rents are doubled."""
    letters, column = initials(match), width // 2
    entries: list[Line] = []
    for group in dict.fromkeys(match.box.groups.values()):
        name = fitted([Span(f" {match.box.labels[group[0]]}")], 11)
        bases = [span for number in group for span in fitted([Span(" "), _base(match, letters, number)], 3)]
        whole = [Span(" ×2", "key")] * is_whole(match, group[0])
        band = [span._replace(style=band_style(match, group[0])) for span in name]
        entries.append(fitted([*band, *bases, *whole], column))
    rows = (len(entries) + 1) // 2
    return [
        [*left, *right] for left, right in zip_longest(entries[:rows], entries[rows:], fillvalue=fitted((), column))
    ]


def _inside(shown: Shown, width: int, height: int) -> list[Line]:
    bar = balance(shown.match, width)
    if height < 14 or width < _CARD:
        title, facts = _card(shown, width - 1)
        gap: list[Line] = [()] * (len(facts) + 4 <= height)
        return [*[()] * (height > 10), *bar, *gap, [title], *facts]
    title, facts = _card(shown, _CARD - 4)
    body = [*[()] * ((5 - len(facts)) // 2), *(_centred(line, _CARD - 4) for line in facts)]
    lines = [*bar, (), *framed([title], body, _CARD, max(6, len(facts) + 2))]
    planets = _planets(shown.match, _PLANETS) if width >= _PLANETS else []
    lines += [(), *planets] if planets and len(planets) + 12 <= height else []
    return [*[()] * ((height - len(lines)) // 2), *lines]


def _draw_spaces(grid: _Grid, shape: Shape, shown: Shown, numbers: Iterable[int]) -> None:
    letters = initials(shown.match)
    for number in numbers:
        column, row = place_of(number, shape.side)
        room = shape.corner if column in (0, shape.side) else shape.band
        draw = _draw_across if row in (0, shape.side) else _draw_down
        draw(grid, shape, _cell(shown, letters, number, room, shape.roomy), number, number == shown.cursor)


def _bare_ring(shown: Shown, shape: Shape) -> _Grid:
    """All that stays as it is while the cursor moves."""
    grid = _Grid(shape.width, shape.height)
    _draw_spaces(grid, shape, shown._replace(cursor=-1), range(4 * shape.side))
    return grid


def _with_cursor(bare: _Grid, shown: Shown, shape: Shape, width: int, height: int) -> _Grid:
    grid = _Grid(0, 0)
    grid.rows = [list(row) for row in bare.rows]
    across, down = shape.width - 2 * shape.flank, shape.height - 2 * shape.depth
    for y, line in enumerate(_inside(shown, across, down)[:down], shape.depth):
        line = fitted(line, min(across, width_of(line)))
        grid.put(shape.flank + (across - width_of(line)) // 2, y, line)
    crowded = [player.at for player in shown.match.players.values()]  # their tokens may reach inside the ring
    _draw_spaces(grid, shape, shown, [*(at for at in set(crowded) if crowded.count(at) > 2), shown.cursor])
    margin = [(" ", "", None)] * ((width - shape.width) // 2)
    grid.rows = [[]] * ((height - shape.height + 1) // 2) + [[*margin, *row] for row in grid.rows]
    return grid


def _strip(shown: Shown, width: int, height: int) -> _Grid:
    """Where no ring fits: the spaces around the cursor, one a row."""
    grid, letters, spaces = _Grid(width, height), initials(shown.match), len(shown.match.box.spaces)
    facts = wrapped([Span(" · ".join(describe_space(shown.match, shown.cursor).lines[1:]), "dim")], max(8, width))
    heading = [*balance(shown.match, width)[:1], *facts[:2], *[()] * (2 - len(facts))] if height > 6 else []
    for y, line in enumerate(heading):
        grid.put(0, y, line)
    rows = min(spaces, height - len(heading))
    for y in range(rows):
        number = (shown.cursor - rows // 2 + y) % spaces
        cell = _cell(shown, letters, number, max(_NARROWEST, min(_WIDEST_CORNER, width - 15)), True)
        base = _bracketed(cell.base) if number == shown.cursor else [Span(" "), *cell.base]
        grid.put(0, len(heading) + y, [*fitted([cell.number], 4), cell.band, *fitted(base, 7), *cell.tokens], number)
    return grid


class Ring(Canvas):
    def __init__(self, shown: Callable[[], Shown], clicked: Callable[[int], object]) -> None:
        super().__init__("board")
        self._shown, self._clicked = shown, clicked
        self._clicks: list[Action] = []
        self.is_ring = True
        self._bare: tuple[object, _Grid] | None = None
        self._drawn: dict[int, tuple[_Row, Line]] = {}

    def depends_on(self) -> tuple[object, ...]:
        return self._shown()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        shown = self._shown()
        spaces = len(shown.match.box.spaces)
        self._clicks += [partial(self._clicked, number) for number in range(len(self._clicks), spaces)]
        shape = shape_for(spaces, width - 1, height)
        self.is_ring = shape is not None
        if shape is None:
            grid = _strip(shown, width, height)
        else:
            sources = shown.match, shown.choices, shape
            if self._bare is None or self._bare[0] != sources:
                self._bare = sources, _bare_ring(shown, shape)
            grid = _with_cursor(self._bare[1], shown, shape, width, height)
        return [self._line(y, row) for y, row in enumerate(grid.rows)]

    def _line(self, y: int, row: _Row) -> Line:
        """The very same one while its row is unchanged, so that the canvas passes over it."""
        if y not in self._drawn or self._drawn[y][0] != row:
            line = [
                Span("".join([cell[0] for cell in cells]), style, None if space is None else self._clicks[space])
                for (style, space), cells in groupby(row, key=itemgetter(1, 2))
            ]
            self._drawn[y] = row, line
        return self._drawn[y][1]
