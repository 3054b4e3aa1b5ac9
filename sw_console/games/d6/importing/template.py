"""What a block states, as a template that can be placed and can fight. Whatever has to be filled in is reported."""

import re
from typing import Any

from sw_console.engine.patch import plain
from sw_console.games.d6.importing.block import Arm, Block
from sw_console.games.d6.importing.build_weapons import Data, model_for, skill_in, speciality_in, weapons_of
from sw_console.games.d6.importing.fields import SENSORS
from sw_console.games.d6.importing.values import bracketed
from sw_console.games.d6.importing.vocabulary import fold, has, is_skill, skill_called, stand_ins
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.codes import PIPS, Code
from sw_console.games.d6.state.enums import Attribute, Build, Scale, translate_term
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _

LONGEST_NOTES = 8_000
_SHIP_SCALES = (Scale.STARFIGHTER, Scale.CAPITAL, Scale.DEATH_STAR)
_POINTS = ("character_points", "force_points", "dark_side_points", "force_sensitive", "credits", "medpacs")
_TWO_IN_ONE = {"hide/sneak": ("hide", "sneak"), "starship piloting": ("starfighter piloting", "space transports")}
"""Skills of the first edition."""


def _damage(arm: Arm) -> str:
    assert arm.damage is not None
    if not arm.strength:
        return arm.damage.in_full()
    return f"STR{arm.damage.signed()}" if arm.damage else "STR"


def given(block: Block) -> Data:
    """Only what the block itself states. Call it before `template_of`."""
    values = block.values
    data = {"scale": values.get("scale") or (Scale.CHARACTER if block.is_being else None)}
    data |= {key: values.get(key) for key in ("length", "width", "space")}
    data |= {"move": _first(values, "atmosphere", "move"), "maneuverability": values.get("maneuverability")}
    data |= {"hull": _first(values, "hull", "body")}
    data |= {key: values.get(key) for key in ("shields", "hyperdrive", "backup", *(each.value for each in Attribute))}
    data |= {"sensors": {key: values[key] for key in SENSORS if values.get(key)} or None}
    data |= {"skills" if block.is_being else "crew_skills": block.skills or None}
    data["weapons"] = [
        {"name": arm.name, "damage": _damage(arm)} | ({"count": arm.count} if arm.count else {})
        for arm in block.arms
        if arm.damage is not None
    ]
    return {
        key: each.in_full() if isinstance(each, Code) else plain(each) for key, each in data.items() if each is not None
    }


def _first(values: Data, *keys: str) -> Any:
    return next((values[key] for key in keys if values.get(key) is not None), None)


def _skills(block: Block) -> dict[str, str]:
    """Under the game's own names, with each specialization as `skill: subject`."""
    skills: dict[str, str] = {}
    for written, dice in block.skills.items():
        name = re.sub(r"^\(a\) ?", "", written)
        outside, aside = bracketed(name)
        broad, _colon, subject = (outside if ":" in outside else outside.replace(" - ", ":")).partition(":")
        if written in block.parents:
            broad, subject = block.parents[written], name.removeprefix(f"{block.parents[written]} ")
        elif (
            not subject
            and not is_skill(broad)
            and fold(broad).startswith("blaster ")
            and not re.search("rep|arti", broad)
        ):
            broad, subject = broad.split(" ", 1)
        called, subject = skill_called(broad), (subject or aside).strip()
        for each in _TWO_IN_ONE.get(called, (called,)):
            skills.setdefault(f"{each}: {subject}" if subject else each, dice.in_full())
    return skills


def _being(block: Block) -> Data:
    values = block.values
    data: Data = {"scale": values["scale"]} if values.get("scale") not in (None, Scale.CHARACTER) else {}
    data["move"] = values.get("move")
    if data["move"] is None and "move" not in values:
        data["move"] = model_for(Scale.CHARACTER)["move"]
        block.assume(None, _("It gives no Move, so {move} is used.").format(move=data["move"]))
    data["attributes"] = {each.value: values[each].in_full() for each in Attribute if each in values}
    if missing := [translate_term(each) for each in Attribute if each not in values]:
        message = _("It does not give these, so they are {dice}: {names}.")
        block.assume(None, message.format(dice=data_file("tables")["crew"]["attribute"], names=", ".join(missing)))
    data["skills"] = _skills(block)
    data["armor"] = {key: dice for key, dice in plain(block.armor).items() if dice != "0D"} if block.armor else None
    data["weapons"] = weapons_of(block, Build.CHARACTER, Scale.CHARACTER)
    return data | {key: values.get(key) or None for key in _POINTS} | {"gear": block.gear}


