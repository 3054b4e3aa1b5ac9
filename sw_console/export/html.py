"""The recap as one HTML file. Users' text reaches it only escaped, or as JSON that the script sets as text."""

import base64
import hashlib
import json
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import accumulate, groupby

from sw_console.export.board_svg import board_picture
from sw_console.export.highlights import NotableRoll
from sw_console.export.map_svg import map_picture
from sw_console.export.recap import Chapter, Recap, Visit
from sw_console.export.still import MapView, Still, StillRenderer, text_of
from sw_console.export.story import Passage, RecapLine
from sw_console.export.svg import Picture, element
from sw_console.export.text_tables import Rows, lines_and_tables
from sw_console.i18n.language import current_language
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _, pgettext
from sw_console.present.palette import appearance
from sw_console.present.text import Line, width_of
from sw_console.store.journal.sessions import date_words, session_words
from sw_console.table.event_text import event_text

_MOST_FIGURES_DRAWN = 1500
"""In all the pictures of one visit. With a larger crowd, fewer lines have a picture of their own."""
_EFFECTS = {
    "bold": "font-weight:700",
    "italic": "font-style:italic",
    "underline": "text-decoration:underline",
    "dim": "opacity:.6",
}


def _css(names: str) -> str:
    colour, background, effects = appearance(names)
    rules = [f"color:{colour}", *(rule for effect, rule in _EFFECTS.items() if effect in effects)]
    return ";".join(rules if background == appearance("").background else [*rules, f"background:{background}"])


def _picture(still: Still) -> Picture | None:
    """Return a map or a board as shapes. Any other main pane stays text."""
    if isinstance(still.model, MapView):
        return map_picture(still.model)
    return board_picture(still.model) if still.model else None


class _Frames:
    """What the slider shows. A row or a shape that is in many pictures is stored once."""

    def __init__(self) -> None:
        self.styles: dict[str, int] = {}
        self._classes: dict[str, int] = {}
        self._rows: dict[tuple[int | str, ...], int] = {}
        self._parts: dict[str, int] = {}
        self._legends: dict[str, int] = {}
        self._frames: list[list[object]] = []

    def _class(self, names: str) -> int:
        if names not in self._classes:
            self._classes[names] = self.styles.setdefault(_css(names), len(self.styles))
        return self._classes[names]

    def _row(self, line: Line) -> int:
        runs = groupby(line, lambda span: self._class(span.style))
        row = tuple(part for kind, spans in runs for part in (kind, clean("".join(span.text for span in spans))))
        return self._rows.setdefault(row, len(self._rows))

    def _parts_of(self, picture: Picture) -> list[int]:
        return [self._parts.setdefault(each, len(self._parts)) for each in picture.parts]

    def _text(self, lines: Sequence[Line]) -> dict[str, object]:
        return {"columns": max(map(width_of, lines), default=0), "lines": list(map(self._row, lines))}

    def add(self, caption: str, still: Still) -> None:
        picture = _picture(still)
        main = {"box": picture.box, "parts": self._parts_of(picture)} if picture else self._text(still.map)
        legend = self._legends.setdefault(picture.legend if picture else "", len(self._legends))
        self._frames.append([caption, main, self._text(still.side), legend])

    def repeat(self, caption: str) -> None:
        """Add a frame with the same picture as the last."""
        self._frames.append([caption, *self._frames[-1][1:]])

    def still(self, still: Still) -> str:
        """Return the picture that ends a round on paper, and in a browser that runs no script."""
        drawn, picture = "", _picture(still)
        if picture:
            uses = "".join(element("use", href=f"#p{number}") for number in self._parts_of(picture))
            drawn = element(
                "svg", uses, class_="picture", viewBox=picture.box, role="img", aria_label=clean(picture.title)
            )
            drawn += f'<p class="legend">{picture.legend}</p>'
        lines = "\n".join(map(text_of, still.side if picture else (*still.map, *still.side)))
        return f'<figure class="still">{drawn}<pre>{escape(lines)}</pre></figure>'

    def as_markup(self) -> str:
        """Return the shapes and the legends that the frames and the stills refer to."""
        parts = "".join(element("g", markup, id=f"p{number}") for markup, number in self._parts.items())
        legends = "".join(f"<p>{each}</p>" for each in self._legends)
        return f'<div hidden><svg><defs id="parts">{parts}</defs></svg><div id="legends">{legends}</div></div>'

    def as_json(self) -> str:
        text = json.dumps({"rows": list(self._rows), "frames": self._frames}, ensure_ascii=False, separators=(",", ":"))
        return text.replace("<", "\\u003c")


