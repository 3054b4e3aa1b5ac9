"""A block's weapons as a template's. Whatever has to be filled in is reported."""

import re
from collections.abc import Iterator
from typing import Any

from sw_console.games.d6.importing.block import Arm, Block
from sw_console.games.d6.importing.values import CODE, bracketed, code_of
from sw_console.games.d6.importing.vocabulary import (
    fold,
    has,
    is_skill,
    patterns,
    skill_called,
    stand_ins,
    words,
)
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.battle import LEAD
from sw_console.games.d6.state.codes import NO_DICE, Code, Ranges, code, format_number
from sw_console.games.d6.state.enums import Arms, Build, Mount, Scale, translate_term
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _

MOST_GUNS = 200
_OF_ITS_TYPE = ("skill", "stuns", "scope", "at_long")
"""What a hand weapon takes from the shipped one whose name is in its own."""
Data = dict[str, Any]


def model_for(scale: str) -> Data:
    return templates.shipped()[stand_ins()["model"][scale]]


def skill_in(text: str) -> str:
    """Without its specialization."""
    return skill_called(re.split(r":| - |[(,;]| or | o ", text)[0].strip(" ."))


def speciality_in(text: str) -> str:
    """Return the specialization that a block's skill names, as `YT-1300` of `Space transports: YT-1300`, or ""."""
    named = re.search(r"(?::| - |\()\s*([^();]+)", text)
    return named[1].strip(" .,")[:60] if named else ""


def _skill(arm: Arm, usual: str = "") -> Data:
    """Return a weapon's `skill`, with its specialization where the weapon's name does not give that already."""
    skill, speciality = skill_in(arm.skill or ""), speciality_in(arm.skill or "").lower()
    if not is_skill(skill):
        return {}
    if speciality not in _name(arm):
        return {"skill": f"{skill}: {speciality}"}
    return {"skill": skill} if skill != usual else {}


def _name(arm: Arm) -> str:
    """Words alone, since commands name a weapon by them."""
    return " ".join(re.sub(r"[^\w/'-]+", " ", arm.name.lower()).split())[:60].strip(" -'/") or "weapon"


def _kind(arm: Arm) -> str:
    texts = (fold(arm.name), fold(arm.effect))
    kinds = (
        key
        for key, each in patterns("kinds").items()
        if each.search(texts[0]) or (key == "ion" and each.search(texts[1]))
    )
    stuns = re.match(rf"{CODE} ?\(?{words('stun')}|{words('stun')}", texts[1]) or has("stun", arm.name)
    return next(kinds, Arms.STUN.value if stuns else Arms.ENERGY.value)


def _stand_in(block: Block, arm: Arm, ranges: object) -> str:
    block.assume(arm.line, _("It gives no range, so {ranges} is used.").format(ranges=ranges))
    return str(ranges)


# A craft's


def _craft_ranges(block: Block, arm: Arm, kind: str, scale: str) -> str:
    """A starship's are in units of space, unless the weapon is of a scale that is of no use there."""
    factor = data_file("tables")["atmosphere_range"].get(scale)
    in_units = kind == Build.STARSHIP and bool(factor or scale == Scale.DEATH_STAR)
    factor = factor or data_file("tables")["atmosphere_range"][Scale.CAPITAL if in_units else Scale.STARFIGHTER]
    plain = arm.reaches.get("range")
    in_space = arm.reaches.get("space_range") or (plain if in_units and plain and not plain.metric else None)
    in_air = arm.reaches.get("air_range") or (plain if plain is not in_space else None)
    if found := in_space if in_units else in_air:
        return str(found.ranges)
    if other := in_air if in_units else in_space:
        ranges = other.ranges.times(1 / factor if in_units else factor)
        block.assume(arm.line, _("Its range is worked out as {ranges} (§24).").format(ranges=ranges))
        return str(ranges)
    model = model_for(scale)
    guns = [each for each in model["weapons"] if isinstance(each, dict)] or [templates.hand_weapons()["blaster-rifle"]]
    ranges = Ranges.parse(next((each for each in guns if each.get("kind") == _kind(arm)), guns[0])["ranges"])
    return _stand_in(
        block, arm, ranges.times(factor) if model.get("kind") == Build.STARSHIP and not in_units else ranges
    )


