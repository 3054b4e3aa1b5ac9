"""The last check on a block: whatever it says and its template lacks becomes a note, and is reported."""

import re
from collections import Counter
from collections.abc import Collection

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.notation import CODE, codes_in
from sw_console.games.d6.importing.phrase import tokens_in
from sw_console.games.d6.importing.vocabulary import fold, plain_words
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.translation import _


def report_unplaced_values(block: Block, placed: Collection[str]) -> None:
    """Report each value that was read, but that the template has no place for, such as a ship's Force Points."""
    for key, line in block.sources.items():
        if key not in placed and block.values.get(key):
            block.note(line)


def _words_and_codes(text: str) -> tuple[set[str], Counter[Code]]:
    return set(tokens_in(re.sub(CODE, " ", fold(text)))), Counter(codes_in(text))


def report_unused_text(block: Block) -> None:
    """Report each line with a word, a number or a code that no reader accounted for, and that is in no note.

    The readers should leave none. This keeps a slip of theirs from being a silent one.
    """
    accounted = [block.title, *block.understood, *block.notes, *block.gear, *(each.text for each in block.remarks)]
    known_words, known_codes = _words_and_codes("\n".join(accounted))
    known_words |= plain_words("list")
    for line in block.original:
        its_words, its_codes = _words_and_codes(line.text)
        if its_words - known_words or its_codes - known_codes:
            block.note(line, _("Some of it may not have been read, so it is kept as a note."))
        known_codes.subtract(its_codes & known_codes)
