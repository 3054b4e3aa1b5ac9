"""Turning a block's weapons into a template's. Whatever has to be filled in is reported."""

import re
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from sw_console.games.d6.compendium.weapons import WeaponEntry
from sw_console.games.d6.importing.blocks.block import Block, StatedWeapon
from sw_console.games.d6.importing.matching import (
    goods_called,
    goods_ending,
    is_skill,
    misspelt_skill,
    skill_and_subject,
    skill_called,
    weapon_like,
    without_defaults,
)
from sw_console.games.d6.importing.notation import (
    CODE,
    StatedRanges,
    code_of,
    longest_range_in,
    split_brackets,
    split_count,
)
from sw_console.games.d6.importing.values.weapons import ABOVE_OR_BELOW
from sw_console.games.d6.importing.vocabulary import fold, mentions, patterns, stand_ins, words
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.battle import LEAD
from sw_console.games.d6.state.codes import NO_DICE, Code, Ranges, code, format_number
from sw_console.games.d6.state.enums import Arms, Build, Mount, Scale, translate_term
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _

MOST_GUNS = 200
_OF_ITS_TYPE = ("skill", "stuns", "difficulty", "harm")
"""What a hand weapon takes from the compendium's that it is only like."""
_LINKED_IN = {"pair": 2, "two": 2, "pareja": 2, "pares": 2, "three": 3, "trio": 3, "four": 4, "quad": 4}
_SHARES_OF_A_LONE_RANGE = (0.25, 0.5, 1)
"""Where short, medium and long range end, for a weapon that gives only how far it reaches."""
Data = dict[str, Any]


def model_for(scale: str) -> Data:
    """Return the shipped template that lends a block of this scale what it leaves out."""
    return templates.shipped()[stand_ins()["model"][scale]]


def skill_in(text: str) -> str:
    """Return the skill that a text names, without its specialization."""
    name = re.split(r":| - |[(,;]| or | o ", text)[0].strip(" .")
    if is_skill(name):
        return skill_called(name)
    return misspelt_skill(name) or (skill_and_subject(name) or (skill_called(name), ""))[0]


def speciality_in(text: str) -> str:
    """Return the specialization that a block's skill names, as `YT-1300` of `Space transports: YT-1300`, or ""."""
    named = re.search(r"(?::| - |\()\s*([^();]+)", text)
    if not named and not is_skill(text) and not misspelt_skill(text) and not re.search(r"[,;]| or? ", text):
        return (skill_and_subject(text) or ("", ""))[1][:60]
    return named[1].strip(" .,")[:60] if named else ""


def _skill(stated: StatedWeapon, usual: str = "") -> Data:
    """Return a weapon's `skill`, with its specialization where the weapon's name does not give that already."""
    skill, speciality = skill_in(stated.skill or ""), speciality_in(stated.skill or "").lower()
    if not is_skill(skill):
        return {}
    if speciality and (speciality not in _name(stated) or not usual):
        return {"skill": f"{skill}: {speciality}"}
    return {"skill": skill} if skill != usual else {}


def _name(stated: StatedWeapon) -> str:
    """Return a weapon's name as words alone, since commands name it by them."""
    return " ".join(re.sub(r"[^\w/'-]+", " ", stated.name.lower()).split())[:60].strip(" -'/") or "weapon"


def kind_of(stated: StatedWeapon) -> str:
    """Return a weapon's kind: the one that it states, or else the one that its name, damage or ammunition suggests."""
    name, effect, kinds = fold(stated.name), fold(stated.effect), patterns("kinds")
    found = [key for key, each in kinds.items() if each.search(name) or (key == Arms.ION and each.search(effect))]
    if mentions("not_ion", effect) and Arms.ION in found:
        found.remove(Arms.ION)
    if re.match(rf"{CODE} ?\(?{words('stun')}|{words('stun')}", effect) or mentions("stun", name):
        found.append(Arms.STUN.value)
    if kinds[Arms.MISSILE].search(fold(stated.aside)):
        found.append(Arms.MISSILE.value)
    return stated.kind or next(iter(found), Arms.ENERGY.value)