def _atmosphere(arm: Arm, kind: str, scale: str, in_space: str) -> Data:
    """Return a starship weapon's `atmosphere`, if the block's ranges there do not follow from those in space."""
    factor, given = data_file("tables")["atmosphere_range"].get(scale), arm.reaches.get("air_range")
    if kind != Build.STARSHIP or not (factor and given and "space_range" in arm.reaches):
        return {}
    return {} if given.ranges == Ranges.parse(in_space).times(factor) else {"atmosphere": str(given.ranges)}


def _mount(block: Block, arm: Arm, bears: list[str], scale: str) -> str:
    if len(bears) == 1 or Mount.TURRET in bears or len(bears) == 4:
        return bears[0] if len(bears) == 1 else Mount.TURRET.value
    if scale == Scale.WALKER and set(bears) == {"front", "left", "right"}:
        return Mount.HEAD.value
    block.assume(arm.line, _("A weapon has one arc or all of them, so this one is a turret."))
    return Mount.TURRET.value


def _batteries(block: Block, arm: Arm, scale: str) -> dict[str, int]:
    """The guns in each arc. Those that are linked, or that a pilot fires, are one."""
    if not arm.arcs:
        turret = re.search("turret|torreta", fold(f"{arm.name} {arm.aside}"))
        arm.arcs = [(None, [Mount.TURRET.value if turret else Mount.FRONT.value])]
        if not turret:
            block.assume(arm.line, _("It gives no fire arc, so it fires to the front."))
    large = scale in (Scale.CAPITAL, Scale.DEATH_STAR)
    linked = has("linked", f"{arm.name} {arm.aside}") and not (large and len(arm.arcs) > 1)
    guns: dict[str, int] = {}
    for count, bears in arm.arcs:
        mount = _mount(block, arm, bears, scale)
        alone = linked or not (large or arm.crewed or mount == Mount.TURRET)
        number = count or (arm.count if len(arm.arcs) == 1 else 1) or 1
        guns[mount] = 1 if alone else guns.get(mount, 0) + number
    if max(guns.values()) > MOST_GUNS:
        block.assume(arm.line, _("A battery has {most} guns at most.").format(most=MOST_GUNS))
    return {mount: min(count, MOST_GUNS) for mount, count in guns.items()}


def _of_craft(block: Block, arm: Arm, kind: str, scale: str) -> Iterator[Data]:
    damage, does = arm.damage, _kind(arm)
    if damage is None and does == Arms.JAMMER and (found := re.search(CODE, fold(arm.effect))):
        damage = code_of(found[0])
    if damage is None:
        return
    weapon: Data = {"fire_control": str(arm.fire_control or NO_DICE)}
    weapon |= {"ranges": _craft_ranges(block, arm, kind, arm.scale or scale), "damage": damage.in_full()}
    weapon |= {"kind": does} if does != Arms.ENERGY else {}
    weapon |= {"scale": arm.scale} if arm.scale not in (None, scale) else {}
    weapon |= {"ammo": arm.ammo} if arm.ammo else {}
    usual = "vehicle blasters" if kind == Build.VEHICLE else model_for(scale)["piloting"]
    weapon |= _skill(arm, usual.replace("starfighter", "starship").replace("piloting", "gunnery"))
    weapon |= _atmosphere(arm, kind, arm.scale or scale, weapon["ranges"])
    guns = _batteries(block, arm, scale)
    for mount, count in guns.items():
        name = f"{mount} {_name(arm)}" if len(guns) > 1 else _name(arm)
        yield {"name": name, "arc": mount, **weapon, **({"count": count} if count > 1 else {})}


# A being's


def _like(name: str) -> Data | None:
    found = (key for key, pattern in stand_ins()["hand_weapons"].items() if re.search(pattern, fold(name)))
    return templates.hand_weapons().get(next(found, ""))


def _blast(block: Block, arm: Arm, damage: Code, like: Data) -> list[Data]:
    radii = arm.reaches["blast"].ranges.limits if "blast" in arm.reaches else [ring["to"] for ring in like["blast"]]
    codes = [damage, *arm.further]
    if not arm.further:
        codes = [max(NO_DICE, code(ring["damage"]) + damage - code(like["damage"])) for ring in like["blast"]]
    if not (arm.further and "blast" in arm.reaches):
        block.assume(arm.line, _("Its blast is modelled on the {name}'s.").format(name=translate_term(like["name"])))
    return [{"to": format_number(to), "damage": dice.in_full()} for to, dice in zip(radii, codes, strict=False)]


