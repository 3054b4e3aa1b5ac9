"""A board's models as characters: a ring of spaces with the score inside, or a list where no ring fits."""

from collections.abc import Iterable, Sequence
from itertools import groupby, zip_longest
from operator import itemgetter
from typing import NamedTuple

from sw_console.present.board.board_rows import Slot, share_row
from sw_console.present.board.boards import NO_CURSOR, Board, Choosing, Score, Space, place_of
from sw_console.present.intents import do
from sw_console.present.text import Line, Span, fitted, framed, width_of, wrapped

EMPTY = Span("·", "faint")
_NARROWEST, _WIDEST, _WIDEST_CORNER = 3, 9, 14
_DETAILS = 6
"""Beside a name on a ring with one row a space: a gap, the owner or the number, a gap and two tokens."""
_LEAST_INSIDE = 18
_CARD, _GROUPS = 38, 46
"""The widths of what is inside the ring."""
_Row = list[tuple[str, str, int | None]]
"""Each cell's character, its style, and the space that a click there chooses."""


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
        """The height of the top row and of the bottom one."""
        return 3 + self.roomy

    @property
    def height(self) -> int:
        return 2 * self.depth + (self.side - 1) * (1 + self.roomy)

    @property
    def flank(self) -> int:
        """The width of the left column and of the right one."""
        return self.corner + (3 if self.roomy else _DETAILS)


