"""Splitting the fields of a text into its stat blocks."""

from itertools import pairwise

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.fields.field import BEING_CORE, CORE, CRAFT_CORE, HEADS, OF_WEAPON, Field
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import CODE
from sw_console.games.d6.importing.vocabulary import fold, patterns, verbose
from sw_console.games.d6.translation import _

_LISTS = {"weapons", "equipment", "special", "prose"}
_LONGEST_TITLE = 90
_WORDS_OF_A_SENTENCE = 6
_MOST_LINES_OF_AN_INTRO = 3
_MOST_OF_A_VARIANT = 2
_BEFORE_CORE = {"scale", "length", "width", "skill", "crew", "crew_skill", "hyperdrive", "backup", "nav_computer"}
"""A craft's labels that come before those which show that it is one."""
_A_VALUE = verbose(
    rf"""
    (?<!^) {CODE} (?!\.\s)                  # a code, unless it is a number such as that of "Part 5D. Walkers"
  | ^ {CODE} (?![ -][a-z\d].*droid)         # and unless it starts a model's name, as in "3D-4X droid"
  | :\s\S
    """
)


def is_title(line: Line) -> bool:
    """Return whether a line could be a block's title: short, with no value, and no sentence."""
    is_sentence = line.text.endswith((".", ",")) and line.text.count(" ") >= _WORDS_OF_A_SENTENCE
    has_value = _A_VALUE.search(fold(line.text)) and not line.heading
    return len(line.text) <= _LONGEST_TITLE and not is_sentence and not has_value and any(map(str.isalpha, line.text))


def _is_headline(line: Line) -> bool:
    """Return whether a line could be a title, and is set off as one."""
    return (line.heading or (line.gap and not line.opens)) and is_title(line)


def _core(fields: list[Field]) -> set[str]:
    """Return the keys that show what some fields describe. A Body Strength counts as a Hull."""
    return {"hull" if each.key == "body" else each.key for each in fields} & CORE


def _is_being(core: set[str]) -> bool:
    return bool(core & BEING_CORE)


# Where a block could begin


def _could_start_block(each: Field, previous: Field, core: set[str], has_ended: bool) -> bool:
    """Return whether a field could start a block, after one that has the labels `core` and perhaps its last ones."""
    if each.key in HEADS or _core([each]) & core:
        return True
    if each.key not in CORE:
        return False
    is_other_kind = (each.key in BEING_CORE) != _is_being(core)
    starts_again = has_ended and each.key in ("dexterity", "all_stats")
    return is_other_kind or starts_again or any(_is_headline(line) for line in previous.lines[1:])


def _runs(fields: list[Field]) -> list[list[Field]]:
    """Split fields wherever a new block could begin."""
    runs: list[list[Field]] = [[]]
    core: set[str] = set()
    has_ended = False
    for each in fields:
        if core and _could_start_block(each, runs[-1][-1], core, has_ended):
            runs.append([])
            core, has_ended = set(), False
        has_ended |= bool(core) and each.key in ("move", "equipment")
        runs[-1].append(each)
        core |= _core([each])
    return runs


def _continues_block(known: set[str], last: Field, run: list[Field]) -> bool:
    """Return whether a run belongs to the last block, as too little for one, a variant, or what that lacks."""
    core = _core(run)
    if not core or (len(core) == 1 and run[0].key not in HEADS and core != {"all_stats"}):
        return True
    if last.key == "prose" and not run[0].starts_line and core < known and len(core) <= _MOST_OF_A_VARIANT:
        return True
    if run[0].key in ("name", "craft") or "all_stats" in core | known:
        return False
    return _is_being(core) == _is_being(known) and not core & known


def _is_own_brain(earlier: list[Field], run: list[Field], intro: list[Line]) -> bool:
    """Return whether attributes and a craft's values, with no title between them, describe one droid craft."""
    keys = {each.key for each in earlier}
    if intro or run[0].key in HEADS or (keys & BEING_CORE and keys & CRAFT_CORE):
        return False
    if keys & BEING_CORE:
        return "craft" in keys or not keys & {"move", "equipment", "strength"}
    is_stray_hull = keys - HEADS - {"note"} <= {"hull", "body"}
    return is_stray_hull or not any(each.key in ("move", "equipment", "all_stats") for each in run)


# What the end of one block holds of the next