def _table(rows: Rows) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    return f"<table>{row('th', rows[0])}{''.join(row('td', cells) for cells in rows[1:])}</table>"


def _prose(text: str) -> str:
    parts = (each for each in lines_and_tables(text) if not isinstance(each, str) or each.strip())
    return "".join(f"<p>{escape(each)}</p>" if isinstance(each, str) else _table(each) for each in parts)


def _told(told: RecapLine, tone: str) -> str:
    lead = f"<b>{escape(told.lead)}</b> " if told.lead else ""
    if told.voice == "passage":
        return f"<blockquote>{lead}{_prose(told.text)}</blockquote>"
    if told.voice != "action":
        return f'<p class="{told.voice}">{lead}{escape(told.text)}</p>'
    return f'<span class="brief {escape(tone)}{" major" if told.is_major else ""}">{escape(told.text)}</span> '


def _workings(passage: Passage) -> list[str]:
    """Return, for each line that is told, the working of every action since the line before. The last has the rest."""
    ends = list(accumulate((each.step.number for each in passage.lines), max))
    own = {id(event): index for index, line in enumerate(passage.lines) for event in line.outcome.events}
    found = [""] * len(ends)
    for line in passage.everything:
        index = own.get(id(line.outcome.lead), min(bisect_left(ends, line.step.number), len(ends) - 1))
        texts = (clean(event_text(line.step.game, each)) for each in line.outcome.events if line.voice == "action")
        found[index] += "".join(f'<span class="working">{escape(text)}</span>' for text in texts)
    return found


def _opening(chapter: Chapter) -> str:
    parts = []
    for visit, points in chapter.opening:
        parts.append(f"<h4>{escape(visit.title)}</h4>" if len(chapter.visits) > 1 else "")
        parts.append(f'<div class="summary">{_prose(visit.summary)}</div>' if visit.summary else "")
        rows = "".join(
            f"<dt>{escape(label)}</dt>" + "".join(f"<dd>{escape(line)}</dd>" for line in text.splitlines())
            for label, text in points
        )
        parts.append(f"<dl>{rows}</dl>" if rows else "")
    return f'<div class="standing"><h3>{escape(_("Where things stand"))}</h3>{"".join(parts)}</div>' if parts else ""


