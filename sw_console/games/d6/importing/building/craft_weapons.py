"""Turning a craft's weapons into a template's batteries. Whatever has to be filled in is reported."""

from collections.abc import Iterator

from sw_console.games.d6.importing.blocks.block import Block, StatedWeapon
from sw_console.games.d6.importing.building.weapons import (
    Data,
    kind_of,
    model_for,
    report_kind,
    report_unbuilt,
    stand_in_ranges,
    weapon_name,
    weapon_skill,
    with_unique_names,
)
from sw_console.games.d6.importing.notation import StatedRanges, codes_in
from sw_console.games.d6.importing.values.arcs import ABOVE_OR_BELOW
from sw_console.games.d6.importing.vocabulary import any_of, fold, key_of, mentions, stand_ins, verbose, words
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.codes import NO_DICE, Ranges
from sw_console.games.d6.state.enums import Arms, Build, Mount, Scale, translate_term
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _

MOST_GUNS = 200
_LINKED_IN = verbose(rf"\b {words('linked_in')} \s (?: (?P<number>\d+)(?!\s\w) | (?P<word>{any_of('groups')}) )")
"""`in pairs`, `in groups of 4`."""
_SPACE_UNIT = 1000
"""In metres: what a Space Range in kilometres is taken to mean."""


# Ranges


def _atmosphere_factor(scale: str) -> float | None:
    """Return the metres that a unit of space stands for in an atmosphere, at a scale that fights in both."""
    factor: float | None = data_file("tables")["atmosphere_range"].get(scale)
    return factor


def _mend_metric_space_range(block: Block, stated: StatedWeapon) -> None:
    """Correct a Space Range that names a unit of length: either its label or its unit is a slip."""
    found = stated.ranges.get("space_range")
    if found is None or not found.metric:
        return
    if found.ranges.limits[0] >= _SPACE_UNIT and "air_range" in stated.ranges:
        stated.ranges["space_range"] = found = StatedRanges(found.ranges.times(1 / _SPACE_UNIT), metric=False)
        block.read_as(stated.line, found.ranges)
    else:
        stated.ranges.setdefault("air_range", stated.ranges.pop("space_range"))


def _models_ranges(stated: StatedWeapon, scale: str) -> Ranges:
    """Return the ranges of the gun, on this scale's model, that is most like a weapon."""
    guns = [each for each in model_for(scale)["weapons"] if isinstance(each, dict)]
    alike = [each for each in guns if each.get("kind") == kind_of(stated)]
    return Ranges.parse((alike or guns or [templates.hand_weapons()["blaster-rifle"]])[0]["ranges"])


def _ranges(block: Block, stated: StatedWeapon, build: str, scale: str) -> str:
    """Return a weapon's ranges: in units of space for a starship's, unless its scale is of no use there."""
    in_units = build == Build.STARSHIP and (bool(_atmosphere_factor(scale)) or scale == Scale.DEATH_STAR)
    factor = _atmosphere_factor(scale) or _atmosphere_factor(Scale.CAPITAL if in_units else Scale.STARFIGHTER)
    assert factor
    if in_units:
        _mend_metric_space_range(block, stated)
    in_space, in_air, plain = (stated.ranges.get(key) for key in ("space_range", "air_range", "range"))
    if plain and in_units and not (plain.metric or in_space) and plain.ranges.limits[-1] < stand_ins()["metres_from"]:
        in_space = plain
    elif plain and not in_air:
        in_air = plain
    wanted, other = (in_space, in_air) if in_units else (in_air, in_space)
    if wanted:
        return str(wanted.ranges)
    if other:
        ranges = other.ranges.times(1 / factor if in_units else factor)
        block.assume(stated.line, _("Its range is worked out as {ranges} (§24).").format(ranges=ranges))
        return str(ranges)
    is_models_in_units = model_for(scale).get("kind") == Build.STARSHIP
    ranges = _models_ranges(stated, scale)
    return stand_in_ranges(block, stated, ranges.times(factor) if is_models_in_units and not in_units else ranges)


def _atmosphere(stated: StatedWeapon, build: str, scale: str, in_space: str) -> str | None:
    """Return a starship weapon's ranges in an atmosphere, if they do not follow from those in space."""
    factor, given = _atmosphere_factor(scale), stated.ranges.get("air_range")
    if build != Build.STARSHIP or not (factor and given) or given.ranges == Ranges.parse(in_space).times(factor):
        return None
    plain = stated.ranges.get("range")
    return str(given.ranges) if "space_range" in stated.ranges or (plain and not plain.metric) else None


# Arcs and counts


