"""Blocks that become entries of the compendium: a species, or a weapon, armor or gear by itself."""

import re
from itertools import cycle

from attrs import fields_dict

from sw_console.engine.scenarios.importer_api import CompendiumEntry
from sw_console.games.d6.compendium.catalog import BOOK
from sw_console.games.d6.compendium.species import PLAYERS_EXTRA_DICE
from sw_console.games.d6.compendium.weapons import WeaponEntry
from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.building.audit import report_unplaced_values, report_unused_text
from sw_console.games.d6.importing.building.hand_weapons import hand_weapon
from sw_console.games.d6.importing.building.weapons import Data, report_unbuilt
from sw_console.games.d6.importing.matching import without_defaults
from sw_console.games.d6.importing.notation import NUMBER, number_of
from sw_console.games.d6.importing.vocabulary import fold, stand_ins
from sw_console.games.d6.state.codes import NO_DICE, Code, code
from sw_console.games.d6.state.enums import Arms, Attribute, translate_term
from sw_console.games.d6.translation import _

_LONGEST_TEXT = 1_200
_LONGEST_ABILITY = 240
_MOST_ABILITIES = 10
"""These three keep an entry within the longest command."""
_PIP = Code(1)


def _weapon_values(block: Block) -> Data:
    weapon = hand_weapon(block, block.weapons[0], block.values.get("type") or "")
    if weapon is None:
        block.unread(block.weapons[0].line, _("A weapon needs its damage, such as 5D."))
        return {}
    report_unbuilt(block, block.weapons[0], [weapon])
    values = {key: value for key, value in weapon.items() if key in fields_dict(WeaponEntry) and key != "name"}
    values["arms"] = weapon.get("kind", Arms.ENERGY.value)
    usual = {Arms.MELEE: "melee combat", Arms.GRENADE: "grenade"}.get(values["arms"], "blaster")
    values.setdefault("skill", usual)
    if not (block.weapons[0].skill or "item" in weapon) and block.fields:
        block.assume(None, _("It names no skill, so {skill} is used.").format(skill=translate_term(values["skill"])))
    if values["arms"] == Arms.MELEE and "difficulty" not in values:
        values["difficulty"] = stand_ins()["melee_difficulty"]
        block.assume(None, _("It gives no difficulty, so {level} is used.").format(level=_(values["difficulty"])))
    return values | ({"used_up": True} if values["arms"] == Arms.GRENADE else {})


def item_entry(block: Block, title: str) -> CompendiumEntry:
    """Return the entry of a block that describes one weapon, armor or piece of gear."""
    data: Data = {"name": title}
    if block.is_weapon:
        block.weapons[0].name = title
        block.weapons[0].scale = block.weapons[0].scale or block.values.pop("scale", None)
        data |= _weapon_values(block)
    elif block.armor:
        data |= without_defaults(block.armor)
    if cost := re.match(NUMBER, block.values.get("cost", "")):
        data["cost"] = int(number_of(cost[0]))
    report_unplaced_values(block, placed=("name",))
    report_unused_text(block)
    if text := " ".join(each if each.endswith(".") else f"{each}." for each in dict.fromkeys(block.notes)):
        data["text"] = text[:_LONGEST_TEXT]
    if len(text) > _LONGEST_TEXT:
        block.assume(None, _("Only the first {most} characters of its notes are kept.").format(most=_LONGEST_TEXT))
    return CompendiumEntry(block.item_kind or WeaponEntry.kind, data)


def _limits(block: Block) -> dict[str, tuple[Code, Code]]:
    return {each.value: block.limits[each] for each in Attribute if each in block.limits}


def make_typical(block: Block) -> None:
    """Give a species' block the attributes of a typical member, whose dice are spread evenly within the limits."""
    limits = _limits(block)
    if block.values.get("attribute_dice") is None:
        block.values["attribute_dice"] = code(stand_ins()["attribute_dice"])
    total = min(block.values["attribute_dice"], sum((max(pair) for pair in limits.values()), NO_DICE))
    typical = {name: least for name, (least, _most) in limits.items()}
    for name in cycle(limits):
        if sum(typical.values(), NO_DICE) >= total:
            break
        if typical[name] < limits[name][1]:
            typical[name] += _PIP
    block.values |= typical
    message = _("It is a species. Its typical member has {dice} of attributes, spread evenly within the limits.")
    block.assume(None, message.format(dice=sum(typical.values(), NO_DICE).in_full()))


def _abilities(block: Block) -> list[Data]:
    abilities: list[Data] = []
    armor = block.armor if block.natural_armor else None
    for text in block.abilities[:_MOST_ABILITIES]:
        name, _colon, about = text.partition(":")
        ability: Data = {"name": name[:60], "text": about.strip()[:_LONGEST_ABILITY]}
        if armor and text == block.natural_armor:
            ability |= {"physical": str(armor.physical), "energy": str(armor.energy)}
        if claws := next((each for each in block.weapons if each.strength and fold(each.name) == fold(name)), None):
            ability["natural_weapon"] = str(max(NO_DICE, claws.damage or NO_DICE))
        abilities.append(ability)
    return abilities


def species_entry(block: Block, title: str) -> CompendiumEntry | None:
    """Return the entry of a species' block, or None if the book has that species already."""
    if BOOK.find("species", title):
        block.assume(None, _("The compendium has this species already, and its entry is kept."))
        return None
    limits, dice = _limits(block), block.values["attribute_dice"]
    move = block.values.get("move")
    data: Data = {
        "name": title,
        "attribute_dice": dice.in_full(),
        "attributes": {name: [each.in_full() for each in pair] for name, pair in limits.items()},
        "move": list(block.limits.get("move") or ([move, move] if move else stand_ins()["species_move"])),
        "abilities": _abilities(block),
    }
    if (most := sum((most for _least, most in limits.values()), NO_DICE)) < dice + PLAYERS_EXTRA_DICE:
        data["player_dice"] = most.in_full()
    return CompendiumEntry("species", data)
