"""Spending a draft's remaining dice as a player might, for a character who is wanted quickly."""

from collections.abc import Sequence

from sw_console.games.d6.compendium.combatants import Combatant
from sw_console.games.d6.compendium.weapons import WeaponEntry
from sw_console.games.d6.rules.creation.build import Build, total
from sw_console.games.d6.rules.creation.limits import new_breaches
from sw_console.games.d6.rules.skill_names import skill_entry
from sw_console.games.d6.state.codes import DIE, NO_DICE, Code
from sw_console.games.d6.state.draft import Draft

_PIP = Code(1)
_EVERYDAY_SKILLS = ("dodge", "blaster", "search", "sneak", "first aid", "persuasion", "brawling", "streetwise")
"""For a custom character, who has no archetype's list."""


def _with_attributes_spent(build: Build) -> Build:
    """Raise the lowest attributes, or lower the highest, a pip at a time until their dice come out even."""
    while True:
        attributes, ranges, left = build.draft.attributes, build.species.attributes, build.attribute_dice_left
        if build.shares_dice:  # a droid keeps for its skills what anybody else has
            usual = (build.species.build_dice or NO_DICE) - build.tables.dice("creation", "skill_dice")
            left = min(left, max(NO_DICE, usual - total(attributes.values())))
        if left > NO_DICE and (names := [name for name in attributes if attributes[name] < ranges[name][1]]):
            name, step = min(names, key=attributes.__getitem__), _PIP
        elif (
            left < NO_DICE
            and "attribute dice" not in build.draft.overruled
            and (names := [name for name in attributes if attributes[name] > ranges[name][0]])
        ):
            name, step = max(names, key=attributes.__getitem__), _PIP * -1
        else:
            return build
        build = build.of(build.with_code(name, attributes[name] + step))


def _likely_skills(build: Build) -> list[str]:
    """Return skills in order of use: the Force's, those for its weapons and ship, dodge, then its best listed ones."""
    listed = build.archetype.skills or _EVERYDAY_SKILLS
    needed = list(build.built_in)
    for entry in (build.book.find(each.kind, each.key) for each in build.issued):
        if isinstance(entry, WeaponEntry) and (weapon := entry.as_weapon()):
            needed.append(weapon.basic_skill)
        elif isinstance(entry, Combatant):
            needed.append(entry.sheet.piloting_skill)
    dodge = [name for name in listed if name == _EVERYDAY_SKILLS[0]]
    by_attribute: dict[object, list[str]] = {}
    for name in sorted(listed, key=build.base, reverse=True):
        if skill := skill_entry(build.book, name):
            by_attribute.setdefault(skill.attribute, []).append(name)
    # One from each of the three best attributes in turn, so that the dice do not all go under one.
    groups = list(by_attribute.values())[:3]
    varied = [group[place] for place in range(len(listed)) for group in groups if place < len(group)]
    skills = (skill_entry(build.book, name) for name in (*needed, *dodge, *varied, *listed) if name)
    return list(dict.fromkeys(each.sheet_name for each in skills if each))


def _with_a_step_in_each(build: Build, names: Sequence[str], step: Code) -> Build:
    """Spend a step on each of these skills that can take it, while the dice last."""
    for name in names:
        if build.skill_dice_left < step:
            break
        after = build.of(build.with_code(name, build.code(name) + step * (2 if build.doubling(name) else 1)))
        build = build if new_breaches(build, after) else after
    return build


def autofilled(build: Build) -> Draft:
    """Return the draft with all its dice spent within the limits. The skills that were chosen are kept."""
    build = _with_attributes_spent(build)
    likely = _likely_skills(build)
    others = [each.sheet_name for each in build.skills() if not each.advanced]
    for names, step in ((likely[:5], DIE), (likely[:2], DIE), (likely, DIE), (likely, _PIP), (others, _PIP)):
        build = _with_a_step_in_each(build, names, step)
    while build.skill_dice_left > NO_DICE and (after := _with_a_step_in_each(build, others, _PIP)) is not build:
        build = after
    return build.draft
