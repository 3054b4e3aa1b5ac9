"""Plain dice, and the tables to roll on that a page's lists and Markdown tables are."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from sw_console.engine.dice import SIDES
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.notebook.markdown import Block, Piece, Text, parse, text_of
from sw_console.engine.referee import Referee
from sw_console.i18n.text import folded, quoted
from sw_console.i18n.translate import _

MOST_DICE, MOST_SIDES = 100, 1000
DEEPEST_TABLE, MOST_ROLLS, LONGEST_RESULT = 20, 200, 10_000
"""The limits of one roll: tables within tables, tables in all, and characters."""
_DICE = re.compile(r"(?i)(\d{0,4}) ?d(\d{1,5}|%|)(?: ?([+-]) ?(\d{1,6}))?(?: ?[x×*] ?(\d{1,6}))?")
_DICE_IN_TITLE = re.compile(r"(?i)(?<![\w-])(\d{0,3}d(?:\d{1,4}|%)(?:[+-]\d{1,3})?)(?![\w-])")
_BOOK_DICE_IN_TITLE = re.compile(r"(?i)(?:\(|roll |tira )(\d{1,2}d)\b(?!\+)")
_RANGE = re.compile(
    r"(?i)(\d{1,6})\s*(?:(?:[-\u2010-\u2015\u2212]|to|a|\.\.)\s*(\d{1,6})|(\+|or more|o mas)|(-|or less|o menos))?\.?"
)
_RANGE_FIRST = re.compile(r"(\d{1,6}(?: ?[-\u2010-\u2015] ?\d{1,6}|\+)?)[:.)]?\s+")
_ROLL_HEADINGS = ("roll", "die", "dice", "#", "tirada", "dado", "dados")
_NO_END = 10**9


class PlainDice(NamedTuple):
    """Dice that are only added up, with no wild die. `d66` is two dice that are read as tens and units."""

    number: int
    sides: int
    add: int = 0
    times: int = 1

    @classmethod
    def parse(cls, text: str) -> "PlainDice | None":
        """Return the dice that a text such as `2d6+1`, `d%` or `3D` spells, or None. Raises ValueError past a limit."""
        found = _DICE.fullmatch(text.strip())
        if not found or not (found[1] or found[2]):
            return None
        number, sides = int(found[1] or 1), 100 if found[2] == "%" else int(found[2] or SIDES)
        if not (0 < number <= MOST_DICE and 0 < sides <= MOST_SIDES):
            message = _("Roll from 1 to {dice} dice, of up to {sides} sides.")
            raise ValueError(message.format(dice=MOST_DICE, sides=MOST_SIDES))
        return cls(number, sides, int(found[3] + found[4]) if found[3] else 0, int(found[5] or 1))

    def __str__(self) -> str:
        extras = (f"{self.add:+}" if self.add else "") + (f"×{self.times}" if self.times != 1 else "")
        return f"{self.number}d{self.sides}{extras}"

    @property
    def _is_d66(self) -> bool:
        return (self.number, self.sides) == (1, 66)

    def totals(self) -> list[int]:
        """Return every total that can be rolled, in order."""
        faces = range(1, SIDES + 1)
        d66 = [10 * tens + units for tens in faces for units in faces]
        sums = d66 if self._is_d66 else range(self.number, self.number * self.sides + 1)
        return [(each + self.add) * self.times for each in sums]

    def roll(self, referee: Referee, stream: str) -> tuple[int, list[int]]:
        """Return the total and the faces. Real dice that are queued serve as a total, or as six-sided faces."""
        if (given := referee.given_total(stream)) is not None:
            return given, []
        if self._is_d66:
            faces = [referee.die(stream), referee.die(stream)]
            return (10 * faces[0] + faces[1] + self.add) * self.times, faces
        faces = [
            referee.die(stream) if self.sides == SIDES else referee.pick(stream, self.sides) + 1
            for _die in range(self.number)
        ]
        return (sum(faces) + self.add) * self.times, faces


class Row(NamedTuple):
    low: int
    high: int
    result: Text
    line: int


class RandomTable(NamedTuple):
    name: str
    dice: PlainDice
    rows: tuple[Row, ...]
    line: int
    names_dice: bool
    """The page says that it is for rolling. Any other list is rolled only when it is asked for."""

    def row_for(self, total: int) -> Row | None:
        return next((row for row in self.rows if row.low <= total <= row.high), None)


def _dice_in(text: str) -> tuple[PlainDice | None, str]:
    """Return the dice that a heading names, and the heading without them."""
    found = _DICE_IN_TITLE.search(text) or _BOOK_DICE_IN_TITLE.search(text)
    try:
        dice = PlainDice.parse(found[1]) if found else None
    except ValueError:
        dice = None
    if found and dice:
        text = re.sub(r"(?i)\(?\b(?:roll|tira) *$|\($", "", text[: found.start(1)]) + text[found.end(1) :].lstrip(")")
    return dice, re.sub(r"(?i)^(?:table|tabla) *: *", "", " ".join(text.split())).strip(" :,.-")


def _ranges(text: str, dice: PlainDice | None) -> list[tuple[int, int]]:
    """Return the totals that a row's first cell covers, such as `2-4`, `11+`, `1, 3` or `96-00`."""

    def number(digits: str) -> int:
        return 100 if digits == "00" else 10 if digits == "0" and dice == PlainDice(1, 10) else int(digits)

    found = [_RANGE.fullmatch(part.strip()) for part in folded(text).split(",")]
    return [
        (-_NO_END if each[4] else number(each[1]), _NO_END if each[3] else number(each[2] or each[1]))
        for each in found
        if each and all(found)
    ]


