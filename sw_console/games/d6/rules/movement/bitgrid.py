"""The part of a map around a mover, as the sets of squares that the pathfinder takes."""

from collections.abc import Container, Iterable
from functools import reduce
from operator import or_

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map.geometry import Box
from sw_console.games.d6.state.map import BattleMap

Rows = list[int]
"""A set of squares: an integer for each row of the window, with its lowest bit in the west."""
_ONE_SQUARE = Box(0, 0, 0, 0)


class BitGrid:
    """A square part of a map: `most` squares from its centre, and `overhang` more for a large figure's hull."""

    def __init__(self, board: BattleMap, centre: Square, most: int, overhang: int) -> None:
        self._board, self._centre, self._most = board, centre, most
        self._margin = margin = most + overhang
        west, wide = centre.x - margin, 2 * margin + 1
        lines = (
            board.rows[y] if 0 <= y < len(board.rows) else "" for y in range(centre.y - margin, centre.y + margin + 1)
        )
        padding = "." * min(wide, max(0, -west))
        self._lines = [(padding + line[max(0, west) : max(0, west + wide)]).ljust(wide, ".") for line in lines]
        self.symbols = set("".join(self._lines))

    def painted(self, symbols: Container[str]) -> Rows:
        """Return the squares that have one of these symbols."""
        digits = {ord(symbol): "1" if symbol in symbols else "0" for symbol in self.symbols}
        return [int(line[::-1].translate(digits), 2) for line in self._lines]

    def marked(self, squares: Iterable[Square], rows: Rows | None = None) -> Rows:
        """Return the rows with these squares of the map added."""
        rows, margin = list(rows or [0] * len(self._lines)), self._margin
        for at in squares:
            east, south = at.x - self._centre.x, at.y - self._centre.y
            if max(abs(east), abs(south)) <= margin:
                rows[south + margin] |= 1 << east + margin
        return rows

    def has(self, rows: Rows, offset: Square) -> bool:
        """Return whether the rows hold the square at this offset from the centre."""
        return bool(rows[offset.y + self._margin] >> offset.x + self._margin & 1)

    def clear_of(self, rows: Rows, hull: Box = _ONE_SQUARE) -> int:
        """Return where a figure can stand and cover none of the squares. Its hull is given about 0,0."""
        stride, overhang, barred = 2 * self._most + 1, self._margin - self._most, 0
        for line in range(stride):
            if row := reduce(or_, rows[line + overhang + hull.north : line + overhang + hull.south + 1]):
                row = reduce(or_, (row >> overhang + east for east in range(hull.west, hull.east + 1)))
                barred |= (row & (1 << stride) - 1) << line * stride
        return ~barred

    def on_map(self) -> int:
        """Return the squares that are inside the map's edges."""
        (x, y), board, offsets = self._centre, self._board, range(-self._margin, self._margin + 1)
        sides = sum(1 << index for index, east in enumerate(offsets) if not 0 <= x + east < board.width)
        return self.clear_of([sides if 0 <= y + south < board.height else -1 for south in offsets])
