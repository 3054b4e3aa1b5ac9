"""Turning a being's weapons into a template's, with the special rules of the compendium's that they are like."""

from attrs import evolve

from sw_console.games.d6.compendium.weapons import WeaponEntry
from sw_console.games.d6.importing.blocks.block import Block, StatedWeapon
from sw_console.games.d6.importing.building.skill_names import skill_in
from sw_console.games.d6.importing.building.weapons import (
    Data,
    kind_of,
    report_kind,
    report_unbuilt,
    stand_in_ranges,
    weapon_name,
    weapon_skill,
    with_unique_names,
)
from sw_console.games.d6.importing.matching import (
    goods_called,
    goods_ending,
    is_skill,
    stands_for_weapon,
    weapon_like,
    without_defaults,
)
from sw_console.games.d6.importing.notation import split_brackets, split_count
from sw_console.games.d6.importing.vocabulary import after_last, fold, mentions, stand_ins
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.codes import NO_DICE, Code, Ranges, code, format_number
from sw_console.games.d6.state.enums import Arms, translate_term
from sw_console.games.d6.translation import _

_OF_ITS_TYPE = ("skill", "stuns", "difficulty", "harm")
"""What a hand weapon takes from the compendium's that it is only like."""
_ITS_OWN = ("name", "damage", "strength", "kind", "ranges")
"""What it never takes from the compendium's as it is."""


def _book_weapon(entry: WeaponEntry | None) -> Data:
    weapon = entry.as_weapon() if entry else None
    return without_defaults(weapon) if weapon else {}


def _names_a_gun(name: str) -> bool:
    """Return whether a name is a ranged weapon's. Its last telling word decides: a `laser scalpel` is a scalpel."""
    after = after_last("ranged", name)
    return after is not None and not mentions("melee", after.partition(" with ")[0])


def _kind(stated: StatedWeapon, like: Data) -> str:
    """Return a weapon's kind, from its values, the compendium's weapon that it is like, or its name."""
    if stated.kind:
        return stated.kind
    if stated.strength:
        is_thrown = "ranges" in like and (stated.ranges or mentions("thrown", stated.name))
        return (Arms.PHYSICAL if is_thrown else Arms.MELEE).value
    is_grenade = like.get("kind") == Arms.GRENADE and not mentions("ranged", stated.name.replace("flame", ""))
    if is_grenade or (stated.further and "blast" in stated.ranges):
        return Arms.GRENADE.value
    if not (stated.ranges or stated.reach or _names_a_gun(stated.name) or "ranges" in like):
        return Arms.MELEE.value
    if kind_of(stated) not in (Arms.ENERGY, Arms.JAMMER, Arms.TRACTOR):
        return kind_of(stated)
    return str(like["kind"]) if like.get("kind") in (Arms.PHYSICAL, Arms.STUN, Arms.ION) else Arms.ENERGY.value


def _is_kind_evident(stated: StatedWeapon, kind: str, described_as: str) -> bool:
    """Return whether a weapon's kind needs no remark: it is a blow, or the compendium has such a weapon."""
    if kind == Arms.MELEE and (mentions("melee", stated.name) or (stated.strength and not _names_a_gun(stated.name))):
        return True
    if kind == Arms.PHYSICAL and mentions("energy", stated.name):
        return False  # an `energy bow` is only like a bow
    entries = (goods_ending(described_as), goods_ending(stated.name))
    return any(isinstance(each, WeaponEntry) and each.arms == kind for each in entries)


def _ranges(block: Block, stated: StatedWeapon, like: Data) -> str:
    """Return the ranges that a weapon states, or else those of the one that it is like."""
    if found := stated.ranges.get("range") or stated.ranges.get("air_range"):
        lacks_only_least = like.get("ranges", "").partition("-")[2] == str(found.ranges)
        return str(like["ranges"] if lacks_only_least else found.ranges)
    if stated.reach:
        ranges = Ranges(0, tuple(round(stated.reach * share, 1) for share in stand_ins()["shares_of_a_lone_range"]))
        block.read_as(stated.line, f"{ranges} m")
        return str(ranges)
    if "ranges" in like and isinstance(goods_ending(stated.name), WeaponEntry):
        return str(like["ranges"])  # they are the book's for this very weapon, and no guess
    return stand_in_ranges(block, stated, like.get("ranges") or templates.hand_weapons()["blaster-pistol"]["ranges"])


def _damage(block: Block, stated: StatedWeapon, damage: Code) -> Data:
    """Return a weapon's damage. One that takes dice off Strength becomes a plain code."""
    if damage < NO_DICE:
        total = max(NO_DICE, (block.values.get("strength") or NO_DICE) + damage)
        block.read_as(stated.line, total.in_full())
        return {"damage": total.in_full()}
    return {"damage": damage.in_full(), "strength": stated.strength, "most": stated.most and str(stated.most)}


