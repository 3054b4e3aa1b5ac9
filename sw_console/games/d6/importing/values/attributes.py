"""Reading an attribute, and the skills that follow it."""

import re

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.fields.field import ATTRIBUTES, Field
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import CODE, code_of
from sw_console.games.d6.importing.phrase import Phrase
from sw_console.games.d6.importing.values.skills import SkillList, is_skill_list
from sw_console.games.d6.importing.vocabulary import fold, mentions, verbose, words

_UP_TO = rf"(?: \s? (?:/|-|{words('to')}) \s? | \s )"
_ATTRIBUTE = verbose(
    rf"""
    \(? (?P<code>{CODE}) \)?
    (?: {_UP_TO} (?P<most>{CODE}) )?                # 1D/4D
    (?: \s? \( (?![sea]\)) (?P<aside>[^()]*) \) )?  # (1D in armor), but not the (s) that marks a specialization
    ,? \s? (?P<except>{words("except")})?
    """
)
_A_SKILL = re.compile(rf"[a-z][a-z :/-]+ {CODE}")
_FEWEST_LIMITS = 3


def gives_limits(block: Block) -> bool:
    """Return whether a block gives the least and the most of its attributes, as a species' does."""
    if "attribute_dice" in block.keys:
        return True
    found = [_ATTRIBUTE.match(fold(each.lines[0].text)) for each in block.fields if each.key in ATTRIBUTES]
    return len(found) >= _FEWEST_LIMITS and all(each and each["most"] for each in found)


def _read_code(block: Block, each: Field, first: Line) -> str:
    """Read the code that an attribute's first line starts with, and return the skills that the line goes on to."""
    if not (found := _ATTRIBUTE.match(fold(first.text))):
        block.unread(first.with_text(f"{each.label} {first.text}"))
        return ""
    phrase, skills = Phrase(first.text[: found.end()]), first.text[found.end() :].lstrip(" .,;:-/")
    line, dice = first.with_text(f"{each.label} {phrase.text}".strip(" ,")), code_of(found["code"])
    phrase.take(found, "code")
    phrase.take(found, "except")
    if found["most"] and gives_limits(block):
        block.limits.setdefault(each.key, (dice, code_of(found["most"])))
        phrase.take_span(0, found.end("most"))
    aside = first.text[slice(*found.span("aside"))]
    if is_skill_list(aside) or (_A_SKILL.match(fold(aside)) and not mentions("condition", aside)):
        skills = f"{aside}, {skills}"
        phrase.take(found, "aside")
    if block.state(each.key, dice, line):
        block.report_rest(line, phrase, each.key, dice)
    return skills


def read_attribute(block: Block, each: Field) -> None:
    """Read a field whose label is an attribute, or is `All stats are`."""
    first, *others = each.lines if each.lines[0].text or len(each.lines) == 1 else each.lines[1:]
    skills = first.with_text(_read_code(block, each, first))
    SkillList(block, each.key if each.key in ATTRIBUTES else None).read([skills, *others])
