"""The drawing board: the keys and the mouse work the hand, and the map shows what it would do."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from sw_console.engine.command import Context
from sw_console.engine.editor_api import WIDEST, Piece, Placed, ScenarioEditor
from sw_console.engine.event import GM
from sw_console.engine.grid import Square
from sw_console.engine.preview import Preview
from sw_console.i18n.translate import N_, _
from sw_console.present.intents import Action
from sw_console.present.keys import Key
from sw_console.present.maps import Cell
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
"""For a scene that has none yet."""
_ADVICE = {
    Tool.BRUSH: N_("enter paints a square, space puts the brush down, or drag."),
    Tool.LINE: N_("enter begins a line here, or drag."),
    Tool.RECTANGLE: N_("enter marks a corner here, or drag."),
    Tool.BLOCK: N_("enter marks a corner here, or drag."),
    Tool.AREA: N_("enter marks a corner here, or drag."),
    Tool.MOVE: N_("tab finds the next one, and enter picks it up; or drag it."),
}


class DrawingMode:
    def __init__(self, console: Console, desk: MapDesk, drafting: ScenarioEditor[Any]) -> None:
        self.console, self.desk, self.map = console, desk, desk.map
        self.hand = ToolState(drafting)
        self.again = ""
        """The last quick start."""
        self._drag: tuple[Square, Square] | None = None
        """Where the mouse's button went down, and where it is now. The cursor waits, or the map could scroll."""
        self._cursor = self._aimed = self.map.cursor
        self._marked: dict[Square, Cell] = {}
        self._own_pieces = set(drafting.own_pieces(self.context.view))
        self._worked: tuple[object, Sequence[str], Sequence[Preview]] = (None, (), ())
        self._usual_brush = ""
        self._mend()

    @property
    def context(self) -> Context:
        """The GM's, whoever's view is on the screen."""
        return self.console.context._replace(campaign=self.console.viewpoint.own.campaign, seat=GM)

    @property
    def at(self) -> Square:
        return self._drag[1] if self._drag else self.map.cursor

    @property
    def pointed(self) -> Placed | None:
        return self.hand.drafting.placed_at(self.context.view, self.at)

    def go(self, at: Square) -> None:
        self.map.put_cursor(at)
        self._cursor = self.map.cursor
        self.desk.presenter.cursor_moved()

    def go_to_the_middle(self) -> None:
        width, height = self.hand.drafting.size(self.context.view)
        self.go(Square(width // 2, height // 2))
        self.map.frame((), always=True)

    def view_changed(self) -> None:
        """The desk has turned to whoever must act, but the drawing goes on where it was."""
        self.map.frame(())
        self.go(self._cursor)
        self._mend()
        own = set(self.hand.drafting.own_pieces(self.context.view))
        if fresh := own - self._own_pieces - {self.hand.piece and self.hand.piece.word}:
            for piece in self.hand.drafting.pieces(self.context):
                if piece.word in fresh:
                    self.ready(piece)
        self._own_pieces = own

    def _mend(self) -> None:
        """What is in hand may have been undone or removed."""
        hand, game, view = self.hand, self.context.game, self.context.view
        words, sides = [each.word for each in hand.drafting.brushes(view)], game.sides(view)
        usual = next(reversed(words[:2]), "")
        if hand.brush not in words or usual != self._usual_brush:  # another setting has other ground
            hand.brush = self._usual_brush = usual
        if hand.side not in sides:
            hand.side = sides[0] if sides else _FIRST_SIDE
        if (hand.tool in SHAPES and not words) or (hand.carried and hand.carried.id not in game.members(view)):
            hand.take(Tool.MOVE)

    # The live preview

    def _aim(self, context: Context) -> Square:
        """A fill is the same from any of its squares, so a step within it does not work it out again."""
        if self.hand.tool is Tool.FILL and self._worked[0] is context.campaign and self.at in self._marked:
            start = self._aimed
            if self._worked[1] == self.hand.lines(context.view, start):
                return start
        self._aimed = self.at
        return self.at

    def _previews(self) -> Sequence[Preview]:
        context, prompt = self.context, self.console.prompt
        if prompt.kind or self.console.menus:
            lines = [prompt.text] if prompt.kind == COMMAND and bool(prompt.text.strip()) else []
        else:
            self.hand.follow(context.view, self.at)
            covers = self.hand.tool is Tool.ADD and self.pointed
            lines = [] if covers else self.hand.lines(context.view, self._aim(context))
        if self._worked[0] is not context.campaign or self._worked[1] != lines:
            self._worked = context.campaign, lines, [preview(line, context) for line in lines]
        return self._worked[2]

    def draw_over(self) -> None:
        if self.map.cursor != self._cursor or not self.hand.begun:
            self._drag = None
        self._cursor, at = self.map.cursor, self.at
        across, down = (each * self.map.zoom for each in (self.map.size.width // 2, self.map.size.height))
        overlay: dict[Square, Cell] = {}
        for found in reversed(self._previews()[:1] if self.hand.carried else self._previews()):
            if found.command and found.plan:
                corners = at.moved(-across, -down), at.moved(across, down)
                marks = self.hand.drafting.marks(self.context.view, found.command, found.plan, *corners)
                style = "bad" if found.problem else "path"
                overlay |= {square: Cell(text, style) for square, text in marks.items()}
        self._marked = overlay
        if overlay or not self.console.prompt.kind:
            self.map.overlay = overlay

    def notice(self) -> Line:
        hand, previews = self.hand, self._previews()
        tool = Span(f" {_(hand.tool)} ", "hint chosen")
        if problem := next((each.problem for each in previews if each.problem), ""):
            return [tool, Span(f" {problem}", "warn")]
        if hand.tool in _ADVICE and not (hand.points or hand.carried or (hand.tool is Tool.MOVE and self.pointed)):
            return [tool, Span(f" {_(_ADVICE[hand.tool])}", "hint")]
        if not previews:
            pointed = self.pointed
            return [tool, Span(f" {pointed.name} " if pointed else "", "bold"), *self._piece_advice()]
        size = ""
        if hand.tool in ANCHORED:
            size = " · {} × {}".format(*(abs(a - b) + 1 for a, b in zip(hand.points[0], self.at, strict=True)))
        words = " ".join(previews[-1].lines)
        if held := hand.carried or (hand.tool is Tool.ADD and hand.piece):
            side = self.context.game.name_of(self.context.view, hand.carried.side if hand.carried else hand.side)
            words = _("{name} ({side}): enter or a click puts it down.").format(name=held.name, side=side)
        return [tool, Span(f" {words}{size}", "good")]

    def _piece_advice(self) -> Line:
        keys = (key for key in self.piece_keys() if key.keys.split()[0] in ">hxe") if self.pointed else ()
        return [
            span
            for key in keys
            for span in (Span(f" {key.keys.split()[0]}", "key", key.action), Span(f" {key.label} ", "hint", key.action))
        ]

    # Strokes

    async def finish(self) -> None:
        """A piece that cannot go there stays in hand."""
        hand = self.hand
        hand.follow(self.context.view, self.at)
        lines = hand.lines(self.context.view, self.at)
        refused = any(each.problem for each in self._previews()) and hand.carried
        if not refused:
            hand.let_go()
        if lines:
            await self.console.send(*lines)

    async def use(self, *, down: bool = False) -> None:
        """Enter. With `down`, a brush stays on the map. A piece that is put straight back shows its values."""
        hand, at = self.hand, self.at
        if hand.tool is Tool.MOVE and not hand.carried:
            if piece := self.pointed:
                hand.pick_up(piece, at)
        elif not hand.points and (hand.tool in ANCHORED or (down and hand.tool is Tool.BRUSH)):
            hand.points = [at]
        elif hand.carried and hand.carried._replace(at=at.moved(*hand.grip)) == self.pointed and not hand.copies:
            hand.let_go()
            self._open_values()
        else:
            await self.finish()

    def _is_drawn(self, at: Square) -> bool:
        """And not only pointed to, from the edge of the screen."""
        return self.map.square_at(*self.map.position_of(at)) == at

    async def press(self, at: Square) -> None:
        hand = self.hand
        if not self._is_drawn(at):
            self.go(at)
            return
        at = hand.within(self.context.view, at) if hand.tool in ANCHORED and hand.tool in SHAPES else at
        self._drag, ends = (at, at), bool(hand.points or hand.carried)
        await self.use(down=True)
        if ends or not (hand.points or hand.carried):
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
        return partial(self.hand.follow, self.context.view, at) if at != last else None

    async def _release(self, start: Square, end: Square) -> None:
        """A click with no drag leaves a shape begun, so that a second click can end it."""
        if self.hand.tool is Tool.BRUSH or start != end:
            await self.finish()
        self._drag = None
        self.go(end)

    def dip(self, brush: str) -> None:
        self.hand.brush = brush
        if self.hand.tool not in SHAPES:
            self.hand.take(Tool.BRUSH)

    def _widen(self, by: int) -> None:
        self.hand.width = max(1, min(WIDEST, self.hand.width + by))

    async def quick_start(self, line: str) -> None:
        self.hand.let_go()
        if await self.console.send(line):
            self.again = line
            self.go_to_the_middle()

    # Pieces

    def ready(self, piece: Piece) -> None:
        self.hand.take(Tool.ADD)
        self.hand.piece = piece

    def next_side(self) -> None:
        sides = list(self.context.game.sides(self.context.view)) or [self.hand.side]
        self.hand.side = sides[(sides.index(self.hand.side) + 1) % len(sides)]

    def _step(self, by: int) -> None:
        places = list(dict.fromkeys(each.at for each in self.hand.drafting.placed(self.context.view)))
        if places:
            at = self.at
            self.go(places[(places.index(at) + by) % len(places)] if at in places else places[0])

    def _turn(self, by: int) -> object:
        hand = self.hand
        if hand.carried:
            hand.carried = hand.carried._replace(facing=hand.turned(hand.carried.facing, by))
            return None
        piece = self.pointed
        hand.facing = hand.turned(piece.facing if piece else hand.facing, by)
        lines = hand.drafting.moving(self.context.view, piece._replace(facing=hand.facing)) if piece else ()
        return self.console.send(*lines) if lines else None

    def _hide(self) -> object:
        if piece := self.pointed:
            return self.console.send(self.hand.drafting.hiding(piece))
        self.hand.hidden = not self.hand.hidden
        return None

    def _with_piece(self) -> Placed | None:
        if (piece := self.pointed) is None:
            self.console.notify_user(_("Put the cursor on a figure, or press tab."))
        return piece

    def _remove(self) -> object:
        return self.console.send(self.hand.drafting.removing(piece)) if (piece := self._with_piece()) else None

    def _copy(self) -> None:
        if piece := self._with_piece():
            self.hand.pick_up(piece, self.at, copy=True)

    def _open_values(self) -> None:
        if piece := self._with_piece():
            self.console.open_menu(menus.piece_menu(self, piece.id))

    # Keys

    def _opens(self, menu: Callable[["DrawingMode"], Menu]) -> Action:
        return lambda: self.console.open_menu(menu(self))

    def tool_keys(self) -> list[Key]:
        tools = TOOL_KEYS if self.hand.brush else [Tool.MOVE]
        return [Key(TOOL_KEYS[tool], _(tool), partial(self.hand.take, tool), False) for tool in tools]

    def ground_keys(self) -> list[Key]:
        drafting, view = self.hand.drafting, self.context.view
        if not (brushes := drafting.brushes(view)):
            return []
        return [
            Key("g", _("Ground"), self._opens(menus.ground_menu), not self.hand.begun),
            Key("0-9", _("Choose one of the first kinds of ground"), lambda: None, False),
            *(Key(str(index), "", partial(self.dip, each.word), False) for index, each in enumerate(brushes[:10])),
            Key(
                "i",
                _("Take the ground under the cursor"),
                lambda: self.dip(drafting.brush_at(view, self.at)),
                False,
            ),
            Key("+ =", _("Wider"), partial(self._widen, 1), False),
            Key("- _", _("Narrower"), partial(self._widen, -1), False),
        ]

    @property
    def few_pieces(self) -> Sequence[Piece]:
        """Where there is no ground to choose, the digits choose among these."""
        pieces = () if self.hand.brush else self.hand.drafting.pieces(self.context)
        return pieces if len(pieces) < 10 else ()

    def piece_keys(self) -> list[Key]:
        return [
            *(Key(str(index), "", partial(self.ready, each), False) for index, each in enumerate(self.few_pieces, 1)),
            Key("a", _("Add"), self._opens(menus.add_menu), not self.hand.begun),
            Key("n", _("Next side"), self.next_side, False),
            Key("> .", _("Rotate"), partial(self._turn, 1), bool(self.hand.carried)),
            Key("< ,", "", partial(self._turn, -1), False),
            *([Key("h", _("Hide"), self._hide, False)] if self.hand.drafting.can_hide else []),
            Key("d", _("Duplicate"), self._copy, False),
            Key("x delete backspace", _("Remove"), self._remove, False),
            Key("e", _("Values"), self._open_values, False),
            Key("F", _("List"), self._opens(menus.roster_menu), False),
        ]

    def scenario_keys(self) -> list[Key]:
        idle, quick = not self.hand.begun, bool(self.hand.drafting.quick_starts(self.context.view))
        return [
            Key("s", _("Scenario"), self._opens(menus.scenario_menu), idle),
            *([Key("q", _("Quick start"), self._opens(menus.quick_menu), idle and not self.again)] if quick else []),
            *([Key("Q", _("Try another"), partial(self.quick_start, self.again), idle)] if self.again else []),
        ]

    def live_keys(self) -> list[Key]:
        begun = self.hand.begun
        return [
            Key("enter", _("Finish") if begun else _("Use the tool"), self.use, begun),
            Key("space", _("The same, but a brush stays down"), partial(self.use, down=True), False),
            *([Key("escape", _("Cancel"), self.hand.let_go)] if begun else []),
            *self.tool_keys(),
            *self.ground_keys(),
            *self.piece_keys(),
            Key("tab", _("To the next figure"), partial(self._step, 1), False),
            Key("shift+tab", "", partial(self._step, -1), False),
            *self.scenario_keys(),
        ]
