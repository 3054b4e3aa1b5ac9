"""Taking a text of stat blocks through each step of the reader, within its limits."""

import re

from sw_console.engine.scenarios.importer_api import Remark
from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.blocks.splitting import blocks_in
from sw_console.games.d6.importing.fields.scanner import fields_in
from sw_console.games.d6.importing.fields.slips import without_slips
from sw_console.games.d6.importing.lines.plain_lines import plain_lines
from sw_console.games.d6.importing.lines.web_sheets import in_reading_order
from sw_console.games.d6.importing.notation import CODE
from sw_console.games.d6.importing.values.dispatch import read_block
from sw_console.games.d6.importing.vocabulary import fold, patterns
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

LONGEST_TEXT = 1_000_000
LONGEST_LINE = 20_000
MOST_LINES = 40_000
MOST_BLOCKS = 1_000
_LANGUAGES = (N_("French"), N_("German"), N_("Italian"), N_("Portuguese"), N_("Polish"))
"""The keys of the vocabulary's `languages`, for translation."""


def too_many_blocks() -> ValueError:
    return ValueError(_("A text can have {most} stat blocks at most. Split it.").format(most=MOST_BLOCKS))


def require_size(text: str) -> None:
    """Raise ValueError if a text has too many characters or lines."""
    if len(text) > LONGEST_TEXT or text.count("\n") > MOST_LINES:
        message = _("Stat blocks can have {most} characters and {lines} lines at most. Split the text.")
        raise ValueError(message.format(most=LONGEST_TEXT, lines=MOST_LINES))


def _require_short_lines(text: str) -> None:
    for number, source in enumerate(re.split(r"\r+\n?|\n", text), 1):
        if len(source) > LONGEST_LINE:
            message = _("Line {number} is longer than the limit of {most} characters.")
            raise ValueError(message.format(number=number, most=LONGEST_LINE))


def _require_known_language(text: str) -> None:
    """Raise ValueError if a text's dice have the labels of a language that is not read."""
    labelled = set(re.findall(rf"([a-z]{{4,25}}) ?:? ?{CODE}", fold(text)))
    counts = {
        name: sum(bool(each.fullmatch(word)) for word in labelled) for name, each in patterns("languages").items()
    }
    language = max(counts, key=counts.__getitem__)
    if counts[language] > 1:
        message = _("It seems to be in {language}. Stat blocks are read in English and Spanish: translate its labels.")
        raise ValueError(message.format(language=_(language)))


def _hand_out(remarks: list[Remark], blocks: list[Block]) -> None:
    """Give each remark, of a list in the order of the lines, to the block that its line is in."""
    for block in reversed(blocks):
        start = (block.intro or block.fields[0].lines)[0].number if block is not blocks[0] else 0
        while remarks and remarks[-1].line >= start:
            block.remarks.append(remarks.pop())


def read_blocks(text: str) -> list[Block]:
    """Return what each stat block of a text states. Raise ValueError past a limit, or for another language."""
    require_size(text)
    _require_known_language(text)
    _require_short_lines(text)
    lines = in_reading_order(plain_lines(text))
    lines, corrections = without_slips(lines)
    blocks = blocks_in(fields_in(lines))
    if len(blocks) > MOST_BLOCKS:
        raise too_many_blocks()
    _hand_out(corrections, blocks)
    for block in blocks:
        read_block(block)
    return blocks
