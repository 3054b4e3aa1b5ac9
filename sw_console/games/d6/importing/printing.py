"""Writing a sheet as a stat block in the book's layout, or as a row of a spreadsheet. Both can be imported again."""

from collections.abc import Iterator

from sw_console.games.d6.compendium.catalog import BOOK
from sw_console.games.d6.importing.blocks.block import StatedWeapon
from sw_console.games.d6.importing.building.weapons import kind_of
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import weapon_like
from sw_console.games.d6.importing.vocabulary import label_key
from sw_console.games.d6.state.codes import format_number
from sw_console.games.d6.state.enums import Arms, Attribute, Build, Cover, Nature, Scale
from sw_console.games.d6.state.sheet import Armor, Sheet, Weapon
from sw_console.games.d6.state.tables import data_file

_COVERS = {Cover.NONE: "None", Cover.QUARTER: "1/4", Cover.HALF: "1/2", Cover.THREE_QUARTERS: "3/4", Cover.FULL: "Full"}
Labelled = tuple[str, object]
"""A label and its value. One whose value is empty is not printed."""


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _lines(values: list[Labelled], indent: str = "") -> list[str]:
    return [f"{indent}{label}: {value}" for label, value in values if value]


def _skills(sheet: Sheet, names: list[str]) -> str:
    return _capital(", ".join(f"{name} {sheet.skills[name].in_full()}" for name in names))


def _kind_if_unclear(weapon: Weapon) -> str:
    """Return a weapon's kind, unless its name leaves no doubt of it."""
    return "" if kind_of(StatedWeapon(Line(0, ""), weapon.name)) == weapon.kind else weapon.kind.value


# Beings


def _damage(weapon: Weapon) -> str:
    if weapon.strength:
        return f"STR{weapon.damage.signed() if weapon.damage else ''} damage"
    codes = "/".join(ring.damage.in_full() for ring in weapon.blast) if weapon.blast else weapon.damage.in_full()
    return f"{codes}{f' {weapon.harm}' if weapon.harm in (Arms.STUN, Arms.ION) else ''} damage"


def _hand_weapon(weapon: Weapon) -> str:
    like = weapon_like(weapon.name)
    is_clear = like.arms is weapon.kind if like else weapon.kind is Arms.MELEE and weapon.strength
    is_counted = weapon.kind is Arms.GRENADE
    values: list[Labelled] = [
        ("maximum", weapon.most and weapon.most.in_full()),
        ("range", weapon.ranges),
        ("blast radius", "/".join(str(format_number(ring.to)) for ring in weapon.blast or ())),
        ("ammo", not is_counted and weapon.ammo),
        ("fire control", weapon.fire_control and weapon.fire_control.in_full()),
        ("scale", weapon.scale and weapon.scale.value),
        ("difficulty", weapon.difficulty),
        ("skill", not (like and like.skill == weapon.skill) and weapon.skill),
        ("damage type", not is_clear and weapon.kind.value),
    ]
    count = f"{weapon.ammo} " if is_counted and (weapon.ammo or 0) > 1 else ""
    return f"{count}{weapon.name} ({', '.join((_damage(weapon), *_lines(values)))})"


def _protection(armor: Armor) -> str:
    physical, energy = (dice.signed() if dice else "+0D" for dice in (armor.physical, armor.energy))
    text = f"{physical} physical, {energy} energy"
    return f"{text}, {armor.dexterity.signed()} Dexterity" if armor.dexterity else text


def _equipment(sheet: Sheet) -> list[str]:
    """Return what a being wields, wears and carries. Another way to use a weapon, as by throwing it, is left out."""
    things = [
        _hand_weapon(each) for each in sheet.weapons if not (each.item and each.name.startswith(f"{each.item} ("))
    ]
    if sheet.armor:
        name = sheet.armor.item or ("natural armor" if sheet.nature is Nature.CREATURE else "armor")
        things.append(f"{name} ({_protection(sheet.armor)})")
    things += [f"{item.count} {item.name}" if item.count > 1 else item.name for item in sheet.items]
    if sheet.medpacs:
        things.append(f"{sheet.medpacs} medpacs" if sheet.medpacs > 1 else "medpac")
    if sheet.debt:
        things.append(f"a debt of {sheet.debt} credits")
    return [*things, *sheet.gear]


def _powers(sheet: Sheet) -> str:
    entries = ((key, BOOK.find("power", key)) for key in sheet.powers)
    return ", ".join(entry.name if entry else key for key, entry in entries)


def _being_values(sheet: Sheet) -> list[Labelled]:
    species = BOOK.find("species", sheet.species) if sheet.species else None
    return [
        ("Species", species.name if species else sheet.species),
        ("Scale", sheet.scale is not Scale.CHARACTER and _capital(sheet.scale)),
        ("Force Sensitive", sheet.force_sensitive and "Yes"),
        ("Force Points", sheet.force_points),
        ("Dark Side Points", sheet.dark_side_points),
        ("Character Points", sheet.character_points),
        ("Credits", sheet.credits > 0 and sheet.credits),
        ("Move", str(sheet.move)),
    ]


