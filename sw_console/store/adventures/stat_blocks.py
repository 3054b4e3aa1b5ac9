"""Finding the stat blocks among an adventure's prose, for its game's importer to read."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sw_console.engine.notebook.markdown import Block
from sw_console.engine.notebook.vocabulary import DICE_CODE, LEAST_CODES, labelled_lines
from sw_console.store.adventures.sections import MarkdownFile, Section

_FIELD = re.compile(r"[^\W\d][\w /()-]{0,30}:")
_LONGEST_NAME = 60


class StatBlock(NamedTuple):
    heading: str
    """It names the template, unless the text does."""
    line: int
    """Where the text starts in its file, from 1."""
    text: str


def _is_statistics(block: Block) -> bool:
    """Return whether a block could be part of a stat block. A sentence that only mentions dice is not."""
    text = block.text
    if labelled_lines([block]):
        return False
    has_many_codes = len(DICE_CODE.findall(text)) * 12 >= len(text.split()) > 0
    return block.kind == "code" or has_many_codes or bool(_FIELD.match(text.partition("\n")[2]) or _FIELD.match(text))


def _is_name(block: Block) -> bool:
    return block.kind == "paragraph" and len(block.text) <= _LONGEST_NAME and not block.text.endswith((".", ":"))


def _runs(blocks: Sequence[Block]) -> Iterator[range]:
    """Yield the indexes of each run of blocks that look like statistics, with any name just above it."""
    start = None
    for index, block in enumerate([*blocks, None]):
        fits = block is not None and _is_statistics(block)
        is_alone = block is not None and (block.kind == "code" or blocks[index - 1].kind == "code")
        if start is not None and (not fits or is_alone):
            has_name = start > 0 and _is_name(blocks[start - 1]) and not _is_statistics(blocks[start - 1])
            yield range(start - has_name, index)
            start = None
        if fits and start is None:
            start = index


def _in_section(file: MarkdownFile, section: Section) -> Iterator[StatBlock]:
    blocks = section.blocks
    for run in _runs(blocks):
        end = section.children[0].start if section.children else section.end
        first, stop = blocks[run.start].line, blocks[run.stop].line if run.stop < len(blocks) else end
        text = re.sub(r"(?m)^(?:> ?|```.*|~~~.*)", "", "\n".join(file.lines[first:stop]))
        if len(DICE_CODE.findall(text)) >= LEAST_CODES:
            yield StatBlock(section.title.rpartition(": ")[2], first + 1, text)


def stat_blocks_in(file: MarkdownFile) -> Iterator[StatBlock]:
    """Yield each part of a file that may hold stat blocks."""
    for section in file.root.walk():
        yield from _in_section(file, section)