def _implied_dice(rows: Sequence[Row]) -> PlainDice:
    """Return the dice for rows that name none: several d6 if they span just that, as 2 to 12 does, or else one die."""
    ends = [end for row in rows for end in (row.low, row.high) if abs(end) != _NO_END]
    low, high = min(ends), max(ends)
    if low > 1 and high == low * SIDES and low <= MOST_DICE:
        return PlainDice(low, SIDES)
    return PlainDice(1, min(max(high, 1), MOST_SIDES))


def _table_rows(blocks: Sequence[Block], dice: PlainDice | None) -> Iterator[Row]:
    for block in blocks:
        cells = [cell for cell in block.cells[1:] if cell]
        result = tuple(piece for index, cell in enumerate(cells) for piece in (Piece("; " * bool(index)), *cell))
        yield from (Row(low, high, result, block.line) for low, high in _ranges(text_of(block.cells[0]), dice))


def _list_rows(items: Sequence[Block], dice: PlainDice | None) -> list[Row]:
    """Return a list's rows: by the range that each item starts with, or by its number, or else by its place."""
    starts = [_RANGE_FIRST.match(item.pieces[0].text) if item.pieces else None for item in items]
    if dice and all(starts) and items[0].marker == "•":
        return [
            Row(
                low,
                high,
                (item.pieces[0]._replace(text=item.pieces[0].text[start.end() :]), *item.pieces[1:]),
                item.line,
            )
            for item, start in zip(items, starts, strict=True)
            if start
            for low, high in _ranges(start[1], dice)
        ]
    numbers = [int(item.marker[:-1]) for item in items if item.marker != "•"]
    if not (dice and len(set(numbers)) == len(items)):
        totals = dice.totals() if dice else []
        numbers = [*totals, *range(max(totals, default=0) + 1, max(totals, default=0) + 1 + len(items))]
    return [Row(number, number, item.pieces, item.line) for number, item in zip(numbers, items, strict=False)]


def _table_of(group: Sequence[Block], heading: str, caption: str) -> RandomTable | None:
    """Return the table that a list or a Markdown table is, given the heading and any short line just above it."""
    (dice, name), (own_dice, own_name) = _dice_in(heading), _dice_in(caption)
    dice, name = own_dice or dice, own_name if own_name and (own_dice or caption.endswith(":")) else name
    if group[0].kind == "item":
        rows, names_dice = _list_rows([each for each in group if each.level == 0], dice), dice is not None
    else:
        first = text_of(group[0].cells[0])
        try:
            dice = PlainDice.parse(first) or _dice_in(first)[0] or dice
        except ValueError:
            return None
        rows, names_dice = list(_table_rows(group[1:], dice)), dice is not None or folded(first) in _ROLL_HEADINGS
    return RandomTable(name, dice or _implied_dice(rows), tuple(rows), group[0].line, names_dice) if rows else None


@lru_cache(256)
def tables_in(text: str, title: str) -> tuple[RandomTable, ...]:
    """Return a page's tables, each named for its heading or else for the page."""
    tables, heading, caption = [], title, ""
    for start, found in groupby(parse(text), key=lambda block: block.group):
        group = list(found)
        if start >= 0:
            tables.append(_table_of(group, heading, caption))
            caption = ""
            continue
        heading = next((block.text for block in reversed(group) if block.kind == "heading"), heading)
        last_line = group[-1].text.rpartition("\n")[2]
        caption = last_line if group[-1].kind == "paragraph" and len(last_line) <= 60 else ""
    return tuple(table._replace(name=table.name or title) for table in tables if table)


def spans_text(totals: Sequence[int]) -> str:
    """Return sorted numbers as ranges, such as `3, 7-9`."""
    runs = (
        [total for _index, total in run] for _key, run in groupby(enumerate(totals), lambda each: each[1] - each[0])
    )
    return ", ".join([str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs][:10])


FindTable = Callable[[str, RandomTable], RandomTable | None]
"""Takes a link's target and the table that has the link, and returns the table that it names."""


class TableRoller:
    """Rolls one table, and the tables and the `{dice}` that its result names."""

    def __init__(self, referee: Referee, stream: str, find: FindTable) -> None:
        self._referee, self._stream, self._find = referee, stream, find
        self.working: list[str] = []
        """Each table that was rolled, with its dice and total."""

    def roll(self, table: RandomTable, depth: int = 0) -> str:
        """Return the result's text. Raises Refusal at a gap, or if the tables do not come to an end."""
        if depth >= DEEPEST_TABLE or len(self.working) >= MOST_ROLLS:
            message = _("The table {name} was stopped: its results lead to other tables without end.")
            raise Refusal(Kind.ILLEGAL, message.format(name=quoted(table.name)))
        total, _faces = table.dice.roll(self._referee, self._stream)
        self.working.append(f"{table.name} {table.dice}: {total}" if depth else f"{table.dice}: {total}")
        if (row := table.row_for(total)) is None:
            message = _("The table {name} has no row for {totals}.")
            raise Refusal(Kind.ILLEGAL, message.format(name=quoted(table.name), totals=total))
        text = "".join(self._piece(piece, table, depth) for piece in row.result)
        return " ".join(text.split())[:LONGEST_RESULT]

    def _piece(self, piece: Piece, table: RandomTable, depth: int) -> str:
        if piece.target and (other := self._find(piece.target, table)):
            return self.roll(other, depth + 1)
        return re.sub(r"\{([^{}]{2,24})\}", self._inline_dice, piece.text, count=MOST_ROLLS)

    def _inline_dice(self, found: re.Match[str]) -> str:
        try:
            dice = PlainDice.parse(found[1])
        except ValueError:
            dice = None
        return str(dice.roll(self._referee, self._stream)[0]) if dice else found[0]
