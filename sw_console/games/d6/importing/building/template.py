"""Turning what a block states into a template that can be placed and can fight. Every guess is reported."""

import json
import re
from functools import cache
from typing import Any

from sw_console.engine.patch import plain
from sw_console.games.d6.compendium.catalog import BOOK
from sw_console.games.d6.compendium.species import Species
from sw_console.games.d6.importing.blocks.block import Block, StatedWeapon
from sw_console.games.d6.importing.building.weapons import Data, model_for, skill_in, speciality_in, weapons_of
from sw_console.games.d6.importing.fields.field import SENSORS
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import (
    is_skill,
    misspelt_skill,
    skill_and_subject,
    skill_called,
    species_in,
    without_defaults,
)
from sw_console.games.d6.importing.notation import CODE, code_of, split_brackets
from sw_console.games.d6.importing.vocabulary import any_of, fold, labels, mentions, stand_ins, starts_with, words
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.codes import PIPS, Code
from sw_console.games.d6.state.enums import Attribute, Build, Nature, Scale, translate_term
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

LONGEST_NOTES = 8_000
_SHIP_SCALES = (Scale.STARFIGHTER, Scale.CAPITAL, Scale.DEATH_STAR)
_POINTS = ("character_points", "force_points", "dark_side_points", "force_sensitive", "credits", "debt", "medpacs")
_TWO_IN_ONE = {"hide/sneak": ("hide", "sneak"), "starship piloting": ("starfighter piloting", "space transports")}
"""Skills of the first edition."""


def _damage(stated: StatedWeapon) -> str:
    assert stated.damage is not None
    if not stated.strength:
        return stated.damage.in_full()
    return f"STR{stated.damage.signed()}" if stated.damage else "STR"


def stated_values(block: Block) -> Data:
    """Return only the values that the block itself states, for JSON. Call it before `template_of`."""
    values = block.values
    data = {"scale": values.get("scale") or (Scale.CHARACTER if block.is_being else None)}
    data |= {key: values.get(key) for key in ("length", "width", "space")}
    data |= {"move": _first(values, "atmosphere", "move"), "maneuverability": values.get("maneuverability")}
    data |= {"hull": _first(values, "hull", "body")}
    data |= {key: values.get(key) for key in ("shields", "hyperdrive", "backup", *(each.value for each in Attribute))}
    data |= {"sensors": {key: values[key] for key in SENSORS if values.get(key)} or None}
    data |= {"skills" if block.is_being else "crew_skills": block.skills or None}
    data["weapons"] = [
        {"name": stated.name, "damage": _damage(stated)} | ({"count": stated.count} if stated.count else {})
        for stated in block.weapons
        if stated.damage is not None
    ]
    return {
        key: each.in_full() if isinstance(each, Code) else plain(each) for key, each in data.items() if each is not None
    }


def _first(values: Data, *keys: str) -> Any:
    return next((values[key] for key in keys if values.get(key) is not None), None)


def _unknown_skill(block: Block, name: str, subject: str) -> tuple[str, str]:
    """Return the skill and the subject that a name which the compendium lacks is taken for, and report the guess."""
    if near := misspelt_skill(name):
        guess = near, subject
    elif subject or not (guess := skill_and_subject(name)):  # type: ignore[assignment]
        message = _("The compendium has no skill {name}, so it is kept as one of its own.")
        block.assume(None, message.format(name=quoted(name)))
        return name, subject
    block.assume(Line(0, name), _("Read as {text}.").format(text=quoted(": ".join(filter(None, guess)))))
    return guess


def _skills(block: Block) -> dict[str, str]:
    """Return a block's skills under the game's own names, with each specialization as `skill: subject`."""
    skills: dict[str, str] = {}
    for written, dice in block.skills.items():
        name = re.sub(r"^\(a\) ?| ?\((?:a|adv\.?|advanced|avanzada)\)", "", written)
        outside, aside = split_brackets(name)
        broad, _colon, subject = (outside if ":" in outside else outside.replace(" - ", ":")).partition(":")
        if written in block.parents:
            broad, subject = block.parents[written], name.removeprefix(f"{block.parents[written]} ")
        if not is_skill(broad) and skill_called(broad) not in _TWO_IN_ONE:
            broad, subject = _unknown_skill(block, broad.strip(), subject)
        called, subject = skill_called(broad), (subject or aside).strip()
        for each in _TWO_IN_ONE.get(called, (called,)):
            skills.setdefault(f"{each}: {subject}" if subject else each, dice.in_full())
    return skills


