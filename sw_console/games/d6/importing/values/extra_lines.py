"""Lines that give no value that the reader knows. Most are notes, but one that looks like a missed value is not."""

import re

from sw_console.games.d6.compendium.catalog import BOOK
from sw_console.games.d6.compendium.equipment import ArmorEntry
from sw_console.games.d6.compendium.weapons import WeaponEntry
from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.fields.field import BEING_CORE, CORE, CRAFT_CORE, OF_WEAPON, SENSORS
from sw_console.games.d6.importing.fields.slips import nearest_label
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import goods_called
from sw_console.games.d6.importing.notation import NUMBER, has_code, hide_brackets, split_brackets
from sw_console.games.d6.importing.vocabulary import fold, labels, spellings, words
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

_WORDS_OF_PROSE = 9
_MOST_ITEMS = 10
_NEEDED = CORE | {"move", "atmosphere", "shields", "hyperdrive", "backup", "scale", "range", "damage", *SENSORS}
"""The labels whose misspelling would lose a value."""
_LABELLED = re.compile(r"(?P<label>[^\W\d][\w '()./-]{1,40}):(?P<number> ?[x+]?\d)?")
_LABELLED_NUMBER = re.compile(rf"[^:\d]{{2,30}}: {NUMBER}(?:$|[,;] | \()")
"""`Wealth: 500`, with no unit to show that it is no value of the game's."""
_SUM_OF_CREDITS = re.compile(rf"\d[^\d]{{0,30}}\b{words('currency')}|{spellings('credits')}\W{{1,3}}\d")


def _missing_label_like(block: Block, label: str) -> str | None:
    """Return the label of a needed value that the block lacks, if an unknown label may have been meant as it."""
    missing = _NEEDED - block.keys - (CRAFT_CORE if block.is_being else BEING_CORE)
    if block.keys & {"hull", "body"}:
        missing -= {"hull", "body"}
    if "space" in block.keys:
        missing -= {"move"}
    candidates = (nearest_label(label, 0.75), *label.split())
    return next((each for each in candidates if each and len(each) > 3 and labels().get(each) in missing), None)


def _is_prose(block: Block, line: Line) -> bool:
    """Return whether a line is a sentence, or goes on with the sentence of the last note."""
    goes_on = bool(block.notes) and line.text[0].islower() and block.notes[-1].count(" ") >= _WORDS_OF_PROSE
    return goes_on or line.text.count(" ") >= _WORDS_OF_PROSE


def _names_a_thing(text: str) -> bool:
    """Return whether an item of a line is a power, a weapon or an armor of the compendium's."""
    items = [item.strip() for item in re.split("[:,;.]", split_brackets(text)[0])[:_MOST_ITEMS]]
    return any(
        BOOK.find("power", item) or isinstance(goods_called(item), WeaponEntry | ArmorEntry) for item in items if item
    )


def mentions_credits(text: str) -> bool:
    return _SUM_OF_CREDITS.search(fold(text)) is not None


def read_extra_line(block: Block, line: Line) -> None:
    """Keep a line as a note, or report it as not understood if it looks like a value that was missed."""
    line = line.with_text(line.text.strip(" ,;"))
    found = _LABELLED.match(line.text)
    label = fold(found["label"]) if found and found["number"] else ""
    if labels().get(label) in _NEEDED | OF_WEAPON - {"difficulty", "ammo"}:
        block.unread(line)
    elif found and label and (near := _missing_label_like(block, label)):
        message = _("There is no label {name}.").format(name=quoted(found["label"]))
        block.unread(line, message + " " + _("Did you mean {name}?").format(name=quoted(near)))
    elif not found and has_code(hide_brackets(line.text)) and not _is_prose(block, line):
        block.unread(line)
    elif line.text.strip(".:-"):
        is_reported = block.keep(line)
        may_matter = mentions_credits(line.text) or _LABELLED_NUMBER.match(line.text) or _names_a_thing(line.text)
        if block.is_being and may_matter and not is_reported:
            block.note(line)
