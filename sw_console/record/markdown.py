"""The recap in Markdown, using only what forums and chats agree on: headings, lists, quotes and code blocks."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from sw_console.core.words import _
from sw_console.record.sketch import Sketch, Sketcher, text_of
from sw_console.record.story import Chapter, Roll, Telling, Told, Visit, paragraphs
from sw_console.store.sessions import session_words

_MARKUP = re.compile(r"[\\`*_\[\]|~#@$]|^[-+=]|(?<=\w):(?=//)")
_NUMBERED = re.compile(r"^(\d+)([.)])")
_ENTITY = re.compile(r"&(?=#?\w+;)")
_TAG = re.compile(r"<(?=[/!?]?[A-Za-z]{2})")
_MOST_SIDE_LINES = 30
"""A longer list, after every round, would bury the story."""


def escaped(text: str) -> str:
    """One line that stays text. Angle brackets become entities, as not every dialect honours a backslash there."""
    text = _ENTITY.sub("&amp;", " ".join(text.split())).replace("<", "&lt;").replace(">", "&gt;")
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def _quote(text: str, lead: str = "") -> str:
    lines = [f"**{escaped(lead)}**"] * bool(lead.strip()) + [
        escaped(line) for line in text.splitlines() if line.strip()
    ]
    return "\n>\n".join(f"> {line}" for line in lines)


def _code(sketch: Sketch) -> str:
    """Nothing can be escaped in here, so what would end the block or pass for a tag gets a look-alike."""
    side = sketch.side if len(sketch.side) <= _MOST_SIDE_LINES else ()
    parts = ([*sketch.map, *sketch.legend_lines], side)
    text = "\n\n".join("\n".join(map(text_of, lines)) for lines in parts if lines)
    text = re.sub(
        "`{2,}", lambda run: "'" * len(run[0]), _TAG.sub("\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}", text)
    )
    return f"```text\n{text}\n```" if text else ""


def _sentence(told: Told) -> str:
    text = escaped(told.text)
    if told.voice == "speech" and told.lead.strip():
        return f"**{escaped(told.lead)}:** “{text}”"
    if told.voice != "deed":
        return f"*{text}*"
    return f"**{text}**" if told.tone in ("bad", "title") else text


def _account(found: Sequence[list[Told]]) -> Iterator[str]:
    for is_passage, run in groupby(found, lambda told: told[0].voice == "passage"):
        if is_passage:
            yield from (_quote(told.text, told.lead) for (told,) in run)
        else:
            yield "\n".join(f"- {' '.join(map(_sentence, told))}" for told in run)


def _visit(visit: Visit, sketcher: Sketcher, depth: int) -> Iterator[str]:
    yield f"{'#' * depth} {escaped(visit.title)}" * bool(visit.title)
    yield from map(escaped, visit.summary.splitlines())
    for round in visit.rounds:
        prelude = round.prelude if round is visit.rounds[0] else 0
        yield from _account(paragraphs(round.beats[:prelude]))
        if len(visit.rounds) > 1 and round.beats[prelude:]:
            yield f"**{escaped(round.title)}**" if depth > 2 else f"### {escaped(round.title)}"
        yield from _account(paragraphs(round.beats[prelude:]))
        sketch = sketcher.sketch(round.end)
        yield _code(sketch) if sketch.map or len(visit.rounds) > 1 else ""  # with neither, it is only a list of names


def _rolls(title: str, rolls: Sequence[Roll]) -> Iterator[str]:
    if rolls:
        yield f"**{title}**"
        yield "\n".join(f"- **{escaped(each.roller)}**, {escaped(each.odds)}. {escaped(each.text)}" for each in rolls)


def _chapter(chapter: Chapter, sketcher: Sketcher, depth: int) -> Iterator[str]:
    for visit in chapter.visits:
        yield from _visit(visit, sketcher, depth)
    if chapter.best or chapter.worst:
        yield f"{'#' * depth} {_('The dice')}"
        yield from _rolls(_("Best rolls"), chapter.best)
        yield from _rolls(_("Worst rolls"), chapter.worst)


def _blocks(telling: Telling) -> Iterator[str]:
    """Chats know three levels of heading, so one session takes none of them for itself."""
    yield f"# {escaped(telling.title)}"
    sketcher, single = Sketcher(), telling.is_one_session
    if not single:
        yield f"*{escaped(telling.byline)}*"
    for chapter in telling.chapters():
        if [visit.title for visit in chapter.visits] == [telling.title]:
            chapter.visits[0].title = ""  # it would only say the title again
        heading = session_words(chapter.number, chapter.began)
        yield f"*{heading} · {escaped(telling.byline)}*" if single else f"## {heading}"
        yield from _chapter(chapter, sketcher, 2 if single else 3)


def markdown(telling: Telling) -> Iterator[str]:
    for index, block in enumerate(filter(None, _blocks(telling))):
        yield f"\n{block}\n" if index else f"{block}\n"