def _species(block: Block) -> Species | None:
    """Return the compendium's species that a block states, or that its type or its title names."""
    if block.is_species:
        found = BOOK.find("species", block.values["species"])
        return found if isinstance(found, Species) else None
    if "species" in block.values:
        found = species_in(block.values["species"])
        if found and split_brackets(block.values["species"])[0].count(" ") > found.name.count(" "):
            block.assume(Line(0, block.values["species"]), _("Read as {text}.").format(text=found.shown_name))
        return found
    found = species_in(block.values.get("type") or "") or species_in(split_brackets(block.title)[1])
    if found is None or found.droid or _nature(block):
        return None
    block.assume(None, _("Its species is taken to be {name}.").format(name=found.shown_name))
    return found


def _nature(block: Block) -> str | None:
    """Return whether a block is a droid's or a creature's, by its type and by the attributes that it lacks."""
    values = block.values
    about = fold(" ".join(values.get(key) or "" for key in ("type", "species")) + " " + block.title)
    is_equipped = any(fold(each.label).startswith("equip") and " " in each.label for each in block.fields)
    if values.get("nature"):
        return str(values["nature"])
    if is_equipped or re.search(r"\bdroide?\b(?! (?:tech|mech|eng|hunter|deal|rep|prog|spec|merch))", about):
        return Nature.DROID.value
    is_beast = values.keys() & set(Attribute) == {Attribute.DEXTERITY, Attribute.PERCEPTION, Attribute.STRENGTH}
    has_things = block.gear or block.items or any(not each.natural for each in block.weapons)
    has_schooling = any(skill_called(name.partition(":")[0]) == "blaster" for name in block.skills)
    is_called_one = fold(values.get("type") or "") in ("creature", "criatura")
    return Nature.CREATURE.value if is_called_one or (is_beast and not (has_things or has_schooling)) else None


def _being(block: Block) -> Data:
    values = block.values
    data: Data = {"scale": values["scale"]} if values.get("scale") not in (None, Scale.CHARACTER) else {}
    data["move"] = values.get("move")
    if data["move"] is None and "move" not in values:
        data["move"] = model_for(Scale.CHARACTER)["move"]
        block.assume(None, _("It gives no Move, so {move} is used.").format(move=data["move"]))
    data["attributes"] = {each.value: values[each].in_full() for each in Attribute if each in values}
    species = _species(block)
    data |= {"nature": _nature(block), "species": species.key if species else values.get("species", "")[:60]}
    if data["nature"] != Nature.CREATURE and (
        missing := [translate_term(each) for each in Attribute if each not in values]
    ):
        message = _("It does not give these, so they are {dice}: {names}.")
        block.assume(None, message.format(dice=data_file("tables")["crew"]["attribute"], names=", ".join(missing)))
    data["skills"] = _skills(block)
    has_hide = any(each.physical or each.energy for each in species.abilities) if species else block.is_species
    if block.armor and not (block.natural_armor and has_hide):  # a species' own would count twice
        data["armor"] = without_defaults(block.armor)
    data["weapons"] = weapons_of(block, Build.CHARACTER, Scale.CHARACTER)
    data |= {key: values.get(key) or None for key in _POINTS}
    if "force_sensitive" not in values and (block.powers or data["skills"].keys() & {"control", "sense", "alter"}):
        data["force_sensitive"] = True
        block.assume(None, _("It has the Force's skills or powers, so it is Force-sensitive."))
    data["powers"] = list(dict.fromkeys(block.powers))
    return data | {"items": [without_defaults(each) for each in block.items], "gear": block.gear}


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
    if written and written != "starship piloting" and not starts_with("nothing", written):
        if not is_skill(written):
            _unknown_skill(block, written, "")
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


def _reserve_in_notes(block: Block) -> Code | None:
    """Return the backup shields that a footnote gives, as the books do for Mon Calamari ships."""
    found = re.search(rf"({CODE}) (?:of |in )?(?:back-?up|reserve) shields", fold(" ".join(block.notes)))
    if not found:
        return None
    block.remarks = [each for each in block.remarks if found[0] not in fold(each.text)]
    block.assume(Line(0, found[0]), _("Read as {text}.").format(text=f"{_('reserve shields')} {code_of(found[1])}"))
    return code_of(found[1])


