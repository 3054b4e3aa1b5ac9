"""A text beside what was read from it, over the whole screen."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len

from sw_console.engine.scenarios.importer_api import Remark, Template
from sw_console.i18n.translate import _
from sw_console.present.graphemes import beside, cut
from sw_console.present.intents import Action
from sw_console.present.keys import Key
from sw_console.present.text import Line, Span, framed, paragraphs, wrapped
from sw_console.tui.widgets.canvas import Canvas
from sw_console.tui.widgets.text_box import Row, TextBox

_QUOTED = 70


def _style(remark: Remark) -> str:
    return "bad" if remark.unread else "warn"


def _mark(remark: Remark) -> str:
    return "!" if remark.unread else "~"


class ImportPreview(Canvas):
    DEFAULT_CSS = "ImportPreview { layer: top; position: absolute; offset: 0 0; width: 100vw; height: 100vh; }"

    def __init__(self, keys: Callable[[], Sequence[Key]]) -> None:
        super().__init__("import-preview")
        self.box = TextBox()
        self.templates: Sequence[Template] = ()
        self.problem = ""
        """Why no template was read."""
        self.message: Line = ()
        self.chosen: Remark | None = None
        self._keys = keys
        self._top = Row(0, 0, "")
        self._rows: list[Row] = []
        self._gutter = self._page = 0
        self._reading: list[tuple[Line, Remark | None]] = []
        self._reading_for: tuple[Sequence[Template], str, int] | None = None
        self._reading_top = 0
        self._follow = False

    @property
    def remarks(self) -> list[Remark]:
        return [remark for each in self.templates for remark in each.remarks]

    def choose(self, remark: Remark) -> None:
        """Choose a remark, and put the cursor on the text that it is about."""
        self.chosen, self._follow = remark, True
        if 0 < remark.line <= len(self.box.lines):
            self.box.line = remark.line - 1
            self.box.column = max(0, self.box.lines[remark.line - 1].find(remark.text[:12]))

    def turn_page(self, pages: int) -> None:
        self._reading_top += pages * max(1, self._page - 1)

    def scroll_by(self, lines: int) -> None:
        self._reading_top += lines

    def clicked(self, x: int, y: int) -> Action | None:
        if x < self.size.width // 2 and 0 < y <= len(self._rows):
            return partial(self.box.go_to, self._rows[y - 1], x - 2 - self._gutter)
        return super().clicked(x, y)

    def _text(self, width: int, height: int) -> list[Line]:
        box = self.box
        self._gutter = len(str(len(box.lines))) + 2
        box.width = max(2, width - self._gutter)
        cursor = box.cursor_row
        if cursor not in box.rows_from(self._top, height):
            above = box.rows_from(cursor, -max(1, height // 2)) if height > 1 else []
            self._top = above[-1] if above else cursor
        self._rows = box.rows_from(self._top, height)
        marked = {each.line - 1: each for each in sorted(self.remarks, key=lambda each: each.unread)}
        lines: list[Line] = []
        for row in self._rows:
            remark = marked.get(row.line)
            style = _style(remark) if remark else ""
            label = "" if row.start else f"{row.line + 1}{_mark(remark) if remark else ' '}"
            gutter, at = Span(label.rjust(self._gutter - 1) + " ", style or "faint"), box.column - row.start
            style = style if len(box.lines[row.line]) < 3 * box.width else ""  # a whole paragraph is not at fault
            after = beside(row.text, at, 1) if row == cursor else at
            parts = [Span(row.text[:at], style), Span(row.text[at:after] or " ", "cursor")]
            lines.append(
                [gutter, *parts, Span(row.text[after:], style)] if row == cursor else [gutter, Span(row.text, style)]
            )
        return lines

    def _remark_lines(self, heading: str, remarks: list[Remark], width: int) -> list[tuple[Line, Remark | None]]:
        lines: list[tuple[Line, Remark | None]] = [([Span(heading, _style(remarks[0]))], None)] if remarks else []
        for remark in remarks:
            go = partial(self.choose, remark)
            text = remark.text if cell_len(remark.text) <= _QUOTED else f"{cut(remark.text, _QUOTED)}…"
            spans = [
                Span(f"{remark.line or ''}{_mark(remark)} ", _style(remark), go),
                Span(text + ("\n" if text and remark.message else ""), "", go),
            ]
            lines += [(line, remark) for line in wrapped([*spans, Span(remark.message, "dim", go)], width, 2)]
        return lines

    def _template_lines(self, template: Template, width: int) -> list[tuple[Line, Remark | None]]:
        title = [Span(template.title, "title"), Span(f"  {template.name}", "echo")]
        lines: list[tuple[Line, Remark | None]] = [(line, None) for line in wrapped(title, width)]
        lines += self._remark_lines(_("Not understood"), [each for each in template.remarks if each.unread], width)
        lines += self._remark_lines(_("Assumed"), [each for each in template.remarks if not each.unread], width)
        if template.remarks:
            lines.append(([Span(_("Read"), "good")], None))
        column = min(max((cell_len(label) for label, _value in template.rows), default=0), width // 3) + 1
        for label, value in template.rows:
            spans = [Span(label + " " * max(1, column - cell_len(label)), "hint"), Span(value)]
            lines += [(line, None) for line in wrapped(spans, width, column if "\n" not in value else 2)]
        return [*lines, ((), None)]

    def _read(self, width: int, height: int) -> tuple[list[Line], Line]:
        if self._reading_for != (self.templates, self.problem, width):
            self._reading_for = self.templates, self.problem, width
            self._reading = [line for each in self.templates for line in self._template_lines(each, width)][:-1]
            self._reading = self._reading or [(line, None) for line in paragraphs([self.problem], width, "hint")]
        own = [index for index, (_line, remark) in enumerate(self._reading) if remark and remark is self.chosen]
        if self._follow and own:
            self._reading_top = min(max(self._reading_top, own[-1] + 1 - height), own[0] - 1)
        top = self._reading_top = max(0, min(self._reading_top, len(self._reading) - height))
        self._page, self._follow = height, False
        lines = [
            [line[0]._replace(style=f"{line[0].style} chosen"), *line[1:]] if own and index == own[0] else line
            for index, (line, _remark) in enumerate(self._reading[top : top + height], top)
        ]
        foot = [Span("pgup ↑  ", "key", partial(self.turn_page, -1))] if top else []
        if (more := len(self._reading) - top - height) > 0:
            foot.append(Span("pgdn " + _("↓ {count} more").format(count=more), "key", partial(self.turn_page, 1)))
        return lines, foot

    def _footer(self, width: int) -> list[Line]:
        lines: list[list[Span]] = [[Span(" ")]]
        for key in (each for each in self._keys() if each.shown):
            name = key.keys.split()[0].replace("escape", "esc")
            spans = [Span(name, "key", key.action), Span(f" {key.label}  ", "", key.action)]
            if sum(cell_len(span.text) for span in (*lines[-1], *spans)) > width + 2:
                lines.append([Span(" ")])
            lines[-1] += spans
        lines = [[*line[:-1], line[-1]._replace(text=line[-1].text.rstrip())] for line in lines]
        return [*([Span(" "), *line] for line in wrapped(self.message, width - 2) if self.message), *lines]

    def draw(self, width: int, height: int) -> Sequence[Line]:
        footer = self._footer(width)[: max(0, height - 3)]
        left, right, tall = width // 2, width - width // 2, max(3, height - len(footer))
        text = framed([Span(_("Stat block"), "title")], self._text(left - 4, tall - 2), left, tall, (), "lit-frame")
        lines, foot = self._read(max(4, right - 4), tall - 2)
        unread = sum(each.unread for each in self.remarks)
        title = [
            Span(_("What was read"), "title"),
            *([Span(f" ×{len(self.templates)}")] if len(self.templates) > 1 else []),
        ]
        if unread:
            title.append(Span(f"  {unread}!", "bad"))
        return [*([*a, *b] for a, b in zip(text, framed(title, lines, right, tall, foot), strict=True)), *footer]
