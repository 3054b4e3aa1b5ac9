"""The recap in Markdown, using only what forums and chats agree on: headings, lists, quotes and code blocks."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

from sw_console.engine.seats.roles import players_sides
from sw_console.export.chat_messages import BREAK, messages
from sw_console.export.highlights import NotableRoll, Point
from sw_console.export.recap import Chapter, Recap, Visit
from sw_console.export.still import Still, StillRenderer, text_of
from sw_console.export.story import RecapLine
from sw_console.export.text_tables import aligned, lines_and_tables
from sw_console.i18n.translate import _
from sw_console.store.journal.sessions import session_words

_MARKUP = re.compile(r"[\\`*_\[\]|~#@$<>]|^[-+=]|(?<=\w):(?=//)|&(?=#?\w+;)|:(?=[\w+-]+:)")
_NUMBERED = re.compile(r"^(\d+)([.)])")
_MENTION = re.compile(r"@(?=everyone|here)")
_TAG = re.compile(r"<(?=[/!?]?[A-Za-z]{2})")
_MOST_TRACKER_LINES = 12
_LONGEST_PIECE = 400
"""Characters between two places where a line can be broken. Once escaped, they still fit a message."""


def _pieces(text: str, emphasis: str = "") -> str:
    """Return one line that stays text, with a BREAK wherever a message may end."""
    text = " ".join(text.split())
    pieces = textwrap.wrap(text, _LONGEST_PIECE, break_on_hyphens=False) if len(text) > _LONGEST_PIECE else [text]
    return BREAK.join(f"{emphasis}{escaped(piece)}{emphasis}" for piece in pieces if piece)


def escaped(text: str) -> str:
    """Return one line that stays text. CommonMark and Discord both honour a backslash, but only one knows entities."""
    text = _MENTION.sub("@\N{ZERO WIDTH SPACE}", " ".join(text.split()))  # a backslash does not stop a mention
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def _fenced(text: str) -> str:
    """Return a code block. Nothing can be escaped there, so a fence or a tag gets a look-alike."""
    text = _TAG.sub("\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}", text)
    text = re.sub("`{2,}", lambda run: "'" * len(run[0]), text)
    return f"```text\n{text}\n```" if text else ""


def _quotes(text: str, lead: str = "") -> Iterator[str]:
    """Yield a quote for each line, since Discord shows the `>` of an empty line within one.

    A table becomes a code block, since chats have no tables.
    """
    if title := _pieces(lead, "**"):
        yield f"> {title}"
    for part in lines_and_tables(text):
        if not isinstance(part, str):
            yield _fenced(_MENTION.sub("@\N{ZERO WIDTH SPACE}", aligned(part)))
        elif line := _pieces(part):
            yield f"> {line}"


def _code(still: Still, *, with_tracker: bool) -> str:
    """Return a still as a code block, in which one list says who is who."""
    has_room = with_tracker and still.map and len(still.side) <= _MOST_TRACKER_LINES
    figures = still.side if has_room else still.key_lines
    parts = ([*still.map, *still.legend_lines(with_figures=not figures), *still.trail_lines], figures)
    return _fenced("\n\n".join("\n".join(map(text_of, lines)) for lines in parts if lines))


def _sentence(told: RecapLine) -> str:
    if told.voice == "speech" and told.lead.strip():
        return f"{_pieces(f'{told.lead}:', '**')}{BREAK}“{_pieces(told.text)}”"
    if told.voice != "action":
        return _pieces(told.text, "*")
    return _pieces(told.text, "**" if told.is_major else "")


def _account(lines: Sequence[RecapLine]) -> Iterator[str]:
    for is_passage, run in groupby(lines, lambda told: told.voice == "passage"):
        if is_passage:
            yield from (quote for told in run for quote in _quotes(told.text, told.lead))
        else:
            yield "\n".join(f"- {_sentence(told)}" for told in run)


def _point(point: Point) -> str:
    label, lines = _pieces(f"{point.label}:", "*"), [_pieces(line) for line in point.text.splitlines()]
    return f"- {label}{BREAK}{lines[0]}" if len(lines) == 1 else "\n  - ".join((f"- {label}", *lines))


def _opening(chapter: Chapter, depth: int) -> Iterator[str]:
    if opening := chapter.opening:
        yield f"{'#' * depth} {_('Where things stand')}"
    for visit, points in opening:
        yield _pieces(visit.title, "**") if len(chapter.visits) > 1 else ""
        yield from map(_pieces, visit.summary.splitlines())
        yield "\n".join(map(_point, points))


def _visit(visit: Visit, renderer: StillRenderer, depth: int) -> Iterator[str]:
    yield f"{'#' * depth} {_pieces(visit.title)}"
    pictured, scene = visit.pictured, visit.end.view.scene
    is_standing_told = bool(visit.end.game.standing(scene.state, players_sides(scene)))
    for passage in visit.passages:
        prelude = passage.prelude if passage is visit.passages[0] else 0
        yield from _account(passage.lines[:prelude])
        if visit.has_rounds and passage.lines[prelude:]:
            yield f"**{escaped(passage.title)}**" if depth > 2 else f"### {escaped(passage.title)}"
        yield from _account(passage.lines[prelude:])
        if any(passage is each for each in pictured):
            yield _code(renderer.render(passage.end), with_tracker=not is_standing_told)


def _rolls(title: str, rolls: Sequence[NotableRoll]) -> Iterator[str]:
    if rolls:
        yield f"**{title}**"
        yield "\n".join(
            f"- {_pieces(each.roller, '**')}, {escaped(each.odds)}.{BREAK}{_pieces(each.text)}" for each in rolls
        )


def _chapter(chapter: Chapter, renderer: StillRenderer, depth: int) -> Iterator[str]:
    yield from _opening(chapter, depth)
    for visit in chapter.visits:
        yield from _visit(visit, renderer, depth)
    if chapter.best or chapter.worst:
        yield f"{'#' * depth} {_('The dice')}"
        yield from _rolls(_("Best rolls"), chapter.best)
        yield from _rolls(_("Worst rolls"), chapter.worst)


def _blocks(recap: Recap) -> Iterator[str]:
    """Yield the recap's blocks. Chats know three levels of heading, so a single session gets no heading."""
    yield f"# {_pieces(recap.title)}"
    renderer, single = StillRenderer(recap.adapter, is_story=True), recap.is_one_session
    if not single:
        yield _pieces(recap.byline, "*")
    for chapter in recap.chapters():
        if [visit.title for visit in chapter.visits] == [recap.title]:
            chapter.visits[0].title = _("What happened")  # it would only say the title again
        heading = session_words(chapter.number, chapter.began)
        yield _pieces(f"{heading} · {recap.byline}", "*") if single else f"## {heading}"
        yield from _chapter(chapter, renderer, 2 if single else 3)


def markdown(recap: Recap) -> Iterator[str]:
    """Yield the recap as one document."""
    for index, block in enumerate(filter(None, _blocks(recap))):
        text = block.replace(BREAK, " ")
        yield f"\n{text}\n" if index else f"{text}\n"


def markdown_messages(recap: Recap) -> Iterator[str]:
    """Yield the recap as messages for a chat, each after a comment line that numbers it."""
    found = list(messages(filter(None, _blocks(recap))))
    for number, message in enumerate(found, 1):
        text = f"<!-- {number}/{len(found)} -->\n\n{message}\n"
        yield f"\n{text}" if number > 1 else text
