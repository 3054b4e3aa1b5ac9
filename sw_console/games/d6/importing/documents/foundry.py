"""Reading the actors and items of Foundry's od6s system as blocks. Its dice are pips, three to a die."""

import re
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from sw_console.games.d6.importing.blocks.block import Block, StatedWeapon
from sw_console.games.d6.importing.documents.foundry_document import Document, documents_in
from sw_console.games.d6.importing.fields.field import SENSORS
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import goods_called, skill_called, weapon_like
from sw_console.games.d6.importing.notation import StatedRanges
from sw_console.games.d6.importing.reading import MOST_BLOCKS, too_many_blocks
from sw_console.games.d6.importing.values.arcs import read_arcs
from sw_console.games.d6.importing.values.armor import wear
from sw_console.games.d6.importing.values.equipment import carry
from sw_console.games.d6.importing.values.force import read_powers
from sw_console.games.d6.importing.values.weapons import weapon_named
from sw_console.games.d6.importing.vocabulary import first_in, fold, stand_ins
from sw_console.games.d6.state.codes import NO_DICE, PIPS, Code, Ranges, Sensor, format_number
from sw_console.games.d6.state.enums import Arms, Level, Nature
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
_WEAPONS = ("weapon", "starship-weapon", "vehicle-weapon")
_SKILLS = ("skill", "specialization")
_POINTS = {"character_points": "characterpoints", "force_points": "fatepoints", "credits": "credits"}
_TEXTS = ("description", "personality", "background", "gender", "age", "height", "weight")
_CRAFT_NOTES = ("crew", "passengers", "cargo_capacity", "cost")
_LONGEST_ABOUT = 500
_DEXTERITY = "attributes.agi.mod"
_APPLIED = re.compile(
    r"attributes\.\w+\.(?:mod|base)|move\.(?:mod|value)|[pe]r\.mod|(?:toughness|maneuverability)\.score|shields\.value"
)


def _line(document: Document) -> Line:
    return Line(document.line, document.name)


def _scale(block: Block, document: Document) -> str | None:
    """Return the scale that a document's pips stand for, or None for 0."""
    pips, scales = document.number("scale.score"), stand_ins()["foundry_scales"]
    nearest = min(scales, key=lambda name: abs(scales[name] - pips))
    if scales[nearest] != pips:
        block.assume(_line(document), _("Read as {text}.").format(text=_(nearest)))
    return str(nearest) if pips else None


# Items


def _ranges(item: Document, in_space: bool) -> dict[str, StatedRanges]:
    limits = tuple(item.number(f"range.{band}") for band in ("short", "medium", "long"))
    if not limits[-1] or limits != tuple(sorted(limits)) or limits[0] < 0:
        return {}
    is_metric = not in_space or limits[-1] >= stand_ins()["metres_from"]
    return {"range": StatedRanges(Ranges(0, limits), is_metric)}


def _read_blast(weapon: StatedWeapon, item: Document) -> None:
    """Give a grenade its rings. Older packs have their damage in whole dice, and none of the weapon's own."""
    rings = [(item.number(f"blast_radius.{n}.range"), item.dice(f"blast_radius.{n}.damage")) for n in "1234"]
    rings = sorted((ring for ring in rings if ring[0] > 0 and ring[1] > NO_DICE), key=lambda ring: ring[0])
    if rings:
        in_dice = not weapon.damage and rings[0][1].pips <= 10
        weapon.damage, *weapon.further = (dice * PIPS if in_dice else dice for _to, dice in rings)
        weapon.ranges["blast"] = StatedRanges(Ranges(0, tuple(to for to, _dice in rings)), metric=True)
        weapon.kind = Arms.GRENADE.value


def _adds_strength(item: Document) -> bool:
    """Return whether a weapon's damage adds to Strength. Older packs do not say, so the compendium does."""
    if item.is_true("damage.muscle") or item.raw("damage.str") is not None:
        return item.is_true("damage.muscle") or (item.is_true("damage.str") and "melee" in fold(item.text("subtype")))
    like = weapon_like(item.name)
    return "melee" in fold(item.text("subtype")) and (like is None or like.strength)


