"""Whatever is added to a plain block is kept, and is reported if it could change what a value means."""

import json
import random
import re

import pytest

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.building.audit import report_unused_text
from sw_console.games.d6.importing.lines.line import Line
from tests.games.d6.importing.test_blocks import one, read

# Each ¦ is a place just after a value.
SHIP = """Heron
Scale: Starfighter¦
Length: 14.5 meters¦
Skill: Starfighter piloting¦
Crew Skill: Starfighter piloting 4D¦, starship gunnery 4D+1¦
Hyperdrive Multiplier: x2¦
Nav Computer: Yes¦
Maneuverability: 2D¦
Space: 7¦
Atmosphere: 350; 1,000 kmh¦
Hull: 3D+2¦
Shields: None¦
Sensors:
Passive: 20/0D¦
Weapons:
2 Laser Cannons (fire-linked¦)
Fire Arc: Front¦
Skill: Starship gunnery¦
Fire Control: 2D¦
Space Range: 1-3/12/25¦
Damage: 5D¦
4 Ion Cannons
Fire Arc: 2 left¦, 2 right¦
Scale: Capital¦
Ammo: 8¦
Space Range: 1-5/15/30¦
Damage: 3D¦
"""
VEHICLE = (
    "Mule. Speeder, repulsorlift operation 4D¦. Maneuverability 1D¦, move 70¦, cover 1/2¦, body strength 2D¦. "
    "Weapons: blaster cannon (turret¦, fire control 1D¦, 3-50/100/200¦, damage 4D¦)."
)
CHARACTER = """Ona Reth
DEXTERITY 3D¦
Blaster 4D+2¦, dodge 4D¦
KNOWLEDGE 2D¦
MECHANICAL 2D+1¦
PERCEPTION 3D¦
Search 4D¦
STRENGTH 2D¦
TECHNICAL 2D¦
Force Skills: Control 2D¦, sense 1D¦
Force Sensitive: Yes¦
Force Points: 2¦
Character Points: 9¦
Move: 10¦
Equipment: Blaster pistol (4D¦, 3-10/30/120¦), knife (STR+1D¦), blast vest (+1D physical¦, +1 energy¦), 500 credits¦
"""
CREATURE = """Marsh hound
DEXTERITY 3D¦
PERCEPTION 2D¦
STRENGTH 4D¦
Special Abilities:
Claws: Do STR+1D damage¦.
Thick hide: +1D against physical attacks¦.
Move: 14¦
"""
PLAIN = [SHIP, VEHICLE, CHARACTER, CREATURE]
ASIDES = [" (zorp)", " zorp", ", zorp", " - zorp"]
"""These have no number, condition or term of the game's, and so need no remark unless they change a value."""
ADDITIONS = [
    *ASIDES,
    *(" if zorp", " but never zorp", " (not zorp)", "; zorp only", " (tractor zorp)"),
    *(" (zorp 7D)", " or 6D+1 zorp", " (37 zorp)", " or 41 zorp", ", +2D zorp", " per zorp"),
]
TEXTS = ("title", "symbol", "notes", "gear", "name", "model")
FROM_COMPENDIUM = ("item", "stuns", "difficulty", "skill", "most", "thrown", "ammo", "fire_rate")
"""An item that gets another name is no longer the compendium's."""


def values_of(data):
    """A template without its names and notes."""
    if isinstance(data, dict):
        left_out = TEXTS if "arc" in data else TEXTS + FROM_COMPENDIUM
        return {key: values_of(value) for key, value in data.items() if key not in left_out}
    return [values_of(each) for each in data] if isinstance(data, list) else data


def is_kept(found):
    return "zorp" in json.dumps([(each.data, each.remarks) for each in found]).lower()


def remarks_on(found):
    return [remark for each in found for remark in each.remarks]


@pytest.mark.parametrize("block", PLAIN, ids=lambda block: block[:4])
def test_a_plain_block_has_no_remark(block):
    assert one(block.replace("¦", "")).remarks == []


@pytest.mark.parametrize("block", PLAIN, ids=lambda block: block[:4])
def test_anything_just_after_a_value_is_kept_and_reported_unless_it_is_a_mere_aside(block):
    rng, parts = random.Random(19), block.split("¦")
    before = [values_of(one("".join(parts)).data)]
    for place in range(1, len(parts)):
        for addition in rng.sample(ADDITIONS, 3):
            text = "".join(parts[:place]) + addition + "".join(parts[place:])
            found = read(text)
            is_one_more_item = addition.startswith((",", ";")) and "zorp" in str(found[0].data.get("gear"))
            is_harmless = addition in ASIDES and [values_of(each.data) for each in found] == before
            assert is_kept(found) and (remarks_on(found) or is_one_more_item or is_harmless), text


@pytest.mark.parametrize("block", PLAIN, ids=lambda block: block[:4])
def test_anything_anywhere_is_kept_and_changes_no_value_in_silence(block):
    rng, plain = random.Random(19), block.replace("¦", "")
    before = [values_of(one(plain).data)]
    places = [found.start() for found in re.finditer(r"[ \n]", plain)]
    for _try in range(40):
        place = rng.choice(places)
        text = plain[:place] + rng.choice(ADDITIONS) + plain[place:]
        found = read(text)
        assert is_kept(found), text
        assert remarks_on(found) or [values_of(each.data) for each in found] == before, text


@pytest.mark.parametrize("line", ["4D zorp", "4D 12", "4D, 4D"])
def test_the_audit_reports_a_word_a_number_or_a_code_that_a_reader_let_slip(line):
    block = Block([], original=[Line(3, line)], understood=["4D"])
    report_unused_text(block)
    assert block.notes == [line] and [(each.line, each.unread) for each in block.remarks] == [(3, False)]
