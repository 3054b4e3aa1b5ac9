"""Reading the actors and items of Foundry's od6s system as blocks. Its dice are pips, three to a die."""

import re
from typing import Any

from attrs import evolve

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.documents.foundry_document import Document, documents_in, is_true
from sw_console.games.d6.importing.documents.foundry_items import (
    DEXTERITY,
    armor_of,
    changes_of,
    item_block,
    note_dice,
    read_foundry_item,
    report_unreadable,
    scale_of,
)
from sw_console.games.d6.importing.fields.field import SENSORS
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import skill_called
from sw_console.games.d6.importing.reading import MOST_BLOCKS, too_many_blocks
from sw_console.games.d6.importing.vocabulary import first_in, fold
from sw_console.games.d6.state.codes import NO_DICE, Code, Sensor, format_number
from sw_console.games.d6.state.enums import Nature
from sw_console.games.d6.state.sheet import Armor
from sw_console.games.d6.translation import _
from sw_console.i18n.text import clean, quoted

_ATTRIBUTES = {
    "agi": "dexterity",
    "kno": "knowledge",
    "mec": "mechanical",
    "per": "perception",
    "str": "strength",
    "tec": "technical",
}
_BEINGS, _CRAFT = ("character", "npc", "creature"), ("starship", "vehicle")
_SKILLS = ("skill", "specialization")
_POINTS = {"character_points": "characterpoints", "force_points": "fatepoints", "credits": "credits"}
_TEXTS = ("description", "personality", "background", "gender", "age", "height", "weight")
_CRAFT_NOTES = ("crew", "passengers", "cargo_capacity", "cost")
_CUSTOM = ("custom1", "custom2", "custom3", "custom4")
"""Each world names these fields itself. Many keep Dark Side Points in the first."""
_BONUSES = ("dodge.mod", "parry.mod", "block.mod", "ranged.mod", "melee.mod", "brawl.mod", "initiative.mod")
_BONUSES_OF_A_CRAFT = ("dodge.mod", "initiative.mod", "sensors.mod", "ranged.score", "ranged_damage.score")
_APPLIED = re.compile(
    r"attributes\.\w+\.(?:mod|base)|move\.(?:mod|value)|[pe]r\.mod|(?:toughness|maneuverability)\.score|shields\.value"
)


def _effects(actor: Document, items: list[Document]) -> list[tuple[str, dict[str, Any]]]:
    """Return the actor's effects, and its items' that it has no copy of, each after the id of its item."""
    effects = [(str(effect.get("origin")).rpartition(".")[2], effect) for effect in actor.tables("effects")]
    copied = {origin for origin, _effect in effects}
    for item in items:
        if item.is_in_use and item.id not in copied:
            effects += [(item.id, each) for each in item.tables("effects") if is_true(each.get("transfer", True))]
    return effects


def _apply_effects(block: Block, actor: Document, items: list[Document]) -> None:
    """Apply the effects in the order of their modes, as Foundry does. An armor keeps its own penalty."""
    armor = {item.id for item in items if item.type == "armor" and armor_of(item).dexterity}
    skills = {fold(item.name): item for item in items if item.type in _SKILLS}
    changes = [
        (path, change)
        for origin, effect in _effects(actor, items)
        for path, change in changes_of(effect)
        if not (path == DEXTERITY and origin in armor)
    ]
    for path, change in sorted(changes, key=lambda pair: str(pair[1].get("mode", 2))):
        of_skill = re.search(r"(?:skills?|specializations?)\.([^.]+)", fold(path))
        skill = skills.get(of_skill[1]) if of_skill else None
        if not (skill.apply("mod", change) if skill else _APPLIED.fullmatch(path) and actor.apply(path, change)):
            note_dice(block, actor, clean(f"{path} {change.get('value')}")[:200])


def _attribute(actor: Document, key: str) -> Code:
    """Return an attribute. Its `score` is worked out on loading, and serves only where there is no `base`."""
    path = f"attributes.{key}"
    base = f"{path}.base" if actor.raw(f"{path}.base") is not None else f"{path}.score"
    return max(NO_DICE, actor.dice(base, f"{path}.mod"))


def _read_skills(block: Block, actor: Document, items: list[Document]) -> None:
    """Read skills and specializations, which are both pips above their attribute, unless they are advanced."""
    for item in items:
        if item.type not in _SKILLS or not (dice := item.dice("base", "mod")):
            continue
        key = fold(item.text("attribute"))
        name = item.name.lower()
        if item.type == "specialization" and not name.startswith(f"{item.text('skill').lower()}:"):
            name = f"{item.text('skill').lower()}: {name}".lstrip(": ")
        stands_alone = item.is_true("isAdvancedSkill") or skill_called(name) in ("control", "sense", "alter")
        if not stands_alone and key not in (*_ATTRIBUTES, "met"):
            block.unread(Line(item.line, f"{item.name} {dice.signed()}"), _("It names no attribute to add this to."))
        else:
            block.skills[name] = max(NO_DICE, dice if stands_alone and key != "met" else dice + _attribute(actor, key))


def _being_values(actor: Document) -> dict[str, Any]:
    values: dict[str, Any] = {name: _attribute(actor, key) for key, name in _ATTRIBUTES.items()}
    if actor.type == "creature":
        values = {name: dice for name, dice in values.items() if dice or name == "strength"} | {
            "nature": Nature.CREATURE.value
        }
    move = actor.number("move.value") + actor.number("move.mod")
    if actor.raw("move") is not None and "move.value" not in actor.unreadable:
        values["move"] = max(0, round(move))
    values |= {name: max(0, int(actor.number(key))) for name, key in _POINTS.items()}
    if actor.raw("metaphysicsextranormal") is not None:
        values["force_sensitive"] = actor.is_true("metaphysicsextranormal")
    return values | {
        key: text for key, path in (("species", "species"), ("type", "chartype")) if (text := actor.text(path))
    }