def shape_for(spaces: int, width: int, height: int) -> Shape | None:
    """Return the largest ring that fits, or None if none does."""
    side = spaces // 4
    narrowest_corners = (Shape(side, band, band + (4 if band > 4 else 2), False) for band in range(_WIDEST, 0, -1))
    band = next((each.band for each in narrowest_corners if each.width <= width), 0)
    corner = min(_WIDEST_CORNER, (width - Shape(side, band, 0, False).width) // 2)
    roomy = band > _NARROWEST and Shape(side, band, corner, True).height <= height
    shape = Shape(side, band, corner, roomy)
    fits = band >= _NARROWEST and shape.height <= height and shape.width - 2 * shape.flank >= _LEAST_INSIDE
    return shape if fits and shape.height - 2 * shape.depth >= 6 else None


class _Grid:
    """Cells to write over."""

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


class _Parts(NamedTuple):
    """The parts of one space, to be laid out."""

    band: Span
    status: Line
    """Its owner, or else its price or whoever is held there."""
    number: Span
    tokens: Line


def _name_within(space: Space, width: int) -> str:
    text = next((each for each in space.names if width_of([Span(each)]) <= width), space.names[-1])[:width]
    while width_of([Span(text)]) > width:
        text = text[:-1]
    return text


def _status(space: Space, numeral: Span, *, lit: bool, roomy: bool) -> Line:
    """Return a space's number and its owner's mark. Without room for both, the owner takes the number's place."""
    if space.owner:
        return [space.owner._replace(style=f"{space.owner.style} underline") if lit else space.owner]
    if not roomy:
        return space.held_tokens or [numeral]
    if space.price is None:
        return space.held_tokens
    return [Span(f"${space.price}", "faint") if space.price < 1000 else EMPTY]


def _parts(board: Board, choosing: Choosing, number: int, width: int, roomy: bool) -> _Parts:
    space, side, lit = board.spaces[number], len(board.spaces) // 4, number in choosing.choices
    is_corner = number % side == 0
    text = _name_within(space, width - (is_corner and width > 5))  # no gap parts a corner from its neighbour
    spare = width - width_of([Span(text)])
    before = (spare + (place_of(number, side)[0] > 0 and width > _NARROWEST)) // 2
    band = Span(" " * before + text + " " * (spare - before), "faint" if choosing.choices and not lit else space.style)
    usual = "bold" if number == choosing.cursor else "dim" if space.price is not None or roomy else "faint"
    numeral = Span(str(number), "key underline" if lit else usual)
    return _Parts(band, _status(space, numeral, lit=lit, roomy=roomy), numeral, space.tokens)


def _bracketed(line: Line) -> list[Span]:
    return [Span("[", "key"), *(line or [Span(" ")]), Span("]", "key")]


def _draw_across(grid: _Grid, shape: Shape, parts: _Parts, number: int, cursor: bool, slot: Slot) -> None:
    """Draw a space of the top row or the bottom one, from the edge inwards."""
    row, x, width = place_of(number, shape.side)[1], slot.x, slot.width
    band = parts.band._replace(text=slot.shared_name) if slot.shared_name else parts.band
    status = _bracketed(parts.status) if cursor else parts.status
    numbered = [[parts.number]] if shape.roomy else []
    for depth, line in enumerate([[band], status, *numbered, parts.tokens]):
        y = depth if row == 0 else shape.height - 1 - depth
        indent = (width - width_of(line) + 1) // 2 if depth else 0
        grid.put(x + indent, y, line, number)
        for each in range(x, x + width):  # a click anywhere on the space chooses it
            grid.rows[y][each] = (*grid.rows[y][each][:2], number)


def _draw_down(grid: _Grid, shape: Shape, parts: _Parts, number: int, cursor: bool) -> None:
    """Draw a space of the left column or the right one, which mirrors it."""
    column, row = place_of(number, shape.side)
    top = shape.depth + (row - 1) * (1 + shape.roomy)

    def put(inset: int, y: int, line: Line) -> None:
        grid.put(inset if column == 0 else shape.width - inset - width_of(line), y, line, number)

    for y in range(top, top + 1 + shape.roomy):
        put(0, y, [Span(" " * (shape.corner + (0 if shape.roomy else _DETAILS)))])
    put(0, top, [parts.band])
    inset, y = (1, top + 1) if shape.roomy else (shape.corner + 1, top)
    put(inset - cursor, y, _bracketed(parts.status) if cursor else parts.status)
    if shape.roomy:
        put(max(7, shape.corner - 2), y, [parts.number])
        put(shape.corner + 1, top, parts.tokens)
    else:
        put(shape.corner + 4, top, parts.tokens)


def _slots(shape: Shape, board: Board, row: int) -> dict[int, Slot]:
    """Return the place of each space of the top row or the bottom one, by its number."""
    places = ((place_of(number, shape.side), number) for number in range(len(board.spaces)))
    first, *between, last = (number for place, number in sorted(places) if place[1] == row)
    slots = share_row([board.spaces[number] for number in between], shape.band)
    shifted = {number: slot._replace(x=slot.x + shape.corner) for number, slot in zip(between, slots, strict=True)}
    return shifted | {first: Slot(0, shape.corner), last: Slot(shape.width - shape.corner, shape.corner)}


def _draw_spaces(grid: _Grid, shape: Shape, board: Board, choosing: Choosing, numbers: Iterable[int]) -> None:
    slots = _slots(shape, board, 0) | _slots(shape, board, shape.side)
    for number in numbers:
        slot, is_cursor = slots.get(number), number == choosing.cursor
        parts = _parts(board, choosing, number, slot.width if slot else shape.corner, shape.roomy)
        if slot:
            _draw_across(grid, shape, parts, number, is_cursor, slot)
        else:
            _draw_down(grid, shape, parts, number, is_cursor)


def score_lines(score: Score, width: int) -> list[Line]:
    """Return the score, over a bar with a mark for each thing to be won."""
    cells = min(score.total, width)
    left, right = (round(count * cells / score.total) for count in score.counts)
    bar = [score.marks[0]] * left + [EMPTY] * (cells - left - right) + [score.marks[1]] * right
    if 2 * score.total - 1 <= width:
        bar = [span for mark in bar for span in (mark, Span(" "))][:-1]
    room = max(1, width_of(bar) - width_of(score.labels))
    note = score.note if len(score.note) + 2 <= room else ""
    return [[score.labels[0], Span(note.center(room), "dim"), score.labels[1]], bar]


def _card(board: Board, choosing: Choosing, width: int) -> tuple[Span, list[Line]]:
    lines = [line for fact in choosing.facts for line in wrapped([Span(fact)], width)]
    trimmed: list[Line] = [line[:-1] if line and line[-1].text.isspace() else line for line in lines]
    return Span(f" {choosing.name} ", f"{board.spaces[choosing.cursor].style} bold"), trimmed


def _blank(count: int) -> list[Line]:
    return [()] * count


def _group_lines(board: Board, width: int) -> list[Line]:
    """Return the groups in two columns, each with its owners and its note."""
    column = width // 2
    longest = max((width_of([Span(group.name)]) for group in board.groups), default=0)
    owners_and_note = 3 * max((len(group.spaces) for group in board.groups), default=0) + 3
    named = max(11, min(longest + 2, column - owners_and_note))
    entries: list[Line] = []
    for group in board.groups:
        name = [span._replace(style=group.style) for span in fitted([Span(f" {group.name}")], named)]
        owners = [span for each in group.spaces for span in fitted([Span(" "), board.spaces[each].owner or EMPTY], 3)]
        note = [Span(f" {group.note}", "key")] if group.note else []
        entries.append(fitted([*name, *owners, *note], column))
    rows = (len(entries) + 1) // 2
    pairs = zip_longest(entries[:rows], entries[rows:], fillvalue=fitted((), column))
    return [[*left, *right] for left, right in pairs]


def _inside(board: Board, choosing: Choosing, width: int, height: int) -> list[Line]:
    bar = score_lines(board.score, width)
    if height < 14 or width < _CARD:
        title, facts = _card(board, choosing, width - 1)
        above, between = _blank(1 if height > 10 else 0), _blank(1 if len(facts) + 4 <= height else 0)
        return [*above, *bar, *between, [title], *facts]
    title, facts = _card(board, choosing, _CARD - 4)
    centred = ([Span(" " * ((_CARD - 4 - width_of(line)) // 2)), *line] for line in facts)
    lines = [*bar, (), *framed([title], [*_blank((5 - len(facts)) // 2), *centred], _CARD, max(6, len(facts) + 2))]
    longest = max((width_of([Span(group.name)]) for group in board.groups), default=0)
    groups = _group_lines(board, min(width, _GROUPS + 2 * max(0, longest - 9))) if width >= _GROUPS else []
    if groups and len(groups) + 12 <= height:
        lines += [(), *groups]
    return [*_blank((height - len(lines)) // 2), *lines]


def _with_cursor(bare: _Grid, board: Board, choosing: Choosing, shape: Shape, width: int, height: int) -> list[_Row]:
    grid = _Grid(0, 0)
    grid.rows = [list(row) for row in bare.rows]
    across, down = shape.width - 2 * shape.flank, shape.height - 2 * shape.depth
    for y, line in enumerate(_inside(board, choosing, across, down)[:down], shape.depth):
        line = fitted(line, min(across, width_of(line)))
        grid.put(shape.flank + (across - width_of(line)) // 2, y, line)
    # So many tokens may reach inside the ring.
    crowded = [number for number, each in enumerate(board.spaces) if len(each.tokens) + len(each.held_tokens) > 2]
    _draw_spaces(grid, shape, board, choosing, crowded if choosing.cursor == NO_CURSOR else [*crowded, choosing.cursor])
    margin = [(" ", "", None)] * ((width - shape.width) // 2)
    return [[]] * ((height - shape.height + 1) // 2) + [[*margin, *row] for row in grid.rows]


def _listed(board: Board, choosing: Choosing, width: int, height: int) -> list[_Row]:
    """Return the spaces around the cursor, one a row."""
    grid, spaces = _Grid(width, height), len(board.spaces)
    facts = wrapped([Span(" · ".join(choosing.facts), "dim")], max(8, width))
    heading = [score_lines(board.score, width)[0], *facts[:2], *_blank(2 - len(facts))] if height > 6 else []
    for y, line in enumerate(heading):
        grid.put(0, y, line)
    rows = min(spaces, height - len(heading))
    for y in range(rows):
        number = (choosing.cursor - rows // 2 + y) % spaces
        parts = _parts(board, choosing, number, max(_NARROWEST, min(_WIDEST_CORNER, width - 15)), True)
        status = _bracketed(parts.status) if number == choosing.cursor else [Span(" "), *parts.status]
        line = [*fitted([parts.number], 4), parts.band, *fitted(status, 7), *parts.tokens]
        grid.put(0, len(heading) + y, line, number)
    return grid.rows


class BoardDrawing:
    """Draws one board again and again. It keeps what a step of the cursor does not change."""

    def __init__(self) -> None:
        self.is_ring = True
        self._bare: tuple[object, _Grid] | None = None
        self._drawn: dict[int, tuple[_Row, Line]] = {}

    def lines(self, board: Board, choosing: Choosing, width: int, height: int) -> Sequence[Line]:
        shape = shape_for(len(board.spaces), width - 1, height)
        self.is_ring = shape is not None
        if shape is None:
            rows = _listed(board, choosing, width, height)
        else:
            rows = _with_cursor(self._bare_ring(board, choosing, shape), board, choosing, shape, width, height)
        return [self._line(y, row) for y, row in enumerate(rows)]

    def _bare_ring(self, board: Board, choosing: Choosing, shape: Shape) -> _Grid:
        sources = board, choosing.choices, shape
        if self._bare is None or self._bare[0] != sources:
            self._bare = sources, _Grid(shape.width, shape.height)
            _draw_spaces(self._bare[1], shape, board, choosing._replace(cursor=NO_CURSOR), range(len(board.spaces)))
        return self._bare[1]

    def _line(self, y: int, row: _Row) -> Line:
        """Return the very same line while its row is unchanged, so that a screen can pass over it."""
        if y not in self._drawn or self._drawn[y][0] != row:
            line = [
                Span("".join([cell[0] for cell in cells]), style, None if space is None else do("click_space", space))
                for (style, space), cells in groupby(row, key=itemgetter(1, 2))
            ]
            self._drawn[y] = row, line
        return self._drawn[y][1]
