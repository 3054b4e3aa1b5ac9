"""The presenter of any game that is played on a map: the cursor, the tracker, and a command that is being aimed."""

from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from sw_console.engine.grid import FARTHEST, Square
from sw_console.engine.preview import Preview
from sw_console.i18n.translate import N_, _
from sw_console.present.intents import action, do
from sw_console.present.keys import Key
from sw_console.present.map.map_text import Pieces
from sw_console.present.map.maps import Area, Cell, Ground, GroundKind, LegendEntry, Map, Mark, Tint
from sw_console.present.pages import Page, Tracker
from sw_console.present.presenter import Frontend, Presenter
from sw_console.present.text import Line, Span, paragraphs

T = TypeVar("T")
OUTSIDE = Ground(Cell("  "), GroundKind.OUTSIDE)


def following(choices: Sequence[T], now: object, by: int = 1) -> T:
    """Return the choice `by` places after `now`, going round; or the first, if `now` is not among them."""
    index = next((index for index, each in enumerate(choices) if each == now), None)
    return choices[0] if index is None else choices[(index + by) % len(choices)]


class Aiming:
    """A half-built command. It turns the cursor into a line, which is previewed as if it were typed."""

    id = ""
    """Which kind it is, for a game that has several."""
    label = ""
    """What enter does."""
    waiting = ""
    """What to tell the user while the cursor gives no command."""
    preview: Preview | None = None

    def line(self) -> str | None:
        """Return the command for where the cursor is, if there is one."""
        raise NotImplementedError

    def lines_to_send(self) -> list[str]:
        return [self.preview.line] if self.preview else []

    def tint(self) -> Tint | None:
        """Return what marks the map. Give the same object for as long as it holds, or the map is drawn again."""
        return None

    def step(self, by: int) -> None:
        """Move the cursor to the next thing worth pointing at, or with -1 to the one before."""

    def cursor_moved(self) -> None:
        """React to the user moving the cursor."""

    def follow_position(self) -> bool:
        """Work itself out again after somebody else's command, and return whether it can go on."""
        return False

    def keys(self) -> list[Key]:
        """Return its own actions, besides confirming and going back."""
        return [Key("tab", _("Next"), do("step", 1))]

    def page(self, width: int) -> Page:
        """Describe what the command would do, or why it cannot be given."""
        preview = self.preview
        if preview is None:
            lines = paragraphs([self.waiting], width, "dim", indent=1)
        else:
            lines = paragraphs([preview.problem], width, "warn") if preview.problem else []
            lines += paragraphs(preview.lines, width, "dim" if preview.problem else "", indent=1)
        return Page([Span(self.label, "title")], lines)