def _stand_in(block: Block, stated: StatedWeapon, ranges: object) -> str:
    block.assume(stated.line, _("It gives no range, so {ranges} is used.").format(ranges=ranges))
    return str(ranges)


# A craft's


def _mend_metric_space_range(block: Block, stated: StatedWeapon) -> None:
    """Correct a Space Range that names a unit of length: either its label or its unit is a slip."""
    reach = stated.ranges.get("space_range")
    if reach is None or not reach.metric:
        return
    if reach.ranges.limits[0] >= 1000 and "air_range" in stated.ranges:
        stated.ranges["space_range"] = reach = StatedRanges(reach.ranges.times(1 / 1000), metric=False)
        block.assume(stated.line, _("Read as {text}.").format(text=reach.ranges))
    else:
        stated.ranges.setdefault("air_range", stated.ranges.pop("space_range"))


def _craft_ranges(block: Block, stated: StatedWeapon, kind: str, scale: str) -> str:
    """Return a craft's weapon's ranges: in units of space for a starship's, unless its scale is of no use there."""
    factor = data_file("tables")["atmosphere_range"].get(scale)
    in_units = kind == Build.STARSHIP and bool(factor or scale == Scale.DEATH_STAR)
    factor = factor or data_file("tables")["atmosphere_range"][Scale.CAPITAL if in_units else Scale.STARFIGHTER]
    plain = stated.ranges.get("range")
    if in_units:
        _mend_metric_space_range(block, stated)
    in_space = stated.ranges.get("space_range") or (plain if in_units and plain and not plain.metric else None)
    in_air = stated.ranges.get("air_range") or (plain if plain is not in_space else None)
    if found := in_space if in_units else in_air:
        return str(found.ranges)
    if other := in_air if in_units else in_space:
        ranges = other.ranges.times(1 / factor if in_units else factor)
        block.assume(stated.line, _("Its range is worked out as {ranges} (§24).").format(ranges=ranges))
        return str(ranges)
    model = model_for(scale)
    guns = [each for each in model["weapons"] if isinstance(each, dict)] or [templates.hand_weapons()["blaster-rifle"]]
    ranges = Ranges.parse(next((each for each in guns if each.get("kind") == kind_of(stated)), guns[0])["ranges"])
    return _stand_in(
        block, stated, ranges.times(factor) if model.get("kind") == Build.STARSHIP and not in_units else ranges
    )


def _atmosphere(stated: StatedWeapon, kind: str, scale: str, in_space: str) -> Data:
    """Return a starship weapon's `atmosphere`, if the block's ranges there do not follow from those in space."""
    factor, given = data_file("tables")["atmosphere_range"].get(scale), stated.ranges.get("air_range")
    if kind != Build.STARSHIP or not (factor and given and "space_range" in stated.ranges):
        return {}
    return {} if given.ranges == Ranges.parse(in_space).times(factor) else {"atmosphere": str(given.ranges)}


def _mount(block: Block, stated: StatedWeapon, bears: list[str], scale: str) -> str:
    if bears == [ABOVE_OR_BELOW]:
        block.assume(stated.line, _("The game has no arc above or below, so this one is a turret."))
        return Mount.TURRET.value
    if len(bears) == 1 or Mount.TURRET in bears or len(bears) == 4:
        return bears[0] if len(bears) == 1 else Mount.TURRET.value
    if scale == Scale.WALKER and set(bears) == {"front", "left", "right"}:
        return Mount.HEAD.value
    block.assume(stated.line, _("A weapon has one arc or all of them, so this one is a turret."))
    return Mount.TURRET.value


def _guns_fired_together(stated: StatedWeapon, is_spread: bool) -> int | None:
    """Return how many of a weapon's guns fire as one, or None if all do. `is_spread` means over a large ship's arcs."""
    text = fold(f"{stated.name} {stated.aside}")
    if not mentions("linked", text) or mentions("unlinked", text):
        return 1
    if group := re.search(
        rf"\b(?:in|en|by|as) (?:(?:groups|sets|banks) of )?(\d+(?! \w)|{'|'.join(_LINKED_IN)})", text
    ):
        return _LINKED_IN.get(group[1]) or max(1, int(group[1]))
    return 1 if is_spread else None