def _read_weapon(block: Block, item: Document, is_ship: bool) -> None:
    weapon = weapon_named(_line(item))
    weapon.damage = item.dice("damage.score", "mods.damage")
    weapon.ranges = _ranges(item, is_ship)
    weapon.scale, weapon.ammo = _scale(block, item), max(0, int(item.number("ammo"))) or weapon.ammo
    weapon.count = weapon.count or max(1, int(item.number("quantity")))
    skill = item.text("stats.skill") or item.text("skill")
    subject = item.text("stats.specialization") or item.text("specialization")
    weapon.skill = f"{skill}: {subject}" if skill and subject else skill or None
    if item.type == "weapon":
        weapon.strength = _adds_strength(item)
        weapon.natural = fold(weapon.skill or "") == "brawling"
        level = item.text("difficulty").removeprefix("OD6S.DIFFICULTY_").lower().replace("_", "-")
        weapon.difficulty = level if level in tuple(Level) else None
        if "melee" in fold(item.text("subtype")):
            weapon.kind, weapon.ranges = Arms.MELEE.value, {}
        _read_blast(weapon, item)
    else:
        weapon.fire_control = max(NO_DICE, item.dice("fire_control.score"))
        read_arcs(weapon, item.text("arc"))
        if item.number("linked") > 1:
            weapon.aside += " linked"
    if item.is_true("stun.stun_only"):
        weapon.damage, weapon.effect = item.dice("stun.score") or weapon.damage, "stun"
    if not (weapon.damage or weapon.strength):
        weapon.damage, weapon.effect = None, item.text("description")[:200] or _("none")
    if attack := item.dice("mods.attack"):
        _note_dice(block, item, f"{item.name}: mods.attack {attack.signed()}")
    block.weapons.append(weapon)


def _note_dice(block: Block, document: Document, text: str) -> None:
    block.notes.append(text)
    block.assume(Line(document.line, text), _("It is kept as a note, and its dice are not applied."))


