"""Giving skills the game's own names."""

import re

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import is_skill, misspelt_skill, skill_and_subject, skill_called
from sw_console.games.d6.importing.notation import split_brackets
from sw_console.games.d6.importing.phrase import tokens_in
from sw_console.games.d6.importing.vocabulary import stand_ins, words
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

_LONGEST_SUBJECT = 60
_ADVANCED_MARK = re.compile(rf"^\(a\) ?| ?\({words('advanced')}\)")
_END_OF_SKILL = re.compile(rf":| - |[(,;]| {words('or')} ")
_SUBJECT = re.compile(r"(?::| - |\()\s*(?P<subject>[^();]+)")
_SEVERAL = re.compile(rf"[,;]| {words('or')} ")


def skill_in(text: str) -> str:
    """Return the skill that a text names, without its specialization."""
    name = _END_OF_SKILL.split(text)[0].strip(" .")
    if is_skill(name):
        return skill_called(name)
    return misspelt_skill(name) or (skill_and_subject(name) or (skill_called(name), ""))[0]


def speciality_in(text: str) -> str:
    """Return the specialization that a block's skill names, as `YT-1300` of `Space transports: YT-1300`, or ""."""
    if found := _SUBJECT.search(text):
        return found["subject"].strip(" .,")[:_LONGEST_SUBJECT]
    if is_skill(text) or misspelt_skill(text) or _SEVERAL.search(text):
        return ""
    return (skill_and_subject(text) or ("", ""))[1][:_LONGEST_SUBJECT]


def report_named_skill(block: Block, line: Line, text: str) -> None:
    """Report a craft's or a weapon's Skill, unless it is a known skill, with perhaps a colon and a subject."""
    name, skill, subject = _END_OF_SKILL.split(text)[0].strip(" ."), skill_in(text), speciality_in(text)
    if not is_skill(name) or tokens_in(text) != tokens_in(f"{name} {subject}") or (subject and "(" in text):
        block.notes.append(line.text)
        block.read_as(line, quoted(f"{skill}: {subject}" if subject else skill))


def guess_skill(block: Block, name: str, subject: str) -> tuple[str, str]:
    """Return the skill and the subject that a name which the compendium lacks is taken for, and report the guess."""
    near = misspelt_skill(name)
    guess = (near, subject) if near else None if subject else skill_and_subject(name)
    if guess is None:
        message = _("The compendium has no skill {name}, so it is kept as one of its own.")
        block.assume(None, message.format(name=quoted(name)))
        return name, subject
    block.read_as(Line(0, name), quoted(": ".join(filter(None, guess))))
    return guess


def _skill_and_subject(block: Block, written: str) -> tuple[str, str]:
    """Return the game's name for one of a block's skills, and its specialization or ""."""
    name = _ADVANCED_MARK.sub("", written)
    outside, aside = split_brackets(name)
    skill, _colon, subject = (outside if ":" in outside else outside.replace(" - ", ":")).partition(":")
    if written in block.parents:
        skill, subject = block.parents[written], name.removeprefix(f"{block.parents[written]} ")
    elif subject and aside:
        block.only_a_note(Line(0, written), aside)
    if not is_skill(skill) and skill_called(skill) not in stand_ins()["split_skills"]:
        skill, subject = guess_skill(block, skill.strip(), subject)
    elif written not in block.parents and ":" not in outside and (subject or aside):
        block.read_as(Line(0, written), quoted(f"{skill_called(skill)}: {(subject or aside).strip()}"))
    return skill_called(skill), (subject or aside).strip()


def skills_of(block: Block) -> dict[str, str]:
    """Return a block's skills under the game's own names, with each specialization as `skill: subject`."""
    skills: dict[str, str] = {}
    for written, dice in block.skills.items():
        skill, subject = _skill_and_subject(block, written)
        for each in stand_ins()["split_skills"].get(skill, [skill]):
            name = f"{each}: {subject}" if subject else each
            if skills.setdefault(name, dice.in_full()) != dice.in_full():
                block.several_values(Line(0, f"{written} {dice.in_full()}"), f"{name} {skills[name]}")
    return skills