def _blast(block: Block, stated: StatedWeapon, damage: Code, like: Data) -> list[Data]:
    """Return a grenade's rings. What it does not state is modelled on the one that it is like."""
    radii = stated.ranges["blast"].ranges.limits if "blast" in stated.ranges else [ring["to"] for ring in like["blast"]]
    codes = [damage, *stated.further]
    if not stated.further:
        codes = [max(NO_DICE, code(ring["damage"]) + damage - code(like["damage"])) for ring in like["blast"]]
    is_books = goods_called(stated.name) is not None and (stated.further or code(like["damage"]) == damage)
    if not (is_books or (stated.further and "blast" in stated.ranges and len(radii) == len(codes))):
        block.assume(stated.line, _("Its blast is modelled on the {name}'s.").format(name=translate_term(like["name"])))
    return [{"to": format_number(to), "damage": dice.in_full()} for to, dice in zip(radii, codes, strict=False)]


def _from_compendium(stated: StatedWeapon, entry: WeaponEntry | None, like: Data) -> Data:
    """Return what a weapon takes from the compendium's: all its special rules if it has its name, or else a few."""
    is_same = entry is not None and entry is goods_called(stated.name)
    values = {key: like[key] for key in (like if is_same else _OF_ITS_TYPE) if key in like and key not in _ITS_OWN}
    if "skill" in values and entry is not goods_ending(stated.name):
        values["skill"] = values["skill"].partition(":")[0]
    if not stated.strength:
        values.pop("most", None)
    return values


def _count(block: Block, stated: StatedWeapon, weapon: Data) -> Data:
    """Return as ammunition how many there are of a weapon that is thrown or used up. Of any other, one is carried."""
    is_several = (stated.count or 1) > 1
    if weapon.get("kind") == Arms.GRENADE or (is_several and (weapon.get("used_up") or weapon.get("thrown"))):
        return {"ammo": stated.count or 1}
    if is_several and stated.natural:
        block.notes.append(stated.line.text)
    elif is_several:
        block.note(stated.line, _("The template has one of these, and their number is a note."))
    return {}


def _skill(block: Block, stated: StatedWeapon, kind: str) -> Data:
    if stated.skill and stated.skill.lower() in block.skills and not is_skill(skill_in(stated.skill)):
        return {"skill": stated.skill.lower()}  # its owner's, which the compendium lacks
    return weapon_skill(block, stated) or ({"skill": "brawling"} if kind == Arms.MELEE and stated.natural else {})


def hand_weapon(block: Block, stated: StatedWeapon, described_as: str = "") -> Data | None:
    """Return a being's weapon, or None if it has no damage. `described_as` is the Type of a weapon's own block."""
    if stated.damage is None:
        return None
    is_body_part = stated.natural and not mentions("ranged", stated.name)
    entry = None if is_body_part else weapon_like(described_as) or weapon_like(stated.name)
    if entry and not block.spanish and fold(stated.name) == fold(entry.es.name or "") != fold(entry.name):
        entry = None  # a garrote is a club only in Spanish
    like = _book_weapon(entry)
    kind = _kind(stated, like)
    if not _is_kind_evident(stated, kind, described_as):
        report_kind(block, stated, kind)
    if kind == Arms.GRENADE and "blast" not in like:
        entry, like = None, _book_weapon(weapon_like("grenade"))
    elif (kind == Arms.MELEE) != (like.get("kind") == Arms.MELEE):
        entry, like = None, {}
    harm = kind_of(evolve(stated, kind=None))
    own = {
        "name": weapon_name(stated),
        **_damage(block, stated, stated.damage),
        "kind": kind if kind != Arms.ENERGY else None,
        "ranges": _ranges(block, stated, like) if kind != Arms.MELEE else None,
        "blast": _blast(block, stated, stated.damage, like) if kind == Arms.GRENADE else None,
        "harm": harm if harm in (Arms.STUN, Arms.ION) and kind in (Arms.GRENADE, Arms.MELEE) else None,
        "scale": stated.scale,
        "difficulty": stated.difficulty if kind == Arms.MELEE else None,
        "fire_control": str(stated.fire_control) if stated.fire_control else None,
        **_skill(block, stated, kind),
    }
    weapon = {key: value for key, value in own.items() if value}
    weapon |= {key: value for key, value in _from_compendium(stated, entry, like).items() if key not in weapon}
    return weapon | _count(block, stated, weapon) | ({"ammo": stated.ammo} if stated.ammo else {})


def _from_gear(block: Block) -> list[Data]:
    """Take out of the gear each weapon that has a name and no damage, and return it with the compendium's values."""
    weapons, gear = [], []
    for item in block.gear:
        if not (like := _book_weapon(stands_for_weapon(item))):
            gear.append(item)
            continue
        outside, aside = split_brackets(item)
        count, name = split_count(outside)
        if aside or not goods_called(name):
            block.notes.append(item)
        block.understood.append(item)
        message = _("{name} has no damage, so it is the library's {like}, at {damage}.")
        block.assume(None, message.format(name=name, like=translate_term(like["name"]), damage=like["damage"]))
        weapons.append(like | ({"ammo": count} if count and like.get("used_up") else {}))
    block.gear = gear
    return weapons


def hand_weapons(block: Block) -> list[Data]:
    """Return the weapons of a being's template."""
    weapons: list[Data] = []
    for stated in block.weapons:
        built = [weapon] if (weapon := hand_weapon(block, stated)) else []
        report_unbuilt(block, stated, built)
        weapons += built
    return with_unique_names(weapons + _from_gear(block))