class MapPresenter(Presenter):
    """A subclass gives `describe_map` and `idle_keys`, and may give the rest.

    Front ends read the attributes that they fill.

    Each attribute is replaced, never changed, so a front end can tell by identity whether to draw it again.
    """

    tracker_title = N_("Initiative")
    usual_sides: tuple[str, ...] = ()
    """The sides that have the first colours. See `palette.side_styles`."""
    aiming_pane = ""
    """The id of the side pane that is brought forward when aiming begins."""

    def __init__(self, frontend: Frontend) -> None:
        super().__init__(frontend)
        self.map = Map()
        self.pieces = Pieces(self.map)
        self.tracker = Tracker()
        self.overlay: Sequence[Mark] = ()
        self.readout: Line = ()
        """The line under the map."""
        self.cursor = Square(0, 0)
        self.aiming: Aiming | None = None
        self.typed: Preview | None = None
        """The preview of what is on the command line."""
        self._tint: Tint | None = None
        self._maps_described = 0

    # What a game describes

    def describe_map(self) -> Map:
        raise NotImplementedError

    def describe_ground(self, at: Square) -> Ground:
        width, height = self.map.bounds or (None, None)
        inside = width is None or height is None or (0 <= at.x < width and 0 <= at.y < height)
        return Ground() if inside else OUTSIDE

    def ground_sources(self, area: Area) -> object:
        """Return all that `describe_ground` reads for an area, so that a front end can keep ground that is unchanged.

        By default, all the ground counts as changed whenever the map is described again.
        """
        return self._maps_described

    def has_seen(self, at: Square) -> bool:
        """Return whether the seat may be shown this square of the map's picture."""
        return self.describe_ground(at).kind not in (GroundKind.UNSEEN, GroundKind.OUTSIDE)

    def describe_tracker(self) -> Tracker:
        """Describe the order of play. By default it is the map's figures."""
        acting = next((index for index, each in enumerate(self.map.figures) if each.acting), 0)
        return Tracker([Span(_(self.tracker_title), "title")], [each.id for each in self.map.figures], acting)

    def tracker_lines(self, id: str, width: int) -> Sequence[Line]:
        """Describe one entry of the tracker."""
        figure = next(each for each in self.map.figures if each.id == id)
        click = do("point_at_square", *figure.at)
        marker = Span("> " if figure.acting else "  ", "key")
        return [[marker, Span(f"{figure.label:3} ", figure.style, click), Span(figure.name, "", click)]]

    def describe_overlay(self, preview: Preview) -> dict[Square, Cell]:
        """Describe what a previewed command draws over the map, such as its path."""
        return {}

    def describe_readout(self) -> Line:
        """Describe the square under the cursor."""
        here = [Span(f" · {each.name}", each.style) for each in self.map.figures if each.at == self.cursor]
        return [Span(str(self.cursor), "bold"), *here]

    def describe_legend(self, shown: Collection[Cell]) -> Sequence[LegendEntry]:
        """Name the signs that are worth explaining, of those that are on the screen."""
        return ()

    def wanted_tint(self) -> Tint | None:
        return self.aiming.tint() if self.aiming else None

    def tinted(self, ground: Ground, mark: Cell) -> Cell:
        """Return the cell of a square that the tint marks."""
        return (
            ground.cell if ground.kind in (GroundKind.WALL, GroundKind.OUTSIDE) else Cell("." + mark.text, mark.style)
        )

    # What front ends ask

    def ground(self, area: Area) -> list[list[Ground]]:
        """Describe the ground of an area, row by row."""
        return [[self._ground_at(at) for at in row] for row in area.squares()]

    def ground_key(self, area: Area) -> object:
        """Return a value that is equal for as long as `ground` would give the same for this area."""
        return self._tint, self.ground_sources(area)

    def _ground_at(self, at: Square) -> Ground:
        ground = self.describe_ground(at)
        mark = self._tint.mark(at) if self._tint else None
        return Ground(self.tinted(ground, mark), ground.kind, ground.remembered, mark.style) if mark else ground

    def legend(self, shown: Collection[Cell]) -> Sequence[LegendEntry]:
        """Return the legend of a map that shows these cells."""
        return [*self.map.tint_legend, *self.describe_legend(shown)]

    # Keeping the models up to date

    def update(self, view: Any) -> None:
        """Describe everything anew. At first, the cursor is put on whoever acts."""
        first, self.aiming = not self.map.figures, None
        self.refresh_map()
        if first and self.map.figures:
            self.put_cursor(max(self.map.figures, key=lambda each: each.acting).at)
        self.refresh()

    def refresh_map(self) -> None:
        self.map, self._tint = self.describe_map(), None
        self.pieces = Pieces(self.map, self.pieces)
        self._maps_described += 1

    def refresh(self) -> None:
        """Describe again all that can change without the position changing."""
        self.tracker = self.describe_tracker()
        self.refresh_cursor()

    def refresh_cursor(self) -> None:
        """Describe again only what depends on the cursor. This runs at each step of it, so it must be quick."""
        if self.aiming:
            line = self.aiming.line()
            self.aiming.preview = self.preview(line) if line else None
        if (tint := self.wanted_tint()) is not self._tint:
            self.map, self._tint = self.map._replace(tint_legend=tint.legend if tint else ()), tint
        preview = self.typed or (self.aiming.preview if self.aiming else None)
        self.overlay = [Mark(*each) for each in self.describe_overlay(preview).items()] if preview else []
        self.readout = self.describe_readout()

    def show_preview(self, preview: Preview | None) -> None:
        self.typed = preview if preview and preview.plan else None
        self.refresh_cursor()

    # The cursor

    def put_cursor(self, at: Square) -> None:
        """Put the cursor on a square, or on the nearest one of the map. Nothing is described again."""
        limits = [(0, each - 1) for each in self.map.bounds] if self.map.bounds else [(-FARTHEST, FARTHEST)] * 2
        self.cursor = Square(*(max(least, min(most, value)) for value, (least, most) in zip(at, limits, strict=True)))

    def cursor_moved(self) -> None:
        if self.aiming:
            self.aiming.cursor_moved()
        self.refresh_cursor()

    @action
    def point_at_square(self, x: int, y: int) -> None:
        self.put_cursor(Square(x, y))
        self.cursor_moved()

    @action
    def move_cursor(self, east: int, south: int) -> None:
        self.point_at_square(*self.cursor.moved(east, south))

    @action
    async def click_square(self, x: int, y: int) -> None:
        """Point at a square. A second click on it is the same as enter."""
        if Square(x, y) == self.cursor:
            await self.enter()
        else:
            self.point_at_square(x, y)

    @action
    def step(self, by: int) -> None:
        """Go to the next suggestion of the command being aimed, or else to the next figure."""
        if self.aiming:
            self.aiming.step(by)
        elif places := [at for at, _cell in self.pieces.landmarks]:
            self.put_cursor(following(places, self.cursor, by))
        self.refresh_cursor()

    @action
    def centre(self) -> None:
        """Centre the map on whoever acts."""
        if acting := next((each for each in self.map.figures if each.acting), None):
            self.point_at_square(*acting.at)
            self.frontend.frame((), always=True)

    def keys(self) -> Sequence[Key]:
        return self.aiming_keys(self.aiming) if self.aiming else self.idle_keys()

    def idle_keys(self) -> Sequence[Key]:
        """Return the actions that can be taken while no command is being aimed."""
        return ()

    def looking_keys(self) -> list[Key]:
        return [Key("shift+tab", "", do("step", -1), False), Key("c", _("Centre on whoever acts"), do("centre"), False)]

    # Aiming

    @property
    def busy(self) -> bool:
        return self.aiming is not None

    def action_owners(self) -> Sequence[object]:
        return [self, self.aiming] if self.aiming else [self]

    def begin_aiming(self, aiming: Aiming) -> None:
        """Take the cursor and the keys for a command, until it is sent or cancelled or the position changes."""
        self.aiming = aiming
        self.frontend.show_pane(self.aiming_pane)
        self.refresh()

    @action
    async def enter(self) -> None:
        """Send the command being aimed."""
        if self.aiming and not self.aiming.preview:
            self.frontend.notify_user(self.aiming.waiting)
        elif self.aiming and (lines := self.aiming.lines_to_send()):
            await self.send(*lines)

    @action
    def cancel_aiming(self) -> None:
        self.aiming = None
        self.refresh()

    @action
    def edit_aimed_line(self) -> None:
        self.open_line(f"{self.aiming.preview.line} " if self.aiming and self.aiming.preview else "")

    def aiming_keys(self, aiming: Aiming) -> list[Key]:
        return [
            Key("enter", aiming.label, do("enter")),
            Key("escape", _("Back"), do("cancel_aiming")),  # early, as a narrow footer drops keys from its end
            *aiming.keys(),
            Key(":", _("Edit as a command"), do("edit_aimed_line"), False),
        ]