def _of_being(block: Block, arm: Arm) -> Iterator[Data]:
    if arm.damage is None:
        return
    like, reach = _like(arm.name), arm.reaches.get("range") or arm.reaches.get("air_range")
    shoots = has("ranged", arm.name) or (reach is not None and not has("melee", arm.name))
    weapon: Data = {"name": _name(arm), "damage": arm.damage.in_full()}
    if has("grenade", arm.name) and like and "blast" in like and not arm.strength:
        ranges = str(reach.ranges) if reach else _stand_in(block, arm, like["ranges"])
        weapon |= {"kind": Arms.GRENADE.value, "ranges": ranges, "ammo": arm.count or 1}
        weapon["blast"] = _blast(block, arm, arm.damage, like)
    elif arm.strength or (not shoots and (arm.natural or has("melee", f"{arm.name} {arm.aside}"))):
        like = like if like and like.get("kind") == Arms.MELEE else {}
        weapon |= {"kind": Arms.MELEE.value} | ({"strength": True} if arm.strength else {})
        weapon |= {"most": str(arm.most)} if arm.most and arm.strength else {}
        weapon |= {"skill": "brawling"} if arm.natural else {key: like[key] for key in ("skill",) if key in like}
        weapon |= {"difficulty": level} if (level := arm.difficulty or like.get("difficulty")) else {}
    else:
        like = like if like and "ranges" in like else templates.hand_weapons()["blaster-pistol"]
        weapon["ranges"] = str(reach.ranges) if reach else _stand_in(block, arm, like["ranges"])
        weapon |= {"kind": does} if (does := _kind(arm)) not in (Arms.ENERGY, Arms.JAMMER, Arms.TRACTOR) else {}
        weapon |= {key: like[key] for key in _OF_ITS_TYPE if key in like and fold(like["name"]) in fold(arm.name)}
        weapon |= {"ammo": arm.ammo} if arm.ammo else {}
    weapon |= {"scale": arm.scale} if arm.scale else {}
    yield weapon | _skill(arm)


def _from_gear(block: Block) -> Iterator[Data]:
    """Gear that is a shipped weapon by name alone, such as `blaster pistol`."""
    for item in list(block.gear):
        name, aside = bracketed(item)
        is_spare = re.search(r"pack|cell|holster|repair|kit|parts|ammo|cargador|funda", fold(name))
        if not aside and not is_spare and len(name) < 40 and (like := _like(name)):
            block.gear.remove(item)
            message = _("{name} has no damage, so it is the library's {like}, at {damage}.")
            block.assume(None, message.format(name=name, like=translate_term(like["name"]), damage=like["damage"]))
            yield dict(like)


def weapons_of(block: Block, kind: str, scale: str) -> list[Data]:
    weapons: list[Data] = []
    for arm in block.arms:
        found = list(_of_being(block, arm) if kind == Build.CHARACTER else _of_craft(block, arm, kind, scale))
        weapons += found
        if not found:
            line = arm.line._replace(text=": ".join(filter(None, (arm.line.text, arm.effect))) or _name(arm))
            block.unread(line, _("A weapon needs its damage, such as 5D."))
        elif not arm.name:
            block.assume(arm.line, _("This weapon has no name."))
        if found and arm.further and "blast" not in found[0]:
            block.assume(arm.line, _("It gives several values, and {value} is used.").format(value=arm.damage))
        if found and not block.is_being and len(arm.effect) > len("10D+2 stun"):
            block.notes.append(f"{arm.name}: {arm.effect}")
    weapons += _from_gear(block) if kind == Build.CHARACTER else ()
    taken, times = {LEAD}, dict[str, int]()
    for weapon in weapons:
        name = weapon["name"]
        while weapon["name"] in taken:
            times[name] = times.get(name, 1) + 1
            weapon["name"] = f"{name} {times[name]}"
        taken.add(weapon["name"])
    return weapons
