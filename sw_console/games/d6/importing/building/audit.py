"""The last check on a block: whatever it says and its template lacks becomes a note, and is reported."""

import re
from collections import Counter
from collections.abc import Collection

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.building.weapons import Data
from sw_console.games.d6.importing.notation import CODE, codes_in
from sw_console.games.d6.importing.phrase import tokens_in
from sw_console.games.d6.importing.vocabulary import fold, patterns, plain_words
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.enums import Build, translate_term
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted


def report_unplaced_values(block: Block, placed: Collection[str]) -> None:
    """Report each value that was read, but that the template has no place for, such as a ship's Force Points."""
    for key, line in block.sources.items():
        if key not in placed and block.values.get(key):
            block.note(line)


def _other_classes(block: Block, data: Data) -> dict[str, str]:
    """Return the keys of the vocabulary's `signs` that a template is not of, each with what it is instead."""
    harms = {each.get(key) for each in data["weapons"] for key in ("kind", "harm")}
    others = {kind: _("no weapon is of that kind") for kind in ("ion", "stun") if harms and kind not in harms}
    if block.is_being and not (block.is_species or block.values.get("nature")):
        nature = data["nature"] or "character"
        taken_for = _("its type is taken to be {type}").format(type=translate_term(nature))
        others |= {each: taken_for for each in ("droid", "creature", "character") if nature not in (each, "droid")}
    elif data.get("kind") == Build.VEHICLE:
        others |= {"ground": _("it is taken to fly")} if data["flies"] else {"flying": _("it is taken not to fly")}
    return others


def report_contrary_words(block: Block, data: Data) -> None:
    """Report each word that points to another class than the template's, as `glider` does in a ground vehicle's."""
    text = "\n".join((block.title, block.description, *block.notes, *block.gear))
    for other, instead in _other_classes(block, data).items():
        if found := patterns("signs")[other].search(fold(text)):
            said = quoted(text[found.start() : found.end()].strip(": "))
            block.assume(None, _("It says {text}, but {reading}.").format(text=said, reading=instead))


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
