"""The steps of a page: what the GM can do from it with one key, such as reading a passage or calling for a roll."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from sw_console.engine.event import GM
from sw_console.engine.notebook import vocabulary
from sw_console.engine.notebook.lookup import Found, linked_page, scene_pages
from sw_console.engine.notebook.markdown import Block, parse, plain_text
from sw_console.engine.notebook.state import LONGEST_TITLE, Notebook, Page, PageKind
from sw_console.engine.notebook.tables import tables_in
from sw_console.engine.notebook.vocabulary import Label, LabelledLine, first_clause, labelled_lines
from sw_console.i18n.text import folded
from sw_console.i18n.translate import N_

_ALIKE = 0.6
"""How much of a step's text must be unchanged for it to keep its tick."""


class StepKind(StrEnum):
    READ = "read"
    HANDOUT = "handout"
    ROLL = "roll"
    TABLE = "table"
    RESERVE = "reserve"
    NEXT = "next"
    DO = "do"


STEP_TITLES = {
    StepKind.READ: N_("Read aloud"),
    StepKind.HANDOUT: N_("Give the handout"),
    StepKind.ROLL: N_("Call for a roll"),
    StepKind.TABLE: N_("Roll the table"),
    StepKind.RESERVE: N_("Bring on"),
    StepKind.NEXT: N_("Go to the scene"),
    StepKind.DO: N_("Give the command"),
}


class Step(NamedTuple):
    kind: StepKind
    subject: str
    """The passage, the roll, the command, or the name of the page, table or reserve."""
    line: int
    """Where it is on its page, from 0. It is past the end for the scene that simply comes next."""
    text: str = ""
    """All that its line says after the label. It is empty for a step that has no line of its own."""
    secret: bool = False
    id: str = ""
    """It stays the same while other parts of the page change."""


def is_read_aloud(block: Block) -> bool:
    """Return whether a block is a passage to read to the players. A stat block may be quoted too, and is not."""
    is_passage = block.kind == "quote" and block.marker in vocabulary.READ_ALOUD_CALLOUTS and bool(block.text)
    return is_passage and len(vocabulary.DICE_CODE.findall(block.text)) < vocabulary.LEAST_CODES


def is_private(block: Block) -> bool:
    """Return whether a block is a callout that is the GM's own, and stays out of a page that is shown."""
    return block.kind == "quote" and block.marker not in vocabulary.READ_ALOUD_CALLOUTS


def passages(page: Page) -> list[Block]:
    """Return the blocks of a page that have any text, which `show` numbers from 1."""
    return [block for block in parse(page.text) if block.text]


def public_text(page: Page) -> str:
    """Return a page as players are shown it: plain text, with no comments, GM's callouts or links' targets."""
    parts: list[str] = []
    group = -1
    for block in passages(page):
        is_title = [line.label for line in labelled_lines([block])] == [Label.TITLE] and "\n" not in block.text
        if not (is_private(block) or is_title):
            parts += ["\n" if block.group == group >= 0 else "\n\n", plain_text(block)]
            group = block.group
    return "".join(parts[1:])


def public_title(page: Page) -> str:
    """Return what players know a scene or a handout as: what its `Title:` line says, or else its own title."""
    line = setting_of(page, Label.TITLE)
    return line.text[:LONGEST_TITLE] if line and line.text else page.title


def _labelled_step(line: LabelledLine) -> Step | None:
    clause = first_clause(line.text)[0]
    if line.label in (Label.ROLL, Label.SECRET_ROLL):
        secret = line.label is Label.SECRET_ROLL or bool(vocabulary.SECRETLY.search(clause))
        roll = " ".join(
            vocabulary.SECRETLY.sub(" ", clause).replace(", ", " ").replace("(", " ").replace(")", " ").split()
        )
        return Step(StepKind.ROLL, roll, line.line, line.text, secret)
    if line.label is Label.TABLE:
        secret = not vocabulary.OPENLY.search(clause)
        return Step(StepKind.TABLE, vocabulary.OPENLY.sub("", line.target), line.line, line.text, secret)
    if line.label in (Label.DO, Label.RESERVE):
        return Step(StepKind(line.label.value), clause, line.line, line.text)
    if line.label in (Label.HANDOUT, Label.NEXT):
        return Step(StepKind(line.label.value), line.target, line.line, line.text)
    return None


def _written_steps(page: Page) -> Iterator[Step]:
    blocks = parse(page.text)
    yield from (Step(StepKind.READ, plain_text(block), block.line) for block in blocks if is_read_aloud(block))
    yield from filter(None, map(_labelled_step, labelled_lines(blocks)))
    for table in tables_in(page.text, page.title):
        if table.names_dice:
            yield Step(StepKind.TABLE, table.name, table.line, secret=True)


def _linked_steps(notebook: Notebook, found: Found, written: Sequence[Step]) -> Iterator[Step]:
    """Yield a step for each handout and scene that the page links to, unless it has a step for it already."""
    kinds = {PageKind.HANDOUT: StepKind.HANDOUT, PageKind.SCENE: StepKind.NEXT}
    named = (linked_page(notebook, step.subject) for step in written if step.kind in kinds.values())
    seen = {found.key, *(each.key for each in named if each)}
    for link in (link for block in parse(found.page.text) for link in block.links):
        other = linked_page(notebook, link.target)
        if other and other.key not in seen and other.page.kind in kinds:
            seen.add(other.key)
            yield Step(kinds[other.page.kind], other.page.title, link.line)
    if found.page.source and not any(step.kind is StepKind.NEXT for step in written):
        order = scene_pages(notebook, found.page.source.adventure)
        following = order[order.index(found) + 1 :] if found in order else []
        if following and following[0].key not in seen:
            yield Step(StepKind.NEXT, following[0].page.title, found.page.text.count("\n") + 1)


def steps_of(notebook: Notebook, found: Found) -> list[Step]:
    """Return a page's steps in their order."""
    written = list(_written_steps(found.page))
    steps, counts = [], Counter[str]()
    for step in sorted([*written, *_linked_steps(notebook, found, written)], key=lambda step: step.line):
        digest = f"{zlib.crc32(f'{step.kind} {folded(step.subject)}'.encode()):08x}"
        counts[digest] += 1
        steps.append(step._replace(id=f"{digest}-{counts[digest]}"))
    return steps


def setting_of(page: Page, label: Label) -> LabelledLine | None:
    """Return a scene's `Map:`, `Title:` or `Party:` line."""
    return next((line for line in labelled_lines(parse(page.text)) if line.label is label), None)


def carried_ticks(notebook: Notebook, key: str, new: Page) -> dict[str, tuple[str, ...]]:
    """Return the notebook's ticks once a page of the GM's is replaced. A step that was only reworded keeps its own."""
    from difflib import SequenceMatcher

    old, ticked = notebook.pages_of(GM).get(key), notebook.ticks.get(key, ())
    if not (old and ticked) or old.text == new.text:
        return notebook.ticks
    before, after = (steps_of(notebook, Found(GM, key, page)) for page in (old, new))
    fresh = [step for step in after if step.id not in {each.id for each in before}]
    for step in before:
        if step.id in ticked and all(each.id != step.id for each in after):
            words = folded(step.subject).split()[:200]
            scored = [
                (SequenceMatcher(None, words, folded(each.subject).split()[:200]).ratio(), each)
                for each in fresh
                if each.kind is step.kind
            ]
            if scored and (best := max(scored))[0] >= (_ALIKE if len(words) > 3 else 0.5):
                ticked = (*ticked, best[1].id)
                fresh.remove(best[1])
    return {**notebook.ticks, key: ticked}
