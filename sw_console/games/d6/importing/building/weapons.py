"""What the weapons of beings and of craft have in common: a name, a kind, a skill, and what a template cannot hold."""

import re
from collections.abc import Iterator
from typing import Any

from sw_console.games.d6.importing.blocks.block import Block, StatedWeapon
from sw_console.games.d6.importing.building.skill_names import report_named_skill, skill_in, speciality_in
from sw_console.games.d6.importing.matching import is_skill
from sw_console.games.d6.importing.values.lists import is_wordy
from sw_console.games.d6.importing.vocabulary import any_of, fold, mentions, patterns, stand_ins, words
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.battle import LEAD
from sw_console.games.d6.state.codes import format_number
from sw_console.games.d6.state.enums import Arms, translate_term
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

Data = dict[str, Any]
"""A table of a template, or the whole of one."""
_LONGEST_NAME = 60
_STUN_WEAPON = re.compile(rf"{words('stun')}(?!\w* {words('setting')})")
_OR_STUN = re.compile(rf"\b{words('or')} \S+ {words('stun')}")
"""The end of `STR+1D or 5D stun`, whose first damage is a real one."""
_NUMBER_IN_NAME = re.compile(rf"(?<!\S)(?P<number>\d+|{any_of('counts')}|{words('number_word')})(?: .*s)?$")
"""What may have been meant as a count, as in `bank of 4 lasers` but not in `DL 18 pistol`."""


def model_for(scale: str) -> Data:
    """Return the shipped template that lends a block of this scale what it leaves out."""
    return templates.shipped()[stand_ins()["model"][scale]]


def weapon_name(stated: StatedWeapon) -> str:
    """Return a weapon's name as words alone, since commands name it by them."""
    return " ".join(re.sub(r"[^\w/'-]+", " ", stated.name.lower()).split())[:_LONGEST_NAME].strip(" -'/") or "weapon"


def kind_of(stated: StatedWeapon) -> str:
    """Return a weapon's kind: the one that it states, or else the one that its name, damage or ammunition suggests."""
    name, effect, kinds = fold(stated.name), fold(stated.effect), patterns("kinds")
    found = [key for key, each in kinds.items() if each.search(name) or (key == Arms.ION and each.search(effect))]
    if mentions("not_ion", effect) and Arms.ION in found:
        found.remove(Arms.ION)
    is_named_stun = _STUN_WEAPON.search(name) and not _OR_STUN.search(effect)
    if stated.only_stuns or re.match(words("stun"), effect) or is_named_stun:
        found = [each for each in found if each != Arms.PHYSICAL or not stated.only_stuns] + [Arms.STUN.value]
    if kinds[Arms.MISSILE].search(fold(stated.aside)):
        found.append(Arms.MISSILE.value)
    return stated.kind or next(iter(found), Arms.ENERGY.value)


def report_kind(block: Block, stated: StatedWeapon, kind: str) -> None:
    """Report a weapon's kind as a guess, unless a label or one of the book's own terms gives it."""
    text = fold(f"{stated.name} {stated.effect}")
    named = {key for key, terms in patterns("kind_terms").items() if terms.search(text)}
    rivals = named - {kind} if kind == Arms.MISSILE else named & {Arms.MISSILE}  # `anti-missile laser`, `ion torpedo`
    is_named = kind in named and not rivals
    if not (stated.kind or is_named or (kind == Arms.STUN and stated.only_stuns)):
        block.assume(stated.line, _("Its kind is taken to be {kind}.").format(kind=translate_term(kind)))
    if stated.only_stuns and kind not in (Arms.STUN, Arms.MELEE, Arms.GRENADE):
        block.only_a_note(stated.line.with_text(f"{stated.name}: {stated.effect}"), translate_term(Arms.STUN))


def weapon_skill(block: Block, stated: StatedWeapon, usual: str = "") -> Data:
    """Return a weapon's `skill`, with its specialization where the weapon's name does not give that already."""
    if not stated.skill:
        return {}
    skill, speciality = skill_in(stated.skill), speciality_in(stated.skill).lower()
    line = stated.line.with_text(f"{stated.name}, {stated.skill}")
    if not is_skill(skill):
        block.only_a_note(line, stated.skill)
        return {}
    report_named_skill(block, line, stated.skill)
    block.report_unapplied(line)
    if speciality and (speciality not in weapon_name(stated) or not usual):
        return {"skill": f"{skill}: {speciality}"}
    return {"skill": skill} if skill != usual else {}


def stand_in_ranges(block: Block, stated: StatedWeapon, ranges: object) -> str:
    """Report the ranges that a weapon with none is given, and return them."""
    block.assume(stated.line, _("It gives no range, so {ranges} is used.").format(ranges=ranges))
    return str(ranges)


def _values_without_place(block: Block, stated: StatedWeapon, weapon: Data) -> Iterator[str]:
    """Yield each value that a weapon states and its template does not have."""
    of_being = block.is_being or block.is_weapon
    if "blast" in stated.ranges and "blast" not in weapon:
        yield f"Blast Radius: {stated.ranges['blast'].ranges}"
    if stated.difficulty and "difficulty" not in weapon and block.fields:  # Foundry gives every weapon one
        yield f"Difficulty: {stated.difficulty}"
    if stated.strength and not of_being:
        yield "STR+"
    if of_being:
        has_its_ranges = "ranges" in weapon and stated.ranges.keys() & {"range", "air_range"}
        used = {"blast", "range" if "range" in stated.ranges else "air_range"} if has_its_ranges else {"blast"}
        yield from (f"Range: {each.ranges}" for key, each in stated.ranges.items() if key not in used)
        if stated.reach and "ranges" not in weapon:
            yield f"Range: {format_number(stated.reach)} m"
        if stated.arcs:
            yield "Fire Arc: " + ", ".join(arc for _count, arcs in stated.arcs for arc in arcs)


def report_unbuilt(block: Block, stated: StatedWeapon, built: list[Data]) -> None:
    """Report what a weapon states that the weapons built from it do not hold."""
    line = stated.line.with_text(": ".join(filter(None, (stated.line.text, stated.effect))) or weapon_name(stated))
    if not built and ((stated.effect and not stated.effect[0].isdigit()) or mentions("harmless", stated.name)):
        block.note(line, _("It has no damage code, so it is kept as a note."))
    elif not built:
        block.unread(line, _("A weapon needs its damage, such as 5D."))
    if not built:
        return
    if not stated.name:
        block.assume(stated.line, _("This weapon has no name."))
    elif is_wordy(stated.name):
        block.assume(stated.line, _("It is taken to be a weapon called {name}.").format(name=quoted(stated.name)))
    if (number := _NUMBER_IN_NAME.search(fold(stated.name))) and not any(count for count, _arcs in stated.arcs):
        message = _("The {text} in its name is not taken as a number of weapons.")
        block.assume(stated.line, message.format(text=quoted(number["number"])))
    if stated.further and "blast" not in built[0]:
        block.several_values(stated.line.with_text(f"{stated.name}: {stated.effect}"), stated.damage)
    for value in _values_without_place(block, stated, built[0]):
        block.only_a_note(stated.line.with_text(f"{stated.name}, {value}"), value)


def with_unique_names(weapons: list[Data]) -> list[Data]:
    """Number the weapons that have an earlier one's name, and return them all."""
    taken, times = {LEAD}, dict[str, int]()
    for weapon in weapons:
        name = weapon["name"]
        while weapon["name"] in taken:
            times[name] = times.get(name, 1) + 1
            weapon["name"] = f"{name} {times[name]}"
        taken.add(weapon["name"])
    return weapons