def _craft(block: Block) -> Data:
    values = block.values
    about = fold(" ".join((block.title, *(values.get(key) or "" for key in ("craft", "type", "skill")))))
    kind, scale = _kind_and_scale(block, about)
    data: Data = {"kind": kind, "scale": scale, "length": values.get("length"), "width": values.get("width")}
    data |= _speeds(block, kind, scale)
    if kind == Build.VEHICLE:
        high = (values.get("altitude") or 0) >= stand_ins()["flies_from"]
        is_airborne = any(values.get(key) for key in ("space", "atmosphere"))
        flies = is_airborne or mentions("flyer", about) or (high and not mentions("ground_racer", about))
        if flies and not is_airborne:
            block.assume(None, _("By its type or its altitude, it is taken to fly."))
        data |= {"flies": flies or None, "ceiling": values.get("altitude")}
    codes = {"maneuverability": values.get("maneuverability"), "hull": _first(values, "hull", "body")}
    codes |= {"shields": values.get("shields"), "reserve_shields": values.get("reserve") or _reserve_in_notes(block)}
    data |= {key: dice.in_full() for key, dice in codes.items() if dice}
    if codes["hull"] is None:
        block.assume(None, _("It gives no Hull or Body Strength, so that is 0D."))
    data |= {key: values.get(key) for key in ("cover", "hyperdrive", "backup")}
    data["nav_computer"] = False if values.get("nav_computer") is False else None
    data["sensors"] = {key: str(values[key]) for key in SENSORS if values.get(key)}
    data["piloting"] = _piloting(block, kind, scale, about)
    data["model"] = speciality_in(values.get("skill") or "")
    data["attributes"] = {each.value: values[each].in_full() for each in Attribute if values.get(each)}
    data["skills"] = _skills(block)
    if dice := values.get("crew_dice"):
        crew = templates.shipped()[stand_ins()["model"][scale if kind == Build.STARSHIP else Scale.WALKER]]["skills"]
        data["skills"] = dict.fromkeys((data["piloting"], *list(crew)[1:]), dice.in_full()) | data["skills"]
    return data | {"weapons": weapons_of(block, kind, scale)}


@cache
def _value_words() -> re.Pattern[str]:
    """Return the pattern of the words that reading a value uses up."""
    of_labels = sorted({word for spelling in labels() for word in re.findall("[a-z]{4,}", spelling)})
    tables = (any_of(each) for each in ("scales", "arcs", "covers", "counts"))
    return re.compile("|".join((*of_labels, *tables, *map(words, ("filler", "force_skill", "yes", "stun")))))


def _note_unused_words(block: Block, data: Data) -> None:
    """Add to the notes each line with a word that became no value, note or remark, so that none is dropped."""
    used = [json.dumps(data, ensure_ascii=False), block.title, *block.notes, *block.matched, *block.skills]
    used += [each.text for each in block.remarks] + [skill for skill in (block.values.get("skill"),) if skill]
    known = set(re.findall("[a-z]{4,}", fold(" ".join(used).replace("\\n", " "))))
    lines = [(each.line.text, each.line.text) for each in block.weapons]
    for field, weapon in block.owners:
        heading = f"{weapon.name}, {field.label}" if weapon else field.label
        if not (weapon and field.key == "skill" and is_skill(skill_in(weapon.skill or ""))):
            lines += [(line.text, f"{heading}: {line.text}") for line in field.lines]
    for text, note in lines:
        unused = {word for word in re.findall("[a-z]{4,}", fold(text)) if not _value_words().fullmatch(word)} - known
        if unused:
            block.notes.append(note)
            known |= unused


def template_of(block: Block, title: str) -> Data:
    """Return the data of a block's template. Whatever has to be filled in goes to the block's remarks."""
    data = _being(block) if block.is_being else _craft(block)
    _note_unused_words(block, data | {"title": title})
    notes = "\n".join(dict.fromkeys(block.notes))
    if len(notes) > LONGEST_NOTES:
        block.assume(None, _("Only the first {most} characters of its notes are kept.").format(most=LONGEST_NOTES))
    symbol = re.search("[a-z]", fold(title))
    data = {"title": title, "symbol": symbol[0].upper() if symbol else None, **data, "notes": notes[:LONGEST_NOTES]}
    return {key: value for key, value in data.items() if value is not None and value not in ("", [], {})}
