"""Reading the name of an attribute, a skill or a specialization that a sheet may not have yet."""

import re
from collections.abc import Iterable

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.names import find
from sw_console.engine.parsing.splitting import unquoted
from sw_console.games.d6.compendium.catalog import Compendium
from sw_console.games.d6.compendium.skills import Group, Skill, shown_rolls
from sw_console.games.d6.state.enums import Attribute
from sw_console.games.d6.translation import _

_LONGEST_SUBJECT = 60


def skill_entry(book: Compendium, name: str) -> Skill | None:
    """Return the entry of a skill, or of a specialization's skill, or None if the compendium lacks it."""
    entry = book.find(Skill.kind, name.partition(":")[0])
    return entry if isinstance(entry, Skill) else None


def is_force_skill(skill: Skill | None) -> bool:
    return skill is not None and Group.FORCE in skill.groups


def shown_skill(book: Compendium, name: str) -> str:
    """Return the name of an attribute, a skill or a specialization in the reader's language, with a capital."""
    shown = shown_rolls(book, [name])
    return shown[:1].upper() + shown[1:]


def sheet_name(book: Compendium, text: str, own: Iterable[str] = ()) -> str:
    """Return the name that a sheet has, or would have, for what a user typed. `own` are those that it has.

    Raise a Refusal, with the nearest names, if there is no such skill.
    """
    text = unquoted(text.strip())
    if (found := find(text, [*own, *map(str, Attribute)])) is not None:
        return found
    if shortened := next((each for each in Attribute if each[:3] == text.lower()), None):  # as a sheet prints it
        return str(shortened)
    basic, colon, subject = text.partition(":")
    skill = book.get(Skill, basic.strip())
    if not skill.learnable:
        message = _("{skill} is a family of skills. Name one of them, such as droid engineering.")
        raise Refusal(Kind.ILLEGAL, message.format(skill=skill.shown_name))
    if not colon:
        return skill.sheet_name
    if is_force_skill(skill):
        raise Refusal(Kind.ILLEGAL, _("A Force skill has no specializations."))
    subject = " ".join(re.sub(r"[:_]|-(?![0-9])", " ", subject).split())
    if not 0 < len(subject) <= _LONGEST_SUBJECT:
        message = _('Give a subject of up to {most} characters after the colon, as in "blaster: blaster pistol".')
        raise Refusal(Kind.SYNTAX, message.format(most=_LONGEST_SUBJECT))
    usual = find(subject, skill.specializations, {each: _(each) for each in skill.specializations})
    name = f"{skill.sheet_name}: {(usual or subject).lower()}"
    return find(name, own) or name
