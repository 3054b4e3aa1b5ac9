"""The template of a vehicle or a starship."""

import re

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.building.craft_weapons import craft_weapons, gunnery_skill
from sw_console.games.d6.importing.building.skill_names import (
    guess_skill,
    report_named_skill,
    skill_in,
    skills_of,
    speciality_in,
)
from sw_console.games.d6.importing.building.weapons import Data, model_for
from sw_console.games.d6.importing.fields.field import ATTRIBUTES, SENSORS
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import is_skill, skill_called
from sw_console.games.d6.importing.notation import CODE, NAMED_SCALE, code_of
from sw_console.games.d6.importing.vocabulary import first_in, fold, key_of, mentions, stand_ins, starts_with, words
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.codes import PIPS, Code
from sw_console.games.d6.state.enums import Attribute, Build, Scale, translate_term
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

_SHIP_SCALES = (Scale.STARFIGHTER, Scale.CAPITAL, Scale.DEATH_STAR)
_CRAFT_KEYS = {
    *("name", "scale", "length", "width", "skill", "crew_dice", "maneuverability", "shields", "reserve", "cover"),
    *("hyperdrive", "backup", "nav_computer", *SENSORS, *ATTRIBUTES),
}
_MOVES = ("atmosphere", "move", "kmh", "speed_code")
_HULLS = ("hull", "body")
_SPACES = ("space", "sublight")
"""Each of these three lists the labels that give one value. The first that the block has is used."""
_RESERVE_SHIELDS = re.compile(rf"(?P<code>{CODE}) {words('reserve_shields')}")


def craft_keys(block: Block, data: Data) -> set[str]:
    """Return the stated values that a craft's template has a place for."""
    is_ship = data["kind"] == Build.STARSHIP
    groups = (_MOVES, _HULLS, _SPACES if is_ship else ("altitude",))
    return _CRAFT_KEYS | {next((key for key in keys if block.values.get(key) is not None), "") for keys in groups}


def _build_and_scale(block: Block, about: str) -> tuple[str, str]:
    """Return whether a craft is a starship or a vehicle, and its scale. `about` is its names, type and skill."""
    values, scale = block.values, block.values.get("scale")
    in_space = block.first_value(*_SPACES, "hyperdrive") is not None
    may_be_ship = in_space or not any(key in values for key in ("body", "move", "speed_code", "cover", "altitude"))
    if scale is None and (named := re.search(NAMED_SCALE, fold(" ".join((about, *block.notes))))):
        scale = first_in("scales", named[0])
        block.read_as(Line(0, named[0]), translate_term(str(scale)))
    elif scale is None:
        if may_be_ship:
            scale = Scale.CAPITAL if (values.get("length") or 0) >= stand_ins()["capital_from"] else Scale.STARFIGHTER
        else:
            scale = Scale.WALKER if mentions("walker", about) else Scale.SPEEDER
        block.assume(None, _("It gives no scale, so it is of {scale} scale.").format(scale=translate_term(scale)))
    if in_space and scale not in _SHIP_SCALES:
        block.assume(None, _("Nothing below starfighter scale flies in space, so it is a flying vehicle."))
    return (Build.STARSHIP if may_be_ship and scale in _SHIP_SCALES else Build.VEHICLE).value, str(scale)


def _space(block: Block) -> int | None:
    space: int | None = block.values.get("space")
    if space is None and (dice := block.values.get("sublight")):
        space = dice.dice * stand_ins()["space_a_die"] + bool(dice.pips % PIPS)
        block.assume(None, _("A Sublight Speed of {dice} is taken as Space {space}.").format(dice=dice, space=space))
    elif "space" not in block.values:
        block.assume(None, _("It gives no Space, so it does not move there."))
    return space


def _move(block: Block, build: str, scale: str) -> int | None:
    values = block.values
    move: int | None = block.first_value("atmosphere", "move")
    if move is None and values.get("kmh"):
        move = round(values["kmh"] * stand_ins()["move_a_kmh"])
        block.assume(None, _("It gives only km/h, which is taken as Move {move}.").format(move=move))
    elif move is None and (dice := values.get("speed_code")):
        move = dice.pips * stand_ins()["move_a_die"][scale] // PIPS
        block.assume(None, _("A Speed Code of {dice} is taken as Move {move}.").format(dice=dice, move=move))
    elif move is None and build == Build.VEHICLE and "move" not in values:
        block.assume(None, _("It gives no Move, so {move} is used.").format(move=0))
    return move


def _flies(block: Block, about: str) -> bool:
    """Return whether a vehicle flies, and report it unless it has a speed in the air or in space."""
    if block.values.get("space") or block.values.get("atmosphere"):
        return True
    is_high = (block.values.get("altitude") or 0) >= stand_ins()["flies_from"]
    flies = mentions("flyer", about) or (is_high and not mentions("ground_racer", about))
    if flies:
        block.assume(None, _("By its type or its altitude, it is taken to fly."))
    return flies