def _attributes(sheet: Sheet) -> Iterator[str]:
    """Yield each attribute over its skills, and then the other skills. A being has 2D where its sheet gives none."""
    table, left = data_file("tables")["skills"], list(sheet.skills)
    for attribute in Attribute:
        if attribute in sheet.attributes:
            yield f"{attribute.upper()} {sheet.attributes[attribute].in_full()}"
        elif not (sheet.is_craft or sheet.nature is Nature.CREATURE):
            yield f"{attribute.upper()} {data_file('tables')['crew']['attribute']}"
        else:
            continue
        if own := [name for name in left if table.get(name.partition(":")[0]) == attribute and not sheet.is_craft]:
            yield _skills(sheet, own)
            left = [name for name in left if name not in own]
    if left and not sheet.is_craft:
        yield f"Skills: {_skills(sheet, left)}"


def _being(sheet: Sheet) -> Iterator[str]:
    yield from _lines([("Type", sheet.nature and _capital(sheet.nature))])
    yield from _attributes(sheet)
    yield from _lines([("Force Powers", _powers(sheet)), *_being_values(sheet)])
    if things := _equipment(sheet):
        yield "Equipment:"
        yield from (f"• {_capital(each)}" for each in things)


# Craft


def _craft_weapon(sheet: Sheet, weapon: Weapon) -> list[str]:
    in_space = sheet.kind is Build.STARSHIP and (weapon.scale or sheet.scale) not in (
        Scale.CHARACTER,
        Scale.SPEEDER,
        Scale.WALKER,
    )
    values: list[Labelled] = [
        ("Fire Arc", _capital(weapon.arc)),
        ("Scale", weapon.scale and _capital(weapon.scale)),
        ("Skill", _capital(weapon.skill or "")),
        ("Ammo", weapon.ammo),
        ("Fire Control", weapon.fire_control.in_full()),
        ("Space Range" if in_space else "Range", weapon.ranges),
        ("Atmosphere Range", weapon.atmosphere and f"{weapon.atmosphere} m"),
        ("Damage Type", _capital(_kind_if_unclear(weapon))),
        ("Damage", weapon.damage.in_full()),
    ]
    return [f"• {f'{weapon.count} ' if weapon.count > 1 else ''}{_capital(weapon.name)}", *_lines(values, "    ")]


def _craft(sheet: Sheet) -> Iterator[str]:
    is_ship = sheet.kind is Build.STARSHIP
    skill = sheet.piloting if ":" in sheet.piloting or not sheet.model else f"{sheet.piloting}: {sheet.model}"
    yield from _lines(
        [
            ("Scale", _capital(sheet.scale)),
            ("Length", sheet.length and f"{format_number(sheet.length)} meters"),
            ("Width", sheet.width and f"{format_number(sheet.width)} meters"),
            ("Skill", _capital(skill)),
            ("Crew Skill", _skills(sheet, list(sheet.skills))),
            ("Cover", (not is_ship or sheet.cover is not Cover.FULL) and _COVERS[sheet.cover]),
            ("Altitude Range", sheet.ceiling and f"Ground level-{format_number(sheet.ceiling)} meters"),
            ("Hyperdrive Multiplier", sheet.hyperdrive and f"x{format_number(sheet.hyperdrive)}"),
            ("Hyperdrive Backup", sheet.backup and f"x{format_number(sheet.backup)}"),
            ("Nav Computer", (sheet.hyperdrive or not sheet.nav_computer) and ("Yes" if sheet.nav_computer else "No")),
            ("Maneuverability", sheet.maneuverability.in_full()),
            ("Space", is_ship and str(sheet.space)),
            ("Atmosphere" if sheet.is_flyer else "Move", sheet.move if is_ship else str(sheet.move)),
            ("Hull" if is_ship else "Body Strength", sheet.hull.in_full()),
            ("Shields", sheet.shields and sheet.shields.in_full()),
            ("Backup Shields", sheet.reserve_shields and sheet.reserve_shields.in_full()),
        ]
    )
    if sheet.sensors:
        yield "Sensors:"
        yield from _lines([(_capital(mode), sensor) for mode, sensor in sheet.sensors.items()], "    ")
    if sheet.weapons:
        yield "Weapons:"
        yield from (line for weapon in sheet.weapons for line in _craft_weapon(sheet, weapon))
    yield from _attributes(sheet)


def _notes(sheet: Sheet) -> Iterator[str]:
    """Yield each line of the notes, under a label that keeps it from being read as a value."""
    for line in filter(None, sheet.notes.splitlines()):
        label, _colon, value = line.partition(":")
        if label == "Species" and value.strip().lower() == sheet.species.lower():
            continue
        if ":" in line and label_key(label) in ("note", "prose") and label.lower() not in ("species", "force powers"):
            yield line
        else:
            yield f"Notes: ({line})" if any(map(str.isdigit, line)) or ":" in line else f"Notes: {line}"


def stat_block(sheet: Sheet) -> str:
    """Return a sheet in the book's layout, which is in English."""
    return "\n".join((sheet.title, *(_craft(sheet) if sheet.is_craft else _being(sheet)), *_notes(sheet))) + "\n"


def table_row(sheet: Sheet) -> dict[str, str]:
    """Return a being's sheet by the headings of a spreadsheet, or nothing for a craft's."""
    if sheet.is_craft:
        return {}
    usual = data_file("tables")["crew"]["attribute"]
    row = {"Name": sheet.title, "Type": _capital(sheet.nature or "")}
    row |= {
        _capital(each): sheet.attributes[each].in_full() if each in sheet.attributes else usual for each in Attribute
    }
    row |= {label: str(value or "") for label, value in _being_values(sheet)}
    row |= {"Skills": _skills(sheet, list(sheet.skills)), "Force Powers": _powers(sheet)}
    return row | {"Equipment": ", ".join(_equipment(sheet)), "Notes": sheet.notes}
