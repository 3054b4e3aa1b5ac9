"""The template of a character, a creature or a droid."""

import re

from sw_console.games.d6.compendium.catalog import BOOK
from sw_console.games.d6.compendium.species import Species
from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.building.hand_weapons import hand_weapons
from sw_console.games.d6.importing.building.skill_names import skills_of
from sw_console.games.d6.importing.building.weapons import Data, model_for
from sw_console.games.d6.importing.fields.field import ATTRIBUTES
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import skill_called, species_in, weapon_like, without_defaults
from sw_console.games.d6.importing.notation import split_brackets
from sw_console.games.d6.importing.phrase import tokens_in
from sw_console.games.d6.importing.vocabulary import is_all, mentions, plain_words
from sw_console.games.d6.state.enums import Attribute, Nature, Scale, translate_term
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _

_POINTS = ("character_points", "force_points", "dark_side_points", "force_sensitive", "credits", "debt", "medpacs")
BEING_KEYS = frozenset((*ATTRIBUTES, *_POINTS, "scale", "move", "attribute_dice", "orneriness", "name"))
"""The stated values that a being's template has a place for."""
_OF_A_CREATURE = {Attribute.DEXTERITY, Attribute.PERCEPTION, Attribute.STRENGTH}
_LONGEST_SPECIES = 60


def _is_droid(block: Block) -> bool:
    """Return whether a block is a droid's, and report it if no label says so."""
    is_equipped = any(is_all("equipped_with", each.label) for each in block.fields)
    if is_equipped or any(mentions("a_droid", block.values.get(key) or "") for key in ("type", "species")):
        return True
    title = f"{block.title} {block.description}"
    about = " ".join((title, block.values.get("type") or "", *block.gear))
    is_droid = mentions("a_droid", title) or mentions("of_a_droid", about)
    if is_droid:
        block.assume(None, _("By its name or its parts, it is taken to be a droid."))
    return is_droid


def _has_tools(block: Block) -> bool:
    """Return whether a block has money, something from the compendium, or the skill to shoot."""
    names = [each.name for each in block.weapons if not each.natural] + [split_brackets(it)[0] for it in block.gear]
    can_shoot = any(skill_called(name.partition(":")[0]) == "blaster" for name in block.skills)
    return bool(block.items or block.values.get("credits") or can_shoot or any(map(weapon_like, names)))


def _is_creature(block: Block) -> bool:
    """Return whether a block is a creature's. That is a guess, unless its Type or its abilities bear it out."""
    if is_all("creature", block.values.get("type") or ""):
        return True
    if block.values.keys() & ATTRIBUTES != _OF_A_CREATURE:
        about = f"{block.values.get('type') or ''} {block.description}"
        seems_animal = "orneriness" in block.keys or mentions("animal", about)
        if is_animal := seems_animal and not (_has_tools(block) or block.is_species):
            block.assume(None, _("By its type or its orneriness, it is taken to be a creature."))
        return is_animal
    if _has_tools(block):
        block.assume(None, _("It has only a creature's three attributes, but by its gear or skills it is a character."))
        return False
    if block.gear or not (block.abilities or block.weapons) or not all(each.natural for each in block.weapons):
        block.assume(None, _("It has only a creature's three attributes, so it is taken to be one."))
    return True


def _nature(block: Block) -> str | None:
    if block.values.get("nature"):
        return str(block.values["nature"])
    return Nature.DROID.value if _is_droid(block) else Nature.CREATURE.value if _is_creature(block) else None


def _species(block: Block, nature: str | None) -> Species | None:
    """Return the compendium's species that a block states, or that its type or its title names."""
    stated = block.values.get("species")
    if block.is_species:
        entry = BOOK.find("species", stated or "")
        return entry if isinstance(entry, Species) else None
    if stated is not None:
        found = species_in(stated)
        if found and len(set(tokens_in(stated)) - plain_words("species")) > len(tokens_in(found.name)):
            block.read_as(Line(0, stated), found.shown_name)
        return found
    name, aside = split_brackets(block.title)
    after_name = " ".join((*re.split(", | - ", name)[1:], block.description))
    found = species_in(block.values.get("type") or "") or species_in(aside) or species_in(after_name)
    if found is None or found.droid or nature:
        return None
    block.assume(None, _("Its species is taken to be {name}.").format(name=found.shown_name))
    return found


def _move(block: Block) -> int | None:
    """Return a being's Move, which is 0 if it says that it has none."""
    if "move" in block.values:
        return int(block.values["move"] or 0)
    move: int = model_for(Scale.CHARACTER)["move"]
    block.assume(None, _("It gives no Move, so {move} is used.").format(move=move))
    return move


def _attributes(block: Block, nature: str | None) -> dict[str, str]:
    missing = [translate_term(each) for each in Attribute if each not in block.values]
    if missing and nature != Nature.CREATURE:
        message = _("It does not give these, so they are {dice}: {names}.")
        block.assume(None, message.format(dice=data_file("tables")["crew"]["attribute"], names=", ".join(missing)))
    return {each.value: block.values[each].in_full() for each in Attribute if each in block.values}


def _armor(block: Block, species: Species | None) -> Data | None:
    """Return a being's armor, unless it is natural and its species has such armor, which would count twice."""
    has_hide = any(each.physical or each.energy for each in species.abilities) if species else block.is_species
    if block.natural_armor and has_hide and not block.is_species:
        block.assume(Line(0, block.natural_armor), _("Its species has natural armor, and that is used."))
    return without_defaults(block.armor) if block.armor and not (block.natural_armor and has_hide) else None


def being_of(block: Block) -> Data:
    values, nature = block.values, _nature(block)
    data: Data = {
        "scale": values.get("scale") if values.get("scale") != Scale.CHARACTER else None,
        "move": _move(block),
        "attributes": _attributes(block, nature),
        "nature": nature,
    }
    species = _species(block, nature)
    data |= {
        "species": species.key if species else values.get("species", "")[:_LONGEST_SPECIES],
        "skills": skills_of(block),
        "armor": _armor(block, species),
        "weapons": hand_weapons(block),
        **{key: values.get(key) or None for key in _POINTS},
        "powers": list(dict.fromkeys(block.powers)),
        "items": [without_defaults(each) for each in block.items],
        "gear": block.gear,
    }
    if orneriness := values.get("orneriness"):  # a rider's roll is opposed by the mount's skill of this name
        data["skills"]["orneriness"] = orneriness.in_full()
    uses_force = block.powers or any(is_all("force_skill", each) for each in data["skills"])
    if uses_force and "force_sensitive" not in values:
        data["force_sensitive"] = True
        block.assume(None, _("It has the Force's skills or powers, so it is Force-sensitive."))
    return data