def _kind_and_scale(block: Block, about: str) -> tuple[str, str]:
    values, scale = block.values, block.values.get("scale")
    in_space = any(values.get(key) is not None for key in ("space", "sublight", "hyperdrive"))
    on_ground = any(key in values for key in ("body", "move", "speed_code", "cover", "altitude"))
    if scale is None:
        if in_space or not on_ground:
            scale = Scale.CAPITAL if (values.get("length") or 0) >= stand_ins()["capital_from"] else Scale.STARFIGHTER
        else:
            scale = Scale.WALKER if re.search(r"walker|\bat-|andador|caminante", about) else Scale.SPEEDER
        block.assume(None, _("It gives no scale, so it is of {scale} scale.").format(scale=translate_term(scale)))
    if in_space and scale not in _SHIP_SCALES:
        block.assume(None, _("Nothing below starfighter scale flies in space, so it is a flying vehicle."))
    is_ship = scale in _SHIP_SCALES and (in_space or not on_ground)
    return (Build.STARSHIP if is_ship else Build.VEHICLE).value, str(scale)


def _speeds(block: Block, kind: str, scale: str) -> Data:
    values, rates = block.values, stand_ins()
    space, move = values.get("space"), _first(values, "atmosphere", "move")
    if kind == Build.STARSHIP and space is None and (dice := values.get("sublight")):
        space = dice.dice * rates["space_a_die"] + bool(dice.pips % PIPS)
        block.assume(None, _("A Sublight Speed of {dice} is taken as Space {space}.").format(dice=dice, space=space))
    elif kind == Build.STARSHIP and "space" not in values:
        block.assume(None, _("It gives no Space, so it does not move there."))
    if move is None and values.get("kmh"):
        move = round(values["kmh"] * rates["move_a_kmh"])
        block.assume(None, _("It gives only km/h, which is taken as Move {move}.").format(move=move))
    elif move is None and (dice := values.get("speed_code")):
        move = dice.pips * rates["move_a_die"][scale] // PIPS
        block.assume(None, _("A Speed Code of {dice} is taken as Move {move}.").format(dice=dice, move=move))
    elif move is None and kind == Build.VEHICLE and "move" not in values:
        block.assume(None, _("It gives no Move, so {move} is used.").format(move=0))
    return {"space": space if kind == Build.STARSHIP else None, "move": move}


def _piloting(block: Block, kind: str, scale: str, about: str) -> str:
    written = skill_in(block.values.get("skill") or "")
    if written and written != "starship piloting" and not has("nothing", written[:4]):
        return written
    drives = (skill_called(name.partition(":")[0]) for name in block.skills)
    if listed := next((each for each in drives if each in data_file("tables")["repair_skill"]), None):
        return listed
    transport = stand_ins()["transport"]
    model = model_for(scale if kind == Build.STARSHIP or scale == Scale.WALKER else Scale.SPEEDER)
    if scale == Scale.STARFIGHTER and kind == Build.STARSHIP and re.search(transport["words"], about):
        model = templates.shipped()[transport["model"]]
    block.assume(None, _("It names no skill to drive it, so {skill} is used.").format(skill=_(model["piloting"])))
    return str(model["piloting"])


def _craft(block: Block) -> Data:
    values = block.values
    about = fold(" ".join((block.title, *(values.get(key) or "" for key in ("craft", "type", "skill")))))
    kind, scale = _kind_and_scale(block, about)
    data: Data = {"kind": kind, "scale": scale, "length": values.get("length"), "width": values.get("width")}
    data |= _speeds(block, kind, scale)
    if kind == Build.VEHICLE:
        high = (values.get("altitude") or 0) >= stand_ins()["flies_from"]
        flies = high or has("flyer", about) or any(values.get(key) for key in ("space", "atmosphere"))
        data |= {"flies": flies or None, "ceiling": values.get("altitude")}
    codes = {"maneuverability": values.get("maneuverability"), "hull": _first(values, "hull", "body")}
    codes |= {"shields": values.get("shields"), "reserve_shields": values.get("reserve")}
    data |= {key: dice.in_full() for key, dice in codes.items() if dice}
    if codes["hull"] is None:
        block.assume(None, _("It gives no Hull or Body Strength, so that is 0D."))
    data |= {key: values.get(key) for key in ("cover", "hyperdrive", "backup")}
    data["nav_computer"] = False if values.get("nav_computer") is False else None
    data["sensors"] = {key: str(values[key]) for key in SENSORS if values.get(key)}
    data["piloting"] = _piloting(block, kind, scale, about)
    data["model"] = speciality_in(values.get("skill") or "")
    data["skills"] = _skills(block)
    if dice := values.get("crew_dice"):
        crew = templates.shipped()[stand_ins()["model"][scale if kind == Build.STARSHIP else Scale.WALKER]]["skills"]
        data["skills"] = dict.fromkeys((data["piloting"], *list(crew)[1:]), dice.in_full()) | data["skills"]
    return data | {"weapons": weapons_of(block, kind, scale)}


def template_of(block: Block, title: str) -> Data:
    data = _being(block) if block.is_being else _craft(block)
    notes = "\n".join(dict.fromkeys(block.notes))
    if len(notes) > LONGEST_NOTES:
        block.assume(None, _("Only the first {most} characters of its notes are kept.").format(most=LONGEST_NOTES))
    symbol = re.search("[a-z]", fold(title))
    data = {"title": title, "symbol": symbol[0].upper() if symbol else None, **data, "notes": notes[:LONGEST_NOTES]}
    return {key: value for key, value in data.items() if value is not None and value not in ("", [], {})}
