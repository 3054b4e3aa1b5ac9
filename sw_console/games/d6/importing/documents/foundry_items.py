"""Reading the items of Foundry's od6s system: weapons, armor, gear and abilities."""

import re
import textwrap
from collections.abc import Iterator
from typing import Any

from sw_console.games.d6.importing.blocks.block import Block, StatedWeapon
from sw_console.games.d6.importing.documents.foundry_document import Document, is_true
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import goods_called, weapon_like
from sw_console.games.d6.importing.notation import StatedRanges, ranges_in, split_count
from sw_console.games.d6.importing.values.arcs import read_arcs
from sw_console.games.d6.importing.values.armor import wear
from sw_console.games.d6.importing.values.equipment import carry
from sw_console.games.d6.importing.values.force import read_powers
from sw_console.games.d6.importing.values.weapons import weapon_named
from sw_console.games.d6.importing.vocabulary import fold, stand_ins
from sw_console.games.d6.state.codes import NO_DICE, PIPS, Ranges, format_number
from sw_console.games.d6.state.enums import Arms, Level
from sw_console.games.d6.state.sheet import Armor
from sw_console.games.d6.translation import _

DEXTERITY = "attributes.agi.mod"
_WEAPONS = ("weapon", "starship-weapon", "vehicle-weapon")
_LONGEST_ABOUT = 500


def scale_of(block: Block, document: Document) -> str | None:
    """Return the scale that a document's pips stand for, or None for 0."""
    pips, scales = document.number("scale.score"), stand_ins()["foundry_scales"]
    nearest = min(scales, key=lambda name: abs(scales[name] - pips))
    if scales[nearest] != pips:
        block.assume(document.place, _("Read as {text}.").format(text=_(nearest)))
    return str(nearest) if pips else None


def _counted(item: Document) -> str:
    """Return an item's name after its quantity, unless there is one of it or the name has its own count."""
    quantity = int(item.number("quantity"))
    return f"{quantity} {item.name}" if quantity > 1 and not split_count(item.name)[0] else item.name


def _ranges(item: Document, in_space: bool) -> dict[str, StatedRanges]:
    paths = [f"range.{band}" for band in ("short", "medium", "long")]
    limits = tuple(map(item.number, paths))
    if item.unreadable.keys() & paths:  # typed as the book has them, perhaps: 3-50, 100 and 1.5 km
        typed = "/".join(item.text(path) or str(format_number(item.number(path))) for path in paths)
        if not (ranges := ranges_in(fold(typed))):
            return {}
        item.unreadable = {path: text for path, text in item.unreadable.items() if path not in paths}
        return {"range": ranges if in_space else ranges._replace(metric=True)}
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
    weapon = weapon_named(Line(item.line, _counted(item)))
    weapon.damage = item.dice("damage.score", "mods.damage")
    weapon.ranges = _ranges(item, is_ship)
    weapon.scale, weapon.ammo = scale_of(block, item), max(0, int(item.number("ammo"))) or weapon.ammo
    weapon.count = weapon.count or 1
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
        note_dice(block, item, f"{item.name}: mods.attack {attack.signed()}")
    if harder := format_number(item.number("mods.difficulty")):
        block.note(Line(item.line, f"{item.name}: mods.difficulty {harder:+}"))
    block.weapons.append(weapon)


def note_dice(block: Block, document: Document, text: str) -> None:
    """Keep a bonus that no value of a template can take as a note, and report it."""
    block.note(Line(document.line, text), _("It is kept as a note, and its dice are not applied."))


def report_unreadable(block: Block, document: Document) -> None:
    """Report each value that should be a number and is not. Only dice that were lost count as not understood."""
    for path, text in document.unreadable.items():
        line = Line(document.line, f"{document.name}: {path} {text}")
        if path.endswith(("base", "score", "mod")) or path in ("pr", "er"):
            block.not_understood(line, "10")
        else:
            block.note(line)


def changes_of(effect: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each change of an effect that is in force, after the path of the value that it changes."""
    for change in [] if is_true(effect.get("disabled")) else Document(effect, 0).tables("changes"):
        yield re.sub(r"^(?:system|data)\.", "", str(change.get("key"))), change


def armor_of(item: Document) -> Armor:
    """Return an armor's protection, with the Dexterity that its effects take."""
    penalty = Document({}, 0)
    for path, change in (each for effect in item.tables("effects") for each in changes_of(effect)):
        if path == DEXTERITY:
            penalty.apply(path, change)
    return Armor(item.dice("pr"), item.dice("er"), penalty.dice(DEXTERITY))


def read_foundry_item(block: Block, item: Document, is_ship: bool) -> None:
    """Give an actor's block one of its items, of any type but a skill."""
    about = textwrap.shorten(item.text("description"), _LONGEST_ABOUT, placeholder="…")
    described = Line(item.line, ": ".join(filter(None, (item.name, about))))
    if item.type in _WEAPONS and (item.type == "weapon") == block.is_being:
        _read_weapon(block, item, is_ship)
    elif item.type == "armor" and block.is_being:
        if not (item.is_in_use and wear(block, item.place, item.name, armor_of(item))):
            block.gear.append(item.name)
        if not item.is_in_use:
            block.assume(item.place, _("It is not equipped, so it is carried and not worn."))
    elif item.type == "gear" and block.is_being:
        carry(block, _counted(item))
        if about and not goods_called(item.name):
            block.keep(described)
    elif item.type == "manifestation":
        read_powers(block, item.place)
    elif item.type == "species-template":
        block.values.setdefault("species", item.name)
    else:
        block.keep(described)


def item_block(item: Document) -> Block:
    """Return an item that is in no actor's hands as a block for the compendium."""
    block = Block([], title=item.name, values={"cost": str(int(item.number("cost")) or "")})
    block.notes += filter(None, [item.text("description")])
    if item.type in _WEAPONS:
        block.values["damage"] = None
        _read_weapon(block, item, is_ship=False)
    else:
        block.item_kind = item.type
        block.armor = armor_of(item) if item.type == "armor" else None
    report_unreadable(block, item)
    return block
