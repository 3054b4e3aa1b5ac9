"""The book's limits on a new character, and which of them a draft breaks."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from sw_console.games.d6.compendium.items import entry_for
from sw_console.games.d6.compendium.skills import Skill
from sw_console.games.d6.rules.creation.build import Build
from sw_console.games.d6.rules.creation.origins import fixed_sensitivity
from sw_console.games.d6.rules.prerequisites import unmet_prerequisites
from sw_console.games.d6.rules.skill_names import is_force_skill, shown_skill, skill_entry
from sw_console.games.d6.state.codes import DIE, NO_DICE, Code
from sw_console.games.d6.state.draft import Draft
from sw_console.games.d6.translation import _


class Breach(NamedTuple):
    """A limit that is broken."""

    limit: str
    """Its key in `Draft.overruled`."""
    excess: int
    """How far it is passed, in pips or credits."""
    message: str


def _attribute_breaches(build: Build) -> Iterator[Breach]:
    for name, code in build.draft.attributes.items():
        least, most = build.species.attributes[name]
        shown = shown_skill(build.book, name)
        if build.stock and code != (stock := build.archetype.attributes[name]):
            message = _("A stock droid keeps its {attribute} of {code} (p370).")
            yield Breach(name, abs((code - stock).pips), message.format(attribute=shown, code=stock.in_full()))
        elif not least <= code <= most:
            message = _("{species}: {attribute} is from {least} to {most} (p25).").format(
                species=build.species.shown_name, attribute=shown, least=least.in_full(), most=most.in_full()
            )
            yield Breach(name, max(least - code, code - most).pips, message)


def _budget_breaches(build: Build) -> Iterator[Breach]:
    if (left := build.attribute_dice_left) < NO_DICE and not build.shares_dice:
        message = _("That is {dice} more than there is for attributes (p25).")
        yield Breach("attribute dice", -left.pips, message.format(dice=(left * -1).in_full()))
    if (left := build.skill_dice_left) < NO_DICE:
        message = (
            _("That is {dice} more than a droid has (p370).")
            if build.species.droid
            else _("That is {dice} more than there is for skills (p23).")
        )
        yield Breach("skill dice", -left.pips, message.format(dice=(left * -1).in_full()))
    if (credits := build.credits_left) < 0:
        yield Breach("credits", -credits, _("Credits short: {credits} (p24).").format(credits=-credits))


def _access_fault(build: Build, name: str, skill: Skill) -> str:
    """Return why the character may put no dice in a skill or specialization, or "" if they may."""
    shown, barred = shown_skill(build.book, name), [roll for each in build.species.abilities for roll in each.barred]
    if skill.is_among(barred):
        return _("{species}: no starting dice go in {skill}.").format(species=build.species.shown_name, skill=shown)
    if is_force_skill(skill):
        if name not in build.built_in and not build.is_custom:
            return _("Only the Force skills that the archetype has can be raised (p23).")
        return "" if build.draft.force_sensitive else _("{skill} is for the Force-sensitive (p26).").format(skill=shown)
    if not skill.advanced or name in build.built_in:
        return ""
    if ":" in name:
        unmet = "" if build.base(name) else skill.shown_name
    else:
        unmet = unmet_prerequisites(build.book, skill, build.code)
    return _("{skill} needs {others} (p24).").format(skill=shown, others=unmet) if unmet else ""


def _skill_breaches(build: Build, name: str, gain: Code) -> Iterator[Breach]:
    skill, built_in = skill_entry(build.book, name), build.built_in.get(name, NO_DICE)
    if skill and (fault := _access_fault(build, name, skill)):
        yield Breach(f"access to {name}", 1, fault)
    most = build.tables.dice("creation", "most_on_a_specialization") if ":" in name else build.most_on_a_skill
    if (cost := build.costs[name]) > most and gain > built_in:
        message = _("{skill} can take {most} of the starting dice at most (p{page}).")
        page = 371 if build.species.droid and ":" not in name else 23
        yield Breach(
            name, (cost - most).pips, message.format(skill=shown_skill(build.book, name), most=most, page=page)
        )
    if skill and (skill.advanced or is_force_skill(skill)) and ":" not in name and gain < DIE:
        message = _("{skill} starts at {code}.").format(skill=shown_skill(build.book, name), code=DIE)
        yield Breach(f"first die of {name}", 1, message)


def _other_breaches(build: Build) -> Iterator[Breach]:
    draft = build.draft
    for name, least in build.built_in.items():
        if (short := least - draft.gains.get(name, NO_DICE)) > NO_DICE:
            message = _("{skill} starts at {code}.")
            code = build.base(name) + least
            yield Breach(f"built-in {name}", short.pips, message.format(skill=shown_skill(build.book, name), code=code))
    fixed = fixed_sensitivity(build.archetype, build.species)
    if fixed is not None and fixed != draft.force_sensitive:
        always, never = _("This character is always Force-sensitive."), _("This character cannot be Force-sensitive.")
        yield Breach("sensitivity", 1, always if fixed else never)
    if draft.attachments and not build.species.droid:
        yield Breach("attachments", len(draft.attachments), _("Only a droid has attachments (p370)."))
    if build.stock and not (build.stock.playable and build.species.droid):
        message = _("{name} is not suited to be such a character (p370).")
        yield Breach("model", 1, message.format(name=build.stock.shown_name))
    for key, count in draft.purchases.items():
        if (entry := entry_for(build.book, key)) and entry.cost is None:
            yield Breach(f"sale of {key}", count, _("{name} is not for sale.").format(name=entry.shown_name))


def breaches(build: Build) -> list[Breach]:
    """Return every limit that the draft passes by more than the GM has allowed."""
    skills = (each for name, gain in build.draft.gains.items() for each in _skill_breaches(build, name, gain))
    found = (*_attribute_breaches(build), *skills, *_other_breaches(build), *_budget_breaches(build))
    return [each for each in found if each.excess > build.draft.overruled.get(each.limit, 0)]


def new_breaches(before: Build, after: Build) -> list[Breach]:
    """Return the limits that a change breaks, or breaks further. So a draft that is at fault can always be mended."""
    if not (found := breaches(after)):
        return []
    known = {each.limit: each.excess for each in breaches(before)}
    return [each for each in found if each.excess > known.get(each.limit, 0)]


def with_overruled(draft: Draft, allowed: list[Breach]) -> Draft:
    """Return the draft with these breaches noted as the GM's ruling, so that `finish` does not object to them."""
    return evolve(draft, overruled=draft.overruled | {each.limit: each.excess for each in allowed})


def unfinished(build: Build) -> list[str]:
    """Return every reason why the character cannot join the party yet."""
    reasons = [each.message for each in breaches(build)]
    if (left := build.attribute_dice_left) > NO_DICE and not build.shares_dice:
        reasons.append(_("{dice} is still to be spent on attributes (p25).").format(dice=left.in_full()))
    if (left := build.skill_dice_left) > NO_DICE:
        message = (
            _("{dice} is still to be spent (p370).")
            if build.shares_dice
            else _("{dice} is still to be spent on skills (p23).")
        )
        reasons.append(message.format(dice=left.in_full()))
    return reasons
