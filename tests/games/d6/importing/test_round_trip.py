"""Every combatant of the compendium prints as a stat block, and reads back equal in any layout."""

import csv
import io
import random
import re

import pytest

from sw_console.games.d6.compendium.catalog import BOOK
from sw_console.games.d6.importing import printing
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.codes import code
from sw_console.games.d6.state.enums import Arms, Attribute
from sw_console.games.d6.state.sheet import Armor
from sw_console.store.scenarios.loading import FileReader
from tests.games.d6.importing.test_blocks import one, read

KINDS = ("npc", "droid", "creature", "vehicle", "starship")
OF_A_BEING = ("move", "scale", "skills", "nature", "powers", "force_sensitive", "medpacs", "credits")
POINTS = ("character_points", "force_points", "dark_side_points")
OF_A_CRAFT = (
    *("kind", "scale", "length", "width", "space", "move", "is_flyer", "ceiling", "maneuverability", "hull", "shields"),
    *("reserve_shields", "cover", "piloting_skill", "sensors", "hyperdrive", "backup", "nav_computer", "skills"),
)
OF_A_WEAPON = ("damage", "ranges", "kind", "arc", "fire_control", "count", "strength", "blast", "atmosphere")
LAYOUTS = [
    lambda text: text,
    str.upper,
    lambda text: re.sub(r"(?m)^([A-Z][\w ]+):", r"'''\1:'''", text).replace("• ", "*").replace("\n    ", "<br />"),
    lambda text: "## " + re.sub(r"(?m)^([A-Z][\w ]+):", r"**\1**:", text).replace("•", "-"),
    lambda text: re.sub(r"(?m)^( *[A-Z][\w ]+): ", "\\1:\t", text).replace("\n", "\r\n"),
    lambda text: re.sub(r"(?<=\dD)\+", " + ", text).replace("\n", "\n\n"),
    lambda text: re.sub(r"(?m)^(.+)$", r"<p>\1</p>", text.replace("• ", "<li>")),
]


def figures_of(sheet):
    """What a stat block says of a sheet."""
    values = {key: getattr(sheet, key) for key in (OF_A_CRAFT if sheet.is_craft else OF_A_BEING + POINTS)}
    armor = sheet.armor or Armor()
    values["armor"] = armor.physical, armor.energy, armor.dexterity
    values["attributes"] = [sheet.attributes.get(each, code("2D")) for each in Attribute]
    for index, weapon in enumerate(sheet.weapons):
        values |= {(index, key): getattr(weapon, key) for key in OF_A_WEAPON}
        values[index, "name"] = weapon.name.lower()
        values[index, "scale"] = weapon.scale or sheet.scale
        values[index, "grenades"] = weapon.ammo if sheet.is_craft or weapon.kind is Arms.GRENADE else None
    return values


def sheet_of(found):
    assert [each for each in found.remarks if each.unread] == []
    return templates.read_sheet(found.data, FileReader(), "")


@pytest.mark.parametrize("kind", KINDS)
def test_each_combatant_reads_back_equal(kind):
    rng = random.Random(19)
    for entry in BOOK.entries(kind).values():
        text = printing.stat_block(entry.sheet)
        for layout in (LAYOUTS[0], *rng.sample(LAYOUTS[1:], 2)):
            assert figures_of(sheet_of(one(layout(text)))) == figures_of(entry.sheet), layout(text)


def test_a_spreadsheet_of_every_npc_reads_back_equal():
    sheets = [entry.sheet for entry in BOOK.entries("npc").values()]
    rows, file = [printing.table_row(each) for each in sheets], io.StringIO()
    csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)])
    assert [figures_of(sheet_of(each)) for each in read(file.getvalue())] == [figures_of(each) for each in sheets]
