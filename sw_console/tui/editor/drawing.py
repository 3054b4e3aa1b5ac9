"""The editor's drawing mode: the keys and the mouse work a tool, and the map shows what it would do."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from sw_console.engine.command import Context
from sw_console.engine.event import GM
from sw_console.engine.grid import Square
from sw_console.engine.preview import Preview
from sw_console.engine.scenarios.editor_api import WIDEST, Piece, Placed, ScenarioEditor
from sw_console.i18n.translate import N_, _
from sw_console.present.intents import Action
from sw_console.present.keys import Key
from sw_console.present.map.maps import Cell
from sw_console.present.text import Line, Span
from sw_console.table.preview import preview
from sw_console.tui.console.console import Console
from sw_console.tui.console.prompt import COMMAND
from sw_console.tui.desks.map_desk import MapDesk
from sw_console.tui.editor import menus
from sw_console.tui.editor.tool import ANCHORED, SHAPES, Tool, ToolState
from sw_console.tui.widgets.menu import Menu

TOOL_KEYS = {Tool.BRUSH: "b", Tool.LINE: "l", Tool.RECTANGLE: "r", Tool.BLOCK: "R", Tool.FILL: "f", Tool.MOVE: "m"}
_FIRST_SIDE = "heroes"
"""The side of the first piece, in a scene that has no sides yet."""
_ADVICE = {
    Tool.BRUSH: N_("enter paints a square, space puts the brush down, or drag."),
    Tool.LINE: N_("enter begins a line here, or drag."),
    Tool.RECTANGLE: N_("enter marks a corner here, or drag."),
    Tool.BLOCK: N_("enter marks a corner here, or drag."),
    Tool.AREA: N_("enter marks a corner here, or drag."),
    Tool.MOVE: N_("tab finds the next one, and enter picks it up; or drag it."),
}


class DrawingMode:
    def __init__(self, console: Console, desk: MapDesk, editor: ScenarioEditor[Any]) -> None:
        self.console, self.desk, self.map = console, desk, desk.map
        self.tool_state = ToolState(editor)
        self.last_quick_start = ""
        self._drag: tuple[Square, Square] | None = None
        """Where the mouse's button went down, and where it is now. The cursor waits, or the map could scroll."""
        self._cursor = self._aimed = self.map.cursor
        self._marked: dict[Square, Cell] = {}
        self._own_pieces = set(editor.own_pieces(self.context.view))
        self._previewed: tuple[object, Sequence[str], Sequence[Preview]] = (None, (), ())
        self._usual_brush = ""
        self._drop_stale_choices()

    @property
    def context(self) -> Context:
        """Return the GM's context, whoever's view is on the screen."""
        return self.console.context._replace(campaign=self.console.viewpoint.own.campaign, seat=GM)

    @property
    def at(self) -> Square:
        """Return the square that the tool is on: the mouse's during a drag, and otherwise the cursor's."""
        return self._drag[1] if self._drag else self.map.cursor

    @property
    def piece_here(self) -> Placed | None:
        """Return the piece that the tool is on."""
        return self.tool_state.editor.placed_at(self.context.view, self.at)

    def go(self, at: Square) -> None:
        self.map.put_cursor(at)
        self._cursor = self.map.cursor
        self.desk.presenter.cursor_moved()

    def go_to_the_middle(self) -> None:
        width, height = self.tool_state.editor.size(self.context.view)
        self.go(Square(width // 2, height // 2))
        self.map.frame((), always=True)

    def view_changed(self) -> None:
        """Put the cursor back after the desk has moved it to whoever must act, and choose any new piece."""
        self.map.frame(())
        self.go(self._cursor)
        self._drop_stale_choices()
        own = set(self.tool_state.editor.own_pieces(self.context.view))
        if fresh := own - self._own_pieces - {self.tool_state.piece and self.tool_state.piece.word}:
            for piece in self.tool_state.editor.pieces(self.context):
                if piece.word in fresh:
                    self.choose_piece(piece)
        self._own_pieces = own

    def _drop_stale_choices(self) -> None:
        """Replace a chosen brush, side or piece that has been undone or removed."""
        tool_state, game, view = self.tool_state, self.context.game, self.context.view
        words, sides = [each.word for each in tool_state.editor.brushes(view)], game.sides(view)
        usual = next(reversed(words[:2]), "")
        if tool_state.brush not in words or usual != self._usual_brush:  # another setting has other ground
            tool_state.brush = self._usual_brush = usual
        if tool_state.side not in sides:
            tool_state.side = sides[0] if sides else _FIRST_SIDE
        if (tool_state.tool in SHAPES and not words) or (
            tool_state.carried and tool_state.carried.id not in game.members(view)
        ):
            tool_state.select(Tool.MOVE)

    # The live preview

    def _aim(self, context: Context) -> Square:
        """Return the square to preview from. A fill is the same from any of its squares, so it keeps its first."""
        if self.tool_state.tool is Tool.FILL and self._previewed[0] is context.campaign and self.at in self._marked:
            start = self._aimed
            if self._previewed[1] == self.tool_state.lines(context.view, start):
                return start
        self._aimed = self.at
        return self.at

    def _previews(self) -> Sequence[Preview]:
        context, prompt = self.context, self.console.prompt
        if prompt.kind or self.console.menus:
            lines = [prompt.text] if prompt.kind == COMMAND and bool(prompt.text.strip()) else []
        else:
            self.tool_state.follow(context.view, self.at)
            covers = self.tool_state.tool is Tool.ADD and self.piece_here
            lines = [] if covers else self.tool_state.lines(context.view, self._aim(context))
        if self._previewed[0] is not context.campaign or self._previewed[1] != lines:
            self._previewed = context.campaign, lines, [preview(line, context) for line in lines]
        return self._previewed[2]

    def draw_over(self) -> None:
        """Mark on the map what the tool, or the typed command, would do."""
        if self.map.cursor != self._cursor or not self.tool_state.in_progress:
            self._drag = None
        self._cursor, at = self.map.cursor, self.at
        across, down = (each * self.map.zoom for each in (self.map.size.width // 2, self.map.size.height))
        overlay: dict[Square, Cell] = {}
        for found in reversed(self._previews()[:1] if self.tool_state.carried else self._previews()):
            if found.command and found.plan:
                corners = at.moved(-across, -down), at.moved(across, down)
                marks = self.tool_state.editor.marks(self.context.view, found.command, found.plan, *corners)
                style = "bad" if found.problem else "path"
                overlay |= {square: Cell(text, style) for square, text in marks.items()}
        self._marked = overlay
        if overlay or not self.console.prompt.kind:
            self.map.overlay = overlay

    def notice(self) -> Line:
        """Return the line under the log: the tool, and its objection, advice or result."""
        tool_state, previews = self.tool_state, self._previews()
        tool = Span(f" {_(tool_state.tool)} ", "hint chosen")
        if problem := next((each.problem for each in previews if each.problem), ""):
            return [tool, Span(f" {problem}", "warn")]
        if tool_state.tool in _ADVICE and not (
            tool_state.points or tool_state.carried or (tool_state.tool is Tool.MOVE and self.piece_here)
        ):
            return [tool, Span(f" {_(_ADVICE[tool_state.tool])}", "hint")]
        if not previews:
            pointed = self.piece_here
            return [tool, Span(f" {pointed.name} " if pointed else "", "bold"), *self._piece_advice()]
        size = ""
        if tool_state.tool in ANCHORED:
            size = " · {} × {}".format(*(abs(a - b) + 1 for a, b in zip(tool_state.points[0], self.at, strict=True)))
        words = " ".join(previews[-1].lines)
        if held := tool_state.carried or (tool_state.tool is Tool.ADD and tool_state.piece):
            side = self.context.game.name_of(
                self.context.view, tool_state.carried.side if tool_state.carried else tool_state.side
            )
            words = _("{name} ({side}): enter or a click puts it down.").format(name=held.name, side=side)
        return [tool, Span(f" {words}{size}", "good")]

    def _piece_advice(self) -> Line:
        keys = (key for key in self.piece_keys() if key.keys.split()[0] in ">hxe") if self.piece_here else ()
        return [
            span
            for key in keys
            for span in (Span(f" {key.keys.split()[0]}", "key", key.action), Span(f" {key.label} ", "hint", key.action))
        ]

    # Strokes

    async def finish(self) -> None:
        """Send the stroke's commands. A piece that cannot go there is still carried."""
        tool_state = self.tool_state
        tool_state.follow(self.context.view, self.at)
        lines = tool_state.lines(self.context.view, self.at)
        refused = any(each.problem for each in self._previews()) and tool_state.carried
        if not refused:
            tool_state.cancel()
        if lines:
            await self.console.send(*lines)

    async def use(self, *, down: bool = False) -> None:
        """Use the tool, as enter does. With `down`, a brush stays down. A piece put straight back shows its values."""
        tool_state, at = self.tool_state, self.at
        if tool_state.tool is Tool.MOVE and not tool_state.carried:
            if piece := self.piece_here:
                tool_state.pick_up(piece, at)
        elif not tool_state.points and (tool_state.tool in ANCHORED or (down and tool_state.tool is Tool.BRUSH)):
            tool_state.points = [at]
        elif (
            tool_state.carried
            and tool_state.carried._replace(at=at.moved(*tool_state.grip)) == self.piece_here
            and not tool_state.copies
        ):
            tool_state.cancel()
            self._open_values()
        else:
            await self.finish()

    def _is_drawn(self, at: Square) -> bool:
        """Return whether a square is on the screen, and not only pointed to from its edge."""
        return self.map.square_at(*self.map.position_of(at)) == at

    async def press(self, at: Square) -> None:
        """Use the tool where the mouse's button went down, and begin a drag."""
        tool_state = self.tool_state
        if not self._is_drawn(at):
            self.go(at)
            return
        at = (
            tool_state.within(self.context.view, at)
            if tool_state.tool in ANCHORED and tool_state.tool in SHAPES
            else at
        )
        self._drag, ends = (at, at), bool(tool_state.points or tool_state.carried)
        await self.use(down=True)
        if ends or not (tool_state.points or tool_state.carried):
            self._drag = None
            self.go(at)

    def dragged(self, x: int, y: int, released: bool) -> Action | None:
        if self._drag is None:
            return None
        (start, last), region = self._drag, self.map.region
        at = self.map.square_at(x - region.x, y - region.y)
        at = at if at is not None and self._is_drawn(at) else last
        self._drag = start, at
        if released:
            return partial(self._release, start, at)
        return partial(self.tool_state.follow, self.context.view, at) if at != last else None

    async def _release(self, start: Square, end: Square) -> None:
        """End a drag. A click with no drag leaves a shape begun, so that a second click can end it."""
        if self.tool_state.tool is Tool.BRUSH or start != end:
            await self.finish()
        self._drag = None
        self.go(end)

    def choose_brush(self, brush: str) -> None:
        self.tool_state.brush = brush
        if self.tool_state.tool not in SHAPES:
            self.tool_state.select(Tool.BRUSH)

    def _widen(self, by: int) -> None:
        self.tool_state.width = max(1, min(WIDEST, self.tool_state.width + by))

    async def quick_start(self, line: str) -> None:
        self.tool_state.cancel()
        if await self.console.send(line):
            self.last_quick_start = line
            self.go_to_the_middle()

    # Pieces

    def choose_piece(self, piece: Piece) -> None:
        self.tool_state.select(Tool.ADD)
        self.tool_state.piece = piece

    def next_side(self) -> None:
        sides = list(self.context.game.sides(self.context.view)) or [self.tool_state.side]
        self.tool_state.side = sides[(sides.index(self.tool_state.side) + 1) % len(sides)]

    def _step(self, by: int) -> None:
        places = list(dict.fromkeys(each.at for each in self.tool_state.editor.placed(self.context.view)))
        if places:
            at = self.at
            self.go(places[(places.index(at) + by) % len(places)] if at in places else places[0])

    def _turn(self, by: int) -> object:
        tool_state = self.tool_state
        if tool_state.carried:
            tool_state.carried = tool_state.carried._replace(facing=tool_state.turned(tool_state.carried.facing, by))
            return None
        piece = self.piece_here
        tool_state.facing = tool_state.turned(piece.facing if piece else tool_state.facing, by)
        lines = tool_state.editor.moving(self.context.view, piece._replace(facing=tool_state.facing)) if piece else ()
        return self.console.send(*lines) if lines else None

    def _hide(self) -> object:
        if piece := self.piece_here:
            return self.console.send(self.tool_state.editor.hiding(piece))
        self.tool_state.hidden = not self.tool_state.hidden
        return None

    def _with_piece(self) -> Placed | None:
        if (piece := self.piece_here) is None:
            self.console.notify_user(_("Put the cursor on a figure, or press tab."))
        return piece

    def _remove(self) -> object:
        return self.console.send(self.tool_state.editor.removing(piece)) if (piece := self._with_piece()) else None

    def _copy(self) -> None:
        if piece := self._with_piece():
            self.tool_state.pick_up(piece, self.at, copy=True)

    def _open_values(self) -> None:
        if piece := self._with_piece():
            self.console.open_menu(menus.piece_menu(self, piece.id))

    # Keys

    def _opens(self, menu: Callable[["DrawingMode"], Menu]) -> Action:
        return lambda: self.console.open_menu(menu(self))

    def tool_keys(self) -> list[Key]:
        tools = TOOL_KEYS if self.tool_state.brush else [Tool.MOVE]
        return [Key(TOOL_KEYS[tool], _(tool), partial(self.tool_state.select, tool), False) for tool in tools]

    def ground_keys(self) -> list[Key]:
        editor, view = self.tool_state.editor, self.context.view
        if not (brushes := editor.brushes(view)):
            return []
        return [
            Key("g", _("Ground"), self._opens(menus.ground_menu), not self.tool_state.in_progress),
            Key("0-9", _("Choose one of the first kinds of ground"), lambda: None, False),
            *(
                Key(str(index), "", partial(self.choose_brush, each.word), False)
                for index, each in enumerate(brushes[:10])
            ),
            Key(
                "i",
                _("Take the ground under the cursor"),
                lambda: self.choose_brush(editor.brush_at(view, self.at)),
                False,
            ),
            Key("+ =", _("Wider"), partial(self._widen, 1), False),
            Key("- _", _("Narrower"), partial(self._widen, -1), False),
        ]

    @property
    def few_pieces(self) -> Sequence[Piece]:
        """Return the pieces that the digits choose, in a game with few pieces and no ground to choose."""
        pieces = () if self.tool_state.brush else self.tool_state.editor.pieces(self.context)
        return pieces if len(pieces) < 10 else ()

    def piece_keys(self) -> list[Key]:
        return [
            *(
                Key(str(index), "", partial(self.choose_piece, each), False)
                for index, each in enumerate(self.few_pieces, 1)
            ),
            Key("a", _("Add"), self._opens(menus.add_menu), not self.tool_state.in_progress),
            Key("n", _("Next side"), self.next_side, False),
            Key("> .", _("Rotate"), partial(self._turn, 1), bool(self.tool_state.carried)),
            Key("< ,", "", partial(self._turn, -1), False),
            *([Key("h", _("Hide"), self._hide, False)] if self.tool_state.editor.can_hide else []),
            Key("d", _("Duplicate"), self._copy, False),
            Key("x delete backspace", _("Remove"), self._remove, False),
            Key("e", _("Values"), self._open_values, False),
            Key("F", _("List"), self._opens(menus.roster_menu), False),
        ]

    def scenario_keys(self) -> list[Key]:
        idle, quick = not self.tool_state.in_progress, bool(self.tool_state.editor.quick_starts(self.context.view))
        return [
            Key("s", _("Scenario"), self._opens(menus.scenario_menu), idle),
            *(
                [Key("q", _("Quick start"), self._opens(menus.quick_menu), idle and not self.last_quick_start)]
                if quick
                else []
            ),
            *(
                [Key("Q", _("Try another"), partial(self.quick_start, self.last_quick_start), idle)]
                if self.last_quick_start
                else []
            ),
        ]

    def live_keys(self) -> list[Key]:
        in_progress = self.tool_state.in_progress
        return [
            Key("enter", _("Finish") if in_progress else _("Use the tool"), self.use, in_progress),
            Key("space", _("The same, but a brush stays down"), partial(self.use, down=True), False),
            *([Key("escape", _("Cancel"), self.tool_state.cancel)] if in_progress else []),
            *self.tool_keys(),
            *self.ground_keys(),
            *self.piece_keys(),
            Key("tab", _("To the next figure"), partial(self._step, 1), False),
            Key("shift+tab", "", partial(self._step, -1), False),
            *self.scenario_keys(),
        ]