def _changes(effect: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each change of an effect that is in force, after the path of the value that it changes."""
    for change in [] if effect.get("disabled") else Document(effect, 0).tables("changes"):
        yield re.sub(r"^(?:system|data)\.", "", str(change.get("key"))), change


def _armor_of(item: Document) -> Armor:
    penalty = Document({}, 0)
    for path, change in (each for effect in item.tables("effects") for each in _changes(effect)):
        if path == _DEXTERITY:
            penalty.apply(path, change)
    return Armor(item.dice("pr"), item.dice("er"), penalty.dice(_DEXTERITY))


def _read_item(block: Block, item: Document, is_ship: bool) -> None:
    count, about = int(item.number("quantity")), item.text("description")
    if item.type in _WEAPONS and (item.type == "weapon") == block.is_being:
        _read_weapon(block, item, is_ship)
    elif item.type == "armor" and block.is_being:
        is_worn = item.raw("equipped") is None or item.is_true("equipped")
        if not (is_worn and wear(block, _line(item), item.name, _armor_of(item))):
            block.gear.append(item.name)
    elif item.type == "gear" and block.is_being:
        carry(block, f"{count} {item.name}" if count > 1 else item.name)
        if about and not goods_called(item.name):
            block.notes.append(f"{item.name}: {about[:_LONGEST_ABOUT]}")
    elif item.type == "manifestation":
        read_powers(block, _line(item))
    elif item.type == "species-template":
        block.values.setdefault("species", item.name)
    else:
        block.notes.append(": ".join(filter(None, (item.name, about[:_LONGEST_ABOUT]))))


# Actors


def _apply_effects(block: Block, actor: Document, items: list[Document]) -> None:
    """Apply the actor's effects, and its items' that it has no copy of. An armor keeps its own penalty."""
    origins = {str(effect.get("origin")).rpartition(".")[2]: effect for effect in actor.tables("effects")}
    armor = {str(item.data.get("_id")) for item in items if item.type == "armor" and _armor_of(item).dexterity}
    effects = [(str(effect.get("origin")).rpartition(".")[2], effect) for effect in actor.tables("effects")]
    for item in items:
        is_in_use = item.raw("equipped") is None or item.is_true("equipped")
        if is_in_use and (id := str(item.data.get("_id"))) not in origins:
            effects += [(id, effect) for effect in item.tables("effects") if effect.get("transfer", True)]
    skills = {fold(item.name): item for item in items if item.type in _SKILLS}
    for origin, effect in effects:
        for path, change in _changes(effect):
            if path == _DEXTERITY and origin in armor:
                continue
            of_skill = re.search(r"(?:skills?|specializations?)\.([^.]+)", fold(path))
            skill = skills.get(of_skill[1]) if of_skill else None
            if not (skill.apply("mod", change) if skill else _APPLIED.fullmatch(path) and actor.apply(path, change)):
                _note_dice(block, actor, clean(f"{path} {change.get('value')}")[:200])


def _attribute(actor: Document, key: str) -> Code:
    """Return an attribute. Its `score` is worked out on loading, and serves only where there is no `base`."""
    path = f"attributes.{key}"
    base = f"{path}.base" if actor.raw(f"{path}.base") is not None else f"{path}.score"
    return max(NO_DICE, actor.dice(base, f"{path}.mod"))


def _read_skills(block: Block, actor: Document, items: list[Document]) -> None:
    """Read skills and specializations, which are both pips above their attribute, unless they are advanced."""
    for item in items:
        dice, key = item.dice("base", "mod"), fold(item.text("attribute"))
        if item.type not in _SKILLS or dice <= NO_DICE:
            continue
        name = item.name.lower()
        if item.type == "specialization" and not name.startswith(f"{item.text('skill').lower()}:"):
            name = f"{item.text('skill').lower()}: {name}".lstrip(": ")
        stands_alone = item.is_true("isAdvancedSkill") or skill_called(name) in ("control", "sense", "alter")
        block.skills[name] = dice if stands_alone and key != "met" else dice + _attribute(actor, key)


def _being_values(actor: Document) -> dict[str, Any]:
    values: dict[str, Any] = {name: _attribute(actor, key) for key, name in _ATTRIBUTES.items()}
    if actor.type == "creature":
        values = {name: dice for name, dice in values.items() if dice or name == "strength"} | {
            "nature": Nature.CREATURE.value
        }
    if actor.raw("move") is not None:
        values["move"] = max(0, round(actor.number("move.value") + actor.number("move.mod")))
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


def _actor_block(actor: Document) -> Block:
    block = Block([], title=actor.name)
    items = [Document(each, actor.line) for each in actor.tables("items")]
    _apply_effects(block, actor, items)
    is_craft = actor.type in _CRAFT
    block.values = _craft_values(actor) if is_craft else _being_values(actor)
    block.values["scale"] = _scale(block, actor)
    if not is_craft or actor.is_true("embedded_pilot"):
        _read_skills(block, actor, items)
    else:
        block.notes += [f"{item.name} {item.dice('base', 'mod').signed()}" for item in items if item.type in _SKILLS]
    block.notes += [f"Type: {block.values['type']}"] if block.values.get("type") else []
    for item in (each for each in items if each.type not in _SKILLS):
        _read_item(block, item, actor.type == "starship")
    if not is_craft and (actor.dice("pr.mod") or actor.dice("er.mod")):
        worn = block.armor or Armor()
        block.armor = evolve(
            worn, physical=worn.physical + actor.dice("pr.mod"), energy=worn.energy + actor.dice("er.mod")
        )
    for key in (*_CRAFT_NOTES, *_TEXTS):
        if text := actor.text(key) or format_number(actor.number(key)):
            block.notes.append(f"{key.replace('_', ' ').capitalize()}: {text}")
    return block


def _item_block(item: Document) -> Block:
    """Return an item that is in no actor's hands as a block for the compendium."""
    block = Block([], title=item.name, values={"cost": str(int(item.number("cost")) or "")})
    block.notes += filter(None, [item.text("description")])
    if item.type in _WEAPONS:
        block.values["damage"] = None
        _read_weapon(block, item, is_ship=False)
    else:
        block.item_kind = item.type
        block.armor = _armor_of(item) if item.type == "armor" else None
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
    if not usable:
        message = _(
            "It is a Foundry file of {types}. Only the od6s system's actors, hand weapons, armor and gear are read."
        )
        raise ValueError(message.format(types=", ".join(sorted({quoted(each.type) for each in documents})[:5])))
    if len(usable) > MOST_BLOCKS:
        raise too_many_blocks()
    blocks = [_actor_block(each) if each.type in (*_BEINGS, *_CRAFT) else _item_block(each) for each in usable]
    for each in (each for each in documents if not _is_od6s(each)):
        blocks[-1].assume(_line(each), _("A document of type {type} is left out.").format(type=quoted(each.type)))
    return blocks