def _start_of_intro(lines: list[Line], following: Field) -> int | None:
    """Return the index of the first of a field's lines that leads into the next block, or None if none does."""
    spare = range(1, len(lines))
    after_gaps = [index for index in spare if lines[index].gap]
    if not spare:
        return None
    if not following.starts_line:  # the next block is a paragraph, which starts with its name
        is_near = after_gaps and len(lines) - after_gaps[-1] <= _MOST_LINES_OF_AN_INTRO
        return after_gaps[-1] if is_near else spare[-1]
    headings = [index for index in spare if lines[index].heading]
    titles = [index for index in after_gaps if is_title(lines[index]) and not lines[index].opens]
    if headings or titles:
        return (headings or titles)[-1]
    return spare[-1] if is_title(lines[-1]) and following.key != "name" else None


def _take_intro(last: Field, following: Field) -> list[Line]:
    """Remove and return the lines at the end of one block that lead into the next."""
    start = _start_of_intro(last.lines, following)
    if start is None:
        return []
    intro, last.lines = last.lines[start:], last.lines[:start]
    return intro


def _start_of_next_block(earlier: list[Field], is_owned_craft: bool) -> int:
    """Return the index of the first of a block's last fields that belongs to the next one."""
    back = len(earlier) - 1
    while back and earlier[back].key not in OF_WEAPON | _LISTS and len(earlier[back].lines) == 1:
        back -= 1
    if len(earlier[back].lines) > 1 and _is_headline(earlier[back].lines[-1]) and _core(earlier[: back + 1]):
        return back + 1
    if not is_owned_craft:
        return len(earlier)
    last_own = max(index for index, each in enumerate(earlier) if each.key not in _BEFORE_CORE | {"note"})
    of_craft = (index for index in range(last_own + 1, len(earlier)) if earlier[index].key in _BEFORE_CORE)
    return next(of_craft, len(earlier))


def _take_last_sentence(last: Field) -> list[Line]:
    """Remove and return the words that end a field and name a craft, in a paragraph that goes on to that craft."""
    line = last.lines[-1]
    before, stop, name = line.text.rstrip(" .").rpartition(". ")
    if not (stop and is_title(line.with_text(name))):
        return []
    last.lines[-1] = line.with_text(before)
    return [line.with_text(name)]


# The blocks


def _weapon_blocks(intro: list[Line], fields: list[Field]) -> list[Block]:
    """Return a block for each weapon of a text that has no being and no craft."""
    blocks = [Block([], intro)]
    seen: set[str] = set()
    for each in fields:
        if "damage" in seen and (each.key in seen - {"note", "prose"} or each.key in HEADS):
            blocks.append(Block([], _take_intro(blocks[-1].fields[-1], each)))
            seen = set()
        blocks[-1].fields.append(each)
        seen.add(each.key)
    return blocks if all(each.is_weapon for each in blocks) else []


def _report_possible_variant(last: Block, block: Block) -> None:
    """Report a block that gives only some of the last one's values, or has a title such as `Refit`."""
    title = " ".join(line.text for line in block.intro)
    lacks_some = _core(block.fields) < _core(last.fields) or "scale" in last.keys - block.keys
    is_partial = block.keys < last.keys and lacks_some and not block.is_being
    if is_partial or (patterns("signs")["variant"].search(fold(title)) and len(block.keys) < len(last.keys)):
        block.assume(None, _("It may be a variant of the one before, but it takes none of its values."))


def blocks_in(fields: list[Field]) -> list[Block]:
    """Split the fields of a text into its stat blocks. The first field is what comes before any label."""
    if not fields:
        return []
    intro = [line for line in fields[0].lines if line.text]
    if not _core(fields):
        return _weapon_blocks(intro, fields[1:])
    first, *others = _runs(fields[1:])
    blocks, known = [Block(first, intro)], _core(first)
    for run in others:
        earlier = blocks[-1].fields
        if not _continues_block(known, earlier[-1], run):
            is_other_kind = _is_being(known) != _is_being(_core(run))
            is_owned_craft = is_other_kind and _is_being(known) and run[0].key not in HEADS
            start = _start_of_next_block(earlier, is_owned_craft)
            run[:0], earlier[start:] = earlier[start:], []
            intro = _take_intro(earlier[-1], run[0])
            if is_owned_craft and not intro and not run[0].starts_line:
                intro = _take_last_sentence(earlier[-1])
            if not (is_other_kind and _is_own_brain(earlier, run, intro)):
                blocks.append(Block(run, intro))
                known = _core(run)
                continue
        earlier += run
        known |= _core(run)
    for last, block in pairwise(blocks):
        _report_possible_variant(last, block)
    return blocks
