"""The editor's chosen tool, ground and piece, and the commands that they would give on a square."""

from enum import StrEnum
from typing import Any

from sw_console.engine.grid import Square
from sw_console.engine.scenarios import shapes
from sw_console.engine.scenarios.editor_api import Piece, Placed, ScenarioEditor, Shape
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
    def __init__(self, editor: ScenarioEditor[Any]) -> None:
        self.editor = editor
        self.tool = Tool.BRUSH
        self.brush = ""
        self.width = 1
        self.points: list[Square] = []
        """The squares of the stroke that has been begun."""
        self.piece: Piece | None = None
        self.side = ""
        self.facing = editor.facings[0]
        self.hidden = False
        self.carried: Placed | None = None
        self.copies = False
        """What is carried stays where it is, and another like it is put down."""
        self.grip = (0, 0)
        """From the cursor to the square of what is carried, which may be large."""
        self.area = ""

    @property
    def in_progress(self) -> bool:
        return bool(self.points or self.carried) or self.tool is Tool.AREA

    def select(self, tool: Tool) -> None:
        """Choose a tool. A shape that has been begun keeps its first corner."""
        keeps = self.tool in ANCHORED and tool in ANCHORED and Tool.AREA not in (tool, self.tool)
        self.tool, self.points, self.carried = tool, self.points if keeps else [], None

    def cancel(self) -> None:
        """Drop the stroke that has been begun, or the piece that is carried."""
        self.points, self.carried = [], None
        if self.tool is Tool.AREA:
            self.tool = Tool.MOVE

    def pick_up(self, piece: Placed, at: Square, *, copy: bool = False) -> None:
        self.select(Tool.MOVE)
        self.carried, self.copies, self.grip = piece, copy, (piece.at.x - at.x, piece.at.y - at.y)

    def turned(self, facing: str, by: int) -> str:
        facings = self.editor.facings
        return facings[(facings.index(facing) + by) % len(facings)]

    def within(self, view: Any, at: Square) -> Square:
        """Return the nearest square that is on the map."""
        width, height = self.editor.size(view)
        return Square(max(0, min(width - 1, at.x)), max(0, min(height - 1, at.y)))

    def follow(self, view: Any, at: Square) -> None:
        """Add a square to the trail of a brush that is down."""
        if self.tool is Tool.BRUSH and self.points:
            self.points[-2:] = shapes.turning_points([*self.points[-2:], self.within(view, at)])

    def lines(self, view: Any, at: Square) -> list[str]:
        """Return the commands that the tool would give on this square."""
        editor = self.editor
        if self.tool is Tool.AREA:
            return [f"{self.area} {' '.join(map(str, dict.fromkeys((*self.points, at))))}"]
        if self.tool is Tool.ADD and self.piece:
            return [editor.adding(view, self.piece.word, self.side, at, self.facing, self.hidden)]
        if self.carried:
            there = self.carried._replace(at=at.moved(*self.grip))
            return [editor.copying(view, there)] if self.copies else list(editor.moving(view, there))
        if self.tool not in SHAPES:
            return []
        points = self.points or [at]
        if self.tool in ANCHORED:
            points = [points[0], self.within(view, at) if self.points else at]
        starts = range(0, max(1, len(points) - 1), _POINTS_A_LINE)
        parts = (points[start : start + _POINTS_A_LINE + 1] for start in starts)
        return [editor.stroke(view, SHAPES[self.tool], self.brush, part, self.width) for part in parts]
