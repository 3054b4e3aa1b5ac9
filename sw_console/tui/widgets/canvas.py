"""A widget that is drawn as lines, and sends only the cells that changed."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from sw_console.engine.user_settings import Active
from sw_console.present.graphemes import JOINER, graphemes
from sw_console.present.intents import Action
from sw_console.present.text import Line, fitted, width_of
from sw_console.tui.terminal.capabilities import has_italics
from sw_console.tui.widgets.palette import in_ascii, style

_BRIDGED = 5
"""Moving the terminal's cursor costs more bytes than redrawing this many cells."""


def _cells(line: Line) -> list[tuple[str, str]]:
    """Return what each cell of a line holds: its character, or its part of a wide one, and its style."""
    cells = []
    for text, names, _click in line:
        if text.isascii():
            cells += [(char, names) for char in text]
        else:
            cells += [(each + " " * part, names) for each in graphemes(text) for part in range(cell_len(each))]
    return cells


def _has_compound(line: Line) -> bool:
    """Return whether a grapheme of the line has several code points. Terminals disagree on how wide those are."""
    return any(not span.text.isascii() and len(graphemes(span.text)) != len(span.text) for span in line)


def _changes(old: Line, new: Line) -> Iterator[tuple[int, int]]:
    """Yield the start and the width of each run of cells that differ."""
    if _has_compound(old) or _has_compound(new):
        yield 0, width_of(new)
        return
    changed = [x for x, (before, after) in enumerate(zip(_cells(old), _cells(new), strict=False)) if before != after]
    start = 0
    for index, x in enumerate(changed):
        if index + 1 == len(changed) or changed[index + 1] - x > _BRIDGED:
            yield changed[start], x - changed[start] + 1
            start = index + 1


class CanvasApp:
    """A mixin for an app that sometimes stops its canvases from drawing."""

    @property
    def can_draw(self) -> bool:
        return True


class Canvas(Widget):
    """A pane. Subclasses define `draw`, and `depends_on` if drawing is worth skipping."""

    ALLOW_SELECT = False
    rows: int | None = None
    """As a side pane, its height where there is room for them all. The others share the rest."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines: Sequence[Line] = ()
        self._given: Sequence[Line] = ()
        self._drawn_for: tuple[object, ...] | None = None
        self._drawn_size = (0, 0)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        """Return the lines to show at this size."""
        raise NotImplementedError

    def depends_on(self) -> tuple[object, ...] | None:
        """Return the objects that the picture is made from. It is not drawn again while they are the very same."""
        return None

    def scroll_by(self, lines: int) -> None:
        """Scroll by this many lines, as the mouse wheel asks."""

    def clicked(self, x: int, y: int) -> Action | None:
        """Return the action of the span at this cell."""
        for span in self.lines[y] if self.display and y < len(self.lines) else ():
            if (x := x - cell_len(span.text)) < 0:
                return span.click
        return None

    @property
    def text(self) -> str:
        return "\n".join("".join(span.text for span in line) for line in self.lines)

    @property
    def _can_draw(self) -> bool:
        return not isinstance(self.app, CanvasApp) or self.app.can_draw

    def repaint(self) -> None:
        """Draw again if need be, and refresh only the cells that changed."""
        width, height = self.size
        if not (width and height and self.display and self._can_draw):
            return
        sources, resized = self.depends_on(), self._drawn_size != (width, height)
        if (
            sources
            and self._drawn_for
            and not resized
            and all(a is b for a, b in zip(sources, self._drawn_for, strict=True))
        ):
            return
        old, before = self.lines, self._given
        given = [*self.draw(width, height)[:height], *[()] * height][:height]
        self.lines = [
            old[y] if not resized and line is before[y] else fitted(line, width) for y, line in enumerate(given)
        ]
        self._given, self._drawn_for, self._drawn_size = given, sources, (width, height)
        if resized:
            self.refresh()
            return
        regions = [
            Region(x, y, cells, 1)
            for y, (was, now) in enumerate(zip(old, self.lines, strict=True))
            if was is not now and was != now
            for x, cells in _changes(was, now)
        ]
        if regions:
            self.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Render without Textual's cache of borders, padding and filters, since a canvas has none of them."""
        if self._drawn_size != self.size:
            self.repaint()
        return [self.render_line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        colour, theme, runs = not self.app.no_color, Active.settings.theme, []
        text, names, italics = "", "", self.app.is_headless or has_italics()
        for span in self.lines[y] if y < len(self.lines) else ():
            if span.style != names and text:
                runs.append((text, names))
                text = ""
            text, names = text + span.text.rstrip(JOINER), span.style
        runs.append((text, names))
        if Active.settings.ascii:
            runs = [(in_ascii(text), names) for text, names in runs]
        return Strip([Segment(text, style(names, colour, theme, italics)) for text, names in runs])

    def on_resize(self, event: events.Resize) -> None:
        self.repaint()

    def on_show(self) -> None:
        self.repaint()
