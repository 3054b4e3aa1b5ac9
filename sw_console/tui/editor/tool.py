"""What the editor has in hand, and the commands that it would give with the cursor on a square."""

from enum import StrEnum
from typing import Any

from sw_console.engine import shapes
from sw_console.engine.editor_api import Piece, Placed, ScenarioEditor, Shape
from sw_console.engine.grid import Square
from sw_console.i18n.translate import N_

_POINTS_A_LINE = 300
"""A longer stroke is several commands, which undo as one."""


class Tool(StrEnum):
    BRUSH = N_("Brush")
    LINE = N_("Line")
    RECTANGLE = N_("Rectangle")
    BLOCK = N_("Block")
    FILL = N_("Fill")
    MOVE = N_("Move")
    ADD = N_("Add")
    AREA = N_("Area")


SHAPES = {
    Tool.BRUSH: Shape.LINE,
    Tool.LINE: Shape.LINE,
    Tool.RECTANGLE: Shape.RECTANGLE,
    Tool.BLOCK: Shape.BLOCK,
    Tool.FILL: Shape.FILL,
}
ANCHORED = (Tool.LINE, Tool.RECTANGLE, Tool.BLOCK, Tool.AREA)
"""These take two squares."""


class ToolState:
    def __init__(self, drafting: ScenarioEditor[Any]) -> None:
        self.drafting = drafting
        self.tool = Tool.BRUSH
        self.brush = ""
        self.width = 1
        self.points: list[Square] = []
        """Of the stroke that has been begun."""
        self.piece: Piece | None = None
        self.side = ""
        self.facing = drafting.facings[0]
        self.hidden = False
        self.carried: Placed | None = None
        self.copies = False
        """What is carried stays where it is, and another like it is put down."""
        self.grip = (0, 0)
        """From the cursor to the square of what is carried, which may be large."""
        self.area = ""

    @property
    def begun(self) -> bool:
        return bool(self.points or self.carried) or self.tool is Tool.AREA

    def take(self, tool: Tool) -> None:
        """A shape that has been begun keeps its first corner."""
        keeps = self.tool in ANCHORED and tool in ANCHORED and Tool.AREA not in (tool, self.tool)
        self.tool, self.points, self.carried = tool, self.points if keeps else [], None

    def let_go(self) -> None:
        self.points, self.carried = [], None
        if self.tool is Tool.AREA:
            self.tool = Tool.MOVE

    def pick_up(self, piece: Placed, at: Square, *, copy: bool = False) -> None:
        self.take(Tool.MOVE)
        self.carried, self.copies, self.grip = piece, copy, (piece.at.x - at.x, piece.at.y - at.y)

    def turned(self, facing: str, by: int) -> str:
        facings = self.drafting.facings
        return facings[(facings.index(facing) + by) % len(facings)]

    def within(self, view: Any, at: Square) -> Square:
        width, height = self.drafting.size(view)
        return Square(max(0, min(width - 1, at.x)), max(0, min(height - 1, at.y)))

    def follow(self, view: Any, at: Square) -> None:
        """A brush that is down leaves a trail."""
        if self.tool is Tool.BRUSH and self.points:
            self.points[-2:] = shapes.turning_points([*self.points[-2:], self.within(view, at)])

    def lines(self, view: Any, at: Square) -> list[str]:
        drafting = self.drafting
        if self.tool is Tool.AREA:
            return [f"{self.area} {' '.join(map(str, dict.fromkeys((*self.points, at))))}"]
        if self.tool is Tool.ADD and self.piece:
            return [drafting.adding(view, self.piece.word, self.side, at, self.facing, self.hidden)]
        if self.carried:
            there = self.carried._replace(at=at.moved(*self.grip))
            return [drafting.copying(view, there)] if self.copies else list(drafting.moving(view, there))
        if self.tool not in SHAPES:
            return []
        points = self.points or [at]
        if self.tool in ANCHORED:
            points = [points[0], self.within(view, at) if self.points else at]
        starts = range(0, max(1, len(points) - 1), _POINTS_A_LINE)
        parts = (points[start : start + _POINTS_A_LINE + 1] for start in starts)
        return [drafting.stroke(view, SHAPES[self.tool], self.brush, part, self.width) for part in parts]