def _unlabelled_arc(block: Block, stated: StatedWeapon) -> str:
    """Return the arc of a weapon with no Fire Arc, which its name may give."""
    text = f"{stated.name} {stated.aside}"
    if mentions("turret", text):
        return Mount.TURRET.value
    if mentions("dorsal_or_ventral", text):
        return ABOVE_OR_BELOW
    name = stated.name.split()
    if arc := next(filter(None, (key_of("arcs", word) for word in name[:2] + name[-1:])), None):
        block.read_as(stated.line, translate_term(arc))
        return arc
    block.assume(stated.line, _("It gives no fire arc, so it fires to the front."))
    return Mount.FRONT.value


def _mount(block: Block, stated: StatedWeapon, arcs: list[str], scale: str) -> str:
    if arcs == [ABOVE_OR_BELOW]:
        block.assume(stated.line, _("The game has no arc above or below, so this one is a turret."))
        return Mount.TURRET.value
    if len(arcs) == 1:
        return arcs[0]
    if scale == Scale.WALKER and set(arcs) == {"front", "left", "right"}:
        return Mount.HEAD.value
    if set(arcs) != {"front", "left", "right", "rear"}:
        block.assume(stated.line, _("A weapon has one arc or all of them, so this one is a turret."))
    return Mount.TURRET.value


def _guns_fired_together(block: Block, stated: StatedWeapon, scale: str) -> int | None:
    """Return how many of a weapon's guns fire as one, or None if all those of an arc do."""
    text = fold(f"{stated.name} {stated.aside}")
    if not mentions("linked", text) or mentions("unlinked", text):
        return 1
    if found := _LINKED_IN.search(text):
        return max(1, int(found["number"] or key_of("groups", found["word"]) or 1))
    if scale in (Scale.CAPITAL, Scale.DEATH_STAR) and len(stated.arcs) > 1:
        block.assume(stated.line, _("Its guns are spread over a large ship's arcs, so they fire apart."))
        return 1
    return None


def _guns_by_mount(block: Block, stated: StatedWeapon, scale: str) -> dict[str, int]:
    """Return the number of guns in each arc. Those that are fire-linked count as one."""
    stated.arcs = stated.arcs or [(None, [_unlabelled_arc(block, stated)])]
    together = _guns_fired_together(block, stated, scale)
    guns: dict[str, int] = {}
    for count, arcs in stated.arcs:
        mount = _mount(block, stated, arcs, scale)
        number = count or (stated.count if len(stated.arcs) == 1 else 1) or 1
        guns[mount] = guns.get(mount, 0) + (max(1, number // together) if together else 1)
    in_arcs = sum(count or 1 for count, _arcs in stated.arcs)
    if stated.count and in_arcs != stated.count and any(count for count, _arcs in stated.arcs):
        block.assume(stated.line, _("Its arcs add up to {count} guns, and that is used.").format(count=in_arcs))
    if max(guns.values()) > MOST_GUNS:
        block.assume(stated.line, _("A battery has {most} guns at most.").format(most=MOST_GUNS))
    return {mount: min(count, MOST_GUNS) for mount, count in guns.items()}


# The whole weapon


def gunnery_skill(build: str, scale: str) -> str:
    if build == Build.VEHICLE:
        return "vehicle blasters"
    return str(model_for(scale)["piloting"]).replace("starfighter", "starship").replace("piloting", "gunnery")


def _batteries(block: Block, stated: StatedWeapon, build: str, scale: str) -> Iterator[Data]:
    """Yield a template's weapon for each arc that a stated weapon has guns in, or none if it has no damage."""
    damage = stated.damage
    if damage is None and kind_of(stated) == Arms.JAMMER and (codes := codes_in(stated.effect)):
        damage = codes[0]  # `-2D from Fire Control`
        block.notes.append(f"{stated.name}: {stated.effect}")
    if damage is None or damage < NO_DICE:
        return
    kind, ranges = kind_of(stated), _ranges(block, stated, build, stated.scale or scale)
    report_kind(block, stated, kind)
    values = {
        "fire_control": str(stated.fire_control or NO_DICE),
        "ranges": ranges,
        "damage": damage.in_full(),
        "kind": kind if kind != Arms.ENERGY else None,
        "scale": stated.scale if stated.scale != scale else None,
        "ammo": stated.ammo,
        **weapon_skill(block, stated, gunnery_skill(build, scale)),
        "atmosphere": _atmosphere(stated, build, stated.scale or scale, ranges),
    }
    guns = _guns_by_mount(block, stated, scale)
    for mount, count in guns.items():
        name = f"{mount} {weapon_name(stated)}" if len(guns) > 1 else weapon_name(stated)
        weapon = {"name": name, "arc": mount, **values, "count": count if count > 1 else None}
        yield {key: value for key, value in weapon.items() if value}


def craft_weapons(block: Block, build: str, scale: str) -> list[Data]:
    """Return the weapons of a vehicle's or a starship's template."""
    weapons: list[Data] = []
    for stated in block.weapons:
        built = list(_batteries(block, stated, build, scale))
        report_unbuilt(block, stated, built)
        weapons += built
    return with_unique_names(weapons)
