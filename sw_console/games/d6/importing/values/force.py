"""Reading the Force's skills and powers, which blocks put under any label or none."""

import re

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.fields.field import Field
from sw_console.games.d6.importing.lines.line import Line, joined
from sw_console.games.d6.importing.matching import power_called, skill_called
from sw_console.games.d6.importing.notation import (
    CODE,
    PIPS_ALONE,
    code_of,
    has_code,
    hide_brackets,
    split_brackets,
    split_outside,
)
from sw_console.games.d6.importing.phrase import Phrase, tokens_in
from sw_console.games.d6.importing.vocabulary import is_all, mentions, names_a_weapon, verbose, words
from sw_console.games.d6.translation import _

_WORDS_OF_PROSE = 13
_FORCE_SKILL = verbose(
    rf"""
    (?: ^ | (?<=[,;.:•]\s) | (?<=\dd\s) | (?<=\+\d\s) )      # it starts an item of a list
    (?:force\sskills?\W{{1,3}})? (?:-\s|and\s)?
    (?P<skill>{words("force_skill")}) :? \s \+? (?P<code>{CODE}|{PIPS_ALONE})
    [,;.]? (?=\s|$)
    """
)
_SKILLS = rf"{words('force_skill')} (?: (?:,?\s{words('and')}\s|,\s?|\s?[&/+]\s?) {words('force_skill')} ){{0,2}}"
"""`Control, Sense and Alter`."""
_POWERS_HEADING = verbose(
    rf"""
    (?: ^ | (?<=[.;:]\s) | (?<=[a-z)]\s) (?={_SKILLS}(?:\spowers)?:) )
    (?: {_SKILLS} (?:\spowers)? | force\spowers \s? (?:\(~*\))? )
    (?: : | \s-\s | $ )
  | (?:^|(?<=\.\s)) [a-z ]{{1,60}} \b powers:     # "She knows these powers:"
    """
)
_BETWEEN_POWERS = rf"[,;.•](?: {words('and')} )?| {words('and')} "
_KNOWS = re.compile(words("knows"), re.IGNORECASE)


def _is_remark(text: str) -> bool:
    """Return whether what follows a Force skill's code is words about it, and no power, label or other skill."""
    outside = hide_brackets(text)
    is_power = power_called(text.partition(",")[0].strip(" .")) or _start_of_powers(text) is not None
    is_weapon = names_a_weapon(outside) and has_code(text)
    return not (is_power or is_weapon or ":" in outside or has_code(outside))


def _take_force_skills(block: Block, line: Line) -> Line:
    """Read the codes of control, sense and alter in a line, and return the line without them."""
    skills = list(_FORCE_SKILL.finditer(hide_brackets(line.text)))
    if not skills:
        return line
    kept = line.text[: skills[0].start()]
    for found, stop in zip(skills, [*(each.start() for each in skills[1:]), None], strict=True):
        item, after = line.with_text(line.text[found.start() : stop].strip(" ,;.")), line.text[found.end() : stop]
        dice = code_of(found["code"])
        block.understood.append(found[0])
        if block.skills.setdefault(skill_called(found["skill"]), dice) != dice:
            block.given_twice(item)
        elif _is_remark(after.strip()):
            block.report_rest(item, Phrase(after), "skills", dice)
        else:
            kept += after.lstrip()
    return line.with_text(kept.strip())


def read_powers(block: Block, line: Line) -> None:
    """Read a list of powers. Those that the compendium lacks are notes."""
    unknown = []
    block.understood.append(line.text)
    for listed in split_outside(line.text, _POWERS_HEADING):
        for name in split_outside(listed, _BETWEEN_POWERS):
            outside, aside = split_brackets(name)
            if key := power_called(name):
                block.powers.append(key)
            elif key := power_called(outside):
                block.powers.append(key)
                block.report_rest(line.with_text(name), Phrase(aside), "powers")
            elif tokens_in(outside):
                unknown.append(name)
            elif aside:
                block.keep(line.with_text(aside))
    if unknown:
        line = line.with_text(f"{_('Force powers')}: {', '.join(unknown)}")
        block.note(line, _("The compendium has no such power, so it is a note."))


def _start_of_powers(text: str) -> int | None:
    """Return where a heading such as `Control:` starts a list of powers. The `Sense:` of `Danger Sense:` does not."""
    heading = _POWERS_HEADING.search(hide_brackets(text))
    if not heading:
        return None
    before = text[: heading.start()]
    return None if before.rstrip()[-1:].isalpha() and ":" not in before else heading.start()


def _continues_powers(last: str, line: Line, heading: int | None) -> bool:
    """Return whether a line goes on with a list of powers. `heading` is where a heading starts in it, if one does."""
    if line.opens:
        return False
    if heading == 0 and (":" in line.text or not line.text.islower()):
        return is_all("and", last.rpartition(" ")[2])  # `Control and`, above `Sense:`
    return last.endswith((",", ":")) or line.text[:1].islower()


def _take_powers(block: Block, each: Field) -> None:
    """Read the lists of powers among a field's lines, and leave the field with the rest."""
    is_all_powers = mentions("powers", each.label)
    lists: list[list[Line]] = []
    in_list = False
    for index, line in enumerate(each.lines):
        heading = _start_of_powers(line.text)
        start = heading if heading and not is_all_powers else 0
        is_wrapped = in_list and _continues_powers(lists[-1][-1].text, line, heading)
        knows = _KNOWS.match(line.text)
        start = knows.end() if knows and heading is None else start
        first_item = re.split(_BETWEEN_POWERS, line.text[start:])[0].strip()
        is_listed = (in_list or is_all_powers or knows) and power_called(first_item)
        is_story = line.gap and line.text.count(" ") >= _WORDS_OF_PROSE
        if is_wrapped:
            lists[-1].append(line)
        elif heading is not None or is_listed or (is_all_powers and not is_story):
            lists.append([line.with_text(line.text[start:])])
            in_list = True
        else:
            in_list = in_list and not line.text
            continue
        each.lines[index] = line.with_text(line.text[:start].strip())
    for lines in lists:
        read_powers(block, joined(lines))


def take_force(block: Block) -> None:
    """Read the Force's skills and powers wherever a being's block has them, and take them out of its fields."""
    for each in block.fields:
        is_story = each.key == "prose" and not mentions("powers", each.label)
        if not is_story and each.key not in ("equipment", "weapons", "note", "name", "type"):
            each.lines = [_take_force_skills(block, line) for line in each.lines]
            _take_powers(block, each)
            each.lines[1:] = [line for line in each.lines[1:] if line.text]
