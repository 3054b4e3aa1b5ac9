"""The present scene's page as a list to move through, in which each prepared step can be taken."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sw_console.engine.notebook import vocabulary
from sw_console.engine.notebook.lookup import Found, linked_page, scene_of
from sw_console.engine.notebook.markdown import Block, Piece, Text, lines_of, marked_text, text_of
from sw_console.engine.notebook.state import Notebook
from sw_console.engine.notebook.steps import STEP_TITLES, Step, StepKind, is_private, passages, setting_of, steps_of
from sw_console.engine.notebook.vocabulary import Label, labelled_lines
from sw_console.engine.state import Campaign
from sw_console.i18n.text import folded
from sw_console.i18n.translate import _
from sw_console.present.intents import Action, do
from sw_console.present.text import Line, Span, wrapped


class Entry(NamedTuple):
    """A step, or some of the GM's own text."""

    line: int
    spans: Sequence[Span]
    step: Step | None = None
    passage: int = 0
    """For text, its number for `show`."""
    has_gap: bool = True
    """An empty line comes before it."""


def _spans(pieces: Text, style: str) -> list[Span]:
    """Return text with its links underlined, and with the lines that were only wrapped in the file joined."""
    spans = []
    for piece, following in zip(pieces, (*pieces[1:], Piece("")), strict=True):
        text = " " if piece.text == "\n" and (following.text[:1].islower() or following.target) else piece.text
        spans.append(
            Span(text, f"{style} underline", do("follow_link", piece.target)) if piece.target else Span(text, style)
        )
    return spans


def _step_entry(step: Step) -> Entry:
    if step.kind is StepKind.READ:
        return Entry(step.line, [Span(_(STEP_TITLES[step.kind]) + "\n", "key"), Span(step.subject, "hint")], step)
    secretly = step.kind is StepKind.ROLL and step.secret and not vocabulary.SECRETLY.search(step.text)
    text = (step.text or step.subject) + (f" ({_('in secret')})" if secretly else "")
    return Entry(step.line, [Span(_(STEP_TITLES[step.kind]) + " ", "key"), Span(text)], step)


def _text_entry(block: Block, number: int, steps: Sequence[Step]) -> Iterator[Entry]:
    """Yield what a block says besides its steps and its settings."""
    if any(step.kind is StepKind.READ and step.line == block.line for step in steps) and block.kind == "quote":
        return
    hidden = {step.line for step in steps if step.text}
    settings = (each for each in labelled_lines([block]) if each.label in (Label.MAP, Label.PARTY))
    hidden |= {each.line for each in settings if " " not in each.text}
    kept = tuple(piece for line in lines_of(marked_text(block)) if line[0].line not in hidden for piece in line)
    while kept and kept[-1].text.isspace():
        kept = kept[:-1]
    if text_of(kept):
        style = "title" if block.kind == "heading" else "secret" if is_private(block) else ""
        yield Entry(kept[0].line, _spans(kept, style), passage=number, has_gap=block.group in (-1, block.line))


def entries_of(notebook: Notebook, found: Found) -> list[Entry]:
    """Return a page's text and steps in their order. A table's step comes before its rows."""
    steps = steps_of(notebook, found)
    texts = [
        entry for number, block in enumerate(passages(found.page), 1) for entry in _text_entry(block, number, steps)
    ]

    def order(entry: Entry) -> tuple[int, int]:
        return entry.line, 0 if entry.step and entry.step.kind is StepKind.TABLE else 2 if entry.step else 1

    return sorted([*texts, *map(_step_entry, steps)], key=order)


def asks_who(view: Campaign, step: Step) -> bool:
    """Return whether a step leads to a scene that is yet to begin, and that only some of the party go to."""
    found = linked_page(view.notebook, step.subject) if step.kind is StepKind.NEXT else None
    line = setting_of(found.page, Label.PARTY) if found and not scene_of(view, found.key) else None
    return line is not None and folded(line.target) in vocabulary.CHOOSE


def entry_lines(entry: Entry, width: int, *, chosen: bool, used: bool, click: Action) -> list[Line]:
    """Return an entry's lines, with a box to tick if it is a step, and a bar beside it if it is the chosen one."""
    box = [Span("[x] " if used else "[ ] ", "good" if used else "key")] if entry.step else []
    spans = [*box, *(span._replace(style="dim") if used else span for span in entry.spans)]
    if chosen and entry.step:
        spans[1] = spans[1]._replace(style="key chosen")
    bar = Span(">" if chosen else " ", "key")
    rows = wrapped([span._replace(click=span.click or click) for span in spans], width - 1, 4 if entry.step else 0)
    return [[bar if index == 0 or not chosen else Span("│", "key"), *row] for index, row in enumerate(rows)]
