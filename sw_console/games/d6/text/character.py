"""A character's page in words, for both the screen and the printed sheet."""

from collections.abc import Iterator
from typing import NamedTuple

from sw_console.games.d6.rules.dice.abilities import attribute, attribute_of, injuries
from sw_console.games.d6.rules.species.traits import species_of
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, Code
from sw_console.games.d6.state.enums import Attribute, translate_term
from sw_console.games.d6.state.sheet import Weapon
from sw_console.games.d6.text.sheet import state_words
from sw_console.games.d6.translation import _

HUMAN_TEMPLATE = "Human"
"""The title of the plainest template, which says nothing once a figure has a species."""


class SkillGroup(NamedTuple):
    """An attribute, and the skills that the figure has under it. Skills such as those of the Force have none."""

    attribute: Attribute | None
    dice: Code
    skills: dict[str, Code]


def skill_groups(battle: Battle, figure: Figure) -> Iterator[SkillGroup]:
    """Yield each attribute with its skills, and then any other skills. A creature has only some attributes."""
    for each in (*Attribute, None):
        skills = {
            name: dice for name, dice in sorted(figure.sheet.skills.items()) if attribute_of(battle, name) is each
        }
        dice = attribute(battle, figure, each) if each else NO_DICE
        if skills or dice or each in figure.sheet.attributes:
            yield SkillGroup(each, dice, skills)


def skill_label(name: str) -> str:
    """Return a skill's or a specialization's name in the reader's language."""
    skill, colon, subject = name.partition(":")
    return f"{_(skill)}: {_(subject.strip())}" if colon and _(name) == name else _(name)


def kind_words(battle: Battle, figure: Figure) -> str:
    """Return the figure's species and type, as in "Wookiee, Smuggler"."""
    species, title = species_of(battle, figure), figure.sheet.title
    title = "" if species and title == HUMAN_TEMPLATE else title
    words = (species.shown_name if species else figure.sheet.species, title and _(title))
    return ", ".join(each for each in dict.fromkeys(words) if each and each != figure.name)


def health_words(battle: Battle, figure: Figure) -> str:
    """Return the figure's wounds and effects, with what the wounds take from its rolls."""
    penalty = sum((part.dice for part in injuries(battle, figure)), NO_DICE)
    words = ", ".join(state_words(battle, figure)) or translate_term(figure.condition)
    return _("{state}: {dice} to rolls").format(state=words, dice=penalty) if penalty and not figure.is_down else words


def damage_text(weapon: Weapon) -> str:
    """Return a weapon's damage as the book writes it, such as `5D` or `STR+1D`."""
    if not weapon.strength:
        return str(weapon.damage)
    return _("STR{dice}").format(dice=weapon.damage.signed() if weapon.damage else "")