def _drawn_steps(visit: Visit) -> set[int]:
    """Return the numbers of the steps that get a picture of their own, spread evenly if there are too many."""
    numbers = sorted({line.step.number for passage in visit.passages for line in passage.lines})
    most = max(1, _MOST_FIGURES_DRAWN // max(1, len(visit.cast.sides)) - 2)
    return set(numbers[:: -(-len(numbers) // most) or 1])


def _rolls(kind: str, title: str, rolls: Sequence[NotableRoll]) -> str:
    items = "".join(
        f"<li><b>{escape(each.roller)}</b> <i>{escape(each.odds)}</i><small>{escape(each.text)}</small></li>"
        for each in rolls
    )
    return f'<div class="{kind}"><h4>{escape(title)}</h4><ol>{items}</ol></div>' if rolls else ""


class _Body:
    def __init__(self, recap: Recap) -> None:
        self._title = recap.title
        self.frames = _Frames()
        self.contents: list[tuple[str, str]] = []
        self._renderer = StillRenderer(recap.adapter, is_story=True, campaign=recap.timeline.journal.folder)

    def _visit(self, visit: Visit, session: str, *, is_alone: bool) -> Iterator[str]:
        self.contents.append((session, visit.title))
        again = is_alone and visit.title == self._title
        yield f'<h3 id="scene-{len(self.contents)}">{escape(_("What happened")) if again else escape(visit.title)}</h3>'
        to_draw, pictured, still = _drawn_steps(visit), visit.pictured, None
        for passage in visit.passages:
            caption = f"{passage.title} · {visit.title}" if visit.has_rounds else visit.title
            prelude = passage.prelude if passage is visit.passages[0] else 0
            is_pictured = any(passage is each for each in pictured)
            yield "<ol>"
            for index, (line, working) in enumerate(zip(passage.lines, _workings(passage), strict=True)):
                if visit.has_rounds and index == prelude:
                    yield f"</ol><h4>{escape(passage.title)}</h4><ol>"
                # A passage's own picture also has whatever changed with nothing to tell.
                is_end = is_pictured and line is passage.lines[-1]
                if is_end or still is None or line.step.number in to_draw:
                    to_draw.discard(line.step.number)
                    still = self._renderer.render(passage.end if is_end else line.step, steady=True)
                    self.frames.add(caption, still)
                else:
                    self.frames.repeat(caption)
                tone = self._renderer.tone(line.step, line.outcome.lead)
                yield f'<li class="beat">{_told(line, tone)}{working}</li>'
            yield "</ol>"
            yield self.frames.still(still) if is_pictured and still else ""

    def chapter(self, chapter: Chapter) -> Iterator[str]:
        number = _("Session {number}").format(number=chapter.number)
        yield f'<section><h2>{escape(number)} <time datetime="{chapter.began:%Y-%m-%d}">'
        yield f"{escape(date_words(chapter.began))}</time></h2>"
        yield _opening(chapter)
        for visit in chapter.visits:
            yield from self._visit(
                visit, session_words(chapter.number, chapter.began), is_alone=len(chapter.visits) == 1
            )
        if chapter.best or chapter.worst:
            yield f'<h3>{escape(_("The dice"))}</h3><div class="dice">'
            yield _rolls("best", _("Best rolls"), chapter.best) + _rolls("worst", _("Worst rolls"), chapter.worst)
            yield "</div>"
        yield "</section>"

    def navigation(self) -> str:
        if len(self.contents) < 2:
            return ""
        sessions = groupby(enumerate(self.contents, 1), lambda each: each[1][0])
        items = "".join(
            f"<dt>{escape(session)}</dt>"
            + "".join(f'<dd><a href="#scene-{number}">{escape(title)}</a></dd>' for number, (_same, title) in scenes)
            for session, scenes in sessions
        )
        return f"<details><summary>{escape(_('Scenes'))}</summary><dl>{items}</dl></details>"


def _stage() -> str:
    def button(id: str, label: str, path: str) -> str:
        icon = f'<svg viewBox="0 0 24 24" aria-hidden="true">{path}</svg>'
        return f'<button id="{id}" aria-label="{escape(label)}" title="{escape(label)}">{icon}</button>'

    play = '<path class="go" d="M7 4v16l13-8z"/><path class="halt" d="M6 4h4v16H6zm8 0h4v16h-4z"/>'
    return f"""<aside id="stage">
<div class="bar"><span id="caption"></span>
<button id="status" aria-pressed="false">{escape(_("Status"))}</button>
<button id="working" aria-pressed="false">{escape(_("The dice"))}</button></div>
<div id="panes"><div id="map"><pre></pre><svg class="picture" role="img" aria-labelledby="caption"></svg></div>
<p id="legend" class="legend"></p><div id="side"><pre></pre></div></div>
<div class="bar">{button("play", pgettext("replay", "Play"), play)}
<input id="slider" type="range" min="0" value="0" step="1" aria-label="{escape(_("Step"))}">
{button("back", _("Back"), '<path d="M15 4l-8 8 8 8 2-2-6-6 6-6z"/>')}
{button("next", _("Step"), '<path d="M9 4l8 8-8 8-2-2 6-6-6-6z"/>')}</div>
</aside>"""


def _allowed(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def page(recap: Recap) -> Iterator[str]:
    """Yield the recap as the pieces of one HTML file."""
    body = _Body(recap)
    story = [part for chapter in recap.chapters() for part in body.chapter(chapter) if part]
    css, script = (files(__package__).joinpath(name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    css += "".join(f".s{number}{{{rules}}}" for rules, number in body.frames.styles.items())
    yield f"""<!doctype html>
<html lang="{current_language()}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<meta http-equiv="Content-Security-Policy" \
content="default-src 'none'; img-src data:; style-src {_allowed(css)}; script-src {_allowed(script)}">
<link rel="icon" href="data:,">
<title>{escape(recap.title)}</title>
<style>{css}</style>
</head>
<body>
<header><h1>{escape(recap.title)}</h1><p>{escape(recap.byline)}</p>{body.navigation()}</header>
{_stage()}
<main>
"""
    yield "\n".join(story)
    yield f"""
</main>
{body.frames.as_markup()}
<script id="frames" type="application/json">{body.frames.as_json()}</script>
<script type="module">{script}</script>
</body>
</html>
"""