def _craft_values(actor: Document) -> dict[str, Any]:
    values: dict[str, Any] = {
        "hull": actor.dice("toughness.score", "armor.score"),
        "maneuverability": actor.dice("maneuverability.score"),
        "shields": actor.dice("shields.value") or None,
        "length": format_number(actor.number("length")) or None,
        "type": actor.text("vehicle_type"),
        "skill": ": ".join(filter(None, (actor.text("skill"), actor.text("specialization")))),
    }
    for mode in SENSORS:
        if (reach := round(actor.number(f"sensors.types.{mode}.range"))) > 0:
            values[mode] = Sensor(reach, actor.dice(f"sensors.types.{mode}.score"))
    if actor.type == "starship":
        values["space"] = round(actor.number("move.value"))
        values["atmosphere"] = round(actor.number("atmospheric.move")) or None
        values["hyperdrive"] = format_number(actor.number("interstellar_drive")) or None
    else:
        values["move"] = round(actor.number("move.value"))
        values["altitude"] = format_number(actor.number("altitude")) or None
        values["cover"] = first_in("covers", actor.text("cover").removeprefix("OD6S.").replace("_", " "))
    if actor.is_true("embedded_pilot"):
        values |= {name: _attribute(actor, key) for key, name in _ATTRIBUTES.items() if _attribute(actor, key)}
    return values


def _keep_the_rest(block: Block, actor: Document) -> None:
    """Keep as notes the values that a template has no place for, and report those that would change a roll."""
    for key in (*_CRAFT_NOTES, *_TEXTS, *_CUSTOM, "wounds"):
        if (text := actor.text(key) or str(format_number(actor.number(key)))) != "0":
            block.notes.append(note := f"{key.replace('_', ' ').capitalize()}: {text}")
            if key in (*_CUSTOM, "wounds"):
                block.note(Line(actor.line, note))
    for path in _BONUSES_OF_A_CRAFT if actor.type in _CRAFT else _BONUSES:
        if dice := actor.dice(path):
            note_dice(block, actor, f"{path} {dice.signed()}")


def _report_missing(block: Block, actor: Document) -> None:
    if not actor.name:
        block.assume(actor.place, _("It has no name, so it is named after the file."))
    for key, name in _ATTRIBUTES.items() if actor.type in ("character", "npc") else ():
        if not block.values[name] and actor.raw(f"attributes.{key}.base") in (None, ""):
            block.read_as(Line(actor.line, f"attributes.{key}.base"), NO_DICE.in_full())


def _actor_block(actor: Document) -> Block:
    block = Block([], title=actor.name)
    items = [Document(each, actor.line) for each in actor.tables("items")]
    _apply_effects(block, actor, items)
    is_craft = actor.type in _CRAFT
    block.values = _craft_values(actor) if is_craft else _being_values(actor)
    block.values["scale"] = scale_of(block, actor)
    if not is_craft or actor.is_true("embedded_pilot"):
        _read_skills(block, actor, items)
    else:
        block.notes += [f"{item.name} {item.dice('base', 'mod').signed()}" for item in items if item.type in _SKILLS]
    block.notes += [f"Type: {block.values['type']}"] if block.values.get("type") else []
    for item in (each for each in items if each.type not in _SKILLS):
        read_foundry_item(block, item, actor.type == "starship")
    if not is_craft and (actor.dice("pr.mod") or actor.dice("er.mod")):
        worn = block.armor or Armor()
        block.armor = evolve(
            worn, physical=worn.physical + actor.dice("pr.mod"), energy=worn.energy + actor.dice("er.mod")
        )
    _keep_the_rest(block, actor)
    _report_missing(block, actor)
    for document in (actor, *items):
        report_unreadable(block, document)
    return block


def _is_od6s(document: Document) -> bool:
    if document.type in _BEINGS:
        return isinstance(document.raw("attributes.agi"), dict)
    if document.type in _CRAFT:
        return document.raw("toughness") is not None
    own_key = {"weapon": "damage.score", "vehicle-weapon": "damage.score", "armor": "pr", "gear": "cost"}.get(
        document.type
    )
    return own_key is not None and document.raw(own_key) is not None


def read_foundry(text: str) -> list[Block] | None:
    """Return a block for each actor or item of an export or a pack, or None if the text is neither."""
    if (documents := documents_in(text)) is None:
        return None
    usable = [each for each in documents if _is_od6s(each)]
    if not usable and any(each.type in (*_BEINGS, *_CRAFT, "weapon") for each in documents):
        raise ValueError(_("It is a Foundry file for another game's rules. Only the od6s system's files are read."))
    if not usable:
        message = _(
            "It is a Foundry file of {types}. Only the od6s system's actors, hand weapons, armor and gear are read."
        )
        raise ValueError(message.format(types=", ".join(sorted({quoted(each.type) for each in documents})[:5])))
    if len(usable) > MOST_BLOCKS:
        raise too_many_blocks()
    blocks = [_actor_block(each) if each.type in (*_BEINGS, *_CRAFT) else item_block(each) for each in usable]
    for each in (each for each in documents if not _is_od6s(each)):
        blocks[-1].assume(each.place, _("A document of type {type} is left out.").format(type=quoted(each.type)))
    return blocks
