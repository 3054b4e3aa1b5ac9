"""The models of a board whose spaces go round a square, and the presenter of a game that is played on one."""

from collections.abc import Sequence
from typing import NamedTuple

from sw_console.i18n.translate import N_
from sw_console.present.intents import action
from sw_console.present.presenter import Frontend, Presenter
from sw_console.present.text import Line, Span


class Space(NamedTuple):
    names: Sequence[str]
    """The longest first. A front end shows the first that fits."""
    style: str
    price: int | None = None
    """None for a space that cannot be owned."""
    owner: Span | None = None
    tokens: Line = ()
    held_tokens: Line = ()
    """Of those who may not leave it."""


class Group(NamedTuple):
    """Spaces that belong together."""

    name: str
    style: str
    spaces: Sequence[int]
    note: str = ""


class Score(NamedTuple):
    """How two sides stand, in a race for a number of things."""

    total: int
    counts: tuple[int, int]
    labels: tuple[Span, Span]
    marks: tuple[Span, Span]
    """One character for each side."""
    note: str = ""


class Board(NamedTuple):
    spaces: Sequence[Space]
    """Clockwise from the north-west corner. Their number is a multiple of four."""
    groups: Sequence[Group]
    score: Score


NO_CURSOR = -1


class Choosing(NamedTuple):
    """Where the cursor is on a board, and what there is to read there."""

    cursor: int
    name: str
    facts: Sequence[str]
    choices: Sequence[int] = ()
    """While a space is being chosen, those that can be. The others are faded."""


def place_of(number: int, side: int) -> tuple[int, int]:
    """Return the column and the row of a space, on a board with so many spaces from one corner to the next."""
    edge, along = divmod(number, side)
    return ((along, 0), (side, along), (side - along, side), (0, side - along))[edge]


def stepped(number: int, spaces: int, east: int, south: int) -> int:
    """Return the next space in a direction: along the edge, or across the board."""
    side = spaces // 4
    numbers = {place_of(each, side): each for each in range(spaces)}
    x, y = place_of(number, side)
    ahead = ((x + east * count, y + south * count) for count in range(1, side + 1))
    return next((numbers[each] for each in ahead if each in numbers), number)


class BoardPresenter(Presenter):
    """A subclass sets `board` on each update, and gives `describe_space`."""

    main_title = N_("Board")
    board: Board

    def __init__(self, frontend: Frontend) -> None:
        super().__init__(frontend)
        self.cursor = 0
        self.choices: Sequence[int] = ()

    def describe_space(self, number: int) -> Sequence[str]:
        """Return a space's name, and then a line for each fact about it."""
        raise NotImplementedError

    def choosing(self) -> Choosing:
        name, *facts = self.describe_space(self.cursor)
        return Choosing(self.cursor, name, facts, self.choices)

    @action
    def point_at_space(self, number: int) -> None:
        self.cursor = number % len(self.board.spaces)

    @action
    def move_cursor(self, east: int, south: int) -> None:
        self.cursor = stepped(self.cursor, len(self.board.spaces), east, south)

    @action
    def step(self, by: int) -> None:
        """Go to the next space that can be chosen, or else to the next of all."""
        spaces = len(self.board.spaces)
        self.cursor = min(self.choices or range(spaces), key=lambda each: ((each - self.cursor) * by - 1) % spaces)

    @action
    async def click_space(self, number: int) -> None:
        """Point at a space. A second click on one that can be chosen takes it."""
        if number == self.cursor and number in self.choices:
            await self.take_space()
        else:
            self.point_at_space(number)

    @action
    async def take_space(self) -> None:
        """Choose the space under the cursor."""