def _usual_piloting(build: str, scale: str, about: str) -> str:
    transport = stand_ins()["transport"]
    if build == Build.STARSHIP and scale == Scale.STARFIGHTER and re.search(transport["words"], fold(about)):
        return str(templates.shipped()[transport["model"]]["piloting"])
    return str(model_for(scale if build == Build.STARSHIP or scale == Scale.WALKER else Scale.SPEEDER)["piloting"])


def _piloting(block: Block, build: str, scale: str, about: str) -> str:
    """Return the skill that drives a craft: its Skill, or else the one that its crew has, or else the usual one."""
    text = block.values.get("skill") or ""
    skill, line = skill_in(text), block.sources.get("skill", Line(0, text))
    if skill and skill not in stand_ins()["split_skills"] and not starts_with("nothing", skill):
        if is_skill(skill):
            report_named_skill(block, line, text)
        else:
            block.notes.append(line.text)
            guess_skill(block, skill, "")
        return skill
    if text:
        block.notes.append(line.text)
    crews = (skill_called(name.partition(":")[0]) for name in block.skills)
    if listed := next((each for each in crews if each in data_file("tables")["repair_skill"]), None):
        return listed
    skill = _usual_piloting(build, scale, about)
    block.assume(None, _("It names no skill to drive it, so {skill} is used.").format(skill=_(skill)))
    return skill


def _reserve_in_notes(block: Block) -> Code | None:
    """Return the backup shields that a footnote gives, as the books do for Mon Calamari ships."""
    found = _RESERVE_SHIELDS.search(fold(" ".join(block.notes)))
    if not found:
        return None
    block.remarks = [each for each in block.remarks if found[0] not in fold(each.text)]
    block.read_as(Line(0, found[0]), f"{_('reserve shields')} {code_of(found['code'])}")
    return code_of(found["code"])


def _dice(block: Block) -> Data:
    codes = {
        "maneuverability": block.values.get("maneuverability"),
        "hull": block.first_value(*_HULLS),
        "shields": block.values.get("shields"),
        "reserve_shields": block.values.get("reserve") or _reserve_in_notes(block),
    }
    if codes["hull"] is None:
        block.assume(None, _("It gives no Hull or Body Strength, so that is 0D."))
    return {key: dice.in_full() for key, dice in codes.items() if dice}


def _name_bare_skills(block: Block, piloting: str, gunnery: str) -> None:
    """Rename a crew's `piloting`, `gunnery` and `shields` as the skills that this craft needs, and report it."""
    needed = {"piloting": piloting, "gunnery": gunnery}
    if gunnery.endswith("gunnery"):
        needed["shields"] = gunnery.replace("gunnery", "shields")
    for written in list(block.skills):
        meant = needed.get(key_of("bare_skills", written) or "")
        if meant and meant not in (skill_called(written), *block.skills):
            block.skills[meant] = block.skills.pop(written)
            block.read_as(Line(0, written), quoted(meant))


def _crew_skills(block: Block, build: str, scale: str, piloting: str) -> dict[str, str]:
    """Return a crew's skills. One code for them all goes to each skill that such a craft's crew has."""
    _name_bare_skills(block, piloting, gunnery_skill(build, scale))
    skills = skills_of(block)
    if not (dice := block.values.get("crew_dice")):
        return skills
    _models_piloting, *others = model_for(scale if build == Build.STARSHIP else Scale.WALKER)["skills"]
    return dict.fromkeys((piloting, *others), dice.in_full()) | skills


def craft_of(block: Block) -> Data:
    values = block.values
    about = " ".join((block.title, block.description, *(values.get(key) or "" for key in ("craft", "type", "skill"))))
    build, scale = _build_and_scale(block, about)
    is_ship = build == Build.STARSHIP
    data: Data = {
        "kind": build,
        "scale": scale,
        "length": values.get("length"),
        "width": values.get("width"),
        "space": _space(block) if is_ship else None,
        "move": _move(block, build, scale),
        "flies": None if is_ship else _flies(block, about) or None,
        "ceiling": None if is_ship else values.get("altitude"),
        **_dice(block),
        **{key: values.get(key) for key in ("cover", "hyperdrive", "backup")},
        "nav_computer": False if values.get("nav_computer") is False else None,
        "sensors": {key: str(values[key]) for key in SENSORS if values.get(key)},
        "piloting": _piloting(block, build, scale, about),
        "model": speciality_in(values.get("skill") or ""),
        "attributes": {each.value: values[each].in_full() for each in Attribute if values.get(each)},
    }
    return data | {
        "skills": _crew_skills(block, build, scale, data["piloting"]),
        "weapons": craft_weapons(block, build, scale),
    }
