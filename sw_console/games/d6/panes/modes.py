"""Building a command on the map. Each mode turns the cursor into a line, and previews that line as if it were typed."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from sw_console.core.grid import Square
from sw_console.core.words import _
from sw_console.games.d6.panes.picture import Tint
from sw_console.games.d6.panes.tints import tint_for
from sw_console.games.d6.panes.turn import declaration_foot, turn_title
from sw_console.games.d6.rules.geometry import distance
from sw_console.games.d6.rules.targets import enemies
from sw_console.games.d6.state import Figure
from sw_console.games.d6.terms import Condition
from sw_console.ui.desk import Key, Preview
from sw_console.ui.menu import Item
from sw_console.ui.page import Page
from sw_console.ui.text import Line, Span, paragraphs

if TYPE_CHECKING:
    from sw_console.games.d6.panes.desk import BattleDesk


T = TypeVar("T")


def following(choices: Sequence[T], now: T | None, step: int = 1) -> T:
    return choices[(choices.index(now) + step) % len(choices)] if now is not None and now in choices else choices[0]


class Mode:
    label = ""
    waiting = ""
    """What to do while the cursor gives no command."""

    def __init__(self, desk: "BattleDesk") -> None:
        self.desk = desk
        self.extras: dict[str, str] = {}
        self.preview: Preview | None = None

    @property
    def figure(self) -> Figure:
        return self.desk.drafted.figures[self.desk.actor or ""]

    def line(self) -> str | None:
        raise NotImplementedError

    def lines_to_send(self) -> list[str]:
        return [*self.desk.declaration(), self.preview.line] if self.preview else []

    def tint(self) -> Tint | None:
        return tint_for(self.desk.drafted, self.preview) if self.preview else None

    def step(self, by: int) -> None:
        """Tab: to the next thing worth pointing at."""

    def cursor_moved(self) -> None:
        """By the user, rather than by Tab."""

    def more_lines(self, width: int) -> list[Line]:
        return []

    def own_keys(self) -> list[Key]:
        return []

    def work_out(self) -> None:
        line = self.line()
        options = "".join(f" {key}={value}" for key, value in self.extras.items())
        self.preview = self.desk.preview(line + options) if line else None

    def toggle(self, key: str, value: str) -> None:
        self.extras = {
            name: each
            for name, each in (self.extras | {key: value}).items()
            if self.extras.get(key) != value or name != key
        }
        self.desk.refresh()

    def choice(self, label: str, key: str, value: str) -> Item:
        return Item(
            f"[{'x' if self.extras.get(key) == value else ' '}] {label}",
            f"{key}={value}",
            partial(self.toggle, key, value),
        )

    def page(self, width: int) -> Page:
        found, lines = self.preview, []
        if found and found.problem:
            lines += paragraphs([found.problem], width, "warn")
        lines += paragraphs(
            found.lines if found else [self.waiting], width, "dim" if not found or found.problem else "", indent=1
        )
        acting = self.desk.actor and self.desk.actor in self.desk.drafted.figures and self.is_action
        title = turn_title(self.desk, self.desk.drafted, self.figure) if acting else [Span(self.label, "title")]
        return Page(title, [*lines, *self.more_lines(width)], declaration_foot(self.desk) if acting else ())

    is_action = True


class Pointing(Mode):
    """For any command with `{square}`, `{figure}` or the two corners of an `{area}` in it."""

    def __init__(self, desk: "BattleDesk", label: str, pattern: str, *, is_action: bool = False) -> None:
        super().__init__(desk)
        self.label, self.pattern, self.is_action = label, pattern, is_action
        self.waiting = _("Put the cursor on a figure, or press tab.")
        self.corner: Square | None = None
        self._figure: str | None = None
        if "{figure}" in pattern or pattern.startswith(("throw", "door")):
            self.step(1)

    def _candidates(self) -> list[Figure]:
        battle, at = (
            self.desk.drafted,
            self.desk.drafted.carrier(self.figure).at if self.is_action else self.desk.cursor,
        )
        if self.pattern.startswith("throw"):
            return sorted(enemies(battle, self.figure), key=lambda each: distance(at, each.at))
        near = sorted(battle.everyone, key=lambda each: distance(at, battle.carrier(each).at))[:30]
        if "{figure}" not in self.pattern:
            return near
        if self.pattern.startswith("aid"):
            near = [each for each in near if each.condition is not Condition.UNHARMED and not each.is_craft] or near
        elif self.is_action:
            near = [each for each in near if each.id != self.figure.id]
        return [
            each for each in near if not self.desk.preview(self.pattern.replace("{figure}", each.id)).problem
        ] or near

    def _doors(self) -> list[Square]:
        board, at = self.desk.battle.board, self.figure.at
        doors = (
            Square(x, y)
            for y, row in enumerate(board.rows)
            for x, symbol in enumerate(row)
            if symbol in board.legend and board.legend[symbol].becomes
        )
        return sorted(doors, key=lambda door: distance(at, door))

    def step(self, by: int) -> None:
        if self.pattern.startswith("door") and (doors := self._doors()):
            self.desk.point_at(
                doors[(doors.index(self.desk.cursor) + by) % len(doors)] if self.desk.cursor in doors else doors[0]
            )
        elif ids := [each.id for each in self._candidates()]:
            self._figure = str(following(ids, self._figure, by))
            self.desk.point_at(self.desk.drafted.carrier(self.desk.drafted.figures[self._figure]).at)

    def cursor_moved(self) -> None:
        self._figure = next((each.id for each in self.desk.scenery.at(self.desk.cursor)), None)

    def line(self) -> str | None:
        if "{figure}" in self.pattern and not self._figure:
            return None
        cursor = self.desk.cursor
        fills = {"{square}": str(cursor), "{figure}": self._figure or "", "{area}": f"{self.corner or cursor} {cursor}"}
        line = self.pattern
        for mark, text in fills.items():
            line = line.replace(mark, text)
        return line

    def lines_to_send(self) -> list[str]:
        if "{area}" in self.pattern and self.corner is None:
            self.corner = self.desk.cursor
            return []
        return super().lines_to_send()[0 if self.is_action else -1 :]

    def _count(self, by: int) -> None:
        self.extras["count"] = str(max(1, int(self.extras.get("count", 1)) + by))
        self.desk.refresh()

    def own_keys(self) -> list[Key]:
        keys = [Key("tab", _("Next"), partial(self.desk.step, 1))]
        if self.pattern.startswith(("add", "copy")):
            keys = [Key("+ =", _("More"), partial(self._count, 1)), Key("-", _("Fewer"), partial(self._count, -1))]
        if self.pattern.startswith("add"):
            keys.append(Key("h", _("Hidden"), partial(self.toggle, "hidden", "yes")))
        return keys + [Key("x", _("On a timer"), partial(self.toggle, "timer", "yes"))] * self.pattern.startswith(
            "throw"
        )

    def more_lines(self, width: int) -> list[Line]:
        words = _("enter marks one corner, and then the other.") if "{area}" in self.pattern else ""
        return [*paragraphs(filter(None, [words, self.preview and f": {self.preview.line}"]), width, "echo")]