def _batteries(block: Block, stated: StatedWeapon, scale: str) -> dict[str, int]:
    """Return the number of guns in each arc. Those that are fire-linked count as one."""
    if not stated.arcs:
        text = fold(f"{stated.name} {stated.aside}")
        if re.search("turret|torreta", text):
            stated.arcs = [(None, [Mount.TURRET.value])]
        elif re.search(r"\b(?:dorsal|ventral)", text):
            stated.arcs = [(None, [ABOVE_OR_BELOW])]
        else:
            stated.arcs = [(None, [Mount.FRONT.value])]
            block.assume(stated.line, _("It gives no fire arc, so it fires to the front."))
    together = _guns_fired_together(stated, scale in (Scale.CAPITAL, Scale.DEATH_STAR) and len(stated.arcs) > 1)
    guns: dict[str, int] = {}
    for count, bears in stated.arcs:
        mount = _mount(block, stated, bears, scale)
        number = count or (stated.count if len(stated.arcs) == 1 else 1) or 1
        guns[mount] = guns.get(mount, 0) + (max(1, number // together) if together else 1)
    in_arcs = sum(count or 0 for count, _bears in stated.arcs)
    if together == 1 and stated.count and in_arcs not in (0, stated.count):
        block.assume(stated.line, _("Its arcs add up to {count} guns, and that is used.").format(count=in_arcs))
    if max(guns.values()) > MOST_GUNS:
        block.assume(stated.line, _("A battery has {most} guns at most.").format(most=MOST_GUNS))
    return {mount: min(count, MOST_GUNS) for mount, count in guns.items()}


def _of_craft(block: Block, stated: StatedWeapon, kind: str, scale: str) -> Iterator[Data]:
    damage, does = stated.damage, kind_of(stated)
    if damage is None and does == Arms.JAMMER and (found := re.search(CODE, fold(stated.effect))):
        damage = code_of(found[0])
    if damage is None or damage < NO_DICE:
        return
    weapon: Data = {"fire_control": str(stated.fire_control or NO_DICE)}
    weapon |= {"ranges": _craft_ranges(block, stated, kind, stated.scale or scale), "damage": damage.in_full()}
    weapon |= {"kind": does} if does != Arms.ENERGY else {}
    weapon |= {"scale": stated.scale} if stated.scale not in (None, scale) else {}
    weapon |= {"ammo": stated.ammo} if stated.ammo else {}
    usual = "vehicle blasters" if kind == Build.VEHICLE else model_for(scale)["piloting"]
    weapon |= _skill(stated, usual.replace("starfighter", "starship").replace("piloting", "gunnery"))
    weapon |= _atmosphere(stated, kind, stated.scale or scale, weapon["ranges"])
    guns = _batteries(block, stated, scale)
    for mount, count in guns.items():
        name = f"{mount} {_name(stated)}" if len(guns) > 1 else _name(stated)
        yield {"name": name, "arc": mount, **weapon, **({"count": count} if count > 1 else {})}


# A being's


def _blast(block: Block, stated: StatedWeapon, damage: Code, like: Data) -> list[Data]:
    radii = stated.ranges["blast"].ranges.limits if "blast" in stated.ranges else [ring["to"] for ring in like["blast"]]
    codes = [damage, *stated.further]
    if not stated.further:
        codes = [max(NO_DICE, code(ring["damage"]) + damage - code(like["damage"])) for ring in like["blast"]]
    is_books = goods_called(stated.name) is not None and not stated.further and code(like["damage"]) == damage
    if not (is_books or (stated.further and "blast" in stated.ranges)):
        block.assume(stated.line, _("Its blast is modelled on the {name}'s.").format(name=translate_term(like["name"])))
    return [{"to": format_number(to), "damage": dice.in_full()} for to, dice in zip(radii, codes, strict=False)]


def _book_weapon(entry: WeaponEntry | None) -> Data:
    weapon = entry.as_weapon() if entry else None
    return without_defaults(weapon) if weapon else {}


def _names_a_gun(name: str) -> bool:
    """Return whether a name is a ranged weapon's. Its last telling word decides: a `laser scalpel` is a scalpel."""
    ranged = list(patterns("words")["ranged"].finditer(fold(name)))
    return bool(ranged) and not mentions("melee", name[ranged[-1].end() :].partition(" with ")[0])


def _hand_kind(block: Block, stated: StatedWeapon, like: Data) -> str:
    """Return the kind of a being's weapon, from its values, the compendium's weapon that it is like, or its name."""
    if stated.kind:
        return stated.kind
    is_thrown = like.get("kind") == Arms.GRENADE and not mentions("ranged", stated.name.replace("flame", ""))
    if not stated.strength and (is_thrown or (stated.further and "blast" in stated.ranges)):
        return Arms.GRENADE.value
    if not stated.strength and (stated.ranges or _names_a_gun(stated.name) or "ranges" in like):
        kind = kind_of(stated)
        if kind in (Arms.ENERGY, Arms.JAMMER, Arms.TRACTOR):
            kind = like.get("kind") if like.get("kind") in (Arms.PHYSICAL, Arms.STUN, Arms.ION) else Arms.ENERGY.value  # type: ignore[assignment]
        return kind
    if stated.strength and "ranges" in like and (stated.ranges or mentions("thrown", stated.name)):
        return Arms.PHYSICAL.value
    if not (stated.strength or stated.natural or like or mentions("melee", f"{stated.name} {stated.aside}")):
        block.assume(stated.line, _("It gives no range and is no known gun, so it is taken to be a melee weapon."))
    return Arms.MELEE.value


def _hand_ranges(block: Block, stated: StatedWeapon, like: Data) -> str:
    """Return the ranges that a being's weapon states, or else those of the one that it is like."""
    reach = stated.ranges.get("range") or stated.ranges.get("air_range")
    if reach is None:
        if longest := longest_range_in(stated.aside):
            ranges = Ranges(0, tuple(round(longest * share, 1) for share in _SHARES_OF_A_LONE_RANGE))
            block.assume(stated.line, _("Read as {text}.").format(text=f"{ranges} m"))
            return str(ranges)
        return _stand_in(block, stated, like.get("ranges") or templates.hand_weapons()["blaster-pistol"]["ranges"])
    lacks_least = "ranges" in like and like["ranges"].partition("-")[2] == str(reach.ranges)
    return str(like["ranges"] if lacks_least else reach.ranges)


def _hand_damage(block: Block, stated: StatedWeapon, damage: Code) -> Data:
    """Return a weapon's damage. One that takes dice off Strength becomes a plain code."""
    if damage < NO_DICE:
        total = max(NO_DICE, (block.values.get("strength") or NO_DICE) + damage)
        block.assume(stated.line, _("Read as {text}.").format(text=total.in_full()))
        return {"damage": total.in_full()}
    data: Data = {"damage": damage.in_full()}
    if stated.strength:
        data["strength"] = True
    if stated.strength and stated.most:
        data["most"] = str(stated.most)
    return data


def hand_weapon(block: Block, stated: StatedWeapon, described_as: str = "") -> Data | None:
    """Return a being's weapon, with the special rules of the compendium's of its name. None if it has no damage."""
    if stated.damage is None:
        return None
    entry = (
        None
        if stated.natural and not mentions("ranged", stated.name)
        else weapon_like(described_as) or weapon_like(stated.name)
    )
    like = _book_weapon(entry)
    kind = _hand_kind(block, stated, like)
    if kind == Arms.GRENADE and "blast" not in like:
        entry, like = None, _book_weapon(weapon_like("grenade"))
    elif (kind == Arms.MELEE) != (like.get("kind") == Arms.MELEE):
        entry, like = None, {}
    if "skill" in like and entry is not goods_ending(stated.name):
        like["skill"] = like["skill"].partition(":")[0]
    is_same = entry is not None and entry is goods_called(stated.name)
    if entry and not block.spanish and fold(stated.name) == fold(entry.es.name or "") != fold(entry.name):
        block.assume(stated.line, _("Read as {text}.").format(text=entry.shown_name))  # a garrote is a club in Spanish
    own_values = ("name", "damage", "strength", "kind", "ranges", *(() if stated.strength else ("most",)))
    weapon: Data = {"name": _name(stated)} | _hand_damage(block, stated, stated.damage)
    weapon |= {"kind": kind} if kind != Arms.ENERGY else {}
    weapon |= {"ranges": _hand_ranges(block, stated, like)} if kind != Arms.MELEE else {}
    weapon = weapon | {
        key: like[key]
        for key in (like if is_same else _OF_ITS_TYPE)
        if key in like and key not in (*own_values, *weapon)
    }
    if kind == Arms.GRENADE:
        weapon |= {"ammo": stated.count or 1, "blast": _blast(block, stated, stated.damage, like)}
    elif stated.count and stated.count > 1 and (weapon.get("used_up") or weapon.get("thrown")):
        weapon["ammo"] = stated.count
    elif stated.count and stated.count > 1 and not stated.natural:
        block.notes.append(stated.line.text)
    if kind in (Arms.GRENADE, Arms.MELEE) and kind_of(evolve(stated, kind=None)) == Arms.STUN:
        weapon["harm"] = Arms.STUN.value
    if kind == Arms.MELEE and stated.natural:
        weapon["skill"] = "brawling"
    given = {
        "ammo": stated.ammo,
        "scale": stated.scale,
        "difficulty": stated.difficulty if kind == Arms.MELEE else None,
    }
    given["fire_control"] = str(stated.fire_control) if stated.fire_control else None
    if stated.skill and stated.skill.lower() in block.skills:  # its owner's, which the compendium may lack
        given["skill"] = stated.skill.lower()
    return weapon | {key: value for key, value in given.items() if value} | _skill(stated)


def _from_gear(block: Block) -> Iterator[Data]:
    """Take out of the gear each weapon that has a name and no damage, and yield it with the compendium's values."""
    for item in list(block.gear):
        name, aside = split_brackets(item)
        count, name = split_count(name)
        is_spare = re.search(r"pack|cell|holster|repair|kit|parts|ammo|cargador|funda| for | of ", fold(name))
        if re.search(r"\d", aside) or is_spare or len(name) > 40 or not (like := _book_weapon(weapon_like(name))):
            continue
        block.gear.remove(item)
        block.matched.append(item if goods_called(name) and not aside else "")
        message = _("{name} has no damage, so it is the library's {like}, at {damage}.")
        block.assume(None, message.format(name=name, like=translate_term(like["name"]), damage=like["damage"]))
        yield like | ({"ammo": count} if count and like.get("used_up") else {})


def _report_leftovers(block: Block, stated: StatedWeapon, built: list[Data]) -> None:
    """Report what a weapon states that its template cannot hold."""
    line = stated.line._replace(text=": ".join(filter(None, (stated.line.text, stated.effect))) or _name(stated))
    if not built and stated.effect and not re.match(r"\d", stated.effect):
        block.notes.append(line.text)
        block.assume(line, _("It has no damage code, so it is kept as a note."))
    elif not built:
        block.unread(line, _("A weapon needs its damage, such as 5D."))
    elif not stated.name:
        block.assume(stated.line, _("This weapon has no name."))
    if built and stated.further and "blast" not in built[0]:
        block.assume(stated.line, _("It gives several values, and {value} is used.").format(value=stated.damage))
    if built and "blast" in stated.ranges and "blast" not in built[0]:
        block.notes.append(f"{stated.name}, Blast Radius: {stated.ranges['blast'].ranges}")
    if built and not block.is_being and len(stated.effect) > len("10D+2 stun"):
        block.notes.append(f"{stated.name}: {stated.effect}")


def weapons_of(block: Block, kind: str, scale: str) -> list[Data]:
    """Return a block's weapons as a template's, each with a name of its own."""
    weapons: list[Data] = []
    for stated in block.weapons:
        built = (
            filter(None, [hand_weapon(block, stated)])
            if kind == Build.CHARACTER
            else _of_craft(block, stated, kind, scale)
        )
        weapons += (found := list(built))
        _report_leftovers(block, stated, found)
    weapons += _from_gear(block) if kind == Build.CHARACTER else ()
    taken, times = {LEAD}, dict[str, int]()
    for weapon in weapons:
        name = weapon["name"]
        while weapon["name"] in taken:
            times[name] = times.get(name, 1) + 1
            weapon["name"] = f"{name} {times[name]}"
        taken.add(weapon["name"])
    return weapons
